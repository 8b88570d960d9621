"""The one place that knows what earlier releases stored. Loading, resuming and replacing all come through it.

A stored run keeps the columns and sums that it began with. So a new column, measure or group of sums needs
nothing here: in a run that lacks it, it is absent from every part, also from those that resuming adds.
"""

import os
import re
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
from faceeater.simcore.game.language.expression import Apply, Expression, parse
from faceeater.simcore.game.language.lowering import DEFINITIONS, modes_of, timing_kept
from faceeater.simcore.game.language.words import Op
from faceeater.simcore.scenario.policy import load_policy
from faceeater.simcore.scenario.scenario import ScenarioSource, load_scenario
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
    stored = read_manifest(folder)
    manifest = _with_scenarios_restated(stored) if _is_format_1(folder) else stored
    if manifest.get("words") and manifest.get("scenario") != stored.get("scenario"):
        manifest["words"] = None  # today they would give another game
    if manifest["kind"] == "study" and isinstance(manifest.get("result"), dict):
        manifest["result"] = _with_faults_listed(manifest["result"])
    return ADDED_KEYS.get(manifest["kind"], {}) | manifest


def _with_faults_listed(study: dict[str, Any]) -> dict[str, Any]:
    """A study once had its faults only as the two lists of its answer. Damage is left to its reader."""
    with suppress(KeyError, TypeError):
        problems = study["answer"]["faults"] + study["answer"]["faults_at_some_tables"]
        return {"faults": [{"problem": problem} for problem in problems]} | study
    return study


def scenario_as_stored(source: ScenarioSource) -> ScenarioSource:
    """The source; but a result's own scenario file, unedited, goes on meaning the game that was played."""
    if isinstance(source, str | os.PathLike) and _is_format_1((path := Path(source).expanduser()).parent):
        with suppress(OSError, ValueError):
            document = tomllib.loads(path.read_text("utf-8"))
            if _restated(document) != document and _is_borne_out(path, read_manifest(path.parent)):
                return _restated(document)
    return source


def scenario_as_begun(document: dict[str, Any], kept: Path) -> dict[str, Any]:
    """That of an unfinished study, whose format is that of the experiments that it has `kept`."""
    return _restated(document) if any(map(_is_format_1, kept.glob("*"))) else document


def _is_format_1(folder: Path) -> bool:
    with suppress(InputError, OSError):
        return bool(read_manifest(folder)["format_version"] == 1)
    return False


def _with_scenarios_restated(value: Any, key: str = "") -> Any:
    """A manifest of format 1, or the part of one under `key`."""
    match key, value:
        case "scenario" | "rebalanced_scenario", dict():
            return _restated(value)
        case "" | "result" | "variants", dict():
            return {name: _with_scenarios_restated(entry, name) for name, entry in value.items()}
        case "variants", list():
            return [_with_scenarios_restated(row, key) for row in value]
        case "rebalanced", str():  # a scenario file, under comments
            with suppress(tomllib.TOMLDecodeError):
                document = tomllib.loads(value)
                return value.replace(tomli_w.dumps(document), tomli_w.dumps(_restated(document)))
    return value


def _restated(scenario: dict[str, Any]) -> dict[str, Any]:
    """A scenario of format 1, in the words that give its game today. Damage is left to its reader."""
    with suppress(AttributeError, TypeError, InputError):
        cards = {name: _timed(name, _rounded(card, card)) for name, card in scenario.get("cards", {}).items()}
        rules = {name: _rounded(rule, rule) for name, rule in scenario.get("house_rules", {}).items()}
        return scenario | {key: table for key, table in [("cards", cards), ("house_rules", rules)] if table}
    return scenario


def _timed(name: str, card: dict[str, Any]) -> dict[str, Any]:
    """New modes on a printed card took its timing, which therefore was not stored."""
    printed = DEFINITIONS.get(card.get("like", name))
    if printed and printed.effects and not all("timing" in mode for mode in card.get("modes", {}).values()):
        timing = timing_kept(modes_of(printed)[0].definition)
        return {"timing": timing} | card if timing else card
    return card


def _rounded(value: Any, entry: Mapping[str, Any], key: str = "") -> Any:
    """A part of a card or a house rule, in whose expressions each `/` rounded at once, and 0x50 was 80."""
    if isinstance(value, dict):
        return {name: _rounded(part, entry, name) for name, part in value.items()}
    if isinstance(value, list):
        return [_rounded(part, entry) for part in value]
    if not isinstance(value, str):
        return value
    value = re.sub(r"\b0(x[\da-f_]+|o[0-7_]+|b[01_]+)", lambda number: str(int(number[0], 0)), value)
    if "/" in value and _divides_early(parse(value), is_last=not _uses_number(entry, key)):
        return re.sub("/+", "//", value)
    return value


def _divides_early(tree: Expression, is_last: bool) -> bool:
    """Whether some quotient is worked with further, so that its fraction would count today."""
    if not isinstance(tree, Apply):
        return False
    if tree.op is Op.DIVIDE and not (tree.whole or is_last):
        return True
    only_picks = tree.op in (Op.MIN, Op.MAX, Op.NEGATIVE, Op.CHOOSE)
    return any(_divides_early(operand, is_last and only_picks) for operand in tree.operands)


def _uses_number(value: object, name: str) -> bool:
    if isinstance(value, dict):
        return _uses_number(list(value.values()), name)
    if isinstance(value, list):
        return any(_uses_number(part, name) for part in value)
    return isinstance(value, str) and name in re.split(r"[^\w.]+", value)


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
        scenario = load_scenario(_restated(document))
        if path.name == SCENARIO_FILE:
            uncapped = own | {"games": None} if manifest.get("precision") else own
            return any(scenario == load_scenario(_restated(each)) for each in (own, uncapped))
        return any(scenario == load_scenario(_restated(row["scenario"])) for row in summary["variants"])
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

    def tables(self, tables: Mapping[str, pl.LazyFrame]) -> dict[str, pl.LazyFrame]:
        """A part's tables, with only these columns."""
        return {name: table.select(self.columns[name]) for name, table in tables.items()}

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
