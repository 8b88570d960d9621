"""Pages for each kind of result, where they are written, and how results show in a notebook."""

import json
import os
import pickle
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import matplotlib
import pytest
from click.testing import CliRunner
from matplotlib.figure import Figure
from renderings import assert_names_only_what_exists, assert_rendered_alike

import faceeater as fe
from faceeater.analysis.commands.table import COMMANDS
from faceeater.cli.main import main
from faceeater.reports.html import as_page

ODD = "<b>$x^$"
ODD_POLICY = {"name": ODD, "extends": "aggressive"}
MAKERS = {
    "simulate": lambda n: fe.simulate(
        {"name": ODD}, players=2, policy=[ODD_POLICY, "never"], games=n, seed=1
    ),
    "batch": lambda n: fe.simulate([{"name": ODD}, {"name": "five", "players": 5}], games=n, seed=1),
    "impact": lambda n: fe.impact(games=n, banned_games=5, removed_games=5, also_under=[ODD_POLICY], seed=1),
    "compare": lambda n: fe.compare(variants={"name": ODD, "players": 6}, games=n, seed=1),
    "rebalance": lambda n: fe.rebalance(
        max_void=0.5, min_turns=1, max_turns=500, change="rules", games=n, seed=1
    ),
    "tournament": lambda n: fe.tournament(policy=[ODD_POLICY, "never"], games=n, seed=1),
    "tune": lambda n: fe.tune(policy=ODD_POLICY, games=8, confirm=n, generations=1, population=4, seed=1),
    "mrface": lambda n: fe.mrface(players=3, accuracy=0.5, games=n, seed=1),
}
SHEET = Path(__file__).parents[3] / "examples" / "simulated_scores.csv"
OTHERS = {
    "train": lambda n: fe.train(games=64, confirm=n, seed=1),
    "playtests": lambda n: fe.playtests(SHEET, games=n, seed=1),
    "replay": lambda n: fe.replay(policy=ODD_POLICY, seed=1),
    "judge": lambda n: fe.judge({"hands": [["Pug", "7r"], ["Kb"]], "steps": []}),
    "describe": lambda n: fe.describe(),
    "kit": lambda n: small_kit(),
    "bench": lambda n: fe.bench(games=2, laps=2, workers=1),
}


def small_kit():
    with TemporaryDirectory() as folder:
        return fe.kit(set={"cards.Annihilator.points": 300}, changed=True, out=folder)


@cache
def made(kind, games=400):
    return (MAKERS | OTHERS)[kind](games)


def is_command(line):
    return line.startswith(("    faceeater ", "Reproduce: faceeater "))


def test_every_command_that_gives_a_document_is_tried_here():
    assert set(COMMANDS) - {*MAKERS, *OTHERS} == {"study", "report", "export", "workbench"}


@pytest.mark.parametrize("kind", MAKERS | OTHERS)
def test_text_page_and_notebook_hold_the_same_and_name_only_what_exists(kind, no_drawing):
    assert_rendered_alike(made(kind))
    assert_names_only_what_exists(made(kind))


@pytest.mark.parametrize("kind", MAKERS | OTHERS)
def test_a_result_pickles(kind):
    assert pickle.loads(pickle.dumps(made(kind))).text() == made(kind).text()


@pytest.mark.parametrize("kind", ["simulate", "batch", "tournament", "tune", "train", "playtests", "mrface"])
def test_only_a_command_runs_past_the_edge_of_a_terminal(kind, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert [line for line in made(kind).text().splitlines() if len(line) > 80 and not is_command(line)] == []


@pytest.mark.parametrize("kind", MAKERS)
def test_every_kind_of_stored_result_has_a_page(kind, tmp_path, no_drawing):
    made(kind).save(tmp_path)
    report = fe.report(tmp_path)
    text = report.path.read_text(encoding="utf-8")
    assert (report.path, report.data["of"]) == (tmp_path / "report.html", kind)
    assert "<b>" not in text + made(kind)._repr_html_()
    anchors = re.findall(r' id="([^"]+)"', text)
    assert len(anchors) == len(set(anchors))
    assert set(re.findall(r'href="#([^"]+)"', text)) <= set(anchors)
    assert "<img alt=" in text
    assert not re.search(r"\b(nan|None|inf)\b", re.sub(r'href="data:[^"]*"', "", text))


@pytest.mark.parametrize("kind", MAKERS)
def test_one_game_claims_nothing(kind, no_drawing):
    page = made(kind, 1).document()
    assert page.findings == []
    assert not re.search(r"\b(nan|None|inf)\b", re.sub(r'href="data:[^"]*"', "", as_page(page)))


@pytest.mark.parametrize("kind", MAKERS)
def test_plot_uses_the_given_axes_and_leaves_the_style_alone(kind):
    before = dict(dict.items(matplotlib.rcParams))
    for name in list(made(kind).document().figures())[:3]:
        ax = Figure().subplots()
        assert made(kind).plot(name, ax=ax) is ax
        assert ax.get_title()
        assert ax.get_xlabel()
        assert ax.has_data()
    assert dict(dict.items(matplotlib.rcParams)) == before


def test_an_unknown_figure_gets_the_nearest_name():
    with pytest.raises(fe.InputError, match="final-scores"):
        made("simulate").plot("final-score5")
    with pytest.raises(fe.InputError, match=r"Choose from: positions, seats, .*, card-points\.$"):
        made("simulate").plot("x")


def test_a_one_round_game_has_no_comebacks():
    run = fe.simulate(set={"rules.rounds_per_game": 1}, games=200, seed=1)
    assert {"comebacks", "snowball"}.isdisjoint(run.document().figures())


def test_a_deck_with_no_special_cards_has_a_page(no_drawing):
    plain = {"cards": {card.name: {"copies": 0} for card in fe.Scenario().cards}}
    assert "only regular cards" in as_page(fe.impact(plain, games=20, seed=1).document())


def test_a_partial_run_is_marked(tmp_path, no_drawing):
    made("simulate").save(tmp_path)
    manifest = json.loads((tmp_path / "run.json").read_text())
    (tmp_path / "run.json").write_text(json.dumps(manifest | {"result": None, "games": 1000}))
    assert "Partial run: 400 of 1,000 games" in fe.report(tmp_path).path.read_text(encoding="utf-8")


def test_runs_stored_one_by_one_share_a_page(tmp_path, no_drawing):
    for name, run in made("batch").members.items():
        run.save(tmp_path / name)
    assert fe.report(tmp_path).data["of"] == "batch"


def test_a_report_replaces_a_report_but_not_a_users_file(tmp_path, no_drawing):
    page, mine = tmp_path / "new" / "page.html", tmp_path / "mine.html"
    mine.write_text("my notes")
    fe.report(made("simulate"), page)
    assert "Mr. Face" in fe.report(made("mrface"), page).path.read_text(encoding="utf-8")
    with pytest.raises(fe.InputError, match="--overwrite"):
        fe.report(made("mrface"), mine)
    assert mine.read_text() == "my notes"
    assert os.fspath(fe.report(made("mrface"), mine, overwrite=True)) == str(mine)


def test_the_command_prints_the_path_or_refuses(tmp_path, no_drawing):
    refused = CliRunner().invoke(main, ["report", str(tmp_path)])
    assert (refused.exit_code, "holds no results" in refused.output) == (2, True)
    made("mrface").save(tmp_path)
    assert CliRunner().invoke(main, ["report", str(tmp_path)]).stdout == f"{tmp_path / 'report.html'}\n"


def test_results_without_figures_still_show_themselves():
    assert "Annihilator" in fe.describe("cards")._repr_html_()
    story = fe.replay(policy=ODD_POLICY, seed=1)
    assert "<pre>" in story._repr_html_()
    assert "<b>" not in story._repr_html_()
    with pytest.raises(fe.InputError, match="no figures"):
        story.plot()
