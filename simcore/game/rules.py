"""The `[rules]`, `[rulings]` and `[seconds]` tables of a scenario."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any

from faceeater.simcore.game import limits
from faceeater.simcore.game.language.checks import read_points
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.reading.values import FrozenDict, read_bool, read_int, read_list, read_table
from faceeater.simcore.reading.words import match, refuse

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

    def __post_init__(self) -> None:
        for rule in fields(self):
            object.__setattr__(self, rule.name, _read_rule(rule.name, getattr(self, rule.name)))
        if self.target_score == 0:
            refuse("rules.target_score", "every total starts there. Write a score above or below 0, or none.")

    def to_dict(self) -> dict[str, Any]:
        """The printed game's rules, and those of the optional ones that are in force."""
        return {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in vars(self).items()
            if key not in OPTIONAL_RULES or value != getattr(Rules, key)
        }


def _read_rule(key: str, value: object) -> object:
    where, usual = f"rules.{key}", getattr(Rules, key)
    if key in OPTIONAL_RULES and (value is None or str(value).lower() in ("none", "off", "false")):
        return usual
    if key == "call_order":
        return match(value, CALL_ORDERS, "value", where)
    if key == "starting_scores":
        scores = value.split(",") if isinstance(value, str) else read_list(value, where)
        return tuple(read_int(score, where, -limits.MAX_POINTS, limits.MAX_POINTS) for score in scores)
    return read_int(value, where, *_BOUNDS[key]) if key in _BOUNDS else read_points(value, where, usual)


def edit_rules(rules: Rules, edits: object) -> Rules:
    """The rules after a `[rules]` table."""
    if isinstance(edits, Rules):
        return edits
    current = asdict(rules)
    table = read_table(edits, current, "rules", "rule", {"rounds": "rounds_per_game"})
    return Rules(**(current | table))


def edit_rulings(rulings: Mapping[str, str | bool], edits: object) -> Mapping[str, str | bool]:
    """The rulings after a `[rulings]` table."""
    table = read_table(edits, _VALUES, "rulings", "ruling")
    return FrozenDict({**rulings, **{key: _read_ruling(key, value) for key, value in table.items()}})


def _read_ruling(key: str, value: object) -> str | bool:
    if isinstance(DEFAULT_RULINGS[key], bool):
        return read_bool(value, f"rulings.{key}")
    return match(value, map(str, _VALUES[key]), "value", f"rulings.{key}")


@dataclass(frozen=True)
class Seconds:
    """How long people take, which changes only `minutes`. The defaults are guesses: nobody was timed."""

    round: int = 150  # shuffling, dealing, sorting, calling and scoring
    turn: int = 20  # drawing, melding and discarding
    exchange: int = 10  # a pause for answers, and writing down what came of it
    card: int = 10  # choosing a Power Card and reading it out

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            seconds = read_int(getattr(self, name), f"seconds.{name}", 0, MAX_SECONDS)
            object.__setattr__(self, name, seconds)


def edit_seconds(seconds: Seconds, edits: object) -> Seconds:
    """The seconds after a `[seconds]` table."""
    if isinstance(edits, Seconds):
        return edits
    current = asdict(seconds)
    return Seconds(**(current | read_table(edits, current, "seconds", "action")))
