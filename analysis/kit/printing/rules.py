"""`rules.pdf`: the rulebook in two columns, in the largest type that keeps it to one sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from faceeater.analysis.kit.printing.lettering import BOLD, SANS, SERIF, SMALLEST, Lettering, Span, Text
from faceeater.analysis.kit.printing.paper import (
    BLUE,
    CHANGE_MARK,
    FAINT,
    INK,
    MARGIN,
    MUTED,
    RED,
    Heading,
    Size,
    new_pdf,
)
from faceeater.analysis.kit.rulebook import Chapter, Passage, Sentence

COLUMNS = 2
GUTTER = 6 * mm
USUAL_PAGES = 2
SIZES = (9.5, 9.25, 9, 8.75, 8.5, 8.25, 8, 7.75, 7.5, 7.25, SMALLEST)


@dataclass(frozen=True)
class Placed:
    column: int  # counted through all the pages
    top: float
    text: Text
    is_title: bool


def rules_pdf(
    chapters: Sequence[Chapter], lettering: Lettering, paper: Size, name: str, facts: str
) -> tuple[bytes, int]:
    """The file, and its pages: more than two only if the smallest type needs them."""
    width = (paper[0] - 2 * MARGIN - GUTTER) / COLUMNS
    subtitle = [Span(f"How to play. {facts}", SANS, MUTED)]
    if any(passage.lead.changed for chapter in chapters for passage in chapter.passages):
        subtitle.append(Span(f"{CHANGE_MARK} marks what differs from the printed game.", SANS, RED))
    heading = Heading(lettering, paper, name, subtitle)
    for size in SIZES:
        placed = list(_flow(chapters, lettering, size, width, heading.bottom, paper[1] - MARGIN))
        if (pages := placed[-1].column // COLUMNS + 1) <= USUAL_PAGES:
            break
    canvas = new_pdf(paper, f"{name}: rules")
    heading.draw(canvas)
    for page in range(pages):
        for part in (part for part in placed if part.column // COLUMNS == page):
            _draw(canvas, part, MARGIN + part.column % COLUMNS * (width + GUTTER), width)
        number = lettering.set([Span(f"{page + 1} of {pages}", SANS, MUTED)], SMALLEST)
        number.draw(canvas, paper[0] / 2, MARGIN - 1 * mm, "centre")
        canvas.showPage()
    return canvas.getpdfdata(), pages


def _flow(
    chapters: Sequence[Chapter], lettering: Lettering, size: float, width: float, first_top: float, top: float
) -> Iterator[Placed]:
    """Down each column in turn. A title stays with its first passage, and only a long passage is split."""
    column, y = 0, first_top
    for chapter in chapters:
        title: Text | None = lettering.set([Span(chapter.title, SERIF, BLUE)], size + 2, width)
        for passage in chapter.passages:
            for text in lettering.set(list(_spans(passage)), size, width).parts(12):
                above = title.height + size / 2 if title else 0
                if y - above - text.height < MARGIN + 2 * mm:
                    column += 1
                    y = first_top if column < COLUMNS else top
                if title:
                    yield Placed(column, y, title, is_title=True)
                yield Placed(column, y - above, text, is_title=False)
                y, title = y - above - text.height, None
            y -= size / 3
        y -= size / 2


def _spans(passage: Passage) -> Iterator[Span]:
    lead, changed = passage.lead
    yield _span(Sentence(lead if lead.endswith(("?", "!", ".")) else f"{lead}.", changed), BOLD)
    yield from (_span(sentence, SANS) for sentence in passage.sentences)


def _span(sentence: Sentence, font: str) -> Span:
    if sentence.changed:
        return Span(f"{CHANGE_MARK}\N{NO-BREAK SPACE}{sentence.text}", font, RED)
    return Span(sentence.text, font, INK)


def _draw(canvas: Canvas, part: Placed, x: float, width: float) -> None:
    part.text.draw(canvas, x, part.top)
    if part.is_title:
        canvas.setStrokeColor(FAINT)
        canvas.setLineWidth(0.5)
        canvas.line(x, part.top - part.text.height - 1, x + width, part.top - part.text.height - 1)
