"""The deck of a scenario."""

from collections import Counter
from functools import cache

from referee.cards.expressions import NAMED, words_in
from referee.cards.modes import Constants, read_modes, words_of
from referee.cards.printed import PRINTED

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
COLOURS = "rgby"
RANK_POINTS = dict.fromkeys(RANKS, 5) | {"10": 10, "J": 10, "Q": 10, "K": 10, "A": 20}
REGULAR_POINTS = {rank + colour: RANK_POINTS[rank] for rank in RANKS for colour in COLOURS}
REGULAR_CARDS = frozenset(REGULAR_POINTS)
FACEEATERS = frozenset(name for name in PRINTED if name.endswith(" FaceEater"))
NOT_POWER = REGULAR_CARDS | FACEEATERS | {"Joker"}
COLOUR_WORDS = ("red", "green", "blue", "yellow")
RANK_WORDS = {rank.lower(): rank for rank in RANKS} | {"jack": "J", "queen": "Q", "king": "K", "ace": "A"}
DEALT_BY_DEFAULT = {
    "when": "dealt",
    "effects": [{"do": "draw", "who": "me", "cards": 1}, {"do": "remove", "into": "deck"}],
}
NUMBER_KEYS = {key for _, numbers in PRINTED.values() for key in numbers}


def is_regular(name):
    return name in REGULAR_CARDS


def rank_of(name):
    return name.rstrip(COLOURS)


def colour_of(name):
    return name[-1]


def cards_of_ranks(*ranks):
    return {rank + colour for rank in ranks for colour in COLOURS}


def rules_in_play(edit):
    rules = edit.get("in_play", [])
    moments = {rule["when"] for rule in rules}
    return [*rules, DEALT_BY_DEFAULT] if "drawn" in moments and "dealt" not in moments else rules


@cache
def unedited(name, players):
    return read_modes(name, {}, PRINTED[name][1], players, rounds=1)


class Deck:
    """The printed cards after a scenario's `[cards]` table."""

    def __init__(self, edits, players, rounds, only_cards=None):
        self.copies = Counter(dict.fromkeys(REGULAR_POINTS, 2))
        self.blanks = {name for name, edit in edits.items() if edit.get("blank")}
        self.numbers, self.modes, self.in_play, self.points_in_hand = {}, {}, {}, {}
        for name in PRINTED | edits:
            edit = edits.get(name, {})
            copies, numbers = PRINTED.get(name) or (1, PRINTED.get(edit.get("like"), (1, {}))[1])
            numbers = (
                numbers | edit.get("numbers", {}) | {key: edit[key] for key in NUMBER_KEYS & edit.keys()}
            )
            self.numbers[name] = numbers
            if only_cards is None or name in only_cards or not self.is_power(name):
                self.copies[name] = Constants({}, players, rounds).fixed(edit.get("copies", copies))
            if self.is_power(name) and name not in self.blanks:
                self.in_play[name] = rules_in_play(edit)
                if "points_in_hand" in edit:
                    self.points_in_hand[name] = edit["points_in_hand"]
                plain = edit.keys() <= {"copies"}
                self.modes[name] = (
                    unedited(name, players) if plain else read_modes(name, edit, numbers, players, rounds)
                )
        self.copies = +self.copies
        self.junk = NOT_POWER - self.blanks
        self.kinds = {
            "any": self.copies.keys(),
            "regular": REGULAR_CARDS,
            "joker": {"Joker"} & self.junk,
            "faceeater": FACEEATERS & self.junk,
            "power": self.modes.keys(),
            "face": cards_of_ranks("J", "Q", "K"),
            **{word: {rank + word[0] for rank in RANKS} for word in COLOUR_WORDS},
        }
        # What may stand in brackets, or under `card`. A card's name wins over a word.
        self.meant_by = (
            self.kinds
            | {word: cards_of_ranks(rank) for word, rank in RANK_WORDS.items()}
            | {name.lower(): {name} for name in (*REGULAR_CARDS, *self.numbers)}
        )
        self.acting_when_drawn = [
            name for name, rules in self.in_play.items() if any(rule["when"] == "drawn" for rule in rules)
        ]

    @property
    def is_designed(self):
        """Whether some card has more to it than other copies and numbers."""
        numbers = (item for each in self.numbers.values() for item in each.items())
        formulas = any(
            isinstance(number, str) and (key, number) != ("penalty", "pool") for key, number in numbers
        )
        plain = all(mode.is_plain for modes in self.modes.values() for mode in modes.values())
        return formulas or bool(self.points_in_hand or self.acting_when_drawn) or not plain

    def is_blank(self, name):
        return name in self.blanks

    def is_power(self, name):
        return name not in NOT_POWER

    def is_junk(self, name):
        """Whether it must be shed before going out."""
        return name in self.junk

    def pile_of(self, name):
        return "discards" if name in self.junk else "power_pile"

    def follows(self, name, rule):
        return any(mode.rule == rule for mode in self.modes.get(name, {}).values())

    def fetches(self, name):
        """Whether it can bring a card back from the Power pile."""
        modes = self.modes.get(name, {}).values()
        effects = [effect for mode in modes for effect in (*mode.effects, *mode.extras)]
        effects += [effect for rule in self.in_play.get(name, ()) for effect in rule["effects"]]
        return self.follows(name, "Rejuvenator") or any(each.get("from") == "power_pile" for each in effects)

    def named_by(self, mode):
        """Which of a rank and a Power Card its player must name."""
        words = mode.words
        for rule in self.in_play[mode.card] if "place" in words else ():
            words = (
                words | words_of(rule["effects"], mode.numbers) | words_in(rule.get("only_if"), mode.numbers)
            )
        return words & NAMED
