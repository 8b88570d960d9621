"""What the releases stored can be resumed and replaced, and so can a run that lacks what today's has."""

import copy
import json
import shutil
from pathlib import Path

import pytest
from polars.testing import assert_frame_equal
from stored_runs import assert_same_run, bare_pages, contents  # noqa: F401

import faceeater as fe
from faceeater.analysis.simulate import playing
from faceeater.analysis.study.resuming import Progress
from faceeater.analysis.tally.tally import Tally
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.storage.output import PAGE_MARK
from release.pin import HERE, OLD_WORDS, unpack
from release.test_results import NOT_STORED, PINNED

pytestmark = pytest.mark.usefixtures("bare_pages")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_goes_on_in_its_own_shape(folder, games, **options):
    before = fe.load(folder)
    columns = {name: before.table(name).columns for name in before.plan.tables}
    parts = {path: path.stat().st_mtime_ns for path in folder.glob("*/0*")}
    resumed = fe.simulate(folder / "scenario.toml", games=games, out=folder, resume=True, **options)
    fresh = fe.simulate(before.scenario, games=games, record="plays", adapt=0, **options)
    for name, kept in columns.items():
        assert_frame_equal(resumed.table(name), fresh.table(name)[kept])
    assert resumed.data["measures"] == {key: fresh.data["measures"][key] for key in before.data["measures"]}
    assert parts == {path: path.stat().st_mtime_ns for path in parts}
    assert_same_run(fe.load(folder), resumed)


@pytest.mark.parametrize(
    ("release", "name", "options"),
    [
        *((release, name, {}) for release, name in PINNED if name in ("simulate", "summary_only")),
        *(("b721e3c", name, {}) for name in ("plays", "learned", "adapted", "interrupted_run")),
        ("b721e3c", "python_policy", {"policy": ["mine.py:patient", "balanced"]}),
    ],
)
def test_a_run_resumes(release, name, options):
    assert_goes_on_in_its_own_shape(unpack(release, name), 210, **options)


def in_todays_words():
    """`OLD_WORDS`, changed by hand as the changelog says."""
    scenario = copy.deepcopy(OLD_WORDS) | {"policies": {"cards": {"Karma +5": "never"}}}
    scenario["cards"]["Cancel"]["timing"] = "Cancel"
    tax = scenario["house_rules"]["Tax"]
    tax["numbers"]["band"] = "me.total // 300"
    tax["effects"][0]["points"], tax["effects"][1]["points"] = "10 * (each.total // 100)", "band * 80"
    return load_scenario(scenario)


def test_a_run_in_old_words_is_the_same_game_and_resumes_time_after_time():
    folder = unpack("b721e3c", "old_words")
    run = fe.load(folder)
    assert run.scenario.game == in_todays_words().game
    assert run.table("seats")["total"].equals(fe.simulate(run.scenario).table("seats")["total"])
    assert_goes_on_in_its_own_shape(folder, 20)
    assert_goes_on_in_its_own_shape(folder, 30)
    assert load_scenario(folder / "scenario.toml").game == run.scenario.game


def test_variants_and_edits_in_old_words_are_the_same_games():
    today = in_todays_words()
    comparison = fe.load(unpack("b721e3c", "old_words_compare"))
    variants = [load_scenario(variant["scenario"]).game for variant in comparison.data["variants"]]
    assert comparison.summary.scenario.game == today.game
    assert variants[-1] == today.changed({"rules.hand_size": 10}).game
    shutil.rmtree("stored")
    edits = fe.load(unpack("b721e3c", "old_words_rebalance")).save("copy")
    for scenario in (edits.rebalanced, load_scenario("copy/rebalanced.toml"), fe.load("copy").rebalanced):
        assert (scenario.cards, scenario.house_rules) == (today.cards, today.house_rules)
    assert fe.simulate("stored/rebalanced.toml", games=1).scenario.game == edits.rebalanced.game


def test_an_unfinished_study_in_old_words_is_the_same_game():
    plan = Progress(unpack("b721e3c", "old_words_study")).plan()
    assert load_scenario(plan.scenario).game == in_todays_words().game


def test_todays_words_and_an_edited_file_are_read_as_of_today():
    effects = [{"do": "score", "who": "me", "points": "10 * (me.total / 100)"}]
    run = fe.simulate({"house_rules": {"Tax": {"when": "round_end", "effects": effects}}}, games=1, out="run")
    assert fe.load("run").scenario == fe.simulate("run/scenario.toml").scenario == run.scenario
    file = unpack("b721e3c", "old_words") / "scenario.toml"
    file.write_text(f"# mine\n{file.read_text('utf-8')}", "utf-8")
    with pytest.raises(fe.InputError, match="means something only in an answer"):
        fe.simulate(file)


@pytest.mark.parametrize("cards", [7, {"Cancel": 7}, {"Cancel": {"modes": [7]}}, {"Pug": {"points": "1 /"}}])
def test_a_damaged_scenario_of_format_1_is_refused_by_its_reader(cards):
    path = unpack("b721e3c", "old_words") / "run.json"
    manifest = json.loads(path.read_bytes())
    manifest["scenario"]["cards"] = cards
    path.write_text(json.dumps(manifest), "utf-8")
    with pytest.raises(fe.InputError, match="cards"):
        fe.load(path.parent)


def test_a_damaged_part_is_played_again_in_the_shape_of_the_others():
    folder = Path(shutil.copytree(HERE / "413609f" / "two_parts", "run"))
    before = fe.load(HERE / "413609f" / "two_parts")
    (folder / "seats" / f"{0:012}.parquet").unlink()
    assert_same_run(fe.simulate(before.scenario, out=folder, resume=True), before)


@pytest.mark.parametrize("release", ["413609f", "b721e3c"])
def test_a_batch_resumes_and_takes_a_new_scenario(release):
    scenarios = [{"name": "two", "players": 2}, {"name": "six", "players": 6}, {"name": "four"}]
    resumed = fe.simulate(scenarios, games=12, out=unpack(release, "batch"), resume=True)
    fresh = fe.simulate(scenarios, games=12, seed=1)
    assert resumed.table("seats")["total"].equals(fresh.table("seats")["total"])


def test_a_run_that_lacks_any_columns_or_sums_goes_on_without_them(monkeypatch):
    def fewer_sums(tally, whole=Tally.to_state):
        state = whole(tally)
        del state["sums"]["blowouts"], state["distributions"]["winning_margin"]
        return state

    def fewer_columns(chunk, whole=playing.row_tables):
        tables = whole(chunk)
        return tables | {"rounds": tables["rounds"].drop("first_down")}

    with monkeypatch.context() as patch:
        patch.setattr(Tally, "to_state", fewer_sums)
        patch.setattr(playing, "row_tables", fewer_columns)
        fe.simulate(games=10, seed=1, out="run")
    added, handed = {"new": {"games": 1}}, []
    monkeypatch.setattr(Tally, "to_state", lambda tally, whole=Tally.to_state: whole(tally) | added)
    assert_goes_on_in_its_own_shape(Path("run"), 20)
    monkeypatch.setattr(
        Tally, "from_state", lambda state, read=Tally.from_state: handed.append(state) or read(state)
    )
    assert "blowouts" not in fe.load("run").data["measures"]
    assert len(handed) == 2 and not any("new" in state for state in handed)


def test_a_study_shows_its_faults_and_its_single_edits():
    """The pinned study has too few games for either, so it gets those of `study --games 600 --seed 1`."""
    path = unpack("b721e3c", "study") / "run.json"
    manifest = json.loads(path.read_bytes())
    manifest["result"] |= json.loads((HERE / "b721e3c" / "study_advice.json").read_bytes())
    path.write_text(json.dumps(manifest), "utf-8")
    study, (advice,) = fe.load(path.parent), manifest["result"]["advice"]
    assert study.data["advice"] == [advice]
    answer, text = manifest["result"]["answer"], study.text()
    shown = [answer["title"], *answer["faults"], *answer["faults_at_some_tables"], advice["toml"].strip()]
    shown += [advice["changes"][0]["new"], "meets its goal"]
    assert [each for each in shown if each not in text] == []


def test_an_interrupted_study_resumes(monkeypatch):
    folder = unpack("b721e3c", "interrupted_study")
    with monkeypatch.context() as patch:
        patch.setattr(playing.RunFiller, "play", lambda *_: pytest.fail("These games were kept."))
        study = fe.study(out=folder, resume=True, workers=1)
    assert study.summary.seed == 1 and fe.load(folder).to_dict() == study.to_dict()
    assert study["games"].data["win_share"] == fe.simulate(games=8, seed=1).data["win_share"]


@pytest.mark.parametrize(("release", "name"), [pin for pin in PINNED if pin[1] not in NOT_STORED])
def test_a_folder_is_replaced_but_for_the_files_that_were_edited(release, name):
    new = fe.simulate([{"name": "new"}], games=1, seed=1)
    new.save("expected")
    folder, expected = unpack(release, name), contents(Path("expected"))
    shutil.copytree(folder, "edited")
    new.save(folder, overwrite=True)
    assert contents(folder) == expected

    edits = {}
    for number, file in enumerate(sorted(Path("edited").rglob("*.toml"))):
        text = file.read_text(encoding="utf-8")
        reseeded = text.replace("seed = 1", "seed = 2")
        edited = reseeded if reseeded != text and number % 2 == 0 else f"# mine\n{text}"
        file.write_text(edited, encoding="utf-8")
        edits[file.relative_to("edited").as_posix()] = file.read_bytes()
    new.save("edited", overwrite=True)
    assert edits and contents(Path("edited")) == expected | edits


def test_a_page_and_an_export_that_have_no_checksums_are_never_lost():
    folder = unpack("b721e3c", "simulate")
    (folder / "csv").mkdir()
    old = {"report.html": PAGE_MARK + b" perhaps edited", "csv/games.csv": b"perhaps edited"}
    for name, content in old.items():
        (folder / name).write_bytes(content)
    fe.simulate(folder / "scenario.toml", games=50, out=folder, resume=True)
    fe.simulate(games=1, out=folder, overwrite=True)
    assert old.items() < contents(folder).items()
    fe.report(folder), fe.export(folder, overwrite=True)
    assert {(name.replace(".", "-old."), content) for name, content in old.items()} < contents(folder).items()
