"""What a card or a house rule does, as its designer wrote it, and the way back to a scenario's tables."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from faceeater.simcore.game.language.expression import Amount, names_in, parse
from faceeater.simcore.game.language.verbs import FORMS, Verb
from faceeater.simcore.game.language.vocabulary import MODE_KEYS, NATIVE_VERBS, Native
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

    @property
    def native(self) -> Native | None:
        return NATIVE_VERBS.get(self.verb)

    @property
    def form(self) -> str:
        """Its verb, as the engine tells them apart."""
        return f"{self.verb}_{self.what}" if self.what else self.verb

    @property
    def row(self) -> Verb:
        return FORMS.get(self.form, _NO_ROW)

    @property
    def seat(self) -> str:
        """Whom it falls on."""
        return self.who or self.row.falls_on

    def amounts(self) -> dict[str, Amount]:
        """Its amounts and its condition, by their keys."""
        amounts = {name: getattr(self, key.field) for name, key in self.row.keys.items() if not key.choices}
        return {k: v for k, v in (amounts | {"only_if": self.only_if}).items() if v not in (None, "")}

    def written(self) -> dict[str, Amount]:
        table: dict[str, Amount] = {"do": self.verb}
        for name, key in self.row.keys.items():
            value = getattr(self, key.field)
            if value is not None and not (key.choices and value == key.default):
                table[name] = value
        return table | ({"only_if": self.only_if} if self.only_if else {})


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

    @property
    def native(self) -> Native | None:
        return self.effects[0].native if self.effects else None

    def amounts(self) -> Iterator[Amount]:
        yield from [self.only_if] if self.only_if else []
        for effect in (*self.effects, *self.extra_effects):
            yield from effect.amounts().values()
        for mode in self.modes:
            yield from mode.amounts()

    def natives(self) -> list[Native]:
        return [native for mode in (self, *self.modes) if (native := mode.native)]

    def numbers_used(self, numbers: Numbers) -> set[str]:
        """A card that is never played uses its points: they are what it counts."""
        read = (
            [key for native in self.natives() for key in native.numbers] if self != UNPLAYED else ["points"]
        )
        direct = {name for amount in (*self.amounts(), *read) for name in names_in(parse(amount))}
        return direct | {name for key in direct & numbers.keys() for name in names_in(parse(numbers[key]))}

    def written(self) -> dict[str, Any]:
        """Every key, the empty ones too."""
        table = {key: getattr(self, key) for key in MODE_KEYS}
        table |= {key: [effect.written() for effect in table[key]] for key in ("effects", "extra_effects")}
        return table | {"modes": {mode.name: filled(mode.written()) for mode in self.modes}}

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


def filled(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
