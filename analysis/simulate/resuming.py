"""Decides whether a stored run may go on, and which of its parts can be kept."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from faceeater import __version__
from faceeater.analysis.experiment import this_engine
from faceeater.analysis.results import scenario_words
from faceeater.analysis.simulate.plan import KIND, SUMMARY_TABLES, Plan
from faceeater.analysis.simulate.playing import PlayPart
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.storage import (
    MANIFEST,
    PLAYS,
    SCENARIO_FILE,
    SEAT_COLUMNS,
    DamagedPartError,
    FolderStore,
    LostManifestError,
    Part,
    holds_parts,
    read_manifest,
)

MOST_DIFFERENCES_SHOWN = 8


def stored_manifest(folder: Path, kind: str) -> dict[str, Any] | None:
    """The `run.json` to resume from, or None if there is none."""
    if not (folder / MANIFEST).exists():
        return None
    manifest = read_manifest(folder)
    if manifest["kind"] != kind:
        held = {"simulate": "the run of one scenario", "batch": "the runs of several scenarios"}
        raise InputError(
            f"Cannot resume: {folder} holds {held.get(manifest['kind'], 'a result of ' + manifest['kind'])}, "
            f"not {held[kind]}. Choose another folder."
        )
    return manifest


def stored_batch(folder: Path, names: Collection[str]) -> dict[str, Any] | None:
    """As `stored_manifest`, for a batch of the runs `names`. A lost one is made up from the runs."""
    begun = [path.parent for path in sorted(folder.glob(f"[!.]*/{MANIFEST}")) if holds_parts(path.parent)]
    try:
        manifest = stored_manifest(folder, "batch")
    except LostManifestError:
        if not begun:
            raise
        manifest = None
    if not manifest and (ours := [path for path in begun if path.name in names]):
        manifest = {"seed": read_manifest(ours[0]).get("seed"), "members": [path.name for path in begun]}
    if manifest and (left_out := [name for name in manifest["members"] if name not in names]):
        raise InputError(f"Cannot resume: {folder} also holds {', '.join(left_out)}. Name every scenario.")
    return manifest


def stored_plan(folder: Path, asked: Scenario) -> Plan:
    """The plan of the run in `folder`, if this engine may go on with it.

    When `run.json` is lost, the plan is what is `asked` for, and the parts must bear it out.
    """
    try:
        manifest = stored_manifest(folder, KIND) or read_manifest(folder)
        stored = Plan.from_manifest(folder, manifest)
    except LostManifestError:
        if recovered := _recovered(folder, asked):
            return recovered
        raise
    then = {**manifest["engine"], "faceeater": manifest.get("package_version")}
    now = {**this_engine(), "faceeater": __version__}
    if "identity" not in then:  # the first release kept none, so its games are the evidence
        now = {"signature": now["signature"]}
    changes = _differences({key: then.get(key) for key in now}, now)
    if not changes and "identity" not in then and not _plays_alike(stored, _first_part(folder)):
        changes = "  Its first games come out otherwise when played again."
    if changes:
        raise InputError(
            f"Cannot resume: {folder} was played by a different engine.\n{changes}\n"
            "Install the release that started it, or start again in another folder."
        )
    return stored


def check_resumable(plan: Plan, stored: Plan, folder: Path) -> None:
    """Refuse to mix games that were not played alike."""
    if changes := _differences(_what_is_played(stored), _what_is_played(plan)):
        raise InputError(
            f"Cannot resume: {folder} holds a different scenario.\n{changes}\n"
            f"Choose another folder, or go on as stored: {stored.resume_command(folder)}"
        )


def reopen(plan: Plan, stored: Plan | None, store: FolderStore) -> list[range]:
    """Mark the run as partial again, drop unfinished and damaged parts, and return the rest."""
    sound: list[range] = []
    for start in store.starts:
        try:
            games = store.read(start).games
        except DamagedPartError as error:
            note(f"{error} Its games will be played again.")
            continue
        if not sound or sound[-1].stop <= games.start:
            sound.append(games)
    if sound and sound[-1].stop > plan.games:
        raise InputError(
            f"Cannot resume: {store.folder} already holds {sound[-1].stop:,} games, more than the "
            f"{plan.games:,} asked for. Ask for at least that many, or choose another folder."
        )
    plan.begin(store.folder, stored)
    for name in SUMMARY_TABLES:
        (store.folder / f"{name}.parquet").unlink(missing_ok=True)
    store.keep_only(games.start for games in sound)
    return sound


def _recovered(folder: Path, asked: Scenario) -> Plan | None:
    if not (first := _first_part(folder)):
        return None
    seed = asked.seed
    if seed is None and (folder / SCENARIO_FILE).exists():
        seed = load_scenario(folder / SCENARIO_FILE).seed
    last = _first_part(folder, reverse=True) or first
    tables = first.tables()
    plan = Plan(
        asked,
        seed or 0,
        last.games.stop,
        rows="seats" in tables,
        plays=PLAYS in tables,
        seat_columns=[name for name in SEAT_COLUMNS if "seats" not in tables or name in tables["seats"]],
        words=scenario_words(asked),
    )
    if seed is None or not _plays_alike(plan, first):
        raise InputError(
            f"Cannot resume: the {MANIFEST} of {folder} is lost, and this scenario and seed do not give the "
            "games stored there. Give its own scenario.toml, or the command that started it, with --resume."
        )
    return plan


def _first_part(folder: Path, reverse: bool = False) -> Part | None:
    """The first that is sound."""
    store = FolderStore(folder)
    for start in sorted(store.starts, reverse=reverse):
        with suppress(DamagedPartError):
            return store.read(start)
    return None


def _plays_alike(plan: Plan, stored: Part | None) -> bool:
    """Whether playing a stored part's games again gives its rows, and its counts of scores and cards."""
    if stored is None:
        return True
    again, _ = PlayPart(plan, checked=False)(plan.seed, stored.games)
    rows, then, now = again.tables(), stored.sums(), again.sums()
    return (
        all(table.equals(rows[name][table.columns]) for name, table in stored.tables().items())
        and all(spread == now["distributions"][key] for key, spread in then["distributions"].items())
        and then["cards"]["sums"]["played"] == now["cards"]["sums"]["played"]
    )


def _what_is_played(plan: Plan) -> dict[str, Any]:
    played = plan.resolved.to_dict()
    del played["name"], played["games"]
    played["policies"] = {f"seat {seat}": policy for seat, policy in enumerate(played["policies"], 1)}
    return played | {"--summary-only": not plan.rows, "--record plays": plan.plays, "--adapt": plan.adapt}


def _differences(stored: Mapping[str, Any], asked: Mapping[str, Any]) -> str:
    lines = list(_difference_lines(stored, asked))
    if (hidden := len(lines) - MOST_DIFFERENCES_SHOWN) > 0:
        lines[MOST_DIFFERENCES_SHOWN:] = [f"  and {hidden} more"]
    return "\n".join(lines)


def _difference_lines(stored: Mapping[str, Any], asked: Mapping[str, Any], path: str = "") -> Iterator[str]:
    for key in {**stored, **asked}:
        before, now = stored.get(key), asked.get(key)
        if path == "policies." and not (before and now):
            continue  # a seat more or fewer, which `players` already says
        if path == "policies." and before and now and before["name"] != now["name"]:
            before, now = before["name"], now["name"]
        if isinstance(before, Mapping) or isinstance(now, Mapping):
            yield from _difference_lines(before or {}, now or {}, f"{path}{key}.")
        elif before != now:
            yield f"  {path}{key}: stored {_shown(before)}, now {_shown(now)}"


def _shown(value: object) -> str:
    return "the default" if value is None else json.dumps(value, ensure_ascii=False)[:200]
