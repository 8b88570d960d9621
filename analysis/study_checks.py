"""Tests the study's main claims again under other policies and other rulings."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from faceeater.analysis.compare_variants import Variant, ruling_variants
from faceeater.analysis.estimates import LEVEL, Estimate, simultaneous_level
from faceeater.analysis.experiment import Runner
from faceeater.analysis.findings import Data, plain_points, plain_share, read
from faceeater.analysis.findings_run import TROUBLE, measure, one_in
from faceeater.analysis.impact_dealt import Survey, SurveyWork
from faceeater.analysis.measures_table import MEASURES
from faceeater.simcore.policy import Policy
from faceeater.simcore.scenario import Scenario

CARDS_CHECKED = 3  # the strongest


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
    scenario: Scenario, run: Data, impact: Data, policies: Sequence[Policy], runner: Runner, games: int
) -> list[dict[str, Any]]:
    """Each claim as played, and under each of `policies` and each other ruling."""
    claims = [*_table_claims(run), *_card_claims(scenario, impact)]
    variants = [Variant(policy.name, scenario.changed({"policies": [policy]})) for policy in policies]
    variants += ruling_variants(scenario)
    level = simultaneous_level(len(claims) * len(variants))
    works = [SurveyWork.of(variant.scenario, runner.seed) for variant in variants]
    trials: list[list[dict[str, Any]]] = [[] for _ in claims]
    for variant, survey in zip(variants, runner.play_each(works, range(games), "Checking"), strict=True):
        for claim, rows in zip(claims, trials, strict=True):
            before = side(claim.as_played, claim.threshold)
            after = side(claim.under(survey, level), claim.threshold)
            rows.append(
                {
                    "changed": "ruling" if variant.ruling else "policy",
                    "name": variant.name.removeprefix("rulings."),
                    "overturns": {before, after} == {True, False},
                    "confirms": before is not None and before == after,
                    **claim.under(survey, LEVEL).to_dict(),
                }
            )
    return [_row(claim, rows) for claim, rows in zip(claims, trials, strict=True)]


def _row(claim: Claim, trials: list[dict[str, Any]]) -> dict[str, Any]:
    holds = side(claim.as_played, claim.threshold)
    return {
        "topic": claim.topic,
        "claim": None if holds is None else claim.wording if holds else claim.denial,
        "threshold": claim.threshold,
        "signed": claim.signed,
        "as_played": claim.as_played.to_dict(),
        "trials": trials,
    }


def _table_claims(run: Data) -> Iterable[Claim]:
    edge, rare = MEASURES["snowball"].margin, MEASURES["void"].margin
    points, seldom = plain_points(edge), one_in(run) / 4
    wordings = [
        ("first_seat_advantage", edge, f"The first seat gains {{}} {points}"),
        ("power_card_points", 0.5, "Power Cards move {} half of all points"),
        ("void", rare, f"Extinction voids {{}} {plain_share(rare)} of games"),
        ("lock_outs", TROUBLE, f"Lock-outs hit {{}} {plain_share(TROUBLE)} of players"),
    ]
    if run["scenario"]["rules"]["rounds_per_game"] > 1:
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
            measure(run, key),
            partial(_measured, key),
        )


def _card_claims(scenario: Scenario, impact: Data) -> Iterable[Claim]:
    names = [card.name for card in scenario.cards]
    for card in impact["cards"][:CARDS_CHECKED]:
        name = card["card"]
        yield Claim(
            f"Being dealt {name}",
            f"{name} is too strong",
            f"{name} is not too strong",
            impact["margin"],
            True,
            read(card["dealt"]["simultaneous"]),
            partial(_dealt, names.index(name)),
        )


def _measured(key: str, survey: Survey, level: float) -> Estimate:
    return survey.tally.estimate(key, level)


def _dealt(kind: int, survey: Survey, level: float) -> Estimate:
    return survey.effect(kind, "win_share", level)
