"""Finds the games of a run that are worth reading."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from typing import TypeVar

from faceeater.analysis.experiment.runner import Runner, engine_for
from faceeater.analysis.simulate.notable import FINDS, Occurrence, Record
from faceeater.analysis.simulate.run import Run
from faceeater.analysis.tally.tally import Tally
from faceeater.simcore.errors import FaceEaterError, InputError
from faceeater.simcore.game.card_names import known_card
from faceeater.simcore.game.cards import Card
from faceeater.simcore.measures.games import ENDINGS, OUTCOMES
from faceeater.simcore.reading.words import match
from faceeater.simcore.running.batches import chunk_size
from faceeater.simcore.scenario.scenario import Scenario

T = TypeVar("T")

_FIRST_LOOK = 8  # games; few, because a seat may search
_ALIASES = {"longest round": "longest", "biggest blowout": "blowout", "stalled": "stall", "tied": "tie"}


@dataclass(frozen=True)
class Search:
    """The first `games` games of a scenario and seed. A stored `run` of them saves playing them again."""

    scenario: Scenario
    runner: Runner
    games: int
    run: Run | None = None

    def find(self, wanted: str) -> tuple[int, str]:
        """The game that a key of `FINDS` or a card's name asks for, and why it was chosen."""
        target = self._read(wanted)
        if isinstance(target, Card):
            label, found = f"{target.title} played", self._with_card(target)
        else:
            label, found = target.label, self.look_for(target)
        if found is None:
            sought = (isinstance(target, Record) and target.needs) or label
            advice = "Try more games, or other policies."
            if target is FINDS["comeback"] and self.scenario.rules.rounds_per_game == 1:
                advice = "A game of one round has no comeback."
            where = f"{self.games:,} games with seed {self.runner.seed}"
            raise FaceEaterError(f"Looked for {sought} in {where}, and found none. {advice}")
        game, amount = found
        if amount:
            return game, f"the game with {label} among {self.games:,}: {amount}"
        return game, f"the first game with {label}"

    def look_for(self, target: Record | Occurrence) -> tuple[int, str | None] | None:
        """The game, and for a record its size in words."""
        if isinstance(target, Record):
            tally = self.run.sums if self.run else reduce(operator.add, self._play(_tally, range(self.games)))
            return target.among(tally)
        if self.run and target.table in self.run.tables:
            return target.among(self.run.tables)
        return self._first(partial(_first_occurrence, target))

    def _read(self, wanted: str) -> Record | Occurrence | Card:
        cards = {card.name: card for card in self.scenario.cards}
        card = known_card(wanted, self.scenario.cards) if isinstance(wanted, str) else None
        try:
            name = card.name if card else match(wanted, [*FINDS, *cards], "game to find", "--find", _ALIASES)
        except InputError as error:
            error.add_note(f"It takes a card's name, or one of: {', '.join(FINDS)}.")
            raise
        return cards[name] if card or name not in FINDS else FINDS[name]

    def _with_card(self, card: Card) -> tuple[int, str | None] | None:
        if card.blank or not card.copies or not (card.is_power or card.name == "Joker"):
            raise InputError(f"{card.name} cannot be played in this scenario. Name a Power Card or Joker.")
        kind = self.scenario.cards.index(card)
        if self.run and not self.run.summary.cards[kind].played:
            return None
        return self._first(partial(_first_played, kind))

    def _first(self, look: Callable[[Scenario, int, range], int | None]) -> tuple[int, None] | None:
        # Most cards are played within a few games, and batches would play thousands ahead.
        games = range(self.games)
        looks = (
            found for part in (games[:_FIRST_LOOK], games[_FIRST_LOOK:]) for found in self._play(look, part)
        )
        return next(((game, None) for game in looks if game is not None), None)

    def _play(self, look: Callable[[Scenario, int, range], T], games: range) -> Iterator[T]:
        size = chunk_size(engine_for(self.scenario).games_per_second_hint)
        return self.runner.stream(partial(look, self.scenario), games, size, "Searching")


def _tally(scenario: Scenario, seed: int, games: range) -> Tally:
    return Tally.of(engine_for(scenario).play(seed, games), scenario.seconds)


def _first_occurrence(target: Occurrence, scenario: Scenario, seed: int, games: range) -> int | None:
    rows = getattr(engine_for(scenario).play(seed, games), target.table)
    code = (ENDINGS if target.column == "ending" else OUTCOMES).index(target.value)
    found = rows["game"][rows[target.column] == code]
    return int(found[0]) if len(found) else None


def _first_played(kind: int, scenario: Scenario, seed: int, games: range) -> int | None:
    """The engine counts plays by chunk, not by game, so halve the chunk until one game is left."""
    engine = engine_for(scenario)
    if not engine.play(seed, games).cards["played"][kind]:
        return None
    while len(games) > 1:
        early, late = games[: len(games) // 2], games[len(games) // 2 :]
        games = early if engine.play(seed, early).cards["played"][kind] else late
    return games[0]
