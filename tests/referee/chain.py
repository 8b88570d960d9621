"""The steps of one exchange, and what they would leave of the play if everyone passed now."""

from copy import copy
from dataclasses import dataclass

from referee import kinds
from referee.deck import Card
from referee.kinds import JOKING, POLARITY, SALT, TRUMP

STOPPERS = {TRUMP, JOKING, "Cancel", "Immunity", "cure", "Skip the Turn", "Steal the Turn"}


@dataclass(eq=False)
class Step:
    number: int
    seat: int
    rule: str
    card: Card
    source: str
    scope: list  # the numbers of the parts that it concerns, from 0
    to: "Step | None" = None
    on: int | None = None
    part: int = 0  # the one that it names
    shields: bool = False  # its user alone from a Terminator

    @property
    def is_multi_shaft(self):
        return self.rule == "Cancel" and self.card.printed == "Multi-Shaft"

    @property
    def stops_an_answer(self):
        if self.rule not in STOPPERS or self.to is None or self.to.number == 1:
            return False
        return not (self.is_multi_shaft and self.to.rule == POLARITY)


@dataclass
class Reply:
    """The attacker's choice under a Negotiator."""

    negotiator: Step
    choice: str
    on: int | None


def can_stop(step, part):
    """Whether a stopper could stop this part, were it not salted."""
    if step.rule == TRUMP:
        return True
    if step.rule == JOKING:
        return part.effect not in ("pug", "chicken") and part.rule != "Alien Invasion"
    if step.rule != "Cancel":
        return True
    if part.effect in ("minus", "discard"):
        return not part.is_trump
    cancellable = part.rule == "Annihilator" or part.rule in kinds.GROUP_ATTACKS
    return not step.is_multi_shaft and (part.is_regular_penalty or cancellable)


class Chain:
    def __init__(self, table, play, parts):
        self.table, self.steps, self.parts = table, [play], parts
        self.answers = []  # steps and replies, in the order given

    def add(self, answer):
        self.answers.append(answer)
        if isinstance(answer, Step):
            self.steps.append(answer)

    def standing(self):
        stands = []
        for step in reversed(self.steps):
            if not any(later.to is step and later.stops_an_answer for later in stands):
                stands.insert(0, step)
        return stands

    def share_of(self, step):
        """Past the victims' parts comes an invader's own share, the extra turn."""
        return self.parts[step.part].share if step.part < len(self.parts) else self.steps[0].seat

    def is_open(self, step):
        """A step closes when an answer goes back past it, or changes the penalty after it."""
        standing = self.standing()
        for later in self.steps[step.number :]:
            if self.share_of(later) == self.share_of(step) and later.to.number < step.number:
                return False
            changes = later.rule not in STOPPERS and later in standing and set(later.scope) & set(step.scope)
            if changes and step.to and step.rule not in STOPPERS:
                return False
        return True

    def replies(self):
        return [answer for answer in self.answers if isinstance(answer, Reply)]

    def outcome(self):
        """The parts, as the standing answers leave them."""
        if not self.answers:
            return self.parts
        parts, standing = [copy(part) for part in self.parts], self.standing()
        for answer in self.answers:
            if isinstance(answer, Reply):
                self.apply_reply(answer, parts)
            elif answer in standing:
                self.apply(answer, [parts[number] for number in answer.scope if not parts[number].gone])
        return parts

    def apply_reply(self, reply, parts):
        stops = self.table.rulings["negotiator_refused"] == "attack_stops"
        for part in parts:
            if reply.choice == "switch":
                part.victim = reply.on
            elif reply.choice == "withdraw" or stops:
                part.gone = True

    def apply(self, step, parts):
        if step.rule in STOPPERS:
            if not (step.stops_an_answer or step.shields) or step.to.rule == SALT:
                self.stop(step, parts)
            return
        for part in parts:
            if step.rule == "Reverse Penalty":
                part.redirect(step.seat, step.seat if part.victim == part.sender else part.sender)
            elif step.rule in kinds.REDIRECTIONS:
                part.redirect(step.seat, step.on, step.card.factor)
                part.fated |= step.rule == "Hand of Fate"
            elif step.rule == POLARITY and part.is_flippable:
                part.flip(step.seat)
            elif step.rule == SALT:
                part.salt = (part.salt or 1) * step.card.factor
            elif step.rule in kinds.STEALS:
                part.thief = step.seat

    def stop(self, step, parts):
        salted = any((part.salt or step.to.rule == SALT) and part.effect != "draw" for part in parts)
        for part in parts:
            part.salt = None
            if salted and step.rule == "Cancel":
                whole = self.table.rulings["cancel_on_salt"] == "whole"
                part.gone = whole and part.effect != "draw" and can_stop(step, part)
            else:
                part.gone = can_stop(step, part)
            if part.gone and part.has_rider and step.rule == "Cancel":
                part.gone, part.factor = (
                    False,
                    0,
                )  # flipped points can be cancelled; what comes with them cannot
