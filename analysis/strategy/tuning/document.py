"""The document of `tune`."""

from collections.abc import Iterator

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.finding import NOTABLE, Question
from faceeater.analysis.findings.words import change, counted, listed, share
from faceeater.analysis.strategy.adopting import Outcome, habit_blocks, with_advice
from faceeater.analysis.strategy.matches import ROTATION, SLIGHT_GAIN
from faceeater.analysis.strategy.tuning.summary import DEFAULT_GAMES, POLICY_FILE, TuneSummary
from faceeater.analysis.strategy.tuning.words import change_in_words
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Figure, Finding, Offer, Points, Section
from faceeater.reports.tables import Cell, Table, change_cell, share_cell
from faceeater.simcore.game.card_names import with_titles


def tune_document(search: TuneSummary) -> Document:
    """Whether the search found a better policy, and which."""
    confirmed = search.confirmation
    rows = [Row(f"Before ({search.start})", confirmed.start), Row("Tuned", confirmed.tuned)]
    caption = "Played on deals that the search never saw, since it flatters its picks."
    if confirmed.even:
        rows.append(Row("An even share", confirmed.even))
        caption += " Nobody wins a void game, which lowers an even share."
    gain = Figure(tuning(search), Dots(rows, "Share of games won", percent=True), caption)
    effort = (
        f"The search tried {counted(len(search.history), 'generation')} of {search.population:,} candidates, "
        f"each in {search.games:,} games a table."
    )
    sections = [
        Section("Gain", "Is the tuned policy better?", [gain, _confirmation(search)]),
        Section("Policy", "What does it do differently?", _policy(search)),
        layout.method(search, f"{effort} {ROTATION}"),
    ]
    question, games = "What is the strongest policy here?", f"{confirmed.games:,} to confirm"
    facts = {"Policy": search.start, "Against": listed(search.fields, 10)}
    document = layout.document(search, "policy search", question, sections, games, **facts)
    found = Offer("This is the tuned policy.", POLICY_FILE, search.policy, [])
    gained = confirmed.gain if search.changes else None
    outcome = Outcome(
        search.start, gain.finding, gained, SLIGHT_GAIN, confirmed.games, search.games, DEFAULT_GAMES
    )
    return with_advice(document, search, found, outcome)


def _confirmation(search: TuneSummary) -> Table:
    confirmed = search.confirmation
    row = [share_cell(confirmed.start), share_cell(confirmed.tuned), change_cell(confirmed.gain)]
    return Table(
        "confirmation",
        f"Confirmed on {confirmed.games:,} games a table, seed {confirmed.seed}",
        ["Against", f"Before ({search.start})", "Tuned", "Gain", "Verdict"],
        [[listed(search.fields), *row, confirmed.verdict]],
        folded=False,
        counting="deals",
    )


def _policy(search: TuneSummary) -> Iterator[Block]:
    if search.changes:
        yield from habit_blocks(search, search.habits, search.start)
        cards = search.scenario.cards
        said = [
            with_titles(change_in_words(each.setting, each.start, each.tuned), cards)
            for each in search.changes
        ]
        yield Points("Its rules of thumb", said)
    else:
        yield "No change helped."
    changes = [[each.setting, each.start, each.tuned] for each in search.changes]
    yield Table("changes", "The settings, as its file has them", ["Setting", "Before", "Tuned"], changes)
    yield Table(
        "history",
        "The search, generation by generation",
        ["Generation", "Mean win share", "Best win share"],
        [
            [row.generation, *(Cell(f"{won:.0%}", won) for won in (row.win_share, row.best))]
            for row in search.history
        ],
        "These are a log, not estimates: the best is flattered by being picked.",
    )


def tuning(found: TuneSummary) -> Finding:
    """Did the search find a better policy?"""
    confirmed, gain = found.confirmation, found.confirmation.gain
    question = Question("gain", "whether the tuned policy is better", gain, played=confirmed.games)
    detail = (
        f"Against {listed(found.fields)}, on fresh deals, {found.start} won {share(confirmed.start)} of "
        f"games before tuning and {share(confirmed.tuned)} after: a change of {change(gain)}."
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
