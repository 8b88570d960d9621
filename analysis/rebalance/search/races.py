"""Edits that bear on the whole game race one another on the same deals, and losers drop out early."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from faceeater.analysis.goals.cards import TOO_STRONG
from faceeater.analysis.rebalance.edits.plan import Plan, size_of
from faceeater.analysis.rebalance.search.trying import Try, Trying
from faceeater.analysis.rebalance.standing import OF_THE_GAME, Fault, Part
from faceeater.analysis.rebalance.targets import reach

# The games so far at each look, in units of the run's games, and the most plans that go on after it.
_LOOKS = {1 / 24: 24, 1 / 8: 8, 1 / 3: 5, 1: 3, 2: 3}
_SCREENING, _ENOUGH = 1 / 8, 1 / 3
_DECK_NOISE = 2  # in a sum over the strong cards, as a multiple of one card's
_LEAST_MOVE = 0.6  # of a reading's reach; near a limit, an edit that does nothing would often seem a cure


@dataclass(frozen=True)
class Race:
    """For these `faults` at these `tables`, against the plan as it is `now`."""

    trying: Trying
    now: Try
    faults: Sequence[Fault]
    tables: Sequence[str]

    def winner(self, plans: Iterable[Plan]) -> Try | None:
        """The smallest cure that does least harm; or else the plan that surely helps most."""
        field, panel = self._field(plans), self.trying.panel
        first = panel.next_game
        for games, most in zip(panel.fresh_games(list(_LOOKS)), _LOOKS.values(), strict=False):
            if not field:
                break
            self._look(field, games)
            field = self._leaders(field, most)
            is_enough = games.stop - first >= _ENOUGH * panel.games
            if is_enough and field and self._is_sure_cure(field[0]):
                rivals = [each for each in field if _size(each) < _size(field[0]) and not self._unrest(each)]
                if not rivals:
                    break
        return next(filter(self._gains, field), None)

    def most_helpful(self, plans: Iterable[Plan]) -> list[Plan]:
        """The plans in order, after a first look."""
        field = self._field(plans)
        self._look(field, self.trying.panel.fresh_games([_SCREENING])[0])
        return [each.plan for each in sorted(field, key=self.miss)]

    def _field(self, plans: Iterable[Plan]) -> list[Try]:
        tries = {
            each.scenario: each
            for plan in sorted(plans, key=size_of)[::-1]
            if (each := self.trying.new(plan))
        }
        return [each for scenario, each in tries.items() if scenario != self.now.scenario]

    def _look(self, field: Sequence[Try], games: range) -> None:
        cards = [fault.name for fault in self.faults if fault.kind != OF_THE_GAME]
        self.trying.look([self.now, *field], dict.fromkeys(self.tables, cards), games, "Trying edits")

    def _leaders(self, field: Sequence[Try], most: int) -> list[Try]:
        """Those worth more games, the likeliest winner first: the smallest cures, and those that do best."""
        hopeful = [
            each for each in field if self._gains(each) or not (self.miss(each) and self._is_clear(each))
        ]
        cures = [each for each in hopeful if not self.miss(each) and self._gains(each)]
        smallest = sorted(cures, key=lambda each: (self.harm(each) + self._unrest(each), _size(each)))
        best = sorted(hopeful, key=lambda each: (self.miss(each) + self.harm(each), _size(each)))
        return list(dict.fromkeys([*smallest[: most - 2], *best]))[:most]

    def _parts(self, each: Try) -> list[Part]:
        return each.standing.parts(*self.faults)

    def miss(self, each: Try) -> float:
        """How far it falls short of a cure."""
        return each.standing.loss(self._parts(each))

    def harm(self, each: Try) -> float:
        """How much further out it surely puts the game's other measures."""
        standing, was = each.standing, self.now.standing
        others = [p for p in was.readings if not p.card and p.fault not in self.faults]
        worse = [
            p for p in others if p in standing.readings and standing.is_clear(p) and self._move(each, p) < -1
        ]
        return standing.loss(worse) - was.loss(worse)

    def _unrest(self, each: Try) -> float:
        """How much more it surely leaves to mend among the cards that are too strong."""
        standing, was = each.standing, self.now.standing
        cards = [p for p in was.readings if p.fault.kind == TOO_STRONG and p in standing.readings]
        noise = max((reach(was.readings[p]) / p.target.scale for p in cards), default=0.0)
        return max(standing.loss(cards) - was.loss(cards) - _DECK_NOISE * noise, 0.0)

    def _is_clear(self, each: Try) -> bool:
        return all(map(each.standing.is_clear, self._parts(each)))

    def _is_sure_cure(self, each: Try) -> bool:
        return self._is_clear(each) and self._gains(each) and not (self.miss(each) or self.harm(each))

    def _gains(self, each: Try) -> bool:
        """Whether it does more good than harm, and more than luck would."""
        needed = 1 if self.miss(each) else _LEAST_MOVE
        moves = any(self._move(each, part) > needed for part in self._parts(self.now))
        return moves and self.miss(each) + self.harm(each) < self.miss(self.now)

    def _move(self, each: Try, part: Part) -> float:
        """By how many times its reach a part has come nearer to its target, or gone with its card."""
        old, new = self.now.standing.readings[part], each.standing.readings.get(part)
        gain = self.now.standing.excess(part) - (each.standing.excess(part) if new else 0)
        if not (gain and new and math.isfinite(old.value + new.value) and reach(old)):
            return math.copysign(math.inf, gain) if gain else 0
        return math.copysign(abs(new.value - old.value) / reach(old), gain)


def _size(each: Try) -> float:
    return size_of(each.plan)
