"""A glossary, laid out: a table for each chapter, and an entry for each word that has more to say."""

from collections.abc import Iterator, Sequence

from faceeater.analysis.describe.summary import ChapterRow, WordRow, as_text
from faceeater.reports.document import Block, Entries, Entry, Points, Section
from faceeater.reports.tables import Table
from faceeater.simcore.game.language.verbs import VERBS, Key
from faceeater.simcore.game.language.words import Sort


def chapter_sections(chapters: Sequence[ChapterRow], words: Sequence[WordRow]) -> Iterator[Section]:
    for chapter in chapters:
        rows = [row for row in words if row.kind == chapter.kind]
        yield Section(chapter.title, chapter.title, _chapter(chapter, rows))


def word_entry(row: WordRow) -> list[Block]:
    """A verb's keys, and any word's fine print."""
    blocks: list[Block] = []
    if row.kind == "verb":
        verb = VERBS[row.word]
        keys = [[name, key.meaning, _takes(key), _default(key)] for name, key in verb.keys.items()]
        shared = ", ".join(f"`{name}`" for name in verb.all_keys if name not in verb.keys)
        headings = ["Key", "Meaning", "Takes", "Default"]
        blocks += [Table(row.word, "", headings, keys, folded=False), f"It may also have {shared}."]
    return blocks + [Points("", row.fine_print)] * bool(row.fine_print)


def _chapter(chapter: ChapterRow, rows: Sequence[WordRow]) -> Iterator[Block]:
    columns = [
        {"Meaning": row.meaning, "Takes": row.keys if row.kind != "verb" else _names(row), **row.more}
        for row in rows
    ]
    headings = list(dict.fromkeys(heading for cells in columns for heading, cell in cells.items() if cell))
    yield Table(
        chapter.kind,
        "",
        [chapter.kind.capitalize(), *headings],
        [[row.word, *(cells.get(h, "") for h in headings)] for row, cells in zip(rows, columns, strict=True)],
        folded=False,
    )
    if chapter.notes:
        yield Points("", chapter.notes)
    entries = [Entry(row.word, row.meaning, blocks) for row in rows if (blocks := word_entry(row))]
    yield Entries(chapter.kind, entries)


def _names(verb: WordRow) -> str:
    return ", ".join(f"`{name}`" for name in VERBS[verb.word].keys)


def _takes(key: Key) -> str:
    if key.kind == "switch":
        return "`true`, `false`"
    if not key.choices:
        return "{:,} to {:,}".format(*key.bounds) + (', or `"all"`' if key.may_be_all else "")
    if key.field == "kind" and Sort.JOKER.word in key.choices:
        return "a kind of card" if Sort.PLACED.word in key.choices else "a kind of card, but not `placed`"
    if "leader" in key.choices:
        several = "a seat, `opponents` or `everyone`" if "opponents" in key.choices else "a seat"
        if "opponents" not in key.choices and "everyone" in key.choices:
            several += ", or `everyone`"
        return several if "me" in key.choices else f"{several}, but not `me`"
    return ", ".join(f"`{choice}`" for choice in key.choices)


def _default(key: Key) -> str:
    if key.default is None:
        return "none" if key.optional else "must be given"
    if key.may_be_all and key.default == key.bounds[1]:
        return '`"all"`'
    return "none" if key.default == "" else f"`{as_text(key.default)}`"
