"""The document of `tournament`. The study reuses its figures."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.finding import NOTABLE, ROUTINE, Question
from faceeater.analysis.findings.steps import Doubt, command_for, next_steps, unsettled
from faceeater.analysis.findings.words import amount, change, listed, plain_share, rough, share
from faceeater.analysis.results.reproduce import Line
from faceeater.analysis.strategy.matches import ROTATION, SLIGHT_GAIN
from faceeater.analysis.strategy.ranking.summary import Matrix, TournamentSummary
from faceeater.analysis.tally.differences import UNDECIDED, verdict
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.charts.grid import Grid
from faceeater.reports.document import Block, Document, Figure, Finding, Section, Step
from faceeater.reports.tables import Cell, Table, change_cell, count_cell, share_cell

SKILL_MARGIN = 0.02  # of win share, away from the even one


def tournament_document(played: TournamentSummary) -> Document:
    """Which policy wins."""
    sections = [Section("Skill", "Does skill pay?", skill_blocks(played)), layout.method(played, ROTATION)]
    games, policies = f"{played.games:,} on {played.deals:,} deals a pairing", listed(played.policies, 10)
    facts = {
        "Policy": policies,
        "Against": listed(played.fields, 10) if played.fields != played.policies else "",
    }
    document = layout.document(played, "tournament", "Which policy wins?", sections, games, **facts)
    doubts = [
        Doubt.of_change("which policy wins", lead, SLIGHT_GAIN)
        for row in played.ranking[1:]
        if (lead := row.behind_leader) and verdict(lead, SLIGHT_GAIN) == UNDECIDED
    ]
    if not (doubts or document.findings):
        doubts.append(Doubt("which policy wins", 1))
    return replace(
        document,
        unsettled=unsettled(played, doubts, played.games),
        opening=[layout.answer(ladder(played))],
        leading=0,
        sections=[next_steps(_with_the_best(played)), *sections],
    )


def _with_the_best(played: TournamentSummary) -> Step:
    best = played.ranking[0].policy
    word = next(
        iter(Line.read(played.command).options.get("policy", [])[played.policies.index(best) :]), best
    )
    return Step(
        f"To see how the game plays when all play as {best}:", command_for(played, "simulate", policy=word)
    )


def skill_blocks(played: TournamentSummary) -> Iterator[Block]:
    """Every pairing, and the ranking."""
    policies, fields = played.ranked(played.policies), played.ranked(played.fields)
    fair = fmean(played.even_share(policy, field).value for policy in policies for field in fields)
    cells = [[played.against[policy][field] for field in fields] for policy in policies]
    grid = Grid(policies, fields, cells, "Against a table of", "One player using", True, fair)
    ranks = [Row(row.policy, row.win_share) for row in played.ranking]
    even = (fair, "An even share")
    dots = Dots(ranks, "Share of games won, over all tables", True, bars=True, reference=even)
    colours = (
        f"Blue is above an even share, about {plain_share(fair)}, and orange below. Nobody wins a void game."
    )
    styles = "A policy is a style of play: faceeater describe policies lists them."
    yield Figure(skill(played), grid, f"Share of games won. {colours}")
    yield _pairings(played, played.against, "match-ups", "Win share of one seat against a table", ROTATION)
    if any(void.value for row in played.void.values() for void in row.values()):
        note = f"An even share is (1 - void) / {played.players}, which a policy gets against itself."
        yield _pairings(played, played.void, "void-games", "Void games, which nobody wins", note)
    yield Figure(ladder(played), dots, styles)
    rows = [
        [count_cell(row.rank), row.policy, share_cell(row.win_share), change_cell(row.behind_leader)]
        for row in played.ranking
    ]
    rows[0][-1] = Cell("")
    headings = ["", "Policy", "Mean win share", "The first leads by"]
    yield Table("ranking", "Ranking", headings, rows, "The leads' ranges hold together.", False, "deals")
    if played.skill and played.skill.even_share:
        yield (
            f"On a scale from 0 (luck alone) to 1 (always wins), {played.skill.policy} against "
            f"{played.skill.field} has a skill index of {amount(played.skill.index)}."
        )


def _pairings(played: TournamentSummary, shares: Matrix, name: str, title: str, note: str) -> Table:
    """A row for each policy and a column for each field, the strongest first."""
    policies, fields = played.ranked(played.policies), played.ranked(played.fields)
    rows: list[list[Cell | str]] = [[p, *(share_cell(shares[p][f]) for f in fields)] for p in policies]
    return Table(name, title, ["Policy", *(f"Against {f}" for f in fields)], rows, note, False, "deals")


def skill(played: TournamentSummary) -> Finding:
    """Does some policy get far from an even share? The pairing of the skill index speaks first."""
    leader = played.ranking[0].policy
    first = (leader, played.skill.field if played.skill else leader)
    edges = {(p, f): played.edge(p, f) for p in played.policies for f in played.fields if p != f}
    clear = {pairing: edge.size().low for pairing, edge in edges.items() if edge.size().low > SKILL_MARGIN}
    policy, field = first if first in clear or not clear else max(clear, key=clear.__getitem__)
    wins = played.against[policy][field]
    question = Question("match-ups", "whether skill pays", wins, played=played.games)
    voids = ", since nobody wins a void game" if played.void[policy][field].value else ""
    detail = (
        f"One {policy} player wins {share(wins)} of games at a table of {field} players, "
        f"where an even share is {plain_share(played.even_share(policy, field).value)}{voids}."
    )
    if not edges:
        return question.answer(f"Against itself, {policy} wins {rough(wins)} of games", detail)
    if clear:
        who = "the best policy" if policy == leader and len(played.ranking) > 1 else f"one {policy} player"
        claim = f"{who} wins" if edges[policy, field].value > 0 else f"one {policy} player wins only"
        return question.answer(
            f"Skill pays: {claim} {rough(wins)} against {field} play", detail, NOTABLE + 0.2
        )
    if all(edge.size().high < 2 * SKILL_MARGIN for edge in edges.values()):
        return question.answer("Skill hardly pays among these policies", detail, NOTABLE + 0.8)
    return question.unanswered(detail)


def ladder(played: TournamentSummary) -> Finding:
    """Which policy is best?"""
    leader, *others = played.ranking
    name, wins = leader.policy, leader.win_share
    question = Question("ladder", "which policy is best", wins, played=played.games)
    detail = f"Over all the tables that it met, {name} wins {share(wins)} of games."
    if len(tables := sorted(played.against[name].items(), key=lambda pair: pair[1].rank)) > 1:
        worst, best = (f"{share(won)} against {field}" for field, won in (tables[0], tables[-1]))
        detail = f"{detail.removesuffix('.')}: from {worst} to {best}."
    if not (gaps := {row.policy: row.behind_leader for row in others if row.behind_leader}):
        return question.answer(f"The policy {name} wins {rough(wins)} of its games", detail, ROUTINE)
    detail = f"The lead of {name} over {others[0].policy} is {change(gaps[others[0].policy])}. {detail}"
    level = [other for other, gap in gaps.items() if gap.low <= 0]
    if not level:
        return question.answer(f"The strongest policy is {name}", detail, ROUTINE + 0.05)
    if len(level) < len(others):
        headline = f"The strongest policies are {listed([name, *level], 5)}, too close to rank"
        return question.answer(headline, detail, ROUTINE)
    return question.unanswered(detail)
