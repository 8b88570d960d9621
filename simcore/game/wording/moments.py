"""What happens by itself at some moment, in words: a house rule, or the rules of a card in play."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.definition import Effect, InPlayRule, Numbers
from faceeater.simcore.game.language.expression import rolls_in
from faceeater.simcore.game.language.words import ON_ARRIVAL, SEATS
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
    **dict.fromkeys(("picked_up", "melded", "laid_off"), (*MAYBE_YOU, "holder", "owner")),
    **dict.fromkeys(("attacked", "played", "drawn"), SEATS),
}
_SUBJECTS = {"targeted": "the attacking card", "attacked": "the attacking card", "melded": "its lowest card"}
_LONGEST_LIST = 200  # characters of effects in one sentence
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
    opening = (_moment(rule.when, YOU) or "at all times") if is_yours else _OF_THE_TABLE[rule.when]
    left = "your left" if is_yours else "the first player's left"
    texts = _rule(rule, rule.numbers, Narrator(speaker, rule.numbers, game), opening, left)
    return " ".join(texts) or "Does nothing with these numbers."


def in_play_texts(card: Card, game: Ruleset) -> Iterator[str]:
    """A card that only ever lies before its player speaks to them."""
    holder = YOU if _stays_with_its_player(card.definition.all_effects()) else _HOLDER
    lead = "while it is in play, "
    if card.definition.acts_when_drawn:
        yield from _arrival_texts(card, game)
    for rule in (rule for rule in card.definition.in_play if rule.when not in ON_ARRIVAL):
        me = _THAT_PLAYER if rule.anyone else holder
        narrator = Narrator(Speaker(around(me, holder), is_in_play=True), card.numbers, game)
        moment = _moment(rule.when, _ANYONE if rule.anyone else holder)
        opening = lead + moment if moment else "while it is in play"
        if texts := _rule(rule, card.numbers, narrator, opening, f"{me.possessive} left"):
            lead = ""
            yield from (_named(text, card) for text in texts) if _tells_of_another_card(texts) else texts
            if rule.once:
                yield f"Further copies {'' if rule.anyone else 'before the same player '}do not repeat this."


def _tells_of_another_card(texts: Sequence[str]) -> bool:
    return any(re.search("(turned|that|attacking|lowest) card", text) for text in texts)


def _named(text: str, card: Card) -> str:
    """Beside another card, "this card" and "its holder" could be taken for that."""
    return re.sub("[Tt]his card", lambda _: card.title, re.sub("(?:([Ii])ts) holder", _the_holder, text))


def _the_holder(found: re.Match[str]) -> str:
    return "The holder" if found[1] == "I" else "the holder"


def _arrival_texts(card: Card, game: Ruleset) -> Iterator[str]:
    rules = card.definition.in_play
    is_spent = all(rule.when in ON_ARRIVAL for rule in rules)
    yield f"As soon as you get this card, {'show it' if is_spent else 'lay it face up in front of you'}."
    narrator = Narrator(Speaker(around(YOU, YOU), is_in_play=True), card.numbers, game)
    for rule in (rule for rule in rules if rule.when in ON_ARRIVAL):
        yield from _rule(rule, card.numbers, narrator, _moment(rule.when, YOU), "your left")
    removals = [effect for effect in card.definition.all_effects() if effect.form == "remove_itself"]
    if is_spent and all(effect.only_if for effect in removals):
        yield "If it is still there, discard it." if removals else "Then discard it."
    if all(rule.when != "dealt" for rule in rules):
        yield "If it is dealt to you, only draw another card, and shuffle it back into the deck."


def in_order(texts: list[str]) -> str:
    """One sentence, in which no condition reaches past its own effect."""
    joined = texts[0]
    for earlier, text in pairwise(texts):
        if text.startswith("otherwise"):
            joined += f"; {text}"
        elif _is_conditional(earlier) and not text.startswith(
            ("if ", "on a ")
        ):  # a new condition makes a break
            joined += f"; then, either way, {text}"
        else:
            joined += f"; then {text}"
    return joined


def _is_conditional(text: str) -> bool:
    return text.removeprefix("counting afresh, ").startswith(("if ", "for ", "on a ", "otherwise"))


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
        "round_start": "after each deal" + (", for each player" if who == _ANYONE else ""),
        "targeted": f"when an attack is about to land on {who.name}",
        "played": f"after {who.does('play')} a Power Card, not as an answer",
        "picked_up": f"when {who.does('take')} the top discard",
        "melded": f"for each new meld that {who.does('lay')}",
        "laid_off": f"for each card that {who.does('lay off')}",
        "discarded": f"after {who.possessive} discard has ended the turn",
        "always": "for each player" if who == _ANYONE else "",
        "drawn": "at once",
        "dealt": "if it is dealt to you",
    }[when]


def _rule(
    rule: HouseRule | InPlayRule, numbers: Numbers, narrator: Narrator, opening: str, left: str
) -> list[str]:
    """Its sentences; none if it does nothing."""
    condition = narrator.tree(rule.only_if or 1)
    rolled = rolls_in(condition)
    dice = [*rolled, *(die for effect in rule.effects for die in effect.dice(numbers))]
    narrator = replace(narrator, in_turn=_IN_TURN.get(rule.when, ()), dice=dice, rolled=rolled)
    speaker = replace(narrator.speaker, card=_SUBJECTS.get(rule.when, "that card"))
    narrator = replace(narrator, when=rule.when, speaker=speaker)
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
    is_simple = len(texts) == 1 and not _is_conditional(texts[0])
    notes = fine_print(rule.effects, [rule.only_if or 1], numbers, left, is_rule=True)
    if len(texts) > 1 and (len(in_order(texts)) > _LONGEST_LIST or any(map(_is_conditional, texts[1:]))):
        opening += "" if isinstance(condition, int) else ", all of this happens"
    else:
        texts = [in_order(texts)]
    return list(map(sentence, [f"{opening}{',' if is_simple else ':'} {texts[0]}", *texts[1:], *notes]))
