"""The ways in which a Power Card may be played, from its definition in a scenario."""

import ast
from dataclasses import dataclass, field, replace
from functools import cached_property

from referee.cards import kinds
from referee.cards.expressions import CHANCES, NAMED, evaluate, held, parsed, words_in
from referee.cards.kinds import COMPOSED, JOKING, NOTHING
from referee.cards.printed import IN_VERBS, NATIVE_VERBS, PRINTED, model_of, printed_modes, rules_of

MOST_POINTS = 1_000_000
MOST_PRINTED_POINTS = 100_000
MODE_KEYS = ("timing", "only_if", "answered_like", "effects", "extra_effects")
AMOUNTS = ("points", "cards", "turns", "limit", "percent", "look", "amount")
OWN_TIMINGS = ("own_turn", "before_draw")
NUMBERS_FROM = {"untouchable minus": kinds.TRUMP}


@dataclass(frozen=True)
class Mode:
    card: str  # its card's name
    name: str  # as the log has it
    rule: str  # the printed rule that it follows, or COMPOSED
    numbers: dict  # whole numbers and expressions
    effects: list
    extras: list = field(default_factory=list)
    timing: str = "any_time"  # or one of OWN_TIMINGS, answer, or the rule whose moment it keeps
    only_if: str | int = 1
    model: str | None = None  # the rule whose answers it takes

    @property
    def verb(self):
        return self.effects[0]["do"]

    @cached_property
    def is_plain(self):
        """Printed, with no timing, answers, condition or extra effects of its own."""
        as_printed = self.rule != COMPOSED and self.timing not in OWN_TIMINGS and self.model != NOTHING
        return as_printed and self.only_if == 1 and not self.extras

    @cached_property
    def printed_keys(self):
        """Its printed numbers that are fixed as it is played."""
        keys = ["points"] if self.rule == "untouchable minus" else PRINTED.get(self.rule, (0, {}))[1]
        return [key for key in keys if key != "penalty"]

    @cached_property
    def has_formula(self):
        return any(isinstance(self.numbers[key], str) for key in self.printed_keys)

    @cached_property
    def asks_about_the_table(self):
        """Whether a printed number needs more than `players` and `rounds`, which no play changes."""
        words = (words_in(self.numbers[key], self.numbers) for key in self.printed_keys)
        return any(each - {"players", "rounds", "min", "max"} for each in words)

    @cached_property
    def is_answer(self):
        return self.rule == COMPOSED and (self.timing == "answer" or self.timing in kinds.ONLY_ANSWERS)

    def has(self, *verbs):
        return any(effect["do"] in verbs for effect in self.effects)

    @cached_property
    def words(self):
        return words_of([*self.effects, *self.extras], self.numbers)

    @cached_property
    def mentions_target(self):
        return "target" in self.words | words_in(self.only_if, self.numbers)


def words_of(effects, numbers):
    """The verbs, seats and kinds of these effects, and the words in their amounts and conditions."""
    words = {effect.get(key) for effect in effects for key in ("do", "who", "from", "to", "by", "kind")}
    words |= {key for effect in effects for key in ("after", "until", "optional", "stays") if effect.get(key)}
    return words.union(
        *(words_in(effect.get(key), numbers) for effect in effects for key in (*AMOUNTS, "only_if"))
    )


def is_late(effect, numbers):
    return bool(words_of([effect], numbers) & {"after", "optional", "agreed", *CHANCES})


def within_printed_limits(rule, key, number):
    """A printed number keeps its sign."""
    if key in ("cards", "factor"):
        return held(number, 1, 100 if key == "cards" else 10)
    if key == "penalty":
        return held(number, 0, MOST_POINTS)
    if PRINTED[NUMBERS_FROM.get(rule, rule)][1][key] < 0:
        return held(number, -MOST_PRINTED_POINTS, 0)
    return held(number, 0, MOST_PRINTED_POINTS)


class Constants:
    """What is known before a game begins."""

    def __init__(self, numbers, players, rounds):
        self.numbers, self.known = numbers, {"players": players, "rounds": rounds}
        self.value_of = self.known.__getitem__

    def fixed(self, amount):
        return evaluate(amount, self) if words_in(amount, self.numbers) <= self.known.keys() else None


def read_modes(name, entry, numbers, players, rounds):
    """The modes of the card that has this table in a scenario, by name."""
    base = entry.get("like") or (name if name in PRINTED else None)
    written = printed_modes(base) if base else {}
    own = {key: entry[key] for key in MODE_KEYS if key in entry}
    if "modes" in entry:
        written = entry["modes"]
    elif "effects" in entry:
        native = entry["effects"][0]["do"] in NATIVE_VERBS
        written = {base or name: {"timing": base, "answered_like": base} if base and not native else {}}
        own |= {key: own.get(key, kept) for key, kept in written[base or name].items()}
    modes, constants = {}, Constants(numbers, players, rounds)
    for label, keys in written.items():
        keys = own | keys if "modes" in entry or len(written) > 1 else keys | own
        if own.get("answered_like") == NOTHING:
            keys["answered_like"] = NOTHING
        mode = read_mode(name, label, keys, numbers)
        printed = as_printed(mode, constants)
        clash = printed and any(
            other.rule == printed.rule or (other.rule != COMPOSED and needs_other_numbers(other, printed))
            for other in modes.values()
        )
        modes[label] = printed if printed and not clash else mode
    for mode in list(modes.values()):
        if players == 2 and mode.rule in ("Feeding Frenzy", "Negotiator"):
            del modes[mode.name]
            modes.setdefault(JOKING, replace(mode, name=JOKING, rule=JOKING, timing="any_time"))
        if mode.rule == "Future Shaft":
            modes.setdefault("Time Warp", replace(mode, name="Time Warp", rule="Time Warp"))
    return modes


def read_mode(card, name, keys, numbers):
    timing, model = keys.get("timing", "any_time"), keys.get("answered_like")
    timing = rules_of(timing)[0] if timing in PRINTED else timing
    return Mode(
        card,
        name,
        NATIVE_VERBS.get(keys["effects"][0]["do"], COMPOSED),
        numbers,
        keys["effects"],
        keys.get("extra_effects", []),
        timing,
        keys.get("only_if") or 1,
        model and model_of(model, timing == "answer" or timing in kinds.ONLY_ANSWERS),
    )


def as_printed(mode, constants):
    """The printed mode that a composed one is, if it has that mode's effects, answers and timing."""
    rule, numbers = mode.model, dict(mode.numbers)
    if mode.rule != COMPOSED or rule not in IN_VERBS or len(mode.effects) != len(IN_VERBS[rule]):
        return None
    any_time = (
        {"any_time"}
        | kinds.ATTACKS - kinds.TIED_TO_A_MOMENT - {"Soul-Snatcher", "Terminator"}
        | kinds.MINUS_SCORES
        | {"Cosmic Chicken", "Future Shaft", "Immunity", "Rejuvenator", "Time Warp"}
    )
    if mode.timing not in {"own_turn"} | ({rule} if rule == "Soul-Snatcher" else any_time):
        return None
    if rule not in kinds.ONE_TARGET and replace(mode, numbers={}).mentions_target:
        return None
    if words_of(mode.effects, mode.numbers) & (CHANCES | NAMED):
        return None
    for effect, printed in zip(mode.effects, IN_VERBS[rule], strict=True):
        if effect | {"points": 0} != printed | {"points": 0}:
            return None
        points, key = effect.get("points"), printed.get("points")
        if not key or (isinstance(points, str) and same_expression(points, key)):
            continue
        number = constants.fixed(points)
        if (
            key not in PRINTED[rule][1]
            or number is None
            or number != within_printed_limits(rule, key, number)
        ):
            return None
        numbers[key] = number
    for key in PRINTED[rule][1]:
        if isinstance(numbers[key], int) and numbers[key] != within_printed_limits(rule, key, numbers[key]):
            return None
    return replace(mode, rule=rule, numbers=numbers)


def same_expression(one, other):
    return ast.dump(parsed(one)) == ast.dump(parsed(other))


def needs_other_numbers(one, other):
    used = (
        PRINTED.get(NUMBERS_FROM.get(one.rule, one.rule), (0, {}))[1].keys() & PRINTED[other.rule][1].keys()
    )
    return any(one.numbers[key] != other.numbers[key] for key in used)
