"""The whole text of a card or a house rule."""

from dataclasses import replace

from faceeater.simcore.game import actions
from faceeater.simcore.game.actions import Action as A
from faceeater.simcore.game.actions import Trait
from faceeater.simcore.game.card_names import with_titles
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.chances import can_hold
from faceeater.simcore.game.language.expression import Apply, Expression, Fact, facts_in
from faceeater.simcore.game.language.lowering import Mode, mentions_target
from faceeater.simcore.game.language.words import EXTREMES, SEATS, Op
from faceeater.simcore.game.limits import MAX_POINTS
from faceeater.simcore.game.ruleset import Ruleset
from faceeater.simcore.game.wording.caps import capped
from faceeater.simcore.game.wording.effects import AROUND_YOU, Narrator
from faceeater.simcore.game.wording.fine_print import fine_print
from faceeater.simcore.game.wording.moments import MAYBE_YOU, house_rule_text, in_order, in_play_texts
from faceeater.simcore.game.wording.natives import native_text
from faceeater.simcore.game.wording.phrases import Person, Speaker, rounded, sentence
from faceeater.simcore.game.wording.rules import rule_number
from faceeater.simcore.reading.words import listed

_MOMENTS = {
    A.DISCARD: "once you are down",
    A.STEAL_TURN: "during an opponent's turn",
    A.STEAL_JOKER: "when an opponent announces a Joker",
    A.LAST_CHANCE: "when an opponent is going out",
    A.ESCAPE: "when someone else has ended the round",
}
_OWN_TURN_RULINGS = {A.SWAP_SCORES: "soul_snatcher", A.TERMINATE: "terminator_timing"}
_PARTNERS = {A.ABDUCT: "Alien Probe", A.PROBE: "Alien Abduction"}
_ON_ANY_PLAYER = (A.TAKE_CARDS, A.SKIP, A.REVERSE_DOUBLE, A.FATE)
_NOT_DOWN = Apply(Op.NOT, (Fact("down", "me"),))
_NAMING = {"named_rank": "a rank", "named_card": "a Power Card"}


def card_text(card: Card, game: Ruleset) -> str:
    return with_titles(_card_text(card, game), game.cards)


def rule_text(rule: HouseRule, game: Ruleset) -> str:
    return with_titles(house_rule_text(rule, game), game.cards)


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
    texts += [*in_play_texts(card, game), *_in_hand(card, game)]
    return " ".join(texts) or "Does nothing under these rulings."


def _in_hand(card: Card, game: Ruleset) -> list[str]:
    if not card.definition.points_in_hand:
        return []
    tree = Narrator(Speaker(AROUND_YOU), card.numbers, game).tree(card.definition.points_in_hand)
    points = Speaker(AROUND_YOU).points(capped(tree, (-MAX_POINTS, MAX_POINTS), game.rules.rounds_per_game))
    subject = "each copy" if Fact("held") in facts_in(tree) else "it"
    texts = [] if card.lowered.modes else ["It is never played, and does not keep you from going out."]
    return [*texts, f"Left in your hand when it is scored, {subject} counts {points}."]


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
    in_turn = MAYBE_YOU if mode.own_turn else SEATS
    effects = (*mode.definition.effects, *mode.definition.extra_effects)
    dice = [die for effect in effects for die in effect.dice(card.numbers)]
    narrator = Narrator(Speaker(_people(mode)), card.numbers, game, in_turn, dice=dice)
    condition = narrator.tree(mode.definition.only_if or 1)
    if condition == 0:
        return "Cannot be played with these numbers."
    is_whole = mode.native is not None and (mode.definition.native or mode.native is A.JOKING)
    victim = "" if is_whole else narrator.relative(condition, "target")
    texts = _when(mode, 1 if victim else condition, narrator.speaker, game)
    if names := mode.definition.names_needed(card.definition.in_play, card.numbers):
        texts.append(f"Name {listed([_NAMING[word] for word in names])}.")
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
    rolled = [die for effect in mode.definition.effects for die in effect.dice(card.numbers)]
    if extras := replace(narrator, rolled=rolled).sentences(mode.definition.extra_effects):
        first = " and before you pick" if mode.native is A.POSSESS else ""
        texts.append(sentence(f"unless this card is stopped{first}, {in_order(extras)}"))
    read = (
        [key for key in mode.definition.native.numbers if key in card.numbers]
        if mode.definition.native
        else []
    )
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
    if mode.before_draw:
        limits.append("only on your turn, before your draw")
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
        asked = {fact.fact for fact in facts_in(condition) if fact.seat in (*MAYBE_YOU, *EXTREMES)}
        aside = ", not counting this card" if asked & {"cards", "power_cards", "holds"} else ""
        limits.append(f"only if {speaker.about(victim, 'target').condition(condition)}{aside}")
    texts = [f"Play {', and '.join(limits)}."] if limits else []
    if mode.is_final:
        texts.append("Nothing can answer it.")
    if ruling == "after_scoring" and not mode.own_turn:
        texts.append("It may be played even after the hands are scored.")
    return texts


def _effects(mode: Mode, narrator: Narrator, game: Ruleset, victim: str) -> list[str]:
    """`victim` says which opponents may be chosen, as in "who is down"."""
    effects = mode.definition.effects
    texts = narrator.sentences(effects) or ["it does nothing with these numbers"]
    if mentions_target(mode.definition, narrator.numbers) and mode.native in (None, *actions.TARGETED):
        opens_on_it = "target" in (effects[0].who, effects[0].to) and texts[0].count("that opponent") == 1
        opens_on_it &= effects[0].verb != "take_meld"  # "one of one opponent's melds"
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
