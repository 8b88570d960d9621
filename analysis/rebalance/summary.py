"""What `rebalance` finds, in words and as tables."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import polars as pl
from msgspec import Struct, field, structs

from faceeater.analysis.compare.cards import CardChange, edited_cards
from faceeater.analysis.compare.summary import BeforeAfter, SideEffect
from faceeater.analysis.findings.words import in_passing, listed, word
from faceeater.analysis.goals.readings import GoalReading
from faceeater.analysis.impact.survey import DEALT, PLAYED, Survey
from faceeater.analysis.rebalance.confirming import TargetRow
from faceeater.analysis.rebalance.reasons import Reason
from faceeater.analysis.results.columns import estimate_columns, table_of
from faceeater.analysis.results.result import Played
from faceeater.simcore.measures.catalogue import HEADLINES
from faceeater.simcore.notes import printable
from faceeater.simcore.scenario.changes import Change, changes_between
from faceeater.simcore.scenario.goals import MET, MISSED, SUBJECTS, UNDECIDED
from faceeater.simcore.scenario.scenario import load_scenario
from faceeater.simcore.stats.estimates import Estimate

REBALANCED_FILE = "rebalanced.toml"


class EditRow(Struct, frozen=True):
    """A dotted key, with its old and its new value."""

    key: str
    before: Any
    after: Any

    @property
    def in_brief(self) -> str:
        """For the head of a file, which has the long values below."""
        if any(isinstance(value, list | tuple | dict) for value in (self.before, self.after)):
            return f"{self.key}: rewritten"
        return f"{self.key}: {word(self.before) or 'none'} -> {word(self.after) or 'none'}"


class CardRow(BeforeAfter, frozen=True):
    """The win share that a card brings when dealt, and when played if its ban was tried; and its worth."""

    card: str
    played_before: Estimate | None
    played_after: Estimate | None
    worth: BeforeAfter | None = None


class Effort(Struct, frozen=True):
    """How many edited scenarios the search played, and how many edits it was allowed if not any number."""

    scenarios: int
    max_edits: int | None
    passes: int | None = None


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
    training_games: int = 0  # of learned seats, on the edited scenario
    side_effects: Sequence[SideEffect] | None = None
    goals: Sequence[GoalReading] = ()  # after the edits
    goals_before: Sequence[GoalReading] = ()
    reasons: Sequence[Reason] = ()

    def changes(self) -> list[Change]:
        """The edits in words. A file has no place for why a rule changed, so that comes from the reasons."""
        whys = {reason.subject: reason.why for reason in self.reasons}
        return [
            replace(change, why=change.why or whys.get(next(iter(change.settings), ""), ""))
            for change in changes_between(self.scenario, load_scenario(self.rebalanced_scenario))
        ]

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
        sizes = sorted({found.n for at in rows for found in (at.before, at.after)}) or [self.games]
        return f"{sizes[0]:,}" if len(sizes) == 1 else f"{sizes[0]:,} to {sizes[-1]:,}"

    @property
    def judged(self) -> str:
        """Where the targets had to hold."""
        where = f"Judged under {listed(self.policies, 30)}." if self.policies else ""
        if self.training_games:
            where += f" Learned seats first trained on {self.training_games:,} games of the edited scenario."
        return where

    def comments(self) -> str:
        """The head of the scenario file."""
        lines = [self.outcome, f"Made by: {self.command}", ""]
        for reason in self.reasons:
            keys = [edit for edit in self.edits if f"{edit.key}.".startswith(f"{reason.subject}.")]
            lines += [edit.in_brief for edit in keys if edit.before or edit.after]
            lines.append(f"  {reason.figures}")
        seed = self.confirming_seed
        lines += [
            "",
            f"On {self.confirming_games} fresh games (seed {seed}), with 95% intervals:",
            self.judged,
        ]
        for row in self.targets:
            lines += [f"{row.label}, {row.limit}: {row.verdict}", f"  {row.readings}"]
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
            "reasons": table_of(
                self.reasons, dict.fromkeys(("subject", "target", "card", "table", "why"), str) | both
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


def outcome(targets: Sequence[TargetRow], broken: Sequence[str], *, edited: bool, at_limit: bool) -> str:
    """The result in a few sentences. `broken` are the other goals that no longer hold."""
    harm = ""
    if broken:
        goals = listed([in_passing(SUBJECTS[key].label) for key in broken], len(broken))
        harm = f" But the goal for {goals} is newly missed, or missed by more. No edit cured that."
    if all(row.verdict == MET for row in targets):
        if edited:
            return f"The edits meet every target, confirmed on fresh deals.{harm}"
        return f"The scenario already meets every target{'.' if harm else '; nothing needs to change.'}{harm}"
    missed, undecided = ([row for row in targets if row.verdict == each] for each in (MISSED, UNDECIDED))
    if not missed:
        more = "more --games, or more --max-edits" if at_limit else "more --games"
        open_ = "; ".join(row.nearest for row in undecided)
        unsure = f"No target is missed, but the games are too few to confirm these: {open_}."
        return f"{unsure} Run it with {more}.{harm}"
    reason = (
        "More edits may help: raise --max-edits." if at_limit else "No further allowed edit clearly helped."
    )
    nearest = "; ".join(row.nearest for row in missed)
    return f"The targets could not be met. The nearest that it came: {nearest}. {reason}{harm}"
