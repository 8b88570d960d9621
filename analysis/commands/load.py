"""Reopens stored results."""

from typing import Any

from faceeater.analysis.commands.table import COMMANDS
from faceeater.analysis.results.result import open_result
from faceeater.simcore.running.batches import refuse_if_forked
from faceeater.simcore.storage.files import PathLike, as_folder
from faceeater.simcore.storage.folders import finish_exchange
from faceeater.simcore.storage.manifest import read_manifest


def load(path: PathLike) -> Any:
    """The result that `--out` or `out=` stored in the folder `path`, of whichever command."""
    refuse_if_forked()
    finish_exchange(as_folder(path))
    kind = read_manifest(as_folder(path))["kind"]
    if command := COMMANDS.get("simulate" if kind == "batch" else kind):
        command.function()  # its module defines the class of its result
    return open_result(path)
