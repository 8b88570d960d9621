"""The shipped notebooks run, with fewer games, and are stored without output."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
FULL_SIZE, SMALL_SIZE = "GAMES = 50_000", "GAMES = 2_000"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tour", "A round lasts about"),
        ("fix_a_broken_card", "Minus 50 Points is too strong"),
        ("invent_a_card", "Toll"),
        ("your_own_questions", "plays most like “scatter” players"),
    ],
)
def test_a_notebook_runs(name, expected, tmp_path):
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in code)
    assert FULL_SIZE in code[0].source
    code[0].source = code[0].source.replace(FULL_SIZE, SMALL_SIZE)

    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    shown = [output.get("data", {}) for cell in code for output in cell.outputs]
    assert any(expected in data.get("text/html", "") for data in shown)
    assert any("image/png" in data for data in shown)
