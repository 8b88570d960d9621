"""The vectorized measures, against their definitions worked out game by game."""

import json
from collections import defaultdict
from itertools import pairwise

import numpy as np
import pytest

import faceeater as fe
from faceeater.analysis.tally.tally import Tally, ratios_of
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.measures.catalogue import MEASURES, SEAT_KEYS
from faceeater.simcore.measures.games import ENDINGS, OUTCOMES, SOURCES
from faceeater.simcore.scenario.scenario import Scenario

NAMES = [card.name for card in Scenario().cards]
FEEL = ("no_turn", "lost_turns", "minutes", "pile_on", "decided_at", "kingmaker")
HOUSE = Scenario(
    players=3,
    rules={"rounds_per_game": 9, "target_score": 1500, "starting_scores": [0, 300, -200]},
    house_rules={"Tax": {"when": "round_start", "effects": [{"do": "score", "who": "leader", "points": 70}]}},
)


def tally_of(chunk):
    return Tally.of(chunk, Scenario().seconds)


def by_definition(chunk):
    """Each measure as a list of (amount, weight): its value is the one sum over the other."""
    found = defaultdict(list)
    for row, game in enumerate(chunk.games["game"]):
        rows = np.flatnonzero(chunk.rounds["game"] == game)
        for place in rows:
            note_round(found, chunk, place)
        outcome = OUTCOMES[chunk.games["outcome"][row]]
        note_game(found, outcome, chunk.seats["total"][rows].tolist(), chunk.game.rules.starting_scores)
    return {key: np.sum(pairs, axis=0) for key, pairs in found.items()}


def note_round(found, chunk, place):
    this, last = ({key: column[row] for key, column in chunk.rounds.items()} for row in (place, place - 1))
    players = chunk.totals.shape[1]
    found["turns_per_round"].append((this["turns"], 1))
    found["round_score"].append((chunk.seats["score"][place].sum(), players))
    found["set_down"].append((chunk.seats["set_down"][place].sum(), players))
    found["lock_outs"].append((chunk.seats["locked_out"][place].sum(), players))
    for ending in ENDINGS:
        found[ending].append((ENDINGS[this["ending"]] == ending, 1))
    ended = ("went_out", "terminator", "shafting")
    if this["round"] > 1 and ENDINGS[last["ending"]] in ended and ENDINGS[this["ending"]] in ended:
        again = int(this["ended_by"] == last["ended_by"])
        found["goes_out_again"].append((again, 1))
        found["snowball"].append((again - 1 / players, 1))
    moved = {source: sum(map(abs, chunk.seats[f"from_{source}"][place].tolist())) for source in SOURCES}
    power = sum(moved[source] for source in ("attacks", "afflictions", "minus_cards", "swaps", "terminator"))
    found["power_card_points"].append((power, sum(moved.values())))
    for source, points in moved.items():
        found[f"points_from_{source}"].append((points, sum(moved.values())))


def note_game(found, outcome, standings, starts):
    def holders(totals, pick):
        return {seat for seat, total in enumerate(totals) if total == pick(totals)}

    final, winners = standings[-1], holders(standings[-1], min)
    wins = [(outcome != "void" and seat in winners) / len(winners) for seat in range(len(final))]
    for key, share in zip(SEAT_KEYS, wins, strict=False):
        found[key].append((share, 1))
    found["first_seat_advantage"].append((wins[0] - np.mean(wins), 1))
    found["void"].append((outcome == "void", 1))
    found["tied"].append((outcome != "void" and len(winners) > 1, 1))
    if outcome == "void":
        return
    best, second, *_ = sorted(final)
    leaders = [holders(totals, min) for totals in standings]
    found["final_score"].append((np.mean(final), 1))
    found["score_spread"].append((max(final) - best, 1))
    found["winning_margin"].append((second - best, 1))
    found["blowouts"].append((second - best >= 1000, 1))
    found["lead_changes"].append(
        (sum(not a & b for a, b in pairwise([holders(starts or [0] * len(final), min), *leaders])), 1)
    )
    chosen = {"early_leader_wins": leaders[0]}
    if len(standings) > 1:
        chosen |= {"late_leader_wins": leaders[-2], "comebacks": holders(standings[-2], max)}
    for key, seats in chosen.items():
        if len(seats) == 1:
            found[key].append((wins[min(seats)], 1))


@pytest.mark.parametrize(
    "scenario",
    [
        Scenario(),
        Scenario(players=2, rules={"rounds_per_game": 1}, policies="never"),
        Scenario(players=6, calls="three sets of three, limit three sets", policies="random"),
        Scenario(players=3, rules={"rounds_per_game": 5}, cards={"Extinction": {"copies": 4}}),
        HOUSE,
    ],
    ids=["printed", "one round", "crowded", "many voids", "house rules"],
)
def test_measures_follow_their_definitions(scenario):
    chunk = Engine(scenario).play(1, range(200))
    expected, measured = by_definition(chunk), ratios_of(chunk, MEASURES)
    assert set(measured) == set(MEASURES) - set(SEAT_KEYS[scenario.players :])
    for key, (values, divisors) in measured.items():
        if key in FEEL:
            continue  # test_feel.py works these out from the games' logs
        amount, weight = expected.get(key, (0, 0))
        if weight:
            assert values.sum() / divisors.sum() == pytest.approx(amount / weight), key
        else:
            assert not divisors.any(), key


def test_a_tally_is_the_same_however_it_is_split_or_stored():
    engine = Engine(Scenario())
    whole = tally_of(engine.play(2, range(300)))
    parts = [tally_of(engine.play(2, games)) for games in (range(1), range(1, 120), range(120, 300))]
    parts = [Tally.from_state(json.loads(json.dumps(part.to_state()))) for part in parts]
    assert (parts[0] + parts[1] + parts[2]).to_state() == whole.to_state()


def test_extreme_games_are_the_extreme_ones():
    engine = Engine(Scenario(rulings={"extinction": "points_only"}))
    chunk = engine.play(3, range(50, 250))
    extremes = tally_of(chunk).extremes
    alone = {key: engine.play(3, range(game, game + 1)) for key, (_, game) in extremes.items()}
    assert extremes["highest_score"][0] == alone["highest_score"].totals.max() == chunk.totals.max()
    assert extremes["lowest_score"][0] == alone["lowest_score"].totals.min() == chunk.totals.min()
    assert alone["longest_round"].rounds["turns"].max() == chunk.rounds["turns"].max()


def test_card_use_is_clustered_by_game():
    engine, kind = Engine(Scenario()), NAMES.index("Take 5 Cards")
    played = [engine.play(4, range(game, game + 1)).cards["played"][kind] for game in range(300)]
    estimate = tally_of(engine.play(4, range(300))).cards.per_game("played", kind)
    assert estimate.value == pytest.approx(np.mean(played))
    assert estimate.half_width == pytest.approx(1.968 * np.std(played, ddof=1) / 300**0.5, rel=0.02)


def test_intervals_cover_the_number_of_cards_that_mathematics_deals():
    engine, copies = (
        Engine(Scenario(rules={"rounds_per_game": 1})),
        [card.copies for card in Scenario().cards],
    )
    hits = []
    for seed in range(40):
        use = tally_of(engine.play(seed, range(500))).cards
        estimates = (use.per_game("dealt", kind) for kind in range(len(NAMES)))
        hits += [e.low <= n * (4 * 13 + 2) / 192 <= e.high for e, n in zip(estimates, copies, strict=True)]
    assert 0.93 <= np.mean(hits) <= 0.97


@pytest.mark.parametrize("games", [1, 2, 10])
def test_a_tiny_run_is_json_and_has_no_interval_without_width(games):
    data = fe.simulate(games=games, seed=5).to_dict()
    json.dumps(data, allow_nan=False)
    assert data["seat_gap"]["low"] == 0
    assert all(e["low"] is None or e["low"] != e["high"] for e in data["measures"].values())
