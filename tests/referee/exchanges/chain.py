"""The steps of one exchange, and what they would leave of the play if everyone passed now."""

from dataclasses import dataclass, field

from referee.cards import kinds
from referee.cards.kinds import COMPOSED, JOKING, POLARITY, SALT, TRUMP
from referee.cards.modes import Mode
from referee.exchanges.parts import WHOLE
from referee.language.shares import MULTI_SHAFT

STOPPERS = {TRUMP, JOKING, "Cancel", "Immunity", "cure", "Skip the Turn", "Steal the Turn"}
LARGEST_SCALE = 1000 * WHOLE
STOLEN_BY = {"minus": "Steal the Minus Score", "discard": "Steal the Discard"}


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
    changes: list = field(default_factory=list)  # that a composed answer makes
    extras: list = field(default_factory=list)  # the shares that land if it stands

    @property
    def answered_as(self):
        """The rule by which it may be answered."""
        if self.rule != COMPOSED or self.number == 1:
            return self.rule
        return self.mode.model if self.mode.model in kinds.ONLY_ANSWERS | STOPPERS else COMPOSED

    @property
    def only_scales(self):
        return self.rule == COMPOSED and all(verb == "scale" for verb, _ in self.changes)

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
        return not (self.is_multi_shaft and self.to.rule == POLARITY)


@dataclass
class Reply:
    """The attacker's choice under a Negotiator."""

    negotiator: Step
    choice: str
    on: int | None


def can_stop(step, part):
    """Whether a stopper could stop this part, were it not salted."""
    if part.is_composed:
        return part.takes(step.defence) or (step.rule == JOKING and part.ends_it_all)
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


def change(step, part):
    scale = WHOLE
    for verb, how in step.changes:
        if verb == "stop":
            part.gone = True
        elif verb == "scale":
            scale = min(scale * how // 100, LARGEST_SCALE)
        elif not part.is_tied_to_a_moment:
            part.redirect(step.seat, how)
    part.scale(scale)


def fall_together(parts):
    """What else is lost when a share is stopped, or its card stolen."""
    for use in {part.use for part in parts if part.is_composed}:
        shares = [part for part in parts if part.use == use]
        first, gone = shares[0], [share for share in shares if share.gone]
        parted = [
            each
            for each in shares
            if each.is_aimed and each.flipped and not (each.played_flipped or each.gone)
        ]
        attacks = [share for share in shares if share.is_aimed and share not in parted]
        if first.ends_it_all or first.reach == "nobody" or any(share.played_flipped for share in gone):
            whole = bool(gone)
        else:
            whole = first.reach == "one" and bool(attacks) and all(share.gone for share in attacks)
            shares = [share for share in shares if share not in parted]
        thief = next((share.thief for share in shares if share.effect == "stolen"), None)
        harmless = first.reach == "one" and not first.combined and any(not share.is_aimed for share in gone)
        for share in shares:
            share.gone |= whole or (harmless and not share.is_aimed)
            if thief:
                share.thief, share.effect = thief, "stolen"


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

    def share_of(self, step):
        """The player's own share holds what attacks nobody, and past the last part an invader's turn."""
        aimed = step.part < len(self.parts) and self.parts[step.part].is_aimed
        return self.parts[step.part].share if aimed else self.steps[0].seat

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
        parts, standing = [part.copy() for part in self.parts], self.standing()
        for answer in self.answers:
            if isinstance(answer, Reply):
                self.apply_reply(answer, parts)
            elif answer in standing:
                self.apply(answer, [parts[number] for number in answer.scope if not parts[number].gone])
            fall_together(parts)
        return parts

    def apply_reply(self, reply, parts):
        stops = self.table.rulings["negotiator_refused"] == "attack_stops"
        for part in parts:
            if reply.choice == "switch":
                part.victim = reply.on if part.is_aimed else part.victim
            elif reply.choice == "withdraw" or stops:
                part.gone = True

    def apply(self, step, parts):
        if step.rule in STOPPERS:
            if not (step.stops_an_answer or step.shields) or step.to.rule == SALT:
                self.stop(step, parts)
            return
        if step.rule in kinds.REDIRECTIONS:
            parts = [part for part in parts if part.is_aimed or part.flipped]
        wanted = any(part.victim == part.sender for part in parts)  # cards that a player gave themselves
        for part in parts:
            if step.rule == "Reverse Penalty":
                part.redirect(step.seat, step.seat if wanted else part.sender)
            elif step.rule in kinds.REDIRECTIONS:
                part.redirect(step.seat, step.on)
                if part.effect == "swap":
                    part.amount = part.amount and part.amount * step.factor
                else:
                    part.multiply(step.factor)
                part.fated |= step.rule == "Hand of Fate"
            elif step.rule == POLARITY and part.is_flippable:
                part.flip(step.seat)
            elif step.rule == COMPOSED:
                if part.is_attack or part.has_rider:
                    change(step, part)
            elif step.rule == SALT and part.takes_salt:
                part.salt = (part.salt or 1) * step.factor
            elif step.rule == "Steal the Discard" and part.is_composed:
                part.thief, part.effect = step.seat, "stolen"
            elif STOLEN_BY.get(part.effect) == step.rule and (not part.is_composed or part.takes(step.rule)):
                part.thief = step.seat

    def stop(self, step, parts):
        salted = any((part.salt or step.to.rule == SALT) and part.effect != "draw" for part in parts)
        stoppable = {part.bundle for part in parts if can_stop(step, part)}
        for part in parts:
            part.salt = None
            if salted and step.rule == "Cancel":
                whole = self.table.rulings["cancel_on_salt"] == "whole"
                part.gone = whole and (part.is_composed or part.effect != "draw") and part.bundle in stoppable
            else:
                part.gone = part.bundle in stoppable
            if part.gone and part.has_rider and step.rule == "Cancel":
                part.gone = False  # flipped points can be cancelled; what comes with them cannot
                part.scale(0)
