"""Findings about cards, on made-up intervals that lie on each side of each line."""

from functools import cache

import pytest
from msgspec.structs import replace

import faceeater as fe
from faceeater.analysis.goals.cards import judge_card
from faceeater.analysis.goals.readings import Measured
from faceeater.analysis.impact import answer
from faceeater.analysis.impact import findings as found
from faceeater.analysis.impact.price import CurvePoint, Pricing
from faceeater.analysis.impact.summary import Combination
from faceeater.analysis.tally.worth import Worth
from faceeater.simcore.scenario.goals import Goals
from faceeater.simcore.stats.estimates import Estimate, widening

FEW = "Too few games"
CARD = "Plague"


def between(low, high, games=5000):
    """In percentage points."""
    return Estimate((low + high) / 200, low / 100, high / 100, games)


@cache
def played():
    return fe.impact(quick=True, card=CARD, games=10, also_under="casual", seed=1).summary


def impact(own, other=None, games=5000, **changes):
    """One card, with the intervals on which it is judged. At four players the lines are 0.5 and 5 pp."""
    worths = {"balanced": between(*own, games)} | ({"casual": between(*other, games)} if other else {})
    narrowing = 1 / widening(len(worths))
    tables = []
    for policy, at in worths.items():
        plain = Estimate(at.value, at.value - narrowing * at.half_width, at.high, games)
        cards = {CARD: Worth(worth=plain, worth_points=plain, worth_by_round=[])}
        tables.append(Measured(fe.Scenario(policies=[policy]), {}, cards))
    card = played().cards[0]
    under = {"casual": replace(card.under["casual"], worth=worths["casual"])} if other else {}
    given = {
        "cards": [replace(card, worth=worths["balanced"], under=under)],
        "verdicts": {CARD: judge_card(CARD, tables, Goals())},
        "also_under": list(under),
        "only": (),
    }
    return replace(played(), **given | changes)


@pytest.mark.parametrize(
    ("question", "worth", "headline"),
    [
        (found.strongest, (5.1, 7), "Plague is too strong"),
        (found.strongest, (4.9, 7), FEW),
        (found.strongest, (3, 5.1), FEW),
        (found.strongest, (3, 4.9), "No card is too strong"),
        (found.strongest, (4.6, 5.4), "No card is clearly too strong"),
        (found.weakest, (-0.9, 0.4), "Plague is dead"),
        (found.weakest, (-3, -0.1), "Plague is dead"),
        (found.weakest, (-0.9, 0.6), FEW),
        (found.weakest, (0.4, 2), FEW),
        (found.weakest, (0.1, 0.9), "No card is clearly dead"),
        (found.weakest, (0.6, 2), "No card is dead"),
    ],
)
def test_a_finding_about_cards_follows_the_interval(question, worth, headline):
    finding = question(impact(worth))
    assert finding.headline.startswith(headline)
    assert finding.settled == (headline != FEW)


def test_without_a_goal_no_card_is_cleared():
    no_goals = impact((2, 3), meanings={"sound": ""})
    assert all(
        question(no_goals).headline.startswith("No goal") for question in (found.strongest, found.weakest)
    )


def test_a_handful_of_games_settles_nothing():
    assert found.strongest(impact((20, 30), games=99)).headline.startswith(FEW)


def test_a_claim_about_no_card_covers_only_those_weighed():
    assert found.strongest(impact((2, 3), only=[CARD])).headline == "Plague is not too strong"
    several = found.strongest(impact((2, 3), only=[CARD, "Cancel"]))
    assert several.headline == "No card weighed here is too strong"


def test_an_open_question_says_how_many_games_would_settle_it():
    """The value is 0.5 pp over the line and the interval reaches 1 pp, so four times the games are needed."""
    result = impact((4.5, 6.5))
    assert 2 * 20_000 <= (games := found.games_to_settle(result, [CARD])) <= 2 * 21_000
    assert f"to about {games:,}:" in answer.still_open(result).label


@pytest.mark.parametrize(
    ("own", "other", "said"),
    [
        ((6, 8), (2, 3), "Whether Plague is too strong depends on who is playing"),
        ((0, 0.4), (2, 3), "Whether Plague is of any use depends on who is playing"),
        ((6, 8), (7, 9), "not shown to depend"),
        ((6, 8), (3, 9), "not shown to depend"),
        ((3, 9), (3, 9), FEW),
    ],
)
def test_whether_a_verdict_depends_on_the_players(own, other, said):
    assert said in found.flips(impact(own, other)).headline


def test_a_card_that_is_too_strong_at_one_table_only_names_it():
    assert found.strongest(impact((2, 3), (6, 8))).headline == "Plague is too strong under casual"


@pytest.mark.parametrize(
    ("synergy", "clear", "said"),
    [
        ((1, 3), True, "more together"),
        ((-3, -1), True, "less together"),
        ((-1, 3), False, "No two cards"),
        ((-9, 9), False, FEW),
    ],
)
def test_pairs(synergy, clear, said):
    pair = Combination(["A", "B"], 9, between(*synergy), clear)
    assert said in found.pairs(impact((2, 3), combinations=[pair])).headline


def point(value, own, other):
    under = {"balanced": between(*own), "casual": between(*other)}
    plays = dict.fromkeys(under, Estimate(1, 0.9, 1.1, 5000))
    return CurvePoint(value, under["balanced"], plays["balanced"], under, plays)


def test_a_price_without_an_aim_gives_each_value_the_verdict_of_its_best_table():
    curve = [
        point(1, (-0.6, -0.4), (-0.4, -0.2)),
        point(2, (0, 0.2), (2, 3)),
        point(3, (2, 3), (3, 7)),
        point(4, (2, 3), (8, 9)),
    ]
    result = impact((2, 3), (2, 3), curve=curve, pricing=Pricing(CARD, "cards.Plague.points"))
    assert found.price(result, result.pricing).headline == (
        "Plague is sound with points at 2; too strong with points at 4; dead with points at 1"
    )
    assert answer.still_open(result).label.startswith("Not settled: points at 3.")


def test_the_number_of_an_effect_is_named_in_words():
    result = impact((2, 3), (2, 3), curve=[point(2, (0, 0.2), (2, 3))])
    headline = found.price(result, Pricing(CARD, "cards.Plague.extra_effects.2.points")).headline
    assert headline == "Plague is sound with the points of extra effect 2 at 2"


@pytest.mark.parametrize(("own", "ending"), [((3, 4), "2 to 5 pp"), ((3, 6), "2 to 5 pp under casual")])
def test_a_price_that_is_not_shown_to_hold_at_every_table_names_its_own(own, ending):
    curve = [point(1, own, (3, 4)), point(2, (8, 9), (8, 9))]
    pricing = Pricing(CARD, "cards.Plague.points", (0.02, 0.05), "casual", curve[0], "met")
    assert found.price(impact((2, 3), (2, 3), curve=curve, price=1), pricing).headline.endswith(ending)


@pytest.mark.parametrize(("other", "count"), [((2, 3), "one"), ((3, 7), "at least one")])
def test_a_count_of_faulty_cards_allows_for_the_undecided(other, count):
    verdicts = {CARD: impact((8, 9)).verdicts[CARD], "Cancel": impact(other).verdicts[CARD]}
    title = answer.answer_section(impact((8, 9), verdicts=verdicts)).title
    assert title == f"Of the two cards, {count} is too strong"


def test_policies_with_which_a_card_is_too_strong_at_the_same_sizes_are_named_together():
    over = [f"{policy} at {players}" for players in (4, 3, 5) for policy in ("casual", "balanced")]
    one = impact((6, 7))
    verdicts = {CARD: replace(one.verdicts[CARD], too_strong_at=[*over, "learned at 6"])}
    several = replace(one, verdicts=verdicts, by_players=dict.fromkeys(range(2, 7), one.cards))
    wanted = "under balanced and casual at 3 to 5 players; under learned at 6 players"
    assert found.where_too_strong(several, CARD) == wanted
