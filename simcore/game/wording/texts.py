"""The whole text of a card or a house rule."""

from itertools import pairwise

from faceeater.simcore.game import actions
from faceeater.simcore.game.actions import Action as A
from faceeater.simcore.game.actions import Trait
from faceeater.simcore.game.card_names import with_titles
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.chances import can_hold
from faceeater.simcore.game.language.expression import Apply, Expression, Fact, facts_in
from faceeater.simcore.game.language.lowering import Mode, mentions_target
from faceeater.simcore.game.language.words import SEATS, Op
from faceeater.simcore.game.ruleset import Ruleset
from faceeater.simcore.game.wording.caps import capped
from faceeater.simcore.game.wording.effects import AROUND_THE_CALLER, AROUND_YOU, Narrator
from faceeater.simcore.game.wording.fine_print import depends_on_scores, fine_print
from faceeater.simcore.game.wording.natives import native_text
from faceeater.simcore.game.wording.phrases import Person, Speaker, rounded, sentence
from faceeater.simcore.game.wording.rules import rule_number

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
_SCORED_BY_THEN = {
    "turn_start": ", after any Afflictions",
    "set_down": ", after any bonus",
    "going_out": ", after the bonus and before hands are scored",
}
_MAYBE_YOU = ("me", "leader", "trailer", "everyone")
_ON_ANY_PLAYER = (A.TAKE_CARDS, A.SKIP, A.REVERSE_DOUBLE, A.FATE)
_NOT_DOWN = Apply(Op.NOT, (Fact("down", "me"),))
_OF_ONE_SEAT = ("turn_start", "set_down", "going_out")


def card_text(card: Card, game: Ruleset) -> str:
    return with_titles(_card_text(card, game), game.cards)


def rule_text(rule: HouseRule, game: Ruleset) -> str:
    return with_titles(_rule_text(rule, game), game.cards)


def _card_text(card: Card, game: Ruleset) -> str:
    if card.blank:
        return "Blank: does nothing."
    if not card.is_power:
        points = Speaker(AROUND_YOU).number(_printed_numbers(card, game)["points"])
        use = (
            "Stands for any card in a meld"
            if card.name == "Joker"
            else "You may discard it only once you are down"
        )
        return f"{use}. Left in your hand, it counts {points}."
    modes = card.modes_at(game.players, game.rulings)
    if game.rules.rounds_per_game == 1:
        modes = [mode for mode in modes if mode.native is not A.FUTURE_SHAFT]
    texts = [_mode_text(mode, card, game) for mode in modes]
    if len(texts) > 1:
        texts = _choice(texts)
    return " ".join(texts) or "Does nothing under these rulings."


def _rule_text(rule: HouseRule, game: Ruleset) -> str:
    if not rule.enabled:
        return "Switched off."
    is_yours = rule.when in _OF_ONE_SEAT
    speaker = Speaker(AROUND_YOU if is_yours else AROUND_THE_CALLER)
    narrator = Narrator(speaker, rule.numbers, game, in_turn=_MAYBE_YOU if is_yours else ())
    condition = narrator.tree(rule.only_if or 1)
    texts = narrator.sentences(rule.effects)
    if condition == 0 or not texts:
        return "Does nothing with these numbers."
    opening = _WHEN[rule.when]
    if depends_on_scores(rule.effects, rule.only_if or 1, rule.numbers):
        opening += _SCORED_BY_THEN.get(rule.when, "")
    if not isinstance(condition, int):
        opening += f", if {speaker.condition(condition)}"
    is_simple = len(texts) == 1 and not texts[0].startswith(("if ", "for "))
    left = "your left" if is_yours else "the first player's left"
    notes = fine_print(rule.effects, [rule.only_if or 1], rule.numbers, left)
    return " ".join(map(sentence, [f"{opening}{',' if is_simple else ':'} {_in_order(texts)}", *notes]))


def _in_order(texts: list[str]) -> str:
    """One sentence, in which no condition reaches past its own effect."""
    joined = texts[0]
    for earlier, text in pairwise(texts):
        joined += f"; then, either way, {text}" if earlier.startswith(("if ", "for ")) else f"; then {text}"
    return joined


def _choice(texts: list[str]) -> list[str]:
    """The modes, numbered. A limit or an extra effect that they all share is said once."""
    first = texts[0].partition(". ")[0] + ". "
    limit = first if first.startswith("Play only") and all(text.startswith(first) for text in texts) else ""
    last = "".join(texts[0].partition(" Unless this card is stopped, ")[1:])
    extra = last if all(text.endswith(last) for text in texts) else ""
    numbered = (f"({n}) {text.removeprefix(limit).removesuffix(extra)}" for n, text in enumerate(texts, 1))
    ending = [f"Whichever you choose: {extra[1].lower()}{extra[2:]}"] if extra else []
    return [f"{limit}Choose one.", *numbered, *ending]


def _mode_text(mode: Mode, card: Card, game: Ruleset) -> str:
    in_turn = _MAYBE_YOU if mode.own_turn else SEATS
    narrator = Narrator(Speaker(_people(mode)), card.numbers, game, in_turn)
    condition = narrator.tree(mode.definition.only_if or 1)
    if condition == 0:
        return "Cannot be played with these numbers."
    is_whole = mode.native is not None and (mode.definition.native or mode.native is A.JOKING)
    victim = "" if is_whole else narrator.relative(condition, "target")
    texts = _when(mode, 1 if victim else condition, narrator.speaker, game)
    numbers = _printed_numbers(card, game)
    if mode.native is None:
        texts += _effects(mode, narrator, game, victim)
    elif is_whole:
        if mode.native is A.TERMINATE and not can_hold(Apply(Op.AND, (condition, _NOT_DOWN))):
            numbers["points"] = 0  # they are scored only if nobody is down
        texts.append(native_text(mode.native, numbers, game, narrator.speaker))
    else:
        own = {key: tree for key, tree in numbers.items() if isinstance(card.numbers.get(key), str)}
        printed = Narrator(narrator.speaker, {**card.numbers, **own}, game, target_is_each=True)
        texts += _effects(mode, printed, game, victim)
    if extras := narrator.sentences(mode.definition.extra_effects):
        first = " and before you pick" if mode.native is A.POSSESS else ""
        texts.append(sentence(f"unless this card is stopped{first}, {_in_order(extras)}"))
    read = (
        [key for key in mode.definition.native.numbers if key in card.numbers]
        if mode.definition.native
        else []
    )
    effects = (*mode.definition.effects, *mode.definition.extra_effects)
    texts += map(
        sentence, fine_print(effects, [mode.definition.only_if or 1, *read], card.numbers, "your left")
    )
    return " ".join(texts)


def _people(mode: Mode) -> dict[str, Person]:
    """A printed card may be played on oneself, or against an attack on someone else."""
    people = dict(AROUND_YOU)
    if mode.native is not None:
        people["attacker"] = Person("the player that you answer", "the answered player's")
    if mode.native is A.JOKING:
        people["target"] = Person("your opponent")
    elif mode.native in _ON_ANY_PLAYER:
        people["target"] = Person("that player")
    return people


def _printed_numbers(card: Card, game: Ruleset) -> dict[str, Expression]:
    """The numbers that the card's printed modes read. Each is whole, and keeps its sign and limits."""
    rounds = game.rules.rounds_per_game
    return {
        key: capped(rounded(tree), card.bounds_of(key), rounds) for key, tree in card.lowered.numbers.items()
    }


def _when(mode: Mode, condition: Expression, speaker: Speaker, game: Ruleset) -> list[str]:
    """When the card may be played, if that is not at any time and its effects do not say."""
    is_composed = mode.native is None
    moment = mode.moment if is_composed else mode.native
    ruling = game.rulings[_OWN_TURN_RULINGS[moment]] if moment in _OWN_TURN_RULINGS else ""
    limits = []
    if (mode.own_turn and mode.native not in actions.ON_OWN_TURN) or ruling == "own_turn":
        limits.append("only on your turn, after your draw" if mode.own_turn else "only on your turn")
    if is_composed and mode.is_answer:
        limits.append(
            "when you are attacked" + f" and {mode.definition.timing} could answer" * (moment is not None)
        )
    elif is_composed and moment in _MOMENTS:
        limits.append(f"only {_MOMENTS[moment]}")
    elif moment is A.TIME_WARP and mode.definition.effects[0].verb == "future_shaft":
        limits.append("only in the last round")
    if not isinstance(condition, int):
        victim = Person("the opponent that you choose", "the chosen opponent's")
        asked = {fact.fact for fact in facts_in(condition) if fact.seat in _MAYBE_YOU}
        aside = ", not counting this card" if asked & {"cards", "power_cards"} else ""
        limits.append(f"only if {speaker.about(victim, 'target').condition(condition)}{aside}")
    texts = [f"Play {', and '.join(limits)}."] if limits else []
    if ruling == "after_scoring" and not mode.own_turn:
        texts.append("It may be played even after the hands are scored.")
    return texts


def _effects(mode: Mode, narrator: Narrator, game: Ruleset, victim: str) -> list[str]:
    """`victim` says which opponents may be chosen, as in "who is down"."""
    effects = mode.definition.effects
    texts = narrator.sentences(effects) or ["it does nothing with these numbers"]
    if mentions_target(mode.definition, narrator.numbers) and mode.native in (None, *actions.TARGETED):
        opens_on_it = "target" in (effects[0].who, effects[0].to) and texts[0].count("that opponent") == 1
        if opens_on_it and not effects[0].only_if and "target" not in mode.definition.only_if:
            texts[0] = texts[0].replace("that opponent", "one opponent")
        else:
            texts.insert(0, f"choose an opponent {victim}".strip())
    if mode.native in _PARTNERS:
        texts.append(
            f"with {_PARTNERS[mode.native]} it is an Alien Invasion instead: every opponent scores "
            f"{rule_number(game.rules, 'invasion_points')}, and the turn is yours"
        )
    if A.REAP in (mode.native, mode.model) and any(
        Trait.AFFLICTION in effect.row.traits for effect in effects
    ):
        texts.append("Rejuvenator cures it too")
    return list(map(sentence, texts))
