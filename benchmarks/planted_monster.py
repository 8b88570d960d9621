"""Plants a monster in the printed deck, and checks that `impact` ranks it first and `rebalance` fixes it.

python benchmarks/planted_monster.py [--games 10000] [--seeds 5]
"""

import argparse
import sys

import faceeater as fe

CARD = "Minus 50 Points"
MONSTER = {"cards": {CARD: {"points": -5000}}}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    found = True
    for seed in range(arguments.seeds):
        cards = fe.impact(MONSTER, quick=True, games=arguments.games, also_under=(), seed=seed).data["cards"]
        print(f"seed {seed}: first is {cards[0]['card']}, {cards[0]['verdict']}. {cards[0]['reason']}")
        found &= (cards[0]["card"], cards[0]["verdict"]) == (CARD, "too strong")
    # The printed Terminator and Soul-Snatcher are over the default limit themselves.
    fix = fe.rebalance(MONSTER, max_card=0.2, max_card_points=500, games=arguments.games, seed=0).data
    print(fix["rebalanced"])
    return int(not (found and fix["met"] and CARD in fix["edits"][0]["key"]))


if __name__ == "__main__":
    sys.exit(main())
