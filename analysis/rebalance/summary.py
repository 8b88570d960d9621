"""What `rebalance` finds, in words and as tables."""

import math
from collections.abc import Sequence
from typing import Any, Literal

import polars as pl
from msgspec import Struct, field

from faceeater.analysis.compare import HEADLINES, word
from faceeater.analysis.impact import PLAYED, Margins, Survey
from faceeater.analysis.rebalance.targets import MET, MISSED, Target, worst_reading
from faceeater.analysis.results import Played, estimate_columns, table_of
from faceeater.analysis.stats import LEVEL, Estimate, format_estimate
from faceeater.simcore.notes import printable


class BeforeAfter(Struct, frozen=True):
    """One number, before the edits and after."""

    before: Estimate
    after: Estimate


class TargetRow(BeforeAfter, frozen=True):
    """How a target stands. For a limit on the cards, each reading is the strongest card's."""

    target: str
    label: str
    percent: bool
    least: float | None
    most: float | None
    before_card: str | None
    after_card: str | None
    before_verdict: str
    verdict: str

    @classmethod
    def of(cls, target: Target, before: Survey, after: Survey, targets: int) -> "TargetRow":
        """On intervals that hold for so many `targets`."""
        (old_card, old), (new_card, new) = (worst_reading(target, each, targets) for each in (before, after))
        least, most = (limit if math.isfinite(limit) else None for limit in (target.least, target.most))
        about = target.key, target.label, target.percent, least, most
        return cls(old, new, *about, old_card, new_card, target.verdict(old), target.verdict(new))

    @property
    def limit(self) -> str:
        """The limits in words."""
        scale, unit = (100, "%" if self.target == "void" else " pp") if self.percent else (1, "")
        sides = (("at least", self.least), ("at most", self.most))
        return " and ".join(f"{side} {limit * scale:g}{unit}" for side, limit in sides if limit is not None)

    def reading(self, when: Literal["before", "after"]) -> str:
        """The number in words, with its card."""
        value, card = (self.before, self.before_card) if when == "before" else (self.after, self.after_card)
        signed = self.target in ("card", "card_points", "seat_gap")
        return format_estimate(value, percent=self.percent, signed=signed) + (f", {card}" if card else "")


class EditRow(Struct, frozen=True):
    """A dotted key, with its old and its new value."""

    key: str
    before: Any
    after: Any


class CardRow(BeforeAfter, frozen=True):
    """The win share that a card brings when dealt, and when played if its ban was tried."""

    card: str
    played_before: Estimate | None
    played_after: Estimate | None


class Effort(Struct, frozen=True):
    """How many edited scenarios the search played, and how many edits it was allowed."""

    scenarios: int
    max_edits: int


class RebalanceSummary(Played, frozen=True, kw_only=True):
    """`rebalanced` is the edited scenario's file, and `outcome` the result in a sentence or two."""

    confirming_seed: int
    games: int
    search: Effort
    met: bool
    edits: list[EditRow]
    targets: list[TargetRow]
    cards: list[CardRow]
    measures: dict[str, BeforeAfter]
    outcome: str = field(name="summary")
    rebalanced: str
    rebalanced_scenario: dict[str, Any]

    def comments(self) -> str:
        """The head of the scenario file."""
        lines = [self.outcome, f"Made by: {self.command}", ""]
        lines += [f"{edit.key}: {word(edit.before)} -> {word(edit.after)}" for edit in self.edits]
        lines += ["", f"On {self.games:,} fresh games (seed {self.confirming_seed}), with 95% intervals:"]
        for row in self.targets:
            lines.append(f"{row.label}, {row.limit}: {row.verdict}")
            lines += [f"  before: {row.reading('before')}", f"  after: {row.reading('after')}"]
        return "".join(f"# {printable(line)}".rstrip() + "\n" for line in lines) + "\n"

    def tables(self) -> dict[str, pl.DataFrame]:
        """The tables of a `Rebalance`."""
        both = estimate_columns("before") | estimate_columns("after")
        return {
            "targets": table_of(
                self.targets,
                {"target": str, "least": float, "most": float, "before_verdict": str, "verdict": str} | both,
            ),
            "edits": table_of(
                (EditRow(edit.key, word(edit.before), word(edit.after)) for edit in self.edits),
                dict.fromkeys(("key", "before", "after"), str),
            ),
            "cards": table_of(
                self.cards,
                {"card": str} | both | estimate_columns("played_before") | estimate_columns("played_after"),
            ),
        }


def card_rows(before: Survey, after: Survey) -> list[CardRow]:
    """Every card, from the one that was strongest."""

    def played(survey: Survey, kind: int) -> Estimate | None:
        return survey.worth(kind, PLAYED, "win_share") if kind in survey.bans else None

    kinds = sorted(
        before.kinds, key=lambda kind: before.evidence(kind, LEVEL).strength(Margins()), reverse=True
    )
    return [
        CardRow(before.effect(kind), after.effect(kind), name, played(before, kind), played(after, kind))
        for kind in kinds
        for name in [before.scenario.cards[kind].name]
    ]


def headline_measures(before: Survey, after: Survey) -> dict[str, BeforeAfter]:
    """What else the edits may have moved."""
    return {key: BeforeAfter(before.tally.estimate(key), after.tally.estimate(key)) for key in HEADLINES}


def outcome(targets: Sequence[TargetRow], *, edited: bool, at_limit: bool) -> str:
    """The result in a sentence or two."""
    if all(row.verdict == MET for row in targets):
        if edited:
            return "The edits meet every target, confirmed on fresh deals."
        return "The scenario already meets every target; nothing needs to change."
    missed = [row.label.lower() for row in targets if row.verdict == MISSED]
    if not missed:
        return "The targets are not confirmed: the games are too few to tell. Run it with more --games."
    reason = (
        "More edits may help: raise --max-edits." if at_limit else "No further allowed edit clearly helped."
    )
    return f"The targets could not be met: {'; '.join(missed)}. {reason}"
