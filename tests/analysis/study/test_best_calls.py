"""The best call at each table size, on made-up figures."""

import pytest

import faceeater as fe
from faceeater.analysis.study.calls import CALL_MEASURES, choose_calls
from faceeater.analysis.study.criterion import Criterion
from faceeater.analysis.study.summary import CallRow
from faceeater.simcore.stats.estimates import Estimate


def call(name, *shares, players=4, breaks_down=False, games=500):
    by_table = {
        f"table {i}": {"set_down": Estimate(x, x - 0.01, x + 0.01, games)} for i, x in enumerate(shares)
    }
    rest = dict.fromkeys(CALL_MEASURES) | {"troubles": [], "verdict": ""}
    return CallRow(call=name, players=players, by_table=by_table, breaks_down=breaks_down, **rest)


CALLS = [call("uneven", 0.9, 0.3), call("steady", 0.6, 0.6), call("close", 0.59, 0.7), call("low", 0.2, 0.25)]


@pytest.mark.parametrize(
    ("criterion", "best", "as_good"),
    [
        (None, "steady", ["close"]),
        ("Fewest set down", "low", []),
        ("set_down=65%", "steady", ["close"]),
        ("set_down = 0.3", "low", []),
    ],
)
def test_a_call_is_judged_at_the_table_where_it_does_worst(criterion, best, as_good):
    (choice,) = choose_calls(CALLS, Criterion.read(criterion))
    assert (choice.call, choice.as_good) == (best, as_good)
    assert Criterion.read(Criterion.read(criterion).text) == Criterion.read(criterion)


def test_a_call_that_breaks_down_is_passed_over_unless_all_do():
    rows = [
        call("stalls", 0.9, breaks_down=True),
        call("sound", 0.2),
        call("only", 0.5, players=6, breaks_down=True),
    ]
    assert [(c.players, c.call) for c in choose_calls(rows, Criterion.read(None))] == [
        (4, "sound"),
        (6, "only"),
    ]


def test_too_few_games_name_no_call():
    assert choose_calls([call("a", 0.9, games=99), call("b", 0.2, games=99)], Criterion.read(None)) == []


@pytest.mark.parametrize(
    ("criterion", "message"),
    [
        ("set_down", "most set_down"),
        ("most set_dwon", "set_down"),
        ("set_down=65", "1"),
        ("minutes=long", "long"),
    ],
)
def test_a_bad_criterion_is_refused_before_any_game(criterion, message, tmp_path):
    with pytest.raises(fe.InputError, match=f"--best-call.*{message}"):
        fe.study(best_call=criterion, out=tmp_path / "study.html")
    assert list(tmp_path.iterdir()) == []
