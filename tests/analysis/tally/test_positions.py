"""Rounds by position from their caller, against the same worked out from a run's rows."""

import math

import polars as pl
import pytest
from stored_runs import small_parts  # noqa: F401

import faceeater as fe
from faceeater.analysis.findings.calls import call_doubts, fairness
from faceeater.analysis.tally.positions import CallerGap, Standings
from faceeater.simcore.stats.estimates import Estimate

OUTCOMES = ("score", "first_down", "went_out", "no_turn")
TABLES = {
    "printed": {},
    "a menu": {"players": 3, "calls": ["one run of four", "two sets of three"]},
    "a call twice": {
        "players": 2,
        "calls": ["one run of four", "two sets of three", "one run of four"],
        "rules": {"call_order": "in_order", "rounds_per_game": 4, "starting_scores": [0, 300]},
    },
    "one round": {"players": 6, "rules": {"rounds_per_game": 1}},
}


def seat_rounds(run):
    """A row for each seat in each round."""
    seat, rounds = pl.col("seat").cast(int), run.table("rounds").rename({"turns": "all_turns"})
    before = pl.col("total") - pl.col("score")
    return (run.table("seats").join(rounds, on=["game", "round"])).select(
        "game",
        "round",
        "score",
        call=pl.col("call").cast(str),
        position=(seat - pl.col("first_seat").cast(int)) % run.scenario.players,
        rounds=pl.when(pl.col("round") == 1).then(pl.lit("first")).otherwise(pl.lit("later")),
        first_down=(pl.col("first_down") == seat).fill_null(False),
        went_out=((pl.col("ended_by") == seat) & (pl.col("ending") == "went_out")).fill_null(False),
        no_turn=pl.col("turns") == 0,
        leads=before == before.min().over("game", "round"),
    )


def clustered(rows, column):
    """The mean, and its standard error with each game as a cluster."""
    mean = rows[column].mean()
    residuals = rows.group_by("game").agg((pl.col(column).cast(float) - mean).sum())[column]
    return mean, math.sqrt((residuals**2).sum()) / len(rows)


def assert_matches(found, rows, column):
    mean, error = clustered(rows, column)
    assert found["value"] == pytest.approx(mean, abs=1e-9)
    if column == "score" or 0.1 < abs(mean) < 0.9:
        assert (found["high"] - found["low"]) / 2 == pytest.approx(1.96 * error, rel=0.08)


@pytest.mark.parametrize("table", TABLES)
def test_positions_are_what_the_rows_give(table):
    run = fe.simulate(TABLES[table], games=900, seed=3, workers=1)
    rows = seat_rounds(run)
    groups = rows.partition_by("call", "position", "rounds", as_dict=True)
    found = {(at["call"], at["position"], at["rounds"]): at for at in run.data["positions"]}
    assert found.keys() == groups.keys() and len(found) == len(run.data["positions"])
    for key, group in groups.items():
        for outcome in OUTCOMES:
            assert_matches(found[key][outcome], group, outcome)

    calls = pl.col("position") == 0
    for gap in run.data["caller_gaps"]:
        own = rows.filter(call=gap["call"], rounds=gap["rounds"])
        by_round = own.group_by("game", "round").agg(
            pl.col(name).filter(calls).mean() - pl.col(name).filter(~calls).mean() for name in OUTCOMES
        )
        for outcome in OUTCOMES:
            assert_matches(gap[outcome], by_round, outcome)
        if gap["rounds"] == "later":
            for (leads, is_caller), group in own.group_by("leads", calls):
                name = f"{'leading' if leads else 'trailing'}_{'caller' if is_caller else 'other'}"
                assert_matches(gap["standings"][name], group, "score")
            assert_matches(gap["standings"]["caller_leads"], own.filter(calls), "leads")


def test_a_stored_run_and_each_side_of_a_comparison_give_the_same(tmp_path):
    compared = fe.compare(vary={"players": [3]}, games=120, seed=3).data
    for players, side in ((4, compared["baseline"]), (3, compared["variants"][0])):
        fe.simulate(players=players, games=120, seed=3, summary_only=True, out=tmp_path / str(players))
        assert fe.load(tmp_path / str(players)).data["positions"] == side["positions"] != []


def gap(rounds, score, reach=10, leading=1100):
    def near(value):
        return Estimate(value, value - reach, value + reach, 5000)

    scores = Standings(near(leading), near(400), near(leading), near(400), Estimate(0.6, 0.59, 0.61, 5000))
    none = Estimate(0, -0.01, 0.01, 5000)
    return CallerGap("a call", rounds, near(score), none, none, none, scores if rounds == "later" else None)


@pytest.mark.parametrize(
    ("gaps", "headline", "blames_leading"),
    [
        ([gap("first", 5)], "The call is fair: it neither helps nor hurts its caller", False),
        ([gap("first", 5, 40)], "Too few games to say whether the call is fair", False),
        (
            [gap("first", 25)],
            "The call may be unfair: it works against its caller, by 25 points in round 1",
            False,
        ),
        (
            [gap("first", 90), gap("later", 95)],
            "The call is unfair: it works against its caller, by 90",
            False,
        ),
        ([gap("first", -5), gap("later", 500)], "The call is fair", True),
        (
            [gap("first", -50), gap("later", 500, leading=400)],
            "The call is unfair: it favours its caller",
            False,
        ),
    ],
)
def test_round_one_judges_the_call_and_leading_is_blamed_only_if_it_costs(gaps, headline, blames_leading):
    found = fairness(gaps)
    assert found.headline.startswith(headline) and ("those callers lead" in found.detail) == blames_leading


@pytest.mark.parametrize(
    ("score", "reach", "is_open"),
    [(50, 45, True), (5, 40, True), (90, 45, False), (5, 12, False), (20, 5, False)],
)
def test_more_games_are_asked_for_while_a_wide_range_holds_the_margin(score, reach, is_open):
    assert bool(call_doubts([gap("first", score, reach)], fe.Scenario())) == is_open


def test_a_call_of_ones_own_is_judged_first():
    run = fe.simulate(call="one run of four and one set of three", games=300, seed=1)
    assert run.document().opening[0].title == fairness(run.summary.caller_gaps).headline


def test_unlike_seats_show_nothing_about_calling():
    run = fe.simulate(policy=["never", "expert"], players=2, games=300, seed=1)
    assert "cannot show what calling does" in run.document().figures()["positions"].finding.headline


def test_a_run_opens_with_its_answer_and_its_usual_scores():
    run = fe.simulate(games=2000, seed=1)
    lines, scores = run.text().splitlines(), run.table("seats")["score"]
    said = next(line for line in lines[:12] if line.startswith("Score in a round"))
    low, median, high = (scores.quantile(share, "lower") for share in (0.05, 0.5, 0.95))
    assert all(
        f"{words} {score:,.0f} (" in said
        for words, score in (("Median", median), ("from", low), ("to", high))
    )
    assert len(lines) < 38 and any("its caller" in line or "the call is fair" in line for line in lines)
