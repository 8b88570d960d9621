"""Pins the release: its public names, and what it answers and stores for one small call of every kind.

To pin one more call, add it to `CALLS` and run this file with the release installed, never with today's code:

    git worktree add build/release 413609f
    python3 -m venv build/release/.venv && build/release/.venv/bin/pip install build/release
    build/release/.venv/bin/python tests/release/pin.py NAME...

`names` stands for `names.json`. Without a name, everything is made again.
"""

import contextlib
import inspect
import io
import json
import sys
import tarfile
import tempfile
from pathlib import Path

import click

import faceeater as fe
from faceeater.cli.main import main

HERE = Path(__file__).resolve().parent
OUT = "stored"
SHORT = {"rules.rounds": 2, "cards.Annihilator.points": 300}
SITUATION = {
    "players": 2,
    "hands": [["Annihilator", "Kr"], ["Kg"]],
    "steps": [{"seat": 1, "play": "Annihilator", "on": 2}],
}
RUN = {"seed": 1, "workers": 1, "out": OUT}

# Each runs in an empty folder, and stores its result in OUT if it can.
CALLS = {
    "simulate": lambda: fe.simulate(
        players=3, policy=["expert", "random", "hoarder"], set=SHORT, games=40, **RUN
    ),
    "summary_only": lambda: fe.simulate(games=200, summary_only=True, **RUN),
    "batch": lambda: fe.simulate(
        [{"name": "two", "players": 2}, {"name": "six", "players": 6}], games=8, **RUN
    ),
    "compare": lambda: fe.compare(vary=["cards.Annihilator.points=100,900", "players=3,4"], games=100, **RUN),
    "impact": lambda: fe.impact(
        card=["Terminator", "Minus 50 Points"],
        games=300,
        banned_games=200,
        removed_games=100,
        also_under=["aggressive"],
        **RUN,
    ),
    "rebalance": lambda: fe.rebalance(
        set={"rules.rounds": 5},
        max_turns=10,
        change="rules.hand_size=8,9,13,16",
        max_edits=1,
        games=200,
        **RUN,
    ),
    "tournament": lambda: fe.tournament(
        policy=["aggressive", "random"], against="balanced", games=100, **RUN
    ),
    "tune": lambda: fe.tune(vary="attack", generations=2, population=4, games=20, confirm=100, **RUN),
    "mrface": lambda: fe.mrface(players=[3, 4], accuracy=0.5, games=200, **RUN),
    "study": lambda: fe.study(games=8, **RUN),
    "replay": lambda: fe.replay(set=SHORT, game=3, hands=True, **RUN),
    "bench": lambda: fe.bench(games=2, laps=2, **RUN),
    "judge": lambda: fe.judge(SITUATION),
    "describe": lambda: fe.describe(),
    "report": lambda: fe.report(fe.simulate(games=20, seed=1, workers=1), "page.html"),
}
PLACES = ("page", "results")  # absolute paths, which are pinned from the folder that the call ran in


def answer(result):
    """All that a result holds, as JSON."""
    tables = {name: result.table(name) for name in result.tables}
    data = result.to_dict()
    here = Path.cwd()
    return {
        "data": data | {key: str((here / data[key]).relative_to(here)) for key in PLACES if key in data},
        "columns": {
            name: {c: str(t.base_type()) for c, t in rows.schema.items()} for name, rows in tables.items()
        },
        "tables": {name: json.loads(rows.write_json()) for name, rows in tables.items()},
        "members": {name: answer(member) for name, member in result.members.items()},
    }


def members(thing):
    """The public members of an object, with the arguments of those that are methods."""
    public = (name for name in dir(thing) if name[0] != "_" or name in ("__getitem__", "__fspath__"))
    return {
        name: arguments(found) if inspect.isfunction(found := getattr(type(thing), name, None)) else None
        for name in public
        if name not in ("from_folder", "mark_complete", "plan", "store", "sums")  # the storage's own
    }


def arguments(function):
    """Each argument's position, or None if it is only a keyword, and whether it must be given."""
    return {
        name: {"position": None if it.kind is it.KEYWORD_ONLY else at, "required": it.default is it.empty}
        for at, (name, it) in enumerate(inspect.signature(function).parameters.items())
    }


def commands():
    """Each command's flags, with how each is given."""
    context = click.Context(main)
    return {
        name: {
            flag: "switch" if option.is_flag else "repeated" if option.multiple else "value"
            for option in main.get_command(context, name).params
            if isinstance(option, click.Option)
            for flag in option.opts
        }
        for name in main.list_commands(context)
    }


def pin_names():
    names = {
        "functions": {name: arguments(getattr(fe, name)) for name in fe.__all__ if name != "InputError"},
        "scenario": members(fe.Scenario()),
        "commands": commands(),
    }
    (HERE / "names.json").write_text(json.dumps(names, separators=(",", ":")).replace("}},", "}},\n") + "\n")


def pin_call(name):
    """Write `stored/NAME.tar.xz`: `answer.json`, `members.json`, and the folder that the call stored."""
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        result = CALLS[name]()
        files = {"answer.json": json.dumps(answer(result)), "members.json": json.dumps(members(result))}
        files = {path: text.encode() for path, text in files.items()}
        for path in sorted(Path(OUT).rglob("*")):
            if path.is_file() and path.suffix != ".html" and path.stat().st_size:
                files[path.as_posix()] = path.read_bytes().replace(f"{Path.cwd()}/".encode(), b"")
    with tarfile.open(HERE / "stored" / f"{name}.tar.xz", "w:xz") as archive:
        for path, content in files.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


if __name__ == "__main__":
    for wanted in sys.argv[1:] or ["names", *CALLS]:
        pin_names() if wanted == "names" else pin_call(wanted)
