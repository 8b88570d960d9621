"""From definitions to the programs that the engine runs, at one table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.language import program
from faceeater.simcore.game.language.definition import Deed, Numbers
from faceeater.simcore.game.language.expression import (
    SEAT_FACTS,
    Amount,
    Apply,
    Expression,
    Fact,
    resolve,
    substitute,
    walk,
)
from faceeater.simcore.game.language.lowering import Way, lower, number_bounds
from faceeater.simcore.game.language.program import Formula, Mode, Op, Program, RuleProgram, Step, Who
from faceeater.simcore.game.language.vocabulary import USUAL_PENALTY

if TYPE_CHECKING:
    from faceeater.simcore.game.cards import Card
    from faceeater.simcore.game.house_rules import HouseRule

JOKING_AT_TWO = (Action.FRENZY, Action.NEGOTIATE)


def program_of(card: "Card", *, players: int, rounds: int, rulings: Mapping[str, str | bool]) -> Program:
    """What the card can do at this table."""
    compiler = _Compiler(card.numbers, players, rounds)
    lowered = lower(card.definition, card.numbers)
    trees, models = lowered.numbers, lowered.models
    if not card.is_power:
        trees, models = {"points": resolve("points", card.numbers)}, {"points": card.name}
    numbers, formulas = {}, {}
    for key, tree in trees.items():
        value = compiler.tree(tree)
        if isinstance(value, int) and key != "penalty":
            low, high = number_bounds(key, models[key])
            numbers[key] = max(low, min(value, high))
        elif (key, value) != ("penalty", Fact(USUAL_PENALTY)):
            formulas[key] = compiler.formula(value)
    modes = [compiler.mode(way, card.like or card.name) for way in ways_at(card, players, rulings)]
    return Program(tuple(modes), numbers, formulas)


def ways_at(card: "Card", players: int | None, rulings: Mapping[str, str | bool]) -> list[Way]:
    """The card's ways to be played, as the table's size and the rulings leave them."""
    ways: list[Way] = []
    for way in () if card.blank else lower(card.definition, card.numbers).ways:
        if players == 2 and way.native in JOKING_AT_TWO:
            way = replace(_as(way, Action.JOKING, "You Must Be Joking"), own_turn=False, is_answer=True)
        if way.native is not Action.VOID or rulings["extinction"] != "points_only":
            ways.append(way)
    ways += [_as(way, Action.TIME_WARP, "Time Warp") for way in ways if way.native is Action.FUTURE_SHAFT]
    natives = [way.native for way in ways]
    return [way for place, way in enumerate(ways) if way.native is None or way.native not in natives[:place]]


def rule_programs(rules: Iterable["HouseRule"], *, players: int, rounds: int) -> tuple[RuleProgram, ...]:
    """One program for each rule, in their order. That of a rule which is switched off never applies."""
    programs = []
    for rule in rules:
        compiler = _Compiler(rule.numbers, players, rounds)
        only_if = compiler.formula(rule.only_if if rule.enabled else 0)
        programs.append(RuleProgram(program.When[rule.when.upper()], compiler.effects(rule.effects), only_if))
    return tuple(programs)


def _as(way: Way, action: Action, name: str) -> Way:
    return replace(way, native=action, mode=replace(way.mode, name=name))


@dataclass(frozen=True)
class _Compiler:
    numbers: Numbers
    players: int
    rounds: int
    target: str = "target"

    def mode(self, way: Way, name: str) -> Mode:
        if way.native is Action.JOKING and self.target == "target":  # a Frenzy's victim is the one opponent
            return replace(self, target="left").mode(way, name)
        return Mode(
            way.mode.name or name,
            native=way.native,
            effects=self.effects(way.mode.effects) if way.native is None else (),
            extra_effects=self.effects(way.mode.extra_effects),
            only_if=self.formula(way.mode.only_if),
            own_turn=way.own_turn,
            is_answer=way.is_answer and way.native is None,
            answered_like=way.model,
            replaces=way.moment,
        )

    def effects(self, deeds: Iterable[Deed]) -> tuple[program.Effect, ...]:
        return tuple(
            program.Effect(
                program.Verb[f"swap_{deed.what}".upper() if deed.what else deed.verb.upper()],
                who=Who.EVERYONE if deed.verb == "pass" else self.seat(deed.who),
                to=self.seat(deed.to),
                points=self.formula(deed.points),
                count=self.formula(deed.count),
                only_if=self.formula(deed.only_if),
                sort=program.Sort[deed.kind.upper() or "ANY"],
                picker=program.Picker[deed.pick.upper() or "RANDOM"],
            )
            for deed in deeds
        )

    def seat(self, name: str) -> Who:
        return Who[(self.target if name == "target" else name or "me").upper()]

    def tree(self, amount: Amount | Expression) -> Expression:
        table: dict[Expression, Expression] = {Fact("players"): self.players, Fact("rounds"): self.rounds}
        return substitute(resolve(amount, self.numbers), table)

    def formula(self, amount: Amount | Expression | None) -> Formula:
        return () if amount is None or amount == "" else tuple(map(self.step, walk(self.tree(amount))))

    def step(self, part: Expression) -> Step:
        if isinstance(part, Apply):
            return Step(part.op, int(part.whole))
        if isinstance(part, Fact) and part.seat:
            return Step(Op.SEAT_FACT, SEAT_FACTS.index(part.fact), self.seat(part.seat))
        if isinstance(part, Fact):
            return Step(Op.TABLE_FACT, program.TableFact[part.fact.upper()])
        assert isinstance(part, int)
        return Step(Op.CONSTANT, part)
