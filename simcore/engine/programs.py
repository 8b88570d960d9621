"""Cards and house rules as the engine runs them: every name looked up, every expression in postfix."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from faceeater.simcore.engine.declarations import VERB_CODES
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.definition import Effect, Numbers
from faceeater.simcore.game.language.expression import (
    Amount,
    Apply,
    Expression,
    Fact,
    resolve,
    substitute,
    walk,
)
from faceeater.simcore.game.language.lowering import Mode
from faceeater.simcore.game.language.vocabulary import USUAL_PENALTY
from faceeater.simcore.game.language.words import Op, Picker, SeatFact, Sort, TableFact, When, Who


@dataclass(frozen=True)
class Term:
    """`value` is the constant, the TableFact, the SeatFact, or 1 for `//`; `who` is the seat asked."""

    op: Op
    value: int = 0
    who: Who = Who.ME


Formula = tuple[Term, ...]  # empty where none was written


@dataclass(frozen=True)
class CompiledEffect:
    verb: int  # the engine's code for it
    timed_like: Action | None
    who: Who  # whom it falls on: `who`, a take's `from`, and EVERYONE for a pass
    to: Who  # of a take, a pass or a redirection
    points: Formula  # or a swap's `limit`, or `percent`
    count: Formula  # `cards` or `turns`
    only_if: Formula
    sort: Sort
    picker: Picker


@dataclass(frozen=True)
class CompiledMode:
    """One way to play a card: by an action of the printed game, or else by its `effects`."""

    name: str  # what `as` says in a log or a situation
    native: Action | None
    effects: tuple[CompiledEffect, ...]
    extra_effects: tuple[CompiledEffect, ...]
    only_if: Formula
    own_turn: bool
    is_answer: bool  # of a mode with effects
    answered_like: Action | None  # None: Not a Chance and You Must Be Joking
    replaces: Action | None  # the printed action whose moment it keeps


@dataclass(frozen=True)
class Program:
    """A card at one table. A printed number is in `numbers` if it is fixed, and otherwise in `formulas`."""

    modes: tuple[CompiledMode, ...]
    numbers: Mapping[str, int]
    formulas: Mapping[str, Formula]


@dataclass(frozen=True)
class RuleProgram:
    when: When
    effects: tuple[CompiledEffect, ...]
    only_if: Formula


def program_of(card: Card, *, players: int, rounds: int, rulings: Mapping[str, str | bool]) -> Program:
    """What the card can do at this table."""
    compiler = _Compiler(card.numbers, players, rounds)
    numbers, formulas = {}, {}
    for key, tree in card.lowered.numbers.items():
        value = compiler.tree(tree)
        if isinstance(value, int) and key != "penalty":
            low, high = card.bounds_of(key)
            numbers[key] = max(low, min(value, high))
        elif (key, value) != ("penalty", Fact(USUAL_PENALTY)):
            formulas[key] = compiler.formula(value)
    modes = [compiler.mode(mode, card.like or card.name) for mode in card.modes_at(players, rulings)]
    return Program(tuple(modes), numbers, formulas)


def rule_programs(rules: Iterable[HouseRule], *, players: int, rounds: int) -> tuple[RuleProgram, ...]:
    """One program for each rule, in their order. That of a rule which is switched off never applies."""
    programs = []
    for rule in rules:
        compiler = _Compiler(rule.numbers, players, rounds)
        only_if = compiler.formula(rule.only_if if rule.enabled else 0)
        programs.append(RuleProgram(When[rule.when.upper()], compiler.effects(rule.effects), only_if))
    return tuple(programs)


@dataclass(frozen=True)
class _Compiler:
    numbers: Numbers
    players: int
    rounds: int
    target: str = "target"

    def mode(self, mode: Mode, name: str) -> CompiledMode:
        if mode.native is Action.JOKING and self.target == "target":  # a Frenzy's victim is the one opponent
            return replace(self, target="left").mode(mode, name)
        return CompiledMode(
            mode.definition.name or name,
            native=mode.native,
            effects=self.effects(mode.definition.effects) if mode.native is None else (),
            extra_effects=self.effects(mode.definition.extra_effects),
            only_if=self.formula(mode.definition.only_if),
            own_turn=mode.own_turn,
            is_answer=mode.is_answer and mode.native is None,
            answered_like=mode.model,
            replaces=mode.moment,
        )

    def effects(self, effects: Iterable[Effect]) -> tuple[CompiledEffect, ...]:
        return tuple(
            CompiledEffect(
                VERB_CODES[effect.form],
                effect.row.timed_like_on_me if effect.seat == "me" else effect.row.timed_like,
                who=self.seat(effect.seat),
                to=self.seat(effect.to),
                points=self.formula(effect.points),
                count=self.formula(effect.count),
                only_if=self.formula(effect.only_if),
                sort=Sort[effect.kind.upper() or "ANY"],
                picker=Picker[effect.pick.upper() or "RANDOM"],
            )
            for effect in effects
        )

    def seat(self, name: str) -> Who:
        return Who[(self.target if name == "target" else name or "me").upper()]

    def tree(self, amount: Amount | Expression) -> Expression:
        table: dict[Expression, Expression] = {Fact("players"): self.players, Fact("rounds"): self.rounds}
        return substitute(resolve(amount, self.numbers), table)

    def formula(self, amount: Amount | Expression | None) -> Formula:
        return () if amount is None or amount == "" else tuple(map(self.term, walk(self.tree(amount))))

    def term(self, part: Expression) -> Term:
        if isinstance(part, Apply):
            return Term(part.op, int(part.whole))
        if isinstance(part, Fact) and part.seat:
            return Term(Op.SEAT_FACT, SeatFact[part.fact.upper()], self.seat(part.seat))
        if isinstance(part, Fact):
            return Term(Op.TABLE_FACT, TableFact[part.fact.upper()])
        assert isinstance(part, int)
        return Term(Op.CONSTANT, part)
