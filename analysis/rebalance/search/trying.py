"""Plays plans that are being tried, at a few tables."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from faceeater.analysis.rebalance.edits.plan import Plan, edited
from faceeater.analysis.rebalance.panel import Panel, Sitting
from faceeater.analysis.rebalance.standing import Standing
from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.scenario import Scenario

# What is picked for looking best looks better than it is, so a try aims further inside than a weighing does.
_ROOM = 1.5


@dataclass(eq=False)
class Try:
    """A plan, the scenario that it makes, and how that has stood so far."""

    plan: Plan
    scenario: Scenario
    standing: Standing


@dataclass
class Trying:
    """Learned seats play each try as they have learned the scenario that was last `weighed`.

    They adapt to what is chosen before the next pass, which shows up a cure that only surprised them.
    """

    panel: Panel
    start: Scenario
    weighed: Scenario
    tried: set[Plan] = field(default_factory=set)

    def new(self, plan: Plan, room: float = _ROOM) -> Try | None:
        """None if the plan cannot be made. For `room`, see `Target.aim`."""
        with suppress(InputError):
            return Try(plan, edited(self.start, plan), self.panel.new_standing(room))
        return None

    def look(
        self, tries: Sequence[Try], tables: Mapping[str, Collection[str]], games: range, label: str
    ) -> None:
        """Play these games at each of the `tables`, which name the cards in question there."""
        self.tried.update(each.plan for each in tries)
        sittings = [
            Sitting(each.standing, table, self._seated(each.scenario, table), cards)
            for each in tries
            for table, cards in tables.items()
        ]
        self.panel.look(sittings, games, label)

    def _seated(self, scenario: Scenario, table: str) -> Scenario:
        seated = self.panel.seated(scenario, table)
        if not seated.learns:
            return seated
        seats = self.panel.adapted(self.weighed)[table].policies
        return seated.changed({"policies": seats if len(set(seats)) > 1 else seats[0]})
