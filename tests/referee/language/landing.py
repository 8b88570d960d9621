"""Landing what a card or a house rule does, in order."""

from referee.cards.expressions import evaluate
from referee.cards.kinds import COMPOSED
from referee.exchanges.effects import EFFECTS
from referee.language.scope import Scope
from referee.language.shares import allowed, shares_of
from referee.language.verbs import VERBS, pass_round


def land_all(table, parts):
    """Land printed parts and composed shares. The shares of one `pass` land together."""
    passes = []
    for part in parts:
        if passes and not (part.effect == "pass" and part.cast is passes[0].cast):
            pass_round(table, passes)
            passes = []
        if part.effect == "pass":
            passes.append(part)
        else:
            land(table, part)
    if passes:
        pass_round(table, passes)


def land(table, part):
    was_over = table.ending
    part.exchange, part.time = table.exchanges, table.exchange_began
    if part.is_remembered:
        table.landed.append(part)
    (VERBS if part.rule == COMPOSED else EFFECTS)[part.effect](table, part)
    if not was_over and table.ending in ("went_out", "terminator"):
        follow_house_rules(table, "going_out", table.ended_by)


def follow_house_rules(table, when, me):
    for name, rule in table.house_rules.get(when, ()):
        scope = Scope(table, me, rule.get("numbers", {}))
        applies = evaluate(rule.get("only_if") or 1, scope)
        if applies and (shares := allowed(table, shares_of(rule["effects"], scope))):
            table.settle()
            table.log.expect("house_rule", seat=me, rule=name)
            land_all(table, shares)
            table.judged["house rules applied"] += 1
            if not table.ending:  # or else the scoring of the hands may follow without a break
                table.settle()
