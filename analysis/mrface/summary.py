"""What `mrface` reports."""

from typing import Any

from msgspec import Struct, field

from faceeater.simcore.stats.estimates import Estimate


class Cell(Struct, frozen=True, kw_only=True):
    """One table size and accuracy."""

    players: int
    accuracy: float
    simulated: dict[str, Estimate]  # by outcome
    exact: dict[str, float] | None
    ties_resolved: Estimate | None
    right_guesses: Estimate
    mean_score: Estimate
    win_share: list[Estimate]
    most_skilful_wins: Estimate | None
    reshuffled: Estimate
    counters_short: Estimate
    deck_short: Estimate

    @property
    def tied(self) -> Estimate:
        """The games that need a tie-break, whether or not it settles them."""
        return self.simulated["outright"].complement()


class RuleTried(Struct, frozen=True):
    """One house rule, against the scenario's own rules on the same games."""

    name: str
    description: str
    draw: Estimate
    draw_change: Estimate
    added_faces: Estimate


class RulesAtTable(Struct, frozen=True):
    """Every house rule at one table size, the baseline first, averaged over the accuracies."""

    players: int
    recommended: str
    best_without_added_play: str
    advice: str
    rules: list[RuleTried]

    def rule(self, name: str) -> RuleTried:
        """One of the rules."""
        return next(rule for rule in self.rules if rule.name == name)


class MrFaceSummary(Struct, frozen=True, kw_only=True):
    """Every cell. `players`, `accuracy`, `simulated` and `exact` repeat the `usual` one."""

    seed: int
    games: int
    players: int
    accuracy: float
    simulated: dict[str, Estimate]
    exact: dict[str, float] | None
    people: str
    rules: str
    cells: list[Cell]
    house_rules: list[RulesAtTable]
    document: dict[str, Any] = field(name="scenario")
    signature: str
    command: str

    @property
    def usual(self) -> Cell:
        """The cell nearest to four players at an accuracy of 0.5."""
        return next(c for c in self.cells if (c.players, c.accuracy) == (self.players, self.accuracy))

    @property
    def usual_rules(self) -> RulesAtTable:
        """The house rules at that table size, if any were compared."""
        return next(table for table in self.house_rules if table.players == self.players)

    @property
    def sizes(self) -> list[int]:
        return list(dict.fromkeys(cell.players for cell in self.cells))
