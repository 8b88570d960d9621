"""A study's experiments, seen together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from faceeater.analysis.findings.edits import own_changes
from faceeater.analysis.findings.measures import Claim, claims
from faceeater.analysis.goals.faults import Fault, find_faults, with_origins
from faceeater.analysis.goals.readings import GoalReading, Measured
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.analysis.mrface.summary import MrFaceSummary
from faceeater.analysis.rebalance.summary import RebalanceSummary
from faceeater.analysis.simulate.run import Run
from faceeater.analysis.simulate.summary import RunSummary
from faceeater.simcore.scenario.changes import Change
from faceeater.simcore.scenario.scenario import Scenario


@dataclass(frozen=True)
class Parts:
    """`members` are the experiments' results, by name."""

    scenario: Scenario
    members: Mapping[str, Any]

    @property
    def run(self) -> Run:
        run: Run = self.members["games"]
        return run

    @property
    def cards(self) -> ImpactSummary:
        cards: ImpactSummary = self.members["cards"].summary
        return cards

    @property
    def search(self) -> RebalanceSummary | None:
        """The search for an edition, if there was a fault to mend."""
        return self.members["edition"].summary if "edition" in self.members else None

    @cached_property
    def edits(self) -> list[Change]:
        """Those of the edition."""
        return self.search.changes() if self.search else []

    @property
    def runs(self) -> dict[str, RunSummary]:
        """The plain games at each table of the study's own size, its own first."""
        return {self.cards.policy: self.run.summary, **self.family("games")}

    @property
    def guessers(self) -> dict[str, MrFaceSummary]:
        """Mr. Face under each model of the players."""
        return {"independent": self.members["mrface"].summary, **self.family("mrface")}

    def family(self, name: str) -> dict[str, Any]:
        """The summaries of the members called `name`-something, by the something."""
        parts = {key.partition("-"): member for key, member in self.members.items()}
        return {rest: each.summary for (family, _, rest), each in parts.items() if family == name and rest}

    @cached_property
    def measured(self) -> list[Measured]:
        """The tables at which the game is judged."""
        return self._tables_of("cards") or [run.measured for run in self.runs.values()]

    @cached_property
    def by_size(self) -> dict[int, list[Measured]]:
        """Those, and the tables of every other size."""
        tables = [*self.measured, *self._tables_of("sizes")]
        sizes = sorted({table.game.players for table in tables})
        return {players: [table for table in tables if table.game.players == players] for players in sizes}

    @cached_property
    def own_changes(self) -> Sequence[Change]:
        """How the scenario differs from the printed game, if that was played beside it."""
        return own_changes(self.scenario) if "printed" in self.members else []

    @cached_property
    def goals(self) -> list[GoalReading]:
        return with_origins(self.scenario.goals, self.measured, self._tables_of("printed"))

    @cached_property
    def faults(self) -> list[Fault]:
        """The cured ones too."""
        return find_faults(self.scenario.goals, self.measured, self._tables_of("printed"))

    @cached_property
    def claims(self) -> dict[str, Claim]:
        return claims(self.scenario, self.measured, self.goals)

    def _tables_of(self, name: str) -> list[Measured]:
        return list(self.members[name].summary.measured()) if name in self.members else []
