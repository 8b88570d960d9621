"""Seats, amounts and conditions in words."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from faceeater.simcore.game.cards import RANKS
from faceeater.simcore.game.language.chances import exact_span, may_be_fraction
from faceeater.simcore.game.language.expression import (
    SEAT,
    Apply,
    Expression,
    Fact,
    Roll,
    facts_in,
    rolls_in,
    substitute,
    walk,
)
from faceeater.simcore.game.language.words import EXTREMES, FACE_KINDS, NAMED, RANKINGS, Op, Sort
from faceeater.simcore.reading.words import listed


@dataclass(frozen=True)
class Person:
    name: str
    whose: str = ""

    @property
    def possessive(self) -> str:
        return self.whose or f"{self.name}'s"

    @property
    def object(self) -> str:
        return "them" if self.name == "they" else self.name

    def verb(self, verb: str) -> str:
        """The verb, and whatever follows it, as it agrees with this person."""
        first, space, rest = verb.partition(" ")
        if self.name in ("you", "they"):
            return verb
        irregular = {
            "are": "is",
            "have": "has",
            "pass": "passes",
            "do": "does",
            "may": "may",
            "cannot": "cannot",
        }
        return irregular.get(first, first + "s") + space + rest

    def does(self, verb: str) -> str:
        return f"{self.name} {self.verb(verb)}"


YOU, THEY, WHO = Person("you", "your"), Person("they", "their"), Person("who", "whose")

CARD_NOUNS = {sort.word: sort.row for sort in Sort} | {kind: f"{kind} card" for kind in FACE_KINDS}
HELD = {"cards": "any", "power_cards": "power", "jokers": "joker", "faceeaters": "faceeater"}
HELD |= {word: word for word in NAMED}
_DONE = {
    "melds": ("meld", "have started", ""),
    "turns": ("turn", "have finished", " this round"),
    "placed": ("card", "have", " in play"),
}
_TABLE = {
    "round": "the round's number",
    "rounds": "the number of rounds",
    "pool": "what all hands count together",
    "pending": "the attack's points",
    "laid_points": "what the meld's cards count in a hand",
}
_STANDINGS = {
    "leader": ("in the lead (ties count)", "behind the leader"),
    "trailer": ("in last place (ties count)", "ahead of the player in last place"),
}
_COMPARED = {
    "total": "total",
    "round_score": "score this round",
    "cards": "cards in hand",
    "melds": "melds",
    "turns": "turns finished",
    "placed": "cards in play",
    "hand_points": "points in hand",
}
_ALL_DOWN = {
    "most": ("nobody is down", "someone is down"),
    "least": ("someone is not down", "everyone is down"),
}
_FRACTIONS = {2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 10: "a tenth"}
_RELATIONS = {
    Op.LESS: "less than",
    Op.AT_MOST: "at most",
    Op.MORE: "more than",
    Op.AT_LEAST: "at least",
    Op.EQUAL: "exactly",
    Op.UNEQUAL: "other than",
}
_OPPOSITES = {Op.LESS: Op.AT_LEAST, Op.AT_MOST: Op.MORE, Op.EQUAL: Op.UNEQUAL, Op.AND: Op.OR}
_OPPOSITES |= {other: op for op, other in _OPPOSITES.items()}
_MIRRORS = {Op.LESS: Op.MORE, Op.MORE: Op.LESS, Op.AT_MOST: Op.AT_LEAST, Op.AT_LEAST: Op.AT_MOST}
_RANKS = {
    Op.EQUAL: (0, "is {}"),
    Op.AT_LEAST: (0, "is {} or higher (aces high)"),
    Op.MORE: (1, "is {} or higher (aces high)"),
    Op.AT_MOST: (0, "is no higher than {} (aces high; no rank is lowest)"),
    Op.LESS: (-1, "is no higher than {} (aces high; no rank is lowest)"),
}
_ROUNDS = {
    Op.LESS: "it is before {}",
    Op.AT_MOST: "it is {} or earlier",
    Op.MORE: "it is after {}",
    Op.AT_LEAST: "it is {} or later",
    Op.EQUAL: "it is {}",
    Op.UNEQUAL: "it is not {}",
}


def fixed_now(tree: Expression) -> str:
    """For an amount that is used turn after turn, and might be taken to change."""
    varies = any(fact.fact not in ("round", "rounds", "players") for fact in facts_in(tree))
    return " (counted once, now)" if varies or rolls_in(tree) else ""


def sentence(text: str) -> str:
    first = 1 + text.startswith('"')
    return f"{text[:first].upper()}{text[first:]}."


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
    return f"{count:,} {plural(noun)}" if count else f"no {plural(noun)}"


def plural(noun: str) -> str:
    return "copies" if noun == "copy" else re.sub(r"^card(?= of (that|rank) )|$", r"\g<0>s", noun, count=1)


def signed(points: int) -> str:
    return f"{points:+,}" if points else "0"


def without_sign(tree: Expression) -> tuple[int, Expression]:
    """The sign that the whole amount is written with, and the rest of it."""
    match tree:
        case int() if tree < 0:
            return -1, -tree
        case Apply(Op.NEGATIVE, (operand,)) | Apply(Op.SUBTRACT, (0, operand)):
            sign, rest = without_sign(operand)
            return -sign, rest
        case Apply(Op.MULTIPLY | Op.DIVIDE, (one, other)):
            (sign, one), (other_sign, other) = without_sign(one), without_sign(other)
            return sign * other_sign, replace(tree, operands=(one, other))
    return 1, tree


@dataclass(frozen=True)
class Speaker:
    """Puts expressions into words, knowing what to call each seat."""

    people: Mapping[str, Person]
    is_in_play: bool = False  # so `place` moves the card, and `held` counts the copies before its holder
    dice: Mapping[Roll, str] = field(default_factory=dict)  # what to call each, where there are several
    card: str = "the card that you answer"
    turns_each: bool = False  # a card is turned up for each seat

    def about(self, person: Person, *seats: str) -> "Speaker":
        return replace(self, people={**self.people, **dict.fromkeys(seats, person)})

    def points(self, tree: Expression) -> str:
        return self._quantity(rounded(tree), signed, "{}")

    def number(self, tree: Expression) -> str:
        return self._number(rounded(tree))

    def things(self, tree: Expression, noun: str) -> str:
        """So many cards or turns, which are never fewer than none."""
        match tree:
            case Apply(Op.SUBTRACT, (Fact() as fact, int())) if self._unit(fact):
                tree = Apply(Op.MAX, (tree, 0))
        return self._quantity(
            rounded(tree), lambda count: counted(count, noun), f"as many {plural(noun)} as {{}}"
        )

    def is_rate(self, tree: Expression) -> bool:
        return self._rate(rounded(tree)) is not None

    def condition(self, tree: Expression, holds: bool = True) -> str:
        match tree:
            case int():
                return "it is any round" if bool(tree) == holds else "it is no round at all"
            case Apply(Op.NOT, (operand,)):
                return self.condition(operand, not holds)
            case Apply(Op.OR) | Fact("is") if kinds := _kinds_asked(tree):
                nouns = [_one(kind.of) for kind in kinds]
                if holds or len(nouns) == 1:
                    return f"{self._card(kinds[0].seat)} is {'' if holds else 'not '}{listed(nouns, 'or')}"
                return f"{self._card(kinds[0].seat)} is neither {listed(nouns, 'nor')}"
            case Apply(Op.AND | Op.OR as op, operands):
                op = op if holds else _OPPOSITES[op]
                return f" {op.name.lower()} ".join(self._joined(part, holds, op) for part in operands)
            case Apply(op, (one, other)) if op in _RELATIONS:
                return self._comparison(op if holds else _OPPOSITES[op], one, other)
        return self._comparison(Op.UNEQUAL if holds else Op.EQUAL, rounded(tree), 0)

    def _number(self, tree: Expression) -> str:
        return self._value(tree) if self._unit(tree) else self._quantity(tree, "{:,}".format, "{}")

    def _joined(self, tree: Expression, holds: bool, outer: Op) -> str:
        match tree:
            case Apply(Op.NOT, (operand,)):
                return self._joined(operand, not holds, outer)
            case Apply(Op.AND | Op.OR as op, _) if (op if holds else _OPPOSITES[op]) != outer:
                return f"({self.condition(tree, holds)})"
        return self.condition(tree, holds)

    def _comparison(self, op: Op, one: Expression, other: Expression) -> str:
        if isinstance(one, int) or one in (Fact("total", "leader"), Fact("total", "trailer"), Fact("rounds")):
            op, one, other = _MIRRORS.get(op, op), other, one
        if words := self._extreme(op, one, other) or self._extreme(_MIRRORS.get(op, op), other, one):
            return words
        match one, other:
            case Fact("is"), 0 | 1 if len(truths := _truths(op, other)) == 1:
                return self.condition(one, bool(truths[0]))
            case Fact("rank", seat), int(rank) if op in _RANKS and 2 <= (rank := rank + _RANKS[op][0]) <= 14:
                return f"{self._card(seat)} {_RANKS[op][1].format(_one(f'card of rank {RANKS[rank - 2]}'))}"
            case Fact("agreed", seat), 0 | 1 if seat and len(truths := _truths(op, other)) == 1:
                return self.people[seat].does("do so" if truths[0] else "do not")
            case Fact(fact, seat), int(count) if count >= 0 and (
                seat in RANKINGS or fact in ("agreed", "laid")
            ):
                if unit := self._unit(one):
                    things = _how_many(op, count, unit[0])
                    return f"there {'are' if things.endswith('s') else 'is'} {things} {unit[1]}"
            case Fact(fact, first), Fact(_, second) if fact == SEAT:
                if second == "each" or (second == "me" and first != "each"):
                    first, second = second, first
                verb = "are" if op is Op.EQUAL else "are not"
                return self.people[first].does(f"{verb} {self.people[second].object}")
            case Fact("moved"), int(count) if count >= 0:
                return f"this has so far moved {_how_many(op, count, 'card')}"
            case Fact("held"), int(count) if count >= 0:
                copies = _how_many(op, count, "copy")
                return (
                    self.people["holder"].does(f"have {copies} in play")
                    if self.is_in_play
                    else f"you hold {copies}"
                )
            case Fact("turns_in_play"), int(count) if count >= 0:
                return self.people["holder"].does(
                    f"have finished {_how_many(op, count, 'turn')} with it in play"
                )
            case Fact("round"), Fact("rounds") if op not in (Op.MORE, Op.AT_MOST):
                return _ROUNDS[Op.EQUAL if op in (Op.EQUAL, Op.AT_LEAST) else Op.UNEQUAL].format(
                    "the last round"
                )
            case Fact("pending"), 0 if op is Op.MORE:
                return "the attack is for points"
            case Fact("pending"), int(points):
                return f"the attack is for {_RELATIONS[op]} {points:,} points"
            case Fact("round"), int(number):
                return _ROUNDS[op].format(f"round {number}")
            case Fact("down", seat), 0 | 1 if seat not in RANKINGS and len(truths := _truths(op, other)) == 1:
                if seat in EXTREMES:
                    return _ALL_DOWN[seat][truths[0]]
                return self.people[seat].does("are down" if truths == [1] else "are not down")
            case Fact("total", seat), Fact("total", "leader" | "trailer" as end) if seat in self.people:
                at_end = (Op.EQUAL, Op.AT_MOST if end == "leader" else Op.AT_LEAST)
                level, apart = _STANDINGS[end]
                if op in at_end or _OPPOSITES[op] in at_end:
                    return self.people[seat].does(f"are {level if op in at_end else apart}")
            case Fact(fact, seat), int(count) if count >= 0 and (unit := self._unit(one)):
                things = _how_many(op, count, unit[0])
                if not seat:
                    return f"the table has {things}"
                _, verb, when = _DONE.get(fact, ("", "hold", ""))
                return self.people[seat].does(f"{verb} {things}{when}")
        relation = "equal to" if op is Op.EQUAL and not isinstance(other, int) else _RELATIONS[op]
        verb = "are" if isinstance(one, Fact) and one.fact in ("pending", "hand_points") else "is"
        return f"{self._operand(one)} {verb} {relation} {self._operand(other)}"

    def _extreme(self, op: Op, one: Expression, other: Expression) -> str:
        """If a seat is compared with the most or the least of its own fact: whether it has that."""
        match one, other:
            case Fact(fact, seat) as own, Fact(_, end) if end in EXTREMES and other == replace(own, seat=end):
                level = (Op.EQUAL, Op.AT_LEAST if end == "most" else Op.AT_MOST)
                if fact != "down" and seat in self.people and (op in level or _OPPOSITES[op] in level):
                    has = f"have {_superlative(own, end)} (ties count)"
                    return self.people[seat].does(has if op in level else f"do not {has}")
        return ""

    def _card(self, subject: str) -> str:
        if subject == "card":
            return self.card
        return "their turned card" if self.turns_each else "the turned card"

    def _unit(self, tree: Expression) -> tuple[str, str] | None:
        """If the tree counts things: their noun, and which of them it counts."""
        match tree:
            case Fact(_, seat) if seat in EXTREMES:
                return None
            case Fact(_, seat) as fact if seat in RANKINGS:
                return "player", _ranking(fact, self.people.get("each", self.people["me"]))
            case Fact("agreed", ""):
                return "player", "who agreed"
            case Fact("laid"):
                return "card", "in the meld"
            case Fact("holds", seat, noun):
                return noun, f"in {self.people[seat].possessive} hand"
            case Fact("turns_in_play"):
                return "turn", f"that {self.people['holder'].does('have')} finished with it in play"
            case Fact("held") if self.is_in_play:
                return "copy", f"that {self.people['holder'].does('have')} in play"
            case Fact("players"):
                return "player", "at the table"
            case Fact("moved"):
                return "card", "moved"
            case Fact("held"):
                return "copy", "that you hold"
            case Fact(fact, seat) if fact in HELD:
                return CARD_NOUNS[HELD[fact]], f"in {self.people[seat].possessive} hand"
            case Fact(fact, seat, of) if fact in _DONE:
                noun, verb, when = _DONE[fact]
                return of or noun, f"that {self.people[seat].does(verb)}{when}"
            case Apply(
                Op.MAX,
                (Apply(Op.SUBTRACT, (Fact() as fact, int(free))), 0)
                | (0, Apply(Op.SUBTRACT, (Fact() as fact, int(free)))),
            ) if free > 0 and (unit := self._unit(fact)):
                return unit[0], f"{unit[1]} beyond the first{f' {free}' * (free > 1)}"
        return None

    def _rate(self, tree: Expression) -> tuple[int, str] | None:
        """If the tree is so much for each of some things: how much, and for what."""
        sign, rest = without_sign(tree)
        rate, things = _factor(rest)
        match things:
            case Apply(Op.DIVIDE, (counted_things, int(each)), whole=True) if each > 1 and (
                unit := self._unit(counted_things)
            ):
                return sign * rate, f"for every {each} {plural(unit[0])} {unit[1]}"
        unit = self._unit(things)
        return (sign * rate, f"for each {unit[0]} {unit[1]}") if unit else None

    def _quantity(self, tree: Expression, fixed: Callable[[int], str], general: str) -> str:
        if isinstance(tree, int):
            return fixed(tree)
        if rate := self._rate(tree):
            return f"{fixed(rate[0])} {rate[1]}"
        match tree:
            case Apply(Op.CHOOSE, (int(condition), one, other)):
                return self._quantity(one if condition else other, fixed, general)
            case Apply(Op.CHOOSE, (condition, one, other)):
                first, second = (self._quantity(part, fixed, general) for part in (one, other))
                first = f"({first})" if ", " in first else first
                return f"{first} if {self.condition(condition)}, or else {second}"
            case Apply(Op.MAX, (Apply(Op.SUBTRACT, (Fact(), int(free))), 0)) if free > 0:
                return general.format(self._value(tree))
            case Apply(Op.MIN | Op.MAX as op, (int(bound), other) | (other, int(bound))):
                rest = self._quantity(other, fixed, general)
                rest = f"({rest})" if ", or else " in rest else rest
                joint = " and" if ", but " in rest.rpartition(")")[2] else ", but"
                in_all = " in all" if ", and " in rest else ""
                return f"{rest}{joint} no {'more' if op is Op.MIN else 'less'} than {bound:,}{in_all}"
            case Apply(Op.ADD, (int(base), other) | (other, int(base))) if base > 0 and (
                rate := self._rate(other)
            ):
                return f"{fixed(base)}, and {fixed(rate[0])} {rate[1]}"
        return general.format(self._value(tree))

    def _value(self, tree: Expression) -> str:
        if unit := self._unit(tree):
            return f"the number of {plural(unit[0])} {unit[1]}"
        match tree:
            case Roll():
                return self.dice.get(tree, "the roll")
            case Apply() if self._is_pair_of_dice(tree):
                return "the sum of the two rolls"
            case Fact(fact, seat) if seat in EXTREMES and fact != "down":
                return f"{_superlative(tree, seat)} that anyone has"
            case Fact("rank", seat):
                return f"{self._card(seat)}'s rank (J 11, Q 12, K 13, A 14, none 0)"
            case Fact("points", seat):
                return f"what {self._card(seat)} counts in a hand"
            case Fact("total", seat):
                return f"{self.people[seat].possessive} total"
            case Fact("round_score", seat):
                return f"{self.people[seat].possessive} score this round"
            case Fact("hand_points", seat):
                return f"the points in {self.people[seat].possessive} hand"
            case Fact(fact, ""):
                return _TABLE[fact]
            case Apply(Op.NEGATIVE, (operand,)):
                return f"minus {self._operand(operand)}"
            case Apply(Op.SUBTRACT, (one, other)) if _is_gap(tree):
                return f"the gap between {self._value(one)} and {_without_total(self._value(other))}"
            case Apply(Op.MAX, (Apply(Op.SUBTRACT, (Fact() as whole, int(free))), 0)) if free > 0:
                return f"the part of {self._value(whole)} that is above {free:,}"
            case Apply(Op.ADD | Op.SUBTRACT as op, (one, other)):
                left = self._value(one) if _is_sum(one) else self._term(one)
                return f"{left} {'plus' if op is Op.ADD else 'minus'} {self._term(other)}"
            case Apply(Op.DIVIDE, (int(points), Fact(fact, "tied") as tied), whole=True) if fact != "down":
                return f"{points:,}, split evenly in a tie for {_measure(tied)} (rounded down)"
            case Apply(Op.DIVIDE, whole=True):
                exact = replace(tree, whole=False)
                return (
                    f"{self._product(exact)}, rounded {'toward zero' if _may_be_negative(exact) else 'down'}"
                )
            case Apply(Op.MULTIPLY | Op.DIVIDE):
                return self._product(tree)
            case Apply(Op.MIN | Op.MAX as op, (one, other)):
                which = "lesser" if op is Op.MIN else "greater"
                return f"the {which} of {self._operand(one)} and {self._operand(other)}"
            case int() | Apply(Op.CHOOSE):
                return self._number(tree)
        return f"1 if {self.condition(tree)}, or else 0"

    def _product(self, tree: Apply) -> str:
        times, parts, rest = _scaled(tree)
        if rest is None:
            return f"{times:,}/{parts:,}" if parts > 1 else f"{times:,}"
        if parts == 100:
            return f"{times:,}% of {self._operand(rest)}"
        if parts > 1 and times != 1:
            return f"{times:,}/{parts:,} of {self._operand(rest)}"
        if parts in _FRACTIONS:
            return f"{_FRACTIONS[parts]} of {self._operand(rest)}"
        if parts > 1:
            return f"{self._operand(rest)} divided by {parts:,}"
        if times != 1:
            return f"{'twice' if times == 2 else f'{times:,} times'} {self._operand(rest)}"
        if rest != tree:
            return self._value(rest)
        one, other = map(self._operand, tree.operands)
        if tree.op is Op.MULTIPLY:
            return f"{one} times {other}"
        low, high = exact_span(tree.operands[1])
        return f"{one} divided by {other}{' (0 if that is 0)' if low <= 0 <= high else ''}"

    def _is_pair_of_dice(self, tree: Expression) -> bool:
        return isinstance(tree, Apply) and tree.op is Op.ADD and tree.operands == tuple(self.dice)

    def _operand(self, tree: Expression) -> str:
        """Brackets go where words alone could be read in two ways."""
        is_one_phrase = (
            isinstance(tree, int | Fact | Roll)
            or _is_gap(tree)
            or self._unit(tree)
            or self._is_pair_of_dice(tree)
        )
        text = self._value(tree)
        return text if is_one_phrase and ", or else " not in text else f"({text})"

    def _term(self, tree: Expression) -> str:
        is_product = isinstance(tree, Apply) and tree.op in (Op.MULTIPLY, Op.DIVIDE) and not tree.whole
        return self._value(tree) if is_product else self._operand(tree)


def rounded(tree: Expression) -> Expression:
    """The tree with the rounding of its result written in, as near to its cause as it can stand."""
    if not may_be_fraction(tree):
        return tree
    match tree:
        case Apply(Op.CHOOSE, (condition, one, other)):
            tree = Apply(Op.CHOOSE, (condition, rounded(one), rounded(other)))
        case Apply(Op.MIN | Op.MAX as op, (int(bound), other) | (other, int(bound))):
            tree = Apply(op, (rounded(other), bound))
        case Apply(Op.DIVIDE):
            tree = replace(tree, whole=True)
        case _:
            tree = Apply(Op.DIVIDE, (tree, 1), whole=True)
    return substitute(tree, {})


def _may_be_negative(tree: Expression) -> bool:
    def without_gaps(part: Expression) -> Expression:
        if _is_gap(part) or part == Fact("pending"):
            return Fact("pool")  # as any other amount that is never below zero
        if isinstance(part, Apply):
            return replace(part, operands=tuple(map(without_gaps, part.operands)))
        return part

    return exact_span(without_gaps(tree))[0] < 0


def _scaled(tree: Expression) -> tuple[int, int, Expression | None]:
    """The tree as so many times, and so many parts of, whatever else is in it."""
    match tree:
        case int():
            return tree, 1, None
        case Apply(Op.MULTIPLY, (one, other)):
            (times, parts, rest), (more_times, more_parts, more) = _scaled(one), _scaled(other)
            both = Apply(Op.MULTIPLY, (rest, more)) if rest and more else rest or more
            return times * more_times, parts * more_parts, both
        case Apply(Op.DIVIDE, (one, int(divisor)), whole=False) if divisor > 0:
            times, parts, rest = _scaled(one)
            return times, parts * divisor, rest
    return 1, 1, tree


def _factor(tree: Expression) -> tuple[int, Expression]:
    match tree:
        case Apply(Op.MULTIPLY, (int(factor), rest) | (rest, int(factor))):
            return factor, rest
    return 1, tree


def _is_gap(tree: Expression) -> bool:
    """A difference of totals that cannot be negative."""
    match tree:
        case Apply(Op.SUBTRACT, (Fact("total", high), Fact("total", low))):
            return (high == "trailer" or low == "leader") and not {high, low} & {*RANKINGS}
    return False


def _without_total(text: str) -> str:
    return {"your total": "yours", "their total": "theirs"}.get(text, text.removesuffix(" total"))


def _kinds_asked(tree: Expression) -> list[Fact]:
    """If it only asks whether one card is this or that."""
    parts = [part for part in walk(tree) if not (isinstance(part, Apply) and part.op is Op.OR)]
    kinds = [part for part in parts if isinstance(part, Fact) and part.fact == "is"]
    return kinds if kinds == parts and len({kind.seat for kind in kinds}) == 1 else []


def _one(noun: str) -> str:
    rank = noun.removeprefix("card of rank ")
    return f"an {rank}" if rank in ("8", "A") else counted(1, rank)


def _measure(fact: Fact) -> str:
    if fact.fact in _COMPARED and not fact.of:
        return _COMPARED[fact.fact]
    noun = fact.of or CARD_NOUNS[HELD[fact.fact]]
    return f"{plural(noun)} in {'play' if fact.fact == 'placed' else 'hand'}"


def _superlative(fact: Fact, end: str) -> str:
    words = ("highest", "lowest") if fact.fact in ("total", "round_score") else ("most", "fewest")
    return f"the {words[end == 'least']} {_measure(fact)}"


def _ranking(fact: Fact, each: Person) -> str:
    if fact.fact == "down":
        states = {"above": "down while {} not", "below": "not down while {}", "tied": "down just if {}"}
        return states[fact.seat].format(each.does("are"))
    if fact.seat == "tied":
        return f"tied with {each.object} for {_measure(fact)} (counting {each.object})"
    words = ("a higher", "a lower") if fact.fact in ("total", "round_score") else ("more", "fewer")
    return f"with {words[fact.seat == 'below']} {_measure(fact)} than {each.object}"


def _is_sum(tree: Expression) -> bool:
    return isinstance(tree, Apply) and tree.op in (Op.ADD, Op.SUBTRACT)


def _truths(op: Op, other: Expression) -> list[int]:
    """Which of no and yes pass the comparison."""
    return [value for value in (0, 1) if substitute(Apply(op, (value, other)), {})]


def _how_many(op: Op, count: int, noun: str) -> str:
    if (op, count) in ((Op.EQUAL, 0), (Op.AT_MOST, 0), (Op.LESS, 1)):
        return f"no {noun}"
    if (op, count) in ((Op.UNEQUAL, 0), (Op.MORE, 0), (Op.AT_LEAST, 1)):
        return f"a {noun}"
    relation = {Op.LESS: "fewer than", Op.UNEQUAL: "more or fewer than"}.get(op, _RELATIONS[op])
    return f"{relation} {count:,} {noun if count == 1 else plural(noun)}"
