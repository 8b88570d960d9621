"""Landing what a card or a rule does, in order, and the moments at which rules run."""

from itertools import groupby

from referee.cards import kinds
from referee.cards.expressions import evaluate
from referee.cards.kinds import COMPOSED
from referee.exchanges.effects import EFFECTS
from referee.language.choices import agrees
from referee.language.in_play import MOST_IN_PLAY, bring_in, take_out
from referee.language.rules import rules_at, rules_of_card
from referee.language.shares import allowed, shares_of, work_out
from referee.language.verbs import VERBS, pass_round
from referee.table import Placed

MOVING_EVENTS = ("move", "place", "remove", "discard")
ONLY_WHILE_PLAYING = ("picked_up", "melded", "laid_off", "discarded", "played", "turn_end")


def land_all(table, parts):
    """Land printed parts and composed shares. Those of one effect are worked out, and passed, together."""
    for _, (first, *others) in groupby(parts, key=lambda part: part.cast or part):
        is_offered = first.unworked and first.deed.get("optional")
        landing = [part for part in (first, *others) if not part.unworked or comes_to_something(table, part)]
        if is_offered:
            first.occasion.agreed = frozenset(share.each for share in landing)
        if landing and landing[0].effect == "pass":
            counting_moves(table, landing[0].occasion, pass_round, landing)
        else:
            for part in landing:
                land(table, part)


def comes_to_something(table, share):
    lands = work_out(share) and (not share.deed.get("optional") or agrees(table, share))
    table.judged["late effects landed" if lands else "late effects that came to nothing"] += 1
    crossings = {"redirected": share.redirected, "scaled": share.scales, "salted": share.salt}
    table.judged.update(f"late effects {how}" for how, so in crossings.items() if so)
    return lands


def land(table, part):
    was_over = table.ending
    part.exchange, part.time = table.exchanges, table.exchange_began
    if part.is_remembered:
        table.landed.append(part)
    if part.is_aimed_at_holder and not part.by_rule and part.rule not in kinds.AGAINST_EVERYONE:
        table.attackers[part.victim] = part.sender
    counting_moves(table, part.occasion, (VERBS if part.rule == COMPOSED else EFFECTS)[part.effect], part)
    if not was_over and table.ending in ("went_out", "terminator"):
        follow_moment(table, "going_out", table.ended_by)


def counting_moves(table, occasion, effect, what):
    """Follow an effect, and add the cards that it moves to `moved`."""
    start, drawn = table.log.position, len(table.drawn)
    effect(table, what)
    events = table.log.events[start : table.log.position]
    occasion.moved += len(table.drawn) - drawn + sum(event["event"] in MOVING_EVENTS for event in events)


def follow_turn_end(table):
    """If the turn has ended since this was last asked."""
    turn = table.turn
    if turn and turn.over and not turn.closed:
        turn.closed = True
        follow_moment(table, "turn_end", turn.seat)


def follow_moment(table, when, me, **words):
    if not table.moments or (table.ending and when in ONLY_WHILE_PLAYING):
        return
    for run in rules_at(table, when, me, **words):
        follow_rule(table, run)
    follow_drawn(table)


def follow_rule(table, run):
    rule, scope = run.rule, run.scope
    applies = evaluate(rule.get("only_if") or 1, scope)
    if applies and (shares := allowed(table, shares_of(rule["effects"], scope))):
        tell_rule(table, run)
        land_all(table, shares)
        if not table.ending:  # or else the scoring of the hands may follow without a break
            table.settle()


def tell_rule(table, run):
    table.settle()
    table.log.expect(run.event["event"], **run.event)
    table.judged[
        f"{'rules in play' if run.scope.occasion.card else 'house rules'} at {run.rule['when']}"
    ] += 1


def follow_drawn(table, when="drawn"):
    """The cards that act by themselves leave the hands, one at a time."""
    while placed := next_to_act(table):
        table.take(placed.holder, placed.card)
        bring_in(table, placed, drawn=True)
        table.cards_acted += 1
        for run in rules_of_card(table, placed, when, placed.holder, {}):
            follow_rule(table, run)
        lingers = any(rule["when"] not in ("drawn", "dealt") for rule in table.deck.in_play[placed.card])
        if placed in table.in_play and not lingers:
            take_out(table, placed, placed.card)


def next_to_act(table):
    acting = table.deck.acting_when_drawn
    if not acting or table.ending or table.is_crowded or len(table.in_play) >= MOST_IN_PLAY:
        return None
    first = table.in_turn_or_next
    for seat in [first, *table.opponents(first)]:
        for card in acting:
            if card in table[seat].hand:
                return Placed(card, seat, seat, exchange=table.exchanges)
    return None
