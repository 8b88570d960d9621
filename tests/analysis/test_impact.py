"""`impact`: its estimators against known effects, and its verdicts against planted cards."""

import json
import shlex
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner

import faceeater as fe
from faceeater.analysis.estimates import Estimate, simultaneous_level
from faceeater.analysis.impact_dealt import DealtSums
from faceeater.analysis.impact_knockouts import REMOVED_MEASURES, BanWork, BlankWork
from faceeater.analysis.impact_pairs import PairCounts
from faceeater.analysis.impact_verdicts import Evidence, Margins
from faceeater.analysis.measures import per_game
from faceeater.cli.main import main
from faceeater.simcore.engine import Engine

PRINTED = fe.Scenario()
KIND = {card.name: kind for kind, card in enumerate(PRINTED.cards)}
POWER = [card.name for card in PRINTED.cards if card.is_power]
ALL_BLANK = fe.Scenario(cards={name: {"blank": True} for name in POWER})
DEALT_ONLY = {"banned_games": 0, "removed_games": 0, "also_under": ()}


@pytest.fixture(scope="module")
def deals():
    """Real hands, to which the tests attach outcomes of their own making."""
    return Engine(PRINTED.changed({"rules.rounds_per_game": 1})).play(1, range(40_000), hands=True)


@pytest.fixture(scope="module")
def monster():
    settings = {"cards.Minus 50 Points.points": -5000, "cards.Plague.blank": True, "cards.Parasite.copies": 0}
    return fe.impact(
        set=settings, games=3000, banned_games=400, removed_games=150, also_under="never", seed=1
    )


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
        assert effect.half_width < 45


def test_without_noise_a_single_cards_effect_is_exact(deals):
    totals = 700 * deals.dealt[:, :, KIND["Plague"]].astype(int)
    sums = DealtSums.of(replace(deals, totals=totals), PRINTED, usual_total=700 * 13.5 / 192)
    assert sums.effect(PRINTED, KIND["Plague"], "score").value == pytest.approx(700, rel=0.001)


def test_only_a_planted_combination_is_clear(deals):
    a, b = KIND["Alien Abduction"], KIND["Alien Probe"]
    both = (deals.dealt[:, :, a] > 0) & (deals.dealt[:, :, b] > 0)
    chance = 0.2 + 0.1 * deals.dealt[:, :, KIND["Plague"]] + 0.4 * both
    wins = 60 * (np.random.default_rng(1).random(chance.shape) < chance)
    counts = PairCounts.of(replace(deals, win_sixtieths=wins))
    (pair,) = counts.that_matter(range(len(KIND)), list(KIND), np.zeros_like(deals.combined))
    assert pair["cards"] == ["Alien Abduction", "Alien Probe"]
    assert pair["synergy"]["low"] < 0.4 < pair["synergy"]["high"]


def test_reusing_the_baseline_changes_no_ban():
    games, base = range(3, 123), Engine(PRINTED).play(2, range(3, 123))
    for work in BanWork.all_of(PRINTED):
        for kind, sums in work(2, games).items():
            wins = score = 0
            for seat in range(4):
                own = np.flatnonzero(np.array(games) % 4 == seat)
                banned = Engine(PRINTED, banned=(PRINTED.cards[kind].name, seat + 1)).play(
                    2, own + games.start
                )
                wins += int(base.win_sixtieths[own, seat].sum()) - int(banned.win_sixtieths[:, seat].sum())
                score += base.totals[own, seat].sum() - banned.totals[:, seat].sum()
            assert (sums.wins.y, sums.wins_when_held.y, sums.score.y) == (wins, wins, score), kind


def test_reusing_the_baseline_changes_no_blanking():
    for work in BlankWork.all_of(PRINTED):
        sums = work(3, range(5, 105))
        for kind, scenario in work.blanked:
            for key, (values, divisors) in per_game(
                Engine(scenario).play(3, range(5, 105)), REMOVED_MEASURES
            ).items():
                after = sums[kind, key].after
                assert (after.y, after.x) == (values.sum(), divisors.sum()), (kind, key)


def test_a_planted_monster_ranks_first(monster):
    first = monster.data["cards"][0]
    assert (first["card"], first["verdict"]) == ("Minus 50 Points", "too strong")
    assert first["dealt"]["score"]["high"] < -1500
    assert first["banned"]["simultaneous"]["low"] > 0
    assert first["removed"]["score_spread"]["verdict"] == "lower"


def test_a_blank_card_is_dead_weight_and_an_absent_one_is_named(monster):
    plague = row(monster, "Plague")
    assert plague["verdict"] == "dead weight"
    assert {plague["removed"]["void"][part] for part in ("value", "low", "high")} == {0}
    assert monster.data["not_in_deck"] == ["Parasite"]
    assert len(monster.data["cards"]) == len(KIND) - 1
    assert row(monster, "Double FaceEater")["banned"] is None


def test_a_verdict_that_depends_on_the_policy_is_flagged():
    settings = {"cards.Minus 50 Points.points": -5000, "rules.rounds_per_game": 1}
    result = fe.impact(set=settings, games=2000, seed=2, margin=0.2, **DEALT_ONLY | {"also_under": "never"})
    assert [card["card"] for card in result.data["cards"] if card["flips"]][:1] == ["Minus 50 Points"]
    assert row(result, "Minus 50 Points")["under"]["never"]["verdict"] == "ordinary"
    assert not row(result, "Take 50 Points")["flips"]


def test_blank_cards_are_covered_and_seldom_told_apart():
    """The quick form of benchmarks/interval_coverage.py. The mean of all the blanks is their truth."""
    scenario, kinds = ALL_BLANK.changed({"rules.rounds_per_game": 1}), [KIND[name] for name in POWER]
    engine, level = Engine(scenario), simultaneous_level(len(KIND))
    runs = [DealtSums.of(engine.play(seed, range(1500), hands=True), scenario, 0) for seed in range(40)]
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
    for seed in range(2):
        data = fe.impact(games=games, banned_games=games, removed_games=games, also_under=(), seed=seed).data
        assert {card["verdict"] for card in data["cards"]} == {"not yet known"}
        assert {each["verdict"] for card in data["cards"] for each in card["removed"].values()} == {
            "undecided"
        }
        assert not any(pair["clear"] for pair in data["combinations"])


def between(low, high):
    return Estimate((low + high) / 200, low / 100, high / 100, 1000)


@pytest.mark.parametrize(
    ("dealt", "played", "expected"),
    [
        ((6, 9), (5, 9), "too strong"),
        ((4, 7), (5, 9), "not yet known"),
        ((-2, 1), (1, 4), "ordinary"),
        ((-2, 1), None, "ordinary"),
        ((-2, 1), (-1.5, 3), "not yet known"),
        ((-3, -1), (-0.5, 0.5), "dead weight"),
        ((-3, -1), (-4, -0.5), "harmful to its holder"),
        ((-9, -6), None, "harmful to its holder"),
    ],
)
def test_verdicts(dealt, played, expected):
    assert Evidence(between(*dealt), played and between(*played)).verdict(Margins(0.05, 0.01)) == expected


def test_verdicts_whose_intervals_overlap_do_not_flip():
    dead, ordinary = (Evidence(between(-2, 0), between(*played)) for played in ((-0.2, 0.9), (0.3, 2)))
    assert not dead.contradicts(ordinary, Margins(0.05, 0.01))
    assert dead.contradicts(Evidence(between(-2, 0), between(2, 4)), Margins(0.05, 0.01))


def test_a_precision_is_reached_whatever_the_workers():
    one, three = (fe.impact(precision="4%", seed=3, workers=n, **DEALT_ONLY).to_dict() for n in (1, 3))
    assert one == three
    assert one["precision"]["reached"]
    widths = [card["dealt"]["win_share"]["high"] - card["dealt"]["win_share"]["low"] for card in one["cards"]]
    assert 0.05 < max(widths) <= 0.08


def test_the_printed_command_and_the_stored_folder_give_the_same_result(tmp_path, monkeypatch):
    mine = {"name": "Cautious", "defence": {"min_cost": 0}}
    result = fe.impact(players=3, games=60, also_under=[mine], margin="7%", seed=4, out=tmp_path / "cards")
    assert fe.load(tmp_path / "cards").to_dict() == result.to_dict()
    assert set(result.table("effects")["experiment"]) == {"dealt", "banned", "removed"}
    monkeypatch.chdir(tmp_path / "cards")
    again = CliRunner().invoke(main, [*shlex.split(result.data["command"])[1:], "--json"])
    assert json.loads(again.stdout) == result.to_dict()


def test_the_summary_names_every_card():
    shown = CliRunner().invoke(main, ["impact", "--games", "40", "--seed", "5", "--also-under", "none"])
    assert shown.exit_code == 0
    assert all(name in shown.stdout for name in KIND)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"margin": 5}, "write 0.01 or 1%"),
        ({"banned_games": -1}, "banned games"),
        ({"also_under": "agressive"}, "aggressive"),
        ({"also_under": [{"name": "balanced", "error_rate": 0.5}]}, "Rename one"),
    ],
)
def test_bad_options_are_refused(arguments, message):
    with pytest.raises(fe.InputError, match=message):
        fe.impact(games=10, **arguments)
