"""`describe cards --out`: the deck as a spreadsheet to edit."""

from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.values import read_bool
from faceeater.simcore.scenario.card_list.writing import csv_bytes, list_rows
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.storage.files import PathLike, as_folder
from faceeater.simcore.storage.output import OutputFile


def write_card_list(scenario: Scenario, out: PathLike, overwrite: bool) -> list[str]:
    """Write the file, and give the notes about it."""
    path = as_folder(out)
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(
            f"A card list is written as .xlsx or .csv. Give --out a name such as {path.stem}.xlsx."
        )
    output = OutputFile(path, read_bool(overwrite, "--overwrite"))
    headings, rows = list_rows(scenario)
    with output.open() as file:
        if path.suffix.lower() == ".csv":
            file.write(csv_bytes(headings, rows))
        else:
            from faceeater.simcore.scenario.card_list.workbook import xlsx_bytes  # slow to import

            file.write(xlsx_bytes(headings, rows))
    if others := [key for key in scenario.differences() if key not in ("name", "cards")]:
        return [
            f"A card list holds only the cards, and not this scenario's {', '.join(others)}. To keep those, "
            f'put card_list = "{path.name}" at the top of its file, in place of its [cards].'
        ]
    return []
