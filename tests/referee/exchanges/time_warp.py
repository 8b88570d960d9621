"""Time Warp: answering, after the fact, an attack that has landed."""

from referee.cards import kinds
from referee.exchanges.answers import fix_answer
from referee.exchanges.chain import STOPPERS, Chain, Step
from referee.exchanges.effects import charge, make_immune
from referee.language.landing import land_all
from referee.log import require


class Warp:
    def __init__(self, table, event, use):
        self.table, self.seat = table, event["seat"]
        rule, source, undo = use.rule, use.source, event["undo"]
        self.landed = [
            part
            for part in table.landed
            if part.exchange == undo["exchange"] and part.victim == self.seat and part.is_undoable
        ]
        require(1 <= undo["part"] <= len(self.landed), f"seat {self.seat} has no such attack to undo")
        first = self.landed[undo["part"] - 1]
        require(first.card == undo["card"] and not first.undone, "that attack is not there to undo")
        modes = table.deck.modes[first.card].values()
        require(all(mode.model != kinds.NOTHING for mode in modes), f"{first.card} takes no answer")
        self.landed = [part for part in self.landed if not part.undone]
        arrived = table[self.seat].arrived
        require(source != "hand" or arrived[use.mode.card] > first.time, "the defence was already in hand")
        require(source != "future", "the defence was already in hand")

        if first.is_composed or rule == kinds.COMPOSED:
            table.judged["Time Warps with a composed card"] += 1

        scope = list(range(len(self.landed)))
        attack = Step(1, first.sender, first.rule, first.mode, first.source, scope)
        self.defence = Step(2, self.seat, rule, use.mode, source, scope, attack, event["on"])
        self.defence.part = self.landed.index(first)
        self.defence.scope = self.defence.scope_among(self.landed)
        require(rule not in {"Negotiator", kinds.SALT, *kinds.STEALS}, f"{rule} undoes nothing")
        require(not use.mode.has("add"), "a Time Warp carries no `add`")
        fix_answer(table, self.defence, use, self.landed)
        self.chain = Chain(table, attack, [part.copy() for part in self.landed])
        self.chain.add(self.defence)

    def undo(self):
        table, seat = self.table, self.seat
        for before, after in zip(self.landed, self.chain.outcome(), strict=True):
            if vars(before) == vars(after) or (0 in before.scales and self.defence.only_scales):
                continue
            kept = not after.gone and after.victim == seat
            if kept and after.effect in ("skip", "afflict", "swap") and after.scales == before.scales:
                before.salt = after.salt  # which did nothing to it
                continue
            only_the_points = (
                before.rule in ("Alien Abduction", kinds.COMPOSED) and self.defence.rule == kinds.POLARITY
            )
            only_the_points |= after.effect in ("points", "minus", "pug") and self.defence.only_scales
            if only_the_points or (self.defence.rule in STOPPERS and not after.gone):
                self.refund(before)
                vars(before).update(vars(after), charged=0)
                charge(table, before)
                continue
            self.take_back(before)
            if not after.gone:
                after.charged = 0
                if after.rule == "Annihilator" and after.victim != seat and not after.sized_on:
                    after.size = None  # it is sized for its new victim
                land_all(table, [after])
        if self.defence.rule == "Immunity":
            make_immune(table, seat)

    def take_back(self, part):
        table, player = self.table, self.table[self.seat]
        part.undone = True
        table.status(self.seat, "undone")
        player.lasting = [lasting for lasting in player.lasting if lasting.cause is not part]
        frenzy = table.frenzy
        if frenzy and (part.effect, part.sender, part.victim) == (
            frenzy.effect,
            frenzy.sender,
            frenzy.victim,
        ):
            table.frenzy = None
        self.refund(part)

    def refund(self, part):
        if part.effect in ("Soul-Snatcher", "swap"):
            source = "swaps"
            self.table.score(part.sender, part.charged, source)
        elif part.is_affliction:
            source = "afflictions"
        else:
            source = "minus_cards" if part.charged < 0 else "attacks"
        self.table.score(self.seat, -part.charged, source)
