"""The part of the engine's source that setup.py writes, from what Python has already spelled out.

It runs before anything is installed, so it and what it imports may need only the standard library.
"""

from pathlib import Path
from typing import Any

from faceeater.simcore.engine.refusals import Refusal
from faceeater.simcore.game import limits
from faceeater.simcore.game.actions import Action, Trait
from faceeater.simcore.game.language.verbs import FORMS, VERBS
from faceeater.simcore.game.language.words import Op, Picker, SeatFact, Sort, TableFact, When, Who

FIRST_VERB = 64  # after the printed actions and a card's composed modes
VERB_CODES = {form: code for code, form in enumerate(FORMS, FIRST_VERB)}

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
}


def write_declarations(folder: Path) -> list[Path]:
    """Two files for _engine.pyx to include. One that is up to date is left alone, to spare a build."""
    constants = {prefix + each.name: int(each) for kind, prefix in _ENUMERATIONS.items() for each in kind}
    constants |= {f"DO_{form.upper()}": code for form, code in VERB_CODES.items()}
    constants |= {"FIRST_VERB": FIRST_VERB, "END_OF_VERBS": FIRST_VERB + len(FORMS)}
    constants |= {name: limit for name, limit in vars(limits).items() if name.startswith("MAX_")}
    texts = {
        folder / "constants.pxi": "cdef enum:\n" + "".join(f"    {k} = {n}\n" for k, n in constants.items()),
        folder / "every_verb.pxi": "".join(f'include "verbs/{verb}.pxi"\n' for verb in VERBS),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for path, text in texts.items():
        if not path.exists() or path.read_text("utf-8") != text:
            path.write_text(text, "utf-8")
    return list(texts)
