"""Everything that is measured about the cards of one scenario, and the work that measures it."""

from dataclasses import dataclass

from faceeater.analysis.experiment import SumsByKey, engine_for
from faceeater.analysis.impact.dealt import DealtSums
from faceeater.analysis.impact.knockouts import BanWork, bannable
from faceeater.analysis.impact.pairs import PairCounts
from faceeater.analysis.impact.summary import Combination
from faceeater.analysis.impact.verdicts import DEALT, EFFECTS, PLAYED, Evidence
from faceeater.analysis.measures import Tally
from faceeater.analysis.stats import LEVEL, Estimate, simultaneous_level
from faceeater.simcore.reading import MAX_SEED
from faceeater.simcore.scenario.scenario import Scenario

_PILOT_GAMES = 32


@dataclass(frozen=True, eq=False)
class Survey:
    """What plain games of one scenario show, and any bans tried. Add two to merge them."""

    scenario: Scenario
    tally: Tally
    dealt: DealtSums
    pairs: PairCounts
    bans: SumsByKey[int]  # `BanSums` by kind
    only: tuple[int, ...] = ()  # the kinds asked about; none means all

    def __add__(self, other: "Survey") -> "Survey":
        sums = self.tally + other.tally, self.dealt + other.dealt, self.pairs + other.pairs
        return Survey(self.scenario, *sums, self.bans + other.bans, self.only)

    @property
    def kinds(self) -> list[int]:
        """The kinds of card that the deck holds, or those asked about."""
        return list(self.only) or [kind for kind, card in enumerate(self.scenario.cards) if card.copies]

    def effect(self, kind: int, effect: str = "win_share", level: float = LEVEL) -> Estimate:
        """What being dealt one copy does."""
        return self.dealt.effect(self.scenario, kind, effect, level)

    def worth(self, kind: int, experiment: str, effect: str, level: float = LEVEL) -> Estimate:
        """What being `DEALT` a card does; or what it does when `PLAYED`, if its ban was tried."""
        if experiment == DEALT:
            return self.effect(kind, effect, level)
        played: Estimate = self.bans[kind].when_held(self.scenario.cards[kind], effect, level)
        return played

    def evidence(self, kind: int, level: float | None = None) -> Evidence:
        """All of a card's effects; by default on intervals that hold together with every other card's."""
        level = level or simultaneous_level(len(EFFECTS) * (len(self.kinds) + len(self.bans)))
        tried = (DEALT, PLAYED) if kind in self.bans else (DEALT,)
        return Evidence(
            {(how, effect): self.worth(kind, how, effect, level) for how in tried for effect in EFFECTS}
        )

    def widest(self) -> float:
        """The largest half-width among the cards' effects on win share: what `--precision` watches."""
        return max((self.effect(kind).half_width for kind in self.kinds), default=0.0)

    def combinations(self) -> list[Combination]:
        """The pairs of cards that matter."""
        names = [card.name for card in self.scenario.cards]
        return self.pairs.that_matter(self.kinds, names, self.tally.cards.combined)


@dataclass(frozen=True)
class SurveyWork:
    """Plays a scenario as it is, notes the hands dealt, and tries some bans on the same games."""

    scenario: Scenario
    usual_total: float
    bans: BanWork
    only: tuple[int, ...] = ()

    @classmethod
    def of(
        cls, scenario: Scenario, seed: int, banned: tuple[int, ...] = (), only: tuple[int, ...] = ()
    ) -> "SurveyWork":
        """Learns the usual total from a few games of another seed. Bans those of `banned` that can be."""
        engine, allowed = engine_for(scenario), bannable(scenario)
        pilot = range(max(1, min(_PILOT_GAMES, engine.games_per_second_hint // 20)))
        usual_total = float(engine.play(MAX_SEED - seed, pilot).totals.mean())
        return cls(scenario, usual_total, BanWork(scenario, tuple(k for k in banned if k in allowed)), only)

    def games_per_second(self) -> float:
        return self.bans.games_per_second()

    def __call__(self, seed: int, games: range) -> Survey:
        chunk = engine_for(self.scenario).play(seed, games, hands=True)
        dealt = DealtSums.of(chunk, self.scenario, self.usual_total)
        bans = self.bans.against(chunk, seed)
        return Survey(self.scenario, Tally.of(chunk), dealt, PairCounts.of(chunk), bans, self.only)
