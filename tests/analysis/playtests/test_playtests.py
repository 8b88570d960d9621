"""Score sheets against the simulation: the statistics, their ranges, and the command."""

import json
import shlex
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from scipy import stats
from score_sheets import simulated_sheet
from stored_runs import faceeater

import faceeater as fe
from faceeater.analysis.experiment.trainings import training_of
from faceeater.analysis.playtests import findings
from faceeater.analysis.playtests.ranges import SHEETS, Yardstick, draw_sheets, envelope, luck_of_training
from faceeater.analysis.playtests.records import Pool, PoolWork, Shape, by_shape
from faceeater.analysis.playtests.sheets.games import read_sheet
from faceeater.analysis.playtests.statistics import STATISTICS, ratios, sums_by_game

SAMPLE = Path(__file__).parents[3] / "examples" / "simulated_scores.csv"
QUICK = {"games": 400, "seed": 1}
TWO_GAMES = """Game,Round,Ann,Bo,Cy,Set down,Went out,Minutes
1,1,-400,200,1100,Ann Bo,Ann,10
1,2,1500,0,100,all,Ann,20
1,3,0,-200,-1300,Cy,Cy,15
2,1,50,50,300,nobody,nobody,5
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(sheet):
    Path("sheet.csv").write_text(sheet if isinstance(sheet, str) else sheet.write_csv(), encoding="utf-8")
    return "sheet.csv"


def statistics_of(sums):
    return dict(zip(STATISTICS, ratios(sums.sum(axis=0)), strict=True))


def test_the_statistics_of_a_sheet_worked_out_on_paper():
    data = fe.playtests(saved(TWO_GAMES), **QUICK).to_dict()
    # Game 1 stands at -400, 200, 1100; then 1100, 200, 1200; then 1100, 0, -100. Game 2 is unfinished.
    assert {check["measure"]: check["observed"] for check in data["checks"]} == pytest.approx(
        {
            "round_score": 1400 / 12,
            "best_round_score": (-400 + 0 - 1300 + 50) / 4,
            "round_spread": (1500 + 1500 + 1300 + 250) / 4,
            "minus_rounds": 3 / 12,
            "heavy_rounds": 2 / 12,
            "leader_next_round": ((1500 - 50) + (-200 + 650)) / 2,
            "leader_hit_hardest": 1 / 2,
            "last_next_round": ((100 - 750) + (-1300 + 100)) / 2,
            "score_spread": 1200,
            "winning_margin": 100,
            "blowouts": 0,
            "lead_changes": 2,
            "early_leader_wins": 0,
            "comebacks": 1,
            "set_down": 6 / 12,
            "went_out": 3 / 4,
            "out_twice_running": 1 / 2,
            "minutes": 45,
        }
    )
    assert (data["games"], data["sizes"]) == (2, [{"players": 3, "games": 2, "unfinished": 1, "rounds": 4}])


@pytest.mark.parametrize("rules", [{}, {"rounds_per_game": 6, "target_score": 2000}])
def test_a_simulated_sheet_shows_what_the_same_games_in_a_pool_do(rules):
    scenario = fe.Scenario(players=5, rules=rules, cards={"Extinction": {"copies": 0}})
    real = by_shape(read_sheet(saved(simulated_sheet(scenario, games=60, seed=3))).games, scenario.rules)
    pool = PoolWork(scenario)(3, range(60))
    assert all(records.shape.finished for records in real) and (len(real) > 1) == bool(rules)
    for records in real:
        assert (sums_by_game(records) == sums_by_game(pool.like(records.shape))).all()

    ours = statistics_of(
        np.concatenate([sums_by_game(pool.like(r.shape._replace(minutes=True))) for r in real])
    )
    measures = fe.simulate(scenario, games=60, seed=3).to_dict()["measures"]
    shared = ours.keys() & measures.keys() - {"went_out"}  # which here counts a shafting
    assert len(shared) >= 9
    assert {key: ours[key] for key in shared} == pytest.approx(
        {key: measures[key]["value"] for key in shared}
    )


def test_an_unfinished_game_is_set_against_the_first_rounds_of_others():
    run = fe.simulate(policy="random", games=300, seed=2)
    counted = run.table("rounds").filter(pl.col("round") == 2, pl.col("ending") != "extinction")
    rows = run.table("seats").filter(pl.col("round") <= 2).join(counted, on="game", how="semi")
    cut = PoolWork(run.scenario)(2, range(300)).like(Shape(4, 2, False, False, False, False))
    assert (
        len(cut) < 300
        and cut.scores.ravel().tolist() == rows.sort("game", "round", "seat")["score"].to_list()
    )
    assert np.isnan(statistics_of(sums_by_game(cut))["winning_margin"])


def test_unfinished_games_are_void_as_often_as_the_table_voids_them():
    # One game in five is void after a round of 100 a head. All other rounds score nothing.
    void = np.arange(500) < 100
    nothing = np.zeros((500, 3), int)
    pool = Pool(np.where(void, 1, 3), ~void, np.zeros((500, 3, 2)), nothing, nothing, np.zeros(500))
    pool.scores[void, 0] = 100
    whole, cut = Shape(2, 3, True, False, False, False), Shape(2, 1, False, False, False, False)
    for unfinished, voids in {2: 2, 7: 2 + 5 / 5}.items():  # a game cut short may have been bound to be void
        drawn = draw_sheets({2: pool}, {whole: 8, cut: unfinished}, np.random.default_rng(1))
        assert drawn[:, 0].mean() == pytest.approx(100 * voids / (24 + unfinished), rel=0.02)


def test_trainings_that_differ_add_the_luck_of_their_mean_to_a_sheets():
    # Both players score alike in a game's one round: the training's own number, and the deal's luck.
    random, games, shapes = np.random.default_rng(1), 4_096, {Shape(2, 1, True, False, False, False): 10}
    trainings = np.array([training_of(game) for game in range(games)])
    scores = 500 + 10 * trainings + random.normal(0, 50, games)
    nothing, ones = np.zeros((games, 1), int), np.ones(games, int)
    pools = {2: Pool(ones, ones > 0, scores.repeat(2).reshape(-1, 1, 2), nothing, nothing, np.zeros(games))}
    error = stats.sem([scores[trainings == each].mean() for each in range(8)])
    share = (error * stats.t.ppf(0.975, 7) / 1.96) ** 2 / (scores.var() / 10)
    found = luck_of_training(pools, shapes, draw_sheets(pools, shapes, random))
    assert found == pytest.approx(share, rel=0.06)


def test_the_ranges_hold_together_19_times_in_20():
    random = np.random.default_rng(1)
    low, high = envelope(random.normal(size=(20_000, 12)))
    assert np.prod(stats.norm.cdf(high) - stats.norm.cdf(low)) == pytest.approx(0.95, abs=0.006)
    low, high = envelope(np.repeat(random.normal(size=(20_000, 1)), 12, axis=1))  # twelve copies cost nothing
    assert (low[0], high[0]) == pytest.approx((-1.96, 1.96), abs=0.06)


def test_ranges_of_counts_that_are_sometimes_missing_hold_too():
    counts = np.random.default_rng(1).binomial(6, 0.3, size=(SHEETS, 5)).astype(float)
    counts[::3, 0] = np.nan
    low, high = envelope(counts)
    first, *others = stats.binom.cdf(high, 6, 0.3) - stats.binom.cdf(low - 1, 6, 0.3)
    assert 0.945 <= (1 / 3 + 2 / 3 * first) * np.prod(others) < 0.999


def test_two_tables_two_deviations_apart():
    random, size = np.random.default_rng(1), (SHEETS, len(STATISTICS))
    shift = np.eye(len(STATISTICS))[0]
    stick = Yardstick({"a": random.normal(size=size), "b": random.normal(size=size) + 2 * shift}, 1e-6, 10)
    assert stick.matched("a").value == pytest.approx(stats.norm.cdf(1), abs=0.02)
    assert stick.games_to_tell("a", "b") == pytest.approx(10 * 1.645**2, abs=2)
    assert stick.could_be_closest(1.5 * shift, "a") and not stick.could_be_closest(1.8 * shift, "a")


def test_enough_games_of_two_sizes_find_their_table():
    parts = [
        simulated_sheet(policy="scatter", players=n, games=40, seed=n, first_game=100 * n) for n in (3, 5)
    ]
    found = fe.playtests(saved(pl.concat(parts)), **QUICK).summary
    assert (found.closest_table, [size.players for size in found.sizes]) == ("scatter", [3, 5])
    assert [fit.could_be_closest for fit in found.tables] == [True, False, False, False]
    assert next(fit.unlike for fit in found.tables if fit.table == "balanced")
    assert findings.likeness(found).headline == "Your group plays most like “scatter” players"
    assert "of the time" in findings.likeness(found).detail and "The numbers" not in str(found.notices())


def test_another_game_is_unlike_every_table_until_its_policy_is_tried():
    sheet = saved(simulated_sheet(policy="never", games=25, seed=1))
    assert "like none of the simulated players" in str(fe.playtests(sheet, **QUICK))
    found = fe.playtests(sheet, policy="never", **QUICK).summary
    assert (found.closest_table, found.tables[0].unlike) == ("never", False)


def test_one_round_tells_nothing_and_says_so():
    result = fe.playtests(saved("Round,Ann,Bo\n1,-200,450\n"), **QUICK)
    assert "1 game cannot tell it from" in str(result) and "no column or no game to show" in str(result)
    assert not any(fit.unlike for fit in result.summary.tables)


def test_a_slow_table_is_not_called_unlike_for_its_clock():
    found = fe.playtests(saved(TWO_GAMES.replace(",15\n", ",900\n")), **QUICK).summary
    assert len(found.checks[-1].outside) == 4
    assert found.tables == fe.playtests(saved(TWO_GAMES), **QUICK).summary.tables


def test_running_totals_are_asked_about():
    rows = simulated_sheet(games=12, seed=4)
    checks = fe.playtests(saved(rows), **QUICK).summary.checks
    running = saved(rows.with_columns(pl.col("score").cum_sum().over("game", "player")))
    with pytest.raises(fe.InputError, match=r"look more like running totals.*--scores totals"):
        fe.playtests(running, **QUICK)
    assert fe.playtests(running, scores="totals", **QUICK).summary.checks == checks
    with pytest.raises(fe.InputError, match="running totals"):
        fe.playtests(saved("Round,A,B,C,D\n1,10,20,30,40\n2,60,25,90,45\n3,80,95,99,70\n"), **QUICK)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"set": {"rules.rounds": 2}}, "game 1 has 3 rounds.*rules.rounds_per_game=3"),
        ({"players": 4}, "no game of 4 players"),
        ({"scores": "sums"}, "rounds, totals"),
        ({"column": {"Cy": "dealer"}}, "unknown role.*player, ignore"),
        ({"games": 5}, "more --games"),
        ({"games": "1e9"}, "would not fit in memory"),
    ],
)
def test_bad_options_name_the_fix(options, cause):
    with pytest.raises(fe.InputError, match=cause):
        fe.playtests(saved(TWO_GAMES), **options)


def test_the_command_stores_draws_and_reproduces_its_answer():
    Path("house.toml").write_text("players = 5\n[cards.Annihilator]\npoints = 300\n")
    sheet = saved(SAMPLE.read_text(encoding="utf-8").replace("Ann", "<b>Ann").replace("Cy", "Dealer"))
    options = ["--column", "Dealer=player", "--games", 200, "--adapt", 0, "--out", "found", "--json"]
    data = json.loads(faceeater("playtests", sheet, "house.toml", *options).stdout)
    assert data["names"] == ["<b>Ann", "Bo", "Dealer", "Di"]
    assert all(
        check["expected"]["casual"]["low"] <= check["expected"]["casual"]["high"] for check in data["checks"]
    )
    assert fe.load("found").to_dict() == data
    assert (
        json.loads(faceeater(*shlex.split(data["command"])[1:], "--json").stdout)["checks"] == data["checks"]
    )
    page = fe.report("found").path.read_text(encoding="utf-8")
    assert f"most like “{data['closest_table']}”" in page or "like none of" in page
    assert "&lt;b&gt;Ann" in page and "<b>Ann" not in page


def test_learned_adapts_to_a_changed_game_before_its_ranges_are_drawn():
    changed = {"cards": {"Minus 50 Points": {"points": -900}}}
    before, after = (fe.playtests(saved(TWO_GAMES), changed, adapt=n, **QUICK).summary for n in (0, 900))
    assert (before.adaptation, after.adaptation.games) == (None, 900)
    ranges = [summary.checks[0].expected for summary in (before, after)]
    assert [table for table in ranges[0] if ranges[0][table] != ranges[1][table]] == ["learned"]
