"""A cursor over one game's events, and the objection raised when they break a rule."""


class Objection(AssertionError):
    """The log shows something that the rules do not allow, or lacks something that they demand."""

    position = 0  # how many events had been read


def require(condition, rule):
    if not condition:
        raise Objection(rule)


def fits(event, kinds, keys):
    return event["event"] in kinds and keys.items() <= event.items()


class Log:
    def __init__(self, events):
        self.events = events
        self.position = 0

    def peek(self):
        return self.events[self.position] if self.position < len(self.events) else {"event": "nothing"}

    def at(self, *kinds, **keys):
        """Whether the next event is of one of these kinds and has these values."""
        return fits(self.peek(), kinds, keys)

    def accept(self, *kinds, **keys):
        """The next event if it fits, which is then behind us."""
        event = self.peek()
        if not fits(event, kinds, keys):
            return None
        self.position += 1
        return event

    def expect(self, *kinds, **keys):
        event = self.accept(*kinds, **keys)
        if event is None:
            raise Objection(f"expected {' or '.join(kinds)} {keys}, found {self.peek()}")
        return event

    def accept_all(self, *kinds):
        start = self.position
        while self.peek()["event"] in kinds:
            self.position += 1
        return self.events[start : self.position]
