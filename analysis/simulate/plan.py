"""What a run sets out to play, and how that lies in its folder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import msgspec

from faceeater.analysis.experiment.job import this_engine
from faceeater.analysis.results.codec import plain
from faceeater.analysis.results.reproduce import scenario_words, shell_command
from faceeater.analysis.results.result import Adaptation
from faceeater.simcore.game.labels import Label
from faceeater.simcore.game.rules import Seconds
from faceeater.simcore.scenario.goals import Goals
from faceeater.simcore.scenario.policy import Policy, load_policy
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.shell import for_this_shell
from faceeater.simcore.stats.precision import Budget
from faceeater.simcore.storage.checksums import add_files
from faceeater.simcore.storage.manifest import (
    MANIFEST,
    RECORDS,
    SCENARIO_FILE,
    LostManifestError,
    write_manifest,
)
from faceeater.simcore.storage.parts import PART_TABLES, PLAYS

KIND = "simulate"
SUMMARY_TABLES = ("cards", "measures", "distributions")
SUMMARY_FILES = tuple(f"{name}.parquet" for name in SUMMARY_TABLES)


def judged_by(scenario: Scenario) -> tuple[Goals, Seconds, tuple[Label, ...]]:
    """What changes a summary, but no game."""
    return scenario.goals, scenario.seconds, scenario.labels


class _Entries(msgspec.Struct):
    """What `run.json` says of a plan."""

    scenario: dict[str, Any]
    seed: int
    games: int
    precision: float | None
    rows: bool
    played_by: dict[str, Any] = msgspec.field(name="engine")
    plays: bool
    worth: bool
    words: list[str] | None
    adapt: int | None
    adaptation: Adaptation | None
    before_adapting: list[dict[str, Any]]


@dataclass(frozen=True)
class Plan:
    """What a run sets out to play."""

    scenario: Scenario
    seed: int
    games: int  # with a precision, the cap
    precision: float | None = None
    rows: bool = True  # whether the games, rounds and seats tables are kept
    played_by: Mapping[str, Any] | None = None  # the engine of a stored run; None for this one
    plays: bool = False
    worth: bool = False
    words: Sequence[str] | None = None  # how a command gives the scenario
    adapt: int | None = None  # as --adapt gave it
    adaptation: Adaptation | None = None
    before_adapting: tuple[Policy, ...] = ()  # the seats as they were asked for, if they have adapted

    @classmethod
    def from_manifest(cls, folder: Path, manifest: Mapping[str, Any]) -> Self:
        """The plan of a stored run."""
        try:
            entries = msgspec.structs.asdict(msgspec.convert(manifest, _Entries))
        except msgspec.ValidationError as error:
            raise LostManifestError.of(folder, f"{folder / MANIFEST} is damaged: {error}.") from error
        entries["scenario"] = load_scenario(entries["scenario"])
        entries["before_adapting"] = tuple(map(load_policy, entries["before_adapting"]))
        return cls(**entries)

    @property
    def resolved(self) -> Scenario:
        """The scenario with the seed and the games filled in."""
        return self.scenario.changed({"seed": self.seed, "games": self.games})

    @property
    def asked(self) -> Scenario:
        """The scenario before its seats adapted."""
        return self.scenario.changed({"policies": self.before_adapting or self.scenario.policies})

    def judged_as(self, scenario: Scenario) -> Self:
        """The same games, with another scenario's goals, seconds and labels. None changes a game."""
        if judged_by(scenario) == judged_by(self.scenario):
            return self
        labelled = self.scenario.labelled_as(scenario)
        plan = replace(self, scenario=replace(labelled, goals=scenario.goals, seconds=scenario.seconds))
        return replace(plan, words=scenario_words(plan.asked))

    @property
    def budget(self) -> Budget:
        return Budget(self.games, self.precision)

    @property
    def tables(self) -> list[str]:
        """The tables that its parts hold."""
        return [*(PART_TABLES if self.rows else ()), *([PLAYS] if self.plays else ())]

    @property
    def files(self) -> list[str]:
        """All that it may put in its folder."""
        return [*PART_TABLES, *([PLAYS] if self.plays else ()), RECORDS, *SUMMARY_FILES, SCENARIO_FILE]

    def write(self, folder: Path, summary: Mapping[str, Any] | None = None) -> None:
        """Write `run.json`, which marks the run as partial until it holds the summary."""
        entries: dict[str, Any] = {name: getattr(self, name) for name in _Entries.__struct_fields__} | {
            "scenario": self.resolved.to_dict(),
            "played_by": self.played_by or this_engine(),
            "before_adapting": [policy.to_dict() for policy in self.before_adapting],
        }
        whole = {
            "complete": summary is not None,
            **plain(_Entries(**entries)),
            "files": self.files,
            "result": summary,
        }
        write_manifest(folder, KIND, whole)

    def begin(self, folder: Path) -> None:
        """Mark the run as partial, and write its scenario, unless the user's own is there."""
        self.write(folder)
        # Without its precision, a cap would read as the number of games to play.
        scenario = self.resolved.changed({"games": None} if self.precision else {})
        add_files(folder, {SCENARIO_FILE: scenario.to_toml().encode()})

    def command(self, name: str, **options: Any) -> str:
        """The line that gives this run's games to the command `name`."""
        words = scenario_words(self.scenario) if self.words is None else self.words
        options.update(seed=self.seed, adapt=self.adapt)
        return shell_command(name, None, *words, **options)

    def resume_command(self, folder: Path) -> str:
        """The command that finishes or repairs this run in `folder`, whatever became of the user's files."""
        return for_this_shell(shell_command(KIND, self.asked, out=folder, resume=True))
