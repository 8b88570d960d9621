"""A changed deck can be dealt much as another is, and fairly all the same."""

import numpy as np
import pytest
from scipy import stats

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.scenario import Scenario

GAMES = 4000
BASELINE = Scenario(policies=["never"], rules={"rounds_per_game": 1})
NEW = {"copies": 3, "effects": [{"do": "draw", "who": "me", "cards": 1}]}
EDITS = {
    "added": {"Windfall": NEW},
    "removed": {"Cancel": {"copies": 0}},
    "recounted": {"Cancel": {"copies": 1}, "Joker": {"copies": 12}},
}


@pytest.fixture(scope="module", params=EDITS)
def decks(request):
    variant = BASELINE.changed({"cards": EDITS[request.param]})
    return variant, Engine(variant, paired_with=BASELINE).play(1, range(GAMES), hands=True).dealt


def test_each_card_reaches_each_seat_as_often_as_in_a_fair_deal(decks):
    variant, dealt = decks
    copies = np.array([card.copies for card in variant.cards])
    deck, hands = 104 + copies.sum(), np.array([[15], [13], [13], [13]])
    mean, variance = stats.hypergeom.stats(deck, copies[copies > 0], hands)
    scores = (dealt.mean(axis=0)[:, copies > 0] - mean) / np.sqrt(variance / GAMES)
    assert np.abs(scores).max() < stats.norm.isf(0.001 / scores.size)
    assert not dealt[:, :, copies == 0].any()


def test_most_of_each_hand_is_the_baselines(decks):
    variant, paired = decks
    before = Engine(BASELINE).play(1, range(GAMES), hands=True).dealt
    unpaired = Engine(variant).play(1, range(GAMES), hands=True).dealt

    def kept(dealt):
        return np.minimum(before, dealt[:, :, : before.shape[2]]).sum() / before.sum()

    assert kept(paired) > 0.9 > kept(unpaired)


def test_no_card_is_lost_through_reshuffles():
    baseline = Scenario(players=6, calls=["two runs of seven"], policies=["random"])
    variant = baseline.changed({"cards": EDITS["added"] | EDITS["recounted"]})
    assert Engine(variant, paired_with=baseline, checked=True).play(1, range(20)).card_counts > 0


def test_the_same_deck_is_dealt_as_ever():
    variant = Scenario(cards={"Annihilator": {"points": 300}})
    paired, plain = (Engine(variant, paired_with=other).play(1, range(200)) for other in (Scenario(), None))
    assert paired.totals.tolist() == plain.totals.tolist()
