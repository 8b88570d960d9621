"""A batch of played games: its summary, its tables, and how it lies in a folder."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Self

import polars as pl

from faceeater.analysis.goals.readings import Measured, read_goals
from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, table_of
from faceeater.analysis.results.migration import Shape
from faceeater.analysis.results.result import Result
from faceeater.analysis.simulate.document import run_document
from faceeater.analysis.simulate.notable import notable_games
from faceeater.analysis.simulate.plan import KIND, SUMMARY_TABLES, Plan
from faceeater.analysis.simulate.summary import RunSummary
from faceeater.analysis.tally.cards import COUNTS
from faceeater.analysis.tally.tally import Record, Tally, seat_gap
from faceeater.reports.document import Document
from faceeater.simcore.errors import InputError
from faceeater.simcore.measures.games import ENDINGS
from faceeater.simcore.notes import note
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.storage.checksums import add_files
from faceeater.simcore.storage.manifest import RECORDS
from faceeater.simcore.storage.parts import (
    PART_TABLES,
    PLAYS,
    DamagedPartError,
    FolderStore,
    MemoryStore,
    Part,
    parquet_bytes,
)

TABULATED = ("round_score", "final_score", "turns")  # what the `distributions` table holds


class Run(Result[RunSummary]):
    """Played games. `games`, `rounds`, `seats` and `cards` are polars LazyFrames."""

    kind = KIND
    plan: Plan
    sums: Tally
    store: MemoryStore | FolderStore

    def __init__(
        self, plan: Plan, sums: Tally, store: MemoryStore | FolderStore, complete: bool = True
    ) -> None:
        sums = sums.at_pace(plan.scenario.seconds)
        summary = _summary(plan, sums, complete)
        rows = {name: store.scan(name) for name in plan.tables}
        super().__init__(summary, {**rows, **_summary_tables(summary, sums)})
        vars(self).update(plan=plan, sums=sums, store=store)

    def __reduce__(self) -> tuple[Any, ...]:
        return Run, (self.plan, self.sums, self.store, self.complete)  # the tables' checks do not pickle

    def __repr__(self) -> str:
        partial = "" if self.complete else " (partial)"
        return f"<faceeater run of {self.sums.games:,} games{partial}; tables: {', '.join(self.tables)}>"

    @property
    def scenario(self) -> Scenario:
        """What was played, with its seed."""
        return self.plan.resolved

    @property
    def complete(self) -> bool:
        """False for a run that was cut short and can be resumed."""
        return self.summary.complete

    @property
    def games(self) -> pl.LazyFrame:
        """One row per game."""
        return self._lazy("games")

    @property
    def rounds(self) -> pl.LazyFrame:
        """One row per round."""
        return self._lazy("rounds")

    @property
    def seats(self) -> pl.LazyFrame:
        """One row per seat and round."""
        return self._lazy("seats")

    @property
    def plays(self) -> pl.LazyFrame:
        """One row per Power Card played, if they were recorded."""
        return self._lazy(PLAYS)

    @property
    def cards(self) -> pl.LazyFrame:
        """One row per kind of card, with its counts over all games."""
        return self._lazy("cards")

    def document(self) -> Document:
        return run_document(
            self.summary,
            self.sums.distributions,
            notable_games(self.plan.command("replay"), self.sums, self.tables),
        )

    def judged_as(self, scenario: Scenario) -> "Run":
        """These games, with another scenario's goals and seconds."""
        plan = self.plan.judged_as(scenario)
        return self if plan is self.plan else Run(plan, self.sums, self.store, self.complete)

    def parts(self) -> Iterator[dict[str, pl.DataFrame]]:
        """The tables of rows a part at a time, in order, in bounded memory."""
        self._lazy(PLAYS if self.plan.plays else "games")
        return (part.tables() for part in self.store)

    def write(self, folder: Path) -> None:
        parts = (
            self.store if self.plan.tables else [Part.of(range(self.sums.games), {}, self.sums.to_state())]
        )
        self.plan.begin(folder)
        copy = FolderStore(folder)
        for part in parts:
            copy.add(part)
        if self.complete:
            self.mark_complete(folder)

    def mark_complete(self, folder: Path) -> None:
        """Add the summary to a folder that holds all of this run's parts."""
        add_files(folder, {f"{name}.parquet": parquet_bytes(self.table(name)) for name in SUMMARY_TABLES})
        self.plan.write(folder, self.data)

    @classmethod
    def from_folder(cls, folder: Path, manifest: Mapping[str, Any]) -> Self:
        """Reopen a stored run, checking every part."""
        plan, store = Plan.from_manifest(folder, manifest), FolderStore(folder)
        repair = plan.resume_command(folder)
        complete = isinstance(manifest.get("result"), dict)
        try:
            sums = _merged(store, manifest["result"].get("games") if complete else None)
        except DamagedPartError as error:
            raise DamagedPartError(f"{error} To play its games again: {repair}") from error
        if sums is None:
            raise InputError(
                f"The run in {folder} stopped before any part was finished. To play it: {repair}"
            )
        if not complete:
            note(f"{folder} is a partial run, {sums.games:,} of {plan.games:,} games. To finish it: {repair}")
        return cls(plan, sums, store, complete)

    def _lazy(self, name: str) -> pl.LazyFrame:
        if name in PART_TABLES and not self.plan.rows:
            raise InputError(f"This run has no {name!r} table, because it was made with --summary-only.")
        if name == PLAYS and not self.plan.plays:
            raise InputError('This run has no plays table. Play it with --record plays (record="plays").')
        if name in self.plan.tables:
            self.store.check_not_replaced()
        return super()._lazy(name)

    def _source(self) -> Path | None:
        return self.store.folder


def _merged(store: FolderStore, expected: int | None) -> Tally | None:
    """The sums of all parts, which must follow each other without a gap up to `expected` games."""
    sums, played = None, 0
    shape = Shape.of(store) if store.starts else None
    for part in store:
        assert shape
        if part.games.start != played:
            raise DamagedPartError(f"{store.path(RECORDS, played)} is missing.")
        more = Tally.from_state(shape.sums(part.sums()))
        sums, played = sums + more if sums else more, part.games.stop
    if expected not in (None, played):
        raise DamagedPartError(f"{store.path(RECORDS, played)} is missing.")
    return sums


def _summary(plan: Plan, sums: Tally, complete: bool) -> RunSummary:
    scenario, measures = plan.scenario, {key: sums.estimate(key) for key in sums.sums}
    worth = sums.worth.of_cards(scenario) if sums.worth else {}
    return RunSummary(
        document=plan.resolved.to_dict(),
        seed=plan.seed,
        command=plan.command(KIND, games=sums.games, record="worth" if worth else None),
        adaptation=plan.adaptation,
        name=scenario.name,
        complete=complete,
        planned_games=plan.games,
        games=sums.games,
        rounds=sums.rounds,
        win_share=sums.win_share(),
        seat_gap=seat_gap(sums.seat_pairs),
        turns_per_round=measures["turns_per_round"],
        void=measures["void"],
        endings={ending: measures[ending] for ending in ENDINGS},
        measures=measures,
        quantiles={key: spread.quantiles() for key, spread in sums.distributions.items()},
        extremes={key: Record(*record) for key, record in sorted(sums.extremes.items())},
        cards=sums.cards.summary([card.name for card in scenario.cards]),
        precision=plan.budget.reached(sums.widest()),
        notes=scenario.notes(),
        goals=read_goals(scenario.goals, [Measured(scenario, sums.estimates(), worth)]),
        worth=worth,
        positions=sums.positions.positions(scenario.calls) if sums.positions else (),
        caller_gaps=sums.positions.gaps(scenario.calls) if sums.positions else (),
    )


def _summary_tables(summary: RunSummary, sums: Tally) -> dict[str, pl.DataFrame]:
    return {
        "cards": table_of(summary.cards, {"card": str} | dict.fromkeys(COUNTS, int)),
        "measures": table_of(
            ({"measure": key, **vars(value)} for key, value in summary.measures.items()),
            {"measure": str} | ESTIMATE_COLUMNS,
        ),
        "distributions": pl.concat(
            pl.DataFrame({"value": spread.values, "count": spread.counts}).select(
                pl.lit(key).alias("name"), pl.all().cast(pl.Int64)
            )
            for key, spread in sums.distributions.items()
            if key in TABULATED
        ),
    }
