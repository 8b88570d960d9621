"""A study's experiments, seen together."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from faceeater.analysis.findings.measures import Claim, claims
from faceeater.analysis.goals.readings import GoalReading, Measured, read_goals
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.analysis.mrface.summary import MrFaceSummary
from faceeater.analysis.simulate.document import PlaySections
from faceeater.analysis.simulate.run import Run
from faceeater.analysis.simulate.summary import RunSummary
from faceeater.reports.document import Section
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
        """The runs with the cards' worth at their tables, and then the other sizes."""
        weighed = {(each.game.players, each.game.policy_names): each for each in self.cards.measured()}
        own = [
            replace(run.measured, cards=at.cards)
            if (at := weighed.pop((self.scenario.players, name), None))
            else run.measured
            for name, run in self.runs.items()
        ]
        return [*own, *weighed.values()]

    @cached_property
    def goals(self) -> list[GoalReading]:
        return read_goals(self.scenario.goals, self.measured)

    @cached_property
    def claims(self) -> dict[str, Claim]:
        return claims(self.scenario, self.measured, self.goals)

    @cached_property
    def play_sections(self) -> list[Section]:
        own_policy = self.cards.policy if len(self.measured) > 1 else ""
        return PlaySections(self.run.summary, self.run.sums.distributions, self.claims, own_policy).all()
