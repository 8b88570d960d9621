"""Keeps the parts of a run, in a folder or in memory.

A part is a range of games: one Parquet file for each table, and a record of their checksums and of the
part's sums. The record is written last, so a part without one is unfinished and does not count.
"""

import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

import polars as pl
from polars.io.plugins import register_io_source

from faceeater.simcore.errors import InputError
from faceeater.simcore.storage.files import once_free, write_atomically
from faceeater.simcore.storage.manifest import PART_FILE, RECORDS

PART_TABLES = ("games", "rounds", "seats")
PLAYS = "plays"  # a table that parts hold only if asked


class DamagedPartError(InputError):
    """A file of a stored part is missing, or is not what was written."""


@dataclass(frozen=True)
class Part:
    """Some games, encoded: small enough to keep in memory or to send over a network."""

    games: range
    files: Mapping[str, bytes]  # Parquet, by table
    record: bytes  # gzipped JSON; gzip's own checksum guards it

    @classmethod
    def of(cls, games: range, tables: Mapping[str, pl.LazyFrame], sums: Mapping[str, Any]) -> Self:
        """Encode the tables and sums of `games`."""
        files = {name: parquet_bytes(table.collect()) for name, table in tables.items()}
        record = {
            "first_game": games.start,
            "games": len(games),
            "checksums": {name: zlib.crc32(content) for name, content in files.items()},
            "sums": sums,
        }
        text = json.dumps(record, separators=(",", ":"))
        return cls(games, files, gzip.compress(text.encode(), compresslevel=1, mtime=0))

    def encoded(self) -> "Part":
        return self

    def scan(self, table: str) -> pl.LazyFrame:
        """One of its tables."""
        return pl.scan_parquet(self.files[table])

    def sums(self) -> dict[str, Any]:
        """The sums that were stored with the part."""
        return dict(json.loads(gzip.decompress(self.record))["sums"])

    def tables(self) -> dict[str, pl.DataFrame]:
        """The part's rows, by table."""
        return {name: pl.read_parquet(content) for name, content in self.files.items()}


@dataclass(frozen=True)
class UnencodedPart:
    """A part that may never be stored: quicker to make, and about four times as large."""

    games: range
    rows: Mapping[str, pl.LazyFrame]
    sums: Callable[[], Mapping[str, Any]]

    def encoded(self) -> Part:
        return Part.of(self.games, self.rows, self.sums())

    def scan(self, table: str) -> pl.LazyFrame:
        return self.rows[table]

    def tables(self) -> dict[str, pl.DataFrame]:
        return {name: table.collect() for name, table in self.rows.items()}


AnyPart: TypeAlias = Part | UnencodedPart


class MemoryStore:
    """The parts of a run that has no folder."""

    folder = None

    def __init__(self) -> None:
        self._parts: list[AnyPart] = []

    def __iter__(self) -> Iterator[AnyPart]:
        return iter(self._parts)

    def check_not_replaced(self) -> None:
        """Nothing can replace these."""

    def add(self, part: AnyPart) -> None:
        """Keep the next part."""
        self._parts.append(part)

    def scan(self, table: str) -> pl.LazyFrame:
        """One table over all parts."""
        return pl.concat(part.scan(table) for part in self._parts)


class FolderStore:
    """The parts of a run in a results folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.refresh()

    def __iter__(self) -> Iterator[Part]:
        for start in self.starts:
            self.check_not_replaced()
            yield self.read(start)

    def add(self, part: AnyPart) -> None:
        """Write a part. Call `refresh` before reading it back."""
        part = part.encoded()
        for table, content in (*part.files.items(), (RECORDS, part.record)):
            write_atomically(self.path(table, part.games.start), content, scratch=self.folder)

    def refresh(self) -> None:
        """Take note of the parts that are finished now."""
        self.starts = sorted(start for start, _ in self._files(RECORDS))
        self._ends = self._end_records()

    def check_not_replaced(self) -> None:
        """Refuse to read another run's parts, which have the same names."""
        if self._end_records() != self._ends:
            raise InputError(
                f"The run in {self.folder} was replaced or removed after this result was made, so its rows "
                "are gone. Use fe.load for what is there now, or this result's command to play them again."
            )

    def _end_records(self) -> list[bytes | None]:
        paths = [self.path(RECORDS, start) for start in (*self.starts[:1], *self.starts[-1:])]
        return [path.read_bytes() if path.is_file() else None for path in paths]

    def read(self, start: int, with_rows: bool = True) -> Part:
        """The part that begins with game `start`, if every byte of it is as written."""
        path = self.path(RECORDS, start)
        try:
            packed = path.read_bytes()
            record = json.loads(gzip.decompress(packed))
            if record["first_game"] != start:
                raise ValueError("the record of another part")
            files = {}
            for table, checksum in record["checksums"].items() if with_rows else ():
                path = self.path(table, start)
                files[table] = path.read_bytes()
                if zlib.crc32(files[table]) != checksum:
                    raise ValueError("wrong checksum")
            return Part(range(start, start + record["games"]), files, packed)
        except FileNotFoundError as error:
            raise DamagedPartError(f"{path} is missing.") from error
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
            raise DamagedPartError(f"{path} is damaged.") from error

    def keep_only(self, starts: Iterable[int]) -> None:
        """Delete the files of every other part, finished or not."""
        kept = set(starts)
        for table in (RECORDS, *PART_TABLES, PLAYS):
            for start, path in self._files(table):
                if start not in kept:
                    once_free(path.unlink, path)
        self.refresh()

    def scan(self, table: str) -> pl.LazyFrame:
        """One table over all parts. Polars' own scan of a folder could not say that it has been replaced."""
        paths = [self.path(table, start) for start in self.starts]
        check_scannable(self.folder)

        def batches(
            columns: list[str] | None, wanted: pl.Expr | None, most: int | None, size: int | None
        ) -> Iterator[pl.DataFrame]:
            for path in paths:
                # A folder may well be called "runs [old]" or "players=4".
                rows = pl.scan_parquet(path, glob=False, hive_partitioning=False, n_rows=most)
                try:
                    if most is not None:  # which counts rows before they are filtered
                        most -= rows.select(pl.len()).collect().item()
                    rows = rows if wanted is None else rows.filter(wanted)
                    batch = (rows if columns is None else rows.select(columns)).collect()
                finally:
                    self.check_not_replaced()
                yield batch
                if most == 0:
                    return

        return register_io_source(batches, schema=pl.read_parquet_schema(paths[0].read_bytes()))

    def path(self, table: str, start: int) -> Path:
        """Where a part keeps one table, or its record."""
        return self.folder / table / f"{start:012}.{'json.gz' if table == RECORDS else 'parquet'}"

    def _files(self, table: str) -> list[tuple[int, Path]]:
        paths = (self.folder / table).glob("*")
        return [(int(found[1]), path) for path in paths if (found := PART_FILE.fullmatch(path.name))]


def check_scannable(folder: Path) -> None:
    """Refuse a folder that polars could not read rows from."""
    if re.search("[\ud800-\udfff]", str(folder.absolute())):
        raise InputError(f"The path {folder.absolute()} is not UTF-8, which a run's tables need. Rename it.")


def parquet_bytes(table: pl.DataFrame) -> bytes:
    """`table` as a Parquet file."""
    buffer = io.BytesIO()
    table.write_parquet(buffer, compression="zstd", compression_level=1, statistics=False)
    return buffer.getvalue()
