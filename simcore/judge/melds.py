"""Reads written melds and lay-offs in every way that they could be meant, and lets the engine choose."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from faceeater.simcore.engine._engine import Refusal
from faceeater.simcore.engine.names import FIRST_KIND
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import MeldKind
from faceeater.simcore.game.cards import COLOURS, RANKS
from faceeater.simcore.judge.refusals import rule_for
from faceeater.simcore.judge.situation import Meld, Step
from faceeater.simcore.judge.table import IllegalStepError, Table, forbid, index_of

JOKER = FIRST_KIND
LOW_ACE, ACE = 0, len(RANKS)  # positions; a regular card's number is 4 * position + colour
MAX_READINGS = 20_000  # of one step's melds together

# card, meld, position, the meld's size on its first card, kind, colour, zombie
Placement = tuple[int, int, int, int, int, int, bool]


@dataclass(frozen=True)
class Reading:
    """One thing that some cards could stand for."""

    cards: tuple[int, ...]  # lowest first
    kind: MeldKind
    low: int
    colour: int = 0
    zombie: bool = False

    @property
    def positions(self) -> list[int]:
        return [self.low + index * (self.kind != MeldKind.SET) for index in range(len(self.cards))]

    @property
    def misfits(self) -> int:
        """How many cards would need a Mutation."""
        return sum(_distance(card, at) > 0 for card, at in zip(self.cards, self.positions, strict=True))

    def placements(self, number: int) -> list[Placement]:
        return [
            (card, number, at, 0 if index else len(self.cards), self.kind, self.colour, self.zombie)
            for index, (card, at) in enumerate(zip(self.cards, self.positions, strict=True))
        ]


def preset_meld(table: Table, seat: int, meld: Meld) -> None:
    """Lay a meld of the starting position from the seat's hand."""
    number, refusals = len(table["melds"]), []
    for reading in _readings(table, meld, mutations=0, zombies=meld.kind is not None):
        refusals.append(table.arbiter.preset(seat, reading.placements(number)))
        if not refusals[-1]:
            table.decoder.melds[number] = (reading.kind.name.lower(), reading.colour)
            return
    rule = rule_for(refusals[0], seat + 1, None) if refusals else _why_no_meld(meld)
    rule = "It is too short." if Refusal.CALL_NOT_MET in refusals else rule
    raise InputError(f'melds, seat {seat + 1}: "{" ".join(meld.cards)}" cannot be on the table. {rule}')


def announce_melds(table: Table, step: Step) -> None:
    """Announce the step's melds under the first reading that is legal."""
    written = Counter(table.encode(card for meld in step.melds for card in meld.cards))
    if written - Counter(table["hands"][index_of(step.seat)]):
        forbid(step, Refusal.NOT_HELD)
    first = len(table["melds"])
    choices = [_readings(table, meld, table["mutations"], table["zombifying"]) for meld in step.melds]
    for meld, readings in zip(step.melds, choices, strict=True):
        if not readings:
            raise IllegalStepError(step, _why_no_meld(meld))
    refusals = []
    for chosen in islice(product(*choices), MAX_READINGS):
        placements = [each for number, one in enumerate(chosen, first) for each in one.placements(number)]
        refusals.append(table.arbiter.announce_laying(index_of(step.seat), placements))
        if not refusals[-1]:
            return
    forbid(step, refusals[0])


def announce_lay_off(table: Table, step: Step) -> None:
    """Announce the step's cards, each on the first meld that takes it; one may open the way for another."""
    seat, melds = index_of(step.seat), table["melds"]
    if step.onto is not None and step.onto > len(melds):
        forbid(step, Refusal.DOES_NOT_PLAY, step.melds[0].cards[0])
    numbers = range(len(melds)) if step.onto is None else [step.onto - 1]
    waiting = table.encode(step.melds[0].cards)
    placements: list[Placement] = []
    while waiting:
        options = [
            (card, number, at, 0, melds[number]["kind"], melds[number]["colour"], False)
            for card in dict.fromkeys(waiting)
            for number in numbers
            for at in _openings(melds[number])
        ]
        options.sort(key=lambda option: _distance(option[0], option[2]))  # a Mutation only if it is needed
        refusals = [table.arbiter.announce_laying(seat, [*placements, one], dry=True) for one in options]
        if Refusal.LEGAL not in refusals:
            telling = (refusal for refusal in refusals if refusal != Refusal.DOES_NOT_PLAY)
            forbid(step, next(telling, Refusal.DOES_NOT_PLAY), table.names[waiting[0]])
        placements.append(options[refusals.index(Refusal.LEGAL)])
        card, number, at = placements[-1][:3]
        melds[number] |= {"low": min(melds[number]["low"], at), "high": max(melds[number]["high"], at)}
        waiting.remove(card)
    table.arbiter.announce_laying(seat, placements)


def _why_no_meld(meld: Meld) -> str:
    if set(meld.cards) == {"Joker"}:
        return rule_for(Refusal.ONLY_JOKERS, None, None)
    if meld.kind is not None:
        return "These cards are not the meld named. Only Zombification lays one that exists in name alone."
    return rule_for(Refusal.NOT_A_MELD, None, None)


def _openings(meld: dict[str, int]) -> list[int]:
    if meld["kind"] == MeldKind.SET:
        return [meld["low"]]
    return [at for at in (meld["high"] + 1, meld["low"] - 1) if LOW_ACE <= at <= ACE]


def _distance(card: int, position: int) -> int:
    """By how many ranks a card misses a position."""
    if card >= JOKER:
        return 0 if card == JOKER else ACE
    apart = (card // 4 - position) % ACE  # the ace is at both ends
    return min(apart, ACE - apart)


def _readings(table: Table, meld: Meld, mutations: int, zombies: bool) -> list[Reading]:
    """What the cards could stand for, the likeliest first."""
    cards = tuple(table.encode(meld.cards))
    natural = [one for one in _natural_readings(cards) if one.misfits <= mutations]
    call = table.scenario.calls[0]
    # Jokers stand where they are written, if they can. Among equals, a kind that the call asks for wins.
    natural.sort(key=lambda one: (one.misfits, one.cards != cards, not call.needs(one.kind)))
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


def _natural_readings(cards: tuple[int, ...]) -> Iterator[Reading]:
    regular = [card for card in cards if card < JOKER]
    for rank, _ in Counter(card // 4 for card in regular).most_common():
        yield Reading(cards, MeldKind.SET, rank)
    colours = {card % 4 for card in regular}
    for low in range(LOW_ACE, ACE - len(cards) + 2 if regular else 0):
        for order in dict.fromkeys([cards, _arranged(cards, low)]):
            if len(colours) == 1:
                yield Reading(order, MeldKind.RUN, low, regular[0] % 4)
            yield Reading(order, MeldKind.STRAIGHT, low)


def _arranged(cards: tuple[int, ...], low: int) -> tuple[int, ...]:
    """Each card at its own place in a sequence from `low`; the others go to the nearest gap, Jokers last."""
    places: dict[int, int] = {}
    waiting = list(cards)
    while waiting:
        gaps = [at for at in range(low, low + len(cards)) if at not in places]
        pairs = product(waiting, gaps)
        card, at = min(pairs, key=lambda pair: (pair[0] == JOKER, _distance(*pair)))
        places[at] = card
        waiting.remove(card)
    return tuple(places[at] for at in sorted(places))
