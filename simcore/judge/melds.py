"""Reads written melds in every way that they could be meant, and lets the engine choose."""

from collections import Counter
from collections.abc import Sequence

from faceeater.simcore.engine.refusals import Refusal, rule_for
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.judge.forks import MAX_SEARCH, NoSuchWayError
from faceeater.simcore.judge.lay_offs import LayOff
from faceeater.simcore.judge.readings import Reading, readings_of
from faceeater.simcore.judge.situation import Meld, Step
from faceeater.simcore.judge.table import IllegalStepError, JudgedTable, Placement, forbid, index_of

SHORTEST_NEW_MELD = 3
_ONLY_ZOMBIES = " Only Zombification lays a meld that exists in name alone."
_MENDED_BY_MORE_MELDS = (Refusal.LEGAL, Refusal.CALL_NOT_MET, Refusal.MELD_TOO_SHORT)


def preset_meld(table: JudgedTable, seat: int, meld: Meld) -> None:
    """Lay a meld of the starting position from the seat's hand."""
    number, refusals = len(table["melds"]), []
    readings = readings_of(table, meld, mutations=0, zombies=meld.kind is not None)
    if readings:
        # What could be a run stays one: only the Jokers' meaning is left open.
        equals = _first_of_each([one for one in readings if one.strain == readings[0].strain], kinds=False)
        readings.insert(0, table.forks.choose(equals))
    for reading in readings:
        refusals.append(table.arbiter.preset(seat, reading.placements(number)))
        if not refusals[-1]:
            table.decoder.melds[number] = (reading.kind.word, reading.colour)
            table.spans[number] = {one.span for one in [reading, *equals]}
            return
    if any(table.forks.path):
        raise NoSuchWayError
    rule = rule_for(refusals[0], seat + 1, None) if refusals else _why_no_meld(table, meld)
    rule = "It is too short." if Refusal.CALL_NOT_MET in refusals else rule
    raise InputError(f'melds, seat {seat + 1}: "{" ".join(meld.cards)}" cannot be on the table. {rule}')


def announce(table: JudgedTable, step: Step) -> None:
    """Announce a step's melds or lay-off. Too few cards for a meld are a lay-off once the seat is down."""
    seat, [first, *others] = index_of(step.seat), step.melds
    written = Counter(table.encode(card for meld in step.melds for card in meld.cards))
    if written - Counter(table["hands"][seat]):
        forbid(step, Refusal.NOT_HELD)
    short = not others and first.kind is None and len(first.cards) < SHORTEST_NEW_MELD
    lays_off = step.verb == "lay_off" or (short and table["down"][seat])
    table.has_mutated |= table["mutations"] > 0
    laying = LayOff(table, step) if lays_off else _NewMelds(table, step)
    table.arbiter.announce_laying(seat, laying.choose())


class _NewMelds:
    """A step's melds under the first reading that is legal, or under another that is as likely."""

    def __init__(self, table: JudgedTable, step: Step) -> None:
        self.table, self.step, self.first = table, step, len(table["melds"])
        mutations, zombies = table["mutations"], table["zombifying"]
        self.choices = [readings_of(table, meld, mutations, zombies) for meld in step.melds]
        self.wanted_ranks = [  # by a meld that could be a set of few others
            {one.low for one in readings if one.kind == MeldKind.SET and (meld.kind or not one.zombie)}
            for meld, readings in zip(step.melds, self.choices, strict=True)
        ]
        self.tried: set[object] = set()
        self.refusals: set[int] = set()
        self.most_effort = table.forks.effort + MAX_SEARCH

    def choose(self) -> list[Placement]:
        table, step = self.table, self.step
        for meld, readings in zip(step.melds, self.choices, strict=True):
            if not readings:
                raise IllegalStepError(step, _why_no_meld(table, meld), shortfall=int(table.has_mutated))
        if not (legal := self._first_legal([])):
            likeliest = [readings[0] for readings in self.choices]
            rule = _why_refused(table, step, likeliest, self._refusal(likeliest))
            by_earlier_melds = self.refusals & {Refusal.RANK_TAKEN, Refusal.OVER_THE_LIMIT}
            raise IllegalStepError(step, rule, shortfall=int(bool(by_earlier_melds) or table.has_mutated))
        chosen = []
        for number, (best, readings) in enumerate(zip(legal, self.choices, strict=True), self.first):
            equals = [best, *(one for one in readings if one.strain == best.strain and not one.zombie)]
            table.spans[number] = {one.span for one in equals}
            chosen.append(table.forks.choose(_first_of_each(equals)))
        if self._refusal(chosen):
            raise NoSuchWayError
        return self._laid(chosen)

    def _first_legal(self, chosen: list[Reading]) -> list[Reading] | None:
        """The readings chosen, and one for each meld after them."""
        if len(chosen) == len(self.choices):
            return None if self._refusal(chosen) else chosen
        if self.table.forks.effort > self.most_effort:
            raise InputError('these melds can be read in too many ways. Name some, as in "... as set of 7".')
        for reading in self.choices[len(chosen)]:
            more = [*chosen, reading]
            if (gist := self._gist(more)) not in self.tried and self._refusal(more) in _MENDED_BY_MORE_MELDS:
                self.tried.add(gist)
                if legal := self._first_legal(more):
                    return legal
        return None

    def _gist(self, chosen: Sequence[Reading]) -> object:
        """All about these readings that bears on whether the melds after them are legal."""
        self.table.forks.effort += len(chosen)
        kinds = sorted((one.kind, len(one.cards), one.zombie) for one in chosen)
        ranks = {one.low for one in chosen if one.kind == MeldKind.SET}
        wanted = ranks & set().union(*self.wanted_ranks[len(chosen) :])
        return tuple(kinds), frozenset(wanted), sum(one.misfits for one in chosen if not one.zombie)

    def _laid(self, chosen: Sequence[Reading]) -> list[Placement]:
        return [each for number, one in enumerate(chosen, self.first) for each in one.placements(number)]

    def _refusal(self, chosen: Sequence[Reading]) -> int:
        self.refusals.add(refusal := self.table.refusal_of_laying(self.step, self._laid(chosen)))
        return refusal


def _why_refused(table: JudgedTable, step: Step, readings: Sequence[Reading], refusal: int) -> str:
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


def _why_no_meld(table: JudgedTable, meld: Meld) -> str:
    if len(meld.cards) == 1:
        return "One card is no meld, and only a player who has set down may lay it off on one."
    if set(meld.cards) == {"Joker"}:
        return rule_for(Refusal.ONLY_JOKERS, None, None)
    if not (possible := readings_of(table, Meld(meld.cards), table["mutations"], zombies=False)):
        return rule_for(Refusal.NOT_A_MELD, None, None) + ("" if meld.kind is None else _ONLY_ZOMBIES)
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
