"""The steps of one exchange, and what they would leave of the play if everyone passed now."""

from dataclasses import dataclass, field

from referee.cards import kinds
from referee.cards.kinds import COMPOSED, JOKING, POLARITY, SALT, TRUMP
from referee.cards.modes import Mode
from referee.exchanges.changes import Changes
from referee.language.shares import MULTI_SHAFT

STOPPERS = {TRUMP, JOKING, "Cancel", "Immunity", "cure", "Skip the Turn", "Steal the Turn"}


@dataclass(eq=False)
class Step:
    number: int
    seat: int
    rule: str
    mode: Mode
    source: str
    scope: list  # the numbers of the parts that it concerns, from 0
    to: "Step | None" = None
    on: int | None = None
    part: int = 0  # the one that it names
    shields: bool = False  # its user alone from a Terminator
    factor: int = 1
    is_final: bool = False  # it takes no answer
    changes: Changes | None = None  # that a composed answer makes
    extras: list = field(default_factory=list)  # the shares that land if it stands

    @property
    def answered_as(self):
        """The rule by which it may be answered."""
        if self.rule != COMPOSED or self.number == 1:
            return self.rule
        return self.mode.model if self.mode.model in kinds.ONLY_ANSWERS | STOPPERS else COMPOSED

    @property
    def only_scales(self):
        return self.rule == COMPOSED and (not self.changes or self.changes.only_scale)

    @property
    def defence(self):
        return MULTI_SHAFT if self.is_multi_shaft else self.rule

    @property
    def is_multi_shaft(self):
        return self.rule == "Cancel" and self.mode.verb == "cancel_gain"

    @property
    def stops_an_answer(self):
        if self.rule not in STOPPERS or self.to is None or self.to.number == 1:
            return False
        return self.to.rule != SALT and not (self.is_multi_shaft and self.to.rule == POLARITY)

    def takes_one_card(self, named, parts):
        """Of a combination. Salt joins the points into one total for a Cancel."""
        if self.defence == "Cancel":
            card = [part for part in parts if (part.bundle, part.holder) == (named.bundle, named.holder)]
            return not any(part.has_salted_points and not part.gone for part in card)
        return self.rule in kinds.ONE_CARD_ONLY

    def scope_among(self, parts):
        """The numbers of the parts that this answer concerns."""
        if self.stops_an_answer:
            return self.to.scope
        if self.rule == TRUMP:
            return list(range(len(parts)))
        return numbers_with(parts[self.part], parts, self.takes_one_card(parts[self.part], parts))


def numbers_with(named, parts, one_card=False):
    """Once a combination has been split between seats, an answer takes what is on one of them."""
    return [
        number
        for number, part in enumerate(parts)
        if (part.strand, part.holder) == (named.strand, named.holder)
        if not one_card or part.bundle == named.bundle
    ]


@dataclass
class Reply:
    """The attacker's choice under a Negotiator."""

    negotiator: Step
    choice: str
    on: int | None


def can_stop(step, part):
    """Whether a stopper could stop this part, were it not salted."""
    if part.is_composed:
        return part.takes(step.defence)
    if step.rule == TRUMP:
        return True
    if step.rule == JOKING:
        return part.effect not in ("pug", "chicken") and part.rule != "Alien Invasion"
    if step.rule != "Cancel":
        return True
    if part.effect in ("minus", "discard"):
        return not (part.is_trump or part.has_rider)
    cancellable = part.rule == "Annihilator" or part.rule in kinds.GROUP_ATTACKS
    return not step.is_multi_shaft and (part.is_regular_penalty or cancellable)


def is_stealable_minus(part):
    if part.effect != "minus" or part.is_late:
        return False
    return not part.is_composed or part.takes("Steal the Minus Score")


def redirect(step, part):
    if step.rule == "Reverse Penalty":  # cards that a player gave themselves go to the reverser
        part.redirect(step.seat, part.sender if part.victim == step.seat else step.seat)
        return
    part.redirect(step.seat, step.on)
    part.fated |= step.rule == "Hand of Fate"
    if part.effect == "swap":
        part.raise_limit(step.factor)
    else:
        part.multiply(step.factor)


def fall_together(stopped, parts):
    """What else is lost when these shares are stopped."""
    fallen = {share.use for share in stopped if not share.has_parted}
    for part in parts:
        part.gone |= part.is_tied and part.use in fallen


class Chain:
    def __init__(self, table, play, parts):
        self.table, self.steps, self.parts = table, [play], parts
        self.answers = []  # steps and replies, in the order given

    def add(self, answer):
        self.answers.append(answer)
        if isinstance(answer, Step):
            self.steps.append(answer)

    def standing(self):
        if len(self.steps) == 1:
            return self.steps
        stands = []
        for step in reversed(self.steps):
            if not any(later.to is step and later.stops_an_answer for later in stands):
                stands.insert(0, step)
        return stands

    def strand_of(self, step):
        return self.parts[step.part].strand if step.part < len(self.parts) else "the invader's turn"

    def is_open(self, step):
        """A step closes when an answer goes back past it, or changes the penalty after it."""
        standing = self.standing()
        for later in self.steps[step.number :]:
            if self.strand_of(later) == self.strand_of(step) and later.to.number < step.number:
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
        parts, standing = [part.copy() for part in self.parts], self.standing()
        for answer in self.answers:
            if isinstance(answer, Reply):
                self.apply_reply(answer, parts)
            elif answer in standing and answer.rule == "Steal the Discard":
                self.steal_card(answer, parts)
            elif answer in standing:
                pending = [parts[number] for number in answer.scope if not parts[number].gone]
                self.apply(answer, pending)
                fall_together([part for part in pending if part.gone and part.is_composed], parts)
        return parts

    def apply_reply(self, reply, parts):
        stops = self.table.rulings["negotiator_refused"] == "attack_stops"
        for part in parts:
            if reply.choice == "switch":
                part.move_to(reply.on if part.is_aimed else part.victim)
            elif reply.choice == "withdraw" or stops:
                part.gone = True

    def steal_card(self, step, parts):
        named = parts[step.part]
        if named.gone:
            return
        for part in parts:
            part.gone |= part is not named and part.use == named.use
        named.thief = step.seat
        if named.is_composed:
            named.effect, named.unworked = "stolen", None

    def apply(self, step, parts):
        if step.rule in STOPPERS:
            if not (step.stops_an_answer or step.shields):
                self.stop(step, parts)
            return
        for part in parts:
            if step.rule in kinds.REDIRECTIONS:
                if part.is_hostile:
                    redirect(step, part)
            elif step.rule == POLARITY:
                if part.is_flippable:
                    part.flip(step.seat)
                if not (part.is_late and part.takes_salt):
                    part.salt = None
            elif step.rule == COMPOSED:
                if step.changes:
                    step.changes.make(part)
            elif step.rule == SALT:
                part.rub_in(step.factor)
            elif step.rule == "Steal the Minus Score" and is_stealable_minus(part):
                part.thief = step.seat

    def stop(self, step, parts):
        salted = [part for part in parts if part.has_salted_points and step.defence == "Cancel"]
        whole = self.table.rulings["cancel_on_salt"] == "whole"
        cancelled = {part.bundle for part in salted if whole and can_stop(step, part)}
        for part in parts:
            if salted:
                came_since = not part.salt and part.is_hostile and can_stop(step, part)
                part.gone = part.bundle in cancelled or came_since
            else:
                part.gone = step.rule != JOKING or can_stop(step, part)
            if part.salt:
                part.salt, part.washed = None, True
