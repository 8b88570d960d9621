"""The whole study of a game with a planted monster, as a result and as a page in a real browser."""

import csv
import json
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from browser import opened
from click.testing import CliRunner
from msgspec.structs import replace
from renderings import assert_names_only_what_exists, assert_rendered_alike

import faceeater as fe
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.study.experiments import run_study, study_games
from faceeater.analysis.study.headlines import overall_answer, topics
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.result import Study
from faceeater.cli.main import main
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.scenario.policy import PANEL
from faceeater.simcore.stats.text import format_estimate

MONSTER = "=1+1 <b>$x^$"
NAME = "<script>oops()</script>"
CARDS = {
    MONSTER: {"like": "Not a Chance", "points": -50_000, "copies": 4},
    "Soul-Snatcher": {"blank": True},  # or it would be the stronger, by stealing the monster's points
}
SCENARIO = {"name": NAME, "cards": CARDS}
GAMES = 300


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    return fe.study(
        SCENARIO, games=GAMES, seed=1, workers=1, out=tmp_path_factory.mktemp("study") / "page.html"
    )


@pytest.fixture(scope="module")
def browser(study):
    with opened(Path(study.data["page"])) as page_and_faults:
        yield page_and_faults


def test_a_planted_monster_is_the_first_headline(study):
    findings = study.to_dict()["findings"]
    assert findings[0]["headline"].startswith(f"{MONSTER} is too strong")
    assert 5 <= len(findings) <= 8
    assert all("games" in finding["certainty"] for finding in findings)


def test_every_headline_shows_every_table_and_mr_face_has_a_place(study):
    *headlines, faces = study.data["headlines"]
    assert [each["title"] for each in (*headlines, faces)] == [f["headline"] for f in study.data["findings"]]
    assert (headlines[0]["card"], faces["title"][:8]) == (MONSTER, "Mr. Face")
    for headline in headlines:
        assert set(headline["by_table"]) == set(PANEL)
        assert headline["depends_on_players"] == ("depends on who is playing" in headline["title"])
    shown = next(each for each in headlines if "measure" in each)
    alone = fe.simulate(SCENARIO, policy="scatter", games=GAMES, seed=1).data["measures"]
    assert shown["by_table"]["scatter"] == alone[shown["measure"]]


def test_each_main_fault_gets_an_edit_that_helps_and_can_be_pasted_or_is_listed(study):
    data, advice = study.summary, study.summary.advice[0]
    assert data.answer.faults[0] == f"{MONSTER} is too strong"
    problems = [*data.without_advice, *(each.problem for each in data.advice)]
    faults = " ".join(data.answer.faults + data.answer.faults_at_some_tables)
    assert len(set(problems)) == 2 and all(problem in faults for problem in problems)
    assert advice.after.value < advice.before.low
    pasted = fe.Scenario(**SCENARIO).changed(tomllib.loads(advice.toml))
    assert pasted == fe.Scenario(**SCENARIO).changed(advice.edits) != fe.Scenario(**SCENARIO)


@pytest.mark.parametrize(
    ("status", "said"), [("met", "meets its goal"), ("missed", "misses its goal"), ("undecided", "undecided")]
)
def test_the_answer_says_whether_its_advice_is_enough(study, status, said):
    advice = study.summary.advice[0]
    summary = replace(study.summary, advice=[replace(advice, target=replace(advice.target, verdict=status))])
    lines = Study(summary, study.tables, study.members).text().splitlines()
    assert said in next(line for line in lines if line.startswith("Change first"))


def test_before_and_after_are_of_one_kind_of_player(study):
    target = study.summary.advice[0].target
    said = next(line for line in study.text().splitlines() if " before, and " in line)
    (at,) = (at for policy, at in target.by_table.items() if f"Under {policy}," in said)
    before, after = (format_estimate(x, percent=True, signed=True) for x in (at.before, at.after))
    assert said.index(before) < said.index(" before, and ") < said.rindex(after)


def test_a_goal_takes_a_fault_out_of_the_answer(study):
    def faults(changes):
        found = topics(Parts(study.summary.scenario.changed(changes), study.members))
        return overall_answer(found, PANEL).faults

    assert faults({}) == study.summary.answer.faults
    (gone,) = set(faults({})) - set(faults({"goals.no_turn": "<= 60%"}))
    assert gone.endswith("someone never gets a turn")


def test_a_study_words_each_measure_as_a_run_does(study):
    def wording(result):
        """A headline's fact, less its numbers and what it says of who is playing."""
        return {
            name: re.sub(r".*: |[-+]?\d[\d.]*( to [-+]?[\d.]+)?|almost |, which depends.*", "", title.lower())
            for name, figure in result.document().figures().items()
            for title in [figure.finding.headline]
        }

    of_run, of_study = wording(study.run), wording(study)
    del of_run["card-points"]  # the study has each card's worth instead
    of_run = {name: headline for name, headline in of_run.items() if name not in ("positions", "own-cards")}
    assert of_run.items() <= of_study.items() and len(of_run) > 15


def test_text_page_and_notebook_hold_the_same_and_name_only_what_exists(study, no_drawing):
    assert_rendered_alike(study)
    assert_names_only_what_exists(study)


def test_each_table_size_gets_a_call_and_not_the_hardest(study):
    assert set(study.data["best_calls"]) == set("23456")
    assert not any(call.startswith("three sets") for call in study.data["best_calls"].values())
    assert all(study.summary.best_calls[players].endswith("no limit") for players in (2, 3))


def test_the_game_named_for_a_card_has_it_played(study):
    cards = study["cards"].summary
    chicken = next(card for card in cards.cards if card.card == "Cosmic Chicken")
    told = CliRunner().invoke(main, shlex.split(cards.game_to_read(chicken.game))[1:])
    assert "plays Cosmic Chicken" in told.stdout


def test_every_printed_call_is_tried_at_every_table_size(study):
    tried = set(study.table("calls").select("call", "players").rows())
    assert tried >= {(call, players) for call in PRINTED_CALLS for players in range(2, 7)}


def test_the_calls_obey_the_count_of_ranks(study):
    # Six players need 18 ranks for three sets each; straights need none.
    rows = {(row["call"], row["players"]): row for row in study.data["calls"]}
    assert rows["three sets of three, limit three sets", 6]["set_down"]["high"] < 5 / 6
    assert rows["one straight of four, unlimited runs and sets", 6]["lock_outs"]["value"] == 0


def test_the_limit_is_compared_with_no_limit(study):
    compared = study["limit-4"].data
    assert compared["scenario"]["calls"] == ["two sets of three, unlimited sets"]
    assert compared["variants"][0]["changes"] == {"calls": "two sets of three, limit three sets"}


def test_the_stored_results_give_the_same_page(study):
    stored = fe.load(study.data["results"])
    assert stored.to_dict() == study.to_dict()
    assert stored.text(detail=True) == study.text(detail=True)


def test_the_page_is_small_and_names_its_commands(study):
    text = Path(study.data["page"]).read_text(encoding="utf-8")
    assert len(text.encode()) < 3_000_000
    assert "<pre>faceeater replay " in text
    assert shlex.split(study.data["command"])[-4:] == ["--games", str(GAMES), "--seed", "1"]


def test_an_earlier_study_is_not_replaced_unasked(study):
    with pytest.raises(fe.InputError, match="--overwrite"):
        fe.study(games=10, out=study.data["page"])


def test_in_a_browser_the_page_works_and_fetches_nothing(browser, tmp_path):
    page, faults = browser
    assert page.locator("h1").inner_text().startswith(NAME)
    assert page.locator("main b, header script").count() == 0
    assert page.evaluate(
        "[...document.links].filter(a => a.hash && !a.download).every(a => document.querySelector(a.hash))"
    )
    assert page.evaluate("[...document.querySelectorAll('figure')].every(f => f.querySelector('img')?.alt)")

    cards = page.locator("#cards-table")
    names = cards.locator("tbody tr:visible th")
    cards.get_by_role("button", name="Copies").click()
    assert names.first.inner_text() == "Joker"  # the only kind with eight copies
    cards.get_by_role("button", name="balanced").first.click()
    assert names.first.inner_text() == MONSTER
    cards.get_by_role("button", name="balanced").first.click()
    assert names.last.inner_text() == MONSTER
    cards.get_by_role("searchbox").fill("alien")
    assert sorted(names.all_inner_texts()) == ["Alien Abduction", "Alien Probe"]
    cards.get_by_role("searchbox").fill("")
    assert names.count() == 62  # 56 Power Cards, the Joker, four FaceEaters and the monster

    entries = page.locator("#each-card")
    entries.get_by_role("searchbox").fill("chicken cosmic")
    entry = entries.locator("details:visible").inner_text()
    scenario = fe.Scenario(**SCENARIO)
    chicken = next(card for card in scenario.cards if card.name == "Cosmic Chicken")
    assert all(
        text in entry
        for text in (scenario.text_of(chicken), scenario.answers_to(chicken), *PANEL, "faceeater replay")
    )

    with page.expect_download() as download:
        cards.get_by_text("Download CSV").click()
    download.value.save_as(tmp_path / "cards.csv")
    rows = list(csv.DictReader((tmp_path / "cards.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (len(rows), rows[0]["Card"]) == (62, "'" + MONSTER)
    assert faults == []


@pytest.mark.parametrize("width", [390, 1200])
def test_in_a_browser_nothing_overflows_and_every_figure_loads(browser, width):
    page, faults = browser
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach(block => block.open = true)")
    page.wait_for_function(
        "narrow => [...document.images].every(image => image.complete && image.naturalWidth > 0"
        " && image.naturalWidth < 400 === narrow)",
        arg=width == 390,
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert faults == []


def test_ten_games_claim_nothing():
    result = run_study(fe.Scenario(), 10, Runner(1, workers=1))
    page = result.document()
    assert result.data["findings"] == page.findings == []
    assert all(figure.finding.headline.startswith("Too few games") for figure in page.figures().values())


@pytest.mark.parametrize(
    ("size", "in_file", "games"),
    [(None, None, 100_000), ("Quick", None, 10_000), (None, 777, 777), ("thorough", 777, 1_000_000)],
)
def test_a_size_wins_over_the_scenario(size, in_file, games):
    assert study_games(fe.Scenario(games=in_file), size, games_given=False) == games


@pytest.mark.parametrize(
    ("words", "cause"),
    [("--size quik", "quick"), ("--quick --games 5", "--games"), ("--quick --thorough", "only one")],
)
def test_a_bad_size_is_refused_before_any_game(words, cause, tmp_path):
    result = CliRunner().invoke(main, ["study", "--out", str(tmp_path / "page.html"), *words.split()])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.output


def test_the_command_prints_the_result_or_its_findings(study, monkeypatch):
    monkeypatch.setattr("faceeater.analysis.study.command.study", lambda **options: study)
    assert json.loads(CliRunner().invoke(main, ["study", "--json"]).stdout) == study.to_dict()
    lines = CliRunner().invoke(main, ["study"]).stdout.splitlines()
    assert study.summary.answer.title in lines[:6]
    assert f"- {MONSTER} is too strong" in lines[:11]
    assert lines[-1] == study.data["page"]
