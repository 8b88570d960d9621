"""`cards.pdf`: nine cards to a page."""

from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from faceeater.analysis.kit.faces import Face
from faceeater.analysis.kit.printing.card import HEIGHT, WIDTH, CardArtist
from faceeater.analysis.kit.printing.lettering import SANS, SMALLEST, Span
from faceeater.analysis.kit.printing.paper import INK, MUTED, Size, new_pdf

COLUMNS = ROWS = 3
PER_PAGE = COLUMNS * ROWS
MARK = 4 * mm  # beyond the cards; Letter leaves under 8 mm
CROSS = 1.2 * mm  # where cards meet, to cut by once the margins are gone


def cards_pdf(faces: Sequence[Face], artist: CardArtist, paper: Size, title: str, *, backs: bool) -> bytes:
    """Every copy of `faces`. With `backs`, each page is followed by its other side."""
    canvas = new_pdf(paper, title)
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if backs else "Simplex")
    sheets = sheets_for(faces)
    left, bottom = (paper[0] - COLUMNS * WIDTH) / 2, (paper[1] - ROWS * HEIGHT) / 2
    sides = "Both sides, turned on the long edge." if backs else "One side, to slip into sleeves."
    for number, sheet in enumerate(sheets, 1):
        canvas.translate(left, bottom)
        _draw_cut_marks(canvas)
        _draw_margin(canvas, artist, [f"Sheet {number} of {len(sheets)}", "Print at 100%.", sides])
        for face in _in_place(canvas, sheet, mirrored=False):
            artist.draw_front(canvas, face)
        canvas.showPage()
        if backs:
            canvas.translate(left, bottom)
            for _ in _in_place(canvas, sheet, mirrored=True):
                artist.draw_back(canvas)
            canvas.showPage()
    if not sheets:
        nothing = artist.lettering.set([Span("There is no card to add to the printed deck.", SANS, INK)], 12)
        nothing.draw(canvas, paper[0] / 2, paper[1] / 2, "centre")
    return canvas.getpdfdata()


def sheets_for(faces: Sequence[Face]) -> list[list[Face]]:
    copies = [face for face in faces for _ in range(face.copies)]
    return [copies[start : start + PER_PAGE] for start in range(0, len(copies), PER_PAGE)]


def _in_place(canvas: Canvas, sheet: Sequence[Face], *, mirrored: bool) -> Iterator[Face]:
    """Each card, with the origin at its corner. Turning the paper over swaps left and right."""
    for place, face in enumerate(sheet):
        row, column = divmod(place, COLUMNS)
        canvas.saveState()
        canvas.translate((COLUMNS - 1 - column if mirrored else column) * WIDTH, (ROWS - 1 - row) * HEIGHT)
        yield face
        canvas.restoreState()


def _draw_cut_marks(canvas: Canvas) -> None:
    xs = [column * WIDTH for column in range(COLUMNS + 1)]
    ys = [row * HEIGHT for row in range(ROWS + 1)]
    canvas.setStrokeColor(MUTED)
    canvas.setLineWidth(0.3)
    for x in xs:
        for y in ys:
            west, east = (MARK if x == edge else CROSS for edge in (xs[0], xs[-1]))
            south, north = (MARK if y == edge else CROSS for edge in (ys[0], ys[-1]))
            canvas.line(x - west, y, x + east, y)
            canvas.line(x, y - south, x, y + north)


def _draw_margin(canvas: Canvas, artist: CardArtist, remarks: Sequence[str]) -> None:
    """Up the left margin, one beside each row of cards."""
    canvas.saveState()
    canvas.rotate(90)
    for row, remark in enumerate(remarks):
        text = artist.lettering.set([Span(remark, SANS, MUTED)], SMALLEST)
        text.draw(canvas, (row + 0.5) * HEIGHT, text.height + 1 * mm, "centre")
    canvas.restoreState()
