"""`cards.csv`: a row for each kind of card, for layout tools."""

import io
from collections.abc import Sequence

import polars as pl

from faceeater.analysis.kit.faces import COLOUR_NAMES, Face
from faceeater.analysis.results.result import write_csv

_TEXTS = ("name", "title", "kind", "when", "text", "answers", "rank", "colour", "change")
_SCHEMA = pl.Schema({**dict.fromkeys(_TEXTS, pl.String()), "copies": pl.Int64(), "in_hand": pl.Int64()})


def cards_csv(faces: Sequence[Face]) -> bytes:
    rows = [vars(face) | {"when": face.when, "colour": COLOUR_NAMES.get(face.colour, "")} for face in faces]
    file = io.BytesIO()
    write_csv(pl.DataFrame(rows, schema=_SCHEMA).lazy(), file)
    return file.getvalue()
