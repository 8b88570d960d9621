"""Time Warp: answering, after the fact, an attack that has landed."""

from copy import copy

from referee import kinds
from referee.answers import check_answer
from referee.chain import STOPPERS, Chain, Step
from referee.effects import charge, land, make_immune
from referee.log import require
from referee.plays import check_target

MOVES_CARDS = {"Body Snatcher", "Collect All FaceEaters", "Possession", "Steal the Joker", "Last Chance"}
ONE_PART_ONLY = {"Cancel", "Reverse Penalty"}


class Warp:
    def __init__(self, table, event, defence, arrived):
        self.table, self.seat = table, event["seat"]
        rule, card, source = defence
        undo = event["undo"]
        self.landed = [
            part
            for part in table.landed
            if part.exchange == undo["exchange"]
            and part.victim == self.seat
            and (part.is_attack or part.has_rider)
            if part.effect != "draw" and part.rule not in MOVES_CARDS
        ]
        require(1 <= undo["part"] <= len(self.landed), f"seat {self.seat} has no such attack to undo")
        first = self.landed[undo["part"] - 1]
        require(first.card.name == undo["card"] and not first.undone, "that attack is not there to undo")
        self.landed = [part for part in self.landed if not part.undone]
        require(source != "hand" or arrived[card.name] > first.time, "the defence was already in hand")
        require(source != "future", "the defence was already in hand")
        if (first.in_group and rule != kinds.TRUMP) or (rule in ONE_PART_ONLY and not first.salt):
            self.landed = [first]

        scope = list(range(len(self.landed)))
        attack = Step(1, first.sender, first.rule, first.card, first.source, scope)
        self.defence = Step(2, self.seat, rule, card, source, scope, attack, event["on"])
        require(rule not in {"Negotiator", kinds.SALT, *kinds.STEALS}, f"{rule} undoes nothing")
        check_answer(table, self.defence, self.landed)
        if rule in kinds.REDIRECTIONS - {"Reverse Penalty"}:
            require(event["on"] != self.seat, "a redirection names another seat")
            check_target(table, self.seat, rule, event["on"])
        self.chain = Chain(table, attack, [copy(part) for part in self.landed])
        self.chain.add(self.defence)

    def undo(self):
        table, seat = self.table, self.seat
        for before, after in zip(self.landed, self.chain.outcome(), strict=True):
            only_the_points = before.rule == "Alien Abduction" and self.defence.rule == kinds.POLARITY
            if only_the_points or (self.defence.rule in STOPPERS and not after.gone):
                self.refund(before)
                vars(before).update(vars(after), charged=0)
                charge(table, before)
                continue
            self.take_back(before)
            if not after.gone:
                after.charged = 0
                land(table, after)
        if self.defence.rule == "Immunity":
            make_immune(table, seat)

    def take_back(self, part):
        table, player = self.table, self.table[self.seat]
        part.undone = True
        table.status(self.seat, "undone")
        player.lasting = [lasting for lasting in player.lasting if lasting.cause is not part]
        if table.frenzy is part:
            table.frenzy = None
        self.refund(part)

    def refund(self, part):
        if part.rule == "Soul-Snatcher":
            source = "swaps"
            self.table.score(part.sender, part.charged, source)
        elif part.rule in kinds.TICKING:
            source = "afflictions"
        else:
            source = "minus_cards" if part.charged < 0 else "attacks"
        self.table.score(self.seat, -part.charged, source)
