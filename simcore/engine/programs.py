"""Cards and house rules as the engine runs them: every name looked up, every expression in postfix."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from faceeater.simcore.engine.declarations import VERB_CODES
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.house_rules import HouseRule
from faceeater.simcore.game.language.definition import Effect, InPlayRule, Numbers
from faceeater.simcore.game.language.expression import (
    SEAT,
    TURN_UP,
    Amount,
    Apply,
    Expression,
    Fact,
    Roll,
    resolve,
    substitute,
    walk,
)
from faceeater.simcore.game.language.lowering import Mode
from faceeater.simcore.game.language.vocabulary import USUAL_PENALTY
from faceeater.simcore.game.language.words import (
    EXTREMES,
    GROUPS,
    RANKINGS,
    CardFact,
    Move,
    Op,
    Picker,
    SeatFact,
    Spot,
    TableFact,
    When,
    Who,
)
from faceeater.simcore.game.limits import MAX_DICE


@dataclass(frozen=True)
class Term:
    """`value` is the constant, the fact, a die's sides, or 1 for `//`."""

    op: Op
    value: int = 0
    who: int = Who.ME  # the seat asked; or a die's number, below MAX_DICE if it is rolled only once
    of: str = ""  # the cards that a fact is about, as spelt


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
    kind: str
    picker: Picker
    card: str
    is_late: bool
    optional: bool
    word: int  # a Move or a Spot
    flag: bool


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
    names: tuple[str, ...]  # what its player must name
    before_draw: bool
    is_final: bool  # nothing answers it


@dataclass(frozen=True)
class RuleProgram:
    when: When
    effects: tuple[CompiledEffect, ...]
    only_if: Formula
    anyone: bool = False
    once: bool = False


@dataclass(frozen=True)
class Program:
    """A card at one table. A printed number is in `numbers` if it is fixed, and otherwise in `formulas`."""

    modes: tuple[CompiledMode, ...]
    numbers: Mapping[str, int]
    formulas: Mapping[str, Formula]
    in_play: tuple[RuleProgram, ...]
    points_in_hand: Formula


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
    modes = [replace(compiler, dice={}).mode(mode, card) for mode in card.modes_at(players, rulings)]
    in_play = [
        replace(compiler, dice={}).rule(rule) for rule in card.definition.rules_in_play if not card.blank
    ]
    in_hand = compiler.formula(None if card.blank else card.definition.points_in_hand)
    return Program(tuple(modes), numbers, formulas, tuple(in_play), in_hand)


def rule_programs(rules: Iterable[HouseRule], *, players: int, rounds: int) -> tuple[RuleProgram, ...]:
    """One program for each rule, in their order. That of a rule which is switched off never applies."""
    return tuple(
        _Compiler(rule.numbers, players, rounds).rule(
            InPlayRule(rule.when, rule.effects, rule.only_if if rule.enabled else "0")
        )
        for rule in rules
    )


@dataclass(frozen=True)
class _Compiler:
    numbers: Numbers
    players: int
    rounds: int
    target: str = "target"
    dice: dict[object, int] = field(default_factory=dict)  # the numbers given so far, in one mode or rule
    group: bool = False  # the effect falls on several seats

    def rule(self, rule: InPlayRule) -> RuleProgram:
        only_if = self.formula(rule.only_if)
        return RuleProgram(
            When[rule.when.upper()], self.effects(rule.effects), only_if, rule.anyone, rule.once
        )

    def mode(self, mode: Mode, card: Card) -> CompiledMode:
        if mode.native is Action.JOKING and self.target == "target":  # a Frenzy's victim is the one opponent
            return replace(self, target="left").mode(mode, card)
        return CompiledMode(
            mode.definition.name or card.like or card.name,
            native=mode.native,
            effects=self.effects(mode.definition.effects) if mode.native is None else (),
            extra_effects=self.effects(mode.definition.extra_effects),
            only_if=self.formula(mode.definition.only_if),
            own_turn=mode.own_turn,
            is_answer=mode.is_answer and mode.native is None,
            answered_like=mode.model,
            replaces=mode.moment,
            names=tuple(mode.definition.names_needed(card.definition.in_play, self.numbers)),
            before_draw=mode.before_draw,
            is_final=mode.is_final,
        )

    def effects(self, effects: Iterable[Effect]) -> tuple[CompiledEffect, ...]:
        return tuple(replace(self, group=effect.seat in GROUPS).effect(effect) for effect in effects)

    def effect(self, effect: Effect) -> CompiledEffect:
        return CompiledEffect(
            VERB_CODES[effect.form],
            effect.row.timed_like_on_me if effect.seat == "me" else effect.row.timed_like,
            who=self.seat(effect.seat),
            to=self.seat(effect.to),
            points=self.formula(effect.points),
            count=self.formula(None if effect.only_looks else effect.count),
            only_if=self.formula(effect.only_if),
            kind=effect.kind or "any",
            picker=Picker[effect.pick.upper() or "RANDOM"],
            card=effect.card,
            is_late=effect.is_late(self.numbers),
            optional=effect.optional,
            word=Move[effect.word.upper()]
            if effect.verb == "forbid"
            else Spot[effect.word.upper() or "PILE"],
            flag=effect.flag,
        )

    def seat(self, name: str) -> Who:
        return Who[(self.target if name == "target" else name or "me").upper()]

    def tree(self, amount: Amount | Expression) -> Expression:
        table: dict[Expression, Expression] = {Fact("players"): self.players, Fact("rounds"): self.rounds}
        return substitute(resolve(amount, self.numbers), table)

    def formula(self, amount: Amount | Expression | None) -> Formula:
        if amount is None or amount == "":
            return ()
        dice_before = len(self.dice)  # tells this formula's own dice from those of another
        return tuple(self.term(part, dice_before) for part in walk(self.tree(amount)))

    def term(self, part: Expression, dice_before: int) -> Term:
        if isinstance(part, Roll):
            assert isinstance(part.sides, int)
            number = self.dice.setdefault(part if part.number else (part, dice_before), len(self.dice))
            return Term(Op.ROLL, part.sides, number if part.number else MAX_DICE + number)
        if isinstance(part, Apply):
            return Term(part.op, int(part.whole))
        if isinstance(part, Fact):
            return self.fact(part)
        assert isinstance(part, int)
        return Term(Op.CONSTANT, part)

    def fact(self, asked: Fact) -> Term:
        name = asked.fact.upper()
        if asked.fact == SEAT:
            return Term(Op.SEAT, 0, self.seat(asked.seat))
        if asked.seat == "turned":
            number = self.dice.setdefault((TURN_UP, self.group), len(self.dice))
            return Term(Op.TURNED, CardFact[name], MAX_DICE + number if self.group else number, asked.of)
        if asked.seat == "card":
            return Term(Op.CARD, CardFact[name], of=asked.of)
        if asked.seat in (*EXTREMES, *RANKINGS):
            return Term(Op[asked.seat.upper()], SeatFact[name], of=asked.of)
        if asked.seat:
            return Term(Op.SEAT_FACT, SeatFact[name], self.seat(asked.seat), asked.of)
        return Term(Op.TABLE_FACT, TableFact[name], Who.EACH if self.group else Who.ME)
