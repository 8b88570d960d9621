"""A policy written in Python: what it is asked, what it sees, and what happens when it goes wrong."""

import pickle
import zlib
from collections import Counter

import pytest

import faceeater as fe
from faceeater.analysis.replay.hands import Hands, in_order
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.code import QUESTIONS

MENU = ["one set of three", "one run of four"]
MEMBERS = [name for name in dir(fe.View) if not name.startswith("_")]


def seated(policy, **more):
    return fe.Scenario(policies=[policy, "balanced", "random", "balanced"], **more)


@fe.decides(*QUESTIONS)
def obedient(view, options):
    return view.suggested


@fe.decides(*QUESTIONS)
def nosy(view, options):
    """Any change in anything that it can see changes its choice."""
    seen = [getattr(view, name) if name != "random" else view.random.random() for name in MEMBERS]
    choices = [*options, *[None] * view.may_pass]
    return choices[zlib.crc32(repr(seen).encode()) % len(choices)]


@pytest.mark.parametrize("players", [2, 4, 6])
def test_taking_every_suggestion_is_balanced_game_for_game(players):
    mine, theirs = (fe.Scenario(players=players, calls=MENU, policies=p) for p in (obedient, "balanced"))
    assert (Engine(mine).play(1, range(40)).totals == Engine(theirs).play(1, range(40)).totals).all()


@pytest.mark.parametrize("seat", [1, 2, 3, 4])
def test_always_passing_is_the_preset_that_never_plays(seat):
    def totals(policy):
        policies = [policy if each == seat else "balanced" for each in range(1, 5)]
        return Engine(fe.Scenario(policies=policies)).play(2, range(50)).totals

    assert (totals(lambda view, options: None) == totals("never")).all()


def test_each_function_is_asked_for_its_own_seat_alone():
    asked = set()

    def named(name):
        return lambda view, options: asked.add((name, view.seat))

    Engine(fe.Scenario(policies=["balanced", named("one"), "balanced", named("other")])).play(1, range(2))
    assert asked == {("one", 2), ("other", 4)}


def test_the_suggestion_follows_the_settings():
    mine, theirs = seated({"extends": "aggressive", "python": obedient}), seated("aggressive")
    assert (Engine(mine).play(3, range(30)).totals == Engine(theirs).play(3, range(30)).totals).all()


def test_every_option_is_legal_and_nothing_in_the_view_is_hidden():
    """The engine asks twice, the second time with all the cards and luck of the others moved about."""
    assert {"hand", "seats", "totals", "pending", "discards", "random"} <= {*MEMBERS}
    assert Engine(seated(nosy, calls=MENU), checked=True, peeking=True).play(4, range(8)).peek_checks > 500


@pytest.mark.parametrize("policy", [obedient, nosy])
def test_it_plays_composed_cards_and_picks_the_cards_that_they_move(policy):
    cards = {
        "Spy": {
            "copies": 6,
            "effects": [{"do": "peek", "who": "target"}, {"do": "draw", "who": "me", "cards": 1}],
        },
        "Mug": {"copies": 6, "effects": [{"do": "take", "from": "target", "cards": 1, "pick": "taker"}]},
        "Swirl": {"copies": 4, "effects": [{"do": "pass", "to": "left", "cards": 1, "pick": "owner"}]},
        "Coat": {"copies": 6, "timing": "answer", "effects": [{"do": "scale", "percent": 50}]},
    }
    mine = Engine(seated(policy, cards=cards), checked=True, peeking=True).play(8, range(5))
    same = (mine.totals == Engine(seated("balanced", cards=cards)).play(8, range(5)).totals).all()
    assert same == (policy is obedient)


def test_a_peek_is_remembered():
    sizes = []

    def spy(view, options):
        sizes.extend((len(seat.known), seat.cards) for number, seat in view.seats.items() if number == 2)
        return next((option for option in options if (option.card, option.on) == ("Spy", 2)), None)

    cards = {"Spy": {"copies": 60, "effects": [{"do": "peek", "who": "target"}]}}
    Engine(fe.Scenario(players=2, policies=[spy, "never"], cards=cards)).play(1, range(1))
    assert sizes[:2] == [(0, 13), (13, 13)]


def test_that_check_would_catch_a_view_that_differed():
    calls = iter(range(10**6))
    fickle = Engine(seated(lambda view, options: options[0] if next(calls) % 2 else None), peeking=True)
    with pytest.raises(Exception, match="peeked"):
        fickle.play(4, range(2))


def test_a_kept_view_shows_the_game_as_the_log_tells_it():
    views = []

    def keeper(view, options):
        if view.suggested and view.question == "play":
            views.append(view)
        return view.suggested

    hands, totals, checked = Hands(), dict.fromkeys(range(1, 5), 0), 0
    for event in Engine(seated(keeper)).events(5, 0):
        if (
            event["event"] == "play"
            and event["seat"] == 1
            and views
            and views[0].suggested.card == event["card"]
        ):
            view = views.pop(0)
            assert (view.round, view.totals, view.suggested.on) == (event["round"], totals, event["on"])
            assert in_order(view.hand) == hands.of(1)
            for seat, other in view.seats.items():
                assert other.cards == len(hands.of(seat))
                assert not Counter(other.known) - Counter(hands.of(seat))
            assert f"Suggested: {view.suggested}" in str(view)
            checked += 1
        hands.follow(event)
        totals |= {event["seat"]: event["total"]} if event["event"] == "score" else {}
    assert checked >= 5 and not views
    with pytest.raises(AttributeError):
        view.suggested = None
    with pytest.raises(TypeError):
        view.totals[1] = 0


def test_a_function_is_asked_only_what_it_decides():
    asked = set()

    @fe.decides("discard")
    def first_card(view, options):
        asked.add(view.question)
        return options[0] if view.question == "discard" else view.suggested

    assert not (
        Engine(seated(first_card)).play(6, range(5)).totals
        == Engine(seated(obedient)).play(6, range(5)).totals
    ).all()
    assert asked == {"play", "answer", "discard"}
    with pytest.raises(fe.InputError, match='Did you mean "discard"'):
        fe.decides("discrad")


def test_an_exception_stops_the_run_with_the_game_the_position_and_the_users_traceback():
    def brittle(view, options):
        return {}[view.round] if "Terminator" in view.hand else view.suggested

    with pytest.raises(fe.PolicyError) as raised:
        Engine(seated(brittle)).play(7, range(100, 200))
    text, held = str(raised.value), Engine(seated("balanced")).play(7, range(100, 200), hands=True).held
    game = int(text.split()[2])
    assert text.startswith(f'In game {game} of seed 7, the policy "brittle" raised KeyError.')
    assert held[game - 100, [card.name for card in fe.Scenario().cards].index("Terminator")] & 1
    assert "Terminator" in raised.value.view.hand and str(raised.value.view) in text
    assert "return {}[view.round]" in text and "python_player.py" not in text
    assert isinstance(raised.value.__cause__, KeyError)
    assert str(pickle.loads(pickle.dumps(raised.value))) == text
    with pytest.raises(fe.PolicyError, match=f"In game {game} of seed 7"):
        Engine(seated(brittle)).events(7, game)


@pytest.mark.parametrize("choice", ["Terminator", 0, False, [], fe.Option("play", "Cancel", on=9)])
def test_an_illegal_choice_is_named(choice):
    with pytest.raises(fe.PolicyError, match=r"(?s)returned .*Options:.*one of `options`, or None to pass"):
        Engine(seated(lambda view, options: choice)).play(1, range(1))


def test_a_discard_cannot_be_passed():
    with pytest.raises(fe.PolicyError, match=r"(?s)returned None.*asked: discard.*one of `options`\.$"):
        Engine(seated(fe.decides("discard")(lambda view, options: None))).play(1, range(1))


def test_ctrl_c_in_a_function_is_no_fault_of_its():
    def interrupted(view, options):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Engine(seated(interrupted)).play(1, range(10**4))
