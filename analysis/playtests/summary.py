"""What `playtests` finds."""

from msgspec import Struct

from faceeater.analysis.results.result import Played
from faceeater.simcore.stats.estimates import Estimate

FITTED_FILE = "my-table.toml"


class Range(Struct, frozen=True):
    """Where a statistic lies on a table's simulated sheets. A table's ranges hold together 19 times in 20."""

    low: float
    high: float
    mean: float

    def position(self, value: float) -> float:
        """0 at the mean, and -1 and 1 at the ends."""
        reach = self.high - self.mean if value > self.mean else self.mean - self.low
        return (value - self.mean) / (reach or self.high - self.low or 1)


class Check(Struct, frozen=True):
    """One statistic of the sheet, from `games` of its games, and the tables whose range it is `outside`."""

    measure: str
    observed: float
    games: int
    expected: dict[str, Range]
    outside: list[str]

    @property
    def telling(self) -> float:
        """How far apart the tables are in this, for the width of their ranges."""
        means, widths = zip(
            *((each.mean, each.high - each.low) for each in self.expected.values()), strict=True
        )
        return float((max(means) - min(means)) / (max(widths) or 1))


class TableFit(Struct, frozen=True):
    """How one simulated table fits the sheet."""

    table: str
    distance: float  # Mahalanobis, over all the statistics of play
    unlike: bool  # some statistic of play is outside its range
    could_be_closest: bool
    matched: Estimate  # how often a sheet like this one, from this table, is closest to it
    games_to_tell: int | None  # this table from the closest, where that is still open and can be said


class Size(Struct, frozen=True):
    """The sheet's games at one table size."""

    players: int
    games: int
    unfinished: int
    rounds: int


class PlaytestsSummary(Played, frozen=True, kw_only=True):
    """The summary of `playtests`. `games` are the sheet's; `tables` go from the closest to the furthest."""

    file: str
    games: int
    sizes: list[Size]
    names: list[str]
    scores: str  # "rounds" or "totals"
    simulated_games: int  # for each table and table size
    checks: list[Check]
    tables: list[TableFit]
    closest_table: str
    notes: list[str]
    policy: str = ""  # to simulate this table with, as --policy takes it
    seconds: dict[str, int] | None = None  # the [seconds] that fit the sheet's minutes, if it has any
    fitted: str = ""  # the scenario's file with those, and with the policy if that is built in

    @property
    def best_fit(self) -> TableFit:
        """The closest table that the sheet does not rule out; or the closest, if it rules out all."""
        return next((fit for fit in self.tables if not fit.unlike), self.tables[0])

    @property
    def rivals(self) -> list[TableFit]:
        """The other tables that fit, and that more games might show to be closer."""
        return [
            fit for fit in self.tables if fit is not self.best_fit and fit.could_be_closest and not fit.unlike
        ]

    def notices(self) -> list[str]:
        return [*super().notices(), *self.notes[1:]]  # the first says only how the scores were read
