"""Keeps text as text in a spreadsheet, by the apostrophe that people type for that."""

import re

from faceeater.simcore.reading.words import FORMULA_START

# A formula, an error such as #N/A, or a number or a date such as (150) or 3/4.
_MISTAKEN = re.compile(rf"{FORMULA_START}|#|Err:|\(?\d[\d\s/.:)-]*$")


def as_text(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet or `as_typed` would take it for something else."""
    return f"'{text}" if _MISTAKEN.match(text.lstrip("'")) else text


def as_typed(text: str) -> str:
    """Without the apostrophe of `as_text`, which a spreadsheet keeps when it opens a CSV file."""
    return text.removeprefix("'") if _MISTAKEN.match(text.lstrip("'")) else text
