"""Random cards, house rules and scenarios in the card language, as the tables of a scenario file.

The functions take a `random.Random`, and give only what a scenario accepts. `cards`, `house_rules` and
`scenarios` are the same as hypothesis strategies.
"""

from hypothesis import strategies as st

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.deck import edit_deck
from faceeater.simcore.game.house_rules import edit_house_rules
from faceeater.simcore.game.rulings import RULINGS

SEATS = ["me", "left", "right", "leader", "trailer"]
PUBLIC = ["total", "round_score", "cards", "melds", "down", "turns"]
HIDDEN = ["power_cards", "jokers", "faceeaters", "hand_points"]
VERBS = "score score score draw discard take pass swap skip extra_turn peek afflict shield end_round"
MOMENTS = ["game_start", "round_start", "turn_start", "set_down", "going_out", "round_end"]
POWER = [card for card in PRINTED_CARDS if card.is_power]
COMMON_MODELS = ["Take 200 Points", "Take 5 Cards", "Politician", "Plague", "Minus 200 Points", "Cancel"]


class Words:
    """Draws expressions and effects from the words that one place allows."""

    def __init__(self, rng, *, aimed=False, answer=False, names=()):
        self.rng, self.answer, self.names = rng, answer, list(names)
        self.seats = SEATS + ["target"] * 4 * aimed + ["attacker"] * 2 * answer

    def fact(self, public):
        rng = self.rng
        if rng.random() < 0.25:
            table = ["round", "rounds", "players"] + ["pool"] * (not public) + ["pending"] * 2 * self.answer
            return rng.choice(table + self.names)
        seat = rng.choice(self.seats + ["each"] * 4 * (not public))
        return f"{seat}.{rng.choice(PUBLIC + HIDDEN * (seat == 'me' or not public))}"

    def value(self, depth=2, public=False):
        rng = self.rng
        if not depth or rng.random() < 0.25:
            return (
                self.fact(public) if rng.random() < 0.7 else str(rng.choice([0, 1, 2, 3, 10, 50, -7, 10**9]))
            )
        one, other = self.value(depth - 1, public), self.value(depth - 1, public)
        shape = rng.choice(
            ["({} + {})", "({} - {})", "({} * {})", "({} / {})", "min({}, {})", "max({}, {})", "-{}", ""]
        )
        return shape.format(one, other) or f"({one} if {self.condition(depth - 1, public)} else {other})"

    def condition(self, depth=1, public=False):
        rng = self.rng
        if depth and rng.random() < 0.3:
            shape = rng.choice(["({} and {})", "({} or {})", "(not {})"])
            return shape.format(self.condition(depth - 1, public), self.condition(depth - 1, public))
        relation = rng.choice(["<", "<=", ">", ">=", "==", "!="])
        return f"{self.fact(public)} {relation} {rng.choice([0, 1, 2, 5, 200, self.fact(public)])}"

    def amount(self, *usual):
        return self.rng.choice(usual) if self.rng.random() < 0.6 else self.value()

    def effect(self, verbs):
        rng = self.rng
        verb, who = rng.choice(verbs), rng.choice([*self.seats, "opponents", "everyone"])
        points, count = self.amount(50, 200, 500, -100, -300, 0, 10**6), self.amount(1, 1, 2, 3, 0, 100)
        which = {
            "cards": count,
            "kind": rng.choice(["any", "any", "regular", "joker", "faceeater", "power"]),
            "pick": rng.choice(["random", "owner", "taker"]),
        }
        limit = {"limit": self.amount(0, 100, 500)} if rng.random() < 0.4 else {}
        keys = {
            "score": {"who": who, "points": points},
            "draw": {"who": who, "cards": count},
            "discard": {"who": who, **which},
            "take": {"from": who, "to": rng.choice(["me", rng.choice(self.seats)]), **which},
            "pass": {"to": rng.choice(["left", "right"]), **which},
            "swap": {
                "who": who,
                "what": rng.choice(["totals", "round_scores"] + ["hands"] * (not limit)),
                **limit,
            },
            "skip": {"who": who, "turns": count},
            "peek": {"who": who},
            "afflict": {"who": who, "points": points} | rng.choice([{}, {"turns": count}]),
            "shield": {"who": who, "turns": count},
            "scale": {"percent": self.amount(0, 50, 50, 200, 1000)},
            "redirect": {"to": rng.choice(self.seats)},
        }
        condition = {"only_if": self.condition()} if rng.random() < 0.2 else {}
        return {"do": verb, **keys.get(verb, {}), **condition}

    def effects(self, also=()):
        verbs = [*VERBS.split(), *also]
        return [self.effect(verbs) for _ in range(self.rng.choice([1, 1, 1, 2, 2, 3, 6]))]


def _mode(rng, names):
    timing = rng.choice(["any_time"] * 4 + ["own_turn", "answer", "answer", rng.choice(POWER).name])
    words = Words(rng, aimed=rng.random() < 0.6, answer=timing == "answer", names=names)
    mode = {"timing": timing, "effects": words.effects(["stop", "scale", "redirect"] * 5 * words.answer)}
    if rng.random() < 0.5:
        mode["answered_like"] = rng.choice([rng.choice(COMMON_MODELS), rng.choice(POWER).name])
    if rng.random() < 0.2:
        mode["only_if"] = words.condition(public=True)
    if rng.random() < 0.2:
        mode["extra_effects"] = words.effects()
    return mode


def _numbers(rng):
    return {
        name: rng.choice([0, 1, 2, 25, -40]) for name in rng.sample(["rate", "cap"], rng.choice([0, 0, 1, 2]))
    }


def accepted(draw, read):
    while True:
        drawn = draw()
        try:
            read(drawn)
        except InputError:
            continue
        return drawn


def random_card(rng):
    """A new card."""

    def draw():
        card = {"copies": rng.choice([1, 2, 4, 8]), "numbers": _numbers(rng)}
        if rng.random() < 0.8:
            return card | _mode(rng, card["numbers"])
        return card | {
            "modes": {f"way {n}": _mode(rng, card["numbers"]) for n in range(rng.choice([2, 2, 3]))}
        }

    return accepted(draw, lambda card: edit_deck([], {"New": card}))


def random_edit(rng, printed):
    """An edit to this printed card."""

    def draw():
        words = Words(rng, aimed=rng.random() < 0.3, answer=rng.random() < 0.3)
        keys = [*printed.numbers, *["penalty"] * (printed.name == "Terminator")]
        edits = [{key: words.value(public=not printed.is_power)} for key in keys * 2]
        if printed.is_power:
            edits += [{"only_if": words.condition(public=True)}, {"timing": "own_turn"}]
            edits += [
                {"extra_effects": words.effects()},
                {"effects": words.effects(["stop", "scale"] * words.answer)},
            ]
        return rng.choice(edits) | rng.choice(edits)

    return accepted(draw, lambda edit: edit_deck([printed], {printed.name: edit}))


def random_rule(rng):
    """A house rule."""

    def draw():
        numbers = _numbers(rng)
        words = Words(rng, names=numbers)
        condition = {"only_if": words.condition()} if rng.random() < 0.5 else {}
        return {"when": rng.choice(MOMENTS), "numbers": numbers, "effects": words.effects(), **condition}

    return accepted(draw, lambda rule: edit_house_rules([], {"New": rule}))


def random_scenario(rng):
    """New cards, edits, house rules, the optional rules and some rulings. It names no policy."""
    players = rng.randint(2, 6)
    deck = {f"New {n}": random_card(rng) for n in range(rng.choice([1, 3, 6, 10]))}
    deck |= {card.name: random_edit(rng, card) for card in rng.sample(PRINTED_CARDS, rng.choice([0, 2, 8]))}
    rules = {
        "call_order": "in_order",
        "target_score": rng.choice([-500, 1000, 3000]),
        "power_cards_per_turn": rng.choice([1, 2, 5]),
        "truce_turns": rng.choice([1, 2]),
        "starting_scores": [rng.choice([0, 100, -250]) for _ in range(players)],
    }
    return {
        "players": players,
        "calls": rng.sample(
            ["one set of three", "two sets of three", "one run of four, no limit"], rng.randint(1, 3)
        ),
        "rules": {key: value for key, value in rules.items() if rng.random() < 0.2},
        "rulings": {ruling.key: rng.choice(ruling.values) for ruling in RULINGS if rng.random() < 0.15},
        "cards": deck,
        "house_rules": {f"Rule {n}": random_rule(rng) for n in range(rng.choice([0, 0, 1, 3]))},
    }


def cards():
    return st.randoms(use_true_random=True).map(random_card)


def house_rules():
    return st.randoms(use_true_random=True).map(random_rule)


def scenarios():
    return st.randoms(use_true_random=True).map(random_scenario)
