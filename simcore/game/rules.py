"""The `[rules]` and `[rulings]` tables of a scenario."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields

from faceeater.simcore.game.deck import read_points
from faceeater.simcore.game.limits import MAX_HAND_SIZE, MAX_ROUNDS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.reading import values as reading
from faceeater.simcore.reading.values import FrozenDict

DEFAULT_RULINGS: Mapping[str, str | bool] = FrozenDict({ruling.key: ruling.default for ruling in RULINGS})

_VALUES = {ruling.key: ruling.values for ruling in RULINGS}
_LARGEST = {"rounds_per_game": MAX_ROUNDS, "hand_size": MAX_HAND_SIZE}


@dataclass(frozen=True)
class Rules:
    """The numbers of the game that are not on a card."""

    rounds_per_game: int = 3
    hand_size: int = 13
    first_down_bonus: int = -200
    going_out_bonus: int = -200
    shafting_bonus: int = -400
    invasion_points: int = 500

    def __post_init__(self) -> None:
        for rule in fields(self):
            value, where = getattr(self, rule.name), f"rules.{rule.name}"
            if rule.name in _LARGEST:
                value = reading.read_int(value, where, 1, _LARGEST[rule.name])
            else:
                value = read_points(value, where, getattr(Rules, rule.name))
            object.__setattr__(self, rule.name, value)


def edit_rules(rules: Rules, edits: object) -> Rules:
    """The rules after a `[rules]` table."""
    if isinstance(edits, Rules):
        return edits
    current = asdict(rules)
    table = reading.read_table(edits, current, "rules", "rule", {"rounds": "rounds_per_game"})
    return Rules(**(current | table))


def edit_rulings(rulings: Mapping[str, str | bool], edits: object) -> Mapping[str, str | bool]:
    """The rulings after a `[rulings]` table."""
    table = reading.read_table(edits, _VALUES, "rulings", "ruling")
    return FrozenDict({**rulings, **{key: _read_ruling(key, value) for key, value in table.items()}})


def _read_ruling(key: str, value: object) -> str | bool:
    if isinstance(DEFAULT_RULINGS[key], bool):
        return reading.read_bool(value, f"rulings.{key}")
    return reading.match(value, map(str, _VALUES[key]), "value", f"rulings.{key}")
