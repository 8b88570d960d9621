"""The findings of `impact`, as JSON rows and as tables."""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

import polars as pl

from faceeater.analysis.differences import judged
from faceeater.analysis.estimates import simultaneous_level
from faceeater.analysis.estimates_tables import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.impact_dealt import EFFECTS
from faceeater.analysis.impact_knockouts import REMOVED_MEASURES, card_type
from faceeater.analysis.impact_trials import Trial, Trials
from faceeater.analysis.impact_verdicts import Margins
from faceeater.analysis.measures_cards import COUNTS
from faceeater.analysis.measures_table import MEASURES


def card_rows(trials: Trials, margins: Margins) -> list[dict[str, Any]]:
    """One row for each kind in the deck, from the largest dealt win share to the smallest."""
    survey = trials.main.survey
    cards = survey.scenario.cards
    use = survey.tally.cards.rows([card.name for card in cards])
    worth = {kind: survey.effect(kind).value for kind in survey.kinds}
    ranked = sorted(worth, key=lambda kind: math.inf if math.isnan(worth[kind]) else -worth[kind])
    rows = []
    for rank, kind in enumerate(ranked, 1):
        evidence = [trial.evidence(kind) for trial in (trials.main, *trials.others.values())]
        rows.append(
            {
                "card": cards[kind].name,
                "rank": rank,
                "type": card_type(cards[kind]),
                "copies": cards[kind].copies,
                **_findings(trials.main, kind, margins),
                "removed": _removed(trials, kind),
                "use": use[kind],
                "under": {
                    name: {
                        "win_share": trial.survey.effect(kind).to_dict(),
                        **_findings(trial, kind, margins),
                    }
                    for name, trial in trials.others.items()
                },
                "flips": any(a.contradicts(b, margins) for a, b in combinations(evidence, 2)),
            }
        )
    return rows


def _findings(trial: Trial, kind: int, margins: Margins) -> dict[str, Any]:
    evidence, card = trial.evidence(kind), trial.survey.scenario.cards[kind]
    dealt = {effect: trial.survey.effect(kind, effect) for effect in EFFECTS} | {
        "simultaneous": evidence.dealt
    }
    banned = {}
    if evidence.played:
        ban = trial.bans[kind]
        banned = ban.per_copy(card) | {"when_held": ban.when_held(card), "simultaneous": evidence.played}
    return {
        "verdict": evidence.verdict(margins),
        "dealt": {key: estimate.to_dict() for key, estimate in dealt.items()},
        "banned": {key: estimate.to_dict() for key, estimate in banned.items()} or None,
    }


def _removed(trials: Trials, kind: int) -> dict[str, Any] | None:
    if not trials.removed:
        return None
    card, level = trials.main.survey.scenario.cards[kind], simultaneous_level(len(trials.removed))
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
                {**row, **row["dealt"]["win_share"], "simultaneous": row["dealt"]["simultaneous"]}
                for row in cards
            ),
            {"rank": int, "card": str, "type": str, "copies": int, "verdict": str, "flips": bool}
            | ESTIMATE_COLUMNS
            | {"simultaneous_low": float, "simultaneous_high": float},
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
