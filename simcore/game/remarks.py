"""What is legal in a card or a house rule, but probably not meant."""

from collections.abc import Iterator
from difflib import get_close_matches

from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.chances import can_hold
from faceeater.simcore.game.language.definition import Numbers
from faceeater.simcore.game.language.expression import Expression, Fact, resolve, substitute
from faceeater.simcore.game.language.lowering import modes_of
from faceeater.simcore.game.language.reader import native_meaning
from faceeater.simcore.game.printed import PRINTED
from faceeater.simcore.game.ruleset import Ruleset


def card_remarks(card: Card, game: Ruleset) -> Iterator[str]:
    numbers = card.whole_numbers
    if {"points", "points_if_down"} <= numbers.keys() and numbers["points_if_down"] > abs(numbers["points"]):
        yield (
            f"{card.name} now costs a player who is down more ({numbers['points_if_down']}) than one "
            f"who is not ({numbers['points']}). Its points_if_down is a number of its own."
        )
    if card.like is None and card.name not in PRINTED and not any(map(str.isdigit, card.name)):
        for printed in get_close_matches(card.name.title(), PRINTED, n=1, cutoff=0.88):
            yield f"{card.name} is a new card. To change the printed {printed}, spell its name so."
    yield from _unused(card.name, card.numbers, card.definition.numbers_used(card.numbers))
    is_bare_copy = card.like is None and card.name not in PRINTED and not card.definition.timing
    if is_bare_copy and [effect.verb for effect in card.definition.effects] == ["reverse"]:
        yield f'In {card.name}, {native_meaning("reverse")}. If that is meant, add timing = "answer".'
    digs = [effect for effect in card.definition.all_effects() if effect.verb == "dig"]
    if any(effect.count == 0 and not effect.only_looks for effect in digs):
        fix = 'For a look, add rest = "deck_top" or "reorder"'
        yield f"{card.name} digs for no card, which does nothing. {fix}."
    for index, rule in enumerate(card.definition.in_play, 1):
        if not _holds_here(rule.only_if, card.numbers, game):
            yield f'Rule {index} of {card.name} never applies in this scenario: "{rule.only_if}" never holds.'
    for mode in modes_of(card.definition):
        if not _holds_here(mode.definition.only_if, card.numbers, game):
            name = f"{card.name}, as {mode.definition.name}," if mode.definition.name else card.name
            yield f'{name} can never be played in this scenario: "{mode.definition.only_if}" never holds.'


def rule_remarks(rule: HouseRule, game: Ruleset) -> Iterator[str]:
    yield from _unused(rule.name, rule.numbers, rule.definition.numbers_used(rule.numbers))
    if rule.enabled and not _holds_here(rule.only_if, rule.numbers, game):
        yield f'{rule.name} never applies in this scenario: "{rule.only_if}" never holds.'


def _unused(name: str, numbers: Numbers, used: set[str]) -> list[str]:
    return [f'Nothing in {name} uses its number "{key}".' for key in numbers if key not in used]


def _holds_here(condition: str, numbers: Numbers, game: Ruleset) -> bool:
    rounds = game.rules.rounds_per_game
    known: dict[Expression, Expression] = {
        Fact("rounds"): rounds,
        Fact("players"): game.players,
    }
    return not condition or can_hold(substitute(resolve(condition, numbers), known), rounds)
