"""The shares that composed effects make, and which printed answers they take."""

from dataclasses import dataclass, replace

from referee.cards import kinds
from referee.cards.expressions import evaluate, held
from referee.cards.kinds import COMPOSED, JOKING, POLARITY, SALT, TRUMP
from referee.cards.modes import MOST_POINTS, Constants, is_late
from referee.exchanges.parts import OPPOSITES, Part, product

MOST_CARDS = 100
MOST_SEEN = 1000
CHANGES = ("stop", "scale", "add", "redirect")
BROAD = ("opponents", "everyone")
HARMLESS = ("minus", "shield", "pass", "dig", "extra_turn")
MULTI_SHAFT = "Multi-Shaft"

# What answers each printed card, besides Not a Chance: the table of docs/rulings.md, and the lines under it.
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
    look: int | None = None
    limit_factor: int = 1  # for a swap's limit, while that is not known
    cards: object = None  # the names of those that it may move
    receiver: int | None = None  # of a pass; or of a take or a peek, if that is not whoever sends it
    is_late: bool = False
    unworked: object = None  # a late share's scope, until its amounts are worked out
    reach: str = "one"  # whom its card attacks: nobody, one, or a group
    ends_it_all: bool = False  # its card passes cards or ends the round
    is_aimed: bool = False  # it began as an attack
    played_flipped: bool = False  # its card was played with Reverse Polarity
    by_rule: bool = False  # of the house, or of a card in play

    @property
    def card(self):
        return self.occasion.card

    def source_of(self, source):
        """Where its points are counted, if they would be counted so for a card."""
        return source if self.card else "house_rules"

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
        return self.effect in OPPOSITES and not self.is_late and self.takes(POLARITY)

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
        return self.model in (None, kinds.NOTHING) or self.model in kinds.UNDOABLE

    @property
    def is_remembered(self):
        goes_elsewhere = self.effect in ("discard", "remove") and self.into != "pile"
        lasts = self.effect in ("skip", "afflict", "dig", "forbid")
        return lasts or goes_elsewhere or self.is_of_an_undoable_kind

    @property
    def is_undoable(self):
        return self.is_of_an_undoable_kind and self.is_attack

    @property
    def measure(self):
        if self.effect in ("discard", "take", "give"):
            return "cards"
        return {"afflict": "points", "skip": "turns"}.get(self.effect) or super().measure

    @property
    def into(self):
        """Where a discard or a remove sends its cards."""
        return "pile" if self.flipped else self.deed.get("into", "pile")

    @property
    def each(self):
        """The seat for which it is worked out."""
        return self.sender if self.effect == "give" else self.victim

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
            return not self.is_late and answer in ANSWERS[kinds.MINUS]
        return False

    def flip(self, flipper):
        super().flip(flipper)
        if self.effect == "minus" and not self.scaled(self.amount):  # no points have no sign
            self.effect = "points"

    def redirect(self, sender, victim):
        if self.receiver == self.sender:
            self.receiver = None
        super().redirect(sender, victim)

    def raise_limit(self, factor):
        self.amount = self.amount and self.amount * factor
        self.limit_factor *= factor

    def pending(self, table):
        if self.effect == "afflict":
            return self.scaled(self.amount)
        return self.salted(self.amount) * {"points": 1, "minus": -1}.get(self.effect, 0)


def model_takes(mode, answer):
    return answer in ANSWERS.get(mode.model, ())


def falls_on(deed):
    """The word for the seats that an effect falls on."""
    if deed["do"] == "take":
        return deed.get("to", "me") if deed["from"] == "me" else deed["from"]
    return deed["from"] if deed["do"] == "take_meld" else deed.get("who")


def worked_out_for(deed):
    """The word for the seats for which an effect is worked out: of a take, the givers."""
    if deed["do"] in ("take", "take_meld"):
        return deed["from"]
    return "everyone" if deed["do"] == "pass" else deed.get("who", "me")


def shares_of(effects, scope, mode=None, source=None, use=0):
    """What these effects come to now, whoever may be attacked. With no mode they are a rule's."""
    shares = []
    for deed in effects:
        if deed["do"] in CHANGES:
            continue
        cast, late = object(), is_late(deed, scope.numbers)
        for seat in scope.seats(worked_out_for(deed)):
            share = Share(COMPOSED, mode, source, deed["do"], seat, scope.me, seat, scope.me, use)
            share.deed, share.cast, share.occasion, share.by_rule = deed, cast, scope.occasion, mode is None
            if aim(share, scope) and (put_off(share, scope) if late else fill_in(share, scope, seat)):
                shares.append(share)
    return shares


def aim(share, scope):
    """Fix all but a share's amounts. Returns whether that leaves anything to do."""
    deed, own = share.deed, share.victim == scope.me
    verb, kind = deed["do"], deed.get("kind", "any")
    if kind != "placed":
        share.cards = scope.meant_by(deed["card"]) if "card" in deed else scope.cards_of(kind)
    if verb == "swap" and deed["what"] == "hands":
        share.effect = "swap hands"
    elif verb == "pass":
        share.receiver = replace(scope, me=share.victim).seat(deed["to"])
    elif verb == "take":
        receiver = scope.seat(deed.get("to", "me"))
        if receiver == share.victim:
            return False
        if own:
            share.effect, share.victim, share.share = "give", receiver, receiver
        elif receiver != scope.me:
            share.receiver = receiver
    elif verb in ("take_meld", "peek") and deed.get("by") != "everyone":
        receiver = scope.seat(deed.get("to") or deed.get("by", "me"))
        share.receiver = None if receiver == scope.me else receiver
        return receiver != share.victim or (verb == "take_meld" and deed["into"] != "table")
    return not (own and verb == "swap")


def put_off(share, scope):
    """A late share has no amounts, but the table can read a fixed minus off the card."""
    table = scope.table
    constants = Constants(scope.numbers, table.players, table.rules["rounds_per_game"])
    is_minus = (constants.fixed(share.deed.get("points", 0)) or 0) < 0
    share.is_late, share.unworked, share.amount = True, scope, 0
    if share.effect == "score":
        share.effect = "minus" if is_minus else "points"
    elif is_minus:
        share.amount = -1
    return True


def work_out(share):
    """A late share's turn to land has come. Returns whether it comes to anything."""
    scope, share.unworked = share.unworked, None
    if not fill_in(share, scope, share.each):
        return False
    if share.scales:
        share.scales = (product(share.scales),)
    if share.effect == "minus":
        share.salt = None
    elif share.effect == "swap" and share.amount:
        share.amount *= share.limit_factor
    return True


def fill_in(share, scope, each):
    """Work out a share's condition and amounts. Returns whether it comes to anything."""
    deed, verb = share.deed, share.deed["do"]
    scope = replace(scope, each=each, is_broad=worked_out_for(deed) in BROAD)

    def amount(key, least, most):
        return held(evaluate(deed[key], scope), least, most) if key in deed else None

    if not evaluate(deed.get("only_if") or 1, scope):
        return False
    if verb == "score":
        points = amount("points", -MOST_POINTS, MOST_POINTS)
        share.effect, share.amount = "points" if points > 0 else "minus", abs(points)
    elif verb == "afflict":
        share.amount, share.ticks = (
            amount("points", -MOST_POINTS, MOST_POINTS),
            amount("turns", 0, MOST_CARDS),
        )
    elif verb == "swap":
        share.amount = amount("limit", 0, MOST_POINTS)
    else:
        share.look = amount("look", 0, MOST_SEEN)
        share.amount = amount("turns" if "turns" in deed else "cards", 0, MOST_CARDS)
    if verb == "dig" and deed["cards"] == 0 and deed.get("rest", "deck") != "deck":  # it only looks
        return share.look != 0
    return 0 not in (share.amount, share.ticks, share.look)


def allowed(table, shares):
    """Less the attacks that are barred, the Afflictions of the immune, and endings that must wait."""
    return [
        share
        for share in shares
        if not (share.is_affliction and table[share.victim].immune)
        and not (share.effect == "end_round" and table.is_too_early())
        and (share.by_rule or share.effect != "end_round" or not table.in_truce())
        and (share.by_rule or not share.is_attack or table.may_attack(share.sender, share.victim))
    ]


def nothing(mode, source, scope, use):
    """A card that comes to nothing is still there to be stopped."""
    me = scope.me
    return Share(COMPOSED, mode, source, "nothing", me, me, me, me, use, occasion=scope.occasion)


def shares_of_card(table, mode, scope, source, use, flipped=False):
    """A composed card's own shares; with `flipped`, as it is played with Reverse Polarity."""
    shares = allowed(table, shares_of(mode.effects, scope, mode, source, use))
    if flipped:
        for share in shares:
            if share.effect in OPPOSITES and not share.is_late:
                share.flip(scope.me)
        shares = allowed(table, shares)
    shares = shares or [nothing(mode, source, scope, use)]
    victims = {share.victim for share in shares if share.is_attack}
    broad = any(falls_on(deed) in BROAD for deed in mode.effects)
    for share in shares:
        share.is_aimed, share.played_flipped = share.is_attack, flipped
        share.reach = "nobody" if not victims else "group" if broad or len(victims) > 1 else "one"
        share.ends_it_all = mode.has("pass", "end_round")
    return shares
