# What a designer has written, compiled. The enums follow simcore/game/language/program.py.

cdef enum:
    MAX_EFFECTS = 6
    MAX_TERMS = 64
    MAX_HOUSE_RULES = 16
    MAX_VALUE = 1000000000  # inside a formula, so that no product overflows
    MAX_SCORED = 1000000  # by one effect
    MAX_COUNT = 100  # its cards or turns
    MAX_PERCENT = 1000
    UNSCALED = 1000000  # scales multiply, and are kept in millionths
    MAX_PRINTED_POINTS = 100000
    MAX_FACTOR = 10


cpdef enum Op:
    OP_CONSTANT, OP_TABLE_FACT, OP_SEAT_FACT, OP_NEGATIVE, OP_NOT, OP_CHOOSE
    OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_MIN, OP_MAX
    OP_LESS, OP_AT_MOST, OP_MORE, OP_AT_LEAST, OP_EQUAL, OP_UNEQUAL, OP_AND, OP_OR


cpdef enum TableFact:
    THE_ROUND, THE_ROUNDS, THE_PLAYERS, THE_POOL, THE_PENDING


cpdef enum SeatFact:
    ITS_TOTAL, ITS_ROUND_SCORE, ITS_CARDS, ITS_MELDS, ITS_DOWN, ITS_TURNS
    ITS_POWER_CARDS, ITS_JOKERS, ITS_FACEEATERS, ITS_HAND_POINTS


cpdef enum Who:
    WHO_ME, WHO_TARGET, WHO_LEFT, WHO_RIGHT, WHO_LEADER, WHO_TRAILER, WHO_ATTACKER, WHO_EACH
    WHO_OPPONENTS, WHO_EVERYONE


# A composed share has one of these as its action.
cpdef enum Verb:
    DO_SCORE = 64
    DO_DRAW, DO_DISCARD, DO_TAKE, DO_PASS, DO_SWAP_HANDS, DO_SWAP_TOTALS, DO_SWAP_ROUND_SCORES
    DO_SKIP, DO_EXTRA_TURN, DO_PEEK, DO_AFFLICT, DO_SHIELD, DO_END_ROUND, DO_STOP, DO_SCALE, DO_REDIRECT
    DO_NOTHING  # the share of a card whose effects came to nothing; and the model of one that has none
    DO_GIVE  # a take from the player: it falls on the seat that is handed the cards


cdef enum:
    VERBS = DO_GIVE + 1


cpdef enum Sort:
    SORT_ANY, SORT_REGULAR, SORT_JOKER, SORT_FACEEATER, SORT_POWER


cpdef enum Picker:
    PICK_RANDOM, PICK_OWNER, PICK_TAKER


cpdef enum When:
    WHEN_GAME_START, WHEN_ROUND_START, WHEN_TURN_START, WHEN_SET_DOWN, WHEN_GOING_OUT, WHEN_ROUND_END


# The printed numbers that may be formulas.
cpdef enum Number:
    NUMBER_POINTS, NUMBER_OTHER_POINTS, NUMBER_CARDS, NUMBER_FACTOR, NUMBER_PENALTY


cdef struct Term:
    int value
    uint8_t op
    uint8_t who


cdef struct Formula:
    const Term* terms  # in postfix order
    int length  # 0 where none was written


cdef struct Effect:
    Formula points
    Formula count
    Formula only_if
    int verb
    int who
    int to
    int sort
    int picker


cdef struct Effects:
    int count
    int most_shares
    Effect effects[MAX_EFFECTS]


# A composed mode, or the additions to a printed one.
cdef struct Mode:
    Effects own
    Effects extra
    Formula only_if
    uint32_t traits  # of a composed play as a whole
    uint32_t verbs  # a bit for each of its own, from DO_SCORE
    int model  # the action that it is answered like
    int moment  # the action whose timing it has kept
    bint own_turn
    bint needs_target
    bint attacks_target


cdef struct Design:
    Formula numbers[NUMBER_PENALTY + 1]
    int signs[NUMBER_OTHER_POINTS + 1]  # printed points keep theirs
    const Mode* modes[ACTIONS]  # NULL for an action that is as printed


cdef struct HouseRule:
    Effects effects
    Formula only_if
    int when


cdef inline bint has_verb(const Mode* mode, int verb) noexcept nogil:
    return mode.verbs >> (verb - DO_SCORE) & 1
