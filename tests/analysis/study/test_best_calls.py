"""The best call at each table size, on made-up figures."""

import pytest

import faceeater as fe
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.study.calls import choosing
from faceeater.analysis.study.calls.criterion import Criterion
from faceeater.analysis.study.calls.trials import CALL_MEASURES, try_calls
from faceeater.analysis.study.summary import CallRow
from faceeater.simcore.stats.estimates import Estimate


def call(melds, *shares, players=4, breaks_down=False, harms=(), games=500):
    by_table = {
        f"table {i}": {"set_down": Estimate(x, x - 0.01, x + 0.01, games)} for i, x in enumerate(shares)
    }
    rest = dict.fromkeys(CALL_MEASURES) | {"troubles": [], "verdict": ""}
    return CallRow(
        call=f"{melds} of three, limit three sets",
        players=players,
        by_table=by_table,
        breaks_down=breaks_down,
        harms=harms,
        **rest,
    )


def choose_calls(rows, criterion, scenario, harmful=()):
    """On fresh deals, the `harmful` rows turn out to void games."""
    return choosing.choose_calls(
        rows, criterion, scenario, lambda row: ([], ["void"] if row in harmful else [])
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


def test_a_call_that_harms_a_goal_is_passed_over_at_the_first_look_or_on_fresh_deals():
    rows = [call("one set", 0.9, harms=["no_turn"]), call("one run", 0.8), call("three sets", 0.5)]
    (choice,) = choose_calls(rows, Criterion.read(None), fe.Scenario(), harmful=rows[1:2])
    assert (choice.call, choice.passed_over) == (
        rows[2].call,
        {rows[0].call: ["no_turn"], rows[1].call: ["void"]},
    )


def test_when_the_best_few_do_harm_the_games_own_call_stands():
    others = [call(melds, 0.9) for melds in ("one set", "one run", "two runs", "three sets")]
    own = call("two sets", 0.1)
    (choice,) = choose_calls([*others, own], Criterion.read(None), fe.Scenario(), harmful=others[:3])
    assert choice.call == own.call


def test_the_easiest_call_is_refused_until_an_edition_gives_everyone_a_turn():
    """With one set to find, a round can end before the fifth player's turn, unless the rules forbid it."""
    game = fe.Scenario(calls="three sets of three, limit three sets", rules={"rounds_per_game": 1})
    game = game.changed({f"cards.{card.name}.copies": 0 for card in game.cards if card.is_power})
    game = game.changed({"goals.no_turn": "<= 0.5%", "rules.hand_size": 5})

    def harms(edition):
        rows, _ = try_calls(game, [edition], Criterion.read(None), (1, 600), Runner(1, workers=1))
        row = next(row for row in rows if (row.call, row.players) == ("one set of three, unlimited sets", 5))
        confirm = choosing.Confirmation([edition], range(600, 1200), Runner(1, workers=1))
        return "no_turn" in row.harms, "no_turn" in confirm(row)[1]

    assert harms(game.changed({"name": "Unedited"})) == (True, True)
    assert harms(game.changed({"rules.turns_before_out": 1})) == (False, False)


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
