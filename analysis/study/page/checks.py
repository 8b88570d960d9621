"""Which findings depend on the policy, or on a ruling?"""

import math
from functools import partial

from faceeater.analysis.compare.settings import setting_in_words
from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Question
from faceeater.analysis.findings.words import counted, listed, opening
from faceeater.analysis.study.summary import Check, StudySummary, Trial
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Figure, Finding
from faceeater.reports.tables import Cell, Table, estimate_cell


def check_blocks(data: StudySummary) -> list[Block]:
    """Each finding under the policy and the ruling that move it most."""
    if not data.checks:
        return []
    rows: list[Row] = []
    table: list[list[Cell | str]] = []
    for check in data.checks:
        cell = partial(estimate_cell, percent=True, signed=check.signed)
        claim = check.claim or f"{check.topic}: not yet known"
        table.append([claim, ", ".join(overturned_by(check)) or "nothing", cell(check.as_played)])
        for changed in ("policy", "ruling"):
            trial = furthest(check, changed)
            table[-1] += [in_words(trial) if trial else "", cell(trial)]
            if trial:
                rows.append(Row(check.topic, trial.change, f"Another {changed}"))
    caption = (
        "The number behind each finding was measured again under four classic policies and every other "
        "ruling, starting from the study's own table. These changes move it most; the table names them."
    )
    chart = Dots(rows, "Change from the game as played (pp)", percent=True, signed=True)
    headings = [
        "Finding",
        "Overturned by",
        "As played",
        "Policy",
        "With that policy",
        "Ruling",
        "With that ruling",
    ]
    return [
        Figure(sturdiness(data), chart, caption),
        Table("checks", "Each finding, tested again", headings, table),
    ]


def overturned_by(check: Check) -> list[str]:
    """The policies and rulings under which a claim is clearly false."""
    return [in_words(trial) for trial in check.trials if trial.overturns]


def in_words(trial: Trial) -> str:
    """Such as "hoarder players", or what the other ruling says."""
    if trial.changed == "policy":
        return f"{trial.name} players"
    return setting_in_words(*f"rulings.{trial.name}".split("=", 1))


def furthest(check: Check, changed: str) -> Trial | None:
    """The trial that surely moves a claim's number most, of those that changed the "policy" or a "ruling"."""
    moves = [(trial.change, trial) for trial in check.trials if trial.changed == changed]
    known = [(max(move.low, -move.high), trial) for move, trial in moves if not math.isnan(move.value)]
    return max(known, key=lambda pair: pair[0])[1] if known else None


def sturdiness(study: StudySummary) -> Finding:
    """Which findings depend on the policy, or on a ruling?"""
    claims = [check for check in study.checks if check.claim]
    shaky = [check for check in claims if overturned_by(check)]
    trials = (shaky or study.checks)[0].trials
    evidence = next((trial for trial in trials if trial.overturns), trials[0])
    question = Question("checks", "which findings depend on the policy or a ruling", evidence)
    if shaky:
        verb = "depends" if len(shaky) == 1 else "depend"
        detail = " ".join(f"“{c.claim}” is false with {listed(overturned_by(c), 2)}." for c in shaky[:3])
        if any(trial.overturns and trial.changed == "ruling" for c in shaky for trial in c.trials):
            detail += " The players did not adapt to a ruling, so it may cure less than it seems to."
        headline = (
            f"{opening(len(shaky))} of {counted(len(claims), 'finding')} {verb} on a policy or a ruling"
        )
        return question.answer(headline, detail, NOTABLE - 0.3)
    firm = [check for check in claims if all(trial.confirms for trial in check.trials)]
    if 2 * len(firm) < len(study.checks):
        return question.unanswered()
    detail = f"{len(firm)} of them held clearly under each of {len(trials)} other policies and rulings."
    return question.answer(
        f"No classic policy or other ruling overturned any of {len(claims)} findings", detail, ROUTINE
    )
