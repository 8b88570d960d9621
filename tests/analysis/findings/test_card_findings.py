"""Findings about cards, on made-up intervals that lie on each side of each threshold."""

import pytest
from made_up_cards import between, card, impact
from msgspec.structs import replace

from faceeater.analysis.findings import cards as found
from faceeater.analysis.impact.summary import Combination
from faceeater.analysis.impact.survey import DEALT, PLAYED

FEW = "Too few games"


@pytest.mark.parametrize(
    ("question", "first", "headline"),
    [
        (found.strongest, card("A", (5.1, 7)), "A is too strong"),
        (found.strongest, card("A", (4.9, 7)), FEW),
        (found.strongest, card("A", (3, 5.1)), FEW),
        (found.strongest, card("A", (3, 4.9)), "No card is too strong"),
        (found.strongest, card("A", (2, 3), dealt=(5.1, 6)), "A is too strong"),
        (found.strongest, card("A", (2, 3), lead=(301, 400)), "A is too strong"),
        (found.strongest, card("A", (3, 4), lead=(10, 301)), FEW),  # its surest effect is not the open one
        (found.strongest, card("A", (3, 4), lead=(10, 299)), "No card is too strong"),
        (found.strongest, card("A", (20, 30), games=99), FEW),
        (found.weakest, card("A", (-0.9, 0.9)), "A is dead weight"),
        (found.weakest, card("A", (-0.9, 1.1)), FEW),
        (found.weakest, card("A", (-0.1, 2)), FEW),
        (found.weakest, card("A", (0.1, 2)), "Every card is worth playing"),
        (found.weakest, card("A", (-3, -0.1)), "Playing A backfires"),
        (found.weakest, card("A", (-3, 0.1)), FEW),
        (found.best_dealt, card("A", (2, 3), dealt=(3, 4.9)), "No one card in the first hand adds over 5 pp"),
        (found.best_dealt, card("A", (2, 3), dealt=(1.1, 5.1)), "Being dealt A is a real head start"),
        (found.best_dealt, card("A", (2, 3), dealt=(0.9, 5.1)), FEW),
        (found.best_dealt, card("A", (2, 3), dealt=(-6, 5.1)), FEW),  # though B's value is the higher
    ],
)
def test_a_finding_about_cards_follows_every_interval(question, first, headline):
    finding = question(impact(first))
    assert finding.headline.startswith(headline)
    assert finding.settled == (headline != FEW)


def test_a_claim_about_no_card_covers_only_those_weighed():
    assert found.strongest(impact(only=["B"])).headline == "No card weighed here is too strong"


@pytest.mark.parametrize(
    ("own", "other", "flips", "said"),
    [
        ((6, 8), (2, 3), True, "A is too strong among own players, but ordinary among other players."),
        ((6, 8), (7, 9), False, "No card's verdict was overturned"),
        ((6, 8), (3, 9), False, FEW),
        ((3, 9), (3, 9), False, FEW),
    ],
)
def test_whether_a_verdict_depends_on_the_players(own, other, flips, said):
    first = replace(card("A", own), under={"other": card("A", other)}, flips=flips)
    finding = found.flips(impact(first))
    assert said in f"{finding.headline} {finding.detail}"


@pytest.mark.parametrize(
    ("synergy", "clear", "said"),
    [((1, 3), True, "more together"), ((-3, -1), True, "less together"), ((-1, 3), False, FEW)],
)
def test_pairs(synergy, clear, said):
    pair = Combination(["A", "B"], 9, between(*synergy), clear)
    assert said in found.pairs(impact(combinations=[pair])).headline


@pytest.mark.parametrize(
    ("played", "label"),
    [
        ((-0.9, 1.5), "not yet known: dead weight or ordinary"),
        ((4.5, 6.5), "not yet known: ordinary or too strong"),
        ((0.2, 1.5), "ordinary, or dead weight"),
        ((1.2, 1.5), "ordinary"),
        ((-2, 2), "not yet known, but not too strong"),
        ((-9, 9), "not yet known"),
    ],
)
def test_a_label_says_what_is_open(played, label):
    worth = card("A", played)
    assert worth.label == label
    assert worth.effects().keys() >= {(DEALT, "win_share"), (PLAYED, "lead")}
