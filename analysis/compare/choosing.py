"""Which variant to take further, whether the games were enough, and what to do next."""

from collections.abc import Iterator, Sequence

from faceeater.analysis.compare.settings import variant_in_words
from faceeater.analysis.compare.summary import MOST_EDITIONS, CompareSummary, Side, VariantRow
from faceeater.analysis.findings.steps import Doubt, again, command_for, goal_doubts
from faceeater.analysis.findings.words import counted, in_passing, listed, sentence, word
from faceeater.analysis.goals.readings import LEAST_GAMES, GoalReading, Measured, read_goals
from faceeater.analysis.results.reproduce import Line
from faceeater.reports.document import Section, Step
from faceeater.reports.tables import Cell, Table, count_cell
from faceeater.simcore.measures.catalogue import HEADLINES, MEASURES
from faceeater.simcore.scenario.goals import MET, MISSED, SUBJECTS, UNDECIDED
from faceeater.simcore.scenario.scenario import Scenario

MOST_ROWS = 12


class Ranking:
    """The variants, from the one that mends most of the goals that need no card to be weighed."""

    def __init__(self, data: CompareSummary, scenarios: Sequence[Scenario]) -> None:
        self.baseline = data.baseline
        self.goals: dict[str, list[GoalReading]] = {
            side.name: read_goals(data.scenario.goals, [Measured(scenario, side.measures)])
            for side, scenario in zip(
                [data.baseline, *data.variants], [data.scenario, *scenarios], strict=True
            )
        }
        self.variants = sorted(
            data.variants,
            key=lambda row: (-len(self._mended(row)), self.count(row, MISSED), -self.count(row, MET)),
        )

    def count(self, side: Side, status: str) -> int:
        return len(self._keys(side, status))

    def _keys(self, side: Side, status: str) -> list[str]:
        return [row.goal for row in self.goals[side.name] if row.status == status]

    def _mended(self, variant: VariantRow) -> list[str]:
        """The goals that it surely meets and the baseline surely misses; none if it misses another."""
        missed = self._keys(self.baseline, MISSED)
        is_harmless = set(self._keys(variant, MISSED)) <= set(missed)
        return [key for key in self._keys(variant, MET) if key in missed and is_harmless]

    @property
    def best(self) -> VariantRow | None:
        """The first, if it mends a fault. To leave one undecided is not to mend it."""
        return self.variants[0] if self._mended(self.variants[0]) else None

    def doubts(self) -> list[Doubt]:
        """The baseline's faults that some variant might mend."""
        missed = self._keys(self.baseline, MISSED)
        own = ([row for row in self.goals[each.name] if row.goal in missed] for each in self.variants)
        return [doubt for rows in own for doubt in goal_doubts(rows)]

    def section(self) -> Section:
        title = "No variant is shown to beat the baseline"
        if self.baseline.measures["void"].n < LEAST_GAMES:
            title = "Too few games to say which variant meets most goals"
        elif best := self.best:
            goals = listed([f"“{SUBJECTS[key].label}”" for key in self._mended(best)])
            title = f"With {variant_in_words(best)}, the game meets its goal for {goals}"
        sides = [self.baseline, *self.variants]
        shared = [key for key in SUBJECTS if all(key in self._keys(side, MISSED) for side in sides)]
        remarks = [f"All {len(sides):,} miss the goal for: {_named(shared)}."] if shared else []
        if alike := sum(bool(self._mended(row)) for row in self.variants[1:]):
            remarks.append(f"A goal is also mended by {counted(alike, 'other variant')}.")
        rows: list[list[Cell | str]] = [
            [
                name,
                count_cell(self.count(side, MET)),
                *(_named(self._keys(side, each)) for each in (MISSED, UNDECIDED)),
            ]
            for name, side in [
                ("The baseline", self.baseline),
                *((sentence(variant_in_words(row)), row) for row in self.variants[:MOST_ROWS]),
            ]
        ]
        cut = (
            f" These are the best {MOST_ROWS} of {len(self.variants):,}." if self.variants[MOST_ROWS:] else ""
        )
        note = f"The baseline's goals, less those for the cards' worth.{cut}"
        headings = ["Variant", "Goals met", "Missed", "Undecided"]
        return Section(
            "Ranking",
            title,
            [
                *remarks,
                Table("ranking", "Each variant against the goals", headings, rows, note, folded=False),
            ],
        )


def _named(goals: Sequence[str]) -> str:
    return "; ".join(in_passing(SUBJECTS[key].label) for key in goals)


def doubts(data: CompareSummary) -> Iterator[Doubt]:
    """An edition's open goals. Of a grid, the main measures, if none is shown to move."""
    if data.judged or data.games < LEAST_GAMES:
        yield from goal_doubts(data.goals)
    elif not any(change.moved for row in data.variants for change in row.differences.values()):
        for key in HEADLINES:
            changes = [row.differences[key] for row in data.variants if key in row.differences]
            for change in (each.simultaneous for each in changes if each.verdict == UNDECIDED):
                yield Doubt.of_change(f"the change in {MEASURES[key].phrase}", change, data.margins[key])


def steps(data: CompareSummary, chosen: VariantRow | None) -> Iterator[Step]:
    """With the variant that was judged, or the best of a grid."""
    has_one_policy = not any("polic" in key for row in data.variants for key in row.changes)
    if not data.scenario.learns and has_one_policy and len(data.variants) <= MOST_EDITIONS:
        yield Step(
            "To see whether it holds for a player that adapts to the change:",
            again(data, policy="learned", adapt=None),
        )
    if chosen:
        name = variant_in_words(chosen)
        yield Step(
            f"To study the game with {name}, whoever is playing:", _on(data, chosen, "study", quick=True)
        )
        yield Step(
            "To print what you need to try it at a table:", _on(data, chosen, "kit", changed=True, out="kit")
        )
    else:
        yield Step("To let a search look for edits that meet the goals:", command_for(data, "rebalance"))


def _on(data: CompareSummary, variant: VariantRow, name: str, **options: object) -> str:
    line = Line.read(data.command)
    if files := line.options.get("variant", [])[data.variants.index(variant) :]:
        return line.for_command(name, files[0]).written(**options)
    settings = [
        *line.options.get("set", []),
        *(f"{key}={word(to)}" for key, to in variant.changes.items()),
    ]
    return command_for(data, name, set=settings, **options)
