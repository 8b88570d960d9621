"""One card's front and back. Each is drawn with its lower left corner at the origin."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from faceeater.analysis.kit.faces import COLOUR_NAMES, Face, Kind
from faceeater.analysis.kit.printing.emblems import draw_emblem, draw_rosette, draw_suit, ink_of
from faceeater.analysis.kit.printing.lettering import BOLD, SANS, SERIF, SMALLEST, Lettering, Span, Text
from faceeater.analysis.kit.printing.paper import CHANGE_MARK, FAINT, INK, MUTED
from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.words import show

WIDTH, HEIGHT = 63 * mm, 88 * mm
FRAME = 2.6 * mm  # what a crooked cut may take
LEFT, RIGHT, TOP, BOTTOM = 4.8 * mm, WIDTH - 4.8 * mm, HEIGHT - 4.8 * mm, 4.2 * mm
MEASURE = RIGHT - LEFT
EMBLEM = 2.3 * mm  # its radius in the corner
BESIDE_EMBLEM = 2 * EMBLEM + 1.4 * mm
GAP = 1.5 * mm
FOOT = 3.4 * mm
ROSETTES = (6 * mm, 14 * mm)  # the least and the greatest radius
TITLE_SIZES = (14, 13, 12, 11, 10, 9, 8, SMALLEST)
TEXT_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, SMALLEST)

_FOUR = [(across, up) for across in (-1, 1) for up in (-1, 1)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = [(across, up) for across in (-1, 1) for up in (-1, -1 / 3, 1 / 3, 1)]
_PIPS: dict[str, Sequence[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _FOUR,
    "5": [*_FOUR, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, 1 / 2)],
    "8": [*_SIX, (0, 1 / 2), (0, -1 / 2)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, 2 / 3), (0, -2 / 3)],
}
_MODE = re.compile(r" (?=\(\d\) )")


@dataclass(frozen=True)
class Words:
    """The type on a card that has a text."""

    when: Text
    title: Text
    paragraphs: Sequence[Text]
    answers: Text

    @property
    def head(self) -> float:
        return max(self.when.height, 2 * EMBLEM)

    @property
    def spare(self) -> float:
        """The height that is left between the text and the answers."""
        parts = [self.head, self.title.height, self.answers.height, FOOT]
        text = sum(paragraph.height + _parting(paragraph) for paragraph in self.paragraphs)
        return TOP - BOTTOM - sum(parts) - text - 3 * GAP


class CardArtist:
    """Draws the cards of one deck, having fitted their words."""

    def __init__(self, faces: Sequence[Face], lettering: Lettering) -> None:
        self.lettering = lettering
        fitted = {face: self._fit(face) for face in faces if face.kind is not Kind.REGULAR}
        if too_long := [show(face.name) for face, words in fitted.items() if words.spare < 0]:
            raise InputError(
                f"The words of {', '.join(too_long)} do not fit on a card, even at {SMALLEST:g} pt. "
                "Shorten the name, or give the card fewer modes, effects or conditions."
            )
        self._words = {face.name: words for face, words in fitted.items()}

    def draw_front(self, canvas: Canvas, face: Face) -> None:
        canvas.setStrokeColor(ink_of(face))
        canvas.setLineWidth(0.6)
        canvas.roundRect(FRAME, FRAME, WIDTH - 2 * FRAME, HEIGHT - 2 * FRAME, 2.2 * mm)
        if face.kind is Kind.REGULAR:
            self._draw_pips(canvas, face)
            self._draw_corners(canvas, face)
        else:
            self._draw_worded(canvas, face, self._words[face.name])

    def draw_back(self, canvas: Canvas) -> None:
        """It has no border, which would show how far a printer's two sides are out of true."""
        x, y = WIDTH / 2, HEIGHT / 2
        canvas.setStrokeColor(FAINT)
        canvas.setLineWidth(0.5)
        for radius in (17 * mm, 18 * mm):
            canvas.circle(x, y, radius)
        for place, colour in enumerate(COLOUR_NAMES):
            across = (place - 1.5) * 4.6 * mm
            draw_suit(canvas, colour, x + across, y + 7 * mm, 1.5 * mm, solid=False)
            draw_suit(canvas, colour, x - across, y - 7 * mm, 1.5 * mm, solid=False)
        name = self.lettering.set([Span("FaceEater", SERIF, MUTED)], 15)
        name.draw(canvas, x, y + name.height / 2, "centre")

    def _fit(self, face: Face) -> Words:
        """The largest type that fits, or else the smallest. Modes run on only if they must."""
        when = self.lettering.set([Span(face.when, BOLD, ink_of(face))], SMALLEST, MEASURE - BESIDE_EMBLEM)
        answers = self.lettering.set([Span(face.answers, SANS, MUTED)], SMALLEST, MEASURE)
        for title, parts in product(self._titles(face), (_MODE.split(face.text), [face.text])):
            for size in (size for size in TEXT_SIZES if size <= title.size):
                paragraphs = [self.lettering.set([Span(part, SANS, INK)], size, MEASURE) for part in parts]
                if (words := Words(when, title, paragraphs, answers)).spare >= 0:
                    return words
        return words

    def _titles(self, face: Face) -> Iterator[Text]:
        """From large to small, but not so large that it takes three lines or splits a word."""
        for size in TITLE_SIZES:
            title = self.lettering.set([Span(face.title, SERIF, INK)], size, MEASURE)
            if size <= 10 or (len(title.lines) <= 2 and not title.splits_a_word):
                yield title

    def _draw_worded(self, canvas: Canvas, face: Face, words: Words) -> None:
        middle = TOP - words.head / 2
        draw_emblem(canvas, face, LEFT + EMBLEM, middle, EMBLEM)
        words.when.draw(canvas, LEFT + BESIDE_EMBLEM, middle + words.when.height / 2)
        top = TOP - words.head - GAP / 2
        words.title.draw(canvas, LEFT, top)
        top -= words.title.height + GAP / 2
        canvas.line(LEFT, top, RIGHT, top)
        top -= GAP
        for paragraph in words.paragraphs:
            paragraph.draw(canvas, LEFT, top)
            top -= paragraph.height + _parting(paragraph)
        if (radius := min(words.spare / 2 - GAP, ROSETTES[1])) >= ROSETTES[0]:
            draw_rosette(canvas, face.name, ink_of(face), WIDTH / 2, top - words.spare / 2, radius)
            draw_emblem(canvas, face, WIDTH / 2, top - words.spare / 2, radius / 3, solid=False)
        words.answers.draw(canvas, LEFT, BOTTOM + FOOT + GAP / 2 + words.answers.height)
        canvas.setStrokeColor(FAINT)
        canvas.line(LEFT, BOTTOM + FOOT, RIGHT, BOTTOM + FOOT)
        self._in_hand(face).draw(canvas, RIGHT, BOTTOM + FOOT - 0.5 * mm, "right")
        if face.change:
            mark = Span(f"{CHANGE_MARK} {face.change.capitalize()}", BOLD, INK)
            self.lettering.set([mark], SMALLEST).draw(canvas, LEFT, BOTTOM + FOOT - 0.5 * mm)

    def _draw_pips(self, canvas: Canvas, face: Face) -> None:
        ink = ink_of(face)
        for across, up in _PIPS.get(face.rank, ()):
            x, y = WIDTH / 2 + across * 9.5 * mm, HEIGHT / 2 + up * 24 * mm
            draw_suit(canvas, face.colour, x, y, 4.5 * mm, solid=False)
        if face.rank not in _PIPS:
            draw_rosette(canvas, face.rank, ink, WIDTH / 2, HEIGHT / 2, 19 * mm)
            letter = self.lettering.set([Span(face.rank, SERIF, ink)], 32)
            letter.draw(canvas, WIDTH / 2, HEIGHT / 2 + letter.height / 2, "centre")

    def _draw_corners(self, canvas: Canvas, face: Face) -> None:
        """Whichever way up the card is held, its rank and shape are in the strip that shows in a fan."""
        ink = ink_of(face)
        index = self.lettering.set([Span(face.rank, SERIF, ink)], 20)
        name = self.lettering.set([Span(COLOUR_NAMES[face.colour].capitalize(), BOLD, ink)], SMALLEST)
        x, in_hand = LEFT + 3.3 * mm, self._in_hand(face)
        canvas.saveState()
        for _ in range(2):
            index.draw(canvas, x, TOP + 0.8 * mm, "centre")
            draw_emblem(canvas, face, x, TOP - index.height - 2.6 * mm, 2.9 * mm)
            name.draw(canvas, RIGHT, TOP, "right")
            in_hand.draw(canvas, RIGHT, TOP - name.height, "right")
            canvas.transform(-1, 0, 0, -1, WIDTH, HEIGHT)
        canvas.restoreState()

    def _in_hand(self, face: Face) -> Text:
        points = "see text" if face.in_hand is None else f"{face.in_hand:,}"
        return self.lettering.set([Span("In hand:", SANS, MUTED), Span(points, BOLD, INK)], SMALLEST)


def _parting(paragraph: Text) -> float:
    return paragraph.size / 4
