"""Trains the weights from which adapting to a tamed game starts, and writes them among the presets.

python benchmarks/warm_starts.py NAME

They learn random editions, in all of which Soul-Snatcher and Terminator no longer decide the game. `tamed-1`
does so at every size of table, in 8 minutes of one core; `tamed-small-1` goes on at two and three, in 4.
"""

import argparse
import random
from pathlib import Path
from typing import Any

from faceeater.analysis.experiment.adapting.curriculum import MADE_UP_CARDS, made_up, one_of, self_play
from faceeater.analysis.experiment.adapting.trainer import CHUNK_GAMES, Lineup, Method, Trainer
from faceeater.analysis.experiment.runner import Runner
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.cards import Card
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import Weights, packed, read_weights

PRESETS = Path(__file__).parents[1] / "simcore" / "scenario" / "presets"
PRINTED = Scenario(policies="learned")
# For each: the weights that it starts from, its sizes of table, and its games.
STARTS = {
    "tamed-1": ("shipped-1", (2, 3, 4, 5, 6, 2, 4, 6), 1_200_000),
    "tamed-small-1": ("tamed-1", (2, 3), 1_400_000),
}
METHOD = Method(0.008, chunks=16, trace_decay=0.7, critic_trace_decay=0.85)
LINEUPS = 120  # at a time
GAMES_A_DRAW = 16 * LINEUPS * CHUNK_GAMES  # then others take their place
SEED = 2

Changes = dict[str, Any]


def tamed(luck: random.Random) -> Changes:
    """An edition such as a designer might try: the two cards tamed, and some others and some rules edited."""
    edited = one_of(luck, (0, 0.1, 0.3, 0.5))
    cards = {
        card.name: _edit(luck, card) for card in PRINTED.cards if card.is_power and luck.random() < edited
    }
    swap = {"do": "swap", "who": "target", "what": "totals", "limit": one_of(luck, range(100, 700, 100))}
    cap = {
        "penalty": f"min(pool, {one_of(luck, range(200, 900, 100))})",
        "points": one_of(luck, (0, -100, -200)),
    }
    late = {"only_if": one_of(luck, ("me.down", "me.turns >= 1", "me.turns >= 2"))}
    cards["Soul-Snatcher"] = one_of(luck, [{"effects": [swap]}] * 4 + [{"copies": 0}])
    cards["Terminator"] = one_of(luck, [cap, cap, cap | late, cap | late, {"copies": 0}])
    if luck.random() < 0.25:
        cards |= {f"Made up {card}": made_up(luck) for card in range(MADE_UP_CARDS)}
    rules = {
        "turns_before_out": one_of(luck, (0, 0, 1, 1, 2)),
        "truce_turns": one_of(luck, (0, 0, 0, 0, 0, 1)),
    }
    calls = {"calls": one_of(luck, PRINTED_CALLS)} if luck.random() < 0.2 else {}
    return {"cards": cards, "rules": rules} | calls


def _edit(luck: random.Random, card: Card) -> Changes:
    """Its numbers scaled, or a price or a reward for playing it."""
    factor = one_of(luck, (0.25, 0.5, 0.5, 2, 3))
    numbers = {key: round(number * factor) for key, number in card.numbers.items() if "points" in key}
    if numbers and luck.random() < 0.7:
        return numbers
    score = {"do": "score", "who": "me", "points": one_of(luck, (-200, -100, -50, 50, 100, 200))}
    draw = {"do": "draw", "who": "me", "cards": one_of(luck, (1, 2))}
    return {"extra_effects": [one_of(luck, (score, score, score, draw))]}


def lineups(luck: random.Random, sizes: tuple[int, ...]) -> list[Lineup]:
    tables = [PRINTED.changed({"players": size} | tamed(luck)) for size in sizes * (LINEUPS // len(sizes))]
    return [one_of(luck, self_play(table, table.policies[0])) for table in tables]


def trained(name: str) -> Weights:
    start, sizes, games = STARTS[name]
    luck = random.Random(SEED)
    trainer = Trainer(read_weights(start), PRINTED, lineups(luck, sizes), METHOD)
    for done in trainer.run(games, Runner(SEED, workers=1), "Training"):
        if done % GAMES_A_DRAW == 0:
            trainer.lineups = lineups(luck, sizes)
    return trainer.weights(f"python benchmarks/warm_starts.py {name}")


def write(name: str, weights: Weights) -> None:
    commands = "".join(f"# {line}\n" for line in weights.history)
    (PRESETS / f"{name}.weights").write_text(f'{commands}weights = "{packed(weights)}"\n', "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("name", choices=STARTS)
    name = parser.parse_args().name
    with notes_off():
        weights = trained(name)
    write(name, weights)


if __name__ == "__main__":
    main()
