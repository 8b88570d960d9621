"""The best call at each table size, on made-up figures."""

import pytest

import faceeater as fe
from faceeater.analysis.study.calls import CALL_MEASURES, choose_calls
from faceeater.analysis.study.criterion import Criterion
from faceeater.analysis.study.summary import CallRow
from faceeater.simcore.stats.estimates import Estimate


def call(melds, *shares, players=4, breaks_down=False, games=500):
    by_table = {
        f"table {i}": {"set_down": Estimate(x, x - 0.01, x + 0.01, games)} for i, x in enumerate(shares)
    }
    rest = dict.fromkeys(CALL_MEASURES) | {"troubles": [], "verdict": ""}
    return CallRow(
        call=f"{melds} of three, limit three sets",
        players=players,
        by_table=by_table,
        breaks_down=breaks_down,
        **rest,
    )


UNEVEN, STEADY, CLOSE, LOW = CALLS = [
    call("one set", 0.9, 0.3),
    call("two sets", 0.6, 0.6),
    call("three sets", 0.59, 0.7),
    call("one run", 0.2, 0.25),
]


@pytest.mark.parametrize(
    ("criterion", "best", "as_good"),
    [
        (None, STEADY, [CLOSE]),
        ("Fewest set down", LOW, []),
        ("set_down=65%", STEADY, [CLOSE]),
        ("set_down = 0.3", LOW, []),
    ],
)
def test_a_call_is_judged_at_the_table_where_it_does_worst(criterion, best, as_good):
    (choice,) = choose_calls(CALLS, Criterion.read(criterion), fe.Scenario())
    assert (choice.call, choice.as_good) == (best.call, [row.call for row in as_good])
    assert Criterion.read(Criterion.read(criterion).text) == Criterion.read(criterion)


def test_a_call_that_breaks_down_is_passed_over_unless_all_do():
    rows = [
        call("one set", 0.9, breaks_down=True),
        call("two sets", 0.2),
        call("three sets", 0.5, players=6, breaks_down=True),
    ]
    assert [(c.players, c.call) for c in choose_calls(rows, Criterion.read(None), fe.Scenario())] == [
        (4, rows[1].call),
        (6, rows[2].call),
    ]


@pytest.mark.parametrize(
    ("players", "limits", "has_limit"),
    [(2, "lifted", False), (3, "lifted", False), (4, "lifted", True), (2, "kept", True)],
)
def test_no_limit_is_recommended_where_the_rulebook_allows_none(players, limits, has_limit):
    scenario = fe.Scenario(rulings={"small_table_limits": limits})
    rows = [call("two sets", 0.6, players=players), call("one set", 0.6, players=players)]
    (choice,) = choose_calls(rows, Criterion.read(None), scenario)
    assert ["limit three sets" in text for text in (choice.call, *choice.as_good)] == [has_limit] * 2


def test_too_few_games_name_no_call():
    assert (
        choose_calls(
            [call("one set", 0.9, games=99), call("two sets", 0.2, games=99)],
            Criterion.read(None),
            fe.Scenario(),
        )
        == []
    )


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
