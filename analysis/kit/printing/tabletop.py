"""`tabletop/`: the deck as a saved object for Tabletop Simulator, with its pictures."""

import io
import json
import math
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pypdfium2
from reportlab.pdfgen.canvas import Canvas

from faceeater.analysis.kit.faces import Face
from faceeater.analysis.kit.printing.card import HEIGHT, WIDTH, CardArtist
from faceeater.analysis.kit.printing.paper import new_pdf

SAVED_OBJECT = "deck.json"
BACK = "back.png"
COLUMNS, MOST_ROWS, LEAST_ROWS = 10, 7, 2
CELL = (408, 570)  # pixels, so that a sheet is within 4,096 a side

_FACE_DOWN = {"posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
_TRANSFORM = _FACE_DOWN | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}
_PDFIUM = threading.Lock()  # it may not be entered by two threads at once


def tabletop_files(faces: Sequence[Face], artist: CardArtist, name: str, folder: Path) -> dict[str, bytes]:
    """By file name. The saved object looks for its pictures in `folder`. Copies share a picture."""
    files = {BACK: _back(artist)}
    sheets: dict[str, Any] = {}
    cards: list[dict[str, Any]] = []
    most = COLUMNS * MOST_ROWS
    for key, start in enumerate(range(0, len(faces), most), 1):
        some, file = faces[start : start + most], f"faces-{key}.png"
        rows = max(math.ceil(len(some) / COLUMNS), LEAST_ROWS)
        files[file] = _sheet(some, artist, rows)
        sheets[str(key)] = {
            "FaceURL": _address(folder / file),
            "BackURL": _address(folder / BACK),
            "NumWidth": COLUMNS,
            "NumHeight": rows,
            "BackIsHidden": True,  # or the last slot would be shown in place of every hidden card
            "UniqueBack": False,
            "Type": 0,
        }
        for slot, face in enumerate(some):
            cards += [_card(face, 100 * key + slot, {str(key): sheets[str(key)]})] * face.copies
    deck = {
        "Name": "DeckCustom",
        "Nickname": name,
        "Transform": _TRANSFORM,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": sheets,
        "ContainedObjects": cards,
    }
    return {SAVED_OBJECT: json.dumps({"ObjectStates": [deck]}, indent=1).encode(), **files}


def _card(face: Face, card_id: int, sheet: dict[str, Any]) -> dict[str, Any]:
    return {
        "Name": "Card",
        "CardID": card_id,
        "Nickname": face.title,
        "Description": f"{face.text}\n\n{face.answers}".strip(),
        "Transform": _TRANSFORM,
        "CustomDeck": sheet,
    }


def _address(path: Path) -> str:
    """The game writes a plain path after the scheme, with nothing escaped."""
    return f"file:///{path.as_posix().removeprefix('/')}"


def _sheet(faces: Sequence[Face], artist: CardArtist, rows: int) -> bytes:
    canvas = _grid(COLUMNS, rows)
    for slot, face in enumerate(faces):
        row, column = divmod(slot, COLUMNS)
        canvas.saveState()
        canvas.translate(column * WIDTH, (rows - 1 - row) * HEIGHT)
        artist.draw_front(canvas, face)
        canvas.restoreState()
    return _png(canvas)


def _back(artist: CardArtist) -> bytes:
    canvas = _grid(1, 1)
    artist.draw_back(canvas)
    return _png(canvas)


def _grid(columns: int, rows: int) -> Canvas:
    """A page of one point a pixel, on which cards are drawn at their usual size."""
    canvas = new_pdf((columns * CELL[0], rows * CELL[1]), "")
    canvas.scale(CELL[0] / WIDTH, CELL[1] / HEIGHT)
    return canvas


def _png(canvas: Canvas) -> bytes:
    with _PDFIUM, pypdfium2.PdfDocument(canvas.getpdfdata()) as document:
        picture = document[0].render().to_pil().convert("RGB")
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
