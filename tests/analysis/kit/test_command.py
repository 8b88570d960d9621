"""`kit` as a command: its options, and its folder."""

import json
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner
from printed_kits import text_of

import faceeater as fe
from faceeater.cli.main import main


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_shell_takes_the_table_options_and_gives_json(make, out):
    options = ["--players", "5", "--call", "one run of four", "--set", "cards.Plague.points=75", "--changed"]
    ran = CliRunner().invoke(main, ["kit", *options, "--paper", "letter", "--out", str(out), "--json"])
    data = json.loads(ran.stdout)
    assert data["cards"] == [{"card": "Plague", "title": "Plague", "copies": 1, "change": "changed"}]
    assert all((out / name).is_file() for name in data["files"])
    assert all(words in text_of(out / "rules.pdf") for words in ("For5players", "Onerunoffour"))
    assert fe.load(out).data == data
    pdfs = {path: path.read_bytes() for path in out.glob("*.pdf")}
    assert CliRunner().invoke(main, [*shlex.split(data["command"])[1:], "--overwrite"]).exit_code == 0
    assert {path: path.read_bytes() for path in out.glob("*.pdf")} == pdfs


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out": None}, "--out kit"),
        ({"paper": "a5"}, "a4"),
        ({"font": 3}, r"\.ttf"),
        ({"font": "no.ttf"}, r"no\.ttf"),
    ],
)
def test_bad_options_are_refused(make, out, options, message):
    with pytest.raises(fe.InputError, match=message):
        make(**options)
    assert not out.exists()


def test_a_kit_is_replaced_only_on_request_and_leaves_nothing_behind(make, out):
    toll = {"effects": [{"do": "score", "who": "target", "points": 50}]}
    make({"cards": {f"Toll {number}": toll for number in range(30)}}, changed=True)
    assert (out / "tabletop" / "faces-3.png").exists()
    with pytest.raises(fe.InputError, match="--overwrite"):
        make(changed=True)
    (out / "tabletop" / "mine.png").write_text("mine")
    make(changed=True, overwrite=True)
    names = {path.name for path in (out / "tabletop").glob("[!.]*")}
    assert names == {"deck.json", "back.png", "faces-1.png", "faces-2.png", "mine.png"}


@pytest.mark.parametrize("name", ["scores.xlsx", "tabletop/deck.json"])
def test_a_file_that_the_user_has_changed_is_never_replaced(make, out, name):
    make(changed=True)
    (out / name).write_text("an evening's work")
    before = contents(out)
    with pytest.raises(fe.InputError, match="would be lost"):
        make(changed=True, players=3, overwrite=True)
    assert contents(out) == before


def test_another_result_takes_a_kits_place_whole(make, out):
    make(changed=True)
    fe.simulate(games=5, seed=1, out=out, overwrite=True)
    assert not (out / "tabletop").exists() and not (out / "cards.pdf").exists()


def test_a_kit_does_not_replace_the_scenario_that_it_reads(make, out):
    make(changed=True)
    before = (out / "scenario.toml").read_bytes()
    make(out / "scenario.toml", changed=True, players=3, overwrite=True)
    assert (out / "scenario.toml").read_bytes() == before


def test_a_saved_copy_points_at_its_own_pictures(make, tmp_path):
    make(changed=True).save(tmp_path / "copy")
    assert "copy/tabletop/back.png" in (tmp_path / "copy" / "tabletop" / "deck.json").read_text()


def test_the_heavy_libraries_wait_until_a_kit_is_made():
    script = (
        "import sys, faceeater; faceeater.kit; print({'reportlab', 'pypdfium2', 'bidi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-P", "-c", script], text=True).strip() == "set()"
