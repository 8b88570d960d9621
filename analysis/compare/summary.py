"""What `compare` finds, and its tables."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl
from msgspec import Struct, structs

from faceeater.analysis.compare.sums import Arm
from faceeater.analysis.compare.variants import Variant, plays_the_same, word
from faceeater.analysis.measures import MEASURES, Difference
from faceeater.analysis.results import ESTIMATE_COLUMNS, Played, estimate_columns, table_of
from faceeater.analysis.stats import Estimate, Precision, Sums, simultaneous_level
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


@dataclass(frozen=True)
class Shift(Estimate):
    """The largest move of a headline measure, in margins, and the measure that surely moves most."""

    measure: str


class Side(Struct, frozen=True):
    """The baseline or a variant, and its own value of each measure."""

    name: str
    measures: dict[str, Estimate]


class VariantRow(Side, frozen=True):
    """A variant against the baseline. `changes` is empty for one that was given whole."""

    changes: dict[str, Any]
    scenario: dict[str, Any]
    players: int
    games_changed: Estimate
    shift: Shift
    differences: dict[str, Difference]


class RulingRow(Struct, frozen=True):
    """Another reading of a doubtful rule. `variant` is its name among the variants."""

    rank: int
    ruling: str
    value: str | bool
    question: str
    variant: str
    shift: Shift
    measure: str
    games_changed: Estimate


class CompareSummary(Played, frozen=True, kw_only=True):
    """`show` lists the measures whose own values the printed summary adds."""

    games: int
    precision: Precision | None
    margins: dict[str, float]
    baseline: Side
    variants: list[VariantRow]
    rulings: list[RulingRow] | None
    show: tuple[str, ...] = ()

    def variant(self, name: str) -> VariantRow:
        """The variant of that name."""
        return next(row for row in self.variants if row.name == name)

    def tables(self) -> dict[str, pl.DataFrame]:
        """The tables of a `Comparison`."""
        keys: dict[str, type] = {"variant": str, "measure": str} | ESTIMATE_COLUMNS
        return {
            "differences": table_of(
                (
                    {"variant": row.name, "measure": key, "margin": self.margins[key], **vars(difference)}
                    for row in self.variants
                    for key, difference in row.differences.items()
                ),
                keys
                | {"verdict": str, "more_games": int}
                | dict.fromkeys(("margin", "simultaneous_low", "simultaneous_high", "pairing_saving"), float),
            ),
            "measures": table_of(
                (
                    {"variant": side.name, "measure": key, **vars(estimate)}
                    for side in (self.baseline, *self.variants)
                    for key, estimate in side.measures.items()
                ),
                keys,
            ),
            "rulings": table_of(
                (structs.replace(row, value=word(row.value)) for row in self.rulings or ()),
                {"rank": int, "ruling": str, "value": str, "question": str, "measure": str}
                | estimate_columns("shift")
                | estimate_columns("games_changed"),
            ),
        }


def measures_of(sums: Mapping[str, Sums]) -> dict[str, Estimate]:
    """Each measure's own value."""
    return {key: MEASURES[key].estimate(each) for key, each in sums.items()}


def variant_rows(
    baseline: Scenario, variants: Sequence[Variant], arms: Mapping[int, Arm], margins: Mapping[str, float]
) -> list[VariantRow]:
    """One row for each variant. All the verdicts of all the rows hold together."""
    level = simultaneous_level(sum(len(arm.paired) for arm in arms.values()))
    rows = []
    for number, variant in enumerate(variants):
        arm, same = arms[number], plays_the_same(baseline, variant.scenario)
        differences = {
            key: Difference.of(MEASURES[key], sums, margins[key], level, same=same)
            for key, sums in arm.paired.items()
        }
        rows.append(
            VariantRow(
                name=variant.name,
                measures=measures_of(arm.after),
                changes=dict(variant.changes),
                scenario=variant.scenario.differences(),
                players=variant.scenario.players,
                games_changed=arm.changed.share(),
                shift=_shift(differences, margins),
                differences=differences,
            )
        )
    return rows


def _shift(differences: Mapping[str, Difference], margins: Mapping[str, float]) -> Shift:
    sizes = {key: differences[key].simultaneous.scaled(1 / margins[key]).size() for key in HEADLINES}
    known = {key: size for key, size in sizes.items() if not math.isnan(size.value)}
    measure = max(known, key=lambda key: (known[key].low, known[key].value))
    return Shift(**vars(Estimate.largest(known.values())), measure=measure)


def ruling_rows(variants: Sequence[Variant], rows: Sequence[VariantRow]) -> list[RulingRow]:
    """The switches, from the one that surely moves the balance most.

    The order is by the shift's lower bound, for the shift itself is inflated by noise. Those not shown to
    move anything follow, by how many games they change.
    """
    questions = {ruling.key: ruling.question for ruling in RULINGS}
    tried = [(variant.ruling, row) for variant, row in zip(variants, rows, strict=True) if variant.ruling]
    tried.sort(key=lambda pair: (-pair[1].shift.low, -pair[1].games_changed.value))
    return [
        RulingRow(
            rank,
            key,
            row.changes[f"rulings.{key}"],
            questions[key],
            row.name,
            row.shift,
            row.shift.measure,
            row.games_changed,
        )
        for rank, (key, row) in enumerate(tried, 1)
    ]
