"""One pending effect of an exchange, on one seat."""

from dataclasses import dataclass

from referee import kinds
from referee.deck import Card

OPPOSITES = {"points": "minus", "draw": "discard", "pug": "chicken", "Time Warp": "Future Shaft"}
OPPOSITES |= {flipped: effect for effect, flipped in OPPOSITES.items()}


@dataclass(eq=False)
class Part:
    rule: str  # what its card was played as
    card: Card
    source: str
    effect: str  # a key of OPPOSITES, or else the rule
    victim: int  # whom it would land on, for good or ill
    sender: int
    share: int  # whose share of the play it is
    combined: bool = False  # played together with other penalties
    is_kickback: bool = False  # the minus half of a group attack
    pick: str | None = None
    factor: int = 1
    salt: int | None = None
    flipped_on: int | None = None  # the seat that it was on when first flipped, which fixes its size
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

    @property
    def flipped(self):
        return self.flipped_on is not None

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
    def is_trump(self):
        return self.card.printed == kinds.TRUMP

    @property
    def is_flippable(self):
        return self.effect in OPPOSITES and not self.is_trump and self.rule != "Alien Invasion"

    def flip(self, flipper):
        self.flipped_on = self.flipped_on or self.victim
        self.victim, self.thief = self.holder, None
        if self.salt and self.effect != "draw":  # Salt multiplies points only
            self.factor *= self.salt
        self.salt = None
        self.effect, self.sender = OPPOSITES[self.effect], flipper

    def redirect(self, sender, victim, factor=1):
        self.sender, self.victim, self.redirected = sender, victim, True
        self.factor *= factor


def effect_of(rule):
    if rule in kinds.TAKE_CARDS:
        return "draw"
    if rule in kinds.COMBINABLE or rule in kinds.GROUP_ATTACKS or rule == "Alien Invasion":
        return "points"
    if rule in kinds.MINUS_CARDS or rule == "points":
        return "minus"
    return {kinds.DISCARD: "discard", "Pug of Doom": "pug", "Cosmic Chicken": "chicken"}.get(rule, rule)
