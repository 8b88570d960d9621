"""What happens by itself at some moment, in words: a house rule, or the rules of a card in play."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.definition import Effect, InPlayRule, Numbers
from faceeater.simcore.game.language.expression import rolls_in
from faceeater.simcore.game.language.words import SEATS
from faceeater.simcore.game.ruleset import Ruleset
from faceeater.simcore.game.wording.effects import AROUND_THE_CALLER, AROUND_YOU, Narrator, around
from faceeater.simcore.game.wording.fine_print import depends_on_scores, fine_print
from faceeater.simcore.game.wording.phrases import YOU, Person, Speaker, sentence

MAYBE_YOU = ("me", "leader", "trailer", "everyone")

_OF_THE_TABLE = {
    "game_start": "at the start of the game",
    "round_start": "at the start of each round",
    "round_end": "after each round is scored",
}
_SCORED_BY_THEN = {
    "turn_start": ", after any Afflictions",
    "set_down": ", after any bonus",
    "going_out": ", after the bonus and before hands are scored",
}
# The seats whose turn may then be under way.
_IN_TURN = {
    "turn_start": (*MAYBE_YOU, "holder", "owner"),
    "set_down": (*MAYBE_YOU, "holder", "owner"),
    "attacked": SEATS,
}
_HOLDER, _ANYONE, _THAT_PLAYER = (
    Person("its holder"),
    Person("any player", "each player's"),
    Person("that player"),
)


def house_rule_text(rule: HouseRule, game: Ruleset) -> str:
    if not rule.enabled:
        return "Switched off."
    is_yours = rule.when not in _OF_THE_TABLE
    speaker = Speaker(AROUND_YOU if is_yours else AROUND_THE_CALLER)
    opening = _moment(rule.when, YOU) if is_yours else _OF_THE_TABLE[rule.when]
    left = "your left" if is_yours else "the first player's left"
    texts = _rule(rule, rule.numbers, Narrator(speaker, rule.numbers, game), opening, left)
    return " ".join(texts) or "Does nothing with these numbers."


def in_play_texts(card: Card, game: Ruleset) -> Iterator[str]:
    """A card that only ever lies before its player speaks to them."""
    holder = YOU if _stays_with_its_player(card.definition.all_effects()) else _HOLDER
    lead = "while it is in play, "
    for rule in card.definition.in_play:
        me = _THAT_PLAYER if rule.anyone else holder
        narrator = Narrator(Speaker(around(me, holder), is_in_play=True), card.numbers, game)
        opening = lead + _moment(rule.when, _ANYONE if rule.anyone else holder)
        if texts := _rule(rule, card.numbers, narrator, opening, f"{me.possessive} left"):
            lead = ""
            yield from texts


def in_order(texts: list[str]) -> str:
    """One sentence, in which no condition reaches past its own effect."""
    joined = texts[0]
    for earlier, text in pairwise(texts):
        is_conditional = earlier.removeprefix("counting afresh, ").startswith(("if ", "for "))
        needs_a_break = is_conditional and not text.startswith("if ")  # a new condition makes its own
        joined += f"; then, either way, {text}" if needs_a_break else f"; then {text}"
    return joined


def _stays_with_its_player(effects: Sequence[Effect]) -> bool:
    return all(effect.who == "me" for effect in effects if effect.verb == "place")


def _moment(when: str, who: Person) -> str:
    return {
        "turn_start": f"at the start of {who.possessive} turn",
        "turn_end": f"at the end of {who.possessive} turn",
        "set_down": f"when {who.does('set down')}",
        "going_out": f"when {who.name} {'go' if who == YOU else 'goes'} out",
        "attacked": f"when an attack has landed on {who.name}",
        "round_end": "after the round is scored" + (", for each player" if who == _ANYONE else ""),
    }[when]


def _rule(
    rule: HouseRule | InPlayRule, numbers: Numbers, narrator: Narrator, opening: str, left: str
) -> list[str]:
    """Its sentences; none if it does nothing."""
    condition = narrator.tree(rule.only_if or 1)
    rolled = rolls_in(condition)
    dice = [*rolled, *(die for effect in rule.effects for die in effect.dice(numbers))]
    narrator = replace(narrator, in_turn=_IN_TURN.get(rule.when, ()), dice=dice, rolled=rolled)
    narrator = replace(narrator, is_before_draw=rule.when == "turn_start")
    texts = narrator.sentences(rule.effects)
    if condition == 0 or not texts:
        return []
    if depends_on_scores(rule.effects, rule.only_if or 1, numbers):
        opening += _SCORED_BY_THEN.get(rule.when, "")
    if rolled:
        words = narrator.knowing(rolled).speaker.condition(condition)
        opening += f", {narrator.order_to_roll(rolled)}, and if {words}"
    elif not isinstance(condition, int):
        opening += f", if {narrator.speaker.condition(condition)}"
    is_simple = len(texts) == 1 and not texts[0].startswith(("if ", "for "))
    notes = fine_print(rule.effects, [rule.only_if or 1], numbers, left, is_rule=True)
    return list(map(sentence, [f"{opening}{',' if is_simple else ':'} {in_order(texts)}", *notes]))
