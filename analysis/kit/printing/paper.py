"""What the kit's PDFs share: their inks, their heading, and how one is begun."""

from collections.abc import Sequence

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from faceeater.analysis.kit.printing.lettering import SANS, SERIF, Lettering, Span
from faceeater.simcore import VERSION

Size = tuple[float, float]

INK = HexColor("#1d2228")
MUTED = HexColor("#555d67")
FAINT = HexColor("#b9bec5")
RED = HexColor("#c2381a")
GREEN = HexColor("#00805d")
BLUE = HexColor("#0066a6")
GOLD = HexColor("#996b00")  # yellow that can be read as type
YELLOW = HexColor("#f2c200")
PURPLE = HexColor("#8a3f9e")

CHANGE_MARK = "◆"
MARGIN = 12 * mm


class Heading:
    """The scenario's name at the top of a page, with a few words below it."""

    def __init__(self, lettering: Lettering, paper: Size, name: str, below: Sequence[Span]) -> None:
        width, self._top = paper[0] - 2 * MARGIN, paper[1] - MARGIN
        titles = [lettering.set([Span(name, SERIF, INK)], size, width) for size in (22, 17, 13)]
        self._title = next((title for title in titles if len(title.lines) == 1), titles[-1])
        self._below = lettering.set(below, 8.5, width)
        self.bottom = self._top - self._title.height - self._below.height - 5 * mm

    def draw(self, canvas: Canvas) -> None:
        self._title.draw(canvas, MARGIN, self._top)
        self._below.draw(canvas, MARGIN, self._top - self._title.height - 1 * mm)


def new_pdf(size: Size, title: str) -> Canvas:
    """A PDF that prints at its true size, and is the same bytes whenever it is made."""
    canvas = Canvas("", pagesize=size, invariant=True, initialFontName=SANS)  # type: ignore[arg-type]
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator(f"faceeater {VERSION}")
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas
