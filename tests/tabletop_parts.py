"""Random effects and expressions that use every part of the card language, where each may stand."""

from random_cards import PUBLIC, Words

VERBS = [
    *["score"] * 7,
    *["dig", "take", "forbid", "discard"] * 3,
    *["draw", "remove", "take_meld"] * 2,
    *["pass", "swap", "skip", "afflict", "extra_turn", "peek", "change_direction", "shield", "shuffle"],
]
CHANGES = ["stop", "scale", "scale", "add", "add", "redirect"]
DICE = {"die": "roll(6)", "pair": "roll(4) + roll(4)", "sum": "die + roll(2)"}
MOVES = ["draw", "take_discard", "set_down", "meld", "new_meld", "lay_off", "go_out", "play", "answer"]
COUNTED_MOVES = ["draw", "meld", "lay_off", "play"]
IN_BRACKETS = ["red", "blue", "face", "regular", "power", "joker", "faceeater", "7", "K", "ace", "Cancel"]
WITH_A_CARD = ["targeted", "attacked", "played", "picked_up", "discarded", "laid_off", "melded"]
IN_THE_DECK = ["deck", "deck_top", "deck_top", "deck_bottom"]


class Parts(Words):
    """The words that a card, or a rule at the moment `when`, may use."""

    def __init__(self, rng, numbers, *, when=None, of_a_card=True, **words):
        super().__init__(rng, **words)
        self.dice, self.when, self.of_a_card = [name for name in numbers if name in DICE], when, of_a_card
        self.has_attacker = self.answer or when in ("targeted", "attacked")
        self.seats += ["attacker"] * 3 * (when in ("targeted", "attacked"))
        self.seats += ["holder", "owner"] * 2 * bool(when and of_a_card)
        self.may_name = of_a_card and when not in ("drawn", "dealt")
        self.after = self.has_offered = False

    def about(self, card):
        kind = self.rng.choice([*IN_BRACKETS, "2, 3 or face"])
        return f"{card}.{self.rng.choice([f'is({kind})', f'is({kind})', 'rank', 'points'])}"

    def fact(self, public):
        rng, seat = self.rng, self.rng.choice(self.seats)
        if rng.random() < 0.3:
            return super().fact(public)
        across, kind = rng.choice(["most", "least", "above", "below", "tied"]), rng.choice(IN_BRACKETS)
        facts = [f"{seat}.placed", f"{seat}.placed(Cancel)", f"{across}.{rng.choice(['placed', *PUBLIC])}"]
        facts += ["pending"] * self.has_attacker + ["held", "turns_in_play"] * ("holder" in self.seats)
        facts += [self.about("card")] * 4 * (self.answer or self.when in WITH_A_CARD)
        facts += ["laid", "laid_points"] * 3 * (self.when == "melded")
        if not public:
            facts += ["each.placed", "roll(3)", "roll(6)", *self.dice * 2, *["moved"] * 4 * self.after]
            facts += ["each.named_rank", f"{seat}.named_card"] * self.may_name
            facts += [f"{rng.choice(['each', seat, across])}.holds({kind})", *[self.about("turned")] * 2]
            facts += ["agreed"] * 6 * self.has_offered
        return rng.choice(facts)

    def condition(self, depth=1, public=False):
        rng = self.rng
        one, other = rng.sample(sorted({*self.seats, *["each"] * (not public)}), 2)
        return rng.choice(
            [
                f"{one} {rng.choice(['==', '!=', '!='])} {other}",
                f"{self.fact(public)} {rng.choice(['> 0', '== 0', '< 3'])}",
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
        kinds = ["any", "any", "regular", "power", "faceeater", "face", "red"]
        kinds += ["named_rank", "named_card"] * self.may_name
        which = {"kind": self.rng.choice(kinds)}
        if self.rng.random() < 0.15:
            which = {"card": self.rng.choice(["Cancel", "K"])}
        takes_all = which.get("kind", "").startswith("named") or self.rng.random() < 0.05
        return which | {"cards": "all" if takes_all else self.count()}

    def forbidding(self, who):
        move = self.rng.choice(MOVES)
        allows = move in COUNTED_MOVES and self.rng.random() < 0.5
        return {"who": who, "move": move} | ({"allow": self.rng.choice([1, 1, 3])} if allows else {})

    def digging(self, who):
        rng = self.rng
        keys = {
            "from": rng.choice(["deck", "deck", "discards", "power_pile"]),
            "who": rng.choice(["me", who]),
        }
        keys |= self.which()
        if rng.random() < 0.2:
            return keys
        keys |= {"look": rng.choice([3, 12, self.count()])} | ({"share": True} if rng.random() < 0.2 else {})
        if keys["from"] == "deck":
            keys["rest"] = rng.choice([*IN_THE_DECK, "reorder", "pile"])
            keys |= {"cards": 0} if rng.random() < 0.2 else {}
        return keys

    def into(self, *also):
        return self.rng.choice([{}, {"into": self.rng.choice([*IN_THE_DECK, *also])}])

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
                return {"who": who} | self.which() | pick | self.into()
            case "take":
                which = self.which() if rng.random() < 0.7 else {"kind": "placed", "cards": self.count()}
                return {"from": who, "to": rng.choice(["me", *self.seats])} | which | pick
            case "pass":
                return {"to": rng.choice(["left", "right"])} | self.which() | pick
            case "swap":
                limited = {"what": "totals", "limit": self.points()}
                return {"who": who} | rng.choice([{"what": "hands"}, {"what": "totals"}, limited])
            case "skip":
                return {"who": one, "turns": rng.choice([1, 2, "roll(2) - 1"])}
            case "shield":
                return {"who": one} | rng.choice([{"until": "next_turn"}] * 2 + [{"until": "round_end"}, {}])
            case "forbid":
                lasts = rng.choice([{}, {}, {"turns": 2}, {"turns": self.count()}, {"until": "round_end"}])
                return self.forbidding(who) | lasts
            case "dig":
                return self.digging(who)
            case "take_meld":
                into = rng.choice(["table", "hand", "back", "pile"])
                what = "meld" if into == "table" else rng.choice(["meld", "card", "card"])
                keys = {"from": who, "to": rng.choice(["me", "me", *self.seats]), "into": into, "what": what}
                return keys | rng.choice([{}, {"pick": "owner"}])
            case "remove" if self.when and self.of_a_card and rng.random() < 0.7:
                return self.into("hand")
            case "remove":
                which = [{}, {"cards": self.count()} | pick, {"card": "Cancel"}]
                which += [{"kind": "named_card"}] * self.may_name
                return {"who": who} | rng.choice(which) | self.into("hand")
            case "add":
                what = rng.choice(["points", "points", "cards", "turns"])
                return {"what": what, "amount": self.points() if what == "points" else self.count()}
            case "scale":
                return {"percent": rng.choice([0, 35, 250, f"30 * {self.fact(False)}"])}
            case "redirect":
                return {"to": one}
            case "peek":
                return {"who": one, "by": rng.choice(["me", "everyone", rng.choice(self.seats)])}
            case "extra_turn":
                return {"who": one, "starts": rng.choice(["now", "after_turn"])}
            case "place":
                return {"who": one} | ({"stays": True} if not self.when and rng.random() < 0.4 else {})
        return {}

    def effect(self, verbs):
        rng, verb = self.rng, self.rng.choice(verbs)
        self.after = verb not in CHANGES and rng.random() < 0.2
        effect = {"do": verb} | self.keys(verb)
        effect |= {"only_if": self.condition()} if rng.random() < 0.2 else {}
        effect |= {"only_if": "not agreed"} if self.has_offered and rng.random() < 0.3 else {}
        effect |= {"after": True} if self.after else {}
        self.after = False
        if verb not in (*CHANGES, "pass", "end_round") and rng.random() < 0.15:
            effect["optional"] = self.has_offered = True
        return effect

    def effects(self, also=(), most=3):
        verbs = [*VERBS, *also, *["end_round"] * (self.rng.random() < 0.3)]
        if self.when == "targeted":
            verbs = [*CHANGES * 3, *["score"] * 6, *also]
        return [self.effect(verbs) for _ in range(self.rng.randint(1, most))]

    def standing_effect(self):
        """One for a rule that always holds."""
        rng, who = self.rng, self.rng.choice(["me", "me", "opponents", *self.seats])
        if rng.random() < 0.1:
            return {"do": "peek", "who": who, "by": "everyone"}
        condition = rng.choice([self.condition(public=True), "me.holds(red) > 3", "1"])
        # A ban that never lifts makes a round of a hundred turns each, in which little happens.
        return {"do": "forbid"} | self.forbidding(who) | {"only_if": f"each.turns < 5 and ({condition})"}
