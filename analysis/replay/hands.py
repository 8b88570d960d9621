"""Follows every hand through an event log, so that a story can show what a player held."""

from collections import Counter
from collections.abc import Iterable, Sequence

from faceeater.simcore.engine.events import Event
from faceeater.simcore.game.cards import COLOURS, RANKS

_REGULAR_ORDER = {rank + colour: (i, j) for i, rank in enumerate(RANKS) for j, colour in enumerate(COLOURS)}


def in_order(cards: Iterable[str]) -> list[str]:
    """Regular cards by rank, then Jokers, FaceEaters and Power Cards."""

    def place(card: str) -> tuple[int, tuple[int, int], str]:
        group = (
            0 if card in _REGULAR_ORDER else 1 if card == "Joker" else 2 if card.endswith(" FaceEater") else 3
        )
        return group, _REGULAR_ORDER.get(card, (0, 0)), card

    return sorted(cards, key=place)


class Hands:
    """What each seat holds after the events seen so far."""

    def __init__(self, start: Sequence[Sequence[str]] = ()) -> None:
        self._held = {seat: Counter(cards) for seat, cards in enumerate(start, start=1)}

    def of(self, seat: int) -> list[str]:
        """One hand, sorted."""
        return in_order(self._held[seat].elements())

    def follow(self, event: Event) -> None:
        """Move the cards that the event moves."""
        held, seat = self._held, event["seat"]
        match event["event"]:
            case "deal":
                held[seat] = Counter(event["cards"])
            case "draw":
                held[seat].update(event["cards"])
            case "recall":
                held[seat][event["card"]] += 1
            case "meld":
                held[seat].subtract(event["cards"])
            case "lay_off" | "discard":
                held[seat][event["card"]] -= 1
            case "play" | "answer":
                for used in (event, *(event.get("with") or ())):
                    if used["source"] == "hand":
                        held[seat][used["card"]] -= 1
            case "move":
                if seat:
                    held[seat][event["card"]] -= 1
                if event["to"] == "hand":
                    held[event["to_seat"]][event["card"]] += 1
            case "place" if event.get("drawn"):
                held[seat][event["card"]] -= 1
            case "remove" if event.get("into") == "hand":
                held[seat][event["card"]] += 1
            case "take_meld" if event["into"] in ("hand", "back"):
                held[event["to_seat"]].update(event["cards"])
            case "swap_hands":
                held[seat], held[event["on"]] = held[event["on"]], held[seat]
