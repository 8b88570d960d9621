"""Effects in words."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from faceeater.simcore.game.language.chances import can_hold
from faceeater.simcore.game.language.definition import Effect
from faceeater.simcore.game.language.expression import (
    TURN_UP_EACH,
    Amount,
    Apply,
    Expression,
    Fact,
    Roll,
    facts_in,
    resolve,
    rolls_in,
    substitute,
)
from faceeater.simcore.game.language.words import (
    COUNTED_MOVES,
    GROUPS,
    NAMED,
    RANKINGS,
    SUBJECTS,
    Move,
    Op,
    Spot,
)
from faceeater.simcore.game.limits import MAX_CARDS_MOVED, MAX_LOOK, MAX_VALUE
from faceeater.simcore.game.mentions import kind_meant
from faceeater.simcore.game.ruleset import Ruleset
from faceeater.simcore.game.wording.caps import capped
from faceeater.simcore.game.wording.dice import names_of, order_to_roll
from faceeater.simcore.game.wording.phrases import (
    CARD_NOUNS,
    HELD,
    THEY,
    WHO,
    YOU,
    Person,
    Speaker,
    fixed_now,
    plural,
    without_sign,
)
from faceeater.simcore.reading.words import listed

AROUND_YOU = {
    "me": YOU,
    "target": Person("that opponent"),
    "left": Person("the player on your left", "your left neighbour's"),
    "right": Person("the player on your right", "your right neighbour's"),
    "leader": Person("the leader"),
    "trailer": Person("the player in last place", "the last-placed player's"),
    "attacker": Person("your attacker"),
    "holder": YOU,
    "owner": Person("whoever played this card", "its player's"),
    "opponents": Person("every opponent"),
    "everyone": Person("every player"),
}
AROUND_THE_CALLER = AROUND_YOU | {
    "me": Person("the round's first player"),
    "left": Person("the first player's left neighbour"),
    "right": Person("the first player's right neighbour"),
    "opponents": Person("every player but the round's first"),
}
_PILES = {"deck": "the deck", "discards": "the discards", "power_pile": "the Power pile"}
_ON_A_ROLL: dict[Op, Callable[[int], str]] = {
    Op.EQUAL: str,
    Op.AT_LEAST: lambda pips: f"{pips} or more",
    Op.MORE: lambda pips: f"{pips + 1} or more",
    Op.AT_MOST: lambda pips: f"{pips} or less",
    Op.LESS: lambda pips: f"{pips - 1} or less",
}
_SCALES = {
    0: "comes to nothing",
    50: "is halved",
    100: "stays as it is",
    200: "is doubled",
    300: "is tripled",
}


def around(me: Person, holder: Person) -> dict[str, Person]:
    """The seats, as a card in play speaks of them."""
    if me == YOU:
        return AROUND_YOU | {"holder": holder}
    return AROUND_YOU | {
        "me": me,
        "holder": holder,
        "left": Person(f"the player on {me.possessive} left", "the next player's"),
        "right": Person(f"the player on {me.possessive} right", "the previous player's"),
        "attacker": Person("the attacker"),
        "opponents": Person(f"everyone but {me.name}", "each other player's"),
    }


@dataclass(frozen=True)
class _Clause:
    subject: str
    predicate: str
    opening: str = ""  # a condition
    joins: bool = False  # short enough to share its subject with the next


@dataclass(frozen=True)
class Narrator:
    speaker: Speaker
    numbers: Mapping[str, Amount | Expression]
    game: Ruleset
    in_turn: Collection[str] = ()  # the seats whose turn may be under way
    target_is_each: bool = False
    when: str = ""  # of a rule
    chooser: str = ""  # the one seat that `agreed` asks about
    dice: Sequence[Roll] = ()  # all of the mode or rule
    rolled: Sequence[Roll] = ()  # those that earlier words have had rolled

    def tree(self, amount: Amount | None) -> Expression:
        """With a noun for each kind in brackets, and with the seat that `agreed` asks about."""
        tree = resolve(0 if amount is None else amount, self.numbers)
        named: dict[Expression, Expression] = {Fact("agreed"): Fact("agreed", self.chooser)}
        named |= {fact: replace(fact, of=self.noun(fact.of)) for fact in facts_in(tree) if fact.of}
        return substitute(tree, named)

    def noun(self, mentioned: str) -> str:
        kind = kind_meant(mentioned, self.game.cards)
        if isinstance(kind, int):
            return f"{self.game.cards[kind].title} card"
        return CARD_NOUNS.get(kind, f"card of rank {kind}")

    def sentences(self, effects: Sequence[Effect]) -> list[str]:
        """Each without its capital and full stop. Short effects on the same seats share one."""
        effects = [effect for effect in effects if not is_idle(effect, self.numbers)]
        clauses: list[_Clause] = []
        for place, effect in enumerate(effects):
            speaker = replace(self.speaker, turns_each=effect.seat in GROUPS)
            narrator = replace(self, speaker=speaker, chooser=_asked_about(effect, effects[:place]))
            link = narrator._link(effects[place - 1], effect) if place and clauses[-1].opening else ""
            plain = replace(effect, only_if="", after=effect.is_late(self.numbers)) if link else effect
            *orders, clause = narrator._clauses(plain, effects[:place])
            if link == "and" and not orders:
                words = f"{clauses[-1].predicate}, and {clause.opening}{clause.subject} {clause.predicate}"
                clauses[-1] = replace(clauses[-1], predicate=words)
            elif link == "otherwise" and not orders:
                clauses.append(_Clause(clause.subject, clause.predicate, f"otherwise, {clause.opening}"))
            else:
                clauses += narrator._clauses(effect, effects[:place])
        texts = []
        for (subject, joins), run in groupby(clauses, lambda clause: (clause.subject, clause.joins)):
            if joins:
                texts.append(f"{subject} {listed([clause.predicate for clause in run])}")
            else:
                texts += [f"{clause.opening}{subject} {clause.predicate}".lstrip() for clause in run]
        return texts

    def _link(self, earlier: Effect, effect: Effect) -> str:
        """The word, if any, for a condition that is that of the effect before, or its opposite."""
        one, other = (resolve(each.only_if or 1, self.numbers) for each in (earlier, effect))
        facts = [*facts_in(one), *facts_in(other)]
        is_settled = (
            all(fact.seat in SUBJECTS or fact.fact == "agreed" for fact in facts) and not earlier.optional
        )
        if (
            isinstance(one, int)
            or isinstance(other, int)
            or {earlier.seat, effect.seat} & {*GROUPS}
            or any(fact.seat in ("each", *RANKINGS) for fact in facts)
            or not all(die.number for die in (*rolls_in(one), *rolls_in(other)))
            or not (is_settled or not (earlier.is_late(self.numbers) or effect.is_late(self.numbers)))
        ):
            return ""
        if one == other:
            return "and"
        both, either = Apply(Op.AND, (one, other)), Apply(Op.OR, (one, other))
        return "" if can_hold(both) or can_hold(Apply(Op.NOT, (either,))) else "otherwise"

    def relative(self, condition: Expression, seat: str) -> str:
        """A simple condition on one seat as a clause such as "who is down", or else nothing."""
        text = self.speaker.about(WHO, seat).condition(condition)
        once = [fact.seat for fact in facts_in(condition)].count(seat) == 1
        return text if once and text.startswith("who") and not {"and", "or"} & {*text.split()} else ""

    def order_to_roll(self, dice: Sequence[Roll]) -> str:
        return order_to_roll(dice, by_name=self._has_several_throws)

    def knowing(self, dice: Sequence[Roll]) -> "Narrator":
        """With a name for each of these dice."""
        names = names_of(dice, by_name=self._has_several_throws)
        return replace(self, speaker=replace(self.speaker, dice=names))

    @property
    def _has_several_throws(self) -> bool:
        return len({die.number for die in self.dice if die.sides}) > 1

    def _clauses(self, effect: Effect, earlier: Sequence[Effect]) -> list[_Clause]:
        """The effect, after an order to roll any dice that it needs."""
        dice = effect.dice(self.numbers)
        rolled = {*self.rolled, *(die for other in earlier for die in other.dice(self.numbers))}
        fresh = [die for die in dict.fromkeys(dice) if not (die.number and die in rolled)]
        apiece = [die for die in fresh if (not die.number or die == TURN_UP_EACH) and effect.seat in GROUPS]
        once = [die for die in fresh if die not in apiece]
        clause = self.knowing(dice)._clause(effect, earlier, self.order_to_roll(apiece) if apiece else "")
        return [_Clause("", self.order_to_roll(once)), clause] if once else [clause]

    def _clause(self, effect: Effect, earlier: Sequence[Effect], each_rolls: str) -> _Clause:
        seat, people = effect.seat, self.speaker.people
        opening, person = self._conditional(effect, seat, each_rolls)
        if earlier and effect.is_late(self.numbers) and self._asks_of_the_table(effect):
            opening = f"counting afresh, {opening}"
        written = effect.written()
        special = (words for (key, value), words in effect.row.words_if.items() if written.get(key) == value)
        subject, form = next(special, effect.row.words)
        actor = {"who": person, "me": people["me"], "to": people[effect.to or "me"]}.get(subject)
        pronoun = YOU if person == YOU else THEY
        if pronoun == THEY and effect.row.two_seats and subject != "who" and actor != YOU:
            # "They" could be taken for the player who acts.
            pronoun = Person("that player") if seat in GROUPS else people[seat]
        seats = ["each", *[seat] * bool(effect.who), *["target"] * self.target_is_each]
        predicate = form.format_map(
            _Phrases(effect, earlier, self, self.speaker.about(pronoun, *seats), person)
        )
        if effect.optional:
            acting = {"who": seat, "me": "me", "to": effect.to or "me"}.get(subject)
            if acting == _chooser(effect) and not predicate.startswith(("are ", "cannot ", "may ")):
                predicate = f"may {predicate}"
            else:
                opening += f"if {people[_chooser(effect)].does('agree')}, "
        if actor:
            subject, predicate = actor.name, actor.verb(predicate)
        elif subject == "attack":
            subject = f"the attack on {people['me'].object}"
        is_fixed = all(isinstance(self.tree(amount), int) for amount in effect.amounts().values())
        return _Clause(
            subject, predicate, opening, is_fixed and not (effect.optional or {*",:;"} & {*predicate})
        )

    def _asks_of_the_table(self, effect: Effect) -> bool:
        facts = (fact for amount in effect.amounts().values() for fact in facts_in(self.tree(amount)))
        asked = {fact.fact for fact in facts if fact.seat not in SUBJECTS}
        return bool(
            asked - {"moved", "round", "rounds", "players", "pending", "agreed", "laid", "laid_points"}
        )

    def _conditional(self, effect: Effect, seat: str, each_rolls: str) -> tuple[str, Person]:
        """What to say before the effect, and what then to call the seats that it falls on."""
        condition, person = self.tree(effect.only_if or 1), self.speaker.people[seat]
        if each_rolls:
            words = self.speaker.about(THEY, "each").condition(condition)
            return (
                f"for {person.name}, {each_rolls}: {'' if isinstance(condition, int) else f'if {words}, '}",
                THEY,
            )
        if isinstance(condition, int):
            return "", person
        asked = {fact.seat for fact in facts_in(condition)}
        if seat in GROUPS and asked & {*RANKINGS, "turned"}:
            asked.add("each")
        match condition:
            case Apply(op, (Roll() as die, int(pips))) if op in _ON_A_ROLL and set(self.dice) == {die}:
                return f"on a roll of {_ON_A_ROLL[op](pips)}, ", person
        if seat in GROUPS and "each" in asked:
            if relative := self.relative(condition, "each"):
                return "", Person(f"{person.name} {relative}")
            return f"for {person.name}: if {self.speaker.about(THEY, 'each').condition(condition)}, ", THEY
        text = self.speaker.about(person, "each").condition(condition)
        is_named = person != YOU and text.startswith(person.name) and asked <= {"each", seat, ""}
        return f"if {text}, ", THEY if is_named and not effect.row.two_seats else person


def _chooser(optional: Effect) -> str:
    return "me" if optional.verb in ("place", "swap", "peek") else optional.seat


def _asked_about(effect: Effect, earlier: Sequence[Effect]) -> str:
    """By `agreed`, in this effect; none where it counts several seats."""
    choosers = [_chooser(other) for other in earlier if other.optional]
    if effect.seat in GROUPS:
        return "each"
    return choosers[-1] if choosers and choosers[-1] not in GROUPS else ""


def is_idle(effect: Effect, numbers: Mapping[str, Amount | Expression]) -> bool:
    """Whether the effect surely does nothing."""
    return any(resolve(amount, numbers) == 0 for key, amount in effect.amounts().items() if key != "percent")


class _Phrases:
    """What may stand in braces in a verb's words: any method here, and the people who, they, me and to."""

    def __init__(
        self, effect: Effect, earlier: Sequence[Effect], narrator: Narrator, speaker: Speaker, who: Person
    ) -> None:
        self.effect, self.earlier, self.narrator, self.speaker = effect, earlier, narrator, speaker
        self.who, self.they = who, speaker.people["each"]  # whom it falls on, and the pronoun for them
        self.me, self.to = narrator.speaker.people["me"], narrator.speaker.people[effect.to or "me"]
        self.points, self.count = self._amount("points"), self._amount("count")

    def __getitem__(self, name: str) -> object:
        found = getattr(self, name)
        return found() if callable(found) else found

    def score(self) -> str:
        sign, size = without_sign(self.points)
        if sign > 0 or isinstance(self.points, int) or self.speaker.is_rate(self.points):
            return f"score {self.speaker.points(self.points)}"
        return f"lower {self.they.possessive} score by {self.speaker.number(size)}"

    def score_each_time(self) -> str:
        return self.they.does(self.score()) + fixed_now(self.points)

    def limit(self) -> str:
        if self.effect.points is None:
            return ""
        if isinstance(self.points, int):
            return f", but at most {self.points:,} points change hands"
        return f", but the points that change hands are limited to {self.speaker.number(self.points)}"

    def is_scaled(self) -> str:
        percent = self.points
        if not isinstance(percent, int):
            return f"keeps this percentage of its size: {self.speaker.number(percent)}"
        return _SCALES.get(percent, f"{'shrinks' if percent < 100 else 'grows'} to {percent:,}% of its size")

    def cards_drawn(self) -> str:
        is_extra = self.narrator.when == "turn_start" and self.effect.who == "me"
        return self.speaker.things(self.count, "extra card" if is_extra else "card")

    def cards_picked(self) -> str:
        return self._cards(self.to)

    def cards_given(self) -> str:
        cards = self.cards_picked()
        return cards if self.to == YOU else cards.replace("of their choice", "of the giver's choice")

    def discard(self) -> str:
        return "discard" if self.effect.word == "pile" else "put"

    def into(self) -> str:
        holder = self.they if self.effect.who else self.speaker.people["holder"]
        return f" {Spot[self.effect.word.upper()].row.format(holder.possessive)}".rstrip()

    def is_removed(self) -> str:
        return "is discarded" if self.effect.word == "pile" else f"goes{self.into()}"

    def chosen(self) -> str:
        picker = {"owner": self.they, "taker": self.to}.get(self.effect.pick)
        return f"; {picker.does('choose')} which" if picker and self.count != MAX_CARDS_MOVED else ""

    def take_meld(self) -> str:
        meld = f"one of {self.who.possessive} melds"
        if self.effect.what == "card":
            meld = f"a card from {meld}"
        verb = {"table": "take over", "hand": "take", "back": "send", "pile": "discard"}[self.effect.word]
        holder = self.they if self.effect.word == "back" else YOU if self.to == YOU else THEY
        return (
            f"{verb} {meld} {Spot[self.effect.word.upper()].row.format(holder.possessive)}".rstrip()
            + self.chosen()
        )

    def forbidden(self) -> str:
        if self.effect.points is None:
            return f"cannot {Move[self.effect.word.upper()].row}"
        verb, noun, when = COUNTED_MOVES[self.effect.word]
        allowed = f"one {noun}" if self.points == 1 else self.speaker.things(self.points, noun)
        return f"may {verb} only {allowed} {when}"

    def for_turns(self) -> str:
        if self.narrator.when == "always":
            return ""
        comma = "," if "," in self.forbidden() else ""
        return (
            f"{comma} for the rest of the round"
            if self.effect.what
            else f"{comma} until {self.turns_finished()}"
        )

    def present_turn(self) -> str:
        if self.narrator.when in ("turn_end", "discarded"):
            return f"{self.they.possessive} next"
        return f"{self.they.possessive} present one, or else after {self.they.possessive} next"

    def show_hand(self) -> str:
        hand = f"{self.they.possessive} hand"
        return f"keep {hand} face up" if self.narrator.when == "always" else f"show {hand} to everyone"

    def addition(self) -> str:
        return self.speaker.things(self.points, self.effect.what.removesuffix("s"))

    def cards_taken(self) -> str:
        return self._cards(self.to, f"from {self.who.object}")

    def cards_passed(self) -> str:
        return self._cards(Person("the receiver"), f"to the {self.effect.to}")

    def cards_in_play(self) -> str:
        noun = "card" if self.effect.kind == "placed" else self._noun()
        if self.count == MAX_CARDS_MOVED:
            return f"every {noun}"
        if self.chosen():
            return self.speaker.things(self.count, noun)
        if isinstance(self.count, int):
            return f"the newest {noun}" if self.count == 1 else f"the {self.count} newest {plural(noun)}"
        return f"{self.speaker.things(self.count, noun)}, newest first, of those"

    def is_placed(self) -> str:
        if self.speaker.is_in_play:
            return f"moves to {self.who.object}"
        return f"goes face up in front of {self.who.object}"

    def dig(self) -> str:
        pile, look, noun = _PILES[self.effect.what], self.points, self._noun()
        if look == MAX_LOOK:
            seen = f"look through {pile}"
        elif isinstance(look, int):
            seen = f"look at the top {'card' if look == 1 else f'{look} cards'} of {pile}"
        else:
            seen = f"look at {self.speaker.things(look, 'card')} from the top of {pile}"
        taken = f"every {noun}" if self.count == MAX_CARDS_MOVED else self.speaker.things(self.count, noun)
        if noun == "card" and self.count == 1 and look != MAX_LOOK:
            taken = "it" if look == 1 else "one of them"
        verb = (lambda words: words) if self.effect.optional else self.who.verb
        if self.effect.flag:
            seen = seen.replace("look at", "turn up").replace("look through", "turn up")
            taken += " (then so does each other player, clockwise)"
        if self.effect.what != "deck":
            barred = ", but no card that fetches from there" if self.effect.what == "power_pile" else ""
            return f"{seen} and {verb('take')} {taken}{barred}"
        rest = "the rest" if not self.effect.only_looks else "it" if look == 1 else "them"
        ending = {
            "deck": "shuffle the deck",
            "pile": f"discard {rest}",
            "deck_top": f"put {rest} back in the same order",
        }.get(self.effect.word, f"put {rest}{self.into()}")
        if self.effect.only_looks:
            return f"{seen} and {verb(ending)}"
        return f"{seen}, {verb('take')} {taken}, and {verb(ending)}"

    def hand(self) -> str:
        is_brief = len(self.who.name.split()) <= 2
        return f"{self.who.possessive} hand" if is_brief else f"the hand of {self.who.object}"

    def turns(self) -> str:
        return self.speaker.things(self.count, "turn")

    def duration(self) -> str:
        return "the rest of the round" if self.effect.count is None else self.turns()

    def each_turn(self) -> str:
        played = "" if self.narrator.game.rulings["lost_turns_tick"] else "played "
        return f"each of {self.they.possessive} {played}turns"

    def turns_finished(self) -> str:
        if self.count == 1:
            return f"{self.they.name} next {self.they.verb('finish')} a turn"
        if isinstance(self.count, int):
            return self.they.does(f"have finished {self.count} more turns")
        return f"{self.they.does('have')}, from now on, finished {self.turns()}{fixed_now(self.count)}"

    def in_turn(self) -> str:
        return " in turn, clockwise" if self.effect.who in GROUPS else ""

    def if_under_way(self) -> str:
        return " (one under way counts)" if self.effect.who in self.narrator.in_turn else ""

    def if_again(self) -> str:
        return " instead" if any(other.verb == self.effect.verb for other in self.earlier) else ""

    def _amount(self, field: str) -> Expression:
        """With its limits. That nobody moves fewer than no cards, turns or points goes without saying."""
        tree = self.narrator.tree(getattr(self.effect, field))
        for name, key in self.effect.row.keys.items():
            if key.field == field:
                low, high = key.bounds
                bounds = (low if low or name == "percent" else -MAX_VALUE, high)
                return capped(tree, bounds, self.narrator.game.rules.rounds_per_game)
        return tree

    def _noun(self) -> str:
        return self.narrator.noun(self.effect.card) if self.effect.card else CARD_NOUNS[self.effect.kind]

    def _cards(self, taker: Person, direction: str = "") -> str:
        """How many cards of which kind, which way they go, and who picks them."""
        effect, count, owner, noun = self.effect, self.count, self.they, self._noun()
        pick = "owner" if effect.pick == "taker" and effect.who == "me" and not effect.to else effect.pick
        if count == MAX_CARDS_MOVED:
            whose = "the" if direction.startswith("from") else owner.possessive
            shown = f"; if there are any, {taker.does('see')} the hand" if pick == "taker" else ""
            return f"all {whose} {plural(noun)} {direction}".strip() + shown
        is_random = pick == "random" and effect.kind not in ("joker", "named_card") and not effect.card
        cards = self.speaker.things(count, f"random {noun}" if is_random and isinstance(count, int) else noun)
        match count:
            case Apply(Op.SUBTRACT, (Fact(fact, seat), int(kept))) if (
                kept > 0 and HELD.get(fact) == effect.kind and seat in ("each", effect.who)
            ):
                cards = f"all but {kept} of {owner.possessive} {plural(noun)}"
        if isinstance(count, int):
            cards += f" of {owner.possessive} choice" * (pick == "owner")
            cards = f"{cards} {direction}".strip()
            if count > 1 and effect.kind in NAMED and not effect.optional:
                cards += " (or all, if there are fewer)"
        else:
            cards = f"{direction} {cards}".strip() + ", picked at random" * is_random
            cards += f", as {owner.does('choose')}" * (pick == "owner")
        if pick != "taker":
            return cards
        proviso = "" if noun == "card" else "if there are any, "
        return f"{cards}; {proviso}{taker.does('see')} the hand and {taker.verb('choose')}"
