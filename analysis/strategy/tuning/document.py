"""The document of `tune`."""

from collections.abc import Iterator

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.finding import NOTABLE, Question
from faceeater.analysis.findings.words import change, counted, listed, share
from faceeater.analysis.strategy.matches import ROTATION, SLIGHT_GAIN
from faceeater.analysis.strategy.tuning.summary import TuneSummary
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Download, Figure, Finding, Listing, Section
from faceeater.reports.tables import Cell, Table

LONGEST_POLICY = 5000  # characters; a policy with weights of its own runs to a hundred thousand


def tune_document(search: TuneSummary) -> Document:
    """Whether the search found a better policy, and which."""
    confirmed = search.confirmation
    rows = [Row(f"Before ({search.start})", confirmed.start), Row("Tuned", confirmed.tuned)]
    caption = (
        f"Played on deals that the search never saw (seed {confirmed.seed}), since it flatters its picks."
    )
    gain = Figure(tuning(search), Dots(rows, "Share of games won", percent=True), caption)
    sections = [
        Section("Gain", "Is the tuned policy better?", [gain]),
        Section("Policy", "What does it do differently?", _policy(search)),
        layout.method(search, ROTATION),
    ]
    question, games = "What is the strongest policy here?", f"{confirmed.games:,} to confirm"
    return layout.document(search, "policy search", question, sections, games, Policy=search.start)


def _policy(search: TuneSummary) -> Iterator[Block]:
    changes = [[each.setting, each.start, each.tuned] for each in search.changes]
    yield Table("changes", "The settings that changed", ["Setting", "Before", "Tuned"], changes, folded=False)
    if len(search.policy) <= LONGEST_POLICY:
        yield Listing("The policy file:", search.policy.strip())
    else:
        yield Download(
            "The policy has trained weights, so it is too long to show.", "tuned.toml", search.policy
        )
    yield Table(
        "history",
        "The search, generation by generation",
        ["Generation", "Mean win share", "Best win share"],
        [
            [row.generation, *(Cell(f"{won:.0%}", won) for won in (row.win_share, row.best))]
            for row in search.history
        ],
        f"A log of the search at {search.games:,} games for each of {search.population:,} candidates. "
        "These are not estimates: the best is flattered by being picked.",
    )


def tuning(found: TuneSummary) -> Finding:
    """Did the search find a better policy?"""
    confirmed, gain = found.confirmation, found.confirmation.gain
    question = Question("gain", "whether the tuned policy is better", gain, played=confirmed.games)
    detail = (
        f"On fresh deals against {listed(found.fields)} it wins {share(confirmed.tuned)} of games, and "
        f"{found.start} wins {share(confirmed.start)}: a change of {change(gain)}."
    )
    if not found.changes:
        return question.answer(f"The search found nothing better than {found.start}", detail, NOTABLE)
    if gain.low <= 0 <= gain.high and gain.size().high < SLIGHT_GAIN:
        return question.answer(f"The tuned policy does no better than {found.start}", detail, NOTABLE)
    if gain.low <= 0 <= gain.high:
        return question.unanswered(detail)
    outcome = "improves on" if gain.low > 0 else "does worse than"
    return question.answer(
        f"Changing {counted(len(found.changes), 'setting')} {outcome} {found.start}", detail, NOTABLE
    )
