"""What a game is played under, from the plain keys of a scenario file."""

from referee.cards.deck import Deck
from referee.cards.modes import Constants

RULES = {
    "rounds_per_game": 3,
    "hand_size": 13,
    "first_down_bonus": -200,
    "going_out_bonus": -200,
    "shafting_bonus": -400,
    "invasion_points": 500,
    "call_order": "chosen",
    "target_score": None,
    "power_cards_per_turn": None,
    "truce_turns": 0,
    "turns_before_out": 0,
    "starting_scores": (),
}
RULINGS = {
    "distinct_sets": "table",
    "unnamed_melds": "barred",
    "small_table_limits": "lifted",
    "ace": "high_or_low",
    "empty_deck": "reshuffle",
    "discard_pickup": "helps",
    "shafting_jokers": "spoil",
    "priority": "clockwise",
    "lost_turns_tick": True,
    "ymbj_scope": "any",
    "ymbj_stops_ymbj": True,
    "cancel_on_salt": "whole",
    "nerve_gas_turns": "own",
    "negotiator_refused": "attack_lands",
    "soul_snatcher": "until_out",
    "extinction": "voids",
    "terminator_timing": "any",
    "terminator_ymbj": "stops_all",
    "lobotomized_bonuses": True,
    "rejuvenator": "to_hand",
}


class Settings:
    def __init__(self, plain):
        self.players = plain.get("players", 4)
        self.calls = plain.get("calls", ["two sets of three, limit three sets"])
        self.rules = RULES | plain.get("rules", {})
        for key, written in self.rules.items():
            if isinstance(written, str) and key != "call_order":
                self.rules[key] = Constants({}, self.players, rounds=None).fixed(written)
        self.rulings = RULINGS | plain.get("rulings", {})
        self.deck = Deck(
            plain.get("cards", {}), self.players, self.rules["rounds_per_game"], plain.get("only_cards")
        )
        self.house_rules = {}  # by their moment, in the order written
        for name, rule in plain.get("house_rules", {}).items():
            if rule.get("enabled", True):
                self.house_rules.setdefault(rule["when"], []).append((name, rule))
        self.moments = {rule["when"] for rules in self.deck.in_play.values() for rule in rules}
        self.moments.update(self.house_rules)
        self.is_designed = bool(
            plain.get("house_rules")
            or self.rules["truce_turns"]
            or self.rules["turns_before_out"]
            or self.rules["power_cards_per_turn"]
            or self.deck.is_designed
        )
