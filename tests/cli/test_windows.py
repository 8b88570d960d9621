"""What differs on Windows: quotes, names, code pages and open files. Other systems act its part."""

import io
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from stored_runs import faceeater

import faceeater as fe
from faceeater.reports.document import Document, Step
from faceeater.reports.html import as_page
from faceeater.reports.text import as_text
from faceeater.simcore import shell
from faceeater.simcore.storage import files

ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"
ODD_SCENARIO = {"name": 'It\'s "$5" `off` & 100%TEMP% \\ “net” \\'}


@pytest.fixture
def windows(monkeypatch, tmp_path):
    monkeypatch.setattr(shell, "IS_WINDOWS", True)
    monkeypatch.setattr(files, "PAUSES", (0, 0))
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("impact 'my game.toml' --seed 1", 'impact "my game.toml" --seed 1'),
        (r"report 'C:\runs\café' --out 'a b\'", r'report C:\runs\café --out "a b\\"'),
        (
            "study --players 2,4 '@home.toml' list.csv@0a1b2c3d",
            'study --players "2,4" "@home.toml" list.csv@0a1b2c3d',
        ),
        ("""kit 'Bob'"'"'s #1.toml' ''""", 'kit "Bob\'s #1.toml" ""'),
        ("""kit '{"players":3}'""", """kit "{'players':3}\""""),
        ("""kit --set 'only_cards=["A b"]'""", """kit --set "only_cards=['A b']\""""),
        ("""kit 'Bob'"'"'s $5.toml' 'a "b"'""", r"""kit 'Bob''s $5.toml' 'a \"b\"'"""),
        ("simulate --policy 'a b'  # once it's saved", 'simulate --policy "a b"  # once it\'s saved'),
    ],
)
def test_a_command_is_quoted_for_windows(stored, shown):
    assert shell.for_this_shell(stored) == shown


def test_this_systems_shell_gives_back_the_words():
    words = [
        "a b",
        "2,4",
        "a&b|c<d>e^f",
        "(x);y",
        "Bob's",
        "a b\\",
        "x\\y",
        "",
        "café",
        json.dumps(ODD_SCENARIO),
    ]
    line = shell.for_this_shell(shlex.join([sys.executable, "-c", ECHO, *words]))
    *plain, scenario = json.loads(subprocess.run(line, shell=True, check=True, capture_output=True).stdout)
    assert plain == words[:-1] and shell.read_json(scenario) == ODD_SCENARIO


@pytest.mark.usefixtures("windows")
def test_what_is_shown_without_double_quotes_means_the_same():
    def scenario_of(*words):
        return json.loads(faceeater("simulate", *words, "--games", 1, "--seed", 1, "--json").stdout)[
            "command"
        ]

    for *option, word in (
        [json.dumps({"name": ODD_SCENARIO["name"]}, ensure_ascii=False)],
        ["--set", 'calls=["1 set of 3", "1 run of 4"]'],
    ):
        inside = shell.quoted(word)[1:-1]
        assert not set(inside) & set('"$`%“”')
        assert scenario_of(*option, inside) == scenario_of(*option, word)


@pytest.mark.usefixtures("windows")
def test_commands_are_quoted_where_they_are_shown_and_not_where_they_are_stored():
    Path("my game.toml").write_text("players = 3")
    done = faceeater("simulate", "my game.toml", "--games", 1, "--out", Path("my runs", "one"))
    assert 'Reproduce: faceeater simulate "my game.toml"' in done.stdout
    assert 'faceeater report "my runs/one"' in done.stderr
    assert "'my game.toml'" in fe.load("my runs/one").summary.command
    assert 'again: faceeater replay "my game.toml"' in faceeater("replay", "my game.toml").stdout
    assert "kit &#34;a b&#34;" in as_page(Document.of(Step("Print:", "faceeater kit 'a b'")))


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("name", ["v1:2", "why?", "NUL", "runs/con.html", "the end.", "gap /run"])
@pytest.mark.parametrize("command", ["simulate --games 1 --out", "kit --out", "workbench --no-browser"])
def test_a_name_that_windows_cannot_hold_is_refused_before_the_work(command, name):
    refused = faceeater(*command.split(), name)
    assert refused.exit_code == 2 and "Windows" in refused.stderr and not os.listdir()


def test_no_member_of_a_result_is_named_after_a_device(tmp_path):
    fe.simulate([{"name": "Con"}, {"name": "Control", "players": 3}], games=1, out=tmp_path)
    assert list(fe.load(tmp_path).members) == ["Con-2", "Control"]


@pytest.mark.parametrize("encoding", ["cp437", "cp1252", "cp932"])
def test_our_signs_pass_through_any_code_page(monkeypatch, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert as_text(Document.of("“A” ±1 to ∞ ─")) == '"A" +/-1 to inf -'


def hold_open(monkeypatch, name, tries):
    """As Windows does, refuse so many times to replace or move a file."""
    refusals, replace = iter(range(tries)), Path.replace

    def refusing(old, new):
        if name in (old.name, new.name) and next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(old, new)

    monkeypatch.setattr(Path, "replace", refusing)


@pytest.mark.usefixtures("windows")
def test_a_file_that_is_open_for_a_moment_is_waited_for(monkeypatch):
    hold_open(monkeypatch, "run.json", 2)
    fe.simulate(games=3, out="run")
    assert fe.load("run").data["games"] == 3


@pytest.mark.usefixtures("windows")
def test_a_sheet_that_stays_open_is_named_and_kept(monkeypatch):
    Path("cards.csv").write_text("mine")
    with open("cards.csv"):
        if os.name != "nt":
            hold_open(monkeypatch, "cards.csv", 99)
        refused = faceeater("describe", "cards", "--out", "cards.csv", "--overwrite")
    assert refused.exit_code == 1 and "cards.csv is open in another program" in refused.stderr
    assert os.listdir() == ["cards.csv"] and Path("cards.csv").read_text() == "mine"


@pytest.mark.usefixtures("windows")
def test_a_result_is_replaced_once_its_open_file_is_closed():
    fe.simulate(games=3, out="run")
    with open("run/run.json"):
        first = faceeater("simulate", "--games", 5, "--out", "run", "--overwrite")
    assert ("run.json is open in another program" in first.stderr) == (os.name == "nt")
    assert fe.load("run").data["games"] == 5
