"""Numbers that depend on the size of the table: a rule's, or a card's copies."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.language import expression
from faceeater.simcore.game.language.expression import Fact
from faceeater.simcore.game.limits import MAX_PLAYERS, MIN_PLAYERS
from faceeater.simcore.reading.words import listed, located, plain, refuse

V = TypeVar("V", bound=Hashable)

SIZES = range(MIN_PLAYERS, MAX_PLAYERS + 1)
_PLAYERS = Fact("players")


def read_by_size(value: object, where: str) -> str:
    """The tidied text of an expression in `players`. Empty for what is not meant as one."""
    if not isinstance(value, str) or "player" not in plain(value[: expression.MAX_EXPRESSION_LENGTH]):
        return ""
    with located(where):
        text = expression.tidy(value)
        tree = expression.parse(text)
    for other in (*expression.names_in(tree), *expression.facts_in(tree)):
        if other != _PLAYERS:
            refuse(
                where, f'this number is settled before the deal, so it may use only players; not "{other}".'
            )
    return text


def worked_out(text: str, players: int) -> int:
    """What an expression in `players` comes to."""
    value = expression.substitute(expression.parse(text), {_PLAYERS: players})
    assert isinstance(value, int)
    return value


def sizes_by_value(value_at: Callable[[int], V]) -> dict[V, list[int]]:
    """The table sizes that give each value, smallest first. One at which it is refused is left out."""
    sizes: dict[V, list[int]] = {}
    for players in SIZES:
        with suppress(InputError):
            value = value_at(players)
            sizes.setdefault(value, []).append(players)
    return sizes


def sizes_text(sizes: Sequence[int]) -> str:
    """ "2", "5 or 6", "2 to 4"."""
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{sizes[0]} to {sizes[-1]}"
    return listed(list(map(str, sizes)), "or")


def by_size_text(groups: Iterable[tuple[str, Sequence[int]]]) -> str:
    """ "3 with 2 to 4 players, 2 with 5 or 6", from the words for each value and its sizes."""
    (first, sizes), *others = groups
    if not others:
        return first
    rest = (f"{words} with {sizes_text(at)}" for words, at in others)
    return ", ".join([f"{first} with {sizes_text(sizes)} players", *rest])
