"""The referee's own card table, read from the rulebook's index."""

from collections import Counter
from dataclasses import dataclass, replace

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
COLOURS = "rgby"
REGULAR_CARDS = frozenset(rank + colour for rank in RANKS for colour in COLOURS)
RANK_POINTS = dict.fromkeys(RANKS, 5) | {"10": 10, "J": 10, "Q": 10, "K": 10, "A": 20}


@dataclass(frozen=True)
class Card:
    name: str
    copies: int
    points: int = 0  # what it adds to a score
    cards: int = 0  # how many it draws or discards
    factor: int = 1
    own_points: int = 0
    points_if_down: int = 0
    points_if_none: int = 0
    blank: bool = False
    like: str | None = None

    @property
    def printed(self):
        """The printed card whose rules it follows."""
        return self.like or self.name


PRINTED = (
    Card("Joker", 8, points=50),
    Card("Single FaceEater", 2, points=100),
    Card("Double FaceEater", 2, points=200),
    Card("Triple FaceEater", 2, points=300),
    Card("Quadruple FaceEater", 2, points=400),
    Card("Addiction", 1, points=50),
    Card("Alien Abduction", 1, points=200),
    Card("Alien Probe", 1, points=100),
    Card("Annihilator", 1, points=500, points_if_down=250),
    Card("Body Snatcher", 1),
    Card("Cancel", 3),
    Card("Collect All FaceEaters", 1, points=100, points_if_none=250),
    Card("Conformity", 1, points=300),
    Card("Cosmic Chicken", 1, points=-500, cards=3),
    Card("Discard 5 Cards", 3, cards=5),
    Card("Environmental Disaster", 1, points=200),
    Card("Escape", 1, cards=5),
    Card("Extinction", 1, points=-250),
    Card("Feeding Frenzy", 1),
    Card("Future Shaft", 1),
    Card("Grim Reaper", 1, points=150),
    Card("Hand of Fate", 1),
    Card("Immunity", 1),
    Card("Last Chance", 1, cards=5),
    Card("Lobotomizer", 1),
    Card("Minus 50 Points", 1, points=-50),
    Card("Minus 100 Points", 2, points=-100),
    Card("Minus 200 Points", 2, points=-200),
    Card("Multi-Escape", 1, points=500, cards=5),
    Card("Multi-Shaft", 1, points=200, cards=5),
    Card("Multi-Steal", 1),
    Card("Mutation", 1),
    Card("Negotiator", 1, points=500),
    Card("Nerve Gas", 1),
    Card("Not a Chance", 1, points=-500),
    Card("Parasite", 1, points=50),
    Card("Plague", 1, points=100),
    Card("Politician", 1, points=200, own_points=-200),
    Card("Possession", 1),
    Card("Pug of Doom", 1, points=500),
    Card("Rejuvenator", 1),
    Card("Reverse Penalty", 4),
    Card("Reverse and Double Penalty", 1, factor=2),
    Card("Reverse Polarity", 1),
    Card("Salt in Your Wounds", 1, factor=3),
    Card("Skip the Turn", 1),
    Card("Soul-Snatcher", 1),
    Card("Steal the Discard", 1),
    Card("Steal the Joker", 1),
    Card("Steal the Minus Score", 1),
    Card("Steal the Turn", 1),
    Card("Take 5 Cards", 4, cards=5),
    Card("Take 10 Cards", 1, cards=10),
    Card("Take 50 Points", 1, points=50),
    Card("Take 100 Points", 2, points=100),
    Card("Take 200 Points", 2, points=200),
    Card("Televangelist", 1, points=100, own_points=-300),
    Card("Terminator", 1, points=-200),
    Card("Time Warp", 1),
    Card("You Must Be Joking", 3),
    Card("Zombification", 1),
)
FACEEATERS = frozenset(card.name for card in PRINTED if card.name.endswith(" FaceEater"))


def is_regular(name):
    return name in REGULAR_CARDS


def rank_of(name):
    return name.rstrip(COLOURS)


def colour_of(name):
    return name[-1]


class Deck:
    """The printed cards after a scenario's `[cards]` table."""

    def __init__(self, edits):
        printed = {card.name: card for card in PRINTED}
        self.kinds = dict(printed)
        for name, edit in edits.items():
            card = printed.get(name) or replace(printed[edit["like"]], name=name, copies=1)
            self.kinds[name] = replace(card, **edit)
        self.junk = REGULAR_CARDS | {name for name in FACEEATERS | {"Joker"} if not self[name].blank}

    def __getitem__(self, name):
        return self.kinds[name]

    def all_cards(self):
        special = Counter({card.name: card.copies for card in self.kinds.values()})
        return special + Counter(dict.fromkeys(sorted(REGULAR_CARDS), 2))

    def is_blank(self, name):
        return not is_regular(name) and self[name].blank

    def is_power(self, name):
        return not (is_regular(name) or name == "Joker" or name in FACEEATERS)

    def is_junk(self, name):
        """Whether it must be shed before going out."""
        return name in self.junk

    def worth(self, name):
        """What it counts against whoever holds it at the end."""
        if not self.is_junk(name):
            return 0
        return RANK_POINTS[rank_of(name)] if is_regular(name) else self[name].points
