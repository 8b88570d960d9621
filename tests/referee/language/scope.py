"""What the words of an expression or an effect stand for, at one moment and for one player."""

from dataclasses import dataclass

from referee.cards.deck import REGULAR_POINTS
from referee.cards.expressions import evaluate
from referee.cards.modes import within_printed_limits

COUNTED = {"power_cards": "power", "jokers": "joker", "faceeaters": "faceeater"}


@dataclass
class Scope:
    table: object
    me: int
    numbers: dict
    target: int | None = None
    attacker: int | None = None
    pending: int = 0
    each: int | None = None

    def seat(self, word):
        table = self.table
        match word:
            case "left":
                return table.left_of(self.me)
            case "right":
                return table.opponents(self.me)[-1]
            case "leader" | "trailer":
                best = min if word == "leader" else max
                return best(self.seats("everyone"), key=lambda seat: table[seat].total)
            case "each":
                return self.each or self.me
        return getattr(self, word)

    def seats(self, word):
        """Clockwise from the left, with the player last."""
        if word in ("opponents", "everyone"):
            return self.table.opponents(self.me) + [self.me] * (word == "everyone")
        return [self.seat(word)]

    def value_of(self, name):
        table = self.table
        match name:
            case "round" | "players":
                return getattr(table, name)
            case "rounds":
                return table.rules["rounds_per_game"]
            case "pool":
                return sum(hand_points(table, seat) for seat in table.seats)
            case "pending":
                return self.pending
        return evaluate(self.numbers[name], self)

    def fact(self, word, name):
        table = self.table
        seat = table[self.seat(word)]
        match name:
            case "total" | "down" | "turns":
                return getattr(seat, name)
            case "round_score":
                return seat.sources.total()
            case "cards":
                return seat.hand.total()
            case "melds":
                return sum(meld.owner == seat.number for meld in table.melds)
            case "hand_points":
                return hand_points(table, seat.number)
        return table.count(seat.number, COUNTED[name])


def printed_number(table, mode, key, player, on, **words):
    """A printed number, as it is now for the seat that it falls on."""
    written = mode.numbers.get(key, "pool")  # a Terminator's penalty need not be given
    if isinstance(written, int):
        return written
    number = evaluate(written, Scope(table, player, mode.numbers, target=on, each=on, **words))
    return number if (key, written) == ("penalty", "pool") else within_printed_limits(mode.rule, key, number)


def worth(table, seat, card):
    """What a card would count against the seat that holds it."""
    if card in REGULAR_POINTS:
        return REGULAR_POINTS[card]
    if card not in table.deck.junk:
        return 0
    numbers = table.deck.numbers[card]
    if isinstance(numbers["points"], int):
        return numbers["points"]
    return within_printed_limits(card, "points", evaluate(numbers["points"], Scope(table, seat, numbers)))


def hand_points(table, seat):
    return sum(worth(table, seat, card) * count for card, count in table[seat].hand.items())
