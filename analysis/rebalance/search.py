"""A greedy search for a few small edits.

It weighs the game and mends its worst faults, again and again. For each fault the edits race at the table
where it is worst. The smallest that seems to cure it must then do so on other deals at every table, with
the learned seats adapted to it.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from faceeater.analysis.goals.readings import read_goals
from faceeater.analysis.rebalance.edits import Edit, concerns
from faceeater.analysis.rebalance.ideas import STRONGER, WEAKER
from faceeater.analysis.rebalance.panel import BEST, Panel, Part, Standing
from faceeater.analysis.rebalance.targets import reach
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.goals import MET, MISSED, Goals
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

_FAULTS_PER_PASS = 3  # weighing every card is dear, so several faults are mended on one weighing
_SECOND_THOUGHTS = 3  # extra passes, in which edits may be revised
_FIELD = (10, 4)  # the most candidates that go on after each look of a race
_SHORTLIST = 4  # subjects that pass the screening
_FINALISTS = 4  # of one group of edits, for one fault
_STEPS = 3  # edits that may be made, one on top of another, for one fault in one pass
_LEAST_USE = 0.1  # a card that is played less than this much as often has been blanked in all but name

Plan = tuple[Edit, ...]


@dataclass(eq=False)
class Candidate:
    """A plan, the scenario that it makes, and how that has stood so far."""

    plan: Plan
    scenario: Scenario
    standing: Standing

    @property
    def size(self) -> float:
        return sum(edit.size for edit in self.plan)


@dataclass
class Search:
    """The state of one search."""

    panel: Panel
    start: Scenario
    allowed: Mapping[str, Sequence[Edit]]
    max_edits: int
    guarded: Goals | None = None  # no edit may break one of these that the start meets
    plan: Plan = ()
    tried: set[Scenario] = field(default_factory=set)
    _finalists: set[Scenario] = field(default_factory=set)  # none is tried twice, so the search cannot circle
    _hopeless: set[object] = field(default_factory=set)  # cards and targets that nothing helped
    _met_at_first: set[tuple[str, int, str]] | None = None

    @property
    def scenario(self) -> Scenario:
        """The start, with the edits chosen so far."""
        return self._edited(self.plan)

    @property
    def at_limit(self) -> bool:
        return len({edit.subject for edit in self.plan}) == self.max_edits

    def run(self, passes: int | None = None) -> None:
        """Choose edits until the targets seem safely met, or nothing helps."""
        for _ in range(passes or self.max_edits + _SECOND_THOUGHTS):
            now = self.panel.weigh(self.scenario, None, "Weighing")
            if self._met_at_first is None:
                self._met_at_first = self._guarded(now, MET)
            if now.met() and not self.plan:
                return
            faults = [p for p in now.faults() if now.tells(p) and (p.card or p.target) not in self._hopeless]
            mended = 0
            for fault in faults:
                # What is only close to a limit waits until the rest is mended, which may move it.
                if mended == _FAULTS_PER_PASS or (mended and now.is_out(faults[0]) and not now.is_out(fault)):
                    break
                mended += self._mend(fault, now)
            if not mended:
                return

    def _guarded(self, standing: Standing, status: str) -> set[tuple[str, int, str]]:
        """The guarded goals that have this status, each with its table."""
        measured = [survey.measured for survey in standing.surveys.values()]
        rows = read_goals(self.guarded, measured) if self.guarded else []
        return {(row.goal, row.players, row.policy) for row in rows if row.status == status}

    def _mend(self, goal: Part, weighed: Standing) -> bool:
        """Make edits while they surely help and the fault seems to remain. True if any was made."""
        # Learned seats are slow, so edits are screened at the game's own table if the fault is there.
        own = goal._replace(table=self.panel.own)
        screened, start = own if own in weighed.readings and weighed.is_out(own) else goal, self.plan
        for _ in range(_STEPS):
            now = Candidate(self.plan, self.scenario, self.panel.blank_standing())
            best = self._best(now, goal, self._groups(screened))
            if not best:
                if now.standing.any_out(goal):
                    self._hopeless.add(goal.card or goal.target)
                break
            self.plan = best.plan
            for change in changes_between(now.scenario, best.scenario):
                note(f"Edited, for now: {change.name.rstrip('?')}: {change.new or 'gone.'}")
            if not best.standing.any_out(goal):
                break
            goal = max(best.standing.parts(goal), key=best.standing.excess)
        return self.plan != start

    def _best(self, now: Candidate, goal: Part, groups: Iterable[Sequence[Edit]]) -> Candidate | None:
        """From the first group of edits that has any that help, the cure or else the most helpful."""
        for edits in groups:
            if helpful := list(self._finals(now, goal, edits)):
                return min(helpful, key=lambda each: (each.standing.loss(goal), not each.standing.met(goal)))
            if now.standing.readings and not now.standing.loss(goal):
                break  # it looked a fault by luck, or other edits have cured it
        return None

    def _finals(self, now: Candidate, goal: Part, edits: Sequence[Edit]) -> Iterator[Candidate]:
        """The winners of races that surely help on other deals, as they stand at every table, up to a cure.

        After one that only seemed a cure, the larger edits race again at the table that showed it up.
        """
        field, table = self._candidates(edits, goal), goal.table
        for _ in range(_FINALISTS):
            pick = self._race(now, field, goal, table) if field else None
            if not pick:
                return
            self._finalists.add(pick.scenario)
            final = self.panel.weigh(pick.scenario, {goal.card}, "Checking an edit")
            if _helps(now.standing, final, goal) and not self._guarded(final, MISSED) & (
                self._met_at_first or set()
            ):
                yield Candidate(pick.plan, pick.scenario, final)
            if pick.standing.loss(goal) or (final.met(goal) and not final.loss(goal)):
                return
            field = [each for each in field if each.size > pick.size]
            table = max(final.parts(goal), key=final.excess, default=goal).table

    def _groups(self, goal: Part) -> Iterator[list[Edit]]:
        """What to try, in turn: a card's own edits, whatever screens well, and last the blanks."""
        chosen = {edit.subject for edit in self.plan}
        own = [subject for subject in self.allowed if goal.card and concerns(subject, goal.card)]
        others = [s for s in self.allowed if s not in own and (s in chosen or not self.at_limit)]
        if own:
            # Changing one card to curb another is dear to screen. A dead card is best mended itself.
            others = [s for s in others if not s.startswith("cards.") and not goal.target.is_floor]
        wrong_way = WEAKER if goal.target.is_floor else STRONGER

        def edits(subjects: Iterable[str], last_resort: bool) -> list[Edit]:
            found = (edit for subject in subjects for edit in self.allowed[subject])
            return [
                e for e in found if e.last_resort == last_resort and not (goal.card and e.pull == wrong_way)
            ]

        yield edits(own, False)
        shortlist = self._shortlist(others, goal)
        yield edits(shortlist, False)
        yield edits(own or shortlist, True)

    def _shortlist(self, subjects: Sequence[str], goal: Part) -> list[str]:
        """The subjects whose boldest edits do most for the goal. A blank shows how much a card can do."""
        if len(subjects) <= _SHORTLIST:
            return list(subjects)
        bold: list[Edit] = []
        for subject in subjects:
            edits = self.allowed[subject]
            if subject.startswith("cards."):
                bold.append(Edit(subject, {f"{subject}.blank": True}, 1.5))
            else:
                bold += edits[-1:] if subject.startswith("house_rules.") else edits[-4:]
        field = [each for edit in bold if (each := self._candidate((*self.plan, edit)))]
        for games, most in zip(self.panel.fresh_games(), (4 * _SHORTLIST, len(field)), strict=False):
            self._look(
                field, goal, self.panel.own if goal.table == BEST else goal.table, games, "Screening edits"
            )
            field = sorted(field, key=lambda each: (each.standing.loss(goal), each.size))[:most]
        return list(dict.fromkeys(each.plan[-1].subject for each in field))[:_SHORTLIST]

    def _candidates(self, edits: Sequence[Edit], goal: Part) -> list[Candidate]:
        """Each edit in place of what was done before about the same thing, and on top of it."""
        own = [edit for edit in self.plan if goal.card and concerns(edit.subject, goal.card)]
        found: dict[Scenario, Candidate] = {}
        for edit in edits:
            replaced = [old for old in self.plan if old.subject == edit.subject]
            replaced += own if concerns(edit.subject, goal.card) else []
            clashing = [old for old in self.plan if old.settings.keys() & edit.settings.keys()]
            for dropped in (replaced, clashing):
                plan = (*(old for old in self.plan if old not in dropped), edit)
                fits = len({each.subject for each in plan}) <= self.max_edits
                if fits and (candidate := self._candidate(plan)):
                    found.setdefault(candidate.scenario, candidate)
        known = self._finalists | {self.scenario}
        return [candidate for scenario, candidate in found.items() if scenario not in known]

    def _candidate(self, plan: Plan) -> Candidate | None:
        with suppress(InputError):  # it breaks a limit, or does not go with the card or the other edits
            return Candidate(plan, self._edited(plan), self.panel.blank_standing())
        return None

    def _race(self, now: Candidate, field: Sequence[Candidate], goal: Part, table: str) -> Candidate | None:
        """The smallest candidate that seems a cure, at any table raced so far; or else the best."""
        table = self.panel.own if table == BEST else table
        for games, most in zip(self.panel.fresh_games(), (*_FIELD, 1), strict=False):
            self._look([now, *field], goal, table, games, "Trying edits")
            field = _leaders(
                [each for each in field if _still_played(each, now, table)], now.standing, goal, most
            )
        return field[0] if field and _gains(now.standing, field[0].standing, goal) else None

    def _look(self, field: Sequence[Candidate], goal: Part, table: str, games: range, label: str) -> None:
        """Learned seats play each candidate as they have learned the game so far."""
        self.tried.update(each.scenario for each in field if each.plan != self.plan)
        seats = self.panel.adapted(self.scenario, table).policies
        learns = any(policy.learns for policy in seats)
        seated = [
            self.panel.seated(each.scenario, table).changed(
                {"policies": seats if len(set(seats)) > 1 else seats[0]}
            )
            if learns
            else self.panel.seated(each.scenario, table)
            for each in field
        ]
        standings = [each.standing for each in field]
        self.panel.look(list(zip(standings, seated, strict=True)), table, {goal.card}, games, label)

    def _edited(self, plan: Plan) -> Scenario:
        return self.start.changed({key: value for edit in plan for key, value in edit.settings.items()})


def _leaders(field: Sequence[Candidate], now: Standing, goal: Part, most: int) -> list[Candidate]:
    """Those worth more games, the likeliest winner first.

    Out go the ones that surely fail, and the ones larger than a sure cure. Of too many, the smallest that
    seem cures go on, and beside them the one that does best.
    """
    field = [each for each in field if MISSED not in each.standing.verdicts(goal)] or field
    cures = [each for each in field if not each.standing.loss(goal) and _gains(now, each.standing, goal)]
    enough = min((each.size for each in cures if each.standing.met()), default=math.inf)
    by_loss = sorted(
        (each for each in field if each.size <= enough), key=lambda e: (e.standing.loss(), e.size)
    )
    smallest = sorted((each for each in cures if each.size <= enough), key=lambda each: each.size)
    return list(dict.fromkeys([*smallest[: max(most - 2, 1)], *by_loss]))[:most]


def _still_played(candidate: Candidate, now: Candidate, table: str) -> bool:
    """Whether the edited card, unless it was meant to go, is still seen at the table."""
    edit = candidate.plan[-1]
    kinds = [kind for kind, card in enumerate(now.scenario.cards) if edit.subject == f"cards.{card.name}"]
    before, after = (each.standing.surveys[table].tally.cards for each in (now, candidate))
    return edit.last_resort or all(
        after.per_game("played", kind).high >= _LEAST_USE * before.per_game("played", kind).value
        for kind in kinds
    )


def _gains(now: Standing, new: Standing, goal: Part) -> bool:
    """Whether an edit does enough, on the same deals, to be worth checking.

    Close to a limit, even an edit that does nothing would often seem a cure.
    """
    return new.loss() < now.loss() and _moves(now, new, goal, lambda old, _: reach(old) / 2)


def _helps(now: Standing, new: Standing, goal: Part) -> bool:
    """Whether the goal, seen on other deals than `now`, has surely come to be met or nearer to it."""
    sure = new.met(goal) or _moves(now, new, goal, lambda *both: math.hypot(*map(reach, both)))
    return sure and new.loss(goal) < now.loss(goal)


def _moves(now: Standing, new: Standing, goal: Part, noise: Callable[[Estimate, Estimate], float]) -> bool:
    """Whether some failing part comes nearer to its target by more than `noise`, or goes with its card."""
    for part in now.parts(goal):
        old, reading = now.readings[part], new.readings.get(part)
        if now.excess(part) and part.table in (*new.surveys, BEST):
            if reading is None or math.isnan(old.value):
                return True
            if new.excess(part) < now.excess(part) and abs(reading.value - old.value) > noise(old, reading):
                return True
    return False
