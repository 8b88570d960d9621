"""The findings of `impact`, as JSON rows and as tables."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

import polars as pl

from faceeater.analysis.impact.dealt import EFFECTS
from faceeater.analysis.impact.knockouts import REMOVED_MEASURES, card_type
from faceeater.analysis.impact.survey import Survey
from faceeater.analysis.impact.trials import Trials
from faceeater.analysis.impact.verdicts import DEALT, PLAYED, Margins
from faceeater.analysis.measures.cards import COUNTS
from faceeater.analysis.measures.catalogue import MEASURES
from faceeater.analysis.stats.columns import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.stats.differences import judged
from faceeater.analysis.stats.estimates import LEVEL, simultaneous_level

_WHEN_HELD = ("when_held", "score_when_held", "lead_when_held")


def card_rows(trials: Trials, margins: Margins) -> list[dict[str, Any]]:
    """One row for each kind in the deck, the strongest first."""
    survey = trials.main
    cards = survey.scenario.cards
    use = survey.tally.cards.rows([card.name for card in cards])
    ranked = sorted(
        survey.kinds, key=lambda kind: survey.evidence(kind, LEVEL).strength(margins), reverse=True
    )
    rows = []
    for rank, kind in enumerate(ranked, 1):
        evidence = [each.evidence(kind) for each in (survey, *trials.others.values())]
        rows.append(
            {
                "card": cards[kind].name,
                "rank": rank,
                "type": card_type(cards[kind]),
                "copies": cards[kind].copies,
                **_findings(survey, kind, margins),
                "removed": _removed(trials, kind),
                "use": use[kind],
                "under": {
                    name: {"win_share": other.effect(kind).to_dict(), **_findings(other, kind, margins)}
                    for name, other in trials.others.items()
                },
                "flips": any(a.contradicts(b, margins) for a, b in combinations(evidence, 2)),
            }
        )
    return rows


def _findings(survey: Survey, kind: int, margins: Margins) -> dict[str, Any]:
    evidence, card = survey.evidence(kind), survey.scenario.cards[kind]
    dealt = {effect: survey.effect(kind, effect) for effect in EFFECTS}
    dealt["simultaneous"] = evidence.effects[DEALT, "win_share"]
    banned = {}
    if ban := survey.bans.get(kind):
        banned = {effect: ban.per_copy(card, effect) for effect in EFFECTS}
        banned |= {key: ban.when_held(card, effect) for key, effect in zip(_WHEN_HELD, EFFECTS, strict=True)}
        banned["simultaneous"] = evidence.effects[PLAYED, "win_share"]
    experiment, effect = strongest = evidence.strongest(margins)
    return {
        "verdict": evidence.verdict(margins),
        "open": evidence.still_open(margins),
        "reason": evidence.reason(card.name, margins),
        "strongest": {"experiment": experiment, "measure": effect, "margin": margins.of(effect)}
        | evidence.effects[strongest].to_dict(),
        "dealt": {key: estimate.to_dict() for key, estimate in dealt.items()},
        "banned": {key: estimate.to_dict() for key, estimate in banned.items()} or None,
    }


def _removed(trials: Trials, kind: int) -> dict[str, Any] | None:
    if not trials.removed:
        return None
    card, level = trials.main.scenario.cards[kind], simultaneous_level(len(trials.removed))
    return {
        key: judged(
            MEASURES[key],
            trials.removed[kind, key],
            MEASURES[key].margin,
            level,
            same=card.blank,
            copies=card.copies,
        )
        for key in REMOVED_MEASURES
    }


def impact_tables(data: Mapping[str, Any]) -> dict[str, pl.DataFrame]:
    """The tables of an `Impact`, from its JSON."""
    cards = data["cards"]
    use_columns: dict[str, type] = {"card": str, **dict.fromkeys(COUNTS, int)}
    for name in (*(f"{count}_per_game" for count in COUNTS), "stopped_share"):
        use_columns |= estimate_columns(name)
    return {
        "cards": table_of(
            (
                {
                    **row,
                    **row["dealt"]["win_share"],
                    "simultaneous": row["dealt"]["simultaneous"],
                    "played": row["banned"] and row["banned"]["when_held"],
                }
                for row in cards
            ),
            {"rank": int, "card": str, "type": str, "copies": int, "verdict": str, "flips": bool}
            | ESTIMATE_COLUMNS
            | {"simultaneous_low": float, "simultaneous_high": float}
            | estimate_columns("played")
            | {"reason": str},
        ),
        "effects": table_of(
            (effect for row in cards for effect in _effects(row, data["policy"])),
            dict.fromkeys(("card", "policy", "experiment", "measure"), str) | ESTIMATE_COLUMNS,
        ),
        "use": table_of(map(_use, cards), use_columns | {"most_stopped_by": str}),
        "combinations": table_of(
            (
                {"card": row["cards"][0], "other_card": row["cards"][1], **row, **row["synergy"]}
                for row in data["combinations"]
            ),
            {"card": str, "other_card": str, "played_together": int, "clear": bool} | ESTIMATE_COLUMNS,
        ),
    }


def _use(row: Mapping[str, Any]) -> dict[str, Any]:
    use = row["use"]
    per_game = {f"{count}_per_game": mean for count, mean in use["per_game"].items()}
    return {**use, **per_game, "most_stopped_by": next(iter(use["stopped_by"]), None)}


def _effects(row: Mapping[str, Any], policy: str) -> Iterator[dict[str, Any]]:
    for name, findings in [(policy, row), *row["under"].items()]:
        for experiment in ("dealt", "banned", "removed"):
            for measure, estimate in (findings.get(experiment) or {}).items():
                if measure != "simultaneous":
                    yield {
                        "card": row["card"],
                        "policy": name,
                        "experiment": experiment,
                        "measure": measure,
                    } | estimate
