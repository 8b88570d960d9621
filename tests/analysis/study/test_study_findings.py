"""The study's own findings, on made-up intervals that lie on each side of each threshold."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from faceeater.analysis.compare.variants import ruling_variants
from faceeater.analysis.study.calls import findings as found
from faceeater.analysis.study.calls.trials import CALL_MEASURES, with_and_without_limit
from faceeater.analysis.study.page import checks
from faceeater.analysis.study.summary import CallRow, Check, Trial
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

FEW = "Too few games"


def near(value, reach=0.004):
    return Estimate(value, value - reach, value + reach, 5000)


def call(name, troubles=(), players=4, **measures):
    measures = dict.fromkeys(CALL_MEASURES, near(0.01)) | measures
    return CallRow(call=name, players=players, troubles=list(troubles), verdict="", **measures)


@pytest.mark.parametrize(
    ("worst", "headline"),
    [
        (call("one set of three", ["stalled"], stalled=near(0.055)), "One of the 2 calls can stall"),
        (call("one set of three", stalled=near(0.05)), FEW),
        (call("one set of three", stalled=near(0.045)), "No call is shown to stall"),
    ],
)
def test_a_call_is_in_trouble_only_above_one_round_in_twenty(worst, headline):
    assert found.call_trouble(
        SimpleNamespace(scenario=Scenario(), calls=[call("two sets of three"), worst]), "stalled"
    ).headline.startswith(headline)


@pytest.mark.parametrize(
    ("verdict", "headline"),
    [("higher", "lets more"), ("lower", "lets fewer"), ("equivalent", "hardly changes"), ("undecided", FEW)],
)
def test_the_limit_follows_its_verdict(verdict, headline):
    change = SimpleNamespace(verdict=verdict, simultaneous=near(0.02))
    differences = {"set_down": change, "turns_per_round": change}
    variant = SimpleNamespace(players=4, changes={"calls": "x"}, differences=differences)
    table = SimpleNamespace(scenario=Scenario(), variants=[variant])
    assert headline in found.limit(table, [table]).headline


def trial(name, overturns=False, confirms=True):
    return Trial(0.1, 0.0, 0.2, 5000, "policy", name, overturns, confirms, near(0))


@pytest.mark.parametrize(
    ("trials", "said"),
    [
        ([trial("a"), trial("b", True, False)], "“It is so” is false with b players."),
        ([trial("a"), trial("b")], "No classic policy or other ruling overturned"),
        ([trial("a"), trial("b", False, False)], FEW),
    ],
)
def test_a_claim_is_overturned_confirmed_or_neither(trials, said):
    finding = checks.sturdiness(
        SimpleNamespace(checks=[Check("It", "It is so", 0.05, False, near(0.1), trials)])
    )
    assert said in f"{finding.headline} {finding.detail}"


def test_every_other_ruling_is_told_in_words():
    for variant in ruling_variants(Scenario()):
        said = checks.in_words(replace(trial(variant.name.removeprefix("rulings.")), changed="ruling"))
        assert said.startswith("the ruling “")
        assert not set("_=") & set(said)


def test_lifting_a_limit_changes_nothing_else_in_the_call():
    scenario = Scenario(calls=["one run of four", "one run and one straight of three, limit three sets"])
    assert with_and_without_limit(scenario)[1].text == "one run and one straight of three, unlimited sets"
