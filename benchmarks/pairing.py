"""How many times more games two unrelated runs would need than `compare` does on shared deals.

    python benchmarks/pairing.py [--games 50000]

The saving is the variance of a difference between independent runs, over that of the paired difference.

For the first seat's advantage, over 50,000 games, it was 4.5 to 6.1 when a card's points changed, 2.4 to 2.8
when a card was made blank, and 1.5 to 1.8 for other copies. Another hand size or call left only 1.2 to 1.3.
"""

import argparse

import faceeater as fe
from faceeater.analysis.findings.words import word

CHANGES = (
    {"cards.Take 50 Points.points": 100},
    {"cards.Annihilator.points": 300},
    {"cards.Soul-Snatcher.blank": True},
    {"cards.Take 10 Cards.blank": True},
    {"rules.going_out_bonus": -300},
    {"cards.Cancel.copies": 5},
    {"cards.Cancel.copies": 0},
    {"cards.Windfall.like": "Minus 100 Points"},
    {"rules.hand_size": 12},
    {"calls": "one set of three, limit two sets"},
)
SHOWN = ("first_seat_advantage", "turns_per_round", "score_spread")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=50_000)
    games = parser.parse_args().games
    variants = [fe.Scenario().changed(change) for change in CHANGES]
    rows = fe.compare(None, variants, games=games, card_games=0, seed=1).data["variants"]
    print("| Change | Games changed |", " | ".join(f"`{key}`" for key in SHOWN), "|")
    print("|---|" + "--:|" * (1 + len(SHOWN)))
    for change, row in zip(CHANGES, rows, strict=True):
        ((key, value),) = change.items()
        savings = (row["differences"][measure]["pairing_saving"] for measure in SHOWN)
        cells = (f"{float(f'{saving:.2g}'):,g}" if saving else "no change" for saving in savings)
        print(f"| `{key}={word(value)}` | {row['games_changed']['value']:.0%} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
