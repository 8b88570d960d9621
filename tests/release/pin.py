"""Pins a release: its public names, and what it answers and stores for one small call of every kind.

Each release has a folder here, named after its commit. To pin one more call, add it to `RELEASES` and run
this file with that release installed, never with today's code:

    git worktree add build/release b721e3c
    python3 -m venv build/release/.venv && build/release/.venv/bin/pip install build/release
    build/release/.venv/bin/python tests/release/pin.py b721e3c NAME...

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
from unittest import mock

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
DESIGNED = {
    "name": "Designed",
    "cards": {
        "Audit": {
            "numbers": {"rate": 250},
            "answered_like": "Conformity",
            "effects": [{"do": "score", "who": "opponents", "points": "rate * each.power_cards"}],
        },
        "Mirror": {"timing": "answer", "effects": [{"do": "redirect", "to": "attacker"}]},
        "Second Wind": {"like": "Cosmic Chicken", "copies": 2, "points": 0, "cards": 4},
        "Annihilator": {"extra_effects": [{"do": "score", "who": "me", "points": 100}]},
    },
    "house_rules": {
        "Mercy": {
            "when": "round_end",
            "numbers": {"cap": 1000},
            "effects": [{"do": "score", "who": "everyone", "points": "-max(each.round_score - cap, 0)"}],
        }
    },
    "seconds": {"turn": 30},
}
# In words that b721e3c read otherwise than today's reader does.
OLD_WORDS = {
    "players": 2,
    "cards": {
        "Cancel": {"copies": 0, "modes": {"shrink": {"effects": [{"do": "scale", "percent": "100 / 3"}]}}},
        "Karma +5": {"like": "Take 100 Points", "copies": 0},
    },
    "house_rules": {
        "Tax": {
            "when": "round_end",
            "numbers": {"band": "me.total / 300"},
            "effects": [
                {"do": "score", "who": "everyone", "points": "10 * (each.total / 100)"},
                {"do": "score", "who": "me", "points": "band * 0x50"},
                {"do": "score", "who": "left", "points": "min(left.total / 7, 50 * (left.cards / 3))"},
            ],
        }
    },
    "policies": {"cards": {"karma 5": "never"}},
}
# The user's own files, which `write_inputs` puts where a call runs.
INPUTS = {
    "sheet.csv": """Game,Round,Ann,Bo,Cy,Set down,Went out
1,1,1050,1460,-400,Ann Cy,Cy
1,2,1350,2400,1350,nobody,nobody
1,3,400,-310,705,Bo Cy,Bo
2,1,-390,985,175,Ann,Ann
2,2,210,3505,-185,Ann Cy,Cy
2,3,620,-200,90,Bo,Bo
""",
    "mine.py": """def patient(view, options):
    return None if view.suggested and view.suggested.card == "Terminator" else view.suggested
""",
}

# Each call runs in a folder of its own, and stores its result in OUT if it can.
FIRST_CALLS = {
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
SECOND_CALLS = {
    "rebalance": lambda: fe.rebalance(
        set={"rules.rounds": 5},
        max_turns=10,
        change="rules.hand_size=8,9,13,16",
        max_edits=1,
        also_under=["casual"],
        games=200,
        **RUN,
    ),
    "plays": lambda: fe.simulate(set=SHORT, record="plays", games=12, **RUN),
    "python_policy": lambda: fe.simulate(players=2, policy=["mine.py:patient", "balanced"], games=8, **RUN),
    "learned": lambda: fe.simulate(policy="learned", set=SHORT, adapt=0, games=20, **RUN),
    "playtests": lambda: fe.playtests("sheet.csv", games=300, **RUN),
    "designed": lambda: fe.simulate(DESIGNED, games=20, **RUN),
    "designed_compare": lambda: fe.compare(DESIGNED, vary="cards.Audit.rate=100", games=40, **RUN),
    "adapted": lambda: fe.simulate(policy="learned", players=2, set=SHORT, adapt=200, games=20, **RUN),
    "train": lambda: fe.train(players=2, games=200, confirm=20, **RUN),
}
RELEASES = {"413609f": FIRST_CALLS, "b721e3c": FIRST_CALLS | SECOND_CALLS}
# How bots value designed cards, and how `learned` trains, are no promise: these may play other games.
MAY_PLAY_OTHERWISE = ("designed", "designed_compare", "adapted", "train")


def interrupted_run():
    """Stopped after two parts of its three."""
    from faceeater.analysis.simulate import playing
    from faceeater.simcore.storage.parts import FolderStore

    def add(store, part, add=FolderStore.add):
        if part.games.start == 20:
            raise KeyboardInterrupt
        add(store, part)

    with mock.patch.object(playing, "part_size", return_value=10), mock.patch.object(FolderStore, "add", add):
        fe.simulate(players=3, set=SHORT, record="plays", games=30, **RUN)


def interrupted_study(scenario=None, before="compare"):
    """The call `study`, stopped once it has tried the calls, or `before` another of its experiments."""
    with mock.patch(f"faceeater.analysis.study.command.{before}", side_effect=KeyboardInterrupt):
        fe.study(scenario, games=8, **RUN)


# These are b721e3c's, and leave only a folder.
FOLDERS = {
    "interrupted_run": interrupted_run,
    "interrupted_study": interrupted_study,
    "old_words": lambda: fe.simulate(OLD_WORDS, games=12, **RUN),
    "old_words_compare": lambda: fe.compare(OLD_WORDS, vary="rules.hand_size=10", games=12, **RUN),
    "old_words_rebalance": lambda: fe.rebalance(
        OLD_WORDS, max_turns=5, change="rules.hand_size=16", also_under=["none"], games=100, **RUN
    ),
    "old_words_study": lambda: interrupted_study(OLD_WORDS, "impact"),
}
PLACES = ("page", "results")  # absolute paths, which are pinned from the folder that the call ran in
# Members that only the storage uses.
INTERNAL = (
    *("files", "from_folder", "mark_complete", "plan", "single_file", "store", "store_in", "stored_names"),
    *("stores", "sums", "write"),
)


def write_inputs():
    for name, text in INPUTS.items():
        Path(name).write_bytes(text.encode())


def unpack(release, name):
    """Put the folder that a call stored in the current one, with the call's inputs."""
    write_inputs()
    with tarfile.open(HERE / release / f"{name}.tar.xz") as archive:
        for entry in archive:
            if entry.name.startswith(f"{OUT}/"):
                Path(entry.name).parent.mkdir(parents=True, exist_ok=True)
                Path(entry.name).write_bytes(archive.extractfile(entry).read())
    return Path(OUT)


def pinned(release, name, file="answer.json"):
    with tarfile.open(HERE / release / f"{name}.tar.xz") as archive:
        return json.load(archive.extractfile(file))


def answer(result):
    """All that a result holds, as JSON."""
    tables = {name: result.table(name) for name in result.tables}
    data = result.to_dict()
    here = Path.cwd()
    return {
        "data": data
        | {key: (here / data[key]).relative_to(here).as_posix() for key in PLACES if key in data},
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
        if name not in INTERNAL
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


def pin_names(release):
    classes = [name for name in ("Option", "PolicyError", "View") if name in fe.__all__]  # never called
    called = [name for name in fe.__all__ if name not in ("InputError", *classes)]
    names = {
        "functions": {name: arguments(getattr(fe, name)) for name in called},
        "classes": {name: sorted(members(getattr(fe, name))) for name in classes},
        "scenario": members(fe.Scenario()),
        "commands": commands(),
    }
    text = json.dumps(names, separators=(",", ":")).replace("}},", "}},\n")
    (HERE / release / "names.json").write_text(text + "\n")


def pin_call(release, name):
    """Write `NAME.tar.xz`: `answer.json`, `members.json`, and the folder that the call stored."""
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        write_inputs()
        files = {}
        if name in FOLDERS:
            with contextlib.suppress(KeyboardInterrupt):
                FOLDERS[name]()
        else:
            result = RELEASES[release][name]()
            files["answer.json"] = json.dumps(answer(result)).encode()
            files["members.json"] = json.dumps(members(result)).encode()
        for path in sorted(Path(OUT).rglob("*")):
            if path.is_file() and path.suffix != ".html" and path.stat().st_size:
                files[path.as_posix()] = path.read_bytes().replace(f"{Path.cwd()}/".encode(), b"")
    with tarfile.open(HERE / release / f"{name}.tar.xz", "w:xz") as archive:
        for path, content in files.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


if __name__ == "__main__":
    commit, *wanted = sys.argv[1:]
    for each in wanted or ["names", *RELEASES[commit], *(FOLDERS if commit == "b721e3c" else ())]:
        pin_names(commit) if each == "names" else pin_call(commit, each)
