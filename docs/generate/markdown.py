"""A document's sections as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from faceeater.reports.document import Block, Entries, Listing, Points, Section
from faceeater.reports.tables import Table

_FEWEST_FOR_CONTENTS = 4  # sections
_CODE_OR_OPTION = re.compile(r"`[^`]*`|(?<![\w-])(--[a-z][a-z-]*)|([<*])")


class _Anchors:
    """Those that GitHub gives the headings of one page. A repeated one is numbered."""

    def __init__(self) -> None:
        self.given: list[str] = []

    def next(self, heading: str) -> str:
        anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        self.given.append(anchor)
        return f"{anchor}-{earlier}" if (earlier := self.given.count(anchor) - 1) else anchor


def page(title: str, opening: str, sections: Iterable[Section]) -> str:
    """`opening` is Markdown already. A table's first column links to the entries below it."""
    anchors, contents, parts = _Anchors(), [], []
    anchors.next(title)
    for section in sections:
        if section.title and section.title != title:
            contents.append(f"[{section.title}](#{anchors.next(section.title)})")
            parts.append(f"## {_prose(section.title)}")
        entries = [entry for block in section.blocks if isinstance(block, Entries) for entry in block.entries]
        links = {entry.title: anchors.next(entry.title) for entry in entries}
        parts += _blocks(section.blocks, links)
    top = [f"# {title}", opening, *[" · ".join(contents)] * (len(contents) >= _FEWEST_FOR_CONTENTS)]
    return "\n\n".join([*top, *parts]) + "\n"


def _blocks(blocks: Iterable[Block], links: dict[str, str]) -> Iterator[str]:
    for block in blocks:
        match block:
            case str():
                yield _prose(block)
            case Points():
                yield "\n".join(f"- {_prose(point)}" for point in block.points)
            case Listing():
                yield f"```{block.label}\n{block.text.strip()}\n```"
            case Table():
                yield from [_prose(f"{block.title}.")] * bool(block.title and block.rows)
                yield from [_table(block, links)] * bool(block.rows)
            case Entries():
                for entry in block.entries:
                    yield f"### {_name(entry.title)}"
                    yield from _blocks(filter(None, [entry.tag, *entry.blocks]), {})
            case _:
                raise TypeError(f"No Markdown for {block!r}.")


def _table(table: Table, links: dict[str, str]) -> str:
    lines = [_row(table.headings), _row(["--:" if numeric else "---" for numeric in table.numeric])]
    for first, *others in table.cells:
        name = f"[{_name(first.text)}](#{links[first.text]})" if first.text in links else _name(first.text)
        lines.append(_row([name, *(_prose(cell.text) for cell in others)]))
    return "\n".join(lines)


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _name(text: str) -> str:
    """What is typed, such as a key or an option, is set as code."""
    return _prose(text) if text[0].isupper() else f"`{text}`"


def _prose(text: str) -> str:
    """Outside code, an option becomes code, and a sign that Markdown would read is escaped."""
    return _CODE_OR_OPTION.sub(lambda it: f"`{it[1]}`" if it[1] else rf"\{it[2]}" if it[2] else it[0], text)
