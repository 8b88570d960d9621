"""The one place that knows what earlier releases stored. Loading, resuming and replacing all come through it.

A stored run keeps the columns and sums that it began with. So a new column, measure or group of sums needs
nothing here: in a run that lacks it, it is absent from every part, also from those that resuming adds.
"""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, Self

import polars as pl
import tomli_w

from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.policy import load_policy
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.storage.checksums import CHECKSUMS, checksum, read_checksums
from faceeater.simcore.storage.manifest import SCENARIO_FILE, read_manifest
from faceeater.simcore.storage.parts import FolderStore

# What a `run.json` of each kind lacked at first, and the values that its silence stands for.
ADDED_KEYS: dict[str, dict[str, Any]] = {
    "simulate": {
        "plays": False,
        "worth": False,
        "words": None,
        "adapt": None,
        "adaptation": None,
        "before_adapting": [],
    },
}
# Groups of sums whose keys depend on the games: a part of void games has no highest score.
UNEVEN_SUMS = ("extremes",)
# What an unfinished study kept before cards had a worth, and must now play again.
OUTDATED_EXPERIMENTS = ("cards", "calls.json", "checks.json", "advice-*.json", "rulings", "limit-?")


def outdated_experiments(kept: Path) -> list[Path]:
    """Of those that an unfinished study keeps in a folder."""
    with suppress(InputError):
        if "lines" in read_manifest(kept / "cards")["result"]:
            return []
        return [path for pattern in OUTDATED_EXPERIMENTS for path in kept.glob(pattern)]
    return []


def load_manifest(folder: Path) -> dict[str, Any]:
    """The folder's `run.json`, as this release would have written it."""
    manifest = read_manifest(folder)
    return ADDED_KEYS.get(manifest["kind"], {}) | manifest


def checksums_of(folder: Path) -> Mapping[str, str | None]:
    """Those of a result's files as they were written. Without a list, the stored summary is the evidence."""
    if (folder / CHECKSUMS).exists():
        return read_checksums(folder)
    written = list(folder.glob("*.parquet"))
    with suppress(InputError):
        manifest = read_manifest(folder)
        written += [path for path in folder.glob("*.toml") if _is_borne_out(path, manifest)]
    return {path.name: checksum(path) for path in written}


def _is_borne_out(path: Path, manifest: Mapping[str, Any]) -> bool:
    """Whether the summary holds a TOML file's very text; or what it says, and it is laid out as we do."""
    summary = manifest.get("result") or {}
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        text = path.read_bytes().decode()
        document = tomllib.loads(text)
        policies = [*summary.get("definitions", ()), *summary.get("other_policies", {}).values()]
        if text in [*summary.values(), *(load_policy(each).to_toml() for each in policies)]:
            return True
        if tomli_w.dumps(document) != text:
            return False
        own = manifest["scenario"]
        if manifest["kind"] == "mrface":
            return document == {key: value for key, value in own.items() if value is not None}
        if path.name == SCENARIO_FILE:
            uncapped = own | {"games": None} if manifest.get("precision") else own
            return load_scenario(document) in map(load_scenario, [own, uncapped])
        return any(load_scenario(document) == load_scenario(row["scenario"]) for row in summary["variants"])
    return False


@dataclass(frozen=True)
class Shape:
    """The columns and the sums that all the stored parts of a run hold."""

    columns: Mapping[str, list[str]]  # by table
    keys: Mapping[str, Any]  # nested as the sums are

    @classmethod
    def of(cls, store: FolderStore) -> Self:
        """Of a store with at least one part."""
        tables = store.read(store.starts[0]).files
        sums = (store.read(start, with_rows=False).sums() for start in store.starts)
        columns = {name: list(pl.read_parquet_schema(content)) for name, content in tables.items()}
        return cls(columns, reduce(_shared, sums))

    @property
    def has_fixed_pace(self) -> bool:
        """Whether the parts hold `minutes`, but not the counts to work them out at other `[seconds]`."""
        return "minutes" in self.keys["sums"] and "actions" not in self.keys

    def tables(self, tables: Mapping[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
        """A part's tables, with only these columns."""
        return {name: table[self.columns[name]] for name, table in tables.items()}

    def sums(self, sums: Mapping[str, Any]) -> dict[str, Any]:
        """A part's sums, with only these keys."""
        return _shared(sums, self.keys)


def _shared(sums: Mapping[str, Any], others: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `sums`, at any depth, that the `others` have too."""
    return {
        key: _shared(value, others[key]) if isinstance(value, Mapping) and key not in UNEVEN_SUMS else value
        for key, value in sums.items()
        if others.get(key) is not None
    }
