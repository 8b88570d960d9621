"""The findings of `rebalance`, as JSON, words and tables."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from faceeater.analysis.compare.tables import HEADLINES
from faceeater.analysis.compare.variants import word
from faceeater.analysis.impact.survey import Survey
from faceeater.analysis.impact.verdicts import PLAYED, Margins
from faceeater.analysis.rebalance.edits import changes_between
from faceeater.analysis.rebalance.targets import MET, MISSED, Target, worst_reading
from faceeater.analysis.stats.columns import estimate_columns, table_of
from faceeater.analysis.stats.estimates import LEVEL
from faceeater.analysis.stats.text import format_estimate
from faceeater.simcore.running.progress import printable


def findings(targets: Sequence[Target], before: Survey, after: Survey) -> dict[str, Any]:
    """The confirmation, as JSON."""
    rows = []
    for target in targets:
        (old_card, old), (new_card, new) = (
            worst_reading(target, each, len(targets)) for each in (before, after)
        )
        rows.append(
            {
                "target": target.key,
                "label": target.label,
                "percent": target.percent,
                "least": target.least if math.isfinite(target.least) else None,
                "most": target.most if math.isfinite(target.most) else None,
                "before": old.to_dict(),
                "after": new.to_dict(),
                "before_card": old_card,
                "after_card": new_card,
                "before_verdict": target.verdict(old),
                "verdict": target.verdict(new),
            }
        )
    changes = changes_between(before.scenario, after.scenario)
    strongest_first = sorted(
        before.kinds, key=lambda kind: before.evidence(kind, LEVEL).strength(Margins()), reverse=True
    )
    return {
        "met": all(row["verdict"] == MET for row in rows),
        "edits": [{"key": key, "before": old, "after": new} for key, (old, new) in changes.items()],
        "targets": rows,
        "cards": [
            {
                "card": before.scenario.cards[kind].name,
                "before": before.effect(kind).to_dict(),
                "after": after.effect(kind).to_dict(),
                "played_before": _played(before, kind),
                "played_after": _played(after, kind),
            }
            for kind in strongest_first
        ],
        "measures": {
            key: {
                "before": before.tally.estimate(key).to_dict(),
                "after": after.tally.estimate(key).to_dict(),
            }
            for key in HEADLINES
        },
    }


def _played(survey: Survey, kind: int) -> dict[str, Any] | None:
    return survey.worth(kind, PLAYED, "win_share").to_dict() if kind in survey.bans else None


def summary(data: Mapping[str, Any], *, at_limit: bool) -> str:
    """The outcome in a sentence or two."""
    if data["met"]:
        if data["edits"]:
            return "The edits meet every target, confirmed on fresh deals."
        return "The scenario already meets every target; nothing needs to change."
    missed = [row["label"].lower() for row in data["targets"] if row["verdict"] == MISSED]
    if not missed:
        return "The targets are not confirmed: the games are too few to tell. Run it with more --games."
    reason = (
        "More edits may help: raise --max-edits." if at_limit else "No further allowed edit clearly helped."
    )
    return f"The targets could not be met: {'; '.join(missed)}. {reason}"


def limit_text(row: Mapping[str, Any]) -> str:
    """A target's limits in words, from its JSON row."""
    scale, unit = (100, "%" if row["target"] == "void" else " pp") if row["percent"] else (1, "")
    sides = (("at least", row["least"]), ("at most", row["most"]))
    return " and ".join(f"{side} {limit * scale:g}{unit}" for side, limit in sides if limit is not None)


def reading_text(row: Mapping[str, Any], when: str) -> str:
    """A target's reading "before" or "after" in words, from its JSON row."""
    signed = row["target"] in ("card", "card_points", "seat_gap")
    card = row[f"{when}_card"]
    return format_estimate(row[when], percent=row["percent"], signed=signed) + (f", {card}" if card else "")


def file_comments(data: Mapping[str, Any]) -> str:
    """The head of the scenario file."""
    lines = [data["summary"], f"Made by: {data['command']}", ""]
    lines += [f"{edit['key']}: {word(edit['before'])} -> {word(edit['after'])}" for edit in data["edits"]]
    lines += ["", f"On {data['games']:,} fresh games (seed {data['confirming_seed']}), with 95% intervals:"]
    for row in data["targets"]:
        lines.append(f"{row['label']}, {limit_text(row)}: {row['verdict']}")
        lines += [f"  {when}: {reading_text(row, when)}" for when in ("before", "after")]
    return (
        "".join(f"# {part}".rstrip() + "\n" for line in lines for part in printable(line).split("\n")) + "\n"
    )


def rebalance_tables(data: Mapping[str, Any]) -> dict[str, pl.DataFrame]:
    """The tables of a `Rebalance`, from its JSON."""
    both = estimate_columns("before") | estimate_columns("after")
    return {
        "targets": table_of(
            data["targets"],
            {"target": str, "least": float, "most": float, "before_verdict": str, "verdict": str} | both,
        ),
        "edits": table_of(
            ({key: word(value) for key, value in edit.items()} for edit in data["edits"]),
            dict.fromkeys(("key", "before", "after"), str),
        ),
        "cards": table_of(
            data["cards"],
            {"card": str} | both | estimate_columns("played_before") | estimate_columns("played_after"),
        ),
    }
