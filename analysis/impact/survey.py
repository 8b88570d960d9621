"""Everything that plain games of one scenario show about its cards, and the work that measures it."""

from dataclasses import dataclass
from functools import cached_property

from faceeater.analysis.experiment.runner import SumsByKey, engine_for
from faceeater.analysis.goals.readings import Measured
from faceeater.analysis.impact.dealt import DealtSums
from faceeater.analysis.impact.knockouts import BanWork, bannable
from faceeater.analysis.tally.tally import Tally
from faceeater.analysis.tally.worth import WorthSums
from faceeater.simcore.reading.values import MAX_SEED
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import LEVEL, Estimate

_PILOT_GAMES = 32
DEALT, PLAYED = "dealt", "played"


@dataclass(frozen=True, eq=False)
class Survey:
    """What plain games of one scenario show, and any bans tried. Add two to merge them."""

    scenario: Scenario
    tally: Tally
    dealt: DealtSums | None
    bans: SumsByKey[int]  # `BanSums` by kind

    def __add__(self, other: "Survey") -> "Survey":
        dealt = self.dealt + other.dealt if self.dealt and other.dealt else self.dealt or other.dealt
        return Survey(self.scenario, self.tally + other.tally, dealt, self.bans + other.bans)

    @property
    def worth(self) -> WorthSums:
        assert self.tally.worth
        return self.tally.worth

    @property
    def kinds(self) -> list[int]:
        """The kinds of card that the deck holds."""
        return [kind for kind, card in enumerate(self.scenario.cards) if card.copies]

    @cached_property
    def measured(self) -> Measured:
        return Measured(self.scenario, self.tally.estimates(), self.worth.of_cards(self.scenario))

    def effect(self, kind: int, experiment: str, effect: str = "win_share", level: float = LEVEL) -> Estimate:
        """What being `DEALT` a card does; or what it does when `PLAYED`, if its ban was tried."""
        if experiment == DEALT:
            assert self.dealt
            return self.dealt.effect(self.scenario, kind, effect, level)
        played: Estimate = self.bans[kind].when_held(self.scenario.cards[kind], effect, level)
        return played


@dataclass(frozen=True)
class SurveyWork:
    """Plays a scenario as it is. With a `usual_total` it also notes the first hands, and can try bans."""

    scenario: Scenario
    usual_total: float | None = None
    banned: tuple[int, ...] = ()

    @classmethod
    def with_hands(cls, scenario: Scenario, seed: int, banned: tuple[int, ...] = ()) -> "SurveyWork":
        """Learns the usual total from a few games of another seed. Bans those of `banned` that can be."""
        engine, allowed = engine_for(scenario), bannable(scenario)
        pilot = range(max(1, min(_PILOT_GAMES, engine.games_per_second_hint // 20)))
        usual_total = float(engine.play(MAX_SEED - seed, pilot).totals.mean())
        return cls(scenario, usual_total, tuple(kind for kind in banned if kind in allowed))

    def games_per_second(self) -> float:
        return BanWork(self.scenario, self.banned).games_per_second()

    def __call__(self, seed: int, games: range) -> Survey:
        chunk = engine_for(self.scenario).play(seed, games, hands=self.usual_total is not None, worth=True)
        dealt = None if self.usual_total is None else DealtSums.of(chunk, self.scenario, self.usual_total)
        bans = BanWork(self.scenario, self.banned).against(chunk, seed)
        return Survey(self.scenario, Tally.of(chunk, self.scenario.seconds), dealt, bans)
