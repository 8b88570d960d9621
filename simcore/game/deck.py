"""A scenario's deck: the printed cards, edited, and any new ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from faceeater.simcore.game import limits
from faceeater.simcore.game.card_names import REGULAR_NAME, find_card, known_card
from faceeater.simcore.game.cards import PRINTED_BY_NAME, PRINTED_CARDS, REGULAR_CARDS, Card
from faceeater.simcore.game.labels import edit_label
from faceeater.simcore.game.language import checks, reader
from faceeater.simcore.game.language.definition import Definition, Numbers, filled
from faceeater.simcore.game.language.lowering import before_new_effects, with_printed_timing
from faceeater.simcore.game.language.vocabulary import CARD_KEYS, USUAL_PENALTY
from faceeater.simcore.game.paths import without_paths
from faceeater.simcore.game.printed import SHORT_NAMES
from faceeater.simcore.game.table_sizes import read_by_size
from faceeater.simcore.notes import note
from faceeater.simcore.reading.values import (
    FrozenDict,
    read_bool,
    read_int,
    read_mapping,
    read_table,
    read_text,
)
from faceeater.simcore.reading.words import about, name_key, nearest, refuse, show

_NOTHING = Card("", 0)


def deck_size(cards: Sequence[Card]) -> int:
    """How many cards there are to deal, regular ones included."""
    return REGULAR_CARDS + sum(card.copies for card in cards)


def playing_jokers(cards: Sequence[Card]) -> int:
    """How many Jokers can stand in a meld."""
    return 0 if cards[0].blank else cards[0].copies


def edit_deck(cards: Sequence[Card], edits: object) -> tuple[Card, ...]:
    """The deck after a `[cards]` table."""
    table = read_mapping(edits, "cards")
    if len(table) > limits.MAX_KINDS:
        refuse("cards", f"{len(table):,} kinds of card are more than the limit of {limits.MAX_KINDS}.")
    deck = {card.name: card for card in cards}
    edited = set()
    for typed, edit in table.items():
        name = read_text(typed, "cards")
        if not isinstance(edit, Mapping):
            refuse(f"cards.{name}", f"expected keys such as copies or points, got {show(edit)}.")
        # The titles that this very table gives name no card yet, so its order cannot matter.
        card = known_card(name, [*cards, *(new.bare for new in list(deck.values())[len(cards) :])])
        if card and card.name in edited:
            refuse("cards", f"{card.name} is given twice, the second time as {show(typed)}. Keep one.")
        with about(f"cards.{card.name if card else name}"):
            card = _edit(_starting_point(name, card, edit, cards), edit)
        deck[card.name] = card
        edited.add(card.name)
    return tuple(deck.values())


def deck_edits(cards: Sequence[Card]) -> dict[str, dict[str, Any]]:
    """The `[cards]` table that turns the printed deck into this one."""
    return {card.name: card_edits(card) for card in cards if not _is_printed(card)}


def read_deck(cards: object) -> tuple[Card, ...]:
    """A deck, from a `[cards]` table or from another scenario's cards."""
    if isinstance(cards, Mapping):
        deck = edit_deck(PRINTED_CARDS, cards)
    elif isinstance(cards, list | tuple) and all(isinstance(card, Card) for card in cards):
        deck = tuple(card if _is_printed(card) else _read_back(card) for card in cards)
        names = [name_key(card.name) for card in deck]
        if (
            deck != tuple(cards)
            or names[: len(PRINTED_BY_NAME)] != [*map(name_key, PRINTED_BY_NAME)]
            or len({*names}) < len(names)
        ):
            refuse("cards", "expected the printed cards in their order, then new ones.")
    else:
        refuse("cards", f"expected a table of cards, got {show(cards)}.")
    return deck


def deck_at(cards: Sequence[Card], players: int) -> tuple[Card, ...]:
    """The deck with its copies worked out for a table of this size."""
    if len(cards) > limits.MAX_KINDS:
        refuse("cards", f"{len(cards)} kinds of card are more than the limit of {limits.MAX_KINDS}.")
    deck = tuple(card.at(players) for card in cards)
    if (power := sum(card.copies for card in deck if card.is_power)) > limits.MAX_POWER_CARDS:
        size = f"with {players} players, " if any(card.copies_by_size for card in deck) else ""
        refuse("cards", f"{size}{power:,} Power Cards are more than the limit of {limits.MAX_POWER_CARDS}.")
    return deck


def card_edits(card: Card, before: Card | None = None) -> dict[str, Any]:
    """The keys that make this card of an earlier or the printed one. A new card states its numbers."""
    is_new = before.like != card.like if before else card.name not in PRINTED_BY_NAME
    model, label = _model(card), card.label.written(before.label if before else None)
    before = before if before and not is_new else model
    edits: dict[str, Any] = {"like": card.like} if is_new and card.like else {}
    if is_new or card.written_copies != before.written_copies:
        edits["copies"] = card.written_copies
    printed_keys = _printed_numbers(model.definition, model).keys() & _printed_numbers(card.definition, model)
    numbers = _all_numbers(card) if "penalty" in before.numbers else card.numbers
    numbers = {key: n for key, n in numbers.items() if is_new or n != before.numbers.get(key)}
    edits |= {key: number for key, number in numbers.items() if key in printed_keys}
    edits |= filled({"numbers": {k: n for k, n in numbers.items() if k not in printed_keys}})
    if card.definition != before.definition:
        now, was = card.definition.written(), before_new_effects(before.definition, card.definition).written()
        ousted = "effects" if card.definition.modes else "modes"
        # Compared as text, since the order of modes matters.
        edits |= {key: value for key, value in now.items() if key != ousted and str(value) != str(was[key])}
    return edits | ({"blank": card.blank} if card.blank != before.blank else {}) | label


def card_table(card: Card) -> dict[str, Any]:
    """The whole card, in keys that lean on no printed one."""
    keys = {"blank": card.blank, "numbers": _all_numbers(card), **card.definition.written()}
    return {"copies": card.written_copies} | filled(keys) | card.label.written()


def _all_numbers(card: Card) -> dict[str, Any]:
    """With Terminator's penalty, even where it is the usual one."""
    keys = (*card.numbers, *(key for native in card.definition.natives() for key in native.numbers))
    return {key: card.numbers.get(key, USUAL_PENALTY) for key in keys}


def _is_printed(card: Card) -> bool:
    return card == PRINTED_BY_NAME.get(card.name) and card.bare is card


def _read_back(card: Card) -> Card:
    """Equal cards share one check, so what equality passes over is put back afterwards."""
    checked = _checked(replace(card.bare, numbers=FrozenDict(card.numbers), wording=None))
    return replace(checked, label=card.label, copies_by_size=card.copies_by_size)


@lru_cache(maxsize=1024)
def _checked(card: Card) -> Card:
    """The card as it reads back from its edits."""
    deck = edit_deck(PRINTED_CARDS, {card.name: card_edits(card)})
    return find_card(card.name, deck)


def _model(card: Card) -> Card:
    return PRINTED_BY_NAME.get(card.like or card.name, _NOTHING)


def _starting_point(name: str, card: Card | None, edit: Mapping[Any, Any], cards: Sequence[Card]) -> Card:
    """The card to edit: the one named, a new one like a printed card, or a new one with nothing on it yet."""
    keys = {name_key(str(key)): value for key, value in edit.items()}
    if REGULAR_NAME.fullmatch(name_key(name)):
        refuse("cards", f"{show(name)} is a regular card, and those cannot be changed.")
    if name_key(name) == "alieninvasion":
        refuse("cards", "Alien Invasion is two cards played together. Set rules.invasion_points.")
    if not name_key(name):
        refuse("cards", f"the name {show(name)} needs a letter, a digit or a symbol.")
    if keys.get("like") is None:
        is_designed = any(name_key(key) in keys for key in ("effects", "modes", "in_play", "points_in_hand"))
        if card is None and not is_designed:
            guess = nearest(name, (known.name for known in cards))
            hint = f'Did you mean "{guess}"?' if guess else "`faceeater describe cards` lists them."
            if typo := next((key for key in edit if nearest(str(key), CARD_KEYS) == "effects"), None):
                refuse(f"cards.{name}", f'unknown key {show(typo)}. Did you mean "effects"?')
            refuse(
                "cards",
                f'unknown card {show(name)}. {hint} A new card needs effects, or like = "a printed card".',
            )
        if card and is_designed and name_key(name) not in (name_key(card.name), name_key(card.title)):
            _check_short_name(name, card)
        return card or Card(name, 1)
    where = f"cards.{name}.like"
    if card and card.name in PRINTED_BY_NAME:
        refuse(where, f"{show(name)} already means the printed {card.name}. Give the new card another name.")
    model = find_card(keys["like"], PRINTED_CARDS, where)
    if not model.is_power:
        refuse(where, f"only Power Cards can be copied. Change the copies or points of {model.name} itself.")
    if card and card.like == model.name:
        return card
    start = card or Card(name, 1)
    return replace(start, definition=model.definition, numbers=model.numbers, blank=False, like=model.name)


def _check_short_name(name: str, card: Card) -> None:
    """With effects of its own, "Death" is more likely a new card than the Grim Reaper."""
    meaning = f"{show(name)} is short for the printed {card.name}"
    if name_key(name) not in map(name_key, SHORT_NAMES):
        refuse("cards", f"{meaning}. Write that name to change it, or give a new card another name.")
    note(f"{meaning}, so that is the card that changes. A new card needs another name.")


def _edit(card: Card, edit: Mapping[Any, Any]) -> Card:
    where, model = f"cards.{card.name}", _model(card)
    known, loose = reader.split_keys(without_paths(edit, card.definition.written(), where), CARD_KEYS)
    table = read_table(known, CARD_KEYS, where)
    if "modes" in table:
        table["modes"] = reader.whole_modes(table["modes"], card.definition, f"{where}.modes")
    given = reader.numbers_of_modes(table.get("modes", {}), f"{where}.modes")
    given |= reader.read_numbers(table.get("numbers", {}), f"{where}.numbers")
    definition = reader.edit_definition(card.definition, table, where)
    if (before := before_new_effects(card.definition, definition)) != card.definition:
        definition = reader.edit_definition(before, table, where)
    definition = with_printed_timing(model.definition, definition)
    numbers = _edit_numbers(card, definition, given, loose, where)
    if model is _NOTHING or model.is_power:
        checks.check_card(definition, numbers, model.definition, where)
        checks.check_printed_numbers(numbers, model.name, where)
    elif definition != model.definition:
        refuse(where, f"a {card.name} is not played as a Power Card. Change its copies or points.")
    else:
        checks.check_points_in_hand(numbers, card.name, where)
    copies = table.get("copies", card.written_copies)
    by_size = read_by_size(copies, f"{where}.copies")
    return replace(
        card,
        copies=card.copies if by_size else read_int(copies, f"{where}.copies", 0, card.most_copies),
        copies_by_size=by_size,
        label=edit_label(card.label, table, where),
        blank=read_bool(table.get("blank", card.blank), f"{where}.blank"),
        definition=definition,
        numbers=numbers,
    )


def _printed_numbers(definition: Definition, model: Card) -> dict[str, Card]:
    """The keys that the card has from print, each with the printed card that gives its limits and default."""
    natives = {
        key: PRINTED_BY_NAME[native.model] for native in definition.natives() for key in native.numbers
    }
    return dict.fromkeys(model.numbers, model) | natives


def _edit_numbers(
    card: Card, definition: Definition, given: Mapping[str, object], loose: Mapping[Any, Any], where: str
) -> Numbers:
    printed = _printed_numbers(definition, _model(card))
    usual = {key: source.numbers.get(key, USUAL_PENALTY) for key, source in printed.items()}
    before = _printed_numbers(card.definition, _model(card))
    kept = {k: n for k, n in card.numbers.items() if k not in before or n != before[k].numbers.get(k)}
    values: dict[str, object] = {**usual, **kept, **given}
    asked = sorted(definition.numbers_used({}))
    values |= reader.read_loose_numbers(loose, [*values, *asked], CARD_KEYS, where)
    numbers = {
        key: checks.read_printed_number(value, f"{where}.{key}", key, printed[key].name)
        if key in printed and not reader.is_expression(value)
        else reader.read_number(value, f"{where}.{key}")
        for key, value in values.items()
    }
    # A printed number goes with the effects that used it.
    used = definition.numbers_used(numbers) - {"penalty"}
    return FrozenDict({key: n for key, n in numbers.items() if key in used or n != usual.get(key)})
