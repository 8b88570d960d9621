"""What a run sets out to play, and how that lies in its folder."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from faceeater.analysis.experiment import this_engine
from faceeater.analysis.results import shell_command
from faceeater.analysis.stats import Budget
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.storage import (
    MANIFEST,
    PART_TABLES,
    RECORDS,
    SCENARIO_FILE,
    LostManifestError,
    write_atomically,
    write_manifest,
)

KIND = "simulate"
SUMMARY_TABLES = ("cards", "measures", "distributions")
RUN_FILES = [*PART_TABLES, RECORDS, *(f"{name}.parquet" for name in SUMMARY_TABLES), SCENARIO_FILE]
# The keys of `run.json` that make a `Plan`, in the order of its fields.
PLAN_KEYS: dict[str, Any] = {
    "scenario": dict,
    "seed": int,
    "games": int,
    "precision": float | None,
    "rows": bool,
    "engine": dict,
}


@dataclass(frozen=True)
class Plan:
    """What a run sets out to play."""

    scenario: Scenario
    seed: int
    games: int  # with a precision, the cap
    precision: float | None = None
    rows: bool = True  # whether the games, rounds and seats tables are kept
    played_by: Mapping[str, Any] | None = None  # the engine of a stored run; None for this one

    @classmethod
    def from_manifest(cls, folder: Path, manifest: Mapping[str, Any]) -> Self:
        """The plan of a stored run."""
        for key, kind in PLAN_KEYS.items():
            if key not in manifest or not isinstance(manifest[key], kind):
                fault = f"{folder / MANIFEST} is damaged: {key!r} is missing or of the wrong type."
                raise LostManifestError.of(folder, fault)
        scenario, *rest = (manifest[key] for key in PLAN_KEYS)
        return cls(load_scenario(scenario), *rest)

    @property
    def resolved(self) -> Scenario:
        """The scenario with the seed and the games filled in."""
        return self.scenario.changed({"seed": self.seed, "games": self.games})

    @property
    def budget(self) -> Budget:
        return Budget(self.games, self.precision)

    def write(self, folder: Path, summary: Mapping[str, Any] | None = None) -> None:
        """Write `run.json`, which marks the run as partial until it holds the summary."""
        entries = {
            "complete": summary is not None,
            "seed": self.seed,
            "games": self.games,
            "precision": self.precision,
            "rows": self.rows,
            "engine": self.played_by or this_engine(),
            "scenario": self.resolved.to_dict(),
            "files": RUN_FILES,
            "result": summary,
        }
        write_manifest(folder, KIND, entries)

    def begin(self, folder: Path, earlier: "Plan | None" = None) -> None:
        """Mark the run as partial, and write its scenario, unless the user has edited an `earlier` one."""
        self.write(folder)
        file = folder / SCENARIO_FILE
        if not file.exists() or (earlier and file.read_bytes() == earlier._scenario_file()):
            write_atomically(file, self._scenario_file())

    def resume_command(self, folder: Path) -> str:
        """The command that finishes or repairs this run in `folder`."""
        return shell_command(KIND, self.scenario, out=folder, resume=True)

    def _scenario_file(self) -> bytes:
        # Without its precision, a cap would read as the number of games to play.
        return self.resolved.changed({"games": None} if self.precision else {}).to_toml().encode()
