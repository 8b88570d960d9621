"""What a card or a house rule does, as its designer wrote it, and the way back to a scenario's tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from faceeater.simcore.game.language.expression import (
    TURN_UP,
    TURN_UP_EACH,
    Amount,
    Expression,
    Roll,
    facts_in,
    names_in,
    parse,
    resolve,
    rolls_in,
)
from faceeater.simcore.game.language.verbs import ANSWER_VERBS, FORMS, Verb
from faceeater.simcore.game.language.vocabulary import IN_PLAY_KEYS, MODE_KEYS, NATIVE_VERBS, Native
from faceeater.simcore.game.language.words import GROUPS, NAMED, ON_ARRIVAL
from faceeater.simcore.reading.values import FrozenDict

Numbers = Mapping[str, Amount]
NO_NUMBERS: Numbers = FrozenDict()
_NO_ROW = Verb("", ("", ""))  # for a native verb


@dataclass(frozen=True)
class Effect:
    """One effect. Its verb's row says which key fills each field."""

    verb: str
    who: str = ""
    to: str = ""
    what: str = ""
    kind: str = ""
    pick: str = ""
    points: Amount | None = None
    count: Amount | None = None
    only_if: str = ""
    card: str = ""  # as the designer spelt it
    after: bool = False
    optional: bool = False
    word: str = ""  # a Move or a Spot
    flag: bool = False

    @property
    def native(self) -> Native | None:
        return NATIVE_VERBS.get(self.verb)

    @property
    def form(self) -> str:
        """Its verb, as the engine tells them apart."""
        if self.verb == "remove" and not self.who:
            return "remove_itself"
        form = f"{self.verb}_{self.what or self.to}"
        return form if form in FORMS else self.verb

    @property
    def row(self) -> Verb:
        return FORMS.get(self.form, _NO_ROW)

    @property
    def seat(self) -> str:
        """Whom it falls on."""
        return self.who or self.row.falls_on

    @property
    def only_looks(self) -> bool:
        """Whether it is a dig that takes no card, and still does something."""
        return self.verb == "dig" and self.count == 0 and self.word != "deck"

    def amounts(self) -> dict[str, Amount]:
        """Its amounts and its condition, by their keys."""
        keys = {name: key for name, key in self.row.keys.items() if key.kind == "amount"}
        amounts = {name: getattr(self, key.field) for name, key in keys.items()}
        if self.only_looks:
            del amounts["cards"]
        return {k: v for k, v in (amounts | {"only_if": self.only_if}).items() if v not in (None, "")}

    def written(self) -> dict[str, Amount]:
        table: dict[str, Amount] = {"do": self.verb}
        for name, key in self.row.keys.items():
            value = getattr(self, key.field)
            if value is not None and not key.goes_without_saying(value):
                table[name] = value
        return table | filled({key: getattr(self, key) for key in ("card", "after", "optional", "only_if")})

    def dice(self, numbers: Mapping[str, Amount | Expression]) -> list[Roll]:
        """In the order in which they are rolled. That of a named number may come several times."""
        written = (amount for amount in (self.only_if, self.points, self.count) if isinstance(amount, str))
        dice = [die for amount in written if amount for die in rolls_in(resolve(amount, numbers))]
        return [TURN_UP_EACH if die == TURN_UP and self.seat in GROUPS else die for die in dice]

    def is_late(self, numbers: Mapping[str, Amount | Expression]) -> bool:
        """Whether it is worked out only as it lands."""
        if self.verb in ANSWER_VERBS:
            return False
        return self.after or self.optional or bool(self.dice(numbers)) or self.mentions("agreed", numbers)

    def mentions(self, word: str, numbers: Mapping[str, Amount | Expression]) -> bool:
        """Whether this is its kind, or a fact that it asks about."""
        return word == self.kind or any(
            asks_about(word, amount, numbers) for amount in self.amounts().values()
        )


@dataclass(frozen=True)
class InPlayRule:
    """A rule that holds while its card lies before a seat."""

    when: str
    effects: tuple[Effect, ...]
    only_if: str = ""
    anyone: bool = False
    once: bool = False

    def written(self) -> dict[str, Any]:
        effects = [effect.written() for effect in self.effects]
        return filled({key: getattr(self, key) for key in IN_PLAY_KEYS} | {"effects": effects})


_REPLACED = InPlayRule("dealt", (Effect("draw", who="me", count=1), Effect("remove", word="deck")))


@dataclass(frozen=True)
class Definition:
    """A card's behaviour, or that of one of its named modes. What was not written is empty."""

    name: str = ""
    timing: str = ""
    only_if: str = ""
    answered_like: str = ""
    effects: tuple[Effect, ...] = ()
    extra_effects: tuple[Effect, ...] = ()
    modes: tuple["Definition", ...] = ()
    in_play: tuple[InPlayRule, ...] = ()
    points_in_hand: Amount = ""  # zero is the text "0", which is not empty

    @property
    def native(self) -> Native | None:
        return self.effects[0].native if self.effects else None

    @property
    def acts_when_drawn(self) -> bool:
        return any(rule.when in ON_ARRIVAL for rule in self.in_play)

    @property
    def rules_in_play(self) -> tuple[InPlayRule, ...]:
        """With the one that a card which acts when drawn has by default."""
        lacks_one = self.acts_when_drawn and all(rule.when != "dealt" for rule in self.in_play)
        return (*self.in_play, _REPLACED) if lacks_one else self.in_play

    def kinds_mentioned(self, numbers: Numbers) -> list[str]:
        """As spelt under `card`, or in brackets."""
        facts = (fact for amount in (*self.amounts(), *numbers.values()) for fact in facts_in(parse(amount)))
        return list(filter(None, [*(effect.card for effect in self.all_effects()), *(f.of for f in facts)]))

    def amounts(self) -> Iterator[Amount]:
        conditions = [mode.only_if for mode in (self, *self.modes)] + [rule.only_if for rule in self.in_play]
        yield from filter(None, (*conditions, self.points_in_hand))
        for effect in self.all_effects():
            yield from effect.amounts().values()

    def all_effects(self) -> list[Effect]:
        """Of every mode, and of its rules in play."""
        played = [effect for mode in (self, *self.modes) for effect in (*mode.effects, *mode.extra_effects)]
        return played + [effect for rule in self.in_play for effect in rule.effects]

    def names_needed(self, in_play: Sequence[InPlayRule], numbers: Numbers) -> list[str]:
        """Which of NAMED a player says who plays this mode, of a card with these rules."""
        effects, conditions = [*self.effects, *self.extra_effects], []
        if any(effect.verb == "place" for effect in effects):
            effects += [effect for rule in in_play for effect in rule.effects]
            conditions = [rule.only_if for rule in in_play if rule.only_if]
        return [
            word
            for word in NAMED
            if any(effect.mentions(word, numbers) for effect in effects)
            or any(asks_about(word, condition, numbers) for condition in conditions)
        ]

    def surveys_deck(self, numbers: Numbers) -> bool:
        """Whether a bot's use of it turns on what else the deck holds."""
        digs = any(effect.form in ("dig_deck", "shuffle") for effect in self.all_effects())
        facts = (fact for amount in self.amounts() for fact in facts_in(resolve(amount, numbers)))
        digs |= any(fact.seat == "turned" or fact.fact == "holds" for fact in facts)
        modes = (self, *self.modes)
        return digs or any("named_card" in mode.names_needed(self.in_play, numbers) for mode in modes)

    def natives(self) -> list[Native]:
        return [native for mode in (self, *self.modes) if (native := mode.native)]

    def numbers_used(self, numbers: Numbers) -> set[str]:
        """A card that is never played uses its points: they are what it counts."""
        read = (
            [key for native in self.natives() for key in native.numbers] if self != UNPLAYED else ["points"]
        )
        direct = {name for amount in (*self.amounts(), *read) for name in names_in(parse(amount), numbers)}
        inner = (names_in(parse(numbers[key]), numbers) for key in direct & numbers.keys())
        return direct.union(*inner)

    def written(self) -> dict[str, Any]:
        """Every key, the empty ones too."""
        table = {key: getattr(self, key) for key in MODE_KEYS}
        table |= {key: [effect.written() for effect in table[key]] for key in ("effects", "extra_effects")}
        return table | {
            "modes": {mode.name: filled(mode.written()) for mode in self.modes},
            "in_play": [rule.written() for rule in self.in_play],
            "points_in_hand": self.points_in_hand,
        }

    def within(self, card: "Definition") -> "Definition":
        """This mode with what its card says for all of them."""
        conditions = [condition for condition in (card.only_if, self.only_if) if condition]
        return replace(
            self,
            timing=self.timing or card.timing,
            only_if="({}) and ({})".format(*conditions) if len(conditions) == 2 else "".join(conditions),
            extra_effects=self.extra_effects + card.extra_effects,
        )


UNPLAYED = Definition()


def asks_about(fact: str, amount: Amount | Expression, numbers: Mapping[str, Amount | Expression]) -> bool:
    return any(fact in (asked.fact, asked.of) for asked in facts_in(resolve(amount, numbers)))


def filled(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
