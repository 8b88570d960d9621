"""What `describe` lists."""

from typing import Any

from msgspec import Struct, field


class CardRow(Struct, frozen=True):
    card: str
    copies: int
    power: bool
    effect: str
    numbers: dict[str, int | str]
    blank: bool
    like: str | None
    answers: str = ""
    definition: str = ""
    title: str = ""  # these three are empty unless the designer wrote them
    text: str = ""
    why: str = ""
    copies_by_size: str = ""  # in words, where they depend on the size of the table
    rulings: list[str] = []


class CallRow(Struct, frozen=True):
    call: str
    on_offer: bool
    cards_needed: int
    max_sets: int | None
    max_straights: int | None
    max_runs: int | None
    notes: list[str]


class RuleRow(Struct, frozen=True):
    rule: str
    value: Any
    meaning: str


class HouseRuleRow(Struct, frozen=True):
    house_rule: str
    effect: str
    numbers: dict[str, int | str]
    definition: str
    text: str = ""
    why: str = ""


class RulingRow(Struct, frozen=True):
    ruling: str
    value: str | bool
    default: str | bool
    values: list[str | bool]
    question: str
    meaning: str = ""


class PolicyRow(Struct, frozen=True):
    policy: str
    seats: list[int]
    description: str
    changes: dict[str, Any]


class SettingRow(Struct, frozen=True):
    setting: str
    default: Any
    values: str
    meaning: str


class HabitRow(Struct, frozen=True):
    policy: str
    card: str
    habit: str


class WordRow(Struct, frozen=True):
    kind: str
    word: str
    keys: str
    meaning: str
    more: dict[str, str] = {}  # further cells of its row, by heading
    fine_print: list[str] = []


class ChapterRow(Struct, frozen=True):
    """The words of one kind."""

    kind: str
    title: str
    notes: list[str]


class DescriptionSummary(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What belongs to a topic that was not asked for is None, and absent from the JSON."""

    topics: list[str]
    document: dict[str, Any] = field(name="scenario")
    notes: list[str]
    cards: list[CardRow] | None = None
    deck_size: int | None = None
    regular_cards: int | None = None
    calls: list[CallRow] | None = None
    rules: list[RuleRow] | None = None
    house_rules: list[HouseRuleRow] | None = None
    rulings: list[RulingRow] | None = None
    policies: list[PolicyRow] | None = None
    settings: list[SettingRow] | None = None
    timings: list[str] | None = None
    habits: list[HabitRow] | None = None
    words: list[WordRow] | None = None
    chapters: list[ChapterRow] | None = None  # None if only one word was asked for
    scenario_file: str | None = None
    policy_file: str | None = None
    definitions: str | None = None


def as_text(value: object) -> str:
    """A list, a table or a truth value as one cell of text."""
    if isinstance(value, dict):
        return ", ".join(f"{key}={as_text(entry)}" for key, entry in value.items())
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return str(value).lower() if isinstance(value, bool | None) else str(value)
