"""For each mode of a card: when it is played, what answers it, and whether it is a printed action."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache

from faceeater.simcore.game import actions, limits
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.language.definition import Definition, Effect, Numbers
from faceeater.simcore.game.language.expression import (
    Amount,
    Apply,
    Expression,
    Name,
    constant,
    facts_in,
    parse,
    resolve,
    rolls_in,
    unrounded,
)
from faceeater.simcore.game.language.reader import edit_definition
from faceeater.simcore.game.language.vocabulary import NOTHING, SHAPES, TIMINGS, USUAL_PENALTY
from faceeater.simcore.game.language.words import NAMED, Op
from faceeater.simcore.game.printed import PRINTED

DEFINITIONS = {name: edit_definition(Definition(), table, name) for name, table in PRINTED.items()}

_BOUNDS = {
    "cards": (1, limits.MAX_CARDS_MOVED),
    "factor": (1, limits.MAX_FACTOR),
    "penalty": (0, limits.MAX_EFFECT_POINTS),
}
OTHER_POINTS = ("own_points", "points_if_down", "points_if_none")  # the engine has one place for them


@dataclass(frozen=True)
class Mode:
    """One way to play a card, with its timing and answers looked up."""

    definition: Definition  # with what the card says for all its modes
    native: Action | None = None
    model: Action | None = None  # whose answers it takes, if it is not native
    moment: Action | None = None  # whose timing it keeps, if it is not native
    own_turn: bool = False
    is_answer: bool = False

    @property
    def before_draw(self) -> bool:
        return self.definition.timing == "before_draw"

    @property
    def is_final(self) -> bool:
        """Whether nothing may answer it."""
        return self.definition.answered_like == NOTHING


@dataclass(frozen=True)
class Lowered:
    modes: tuple[Mode, ...]
    numbers: Mapping[str, Expression]  # those that the native modes read, by their printed keys
    models: Mapping[str, str]  # for each of them, the printed card whose limits and sign it keeps


@cache
def printed_actions(name: str) -> tuple[Action, ...]:
    card = DEFINITIONS[name]
    modes = card.modes or [card] * bool(card.effects)
    return tuple(mode.native.action if mode.native else SHAPES[mode.answered_like] for mode in modes)


def model_action(name: str, is_answer: bool) -> Action | None:
    """The printed card's first mode that answers, or its first that opens an exchange."""
    fitting = actions.ANSWERS if is_answer else set(Action) - actions.ONLY_ANSWERS
    if name in ("", NOTHING):
        return None
    return next((action for action in printed_actions(name) if action in fitting), None)


def number_bounds(key: str, model: str) -> tuple[int, int]:
    if key in _BOUNDS:
        return _BOUNDS[key]
    return (-limits.MAX_POINTS, 0) if PRINTED[model]["numbers"].get(key, 0) < 0 else (0, limits.MAX_POINTS)


def modes_of(card: Definition) -> list[Mode]:
    """None is yet taken for a printed shape."""
    if not card.modes:
        return [_mode(card)] if card.effects else []
    modes = [_mode(written.within(card)) for written in card.modes]
    inherited = card.answered_like
    return [
        _mode(replace(mode.definition, answered_like=inherited))
        if inherited == NOTHING
        or (
            not (mode.native or mode.definition.answered_like)
            and model_action(inherited, mode.is_answer) is not None
        )
        else mode
        for mode in modes
    ]


def before_new_effects(card: Definition, new: Definition) -> Definition:
    """The card with what stays when `new` brings other effects or modes. Modes take no printed timing."""
    if (new.effects, new.modes) == (card.effects, card.modes) or not (card.effects or card.modes):
        return card
    if new.native:
        return replace(card, timing="own_turn" if card.timing == "own_turn" else "", answered_like="")
    if card.modes and new.modes:
        return card
    first = modes_of(card)[0].definition
    answered_like = first.native.model if first.native else first.answered_like
    if new.modes:
        is_printed = any((card.effects, card.timing) == (p.effects, p.timing) for p in DEFINITIONS.values())
        return replace(card, timing="" if is_printed else card.timing, answered_like=answered_like)
    return replace(card, timing=timing_kept(first), answered_like=answered_like)


def with_printed_timing(printed: Definition, card: Definition) -> Definition:
    """A mode that does what the printed card does, such as Soul-Snatcher's swap, keeps its moment."""

    def verbs(mode: Definition) -> list[str]:
        return [effect.form for effect in mode.effects]

    modes = tuple(
        replace(mode, timing=printed.timing)
        if verbs(mode) == verbs(printed) and not (mode.timing or card.timing)
        else mode
        for mode in card.modes
    )
    return replace(card, modes=modes)


def timing_kept(mode: Definition) -> str:
    """The timing that gives other effects the moment of this mode."""
    if not mode.native or mode.timing == "own_turn":
        return mode.timing
    action, model = mode.native.action, mode.native.model
    if action in actions.WITH_A_MOMENT and action == printed_actions(model)[0]:
        return model
    return "own_turn" if action in actions.ON_OWN_TURN else ""


@lru_cache(maxsize=1024)
def lower(card: Definition, numbers: Numbers) -> Lowered:
    modes = modes_of(card)
    models = {key: native.model for native in card.natives() for key in native.numbers}
    bound = {key: resolve(numbers.get(key, USUAL_PENALTY), numbers) for key in models}
    for place, mode in enumerate(modes):
        for model, found in [] if mode.native is not None else _shapes(mode, numbers):
            taken = {other.native for other in modes}
            if SHAPES[model] not in taken and _can_share(SHAPES[model], found, taken, bound):
                modes[place] = Mode(mode.definition, SHAPES[model], own_turn=mode.own_turn)
                bound |= found
                models = dict.fromkeys(found, model) | models
                break
    return Lowered(tuple(modes), bound, models)


def mentions_target(mode: Definition, numbers: Mapping[str, Amount | Expression]) -> bool:
    effects = (*mode.effects, *mode.extra_effects)
    asked = [fact.seat for amount in mode.amounts() for fact in facts_in(resolve(amount, numbers))]
    return "target" in (*asked, *(seat for effect in effects for seat in (effect.who, effect.to)))


def needs_an_effect(tree: Expression) -> bool:
    """Whether it asks what no printed number can: for a die, a name, or what has moved or been agreed."""
    return bool(rolls_in(tree)) or any(
        fact.fact in ("moved", "agreed", *NAMED) or fact.of in NAMED for fact in facts_in(tree)
    )


def _mode(written: Definition) -> Mode:
    own_turn = written.timing == "own_turn"
    if written.native:
        action = written.native.action
        return Mode(written, action, own_turn=own_turn, is_answer=action in actions.ONLY_ANSWERS)
    moment = printed_actions(written.timing)[0] if written.timing not in ("", *TIMINGS) else None
    is_answer = written.timing == "answer" or moment in actions.ONLY_ANSWERS
    return Mode(
        written,
        model=model_action(written.answered_like, is_answer),
        moment=moment if moment in actions.WITH_A_MOMENT else None,
        own_turn=own_turn or moment in actions.ON_OWN_TURN,
        is_answer=is_answer,
    )


def _shapes(mode: Mode, numbers: Numbers) -> Iterator[tuple[str, dict[str, Expression]]]:
    """The printed cards whose shape this mode has, each with the numbers that make it so."""
    for model, action in SHAPES.items():
        printed = _mode(DEFINITIONS[model])
        timed_alike = mode.moment == printed.moment or (mode.own_turn and mode.moment is None)
        if (
            action != mode.model
            or not timed_alike
            or mode.before_draw
            or len(mode.definition.effects) != len(printed.definition.effects)
        ):
            continue
        if action not in actions.TARGETED and mentions_target(replace(mode.definition, effects=()), numbers):
            continue
        found: dict[str, Expression] = {}
        pairs = zip(printed.definition.effects, mode.definition.effects, strict=True)
        if all(_same_effect(*pair, numbers, found) for pair in pairs) and all(
            _within(value, *number_bounds(key, model)) for key, value in found.items()
        ):
            yield model, found


def _within(value: Expression, low: int, high: int) -> bool:
    return low <= value <= high if isinstance(value, int) else not needs_an_effect(value)


def _same_effect(printed: Effect, effect: Effect, numbers: Numbers, found: dict[str, Expression]) -> bool:
    wanted, amounts = printed.amounts(), effect.amounts()
    return (
        replace(effect, points=printed.points, count=printed.count) == printed
        and wanted.keys() == amounts.keys()
        and all(_same_tree(parse(wanted[key]), parse(amounts[key]), numbers, found) for key in wanted)
    )


def _same_tree(printed: Expression, tree: Expression, numbers: Numbers, found: dict[str, Expression]) -> bool:
    """A printed number stands for any fixed amount, and for the card's own number of that name."""
    if isinstance(printed, Apply):
        return (
            isinstance(tree, Apply)
            and tree.op == printed.op
            and not (tree.op is Op.MULTIPLY and any(_is_fraction(part, numbers) for part in tree.operands))
            and all(
                _same_tree(*pair, numbers, found)
                for pair in zip(printed.operands, tree.operands, strict=True)
            )
        )
    value = resolve(tree, numbers)
    if not isinstance(printed, Name):
        return value == printed
    found[printed.name] = value
    return isinstance(value, int) or tree == printed


def _is_fraction(tree: Expression, numbers: Numbers) -> bool:
    """As a printed number it would be rounded before it is multiplied, which only its own name may be."""
    return tree != Name("points") and isinstance(constant(unrounded(tree, numbers)), Fraction)


def _can_share(
    action: Action,
    found: Mapping[str, Expression],
    taken: set[Action | None],
    bound: Mapping[str, Expression],
) -> bool:
    """A card's native modes read one set of numbers."""
    others = {*found, *bound}.intersection(OTHER_POINTS)
    if Action.GROUP_POINTS in (action, *taken):  # it would take any other for its own minus
        others.add("own_points")
    return len(others) < 2 and all(bound.get(key, value) == value for key, value in found.items())
