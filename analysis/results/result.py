"""What every command returns: a summary and some tables, which can be stored, exported and drawn."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, ClassVar, Generic, NoReturn, Self, TypeVar, get_args

import msgspec
import polars as pl

from faceeater.analysis.results.codec import plain, typed
from faceeater.analysis.results.destination import claimed, replacing, unfinished_replacement
from faceeater.analysis.results.migration import load_manifest
from faceeater.reports.document import Document
from faceeater.reports.drawing import on_axes
from faceeater.reports.text import as_text
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.reading.words import FORMULA_START, match
from faceeater.simcore.running.batches import refuse_if_forked
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.stats.precision import STALLED
from faceeater.simcore.storage.checksums import add_files
from faceeater.simcore.storage.files import PathLike, as_folder, atomic
from faceeater.simcore.storage.folders import finish_exchange
from faceeater.simcore.storage.manifest import MANIFEST, SCENARIO_FILE, write_manifest
from faceeater.simcore.storage.parts import parquet_bytes

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

S = TypeVar("S", covariant=True)

_KINDS: dict[str, type["Result[Any]"]] = {}


class Adaptation(msgspec.Struct, frozen=True, omit_defaults=True):
    """The further training that `learned` got on a changed scenario.

    It has `settled` if its last lesson gained no more than luck might. Older results do not say.
    """

    games: int
    seed: int
    settled: bool | None = None
    trainings: int = 1  # that take turns at the games

    @property
    def sentence(self) -> str:
        """What a reader is told."""
        if not self.games and self.settled:
            return "learned needed no training on this scenario, whose changes leave it nothing new to play."
        trained = (
            f"learned trained on {self.games:,} more games of this scenario, on other deals, "
            "before it was measured."
        )
        if self.trainings > 1:
            trained += f" The intervals allow for the luck of its {self.trainings} separate trainings."
        if self.settled is False:
            return f"{trained} It had not settled, and may play otherwise with a larger --adapt."
        return trained


class Played(msgspec.Struct, frozen=True, kw_only=True, dict=True):
    """What the summary of every experiment on a FaceEater scenario opens with."""

    document: dict[str, Any] = msgspec.field(name="scenario")
    seed: int
    command: str  # the line that plays it again
    adaptation: Adaptation | None = None

    @cached_property
    def scenario(self) -> Scenario:
        """What was played."""
        return load_scenario(self.document)

    def shortfalls(self) -> list[str]:
        """Warnings that it has fewer games than were asked for."""
        if not (precision := getattr(self, "precision", None)) or precision.reached:
            return []
        if getattr(self, "games", precision.cap) < precision.cap:
            return [STALLED]
        return ["The cap on games came before the precision that was asked for."]

    def notices(self) -> list[str]:
        """What a reader should know before the figures."""
        adapted = [self.adaptation.sentence] if self.adaptation else []
        return [*self.scenario.notes(), *adapted, *self.shortfalls()]


class Result(Generic[S]):
    """A command's answer, which cannot be changed. A subclass names the command and its summary's type.

    `summary` is typed and `data` is its JSON. `tables` maps names to polars LazyFrames, and `members` holds
    the results that this one is made of, each stored in a subfolder.
    """

    kind: ClassVar[str]
    stores: ClassVar[Sequence[str]] = ()  # globs for its files and members, to find a clash before playing
    single_file: ClassVar[str | None] = None  # the file that an `out` ending in .toml gets
    _summary_type: ClassVar[Any] = dict
    summary: S
    data: Mapping[str, Any]
    tables: Mapping[str, pl.LazyFrame]
    members: Mapping[str, "Result[Any]"]

    def __init__(
        self,
        summary: S | Mapping[str, Any],
        tables: Mapping[str, pl.DataFrame | pl.LazyFrame] | None = None,
        members: Mapping[str, "Result[Any]"] | None = None,
    ) -> None:
        # Through JSON, so that a fresh result, a loaded one and `--json` cannot differ.
        data = {"kind": self.kind, **plain(summary)}
        vars(self).update(
            summary=typed(data, self._summary_type),
            data=data,
            tables={name: table.lazy() for name, table in (tables or {}).items()},
            members=dict(members or {}),
        )

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            _KINDS[cls.kind] = cls
        for base in vars(cls).get("__orig_bases__", ()):
            (cls._summary_type,) = get_args(base)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A result cannot be changed, so {name!r} cannot be set.")

    def __repr__(self) -> str:
        return f"<faceeater {self.kind} result; tables: {', '.join(self.tables) or 'none'}>"

    def __str__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        from faceeater.reports.html import as_cell  # its templates are slow to load

        return as_cell(self.document(), self.tables)

    def document(self) -> Document:
        """All that the result has to say, which text, pages and notebooks show."""
        raise NotImplementedError

    def text(self, *, detail: bool = False) -> str:
        """What the command prints; with `detail`, what a page keeps folded or further down too."""
        return as_text(self.document(), detail=detail)

    def plot(self, name: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """Draw the figure of the weightiest finding, or the one called `name`, on `ax` if given."""
        document = self.document()
        if not (figures := document.figures()):
            advice = "" if document.findings is None else " Play more games."
            raise InputError(f"This result of {self.kind} has no figures.{advice}")
        first = next(
            name for name in (*(each.figure for each in document.findings or ()), *figures) if name in figures
        )
        figure = figures[match(name or first, figures, "figure", aliases={"ranking": "cards"})]
        return on_axes(figure.chart, figure.finding.headline, ax)

    def to_dict(self) -> dict[str, Any]:
        """The summary, as `--json` prints it."""
        return dict(plain(self.data))

    def table(self, name: str) -> pl.DataFrame:
        """One table, in memory."""
        return self._lazy(name).collect()

    def to_pandas(self, name: str) -> "pd.DataFrame":
        """One table as a pandas DataFrame."""
        return self.table(name).to_pandas()

    def to_csv(self, name: str, path: PathLike | None = None) -> str | None:
        """Stream one table to `path` as CSV, or return the text. No cell reads as a formula."""
        table = self._lazy(name)
        if path is None:
            return spreadsheet_safe(table).collect().write_csv()
        with atomic(as_folder(path)) as file:
            write_csv(table, file)
        return None

    def save(self, out: PathLike | None, *, overwrite: bool = False) -> Self:
        """Store the result in the folder `out` for `faceeater.load`; None stores nothing."""
        if out is not None:
            self._check_not_reading_from(out)
            with claimed(as_folder(out), self.kind, self.stored_names(), overwrite) as folder:
                self.store_in(folder)
        return self

    @classmethod
    def stored_names(cls) -> list[str]:
        """Globs for all that it puts in a folder."""
        return [SCENARIO_FILE, *cls.stores]

    def store_in(self, folder: Path) -> None:
        """Replace the result in a folder that is already claimed."""
        with replacing(folder) as new:
            self.write(new)

    def write(self, folder: Path) -> None:
        """Write every file into an empty folder."""
        files = self.files()
        opening = {key: self.data.get(key) for key in ("scenario", "seed")}
        names = list(dict.fromkeys(Path(name).parts[0] for name in files))  # a subfolder is listed whole
        entries = {**opening, "files": names, "members": list(self.members), "result": self.data}
        write_manifest(folder, self.kind, entries)
        add_files(folder, files)
        for name, member in self.members.items():
            member.write(folder / name)

    def files(self) -> dict[str, bytes]:
        """What lies beside `run.json`, by name."""
        tables = {f"{name}.parquet": parquet_bytes(self.table(name)) for name in self.tables}
        return tables | self._extra_files()

    @classmethod
    def from_folder(cls, folder: Path, manifest: Mapping[str, Any]) -> Self:
        """Reopen what `save` stored."""
        paths = [folder / name for name in manifest["files"] if name.endswith(".parquet")]
        tables = {path.stem: _read_table(path) for path in paths}
        members = {name: open_result(folder / name) for name in manifest["members"]}
        try:
            return cls(msgspec.convert(manifest.get("result"), dict), tables, members)
        except msgspec.ValidationError as error:
            raise InputError(
                f"The summary in {folder / MANIFEST} is damaged: {error}. "
                "Run the command again with --overwrite."
            ) from error

    def _lazy(self, name: str) -> pl.LazyFrame:
        refuse_if_forked()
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

    def _extra_files(self) -> dict[str, bytes]:
        """The scenario as a file, to start another from."""
        if not isinstance(self.data.get("scenario"), dict):
            return {}
        return {SCENARIO_FILE: load_scenario(self.data["scenario"]).to_toml().encode()}


def open_result(path: PathLike) -> Result[Any]:
    """Reopen a result from its folder. Its class must have been imported."""
    refuse_if_forked()
    folder = as_folder(path)
    finish_exchange(folder)
    manifest = load_manifest(folder)
    kind = manifest["kind"]
    if unfinished_replacement(folder) in ("simulate", "batch"):
        note(
            f"The run that is to replace {folder} is not finished. If it has stopped, give its "
            "faceeater simulate command again with --resume."
        )
    if kind not in _KINDS:
        raise InputError(
            f"{folder} holds a result of the unknown kind {kind!r}. Upgrade faceeater to open it."
        )
    return _KINDS[kind].from_folder(folder, manifest)


def write_csv(table: pl.LazyFrame, file: BinaryIO) -> None:
    """Stream a table to a file for a spreadsheet."""
    spreadsheet_safe(table).sink_csv(file, include_bom=True)  # or Excel takes it for the local code page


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


def _read_table(path: Path) -> pl.DataFrame:
    try:
        return pl.read_parquet(path.read_bytes())
    except (OSError, pl.exceptions.PolarsError) as error:
        raise InputError(f"{path} is missing or damaged. Run the command again with --overwrite.") from error
