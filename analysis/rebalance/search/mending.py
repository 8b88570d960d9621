"""Finds the smallest cure for each faulty card. One game weighs every card, so all are tried at once.

A card's edits stand on ladders, from mild to bold. Its boldest rung shows whether a ladder can cure at all,
and halving finds the mildest rung that does. What helps without curing is built on.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import groupby

from faceeater.analysis.rebalance.edits.plan import Edit, Plan, new_title, size_of, with_edits, without
from faceeater.analysis.rebalance.search.trying import Try, Trying
from faceeater.analysis.rebalance.standing import Fault, Part, Standing
from faceeater.analysis.rebalance.targets import reach
from faceeater.simcore.game.cards import Card
from faceeater.simcore.reading.words import name_key
from faceeater.simcore.scenario.scenario import Scenario

_LOOKS = (1 / 8, 1 / 3, 1)
_MOST_CLAUSES = 3  # edits to one card
_MOST_ADDED_TEXT = 130  # characters
_BUILT_ON = 2  # of the tries that fall short, the best
_NEAR = 2.5  # margins from the line: a cure that lands there leaves little to gain by a milder rung
_LEAST_LEFT = 1 / 3  # of the limit: a cure that leaves a strong card less is drastic
_DRASTIC_SIZE = 0.3  # on top, which is enough to try the other caps and conditions first
_LEAST_USE = 1 / 3  # a card that is played less than this much as often has lost its character

Version = frozenset[Edit]  # of a card: the edits made to it


class Outcome(Enum):
    SHORT, CURE, OVERDONE, IMPOSSIBLE = range(4)


@dataclass(eq=False)
class Mending:
    """The search for one card's cure, among `edits`, at the `tables` where it is or was at fault.

    `was` is the version that it has. If that falls short, only larger ones are tried.
    """

    fault: Fault
    tables: Sequence[str]
    edits: Sequence[Edit]
    was: Version
    outcomes: dict[Version, Outcome] = field(default_factory=dict)
    standings: dict[Version, Standing] = field(default_factory=dict)
    _misses: dict[Version, float] = field(default_factory=dict)

    @property
    def cure(self) -> Version | None:
        """The smallest so far."""
        cures = [version for version, outcome in self.outcomes.items() if outcome is Outcome.CURE]
        return min(cures, key=self._cost, default=None)

    def next_version(self) -> Version | None:
        """The next to try, from the ladder with the smallest rung that is still in question."""
        if self.was not in self.outcomes:
            return self.was
        if self.outcomes[self.was] is Outcome.CURE:
            return None
        ladders = [(rungs, left) for rungs in self._ladders() if (left := self._in_question(rungs))]
        if not ladders:
            return None
        ladders = [ladder for ladder in ladders if self._builds_on_was(ladder[1][0])] or ladders
        rungs, left = min(ladders, key=lambda ladder: size_of(ladder[1][0]))
        return left[len(left) // 2] if any(rung in self.standings for rung in rungs) else left[-1]

    def record(self, version: Version, standing: Standing) -> None:
        """Note how a version stood."""
        self.standings[version] = standing
        self._misses[version] = standing.loss(self.parts(standing))
        if self._misses[version]:
            self.outcomes[version] = Outcome.SHORT
        elif self._is_overdone(version):
            self.outcomes[version] = Outcome.OVERDONE
        else:
            self.outcomes[version] = Outcome.CURE

    def choices(self) -> list[Version]:
        """The cure and the bolder rungs of its ladders; or else what surely helps most."""
        if (cure := self.cure) is None:
            return self._helpful()[:1]
        bolder = [rungs[rungs.index(cure) + 1 :] for rungs in self._ladders() if cure in rungs]
        sound = (None, Outcome.CURE)
        return [cure, *(rung for rungs in bolder for rung in rungs if self.outcomes.get(rung) in sound)]

    def parts(self, standing: Standing) -> list[Part]:
        """The numbers that show the fault."""
        return _parts_at(standing, self.fault, self.tables)

    def _ladders(self) -> Iterator[list[Version]]:
        bases = [self.was, *self._helpful()[:_BUILT_ON]]
        if self.cure is None or self.outcomes[self.was] is Outcome.OVERDONE:
            bases.insert(0, frozenset())
        for _, group in groupby(sorted(self.edits, key=_place), key=lambda edit: _place(edit)[:-1]):
            rungs = list(group)
            for base in dict.fromkeys(bases):
                yield [frozenset(with_edits(tuple(base), rung)) for rung in rungs]
            if (cure := self.cure) and cure.intersection(rungs):  # perhaps a milder one will do now
                yield [frozenset(with_edits(tuple(cure), rung)) for rung in rungs]

    def _in_question(self, rungs: list[Version]) -> list[Version]:
        """Above the last that fell short and below the first that did not, and smaller than the cure."""
        least = size_of(self.was) if self.outcomes[self.was] is Outcome.SHORT else -math.inf
        most = math.inf if self.cure is None else self._cost(self.cure)
        left: list[Version] = []
        for rung in rungs:
            outcome = self.outcomes.get(rung)
            if outcome is Outcome.CURE and self._is_near(rung):
                return []
            if outcome in (Outcome.CURE, Outcome.OVERDONE):
                break
            if outcome is Outcome.SHORT:
                left = []
            elif outcome is None and least < size_of(rung) < most and len(rung) <= _MOST_CLAUSES:
                left.append(rung)
        return left

    def _builds_on_was(self, version: Version) -> bool:
        """An earlier pass chose that from among the others, so what keeps its kinds of edit comes first."""
        return {_place(edit)[:-1] for edit in self.was} <= {_place(edit)[:-1] for edit in version}

    def _cost(self, cure: Version) -> float:
        standing = self.standings[cure]
        parts = self.parts(standing)
        is_drastic = bool(parts) and all(
            not part.target.is_floor and standing.readings[part].value < _LEAST_LEFT * part.target.most
            for part in parts
        )
        return size_of(cure) + (_DRASTIC_SIZE if is_drastic else 0)

    def _is_near(self, cure: Version) -> bool:
        standing = self.standings[cure]
        return any(
            part.target.beyond(standing.readings[part].value) > -_NEAR * part.target.margin
            for part in self.parts(standing)
        )

    def _helpful(self) -> list[Version]:
        """Those that fall short, but by surely less than each version that they build on. The best first."""
        short = [version for version, outcome in self.outcomes.items() if outcome is Outcome.SHORT]

        def helps(version: Version) -> bool:
            standing = self.standings[version]
            noise = max(reach(standing.readings[p]) / p.target.scale for p in self.parts(standing))
            built_on = [each for each in short if each < version or each == self.was != version]
            return bool(built_on) and all(self._misses[version] < self._misses[b] - noise for b in built_on)

        return sorted(filter(helps, short), key=self._misses.__getitem__)

    def _is_overdone(self, version: Version) -> bool:
        """Whether it has the opposite fault; or, unless it was meant to go, is hardly played."""
        standing = self.standings[version]
        if any(edit.players for edit in version):
            return False  # it is in the deck at other tables
        if standing.loss(standing.parts(self.fault.opposite)):
            return True
        if any(edit.last_resort for edit in version):
            return False
        was = self.standings[self.was]
        return _plays(standing, self) < _LEAST_USE * _plays(was, self)


def _parts_at(standing: Standing, fault: Fault, tables: Sequence[str]) -> list[Part]:
    """A fault's parts at these tables, and any that is read at its best table."""
    return [part for part in standing.parts(fault) if part.table in tables or part in standing.at_tables]


def _place(edit: Edit) -> tuple[str, str, float]:
    """Its ladder, and its rung. One with no ladder stands alone."""
    return edit.subject, edit.ladder or f"{edit.settings} {edit.players}", edit.size


def _plays(standing: Standing, mending: Mending) -> float:
    surveys = [standing.surveys[table] for table in mending.tables]
    return sum(
        survey.tally.cards.per_game("played", kind).value
        for survey in surveys
        for kind in survey.kinds
        if survey.scenario.cards[kind].name == mending.fault.name
    )


def mend_together(trying: Trying, plan: Plan, mendings: Sequence[Mending]) -> dict[Mending, Version]:
    """The version chosen for each card that has a better one."""
    settled = without(plan, [edit for each in mendings for edit in each.was])
    while proposed := {each: v for each in mendings if (v := _possible(trying, settled, each)) is not None}:
        versions = [proposed.get(each, next(iter(each.choices()), each.was)) for each in mendings]
        trial = trying.new(with_edits(settled, *in_order(edit for version in versions for edit in version)))
        if trial is None:  # such as more copies of each than the deck can hold
            first = next(iter(proposed))
            first.outcomes[proposed[first]] = Outcome.IMPOSSIBLE
            continue
        play_until_clear(trying, trial, {each.fault: each.tables for each in proposed}, "Trying cards")
        for each, version in proposed.items():
            each.record(version, trial.standing)
    return _chosen(trying, settled, mendings)


def play_until_clear(
    trying: Trying,
    trial: Try,
    watched: Mapping[Fault, Sequence[str]],
    label: str,
    looks: Sequence[float] = _LOOKS,
) -> None:
    """Play at each fault's tables until it is clear whether the fault is there, or the looks run out."""
    standing, open_ = trial.standing, dict(watched)
    for games in trying.panel.fresh_games(looks):
        tables: dict[str, list[str]] = {}
        for fault in open_:
            for table in open_[fault]:
                tables.setdefault(table, []).append(fault.name)
        trying.look([trial], tables, games, label)
        open_ = {fault: left for fault, at in open_.items() if (left := _unclear(standing, fault, at))}
        if not open_:
            break


def _unclear(standing: Standing, fault: Fault, tables: Sequence[str]) -> Sequence[str]:
    parts = _parts_at(standing, fault, tables)
    if any(standing.is_clear(part) and standing.excess(part) for part in parts):
        return ()
    overdone = filter(standing.excess, standing.parts(fault.opposite))
    unclear = [part for part in (*parts, *overdone) if not standing.is_clear(part)]
    return [table for table in tables if any(p.table == table or p in standing.at_tables for p in unclear)]


def _possible(trying: Trying, settled: Plan, mending: Mending) -> Version | None:
    """Its next version that can be made, and whose text stays short."""
    old = _card(trying.start, mending)
    while (version := mending.next_version()) is not None:
        made = trying.new(with_edits(settled, *in_order(version)))
        if version == mending.was or (
            made and len(_text(made.scenario, mending)) <= len(trying.start.text_of(old)) + _MOST_ADDED_TEXT
        ):
            return version
        mending.outcomes[version] = Outcome.IMPOSSIBLE
    return None


def _chosen(trying: Trying, settled: Plan, mendings: Sequence[Mending]) -> dict[Mending, Version]:
    """Where a cure would give a card another's title, a bolder one is taken."""

    def titles(plan: Plan) -> list[str]:
        made = trying.new(plan)
        pairs = zip(trying.start.cards, made.scenario.cards, strict=False) if made else ()
        return [name_key(new_title(old, new)) for old, new in pairs]

    def twins(version: Version) -> int:
        found = titles(with_edits(settled, *version))
        return len(found) - len(set(found))

    chosen = {}
    for each in mendings:
        version = min(each.choices(), key=twins, default=each.was)
        settled = with_edits(settled, *in_order(version))
        if version != each.was:
            chosen[each] = version
    return chosen


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """A set's own order differs from run to run."""
    return sorted(edits, key=_place)


def _card(scenario: Scenario, mending: Mending) -> Card:
    return next(card for card in scenario.cards if card.name == mending.fault.name)


def _text(scenario: Scenario, mending: Mending) -> str:
    return scenario.text_of(_card(scenario, mending))
