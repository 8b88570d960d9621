"""The findings about policies, with data on each side of each threshold."""

import pytest
from msgspec.structs import replace

import faceeater as fe
from faceeater.analysis.strategy.ranking.document import ladder, skill
from faceeater.analysis.strategy.ranking.summary import Rank
from faceeater.analysis.strategy.tuning.document import tuning
from faceeater.analysis.strategy.tuning.summary import Change
from faceeater.simcore.stats.estimates import Estimate


def near(value, reach=0.005):
    return Estimate(value, value - reach, value + reach, 5000)


@pytest.fixture(scope="module")
def played():
    summary = fe.tournament(policy=["balanced", "never"], against="random", games=200, seed=1).summary
    assert summary.skill.policy == "balanced"
    return replace(summary, games=20_000)


def with_shares(played, best, other, void=0.0):
    voids = {name: {"random": near(void, 0.004 if void else 0)} for name in played.policies}
    shares = {"balanced": {"random": best}, "never": {"random": other}}
    return replace(played, against=shares, void=voids, skill=replace(played.skill, win_share=best))


@pytest.mark.parametrize(
    ("best", "other", "void", "headline"),
    [
        (near(0.276), near(0.25), 0, "Skill pays: the best policy wins 28% against random play"),
        (near(0.274), near(0.25), 0, "Skill hardly pays"),
        (near(0.27, 0.019), near(0.25), 0, "Skill hardly pays"),
        (near(0.27, 0.021), near(0.25), 0, "Too few games"),
        (near(0.25), near(0.23, 0.021), 0, "Too few games"),
        (near(0.25), near(0.226), 0, "Skill hardly pays"),
        (near(0.25), near(0.224), 0, "Skill pays: one never player wins only 22% against random play"),
        (near(0.1), near(0.05), 0, "Skill pays: one balanced player wins only 10% against random play"),
        (near(0.22), near(0.15), 0.4, "Skill pays: the best policy wins 22%"),
        (near(0.15), near(0.15), 0.4, "Skill hardly pays"),
    ],
)
def test_skill_is_a_departure_from_the_even_share_of_the_games_that_count(
    played, best, other, void, headline
):
    finding = skill(with_shares(played, best, other, void))
    assert finding.headline.startswith(headline)
    assert f"an even share is {25 * (1 - void):g}%" in finding.detail


def test_a_policy_that_is_crushed_shows_that_skill_pays():
    finding = skill(fe.tournament(policy="never", against="balanced", games=400, seed=1).summary)
    assert finding.headline.startswith("Skill pays: one never player wins only")


def test_a_policy_that_meets_only_itself_says_nothing_of_skill():
    finding = skill(fe.tournament(policy="never", against="never", games=100, seed=1).summary)
    assert finding.headline == "Against itself, never wins 25% of games"


@pytest.mark.parametrize(
    ("gaps", "headline"),
    [
        ([], "The policy a wins 30%"),
        ([0.006, 0.1], "The strongest policy is a"),
        ([0.004, 0.1], "The strongest policies are a and b, too close to rank"),
        ([0.004, 0.004], "Too few games"),
    ],
)
def test_a_leader_is_named_alone_only_if_every_lead_is_sure(played, gaps, headline):
    others = [Rank(2 + i, "bc"[i], near(0.3 - gap), near(gap)) for i, gap in enumerate(gaps)]
    ranking = [Rank(1, "a", near(0.3), None), *others]
    found = ladder(replace(played, ranking=ranking, against={"a": {"b": near(0.5), "c": near(0.1)}}))
    assert found.headline.startswith(headline)
    assert "from 10." in found.detail and "against c to 50." in found.detail


def test_a_tuned_policy_is_better_only_if_the_whole_interval_says_so():
    found = fe.tune(vary="attack.target", generations=1, population=4, games=4, confirm=100, seed=1).summary

    changed = [Change("attack.target", "leader", "next")]

    def headline(gain, changes=changed):
        confirmation = replace(found.confirmation, gain=gain)
        return tuning(replace(found, confirmation=confirmation, changes=changes)).headline

    assert headline(near(0.006)) == "Changing 1 setting improves on balanced"
    assert headline(near(-0.006)) == "Changing 1 setting does worse than balanced"
    assert headline(near(0.004)).startswith("Too few games")
    assert headline(near(0, 0.004)) == "The tuned policy does no better than balanced"
    assert headline(near(0, 0), ()) == "The search found nothing better than balanced"
