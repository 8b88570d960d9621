"""Cards and house rules as the engine runs them: every name looked up, every expression in postfix."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto

from faceeater.simcore.game.actions import Action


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


@dataclass(frozen=True)
class Step:
    """`value` is the constant, the TableFact, the SeatFact, or 1 for `//`; `who` is the seat asked."""

    op: Op
    value: int = 0
    who: Who = Who.ME


Formula = tuple[Step, ...]  # empty where none was written


@dataclass(frozen=True)
class Effect:
    verb: Verb
    who: Who = Who.ME  # whom it falls on: `who`, a take's `from`, and EVERYONE for a pass
    to: Who = Who.ME  # of a take, a pass or a redirection
    points: Formula = ()  # or a swap's `limit`, or `percent`
    count: Formula = ()  # `cards` or `turns`
    only_if: Formula = ()
    sort: Sort = Sort.ANY
    picker: Picker = Picker.RANDOM


@dataclass(frozen=True)
class Mode:
    """One way to play a card: by an action of the printed game, or else by its `effects`."""

    name: str  # what `as` says in a log or a situation
    native: Action | None = None
    effects: tuple[Effect, ...] = ()
    extra_effects: tuple[Effect, ...] = ()
    only_if: Formula = ()
    own_turn: bool = False
    is_answer: bool = False  # of a mode with effects
    answered_like: Action | None = None  # None: Not a Chance and You Must Be Joking
    replaces: Action | None = None  # the printed action whose moment it keeps


@dataclass(frozen=True)
class Program:
    """A card at one table. A printed number is in `numbers` if it is fixed, and otherwise in `formulas`."""

    modes: tuple[Mode, ...] = ()
    numbers: Mapping[str, int] = field(default_factory=dict)
    formulas: Mapping[str, Formula] = field(default_factory=dict)


@dataclass(frozen=True)
class RuleProgram:
    when: When
    effects: tuple[Effect, ...]
    only_if: Formula = ()
