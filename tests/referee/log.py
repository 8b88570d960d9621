"""A cursor over one game's events, and the objection raised when they break a rule."""

from copy import deepcopy


class Objection(AssertionError):
    """The log shows something that the rules do not allow, or lacks something that they demand."""

    position = 0  # how many events had been read


def require(condition, rule):
    if not condition:
        raise Objection(rule)


def fits(event, kinds, keys):
    return event["event"] in kinds and keys.items() <= event.items()


def falsified(logs, kind, keys, change):
    """The first log that has such an event, with that event changed; or without it, if there is no change."""
    events, index = next(
        (deepcopy(events), index)
        for events in logs
        for index, event in enumerate(events)
        if fits(event, [kind], keys)
    )
    events[index : index + 1] = [events[index] | change] if change else []
    return events


class Log:
    def __init__(self, events):
        self.events = [*events, {"event": "nothing"}]
        self.position = 0

    def peek(self):
        return self.events[self.position]

    def at(self, *kinds, **keys):
        """Whether the next event is of one of these kinds and has these values."""
        event = self.events[self.position]
        return event["event"] in kinds and keys.items() <= event.items()

    def accept(self, *kinds, **keys):
        """The next event if it fits, which is then behind us."""
        event = self.events[self.position]
        if event["event"] in kinds and keys.items() <= event.items():
            self.position += 1
            return event
        return None

    def expect(self, *kinds, **keys):
        event = self.events[self.position]
        if event["event"] in kinds and keys.items() <= event.items():
            self.position += 1
            return event
        raise Objection(f"expected {' or '.join(kinds)} {keys}, found {event}")

    def accept_all(self, *kinds):
        start = self.position
        while self.events[self.position]["event"] in kinds:
            self.position += 1
        return self.events[start : self.position]
