"""From a study's experiments to its summary and its tables."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl
from msgspec.structs import asdict

from faceeater.analysis.findings.edits import in_brief
from faceeater.analysis.impact.findings import worth_of
from faceeater.analysis.impact.rows import reason
from faceeater.analysis.impact.summary import ImpactSummary
from faceeater.analysis.results.codec import plain
from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, estimate_columns, table_of
from faceeater.analysis.results.merging import scenario_file
from faceeater.analysis.study.calls.trials import CALL_MEASURES
from faceeater.analysis.study.experiments import Lab
from faceeater.analysis.study.headlines import opening_topics, topics
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.result import Study
from faceeater.analysis.study.summary import CardVerdict, Edition, Said, StudySummary
from faceeater.analysis.study.verdict import answer_for_changes, overall_answer
from faceeater.simcore.notes import printable
from faceeater.simcore.scenario.policy import DEFAULT_POLICY
from faceeater.simcore.scenario.scenario import ScenarioSource


def conclude(lab: Lab, command: str, source: ScenarioSource, page: Path, results: Path) -> Study:
    """The study of a lab that has played. The edition is merged into `source`, if that is a file."""
    parts = Parts(lab.scenario, lab.members)
    run, found = parts.run.summary, topics(parts, lab.calls)
    first = opening_topics(found, parts.guessers)
    answer = (
        answer_for_changes(found, parts) if parts.own_changes else overall_answer(found, list(parts.runs))
    )
    summary = StudySummary(
        document=lab.scenario.to_dict(),
        seed=lab.runner.seed,
        command=command,
        games=lab.sizes["games"],
        sizes=lab.sizes,
        notes=[*lab.scenario.notes(), *lab.left_out, *_notes(parts)],
        win_share=run.win_share,
        measures=run.measures,
        cards=_verdicts(parts.cards),
        calls=lab.calls,
        checks=lab.checks,
        findings=[Said(**each.finding.to_dict()) for each in first],
        headlines=[each.headline for each in first],
        answer=answer,
        faults=[each.fault for each in found if each.fault],
        edition=_edition(parts, source),
        best_calls={choice.players: choice.call for choice in lab.choices},
        call_choices=lab.choices,
        call_criterion=lab.criterion.text,
        goals=parts.goals,
        page=str(page.absolute()),
        results=str(results.absolute()),
    )
    return Study(summary, _tables(summary), lab.members)


def _edition(parts: Parts, source: ScenarioSource) -> Edition:
    """With nothing to mend, it is the scenario itself."""
    edited, goals = parts.scenario, parts.goals
    if parts.search:
        edited, goals = parts.members["edition"].rebalanced, list(parts.search.goals)
    if any(policy.code for policy in edited.policies):  # which no scenario file may name
        edited = edited.changed({"policies": DEFAULT_POLICY})
    text = scenario_file(edited.changed({"games": None, "seed": None}), source)
    if parts.edits:
        names = printable(in_brief(parts.edits, parts.scenario), spare="")
        text = f"# A study edited {names}.\n# Any comment below is from before those edits.\n\n{text}"
    return Edition(edition_file(source), text, goals)


def edition_file(source: ScenarioSource) -> str:
    """A study of an edition offers the next, so that saving it replaces nothing."""
    name = Path(source).name if isinstance(source, str | os.PathLike) else ""
    earlier = re.fullmatch(r"edition(?:-(\d+))?\.toml", name, re.IGNORECASE)
    return f"edition-{int(earlier[1] or 1) + 1}.toml" if earlier else "edition.toml"


def _notes(parts: Parts) -> Iterator[str]:
    if (adaptation := parts.cards.adaptation) and not adaptation.settled:
        yield adaptation.sentence
    if parts.scenario.rules.starting_scores:
        yield "Other table sizes are tried without the starting scores."


def _verdicts(cards: ImpactSummary) -> list[CardVerdict]:
    return [
        CardVerdict(
            card.card,
            cards.verdicts[card.card].verdict,
            reason(card.card, cards.verdicts[card.card]),
            card.dealt,
            card.banned,
            {name: at.verdict for name, at in card.under.items()}
            | {cards.policy: card.own_verdict or card.verdict},
            worth_of(cards, card.card),
        )
        for card in cards.cards
    ]


def _tables(study: StudySummary) -> dict[str, pl.DataFrame]:
    calls: dict[str, type] = {"call": str, "players": int, "verdict": str}
    for key in CALL_MEASURES:
        calls |= estimate_columns(key)
    trials = (asdict(check) | plain(trial) for check in study.checks for trial in check.trials)
    texts = dict.fromkeys(("topic", "claim", "changed", "name"), str)
    return {
        "findings": table_of(study.findings, dict.fromkeys(("headline", "detail", "certainty"), str)),
        "calls": table_of(study.calls, calls),
        "checks": table_of(trials, texts | {"overturns": bool} | ESTIMATE_COLUMNS),
    }
