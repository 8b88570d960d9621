"""Holds the output that a page shows against what a command printed. In the page, `...` marks a cut.

The suite plays too few games to give the page's figures or verdicts. So a line passes if each of its phrases
was printed, or else stands in the product's source. At full size, the whole line must have been printed.
"""

import ast
import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from faceeater.analysis.goals.cards import VERDICTS
from faceeater.simcore.game.call_words import spell
from faceeater.simcore.game.cards import PRINTED_BY_NAME
from faceeater.simcore.scenario.policy import PANEL

ROOT = Path(__file__).parents[1]
CUT = "..."
FIGURE = r"[-+]?\d[\d,.]*%?"
# What the product puts between the phrases of its source.
FILLING = [*map(spell, range(1, 11)), *VERDICTS, *PANEL, *PRINTED_BY_NAME, "is", "are", "and"]


def squeezed(text: str) -> str:
    return " ".join(text.split())


def lines_not_printed(shown: str, printed: str) -> list[str]:
    printed = squeezed(printed)
    return [
        line for line in shown.splitlines() if any(squeezed(part) not in printed for part in line.split(CUT))
    ]


def phrases_not_known(shown: str, printed: str, own_cards: Collection[str]) -> list[str]:
    """A command that is offered is left out: what it names depends on the verdicts."""
    filling = "|".join(map(re.escape, sorted([*FILLING, *own_cards], key=len, reverse=True)))
    gaps = re.compile(rf"\b(?:{filling})\b|{FIGURE}|[^\w' -]| {{2,}}")
    lines = [line for line in lines_not_printed(shown, printed) if not line.startswith("    faceeater ")]
    phrases = [phrase.strip("- ").lower() for line in lines for phrase in gaps.split(line)]
    printed = squeezed(printed).lower()
    return [phrase for phrase in phrases if phrase not in printed and phrase not in source_strings()]


@cache
def source_strings() -> str:
    """Those that the commands' documents could print, so not their docstrings."""
    strings = []
    for path in [*ROOT.glob("analysis/**/*.py"), *ROOT.glob("simcore/measures/*.py")]:
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        strings += [str(n.value) for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
    return "\n".join(strings).lower()
