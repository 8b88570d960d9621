"""Which variant to take further, whether the games were enough, and what to do next."""

from collections.abc import Iterator, Sequence

from faceeater.analysis.compare.settings import variant_in_words
from faceeater.analysis.compare.summary import MOST_EDITIONS, CompareSummary, Side, VariantRow
from faceeater.analysis.findings.steps import Doubt, again, command_for, goal_doubts
from faceeater.analysis.findings.words import counted, in_passing, sentence, word
from faceeater.analysis.goals.readings import LEAST_GAMES, GoalReading, Measured, read_goals
from faceeater.analysis.results.reproduce import on_the_same_table, values_of, with_options
from faceeater.reports.document import Section, Step
from faceeater.reports.tables import Cell, Table, count_cell
from faceeater.simcore.measures.catalogue import HEADLINES, MEASURES
from faceeater.simcore.scenario.goals import MET, MISSED, SUBJECTS, UNDECIDED
from faceeater.simcore.scenario.scenario import Scenario

MOST_ROWS = 12


class Ranking:
    """The variants, from the one that misses fewest of the goals that need no card to be weighed."""

    def __init__(self, data: CompareSummary, scenarios: Sequence[Scenario]) -> None:
        self.baseline = data.baseline
        self.goals: dict[str, list[GoalReading]] = {
            side.name: read_goals(data.scenario.goals, [Measured(scenario, side.measures)])
            for side, scenario in zip(
                [data.baseline, *data.variants], [data.scenario, *scenarios], strict=True
            )
        }
        self.variants = sorted(
            data.variants, key=lambda row: (self.count(row, MISSED), -self.count(row, MET))
        )

    def count(self, side: Side, status: str) -> int:
        return sum(row.status == status for row in self.goals[side.name])

    @property
    def best(self) -> VariantRow | None:
        """The first, if it surely meets more goals than the baseline and misses fewer."""
        first, baseline = self.variants[0], self.baseline
        misses_fewer = self.count(first, MISSED) < self.count(baseline, MISSED)
        return first if misses_fewer and self.count(first, MET) > self.count(baseline, MET) else None

    def section(self) -> Section:
        title = "No variant is shown to meet more of the goals than the baseline"
        if self.baseline.measures["void"].n < LEAST_GAMES:
            title = "Too few games to say which variant meets most goals"
        elif best := self.best:
            missed = f"{counted(self.count(best, MISSED), 'goal')}, not {self.count(self.baseline, MISSED)}"
            title = f"With {variant_in_words(best)}, the game misses {missed}"
        rows: list[list[Cell | str]] = [
            [name, count_cell(self.count(side, MET)), self._named(side, MISSED), self._named(side, UNDECIDED)]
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
            [Table("ranking", "Each variant against the goals", headings, rows, note, folded=False)],
        )

    def _named(self, side: Side, status: str) -> str:
        rows = (row for row in self.goals[side.name] if row.status == status)
        return "; ".join(in_passing(SUBJECTS[row.goal].label) for row in rows)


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
            "To see whether it holds for a player that adapts to the change:", again(data, policy="learned")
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
    if files := values_of(data.command, "variant")[data.variants.index(variant) :]:
        return with_options(on_the_same_table(data.command, name, files[0]), **options)
    settings = [
        *values_of(data.command, "set"),
        *(f"{key}={word(to)}" for key, to in variant.changes.items()),
    ]
    return command_for(data, name, set=settings, **options)
