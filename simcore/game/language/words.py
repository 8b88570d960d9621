"""Cards and house rules as the engine runs them: every name looked up, every expression in postfix."""

from enum import IntEnum, auto


class Numbered(IntEnum):
    """Counts from 0, as the engine's enums of the same names do."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class Op(Numbered):
    """Comparisons, AND, OR and NOT give 1 or 0. CHOOSE takes the condition, then the two values."""

    CONSTANT, TABLE_FACT, SEAT_FACT = auto(), auto(), auto()
    NEGATIVE, NOT, CHOOSE = auto(), auto(), auto()
    ADD, SUBTRACT, MULTIPLY, DIVIDE, MIN, MAX = auto(), auto(), auto(), auto(), auto(), auto()
    LESS, AT_MOST, MORE, AT_LEAST, EQUAL, UNEQUAL = auto(), auto(), auto(), auto(), auto(), auto()
    AND, OR = auto(), auto()


class TableFact(Numbered):
    ROUND, ROUNDS, PLAYERS, POOL, PENDING = auto(), auto(), auto(), auto(), auto()


class SeatFact(Numbered):
    TOTAL, ROUND_SCORE, CARDS, MELDS, DOWN, TURNS = auto(), auto(), auto(), auto(), auto(), auto()
    POWER_CARDS, JOKERS, FACEEATERS, HAND_POINTS = auto(), auto(), auto(), auto()  # hidden from other seats


class Who(Numbered):
    ME, TARGET, LEFT, RIGHT, LEADER, TRAILER = auto(), auto(), auto(), auto(), auto(), auto()
    ATTACKER, EACH, OPPONENTS, EVERYONE = auto(), auto(), auto(), auto()


class Verb(Numbered):
    SCORE, DRAW, DISCARD, TAKE, PASS = auto(), auto(), auto(), auto(), auto()
    SWAP_HANDS, SWAP_TOTALS, SWAP_ROUND_SCORES = auto(), auto(), auto()
    SKIP, EXTRA_TURN, PEEK, AFFLICT, SHIELD, END_ROUND = auto(), auto(), auto(), auto(), auto(), auto()
    STOP, SCALE, REDIRECT = auto(), auto(), auto()


class Sort(Numbered):
    """An effect's `kind`."""

    ANY, REGULAR, JOKER, FACEEATER, POWER = auto(), auto(), auto(), auto(), auto()


class Picker(Numbered):
    RANDOM, OWNER, TAKER = auto(), auto(), auto()


class When(Numbered):
    GAME_START, ROUND_START, TURN_START = auto(), auto(), auto()
    SET_DOWN, GOING_OUT, ROUND_END = auto(), auto(), auto()
