from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from faceeater.simcore.engine.chunk import Buffers, Column

class Phase(IntEnum):
    DEALT = 0
    TURN_OVER = 1
    TURN_DUE = 2
    TURN_START = 3
    PLAYING = 4
    JOKER_SHOWN = 5
    SETTING_DOWN = 6
    SHEDDING = 7
    GOING_OUT = 8
    STALLING = 9
    ESCAPING = 10
    AFTER_SCORING = 11
    SCORED_OUT = 12

class Ending(IntEnum):
    WENT_OUT = 0
    TERMINATOR = 1
    SHAFTING = 2
    STALLED = 3
    EXTINCTION = 4
    UNFINISHED = 5

class Source(IntEnum):
    FROM_HAND = 0
    FROM_FACEEATERS = 1
    FROM_BONUSES = 2
    FROM_ATTACKS = 3
    FROM_AFFLICTIONS = 4
    FROM_MINUS_CARDS = 5
    FROM_SWAPS = 6
    FROM_TERMINATOR = 7
    FROM_HOUSE_RULES = 8

class Place(IntEnum):
    HAND = 0
    FUTURE = 1
    POWER_PILE = 2
    DISCARDS = 3
    DECK = 4

class Reply(IntEnum):
    AWAITED = 0
    WITHDRAW = 1
    INSIST = 2
    SWITCH = 3

class Question(IntEnum):
    WHICH_PLAY = 0
    WHICH_ANSWER = 1
    WHICH_OWED_PLAY = 2
    WHICH_CALL = 3
    WHICH_REPLY = 4
    WHICH_SEIZURE = 5
    TAKE_THE_DISCARD = 6
    RECALL_THE_CARD = 7
    WHICH_LAYING = 8
    WHICH_DISCARD = 9
    WHICH_SHED = 10
    WHICH_DEAD_CARD = 11
    WHICH_FUTURE_CARD = 12
    WHICH_TO_GIVE = 13
    WHICH_TO_TAKE = 14
    WHICH_BY_LUCK = 15

class Refusal(IntEnum):
    LEGAL = 0
    NOT_HELD = 1
    NO_SUCH_MODE = 2
    GASSED = 3
    LOBOTOMIZED = 4
    ROUND_IS_OVER = 5
    TERMINATED = 6
    ONLY_AN_ANSWER = 7
    NOT_A_COMBINATION = 8
    NEEDS_TARGET = 9
    NOT_ON_ONESELF = 10
    FLIP_STAYS = 11
    BOUND_BY_FRENZY = 12
    IMMUNE = 13
    OWN_TURN_ONLY = 14
    ONE_TAKE_A_ROUND = 15
    NOT_DOWN = 16
    NO_JOKER_SHOWN = 17
    NOBODY_GOING_OUT = 18
    NO_TURN_TO_STEAL = 19
    NOTHING_TO_ESCAPE = 20
    NOT_IN_PILE = 21
    NO_REAPER = 22
    LAST_ROUND = 23
    NOT_LAST_ROUND = 24
    FUTURE_FULL = 25
    NO_SUCH_ATTACK = 26
    DEFENCE_NOT_NEW = 27
    NOT_AN_ANSWER = 28
    STEP_CLOSED = 29
    NOTHING_LEFT = 30
    OWN_CARD = 31
    NOT_THE_VICTIM = 32
    OWN_SHARE_ONLY = 33
    FATE_IS_FINAL = 34
    NO_JOKING = 35
    NOT_SPECIAL = 36
    NOT_CANCELLABLE = 37
    NOT_REVERSIBLE = 38
    SALTED_STAYS = 39
    NOT_FLIPPABLE = 40
    NOT_SALTABLE = 41
    NOT_STEALABLE = 42
    NOT_NEGOTIABLE = 43
    WRONG_DEFENCE = 44
    CANNOT_SWITCH = 45
    NOT_A_MELD = 46
    MELD_TOO_SHORT = 47
    ONLY_JOKERS = 48
    RANK_TAKEN = 49
    OVER_THE_LIMIT = 50
    CALL_NOT_MET = 51
    BAD_ZOMBIE_MELD = 52
    DOES_NOT_PLAY = 53
    NOT_JUNK = 54
    FACEEATER_STAYS = 55
    DISCARD_OF_NO_HELP = 56
    NOT_DEAD = 57
    NOT_KEEPABLE = 58
    WARP_CARRIES_NO_BARGAIN = 59
    CARRIED_DEFENCE_IS_SAFE = 60
    SHIELDED = 61
    UNDER_TRUCE = 62
    NO_PLAYS_LEFT = 63
    CONDITION_NOT_MET = 64
    TOO_CROWDED = 65
    WRONG_SORT = 66

class Happening(IntEnum):
    ROUND_BEGAN = 0
    CARD_DEALT = 1
    SHAFTED = 2
    TURN_BEGAN = 3
    TURN_LOST = 4
    CARD_DRAWN = 5
    EXHAUSTED = 6
    RESHUFFLED = 7
    RECALLED = 8
    ANNOUNCED = 9
    SET_DOWN = 10
    MELD_OPENED = 11
    CARD_LAID = 12
    DISCARDED = 13
    TURN_ENDED = 14
    ROUND_OVER = 15
    ROUND_ENDED = 16
    PLAYED = 17
    ANSWERED = 18
    CARD_USED = 19
    UNDOING = 20
    REPLIED = 21
    RESOLVED = 22
    STEP_STOPPED = 23
    SCORED = 24
    MOVED = 25
    HANDS_SWAPPED = 26
    HAND_SEEN = 27
    STATUS = 28
    HOUSE_RULE = 29

class Status(IntEnum):
    IS_AFFLICTED = 0
    IS_SKIPPED = 1
    IS_GASSED = 2
    IS_LOBOTOMIZED = 3
    IS_PUGGED = 4
    IS_CHICKEN = 5
    IS_FRENZIED = 6
    IS_IMMUNE = 7
    IS_CURED = 8
    IS_ESCAPED = 9
    IS_MUTATING = 10
    IS_ZOMBIFYING = 11
    IS_UNDONE = 12
    IS_SHIELDED = 13

class Fault(IntEnum):
    NO_FAULT = 0
    CARD_MISCOUNTED = 1
    HAND_MISCOUNTED = 2
    ILLEGAL_MOVE = 3
    PEEKED = 4

class Number(IntEnum):
    NUMBER_POINTS = 0
    NUMBER_OTHER_POINTS = 1
    NUMBER_CARDS = 2
    NUMBER_FACTOR = 3
    NUMBER_PENALTY = 4

Action: type[IntEnum]
PlayColumn: type[IntEnum]
CHECKPOINT_SIZE: int
GameColumn: type[IntEnum]
WorthMoment: type[IntEnum]
Payoff: type[IntEnum]
PairSum: type[IntEnum]
SWINGS_KEPT: int
RoundColumn: type[IntEnum]
PointsColumn: type[IntEnum]
FactColumn: type[IntEnum]
CardColumn: type[IntEnum]
SOURCES_HASH: str

_Uses = Sequence[tuple[int, int]]
_Placements = Sequence[tuple[int, int, int, int, int, int, bool]]
_RawEvents = list[tuple[int, int, int, int, int, int, int]]

_Play = tuple[int, int, int, int, int, tuple[tuple[int, int], ...]]
_Share = tuple[int, int, int, int, int, bool]

class Snapshot:
    seat: int
    question: Question
    players: int
    call: int
    luck: int
    def moment(self) -> tuple[int, int, int, int, int, int]: ...
    def totals(self) -> dict[int, int]: ...
    def held(self, seat: int) -> list[int]: ...
    def kept(self) -> list[int]: ...
    def status(self, index: int) -> dict[str, Any]: ...
    def piles(self) -> tuple[list[int], list[int]]: ...
    def melds(self) -> list[tuple[int, int, int, int]]: ...
    def steps(self) -> list[tuple[int, int, _Play]]: ...
    def shares(self) -> list[_Share]: ...
    def landed(self) -> list[_Share]: ...

class Rules:
    def __init__(self, plan: dict[str, Any]) -> None: ...

class Arbiter:
    def __init__(self, rules: Rules, told: bool = ...) -> None: ...
    def events(self) -> _RawEvents: ...
    def state(self) -> dict[str, Any]: ...
    def start(
        self,
        seed: int,
        round_number: int,
        turn: int,
        totals: Sequence[int],
        kept: Sequence[Sequence[int]],
        at_deal: bool,
    ) -> None: ...
    def set_progress(self, seat: int, turns: int, points: int) -> None: ...
    def begin_round(self) -> None: ...
    def put(self, card: int, place: int, seat: int = ...) -> None: ...
    def cut_deck(self, size: int) -> None: ...
    def preset(self, seat: int, placements: _Placements) -> int: ...
    def wish(self, wished: Sequence[int] = ..., spared: Sequence[int] = ..., only: bool = ...) -> None: ...
    def play(
        self, seat: int, uses: _Uses, on: int = ..., pick: int = ..., undo: int = ..., dry: bool = ...
    ) -> int: ...
    def answer(self, seat: int, uses: _Uses, to: int, part: int, on: int = ..., dry: bool = ...) -> int: ...
    def reply(self, reply: int, victim: int = ...) -> int: ...
    def resolve(self) -> None: ...
    def seize(self, card: int, place: int, to_play: bool = ...) -> int: ...
    def close_follow_up(self, return_owed: bool = ...) -> None: ...
    def announce_laying(self, seat: int, placements: _Placements, dry: bool = ...) -> int: ...
    def finish_laying(self) -> None: ...
    def lay_as_planned(self, down: bool) -> None: ...
    def discard(self, seat: int, card: int) -> int: ...
    def declare_out(self) -> bool: ...
    def end_turn(self) -> None: ...
    def next_turn(self, takes_discard: bool = ..., draws: bool = ...) -> int: ...
    def close_window(self) -> None: ...
    def shaft(self, seat: int) -> bool: ...
    def recall(self, seat: int, card: int) -> int: ...

def play_games(
    rules: Rules, seed: int, games: Column, buffers: Buffers, checked: bool, peeking: bool
) -> tuple[int, int, int, int, int]: ...
def play_games_again(
    rules: Rules,
    seed: int,
    games: Column,
    buffers: Buffers,
    baseline: Buffers,
    first_rows: Column,
    kind: int,
    seats: int,
) -> int: ...
def unfinished_actions() -> list[tuple[int, str]]: ...
def tell_game(rules: Rules, seed: int, game: int) -> _RawEvents: ...

NETWORK: dict[str, int]
VERB_SLOTS: dict[int, int]

def assign_slots(slots: dict[int, int]) -> None: ...
def learn_games(
    rules: Rules,
    seed: int,
    first: int,
    end: int,
    weights: Column,
    learners: int,
    method: dict[str, int],
    gradient: Column,
) -> None: ...
def judge_game(
    rules: Rules, seed: int, game: int, weights: Column
) -> tuple[_RawEvents, list[tuple[int, list[int]]]]: ...
def use_wide_vectors(wanted: bool) -> None: ...
