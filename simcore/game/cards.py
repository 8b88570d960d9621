"""A kind of card, and the printed ones. The 104 regular cards are fixed and have no row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.language.definition import NO_NUMBERS, UNPLAYED, Definition, Numbers
from faceeater.simcore.game.language.expression import resolve
from faceeater.simcore.game.language.lowering import DEFINITIONS, Lowered, Mode, lower, number_bounds
from faceeater.simcore.game.printed import PRINTED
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
    wording: "Callable[[Card], str] | None" = field(default=None, compare=False, repr=False)

    @property
    def text(self) -> str:
        """What it does, in plain English. That depends on the game, whose scenario sets `wording`."""
        assert self.wording
        return self.wording(self)

    @property
    def is_power(self) -> bool:
        return bool(self.definition.effects or self.definition.modes)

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
