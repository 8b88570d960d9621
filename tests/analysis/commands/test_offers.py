"""Every command and file that a document offers works, on the printed game and on an edited one."""

import shlex
import shutil
from pathlib import Path

import pytest
from offers import assert_whatever_is_offered_works, take
from stored_runs import bare_pages, faceeater  # noqa: F401

from faceeater.analysis.commands.file_page import file_document
from faceeater.analysis.commands.table import COMMANDS
from faceeater.analysis.findings.players import PLAYERS
from faceeater.analysis.results.placing import as_stored
from faceeater.analysis.results.reproduce import Line
from faceeater.cli.shell_only import Call
from faceeater.reports.document import Document, Step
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
    "impact {} --card Annihilator --vary points=100,900 --aim 60%..70% --also-under none --games 400",
    "compare {} --variant mine.toml --games 200 --card-games 200",
    "compare {} --vary rules.hand_size=9,10 --games 200",
    "rebalance {} --max-void 1% --change cards.Extinction --also-under none --games 400",
    "study {} --games 100 --adapt 0 --set goals.strongest_card=any --set goals.weakest_card=any "
    "--set goals.seat_gap=any --set goals.void=any",
    "tournament {} --policy aggressive --policy hoarder --games 120",
    "tune {} --policy aggressive --against balanced --vary attack --generations 2 --population 4 --games 40",
    "train {} --games 64 --confirm 120",
    "playtests scores.csv {} --games 200 --adapt 0",
    "mrface --players 4 --accuracy 0.5 --games 400 --set rules.tie_breaks=none",
]
# What they print is a file, a story or a timing. The kit's one step waits for a real game to be played.
WITHOUT_STEPS = {"describe", "judge", "replay", "bench", "report", "export", "kit", "workbench"}
# test_study.py takes the steps of an edited game's study, which it has played anyway.
CASES = [
    pytest.param(call.format(scenario), id=f"{call.split()[0]}-{name}")
    for call in CALLS
    for name, scenario in (("printed", ""), ("edited", "mine.toml"))
    if not (scenario and call.startswith(("study", "mrface")))
]


@pytest.fixture(autouse=True)
def own_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(EDITED)
    shutil.copy(SHEET, "scores.csv")


@pytest.mark.parametrize("call", CASES)
def test_whatever_is_offered_works(call, monkeypatch):
    shown = []
    with monkeypatch.context() as patch:
        patch.setattr(Call, "print", lambda call, result, *_: shown.append(result.document()))
        done = faceeater(*shlex.split(call), "--seed", 1, "--workers", 1, "--out", "first")
    assert done.exit_code == 0, done.stderr
    assert call.startswith("study") or "For a page: faceeater report first" in done.stderr
    document = as_stored(shown[0], "first")
    assert_whatever_is_offered_works(document)
    if document.unsettled:
        assert Line.read(document.unsettled.command).options["out"] == ["first-2"]
    assert document.opening, "The answer comes first."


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
    take(Step("Play it:", line.strip()))
    for step in (block for block in file_document(Path(path)).blocks() if isinstance(block, Step)):
        take(step)


def test_a_step_names_the_users_file_however_small_and_replaces_no_result():
    Path("small.toml").write_text("# Mine\nplayers = 3")
    Path("run-2").mkdir()
    printed = faceeater("simulate", "small.toml", "--games", 9, "--seed", 1, "--out", "run").stdout
    assert "faceeater simulate small.toml --seed 1 --games 2000 --out run-3\n" in printed
    assert "faceeater impact small.toml --quick --out run-impact\n" in printed


def test_two_results_offer_kits_in_folders_of_their_own():
    document = Document.of(Step("Print it:", "faceeater kit --out kit"))
    steps = [step.command for place in ("one", "two") for step in as_stored(document, place).blocks()]
    assert steps == ["faceeater kit --out one-kit", "faceeater kit --out two-kit"]
