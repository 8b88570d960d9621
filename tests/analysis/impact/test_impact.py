"""`impact`: its estimators against known effects, and its verdicts against planted cards."""

import json
import random
import shlex
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner
from random_cards import random_scenario

import faceeater as fe
from faceeater.analysis.impact.dealt import DealtSums
from faceeater.analysis.impact.knockouts import REMOVED_MEASURES, BanWork, BlankWork, bannable
from faceeater.analysis.tally.tally import ratios_of
from faceeater.cli.main import main
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.stats.estimates import simultaneous_level

PRINTED = fe.Scenario()
KIND = {card.name: kind for kind, card in enumerate(PRINTED.cards)}
POWER = [card.name for card in PRINTED.cards if card.is_power]
ALL_BLANK = fe.Scenario(cards={name: {"blank": True} for name in POWER})
DEALT_ONLY = {"banned_games": 0, "removed_games": 0, "also_under": ()}


@pytest.fixture(scope="module")
def deals():
    """Real hands, to which the tests attach outcomes of their own making."""
    return Engine(PRINTED.changed({"rules.rounds_per_game": 1})).play(1, range(25_000), hands=True)


@pytest.fixture(scope="module")
def monster():
    settings = {"cards.Minus 50 Points.points": -5000, "cards.Plague.blank": True, "cards.Parasite.copies": 0}
    return fe.impact(set=settings, games=6000, banned_games=600, removed_games=100, also_under=(), seed=1)


def row(result, name):
    return next(card for card in result.data["cards"] if card["card"] == name)


def test_the_dealt_effect_is_what_one_copy_adds_and_no_seat_advantage_leaks_in(deals):
    seat_handicap = np.array([-3000, 0, 0, 0])  # the first seat also holds more cards
    totals = seat_handicap + 400 * deals.dealt[:, :, KIND["Reverse Penalty"]].astype(int)
    sums = DealtSums.of(replace(deals, totals=totals), PRINTED, usual_total=-640)
    # With one copy in a hand, each other copy is a little less likely to be there: 1/191 of a card.
    truths = {"Reverse Penalty": 400 * (1 - 3 / 191), "Joker": -400 * 4 / 191, "Plague": -400 * 4 / 191}
    for name, truth in truths.items():
        effect = sums.effect(PRINTED, KIND[name], "score", level=0.999)
        assert effect.low < truth < effect.high, name
        assert effect.half_width < 70


def test_without_noise_a_single_cards_effect_is_exact(deals):
    totals = 700 * deals.dealt[:, :, KIND["Plague"]].astype(int)
    sums = DealtSums.of(replace(deals, totals=totals), PRINTED, usual_total=700 * 13.5 / 192)
    assert sums.effect(PRINTED, KIND["Plague"], "score").value == pytest.approx(700, rel=0.001)


TABLES = {
    "printed": lambda: (PRINTED, 80),
    "learned": lambda: (fe.Scenario(policies=["learned"]), 40),
    "composed": lambda: (load_scenario(random_scenario(random.Random(5))), 5),
}


@pytest.mark.parametrize("table", TABLES)
def test_reusing_the_baseline_changes_no_ban(table):
    scenario, count = TABLES[table]()
    games = range(3, 3 + count)
    base = Engine(scenario).play(2, games)
    for kind, sums in BanWork(scenario, bannable(scenario))(2, games).items():
        card, wins, score = scenario.cards[kind], 0, 0
        for seat in range(scenario.players):
            own = np.flatnonzero(np.array(games) % scenario.players == seat)
            banned = Engine(scenario, banned=(card.name, seat + 1)).play(2, own + games.start)
            wins += int(base.win_sixtieths[own, seat].sum()) - int(banned.win_sixtieths[:, seat].sum())
            score += base.totals[own, seat].sum() - banned.totals[:, seat].sum()
        assert sums.per_copy(card, "score").value * card.copies * len(games) == pytest.approx(score), card
        assert sums.moments[1, 0, 0] * 60 == pytest.approx(wins, abs=1e-6), card


def test_a_ban_changes_no_game_of_a_seat_that_looks_ahead_until_it_holds_the_card():
    scenario = fe.Scenario(players=2, policies=[{"name": "ahead", "search": {"rollouts": 2}}])
    scenario = scenario.changed({"rules.rounds_per_game": 1})
    base = Engine(scenario).play(1, range(24), hands=True)
    for name in ("Terminator", "Not a Chance"):
        unheld = np.flatnonzero(base.held[:, KIND[name]] & 1 == 0)
        assert len(unheld) > 8
        assert (Engine(scenario, banned=(name, 1)).play(1, unheld).totals == base.totals[unheld]).all()


@pytest.mark.parametrize("table", TABLES)
def test_reusing_the_baseline_changes_no_blanking(table):
    whole, count = TABLES[table]()
    games = range(5, 5 + count)
    for work in BlankWork.all_of(whole, tuple(kind for kind, card in enumerate(whole.cards) if card.copies)):
        sums = work(3, games)
        for kind, scenario in work.blanked:
            for key, (values, divisors) in ratios_of(
                Engine(scenario).play(3, games), REMOVED_MEASURES
            ).items():
                after = sums[kind, key].after
                assert (after.y, after.x) == (values.sum(), divisors.sum()), (kind, key)


def test_a_planted_monster_ranks_first(monster):
    first = monster.data["cards"][0]
    assert (first["card"], first["verdict"]) == ("Minus 50 Points", "too strong")
    assert first["dealt"]["score"]["high"] < 0
    assert first["banned"]["score_when_held"]["high"] < -300
    assert "Minus 50 Points" in first["reason"]


def test_a_blank_card_changes_nothing_and_an_absent_one_is_named(monster):
    plague = row(monster, "Plague")
    assert plague["worth"]["low"] < 0 < plague["worth"]["high"]
    assert {plague["banned"]["when_held"][part] for part in ("value", "low", "high")} == {0}
    assert {plague["removed"]["void"][part] for part in ("value", "low", "high")} == {0}
    assert monster.data["not_in_deck"] == ["Parasite"]
    assert len(monster.data["cards"]) == len(KIND) - 1
    assert row(monster, "Double FaceEater")["banned"] is None


def test_in_a_plain_game_a_card_is_worth_its_points_and_only_to_those_who_play_it():
    cards = {name: {"copies": 0} for name in POWER} | {"Minus 200 Points": {"points": -900}}
    scenario = {"cards": cards | {"Take 200 Points": {"copies": 1}}, "rules": {"rounds_per_game": 1}}
    result = fe.impact(scenario, games=4000, banned_games=6000, removed_games=0, also_under="never", seed=2)
    minus, take = row(result, "Minus 200 Points"), row(result, "Take 200 Points")
    assert minus["dealt"]["score"]["value"] == pytest.approx(-900, rel=0.15)
    assert take["banned"]["score_when_held"]["value"] == pytest.approx(0, abs=5)
    assert take["banned"]["lead_when_held"]["value"] == pytest.approx(200 / 3, rel=0.15)
    assert (minus["rank"], minus["verdict"]) == (1, "too strong")
    assert minus["under"]["never"]["banned"]["when_held"]["value"] == 0

    assert minus["worth_points"]["low"] < 900 < minus["worth_points"]["high"] + 50

    wider = fe.impact(scenario, games=1500, margin=0.2, **DEALT_ONLY | {"also_under": "never"}, seed=2)
    assert [card["card"] for card in wider.data["cards"] if card["flips"]] == ["Minus 200 Points"]
    assert row(wider, "Minus 200 Points")["under"]["never"]["verdict"] == "sound"


def test_blank_cards_are_covered_and_seldom_told_apart():
    """The quick form of benchmarks/interval_coverage.py. The mean of all the blanks is their truth."""
    scenario, kinds = ALL_BLANK.changed({"rules.rounds_per_game": 1}), [KIND[name] for name in POWER]
    engine, level = Engine(scenario), simultaneous_level(len(KIND))
    runs = [DealtSums.of(engine.play(seed, range(1200), hands=True), scenario, 0) for seed in range(40)]
    plain = [run.effect(scenario, kind, "win_share") for run in runs for kind in kinds]
    truth = np.mean([effect.value for effect in plain])
    assert 0.93 <= np.mean([effect.low <= truth <= effect.high for effect in plain]) <= 0.97
    told_apart = 0
    for run in runs:
        wide = [run.effect(scenario, kind, "win_share", level) for kind in kinds]
        told_apart += any(a.high < b.low or b.high < a.low for a, b in combinations(wide, 2))
    assert told_apart <= 2


@pytest.mark.parametrize("games", [1, 10])
def test_a_tiny_run_claims_nothing(games):
    data = fe.impact(games=games, banned_games=games, removed_games=games, also_under=(), seed=1).data
    assert {card["verdict"] for card in data["cards"]} == {"undecided"}
    assert {each["verdict"] for card in data["cards"] for each in card["removed"].values()} == {"undecided"}
    assert not any(pair["clear"] for pair in data["combinations"])


def test_a_precision_is_reached_whatever_the_workers():
    one, three = (fe.impact(precision="6%", seed=3, workers=n, **DEALT_ONLY).to_dict() for n in (1, 3))
    assert one == three
    assert one["precision"]["reached"]
    widths = [card["dealt"]["win_share"]["high"] - card["dealt"]["win_share"]["low"] for card in one["cards"]]
    assert 0.08 < max(widths) <= 0.12


def test_the_printed_command_and_the_stored_folder_give_the_same_result(tmp_path, monkeypatch):
    mine = {"name": "Cautious", "defence": {"min_cost": 0}}
    result = fe.impact(players=3, games=20, also_under=[mine], margin="7%", seed=4, out=tmp_path / "cards")
    assert fe.load(tmp_path / "cards").to_dict() == result.to_dict()
    assert set(result.table("effects")["experiment"]) == {"dealt", "banned", "removed"}
    monkeypatch.chdir(tmp_path / "cards")
    again = CliRunner().invoke(main, [*shlex.split(result.data["command"])[1:], "--json"])
    assert json.loads(again.stdout) == result.to_dict()


def test_the_summary_names_every_card():
    shown = CliRunner().invoke(main, ["impact", "--games", "10", "--seed", "5", "--also-under", "none"])
    assert shown.exit_code == 0
    assert all(name in shown.stdout for name in KIND)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"margin": 5}, "write 0.01 or 1%"),
        ({"banned_games": -1}, "--banned-games"),
        ({"also_under": "agressive"}, "aggressive"),
        ({"also_under": [{"name": "balanced", "error_rate": 0.5}]}, "Rename one"),
    ],
)
def test_bad_options_are_refused(arguments, message):
    with pytest.raises(fe.InputError, match=message):
        fe.impact(games=10, **arguments)


def test_naming_cards_weighs_them_alone_with_the_same_figures(monster, tmp_path):
    few = fe.impact(
        monster.data["scenario"],
        card=["ymbj", "Single FaceEater", "YMBJ"],
        games=6000,
        banned_games=600,
        removed_games=100,
        also_under=(),
        seed=1,
    )
    whole = {row["card"]: row for row in monster.data["cards"]}
    rows = {row["card"]: row for row in few.data["cards"]}
    assert set(rows) == {"You Must Be Joking", "Single FaceEater"}
    for experiment, key in (("dealt", "win_share"), ("banned", "when_held")):
        expected = whole["You Must Be Joking"][experiment][key]
        assert rows["You Must Be Joking"][experiment][key] == pytest.approx(expected)
    assert "--card 'You Must Be Joking'" in few.data["command"]
    fe.report(few, tmp_path / "few.html")
    assert "Weighing only Single FaceEater and You Must" in (tmp_path / "few.html").read_text(
        encoding="utf-8"
    )


def test_a_new_card_is_judged_and_set_beside_a_printed_one():
    scenario = {"cards": {"Windfall": {"effects": [{"do": "score", "who": "me", "points": -5000}]}}}
    weighed = fe.impact(scenario, card="Windfall", games=1000, removed_games=0, also_under=(), seed=1).summary
    assert (weighed.banned_games, weighed.cards[0].verdict) == (200, "too strong")
    assert weighed.designed["Windfall"].nearest in ("Terminator", "Soul-Snatcher")


def test_a_rare_big_payer_is_dead_on_average_and_its_swing_is_shown():
    jackpot = {"only_if": "me.jokers >= 4", "effects": [{"do": "score", "who": "me", "points": -1500}]}
    scenario = {"cards": {"Jackpot": jackpot}, "goals": {"weakest_card": ">= 2 pp"}}
    result = fe.impact(scenario, quick=True, card="Jackpot", games=4000, also_under=(), seed=1)
    (card,) = result.summary.cards
    swing = card.largest_swings[0]
    assert (card.verdict, swing.points) == ("dead", 1500)
    assert f"Worth is an average: in game {swing.game}, Jackpot moved 1,500 points" in str(result)
    told = CliRunner().invoke(main, shlex.split(result.summary.game_to_read(swing.game))[1:])
    assert "Jackpot" in told.stdout and "1,500" in told.stdout


def test_a_card_that_one_table_wastes_is_told_from_a_weak_one():
    sizes = {"quick": True, "card": "Terminator", "games": 2500, "seed": 1}
    assert "far more under balanced than under never" in str(fe.impact(also_under="never", **sizes))
    assert "far more" not in str(fe.impact(also_under="scatter", **sizes))


def test_several_sizes_are_each_weighed_and_spelled_as_typed():
    options = {"quick": True, "card": "Terminator", "games": 1500, "also_under": "casual", "seed": 1}
    result = fe.impact(players="3,2,6", **options)
    data = result.to_dict()
    assert list(data["by_players"]) == ["3", "2", "6"]
    assert data["cards"] == data["by_players"]["3"]
    assert (
        data["by_players"]["6"][0]["worth"] == fe.impact(players=6, **options).to_dict()["cards"][0]["worth"]
    )
    assert "impact --players 3,2,6 --quick" in data["command"]
    assert json.loads(CliRunner().invoke(main, [*shlex.split(data["command"])[1:], "--json"]).stdout) == data
    assert "every size" not in str(result)
    tables = [
        (each.game.players, each.game.policy_names, list(each.cards)) for each in result.summary.measured()
    ]
    assert tables == [(n, name, ["Terminator"]) for n in (3, 2, 6) for name in ("balanced", "casual")]


def test_a_learned_table_adapts_once_and_is_then_weighed_frozen():
    sizes = {"card": "Soul-Snatcher", "games": 60, "removed_games": 20, "seed": 1}
    changed = {"set": {"rulings.soul_snatcher": "own_turn"}, "adapt": 180}
    adapted = fe.impact(policy="learned", also_under=(), **changed, **sizes).summary
    assert adapted.adaptation.games == 180
    assert adapted.scenario.policies[0].weights != fe.Scenario(policies=["learned"]).policies[0].weights
    frozen = fe.impact(adapted.scenario, also_under=(), adapt=0, **sizes).summary
    beside = fe.impact(also_under="learned", **changed, **sizes).summary
    banned = [card.banned.when_held for card in (frozen.cards[0], beside.cards[0].under["learned"])]
    assert banned == [adapted.cards[0].banned.when_held] * 2
    assert beside.adaptation == adapted.adaptation


def test_the_other_tables_may_get_fewer_games_for_their_bans():
    sizes = {"card": "Cancel", "games": 80, "removed_games": 0, "seed": 1}
    both = fe.impact(banned_games=60, also_banned_games=30, also_under="scatter", **sizes).summary
    alone = fe.impact(banned_games=30, policy="scatter", also_under=(), **sizes).summary
    assert both.cards[0].banned.when_held.n == 60
    assert both.cards[0].under["scatter"].banned == alone.cards[0].banned
    assert "--also-banned-games 30" in both.command


def test_a_lone_card_that_cannot_be_banned_is_weighed():
    lone = fe.impact(card="Single FaceEater", games=50, also_under=(), seed=1)
    assert [(row["card"], row["banned"]) for row in lone.data["cards"]] == [("Single FaceEater", None)]


@pytest.mark.parametrize(("card", "message"), [("Terminater", "Terminator"), ("Plague", "not in this deck")])
def test_a_card_to_weigh_must_be_in_the_deck(card, message):
    with pytest.raises(fe.InputError, match=message):
        fe.impact(card=card, set={"cards.Plague.copies": 0}, games=10)
