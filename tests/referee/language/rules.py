"""Which rules come up at a moment, of the cards in play and of the house, and in what order."""

from collections import defaultdict
from dataclasses import dataclass

from referee.language.scope import Scope
from referee.table import Occasion

AFTER_AN_EXCHANGE = ("attacked", "played")
WHEN_CROWDED = {"game_start", "round_start", "turn_start", "set_down", "turn_end", "going_out", "round_end"}


@dataclass
class Run:
    """A rule that has come up."""

    rule: dict
    scope: Scope
    event: dict  # that tells it, if it makes any effect


def rules_at(table, when, me, **words):
    """Each is looked at only once those before it have run."""
    if when not in table.moments:
        return
    holders = defaultdict(list)  # of the copies of each card that have come up
    for placed in list(table.in_play):
        if placed in table.in_play and not (when in AFTER_AN_EXCHANGE and placed.exchange == table.exchanges):
            holder = placed.holder
            yield from rules_of_card(table, placed, when, me, words, holders[placed.card])
            holders[placed.card].append(holder)
    for name, rule in table.house_rules.get(when, ()):
        if when in WHEN_CROWDED or not table.is_crowded:
            scope = Scope(table, me, rule.get("numbers", {}), **words)
            yield Run(rule, scope, {"event": "house_rule", "seat": me, "rule": name})


def rules_of_card(table, placed, when, me, words, older_holders=()):
    """At the moments that are everyone's, `me` is the round's first player."""
    for rule in table.deck.in_play[placed.card]:
        if rule["when"] != when:
            continue
        anyone, seats = rule.get("anyone"), [me]
        if rule.get("once") and older_holders and (anyone or placed.holder in older_holders):
            table.judged["rules left to the oldest copy"] += 1
            continue
        if when in ("round_start", "round_end"):
            seats = [me, *table.opponents(me)] if anyone else [placed.holder]
        for seat in seats:
            if placed in table.in_play and (anyone or seat == placed.holder) and not table.is_crowded:
                occasion = Occasion(placed.card, placed.named, placed, placed.turns)
                scope = Scope(table, seat, table.deck.numbers[placed.card], occasion=occasion, **words)
                keys = {"seat": seat, "card": placed.card, "holder": placed.holder, "when": when}
                yield Run(rule, scope, {"event": "in_play", **keys})
