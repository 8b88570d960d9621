"""Landing what a card or a rule does, in order, and the moments at which rules run."""

from itertools import groupby

from referee.cards import kinds
from referee.cards.expressions import evaluate
from referee.cards.kinds import COMPOSED
from referee.exchanges.effects import EFFECTS
from referee.language.scope import Scope
from referee.language.shares import allowed, shares_of, work_out
from referee.language.verbs import VERBS, pass_round
from referee.table import Occasion

MOVING_EVENTS = ("move", "place", "remove", "discard")


def land_all(table, parts):
    """Land printed parts and composed shares. Those of one effect are worked out, and passed, together."""
    for _, together in groupby(parts, key=lambda part: part.cast or part):
        landing = [part for part in together if not part.unworked or comes_to_something(table, part)]
        if landing and landing[0].effect == "pass":
            counting_moves(table, landing[0].occasion, pass_round, landing)
        else:
            for part in landing:
                land(table, part)


def comes_to_something(table, share):
    lands = work_out(share)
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


def follow_attacked(table, player, hurt):
    """`hurt` is what attacks had cost each seat before the exchange."""
    if not table.attackers or table.ending == "extinction":
        return
    victims = [seat for seat in [*table.opponents(player), player] if seat in table.attackers]
    points = {seat: max(table[seat].sources["attacks"] - hurt[seat], 0) for seat in victims}
    for seat in victims:
        follow_moment(table, "attacked", seat, attacker=table.attackers[seat], pending=points[seat])


def follow_turn_end(table):
    """If the turn has ended since this was last asked."""
    turn = table.turn
    if turn and turn.over and not turn.closed and not table.ending:
        turn.closed = True
        follow_moment(table, "turn_end", turn.seat)


def follow_moment(table, when, me, **words):
    """The rules of the cards in play, and then the house's."""
    for placed in list(table.in_play):
        if when == "attacked" and placed.exchange == table.exchanges:
            continue
        for rule in table.deck.in_play[placed.card]:
            if rule["when"] == when:
                follow_card(table, placed, rule, me, words)
    for name, rule in table.house_rules.get(when, ()):
        if not (when == "attacked" and table.is_crowded):
            scope = Scope(table, me, rule.get("numbers", {}), **words)
            follow_rule(table, rule, scope, "house_rule", rule=name)


def follow_card(table, placed, rule, me, words):
    """At `round_end`, which is everyone's moment, `me` is the round's first player."""
    seats = [me]
    if rule["when"] == "round_end":
        seats = [me, *table.opponents(me)] if rule.get("anyone") else [placed.holder]
    for seat in seats:
        if placed in table.in_play and (rule.get("anyone") or seat == placed.holder) and not table.is_crowded:
            occasion = Occasion(placed.card, placed.named, placed, placed.turns)
            scope = Scope(table, seat, table.deck.numbers[placed.card], occasion=occasion, **words)
            follow_rule(
                table, rule, scope, "in_play", card=placed.card, holder=placed.holder, when=rule["when"]
            )


def follow_rule(table, rule, scope, event, /, **keys):
    applies = evaluate(rule.get("only_if") or 1, scope)
    if applies and (shares := allowed(table, shares_of(rule["effects"], scope))):
        table.settle()
        table.log.expect(event, seat=scope.me, **keys)
        land_all(table, shares)
        table.judged[f"{'rules in play' if scope.occasion.card else 'house rules'} at {rule['when']}"] += 1
        if not table.ending:  # or else the scoring of the hands may follow without a break
            table.settle()
