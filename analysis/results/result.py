"""What every command returns: a JSON summary and some tables, which can be stored, exported and drawn."""

import copy
import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import polars as pl

from faceeater.simcore.errors import InputError
from faceeater.simcore.storage.folders import (
    SCENARIO_FILE,
    PathLike,
    as_folder,
    fresh_folder,
    read_manifest,
    write_atomically,
    write_manifest,
)
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.storage.parts import parquet_bytes

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

# A spreadsheet runs a cell that starts with one of these as a formula.
FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"

_KINDS: dict[str, type["Result"]] = {}


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Result:
    """A command's answer. A subclass sets `kind` to the command's name and adds no state of its own.

    `data` is the JSON summary, `tables` maps names to polars LazyFrames, and `members` holds the
    results that this one is made of, each stored in a subfolder.
    """

    kind: ClassVar[str]
    data: Mapping[str, Any]
    tables: Mapping[str, pl.LazyFrame]
    members: Mapping[str, "Result"]

    def __init__(
        self,
        data: Mapping[str, Any],
        tables: Mapping[str, pl.DataFrame | pl.LazyFrame] | None = None,
        members: Mapping[str, "Result"] | None = None,
    ) -> None:
        # Through JSON, so that a fresh result, a loaded one and `--json` cannot differ.
        plain = json.loads(json.dumps({"kind": self.kind, **data}, default=_plain, allow_nan=False))
        object.__setattr__(self, "data", plain)
        object.__setattr__(self, "tables", {name: table.lazy() for name, table in (tables or {}).items()})
        object.__setattr__(self, "members", dict(members or {}))

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            _KINDS[cls.kind] = cls

    def __repr__(self) -> str:
        return f"<faceeater {self.kind} result; tables: {', '.join(self.tables) or 'none'}>"

    def to_dict(self) -> dict[str, Any]:
        """The summary, as `--json` prints it."""
        return copy.deepcopy(dict(self.data))

    def table(self, name: str) -> pl.DataFrame:
        """One table, in memory."""
        return self._lazy(name).collect()

    def to_pandas(self, name: str) -> "pd.DataFrame":
        """One table as a pandas DataFrame."""
        return self.table(name).to_pandas()

    def to_csv(self, name: str, path: PathLike | None = None) -> str | None:
        """Stream one table to `path` as CSV, or return the text. No cell reads as a formula."""
        table = spreadsheet_safe(self._lazy(name))
        if path is None:
            return table.collect().write_csv()
        table.sink_csv(Path(path).expanduser().absolute())
        return None

    def save(self, out: PathLike | None, *, overwrite: bool = False) -> Self:
        """Store the result in the folder `out` for `faceeater.load`; None stores nothing."""
        if out is None:
            return self
        self._check_not_reading_from(out)
        files = self._files()
        with fresh_folder(out, [*files, *self.members], overwrite) as folder:
            write_manifest(
                folder,
                self.kind,
                {
                    "scenario": self.data.get("scenario"),
                    "seed": self.data.get("seed"),
                    "files": list(files),
                    "members": list(self.members),
                    "result": self.data,
                },
            )
            for name, content in files.items():
                write_atomically(folder / name, content)
            for name, member in self.members.items():
                member.save(folder / name)
        return self

    @classmethod
    def from_folder(cls, folder: Path, manifest: Mapping[str, Any]) -> Self:
        """Reopen what `save` stored."""
        if not isinstance(manifest.get("result"), dict):
            raise InputError(f"The summary in {folder} is damaged. Run the command again to replace it.")
        paths = [folder / name for name in manifest["files"] if name.endswith(".parquet")]
        members = {name: open_result(folder / name) for name in manifest["members"]}
        return cls(manifest["result"], {path.stem: _read_table(path) for path in paths}, members)

    def plot(self, name: str | None = None, ax: "Axes | None" = None) -> Any:
        """Draw the result's main figure, or the one called `name`, on `ax` if given."""
        return import_module("faceeater.reports.notebook").plot(self, name, ax)

    def _repr_html_(self) -> str:
        # By name, because analysis does not otherwise know of reports.
        return str(import_module("faceeater.reports.notebook").summary_html(self))

    def _lazy(self, name: str) -> pl.LazyFrame:
        if name not in self.tables:
            raise InputError(f"There is no table {name!r}. The tables are: {', '.join(self.tables)}.")
        return self.tables[name]

    def _source(self) -> Path | None:
        """The folder that the tables are read from as they are needed, if any."""
        return None

    def _check_not_reading_from(self, out: PathLike) -> None:
        if (source := self._source()) and source.resolve().is_relative_to(as_folder(out).resolve()):
            raise InputError(f"This result is already stored in {source}. Choose another folder for a copy.")
        for member in self.members.values():
            member._check_not_reading_from(out)

    def _files(self) -> dict[str, bytes]:
        tables = {f"{name}.parquet": parquet_bytes(self.table(name)) for name in self.tables}
        return tables | self._extra_files()

    def _extra_files(self) -> dict[str, bytes]:
        """The scenario as a file, which the reproducing command may name."""
        if not isinstance(self.data.get("scenario"), dict):
            return {}
        return {SCENARIO_FILE: load_scenario(self.data["scenario"]).to_toml().encode()}


def open_result(path: PathLike) -> Result:
    """Reopen the result of any command from its folder."""
    folder = as_folder(path)
    manifest = read_manifest(folder)
    kind = manifest["kind"]
    # Looking a command up imports its module, which registers its result.
    getattr(import_module("faceeater"), "simulate" if kind == "batch" else kind, None)
    if kind not in _KINDS:
        raise InputError(
            f"{folder} holds a result of the unknown kind {kind!r}. Upgrade faceeater to open it."
        )
    return _KINDS[kind].from_folder(folder, manifest)


def spreadsheet_safe(table: pl.LazyFrame) -> pl.LazyFrame:
    """`table` with an apostrophe before any text or heading that a spreadsheet would run."""
    schema = table.collect_schema()
    texts = [
        pl.nth(i) for i, kind in enumerate(schema.dtypes()) if kind in (pl.String, pl.Enum, pl.Categorical)
    ]
    headings = pl.Series(schema.names(), dtype=pl.String).str.replace(FORMULA_START, "'${1}")
    return table.with_columns(
        text.cast(pl.String).str.replace(FORMULA_START, "'${1}") for text in texts
    ).rename(dict(zip(schema.names(), headings, strict=True)))


def _plain(value: Any) -> Any:
    """The JSON form of estimates, scenarios, numpy values and read-only mappings."""
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"A result cannot hold a {type(value).__name__}.")


def _read_table(path: Path) -> pl.DataFrame:
    try:
        return pl.read_parquet(path.read_bytes())
    except (OSError, pl.exceptions.PolarsError) as error:
        raise InputError(f"{path} is missing or damaged. Run the command again to replace it.") from error
