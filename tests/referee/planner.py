"""The engine's meld planner against brute force.

`python tests/referee/planner.py` counts the hands with which brute force goes out and the planner does not.
"""

import argparse
import random
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.scenario.scenario import Scenario
from referee.cards.deck import COLOURS, RANKS, REGULAR_CARDS, colour_of, rank_of
from referee.log import Log, require
from referee.melding.brute_force import Search
from referee.melding.calls import KINDS, read_call
from referee.melding.laying import follow_laying
from referee.melding.melds import meld_named, stretches
from referee.probe import plan_melds
from referee.settings import Settings
from referee.table import Seat, Table, Turn

ODD_CALLS = (
    "one set of two, no limit",
    "one set of four and one set of two, unlimited straights",
    "two straights of three, unlimited sets",
    "one run of two and one straight of two, no limit",
    "one set and one run of three, no limit",
    "two runs of three, limit three runs",
    "one straight of five, limit one set",
    "one run of three, one set of two and one straight of four",
)
SWITCHES = {
    "ace": ("high_or_low", "low", "high"),
    "distinct_sets": ("table", "player", "off"),
    "unnamed_melds": ("barred", "unlimited"),
}


@dataclass
class Position:
    scenario: Scenario
    hand: list
    melds: list  # (owner, kind, cards)
    down: bool


def random_position(rng, most_cards=10):
    """The hand comes from a few neighbouring ranks and colours, so that its melds overlap."""
    rulings = {key: rng.choice(values) for key, values in SWITCHES.items()}
    scenario = Scenario(
        players=rng.choice([2, 4]), calls=rng.choice(PRINTED_CALLS + ODD_CALLS), rulings=rulings
    )
    down, left = rng.random() < 0.4, Counter(sorted(REGULAR_CARDS) * 2)
    melds = []
    for _ in range(rng.randint(0, 3)):
        kind, cards = random_meld(rng, rulings["ace"])
        repeated = kind == "set" and any(
            other[1] == "set" and other[2][0][:-1] == cards[0][:-1] for other in melds
        )
        if Counter(cards) <= left and not repeated:
            melds.append((rng.choice([1, 2]) if down else 2, kind, cards))
            left -= Counter(cards)
    start, colours = rng.randrange(len(RANKS)), rng.sample(COLOURS, rng.randint(1, 4))
    ranks = (RANKS * 2)[start : start + rng.randint(3, 10)]
    near = [card for card in left.elements() if rank_of(card) in ranks and colour_of(card) in colours]
    hand = rng.sample(near, min(len(near), rng.randint(1, most_cards))) + ["Joker"] * rng.choice(
        [0, 0, 1, 1, 2, 3]
    )
    return Position(scenario, hand, melds, down)


def random_meld(rng, ace):
    kind = rng.choice(KINDS)
    if kind == "set":
        rank = rng.choice(RANKS)
        return kind, [rank + colour for colour in rng.sample(COLOURS, 3)]
    ranks = rng.choice(stretches(rng.choice([3, 3, 4, 8, 12]), ace))
    colours = rng.sample(COLOURS, 1 if kind == "run" else 2)
    return kind, [rank + colours[index % len(colours)] for index, rank in enumerate(ranks)]


def check_planner(position):
    """Object to an illegal or wasteful plan. Returns how many cards the planner and brute force keep."""
    settings = Settings(position.scenario.to_dict())
    call = read_call(settings.calls[0], settings.players, settings.rulings)
    tabled = [(owner, cards) for owner, _, cards in position.melds]
    plan = [
        event | {"seat": 1} for event in plan_melds(position.scenario, position.hand, tabled, position.down)
    ]
    opening = [] if position.down else [{"event": "set_down", "seat": 1}]
    log = Log(opening + [event for event in plan if event["event"] in ("meld", "lay_off")])

    settings.rules["first_down_bonus"] = 0
    table = Table(settings, log, 1, call, [Seat(1), Seat(2)])
    for owner, kind, cards in position.melds:
        table.lay(meld_named(owner, kind, cards, settings.rulings["ace"]), cards)
    table.turn, player = Turn(1, drawn=True), table[1]
    player.hand, player.down = Counter(position.hand), position.down

    search = Search(1, call, settings.rulings)
    fewest = search.fewest_left(player.hand, table.melds, player.down)
    if not position.down:
        require(
            bool(plan) == (fewest is not None), f"brute force keeps {fewest} cards; the planner lays {plan}"
        )
    while plan and not log.at("nothing"):
        follow_laying(table, 1, {"joker", "set_down"})
    if player.down:
        require(not any(search.moves(player.hand, table.melds)), f"{player.hand} still plays after {plan}")
    return player.hand.total(), fewest


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000)
    tally = Counter()
    for seed in range(parser.parse_args().hands):
        kept, fewest = check_planner(random_position(random.Random(seed)))
        tally["hands"] += 1
        if fewest is not None:
            tally["may lay cards"] += 1
            tally["brute force lays more"] += fewest < kept
            tally["brute force goes out"] += fewest <= 1
            tally["brute force goes out, and the planner does not"] += fewest <= 1 < kept
    for what, count in tally.items():
        print(f"{count:8,} {what}")


if __name__ == "__main__":
    main()
