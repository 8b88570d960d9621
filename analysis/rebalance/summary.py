"""What `rebalance` finds, in words and as tables."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from msgspec import Struct, field, structs

from faceeater.analysis.compare.cards import CardChange, edited_cards
from faceeater.analysis.compare.summary import BeforeAfter, SideEffect
from faceeater.analysis.findings.words import listed, word
from faceeater.analysis.goals.readings import GoalReading
from faceeater.analysis.impact.survey import DEALT, PLAYED, Survey
from faceeater.analysis.rebalance.confirming import TargetRow
from faceeater.analysis.results.columns import estimate_columns, table_of
from faceeater.analysis.results.result import Played
from faceeater.simcore.measures.catalogue import HEADLINES
from faceeater.simcore.notes import printable
from faceeater.simcore.scenario.changes import Change, changes_between
from faceeater.simcore.scenario.goals import MET, MISSED
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.stats.estimates import Estimate


class EditRow(Struct, frozen=True):
    """A dotted key, with its old and its new value."""

    key: str
    before: Any
    after: Any


class CardRow(BeforeAfter, frozen=True):
    """The win share that a card brings when dealt, and when played if its ban was tried; and its worth."""

    card: str
    played_before: Estimate | None
    played_after: Estimate | None
    worth: BeforeAfter | None = None


class Effort(Struct, frozen=True):
    """How many edited scenarios the search played, and how many edits it was allowed."""

    scenarios: int
    max_edits: int


class RebalanceSummary(Played, frozen=True, kw_only=True):
    """`rebalanced` is the edited scenario's file, and `outcome` the result in a sentence or two.

    `targets` are judged at each of `policies`. The cards and measures are those of the scenario's own table.
    """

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
    policies: Sequence[str] = ()
    training_games: int = 0  # of learned seats, on each scenario that is new to them
    side_effects: Sequence[SideEffect] | None = None
    goals: Sequence[GoalReading] = ()  # after the edits

    def changes(self) -> list[Change]:
        """The edits in words."""
        return changes_between(self.scenario, load_scenario(self.rebalanced_scenario))

    def card_changes(self) -> list[CardChange]:
        """Each card's worth; or, where that is not given, what its ban or its deal shows."""
        edited = edited_cards(self.scenario, load_scenario(self.rebalanced_scenario))
        return [
            CardChange(row.card, row.card in edited, row.worth.before, row.worth.after)
            if row.worth
            else CardChange(
                row.card, row.card in edited, row.played_before or row.before, row.played_after or row.after
            )
            for row in self.cards
        ]

    @property
    def confirming_games(self) -> str:
        """Clear cases got fewer games than were asked for, and close ones more."""
        rows = [at for row in self.targets for at in row.by_table.values()] or list(self.targets)
        sizes = sorted({found.n for at in rows for found in (at.before, at.after)})
        return f"{sizes[0]:,}" if len(sizes) == 1 else f"{sizes[0]:,} to {sizes[-1]:,}"

    @property
    def judged(self) -> str:
        """Where the targets had to hold."""
        where = f"Judged under {listed(self.policies, 30)}." if self.policies else ""
        if self.training_games:
            where += f" Learned seats first trained on {self.training_games:,} games of each edited scenario."
        return where

    def comments(self) -> str:
        """The head of the scenario file."""
        lines = [self.outcome, f"Made by: {self.command}", ""]
        lines += [
            f"{edit.key}: {word(edit.before) or 'none'} -> {word(edit.after) or 'none'}"
            for edit in self.edits
        ]
        lines += [
            "",
            f"On {self.confirming_games} fresh games (seed {self.confirming_seed}), with 95% intervals:",
        ]
        lines += [self.judged]
        for row in self.targets:
            lines.append(f"{row.label}, {row.limit}: {row.verdict}")
            lines.append(f"  {row.readings}")
        return "".join(f"# {printable(line)}".rstrip() + "\n" for line in lines) + "\n"

    def tables(self) -> dict[str, pl.DataFrame]:
        """The tables of a `Rebalance`."""
        both = estimate_columns("before") | estimate_columns("after")
        return {
            "targets": table_of(
                self.targets,
                {"target": str, "least": float, "most": float, "before_verdict": str, "verdict": str} | both,
            ),
            "policies": table_of(
                (
                    {"target": row.target, "policy": name} | structs.asdict(stood)
                    for row in self.targets
                    for name, stood in row.by_table.items()
                ),
                dict.fromkeys(("target", "policy", "before_card", "after_card", "verdict"), str) | both,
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
        return survey.effect(kind, PLAYED) if kind in survey.bans else None

    return [
        CardRow(
            before.effect(kind, DEALT),
            after.effect(kind, DEALT),
            before.scenario.cards[kind].name,
            played(before, kind),
            played(after, kind),
            BeforeAfter(before.worth.of_kind(kind), after.worth.of_kind(kind)),
        )
        for kind in sorted(before.kinds, key=lambda kind: -before.worth.of_kind(kind).rank)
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
        more = "more --games, or more --max-edits" if at_limit else "more --games"
        return f"The targets are not confirmed: the games are too few to tell. Run it with {more}."
    reason = (
        "More edits may help: raise --max-edits." if at_limit else "No further allowed edit clearly helped."
    )
    return f"The targets could not be met: {'; '.join(missed)}. {reason}"
