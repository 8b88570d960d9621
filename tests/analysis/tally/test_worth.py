"""Worth: the engine's sums against a plain reading of the logs, and the estimates against known truths."""

import json
from collections import Counter
from functools import reduce
from itertools import combinations, product
from operator import add

import numpy as np
import pytest
from referee import drawing
from referee.game import follow_game
from referee.settings import Settings
from stored_runs import PART, small_parts  # noqa: F401

import faceeater as fe
from faceeater.analysis.tally.worth import WorthSums
from faceeater.simcore.engine.playing import Engine

SEED = 6
PRINTED = fe.Scenario()
KIND = {card.name: kind for kind, card in enumerate(PRINTED.cards)}
POWER = [card.name for card in PRINTED.cards if card.is_power]
# The deal leaves few cards, so the deck runs out.
LONG = {"players": 6, "calls": "three sets of four", "rules": {"rounds_per_game": 2, "hand_size": 29}}


def decks_after_reshuffles(scenario, log, monkeypatch):
    """The referee knows what each reshuffle puts in the deck."""
    decks, restock = [], drawing.restock
    if not any(event["event"] == "reshuffle" for event in log):
        return iter(decks)

    def watched(table):
        if restocked := restock(table):
            decks.append(table.stock.copy())
        return restocked

    with monkeypatch.context() as patch:
        patch.setattr(drawing, "restock", watched)
        follow_game(Settings(scenario.to_dict()), log)
    return iter(decks)


REORDER = {"do": "dig", "from": "deck", "look": 4, "cards": 0, "rest": "reorder"}


def lifts_in(events, hand_size):
    """A round's (seat, card) in the order of lifting, with None for a reshuffle, and no seat for a dig."""
    deals = [event for event in events if event["event"] == "deal"]
    for part in (slice(hand_size), slice(hand_size, None)):  # the first seat's draw follows the deal
        yield from ((deal["seat"] - 1, card) for deal in deals for card in deal["cards"][part])
    known = 0  # cards on top of the deck, which left the experiment as they were seen
    for event in events:
        if event["event"] == "reshuffle":
            yield None
        elif event["event"] == "draw" and event["source"] == "deck":
            yield from ((event["seat"] - 1, card) for card in event["cards"][known:])
            known = max(0, known - len(event["cards"]))
        elif event["event"] == "dig" and event["card"] == "Glass":
            yield from ((None, card) for card in event["cards"][known:])
            known = len(event["cards"])
        elif event["event"] == "move" and event["cause"] == "Spade":
            yield None, event["card"]


def read_round(scenario, events, new_decks):
    """Lift by lift: each seat's surplus of each kind, and the copies that were set against a regular card."""
    names = [card.name for card in scenario.cards]
    deck = Counter({card.name: card.copies for card in scenario.cards})
    regular = scenario.deck_size - deck.total()
    surplus, lifted = np.zeros((scenario.players, len(names))), np.zeros(len(names))
    for lift in lifts_in(events, scenario.rules.hand_size):
        if lift is None:
            deck = next(new_decks)
            regular = sum(copies for card, copies in deck.items() if card not in names)
            continue
        seat, card = lift
        if seat is None:
            deck[card] -= 1
            regular -= card not in names
            continue
        if card not in names:
            surplus[seat] -= [deck[name] / regular for name in names]
            regular -= 1
            continue
        deck[card] -= 1
        if regular:
            surplus[seat, names.index(card)] += 1
            lifted[names.index(card)] += 1
    return surplus, lifted


def leads(totals):
    return np.array([(sum(totals) - own) / (len(totals) - 1) - own for own in totals])


def forecast(totals):
    behind = (np.array(totals) - min(totals)) / 1000
    odds = 1 / (1 + behind + behind**2)
    return odds / odds.sum() - 1 / len(totals)


def read_game(scenario, log, new_decks):
    """The game's gain, control and lifts, for wins, for points and for each round's wins; and its hands."""
    rounds, players, end = scenario.rules.rounds_per_game, scenario.players, log[-1]
    wins = np.array([1 / len(end["winners"]) if s in end["winners"] else 0 for s in range(1, players + 1)])
    found, hands = np.zeros((2 + rounds, 3, len(scenario.cards))), []
    totals = list(scenario.rules.starting_scores) or [0] * players
    for number in range(1, end["round"] + 1):
        events = [event for event in log if event["round"] == number]
        surplus, lifted = read_round(scenario, events, new_decks)
        left = rounds - number + 1
        found[1 + number] = (wins - 1 / players) @ surplus, forecast(totals) @ surplus / left, lifted
        found[0] += found[1 + number]
        found[1] += leads(end["totals"]) @ surplus, leads(totals) @ surplus / left, lifted
        deals = (event for event in events if event["event"] == "deal")
        hands += [
            (Counter(deal["cards"][: scenario.rules.hand_size]), wins[deal["seat"] - 1]) for deal in deals
        ]
        totals = next(event["totals"] for event in events if event["event"] == "round_end")
    return found, hands


def wary(view, options):
    return None if view.suggested and view.suggested.card == "Terminator" else view.suggested


TABLES = {
    "printed": ({}, 25),
    "reshuffle": (LONG, 4),
    "reshuffle with power": (LONG | {"rulings": {"empty_deck": "reshuffle_with_power"}}, 4),
    "end round": (LONG | {"rulings": {"empty_deck": "end_round"}}, 4),
    "handicaps and a target": (
        {
            "players": 3,
            "rules": {"rounds_per_game": 6, "target_score": 1200, "starting_scores": [0, 300, -99]},
        },
        10,
    ),
    "paired deals": ({"cards": {"Cancel": {"copies": 9}, "Plague": {"copies": 0}}}, 10),
    "digs": ({"cards": {"Spade": {"copies": 9, "effects": [{"do": "dig", "from": "deck", "look": 4}]}}}, 10),
    "a deck in order": ({"cards": {"Glass": {"copies": 9, "effects": [REORDER]}}}, 10),
    "python": ({"players": 2, "policies": [wary, "balanced"]}, 4),
    "search": ({"players": 2, "policies": [{"name": "ahead", "search": {"rollouts": 2}}, "learned"]}, 2),
}


@pytest.mark.parametrize("table", TABLES)
def test_a_plain_reading_of_the_logs_gives_the_engines_sums(table, monkeypatch):
    """No log tells a play-out, so with `search` this also shows that play-outs add nothing."""
    settings, games = TABLES[table]
    scenario = fe.Scenario(**settings)
    engine = Engine(scenario, paired_with=PRINTED if table == "paired deals" else None)
    logs = [engine.events(SEED, game) for game in range(games)]
    running_out = "exhausted" if table == "end round" else "reshuffle"
    assert any(e["event"] == running_out for log in logs for e in log) or "calls" not in settings
    read = [read_game(scenario, log, decks_after_reshuffles(scenario, log, monkeypatch)) for log in logs]
    gain, control, lifts = np.array([found for found, _ in read]).transpose(2, 0, 1, 3)
    products = [gain * gain, control * control, lifts * lifts, gain * control, gain * lifts, control * lifts]
    sums = WorthSums.of(engine.play(SEED, range(games), worth=True))
    assert sums.moments == pytest.approx(
        np.stack([gain, control, lifts, *products], axis=2).sum(axis=0), abs=1e-6
    )

    pairs, kinds = np.zeros(sums.pairs.shape), {card.name: kind for kind, card in enumerate(scenario.cards)}
    for hand, win in (each for _, hands in read for each in hands):
        held = [*sorted((kinds[name], copies) for name, copies in hand.items() if name in kinds), (-1, 1)]
        for (a, copies_a), (b, copies_b) in combinations(held, 2):
            pairs[a, b] += copies_a * copies_b * np.array([1, 60 * win])
        pairs[-1, -1] += 1, 60 * win
    assert sums.pairs == pytest.approx(pairs)


def test_the_largest_swings_are_those_in_the_logs():
    engine, moved = Engine(PRINTED), {name: Counter() for name in POWER}
    for game in range(20, 80):
        for event in engine.events(SEED, game):
            if event["event"] == "score" and event["card"] in moved:
                moved[event["card"]][game, event["round"]] += abs(event["points"])
    first, second = (
        WorthSums.of(engine.play(SEED, games, worth=True)) for games in (range(20, 45), range(45, 80))
    )
    for name, rounds in moved.items():
        largest = sorted(rounds, key=lambda at: (-rounds[at], at))[:3]
        found = (second + first).largest_swings(KIND[name])
        assert [(each.points, each.game, each.round) for each in found] == [
            (rounds[at], *at) for at in largest
        ]


def test_weighing_changes_no_game():
    engine = Engine(PRINTED)
    assert (engine.play(SEED, range(300), worth=True).totals == engine.play(SEED, range(300)).totals).all()


def assert_same_worth(one, other):
    for name, worth in one.items():
        for key in ("worth", "worth_points"):
            assert other[name][key] == pytest.approx(worth[key]), name


def test_the_sums_merge_alike_over_parts_threads_and_resuming(tmp_path):
    options = {"record": "worth", "seed": SEED}
    whole = fe.simulate(games=3 * PART + 7, workers=1, **options).to_dict()
    assert fe.simulate(games=3 * PART + 7, workers=3, **options).to_dict() == whole
    fe.simulate(games=PART + 20, out=tmp_path, **options)
    assert_same_worth(
        fe.simulate(games=3 * PART + 7, out=tmp_path, resume=True).to_dict()["worth"], whole["worth"]
    )
    assert_same_worth(fe.load(tmp_path).to_dict()["worth"], whole["worth"])

    at_once = WorthSums.of(Engine(PRINTED).play(SEED, range(3 * PART + 7), worth=True))
    stored = WorthSums.from_state(json.loads(json.dumps(at_once.to_state())))
    assert whole["worth"]["Cancel"]["worth"] == pytest.approx(stored.of_kind(KIND["Cancel"]).to_dict())


def test_a_cluster_gives_the_same_worth(tmp_path):
    from distributed import Client

    options = {"quick": True, "games": 300, "also_under": "casual", "card": "Cancel", "seed": SEED}
    local = {"processes": False, "n_workers": 2, "dashboard_address": None, "local_directory": str(tmp_path)}
    quiet = {"protocol": "tcp", "host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with Client(set_as_default=False, **local, **quiet) as client:
        assert fe.impact(**options, client=client).to_dict() == fe.impact(**options).to_dict()


def weigh(scenario, games, seed=SEED):
    return WorthSums.of(Engine(scenario).play(seed, range(games), worth=True))


def alone(cards, **settings):
    """One round, with no other Power Card."""
    cards = {name: {"copies": 0} for name in POWER} | cards
    return fe.Scenario(cards=cards, rules={"rounds_per_game": 1}, **settings)


@pytest.mark.parametrize("copies", [1, 4, 12])
def test_a_card_of_known_points_is_worth_them_whatever_its_copies(copies):
    """Both cards are played alike, so one is worth 2,000 points more, whenever it gets played."""
    scenario = alone(
        {"Minus 200 Points": {"points": -2100, "copies": copies}, "Minus 100 Points": {"copies": 6}}
    )
    chunk = Engine(scenario).play(SEED, range(12_000), worth=True)
    sums, big, small = WorthSums.of(chunk), KIND["Minus 200 Points"], KIND["Minus 100 Points"]
    played = chunk.cards["played"][big] / (chunk.cards["dealt"][big] + chunk.cards["drawn"][big])
    found, rest = sums.of_kind(big, 0.999, points=True), sums.of_kind(small, 0.999, points=True)
    assert played > 0.9
    assert abs(found.value - rest.value - 2000 * played) < found.half_width + rest.half_width < 200


def share_holding_zero(runs, kinds):
    return np.mean([run.of_kind(kind).size().low == 0 for run, kind in product(runs, kinds)])


def test_where_cards_cannot_matter_they_are_worth_nothing_though_the_winner_draws_most():
    """The first seat is dealt two more cards, and a house rule hands it every game."""
    gift = {"when": "round_start", "effects": [{"do": "score", "who": "me", "points": -9000}]}
    scenario = alone({name: {"blank": True} for name in POWER}, players=3, house_rules={"Gift": gift})
    assert (Engine(scenario).play(SEED, range(100)).win_sixtieths[:, 0] == 60).all()
    runs = [weigh(scenario, 600, seed) for seed in range(30)]
    assert 0.93 <= share_holding_zero(runs, KIND.values()) <= 0.97


def test_what_the_totals_before_the_deal_foretell_adds_no_noise():
    """Here they foretell everything. Without them the intervals would reach about 3 pp."""
    scenario = alone({"Plague": {"blank": True}}, players=3).changed(
        {"rules.starting_scores": [-50_000, 0, 0]}
    )
    worth = weigh(scenario, 3000).of_kind(KIND["Plague"])
    assert -0.005 < worth.low < 0 < worth.high < 0.005


def test_blank_cards_hold_zero_and_make_no_pairs():
    """The quick form of benchmarks/interval_coverage.py."""
    names = [f"Blank {number}" for number in range(8)]
    scenario = fe.Scenario(cards={name: {"like": "Plague", "blank": True, "copies": 1} for name in names})
    kinds = [kind for kind, card in enumerate(scenario.cards) if card.blank]
    runs = [weigh(scenario, 500, seed) for seed in range(50)]
    assert 0.92 <= share_holding_zero(runs, kinds) <= 0.98
    extras = reduce(add, runs).extras(scenario, kinds).values()
    assert all(extra.low < 0 < extra.high < 0.2 for extra in extras)


def made_up_pairs(chance, hands=80_000):
    """Sums over hands of 13 from the printed deck, each of which wins with `chance(copies by kind)`."""
    random = np.random.default_rng(1)
    copies = [card.copies for card in PRINTED.cards]
    held = random.multivariate_hypergeometric([*copies, PRINTED.deck_size - sum(copies)], 13, hands).astype(
        float
    )
    wins = 60 * (random.random(hands) < chance(held.T))
    held[:, -1] = 1
    pairs = np.stack([held.T @ held, (held.T * wins) @ held], axis=2).astype(np.int64)
    return WorthSums(hands, np.zeros(0), pairs, np.zeros(0))


def test_only_a_planted_combination_is_clear_and_it_is_found_at_its_size():
    probe, abduction, plague, cancel = (
        KIND[n] for n in ("Alien Probe", "Alien Abduction", "Plague", "Cancel")
    )
    sums = made_up_pairs(
        lambda n: (
            0.15
            + 0.2 * n[plague]
            + 0.05 * n[cancel]
            + 0.4 * n[probe] * n[abduction]
            + 0.2 * n[probe] * n[cancel]
        )
    )
    clear = {
        pair: extra
        for pair, extra in sums.extras(PRINTED, list(KIND.values())).items()
        if extra.size().low > 0
    }
    planted = {tuple(sorted((probe, abduction))): 0.4, tuple(sorted((probe, cancel))): 0.2}
    assert clear.keys() == planted.keys()
    assert all(clear[pair].low < size < clear[pair].high for pair, size in planted.items())


def test_a_card_that_pays_only_beside_a_joker_is_found_in_play():
    prize = {
        "copies": 2,
        "only_if": "me.jokers > 0",
        "effects": [{"do": "score", "who": "me", "points": -900}],
    }
    scenario = alone({"Prize": prize, "Joker": {"copies": 2}, "Plague": {"blank": True}})
    result = fe.impact(scenario, quick=True, games=6000, also_under="none", seed=SEED)
    (pair,) = result.summary.pairs
    assert set(pair.cards) == {"Joker", "Prize"}
    assert pair.extra.low > 0.1
