"""Messages that were written for a terminal or a file, in the words of the page."""

import re

from faceeater.analysis.findings.words import sentence
from faceeater.simcore.game.language.expression import WHAT_IS_ALLOWED
from faceeater.simcore.game.rulings import RULINGS

# An option becomes the control that does the same, or goes if there is none.
PHRASES = {
    "more --games, or more --max-edits": "more --games",
    "more --games": "four times the games",
    "More --games": "Four times the games",
    "raise --games": "run it with four times the games",
    "raise --max-edits": "apply these, and rebalance again",
    ", or give --target": " under Goals",
    " with a larger --adapt": " with more training",
    "To print them, give --font a .ttf file that has them.": "Write those words without them.",
    "`faceeater describe cards` lists them.": "The deck lists them.",
    "`faceeater describe cards --out cards.xlsx`": "“Download for Excel”",
    " A score sheet goes to `faceeater playtests`.": "",
    '"any", in quotes;': '"any";',
    WHAT_IS_ALLOWED: "Write the like of 50 * me.cards, or me.cards < 5. “Facts” lists what it may use.",
}
_QUOTED = r'"(?:\\.|[^"\\])*"'
# A quotation comes first, so that what the user typed is passed over.
_SETTING = re.compile(rf"{_QUOTED}|\b(?P<key>[a-z_]+) = (?P<value>{_QUOTED}|\w+)")
_NUMBERS = re.compile(r'numbers = \{ (\w+) = "(.*?)" \}')
_RULING = re.compile(r"set rulings\.(\w+)=\w+")
_SWITCHES = {"true": "ticked", "false": "unticked"}


def without_options(text: str) -> str:
    for phrase, instead in PHRASES.items():
        text = text.replace(phrase, instead)
    return text


def for_a_form(message: str) -> str:
    """Keys are also called as their fields are: `timing = "answer"` becomes “Timing: answer”."""
    message = _NUMBERS.sub(r"a named number, \1, whose value is \2", without_options(message))
    return _SETTING.sub(_as_field, _RULING.sub(_as_question, message))


def label_of(key: str) -> str:
    return sentence(key.replace("_", " "))


def _as_field(found: re.Match[str]) -> str:
    if not found["key"]:
        return found[0]
    value = _SWITCHES.get(found["value"], found["value"].strip('"'))
    return f"“{label_of(found['key'])}: {value}”"


def _as_question(found: re.Match[str]) -> str:
    questions = {ruling.key: f"change the ruling “{ruling.question}”" for ruling in RULINGS}
    return questions.get(found[1], found[0])
