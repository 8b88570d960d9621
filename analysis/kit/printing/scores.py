"""The score sheet, on paper and as a workbook that `playtests` reads."""

import io
from collections.abc import Iterator, Sequence
from itertools import accumulate

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from faceeater.analysis.kit.printing.lettering import BOLD, SANS, Lettering, Span
from faceeater.analysis.kit.printing.paper import FAINT, INK, MARGIN, MUTED, Heading, Size, new_pdf
from faceeater.simcore.game.wording.rules import rule_sentences
from faceeater.simcore.notes import printable
from faceeater.simcore.scenario.scenario import Scenario

KEYS = ("Game", "Round")
EXTRAS = ("Set down", "Went out", "Round minutes")
TOTAL = "Total"
WORKBOOK_GAMES = 20
HEADINGS_HEIGHT, ROUND_HEIGHT, TOTAL_HEIGHT = 13 * mm, 19 * mm, 9 * mm
SCORE_HEIGHT = 6.5 * mm  # at the foot of a round's box; points are jotted above it as they land


def scores_pdf(scenario: Scenario, lettering: Lettering, paper: Size) -> bytes:
    """As many whole games as one page takes, or one game on as many pages as it takes."""
    jotting = "Jot points down as they land, and put the round's sum below the dotted line."
    subtitle = [Span(" ".join(["Score sheet.", jotting, *_instructions(scenario)]), SANS, MUTED)]
    heading = Heading(lettering, paper, scenario.name, subtitle)
    room = heading.bottom - MARGIN - HEADINGS_HEIGHT
    rounds = scenario.rules.rounds_per_game
    games = max(1, int(room // (rounds * ROUND_HEIGHT + TOTAL_HEIGHT)))
    round_height = min(2 * ROUND_HEIGHT, max(ROUND_HEIGHT, (room / games - TOTAL_HEIGHT - 0.1) / rounds))
    own = (paper[0] - 2 * MARGIN - 78 * mm) / scenario.players
    widths = [12 * mm, 12 * mm, *[own] * scenario.players, 22 * mm, 17 * mm, 15 * mm]
    edges = list(accumulate(widths, initial=MARGIN))
    canvas, top = new_pdf(paper, f"{scenario.name}: score sheet"), 0.0
    for _, label in _rows(scenario, games):
        height = TOTAL_HEIGHT if label == TOTAL else round_height
        if top - height < MARGIN:
            if top:
                canvas.showPage()
            heading.draw(canvas)
            _draw_row(
                canvas, lettering, _headings(scenario), edges, heading.bottom, HEADINGS_HEIGHT, heavy=True
            )
            top = heading.bottom - HEADINGS_HEIGHT
        _draw_row(canvas, lettering, ["", str(label)], edges, top, height, heavy=label == TOTAL)
        top -= height
        if label != TOTAL:
            canvas.setDash(1, 2)
            canvas.line(edges[len(KEYS)], top + SCORE_HEIGHT, edges[-1 - len(EXTRAS)], top + SCORE_HEIGHT)
            canvas.setDash()
    return canvas.getpdfdata()


def scores_workbook(scenario: Scenario) -> bytes:
    """Only the games that are filled in count, so it may be read at any time."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Scores"
    headings = _headings(scenario)
    for text in (f"Score sheet: {printable(scenario.name)}", " ".join(_instructions(scenario))):
        sheet.append([text])
    sheet.append(headings)
    seats = range(len(KEYS) + 1, len(KEYS) + scenario.players + 1)
    for row, (game, label) in enumerate(_rows(scenario, WORKBOOK_GAMES), 4):
        first = row - scenario.rules.rounds_per_game
        spans = [f"{column}{first}:{column}{row - 1}" for column in map(get_column_letter, seats)]
        sums = [f'=IF(COUNT({span}),SUM({span}),"")' for span in spans] if label == TOTAL else []
        sheet.append([game, label, *sums])
    line = Side(style="thin", color=FAINT.hexval()[2:])
    for cells in sheet.iter_rows(min_row=3):
        for cell in cells:
            cell.border, cell.alignment = Border(line, line, line, line), Alignment(horizontal="center")
            if cells[1].value in (KEYS[1], TOTAL):
                cell.font, cell.fill = Font(name="Calibri", bold=True), PatternFill("solid", fgColor="f1efe9")
    for column in range(len(KEYS) + 1, len(headings) + 1):
        sheet.column_dimensions[get_column_letter(column)].width = 13 if column in seats else 18
    sheet["A1"].font = Font(name="Calibri", bold=True, size=14)
    sheet["A2"].alignment = Alignment(wrap_text=True, vertical="top")
    sheet.merge_cells(start_row=2, end_row=2, start_column=1, end_column=len(headings))
    sheet.row_dimensions[2].height = 48
    sheet.freeze_panes, sheet.print_title_rows = "C4", "3:3"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToHeight = 0
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _headings(scenario: Scenario) -> list[str]:
    return [*KEYS, *(f"Player {seat}" for seat in range(1, scenario.players + 1)), *EXTRAS]


def _instructions(scenario: Scenario) -> Iterator[str]:
    yield "Put names over the players' columns."
    yield "Write each round's own score, swaps included, and 0 for nothing."
    yield "Set down and Went out take names or nobody, and like the minutes are optional."
    yield "Leave out a round that voids the game."
    if scenario.rules.starting_scores:
        yield f"{rule_sentences(scenario.rules)['starting_scores']} Add that to their totals."


def _rows(scenario: Scenario, games: int) -> Iterator[tuple[int, int | str]]:
    for game in range(1, games + 1):
        yield from ((game, number) for number in range(1, scenario.rules.rounds_per_game + 1))
        yield game, TOTAL


def _draw_row(
    canvas: Canvas,
    lettering: Lettering,
    labels: Sequence[str],
    edges: Sequence[float],
    top: float,
    height: float,
    *,
    heavy: bool,
) -> None:
    canvas.setStrokeColor(MUTED)
    canvas.setLineWidth(0.3)
    canvas.grid(list(edges), [top, top - height])
    if heavy:
        canvas.setLineWidth(1.2)
        canvas.line(edges[0], top - height, edges[-1], top - height)
    for label, left, right in zip(labels, edges, edges[1:], strict=False):
        text = lettering.set([Span(label, BOLD, INK)], 8, right - left - 1 * mm)
        text.draw(canvas, (left + right) / 2, top - 1.5 * mm, "centre")
