"""From a scenario's tables to definitions. Each key is read alone here; checks.py looks at the whole."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from faceeater.simcore.game import limits
from faceeater.simcore.game.language import expression
from faceeater.simcore.game.language.definition import Definition, Effect, InPlayRule
from faceeater.simcore.game.language.expression import Amount
from faceeater.simcore.game.language.verbs import VERBS
from faceeater.simcore.game.language.vocabulary import (
    CARD_KEYS,
    IN_PLAY_KEYS,
    MODE_KEYS,
    NATIVE_VERBS,
    NOTHING,
    PRINTED_TIMINGS,
    RULE_KEYS,
    TIMINGS,
)
from faceeater.simcore.game.language.words import MOMENTS, ON_ARRIVAL, SEATS, TABLE_FACTS, When
from faceeater.simcore.game.printed import PRINTED, printed_name, read_printed_name
from faceeater.simcore.reading.values import read_bool, read_int, read_mapping, read_table, read_text
from faceeater.simcore.reading.words import located, match, name_key, nearest, plain, refuse, show

_NUMERAL = re.compile(r"[+-]?[\d.][\d.,'_ ]*(e[+-]?\d+)? ?([kmb]|thousand|million|billion)?")
_WORDS = (*TABLE_FACTS, *expression.TRUTHS, *expression.FUNCTIONS, *SEATS, "each")
_RESERVED = {name_key(word) for word in (*_WORDS, *expression.KEYWORDS, *CARD_KEYS, *RULE_KEYS)}
_RESERVED -= set(map(name_key, expression.YIELDING))
VERBS_MEANT = {"steal": "take", "give": "take", "look": "peek", "block": "stop", "reflect": "redirect"}
VERBS_MEANT |= {"search": "dig", "destroy": "remove", "direction": "change_direction"}
VERBS_MEANT |= dict.fromkeys(("ban", "bar", "prevent", "limit"), "forbid")
VERBS_MEANT |= {"show": "peek", "reveal": "peek"}
# What is done by no verb of its own.
_IDIOMS = {
    (
        "choose",
        "choice",
        "either",
        "pay",
    ): 'Give one effect optional = true, and the other only_if = "not agreed".',
    ("turn_up", "flip", "check"): 'Ask about the top card in a condition, as in only_if = "turned.is(red)".',
    ("reorder", "scry"): 'Write do = "dig", from = "deck", look = 3, cards = 0, rest = "reorder".',
    ("end_turn",): 'Write do = "skip", who = "me", which ends a turn under way.',
    ("rotate",): 'Write do = "pass", to = "left", cards = "all".',
}
_MOMENTS_MEANT = {"discard": "discarded", "meld": "melded", "lay_off": "laid_off", "play": "played"}
_MOMENTS_MEANT |= dict.fromkeys(("pick_up", "take_discard", "takes_discard"), "picked_up")
_SYNONYMS = {
    "all": "everyone",
    "others": "opponents",
    "self": "me",
    "you": "me",
    "jokers": "joker",
    "faceeaters": "faceeater",
    "hand": "hands",
    "total": "totals",
    "round_score": "round_scores",
    "discard": "discards",
    "discard_pile": "discards",
    "top": "deck_top",
    "bottom": "deck_bottom",
    "shuffle": "deck",
}


def is_expression(value: object) -> bool:
    return isinstance(value, str) and not _NUMERAL.fullmatch(plain(value[:100]))


def read_amount(value: object, where: str, low: int, high: int) -> Amount:
    """A whole number within these bounds, or the tidied text of an expression that can be read."""
    if not is_expression(value):
        return read_int(value, where, low, high)
    with located(where):
        text = expression.tidy(str(value))
        expression.parse(text)
    return text


def read_number(value: object, where: str) -> Amount:
    """The value of a named number."""
    return read_amount(value, where, -limits.MAX_EFFECT_POINTS, limits.MAX_EFFECT_POINTS)


def read_condition(value: object, where: str) -> str:
    """An expression's text; an empty one takes a condition away."""
    if isinstance(value, bool):
        return show(value)
    return "" if value == "" else str(read_amount(value, where, 0, limits.MAX_VALUE))


def read_numbers(value: object, where: str) -> dict[str, object]:
    """A `numbers` table under the names that expressions use. The values are not yet read."""
    table = read_mapping(value, where)
    if len(table) > limits.MAX_NUMBERS:
        refuse(where, f"{len(table):,} numbers are more than the limit of {limits.MAX_NUMBERS}.")
    numbers: dict[str, object] = {}
    for typed, number in table.items():
        name = plain(read_text(typed, where)).replace(" ", "_")
        if not (name[:1].isalpha() and name.isidentifier()):
            refuse(where, f"{show(typed)} cannot name a number. Use letters, digits and _, a letter first.")
        if name_key(name) in _RESERVED:
            refuse(where, f"{show(typed)} is a word of the language. Give the number another name.")
        if name_key(name) in map(name_key, numbers):
            refuse(where, f'"{name}" is given twice, the second time as {show(typed)}. Keep one.')
        numbers[name] = number
    return numbers


def read_loose_numbers(
    loose: Mapping[Any, Any], names: list[str], keys: tuple[str, ...], where: str
) -> dict[str, object]:
    """Numbers written beside the other keys, as `--set cards.NAME.KEY` writes them."""
    return read_numbers(read_table(loose, dict.fromkeys((*names, *keys)), where), where)


def read_effects(value: object, where: str) -> tuple[Effect, ...]:
    entries = _entries(value, where, "effects", limits.MAX_EFFECTS, '{ do = "draw", who = "me", cards = 1 }')
    return tuple(_read_effect(entry, at) for at, entry in entries.items())


def read_moment(value: object, where: str) -> str:
    return match(value, MOMENTS, "moment", where, _MOMENTS_MEANT)


def edit_definition(definition: Definition, table: Mapping[str, Any], where: str) -> Definition:
    """The definition with the table's keys of the language. Effects and modes oust each other."""
    changes = {key: _READERS[key](table[key], f"{where}.{key}") for key in _READERS if key in table}
    if changes.get("effects") and changes.get("modes"):
        refuse(where, "a card has effects or modes, not both. What every mode does goes in extra_effects.")
    ousted: dict[str, Any] = (
        {"effects": (), "modes": ()} if changes.get("effects") or changes.get("modes") else {}
    )
    return replace(definition, **(ousted | changes))


def whole_modes(value: object, card: Definition, where: str) -> dict[str, dict[str, Any]]:
    """Modes replace a card's own, unless one of them only changes keys of a mode that the card has."""
    tables, old = _mode_tables(value, where), card.written()["modes"]
    if all("effects" in table for table in tables.values()) or not old:
        return tables
    for typed, table in tables.items():
        is_new = "effects" in table and name_key(typed) not in map(name_key, old)
        name = typed if is_new else match(typed, old, "mode", where)
        old[name] = old.get(name, {}) | table
    return dict(old)


def numbers_of_modes(value: object, where: str) -> dict[str, object]:
    """The `numbers` written inside modes. They belong to the card, where `--set` reaches them."""
    numbers: dict[str, object] = {}
    for name, table in _mode_tables(value, where).items():
        for key, number in read_numbers(table.get("numbers", {}), f"{where}.{name}.numbers").items():
            if numbers.setdefault(key, number) != number:
                refuse(where, f'two modes give "{key}" different values. A card has one set of numbers.')
    return numbers


def split_keys(edit: Mapping[Any, Any], keys: tuple[str, ...]) -> tuple[dict[Any, Any], dict[Any, Any]]:
    """The entries under these keys, and the others."""
    known = set(map(name_key, keys))
    others = {typed: value for typed, value in edit.items() if name_key(str(typed)) not in known}
    return {typed: value for typed, value in edit.items() if typed not in others}, others


def native_meaning(verb: str) -> str:
    """For errors. A designer may have meant something else by a word such as "reverse" or "escape"."""
    meaning = f'"{verb}" plays as the printed {NATIVE_VERBS[verb].model}'
    return (
        f"{meaning} (to reverse the order of play, write change_direction)" if verb == "reverse" else meaning
    )


def _entries(value: object, where: str, what: str, most: int, example: str) -> dict[str, object]:
    """The tables of a list, each by its place. One may stand alone."""
    entries = [value] if isinstance(value, Mapping) else value
    if not isinstance(entries, list | tuple):
        refuse(where, f"expected a list such as [{example}], got {show(value)}.")
    if len(entries) > most:
        refuse(where, f"{len(entries):,} {what} are more than the limit of {most}.")
    return {f"{where}.{place}": entry for place, entry in enumerate(entries, 1)}


def _read_effect(value: object, where: str) -> Effect:
    entry = read_mapping(value, where)
    typed = next((verb for key, verb in entry.items() if name_key(str(key)) == "do"), None)
    if typed is None:
        refuse(where, f'an effect needs a verb, as in do = "score". Choose from: {", ".join(VERBS)}.')
    verb = _read_verb(typed, f"{where}.do")
    if verb in NATIVE_VERBS:
        if len(entry) > 1:
            refuse(
                where, f"{native_meaning(verb)}, and takes no keys. Write numbers and only_if on the card."
            )
        return Effect(verb)
    row = VERBS[verb]
    table = read_table(entry, ("do", *row.all_keys), where)
    keys = {name: _read_key(table, verb, name, where) for name in row.all_keys}
    if keys.get("card") and keys.get("kind", "any") != "any":
        refuse(where, "card says which cards, and so does kind. Keep one.")
    if row.check and (fault := row.check(keys)):
        name, problem = fault
        refuse(f"{where}.{name}" if name else where, problem)
    return Effect(verb, **{row.all_keys[name].field: value for name, value in keys.items()})


def _read_verb(typed: object, where: str) -> str:
    verb = next((verb for verb in (*VERBS, *NATIVE_VERBS) if name_key(verb) == name_key(str(typed))), None)
    if verb is None:
        for words, idiom in _IDIOMS.items():
            if name_key(str(typed)) in map(name_key, words):
                refuse(where, f"there is no verb {show(typed)}. {idiom}")
        guess = (
            VERBS_MEANT.get(name_key(str(typed)))
            or nearest(str(typed), VERBS)
            or nearest(str(typed), NATIVE_VERBS)
        )
        hint = f' Did you mean "{guess}"?' if guess else ""
        if guess in NATIVE_VERBS:
            hint = f" {native_meaning(guess)}."
        if len(str(typed).split()) > 3:
            hint = " An effect is a verb and its details, and no sentence: see `faceeater describe language`."
        refuse(where, f"unknown verb {show(typed)}.{hint} Choose from: {', '.join(VERBS)}.")
    return verb


def _read_key(table: Mapping[str, Any], verb: str, name: str, where: str) -> Any:
    key = VERBS[verb].all_keys[name]
    if name not in table:
        if key.default is None and not key.optional:
            wanted = f"one of {', '.join(key.choices)}" if key.choices else "a whole number or an expression"
            refuse(where, f'"{verb}" needs "{name}": {wanted}.')
        return key.default
    if key.kind in _KEY_READERS:
        return _KEY_READERS[key.kind](table[name], f"{where}.{name}")
    if not key.choices:
        is_all = key.may_be_all and table[name] == "all"
        amount = (
            table[name].removesuffix("%")
            if name == "percent" and isinstance(table[name], str)
            else table[name]
        )
        return key.bounds[1] if is_all else read_amount(amount, f"{where}.{name}", *key.bounds)
    if table[name] in (*SEATS, "each") and table[name] not in key.choices:
        refuse(
            f"{where}.{name}", f'"{table[name]}" cannot stand here. Choose from: {", ".join(key.choices)}.'
        )
    if key.kind == "seat" and name_key(str(table[name])) in (
        "opponent",
        "player",
        "victim",
        "anyone",
        "other",
    ):
        fix = 'Write "target" for one opponent whom the player chooses, or "opponents" for all of them'
        refuse(f"{where}.{name}", f"{show(table[name])} could mean either. {fix}.")
    synonyms = {word: meant for word, meant in _SYNONYMS.items() if meant in key.choices}
    what = "seat" if key.kind == "seat" else "value"
    return match(table[name], key.choices, what, f"{where}.{name}", synonyms)


def _read_timing(value: object, where: str) -> str:
    if value == "":
        return ""
    if isinstance(value, str) and printed_name(value):
        return _read_model(value, where)
    for timing in TIMINGS:
        if name_key(timing) == name_key(str(value)):
            return timing
    guess = nearest(str(value), TIMINGS) or nearest(str(value), PRINTED_TIMINGS)
    hint = f' Did you mean "{guess}"?' if guess else ""
    printed = f"a printed card, for its moment: {', '.join(PRINTED_TIMINGS)}"
    hint = hint or ' To answer one card only, write timing = "answer" and only_if = "card.is(its name)".'
    refuse(where, f"unknown timing {show(value)}.{hint} Choose from: {', '.join(TIMINGS)}; or {printed}.")


def _read_model(value: object, where: str) -> str:
    if value == "":
        return ""
    if name_key(str(value)) == NOTHING:
        return NOTHING
    name = read_printed_name(value, where)
    if not PRINTED[name].keys() & {"effects", "modes"}:
        refuse(where, f"{name} is not a Power Card. Name one, such as Take 200 Points.")
    return name


def _mode_tables(value: object, where: str) -> dict[str, dict[str, Any]]:
    """Modes come as a table by name, or as a list of tables that each have a `name`."""
    if isinstance(value, list | tuple):
        parts = [split_keys(read_mapping(entry, where), ("name",)) for entry in value]
        if not all(named for named, _ in parts):
            refuse(where, 'each mode in a list needs a name, as in name = "steal".')
        pairs = [(next(iter(named.values())), rest) for named, rest in parts]
    else:
        pairs = list(read_mapping(value, where).items())
    if len(pairs) > limits.MAX_MODES:
        refuse(where, f"{len(pairs):,} modes are more than the limit of {limits.MAX_MODES}.")
    tables: dict[str, dict[str, Any]] = {}
    for typed, entry in pairs:
        name = read_text(typed, where)
        if not name_key(name) or name_key(name) in map(name_key, tables):
            refuse(where, f"each mode needs a name of its own; got {show(name)}.")
        tables[name] = read_table(entry, (*MODE_KEYS, "numbers"), f"{where}.{name}")
    return tables


def _read_modes(value: object, where: str) -> tuple[Definition, ...]:
    tables = _mode_tables(value, where)
    return tuple(edit_definition(Definition(name), tables[name], f"{where}.{name}") for name in tables)


def _read_in_play(value: object, where: str) -> tuple[InPlayRule, ...]:
    entries = _entries(
        value, where, "rules", limits.MAX_RULES_IN_PLAY, '{ when = "turn_end", effects = [...] }'
    )
    return tuple(_read_in_play_rule(entry, at) for at, entry in entries.items())


def _read_in_play_rule(value: object, where: str) -> InPlayRule:
    if "do" in read_mapping(value, where):
        refuse(where, 'an effect here needs its moment, as in { when = "turn_start", effects = [...] }.')
    table = read_table(value, IN_PLAY_KEYS, where)
    if "when" not in table:
        refuse(where, f'a rule in play needs "when": one of {", ".join(MOMENTS[When.TURN_START :])}.')
    when = read_moment(table["when"], f"{where}.when")
    effects = read_effects(table.get("effects", []), f"{where}.effects")
    if not effects:
        refuse(where, "it has no effects. Give it some.")
    only_if = read_condition(table.get("only_if", ""), f"{where}.only_if")
    anyone, once = (read_bool(table.get(key, False), f"{where}.{key}") for key in ("anyone", "once"))
    if when in ON_ARRIVAL and (anyone or once):
        refuse(where, f"a rule for {when} runs for that copy and its seat alone. Leave out anyone and once.")
    return InPlayRule(when, effects, only_if, anyone, once)


def _read_points_in_hand(value: object, where: str) -> Amount:
    return "" if value == "" else read_amount(value, where, -limits.MAX_POINTS, limits.MAX_POINTS) or "0"


_KEY_READERS: dict[str, Callable[[object, str], Any]] = {
    "condition": read_condition,
    "card": read_text,
    "switch": read_bool,
}
_READERS: dict[str, Callable[[object, str], Any]] = {
    "timing": _read_timing,
    "only_if": read_condition,
    "answered_like": _read_model,
    "effects": read_effects,
    "extra_effects": read_effects,
    "modes": _read_modes,
    "in_play": _read_in_play,
    "points_in_hand": _read_points_in_hand,
}
