"""Tests the study's main claims again under other policies and other rulings."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from faceeater.analysis.compare import Variant, ruling_variants
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.findings.finding import TROUBLE
from faceeater.analysis.findings.run import one_in
from faceeater.analysis.findings.words import plain_points, plain_share
from faceeater.analysis.impact import DEALT, PLAYED, CardWorth, ImpactSummary, Survey, SurveyWork
from faceeater.analysis.measures.catalogue import MEASURES
from faceeater.analysis.simulate import RunSummary
from faceeater.analysis.stats.estimates import Estimate, simultaneous_level
from faceeater.analysis.study.summary import Check, Trial
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario

CARDS_CHECKED = 3  # the strongest; each is banned again under every policy and ruling


@dataclass(frozen=True)
class Claim:
    """That some share is above `threshold`. `denial` words the opposite."""

    topic: str
    wording: str
    denial: str
    threshold: float
    signed: bool
    as_played: Estimate
    under: Callable[[Survey, float], Estimate]  # the same share in other games, at a level


def side(estimate: Estimate, threshold: float) -> bool | None:
    """Whether an estimate is above the threshold, or None if its interval holds it."""
    return True if estimate.low > threshold else False if estimate.high < threshold else None


def check_claims(
    scenario: Scenario,
    run: RunSummary,
    impact: ImpactSummary,
    policies: Sequence[Policy],
    runner: Runner,
    games: int,
) -> list[Check]:
    """Each claim as played, and under each of `policies` and each other ruling."""
    names = [card.name for card in scenario.cards]
    cards = {names.index(card.card): card for card in impact.cards[:CARDS_CHECKED]}
    claims = [
        *_table_claims(run),
        *(_card_claim(card, kind, impact.margin) for kind, card in cards.items()),
    ]
    variants = [Variant(policy.name, scenario.changed({"policies": [policy]})) for policy in policies]
    variants += ruling_variants(scenario)
    level = simultaneous_level(len(claims) * len(variants))
    works = [SurveyWork.of(variant.scenario, runner.seed, tuple(cards)) for variant in variants]
    trials: list[list[Trial]] = [[] for _ in claims]
    for variant, survey in zip(variants, runner.play_each(works, range(games), "Checking"), strict=True):
        for claim, rows in zip(claims, trials, strict=True):
            before = side(claim.as_played, claim.threshold)
            found = claim.under(survey, level)
            after = side(found, claim.threshold)
            rows.append(
                Trial(
                    **vars(found),
                    changed="ruling" if variant.ruling else "policy",
                    name=variant.name.removeprefix("rulings."),
                    overturns={before, after} == {True, False},
                    confirms=before is not None and before == after,
                    change=_less(found, claim.as_played),
                )
            )
    return [_row(claim, rows) for claim, rows in zip(claims, trials, strict=True)]


def _less(a: Estimate, b: Estimate) -> Estimate:
    """As if independent. The deals are shared, so the interval errs on the wide side."""
    below, above = (
        math.hypot(a.value - a.low, b.high - b.value),
        math.hypot(a.high - a.value, b.value - b.low),
    )
    return Estimate(a.value - b.value, a.value - b.value - below, a.value - b.value + above, min(a.n, b.n))


def _row(claim: Claim, trials: list[Trial]) -> Check:
    holds = side(claim.as_played, claim.threshold)
    wording = None if holds is None else claim.wording if holds else claim.denial
    return Check(claim.topic, wording, claim.threshold, claim.signed, claim.as_played, trials)


def _table_claims(run: RunSummary) -> Iterable[Claim]:
    edge, rare = MEASURES["snowball"].margin, MEASURES["void"].margin
    points, seldom = plain_points(edge), one_in(run) / 4
    wordings = [
        ("first_seat_advantage", edge, f"The first seat gains {{}} {points}"),
        ("power_card_points", 0.5, "Power Cards move {} half of all points"),
        ("void", rare, f"Extinction voids {{}} {plain_share(rare)} of games"),
        ("lock_outs", TROUBLE, f"Lock-outs hit {{}} {plain_share(TROUBLE)} of players"),
    ]
    if run.scenario.rules.rounds_per_game > 1:
        wordings += [
            ("snowball", edge, f"Going out snowballs by {{}} {points}"),
            ("comebacks", seldom, f"Last place comes back in {{}} {plain_share(seldom)} of games"),
        ]
    for key, threshold, wording in wordings:
        yield Claim(
            MEASURES[key].label,
            wording.format("over"),
            wording.format("under"),
            threshold,
            MEASURES[key].unit == "excess",
            run.measures[key],
            partial(_measured, key),
        )


def _card_claim(card: CardWorth, kind: int, margin: float) -> Claim:
    how, doing = (PLAYED, "Playing") if card.banned else (DEALT, "Being dealt")
    topic = f"{doing} {card.card}"
    return Claim(
        topic,
        f"{topic} gains over {plain_points(margin)}",
        f"{topic} gains under {plain_points(margin)}",
        margin,
        True,
        card.wins,
        lambda survey, level: survey.worth(kind, how, "win_share", level),
    )


def _measured(key: str, survey: Survey, level: float) -> Estimate:
    return survey.tally.estimate(key, level)
