"""Knocks cards out, on the baseline's own deals: banned for one seat, or blank for the whole table.

A game in which the card never reaches the hands concerned cannot change, so it is not played again.
"""

from dataclasses import dataclass

import numpy as np

from faceeater.analysis.estimates import LEVEL, Estimate, PairedSums, Sums
from faceeater.analysis.experiment import SumsByKey, engine_for, in_groups
from faceeater.analysis.measures import WIN, Array, per_game
from faceeater.simcore.cards import Card
from faceeater.simcore.scenario import Scenario

REMOVED_MEASURES = ("turns_per_round", "score_spread", "first_seat_advantage", "comebacks", "void")

# The baseline is played again for each group; larger groups leave each card too few games in a chunk.
_BANS_PER_GROUP = 20
_BLANKS_PER_GROUP = 12
_RARE_POINTS = 500  # what a ban that has changed no score so far might change one by

# Roughly the share of games that a knock-out replays, for sizing chunks and the progress bar.
BAN_COST = 0.3
BLANK_COST = 0.8


def card_type(card: Card) -> str:
    """One of power, joker and faceeater."""
    return "power" if card.is_power else "joker" if card.name == "Joker" else "faceeater"


def _looks_ahead(scenario: Scenario) -> bool:
    """A seat that looks ahead imagines the unseen cards, so a card matters before anyone holds it."""
    return any(policy.settings["search.rollouts"] for policy in scenario.policies)


@dataclass(frozen=True)
class BanSums:
    """A seat's results when it may play a card, less its results when it may not. Add two to merge them."""

    wins: Sums
    score: Sums
    wins_when_held: Sums

    def __add__(self, other: "BanSums") -> "BanSums":
        return BanSums(*(a + b for a, b in zip(vars(self).values(), vars(other).values(), strict=True)))

    def per_copy(self, card: Card) -> dict[str, Estimate]:
        """The win share and the score that each copy brings, over all games."""
        win_share, score = self.wins.mean().clipped(-1, 1), self.score.mean(unit=_RARE_POINTS)
        return {
            "win_share": _exact_if_blank(win_share, card).scaled(1 / card.copies),
            "score": _exact_if_blank(score, card).scaled(1 / card.copies),
        }

    def when_held(self, card: Card, level: float = LEVEL) -> Estimate:
        """The win share that the card brings in the games in which the seat comes to hold it."""
        return _exact_if_blank(self.wins_when_held.mean(level).clipped(-1, 1), card)


def _exact_if_blank(effect: Estimate, card: Card) -> Estimate:
    return Estimate(0.0, 0.0, 0.0, effect.n) if card.blank and effect.value == 0 else effect


@dataclass(frozen=True)
class BanWork:
    """Bans each of `kinds` in turn. The banned seat moves on by one with each game."""

    scenario: Scenario
    kinds: tuple[int, ...]

    @classmethod
    def all_of(cls, scenario: Scenario) -> list["BanWork"]:
        """Work for every card in the deck that can be played."""
        cards = enumerate(scenario.cards)
        kinds = [kind for kind, card in cards if card.copies and card_type(card) != "faceeater"]
        return [cls(scenario, group) for group in in_groups(kinds, _BANS_PER_GROUP)]

    def games_per_second(self) -> float:
        replayed = 1 if _looks_ahead(self.scenario) else BAN_COST
        return engine_for(self.scenario).games_per_second_hint / (1 + replayed * len(self.kinds))

    def __call__(self, seed: int, games: range) -> SumsByKey[int]:
        numbers = np.arange(games.start, games.stop)
        seats = numbers % self.scenario.players
        base = engine_for(self.scenario).play(seed, games, hands=True)
        assert base.held is not None
        holds = (base.held.T >> seats.astype(np.uint8)) & 1 == 1
        sums = SumsByKey[int]()
        for kind in self.kinds:
            wins, score = np.zeros(len(games)), np.zeros(len(games))
            may_change = holds[kind] | _looks_ahead(self.scenario)
            for seat in range(self.scenario.players):
                if len(rows := np.flatnonzero(may_change & (seats == seat))):
                    engine = engine_for(self.scenario, (self.scenario.cards[kind].name, seat + 1))
                    banned = engine.play(seed, numbers[rows])
                    wins[rows] = _less(base.win_sixtieths[rows, seat], banned.win_sixtieths[:, seat])
                    score[rows] = _less(base.totals[rows, seat], banned.totals[:, seat])
            when_held = Sums.of(wins * holds[kind], WIN * holds[kind])
            sums[kind] = BanSums(Sums.of(wins, WIN), Sums.of(score), when_held)
        return sums


def _less(a: Array, b: Array) -> Array:
    return np.subtract(a, b, dtype=np.int64)


@dataclass(frozen=True)
class BlankWork:
    """Blanks each of some kinds in turn, and pairs the table's measures with the baseline's."""

    scenario: Scenario
    blanked: tuple[tuple[int, Scenario], ...]

    @classmethod
    def all_of(cls, scenario: Scenario) -> list["BlankWork"]:
        """Work for every card in the deck."""
        blanked = [
            (kind, scenario.changed({"cards": {card.name: {"blank": True}}}))
            for kind, card in enumerate(scenario.cards)
            if card.copies
        ]
        return [cls(scenario, group) for group in in_groups(blanked, _BLANKS_PER_GROUP)]

    def games_per_second(self) -> float:
        return engine_for(self.scenario).games_per_second_hint / (1 + BLANK_COST * len(self.blanked))

    def __call__(self, seed: int, games: range) -> SumsByKey[tuple[int, str]]:
        base = engine_for(self.scenario).play(seed, games, hands=True)
        assert base.held is not None
        before = per_game(base, REMOVED_MEASURES)
        sums = SumsByKey[tuple[int, str]]()
        for kind, scenario in self.blanked:
            # Players count on Jokers and fear FaceEaters that nobody holds.
            always = _looks_ahead(scenario) or not scenario.cards[kind].is_power
            rows = np.flatnonzero((base.held[:, kind] > 0) | always)
            after = {key: np.array(ratio) for key, ratio in before.items()}
            if len(rows):
                replayed = per_game(engine_for(scenario).play(seed, rows + games.start), REMOVED_MEASURES)
                for key, ratio in replayed.items():
                    after[key][:, rows] = ratio
            for key, (values, divisors) in before.items():
                sums[kind, key] = PairedSums.of(values, after[key][0], divisors, after[key][1])
        return sums
