"""The whole text of a card or a house rule."""

from dataclasses import replace
from typing import TYPE_CHECKING

from faceeater.simcore.game import actions
from faceeater.simcore.game.actions import Action as A
from faceeater.simcore.game.language.chances import can_hold, span
from faceeater.simcore.game.language.compiler import JOKING_AT_TWO, ways_at
from faceeater.simcore.game.language.definition import Numbers
from faceeater.simcore.game.language.expression import Apply, Expression, Fact, resolve
from faceeater.simcore.game.language.lowering import Way, lower, mentions_target, number_bounds
from faceeater.simcore.game.language.program import Op
from faceeater.simcore.game.wording.effects import AROUND_THE_CALLER, AROUND_YOU, Narrator
from faceeater.simcore.game.wording.natives import native_text
from faceeater.simcore.game.wording.phrases import Person, Speaker, sentence, signed
from faceeater.simcore.game.wording.table import Table

if TYPE_CHECKING:
    from faceeater.simcore.game.cards import Card
    from faceeater.simcore.game.house_rules import HouseRule

_MOMENTS = {
    A.DISCARD: "once you are down",
    A.STEAL_TURN: "during an opponent's turn",
    A.STEAL_JOKER: "when an opponent announces a Joker",
    A.LAST_CHANCE: "when an opponent is going out",
    A.ESCAPE: "when someone else has ended the round",
}
_OWN_TURN_RULINGS = {A.SWAP_SCORES: "soul_snatcher", A.TERMINATE: "terminator_timing"}
_PARTNERS = {A.ABDUCT: "Alien Probe", A.PROBE: "Alien Abduction"}
_WHEN = {
    "game_start": "at the start of the game",
    "round_start": "at the start of each round",
    "turn_start": "at the start of your turn",
    "set_down": "when you set down",
    "going_out": "when you go out",
    "round_end": "after each round is scored",
}
_NOT_DOWN = Apply(Op.NOT, (Fact("down", "me"),))
_OF_ONE_SEAT = ("turn_start", "set_down", "going_out")


def card_text(card: "Card", table: Table) -> str:
    if card.blank:
        return "Blank: does nothing."
    if not card.is_power:
        worth = Speaker(AROUND_YOU).number(resolve("points", _with_their_signs(card)))
        use = (
            "Stands for any card in a meld"
            if card.name == "Joker"
            else "You may discard it only once you are down"
        )
        return f"{use}. Left in your hand, it counts {worth}."
    ways = ways_at(card, table.players, table.rulings)
    if table.rules.rounds_per_game == 1:
        ways = [way for way in ways if way.native is not A.FUTURE_SHAFT]
    texts = [_way_text(way, card, table) for way in ways]
    if len(texts) > 1:
        texts = _choice(texts)
    if table.players is None and any(way.native in JOKING_AT_TWO for way in ways):
        texts.append("With two players it is a You Must Be Joking.")
    return " ".join(texts) or "Does nothing under these rulings."


def rule_text(rule: "HouseRule", table: Table) -> str:
    if not rule.enabled:
        return "Switched off."
    speaker = Speaker(AROUND_YOU if rule.when in _OF_ONE_SEAT else AROUND_THE_CALLER)
    narrator = Narrator(speaker, rule.numbers, bool(table.rulings["lost_turns_tick"]))
    condition = narrator.tree(rule.only_if or 1)
    texts = narrator.sentences(rule.effects)
    if condition == 0 or not texts:
        return "Does nothing with these numbers."
    opening = _WHEN[rule.when] + (
        "" if isinstance(condition, int) else f", if {speaker.condition(condition)}"
    )
    is_simple = len(texts) == 1 and not texts[0].startswith(("if ", "for "))
    return sentence(f"{opening}{',' if is_simple else ':'} {'; then '.join(texts)}")


def _choice(texts: list[str]) -> list[str]:
    """The modes, numbered. A limit that they all share is said once."""
    first = texts[0].partition(". ")[0] + ". "
    shared = first if first.startswith("Play only") and all(text.startswith(first) for text in texts) else ""
    numbered = (f"({place}) {text.removeprefix(shared)}" for place, text in enumerate(texts, 1))
    return [f"{shared}Choose one.", *numbered]


def _way_text(way: Way, card: "Card", table: Table) -> str:
    people = AROUND_YOU | {"target": Person("your opponent")} if way.native is A.JOKING else AROUND_YOU
    narrator = Narrator(Speaker(people), _with_their_signs(card), bool(table.rulings["lost_turns_tick"]))
    condition = narrator.tree(way.mode.only_if or 1)
    if condition == 0:
        return "Cannot be played with these numbers."
    is_whole = way.native is not None and (way.mode.native or way.native is A.JOKING)
    victim = "" if is_whole else narrator.relative(condition, "target")
    texts = _when(way, 1 if victim else condition, narrator.speaker, table)
    if way.native is not None and is_whole:
        numbers = {key: narrator.tree(key) for key in narrator.numbers}
        if way.native is A.TERMINATE and not can_hold(Apply(Op.AND, (condition, _NOT_DOWN))):
            numbers["points"] = 0  # they are scored only if nobody is down
        texts.append(native_text(way.native, numbers, table, narrator.speaker))
    else:
        texts += _effects(way, narrator, table, victim)
    if extras := narrator.sentences(way.mode.extra_effects):
        texts.append(sentence(f"unless this card is stopped, {'; then '.join(extras)}"))
    return " ".join(texts)


def _with_their_signs(card: "Card") -> Numbers:
    """The card's numbers, where a printed one that might cross zero says that it does not."""
    numbers, lowered = dict(card.numbers), lower(card.definition, card.numbers)
    for key, model in (lowered.models if card.is_power else {"points": card.name}).items():
        if isinstance(numbers.get(key), str):
            (low, high), (least, most) = number_bounds(key, model), span(resolve(key, card.numbers))
            if least < low >= 0 or most > high == 0:
                numbers[key] = f"min({numbers[key]}, 0)" if high == 0 else f"max({numbers[key]}, {low})"
    return numbers


def _when(way: Way, condition: Expression, speaker: Speaker, table: Table) -> list[str]:
    """When the card may be played, if that is not at any time and its effects do not say."""
    is_composed = way.native is None
    moment = way.moment if is_composed else way.native
    ruling = table.rulings[_OWN_TURN_RULINGS[moment]] if moment in _OWN_TURN_RULINGS else ""
    limits = []
    if (way.own_turn and way.native not in actions.ON_OWN_TURN) or ruling == "own_turn":
        limits.append("only on your turn")
    if is_composed and way.is_answer:
        limits.append("when you are attacked" + f" and {way.mode.timing} could answer" * (moment is not None))
    elif is_composed and moment in _MOMENTS:
        limits.append(f"only {_MOMENTS[moment]}")
    elif moment is A.TIME_WARP and way.mode.effects[0].verb == "future_shaft":
        limits.append("only in the last round")
    if not isinstance(condition, int):
        victim = Person("the opponent that you choose", "the chosen opponent's")
        limits.append(f"only if {speaker.about(victim, 'target').condition(condition)}")
    texts = [f"Play {', and '.join(limits)}."] if limits else []
    if ruling == "after_scoring" and not way.own_turn:
        texts.append("It may be played even after the hands are scored.")
    return texts


def _effects(way: Way, narrator: Narrator, table: Table, victim: str) -> list[str]:
    """`victim` says which opponents may be chosen, as in "who is down"."""
    deeds = way.mode.effects
    narrator = replace(narrator, target_is_each=way.native is not None)
    texts = narrator.sentences(deeds) or ["it does nothing with these numbers"]
    if mentions_target(way.mode, narrator.numbers) and way.native in (None, *actions.TARGETED):
        opens_on_it = "target" in (deeds[0].who, deeds[0].to) and texts[0].count("that opponent") == 1
        if opens_on_it and not deeds[0].only_if and "target" not in way.mode.only_if:
            texts[0] = texts[0].replace("that opponent", "one opponent")
        else:
            texts.insert(0, f"choose an opponent {victim}".strip())
    if way.native in _PARTNERS:
        texts.append(
            f"with {_PARTNERS[way.native]} it is an Alien Invasion instead: every opponent scores "
            f"{signed(table.rules.invasion_points)}, and the turn is yours"
        )
    if A.REAP in (way.native, way.model) and any(deed.verb == "afflict" for deed in deeds):
        texts.append("Rejuvenator cures it too")
    return list(map(sentence, texts))
