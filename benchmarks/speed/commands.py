"""How long each command takes by the wall clock: from the shell, start-up included, and from Python."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from builds import Build

EXAMPLES = Path(__file__).parents[2] / "examples"
EDITION, SHEET = str(EXAMPLES / "second_edition.toml"), str(EXAMPLES / "simulated_scores.csv")
FIRST_ARGUMENT = ("scenario", "file")

# A small input and a large one for each.
CALLS: list[tuple[str, dict[str, Any]]] = [
    ("describe", {}),
    ("replay", {"game": 7}),
    ("simulate", {"games": 1000}),
    ("simulate", {"games": 500_000, "players": 6}),
    ("impact", {"quick": True}),
    ("impact", {"scenario": EDITION, "quick": True}),
    ("compare", {"vary": "rules.hand_size=11", "games": 2000}),
    ("compare", {"scenario": EDITION}),
    ("rebalance", {"max_void": "1%", "change": "Extinction", "games": 4000}),
    ("tournament", {"games": 1000}),
    ("mrface", {"games": 1000}),
    ("mrface", {}),
    ("playtests", {"file": SHEET}),
    ("kit", {"scenario": EDITION, "changed": True}),
    ("kit", {"scenario": EDITION}),
]


def words_of(command: str, options: dict[str, Any]) -> list[str]:
    words = [command]
    for key, value in options.items():
        flag = "--" + key.replace("_", "-")
        words += [value] if key in FIRST_ARGUMENT else [flag] if value is True else [flag, str(value)]
    return words


def time_commands(build: Build) -> None:
    """One run each, so read the first digit only."""
    print(f"  {'':74} {'shell':>7} {'Python':>7}")
    for seed, (command, options) in enumerate(CALLS):
        with tempfile.TemporaryDirectory() as folder:
            more = {"describe": {}, "kit": {"out": folder, "overwrite": True}}.get(command, {"seed": seed})
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, "-m", "faceeater", *words_of(command, options | more)],
                check=True,
                capture_output=True,
            )
            shell = time.perf_counter() - start
            python = build.run(command, **options, **more)["wall"]
        shown = " ".join(words_of(command, options)).replace(f"{EXAMPLES}/", "")
        print(f"  {shown:74} {shell:6.1f}s {python:6.1f}s", flush=True)
