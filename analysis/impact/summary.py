"""What `impact` reports."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, field

from faceeater.analysis.goals.cards import Lines, Verdict
from faceeater.analysis.goals.readings import Measured, table_name
from faceeater.analysis.impact.price import CurvePoint, Pricing
from faceeater.analysis.results.reproduce import with_options
from faceeater.analysis.results.result import Played
from faceeater.analysis.tally.cards import CardRow
from faceeater.analysis.tally.differences import Difference
from faceeater.analysis.tally.worth import Swing, Worth
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.precision import Precision

PRICED_FILE = "priced.toml"


class Dealt(Struct, frozen=True, kw_only=True):
    """What one copy does, on 95% intervals. The simultaneous ones hold for all cards at once."""

    win_share: Estimate
    score: Estimate
    lead: Estimate
    simultaneous: Estimate  # of win share
    simultaneous_score: Estimate | None = None
    simultaneous_lead: Estimate | None = None

    def plain(self) -> dict[str, Estimate]:
        """The 95% intervals, by name."""
        return {key: getattr(self, key) for key in self.__struct_fields__ if "simultaneous" not in key}


class Banned(Dealt, frozen=True, kw_only=True):
    """What a ban takes away: per copy over all games, and, like the simultaneous ones, when it is held."""

    when_held: Estimate
    score_when_held: Estimate
    lead_when_held: Estimate


@dataclass(frozen=True)
class Strongest(Estimate):
    """The figure that a verdict rests on, and the line above which it is too strong."""

    experiment: str
    measure: str
    margin: float


class Weighed(Struct, frozen=True, kw_only=True):
    """A card at one table."""

    verdict: str
    open: Sequence[str] = ()  # the verdicts that a card on a line, or an undecided one, lies between
    more_games: int | None = None
    reason: str
    strongest: Strongest
    worth: Estimate | None = None
    worth_points: Estimate | None = None
    worth_by_round: Sequence[Estimate] = ()
    dealt: Dealt | None
    banned: Banned | None

    @property
    def wins(self) -> Estimate:
        """Its worth; or, in a result that has none, what its ban or its deal shows."""
        checked = self.banned or self.dealt
        return self.worth or (checked.simultaneous if checked else self.strongest)


class WeighedUnder(Weighed, frozen=True, kw_only=True):
    """The same under another policy."""

    win_share: Estimate | None  # when dealt


class WeighedCard(Weighed, frozen=True, kw_only=True):
    """One kind of card, at one size. The figures are of the scenario's own table, the verdict of them all."""

    card: str
    rank: int
    type: str
    copies: int
    own_verdict: str | None = None  # at the scenario's own table alone
    removed: dict[str, Difference] | None  # by measure
    use: CardRow
    under: dict[str, WeighedUnder]  # by policy
    flips: bool
    game: int | None = None  # one to read, in which it is played
    largest_swings: Sequence[Swing] = ()

    @property
    def best_worth(self) -> Estimate:
        """Under the policy that gets most from it."""
        return max((at.wins for at in (self, *self.under.values())), key=lambda worth: worth.rank)


class Combination(Struct, frozen=True):
    """What two cards are worth in one hand, beyond the sum of the two."""

    cards: list[str]
    played_together: int
    synergy: Estimate
    clear: bool


class ClearPair(Struct, frozen=True):
    """Such a pair, whose extra is surely not zero."""

    cards: list[str]
    extra: Estimate


class Designed(Struct, frozen=True):
    """A new or edited card: the printed one nearest to it in worth, and by policy how it is used."""

    nearest: str | None
    nearest_worth: Estimate | None
    habits: dict[str, str]


class ImpactSummary(Played, frozen=True, kw_only=True):
    """The cards from strongest to weakest, and how they were weighed: at the first size, unless it says."""

    games: int
    banned_games: int
    removed_games: int
    precision: Precision | None
    margin: float
    points_margin: int
    dead_margin: float
    meanings: dict[str, str]  # by verdict
    policy: str
    also_under: list[str]
    other_policies: dict[str, dict[str, Any]]  # those that are not presets, by file
    cards: list[WeighedCard]
    only: Sequence[str] = ()
    not_in_deck: list[str]
    combinations: list[Combination]
    replay: str = ""  # the command that tells a card's game, without its number
    pairs: Sequence[ClearPair] = ()
    designed: dict[str, Designed] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # over every size, the strongest card first
    lines: dict[int, Lines] = field(default_factory=dict)  # by size
    by_players: dict[int, list[WeighedCard]] = field(default_factory=dict)  # with several sizes
    measures: dict[int, dict[str, dict[str, Estimate]]] = field(default_factory=dict)  # by size and policy
    curve: Sequence[CurvePoint] = ()
    price: int | str | None = None
    pricing: Pricing | None = None
    priced: str = ""  # the scenario's file, with the price

    @property
    def sizes(self) -> dict[int, list[WeighedCard]]:
        """The cards at each size of table."""
        return self.by_players or {self.scenario.players: self.cards}

    def tables(self, card: WeighedCard) -> dict[str, Weighed]:
        """A card by the policy at the table, the scenario's own first."""
        return {self.policy: card, **card.under}

    def everywhere(self, name: str) -> dict[str, Weighed]:
        """A card at every table of every size, by the table's name."""
        return {
            table_name(policy, players, self.sizes): weighed
            for players, cards in self.sizes.items()
            for card in cards
            if card.card == name
            for policy, weighed in self.tables(card).items()
        }

    def measured(self) -> Iterator[Measured]:
        """What each table showed. A table of the panel is the scenario's own, but for its policy's name."""
        for players, by_policy in self.measures.items():
            own, cards = self.scenario.at_size(players), self.sizes[players]
            (_, measures), *others = by_policy.items()
            yield Measured(own, measures, _worths({card.card: card for card in cards}))
            for policy, measures in others:
                table = own.changed({"policies": own.policies[0].changed({}, policy)})
                yield Measured(table, measures, _worths({card.card: card.under[policy] for card in cards}))

    def game_to_read(self, game: int) -> str:
        """The command that tells a game."""
        return with_options(self.replay, game=game)

    def with_verdict(self, verdict: str) -> list[str]:
        """The cards that got one verdict, strongest first."""
        return [name for name, found in self.verdicts.items() if found.verdict == verdict]


def _worths(cards: Mapping[str, Weighed]) -> dict[str, Worth]:
    return {
        name: Worth(worth=at.worth, worth_points=at.worth_points, worth_by_round=list(at.worth_by_round))
        for name, at in cards.items()
        if at.worth and at.worth_points
    }
