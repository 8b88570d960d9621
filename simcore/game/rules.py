"""The `[rules]`, `[rulings]` and `[seconds]` tables of a scenario."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from faceeater.simcore.game import limits
from faceeater.simcore.game.language.checks import read_points
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.game.table_sizes import read_by_size, worked_out
from faceeater.simcore.reading.values import FrozenDict, read_bool, read_int, read_list, read_table
from faceeater.simcore.reading.words import located, match, refuse

DEFAULT_RULINGS: Mapping[str, str | bool] = FrozenDict({ruling.key: ruling.default for ruling in RULINGS})

_VALUES = {ruling.key: ruling.values for ruling in RULINGS}
_BOUNDS = {
    "rounds_per_game": (1, limits.MAX_ROUNDS),
    "hand_size": (1, limits.MAX_HAND_SIZE),
    "target_score": (-limits.MAX_EFFECT_POINTS, limits.MAX_EFFECT_POINTS),
    "power_cards_per_turn": (1, limits.MAX_TURNS),
    "truce_turns": (0, limits.MAX_TURNS),
    "turns_before_out": (0, limits.MAX_TURNS),
}
MAX_SECONDS = 3600
CALL_ORDERS = ("chosen", "in_order")
OPTIONAL_RULES = (
    "call_order",
    "target_score",
    "power_cards_per_turn",
    "truce_turns",
    "turns_before_out",
    "starting_scores",
)


@dataclass(frozen=True)
class Rules:
    """The numbers of the game that are not on a card."""

    rounds_per_game: int = 3
    hand_size: int = 13
    first_down_bonus: int = -200
    going_out_bonus: int = -200
    shafting_bonus: int = -400
    invasion_points: int = 500
    call_order: str = "chosen"
    target_score: int | None = None
    power_cards_per_turn: int | None = None
    truce_turns: int = 0
    starting_scores: tuple[int, ...] = ()  # one per seat, or none
    turns_before_out: int = 0
    by_size: Mapping[str, str] = field(default=FrozenDict(), compare=False)  # the rules that expressions give

    def __post_init__(self) -> None:
        for key in RULE_NAMES:
            object.__setattr__(self, key, _read_rule(key, getattr(self, key), f"rules.{key}"))
        if self.target_score == 0:
            refuse("rules.target_score", "every total starts there. Write a score above or below 0, or none.")

    @property
    def bare(self) -> "Rules":
        """With only the numbers at its table."""
        return replace(self, by_size=FrozenDict()) if self.by_size else self

    def value_at(self, key: str, players: int) -> Any:
        """One rule at a table of this size. An expression switches an optional rule off with 0."""
        if key not in self.by_size:
            return getattr(self, key)
        number = worked_out(self.by_size[key], players)
        is_off = number == 0 and key in OPTIONAL_RULES
        with located(f"rules.{key}"):
            return _read_rule(key, None if is_off else number, f"with {players} players")

    def at(self, players: int) -> "Rules":
        """With its numbers worked out for a table of this size."""
        numbers = {key: self.value_at(key, players) for key in self.by_size}
        return replace(self, **numbers) if numbers else self

    def written(self) -> dict[str, Any]:
        """Every rule, with an expression in place of what it came to."""
        return {key: self.by_size.get(key, getattr(self, key)) for key in RULE_NAMES}

    def to_dict(self) -> dict[str, Any]:
        """The printed game's rules, and those of the optional ones that are in force."""
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in self.written().items()
            if key not in OPTIONAL_RULES or value != getattr(Rules, key)
        }


RULE_NAMES = tuple(rule.name for rule in fields(Rules) if rule.compare)
_NUMBERS = tuple(key for key in RULE_NAMES if isinstance(getattr(Rules, key), int | None))


def _read_rule(key: str, value: object, where: str) -> object:
    usual = getattr(Rules, key)
    if key in OPTIONAL_RULES and (value is None or str(value).lower() in ("none", "off", "false")):
        return usual
    if key == "call_order":
        return match(value, CALL_ORDERS, "value", where)
    if key == "starting_scores":
        scores = value.split(",") if isinstance(value, str) else read_list(value, where)
        return tuple(read_int(score, where, -limits.MAX_POINTS, limits.MAX_POINTS) for score in scores)
    return read_int(value, where, *_BOUNDS[key]) if key in _BOUNDS else read_points(value, where, usual)


def edit_rules(rules: Rules, edits: object) -> Rules:
    """The rules after a `[rules]` table. What an expression gives is not worked out before `Rules.at`."""
    if isinstance(edits, Rules):
        return edits
    table = rules.written() | read_table(edits, RULE_NAMES, "rules", "rule", {"rounds": "rounds_per_game"})
    by_size = {key: text for key in _NUMBERS if (text := read_by_size(table[key], f"rules.{key}"))}
    return Rules(**{key: table[key] for key in table if key not in by_size}, by_size=FrozenDict(by_size))


def edit_rulings(rulings: Mapping[str, str | bool], edits: object) -> Mapping[str, str | bool]:
    """The rulings after a `[rulings]` table."""
    table = read_table(edits, _VALUES, "rulings", "ruling")
    return FrozenDict({**rulings, **{key: _read_ruling(key, value) for key, value in table.items()}})


def _read_ruling(key: str, value: object) -> str | bool:
    if isinstance(DEFAULT_RULINGS[key], bool):
        return read_bool(value, f"rulings.{key}")
    return match(value, map(str, _VALUES[key]), "value", f"rulings.{key}")


SECONDS_FOR = {
    "round": "Shuffling, dealing, sorting, calling and scoring.",
    "turn": "Drawing, melding and discarding.",
    "exchange": "A pause for answers, and writing down what came of it.",
    "card": "Choosing a Power Card and reading it out.",
}


@dataclass(frozen=True)
class Seconds:
    """How long people take, which changes only `minutes`. The defaults are guesses: nobody was timed."""

    round: int = 150
    turn: int = 20
    exchange: int = 10
    card: int = 10

    def __post_init__(self) -> None:
        for name in (action.name for action in fields(self)):
            seconds = read_int(getattr(self, name), f"seconds.{name}", 0, MAX_SECONDS)
            object.__setattr__(self, name, seconds)


def edit_seconds(seconds: Seconds, edits: object) -> Seconds:
    """The seconds after a `[seconds]` table."""
    if isinstance(edits, Seconds):
        return edits
    current = asdict(seconds)
    return Seconds(**(current | read_table(edits, current, "seconds", "action")))
