"""`run.json`, which says what a results folder holds."""

import json
import re
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from faceeater.simcore import VERSION
from faceeater.simcore.errors import InputError
from faceeater.simcore.shell import for_this_shell
from faceeater.simcore.storage.files import write_atomically

FORMAT_VERSION = 2
MANIFEST = "run.json"
SCENARIO_FILE = "scenario.toml"
RECORDS = "parts"
PART_FILE = re.compile(r"(\d{12})\.(parquet|json\.gz)")


class LostManifestError(InputError):
    """A folder's `run.json` is missing or cannot be understood. Its parts, if it has any, may be sound."""

    @classmethod
    def of(cls, folder: Path, fault: str, advice: str = "") -> "LostManifestError":
        """The error for a `fault` in `folder`, with the way to mend it."""
        if holds_parts(folder) and (folder / SCENARIO_FILE).exists():
            words = ["faceeater", "simulate", str(folder / SCENARIO_FILE), "--out", str(folder), "--resume"]
            advice = f"To mend it from the run's parts: {for_this_shell(shlex.join(words))}"
        elif holds_parts(folder) or any(map(holds_parts, folder.glob("[!.]*"))):
            advice = "If simulate wrote this folder, give that command again with its --seed and --resume."
        return cls(f"{fault} {advice or 'Restore it, or run again into a new folder.'}")


def holds_parts(folder: Path) -> bool:
    """Whether a run has finished a part there."""
    return any(PART_FILE.fullmatch(path.name) for path in folder.glob(f"{RECORDS}/*"))


def write_manifest(folder: Path, kind: str, entries: Mapping[str, Any]) -> None:
    """Write `run.json`. Its `files` and `members` name everything else that belongs to the result."""
    manifest = {"format_version": FORMAT_VERSION, "package_version": VERSION, "kind": kind, **entries}
    text = msgspec.json.format(json.dumps(manifest, allow_nan=False), indent=1) + "\n"  # json indents slowly
    write_atomically(folder / MANIFEST, text.encode(), durable=True)


def read_manifest(folder: Path) -> dict[str, Any]:
    """The folder's `run.json`, if this release can read it."""
    path = folder / MANIFEST
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}. Give the folder that --out wrote.")
    if not path.is_file():
        fault = f"{folder} holds no results: it has no {MANIFEST}."
        raise LostManifestError.of(folder, fault, "Give the folder that --out wrote.")
    try:
        manifest = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise LostManifestError.of(folder, f"{path} is damaged: {error}.") from error
    version = manifest.get("format_version") if isinstance(manifest, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(
            f"{folder} is in storage format {version}, which is newer than the format {FORMAT_VERSION} that "
            f"faceeater {VERSION} reads. Upgrade faceeater to open it."
        )
    if not isinstance(version, int) or not isinstance(manifest.get("kind"), str):
        fault = f"{path} is damaged, or was not written by faceeater."
        raise LostManifestError.of(folder, fault, "Choose another folder.")
    for key in ("files", "members"):
        names = manifest.setdefault(key, [])
        if not isinstance(names, list) or not all(map(_is_plain_name, names)):
            raise LostManifestError.of(
                folder, f"{path} is damaged: {key!r} must list names inside the folder."
            )
    return manifest


def _is_plain_name(name: object) -> bool:
    return isinstance(name, str) and name not in ("", ".", "..") and Path(name).name == name
