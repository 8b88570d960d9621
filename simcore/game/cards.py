"""A kind of card, and the printed ones. The 104 regular cards are fixed and have no row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from faceeater.simcore.game import limits
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.labels import NO_LABEL, Label
from faceeater.simcore.game.language.definition import NO_NUMBERS, UNPLAYED, Definition, Numbers
from faceeater.simcore.game.language.expression import Amount, resolve
from faceeater.simcore.game.language.lowering import DEFINITIONS, Lowered, Mode, lower, number_bounds
from faceeater.simcore.game.printed import PRINTED
from faceeater.simcore.game.table_sizes import by_size_text, sizes_by_value, worked_out
from faceeater.simcore.reading.values import FrozenDict, read_int
from faceeater.simcore.reading.words import located

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
COLOURS = ("r", "g", "b", "y")
REGULAR_COPIES = 2
REGULAR_CARDS = REGULAR_COPIES * len(RANKS) * len(COLOURS)


@dataclass(frozen=True)
class Card:
    """One kind of card. Each of its `numbers` is a whole number, or the text of an expression.

    Two cards are equal if they play alike at their tables, whatever their labels.
    """

    name: str  # its key in files, options and JSON
    copies: int  # at its scenario's table
    definition: Definition = UNPLAYED  # empty for Jokers and FaceEaters
    numbers: Numbers = NO_NUMBERS
    blank: bool = False  # stays in the deck, does nothing and counts nothing
    like: str | None = None  # for a new card, the printed card that it started from
    wording: "Callable[[Card], str] | None" = field(default=None, compare=False, repr=False)
    label: Label = field(default=NO_LABEL, compare=False)
    copies_by_size: str = field(default="", compare=False)  # the expression, if one gives its copies

    @property
    def title(self) -> str:
        """The name that people see."""
        return self.label.title or self.name

    @property
    def text(self) -> str:
        """The designer's wording, or else what it does in the game whose scenario set `wording`."""
        assert self.wording
        return self.label.text or self.wording(self)

    @property
    def bare(self) -> "Card":
        """With only what plays at its table."""
        if self.label == NO_LABEL and not self.copies_by_size:
            return self
        return replace(self, label=NO_LABEL, copies_by_size="")

    @property
    def written_copies(self) -> Amount:
        return self.copies_by_size or self.copies

    @property
    def most_copies(self) -> int:
        """The limit."""
        return limits.MAX_JOKERS if self.name == "Joker" else limits.MAX_COPIES

    @property
    def sizes_by_copies(self) -> dict[int, list[int]]:
        """Each number of copies that it has, with the table sizes at which it does."""
        return sizes_by_value(lambda players: self.at(players).copies)

    @property
    def is_dealt(self) -> bool:
        """Whether the deck holds it at any size of table."""
        return any(self.sizes_by_copies) if self.copies_by_size else self.copies > 0

    @property
    def copies_text(self) -> str:
        """ "8", or "4 with 2 players, 8 with 3 to 6"."""
        return by_size_text((str(copies), sizes) for copies, sizes in self.sizes_by_copies.items())

    def at(self, players: int) -> "Card":
        """With its copies worked out for a table of this size."""
        if not self.copies_by_size:
            return self
        copies = worked_out(self.copies_by_size, players)
        with located(f"cards.{self.name}.copies"):
            return replace(self, copies=read_int(copies, f"with {players} players", 0, self.most_copies))

    @property
    def is_power(self) -> bool:
        written = self.definition
        return bool(written.effects or written.modes or written.points_in_hand or written.in_play)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The printed actions among its modes."""
        return tuple(mode.native for mode in self.lowered.modes if mode.native is not None)

    @property
    def whole_numbers(self) -> dict[str, int]:
        """Its numbers but for those that are expressions."""
        return {key: number for key, number in self.numbers.items() if isinstance(number, int)}

    @property
    def lowered(self) -> Lowered:
        """Its modes, and the numbers that the printed ones read. A Joker or a FaceEater has only points."""
        if self.is_power:
            return lower(self.definition, self.numbers)
        return Lowered((), {"points": resolve("points", self.numbers)}, {"points": self.name})

    def bounds_of(self, key: str) -> tuple[int, int]:
        """The limits, and so the sign, that one of its printed numbers keeps."""
        return number_bounds(key, self.lowered.models[key])

    def modes_at(self, players: int, rulings: Mapping[str, str | bool]) -> list[Mode]:
        """Its modes as the table's size and the rulings leave them."""
        modes: list[Mode] = []
        for mode in () if self.blank else self.lowered.modes:
            if players == 2 and mode.native in (Action.FRENZY, Action.NEGOTIATE):
                mode = replace(_as(mode, Action.JOKING, "You Must Be Joking"), own_turn=False, is_answer=True)
            if mode.native is not Action.VOID or rulings["extinction"] != "points_only":
                modes.append(mode)
        modes += [
            _as(mode, Action.TIME_WARP, "Time Warp") for mode in modes if mode.native is Action.FUTURE_SHAFT
        ]
        natives = [mode.native for mode in modes]
        return [
            mode for at, mode in enumerate(modes) if mode.native is None or mode.native not in natives[:at]
        ]


def _as(mode: Mode, action: Action, name: str) -> Mode:
    return replace(mode, native=action, definition=replace(mode.definition, name=name))


# A kind's number is its place here; new cards go last.
PRINTED_CARDS = tuple(
    Card(name, table["copies"], DEFINITIONS[name], FrozenDict(table.get("numbers", {})))
    for name, table in PRINTED.items()
)
PRINTED_BY_NAME = {card.name: card for card in PRINTED_CARDS}
