"""What a designer would try on a card or a house rule, worked out from its definition.

An idea's size says how much it changes the card, and the search takes the smallest that works: the card's
own numbers (up to 0.4), a cap (to 0.7), a condition (to 0.9), and only then a clause of a new kind.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from faceeater.simcore.game.actions import ANSWERS, Action
from faceeater.simcore.game.cards import PRINTED_BY_NAME, Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.definition import Definition, Effect, filled
from faceeater.simcore.game.language.expression import Amount, facts_in, parse
from faceeater.simcore.game.language.verbs import Key
from faceeater.simcore.game.language.vocabulary import USUAL_PENALTY
from faceeater.simcore.game.language.words import GROUPS
from faceeater.simcore.game.limits import MAX_EFFECT_POINTS

WEAKER, EITHER, STRONGER = -1, 0, 1
FIRST_PLAYER_PAYS, FIRST_PLAYER_HELPED = "The first player pays", "The first player is helped"
EARLY_ROUNDS = {
    "The first round scores twice": "round == 1",
    "All but the last round score twice": "round < rounds",
}
LOST_MODE_SIZE = 2.5

ROUND_POINTS = (5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 250, 300, 400, 500, 750, 1000, 2000, 5000)
_MOST_PRINTED = 500  # of the points on a printed card
_LEAST_POINTS = 20  # a smaller number is taken to count cards or turns
# Two digits or more, but not a die's faces, a rank or part of a card's name.
_WRITTEN_POINTS = re.compile(r"\b(?:roll|is|holds|placed)\([^)]*\)|(?<![\w.])(?P<points>[1-9]\d+)(?![\w.])")
_CAPS = {1000: 0.42, 750: 0.45, 500: 0.5, 400: 0.53, 300: 0.57, 200: 0.62}
_FRACTIONS = {"({}) / 2": 0.55, "({}) / 4": 0.68}
_CONDITIONS = {
    "me.total > leader.total": 0.72,
    "me.down": 0.75,
    "me.turns >= 1": 0.78,
    "round < rounds": 0.82,
    "me.turns >= 2": 0.85,
}
_MOST_MODES_WITH_CONDITIONS = 2  # with more, a condition on one of them does little
# What a card may do besides: the effect, its key that grows, and the amounts to try, each with its size.
Clause = tuple[dict[str, Any], str, dict[int, float]]
_PRICES: tuple[Clause, ...] = (
    ({"do": "score", "who": "me"}, "points", {n: 1.6 + n / 1000 for n in (50, 100, 150, 200, 300)}),
    ({"do": "discard", "who": "me", "kind": "power"}, "cards", {1: 1.95}),
)
_RIDERS: tuple[Clause, ...] = (
    ({"do": "score", "who": "me"}, "points", {-n: 1 + n / 1000 for n in (50, 100, 150, 200, 300)}),
    ({"do": "draw", "who": "me"}, "cards", {2: 1.35, 3: 1.38}),
    ({"do": "take", "from": "left", "kind": "power"}, "cards", {1: 1.4}),
)
_SECOND_USE_SIZE = 0.25  # on top of the rider's
_WRONG_WAY_SIZE = 0.8  # on top, for a number that is moved the way that seldom helps
_OTHER_WAY = " the other way"


class Idea(NamedTuple):
    """Keys below the card or rule with their new values, and which way that should move a card's worth.

    The ideas of one `ladder` differ only in degree: the larger does all that the smaller does.
    """

    settings: Mapping[str, Any]
    size: float
    pull: int = EITHER
    ladder: str = ""
    recognisable: bool = True


def card_ideas(card: Card) -> Iterator[Idea]:
    """Renumber, cap, narrow or condition it, give it a price or a rider, or print more or fewer."""
    model = PRINTED_BY_NAME.get(card.like or card.name)
    if model and (changed := _differing(model.whole_numbers, card.whole_numbers)):
        yield Idea(changed, 0.39)
    ideas = _number_ideas(card.numbers, printed=model is not None)
    if model and card.is_power and card.definition == model.definition:  # whose points are never a price
        ideas = (idea for idea in ideas if not (idea.ladder.endswith(_OTHER_WAY) and "points" in idea.ladder))
    yield from ideas
    for copies in sorted({card.copies + 1, card.copies - 1, card.copies * 3 // 4, card.copies // 2}):
        if copies > 0 and copies != card.copies:
            more = copies > card.copies
            size = 2 + abs(copies - card.copies) / max(card.copies, 1)
            yield Idea({"copies": copies}, size, STRONGER if more else WEAKER, f"copies {more}")
    if card.blank:
        yield Idea({"blank": False}, 1.5, STRONGER)
    if card.blank or not card.is_power:
        return
    definition = card.definition
    if Action.TERMINATE in card.actions and "penalty" not in card.numbers:
        yield from _amount_ideas("penalty", USUAL_PENALTY, is_gain=False)
    for mode in definition.modes or [definition]:
        yield from _effect_ideas(f"modes.{mode.name}.effects" if mode.name else "effects", mode.effects)
    yield from _effect_ideas("extra_effects", definition.extra_effects)
    for number, rule in enumerate(definition.in_play, 1):
        yield from _effect_ideas(f"in_play.{number}.effects", rule.effects)
    if definition.points_in_hand:
        yield from _amount_ideas("points_in_hand", definition.points_in_hand, is_gain=None)
    if not (definition.effects or definition.modes):
        return
    can_answer = any(mode.is_answer or mode.native in ANSWERS for mode in card.lowered.modes)
    if definition.timing in ("", "any_time") and not can_answer:
        yield Idea({"timing": "own_turn"}, 0.7, WEAKER)
    yield from _condition_ideas(definition)
    yield from _clause_ideas(definition)


def rule_ideas(rule: HouseRule) -> Iterator[Idea]:
    """Change the amounts of one of the designer's own house rules, or switch it."""
    yield Idea({"enabled": not rule.enabled}, 1.2)
    if rule.enabled:
        yield from _number_ideas(rule.numbers, printed=False)
        yield from _effect_ideas("effects", rule.effects)


def new_rules() -> Iterator[tuple[str, Idea]]:
    """House rules for the usual faults of a table: whom the early rounds favour, and who starts."""

    def rule(when: str, who: str, points: Amount, only_if: str = "") -> dict[str, Any]:
        effect = {"do": "score", "who": who, "points": points}
        return filled({"when": when, "only_if": only_if, "effects": [effect]})

    for name, when in EARLY_ROUNDS.items():
        yield name, Idea(rule("round_end", "everyone", "each.round_score", when), 1.4)
    for points in (100, 200, 400):
        size = 1 + points / 1000
        yield "The leader pays", Idea(rule("round_start", "leader", points, "round > 1"), size)
        yield "Last place is helped", Idea(rule("round_start", "trailer", -points, "round > 1"), size)
    for points in (25, 50, 75, 100, 150, 200):
        yield FIRST_PLAYER_PAYS, Idea(rule("game_start", "me", points), 1 + points / 250)
        yield FIRST_PLAYER_HELPED, Idea(rule("game_start", "me", -points), 1 + points / 250)


def scaled(points: int, factor: float) -> int:
    """The nearest number that a designer would print; never nothing, which would make the card a blank."""
    nearest = min(ROUND_POINTS, key=lambda each: abs(each - abs(points) * factor))
    return nearest * ((points > 0) - (points < 0))


def _differing(new: Mapping[str, int], old: Mapping[str, int]) -> dict[str, int]:
    return {key: value for key, value in new.items() if old.get(key) != value}


def _renumbered(old: Mapping[str, int], new: Mapping[str, int]) -> Iterator[Idea]:
    """A larger number usually makes a stronger card, but not always: it may be a price."""
    before, after = (max(map(abs, numbers.values())) for numbers in (old, new))
    size, pull = 0.4 - 0.3 * min(before, after) / max(before, after), STRONGER if after > before else WEAKER
    ladder = f"{' '.join(old)} {pull}"
    if changes := _differing(new, old):
        yield Idea(changes, size, pull, ladder)
        yield Idea(changes, size + _WRONG_WAY_SIZE, -pull, ladder + _OTHER_WAY)


def _points_ideas(group: Mapping[str, int], is_whole: bool, most_times: int = 6) -> Iterator[Idea]:
    """Points that go up and down together. One that is not the whole amount may be a small rate."""
    largest = max(map(abs, group.values()), default=0)
    least = min(largest, _MOST_PRINTED) / 5 if is_whole else 0
    most = min(most_times * largest, max(2 * largest, _MOST_PRINTED))
    for points in ROUND_POINTS:
        if (
            least <= points <= most
            and points != largest
            and (points % 25 == 0 or not is_whole or largest < 100)
        ):
            new = {key: scaled(value, points / largest) for key, value in group.items()}
            yield from _renumbered(group, new)


def _number_ideas(numbers: Mapping[str, Amount], printed: bool) -> Iterator[Idea]:
    """Printed points go up and down together. What a designer's own numbers mean is not known."""
    whole = {key: value for key, value in numbers.items() if isinstance(value, int) and value}
    points = {key: value for key, value in whole.items() if "points" in key or abs(value) >= _LEAST_POINTS}
    groups = [points] if printed or len(points) < 2 else [points, *({key: points[key]} for key in points)]
    for group in groups:
        yield from _points_ideas(group, is_whole=printed)
    for key, value in numbers.items():
        if isinstance(value, str):
            yield from _amount_ideas(key, value, is_gain=None)
        elif key not in points:
            yield from _count_ideas(key, value)


def _count_ideas(key: str, count: int) -> Iterator[Idea]:
    least = 2 if key == "factor" else 1  # to multiply by one is to do nothing
    for new in sorted({count * 2, count + 2, count + 1, count - 1, count - 2, count // 2, count // 4}):
        if new * count > 0 and abs(new) >= least:
            yield from _renumbered({key: count}, {key: new})


def _amount_ideas(key: str, amount: Amount, is_gain: bool | None) -> Iterator[Idea]:
    """For points. `is_gain` says that they are below zero, if that is known."""
    if isinstance(amount, int):  # however small, it may grow to what a printed card has
        yield from _points_ideas({key: amount}, is_whole=True, most_times=_MOST_PRINTED)
    elif not amount.lstrip("-").isidentifier() or any(facts_in(parse(amount))):  # else a number says it all

        def put(form: str) -> dict[str, str]:
            return {key: (form.replace("({})", "{}") if amount.isidentifier() else form).format(amount)}

        yield from _written_number_ideas(key, amount)
        yield from (Idea(put(form), size, WEAKER, f"{key} part") for form, size in _FRACTIONS.items())
        yield Idea(put("({}) * 2"), 0.55, STRONGER)
        for cap, size in _CAPS.items():
            if not is_gain:
                yield Idea({key: f"min({amount}, {cap})"}, size, WEAKER, f"{key} cap")
            if is_gain is not False:
                yield Idea({key: f"max({amount}, {-cap})"}, size, WEAKER, f"{key} floor")


def _written_number_ideas(key: str, expression: str) -> Iterator[Idea]:
    """The points that stand in an expression, such as the 50 of "50 * each.cards", each by itself."""
    for place, found in enumerate(each for each in _WRITTEN_POINTS.finditer(expression) if each["points"]):
        name, before, after = f"{key} {place}", expression[: found.start()], expression[found.end() :]
        for idea in _points_ideas({name: int(found[0])}, is_whole=False):
            yield idea._replace(settings={key: f"{before}{idea.settings[name]}{after}"})


def _effect_ideas(place: str, effects: Sequence[Effect]) -> Iterator[Idea]:
    for number, effect in enumerate(effects, 1):
        at, keys = f"{place}.{number}", effect.row.keys
        for name, key in keys.items():
            if key.kind == "amount":
                yield from _key_ideas(f"{at}.{name}", key, getattr(effect, key.field), effect.who == "me")
        yield from (Idea({f"{at}.{name}": word}, 0.8, WEAKER) for name, word in effect.row.milder.items())
        if effect.who in GROUPS:
            yield from (
                Idea({f"{at}.{name}": "target"}, 0.9, WEAKER) for name in keys if keys[name].field == "who"
            )


def _key_ideas(at: str, key: Key, amount: Amount | None, is_gain: bool) -> Iterator[Idea]:
    """For an amount of an effect. One that may be left out is a bound on the effect."""
    is_points = key.bounds[1] == MAX_EFFECT_POINTS
    if is_points and amount is None:
        yield from (Idea({at: cap}, size, WEAKER, at) for cap, size in _CAPS.items())
    elif amount is None:
        yield from (Idea({at: count}, 0.75 - count / 10, WEAKER, at) for count in (3, 2, 1))
    elif is_points:
        yield from _amount_ideas(at, amount, is_gain)
    elif isinstance(amount, int):
        yield from _count_ideas(at, amount)
    elif not amount.isidentifier() or any(facts_in(parse(amount))):
        yield from (Idea({at: f"min({amount}, {n})"}, 0.75 - n / 20, WEAKER, at) for n in (5, 3, 1))


def _condition_ideas(definition: Definition) -> Iterator[Idea]:
    """When the card may be played; or one of its uses, which is the smaller change."""
    modes = definition.modes if len(definition.modes) <= _MOST_MODES_WITH_CONDITIONS else ()
    for part in (definition, *modes):
        key, less = ("only_if", 0.0) if part is definition else (f"modes.{part.name}.only_if", 0.01)
        for condition, size in _CONDITIONS.items():
            if condition not in part.only_if:
                both = f"({part.only_if}) and {condition}" if part.only_if else condition
                yield Idea({key: both}, size - less, WEAKER, f"{key} {condition.partition('>=')[0]}")


def _clause_ideas(definition: Definition) -> Iterator[Idea]:
    """What can be added to any Power Card, or taken from one with several uses."""
    written = definition.written()
    for clauses, pull in ((_PRICES, WEAKER), (_RIDERS, STRONGER)):
        for effect, size, verb in _each_amount(clauses):
            yield Idea({"extra_effects": [*written["extra_effects"], effect]}, size, pull, f"also {verb}")
    # A card that seldom has its moment gains little from a rider, and needs a second use.
    own = {key: written[key] for key in ("timing", "answered_like", "effects")}
    modes = written["modes"] or {"usual": filled(own)}
    cleared = {} if written["modes"] else {"timing": "", "answered_like": ""}
    for effect, size, verb in _each_amount(_RIDERS):
        more = modes | {"second use": {"effects": [effect]}}
        yield Idea({"modes": more} | cleared, size + _SECOND_USE_SIZE, STRONGER, f"or {verb}")
    for name in written["modes"]:
        rest = {other: mode for other, mode in written["modes"].items() if other != name}
        yield Idea({"modes": rest}, LOST_MODE_SIZE, WEAKER, recognisable=False)


def _each_amount(clauses: Sequence[Clause]) -> Iterator[tuple[dict[str, Any], float, str]]:
    for effect, key, sizes in clauses:
        yield from ((effect | {key: amount}, size, effect["do"]) for amount, size in sizes.items())
