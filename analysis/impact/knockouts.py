"""Knocks cards out, on the baseline's own deals: banned for one seat, or blank for the whole table.

A round in which the card never reaches the hands concerned cannot change, so it is not played again.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from faceeater.analysis.experiment.runner import SumsByKey, engine_for, in_groups
from faceeater.analysis.experiment.trainings import new_engine
from faceeater.analysis.impact.dealt import EFFECTS, lead_over_others
from faceeater.analysis.strategy.entrants import looks_ahead
from faceeater.analysis.tally.tally import ratios_of
from faceeater.simcore.engine.chunk import Chunk
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.cards import Card
from faceeater.simcore.measures.games import WIN, Array
from faceeater.simcore.running.batches import stop_if_abandoned
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.additive import Additive
from faceeater.simcore.stats.estimates import LEVEL, Estimate, Floats, PairedSums, Sums

REMOVED_MEASURES = ("turns_per_round", "score_spread", "first_seat_advantage", "comebacks", "void")

# The baseline is played again for each group, so groups are large. Their chunks are made longer, or each
# card would have too few games in one to repay a call of the engine.
_BLANKS_PER_GROUP = 32
_CARDS_PER_CHUNK = 16
_RARE_POINTS = 500  # what a ban that has changed no score so far might change one by

# Roughly the share of the baseline's time that a knock-out takes, for sizing chunks and the progress bar.
BAN_COST = 0.25
BLANK_COST = 0.6


def _chunk_speed(scenario: Scenario, cost: float, cards: int) -> float:
    return engine_for(scenario).games_per_second_hint / (1 + cost * min(cards, _CARDS_PER_CHUNK))


def card_type(card: Card) -> str:
    """One of power, joker and faceeater."""
    return "power" if card.is_power else "joker" if card.name == "Joker" else "faceeater"


@dataclass(frozen=True, eq=False)
class BanSums(Additive):
    """A seat's results when it may play a card, less its results when it may not."""

    games: int
    held: int  # games in which the seat came to hold the card
    moments: Floats  # [all games or those held, sum or sum of squares, effect]

    @classmethod
    def of(cls, gains: Floats, held: Array) -> "BanSums":
        """From the differences by effect and game."""
        moments = [(each.sum(axis=1), np.einsum("eg,eg->e", each, each)) for each in (gains, gains * held)]
        return cls(len(held), int(held.sum()), np.array(moments))

    def per_copy(self, card: Card, effect: str) -> Estimate:
        """What each copy brings, over all games."""
        return self._mean(card, 0, effect, LEVEL).scaled(1 / card.copies)

    def when_held(self, card: Card, effect: str, level: float = LEVEL) -> Estimate:
        """What the card brings in the games in which the seat comes to hold it."""
        return self._mean(card, 1, effect, level)

    def _mean(self, card: Card, among: int, effect: str, level: float) -> Estimate:
        if card.blank and not self.moments.any():
            return Estimate(0.0, 0.0, 0.0, self.games)
        sums = self.derived(lambda each: each._sums(among, effect))
        return (
            sums.mean(level).clipped(-1, 1) if effect == "win_share" else sums.mean(level, unit=_RARE_POINTS)
        )

    def _sums(self, among: int, effect: str) -> Sums:
        games = (self.games, self.held)[among]
        total, squares = self.moments[among, :, EFFECTS.index(effect)].tolist()
        return Sums(self.games, total, games, squares, games, total)


def bannable(scenario: Scenario) -> tuple[int, ...]:
    """The kinds in the deck that can be played."""
    cards = enumerate(scenario.cards)
    return tuple(kind for kind, card in cards if card.copies and card_type(card) != "faceeater")


@dataclass(frozen=True)
class BanWork:
    """Bans each of `kinds` in turn. The banned seat moves on by one with each game."""

    scenario: Scenario
    kinds: tuple[int, ...]

    def games_per_second(self) -> float:
        return _chunk_speed(self.scenario, BAN_COST, len(self.kinds))

    def __call__(self, seed: int, games: range) -> SumsByKey[int]:
        return self.against(engine_for(self.scenario).play(seed, games, hands=True), seed)

    def against(self, base: Chunk, seed: int) -> SumsByKey[int]:
        """The same, when the baseline has been played with its hands."""
        if not self.kinds:
            return SumsByKey()
        assert base.held is not None
        numbers, players = base.games["game"], self.scenario.players
        seats = (numbers % players).astype(np.uint8)
        held = np.ascontiguousarray((base.held[:, self.kinds].T >> seats) & 1, dtype=bool)
        gains = np.zeros((len(self.kinds), len(EFFECTS), len(numbers)))
        for seat, engines in enumerate(_ban_engines(self.scenario, self.kinds)):
            stop_if_abandoned()
            places, rows = np.nonzero(held & (seats == seat))
            replays = np.split(rows, np.searchsorted(places, range(1, len(self.kinds))))
            chunks = [
                engine.play_again(seed, base, some, kind, seat + 1)
                for engine, kind, some in zip(engines, self.kinds, replays, strict=True)
                if len(some)
            ]
            if chunks:
                wins = np.concatenate([chunk.win_sixtieths[:, seat] for chunk in chunks])
                points = base.totals[rows] - np.concatenate([chunk.totals for chunk in chunks])
                gains[places, 0, rows] = np.subtract(base.win_sixtieths[rows, seat], wins, dtype=int) / WIN
                gains[places, 1, rows] = points[:, seat]
                gains[places, 2, rows] = lead_over_others(points)[:, seat]
        return SumsByKey({kind: BanSums.of(gains[i], held[i]) for i, kind in enumerate(self.kinds)})


@lru_cache(maxsize=8)
def _ban_engines(scenario: Scenario, kinds: tuple[int, ...]) -> list[list[Engine]]:
    """By seat and kind, kept for the next chunk."""
    names = [scenario.cards[kind].name for kind in kinds]
    return [
        [new_engine(scenario, banned=(name, seat + 1)) for name in names] for seat in range(scenario.players)
    ]


@dataclass(frozen=True)
class BlankWork:
    """Blanks each of some kinds in turn, and pairs the table's measures with the baseline's."""

    scenario: Scenario
    blanked: tuple[tuple[int, Scenario], ...]

    @classmethod
    def all_of(cls, scenario: Scenario, kinds: tuple[int, ...]) -> list["BlankWork"]:
        """Work for these kinds."""
        blanked = [(k, scenario.changed({"cards": {scenario.cards[k].name: {"blank": True}}})) for k in kinds]
        return [cls(scenario, group) for group in in_groups(blanked, _BLANKS_PER_GROUP)]

    def games_per_second(self) -> float:
        return _chunk_speed(self.scenario, BLANK_COST, len(self.blanked))

    def __call__(self, seed: int, games: range) -> SumsByKey[tuple[int, str]]:
        base = engine_for(self.scenario).play(seed, games, hands=True)
        assert base.held is not None
        before = ratios_of(base, REMOVED_MEASURES)
        sums = SumsByKey[tuple[int, str]]()
        # A bot that digs in the deck, or names a card, reckons with every card in it.
        surveys = any(card.definition.surveys_deck(card.numbers) for card in self.scenario.cards)
        for kind, scenario in self.blanked:
            stop_if_abandoned()
            # Even while nobody holds it, a seat that looks ahead imagines the card, and every player counts
            # on Jokers and fears FaceEaters.
            always = surveys or any(map(looks_ahead, scenario.policies)) or not scenario.cards[kind].is_power
            rows = np.flatnonzero((base.held[:, kind] > 0) | always)
            after = {key: np.array(ratio) for key, ratio in before.items()}
            if len(rows):
                engine = engine_for(scenario)
                chunk = engine.play(seed, games) if always else engine.play_again(seed, base, rows, kind)
                for key, ratio in ratios_of(chunk, REMOVED_MEASURES).items():
                    after[key][:, rows] = ratio
            for key, (values, divisors) in before.items():
                sums[kind, key] = PairedSums.of(values, after[key][0], divisors, after[key][1])
        return sums
