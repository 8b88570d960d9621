"""What a designer would try on a card or a house rule, worked out from its definition.

An idea's size is its relative change; for a new clause, a figure set to weigh sensibly against that.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import PRINTED_CARDS, Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.definition import Definition, Effect, filled
from faceeater.simcore.game.language.expression import Amount, facts_in, parse
from faceeater.simcore.game.language.verbs import Key
from faceeater.simcore.game.language.vocabulary import USUAL_PENALTY
from faceeater.simcore.game.language.words import GROUPS

WEAKER, EITHER, STRONGER = -1, 0, 1

_FACTORS = (2, 1.5, 0.8, 0.6, 0.4, 0.2, 0.1, 0.05, 0.02)
_FRACTIONS = {"({}) * 3 / 4": 0.25, "({}) / 2": 0.5, "({}) / 4": 0.75, "({}) * 2": 1.0}
_CAPS = {1000: 0.3, 750: 0.35, 500: 0.45, 400: 0.55, 300: 0.65, 200: 0.75, 100: 0.9}
_CONDITIONS = {
    "me.turns >= 1": 0.6,
    "me.total > leader.total": 0.7,
    "me.turns >= 2": 0.8,
    "round < rounds": 0.85,
    "me.down": 0.95,
}
# What a card may do besides, with the size of that edit.
_PRICES = (
    *(({"do": "score", "who": "me", "points": n}, 0.6 + n / 500) for n in (50, 100, 150, 200, 300, 400)),
    ({"do": "discard", "who": "me", "cards": 1, "kind": "power"}, 1.1),
)
_RIDERS = (
    *(({"do": "score", "who": "me", "points": -n}, 0.6 + n / 500) for n in (50, 100, 200, 300, 500)),
    *(({"do": "score", "who": "opponents", "points": n}, 0.7 + n / 500) for n in (100, 300)),
    *(({"do": "draw", "who": "me", "cards": n}, 0.6 + n / 8) for n in (2, 5)),
    *(({"do": "take", "from": "left", "cards": n, "kind": "power"}, 0.7 + n / 3) for n in (1, 2)),
)
_LEAST_POINTS = 20  # a smaller number is taken to count cards or turns
_PRINTED = {card.name: card for card in PRINTED_CARDS}


class Idea(NamedTuple):
    """Keys below the card or rule with their new values, and which way that should move a card's worth."""

    settings: Mapping[str, Any]
    size: float
    pull: int = EITHER
    recognisable: bool = True


def card_ideas(card: Card) -> Iterator[Idea]:
    """Scale, cap, narrow or condition it, give it a price or a rider, or print more or fewer."""
    model = _PRINTED.get(card.like or card.name, card)
    yield _renumbered(card.whole_numbers, model.whole_numbers)
    yield from _number_ideas(card.numbers, model is not card or card.name in _PRINTED)
    for copies in sorted({card.copies + 1, card.copies - 1, card.copies * 3 // 4, card.copies // 2} - {0}):
        yield _renumbered({"copies": card.copies}, {"copies": copies}, weight=1.5)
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
    yield from _clause_ideas(definition)


def rule_ideas(rule: HouseRule) -> Iterator[Idea]:
    """Change the amounts of one of the designer's own house rules, or switch it."""
    yield Idea({"enabled": not rule.enabled}, 1.2)
    if rule.enabled:
        yield from _number_ideas(rule.numbers, False)
        yield from _effect_ideas("effects", rule.effects)


def new_rules() -> Iterator[tuple[str, Idea]]:
    """House rules for the usual faults of a table: whom the early rounds favour, who starts, who waits."""

    def rule(when: str, who: str, points: Amount, only_if: str = "") -> dict[str, Any]:
        effect = {"do": "score", "who": who, "points": points}
        return filled({"when": when, "only_if": only_if, "effects": [effect]})

    for name, when in (
        ("The first round scores twice", "round == 1"),
        ("All but the last round score twice", "round < rounds"),
    ):
        yield name, Idea(rule("round_end", "everyone", "each.round_score", when), 1.4)
    waiting, pause = "left.turns == 0 or right.turns == 0", {"do": "skip", "who": "me", "turns": 1}
    yield "First lap", Idea({"when": "set_down", "only_if": waiting, "effects": [pause]}, 1.2)
    for points in (100, 200, 400, 800):
        size = 1.1 + points / 1000
        yield "The leader pays", Idea(rule("round_start", "leader", points, "round > 1"), size)
        yield "The leader is rewarded", Idea(rule("round_start", "leader", -points, "round > 1"), size)
        yield "Last place is helped", Idea(rule("round_start", "trailer", -points, "round > 1"), size)
        yield "The first player pays", Idea(rule("game_start", "me", points // 4), size)
        yield "The first player is helped", Idea(rule("game_start", "me", -points // 4), size)


def scaled(points: int, factor: float) -> int:
    """Round enough to print on a card, and never nothing: a card that scores nothing is a blank."""
    step = 25 if abs(points) >= 50 else 5
    return max(round(abs(points) * factor / step), 1) * step * ((points > 0) - (points < 0))


def _renumbered(
    old: Mapping[str, int], new: Mapping[str, int], pull: int = EITHER, weight: float = 1
) -> Idea:
    changes = {key: value for key, value in new.items() if old.get(key) != value}
    sizes = (abs(value - old[key]) / max(abs(old[key]), 1) for key, value in changes.items() if key in old)
    return Idea(changes, weight * max(sizes, default=0.5), pull)


def _number_ideas(numbers: Mapping[str, Amount], printed: bool) -> Iterator[Idea]:
    """Printed points go up and down together. What a designer's own numbers mean is not known."""
    whole = {key: value for key, value in numbers.items() if isinstance(value, int)}
    points = {key: value for key, value in whole.items() if "points" in key or abs(value) >= _LEAST_POINTS}
    groups = [points] if printed or len(points) < 2 else [points, *({key: points[key]} for key in points)]
    for group in groups:
        for factor in _FACTORS:
            yield _renumbered(group, {key: scaled(value, factor) for key, value in group.items()})
    for key, value in numbers.items():
        if isinstance(value, str):
            yield from _amount_ideas(key, value, is_gain=None)
        elif key not in points:
            yield from _count_ideas(key, value)


def _count_ideas(key: str, count: int) -> Iterator[Idea]:
    for new in sorted({count + 2, count + 1, count - 1, count - 2, count // 2}):
        if new * count > 0:
            yield _renumbered({key: count}, {key: new})


def _amount_ideas(
    key: str, amount: Amount, is_gain: bool | None, caps: Mapping[int, float] = _CAPS
) -> Iterator[Idea]:
    """For points. `is_gain` says that they are below zero, if that is known."""
    if isinstance(amount, int):
        yield from (_renumbered({key: amount}, {key: scaled(amount, factor)}) for factor in _FACTORS)
    elif any(facts_in(parse(amount))):  # else its numbers say it all
        for form, size in _FRACTIONS.items():
            yield Idea(
                {key: (form.replace("({})", "{}") if amount.isidentifier() else form).format(amount)}, size
            )
        for cap, size in caps.items():
            if not is_gain:
                yield Idea({key: f"min({amount}, {cap})"}, size, WEAKER)
            if is_gain is not False:
                yield Idea({key: f"max({amount}, {-cap})"}, size, WEAKER)


def _effect_ideas(place: str, effects: Sequence[Effect]) -> Iterator[Idea]:
    for number, effect in enumerate(effects, 1):
        at, keys = f"{place}.{number}", effect.row.keys
        for name, key in keys.items():
            if not key.choices:
                yield from _key_ideas(f"{at}.{name}", key, getattr(effect, key.field), effect.who == "me")
        yield from (Idea({f"{at}.{name}": word}, 0.6, WEAKER) for name, word in effect.row.milder.items())
        if effect.who in GROUPS:
            yield from (
                Idea({f"{at}.{name}": "target"}, 0.9, WEAKER) for name in keys if keys[name].field == "who"
            )


def _key_ideas(at: str, key: Key, amount: Amount | None, is_gain: bool) -> Iterator[Idea]:
    """For an amount of an effect. One that may be left out is a bound on the effect."""
    if key.field == "points" and key.optional:
        yield from (Idea({at: cap}, size, WEAKER) for cap, size in _CAPS.items())
    elif amount is None:
        yield from (Idea({at: count}, 1 - count / 6, WEAKER) for count in (3, 2, 1))
    elif key.field == "points":
        yield from _amount_ideas(at, amount, is_gain)
    elif isinstance(amount, int):
        yield from _count_ideas(at, amount)
    elif any(facts_in(parse(amount))):
        yield from (Idea({at: f"min({amount}, {n})"}, 1 - n / 10, WEAKER) for n in (5, 3, 1))


def _clause_ideas(definition: Definition) -> Iterator[Idea]:
    """What can be said of any Power Card."""
    if definition.timing in ("", "any_time"):
        yield Idea({"timing": "own_turn"}, 0.5, WEAKER)
    for condition, size in _CONDITIONS.items():
        if condition not in definition.only_if:
            both = f"({definition.only_if}) and {condition}" if definition.only_if else condition
            yield Idea({"only_if": both}, size, WEAKER)
    written = definition.written()
    for effects, pull in ((_PRICES, WEAKER), (_RIDERS, STRONGER)):
        for effect, size in effects:
            yield Idea({"extra_effects": [*written["extra_effects"], effect]}, size, pull)
    # A card that seldom has its moment gains little from a rider, and needs a second use.
    own = {key: written[key] for key in ("timing", "answered_like", "effects")}
    modes = written["modes"] or {"usual": filled(own)}
    cleared = {} if written["modes"] else {"timing": "", "answered_like": ""}
    for effect, size in _RIDERS:
        yield Idea({"modes": modes | {"second use": {"effects": [effect]}}} | cleared, size + 0.3, STRONGER)
    for name in written["modes"]:
        rest = {other: mode for other, mode in written["modes"].items() if other != name}
        yield Idea({"modes": rest}, 1.3, WEAKER, recognisable=False)
