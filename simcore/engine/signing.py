"""Two fingerprints: of how the engine plays, and of what it is made from."""

import hashlib
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any

from faceeater.simcore.engine import _engine
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.scenario import load_scenario

_SEED = 2026
_STYLES = ["balanced", "aggressive", "defensive", "hoarder", "random", "never"]

# Between them: every table size, printed call, preset style and switch, and the look-ahead.
_SCENARIOS: tuple[tuple[dict[str, Any], int], ...] = (
    ({}, 1000),
    ({"players": 2, "policies": ["balanced", "random"]}, 200),
    ({"players": 6, "calls": list(PRINTED_CALLS), "policies": _STYLES}, 300),
    ({"players": 5, "calls": list(PRINTED_CALLS), "rulings": {r.key: r.values[1] for r in RULINGS}}, 200),
    ({"players": 3, "policies": ["random"], "rulings": {r.key: r.values[-1] for r in RULINGS}}, 200),
    ({"players": 2, "policies": [{"extends": "search", "search": {"rollouts": 4}}, "balanced"]}, 2),
)


@cache
def signature() -> str:
    """A hash of the results of fixed scenarios. A speed-up keeps it; a change of play does not."""
    digest = hashlib.sha256()
    for settings, games in _SCENARIOS:
        chunk = Engine(load_scenario(settings)).play(_SEED, range(games))
        for column in (chunk.rounds["turns"], chunk.seats["score"], chunk.cards["played"]):
            digest.update(column.astype("<i8").tobytes())
    return digest.hexdigest()[:16]


@cache
def identity() -> str:
    """A hash of every source that has a say in a game. Unlike the signature, it cannot miss a change."""
    digest = hashlib.sha256(_engine.SOURCES_HASH.encode())
    simcore = Path(str(resources.files("faceeater.simcore")))
    for folder in ("engine", "game", "mrface"):
        for path in sorted((simcore / folder).rglob("*")):
            if path.suffix in (".py", ".toml"):
                digest.update(path.read_text(encoding="utf-8").encode())
    return digest.hexdigest()[:16]
