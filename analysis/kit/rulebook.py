"""How to play a scenario: rulebook.toml, filled in with the words of its cards, rules and rulings."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from faceeater.analysis.kit.faces import RANK_POINTS, Face, Kind, Timing, fullest
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.card_names import with_titles
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.words import NAMED
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.game.table_sizes import sizes_by_value, sizes_text
from faceeater.simcore.game.wording.phrases import counted
from faceeater.simcore.game.wording.rules import rule_sentences
from faceeater.simcore.reading.words import listed
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.scenario import Scenario

_NAME = re.compile(r"\{(if )?([\w.]+)\}")
_NOUNS = {
    Kind.REGULAR: "regular card",
    Kind.JOKER: "Joker",
    Kind.FACEEATER: "FaceEater",
    Kind.POWER: "Power Card",
}


class Sentence(NamedTuple):
    """Words to print as they are. `changed` if the printed game has it otherwise."""

    text: str
    changed: bool = False


class Passage(NamedTuple):
    lead: Sentence
    sentences: Sequence[Sentence]


class Chapter(NamedTuple):
    title: str
    passages: Sequence[Passage]


def rulebook(
    scenario: Scenario, faces: Sequence[Face], added: Sequence[Face], removed: Sequence[Face]
) -> list[Chapter]:
    """`added` and `removed` are for a deck that is made from the printed one."""
    printed = Scenario(players=scenario.players)
    names = _card_names(fullest(scenario), faces) | _rule_names(scenario, printed)
    template = tomllib.loads(files(__package__).joinpath("rulebook.toml").read_text("utf-8"))
    chapters = {"Making up the deck": list(_exchange(added, removed))}
    chapters |= {
        title: list(_passages(passages, names, scenario.cards)) for title, passages in template.items()
    }
    chapters["The game"] += _to_take_out(scenario)
    chapters["The call"] += _calls(scenario, printed)
    chapters["What is different"][:0] = _other_rules(scenario, printed)
    if not (added or removed):
        chapters["What is different"] += _other_cards(faces, printed)
    return [Chapter(title, passages) for title, passages in chapters.items() if passages]


def _passages(
    templates: Mapping[str, str], names: Mapping[str, Sentence], cards: Sequence[Card]
) -> Iterator[Passage]:
    for template, lines in templates.items():
        if lead := _filled(template, names, cards):
            sentences = (_filled(line, names, cards) for line in lines.splitlines())
            yield Passage(lead, list(filter(None, sentences)))


def _filled(line: str, names: Mapping[str, Sentence], cards: Sequence[Card]) -> Sentence | None:
    used = [name for _, name in _NAME.findall(line)]
    if not all(name in names for name in used):
        return None
    prose = [with_titles(words, cards) for words in _NAME.split(line)[:: _NAME.groups + 1]]
    values = ["" if is_condition else names[name].text for is_condition, name in _NAME.findall(line)]
    text = "".join(words + value for words, value in zip(prose, [*values, ""], strict=True))
    return Sentence(text, any(names[name].changed for name in used))


def _card_names(scenario: Scenario, faces: Sequence[Face]) -> dict[str, Sentence]:
    titles = {face.name: face.title for face in faces}
    cards = [card for card in scenario.cards if card.copies]
    modes = {card.name: card.modes_at(scenario.players, scenario.rulings) for card in cards}
    # An action goes by the card for which it comes first, and that does least else.
    uses = sorted(
        (place, len(own), titles[name], mode.native)
        for name, own in modes.items()
        for place, mode in enumerate(own)
        if mode.native is not None
    )
    by_action = {action: title for _, _, title, action in reversed(uses)}
    copies = Counter(face.kind for face in faces for _ in range(face.copies))

    def titles_of(*actions: Action) -> list[str]:
        return [by_action[action] for action in actions if action in by_action]

    combining = titles_of(Action.ANNIHILATE, Action.PROBE, Action.ABDUCT, Action.COLLECT)
    open_answers = titles_of(Action.CANCEL, Action.TRUMP, Action.FLIP, Action.SALT, Action.SKIP)
    words = {action.name: title for action, title in by_action.items()} | {
        "deck": listed([counted(copies[kind], noun) for kind, noun in _NOUNS.items()]),
        "hand_points": listed(list(_hand_points(faces))),
        "combining": listed(["regular penalties", *combining], "or"),
        "open_answers": listed([*open_answers, "a steal"], "or"),
        "beyond_new_answers": listed(titles_of(Action.TERMINATE, Action.VOID, Action.ZOMBIFY), "or"),
    }
    new = [mode for own in modes.values() for mode in own if mode.native is None]
    designs: list[Card | HouseRule] = [
        *(card for card in cards if not card.blank),
        *(rule for rule in scenario.house_rules if rule.enabled),
    ]
    effects = [(effect, design.numbers) for design in designs for effect in design.definition.all_effects()]
    return {name: Sentence(text) for name, text in words.items() if text} | _those_that_hold(
        placing=any(effect.verb == "place" for effect, _ in effects)
        or any(c.definition.in_play for c in cards),
        choices=any(effect.optional for effect, _ in effects),
        bans=any(effect.verb == "forbid" for effect, _ in effects),
        dice=any(die.sides for effect, numbers in effects for die in effect.dice(numbers)),
        naming=any(effect.mentions(word, numbers) for effect, numbers in effects for word in NAMED),
        direction=any(effect.verb == "change_direction" for effect, _ in effects),
        blanks=any(card.blank for card in cards),
        jokers=any(face.kind is Kind.JOKER and Timing.MELD in face.timings for face in faces),
        extra_effects=any(mode.definition.extra_effects for own in modes.values() for mode in own),
        new_effects=bool(new),
        new_answers=any(mode.is_answer for mode in new),
    )


def _hand_points(faces: Sequence[Face]) -> Iterator[str]:
    for points, group in groupby(RANK_POINTS, RANK_POINTS.get):
        first, *others = group
        yield f"{points} for each {first} to {others[-1]}" if others else f"{points} for each {first}"
    for face in faces:
        if face.kind is not Kind.REGULAR and face.in_hand != 0:
            points_said = "what it says" if face.in_hand is None else f"{face.in_hand:,}"
            yield f"{points_said} for {face.title}"
    yield "nothing for the rest"


def _rule_names(scenario: Scenario, printed: Scenario) -> dict[str, Sentence]:
    rules, rulings = scenario.rules, scenario.rulings
    names = {
        f"rules.{key}": Sentence(text, rules.written()[key] != printed.rules.written()[key])
        for key, text in rule_sentences(rules).items()
    }
    for ruling in RULINGS:
        value = rulings[ruling.key]
        names[f"rulings.{ruling.key}"] = Sentence(
            with_titles(ruling.meanings[value], scenario.cards), value != ruling.default
        )
    several_calls = len(scenario.calls) > 1
    return names | _those_that_hold(
        target_score=bool(rules.written()["target_score"]),
        starting_scores=bool(rules.starting_scores),
        turns_before_out=bool(rules.written()["turns_before_out"]),
        shaftings=not rules.turns_before_out,
        house_rules=any(rule.enabled for rule in scenario.house_rules),
        one_call=not several_calls,
        several_calls=several_calls,
        calls_in_order=several_calls and rules.call_order == "in_order",
        calls_chosen=several_calls and rules.call_order == "chosen",
        pickup_helps=rulings["discard_pickup"] == "helps",
        reshuffles=rulings["empty_deck"] != "end_round",
    )


def _those_that_hold(**conditions: bool) -> dict[str, Sentence]:
    return {name: Sentence("") for name, holds in conditions.items() if holds}


def _calls(scenario: Scenario, printed: Scenario) -> Iterator[Passage]:
    for number, call in enumerate(scenario.calls, 1):
        lead = f"{number}. {call.text.capitalize()}" if len(scenario.calls) > 1 else call.text.capitalize()
        limits = [
            f"any number of {kind.word}s" if most is None else kind.counted(most)
            for kind, most in zip(MeldKind, call.limits(scenario.players, scenario.rulings), strict=True)
        ]
        limits.sort(key=lambda limit: limit.startswith("no "))
        allowed = Sentence(f"In all you may lay {listed(limits)}.")
        yield Passage(Sentence(lead, scenario.calls != printed.calls), [allowed])


def _other_rules(scenario: Scenario, printed: Scenario) -> Iterator[Passage]:
    own_texts = {rule.name: rule.label.text for rule in scenario.house_rules}
    for change in changes_between(printed, scenario):
        if change.kind == "house_rule":
            lead, text = f"House rule: {change.name}", own_texts[change.name] or change.new
            yield Passage(Sentence(lead, changed=True), [Sentence(text)])
        elif change.kind in ("rule", "ruling"):
            lead, text = (with_titles(words, scenario.cards) for words in (change.name, change.new))
            yield Passage(Sentence(lead, changed=True), [Sentence(text)])


def _to_take_out(scenario: Scenario) -> list[Passage]:
    """The kit has the most copies that any size of table needs."""
    varying = [card for card in scenario.cards if card.copies_by_size]

    def spare_at(players: int) -> str:
        spare = {card.title: max(card.sizes_by_copies) - card.at(players).copies for card in varying}
        return ", ".join(f"{title} ({copies})" for title, copies in spare.items() if copies)

    sentences = [
        Sentence(f"With {sizes_text(sizes)} players, take out {spare}.", changed=True)
        for spare, sizes in sizes_by_value(spare_at).items()
        if spare
    ]
    return [Passage(Sentence("By the number of players"), sentences)] if sentences else []


def _other_cards(faces: Sequence[Face], printed: Scenario) -> Iterator[Passage]:
    usual = {card.name: card.copies for card in printed.cards}
    in_deck = {face.name for face in faces}
    recounted = [face for face in faces if usual.get(face.name, face.copies) != face.copies]
    yield from _list("New cards", [face.title for face in faces if face.change == "new"])
    yield from _list("Changed cards", [face.title for face in faces if face.change == "changed"])
    yield from _list("More or fewer copies", _with_copies(recounted))
    yield from _list("Not in the deck", [name for name in usual if name not in in_deck])


def _exchange(added: Sequence[Face], removed: Sequence[Face]) -> Iterator[Passage]:
    yield from _list("Take out of the printed deck", _with_copies(removed))
    yield from _list("Put in", _with_copies(added))
    if added:
        sleeves = "Sleeve every card, with a spare one behind each slip."
        rest = "For what answers a card that is not on a slip, see the printed game's own guide."
        yield Passage(Sentence("Slips"), [Sentence(sleeves), Sentence(rest)])


def _with_copies(faces: Sequence[Face]) -> list[str]:
    return [f"{face.title} ({face.copies})" for face in faces]


def _list(lead: str, titles: Sequence[str]) -> Iterator[Passage]:
    if titles:
        yield Passage(Sentence(lead), [Sentence(f"{', '.join(titles)}.")])
