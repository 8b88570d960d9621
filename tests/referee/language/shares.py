"""The shares that composed effects make, and which printed answers they take."""

from dataclasses import dataclass

from referee.cards import kinds
from referee.cards.expressions import evaluate, held
from referee.cards.kinds import COMPOSED, JOKING, POLARITY, SALT, TRUMP
from referee.cards.modes import MOST_POINTS
from referee.exchanges.parts import OPPOSITES, Part

MOST_CARDS = 100
MOST_PERCENT = 1000
CHANGES = ("stop", "scale", "redirect")
HARMLESS = ("minus", "shield", "pass")
MULTI_SHAFT = "Multi-Shaft"

# What answers each printed card, besides Not a Chance: the table of docs/rules.md, and the lines under it.
AIMED = {JOKING, "Negotiator"}
POINTS = {JOKING, POLARITY, SALT}
GAIN = {JOKING, POLARITY, "Cancel", MULTI_SHAFT}
ANSWERS = {
    **dict.fromkeys(kinds.ONE_TARGET, AIMED),
    kinds.TAKE_POINTS: AIMED | POINTS | kinds.REDIRECTIONS | {"Cancel"},
    **dict.fromkeys(kinds.GROUP_ATTACKS, POINTS | {"Cancel"}),
    **dict.fromkeys(kinds.AFFLICTIONS, AIMED | {"Immunity"}),
    kinds.TAKE_CARDS: AIMED | kinds.REDIRECTIONS | {"Cancel", POLARITY},
    "Grim Reaper": AIMED | {"Immunity", "cure"},
    "Zombification": {JOKING, "Immunity"},
    "Annihilator": AIMED | POINTS | {"Cancel"},
    "Alien Abduction": AIMED | POINTS | {"Hand of Fate"},
    "Alien Probe": AIMED | POINTS,
    "Collect All FaceEaters": POINTS | {"Hand of Fate"},
    "Pug of Doom": {POLARITY, SALT},
    "Cosmic Chicken": {POLARITY},
    "Skip the Turn": AIMED | {"Steal the Turn"},
    "Steal the Turn": AIMED | {"Steal the Turn", "Skip the Turn"},
    "Escape": set(),
    "untouchable minus": set(),
    "Future Shaft": {JOKING, POLARITY},
    "Time Warp": {JOKING, POLARITY},
    kinds.MINUS: GAIN | {"Steal the Minus Score"},
    kinds.DISCARD: GAIN | {"Steal the Discard"},
}
MADE_BY_POLARITY = {
    "points": kinds.TAKE_POINTS,
    "draw": kinds.TAKE_CARDS,
    "minus": kinds.MINUS,
    "discard": kinds.DISCARD,
}


@dataclass(eq=False)
class Share(Part):
    """One composed effect on one seat. Its `effect` is the verb, but `points` or `minus` for a score."""

    deed: dict | None = None  # the effect as written
    cast: object = None  # the same for all the shares that one effect makes at once
    amount: int | None = None  # points (a score's without their sign), cards, turns, or a swap's limit
    ticks: int | None = None
    receiver: int | None = None  # of a take, if that is not whoever sends it
    reach: str = "one"  # whom its card attacks: nobody, one, or a group
    ends_it_all: bool = False  # its card passes cards or ends the round
    is_aimed: bool = False  # it began as an attack
    played_flipped: bool = False  # its card was played with Reverse Polarity
    by_house: bool = False

    @property
    def model(self):
        return MADE_BY_POLARITY.get(self.effect, kinds.DISCARD) if self.flipped else self.mode.model

    @property
    def strand(self):
        if self.is_aimed:
            return self.share if self.in_group else None
        return None if self.reach == "nobody" else "the rest"

    @property
    def is_tied(self):
        """Whether it falls when any share of its card is stopped."""
        return self.ends_it_all or self.played_flipped or not (self.is_aimed or self.in_group)

    @property
    def has_parted(self):
        return self.flipped and self.is_aimed and not self.is_tied

    @property
    def is_hostile(self):
        """Whether Salt lies on it, and a reversal moves it."""
        return self.effect in ("points", "draw") if self.flipped else self.is_aimed

    @property
    def takes_salt(self):
        return self.effect == "points" and self.takes(SALT)

    @property
    def in_group(self):
        return self.reach == "group"

    @property
    def is_attack(self):
        gift = self.effect in (*HARMLESS, "stolen") or (self.is_affliction and self.amount < 0)
        gift |= self.effect == "discard" and self.flipped
        return self.victim != self.sender and not gift

    @property
    def is_regular_penalty(self):
        return self.takes("Reverse Penalty")

    @property
    def is_flippable(self):
        return self.effect in OPPOSITES and self.takes(POLARITY)

    @property
    def is_affliction(self):
        return self.effect == "afflict"

    @property
    def cured_as(self):
        model = self.mode.model if self.is_aimed else None
        if self.is_affliction:
            return model if model == "Grim Reaper" else "Plague"
        return "Plague" if "Immunity" in ANSWERS.get(model, ()) else None

    @property
    def is_of_an_undoable_kind(self):
        if not (self.is_aimed or self.flipped) or self.effect not in ("points", "skip", "afflict", "swap"):
            return False
        return self.model is None or self.model in kinds.UNDOABLE

    @property
    def is_remembered(self):
        return self.effect in ("skip", "afflict") or self.is_of_an_undoable_kind

    @property
    def is_undoable(self):
        return self.is_of_an_undoable_kind and self.is_attack

    def takes(self, answer):
        if answer == TRUMP or (answer == "Immunity" and self.is_affliction):
            return True
        if (
            self.is_attack
            or self.flipped
            or self.effect == "stolen"
            or (self.reach == "nobody" and self.model not in kinds.ATTACKS)
        ):
            return answer in ANSWERS.get(self.model, {JOKING})
        if self.reach == "nobody":
            return answer == JOKING and answer in ANSWERS.get(self.model, {JOKING})
        if answer == JOKING:
            return self.ends_it_all
        if self.effect == "minus" and self.share == self.player and self.model in kinds.GROUP_ATTACKS:
            return answer in ANSWERS[kinds.MINUS]
        return False

    def flip(self, flipper):
        super().flip(flipper)
        if self.effect == "minus" and not self.scaled(self.amount):  # no points have no sign
            self.effect = "points"

    def redirect(self, sender, victim):
        if self.receiver == self.sender:
            self.receiver = None
        super().redirect(sender, victim)

    def pending(self, table):
        if self.effect == "afflict":
            return self.scaled(self.amount)
        return self.salted(self.amount) * {"points": 1, "minus": -1}.get(self.effect, 0)


def model_takes(mode, answer):
    return answer in ANSWERS.get(mode.model, ())


def falls_on(deed):
    """The word for the seats that an effect falls on."""
    return deed.get("to", "me") if deed.get("from") == "me" else deed.get("who", deed.get("from"))


def shares_of(effects, scope, mode=None, source=None, use=0):
    """What these effects come to now, whoever may be attacked. With no mode they are a house rule's."""
    shares = []
    for deed in effects:
        if deed["do"] in CHANGES:
            continue
        cast = object()
        for seat in scope.seats(
            "everyone" if deed["do"] == "pass" else deed.get("who", deed.get("from", "me"))
        ):
            scope.each = seat
            share = Share(
                COMPOSED, mode, source, deed["do"], seat, scope.me, seat, scope.me, use, deed=deed, cast=cast
            )
            if evaluate(deed.get("only_if") or 1, scope) and fill_in(share, deed, scope):
                share.by_house = mode is None
                shares.append(share)
    scope.each = None
    return shares


def fill_in(share, deed, scope):
    """Work out a share's amounts. Returns whether it comes to anything."""

    def amount(key, least, most):
        return held(evaluate(deed[key], scope), least, most) if key in deed else None

    verb, own = deed["do"], share.victim == scope.me
    if verb == "score":
        points = amount("points", -MOST_POINTS, MOST_POINTS)
        share.effect, share.amount = "points" if points > 0 else "minus", abs(points)
    elif verb == "afflict":
        share.amount, share.ticks = (
            amount("points", -MOST_POINTS, MOST_POINTS),
            amount("turns", 0, MOST_CARDS),
        )
    elif verb == "swap":
        share.effect = "swap hands" if deed["what"] == "hands" else "swap"
        share.amount = amount("limit", 0, MOST_POINTS)
    else:
        share.amount = amount("turns" if "turns" in deed else "cards", 0, MOST_CARDS)
    if verb == "take":
        receiver = scope.seat(deed.get("to", "me"))
        if receiver == share.victim:
            return False
        if own:
            share.effect, share.victim, share.share = "give", receiver, receiver
        elif receiver != scope.me:
            share.receiver = receiver
    return 0 not in (share.amount, share.ticks) and not (own and verb in ("swap", "peek"))


def allowed(table, shares):
    """Less the attacks that are barred, the Afflictions of the immune, and endings in a truce."""
    return [
        share
        for share in shares
        if not (share.is_affliction and table[share.victim].immune)
        and (share.by_house or share.effect != "end_round" or not table.in_truce())
        and (share.by_house or not share.is_attack or table.may_attack(share.sender, share.victim))
    ]


def nothing(mode, source, seat, use):
    """A card that comes to nothing is still there to be stopped."""
    return Share(COMPOSED, mode, source, "nothing", seat, seat, seat, seat, use, reach="nobody")


def shares_of_card(table, mode, scope, source, use, flipped=False):
    """A composed card's own shares; with `flipped`, as it is played with Reverse Polarity."""
    shares = allowed(table, shares_of(mode.effects, scope, mode, source, use))
    if flipped:
        for share in shares:
            if share.effect in OPPOSITES:
                share.flip(scope.me)
        shares = allowed(table, shares)
    shares = shares or [nothing(mode, source, scope.me, use)]
    victims = {share.victim for share in shares if share.is_attack}
    broad = any(falls_on(deed) in ("opponents", "everyone") for deed in mode.effects)
    for share in shares:
        share.is_aimed, share.played_flipped = share.is_attack, flipped
        share.reach = "nobody" if not victims else "group" if broad or len(victims) > 1 else "one"
        share.ends_it_all = mode.has("pass", "end_round")
    return shares


def changes_of(mode, scope):
    """What a composed answer does to its holder's shares, as (verb, percent or seat)."""
    changes = []
    for deed in mode.effects:
        if deed["do"] in CHANGES and evaluate(deed.get("only_if") or 1, scope):
            if deed["do"] == "scale":
                changes.append(("scale", held(evaluate(deed["percent"], scope), 0, MOST_PERCENT)))
            elif deed["do"] == "stop":
                changes.append(("stop", None))
            elif (seat := scope.seat(deed["to"])) != scope.me and scope.table.may_attack(scope.me, seat):
                changes.append(("redirect", seat))
    return changes
