"""One pending effect of an exchange, on one seat."""

from dataclasses import dataclass
from functools import reduce

from referee.cards import kinds
from referee.cards.expressions import divide, held
from referee.cards.modes import Mode
from referee.table import LARGEST_EFFECT, Occasion

WHOLE = 1_000_000
LARGEST_SCALE = 1000 * WHOLE
OPPOSITES = {"points": "minus", "draw": "discard", "pug": "chicken", "Time Warp": "Future Shaft"}
OPPOSITES |= {flipped: effect for effect, flipped in OPPOSITES.items()}
EFFECT_OF = {
    **dict.fromkeys(kinds.COMBINABLE | kinds.GROUP_ATTACKS | {"Alien Invasion"}, "points"),
    **dict.fromkeys(kinds.MINUS_SCORES, "minus"),
    kinds.TAKE_CARDS: "draw",
    kinds.DISCARD: "discard",
    "Pug of Doom": "pug",
    "Cosmic Chicken": "chicken",
}


def product(scales):
    return reduce(lambda one, other: min(one * other // WHOLE, LARGEST_SCALE), scales, WHOLE)


@dataclass(eq=False)
class Part:
    rule: str  # what its card was played as
    mode: Mode | None
    source: str | None
    effect: str  # a key of OPPOSITES, or else the rule
    victim: int  # whom it would land on, for good or ill
    sender: int
    share: int  # whose share of the play it is
    player: int  # who played its card
    use: int = 0  # which of the play's cards it comes from
    numbers: dict | None = None  # its card's printed numbers, as they were when it was played
    occasion: Occasion | None = None
    combined: bool = False  # played together with other penalties
    is_kickback: bool = False  # the minus half of a group attack
    pick: str | None = None
    scales: tuple = ()  # what has multiplied it, in order and in millionths
    additions: tuple = ()  # (how many scales came before it, amount)
    salt: int | None = None  # what Salt multiplies it by, which is 1 if Salt only lies on it
    washed: bool = False  # a stopper has taken Salt off it
    flipped: bool = False
    sized_on: int | None = None  # the seat that fixed an Annihilator's size
    redirected: bool = False
    fated: bool = False  # Hand of Fate has moved it
    thief: int | None = None
    gone: bool = False
    # Filled in as it lands, for a Time Warp:
    charged: int = 0
    collected: int = 0
    size: int | None = None
    exchange: int = 0
    time: int = 0
    undone: bool = False

    by_rule = is_late = False
    cast = unworked = None
    is_aimed = is_hostile = True
    is_tied = has_parted = False

    def copy(self):
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__.copy()
        return other

    @property
    def card(self):
        return self.mode and self.mode.card

    @property
    def is_composed(self):
        return self.rule == kinds.COMPOSED

    @property
    def strand(self):
        """An answer to the whole takes the parts of one strand that are on one seat."""
        return self.share if self.in_group else None

    @property
    def bundle(self):
        """Parts with the same bundle are answered together, as one card."""
        return (self.use, self.strand, self.has_parted)

    @property
    def holder(self):
        """Who gains from a minus or a discard."""
        return self.thief or self.victim

    @property
    def is_changed(self):
        return self.flipped or self.redirected or self.thief is not None

    @property
    def has_rider(self):
        """Whether a skip or FaceEaters come with its points, whichever way those are flipped."""
        return self.rule in ("Alien Abduction", "Collect All FaceEaters")

    @property
    def in_group(self):
        return self.rule in kinds.GROUP_ATTACKS or self.rule == "Alien Invasion"

    @property
    def is_regular_penalty(self):
        plain = self.rule in kinds.REGULAR_PENALTIES or (self.flipped and not self.has_rider)
        return plain and self.effect in ("points", "draw")

    @property
    def is_attack(self):
        if self.effect in OPPOSITES:
            return self.effect in ("points", "draw", "pug") and self.victim != self.sender
        return self.rule in kinds.AGAINST_EVERYONE or self.victim != self.sender

    @property
    def is_aimed_at_holder(self):
        """An attack; or flipped points that still bring a skip or FaceEaters from another seat."""
        return self.is_attack or (self.has_rider and self.victim != self.sender)

    @property
    def takes_salt(self):
        if self.rule == "Alien Abduction" and not self.scaled(self.numbers["points"]):
            return True  # flipping no points makes no minus
        return self.effect in ("points", "pug") and self.rule != "Alien Invasion"

    @property
    def has_salted_points(self):
        return bool(self.salt) and self.takes_salt

    @property
    def is_affliction(self):
        return self.rule in kinds.AFFLICTIONS

    @property
    def cured_as(self):
        """The rule by which Immunity and Rejuvenator know what it leaves on a seat."""
        return self.rule

    @property
    def is_tied_to_a_moment(self):
        return (self.mode.model if self.is_composed else self.rule) in kinds.TIED_TO_A_MOMENT

    @property
    def is_trump(self):
        return self.rule == "untouchable minus"

    @property
    def is_flippable(self):
        return self.effect in OPPOSITES and not self.is_trump and self.rule != "Alien Invasion"

    @property
    def is_remembered(self):
        """Whether it is of a kind that lasts or can be undone, whomever it falls on."""
        if self.effect in OPPOSITES and not self.has_rider:
            return self.effect in ("points", "pug")
        return self.rule in kinds.UNDOABLE

    @property
    def is_undoable(self):
        return self.is_remembered and self.is_aimed_at_holder

    @property
    def measure(self):
        """What an `add` must name to raise it."""
        if self.rule == "Collect All FaceEaters":
            return None
        if self.effect in ("points", "pug") or self.rule in kinds.TICKING:
            return "points"
        return {"draw": "cards", "Skip the Turn": "turns"}.get(self.effect)

    def scaled(self, amount):
        """It is rounded after each answer, or only once if the amount is not known until it lands."""
        if not (self.scales or self.additions):
            return amount
        once = self.effect in ("swap", "Soul-Snatcher") or self.rule == "Collect All FaceEaters"
        done = 0
        for before, addition in (*self.additions, (len(self.scales), 0)):
            scales, done = self.scales[done:before], before
            for scale in [product(scales)] if once else scales:
                amount = held(divide(amount * scale, WHOLE), -LARGEST_EFFECT, LARGEST_EFFECT)
            amount += addition
        return amount

    def salted(self, points):
        if self.rule == "Collect All FaceEaters":  # it is scaled as it lands, Salt and all
            return self.scaled((points or 0) * (self.salt or 1))
        return min(self.scaled(points or 0) * (self.salt or 1), LARGEST_EFFECT)

    def multiply(self, factor):
        self.scale(factor * WHOLE)

    def scale(self, millionths):
        self.scales += (millionths,) if millionths != WHOLE else ()

    def add(self, what, amount):
        if what == self.measure and not self.is_late:
            self.additions += ((len(self.scales), amount),)

    def rub_in(self, factor):
        if self.is_hostile:
            self.salt = (self.salt or 1) * (factor if self.takes_salt else 1)

    def flip(self, flipper):
        self.flipped, self.sized_on = True, self.sized_on or self.victim
        self.victim, self.thief = self.holder, None
        if self.salt:
            self.multiply(self.salt)
        self.salt = None
        self.effect, self.sender = OPPOSITES[self.effect], flipper

    def redirect(self, sender, victim):
        self.sender, self.redirected = sender, True
        self.move_to(victim)

    def move_to(self, victim):
        self.victim = victim
        if self.rule == "Annihilator" and not self.sized_on:  # it is sized, and so scaled, anew
            self.scales, self.additions = self.scales and (product(self.scales),), ()
