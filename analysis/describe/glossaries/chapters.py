"""Reads the TOML files beside it, in which each table is a chapter.

A chapter has a `title`, and may have `notes`, `words`, and `fine_print` for some words. A word has its
meaning, or a list of that and its cells under the chapter's further `columns`.
"""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from faceeater.analysis.describe.summary import ChapterRow, WordRow
from faceeater.simcore.game.cards import PRINTED_BY_NAME, Card


class Glossary(NamedTuple):
    chapters: list[ChapterRow]
    words: list[WordRow]


@cache
def tables_of(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))


def read_glossary(name: str, from_records: Iterable[WordRow] = ()) -> Glossary:
    """A file's chapters. In each, the words that come from other records follow its own."""
    tables = tables_of(name)
    words = [*(word for kind, table in tables.items() for word in _own_words(kind, table)), *from_records]
    words.sort(key=lambda row: list(tables).index(row.kind))
    return Glossary(
        [ChapterRow(kind, table["title"], table.get("notes", [])) for kind, table in tables.items()],
        [replace(row, fine_print=tables[row.kind].get("fine_print", {}).get(row.word, [])) for row in words],
    )


def _own_words(kind: str, table: Mapping[str, Any]) -> Iterable[WordRow]:
    for word, entry in table.get("words", {}).items():
        meaning, *cells = [entry] if isinstance(entry, str) else entry
        yield WordRow(kind, word, "", meaning, dict(zip(table.get("columns", ()), cells, strict=False)))


def rulings_on(card: Card) -> list[str]:
    """Those of the printed card that it is, or is like, unless its effects were changed."""
    printed = PRINTED_BY_NAME.get(card.like or card.name)
    if not printed or card.blank or card.definition != printed.definition:
        return []
    rulings = (each for each in tables_of("printed_cards")["ruling"] if printed.name in each["cards"])
    return [point for ruling in rulings for point in ruling["points"]]
