"""A position at the table, the steps taken from it, and what the rules make of them."""

from dataclasses import dataclass, field
from typing import Any

from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.scenario.scenario import Scenario


@dataclass(frozen=True)
class Meld:
    """Cards laid together. Unless the meld is named, the rules infer what it is; Jokers stand as written."""

    cards: tuple[str, ...]
    kind: MeldKind | None = None
    rank: str | None = None  # a named set's rank, or a named sequence's lowest
    colour: str | None = None  # of a named run
    said: tuple[str, ...] = ()  # if any card is said to stand for a rank or face: that, or "", for each

    @property
    def meanings(self) -> tuple[str, ...]:
        return self.said or ("",) * len(self.cards)


@dataclass(frozen=True)
class Step:
    """One move. Cards go by their exact names, and seats and steps count from 1."""

    verb: str  # play, answer, meld, lay_off, discard, end_turn, negotiate, take, shafting, draw, recall
    seat: int | None = None
    card: str | None = None
    on: int | None = None  # the target, a redirection's new victim, or the possessed seat discarded from
    to: int | None = None  # the step answered, or the attack that a Time Warp goes back to
    mode: str | None = None  # the card that it acts as, or the name of one of its modes
    together: tuple[str, ...] = ()  # Power Cards combined with it, or the cards that it sheds or picks
    melds: tuple[Meld, ...] = ()  # for lay_off, one entry with the cards laid off
    onto: int | None = None  # the meld laid off on, in table order; by default the first that fits
    choice: str | None = None  # negotiate: withdraw, insist or switch; draw: discards
    picks: tuple[str, ...] = ()  # the cards that are chosen as the exchange resolves
    when: str | None = None  # play: between_turns, before_draw or after_draw
    rank: str | None = None  # what is named with the card
    named: str | None = None
    rolls: tuple[int, ...] = ()
    agree: tuple[int, ...] | None = None  # the seats that agree to what is optional


@dataclass(frozen=True)
class Situation:
    """Where every card that matters is, and what is done next. Unnamed cards make up the rest of the deck."""

    scenario: Scenario
    round: int
    turn: int  # this seat is in its turn and has drawn
    scores: tuple[int, ...]
    round_scores: tuple[int, ...]  # the part of each score that is this round's
    turns: tuple[int, ...]  # that each seat has finished in this round
    hands: tuple[tuple[str, ...], ...]
    melds: tuple[tuple[Meld, ...], ...]  # a seat with a meld has set down
    deck: tuple[str, ...]  # top first
    discards: tuple[str, ...]  # top first
    power_pile: tuple[str, ...]
    future: tuple[tuple[str, ...], ...]  # per seat, cards kept by Future Shaft in an earlier round
    deck_size: int | None  # if given, only this many cards are left in the deck
    at_deal: bool  # the first turn has not begun
    steps: tuple[Step, ...]
    placed: tuple[tuple[str, ...], ...] = ()  # per seat, the cards in play before it


@dataclass(frozen=True)
class Verdict:
    """The table after the last step, or the first illegal step and the rule that forbids it."""

    legal: bool
    step: int | None
    reason: str | None
    scores: list[int]
    hand_sizes: list[int]
    turn: int
    ending: str | None  # None while the round goes on
    hands: list[list[str]]
    down: list[bool]
    events: list[dict[str, Any]]  # up to the illegal step, if there is one
    placed: list[list[str]] = field(default_factory=list)
