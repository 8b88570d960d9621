"""Every command and file that a document offers works, on the printed game and on an edited one."""

import shlex
import shutil
from pathlib import Path

import pytest
from renderings import options_of
from stored_runs import bare_pages, faceeater  # noqa: F401

from faceeater.analysis.commands.file_page import file_document
from faceeater.analysis.commands.table import COMMANDS
from faceeater.analysis.findings.players import PLAYERS
from faceeater.analysis.results.reproduce import with_options
from faceeater.cli.shell_only import Call
from faceeater.reports.document import Listing, Offer, Step
from faceeater.simcore.scenario.policy import preset_names

pytestmark = pytest.mark.usefixtures("bare_pages")

SHEET = Path(__file__).parents[3] / "examples" / "simulated_scores.csv"
# It edits the cards and rules that advice is likeliest to edit too, some under other names.
EDITED = """# My edition
[rules]
rounds_per_game = 3

[cards]
terminator.points = -100  # was more
Extinction.copies = 2

[cards."Soul Snatcher"]
copies = 2

[cards."Bob's Tax"]
numbers = { rate = 900 }
effects = [{ do = "score", who = "opponents", points = "rate" }]
"""
# Each takes the scenario in place of {}. Their games are enough to have some advice, and to leave some doubt.
CALLS = [
    "simulate {} --games 300",
    "simulate {} mine.toml --games 20",
    "impact {} --quick --also-under none --games 200",
    "impact {} --card Annihilator --vary points=100,900 --aim=-10%..30% --also-under none --games 400",
    "compare {} --variant mine.toml --games 200 --card-games 200",
    "compare {} --vary rules.hand_size=9,10 --games 200",
    "rebalance {} --max-void 1% --change cards.Extinction --also-under none --games 400",
    "study {} --games 100 --adapt 0 --set goals.strongest_card=any --set goals.weakest_card=any "
    "--set goals.seat_gap=any --set goals.void=any",
    "tournament {} --policy aggressive --policy hoarder --games 120",
    "tune {} --policy aggressive --against balanced --vary attack --generations 2 --population 4 --games 40",
    "train {} --games 64 --confirm 120",
    "playtests scores.csv {} --games 200 --adapt 0",
    "mrface --players 3 --accuracy 0.5 --games 100",
]
# What they print is a file, a story or a timing. The kit's one step waits for a real game to be played.
WITHOUT_STEPS = {"describe", "judge", "replay", "bench", "report", "export", "kit", "workbench"}
SMALL = {"games": 8, "adapt": 0, "confirm": 8, "generations": 1, "population": 4, "workers": 1}
SMALLEST = {"playtests": {"games": 200}, "replay": {"games": None}, "study": {"quick": None}}
TAKEN = set()  # commands that name no offered file, which many documents share


@pytest.fixture(autouse=True)
def own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(EDITED)
    shutil.copy(SHEET, "scores.csv")


def document_of(line, monkeypatch):
    shown = []
    with monkeypatch.context() as patch:
        patch.setattr(Call, "print", lambda call, result, *_: shown.append(result.document()))
        done = faceeater(*shlex.split(line), "--seed", 1, "--workers", 1)
    assert done.exit_code == 0, done.stderr
    return shown[0]


def take(step):
    """As it is offered, but with few games."""
    program, name, *_ = shlex.split(step.command)
    assert program == "faceeater" and step.label
    for option, value in zip(words := shlex.split(step.command), words[1:], strict=False):
        assert option.removeprefix("--") not in SMALL or (option in options_of(name) and int(value) >= 0)
    small = {key: value for key, value in SMALL.items() if f"--{key}" in options_of(name)}
    done = faceeater(*shlex.split(with_options(step.command, **small | SMALLEST.get(name, {})))[1:])
    assert done.exit_code == 0, f"{step.command}\n{done.stderr}"


@pytest.mark.parametrize("scenario", ["", "mine.toml"], ids=["printed", "edited"])
@pytest.mark.parametrize("call", CALLS, ids=lambda call: call.split()[0])
def test_whatever_is_offered_works(call, scenario, monkeypatch):
    document = document_of(call.format(scenario), monkeypatch)
    for block in document.blocks():
        if isinstance(block, Offer):
            alike = [
                each for each in document.blocks() if isinstance(each, Offer) and each.name == block.name
            ]
            assert any(each.steps for each in alike) and block.name != "mine.toml"
            Path(block.name).write_text(block.text, encoding="utf-8")
            for step in block.steps:
                assert block.name in shlex.split(step.command)
                take(step)
        elif isinstance(block, Step) and (kind := with_options(block.command, game=None)) not in TAKEN:
            TAKEN.add(kind)  # of the hundred games to read, one
            take(block)
        elif isinstance(block, Listing):
            assert not block.text.startswith("faceeater "), "A command is a Step."
    named = " ".join(document.facts.get(key, "") for key in ("Policy", "Against")).replace(",", "").split()
    assert [name for name in named if name in PLAYERS and PLAYERS[name] not in document.players] == []


def test_every_command_is_tried():
    assert {call.split()[0] for call in CALLS} == set(COMMANDS) - WITHOUT_STEPS


def test_every_preset_has_its_plain_words():
    assert set(PLAYERS) == set(preset_names())


@pytest.mark.parametrize(("out", "path"), [("my bot.toml", "my bot.toml"), ("found", "found/tuned.toml")])
def test_a_terminal_names_a_file_where_it_is_stored(out, path):
    small = ["--generations", 1, "--population", 4, "--games", 8, "--seed", 1]
    printed = faceeater("tune", *small, "--out", out, "--detail").stdout
    *_, line = (line for line in printed.splitlines() if line.startswith("    faceeater simulate"))
    assert f"stored as {path}" in printed and path in shlex.split(line)
    take(Step("Play it:", line))
    for step in (block for block in file_document(Path(path)).blocks() if isinstance(block, Step)):
        take(step)
