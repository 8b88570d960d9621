"""A game depends on its scenario, seed and number, and on nothing else."""

import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from varied import varied_scenario

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.reading.values import MAX_SEED
from faceeater.simcore.scenario.policy import load_policy, preset_names
from faceeater.simcore.scenario.scenario import Scenario

QUICK_SEARCH = {"extends": "search", "search": {"rollouts": 2}}
SLIPPING = {"error_rate": 0.2, "attack": {"target": "random"}}
TABLES = {
    "default": (Scenario(), 300),
    "mixed": (
        Scenario(
            players=6,
            calls=PRINTED_CALLS,
            policies=["aggressive", "defensive", "hoarder", "random", "never", SLIPPING],
            rulings={"priority": "random"},
        ),
        60,
    ),
    "searching": (Scenario(players=3, policies=[QUICK_SEARCH, "random", QUICK_SEARCH]), 6),
    **{f"varied {case}": (varied_scenario(random.Random(case), extreme=False), 12) for case in range(8)},
}
every_table = pytest.mark.parametrize(("scenario", "games"), TABLES.values(), ids=TABLES)


def by_game(*chunks):
    """Every row of each game, under its number."""
    rows = {}
    for chunk in chunks:
        per_game = np.column_stack([*chunk.games.values(), chunk.totals, chunk.win_sixtieths])
        per_round = np.column_stack([*chunk.rounds.values(), *chunk.seats.values()])
        rounds = np.split(per_round, np.cumsum(chunk.games["rounds_played"])[:-1])
        for game, row, its_rounds in zip(chunk.games["game"].tolist(), per_game, rounds, strict=True):
            rows[game] = (row.tolist(), its_rounds.tolist())
    return rows


def card_sums(*chunks):
    sums = {key: sum(chunk.cards[key] for chunk in chunks).tolist() for key in chunks[0].cards}
    return sums, sum(chunk.stopped_by for chunk in chunks).tolist(), sum(c.combined for c in chunks).tolist()


def test_every_power_card_is_played_and_no_card_is_lost():
    """A checked engine raises unless each count finds the whole deck."""
    chunk = Engine(Scenario(), checked=True).play(1, range(3000))
    played = {
        card.name: n for card, n in zip(PRINTED_CARDS, chunk.cards["played"], strict=True) if card.is_power
    }
    assert len(played) == 56
    assert [name for name, times in played.items() if not times] == []
    assert chunk.card_counts >= chunk.rounds["turns"].sum()


@every_table
def test_no_state_carries_from_game_to_game(scenario, games):
    engine = Engine(scenario)
    whole = engine.play(5, range(games))
    alone = [Engine(scenario).play(5, range(game, game + 1)) for game in range(0, games, 1 + games // 20)]
    shuffled = [
        engine.play(5, some) for some in np.array_split(np.random.default_rng(0).permutation(games), 3)
    ]
    assert by_game(*shuffled) == by_game(whole)
    assert card_sums(*shuffled) == card_sums(whole)
    assert by_game(whole) | by_game(*alone) == by_game(whole)


def test_threads_may_share_an_engine():
    engine = Engine(Scenario())
    with ThreadPoolExecutor(4) as pool:
        chunks = pool.map(lambda start: engine.play(5, range(start, start + 500)), range(0, 2000, 500))
    assert by_game(*chunks) == by_game(engine.play(5, range(2000)))


def test_seeds_and_games_differ():
    totals = np.concatenate(
        [Engine(Scenario()).play(seed, range(50)).totals for seed in (0, 1, 2**32, MAX_SEED)]
    )
    assert len(np.unique(totals, axis=0)) == len(totals)


@every_table
def test_watching_a_game_does_not_change_it(scenario, games):
    plain = Engine(scenario).play(5, range(games))
    for watched in (
        Engine(scenario).play(5, range(games), hands=True),
        Engine(scenario, checked=True).play(5, range(games)),
        Engine(scenario, peeking=True).play(5, range(games)),
    ):
        assert by_game(watched) == by_game(plain)
        assert card_sums(watched) == card_sums(plain)
    told = [Engine(scenario).events(5, game)[-1]["totals"] for game in range(5)]
    assert told == plain.totals[:5].tolist()


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("policy", [*preset_names(), "slipping"])
def test_no_decision_depends_on_hidden_cards(policy, players):
    """A peeking engine raises if a decision changes when the cards that the seat cannot see are moved."""
    policy, games = load_policy(SLIPPING if policy == "slipping" else policy), 60
    if policy.settings["search.rollouts"]:
        policy, games = policy.changed({"search.rollouts": 2}), 4
    scenario = Scenario(players=players, policies=[policy], calls=PRINTED_CALLS)
    chunk = Engine(scenario, peeking=True).play(3, range(games))
    assert chunk.peek_checks >= games or policy.settings["style"] == "never"
    assert chunk.card_counts > 0


@pytest.fixture(scope="module")
def baseline():
    chunk = Engine(Scenario()).play(9, range(300), hands=True)
    return chunk.held, by_game(chunk)


@pytest.mark.parametrize("row", [row for row, card in enumerate(PRINTED_CARDS) if card.is_power])
def test_a_card_that_was_never_held_can_be_banned_or_blanked_unnoticed(baseline, row):
    """This is what lets an experiment reuse the baseline's games."""
    (held, before), name, seat = baseline, PRINTED_CARDS[row].name, row % 4 + 1
    banned = by_game(Engine(Scenario(), banned=(name, seat)).play(9, range(300)))
    assert {game for game in before if banned[game] != before[game]} <= set(
        np.flatnonzero(held[:, row] >> (seat - 1) & 1)
    )
    blank = Engine(Scenario(cards={name: {"blank": True}})).play(9, range(300))
    changed = {game for game, rows in by_game(blank).items() if rows != before[game]}
    assert changed and changed <= set(np.flatnonzero(held[:, row]))
    assert blank.cards["played"][row] == 0


def test_a_ban_binds_one_seat():
    engine = Engine(Scenario(), banned=("Take 200 Points", 2))
    plays = [event for game in range(40) for event in engine.events(1, game) if event["event"] == "play"]
    users = {
        play["seat"]
        for play in plays
        if "Take 200 Points" in (play["card"], *(other["card"] for other in play["with"]))
    }
    assert users == {1, 3, 4}


@pytest.mark.parametrize("banned", [("Single FaceEater", 1), ("7r", 1), ("Cancel", 0), ("Cancel", 5)])
def test_a_ban_that_means_nothing_is_refused(banned):
    with pytest.raises(InputError):
        Engine(Scenario(), banned=banned)


def test_no_games_make_an_empty_chunk():
    chunk = Engine(Scenario()).play(1, range(0), hands=True)
    assert chunk.totals.shape == (0, 4)
    assert not chunk.cards["dealt"].any()
