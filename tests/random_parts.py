"""Random scenarios that are thick with cards in play, dice, names, digs and points in hand.

`newest` adds bans, choices, turned cards, the deck's order, melds that move, and further moments.
"""

from random_cards import MOMENTS, POWER, PUBLIC, SEATS, Words, accepted, random_scenario

from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.deck import edit_deck
from faceeater.simcore.game.house_rules import edit_house_rules

IN_PLAY_MOMENTS = ["turn_start", "turn_end", "turn_end", "attacked", "attacked", *MOMENTS[3:]]
OWN_VERBS = "dig dig change_direction remove shield extra_turn take discard pass"
MODELS = ["Take 200 Points", "Take 5 Cards", "Politician", "Plague", "Minus 200 Points"]
NUMBERS = {"die": "roll(6)", "pair": "roll(4) + roll(4)", "rate": 25}
WITH_A_CARD = ["targeted", "targeted", "played", "picked_up", "melded", "laid_off", "discarded"]
NEWEST_VERBS = "forbid forbid forbid take_meld take_meld dig dig shuffle peek extra_turn discard remove take"
MOVES = ["draw", "take_discard", "set_down", "meld", "lay_off", "go_out", "play", "answer", "new_meld"]
KINDS = ["red", "blue", "face", "joker", "power", "regular", "K", "7", "Part 0", "Take 200 Points"]
SPOTS = ["pile", "deck", "deck_top", "deck_bottom"]


class MoreWords(Words):
    """Not all that it draws may stand where it is put: the scenario's reader sifts them."""

    def __init__(self, rng, *, aimed=False, answer=False, when="", in_play=False):
        super().__init__(rng, aimed=aimed, answer=answer or when == "attacked")
        self.seats += ["holder", "owner"] * in_play
        self.may_name, self.in_play, self.is_late = in_play or not when, in_play, False

    def fact(self, public):
        rng = self.rng
        if rng.random() < 0.5:
            return super().fact(public)
        seats = self.seats + ["each"] * (not public)
        facts = [f"{rng.choice(seats)}.placed", f"({rng.choice(seats)} == {rng.choice(seats)})"]
        facts += [f"{rng.choice(['most', 'least'])}.{rng.choice([*PUBLIC, 'placed'])}"]
        facts += ["held", "turns_in_play"] * self.in_play
        if not public:
            facts += ["roll(6)", "roll(2)", *NUMBERS, *["moved"] * 4 * self.is_late]
            facts += [f"{rng.choice(seats)}.named_{rng.choice(['rank', 'card'])}"] * self.may_name
        return rng.choice(facts)

    def effect(self, verbs):
        rng = self.rng
        self.is_late = rng.random() < 0.3
        verb = rng.choice(OWN_VERBS.split()) if rng.random() < 0.5 else rng.choice(verbs)
        effect = super().effect([verb])
        who = rng.choice([*self.seats, "opponents", "everyone"])
        kinds = [{}, {"card": rng.choice(POWER).name}, {"card": "Part 0"}]
        kinds += [{"kind": "named_rank"}, {"kind": "named_card"}] * self.may_name
        if verb == "dig":
            effect |= {
                "from": rng.choice(["deck", "discards", "power_pile"]),
                "cards": self.amount(1, 1, 2, 9),
            }
            effect |= rng.choice([{}, {"look": self.amount(1, 3, 5)}]) | rng.choice([{}, {}, {"who": who}])
            effect |= rng.choice([{}, {"kind": "power"}, rng.choice(kinds)])
        elif verb == "remove" and not (self.in_play and rng.random() < 0.6):
            effect |= {"who": who} | rng.choice(
                [{}, {"cards": 1}, {"card": "Part 0"}, {"kind": "named_card"}]
            )
        elif verb == "shield":
            effect = {"do": verb, "who": who, "until": rng.choice(["next_turn", "next_turn", "round_end"])}
        elif verb == "extra_turn" or verb == "place":
            effect["who"] = rng.choice(self.seats)
        elif "kind" in effect:
            del effect["kind"]
            effect |= rng.choice(kinds + [{"kind": "placed", "pick": "random"}] * 2 * (verb == "take"))
        return effect | (
            {"after": True} if self.is_late and verb not in ("stop", "scale", "redirect") else {}
        )


class NewestWords(MoreWords):
    def __init__(self, rng, *, aimed=False, answer=False, when="", in_play=False):
        super().__init__(rng, aimed=aimed, answer=answer or when == "targeted", when=when, in_play=in_play)
        self.when, self.has_card, self.has_offered = when, self.answer or when in WITH_A_CARD, False

    def fact(self, public):
        rng, kind = self.rng, self.rng.choice(KINDS)
        if rng.random() < 0.4:
            return super().fact(public)
        facts = [f"me.holds({kind})", f"{rng.choice([*self.seats, 'most'])}.placed({kind})"]
        facts += [f"card.is({kind})", "card.rank", "card.points"] * self.has_card
        facts += ["laid", "laid_points"] * (self.when == "melded")
        if not public:
            compared = rng.choice([*PUBLIC, "placed(Part 0)", "hand_points", f"holds({kind})"])
            facts += [f"{rng.choice(['above', 'below', 'tied', 'least'])}.{compared}", f"each.holds({kind})"]
            facts += [f"turned.is({kind})", rng.choice(["turned.rank", "turned.points"])]
        return rng.choice(facts)

    def effect(self, verbs):
        rng = self.rng
        if self.when == "targeted":
            effect = Words.effect(self, [rng.choice(["stop", "scale", "redirect", "add", "score", "remove"])])
        elif self.when == "always":
            effect = Words.effect(self, [rng.choice(["forbid"] * 5 + ["peek"])])
        elif rng.random() < 0.5:
            effect = Words.effect(self, [rng.choice(NEWEST_VERBS.split() + ["add"] * 6 * ("stop" in verbs))])
        else:
            effect = super().effect(verbs)
        effect |= self.keys(effect)
        if self.has_offered and rng.random() < 0.7:
            effect["only_if"] = rng.choice(["agreed", "not agreed", "agreed > 1"])
        if self.when != "always" and rng.random() < 0.25:
            effect["optional"] = self.has_offered = True
        return effect

    def keys(self, effect):
        rng, verb = self.rng, effect["do"]
        who, pick = rng.choice([*self.seats, "opponents", "everyone"]), rng.choice(["owner", "taker"])
        if verb == "forbid":
            lasts = rng.choice([{}, {"turns": self.amount(1, 2, 3)}, {"until": "round_end"}])
            keys = {"who": who, "move": rng.choice(MOVES)} | ({} if self.when == "always" else lasts)
            return keys | ({"allow": rng.choice([1, 2, 6])} if rng.random() < 0.3 else {})
        if verb == "dig" and effect.get("from", "deck") == "deck":
            keys = {"from": "deck", "look": self.amount(1, 3, 5), "cards": rng.choice([0, 1, 1, 2])}
            return keys | {"rest": rng.choice([*SPOTS, "reorder", "reorder"]), "share": rng.random() < 0.2}
        if verb == "remove":
            seat = {} if self.in_play and "who" not in effect else {"who": who, "cards": 1, "pick": pick}
            return seat | {"into": rng.choice([*SPOTS, "hand"])}
        which = {} if "card" in effect else {"kind": rng.choice(["any", "red", "yellow", "face"])}
        into = rng.choice(["table", "hand", "back", "pile"])
        return {
            "take_meld": {"from": who, "into": into, "what": rng.choice(["meld", "card"]), "pick": pick},
            "peek": {
                "who": who,
                "by": "everyone" if self.when == "always" else rng.choice([*self.seats, "everyone"]),
            },
            "extra_turn": {"starts": "after_turn"},
            "discard": which | {"into": rng.choice(SPOTS)},
            "take": which and rng.choice([which, {"kind": "placed", "pick": pick}]),
            "add": {"what": rng.choice(["points", "cards", "turns"]), "amount": self.amount(1, 2, 100)},
        }.get(verb, {})


def _rule(rng, in_play, newest=False, when=""):
    when = when or rng.choice(IN_PLAY_MOMENTS + [*WITH_A_CARD, "always", "always", "always"] * newest)
    words = (NewestWords if newest else MoreWords)(rng, when=when, in_play=in_play)
    rule = {"when": when, "effects": words.effects(["place"] * 8 * in_play)[:3]}
    if when in ("drawn", "dealt"):
        return rule
    if newest and in_play and rng.random() < 0.2:
        rule["once"] = True
    if rng.random() < 0.3:
        rule["only_if"] = rng.choice([words.condition(public=True), "roll(6) > 3", "die < 3"])
    return rule | ({"anyone": True} if in_play and rng.random() < 0.3 else {})


def _sound_rule(rng, when=""):
    """Sifted by itself, or few cards would keep several."""
    placing = {"effects": [{"do": "place", "who": "me"}]}
    return accepted(
        lambda: _rule(rng, in_play=True, newest=True, when=when),
        lambda rule: edit_deck(
            PRINTED_CARDS,
            {
                "New": {
                    "numbers": NUMBERS,
                    "in_play": [rule | {"when": "turn_end"} if when else rule],
                    **placing,
                }
            },
        ),
    )


def _newest_card(rng, printed):
    if not printed and rng.random() < 0.15:
        rules = [
            _sound_rule(rng, when) for when in rng.choice([["drawn"], ["drawn", "dealt"], ["drawn", ""]])
        ]
        return {"numbers": NUMBERS, "copies": rng.choice([1, 2, 4]), "in_play": rules}
    card = _card(rng, printed, newest=True)
    for effect in card.get("effects", ()):
        effect |= {"stays": True} if effect["do"] == "place" and rng.random() < 0.3 else {}
    card |= {"timing": "before_draw"} if card.get("timing") == "own_turn" and rng.random() < 0.4 else {}
    return card | ({"answered_like": "nothing"} if rng.random() < 0.1 else {})


def _card(rng, printed, newest=False):
    is_answer = rng.random() < 0.2
    words = (NewestWords if newest else MoreWords)(rng, aimed=rng.random() < 0.6, answer=is_answer)
    card = {"numbers": NUMBERS, "copies": rng.choice([1, 2, 4, 8])}
    effects = words.effects(["stop", "scale", "redirect"] * 8 * is_answer)[:3]
    if rng.random() < 0.5:
        effects.insert(rng.randint(0, len(effects)), {"do": "place", "who": rng.choice(words.seats)})
        card["in_play"] = [
            _sound_rule(rng) if newest else _rule(rng, in_play=True)
            for _ in range(rng.choice([0, 1, 1, 2, 4]))
        ]
    if rng.random() < 0.2:
        card["points_in_hand"] = rng.choice([300, -100, "-50 * held", "10 * me.cards - 100 * me.placed"])
        if rng.random() < 0.4:
            return {key: card[key] for key in ("copies", "points_in_hand")}
    if printed:
        return card | {"extra_effects": effects}
    card |= {"effects": effects, "timing": "answer" if is_answer else rng.choice(["any_time", "own_turn"])}
    card |= {"extra_effects": words.effects()[:2]} if rng.random() < 0.2 else {}
    card |= {"only_if": f"me != {rng.choice(SEATS[3:])}"} if rng.random() < 0.1 else {}
    return card | ({"answered_like": rng.choice(MODELS)} if not is_answer and rng.random() < 0.6 else {})


def random_scenario_with_parts(rng, newest=False):
    """One of `random_scenario`, with such cards and house rules added."""
    scenario = random_scenario(rng)
    new = [f"Part {n}" for n in range(rng.choice([1, 3, 6]))]
    printed = [card.name for card in rng.sample(POWER, rng.choice([0, 1, 3]))]
    for name in new + printed:
        scenario["cards"][name] = accepted(
            lambda name=name: (_newest_card if newest else _card)(rng, name in printed),
            lambda card, name=name: edit_deck(PRINTED_CARDS, {name: card}),
        )
    for n in range(rng.choice([0, 0, 1, 2])):
        scenario["house_rules"][f"Moment {n}"] = accepted(
            lambda: _rule(rng, in_play=False, newest=newest) | {"numbers": NUMBERS},
            lambda rule: edit_house_rules([], {"New": rule}),
        )
    if rng.random() < 0.2:
        scenario["rules"]["turns_before_out"] = rng.choice([1, 2])
    return scenario
