"""The cards that a play picks: those shed, handed back, borrowed or revived."""

from collections import Counter
from dataclasses import replace

from faceeater.simcore.engine._engine import Happening, Place
from faceeater.simcore.engine.names import NOBODY
from faceeater.simcore.engine.refusals import Refusal
from faceeater.simcore.game.actions import Action
from faceeater.simcore.judge.plays import named_card, picks_with
from faceeater.simcore.judge.situation import Step
from faceeater.simcore.judge.table import IllegalStepError, JudgedTable, forbid, index_of, require

A = Action


class Choices:
    """Remembers the open exchange's play, and carries out its choices when it resolves."""

    def __init__(self, table: JudgedTable) -> None:
        self.table = table
        self.arbiter = table.arbiter
        self.step = Step("play")
        self.action: int | None = None
        self.picks: list[int] = []  # named by the exchange's steps

    @property
    def player(self) -> int | None:
        """The seat that opened the exchange."""
        return self.step.seat

    def note(self, step: Step, action: int) -> None:
        """Take note of the play that has opened an exchange."""
        self.step, self.action, self.picks = step, action, self.table.encode(step.picks)
        if picks_with(action) or action == A.LAST_CHANCE:
            self.picks += self._junk_named()
        if action == A.DISCARD and Counter(self._junk_named()) - Counter(
            self.table["hands"][index_of(step.seat)]
        ):
            forbid(step, Refusal.NOT_HELD)

    def note_answer(self, step: Step) -> None:
        """Take note of the card that an answer makes the player send to the future."""
        self.picks += self.table.encode(step.picks)
        if self.table["pending"][0]["action"] == A.FUTURE_SHAFT and A.FLIP in self.table.actions(step.card):
            if len(step.together) > 1 or not all(
                self.table.holds(index_of(self.player), c) for c in step.together
            ):
                raise IllegalStepError(
                    step, f"Name one card that seat {self.player} holds, to send to the future."
                )
            self.picks += self.table.encode(step.together)

    def lead_first(self, step: Step) -> Step:
        """Cards played together may be written in any order; the engine wants the one that acts first."""

        def rank(name: str) -> int:
            actions = set(self.table.actions(name))
            return 0 if A.TIME_WARP in actions else 2 if actions & {A.SALT, A.FLIP} else 1

        picks = {A.REJUVENATE, A.POSSESS, A.FUTURE_SHAFT} & set(self.table.actions(step.card))
        names = [str(step.card), *step.together]
        lead = min((name for name in names if self.table.is_power(name)), key=rank, default=names[0])
        if picks or lead == step.card:
            return step
        names.remove(lead)
        return replace(step, card=lead, together=tuple(names))

    def warps(self, step: Step) -> bool:
        """Whether the step goes back in time."""
        return A.TIME_WARP in self.table.actions(self.lead_first(step).card)

    def resolve(self) -> None:
        """Resolve the exchange, with the cards that its step names."""
        table = self.table
        named = self.picks
        # A discard card that names no cards keeps those that a later step needs.
        later = table.later_steps(self.step)
        needed = [step.card for step in later if step.verb == "discard" and step.card]
        needed += [card for step in later for meld in step.melds for card in meld.cards]
        self.arbiter.wish(named, table.encode(needed), only=bool(named))
        told = len(self.arbiter.events()) if named else 0
        self.arbiter.resolve()
        self.arbiter.wish()
        events = self.arbiter.events()[told:] if named else []
        moved = [card for what, _, card, *_ in events if what in (Happening.MOVED, Happening.CARD_CHOSEN)]
        in_play = [card for what, _, card, *_ in events if what in (Happening.PLACED, Happening.REMOVED)]
        if moved and (left := Counter(named) - Counter(moved + in_play)):
            if self.action == A.LAST_CHANCE:
                forbid(self.step, Refusal.NOT_DEAD)
            cards = ", ".join(table.names[card] for card in left.elements())
            raise IllegalStepError(
                self.step,
                f"{self.step.card} does not move {cards}: not so many, not that kind, or not from there.",
            )

    def follow_up(self, following: Step | None) -> tuple[Step, list[int]] | None:
        """Settle a Possession or Rejuvenator, unless the following step does. Gives a play that is due."""
        table, step = self.table, self.step
        victim, owed = table["possessed"], table["follower"] != NOBODY
        if self.action == A.POSSESS and owed:
            card = named_card(table, step) or next(iter(step.together), None)
            if self._uses(following, card) and self._borrows(following):
                return None
            if card and not table.holds(victim, card):
                raise IllegalStepError(step, f"Seat {victim + 1} does not hold {card}.")
            if card and not table.is_power(card):
                if self._seize(card, Place.HAND):  # what may not be kept is thrown away
                    self._seize(card, Place.DISCARDS)
            elif card:
                self._seize(card, Place.HAND, to_play=True)
                return Step("play", step.seat, card), table.actions(card)
        elif self.action == A.REJUVENATE:
            card = table.names[table["owed_card"]] if owed else named_card(table, step)
            if card and table.holds(index_of(step.seat), card) and not self._uses(following, card):
                return Step("play", step.seat, card, on=step.on), table.actions(card)
        self.arbiter.close_follow_up()
        return None

    def borrow(self, step: Step) -> None:
        """Hand a possessor the victim's card that the step plays."""
        if self._borrows(step):
            require(step, self._seize(str(step.card), Place.HAND, to_play=True))

    def keep(self, step: Step) -> None:
        """A possessor keeps one of the victim's cards."""
        if not self._borrows(step):
            raise IllegalStepError(step, "Only Possession takes a card from another hand: one that it holds.")
        require(step, self._seize(str(step.card), Place.HAND))

    def throw_away(self, step: Step) -> bool:
        """Whether the discard is a possessor's, of the victim's card; if so, it is made."""
        borrowed = self._borrows(step)
        if step.on is not None and not (borrowed and index_of(step.on) == self.table["possessed"]):
            raise IllegalStepError(
                step, "Only Possession discards a card from another hand: one that it holds."
            )
        if borrowed:
            self._seize(str(step.card), Place.DISCARDS)
        return borrowed

    def _junk_named(self) -> list[int]:
        return self.table.encode(name for name in self.step.together if not self.table.is_power(name))

    def _uses(self, step: Step | None, card: str | None) -> bool:
        """Whether a step of the player who has the choice uses this card; for no card, any."""
        seat = self.step.seat if self.table["follower"] == NOBODY else self.table["follower"] + 1
        return step is not None and step.seat == seat and card in (None, step.card)

    def _borrows(self, step: Step | None) -> bool:
        table = self.table
        if step is None or table["follower"] != index_of(step.seat) or table["possessed"] == NOBODY:
            return False
        own_discard = step.verb == "discard" and not step.on and table.holds(index_of(step.seat), step.card)
        picks = step.verb in ("play", "answer", "take", "discard") and not own_discard
        return picks and table.holds(table["possessed"], step.card)

    def _seize(self, card: str, place: Place, to_play: bool = False) -> int:
        refusal = self.arbiter.seize(self.table.codes[card], place, to_play)
        if not refusal:
            self.arbiter.close_follow_up()
        return refusal
