"""The typed face of the compiled engine."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from faceeater.simcore.engine import _engine
from faceeater.simcore.engine.chunk import Buffers, Chunk, Column
from faceeater.simcore.engine.compiling import compile_scenario
from faceeater.simcore.engine.events import Decoder, decode_game
from faceeater.simcore.engine.learning import SURE, Chances, Gains, Gradient, out_of_sure, rows_for
from faceeater.simcore.engine.python_player import UnrepeatablePolicyError, one_thread_at_a_time
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.game.limits import MAX_PLAYERS
from faceeater.simcore.reading.values import MAX_SEED
from faceeater.simcore.scenario.game import Game
from faceeater.simcore.scenario.weights import Rows, Weights

GAMES_PLAYED_TWICE = 8  # of each chunk at a table with a Python policy, or a tenth if that is more


class Engine:
    """Plays the games of one scenario. It keeps no state between games, so threads may share it.

    `banned` is a card's name and a seat (from 1) that may not play it. `checked` counts all the cards after
    every turn and puts every move to the rules. `peeking` also makes each decision again with the hidden
    cards rearranged. Neither changes a result. With `paired_with`, the deals follow that scenario's as
    closely as a fair shuffle of this deck can.
    """

    def __init__(
        self,
        scenario: Game,
        *,
        banned: tuple[str, int] | None = None,
        paired_with: Game | None = None,
        checked: bool = False,
        peeking: bool = False,
    ) -> None:
        self.scenario = scenario
        self._rules = _engine.Rules(compile_scenario(scenario, banned, paired_with))
        self._checked, self._peeking = checked, peeking
        self._has_function = any(policy.code for policy in scenario.policies)

    @property
    def games_per_second_hint(self) -> int:
        """A rough, repeatable figure for sizing chunks."""
        scenario = self.scenario
        rollouts = sum(int(policy.settings["search.rollouts"]) for policy in scenario.policies)
        called = max(call.cards_needed for call in scenario.calls)
        cost = (
            scenario.rules.rounds_per_game * max(1, called / 6) ** 2 * max(1, scenario.rules.hand_size / 13)
        )
        cost *= (1 + 60 * rollouts) * (8 if self._checked else 1)
        cost *= 1 + 60 * sum(policy.code is not None for policy in scenario.policies)
        cost *= 1 + 2 * sum(policy.learns for policy in scenario.policies) / scenario.players
        return max(1, round(150_000 / cost))

    def play(
        self,
        seed: int,
        games: range | Column,
        *,
        hands: bool = False,
        record_plays: bool = False,
        worth: bool = False,
    ) -> Chunk:
        """Plays these games of this seed.

        `hands` also records who was dealt, and who held, each card; `worth` sums what each lift led to.
        """
        _check_numbers(seed, 0)
        if isinstance(games, range):
            games = np.arange(games.start, games.stop, games.step)
        games = np.ascontiguousarray(games, np.int64)
        with one_thread_at_a_time(self.scenario.policies):
            chunk = self._play(seed, games, Buffers(self.scenario, len(games), hands, record_plays, worth))
            if self._has_function:
                self._check_repeatable(seed, chunk)
        return chunk

    def _check_repeatable(self, seed: int, chunk: Chunk) -> None:
        """Plays the first games again: backward, and one twice, so that no count of games falls as before."""
        games = chunk.games["game"]
        rows = np.arange(len(games))[: max(GAMES_PLAYED_TWICE, len(games) // 10)][::-1]
        rows = np.concatenate([rows[: len(rows) // 2 + 1], rows[len(rows) // 2 :]])
        again = self._play(seed, games[rows], Buffers(self.scenario, len(rows)))
        if len(differing := rows[(again.totals != chunk.totals[rows]).any(axis=1)]):
            raise UnrepeatablePolicyError.of(self.scenario.policies, seed, games[differing[-1]])

    def _play(self, seed: int, games: Column, buffers: Buffers) -> Chunk:
        rounds, fault, last, counts, peeks = _engine.play_games(
            self._rules, seed, games, buffers, self._checked, self._peeking
        )
        if fault:
            what = _engine.Fault(fault).name.lower().replace("_", " ")
            raise FaceEaterError(f"The engine's check failed in game {games[last]} of seed {seed}: {what}.")
        return buffers.chunk(games, rounds, counts, peeks)

    def play_again(
        self, seed: int, baseline: Chunk, rows: Column, kind: int, seat: int | None = None
    ) -> Chunk:
        """Some rows of a chunk that was played with `hands`, under this engine's ban or blanking of `kind`.

        A round is copied if it starts as before and the card does not reach `seat` (from 1; None for any).
        The card sums, and the columns on how the game was decided, are not filled in.
        """
        assert baseline.buffers is not None
        games, rounds = baseline.games["game"][rows], baseline.games["rounds_played"].astype(np.int64)
        if self._has_function:  # which may remember the rounds that would be copied
            return self.play(seed, games)
        first_rows = (np.cumsum(rounds) - rounds)[rows]
        buffers = Buffers(self.scenario, len(games))
        seats = 2**MAX_PLAYERS - 1 if seat is None else 1 << seat - 1
        written = _engine.play_games_again(
            self._rules, seed, games, buffers, baseline.buffers, first_rows, kind, seats
        )
        return buffers.chunk(games, written)

    def events(self, seed: int, game: int) -> list[dict[str, Any]]:
        """One game as the events of docs/reference/events.md."""
        _check_numbers(seed, game)
        return decode_game(self.scenario, _engine.tell_game(self._rules, seed, game))

    def learn(
        self,
        seed: int,
        games: range,
        rows: Rows,
        learners: int,
        method: Mapping[str, float],
        practised: tuple[int, ...] = (),
    ) -> Gradient:
        """Which way each weight should move, after these games with `rows` in the seats `learners` (bits).

        With kinds of card to be `practised`, those are dealt more often, and only their use is learned.
        """
        gradient, shares = np.zeros(rows.shape, np.int32), out_of_sure(method)
        with one_thread_at_a_time(self.scenario.policies):
            _engine.learn_games(
                self._rules, seed, games.start, games.stop, rows, learners, shares, practised, gradient
            )
        return gradient

    def try_cards(
        self, seed: int, games: range, rows: Rows, method: Mapping[str, float], practised: tuple[int, ...]
    ) -> Gains:
        """What each practised kind gains in each game, as the critic has it, with `rows` in every seat."""
        gains = np.zeros((len(games), len(self.scenario.cards)), np.int64)
        with one_thread_at_a_time(self.scenario.policies):
            _engine.try_cards(self._rules, seed, games.start, rows, out_of_sure(method), practised, gains)
        return gains[:, list(practised)] / SURE

    def judged_events(self, seed: int, game: int, critic: Weights) -> tuple[list[dict[str, Any]], Chances]:
        """As `events`, with each seat's chance of winning after some of them, by their indexes."""
        _check_numbers(seed, game)
        rows = rows_for(critic, tuple(card.name for card in self.scenario.cards))
        raw, verdicts = _engine.judge_game(self._rules, seed, game, rows)
        decoder, read, chances = Decoder(self.scenario), 0, {}
        for told, odds in verdicts:
            chances[len(decoder.read(raw[read:told])) - 1] = tuple(each / sum(odds) for each in odds)
            read = told
        return decode_game(self.scenario, raw), chances


def _check_numbers(seed: int, game: int) -> None:
    if not (0 <= seed <= MAX_SEED and 0 <= game <= MAX_SEED):
        raise InputError(f"A seed or game number must be from 0 to {MAX_SEED}.")
