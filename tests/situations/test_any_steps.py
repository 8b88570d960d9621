"""Whatever steps a user writes, the judge gives a verdict that adds up, or says what is unclear."""

from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.analysis.replay.hands import Hands, in_order
from faceeater.analysis.replay.story import tell
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.judge.driver import run_situation
from faceeater.simcore.judge.reader import load_cases

POWER = [card.name for card in PRINTED_CARDS if card.is_power]
JUNK = ["7r", "7g", "8y", "5b", "6b", "Joker", "Single FaceEater"]
MELDS = ["7r 7g Joker", "5b 6b 7r", "7r 7g 8y", "8y", "Joker", "5b 6b 8y as set of 2"]


def a_step(choose, players, power):
    seat, card = choose.randint(1, players), choose.choice(power)
    extras = {
        "on": choose.randint(1, players),
        "with": choose.choices(power + JUNK[:2], k=choose.randint(1, 2)),
        "as": choose.choice([*power, "points", "void", "cure"]),
        "to": choose.randint(1, 3),
    }
    extras = {key: value for key, value in extras.items() if choose.random() < (0.7 if key == "on" else 0.15)}
    moves = [
        *[{"play": card, **extras}, {"answer": card, **extras}] * 4,
        {"meld": [choose.choice(MELDS)]},
        {"discard": choose.choice(JUNK)},
        {"take": choose.choice(JUNK)},
        {"end_turn": True},
        {"negotiate": "insist"},
        {"draw": "discards"},
    ]
    return {"seat": seat, **choose.choice(moves)}


def check_random_steps(choose, tries):
    """Grows a situation by keeping each random step that is legal."""
    players, power = choose.randint(2, 4), choose.sample(POWER, 10)
    document = {
        "hands": [power + JUNK[: choose.choice([1, 7])], power + JUNK, *[power] * (players - 2)],
        "melds": [["8r 8g 8b"] * choose.randint(0, 1), *[[]] * (players - 1)],
        "cards": {name: {"copies": 4} for name in power},
        "rulings": {"rejuvenator": choose.choice(["to_hand", "play_now"])},
        "round": choose.choice([1, 3]),
    }
    steps = []
    for _ in range(tries):
        attempt = [*steps, a_step(choose, players, power)]
        try:
            situation = load_cases(document | {"steps": attempt})[0].situation
            verdict = run_situation(situation)
        except InputError:
            continue
        assert verdict.legal or (verdict.reason and 1 <= verdict.step <= len(attempt))
        assert len(tell(verdict.events, start=situation.hands)) == len(verdict.events)
        if not verdict.legal:
            continue
        hands, scores = Hands(situation.hands), [0] * players
        for event in verdict.events:
            hands.follow(event)
            if event["event"] == "score":
                scores[event["seat"] - 1] += event["points"]
        assert scores == verdict.scores
        assert [hands.of(seat + 1) for seat in range(players)] == [in_order(hand) for hand in verdict.hands]
        steps = attempt


@settings(derandomize=True, deadline=None, database=None, max_examples=20)
@given(st.randoms(use_true_random=True))
def test_random_steps(choose):
    check_random_steps(choose, 25)
