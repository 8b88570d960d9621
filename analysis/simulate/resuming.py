"""Decides whether a stored run may go on, and which of its parts can be kept."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from faceeater import __version__
from faceeater.analysis.experiment import this_engine
from faceeater.analysis.simulate.run import SUMMARY_TABLES, Plan
from faceeater.simcore.errors import InputError
from faceeater.simcore.running.progress import note
from faceeater.simcore.storage.folders import MANIFEST, read_manifest
from faceeater.simcore.storage.parts import DamagedPartError, FolderStore

MOST_DIFFERENCES_SHOWN = 8


def stored_manifest(folder: Path, kind: str) -> dict[str, Any] | None:
    """The `run.json` to resume from, or None if nothing was stored yet."""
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


def check_resumable(plan: Plan, folder: Path, manifest: Mapping[str, Any]) -> None:
    """Refuse to mix games that were not played alike."""
    stored = Plan.from_manifest(folder, manifest)
    before = {**manifest["engine"], "faceeater": manifest.get("package_version")}
    if changes := _differences(before, {**this_engine(), "faceeater": __version__}):
        raise InputError(
            f"Cannot resume: {folder} was played by a different engine.\n{changes}\n"
            "Install the release that started it, or start again in another folder."
        )
    if changes := _differences(_what_is_played(stored), _what_is_played(plan)):
        raise InputError(
            f"Cannot resume: {folder} holds a different scenario.\n{changes}\n"
            f"Choose another folder, or go on as stored: {stored.resume_command(folder)}"
        )


def reopen(plan: Plan, store: FolderStore) -> list[range]:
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
    plan.write(store.folder)
    for name in SUMMARY_TABLES:
        (store.folder / f"{name}.parquet").unlink(missing_ok=True)
    store.keep_only(games.start for games in sound)
    return sound


def _what_is_played(plan: Plan) -> dict[str, Any]:
    played = plan.resolved.to_dict()
    del played["name"], played["games"]
    played["policies"] = {f"seat {seat}": policy for seat, policy in enumerate(played["policies"], 1)}
    return played | {"--summary-only": not plan.rows}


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
    return "the default" if value is None else json.dumps(value, ensure_ascii=False)
