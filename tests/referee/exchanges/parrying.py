"""The moment `targeted`, at which rules may change an attack that is about to land."""

from dataclasses import replace

from referee.cards import kinds
from referee.cards.expressions import evaluate
from referee.exchanges.chain import fall_together, numbers_with
from referee.exchanges.changes import changes_of
from referee.exchanges.effects import pending_points
from referee.language.landing import land_all, tell_rule
from referee.language.rules import rules_at
from referee.language.shares import allowed, shares_of


def follow_targeted(table, play, parts):
    for seat in [*table.opponents(play.seat), play.seat]:
        for run in rules_at(table, "targeted", seat, card=play.mode.card):
            if not (attack := first_attack(parts, seat)):
                break
            follow_parry(table, run, attack, parts)


def first_attack(parts, seat):
    """The first that is pending on the seat, with all that goes with it."""
    for part in parts:
        is_pending = part.victim == seat and part.is_aimed_at_holder and not part.gone
        if is_pending and part.rule not in kinds.AGAINST_EVERYONE:
            together = [parts[number] for number in numbers_with(part, parts)]
            return [each for each in together if each.is_aimed_at_holder and not each.gone]
    return []


def follow_parry(table, run, attack, parts):
    pending = sum(pending_points(table, part) for part in attack)
    scope = replace(run.scope, attacker=attack[0].sender, pending=pending)
    if not evaluate(run.rule.get("only_if") or 1, scope):
        return
    shares = allowed(table, shares_of(run.rule["effects"], scope))
    changes = changes_of(run.rule["effects"], scope)
    if not (shares or changes):
        return
    tell_rule(table, run)
    if changes:
        table.log.expect("parry", seat=scope.me, card=scope.occasion.card, **changes.as_told)
        table.judged["attacks parried"] += 1
        for part in attack:
            changes.make(part)
        fall_together([part for part in attack if part.gone and part.is_composed], parts)
    land_all(table, shares)
