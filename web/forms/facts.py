"""The facts that an amount or a condition may use. Each is tried there, so the language alone decides."""

import re
from copy import deepcopy

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.wording.glossary import glossary
from faceeater.web.forms.effects import meanings, spoken
from faceeater.web.forms.fields import Editor
from faceeater.web.forms.sheets import Sheet, put

_AWAITS_A_VALUE = re.compile(r"(^|[-+*/(,<>=]|\b(and|or|not|if|else))\s*$")


def facts_for(editor: Editor, sheet: Sheet, path: str) -> dict[str, dict[str, str]]:
    """A menu of them, by whom they are about."""
    groups = {"Named numbers": {each["name"]: f"Now {each['value']}." for each in sheet.get("numbers", ())}}
    for kind, subject, _, about in glossary():
        facts = meanings(f"fact of a {kind}")
        groups[f"{subject}: {spoken(about)}"] = {
            f"{subject}.{written}": meaning
            for fact, meaning in facts.items()
            for written in (fact, *re.findall(rf"\.({fact}\(.*?\))", meaning))  # as in its example
        }
    groups["The table"] = meanings("fact of the table") | {"roll(6)": "A die with six sides."}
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
