"""Effects in words."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from faceeater.simcore.game.language.definition import Effect
from faceeater.simcore.game.language.expression import (
    GROUPS,
    Amount,
    Apply,
    Expression,
    Fact,
    facts_in,
    resolve,
)
from faceeater.simcore.game.language.vocabulary import VERBS
from faceeater.simcore.game.language.words import Op
from faceeater.simcore.game.limits import MAX_CARDS_MOVED, MAX_VALUE
from faceeater.simcore.game.ruleset import Ruleset
from faceeater.simcore.game.wording.caps import capped
from faceeater.simcore.game.wording.phrases import (
    CARD_NOUNS,
    HELD,
    THEY,
    WHO,
    YOU,
    Person,
    Speaker,
    fixed_now,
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
    "opponents": Person("every opponent"),
    "everyone": Person("every player"),
}
AROUND_THE_CALLER = AROUND_YOU | {
    "me": Person("the round's first player"),
    "left": Person("the first player's left neighbour"),
    "right": Person("the first player's right neighbour"),
    "opponents": Person("every player but the round's first"),
}
_SWAPPED = {"hands": "hands", "totals": "totals", "round_scores": "this round's scores"}
_SCALES = {
    0: "comes to nothing",
    50: "is halved",
    100: "stays as it is",
    200: "is doubled",
    300: "is tripled",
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

    def tree(self, amount: Amount | None) -> Expression:
        return resolve(0 if amount is None else amount, self.numbers)

    def sentences(self, effects: Sequence[Effect]) -> list[str]:
        """Each without its capital and full stop. Short effects on the same seats share one."""
        effects = [effect for effect in effects if not is_idle(effect, self.numbers)]
        clauses = [self._clause(effect, effects[:place]) for place, effect in enumerate(effects)]
        texts = []
        for (subject, joins), run in groupby(clauses, lambda clause: (clause.subject, clause.joins)):
            if joins:
                texts.append(f"{subject} {listed([clause.predicate for clause in run])}")
            else:
                texts += [f"{clause.opening}{subject} {clause.predicate}" for clause in run]
        return texts

    def relative(self, condition: Expression, seat: str) -> str:
        """A simple condition on one seat as a clause such as "who is down", or else nothing."""
        text = self.speaker.about(WHO, seat).condition(condition)
        once = [fact.seat for fact in facts_in(condition)].count(seat) == 1
        return text if once and text.startswith("who") and not {"and", "or"} & {*text.split()} else ""

    def _clause(self, effect: Effect, earlier: Sequence[Effect]) -> _Clause:
        seat = "everyone" if effect.verb == "pass" else effect.who or "me"
        opening, person = self._conditional(effect, seat)
        pronoun = YOU if person == YOU else THEY
        if pronoun == THEY and _has_another_subject(effect, self.speaker.people):
            pronoun = Person("that player") if seat in GROUPS else self.speaker.people[seat]
        seats = ["each", *[seat] * bool(effect.who), *["target"] * self.target_is_each]
        subject, predicate = self._says(effect, person, self.speaker.about(pronoun, *seats))
        if effect.verb == "redirect" and any(other.verb == "redirect" for other in earlier):
            predicate += " instead"
        is_fixed = all(isinstance(self.tree(amount), int) for amount in effect.amounts().values())
        return _Clause(subject, predicate, opening, is_fixed and not {*",:;"} & {*predicate})

    def _conditional(self, effect: Effect, seat: str) -> tuple[str, Person]:
        """What to say before the effect, and what then to call the seats that it falls on."""
        condition, person = self.tree(effect.only_if or 1), self.speaker.people[seat]
        if isinstance(condition, int):
            return "", person
        asked = {fact.seat for fact in facts_in(condition)}
        if seat in GROUPS and "each" in asked:
            if relative := self.relative(condition, "each"):
                return "", Person(f"{person.name} {relative}")
            return f"for {person.name}: if {self.speaker.about(THEY, 'each').condition(condition)}, ", THEY
        text = self.speaker.about(person, "each").condition(condition)
        is_named = person != YOU and text.startswith(person.name) and asked <= {"each", seat, ""}
        return f"if {text}, ", THEY if is_named and effect.verb not in ("take", "swap", "peek") else person

    def _amount(self, effect: Effect, field: str) -> Expression:
        """With its limits. That nobody moves fewer than no cards, turns or points goes without saying."""
        tree = self.tree(getattr(effect, field))
        for key in VERBS[effect.verb].values():
            if key.field == field:
                low, high = key.bounds
                bounds = (low if low or effect.verb == "scale" else -MAX_VALUE, high)
                return capped(tree, bounds, self.game.rules.rounds_per_game)
        return tree

    def _says(self, effect: Effect, who: Person, speaker: Speaker) -> tuple[str, str]:
        """The subject and the rest. `who` is whom the effect falls on, and `speaker` calls them "they"."""
        points, count = self._amount(effect, "points"), self._amount(effect, "count")
        me, each = self.speaker.people["me"], speaker.people["each"]
        match effect.verb:
            case "score":
                return who.name, who.verb(_scores(points, speaker))
            case "draw":
                return who.name, who.verb(f"draw {speaker.things(count, 'card')}")
            case "discard":
                return who.name, who.verb(f"discard {_cards(effect, count, speaker, me)}")
            case "take" if effect.pick == "owner":
                taker = self.speaker.people[effect.to]
                return who.name, who.verb(f"give {taker.object} {_cards(effect, count, speaker, taker)}")
            case "take":
                taker = self.speaker.people[effect.to]
                cards = _cards(effect, count, speaker, taker, f"from {who.object}")
                return taker.name, taker.verb(f"take {cards}")
            case "pass":
                cards = _cards(effect, count, speaker, Person("the receiver"), f"to the {effect.to}")
                return who.name, who.verb(f"pass {cards}; nobody receives until all have passed")
            case "swap":
                limit = "" if effect.points is None else _limit(points, speaker)
                in_turn = " in turn, clockwise" if effect.who in GROUPS else ""
                return me.name, me.verb(f"exchange {_SWAPPED[effect.what]} with {who.object}{in_turn}{limit}")
            case "skip":
                which = " (one under way counts)" if effect.who in self.in_turn else ""
                return who.name, who.verb(f"lose {speaker.things(count, 'turn')}{which}")
            case "extra_turn":
                return me.name, me.verb(
                    "take a turn at once, ending any under way, and play goes on from there"
                )
            case "peek":
                is_brief = len(who.name.split()) <= 2
                hand = f"{who.possessive} hand" if is_brief else f"the hand of {who.object}"
                return me.name, me.verb(f"look at {hand}")
            case "afflict":
                played = "" if self.game.rulings["lost_turns_tick"] else "played "
                turns = f"each of {each.possessive} {played}turns"
                lasts = "the rest of the round" if effect.count is None else speaker.things(count, "turn")
                scores = each.does(_scores(points, speaker)) + fixed_now(points)
                return who.name, who.verb(f"are afflicted for {lasts}: at the start of {turns}, {scores}")
            case "shield":
                return who.name, who.verb(f"are safe from attack until {_shield_ends(count, speaker)}")
            case "end_round":
                return (
                    "the round",
                    f"ends as if {me.name} had gone out, and {each.possessive} hand counts nothing",
                )
        return "the attack on you", _fate(effect, points, speaker)


def is_idle(effect: Effect, numbers: Mapping[str, Amount | Expression]) -> bool:
    """Whether the effect surely does nothing."""
    return any(resolve(amount, numbers) == 0 for key, amount in effect.amounts().items() if key != "percent")


def _has_another_subject(effect: Effect, people: Mapping[str, Person]) -> bool:
    """Whether "they" could be taken for the player who acts, and not the one that the effect falls on."""
    actor = {"take": effect.to, "swap": "me"}.get(effect.verb)
    return actor is not None and effect.pick != "owner" and people[actor] != YOU


def _shield_ends(count: Expression, speaker: Speaker) -> str:
    each = speaker.people["each"]
    if count == 1:
        return f"{each.name} next {each.verb('finish')} a turn"
    if isinstance(count, int):
        return each.does(f"have finished {count} more turns")
    return f"{each.does('have')}, from now on, finished {speaker.things(count, 'turn')}{fixed_now(count)}"


def _fate(effect: Effect, percent: Expression, speaker: Speaker) -> str:
    if effect.verb == "stop":
        return "is stopped"
    if effect.to == "attacker":
        return "goes back to its sender"
    if effect.to:
        return f"moves to {speaker.people[effect.to].object}"
    if not isinstance(percent, int):
        return f"keeps this percentage of its size: {speaker.number(percent)}"
    return _SCALES.get(percent, f"{'shrinks' if percent < 100 else 'grows'} to {percent:,}% of its size")


def _limit(points: Expression, speaker: Speaker) -> str:
    if isinstance(points, int):
        return f", but at most {points:,} points change hands"
    return f", but the points that change hands are limited to {speaker.number(points)}"


def _scores(points: Expression, speaker: Speaker) -> str:
    sign, size = without_sign(points)
    if sign > 0 or isinstance(points, int) or speaker.is_rate(points):
        return f"score {speaker.points(points)}"
    return f"lower {speaker.people['each'].possessive} score by {speaker.number(size)}"


def _cards(effect: Effect, count: Expression, speaker: Speaker, taker: Person, direction: str = "") -> str:
    """How many cards of which kind, which way they go, and who picks them."""
    noun, owner = CARD_NOUNS[effect.kind], speaker.people["each"]
    pick = (
        "owner" if effect.pick == "taker" and (effect.verb, effect.who) == ("discard", "me") else effect.pick
    )
    if count == MAX_CARDS_MOVED:
        whose = "the" if direction.startswith("from") else owner.possessive
        shown = f"; if there are any, {taker.does('see')} the hand" if pick == "taker" else ""
        return f"all {whose} {noun}s {direction}".strip() + shown
    is_random = pick == "random" and effect.kind != "joker"
    cards = speaker.things(count, f"random {noun}" if is_random and isinstance(count, int) else noun)
    match count:
        case Apply(Op.SUBTRACT, (Fact(fact, seat), int(kept))) if (
            kept > 0 and HELD.get(fact) == effect.kind and seat in ("each", effect.who)
        ):
            cards = f"all but {kept} of {owner.possessive} {noun}s"
    if isinstance(count, int):
        cards += f" of {owner.possessive} choice" * (pick == "owner")
        cards = f"{cards} {direction}".strip()
    else:
        cards = f"{direction} {cards}".strip() + ", picked at random" * is_random
        cards += f", as {owner.does('choose')}" * (pick == "owner")
    if pick != "taker":
        return cards
    proviso = "" if effect.kind == "any" else "if there are any, "
    return f"{cards}; {proviso}{taker.does('see')} the hand and {taker.verb('choose')}"
