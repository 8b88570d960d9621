"""Random scenarios that are thick with cards in play, dice, naming, digging and the moments of rules.

A deck holds many copies of a few designs and of the printed cards that cross them, so that each part meets
answers, Time Warp, Possession, Salt and reshuffles within a game or two.
"""

import random
from functools import partial

from crossings import CHANGERS, MODELS, PENALTIES, POWER, STOPPERS
from random_cards import PUBLIC, Words, accepted
from random_parts import random_scenario_with_parts
from varied import HUMAN_LIKE, PLANNED, varied_policy

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.deck import edit_deck
from faceeater.simcore.game.house_rules import edit_house_rules
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.scenario import Scenario

MOMENTS = ["turn_start", "turn_end", "turn_end", "attacked", "attacked", "set_down", "going_out", "round_end"]
VERBS = [
    *["score"] * 6,
    *["dig", "take"] * 3,
    *["draw", "discard", "remove", "change_direction", "shield"] * 2,
    *["pass", "swap", "skip", "afflict", "extra_turn", "peek"],
]
COMPANY = [
    [],
    ["Time Warp"],
    ["Time Warp", "Future Shaft"],
    ["Possession", "Skip the Turn"],
    ["Possession", "Feeding Frenzy", "Lobotomizer"],
    ["Steal the Turn", "Nerve Gas", "Last Chance"],
]
DICE = {"die": "roll(6)", "pair": "roll(4) + roll(4)", "sum": "die + roll(2)"}
HAND_SIZES = [7, 13, 13, 20, "10 + players", "130 // players"]  # the last nearly empties the deck
SEARCHING = {"extends": "search", "search": {"rollouts": 2}}


class Parts(Words):
    """The words that a card, or a rule at the moment `when`, may use."""

    def __init__(self, rng, numbers, *, when=None, of_a_card=True, **words):
        super().__init__(rng, **words)
        self.dice, self.when, self.of_a_card = [name for name in numbers if name in DICE], when, of_a_card
        self.has_attacker = self.answer or when == "attacked"
        self.seats += ["attacker"] * 3 * (when == "attacked")
        self.seats += ["holder", "owner"] * 2 * bool(when and of_a_card)
        self.after = False

    def fact(self, public):
        rng, seat = self.rng, self.rng.choice(self.seats)
        if rng.random() < 0.4:
            return super().fact(public)
        facts = [f"{seat}.placed", f"{rng.choice(['most', 'least'])}.{rng.choice(['placed', *PUBLIC])}"]
        facts += ["pending"] * self.has_attacker + ["held", "turns_in_play"] * ("holder" in self.seats)
        if not public:
            facts += ["each.placed", "roll(3)", "roll(6)", *self.dice * 2, *["moved"] * 4 * self.after]
            facts += ["each.named_rank", f"{seat}.named_card"] * self.of_a_card
        return rng.choice(facts)

    def condition(self, depth=1, public=False):
        rng = self.rng
        one, other = rng.sample(sorted({*self.seats, *["each"] * (not public)}), 2)
        return rng.choice(
            [
                f"{one} {rng.choice(['==', '!=', '!='])} {other}",
                f"{self.fact(public)} {rng.choice(['> 1', '== 0', '< 3'])}",
                f"1 < {self.fact(public)} < 5 or {self.fact(public)} == 0",
                super().condition(depth, public),
            ]
        )

    def points(self):
        """They differ, so that the scores show what landed."""
        rng, size = self.rng, self.rng.randint(11, 99)
        one, other = self.fact(False), self.fact(False)
        return rng.choice(
            [
                *[size, size, -size, f"{size} * {one}", f"{size} * ({one} - 2)", f"{size} * ({one} / 2)"],
                f"{size} * {one} if {self.condition()} else -{size} - {other}",
                self.value(),
            ]
        )

    def count(self):
        return self.rng.choice([1, 1, 2, 2, 3, f"min({self.fact(False)}, 4)", f"min({self.fact(False)}, 4)"])

    def which(self):
        kinds = [
            "any",
            "any",
            "regular",
            "power",
            "faceeater",
            *["named_rank", "named_card"] * self.of_a_card,
        ]
        which = {"kind": self.rng.choice(kinds)} if self.rng.random() < 0.9 else {"card": "Cancel"}
        return which | {"cards": "all" if which.get("kind", "").startswith("named") else self.count()}

    def keys(self, verb):
        rng, one = self.rng, self.rng.choice(self.seats)
        who = rng.choice([one, one, one, "opponents", "everyone"])
        pick = {"pick": rng.choice(["random", "owner", "taker"])}
        match verb:
            case "score":
                return {"who": who, "points": self.points()}
            case "afflict":
                return {"who": who, "points": self.points(), "turns": self.count()}
            case "draw":
                return {"who": who, "cards": self.count()}
            case "discard":
                return {"who": who} | self.which() | pick
            case "take":
                which = (
                    self.which() | pick if rng.random() < 0.7 else {"kind": "placed", "cards": self.count()}
                )
                return {"from": who, "to": rng.choice(["me", *self.seats])} | which
            case "pass":
                return {"to": rng.choice(["left", "right"])} | self.which() | pick
            case "swap":
                limited = {"what": "totals", "limit": self.points()}
                return {"who": who} | rng.choice([{"what": "hands"}, {"what": "totals"}, limited])
            case "skip":
                return {"who": one, "turns": rng.choice([1, 2, "roll(2) - 1"])}
            case "shield":
                return {"who": one} | rng.choice([{"until": "next_turn"}] * 2 + [{"until": "round_end"}, {}])
            case "dig":
                look = rng.choice([{}, {"look": 3}, {"look": 12}, {"look": self.count()}])
                pile = rng.choice(["deck", "discards", "power_pile"])
                return {"from": pile, "who": rng.choice(["me", "me", who])} | look | self.which()
            case "remove" if self.when and self.of_a_card and rng.random() < 0.7:
                return {}
            case "remove":
                named = [{"kind": "named_card"}] if self.of_a_card else []
                return {"who": who} | rng.choice([{}, {"cards": self.count()}, {"card": "Cancel"}, *named])
            case "scale":
                return {"percent": rng.choice([0, 35, 250, f"30 * {self.fact(False)}"])}
            case "redirect":
                return {"to": one}
            case "peek" | "extra_turn" | "place":
                return {"who": one}
        return {}

    def effect(self, verbs):
        rng, verb = self.rng, self.rng.choice(verbs)
        self.after = verb not in ("stop", "scale", "redirect") and rng.random() < 0.25
        effect = {"do": verb} | self.keys(verb)
        effect |= {"only_if": self.condition()} if rng.random() < 0.2 else {}
        effect |= {"after": True} if self.after else {}
        self.after = False
        return effect

    def effects(self, also=(), most=3):
        verbs = [*VERBS, *also, *["end_round"] * (self.rng.random() < 0.3)]
        return [self.effect(verbs) for _ in range(self.rng.randint(1, most))]


def _numbers(rng):
    return rng.choice([{}, {}, {"die": DICE["die"]}, dict(DICE)])


def _rule(rng, numbers, of_a_card, moments=MOMENTS):
    when = rng.choice(moments)
    words = Parts(rng, numbers, when=when, of_a_card=of_a_card)
    rule = {"when": when, "effects": words.effects(["place", "remove"] * 6 * of_a_card, most=2)}
    rule |= {"only_if": words.condition()} if rng.random() < 0.35 else {}
    return rule | ({"anyone": True} if of_a_card and rng.random() < 0.3 else {})


def _staying(rng, words, card, key):
    """Put a `place` among the card's effects or extra effects, and give it rules."""
    effects = card.setdefault(key, [])
    for _ in range(rng.choice([1, 1, 1, 2])):
        effects.insert(rng.randint(0, len(effects)), words.effect(["place"]))
    card["in_play"] = [_rule(rng, card["numbers"], True) for _ in range(rng.choice([1, 1, 2, 3]))]


def _points_in_hand(rng):
    return rng.choice(
        [40, "-50 * held", "-90 * (held / 2)", "7 * me.cards - 30 * me.placed", "held * me.total"]
    )


def _card(rng, answer):
    card = {
        "copies": rng.choice([3, 6, 9, "12 // players", "2 if players == 2 else 7"]),
        "numbers": _numbers(rng),
    }
    if not answer and rng.random() < 0.07:
        return card | {"points_in_hand": _points_in_hand(rng)}
    words = Parts(rng, card["numbers"], aimed=rng.random() < (0.3 if answer else 0.75), answer=answer)
    if answer:
        card["timing"] = rng.choice(["answer", "answer", "answer", rng.choice([*CHANGERS, "Cancel"])])
        card["answered_like"] = rng.choice([*CHANGERS, *STOPPERS])
        card["effects"] = words.effects(["stop", "scale", "scale", "redirect"] * 15, most=2)
    else:
        if "target" in words.seats and rng.random() < 0.4:  # so that it may join a combination
            words.seats = ["target"] * 9 + ["me"]
        card["timing"] = (
            rng.choice(POWER) if rng.random() < 0.05 else rng.choice(["any_time"] * 3 + ["own_turn"])
        )
        card["answered_like"] = rng.choice(rng.choice([MODELS[:1], MODELS[:2], MODELS, POWER]))
        card["effects"] = words.effects()
    if rng.random() < 0.15:
        card["extra_effects"] = words.effects(most=2)
    if rng.random() < 0.4:
        _staying(rng, words, card, rng.choice(["effects"] * 4 + ["extra_effects"]))
    if rng.random() < 0.1:
        card["only_if"] = words.condition(public=True)
    if rng.random() < 0.1:
        card["points_in_hand"] = _points_in_hand(rng)
    return card | ({"blank": True} if rng.random() < 0.02 else {})


def _edit(rng, printed):
    edit = {"numbers": _numbers(rng)}
    words = Parts(rng, edit["numbers"], answer=printed.name in CHANGERS and rng.random() < 0.5)
    match rng.choice(["number", "extras", "extras", "stays", "held"]):
        case "number" if "points" in printed.numbers:
            sign = "-" if printed.numbers["points"] < 0 else ""
            edit["points"] = f"{sign}{rng.randint(11, 99)} * {words.fact(False)}"
        case "stays":
            _staying(rng, words, edit, "extra_effects")
        case "held":
            edit["points_in_hand"] = _points_in_hand(rng)
        case _:
            edit["extra_effects"] = words.effects(most=2)
    return edit


def _sifted(name, draw):
    """A table for this card that the reader takes. Its effects may name Cancel."""
    printed = [card for card in PRINTED_CARDS if card.name in (name, "Cancel")]
    return accepted(draw, lambda table: edit_deck(printed, {name: table}))


def _deck(rng):
    names = {
        *rng.sample(CHANGERS, rng.choice([1, 3, 5])),
        *rng.sample(STOPPERS, 2),
        *rng.sample(PENALTIES, rng.choice([1, 2])),
        *rng.sample(POWER, 3),
        *rng.choice(COMPANY),
    }
    cards = {}
    for printed in (card for card in PRINTED_CARDS if card.name in names):
        edit = _sifted(printed.name, partial(_edit, rng, printed)) if rng.random() < 0.15 else {}
        cards[printed.name] = {"copies": rng.choice([2, 4, 6])} | edit
    for name in ["Play 1", "Play 2", "Play 3", "Play 4", *["Answer 1", "Answer 2"][: rng.randint(0, 2)]]:
        cards[name] = _sifted(name, partial(_card, rng, name.startswith("Answer")))
    return cards


def _house_rule(rng):
    def draw():
        numbers = _numbers(rng)
        return {"numbers": numbers} | _rule(rng, numbers, False, [*MOMENTS, "round_start", "game_start"])

    return accepted(draw, lambda rule: edit_house_rules([], {"New": rule}))


def _policies(rng, players):
    if rng.random() < 0.004:
        return [SEARCHING] + ["balanced"] * (players - 1)
    slipping = {"extends": "aggressive", "error_rate": 0.5}
    return [
        rng.choice(
            ["random", "random", slipping, rng.choice(PLANNED), rng.choice(HUMAN_LIKE), varied_policy(rng)]
        )
        for _ in range(rng.choice([1, players]))
    ]


def _rules(rng, cards):
    optional = {
        "turns_before_out": rng.choice([1, 2, 4, "0 if players > 3 else 3"]),
        "truce_turns": rng.choice([0, 1, "players // 4"]),
        "power_cards_per_turn": rng.choice([0, 2, "players - 2"]),
        "going_out_bonus": "-50 * players",
    }
    return {
        "rounds_per_game": 2 if "Future Shaft" in cards else rng.choice([1, 1, "2 if players < 4 else 1"]),
        "hand_size": rng.choice(HAND_SIZES),
    } | {key: value for key, value in optional.items() if value and rng.random() < 0.25}


def tabletop_design(rng: random.Random) -> dict:
    """The tables of a scenario file, which may yet be refused as a whole."""
    players, cards = rng.choice([2, 2, 3, 3, 4, 4, 5, 6]), _deck(rng)
    only_cards = list(cards)
    for edit in cards.values():  # `card` names one of the deck's own designs as often as a printed card
        for rule in [edit, *edit.get("in_play", ())]:
            for effect in [*rule.get("effects", ()), *rule.get("extra_effects", ())]:
                if "card" in effect:
                    effect["card"] = rng.choice([rng.choice(only_cards), "Play 1", "Play 2"])
    if rng.random() < 0.2:
        cards["Joker"] = {"copies": "4 if players == 2 else 8", "points": "20 * held + me.placed"}
    return {
        "players": players,
        "calls": rng.choice(["one set of three"] * 4 + ["two sets of three", "one run of four, no limit"]),
        "policies": _policies(rng, players),
        "rules": _rules(rng, cards),
        "rulings": {ruling.key: rng.choice(ruling.values) for ruling in RULINGS if rng.random() < 0.2},
        "only_cards": only_cards,
        "cards": cards,
        "house_rules": {f"Rule {number}": _house_rule(rng) for number in range(rng.choice([0, 0, 1, 2]))},
    }


def tabletop_scenario(rng: random.Random) -> Scenario:
    while True:
        if rng.random() < 0.8:
            design = tabletop_design(rng)
        else:  # the whole printed deck, and wilder amounts
            design = random_scenario_with_parts(rng)
            design["policies"] = _policies(rng, design["players"])
            design["rules"]["rounds_per_game"] = rng.choice([1, 2])
        try:
            return Scenario(**design)
        except InputError:
            continue
