"""The things that some written cards could stand for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from faceeater.simcore.engine.names import FIRST_KIND, face_name
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.cards import COLOURS, RANKS
from faceeater.simcore.judge.situation import Meld
from faceeater.simcore.judge.table import JudgedTable, Placement, Span

JOKER = FIRST_KIND
LOW_ACE, ACE = 0, len(RANKS)  # positions; a regular card's number is 4 * position + colour


@dataclass(frozen=True)
class Reading:
    """One thing that some cards could stand for."""

    cards: tuple[int, ...]  # lowest first
    kind: MeldKind
    low: int
    colour: int = 0
    zombie: bool = False
    as_written: bool = True  # upwards or downwards

    @property
    def positions(self) -> list[int]:
        return [self.low + index * (self.kind != MeldKind.SET) for index in range(len(self.cards))]

    @cached_property
    def misfits(self) -> int:
        """How many cards would need a Mutation."""
        return sum(distance(card, at) > 0 for card, at in zip(self.cards, self.positions, strict=True))

    @property
    def strain(self) -> tuple[bool, int, bool]:
        """How far it is from the written cards. A later step may prefer a reading only among equals."""
        return self.zombie, self.misfits, not self.as_written

    @property
    def span(self) -> Span:
        return Span(self.kind, self.colour, self.low, self.positions[-1])

    def placements(self, number: int) -> list[Placement]:
        return [
            (card, number, at, 0 if index else len(self.cards), self.kind, self.colour, self.zombie)
            for index, (card, at) in enumerate(zip(self.cards, self.positions, strict=True))
        ]


def readings_of(table: JudgedTable, meld: Meld, mutations: int, zombies: bool) -> list[Reading]:
    """What the cards could stand for, the likeliest first."""
    cards = tuple(table.encode(meld.cards))
    if len(cards) == 1:
        return []
    said = [(card, meaning) for card, meaning in zip(cards, meld.meanings, strict=True) if meaning]
    natural = [one for one in _natural_readings(cards) if one.misfits <= mutations and _bears_out(one, said)]
    call = table.scenario.calls[0]
    # Jokers stand where they are written, if they can. Among equals, a kind that the call asks for wins.
    natural.sort(key=lambda one: (one.strain, not call.needs(one.kind), one.cards != cards))
    if meld.kind is None:
        ranks = dict.fromkeys([*(card // 4 for card in cards if card < JOKER), *range(1, ACE + 1)])
        invented = [Reading(cards, MeldKind.SET, rank, zombie=True) for rank in ranks]
    else:
        low = RANKS.index(str(meld.rank)) + 1
        low = LOW_ACE if low == ACE and meld.kind != MeldKind.SET else low
        named = Reading(cards, meld.kind, low, COLOURS.index(meld.colour or COLOURS[0]), zombie=True)
        natural = [
            one for one in natural if (one.kind, one.low, one.colour) == (meld.kind, low, named.colour)
        ]
        invented = [named] if named.positions[-1] <= ACE else []
    return natural + (invented if zombies else [])


def means(meaning: str, kind: int, position: int, colour: int) -> bool:
    """Whether a card that is said to be a "7" or a "7r", or nothing, may lie here."""
    face = face_name(position, colour)
    return meaning in ("", face[:-1], face) or (kind != MeldKind.RUN and meaning[:-1] == face[:-1])


def distance(card: int, position: int) -> int:
    """By how many ranks a card misses a position."""
    if card >= JOKER:
        return 0 if card == JOKER else ACE
    apart = (card // 4 - position) % ACE  # the ace is at both ends
    return min(apart, ACE - apart)


def _bears_out(reading: Reading, said: Sequence[tuple[int, str]]) -> bool:
    """Whether each of these cards has a place of its own that is what it is said to be."""
    places = list(zip(reading.cards, reading.positions, strict=True))
    for card, meaning in said:
        fitting = [p for p in places if p[0] == card and means(meaning, reading.kind, p[1], reading.colour)]
        if not fitting:
            return False
        places.remove(fitting[0])
    return True


@lru_cache(maxsize=256)  # each pass through a situation reads its melds again
def _natural_readings(cards: tuple[int, ...]) -> list[Reading]:
    return list(_sets_and_sequences(cards))


def _sets_and_sequences(cards: tuple[int, ...]) -> Iterator[Reading]:
    regular = [card for card in cards if card < JOKER]
    for rank, _ in Counter(card // 4 for card in regular).most_common():
        yield Reading(cards, MeldKind.SET, rank)
    colours = {card % 4 for card in regular}
    for low in range(LOW_ACE, ACE - len(cards) + 2 if regular else 0):
        for order in dict.fromkeys([cards, cards[::-1], _arranged(cards, low)]):
            as_written = order in (cards, cards[::-1])
            if len(colours) == 1:
                yield Reading(order, MeldKind.RUN, low, regular[0] % 4, as_written=as_written)
            yield Reading(order, MeldKind.STRAIGHT, low, as_written=as_written)


def _arranged(cards: tuple[int, ...], low: int) -> tuple[int, ...]:
    """Each card at its own place in a sequence from `low`; the others go to the nearest gap, Jokers last."""
    places: dict[int, int] = {}
    waiting = list(cards)
    while waiting:
        gaps = [at for at in range(low, low + len(cards)) if at not in places]
        pairs = product(waiting, gaps)
        card, at = min(pairs, key=lambda pair: (pair[0] == JOKER, distance(*pair)))
        places[at] = card
        waiting.remove(card)
    return tuple(places[at] for at in sorted(places))
