"""Weighs each printed card that ordinary verbs express against a composed copy of it, on the same deals.

A pasted copy is played as the printed action, and cannot differ. So each effect of this copy also gets a
condition that always holds: it then lands verb by verb, and the bots price it from its verbs.

python benchmarks/composed_copies.py [--games 40000] [--policy balanced] [CARD ...]
"""

import argparse
import sys
from typing import Any

import faceeater as fe
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.cards import PRINTED_CARDS, Card
from faceeater.simcore.game.deck import card_table
from faceeater.simcore.stats.estimates import Estimate

# No verb expresses an Alien Invasion, so each half is weighed without the other.
PARTNERS = {"Alien Probe": "Alien Abduction", "Alien Abduction": "Alien Probe"}


def composed(card: Card) -> dict[str, Any]:
    table = card_table(card)
    return table | {"effects": [effect | {"only_if": "round > 0"} for effect in table["effects"]]}


def weigh(name: str, edit: dict[str, Any], games: int, policy: str) -> tuple[Estimate, Estimate]:
    """What being allowed to play the card adds to its holder's chance of winning, and to their lead."""
    cards = {name: edit} | ({PARTNERS[name]: {"copies": 0}} if name in PARTNERS else {})
    sizes = {"games": games, "banned_games": games, "removed_games": 0}
    result = fe.impact({"cards": cards}, card=name, policy=policy, also_under=(), seed=1, **sizes)
    banned = result.summary.cards[0].banned
    return banned.when_held, banned.lead_when_held


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", nargs="*")
    parser.add_argument("--games", type=int, default=40_000)
    parser.add_argument("--policy", default="balanced")
    arguments = parser.parse_args()
    expressible = [card for card in PRINTED_CARDS if card.definition.effects and not card.definition.native]
    print(
        f"{arguments.games:,} games each, 95% intervals: win share in points of percent; then lead in points"
    )
    differing = []
    for card in map(find_card, arguments.cards) if arguments.cards else expressible:
        assert not find_card(card.name, fe.Scenario(cards={card.name: composed(card)}).cards).actions
        printed, copy = (weigh(card.name, e, arguments.games, arguments.policy) for e in ({}, composed(card)))
        cells = [
            f"{scale * one.value:+6.1f} ({scale * one.low:+6.1f} to {scale * one.high:+6.1f}), "
            f"copy {scale * other.value:+6.1f} {' ' if one.low <= other.value <= one.high else '!'}"
            for one, other, scale in zip(printed, copy, (100, 1), strict=True)
        ]
        print(f"{card.name:24}", *cells, flush=True)
        differing += [card.name] * (not printed[0].low <= copy[0].value <= printed[0].high)
    print(f"Win share outside the printed card's interval: {', '.join(differing) or 'none'}")
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
