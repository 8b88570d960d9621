"""Tests how the goals and the strongest cards stand again, under other policies and other rulings."""

import math
from collections.abc import Iterator, Sequence

from faceeater.analysis.compare.variants import Variant, ruling_variants
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.goals.readings import Measured
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.analysis.impact.survey import SurveyWork
from faceeater.analysis.simulate.summary import RunSummary
from faceeater.analysis.study.summary import Check, Trial
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.scenario.goals import MET, MISSED, STRONGEST, Goal
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate

CARDS_CHECKED = 3  # the strongest


def check_claims(
    scenario: Scenario,
    run: RunSummary,
    impact: ImpactSummary,
    policies: Sequence[Policy],
    runner: Runner,
    games: int,
) -> list[Check]:
    """Each claim as played, and under each of `policies` and each other ruling."""
    variants = [Variant(policy.name, scenario.changed({"policies": [policy]})) for policy in policies]
    variants += ruling_variants(scenario)
    works = [SurveyWork(variant.scenario) for variant in variants]
    tables = [survey.measured for survey in runner.play_each(works, range(games), "Checking")]
    claims, checks = list(_claims(scenario, run, impact, tables)), []
    for topic, goal, unit, as_played, elsewhere in claims:
        before, trials = goal.status(as_played), []
        for variant, plain in zip(variants, elsewhere, strict=True):
            found = plain.widened(len(claims) * len(variants)).clipped(-1 if unit == "excess" else 0, 1)
            trials.append(
                Trial(
                    **vars(found),
                    changed="ruling" if variant.ruling else "policy",
                    name=variant.name.removeprefix("rulings."),
                    overturns={before, goal.status(found)} == {MET, MISSED},
                    confirms=before in (MET, MISSED) and before == goal.status(found),
                    change=_less(found, as_played),
                )
            )
        wording = f"{topic}: {'' if before == MET else 'not '}{goal.text(unit, in_words=True)}"
        line = min(goal.least, goal.most, key=lambda bound: abs(bound - as_played.value))
        line = line if math.isfinite(line) else goal.most
        checks.append(
            Check(
                topic, wording if before in (MET, MISSED) else None, line, unit == "excess", as_played, trials
            )
        )
    return checks


def _claims(
    scenario: Scenario, run: RunSummary, impact: ImpactSummary, tables: Sequence[Measured]
) -> Iterator[tuple[str, Goal, str, Estimate, list[Estimate]]]:
    """A topic, its goal and unit, its reading as played, and those at the other tables. All are shares."""
    for row in (row for row in run.goals if row.goal in MEASURES and MEASURES[row.goal].percent):
        measure = MEASURES[row.goal]
        yield (
            measure.label,
            row.bounds,
            measure.unit,
            row.reading,
            [each.measures[row.goal] for each in tables],
        )
    if goal := scenario.goals.in_force.get(STRONGEST):
        for card in sorted(impact.cards, key=lambda card: -card.wins.rank)[:CARDS_CHECKED]:
            elsewhere = [each.cards[card.card].worth for each in tables]
            yield f"Worth of {card.card}", goal.at(scenario.players), "excess", card.wins, elsewhere


def _less(a: Estimate, b: Estimate) -> Estimate:
    """As if independent. The deals are shared, so the interval errs on the wide side."""
    below, above = (
        math.hypot(a.value - a.low, b.high - b.value),
        math.hypot(a.high - a.value, b.value - b.low),
    )
    return Estimate(a.value - b.value, a.value - b.value - below, a.value - b.value + above, min(a.n, b.n))
