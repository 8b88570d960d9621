"""Sets text in lines. Nothing is read as markup, and a sign that no font has becomes a box, and is noted."""

import hashlib
import io
import re
import struct
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple

from arabic_reshaper import ArabicReshaper
from bidi import get_display
from reportlab.lib.colors import Color
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from faceeater.simcore.reading.files import read_bytes
from faceeater.simcore.reading.words import refuse

SANS, BOLD, SERIF = FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif-Bold")
SMALLEST = 7.0  # points
LEADING = 1.19
NARROWING = 0.9  # DejaVu is a wide face, and this is the width of its condensed cut
BOX = "□"
MAX_FONT_BYTES = 100_000_000

# The font has no glyph for the one ligature that is optional.
_ARABIC = ArabicReshaper({"delete_harakat": False, "ARABIC LIGATURE ALLAH": False})

Align = Literal["left", "centre", "right"]


class Span(NamedTuple):
    """Words in one font and ink. A space parts them from the next span's."""

    text: str
    font: str
    ink: Color


class Run(NamedTuple):
    """Signs that one font has, from left to right."""

    text: str
    font: str
    ink: Color


@dataclass(frozen=True)
class Text:
    """Lines that are ready to draw."""

    lines: Sequence[Sequence[Run]]
    size: float
    splits_a_word: bool

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    @property
    def width(self) -> float:
        return max((_width(line, self.size) for line in self.lines), default=0)

    def parts(self, most: int) -> Iterator["Text"]:
        """Itself in pieces of at most this many lines."""
        for start in range(0, len(self.lines), most):
            yield replace(self, lines=self.lines[start : start + most])

    def draw(self, canvas: Canvas, x: float, top: float, align: Align = "left") -> None:
        """`x` is the left edge, the middle or the right edge, as `align` says."""
        for number, line in enumerate(self.lines):
            start = x - _width(line, self.size) * {"left": 0, "centre": 0.5, "right": 1}[align]
            text = canvas.beginText(start, top - self.size * (number * LEADING + 0.95))
            text.setHorizScale(100 * NARROWING)
            for run in line:
                text.setFont(run.font, self.size)
                text.setFillColor(run.ink)
                text.textOut(run.text)
            canvas.drawText(text)


class Lettering:
    """The kit's fonts, with the user's own for the signs that they lack."""

    def __init__(self, font: Path | None = None) -> None:
        _register_own_fonts()
        self._fallbacks = [BOLD, SANS, _register(font)] if font else [BOLD, SANS]
        self._fonts: dict[tuple[str, str], str | None] = {}
        self._widths: dict[tuple[str, str], float] = {}  # at 1 pt; fitting tries the same words at many sizes

    @property
    def missing(self) -> list[str]:
        """The signs so far that were set as a box."""
        return list(dict.fromkeys(sign for (sign, _), font in self._fonts.items() if font is None))

    def set(self, spans: Sequence[Span], size: float, width: float = float("inf")) -> Text:
        """As many lines as the spans need. Only a word that is wider than a line is split."""
        spans = [span._replace(text=_joined(span.text)) for span in spans]
        lines: list[list[tuple[Span, str]]] = []
        room, splits = 0.0, False
        for span in spans:
            space = self._measure(" ", span, size)
            for word in filter(None, re.split(r"[ \t\r\n]", span.text)):
                pieces = self._pieces(word, span, size, width)
                splits |= len(pieces) > 1
                for place, piece in enumerate(pieces):
                    needed = self._measure(piece, span, size)
                    if not lines or place > 0 or needed > room:
                        lines.append([])
                        room = width
                    lines[-1].append((span, piece))
                    room -= needed + space
        return Text([list(self._line(words)) for words in lines], size, splits)

    def _line(self, words: Sequence[tuple[Span, str]]) -> Iterator[Run]:
        phrases = [(span, [word for _, word in own]) for span, own in groupby(words, lambda pair: pair[0])]
        for place, (span, phrase) in enumerate(phrases, 1):
            text = _as_seen(" ".join(phrase), span.text)
            yield from self._runs(text if place == len(phrases) else f"{text} ", span)

    def _pieces(self, word: str, span: Span, size: float, width: float) -> list[str]:
        if self._measure(word, span, size) <= width:
            return [word]
        pieces = [""]
        for sign in word:
            if self._measure(pieces[-1] + sign, span, size) > width:
                pieces.append("")
            pieces[-1] += sign
        return pieces

    def _measure(self, text: str, span: Span, size: float) -> float:
        if (text, span.font) not in self._widths:
            self._widths[text, span.font] = _width(list(self._runs(text, span)), 1)
        return size * self._widths[text, span.font]

    def _runs(self, text: str, span: Span) -> Iterator[Run]:
        for font, signs in groupby(text, lambda sign: self._font_for(sign, span.font)):
            run = "".join(signs)
            yield Run(run, font, span.ink) if font else Run(BOX * len(run), SANS, span.ink)

    def _font_for(self, sign: str, wanted: str) -> str | None:
        if (sign, wanted) not in self._fonts:
            fonts = (font for font in (wanted, *self._fallbacks) if _glyphs(font).get(ord(sign)))
            self._fonts[sign, wanted] = next(fonts, None)
        return self._fonts[sign, wanted]


def _width(runs: Sequence[Run], size: float) -> float:
    return NARROWING * sum(pdfmetrics.stringWidth(run.text, run.font, size) for run in runs)


def _joined(text: str) -> str:
    """With each Arabic letter in the form that joins its neighbours."""
    return text if text.isascii() else str(_ARABIC.reshape(text))


def _as_seen(line: str, whole: str) -> str:
    """A line of `whole` from left to right, though it be in Hebrew or Arabic."""
    if whole.isascii():
        return line
    directions = Counter(map(unicodedata.bidirectional, whole))
    leftward = directions["R"] + directions["AL"]
    if not leftward:
        return line
    return str(get_display(line, base_dir="R" if leftward > directions["L"] else "L"))


def _glyphs(font: str) -> dict[int, int]:
    registered = pdfmetrics.getFont(font)
    assert isinstance(registered, TTFont)
    return registered.face.charToGlyph


@cache
def _register_own_fonts() -> None:
    """Matplotlib ships them. It is not imported, which would take longer than drawing the cards."""
    matplotlib = find_spec("matplotlib")
    assert matplotlib and matplotlib.origin
    folder = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf"
    for name in FONTS:
        pdfmetrics.registerFont(TTFont(name, str(folder / f"{name}.ttf")))


def _register(path: Path) -> str:
    content = read_bytes(path, MAX_FONT_BYTES, "a TrueType font")
    name = hashlib.sha256(content).hexdigest()
    try:
        pdfmetrics.registerFont(TTFont(name, io.BytesIO(content)))
    except (TTFError, struct.error, LookupError, ValueError) as error:
        refuse(
            "--font", f"{path} cannot be put in a PDF ({error}). Give a TrueType font, a .ttf or .ttc file."
        )
    return name
