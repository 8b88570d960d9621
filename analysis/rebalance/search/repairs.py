"""Mends the faults that one weighing shows.

Those of the game come first, since their cures move every card; then the cards that are too strong, and last
the dead ones. Those wait while the game has a sure fault, since a tamer game may revive them. A broken
guard waits for all of these, since it is usually a side effect. A game that has grown too long does not
wait for the cards: only rules cure it, and they would have to be mended again.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from faceeater.analysis.goals.cards import DEAD, TOO_STRONG
from faceeater.analysis.rebalance.edits.allowed import concerns
from faceeater.analysis.rebalance.edits.plan import Edit, Plan, with_edits, without
from faceeater.analysis.rebalance.search import cures
from faceeater.analysis.rebalance.search.mending import Mending, in_order, mend_together
from faceeater.analysis.rebalance.search.races import Race
from faceeater.analysis.rebalance.search.state import Made, State
from faceeater.analysis.rebalance.search.trying import Trying
from faceeater.analysis.rebalance.standing import OF_THE_GAME, Fault, Part, Standing

_WATCHED_TABLES = 3  # for one fault
_STEPS = 3  # edits for one fault of the game in one pass
_SHORTLIST = 3  # cards whose edits race for a fault of the game


@dataclass(frozen=True)
class Repairs:
    """Changes the `state`'s plan, within what is `allowed`."""

    trying: Trying
    state: State
    allowed: cures.Allowed
    max_edits: int | None
    weighed: Standing

    def mend(self, faults: Mapping[Fault, Sequence[Part]]) -> bool:
        """True if some faults had to wait."""
        if self.max_edits is None:
            # Where some cards are tried, more cost nothing, and may spare a pass.
            tables = [parts[0].table for fault, parts in faults.items() if fault.kind == TOO_STRONG]
            faults = {**faults, **self.weighed.suspects(tables), **faults}
        for fault, parts in faults.items():
            self._watch(fault, parts)
        first = self._with_room(list(faults))
        of_the_game, too_strong, dead = (
            [fault for fault in first if fault.kind == kind] for kind in (OF_THE_GAME, TOO_STRONG, DEAD)
        )
        guards = [fault for fault in of_the_game if faults[fault][0].target.is_guard]
        aims, plan = [fault for fault in of_the_game if fault not in guards], self.state.plan
        before_cards = aims or [fault for fault in guards if fault.name == cures.LENGTH]
        for fault in before_cards:
            self._mend_by_rules(fault)
        self._mend_by_rounds(too_strong)
        self._mend_cards(too_strong)
        if dead and any(self.weighed.is_missed(faults[fault][0]) for fault in aims):
            return True
        self._mend_cards(dead)
        if self.state.plan == plan:  # or else the next weighing shows whether they are still broken
            for fault in (each for each in guards if each not in before_cards):
                self._mend_by_rules(fault)
        return len(first) < len(faults)

    def _watch(self, fault: Fault, parts: Sequence[Part]) -> None:
        """Choose the tables at which its cures are tried."""
        seen, panel = self.state.history(fault), self.trying.panel
        tables = [self.weighed.table_of(part) for part in parts]
        own = panel.own_at(panel.players(tables[0]))
        if fault.kind == DEAD:  # the table that seems to suit it best may do so by luck
            sizes = self.trying.start.sizes
            best = own if panel.learns(tables[0]) else tables[0]  # any table will do, and learned is slow
            worst = [best, panel.own_at(min(sizes)), panel.own_at(max(sizes))]
        elif fault.kind == OF_THE_GAME and own in tables and panel.learns(tables[0]) and not seen.tables:
            worst = [own]  # learned seats are slow
        else:
            worst = tables[:1]
        seen.tables = list(dict.fromkeys([*worst, *seen.tables]))[:_WATCHED_TABLES]
        seen.by_size |= {panel.players(table): table for table in reversed(tables)}

    def _room(self, plan: Plan) -> float:
        """For how many more subjects."""
        most = len(self.allowed) if self.max_edits is None else self.max_edits
        return most - len({edit.subject for edit in plan})

    def _with_room(self, faults: Sequence[Fault]) -> list[Fault]:
        """The worst faults, as many as there is room for, and any that an edit is already for."""
        served = {fault for each in self.state.made for fault in each.faults}
        room = int(self._room(self.state.plan))
        if self.max_edits is None or not room:
            return list(faults)
        new = [fault for fault in faults if fault not in served][:room]
        return [fault for fault in faults if fault in served or fault in new]

    def _open(self, edits: Iterable[Edit], faults: Sequence[Fault]) -> list[Edit]:
        """Those that there is room for, and that would not undo the cure of another fault."""
        subjects, has_room = {edit.subject for edit in self.state.plan}, self._room(self.state.plan) > 0
        others = [each.edit for each in self.state.made if not set(each.faults) & set(faults)]
        return [
            edit
            for edit in edits
            if (has_room or edit.subject in subjects)
            and edit not in self.state.barred
            and not any(map(edit.replaces, others))
        ]

    def _plans(self, edits: Iterable[Edit], faults: Sequence[Fault]) -> list[Plan]:
        return [with_edits(self.state.plan, edit) for edit in self._open(edits, faults)]

    def _end(self, fault: Fault) -> tuple[int, ...]:
        return cures.at_one_end(self.state.history(fault).by_size, self.trying.start.sizes)

    def _race(self, faults: Sequence[Fault]) -> Race:
        now = self.trying.new(self.state.plan)
        assert now
        tables = [table for fault in faults for table in self.state.history(fault).tables]
        return Race(self.trying, now, faults, list(dict.fromkeys(tables))[:_WATCHED_TABLES])

    def _go_over_to(self, plan: Plan, faults: Sequence[Fault], before: Standing) -> None:
        """The plan's new edits mend these faults, which stood so `before`."""
        worst = max(before.parts(*faults), key=before.excess)
        known, served = (
            {each.edit: each for each in self.state.made},
            list(dict.fromkeys([worst.fault, *faults])),
        )
        self.state.made = [
            known.get(edit) or Made(edit, served, worst.target.key, before.table_of(worst)) for edit in plan
        ]

    def _mend_by_rules(self, fault: Fault) -> None:
        """What helps without curing is built on. To end short of a cure is a failure, however near."""
        for _ in range(_STEPS):
            plan = self.state.plan
            if self._step(fault):
                return
            if self.state.plan == plan:
                break
        self.state.history(fault).failures += 1

    def _step(self, fault: Fault) -> bool:
        """Take the winner from the first group of plans that has one. True if that leaves nothing to do."""
        plan, is_guard = self.state.plan, self.weighed.parts(fault)[0].target.is_guard
        # Neither a guard nor one card is worth a change to the whole game that only helps.
        must_cure = is_guard or fault.kind != OF_THE_GAME
        for group in self._groups(fault, is_guard):
            race = self._race([fault])
            now = race.now.standing
            if (winner := race.winner(group)) and not (must_cure and race.miss(winner)):
                self.state.barred += [edit for edit in plan if without(plan, [edit]) == winner.plan]
                self._go_over_to(winner.plan, [fault], now)
                return not any(map(winner.standing.needs_mending, winner.standing.parts(fault)))
            if now.readings and not now.loss(now.parts(fault)):
                return True  # it looked a fault by luck, or another edit has cured it
        return False

    def _groups(self, fault: Fault, is_guard: bool) -> Iterator[list[Plan]]:
        """The rules; for a guard, undoing an edit; the cards that bear most on it; and blanking them."""
        for edits in cures.rule_edits(self.allowed, fault, self._end(fault), is_guard=is_guard):
            yield self._plans(edits, [fault])
        if fault.kind != OF_THE_GAME:
            return
        if is_guard:
            yield [without(self.state.plan, [edit]) for edit in self.state.plan]
        bold = self._plans(cures.boldest_edits(self.allowed), [fault])
        if len({plan[-1].subject for plan in bold}) > _SHORTLIST:
            bold = self._race([fault]).most_helpful(bold)
        shortlist = list(dict.fromkeys(plan[-1].subject for plan in bold))[:_SHORTLIST]
        for last_resort in (False, True):
            yield self._plans(cures.edits_of(self.allowed, shortlist, last_resort=last_resort), [fault])

    def _mend_by_rounds(self, faults: Sequence[Fault]) -> None:
        """Cards that are too strong only at the smallest or the largest table may need more rounds there."""
        sizes = self.trying.start.sizes
        for size in dict.fromkeys([min(sizes), max(sizes)]):
            here = [fault for fault in faults if list(self.state.history(fault).by_size) == [size]]
            if not (here and (end := self._end(here[0]))):
                continue
            edits = [cures.for_sizes(edit, end) for edit in self.allowed.get(cures.ROUNDS, ())]
            race = self._race(here)
            if (winner := race.winner(self._plans(edits, here))) and not race.harm(winner):
                before, after = race.now.standing, winner.standing
                if cured := [
                    f for f in here if before.loss(before.parts(f)) and not after.loss(after.parts(f))
                ]:
                    self._go_over_to(winner.plan, cured, before)

    def _mend_cards(self, faults: Sequence[Fault]) -> None:
        mendings = {fault: self._mending(fault) for fault in faults}
        chosen = mend_together(
            self.trying, self.state.plan, [each for each in mendings.values() if each.edits]
        )
        for fault, mending in mendings.items():
            version = chosen.get(mending, mending.was)
            plan = with_edits(
                without(self.state.plan, mending.was - version), *in_order(version - mending.was)
            )
            if version != mending.was and self._room(plan) >= 0:
                self._go_over_to(plan, [mending.fault], mending.standings[mending.was])
            elif mending.cure is None and fault.kind == TOO_STRONG and fault in self.weighed.faults():
                self._mend_by_rules(fault)
            elif mending.cure is None:
                self.state.history(fault).failures += 1

    def _mending(self, fault: Fault) -> Mending:
        """A card that has been mended too far is mended again for its first fault."""
        made = [each for each in self.state.made if concerns(each.edit.subject, fault.name)]
        own = [each for each in made if each.faults[0].name == fault.name]
        first = own[0].faults[0] if own else fault
        tables = [table for each in (fault, first) for table in self.state.history(each).tables]
        edits = self._open(cures.own_edits(self.allowed, first, self._end(first)), [first])
        mending = Mending(first, list(dict.fromkeys(tables)), edits, frozenset(each.edit for each in own))
        worst = max(self.weighed.parts(fault), key=self.weighed.excess)
        if self.weighed.surveys[self.weighed.table_of(worst)].worth.games > self.trying.panel.games:
            mending.record(mending.was, self.weighed)  # a shorter trial must not overrule it
        return mending
