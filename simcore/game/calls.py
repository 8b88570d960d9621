"""A call: the melds that a player needs to set down, and how many each player may lay."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import Limits, Melds, read_words, say, spell
from faceeater.simcore.game.call_words import MeldKind as MeldKind
from faceeater.simcore.game.cards import RANKS, REGULAR_CARDS
from faceeater.simcore.game.limits import MAX_CALLED_MELDS, MAX_CALLED_SEQUENCES, MAX_MELD_SIZE, MIN_MELD_SIZE
from faceeater.simcore.reading.words import show

DEFAULT_CALL = "two sets of three, limit three sets"
PRINTED_CALLS = (
    "one set of three, limit two sets",
    "one set of three, unlimited sets",
    "two sets of three, limit four sets",
    "three sets of three, limit three sets",
    "one straight of four, unlimited runs and sets",
    "one run and one straight of three, limit three sets",
    "one run of four, unlimited sets and straights",
)
MAX_CALL_LENGTH = 1000
MAX_LIMIT = 99
SMALL_TABLE = 3  # players

_PER_RANK = REGULAR_CARDS // len(RANKS)


@dataclass(frozen=True)
class Call:
    """A call, as `parse_call` understood it."""

    text: str  # canonical wording
    melds: Melds  # one (kind, least size) per meld needed
    stated_limits: Limits = ()  # (kind, most per player or None) for the kinds whose limit the call states
    assumed: tuple[str, ...] = field(default=(), compare=False)  # notes on how the words typed were read

    def __str__(self) -> str:
        return self.text

    def needs(self, kind: MeldKind) -> int:
        """How many melds of a kind it takes to set down."""
        return sum(meld_kind == kind for meld_kind, _ in self.melds)

    @property
    def cards_needed(self) -> int:
        """The fewest cards with which a player can set down."""
        return sum(size for _, size in self.melds)

    def limits(
        self, players: int, rulings: Mapping[str, str | bool]
    ) -> tuple[int | None, int | None, int | None]:
        """The most sets, straights and runs that one player may lay, opening melds included.

        None is no limit.
        """
        if players <= SMALL_TABLE and rulings.get("small_table_limits", "lifted") == "lifted":
            return None, None, None
        stated = dict(self.stated_limits)

        def limit(kind: MeldKind) -> int | None:
            if kind in stated:
                return stated[kind]
            # Someone who says only "one set of three" has put no limit on sets.
            if rulings.get("unnamed_melds") == "unlimited" or (self.needs(kind) and not stated):
                return None
            return self.needs(kind)

        return limit(MeldKind.SET), limit(MeldKind.STRAIGHT), limit(MeldKind.RUN)

    def jokers_needed(self, players: int = 1) -> int:
        """A lower bound on the Jokers that it takes for this many players to meet the call.

        The k largest sets lie in at most k ranks, and a sequence can avoid only the other ranks.
        """
        sets = sorted((size for kind, size in self.melds * players if kind == MeldKind.SET), reverse=True)
        sequences = [size for kind, size in self.melds * players if kind != MeldKind.SET]
        shortfalls = (
            sum(sets[:k]) + sum(max(0, size - (len(RANKS) - k)) for size in sequences) - k * _PER_RANK
            for k in range(len(RANKS) + 1)
        )
        return max(*shortfalls, self.cards_needed * players - REGULAR_CARDS)

    def check_deck(self, jokers: int) -> None:
        """Refuse a call that nobody could meet from a deck with this many Jokers."""
        if self.jokers_needed() > jokers:
            raise InputError(
                f'The call "{self.text}" can never be met: with {_PER_RANK} cards of each rank it takes at '
                f"least {self.jokers_needed()} Jokers, and the deck has {jokers} that play. "
                f'Call for less, such as "{DEFAULT_CALL}".'
            )

    def notes(self, players: int, rulings: Mapping[str, str | bool], jokers: int) -> list[str]:
        """What a user should know of this call at this table: its reading, lifted limits and lock-outs."""
        notes = list(self.assumed)
        if self.limits(players, rulings) != self.limits(SMALL_TABLE + 1, rulings):
            notes.append(
                f"At {players} players a call's limits are lifted: any number of sets, "
                "straights and runs may be laid. To keep them, set rulings.small_table_limits=kept."
            )
        most = max(count for count in range(players + 1) if self.jokers_needed(count) <= jokers)
        reason = "the deck holds too few of the cards needed"
        sets = self.needs(MeldKind.SET)
        if sets and rulings.get("distinct_sets", "table") == "table" and len(RANKS) // sets <= most:
            most = len(RANKS) // sets
            reason = f"each needs {spell(sets)} of the {len(RANKS)} ranks, and no rank makes two sets"
        if most < players:
            notes.append(
                f'Under "{self.text}" at most {most} of the {players} players can set down: {reason}. '
                f"Zombification aside, at least {players - most} will be locked out in every such round."
            )
        return notes


def parse_call(text: object) -> Call:
    """Read a call as spoken at the table, such as "Two sets of three, limit three sets."."""
    if isinstance(text, Call):
        return replace(parse_call(text.text), assumed=text.assumed)
    if not isinstance(text, str):
        raise InputError(f'A call is text, such as "{DEFAULT_CALL}"; got {show(text)}.')
    try:
        return _parse(text)
    except InputError as error:
        raise InputError(f'The call {show(text)} {error} For example: "{DEFAULT_CALL}".') from None


@lru_cache(maxsize=256)
def _parse(text: str) -> Call:
    if len(text) > MAX_CALL_LENGTH:
        raise InputError(f"is longer than {MAX_CALL_LENGTH:,} characters.")
    counts, limits, assumed = read_words(text)
    _check(counts, limits)
    melds = tuple(sorted(counts.elements(), key=lambda meld: (meld[0], -meld[1])))
    stated = tuple(sorted(limits.items()))
    said = say(melds, stated)
    return Call(said, melds, stated, tuple(f'The call is read as "{said}". {why}' for why in assumed))


def _check(counts: Counter[tuple[MeldKind, int]], limits: Mapping[MeldKind, int | None]) -> None:
    needs: Counter[MeldKind] = Counter()
    for (kind, size), count in counts.items():
        needs[kind] += count
        if size > len(RANKS) and kind != MeldKind.SET:
            raise InputError(f"can never be met: there are only {len(RANKS)} ranks for a {kind.word}.")
        if not MIN_MELD_SIZE <= size <= MAX_MELD_SIZE:
            raise InputError(
                f"asks for a {kind.word} of {show(size)}; sizes go from {MIN_MELD_SIZE} to {MAX_MELD_SIZE}."
            )
    if needs[MeldKind.SET] > len(RANKS):
        raise InputError(f"needs {show(needs[MeldKind.SET])} sets, but there are only {len(RANKS)} ranks.")
    if needs.total() > MAX_CALLED_MELDS:
        raise InputError(f"needs more than {MAX_CALLED_MELDS} melds, the most allowed.")
    if needs.total() - needs[MeldKind.SET] > MAX_CALLED_SEQUENCES:
        raise InputError(f"needs more than {MAX_CALLED_SEQUENCES} straights and runs, the most allowed.")
    for kind, limit in limits.items():
        if limit is not None and limit > MAX_LIMIT:
            raise InputError(f'has a limit above {MAX_LIMIT}. Say "unlimited {kind.word}s".')
        if limit is not None and limit < needs[kind]:
            raise InputError(
                f"can never be met: it needs {kind.counted(needs[kind])} but allows {kind.counted(limit)}. "
                "A limit counts the opening melds too."
            )
