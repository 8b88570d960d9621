"""What `impact` reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from faceeater.analysis.impact.verdicts import (
    DEALT,
    EFFECTS,
    HARMFUL,
    NOT_YET_KNOWN,
    PLAYED,
    TOO_STRONG,
    Effect,
    Evidence,
    Margins,
)
from faceeater.analysis.measures import CardRow, Difference
from faceeater.analysis.results import Played
from faceeater.analysis.stats import Estimate, Precision


class Dealt(Struct, frozen=True, kw_only=True):
    """What one copy does, on 95% intervals. The simultaneous ones are those on which verdicts rest."""

    win_share: Estimate
    score: Estimate
    lead: Estimate
    simultaneous: Estimate  # of win share
    simultaneous_score: Estimate | None = None
    simultaneous_lead: Estimate | None = None

    def plain(self) -> dict[str, Estimate]:
        """The 95% intervals, by name."""
        return {key: getattr(self, key) for key in self.__struct_fields__ if "simultaneous" not in key}


class Banned(Dealt, frozen=True, kw_only=True):
    """What a ban takes away: per copy over all games, and, like the simultaneous ones, when it is held."""

    when_held: Estimate
    score_when_held: Estimate
    lead_when_held: Estimate


@dataclass(frozen=True)
class Strongest(Estimate):
    """A card's largest sure effect, and the margin that it is judged by."""

    experiment: str
    measure: str
    margin: float


class Worth(Struct, frozen=True, kw_only=True):
    """The verdict on a card at one table, and what it rests on."""

    verdict: str
    open: Sequence[str] = ()  # the verdicts between which more games would decide
    reason: str
    strongest: Strongest
    dealt: Dealt
    banned: Banned | None

    @property
    def label(self) -> str:
        """The verdict, with what is still open."""
        if self.verdict != NOT_YET_KNOWN:
            return self.verdict + "".join(f", or {other}" for other in self.open if other != self.verdict)
        if len(self.open) == 2:
            return f"{self.verdict}: {' or '.join(self.open)}"
        ruled_out = [each for each in (TOO_STRONG, HARMFUL) if self.open and each not in self.open]
        return self.verdict + "".join(f", but not {each}" for each in ruled_out)

    def effects(self) -> dict[Effect, Estimate]:
        """Every effect measured, on the interval that the verdict rests on where that is stored."""
        dealt, played = self.dealt, self.banned
        plain = {DEALT: (dealt, dealt.score, dealt.lead)}
        if played:
            plain[PLAYED] = (played, played.score_when_held, played.lead_when_held)
        return {
            (how, effect): estimate
            for how, (wide, score, lead) in plain.items()
            for effect, estimate in zip(
                EFFECTS,
                (wide.simultaneous, wide.simultaneous_score or score, wide.simultaneous_lead or lead),
                strict=True,
            )
        }

    def within(self, margins: Margins) -> bool:
        """Whether it is surely not too strong."""
        return all(size.high <= 1 for size in Evidence(self.effects()).in_margins(margins).values())

    @property
    def wins(self) -> Estimate:
        """The win share that playing it brings; or being dealt it, if no ban was tried."""
        return (self.banned or self.dealt).simultaneous


class WorthUnder(Worth, frozen=True, kw_only=True):
    """The same under another policy."""

    win_share: Estimate  # when dealt


class CardWorth(Worth, frozen=True, kw_only=True):
    """One kind of card."""

    card: str
    rank: int
    type: str
    copies: int
    removed: dict[str, Difference] | None  # by measure
    use: CardRow
    under: dict[str, WorthUnder]  # by policy
    flips: bool
    game: int | None = None  # one to read, in which it is played


class Combination(Struct, frozen=True):
    """What two cards are worth in one hand, beyond the sum of the two."""

    cards: list[str]
    played_together: int
    synergy: Estimate
    clear: bool


class ImpactSummary(Played, frozen=True, kw_only=True):
    """The cards from strongest to weakest, and how they were weighed."""

    games: int
    banned_games: int
    removed_games: int
    precision: Precision | None
    margin: float
    points_margin: int
    dead_margin: float
    meanings: dict[str, str]  # by verdict
    policy: str
    also_under: list[str]
    other_policies: dict[str, dict[str, Any]]  # those that are not presets, by file
    cards: list[CardWorth]
    only: Sequence[str] = ()
    not_in_deck: list[str]
    combinations: list[Combination]
    replay: str = ""  # the command that tells a card's game, without its number

    @property
    def margins(self) -> Margins:
        return Margins(self.margin, self.points_margin, self.dead_margin)

    def tables(self, card: CardWorth) -> dict[str, Worth]:
        """A card's worth by the policy at the table, the scenario's own first."""
        return {self.policy: card, **card.under}

    def game_to_read(self, card: CardWorth) -> str:
        """The command that tells a card's game. It may end in a comment, so the number goes first."""
        return self.replay.replace("replay", f"replay --game {card.game}", 1)

    def with_verdict(self, verdict: str) -> list[CardWorth]:
        """The cards that got one verdict, strongest first."""
        return [card for card in self.cards if card.verdict == verdict]
