"""What `compare` finds, and its tables."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl
from msgspec import Struct, structs

from faceeater.analysis.compare.cards import CardChange
from faceeater.analysis.compare.contrast import Contrast
from faceeater.analysis.compare.effects import Effect
from faceeater.analysis.compare.variants import Variant
from faceeater.analysis.findings.words import word
from faceeater.analysis.goals.faults import Fault
from faceeater.analysis.goals.readings import GoalReading
from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.results.result import Played
from faceeater.analysis.tally.differences import Difference
from faceeater.analysis.tally.positions import CallerGap, Position, PositionSums
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.measures.catalogue import HEADLINES, MEASURES
from faceeater.simcore.scenario.changes import Change, changes_between
from faceeater.simcore.scenario.scenario import Scenario, load_scenario
from faceeater.simcore.stats.estimates import Estimate, Sums
from faceeater.simcore.stats.precision import Precision

MOST_EDITIONS = 4
TRAINED_ALIKE = (
    "The baseline and each variant had the same training. The range of a change in a measure includes the "
    "noise of that training; the range of a single value, or of a card's worth, does not."
)


@dataclass(frozen=True)
class Shift(Estimate):
    """The largest move of a headline measure, in margins, and the measure that surely moves most."""

    measure: str


class BeforeAfter(Struct, frozen=True):
    """One number, before the edits and after."""

    before: Estimate
    after: Estimate


class SideEffect(BeforeAfter, frozen=True):
    """A measure that the edits surely move."""

    measure: str
    difference: Difference


class Calling(Struct, frozen=True, kw_only=True):
    """How rounds go for their caller, and for the others."""

    positions: Sequence[Position] = ()
    caller_gaps: Sequence[CallerGap] = ()


class Side(Calling, frozen=True):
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
    cards: Sequence[CardChange] = ()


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
    """`show` lists the measures whose own values the printed summary adds.

    `training_noise` is, by measure, the standard deviation that training adds to a difference. The intervals
    include it.
    """

    games: int
    precision: Precision | None
    margins: dict[str, float]
    baseline: Side
    variants: list[VariantRow]
    rulings: list[RulingRow] | None
    show: tuple[str, ...] = ()
    effects: Sequence[Effect] = ()
    training_noise: dict[str, float] | None = None
    goals: Sequence[GoalReading] = ()
    goals_before: Sequence[GoalReading] = ()  # the baseline, by the same goals
    faults: Sequence[Fault] = ()
    goals_of: str = ""  # the last file; or of a grid, the last variant
    cards_by: str = "ban"  # how the variants' cards were weighed

    @property
    def editions(self) -> list[VariantRow]:
        """The variants that are shown edit by edit: those given whole, if few, or the only one."""
        whole = [row for row in self.variants if not row.changes or len(self.variants) == 1]
        return whole if len(whole) <= MOST_EDITIONS else []

    @property
    def judged(self) -> VariantRow | None:
        """The edition that is set against the baseline goal by goal."""
        return next((row for row in self.editions if row.name == self.goals_of and self.goals_before), None)

    def edits(self, variant: VariantRow) -> list[Change]:
        """How a variant differs from the baseline, in words."""
        return changes_between(self.scenario, load_scenario(variant.scenario))

    def side_effects(self, variant: VariantRow) -> list[SideEffect]:
        """What a variant surely moves."""
        return side_effects(self.baseline.measures, variant.measures, variant.differences, self.margins)

    @property
    def by_key(self) -> dict[str, list[Effect]]:
        """The effects of each varied key."""
        keys = dict.fromkeys(effect.key for effect in self.effects)
        return {key: [effect for effect in self.effects if effect.key == key] for key in keys}

    def notices(self) -> list[str]:
        """What a reader should know before the figures."""
        return [*super().notices(), *([TRAINED_ALIKE] if self.training_noise else [])]

    def variant(self, name: str) -> VariantRow:
        """The variant of that name."""
        return next(row for row in self.variants if row.name == name)

    def tables(self) -> dict[str, pl.DataFrame]:
        """The tables of a `Comparison`."""
        keys: dict[str, type] = {"variant": str, "measure": str} | ESTIMATE_COLUMNS
        verdict: dict[str, type] = {"verdict": str, "more_games": int} | dict.fromkeys(
            ("margin", "simultaneous_low", "simultaneous_high", "pairing_saving"), float
        )

        def judged(differences: Mapping[str, Difference]) -> list[dict[str, Any]]:
            return [
                {"measure": key, "margin": self.margins[key], **vars(d)} for key, d in differences.items()
            ]

        return {
            "differences": table_of(
                ({"variant": row.name} | each for row in self.variants for each in judged(row.differences)),
                keys | verdict,
            ),
            "effects": table_of(
                (
                    {"key": row.key, "from": word(row.start), "to": word(row.to), "held": held} | each
                    for row in self.effects
                    for held in [", ".join(f"{key}={word(value)}" for key, value in row.held.items())]
                    for each in judged(row.differences)
                ),
                dict.fromkeys(("key", "from", "to", "held", "measure"), str) | ESTIMATE_COLUMNS | verdict,
            ),
            "cards": table_of(
                ({"variant": row.name} | structs.asdict(card) for row in self.variants for card in row.cards),
                {"variant": str, "card": str, "edited": bool}
                | estimate_columns("before")
                | estimate_columns("after"),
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


def positions_of(sums: PositionSums, scenario: Scenario) -> dict[str, Any]:
    """The fields of `Calling`."""
    return {"positions": sums.positions(scenario.calls), "caller_gaps": sums.gaps(scenario.calls)}


def side_effects(
    before: Mapping[str, Estimate],
    after: Mapping[str, Estimate],
    differences: Mapping[str, Difference],
    margins: Mapping[str, float],
) -> list[SideEffect]:
    """The measures that surely move, from the largest move in margins."""
    moved = [
        SideEffect(before[key], after[key], key, each) for key, each in differences.items() if each.moved
    ]
    return sorted(moved, key=lambda each: -abs(each.difference.value) / margins[each.measure])


def variant_rows(
    variants: Sequence[Variant], contrast: Contrast, margins: Mapping[str, float]
) -> list[VariantRow]:
    """One row for each variant. All the verdicts of all the rows hold together."""
    pairs = [(0, place) for place in range(1, len(variants) + 1)]
    return [
        VariantRow(
            name=variant.name,
            measures=measures_of(contrast.arms[pair].after),
            **positions_of(contrast.arms[pair].positions_after, variant.scenario),
            changes=dict(variant.changes),
            scenario=contrast.scenarios[pair[1]].differences(),
            players=variant.scenario.players,
            games_changed=contrast.arms[pair].changed.share(),
            shift=_shift(differences, margins),
            differences=differences,
        )
        for variant, pair, differences in zip(
            variants, pairs, contrast.differences(pairs, margins), strict=True
        )
    ]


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
