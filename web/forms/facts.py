"""The facts that an amount or a condition may use. Each is tried there, so the language alone decides."""

import re
from copy import deepcopy

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.language.words import (
    EXTREMES,
    GROUPS,
    RANKINGS,
    SUBJECTS,
    CardFact,
    SeatFact,
    TableFact,
    Who,
)
from faceeater.web.forms.fields import Editor
from faceeater.web.forms.sheets import Sheet, put

_WITH_A_KIND = {"is": "is(red)", "holds": "holds(red)"}
_AWAITS_A_VALUE = re.compile(r"(^|[-+*/(,<>=]|\b(and|or|not|if|else))\s*$")


def facts_for(editor: Editor, sheet: Sheet, path: str) -> dict[str, dict[str, str]]:
    """A menu of them, by whom they are about."""
    numbers = {each["name"]: f"Now {each['value']}." for each in sheet.get("numbers", ())}
    seats = {who.word: who.row for who in Who if who.word not in GROUPS} | EXTREMES | RANKINGS
    asked = dict.fromkeys(seats, SeatFact) | dict.fromkeys(SUBJECTS, CardFact)
    groups = {
        "Named numbers": numbers,
        **{
            f"{seat}: {meaning}": {f"{seat}.{_WITH_A_KIND.get(f.word, f.word)}": f.row for f in asked[seat]}
            for seat, meaning in (seats | SUBJECTS).items()
        },
        "The table": {fact.word: fact.row for fact in TableFact} | {"roll(6)": "A die with six sides."},
    }
    trial = deepcopy(sheet)

    def is_allowed(fact: str) -> bool:
        put(trial, path, fact)
        try:
            editor.applied(trial)
        except InputError as error:
            return editor.path_of(error, trial) != path
        return True

    menus = {
        heading: {fact: f"{fact}: {meaning}" for fact, meaning in facts.items() if is_allowed(fact)}
        for heading, facts in groups.items()
    }
    return {heading: facts for heading, facts in menus.items() if facts}


def with_fact(text: str, fact: str, kind: str) -> str:
    """An amount is multiplied by it, and a condition also asks for it, unless the text awaits a value."""
    if not fact:
        return text
    joint = "" if _AWAITS_A_VALUE.search(text) else "and" if kind == "condition" else "*"
    return " ".join(filter(None, [text.strip(), joint, fact]))
