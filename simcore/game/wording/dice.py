"""Dice in words: the order to roll them, and what each is then called."""

from collections import Counter
from collections.abc import Sequence

from faceeater.simcore.game.language.expression import Roll
from faceeater.simcore.reading.words import listed

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def order_to_roll(dice: Sequence[Roll], *, by_name: bool) -> str:
    """With `by_name`, the dice of a named number are told apart from the others."""
    counts = Counter((die.sides, die.number if by_name else "") for die in dice if die.sides)
    parts = []
    for (sides, number), count in counts.items():
        size = "" if sides == 6 else f"{sides}-sided "
        words = f"{count} {size}dice" if count > 1 else f"one {size}die" if size else "a die"
        parts.append(f'{words} for "{number}"' if number else words)
    orders = [f"roll {listed(parts)}"] if parts else []
    if not all(die.sides for die in dice):
        orders.append("turn up the deck's top card and discard it")
    return ", and ".join(orders)


def names_of(dice: Sequence[Roll], *, by_name: bool) -> dict[Roll, str]:
    names = {}
    dice = [die for die in dice if die.sides]  # the others are cards to turn up
    for die in dice:
        alike = [other for other in dict.fromkeys(dice) if other.number == die.number]
        ordinal = f"{_ORDINALS[alike.index(die)]} " if len(alike) > 1 else ""
        number = f'"{die.number}" ' if by_name and die.number else ""
        names[die] = f"the {ordinal}{number}roll"
    return names
