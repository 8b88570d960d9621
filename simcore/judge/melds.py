"""Reads written melds and lay-offs in every way that they could be meant, and lets the engine choose."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from faceeater.simcore.engine._engine import Refusal
from faceeater.simcore.engine.names import FIRST_KIND, face_name
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.cards import COLOURS, RANKS
from faceeater.simcore.judge.refusals import rule_for
from faceeater.simcore.judge.situation import Meld, Step
from faceeater.simcore.judge.table import IllegalStepError, Table, forbid, index_of

JOKER = FIRST_KIND
LOW_ACE, ACE = 0, len(RANKS)  # positions; a regular card's number is 4 * position + colour
MAX_READINGS = 20_000  # of one step's cards together
MAX_PLACINGS = 32  # of one lay-off, kept in case a later step needs another
SHORTEST_NEW_MELD = 3
_ONLY_ZOMBIES = " Only Zombification lays a meld that exists in name alone."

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
    as_written: bool = True  # upwards or downwards

    @property
    def positions(self) -> list[int]:
        return [self.low + index * (self.kind != MeldKind.SET) for index in range(len(self.cards))]

    @property
    def misfits(self) -> int:
        """How many cards would need a Mutation."""
        return sum(_distance(card, at) > 0 for card, at in zip(self.cards, self.positions, strict=True))

    @property
    def strain(self) -> tuple[bool, int, bool]:
        """How far it is from the written cards. A later step may prefer a reading only among equals."""
        return self.zombie, self.misfits, not self.as_written

    def placements(self, number: int) -> list[Placement]:
        return [
            (card, number, at, 0 if index else len(self.cards), self.kind, self.colour, self.zombie)
            for index, (card, at) in enumerate(zip(self.cards, self.positions, strict=True))
        ]


def preset_meld(table: Table, seat: int, meld: Meld) -> None:
    """Lay a meld of the starting position from the seat's hand."""
    number, refusals = len(table["melds"]), []
    readings = _readings(table, meld, mutations=0, zombies=meld.kind is not None)
    if readings:
        # What could be a run stays one: only the Jokers' meaning is left open.
        equals = _first_of_each([one for one in readings if one.strain == readings[0].strain], kinds=False)
        readings.insert(0, table.forks.choose(equals))
    for reading in readings:
        refusals.append(table.arbiter.preset(seat, reading.placements(number)))
        if not refusals[-1]:
            table.decoder.melds[number] = (reading.kind.word, reading.colour)
            return
    rule = rule_for(refusals[0], seat + 1, None) if refusals else _why_no_meld(table, meld)
    rule = "It is too short." if Refusal.CALL_NOT_MET in refusals else rule
    raise InputError(f'melds, seat {seat + 1}: "{" ".join(meld.cards)}" cannot be on the table. {rule}')


def announce(table: Table, step: Step) -> None:
    """Announce a step's melds or lay-off. Too few cards for a meld are a lay-off once the seat is down."""
    seat, [first, *others] = index_of(step.seat), step.melds
    written = Counter(table.encode(card for meld in step.melds for card in meld.cards))
    if written - Counter(table["hands"][seat]):
        forbid(step, Refusal.NOT_HELD)
    short = not others and first.kind is None and len(first.cards) < SHORTEST_NEW_MELD
    lays_off = step.verb == "lay_off" or (short and table["down"][seat])
    ways = _LayOff(table, step).ways() if lays_off else _ways_to_meld(table, step)
    table.arbiter.announce_laying(seat, table.forks.choose(ways))


def _ways_to_meld(table: Table, step: Step) -> list[list[Placement]]:
    """The step's melds under the first reading that is legal, and under the others that are as likely."""
    choices = [_readings(table, meld, table["mutations"], table["zombifying"]) for meld in step.melds]
    for meld, readings in zip(step.melds, choices, strict=True):
        if not readings:
            raise IllegalStepError(step, _why_no_meld(table, meld))
    first = len(table["melds"])

    def laid(chosen: Sequence[Reading]) -> list[Placement]:
        return [each for number, one in enumerate(chosen, first) for each in one.placements(number)]

    def refusal(chosen: Sequence[Reading]) -> int:
        return table.arbiter.announce_laying(index_of(step.seat), laid(chosen), dry=True)

    legal = next((chosen for chosen in islice(product(*choices), MAX_READINGS) if not refusal(chosen)), None)
    if legal is None:
        likeliest = [readings[0] for readings in choices]
        raise IllegalStepError(step, _why_refused(table, step, likeliest, refusal(likeliest)))
    equals = [
        _first_of_each([best, *(one for one in readings if one.strain == best.strain and not one.zombie)])
        for best, readings in zip(legal, choices, strict=True)
    ]
    return [laid(chosen) for chosen in islice(product(*equals), MAX_READINGS) if not refusal(chosen)]


class _LayOff:
    """Tries the step's cards in every order and place, since one may open the way for another."""

    def __init__(self, table: Table, step: Step) -> None:
        self.table, self.step, self.melds = table, step, table["melds"]
        self.numbers = [n for n in range(len(self.melds)) if step.onto in (None, n + 1)]
        self.tried: set[object] = set()
        self.dead_ends: list[tuple[int, int, int]] = []  # cards left, the refusal, the card refused

    def ways(self) -> list[list[Placement]]:
        """The placings that leave different tables, the likeliest first."""
        written = self.step.melds[0]
        spans = tuple((meld["low"], meld["high"]) for meld in self.melds)
        waiting = tuple(zip(self.table.encode(written.cards), written.meanings, strict=True))
        if ways := list(islice(self._place(waiting, spans, []), MAX_PLACINGS)):
            return ways
        if len(self.tried) >= MAX_READINGS:
            raise InputError('these cards can be laid in too many orders. Split the step, or add "onto".')
        _, refusal, card = min(self.dead_ends, key=lambda dead_end: dead_end[0])
        rule = rule_for(refusal, self.step.seat, self.table.names[card])
        if self.step.verb == "meld" and refusal == Refusal.DOES_NOT_PLAY:
            rule = f"{rule_for(Refusal.MELD_TOO_SHORT, None, None)} As a lay-off, {rule}"
        raise IllegalStepError(self.step, rule)

    def _place(
        self, waiting: tuple[tuple[int, str], ...], spans: tuple[tuple[int, int], ...], done: list[Placement]
    ) -> Iterator[list[Placement]]:
        position = (waiting, spans, sum(_distance(card, at) > 0 for card, _, at, *_ in done))
        if position in self.tried or len(self.tried) >= MAX_READINGS:
            return
        self.tried.add(position)
        if not waiting:
            yield done
            return
        options = [
            (index, (card, number, at, 0, meld["kind"], meld["colour"], False))
            for index, (card, meaning) in enumerate(waiting)
            for number, meld in ((number, self.melds[number]) for number in self.numbers)
            for at in _openings(meld["kind"], *spans[number])
            if _means(meaning, meld["kind"], at, meld["colour"])
        ]
        options.sort(key=lambda option: _distance(option[1][0], option[1][2]))  # a Mutation only if needed
        refusals = []
        for index, one in options:
            refusals.append(self.table.arbiter.announce_laying(index_of(self.step.seat), [*done, one], True))
            if not refusals[-1]:
                number, at = one[1:3]
                grown = (*spans[:number], (min(*spans[number], at), max(*spans[number], at)))
                rest = waiting[:index] + waiting[index + 1 :]
                yield from self._place(rest, grown + spans[number + 1 :], [*done, one])
        if Refusal.LEGAL not in refusals:
            telling = (refusal for refusal in refusals if refusal != Refusal.DOES_NOT_PLAY)
            self.dead_ends.append((len(waiting), next(telling, Refusal.DOES_NOT_PLAY), waiting[0][0]))


def _why_refused(table: Table, step: Step, readings: Sequence[Reading], refusal: int) -> str:
    """The rule, and where it turns on the call, what the cards amount to."""
    rule = rule_for(refusal, step.seat, None)
    if refusal not in (Refusal.CALL_NOT_MET, Refusal.OVER_THE_LIMIT):
        return rule
    call, facts = table.scenario.calls[0], []
    for meld, one in zip(step.melds, readings, strict=True):
        facts.append(f"{' '.join(meld.cards)} is a {one.kind.word} of {len(one.cards)}")
        if one.kind == MeldKind.STRAIGHT and call.needs(MeldKind.RUN) and not call.needs(one.kind):
            return f"{facts[-1]}, not a run: a run is all of one colour."
    return f'{", and ".join(facts)}; the call is "{call.text}". {rule}'


def _why_no_meld(table: Table, meld: Meld) -> str:
    if len(meld.cards) == 1:
        return "One card is no meld, and only a player who has set down may lay it off on one."
    if set(meld.cards) == {"Joker"}:
        return rule_for(Refusal.ONLY_JOKERS, None, None)
    if not (possible := _readings(table, Meld(meld.cards), table["mutations"], zombies=False)):
        return rule_for(Refusal.NOT_A_MELD, None, None) + _ONLY_ZOMBIES * (meld.kind is not None)
    if meld.kind == MeldKind.RUN and {one.kind for one in possible} == {MeldKind.STRAIGHT}:
        return f"{' '.join(meld.cards)} is a straight, not a run: a run is all of one colour."
    if meld.kind is None:
        return "In no meld of these cards does each stand for what the step says."
    return "These cards are not the meld named." + _ONLY_ZOMBIES


def _first_of_each(readings: Sequence[Reading], kinds: bool = True) -> list[Reading]:
    """One reading for each table that they would leave."""
    distinct: dict[object, Reading] = {}
    for one in readings:
        distinct.setdefault((kinds and one.kind, *one.positions), one)
    return list(distinct.values())


def _means(meaning: str, kind: int, position: int, colour: int) -> bool:
    """Whether a card that is said to be a "7" or a "7r", or nothing, may lie here."""
    face = face_name(position, colour)
    return meaning in ("", face[:-1], face) or (kind != MeldKind.RUN and meaning[:-1] == face[:-1])


def _openings(kind: int, low: int, high: int) -> list[int]:
    return [low] if kind == MeldKind.SET else [at for at in (high + 1, low - 1) if LOW_ACE <= at <= ACE]


def _distance(card: int, position: int) -> int:
    """By how many ranks a card misses a position."""
    if card >= JOKER:
        return 0 if card == JOKER else ACE
    apart = (card // 4 - position) % ACE  # the ace is at both ends
    return min(apart, ACE - apart)


def _readings(table: Table, meld: Meld, mutations: int, zombies: bool) -> list[Reading]:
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


def _bears_out(reading: Reading, said: Sequence[tuple[int, str]]) -> bool:
    """Whether each of these cards has a place of its own that is what it is said to be."""
    places = list(zip(reading.cards, reading.positions, strict=True))
    for card, meaning in said:
        fitting = [p for p in places if p[0] == card and _means(meaning, reading.kind, p[1], reading.colour)]
        if not fitting:
            return False
        places.remove(fitting[0])
    return True


def _natural_readings(cards: tuple[int, ...]) -> Iterator[Reading]:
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
        card, at = min(pairs, key=lambda pair: (pair[0] == JOKER, _distance(*pair)))
        places[at] = card
        waiting.remove(card)
    return tuple(places[at] for at in sorted(places))
