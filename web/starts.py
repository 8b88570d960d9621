"""Where a new card or house rule starts: a blank, a printed card or the cookbook; and a loaded card list."""

import re
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import known_card
from faceeater.simcore.game.cards import PRINTED_BY_NAME, PRINTED_CARDS
from faceeater.simcore.game.cookbook import BOOKS
from faceeater.simcore.game.deck import edit_deck
from faceeater.simcore.game.house_rules import edit_house_rules
from faceeater.simcore.game.language.reader import VERBS_MEANT
from faceeater.simcore.reading.files import place_of
from faceeater.simcore.reading.words import listed, name_key
from faceeater.simcore.scenario.card_list.reading import SUFFIXES, read_card_list
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

BLANKS: dict[str, tuple[str, dict[str, Any]]] = {
    "cards": ("New card", {"effects": [{"do": "score", "who": "target", "points": 100}]}),
    "house_rules": (
        "New rule",
        {"when": "round_start", "effects": [{"do": "draw", "who": "trailer", "cards": 1}]},
    ),
}


class Recipe(NamedTuple):
    table: str  # cards or house_rules
    name: str
    group: str
    text: str
    keys: dict[str, Any]
    written: str  # its lines in the book
    note: str  # on its group

    @property
    def words(self) -> str:
        """By which it is found: also what people call its verbs."""
        verbs = re.findall(r"'do': '(\w+)'", str(self.keys))
        others = (word for word, verb in VERBS_MEANT.items() if verb in verbs)
        return " ".join([self.name, self.group, self.text, *verbs, *others])


@cache
def recipes() -> dict[tuple[str, str], Recipe]:
    """By table and name. The first sentence of a comment names the group of those below it."""
    found = {}
    for book in sorted(BOOKS, key=lambda book: book.stem != "cookbook"):  # the plainest first
        text = book.read_text("utf-8")
        whole = load_scenario(tomllib.loads(text))
        entries: dict[str, Any] = {entry.name: entry for entry in whole.cards}
        entries |= {entry.name: entry for entry in whole.house_rules}
        _, *parts = re.split(r"^# (.*)\n(?:#.*\n)*", text, flags=re.MULTILINE)
        for heading, part in zip(parts[::2], parts[1::2], strict=True):
            group, _, note = heading.partition(". ")
            group = group.removesuffix(".").replace("`", "")
            for (table, name), written in _lines_by_entry(part).items():
                keys, wording = tomllib.loads(written)[table][name], whole.text_of(entries[name])
                found[table, name] = Recipe(table, name, group, wording, keys, written, note)
    return found


def _lines_by_entry(text: str) -> dict[tuple[str, str], str]:
    """A card's own table, with those of its modes and rules."""
    found: dict[tuple[str, str], str] = {}
    for lines in re.split(r"^(?=\[)", text, flags=re.MULTILINE):
        for table, names in tomllib.loads(lines).items():
            key = table, next(iter(names))
            found[key] = found.get(key, "") + lines
    return found


def with_entry(scenario: Scenario, table: str, name: str, keys: dict[str, Any]) -> tuple[Scenario, str]:
    """With a card or a house rule more, under the first name like this that is free; and that name.

    A printed card is changed instead. A card of the cookbook that the entry names comes with it.
    """
    cards, rules = scenario.cards, scenario.house_rules
    if table == "house_rules":
        taken = {name_key(rule.name) for rule in rules}
        name = next(each for each in _numbered(name) if name_key(each) not in taken)
        rules = edit_house_rules(rules, {name: keys})
    else:
        if name not in PRINTED_BY_NAME:
            name = next(each for each in _numbered(name) if not known_card(each, cards))
        cards = edit_deck(cards, {name: keys})
    wanted = [keys]
    while wanted:
        written = str(wanted.pop())
        for other in (each for each in recipes().values() if each.table == "cards"):
            if re.search(rf"[('\"]{re.escape(other.name)}[)'\"]", written) and not known_card(
                other.name, cards
            ):
                cards = edit_deck(cards, {other.name: other.keys})
                wanted.append(other.keys)
    return Scenario.from_draft(vars(scenario) | {"cards": cards, "house_rules": rules}), name


def without_entry(scenario: Scenario, table: str, name: str) -> Scenario:
    """A printed card goes back to what is printed."""
    entries: Sequence[Any] = getattr(scenario, table)
    printed = PRINTED_BY_NAME.get(name) if table == "cards" else None
    rest = tuple(filter(None, (printed if entry.name == name else entry for entry in entries)))
    try:
        return Scenario.from_draft(vars(scenario) | {table: rest})
    except InputError as error:
        raise InputError(f"Something else needs {name} as it is. Change that first. {error}") from error


def with_card_list(scenario: Scenario, name: str, content: bytes, folder: Path) -> tuple[Scenario, int]:
    """Each card of an uploaded list takes the place of its namesake, and the rest stay; and how many it has.

    Only the ending of its `name` is used, and a list holds nothing but cards.
    """
    suffix = next((each for each in SUFFIXES if name.lower().endswith(each)), None)
    if not suffix:
        raise InputError(f"A card list is a spreadsheet whose name ends in {listed(SUFFIXES, 'or')}.")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        (path := Path(scratch, f"list{suffix}").absolute()).write_bytes(content)
        try:
            found = read_card_list(path, PRINTED_CARDS, Path())
        except InputError as error:
            raise InputError(str(error).replace(place_of(path), place_of(name[-100:]))) from error
    named = {entry.key for entry in found.entries}
    deck = {name_key(card.name): card for card in scenario.cards}
    for card in (card for card in found.cards if card.name in named):
        deck[name_key(card.name)] = card
    return Scenario.from_draft(vars(scenario) | {"cards": tuple(deck.values())}), len(named)


def _numbered(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} {number}" for number in count(2))
