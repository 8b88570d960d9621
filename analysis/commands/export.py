"""Writes stored tables as CSV."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import polars as pl

from faceeater.analysis.commands.load import load
from faceeater.analysis.results.result import Result, write_csv
from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.words import match
from faceeater.simcore.running.batches import refuse_if_forked
from faceeater.simcore.storage.checksums import list_checksum
from faceeater.simcore.storage.files import PathLike, as_folder
from faceeater.simcore.storage.folders import CSV_FOLDER
from faceeater.simcore.storage.output import OutputFile


def export(
    source: PathLike | Result,
    *,
    table: str | Sequence[str] | None = None,
    out: PathLike | None = None,
    overwrite: bool = False,
) -> list[Path]:
    """Write the tables of a result, or of a results folder, as CSV files, and return their paths."""
    refuse_if_forked()
    if out is None:
        if isinstance(source, Result):
            raise InputError("Give out=, the folder for the CSV files.")
        out = as_folder(source) / CSV_FOLDER
    result = source if isinstance(source, Result) else load(source)
    folder, tables = as_folder(out), dict(_tables(result))
    if not tables:
        raise InputError(f"A result of {result.kind} has no tables to export.")
    wanted = [table] if isinstance(table, str) else table or list(tables)
    paths = {name: folder / f"{name}.csv" for name in (match(word, tables, "table") for word in wanted)}
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give a folder for the CSV files.")
    outputs = {name: OutputFile(path, overwrite) for name, path in paths.items()}
    for name, output in outputs.items():
        with output.open() as file:
            write_csv(tables[name], file)
        list_checksum(output.path)
    return list(paths.values())


def _tables(result: Result, prefix: str = "") -> Iterator[tuple[str, pl.LazyFrame]]:
    """Every table, under its file's name."""
    for name, table in result.tables.items():
        yield prefix + name, table
    if result.kind != "batch":  # whose own tables already hold its runs
        for name, member in result.members.items():
            yield from _tables(member, f"{prefix}{name}-")
