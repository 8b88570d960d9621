"""The part of the engine's source that setup.py writes, from what Python has already spelled out.

It runs before anything is installed, so it and what it imports may need only the standard library.
"""

from pathlib import Path
from typing import Any

from faceeater.simcore.engine.refusals import Refusal
from faceeater.simcore.game import limits
from faceeater.simcore.game.actions import Action, Trait
from faceeater.simcore.game.language.verbs import FORMS, VERBS
from faceeater.simcore.game.language.words import (
    CardFact,
    Move,
    Op,
    Picker,
    SeatFact,
    Sort,
    Spot,
    TableFact,
    When,
    Who,
)
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS

FIRST_VERB = 64  # after the printed actions and a card's composed modes
VERB_CODES = {form: code for code, form in enumerate(FORMS, FIRST_VERB)}

# The fields of `Rulings`, such as `priority_is_random`: each is true if that key has that value.
RULING_FLAGS = {
    ruling.key if value is True else f"{ruling.key}_is_{value}": (ruling.key, value)
    for ruling in RULINGS
    for value in ruling.values
    if value
}
# Those of `Settings`. A choice is a constant such as TARGET_LEADER. Timings arrive as `Policy.timed` instead.
SETTING_FIELDS = {each.key.replace(".", "_"): each for each in SETTINGS if each.choices != TIMINGS}

# Each with what the engine puts before its members' names.
_ENUMERATIONS: dict[Any, str] = {
    Action: "",
    Trait: "",
    Refusal: "",
    Op: "OP_",
    TableFact: "THE_",
    SeatFact: "ITS_",
    Who: "WHO_",
    When: "WHEN_",
    Sort: "SORT_",
    Picker: "PICK_",
    CardFact: "CARDS_",
    Move: "MOVE_",
    Spot: "SPOT_",
}


def _constants() -> dict[str, int]:
    constants = {prefix + each.name: int(each) for kind, prefix in _ENUMERATIONS.items() for each in kind}
    constants |= {f"DO_{form}": code for form, code in VERB_CODES.items()}
    constants |= {"FIRST_VERB": FIRST_VERB, "END_OF_VERBS": FIRST_VERB + len(FORMS)}
    constants |= {name: limit for name, limit in vars(limits).items() if name.startswith("MAX_")}
    for setting in SETTINGS:
        prefix = "timing" if setting.choices == TIMINGS else setting.key.rpartition(".")[2]
        constants |= {f"{prefix}_{choice}": place for place, choice in enumerate(setting.choices)}
    return constants


def declared() -> str:
    """The constants and the two structs, as Cython."""
    lines = ["cdef enum:", *(f"    {name.upper()} = {value}" for name, value in _constants().items())]
    lines += ["cdef struct Rulings:", *(f"    bint {flag}" for flag in RULING_FLAGS)]
    lines += ["cdef struct Settings:", *(f"    int {name}" for name in SETTING_FIELDS)]
    return "\n".join(lines)


def write_declarations(folder: Path) -> list[Path]:
    """Two files for _engine.pyx to include. One that is up to date is left alone, to spare a build."""
    texts = {
        folder / "declared.pxi": f"{declared()}\nDECLARED = {declared()!r}\n",
        folder / "every_verb.pxi": "".join(f'include "verbs/{verb}.pxi"\n' for verb in VERBS),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        if not path.exists() or path.read_text("utf-8") != text:
            path.write_text(text, "utf-8")
    return list(texts)
