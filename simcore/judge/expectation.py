"""The outcome that a situation file expects, and how a verdict differs from it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from faceeater.simcore.judge.situation import Situation, Verdict
from faceeater.simcore.judge.steps import read_cards
from faceeater.simcore.measures.games import ENDINGS
from faceeater.simcore.reading.values import read_int, read_list, read_table
from faceeater.simcore.reading.words import match, refuse

KEYS = ("illegal_step", "scores", "hand_sizes", "turn", "ending", "down", "holds", "placed")
MAX_SCORE = 10**15


@dataclass(frozen=True)
class Expectation:
    """Only what is given is checked, except that every step must be legal unless one is named."""

    values: dict[str, Any]  # by key of the `[expect]` table

    def misses(self, verdict: Verdict) -> list[str]:
        """One sentence for each way in which the verdict is not as expected."""
        wanted = self.values.get("illegal_step")
        if verdict.step != wanted:
            expected = f"step {wanted} to be illegal" if wanted else "every step to be legal"
            found = "every step is legal" if verdict.legal else f"step {verdict.step} is illegal"
            return [f"Expected {expected}, but {found}."]
        actual = {
            "scores": verdict.scores,
            "hand_sizes": verdict.hand_sizes,
            "turn": verdict.turn,
            "ending": verdict.ending or "none",
            "down": [seat for seat, down in enumerate(verdict.down, start=1) if down],
            "placed": [sorted(cards) for cards in verdict.placed],
        }
        misses = [
            f"Expected {key} = {self.values[key]}, but got {value}."
            for key, value in actual.items()
            if self.values.get(key, value) != value
        ]
        for seat, cards in enumerate(self.values.get("holds", ()), start=1):
            if lacking := Counter(cards) - Counter(verdict.hands[seat - 1]):
                misses.append(f"Expected seat {seat} to hold {', '.join(lacking.elements())} as well.")
        return misses


def read_per_seat(value: object, players: int, where: str) -> list[Any]:
    """A list with one entry for each seat."""
    entries = read_list(value, where)
    if len(entries) != players:
        refuse(where, f"expected one entry for each of the {players} players, got {len(entries):,}.")
    return entries


def read_numbers(value: object, players: int, where: str) -> list[int]:
    """A whole number for each seat."""
    return [read_int(n, where, -MAX_SCORE, MAX_SCORE) for n in read_per_seat(value, players, where)]


def read_expectation(value: object, situation: Situation) -> Expectation:
    """The `[expect]` table."""
    players, cards = situation.scenario.players, situation.scenario.cards
    values = read_table(value, KEYS, "expect")
    for key, entry in values.items():
        where = f"expect.{key}"
        match key:
            case "illegal_step":
                values[key] = read_int(entry, where, 1, max(1, len(situation.steps)))
            case "scores" | "hand_sizes":
                values[key] = read_numbers(entry, players, where)
            case "turn":
                values[key] = read_int(entry, where, 1, players)
            case "ending":
                values[key] = match(entry, ("none", *ENDINGS), "ending", where)
            case "down":
                seats = read_list(entry, where)
                values[key] = sorted({read_int(seat, where, 1, players) for seat in seats})
            case "placed":
                seats = read_per_seat(entry, players, where)
                values[key] = [sorted(read_cards(placed, cards, where)) for placed in seats]
            case "holds":
                values[key] = [
                    read_cards(hand, cards, where) for hand in read_per_seat(entry, players, where)
                ]
    return Expectation(values)
