"""The findings of `compare`, as JSON rows and as tables."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from faceeater.analysis.compare.sums import Arm
from faceeater.analysis.compare.variants import Variant, plays_the_same
from faceeater.analysis.measures.catalogue import MEASURES
from faceeater.analysis.stats.columns import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.stats.differences import judged
from faceeater.analysis.stats.estimates import Estimate, Sums, simultaneous_level
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.scenario import Scenario

# One measure for each side of the balance. The largest move among them ranks the rulings.
HEADLINES = (
    "turns_per_round",
    "first_seat_advantage",
    "snowball",
    "void",
    "stalled",
    "lock_outs",
    "score_spread",
    "blowouts",
    "comebacks",
    "power_card_points",
)

_QUESTIONS = {ruling.key: ruling.question for ruling in RULINGS}


def measures_of(sums: Mapping[str, Sums]) -> dict[str, Any]:
    """Each measure's own value."""
    return {key: MEASURES[key].estimate(each).to_dict() for key, each in sums.items()}


def variant_rows(
    baseline: Scenario, variants: Sequence[Variant], arms: Mapping[int, Arm], margins: Mapping[str, float]
) -> list[dict[str, Any]]:
    """One row for each variant. All the verdicts of all the rows hold together."""
    level = simultaneous_level(sum(len(arm.paired) for arm in arms.values()))
    rows = []
    for number, variant in enumerate(variants):
        arm, same = arms[number], plays_the_same(baseline, variant.scenario)
        differences = {
            key: judged(MEASURES[key], sums, margins[key], level, same=same)
            for key, sums in arm.paired.items()
        }
        rows.append(
            {
                "name": variant.name,
                "changes": variant.changes,
                "scenario": variant.scenario.differences(),
                "players": variant.scenario.players,
                "measures": measures_of(arm.after),
                "games_changed": arm.changed.share().to_dict(),
                "shift": _shift(differences, margins),
                "differences": differences,
            }
        )
    return rows


def _shift(differences: Mapping[str, Any], margins: Mapping[str, float]) -> dict[str, Any]:
    """The largest move of a headline measure, in margins, and the measure that surely moves most."""
    sizes = {
        key: Estimate.from_dict(differences[key]["simultaneous"]).scaled(1 / margins[key]).size()
        for key in HEADLINES
    }
    known = {key: size for key, size in sizes.items() if not math.isnan(size.value)}
    measure = max(known, key=lambda key: (known[key].low, known[key].value))
    return Estimate.largest(known.values()).to_dict() | {"measure": measure}


def ruling_rows(variants: Sequence[Variant], rows: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """The switches, from the one that surely moves the balance most.

    The order is by the shift's lower bound, for the shift itself is inflated by noise. Those not shown to
    move anything follow, by how many games they change.
    """
    tried = [(variant, row) for variant, row in zip(variants, rows, strict=True) if variant.ruling]
    tried.sort(key=lambda pair: (-pair[1]["shift"]["low"], -pair[1]["games_changed"]["value"]))
    return [
        {
            "rank": rank,
            "ruling": variant.ruling,
            "value": variant.changes[f"rulings.{variant.ruling}"],
            "question": _QUESTIONS[str(variant.ruling)],
            "variant": row["name"],
            "shift": row["shift"],
            "measure": row["shift"]["measure"],
            "games_changed": row["games_changed"],
        }
        for rank, (variant, row) in enumerate(tried, 1)
    ]


def compare_tables(data: Mapping[str, Any]) -> dict[str, pl.DataFrame]:
    """The tables of a `Comparison`, from its JSON."""
    keys: dict[str, type] = {"variant": str, "measure": str}
    return {
        "differences": table_of(
            (
                {"variant": row["name"], "measure": key, "margin": data["margins"][key], **difference}
                for row in data["variants"]
                for key, difference in row["differences"].items()
            ),
            keys
            | ESTIMATE_COLUMNS
            | {"verdict": str, "more_games": int}
            | dict.fromkeys(("margin", "simultaneous_low", "simultaneous_high", "pairing_saving"), float),
        ),
        "measures": table_of(
            (
                {"variant": row["name"], "measure": key, **estimate}
                for row in (data["baseline"], *data["variants"])
                for key, estimate in row["measures"].items()
            ),
            keys | ESTIMATE_COLUMNS,
        ),
        "rulings": table_of(
            ({**row, "value": str(row["value"]).lower()} for row in data["rulings"] or ()),
            {"rank": int, "ruling": str, "value": str, "question": str, "measure": str}
            | estimate_columns("shift")
            | estimate_columns("games_changed"),
        ),
    }
