"""What makes a set, a straight and a run, and what may join one."""

from dataclasses import dataclass
from functools import cache

from referee.cards.deck import RANKS, colour_of, is_regular, rank_of
from referee.log import require

LONGEST_SEQUENCE = 13
SMALLEST_EXTRA_MELD = 3


def ladder(ace):
    """The ranks in the order that sequences climb them. Nothing wraps round."""
    middle = RANKS[:-1]
    return {"low": ("A", *middle), "high": (*middle, "A"), "high_or_low": ("A", *middle, "A")}[ace]


@cache
def stretches(size, ace):
    """Every sequence of ranks of this length."""
    ranks = ladder(ace)
    if size > LONGEST_SEQUENCE:
        return []
    return [ranks[start : start + size] for start in range(len(ranks) - size + 1)]


def are_neighbours(one, other, ace):
    return (one, other) in stretches(2, ace) or (other, one) in stretches(2, ace)


@dataclass(frozen=True)
class Meld:
    owner: int
    kind: str
    ranks: tuple  # what its cards stand for, lowest first
    colour: str | None = None  # of a run

    def openings(self, ace):
        """The rank that each end would take; a set has the one end None."""
        if self.kind == "set":
            return {None: self.ranks[0]}
        ends = {}
        for longer in stretches(len(self.ranks) + 1, ace):
            if longer[1:] == self.ranks:
                ends["low"] = longer[0]
            if longer[:-1] == self.ranks:
                ends["high"] = longer[-1]
        return ends

    def ends_for(self, card, ace):
        """The ends at which this card plays as it is."""
        if card == "Joker":
            return list(self.openings(ace))
        if not is_regular(card) or self.colour not in (None, colour_of(card)):
            return []
        return [end for end, rank in self.openings(ace).items() if rank == rank_of(card)]

    def extended(self, end, ace):
        rank = self.openings(ace)[end]
        ranks = (rank, *self.ranks) if end == "low" else (*self.ranks, rank)
        return Meld(self.owner, self.kind, ranks, self.colour)


def plays(card, melds, ace):
    return any(meld.ends_for(card, ace) for meld in melds)


def meld_named(owner, kind, faces, ace):
    """The meld that these faces claim to be."""
    ranks = tuple(rank_of(face) for face in faces)
    if kind == "set":
        require(len(set(ranks)) == 1, "a set is of one rank")
    else:
        require(ranks in stretches(len(ranks), ace), "a straight or run climbs one rank at a time")
    if kind != "run":
        return Meld(owner, kind, ranks)
    require(len({colour_of(face) for face in faces}) == 1, "a run is of one colour")
    return Meld(owner, kind, ranks, colour_of(faces[0]))


def mutations_needed(card, rank, colour, ace):
    """0 if the card can stand for this rank and colour as it is, 1 if Mutation can make it."""
    if card == "Joker":
        return 0
    require(is_regular(card), f"{card} cannot be melded")
    require(colour in (None, colour_of(card)), f"{card} has the wrong colour for the run")
    if rank_of(card) == rank:
        return 0
    require(are_neighbours(rank_of(card), rank, ace), f"{card} cannot stand for a {rank}")
    return 1


def taken_ranks(melds, seat, distinct_sets):
    """The ranks of which this seat may lay no new set."""
    sets = [meld for meld in melds if meld.kind == "set"]
    rivals = {"table": sets, "player": [meld for meld in sets if meld.owner == seat], "off": []}
    return {meld.ranks[0] for meld in rivals[distinct_sets]}


def beyond_the_call(melds, needed):
    """The melds left over once the call is met, or None if it is not. The smallest that will do are used."""
    spare = sorted(melds, key=lambda meld: len(meld.ranks))
    for kind, size in sorted(needed):
        fitting = [meld for meld in spare if meld.kind == kind and len(meld.ranks) >= size]
        if not fitting:
            return None
        spare.remove(fitting[0])
    return spare
