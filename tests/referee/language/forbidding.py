"""Moves that a `forbid` bars: one that has landed on a seat, or one in a rule that always holds."""

from math import inf

from referee.cards.expressions import evaluate
from referee.language.rules import rules_at
from referee.language.shares import shares_of
from referee.log import require
from referee.table import Lasting

MOST_SCALED_TURNS = 768


def forbid(table, share):
    deed = share.deed
    turns = None if "until" in deed else min(share.scaled(share.amount), MOST_SCALED_TURNS)
    if turns == 0:
        return
    allow = deed.get("allow", 0)
    table.skim().expect(
        "forbid", seat=share.victim, move=deed["move"], allow=allow, turns=turns, card=share.card
    )
    table[share.victim].lasting.append(Lasting("forbid", share.cured_as, share, ticks=turns))
    table.judged[f"forbids of {deed['move']}"] += 1


def standing_forbids(table, move):
    """The shares that the `always` rules make just now."""
    for me in table.seats:
        for run in rules_at(table, "always", me):
            deeds = [deed for deed in run.rule["effects"] if deed.get("move") == move]
            if deeds and evaluate(run.rule.get("only_if") or 1, run.scope):
                yield from shares_of(deeds, run.scope)


def allowance(table, seat, move):
    """How much of a move the strictest `forbid` leaves the seat."""
    shares = [lasting.cause for lasting in table[seat].under("forbid") if lasting.cause.deed["move"] == move]
    if "always" in table.moments:
        standing = [share for share in standing_forbids(table, move) if share.victim == seat]
        table.judged["moves that met an `always` rule"] += bool(standing)
        shares += standing
    return min((share.deed.get("allow", 0) for share in shares), default=inf)


def check_allowed(table, seat, move, count=1):
    require(count <= allowance(table, seat, move), f"seat {seat} is forbidden to {move}")


def can_go_out(table, seat):
    has_the_hand = table[seat].down and len(table.junk(seat)) <= 1
    return has_the_hand and not table.is_too_early() and allowance(table, seat, "go_out") > 0
