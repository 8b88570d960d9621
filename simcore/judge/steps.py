"""Reads the cards, melds and steps of a situation file. Whether a step is legal is for the engine to say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.card_names import REGULAR_NAME, find_card, known_card
from faceeater.simcore.game.cards import COLOURS, RANKS, Card
from faceeater.simcore.game.limits import MAX_SIDES
from faceeater.simcore.game.mentions import RANK_WORDS
from faceeater.simcore.judge.situation import Meld, Step
from faceeater.simcore.reading.values import read_bool, read_int, read_list, read_table
from faceeater.simcore.reading.words import located, match, name_key, plain, refuse, show
from faceeater.simcore.scenario.scenario import Scenario

MAX_LISTED = 1000  # cards in one list, or steps in one situation
LONGEST_NAME = 6  # words

# Each verb, and the keys that may go with it besides `seat`, `rolls` and `agree`.
VERBS = {
    "play": ("on", "as", "with", "to", "pick", "when", "rank", "named"),
    "answer": ("on", "as", "with", "to", "pick", "rank", "named"),
    "meld": ("with", "onto"),
    "lay_off": ("with", "onto"),
    "discard": ("from",),
    "end_turn": (),
    "negotiate": ("on",),
    "take": (),
    "shafting": (),
    "draw": (),
    "recall": (),
}
_KEYS = (
    "seat",
    *VERBS,
    "on",
    "as",
    "with",
    "to",
    "onto",
    "pick",
    "when",
    "from",
    "rank",
    "named",
    "rolls",
    "agree",
)
_MOMENTS = ("between_turns", "before_draw", "after_draw")
_KEY_ALIASES = {"melds": "meld", "set_down": "meld", "target": "on", "player": "seat", "roll": "rolls"}
_MODES = {
    "points": "points",
    "void": "void",
    "cure": "cure",
    "Alien Invasion": "Alien Invasion",
    "Invasion": "Alien Invasion",
    "Cancel a Discard 5 Cards": "Cancel",
    "Cancel Discard 5 Cards": "Cancel",
    "Cancel a d5": "Cancel",
    "Cancel Minus Score": "Cancel",
    "Cancel a Minus Score": "Cancel",
}
_CHOICES = {"refuse": "insist", "retarget": "switch", "accept": "withdraw"}
_RANK = "|".join(RANKS)
# After a card: "Joker as 7r", "Joker=7" or "Joker (7r)".
_MEANING = re.compile(
    rf"(?: as | ?= ?| ?\()(?:an? )?({_RANK})([{''.join(COLOURS)}]?)\b(?! set| straight| run)\)?",
    re.IGNORECASE,
)
_NAMED_MELD = re.compile(
    rf"(?:a )?(?:(?P<set>set) of|(?P<sequence>straight|run) from) (?P<rank>{_RANK})(?P<suffix>[a-z]?)",
    re.IGNORECASE,
)


def read_card(value: object, cards: Sequence[Card], where: str) -> str:
    """The exact name of a card, regular ones included."""
    if not isinstance(value, str):
        refuse(where, f'expected a card in quotes, such as "7r" or "Cancel"; got {show(value)}.')
    if name := _exact_name(value, cards):
        return name
    if re.fullmatch(r"(\d{1,2}|[jqkat])[a-z]?", name_key(value)):
        refuse(
            where,
            f"{show(value)} is no card. A regular card is a rank (2 to 10, J, Q, K, A) and a colour "
            f'({", ".join(COLOURS)}), such as "7r".',
        )
    return find_card(value, cards, where).name


def read_cards(value: object, cards: Sequence[Card], where: str) -> tuple[str, ...]:
    """Cards from a list, or from text such as "7r 7g Joker"."""
    entries = [value] if isinstance(value, str) else read_bounded(value, where)
    names: list[str] = []
    for entry in entries:
        names += _split(entry, cards, where) if isinstance(entry, str) else [read_card(entry, cards, where)]
    return tuple(names)


def read_bounded(value: object, where: str) -> list[Any]:
    """A list that is not absurdly long."""
    entries = read_list(value, where)
    if len(entries) > MAX_LISTED:
        refuse(where, f"expected at most {MAX_LISTED:,} entries, got {len(entries):,}.")
    return entries


def read_melds(value: object, cards: Sequence[Card], where: str) -> tuple[Meld, ...]:
    """Melds such as ["7r 7g 7b", "2r 5g 9b as set of 4"]. A list of single cards is one meld."""
    entries = [value] if isinstance(value, str) else read_bounded(value, where)
    melds = tuple(_read_meld(entry, cards, where) for entry in entries)
    if len(melds) > 1 and all(len(meld.cards) == 1 and meld.kind is None for meld in melds):
        return (_joined(melds),)
    return melds


def read_steps(value: object, scenario: Scenario) -> tuple[Step, ...]:
    """The steps."""
    steps = []
    for number, entry in enumerate(read_bounded(value, "steps"), start=1):
        with located(f"step {number}"):
            step = _read_step(entry, number, scenario)
            if step.onto is not None:
                step = replace(step, verb="lay_off")
            if step.verb == "lay_off" and (len(step.melds) > 1 or step.melds[0].kind is not None):
                refuse("lay_off", 'expected only cards, such as "8y" or "3r 2r".')
        steps.append(step)
    return tuple(steps)


def _read_step(entry: object, number: int, scenario: Scenario) -> Step:
    table = read_table(entry, _KEYS, aliases=_KEY_ALIASES)
    verbs = [key for key in table if key in VERBS]
    if len(verbs) != 1:
        found = f"it has {' and '.join(verbs)}" if verbs else "it has none"
        refuse("", f"a step needs exactly one of {', '.join(VERBS)}; {found}.")
    verb = verbs[0]
    for key in table:
        if key not in ("seat", "rolls", "agree", verb, *VERBS[verb]):
            refuse("", f'"{key}" does not go with "{verb}". Remove it, or make it part of another step.')
    if "seat" not in table and verb != "end_turn":
        refuse("", f"say who acts, as in {{ seat = 1, {verb} = ... }}.")
    if "to" in table and number == 1:
        refuse("to", "there is no earlier step to answer.")

    def optional_int(key: str, most: int) -> int | None:
        return read_int(table[key], key, 1, most) if key in table else None

    step = Step(
        verb,
        seat=optional_int("seat", scenario.players),
        on=optional_int("from" if verb == "discard" else "on", scenario.players),
        to=optional_int("to", number - 1),
        onto=optional_int("onto", MAX_LISTED),
        mode=_read_mode(table["as"], scenario.cards) if "as" in table else None,
        together=read_cards(table.get("with", []), scenario.cards, "with"),
        picks=read_cards(table.get("pick", []), scenario.cards, "pick"),
        when=match(table["when"], _MOMENTS, "moment", "when") if "when" in table else None,
        rank=match(str(table["rank"]), RANKS, "rank", "rank", RANK_WORDS) if "rank" in table else None,
        named=_read_named(table["named"], scenario.cards) if "named" in table else None,
        rolls=_read_numbers(table.get("rolls", []), "rolls", MAX_SIDES),
        agree=_read_numbers(table["agree"], "agree", scenario.players) if "agree" in table else None,
    )
    return _with_object(step, table[verb], scenario.cards)


def _read_named(value: object, cards: Sequence[Card]) -> str:
    card = find_card(value, cards, "named")
    if not card.is_power or card.blank:
        refuse("named", f"only a Power Card that is not blank can be named, and {card.name} is none.")
    return card.name


def _read_numbers(value: object, where: str, most: int) -> tuple[int, ...]:
    numbers = [value] if isinstance(value, int) else read_bounded(value, where)
    return tuple(read_int(number, where, 1, most) for number in numbers)


def _with_object(step: Step, value: object, cards: Sequence[Card]) -> Step:
    """The step with what its verb acts on."""
    verb = step.verb
    match verb:
        case "meld" | "lay_off":
            melds = read_melds(value, cards, verb)
            if not melds:
                refuse(verb, 'name the cards, as in ["7r 7g 7b"].')
            return replace(step, melds=melds)
        case "end_turn" | "shafting":
            if not read_bool(value, verb):
                refuse(verb, "expected true. Leave out a step that does not happen.")
            return step
        case "negotiate":
            choice = match(value, ("withdraw", "insist", "switch"), "reply", verb, _CHOICES)
            if (choice == "switch") != (step.on is not None):
                refuse(verb, '"switch" needs the new victim in "on", and the other replies take none.')
            return replace(step, choice=choice)
        case "draw":
            return replace(step, choice=match(value, ("discards",), "pile", verb, {"discard": "discards"}))
    if isinstance(value, str) and name_key(value) == name_key("Alien Invasion") and verb == "play":
        together = tuple(card for card in step.together if card not in ("Alien Abduction", "Alien Probe"))
        return replace(
            step, card="Alien Abduction", mode="Alien Invasion", together=("Alien Probe", *together)
        )
    return replace(step, card=read_card(value, cards, verb))


def _read_mode(value: object, cards: Sequence[Card]) -> str:
    written = {name_key(mode.name): mode.name for card in cards for mode in card.definition.modes}
    if isinstance(value, str) and name_key(value) in written:
        return written[name_key(value)]
    if isinstance(value, str) and (card := known_card(value, cards)):
        return card.name
    names = dict.fromkeys([*_MODES, *written.values(), *(card.name for card in cards if card.is_power)])
    mode = match(value, names, "mode", "as")
    return _MODES.get(mode, mode)


def _read_meld(value: object, cards: Sequence[Card], where: str) -> Meld:
    naming = None
    if isinstance(value, str):
        value = " ".join(value.split())
        found = re.fullmatch(r"(.*)( as (.*))", value, re.IGNORECASE)
        if found and not _MEANING.match(found[2]):
            value, naming = found[1], found[3]
    entries = [value] if isinstance(value, str) else read_bounded(value, where)
    meld = _joined([part for entry in entries for part in _read_meanings(entry, cards, where)])
    if not meld.cards:
        refuse(where, 'a meld needs cards, as in "7r 7g 7b".')
    if naming is None:
        return meld
    if named := _NAMED_MELD.fullmatch(naming):
        kind = MeldKind[(named["set"] or named["sequence"]).upper()]
        suffix = named["suffix"].lower()
        if suffix in {MeldKind.SET: ("", "s"), MeldKind.STRAIGHT: ("",), MeldKind.RUN: COLOURS}[kind]:
            colour = suffix if kind == MeldKind.RUN else None
            return replace(meld, kind=kind, rank=named["rank"].upper(), colour=colour)
    refuse(where, f'expected "set of 4", "straight from 5" or "run from 5r" after "as"; got {show(naming)}.')


def _read_meanings(entry: object, cards: Sequence[Card], where: str) -> Iterator[Meld]:
    """The cards of an entry, in stretches that each end with one that is said to stand for something."""
    *stretches, rest = _MEANING.split(entry if isinstance(entry, str) else read_card(entry, cards, where))
    for listed, rank, colour in zip(stretches[::3], stretches[1::3], stretches[2::3], strict=True):
        if not (names := read_cards(listed, cards, where)):
            refuse(where, f'say which card stands for {rank}{colour}, as in "Joker as {rank}{colour}".')
        yield Meld(names, said=(*[""] * (len(names) - 1), rank.upper() + colour.lower()))
    yield Meld(read_cards([rest], cards, where))


def _joined(parts: Sequence[Meld]) -> Meld:
    said = tuple(meaning for part in parts for meaning in part.meanings)
    return Meld(tuple(card for part in parts for card in part.cards), said=said if any(said) else ())


def _exact_name(text: str, cards: Sequence[Card]) -> str | None:
    if regular := REGULAR_NAME.fullmatch(plain(text)):
        return regular[1].upper() + regular[2]
    card = known_card(text, cards)
    return card.name if card else None


def _split(text: str, cards: Sequence[Card], where: str) -> list[str]:
    """The cards in a text. Names hold spaces, so the longest that fits comes first."""
    if name := _exact_name(text, cards):
        return [name]
    words = read_bounded(text.replace(",", " ").split(), where)
    names: list[str] = []
    start = 0
    exact_name = cache(partial(_exact_name, cards=cards))
    while start < len(words):
        for end in range(min(len(words), start + LONGEST_NAME), start, -1):
            if name := exact_name(" ".join(words[start:end])):
                break
        else:
            # Among regular cards the fault is one word; otherwise the text was meant as one name.
            listing = any(REGULAR_NAME.fullmatch(word) for word in words)
            name, end = read_card(words[start] if listing else text, cards, where), start + 1
        names.append(name)
        start = end
    return names
