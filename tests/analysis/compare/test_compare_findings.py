"""Findings about changes, on made-up results on each side of each threshold."""

import math

import pytest

from faceeater.analysis.compare import editions, findings
from faceeater.analysis.compare.cards import CardChange
from faceeater.analysis.compare.effects import Effect
from faceeater.analysis.compare.summary import CompareSummary, RulingRow, Shift, Side, VariantRow
from faceeater.analysis.rebalance.confirming import TargetRow
from faceeater.analysis.rebalance.document import target_figure
from faceeater.analysis.rebalance.summary import outcome
from faceeater.analysis.rebalance.targets import Target
from faceeater.analysis.simulate import side_by_side
from faceeater.analysis.tally.differences import Difference, verdict
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.stats.estimates import Estimate

UNKNOWN = Estimate(math.nan, 0, 1, 5000)


def near(value, reach=0.004, games=5000):
    return Estimate(value, value - reach, value + reach, games)


def variant(name, change, more=None):
    """One that changes the void games, whose margin is 1 pp."""
    difference = Difference(
        change.value, change.low, change.high, change.n, change, verdict(change, 0.01), more, None
    )
    shift = Shift(**vars(change.scaled(100).size()), measure="void")
    return VariantRow(
        name, {"void": near(0.1 + change.value)}, {}, {}, 4, near(0.5), shift, {"void": difference}
    )


def comparison(*variants):
    rulings = [RulingRow(1, v.name, "x", "Why?", v.name, v.shift, "void", v.games_changed) for v in variants]
    return CompareSummary(
        document={},
        seed=1,
        command="",
        games=5000,
        precision=None,
        margins={"void": 0.01},
        baseline=Side("Base", {"void": near(0.1)}),
        variants=list(variants),
        rulings=rulings,
    )


@pytest.mark.parametrize(
    ("change", "headline"),
    [
        (near(0.0061), "More games are voided with “A”"),
        (near(0.0059), "No change that matters"),
        (near(-0.0059), "No change that matters"),
        (near(-0.0061), "Fewer games are voided with “A”"),
        (near(0.021, 0.02), "More games are voided"),
        (near(0.019, 0.02), "Too few games"),
        (near(-0.019, 0.02), "Too few games"),
        (near(0.05, games=100), "More games are voided"),
        (near(0.05, games=99), "Too few games"),
    ],
)
def test_a_change_follows_its_interval(change, headline):
    assert findings.measure_change(comparison(variant("A", change)), "void").headline.startswith(headline)


def test_a_sure_change_is_named_before_a_larger_doubtful_one():
    found = findings.measure_change(
        comparison(variant("A", near(0.05, 0.1)), variant("B", near(-0.02))), "void"
    )
    assert found.headline == "Fewer games are voided with “B”"


def test_more_games_are_those_of_the_variant_that_is_named():
    variants = (
        variant("A", near(0.005, 0.001)),
        variant("B", near(0.004, 0.02), 700),
        variant("C", near(0, 0.03), 9000),
    )
    detail = findings.measure_change(comparison(*variants), "void").detail
    assert detail.endswith("with “B”. About 700 more games would decide it.")


@pytest.mark.parametrize(
    ("first", "headline", "detail"),
    [
        (near(0.0141), "One of the 2 doubtful rulings clearly moves", "The clearest"),
        (near(0.0139), "Too few games", ""),
        (near(0.0061), "Too few games", ""),
        (near(0.0059), "No doubtful ruling moves", "The clearest"),
        (near(0.001), "No doubtful ruling moves", "None is shown"),
    ],
)
def test_a_ruling_matters_only_beyond_its_margin(first, headline, detail):
    found = findings.rulings(comparison(variant("a", first), variant("b", near(0))))
    assert found.headline.startswith(headline)
    assert found.detail.startswith(detail)


@pytest.mark.parametrize(
    ("after", "headline", "said"),
    [
        (near(9.4, 0.5), "the target is missed", "could not be met"),
        (near(9.6, 0.5), "Too few games", "too few to confirm"),
        (near(10.4, 0.5), "Too few games", "too few to confirm"),
        (near(10.6, 0.5), "the target is met", "meet every target"),
        (near(13.4, 0.5), "the target is met", "meet every target"),
        (near(13.6, 0.5), "Too few games", "too few to confirm"),
        (near(14.4, 0.5), "Too few games", "too few to confirm"),
        (near(14.6, 0.5), "the target is missed", "could not be met"),
    ],
)
def test_a_target_is_met_or_missed_by_the_whole_interval(after, headline, said):
    judged = Target("turns_per_round", 10, 14).status(after)
    row = TargetRow(near(20), after, None, None, "missed", judged, "turns_per_round", "Turns", False, 10, 14)
    assert headline in target_figure(row).finding.headline
    assert said in outcome([row], [], edited=True, at_limit=False)


@pytest.mark.parametrize(
    ("after", "others", "headline"),
    [
        (0.085, 0, "The edits weaken A"),  # two errors of 1 pp make one of 1.41 pp
        (0.087, 0, "Too few games"),
        (0.113, 0, "Too few games"),
        (0.115, 0, "The edits strengthen A"),
        (0.077, 60, "Too few games"),  # and among 61 cards, one of 2.41 pp
        (0.075, 60, "The edits weaken A"),
    ],
)
def test_a_card_has_moved_only_beyond_the_noise_of_picking_it(after, others, headline):
    cards = [CardChange("A", True, near(0.1, 0.01), near(after, 0.01))]
    cards += [CardChange("B", False, near(0), near(0))] * others
    assert editions.card_worth(cards).headline.startswith(headline)


@pytest.mark.parametrize(
    ("at_three", "at_five", "headline"),
    [
        (near(0.0061), near(0.02), "More games are voided with Joker's copies at 9 than at 4"),
        (
            near(0.0059),
            near(0.02),
            "More games are voided with Joker's copies at 9 than at 4, given 5 players",
        ),
        (
            near(-0.03),
            near(0.02),
            "Fewer games are voided with Joker's copies at 9 than at 4, given 3 players",
        ),
        (near(0.0059), near(0), "No change that matters in void games from Joker's copies"),
        (near(0.0059), near(0, 0.011), "Too few games to say what Joker's copies will do to void games"),
    ],
)
def test_a_keys_effect_is_claimed_only_where_it_is_shown(at_three, at_five, headline):
    effects = [
        Effect("cards.Joker.copies", 4, 9, {"players": players}, variant("", change).differences)
        for players, change in ((3, at_three), (5, at_five))
    ]
    assert findings.key_effect(effects, "void", "").headline == headline


@pytest.mark.parametrize(
    ("runs", "headline"),
    [
        ([near(0.1, 0.01), near(0.124, 0.01)], "More games are voided in “B” than in “A”"),
        ([near(0.1, 0.01), near(0.122, 0.01)], "Too few games"),
        ([near(0.1, 0.001), near(0.107, 0.001)], "No difference that matters"),
        ([near(0.1, 0.001), near(0.108, 0.001)], "More games are voided"),
        ([near(0.1, 0.001), near(0.102, 0.001), near(0.101, 0.05)], "Too few games"),
        ([UNKNOWN, near(0.1), near(0.1)], "Too few games"),
        ([UNKNOWN, near(0.3), near(0.1)], "More games are voided in “B” than in “C”"),
    ],
)
def test_runs_differ_only_beyond_noise_and_agree_only_if_all_do(runs, headline):
    assert side_by_side.difference(
        MEASURES["void"], dict(zip("ABC", runs, strict=False))
    ).headline.startswith(headline)
