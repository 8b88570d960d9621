"""A document's sections as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from faceeater.reports.document import Block, Entries, Listing, Points, Section
from faceeater.reports.tables import Table

_FEWEST_FOR_CONTENTS = 4  # sections
_OPTION = r"--[a-z][a-z-]*"
_KEY = r"[a-z][\w-]*(?:[._]\w+)+(?:\([^)]*\))?(?:=-?[\w%]+(?:[.,]\w+)*)?"  # me.holds(red), rulings.ace=low
_TYPED = re.compile(rf"`[^`]*`|(?<![\w\"-])({_OPTION}|{_KEY})|([<*])")


def page(title: str, opening: str, sections: Iterable[Section]) -> str:
    """`opening` is Markdown already. A table's first column links to the entries below it."""
    taken, contents, parts = {_anchor(title)}, [], []
    for section in sections:
        if section.title and section.title != title:
            taken.add(_anchor(section.title))
            contents.append(f"[{section.title}](#{_anchor(section.title)})")
            parts.append(f"## {_prose(section.title)}")
        headings = {}
        for entry in (
            each for block in section.blocks if isinstance(block, Entries) for each in block.entries
        ):
            where = f" ({section.title.lower()})" if _anchor(entry.title) in taken else ""
            headings[entry.title] = _name(entry.title) + where
            taken.add(_anchor(headings[entry.title]))
        parts += _blocks(section.blocks, headings)
    top = [f"# {title}", opening, *[" · ".join(contents)] * (len(contents) >= _FEWEST_FOR_CONTENTS)]
    return "\n\n".join([*top, *parts]) + "\n"


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _blocks(blocks: Iterable[Block], headings: dict[str, str]) -> Iterator[str]:
    for block in blocks:
        match block:
            case str():
                yield _prose(block)
            case Points():
                yield "\n".join(f"- {_prose(point)}" for point in block.points)
            case Listing():
                yield f"```{block.label}\n{block.text.strip()}\n```"
            case Table():
                if block.title:
                    yield f"## {block.title}"
                if block.rows:
                    yield _table(block, headings)
            case Entries():
                for entry in block.entries:
                    yield f"### {headings[entry.title]}"
                    yield from _blocks(filter(None, [entry.tag, *entry.blocks]), {})
            case _:
                raise TypeError(f"No Markdown for {block!r}.")


def _table(table: Table, headings: dict[str, str]) -> str:
    lines = [_row(table.headings), _row(["--:" if numeric else "---" for numeric in table.numeric])]
    for first, *others in table.cells:
        name = _name(first.text)
        if first.text in headings:
            name = f"[{name}](#{_anchor(headings[first.text])})"
        lines.append(_row([name, *(_prose(cell.text) for cell in others)]))
    return "\n".join(lines)


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _name(text: str) -> str:
    """What is typed, such as a key or an option, is set as code."""
    return _prose(text) if text[0].isupper() else f"`{text}`"


def _prose(text: str) -> str:
    """Outside code, an option or a key becomes code, and a sign that Markdown would read is escaped."""
    return _TYPED.sub(lambda it: f"`{it[1]}`" if it[1] else rf"\{it[2]}" if it[2] else it[0], text)
