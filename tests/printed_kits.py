"""Reads a kit's PDFs back, sign by sign."""

import ctypes
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

EXAMPLES = Path(__file__).parents[1] / "examples"
EDITION = Path(__file__).with_name("edition.toml")
MM = 72 / 25.4
WIDTH, HEIGHT = 63 * MM, 88 * MM


class Sign(NamedTuple):
    """Its box is in points from the top left corner of its page, or of its card."""

    text: str
    font: str
    size: float
    upright: bool
    left: float
    top: float
    right: float
    bottom: float

    def seen_from(self, x, y):
        return Sign(*self[:4], self.left - x, self.top - y, self.right - x, self.bottom - y)


class Page(NamedTuple):
    width: float
    height: float
    signs: list[Sign]


class Card(NamedTuple):
    """The type in one place of a page's grid. `text` has no spaces."""

    page: int
    row: int
    column: int
    signs: list[Sign]
    text: str

    @property
    def title(self):
        return joined(sign for sign in self.signs if "Serif" in sign.font)

    @property
    def corner(self):
        """What shows of it in a fan."""
        return joined(sign for sign in self.signs if sign.right < 13 * MM and sign.bottom < 20 * MM)


def squeezed(text):
    """Without spaces, so that where the lines break makes no difference."""
    return "".join(text.split())


def joined(signs):
    return "".join(sign.text for sign in signs)


def pages_of(path):
    return _pages(path.read_bytes())


def text_of(path):
    return joined(sign for page in pages_of(path) for sign in page.signs)


def cards_of(path):
    """Fronts and backs, on a grid of three by three in the middle of each page."""
    return _cards(path.read_bytes())


def fronts_of(path):
    return [card for card in cards_of(path) if "Inhand:" in card.text]


@cache
def _pages(content):
    with pypdfium2.PdfDocument(content) as pdf:
        return [Page(*page.get_size(), list(_signs(page))) for page in pdf]


def _signs(page):
    text, height = page.get_textpage(), page.get_height()
    font, matrix = ctypes.create_string_buffer(100), raw.FS_MATRIX()
    for at in range(text.count_chars()):
        if not (sign := chr(raw.FPDFText_GetUnicode(text, at))).isspace():
            raw.FPDFText_GetFontInfo(text, at, font, len(font), None)
            raw.FPDFText_GetMatrix(text, at, matrix)
            left, bottom, right, top = text.get_charbox(at, loose=True)
            size = raw.FPDFText_GetFontSize(text, at)
            yield Sign(
                sign, font.value.decode(), size, matrix.a > 0, left, height - top, right, height - bottom
            )


@cache
def _cards(content):
    places = {}
    for number, page in enumerate(_pages(content), 1):
        left, top = (page.width - 3 * WIDTH) / 2, (page.height - 3 * HEIGHT) / 2
        for sign in page.signs:
            row, column = int((sign.top - top) // HEIGHT), int((sign.left - left) // WIDTH)
            if 0 <= row < 3 and 0 <= column < 3:
                on_card = sign.seen_from(left + column * WIDTH, top + row * HEIGHT)
                places.setdefault((number, row, column), []).append(on_card)
    return [Card(*place, signs, joined(signs)) for place, signs in places.items()]
