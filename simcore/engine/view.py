"""What a policy written in Python is shown: its seat's `View`, and each legal move as an `Option`."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from msgspec import Struct

from faceeater.simcore.engine._engine import Phase, Snapshot
from faceeater.simcore.engine.names import face_name
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.language.words import Move

if TYPE_CHECKING:
    from faceeater.simcore.engine.python_player import MoveNames


class Option(Struct, frozen=True, repr_omit_defaults=True):
    """One legal move. Seats count from 1."""

    move: str  # play, answer, call, pickup, recall, meld, discard, keep, shed, send, insist ...
    card: str | None = None
    mode: str | None = None  # what the card acts as, if not as itself
    on: int | None = None  # the target, or a redirection's new victim
    together: tuple[str, ...] = ()  # the other cards played with it, or the cards of a meld
    pick: str | None = None  # the card fetched or sent, or the call
    to: int | None = None  # an answer's place in `View.exchange`; a Time Warp's in `View.landed`
    part: int | None = None  # an answer's place in `View.pending`
    rank: str | None = None  # what is named with the card
    named: str | None = None

    def __str__(self) -> str:
        words = [
            self.move.replace("_", " "),
            self.card,
            self.mode and f"as {self.mode}",
            self.together and f"{'with ' if self.card else ''}{', '.join(self.together)}",
            self.on and f"on seat {self.on}",
            self.pick and f"({self.pick})",
            (self.rank or self.named) and f"naming {' and '.join(filter(None, (self.rank, self.named)))}",
        ]
        return " ".join(word for word in words if word)


class Step(Struct, frozen=True):
    """A card that has been played in the open exchange."""

    seat: int
    option: Option
    stands: bool  # False for an answer that has been stopped


class SeatEffect(Struct, frozen=True):
    """What a card does to one seat."""

    card: str | None  # None for a house rule
    sender: int
    on: int
    points: int
    cards: int
    stands: bool  # False once it is stopped or undone
    late: bool = False  # it is worked out only as it lands, and has no amounts yet


class Meld(Struct, frozen=True):
    """A meld on the table. A set has its rank as both `low` and `high`."""

    kind: str
    low: str
    high: str
    colour: str | None  # a run's

    def __str__(self) -> str:
        low, high = (rank + (self.colour or "") for rank in (self.low, self.high))
        return f"set of {low}s" if self.kind == "set" else f"{self.kind} {low} to {high}"


class Seat(Struct, frozen=True):
    """What can be known of a player."""

    total: int
    round_score: int
    cards: int  # in hand
    known: tuple[str, ...]  # those of them that the viewer has seen
    down: bool
    turns: int  # finished in this round
    ticks: int  # points from Afflictions in each turn
    turns_to_lose: int
    shielded: bool  # or under a truce
    pugged: bool
    immune: bool
    lobotomized: bool
    frenzied: bool
    placed: tuple[str, ...] = ()  # the cards in play before it, the oldest first

    def __str__(self) -> str:
        states = [
            name
            for name in ("down", "shielded", "pugged", "immune", "lobotomized", "frenzied")
            if getattr(self, name)
        ]
        states += [f"{self.ticks:+,} a turn"] * bool(self.ticks)
        states += [f"turns to lose: {self.turns_to_lose}"] * bool(self.turns_to_lose)
        states += [f"{card} in play" for card in self.placed]
        return ", ".join([f"total {self.total:,}", f"{self.cards} cards", *states])


class View(Struct, frozen=True, eq=False, dict=True):
    """What one seat knows at one decision, and no more. It may be kept, and it prints as a position."""

    question: str  # play, answer, or one that the function `decides`
    options: tuple[Option, ...]
    suggested: Option | None  # what `balanced` would do; None is to pass
    may_pass: bool  # always, for play and answer
    _snapshot: Snapshot
    _names: MoveNames

    @property
    def seat(self) -> int:
        """The deciding seat, from 1."""
        return self._snapshot.seat + 1

    @property
    def players(self) -> int:
        return self._snapshot.players

    @property
    def totals(self) -> Mapping[int, int]:
        """The scores by seat. The lowest wins."""
        return MappingProxyType(self._snapshot.totals())

    @property
    def hand(self) -> tuple[str, ...]:
        """The seat's own cards, such as "7r" and "Cancel"."""
        return self._names.cards(self._snapshot.held(self._snapshot.seat))

    @property
    def future(self) -> tuple[str, ...]:
        """The cards that it keeps by Future Shaft."""
        return self._names.cards(self._snapshot.kept())

    @cached_property
    def seats(self) -> Mapping[int, Seat]:
        """Every player, by seat."""
        snapshot, cards = self._snapshot, self._names.cards
        return MappingProxyType(
            {
                n + 1: Seat(
                    known=cards(snapshot.held(n)), placed=cards(snapshot.in_play(n)), **snapshot.status(n)
                )
                for n in range(self.players)
            }
        )

    @property
    def round(self) -> int:
        return self._snapshot.moment()[0]

    @property
    def rounds(self) -> int:
        """The most that the game lasts."""
        return self._names.rounds

    @property
    def call(self) -> str | None:
        """The round's call, once it is made."""
        return None if self.question == "call" else self._names.calls[self._snapshot.call]

    @property
    def turn(self) -> int:
        """The seat in turn, or between turns the next."""
        return self._snapshot.moment()[1] + 1

    @property
    def phase(self) -> str:
        """Where the turn stands: dealt, turn_start (before the draw), playing, joker_shown, setting_down,
        shedding (before the discard), turn_over, going_out, stalling, escaping or after_scoring.
        """
        return Phase(self._snapshot.moment()[2]).name.lower()

    @property
    def clockwise(self) -> bool:
        """Whether play goes from each seat to the next higher, as it does until a card changes that."""
        return self._snapshot.is_clockwise()

    @property
    def too_early(self) -> bool:
        """Whether `turns_before_out` still keeps everyone from going out."""
        return self._snapshot.too_early

    @property
    def forbidden(self) -> Mapping[str, int]:
        """The moves that are now forbidden to this seat, each with how many a turn are still allowed."""
        return MappingProxyType({Move(move).word: allow for move, allow in self._snapshot.forbidden})

    @property
    def deck_top(self) -> tuple[str | None, ...]:
        """What anyone has seen on top of the deck, top first; None for a card that this seat has not."""
        cards = self._names.cards
        return tuple(cards([card])[0] if card else None for card in self._snapshot.deck_top)

    @property
    def offer(self) -> SeatEffect | None:
        """The optional effect that the seat is asked to agree to."""
        offer = self._snapshot.offer
        return offer and self._names.effect(offer)

    @property
    def deck_size(self) -> int:
        return self._snapshot.moment()[-1]

    @property
    def discards(self) -> tuple[str, ...]:
        """The discard pile, top first."""
        return self._names.cards(self._snapshot.piles()[0])[::-1]

    @property
    def power_pile(self) -> tuple[str, ...]:
        """The spent Power Cards."""
        return self._names.cards(self._snapshot.piles()[1])

    @property
    def melds(self) -> tuple[Meld, ...]:
        """The melds on the table, in the order laid."""
        faces = [
            (MeldKind(kind), face_name(low, c), face_name(high, c))
            for kind, low, high, c in self._snapshot.melds()
        ]
        return tuple(
            Meld(kind.word, low[:-1], high[:-1], low[-1] if kind == MeldKind.RUN else None)
            for kind, low, high in faces
        )

    @property
    def exchange(self) -> tuple[Step, ...]:
        """The play that is being answered, and its answers so far; empty outside an exchange."""
        return tuple(
            Step(seat + 1, self._names.play(play, is_answer=number > 0), bool(stands))
            for number, (seat, stands, play) in enumerate(self._snapshot.steps())
        )

    @property
    def pending(self) -> tuple[SeatEffect, ...]:
        """What the exchange will do if everyone now passes."""
        return tuple(map(self._names.effect, self._snapshot.pending()))

    @property
    def landed(self) -> tuple[SeatEffect, ...]:
        """This round's attacks of the kinds that last, or that Time Warp can undo."""
        return tuple(map(self._names.effect, self._snapshot.landed()))

    @cached_property
    def random(self) -> Random:
        """Luck that is the same whenever this game is played. The `random` module's would not replay."""
        snapshot = self._snapshot
        return Random(repr((snapshot.luck, snapshot.moment(), snapshot.steps(), self.question, self.hand)))

    def __repr__(self) -> str:
        moment = f"seat {self.turn}'s turn ({self.phase.replace('_', ' ')})"
        lines = [
            f"Seat {self.seat} is asked: {self.question}. Round {self.round} of {self.rounds}, {moment}.",
            f"  Call: {self.call or 'not yet made'}",
            *(f"  Seat {number}: {seat}" for number, seat in self.seats.items()),
        ]
        lists = {
            "Hand": self.hand,
            "Future": self.future,
            "Melds": self.melds,
            "Top discard": self.discards[:1],
            "Exchange": [f"seat {step.seat}: {step.option}" for step in self.exchange],
            "Suggested": [self.suggested or "pass"],
        }
        lines += [f"  {name}: {', '.join(map(str, items))}" for name, items in lists.items() if items]
        return "\n".join(
            [*lines, "  Options:", *(f"    {n}: {option}" for n, option in enumerate(self.options))]
        )
