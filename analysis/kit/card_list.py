"""`cards.csv`: the deck as a card list, with further columns for layout tools."""

from collections.abc import Sequence

from faceeater.analysis.kit.faces import COLOUR_NAMES, Face, Kind
from faceeater.simcore.scenario.card_list.columns import FOR_PRINT, NAME, PRINT_PREFIX
from faceeater.simcore.scenario.card_list.writing import ListRow, csv_bytes, list_rows
from faceeater.simcore.scenario.scenario import Scenario


def cards_csv(scenario: Scenario, faces: Sequence[Face], to_print: Sequence[Face]) -> bytes:
    """It is the whole deck, however few of its `faces` there are `to_print`."""
    headings, rows = list_rows(scenario)
    rows += [{NAME: face.name, "copies": face.copies} for face in faces if face.kind is Kind.REGULAR]
    printing = {face.name: face.copies for face in to_print}
    cells = {face.name: _print_cells(face) for face in faces}
    for row in rows:
        name = str(row[NAME])
        row |= cells.get(name, {}) | {f"{PRINT_PREFIX}copies": printing.get(name, 0)}
    return csv_bytes([*headings, *(PRINT_PREFIX + key for key in FOR_PRINT)], rows)


def _print_cells(face: Face) -> ListRow:
    said = vars(face) | {"when": face.when, "colour": COLOUR_NAMES.get(face.colour, "")}
    if face.rank.isdigit():
        said["rank"] = int(face.rank)
    return {PRINT_PREFIX + key: said[key] for key in FOR_PRINT if said[key] is not None}
