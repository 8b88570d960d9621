"""The shipped notebooks run, with fewer games and bots, and are stored without output."""

import re
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.util import run_sync

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
SMALLER = {"GAMES": "1_000", "BOTS": "[]", "SIZES": "[2, 4]"}
EXPECTED = {
    "tour": "meets its goal",
    "invent_a_card": "Pricing Toll",
    "fix_a_broken_card": "Jackpot is too strong",
    "your_own_questions": "plays most like “scatter” players",
}


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One for all the notebooks, since starting it and importing take longer than their games."""
    manager = AsyncKernelManager()
    run_sync(manager.start_kernel)(cwd=tmp_path_factory.mktemp("notebooks"))
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_runs(path, kernel):
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in code)
    assert "\nGAMES = " in code[0].source
    for name, value in SMALLER.items():
        code[0].source = re.sub(rf"(?m)^{name} = .*", f"{name} = {value}", code[0].source)
    code[0].source = f"%reset -f\n{code[0].source}"  # so that it cannot lean on another's names

    client = NotebookClient(notebook, km=kernel, timeout=300)
    try:
        client.execute()
    finally:
        client.kc.stop_channels()

    shown = [output.get("data", {}) for cell in code for output in cell.outputs]
    assert any(EXPECTED[path.stem] in data.get("text/html", "") for data in shown)
    assert any("image/png" in data for data in shown)
