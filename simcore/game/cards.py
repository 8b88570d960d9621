"""A kind of card, and the printed ones. The 104 regular cards are fixed and have no row."""

from dataclasses import dataclass, field, replace

from faceeater.simcore.game.actions import Action as Action
from faceeater.simcore.game.language.definition import NO_NUMBERS, UNPLAYED, Definition, Numbers
from faceeater.simcore.game.language.lowering import DEFINITIONS, lower
from faceeater.simcore.game.printed import PRINTED
from faceeater.simcore.game.wording.answers import answers_text
from faceeater.simcore.game.wording.table import ANY_TABLE, Table
from faceeater.simcore.game.wording.texts import card_text
from faceeater.simcore.reading.values import FrozenDict

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
COLOURS = ("r", "g", "b", "y")
REGULAR_CARDS = 2 * len(RANKS) * len(COLOURS)


@dataclass(frozen=True)
class Card:
    """One kind of card. Each of its `numbers` is a whole number, or the text of an expression."""

    name: str
    copies: int
    definition: Definition = UNPLAYED  # empty for Jokers and FaceEaters
    numbers: Numbers = NO_NUMBERS
    blank: bool = False  # stays in the deck, does nothing and counts nothing
    like: str | None = None  # for a new card, the printed card that it started from
    table: Table = field(default=ANY_TABLE, compare=False, repr=False)  # a scenario's, which its words follow

    @property
    def is_power(self) -> bool:
        return bool(self.definition.effects or self.definition.modes)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The printed actions among its modes."""
        return tuple(
            way.native for way in lower(self.definition, self.numbers).ways if way.native is not None
        )

    @property
    def whole_numbers(self) -> dict[str, int]:
        """Its numbers but for those that are expressions."""
        return {key: number for key, number in self.numbers.items() if isinstance(number, int)}

    @property
    def text(self) -> str:
        """What it does, in plain English."""
        return card_text(self, self.table)

    summary = text

    @property
    def answers(self) -> str:
        """Which cards of the deck may answer it, as a sentence."""
        return answers_text(self, replace(self.table, deck=self.table.deck or PRINTED_CARDS))


# A kind's number is its place here; new cards go last.
PRINTED_CARDS = tuple(
    Card(name, table["copies"], DEFINITIONS[name], FrozenDict(table.get("numbers", {})))
    for name, table in PRINTED.items()
)
