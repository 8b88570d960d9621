"""The one answer of `playtests`, and the scenario that it offers."""

import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

import faceeater as fe
from faceeater.analysis.playtests.document import playtests_document

ROWS = (Path(__file__).parents[3] / "examples" / "simulated_scores.csv").read_text("utf-8").splitlines()


@pytest.fixture(scope="module")
def timed(tmp_path_factory):
    """Six games, each of whose rounds took 25 minutes."""
    sheet = tmp_path_factory.mktemp("sheet") / "timed.csv"
    sheet.write_text("\n".join([f"{ROWS[2]},Round minutes", *(f"{row},25" for row in ROWS[3:19])]))
    return fe.playtests(sheet, games=1500, seed=1, workers=1).summary


def test_the_offered_scenario_plays_at_the_sheets_pace(timed):
    run = fe.simulate(tomllib.loads(timed.fitted), games=2000, seed=2)
    assert run.scenario.policy_names == timed.policy == timed.best_fit.table
    assert run.summary.measures["minutes"].value == pytest.approx(75, rel=0.04)


@pytest.mark.parametrize(
    ("unlike", "best", "rivals"),
    [("0000", 0, [1, 2, 3]), ("0101", 0, [2]), ("1011", 1, []), ("1111", 0, [])],
)
def test_a_table_that_is_ruled_out_is_never_said_to_be_possible(timed, unlike, best, rivals):
    fits = [
        replace(fit, unlike=flag == "1", could_be_closest=True, games_to_tell=40)
        for fit, flag in zip(timed.tables, unlike, strict=True)
    ]
    document = playtests_document(replace(timed, tables=fits))
    assert [fit.table for fit in fits if fit.table in document.opening[0].title] == [fits[best].table]
    open_ones = " or ".join(fits[place].table for place in (best, *rivals))
    wanted = f"Not settled: {open_ones}. The sheet needs about 40 games in all, and has 6. Then:"
    assert (document.unsettled and document.unsettled.label) == (wanted if rivals else None)
