"""Decides whether a stored run may go on, and which of its parts can be kept."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.destination import remove_outdated
from faceeater.analysis.results.migration import Shape, load_manifest
from faceeater.analysis.results.reproduce import scenario_words
from faceeater.analysis.simulate.checking import change_in_play, plays_alike
from faceeater.analysis.simulate.plan import KIND, SUMMARY_FILES, Plan, judged_by
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.storage.folders import NEW
from faceeater.simcore.storage.manifest import MANIFEST, SCENARIO_FILE, LostManifestError, holds_parts
from faceeater.simcore.storage.parts import PLAYS, DamagedPartError, FolderStore, Part

MOST_DIFFERENCES_SHOWN = 8


def stored_manifest(folder: Path, kind: str) -> dict[str, Any] | None:
    """The `run.json` to resume from, or None if there is none."""
    if not (folder / MANIFEST).exists():
        return None
    manifest = load_manifest(folder)
    if manifest["kind"] != kind:
        held = {"simulate": "the run of one scenario", "batch": "the runs of several scenarios"}
        raise InputError(
            f"Cannot resume: {folder} holds {held.get(manifest['kind'], 'a result of ' + manifest['kind'])}, "
            f"not {held[kind]}. Choose another folder."
        )
    return manifest


def holds_run(folder: Path) -> bool:
    """Whether there is a run to resume. Another kind of result is refused."""
    return holds_parts(folder) or bool(stored_manifest(folder, KIND))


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
        manifest = {"seed": load_manifest(ours[0]).get("seed"), "members": [path.name for path in begun]}
    if manifest and (left_out := [name for name in manifest["members"] if name not in names]):
        raise InputError(f"Cannot resume: {folder} also holds {', '.join(left_out)}. Name every scenario.")
    return manifest


def stored_plan(folder: Path, asked: Scenario, runner: Runner) -> Plan:
    """The plan of the run in `folder`.

    When `run.json` is lost, the plan is what is `asked` for, and the parts must bear it out.
    """
    try:
        return Plan.from_manifest(folder, stored_manifest(folder, KIND) or load_manifest(folder))
    except LostManifestError:
        if recovered := _recovered(folder, asked, runner):
            return recovered
        raise


def check_resumable(plan: Plan, stored: Plan, folder: Path, runner: Runner) -> None:
    """Refuse to mix games that were not played alike."""
    shown = folder.parent if folder.name == NEW else folder
    if changes := _differences(_settings(stored), _settings(plan)):
        raise InputError(
            f"Cannot resume: {shown} holds a different scenario.\n{changes}\n"
            f"Choose another folder, or go on as stored: {stored.resume_command(shown)}"
        )
    store = FolderStore(folder)
    if change := change_in_play(replace(plan, played_by=stored.played_by), store, (), runner):
        raise InputError(f"Cannot resume {shown}: {change} Or start again in another folder.")


def what_is_played(scenario: Scenario) -> dict[str, Any]:
    """All that two scenarios must share for their games to be joined."""
    seats = {f"seat {seat}": policy_settings(policy) for seat, policy in enumerate(scenario.policies, 1)}
    return scenario.bare.to_dict() | {"seed": scenario.seed, "policies": seats, "by_size": scenario.by_size}


def policy_settings(policy: Policy) -> dict[str, Any]:
    """A policy less the file and the source of its function, since only play shows what that does."""
    return replace(policy, code=None).to_dict() | ({"python": "a function"} if policy.code else {})


def outdates(plan: Plan, stored: Plan) -> bool:
    """Whether going on changes the summary, so that a page or a CSV file made from it no longer holds."""
    return plan.budget != stored.budget or judged_by(plan.scenario) != judged_by(stored.scenario)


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
    if stored and sound and plan.scenario.seconds != stored.scenario.seconds:
        store.keep_only(games.start for games in sound)
        if Shape.of(store).has_fixed_pace:
            note("The stored games were timed for other [seconds] only, so they will be played again.")
            sound = []
            store.keep_only([])  # before the plan has the new seconds, in case this is cut short
    if stored:
        remove_outdated(store.folder, [SCENARIO_FILE, *SUMMARY_FILES], derived=outdates(plan, stored))
    plan.begin(store.folder)
    store.keep_only(games.start for games in sound)
    return sound


def _recovered(folder: Path, asked: Scenario, runner: Runner) -> Plan | None:
    store = FolderStore(folder)
    if not (last := _last_sound_part(store)):
        return None
    seed = asked.seed
    if seed is None and (folder / SCENARIO_FILE).exists():
        seed = load_scenario(folder / SCENARIO_FILE).seed
    plan = Plan(
        asked,
        seed or 0,
        last.games.stop,
        rows="seats" in last.files,
        plays=PLAYS in last.files,
        worth=bool(last.sums().get("worth")),
        words=scenario_words(asked),
    )
    if seed is None or not plays_alike(plan, store, runner):
        raise InputError(
            f"Cannot resume: the {MANIFEST} of {folder} is lost, and this scenario and seed do not give the "
            "games stored there. Give its own scenario.toml, or the command that started it, with --resume."
        )
    return plan


def _last_sound_part(store: FolderStore) -> Part | None:
    for start in reversed(store.starts):
        with suppress(DamagedPartError):
            return store.read(start)
    return None


def _settings(plan: Plan) -> dict[str, Any]:
    options = {
        "--summary-only": not plan.rows,
        "--record plays": plan.plays,
        "--record worth": plan.worth,
        "--adapt": plan.adapt,
    }
    return what_is_played(plan.resolved) | options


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
