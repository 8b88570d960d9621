"""Random scenarios that are thick with cards in play, dice, names, digs and points in hand."""

from random_cards import MOMENTS, POWER, PUBLIC, SEATS, Words, accepted, random_scenario

from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.deck import edit_deck
from faceeater.simcore.game.house_rules import edit_house_rules

IN_PLAY_MOMENTS = ["turn_start", "turn_end", "turn_end", "attacked", "attacked", *MOMENTS[3:]]
OWN_VERBS = "dig dig change_direction remove shield extra_turn take discard pass"
MODELS = ["Take 200 Points", "Take 5 Cards", "Politician", "Plague", "Minus 200 Points"]
NUMBERS = {"die": "roll(6)", "pair": "roll(4) + roll(4)", "rate": 25}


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


def _rule(rng, in_play):
    when = rng.choice(IN_PLAY_MOMENTS)
    words = MoreWords(rng, when=when, in_play=in_play)
    rule = {"when": when, "effects": words.effects(["place"] * 8 * in_play)[:3]}
    if rng.random() < 0.3:
        rule["only_if"] = rng.choice([words.condition(public=True), "roll(6) > 3", "die < 3"])
    return rule | ({"anyone": True} if in_play and rng.random() < 0.3 else {})


def _card(rng, printed):
    is_answer = rng.random() < 0.2
    words = MoreWords(rng, aimed=rng.random() < 0.6, answer=is_answer)
    card = {"numbers": NUMBERS, "copies": rng.choice([1, 2, 4, 8])}
    effects = words.effects(["stop", "scale", "redirect"] * 8 * is_answer)[:3]
    if rng.random() < 0.5:
        effects.insert(rng.randint(0, len(effects)), {"do": "place", "who": rng.choice(words.seats)})
        card["in_play"] = [_rule(rng, in_play=True) for _ in range(rng.choice([0, 1, 1, 2, 4]))]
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


def random_scenario_with_parts(rng):
    """One of `random_scenario`, with such cards and house rules added."""
    scenario = random_scenario(rng)
    new = [f"Part {n}" for n in range(rng.choice([1, 3, 6]))]
    printed = [card.name for card in rng.sample(POWER, rng.choice([0, 1, 3]))]
    for name in new + printed:
        scenario["cards"][name] = accepted(
            lambda name=name: _card(rng, name in printed),
            lambda card, name=name: edit_deck(PRINTED_CARDS, {name: card}),
        )
    for n in range(rng.choice([0, 0, 1, 2])):
        scenario["house_rules"][f"Moment {n}"] = accepted(
            lambda: _rule(rng, in_play=False) | {"numbers": NUMBERS},
            lambda rule: edit_house_rules([], {"New": rule}),
        )
    if rng.random() < 0.2:
        scenario["rules"]["turns_before_out"] = rng.choice([1, 2])
    return scenario
