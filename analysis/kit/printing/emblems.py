"""The kit's line art. Each piece is drawn around the origin, within a radius of 1."""

import math
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from reportlab.lib.colors import Color, white
from reportlab.pdfgen.canvas import Canvas

from faceeater.analysis.kit.faces import Face, Kind, Timing
from faceeater.analysis.kit.printing.paper import BLUE, GOLD, GREEN, INK, MUTED, PURPLE, RED, YELLOW

Outline = list[tuple[float, float]]


def _star(points: int, inner: float) -> Outline:
    angles = [math.pi * step / points for step in range(2 * points)]
    radii = [1, inner] * points
    return [(radius * math.sin(at), radius * math.cos(at)) for at, radius in zip(angles, radii, strict=True)]


def _mirrored(right_half: Outline) -> Outline:
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


_DISC = [(0.85 * x, 0.85 * y) for x, y in _star(36, 1)]
_TRIANGLE: Outline = _mirrored([(0, 0.9), (0.95, -0.75)])
_SQUARE: Outline = _mirrored([(0.75, 0.75), (0.75, -0.75)])
_BOLT: Outline = [(0.35, 1), (-0.6, -0.15), (-0.05, -0.15), (-0.35, -1), (0.6, 0.2), (0.05, 0.2)]
_SHIELD = _mirrored([(0, 0.95), (0.35, 0.75), (0.75, 0.7), (0.75, 0), (0.65, -0.35), (0.4, -0.7), (0, -1)])
_ARROW: Outline = [(0.95, 0), (0.1, 0.8), (0.1, 0.33), (-0.8, 0.33), (-0.8, -0.33), (0.1, -0.33), (0.1, -0.8)]
_HOURGLASS = _mirrored([(0.65, 0.85), (0.65, 0.65), (0.12, 0), (0.65, -0.65), (0.65, -0.85)])
_UPPER_JAW = _mirrored(
    [(0, 0.1), (0.2, 0.5), (0.4, 0.1), (0.6, 0.45), (0.85, -0.05), (0.85, 0.55), (0.5, 0.8)]
)
_LOWER_JAW = _mirrored([(0, -0.5), (0.2, -0.1), (0.4, -0.5), (0.6, -0.15), (0.75, -0.55), (0.45, -0.8)])

# Each colour has a shape of its own, for those who cannot tell the colours apart.
_SUITS = {"r": (_DISC, RED), "g": (_TRIANGLE, GREEN), "b": (_SQUARE, BLUE), "y": (_star(5, 0.48), GOLD)}
_TIMINGS = {
    Timing.ANY_TIME: (_BOLT, RED),
    Timing.ANSWER: (_SHIELD, BLUE),
    Timing.OWN_TURN: (_ARROW, GREEN),
    Timing.OTHERS_TURN: ([(-x, y) for x, y in _ARROW], GOLD),
    Timing.ENDING: (_HOURGLASS, PURPLE),
    Timing.NEVER: (_mirrored([(0.8, 0.15), (0.8, -0.15)]), MUTED),
}


def ink_of(face: Face) -> Color:
    if face.kind is Kind.REGULAR:
        return _SUITS[face.colour][1]
    return _TIMINGS[face.timings[0]][1] if face.kind is Kind.POWER else INK


def draw_emblem(canvas: Canvas, face: Face, x: float, y: float, radius: float, *, solid: bool = True) -> None:
    """A regular card's shape, or the sign of when a Power Card is played."""
    if face.kind is Kind.REGULAR:
        draw_suit(canvas, face.colour, x, y, radius, solid=solid)
    elif face.kind is Kind.JOKER:
        for colour, (across, up) in zip(_SUITS, ((-1, 1), (1, 1), (-1, -1), (1, -1)), strict=True):
            draw_suit(canvas, colour, x + across * radius / 2, y + up * radius / 2, radius / 2.1, solid=solid)
    else:
        outlines = [_TIMINGS[face.timings[0]][0]] if face.kind is Kind.POWER else [_UPPER_JAW, _LOWER_JAW]
        _draw_outlines(canvas, outlines, x, y, radius, ink_of(face), ink_of(face) if solid else white)


def draw_suit(canvas: Canvas, colour: str, x: float, y: float, radius: float, *, solid: bool = True) -> None:
    outline, ink = _SUITS[colour]
    fill = YELLOW if ink == GOLD else ink
    _draw_outlines(canvas, [outline], x, y, radius, ink, fill if solid else _tint(fill, 0.1))


def draw_rosette(canvas: Canvas, name: str, ink: Color, x: float, y: float, radius: float) -> None:
    """A ring of fine loops that `name` decides, so that a card is soon known by sight."""
    number, loops = divmod(zlib.crc32(name.encode()), 9)
    number, strands = divmod(number, 3)
    loops, strands, hole = loops + 4, strands + 2, 0.5 + 0.06 * (number % 4)
    steps = 40 * loops
    with _around(canvas, x, y, radius, 0.35):
        canvas.setStrokeColor(_tint(ink, 0.6))
        for strand in range(strands):
            angles = [math.tau * step / steps for step in range(steps)]
            waves = [math.cos(loops * at + math.tau * strand / strands) for at in angles]
            radii = [hole + (1 - hole) * (1 + wave) / 2 for wave in waves]
            points = [(r * math.sin(at), r * math.cos(at)) for r, at in zip(radii, angles, strict=True)]
            _draw_polygon(canvas, points, filled=False)


def _draw_outlines(
    canvas: Canvas, outlines: Iterable[Outline], x: float, y: float, radius: float, ink: Color, fill: Color
) -> None:
    with _around(canvas, x, y, radius, min(1.2, radius / 10)):
        canvas.setStrokeColor(ink)
        canvas.setFillColor(fill)
        for outline in outlines:
            _draw_polygon(canvas, outline, filled=True)


def _draw_polygon(canvas: Canvas, points: Outline, *, filled: bool) -> None:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    path.close()
    canvas.drawPath(path, fill=int(filled))


@contextmanager
def _around(canvas: Canvas, x: float, y: float, radius: float, line: float) -> Iterator[None]:
    canvas.saveState()
    canvas.transform(radius, 0, 0, radius, x, y)
    canvas.setLineWidth(line / radius)
    canvas.setLineJoin(1)
    yield
    canvas.restoreState()


def _tint(ink: Color, strength: float) -> Color:
    return Color(*(1 - strength * (1 - part) for part in ink.rgb()))
