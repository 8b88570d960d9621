"""What the words of an expression or an effect stand for, at one moment and for one player."""

from dataclasses import dataclass, field

from referee.cards.deck import RANKS, REGULAR_POINTS, is_regular, rank_of
from referee.cards.expressions import NAMED, RANKINGS, SEATS, evaluate, held
from referee.cards.modes import MOST_PRINTED_POINTS, within_printed_limits
from referee.drawing import turn_up
from referee.log import require
from referee.table import Occasion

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
    occasion: Occasion = field(default_factory=Occasion)
    card: str | None = None  # the one concerned
    laid: int = 0  # the cards of a new meld
    laid_points: int = 0
    is_broad: bool = False  # in an effect on `opponents` or `everyone`
    copies: int | None = None  # what `held` is, if not the copies in the hand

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
            case "holder" | "owner":
                return getattr(self.occasion.placed, word)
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
            case "pending" | "laid" | "laid_points":
                return getattr(self, name)
            case "moved" | "turns_in_play":
                return getattr(self.occasion, name)
            case "agreed":
                return self.each in self.occasion.agreed if self.is_broad else len(self.occasion.agreed)
            case "held" if placed := self.occasion.placed:
                return sum(other.card == placed.card for other in table.placed_before(placed.holder))
            case "held":
                return self.copies or table[self.me].hand[self.occasion.card]
        assert name in SEATS, name
        table.judged["seats compared"] += 1
        return self.seat(name)

    def fact(self, word, name, kind=None):
        """`kind` is what stands in brackets."""
        table = self.table
        if word in ("card", "turned"):
            table.judged[f"facts of {word}"] += 1
            return self.fact_of_card(self.card if word == "card" else self.turned(), name, kind)
        if word not in ("most", "least", *RANKINGS):
            return self.fact_of(table[self.seat(word)], name, kind)
        facts = {number: self.fact_of(seat, name, kind) for number, seat in table.seats.items()}
        if word in RANKINGS:
            table.judged["seats ranked"] += 1
            return sum(RANKINGS[word](fact, facts[self.seat("each")]) for fact in facts.values())
        return max(facts.values()) if word == "most" else min(facts.values())

    def fact_of_card(self, card, name, kind):
        if not card:
            return 0
        if name == "rank":
            return RANKS.index(rank_of(card)) + 2 if is_regular(card) else 0
        return worth(self.table, self.me, card, copies=1) if name == "points" else card in self.meant_by(kind)

    def fact_of(self, seat, name, kind):
        table = self.table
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
            case "holds":
                table.judged["kinds counted in a hand"] += 1
                return table.count(seat.number, self.meant_by(kind))
            case "placed" if kind:
                table.judged["kinds counted in play"] += 1
                return sum(placed.card in self.meant_by(kind) for placed in table.placed_before(seat.number))
            case "placed":
                return len(table.placed_before(seat.number))
        return table.count(seat.number, self.cards_of(COUNTED.get(name, name)))

    def cards_of(self, kind):
        return self.occasion.named.get(kind, ()) if kind in NAMED else self.table.deck.kinds[kind]

    def meant_by(self, word):
        """A kind, a rank or a card's name."""
        return self.cards_of(word) if word in NAMED else self.table.deck.meant_by[word.lower()]

    def turned(self):
        turned, whose = self.occasion.turned, self.each if self.is_broad else None
        if whose not in turned:
            turned[whose] = turn_up(self.table, self.seat("each"), self.occasion.card)
        return turned[whose]

    def roll(self, sides, die=None):
        """The log says what fell. A named number's `die` is rolled only once."""
        table, dice = self.table, self.occasion.dice
        if die in dice:
            table.judged["named dice used again"] += 1
            return dice[die]
        event = table.skim().expect("roll", seat=self.seat("each"), sides=sides, card=self.occasion.card)
        require(1 <= event["value"] <= sides, "the die has no such side")
        table.judged["dice rolled"] += 1
        if die:
            dice[die] = event["value"]
        return event["value"]


def printed_number(table, mode, key, player, on, **words):
    """A printed number, as it is now for the seat that it falls on."""
    written = mode.numbers.get(key, "pool")  # a Terminator's penalty need not be given
    if isinstance(written, int):
        return written
    number = evaluate(written, Scope(table, player, mode.numbers, target=on, each=on, **words))
    return number if (key, written) == ("penalty", "pool") else within_printed_limits(mode.rule, key, number)


def worth(table, seat, card, copies=None):
    """What a card would count against the seat that holds it."""
    if card in REGULAR_POINTS:
        return REGULAR_POINTS[card]
    numbers, is_junk = table.deck.numbers[card], table.deck.is_junk(card)
    written = numbers["points"] if is_junk else table.deck.points_in_hand.get(card, 0)
    if isinstance(written, int):
        return written
    points = evaluate(written, Scope(table, seat, numbers, occasion=Occasion(card), copies=copies))
    if is_junk:
        return within_printed_limits(card, "points", points)
    table.judged["points in hand worked out"] += 1
    return held(points, -MOST_PRINTED_POINTS, MOST_PRINTED_POINTS)


def hand_points(table, seat):
    return sum(worth(table, seat, card) * count for card, count in table[seat].hand.items())
