"""Which numbers of a card can be priced, and the order to price one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

from faceeater.analysis.impact.price import Pricer
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.language.definition import Effect
from faceeater.simcore.game.language.expression import Amount
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.reading.words import refuse, show
from faceeater.simcore.scenario.overrides import split_values
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.web.jobs import Order
from faceeater.web.orders import games_for

_NUMERAL = re.compile(r"(?<!roll\()\b[1-9]\d*\b")
_VALUES = "Values to try"


class Price(NamedTuple):
    """A number at a `path` below its card. One inside an expression has the text on either side of it."""

    path: str
    label: str
    value: int
    around: tuple[str, str] | None = None


def prices_of(card: Card) -> dict[str, Price]:
    """Under keys for a menu, the named and the large ones first."""
    prices = [Price(key, key.replace("_", " "), n) for key, n in card.whole_numbers.items()]
    inside = []
    for path, label, amount in _amounts(card):
        if isinstance(amount, int):
            inside.append(Price(path, label, amount))
        for found in _NUMERAL.finditer(amount if isinstance(amount, str) else ""):
            around = found.string[: found.start()], found.string[found.end() :]
            inside.append(Price(path, f"in {amount}", int(found[0]), around))
    prices += sorted(inside, key=lambda price: -abs(price.value))
    return {price.path + (f"@{len(price.around[0])}" if price.around else ""): price for price in prices}


def read_price_order(form: Mapping[str, str], scenario: Scenario) -> tuple[Order, Scenario]:
    """And the scenario to price in: a number inside an expression is first given a name."""
    card = find_card(form.get("card"), scenario.cards)
    if not (price := prices_of(card).get(form.get("number", ""))):
        refuse("", f"{card.title} has no such number. Choose another.")
    key = f"cards.{card.name}.{price.path}"
    if price.around:
        names = ("amount" if number == 1 else f"amount{number}" for number in count(1))
        name = next(name for name in names if name not in card.numbers)
        naming = {f"cards.{card.name}.numbers.{name}": price.value, key: name.join(price.around)}
        scenario, key = scenario.changed(naming), f"cards.{card.name}.{name}"
    keywords: dict[str, Any] = {
        "vary": {key: _typed(form.get("values", "")) or list(_near(price.value, key, scenario))},
        "aim": f"{form.get('least')}%..{form.get('most')}%",
    }
    try:
        Pricer.of([scenario], [card.name], **keywords)
    except InputError as error:
        if error.places == ("--aim",):
            refuse("", "Aim from a lower worth to a higher one, such as 2 to 3 pp.")
        refuse(_VALUES, error.problem.partition(", as in --")[0].removesuffix(".") + ".")
    keywords |= {"card": card.name, "players": scenario.players, "games": games_for("price", form, scenario)}
    return Order("impact", f"The price of {card.title}", keywords, card.name), scenario


def _typed(text: str) -> list[int]:
    try:
        return [read_int(each, _VALUES, -(10**9), 10**9) for each in split_values(text, _VALUES)]
    except InputError:
        refuse(_VALUES, f"write whole numbers with commas between them, as in 100, 200; got {show(text)}.")


def _amounts(card: Card) -> Iterator[tuple[str, str, Amount]]:
    """Each one's path and label."""
    whole = card.definition
    lists: list[tuple[str, str, Sequence[Effect]]] = [
        ("effects", "effect", whole.effects),
        ("extra_effects", "extra effect", whole.extra_effects),
        *((f"modes.{mode.name}.effects", f"“{mode.name}”, effect", mode.effects) for mode in whole.modes),
        *((f"in_play.{n}.effects", f"rule {n}, effect", r.effects) for n, r in enumerate(whole.in_play, 1)),
    ]
    for path, noun, effects in lists:
        for place, effect in enumerate(effects, 1):
            for key, amount in effect.amounts().items():
                if key != "only_if" and not effect.row.keys[key].goes_without_saying(amount):
                    yield f"{path}.{place}.{key}", f"the {key} of {noun} {place}", amount
    yield "points_in_hand", "the points in hand", whole.points_in_hand


def _near(number: int, key: str, scenario: Scenario) -> Iterator[int]:
    """Values to try, of those that the card can take. Other small numbers than points are counts."""
    sign = -1 if number < 0 else 1
    if key.endswith((".points", ".points_in_hand")) and abs(number) < 100:
        values = {number, *(sign * each for each in (25, 100, 200, 400, 800))}
    elif abs(number) < 10:
        values = {number, *(sign * each for each in (1, 2, 3, 5))}
    else:
        values = {round(number * times) for times in (0.5, 1, 2, 4, 8 if abs(number) < 300 else 0.25)}
    for value in sorted(values):
        with suppress(InputError):
            scenario.changed({key: value})
            yield value
