"""The whole study of a game with a planted monster, as a result and as a page in a real browser."""

import csv
import html
import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
import tomli_w
from browser import opened
from click.testing import CliRunner
from offers import assert_whatever_is_offered_works
from renderings import assert_names_only_what_exists, assert_rendered_alike
from stored_runs import bare_pages  # noqa: F401

import faceeater as fe
from faceeater.analysis.study.headlines import topics
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.sizing import study_games
from faceeater.cli.main import main
from faceeater.reports.document import Offer
from faceeater.simcore.game.calls import DEFAULT_CALL, PRINTED_CALLS
from faceeater.simcore.scenario.goals import SUBJECTS
from faceeater.simcore.scenario.policy import PANEL

MONSTER = "=1+1 <b>$x^$"
NAME = "<script>oops()</script>"
CARDS = {
    MONSTER: {"like": "Not a Chance", "points": -50_000, "copies": 4},
    "Soul-Snatcher": {"blank": True},  # or it would be the stronger, by stealing the monster's points
}
# Loose enough for the search to end once the monster is tame.
GOALS = {"strongest_card": "<= 40%"} | dict.fromkeys(
    ["weakest_card", "seat_gap", "kingmaker", "first_seat_advantage"], "any"
)
SCENARIO = {"name": NAME, "cards": CARDS, "goals": GOALS, "rulings": {"extinction": "points_only"}}
COMMENT = "# The monster is meant as a joke."
GAMES = 300


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    (folder / "mine.toml").write_text(f"{COMMENT}\n{tomli_w.dumps(SCENARIO)}", encoding="utf-8")
    return fe.study(folder / "mine.toml", games=GAMES, seed=1, adapt=0, workers=1, out=folder / "page.html")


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
    shown = next(each for each in headlines if each.get("measure") == "no_turn")
    assert set(shown["by_table"]) == set(headlines[0]["by_table"]) == set(PANEL)
    alone = fe.simulate(SCENARIO, policy="scatter", games=3 * GAMES // 2, seed=1).data["measures"]
    assert shown["by_table"]["scatter"]["value"] == pytest.approx(alone["no_turn"]["value"])


def test_what_holds_at_other_sizes_is_said_without_the_number_of_one(study):
    table = next(b for b in study.document().blocks() if getattr(b, "name", "") == "headlines-by-size")
    claims = [row[0] for row in table.rows]
    assert "Rounds with no turn for someone: the goal is missed" in claims and "%" not in "".join(claims)


def test_every_headline_about_faceeater_is_read_at_every_size(study):
    *headlines, _ = study.summary.headlines
    assert all(list(each.by_players) == [2, 3, 4, 5, 6] for each in headlines)
    no_turn = next(each for each in headlines if each.measure == "no_turn")
    assert all(at.holds for at in no_turn.by_players.values())
    at_six = (fe.simulate(SCENARIO, players=6, policy=name, games=200, seed=1, adapt=0) for name in PANEL)
    assert no_turn.by_players[6].reading.value == pytest.approx(
        max(run.summary.measures["no_turn"].value for run in at_six)
    )


def test_the_faults_are_sorted_into_brought_in_inherited_and_cured(study):
    data = study.summary
    assert data.answer.title.startswith("Not yet: your changes bring in")
    assert (data.faults[0].cards, data.faults[0].origin) == ([MONSTER], "new")
    origins = {row.goal: row.origin for row in data.goals if row.status == "missed"}
    assert (origins["strongest_card"], origins["no_turn"]) == ("new", "inherited")
    assert [text for text in data.answer.cured if "Void games" in text]


def test_every_list_of_the_faults_has_one_order(study):
    problems = [fault.problem for fault in study.summary.faults]
    assert (
        len(problems) > 1 and [each.headline for each in study.summary.findings][: len(problems)] == problems
    )
    for shown in (study.text(), html.unescape(study._repr_html_())):
        places = [shown.index(problem) for problem in problems]
        assert places == sorted(places)
    table = next(block for block in study.document().blocks() if getattr(block, "name", "") == "goals")
    labels = [SUBJECTS[goal].label for goal in dict.fromkeys(fault.goal for fault in study.summary.faults)]
    assert [row[0] for row in table.rows][: len(labels)] == labels


def test_the_edition_is_the_designers_own_file_with_the_monster_tamed(study):
    edition = study.data["edition"]
    stored = Path(study.data["results"]) / "edition.toml"
    assert stored.read_text(encoding="utf-8") == edition["toml"] and COMMENT in edition["toml"]
    assert edition["toml"].startswith("# A study edited ")
    top = next(block for block in study.document().opening[0].blocks if isinstance(block, Offer))
    assert MONSTER in top.label.partition("changes your own")[2]
    assert fe.Scenario(**tomllib.loads(edition["toml"])).game == study["edition"].rebalanced.game
    again = fe.simulate(stored, games=2000, seed=2, record="worth").summary
    assert again.worth[MONSTER].worth.high < study.summary.cards[0].worth["balanced"].low
    assert again.measures["no_turn"].high < 0.1
    assert {row["status"] for row in edition["goals"] if row["goal"] == "no_turn"} == {"met"}


def test_a_goal_takes_a_fault_out_of_the_answer(study):
    def faults(changes):
        found = topics(Parts(study.summary.scenario.changed(changes), study.members))
        return [each.fault.problem for each in found if each.fault]

    assert faults({}) == [fault.problem for fault in study.summary.faults]
    (gone,) = set(faults({})) - set(faults({"goals.no_turn": "<= 60%"}))
    assert gone.endswith("someone never gets a turn")


def test_every_call_is_told_by_position_at_every_size(study):
    for row in study.summary.calls:
        assert [at.position for at in row.positions if at.rounds == "first"] == list(range(row.players))
    own = next(row for row in study.summary.calls if (row.call, row.players) == (DEFAULT_CALL, 3))
    assert own.positions == fe.simulate(SCENARIO, players=3, games=200, seed=1).summary.positions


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


def test_whatever_it_offers_works(study, tmp_path, monkeypatch, bare_pages):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    assert_whatever_is_offered_works(study.document())


def test_one_that_was_stopped_as_it_drew_its_page_says_how_to_draw_it(study, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(study.data["results"], "study-results")
    for words in (["--resume"], ["--resume", "--out", "study.html"], ["--out", "study.html"]):
        said = CliRunner().invoke(main, ["study", *words]).stderr
        assert "To make the page: faceeater report study-results --out study.html" in said


def test_an_earlier_study_is_not_replaced_unasked(study):
    with pytest.raises(fe.InputError, match="--overwrite"):
        fe.study(games=10, out=study.data["page"])


def test_in_a_browser_the_answer_comes_first_and_prints_on_a_few_pages(browser, study):
    page, _ = browser
    for part in ("h2", "li >> nth=0", ".download", "figure h3"):
        box = page.locator("#on-answer").locator(part).bounding_box()
        assert box["y"] + box["height"] < page.viewport_size["height"]
    with page.expect_download() as download:
        page.locator("#on-answer .download").click()
    assert Path(download.value.path()).read_text(encoding="utf-8") == study.data["edition"]["toml"]
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) in range(2, 13)


def test_in_a_browser_the_page_works_and_fetches_nothing(browser, tmp_path):
    page, faults = browser
    assert page.locator("h1").inner_text() == f"Is “{NAME}” sound?"
    assert page.locator("main b, header script").count() == 0
    assert page.evaluate(
        "[...document.links].filter(a => a.hash && !a.download).every(a => document.querySelector(a.hash))"
    )
    assert page.evaluate("[...document.querySelectorAll('figure')].every(f => f.querySelector('img')?.alt)")

    page.evaluate("document.querySelectorAll('.appendix > details').forEach(block => block.open = true)")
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


def test_ten_games_claim_nothing_and_say_so_at_the_top(tmp_path, bare_pages):  # noqa: F811
    result = fe.study(games=10, seed=1, workers=1, out=tmp_path)
    page = result.document()
    assert result.data["findings"] == page.findings == []
    assert "Raise --games from 10 " in page.unsettled.label
    assert "edition" not in result.members
    assert fe.Scenario(**tomllib.loads(result.data["edition"]["toml"])) == fe.Scenario()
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
    assert study.summary.answer.title in lines[:8]
    assert any(line.startswith(f"- Brought in: {MONSTER} is too strong") for line in lines[:12])
    assert lines[-1] == study.data["page"]
