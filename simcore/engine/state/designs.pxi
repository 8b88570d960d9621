# What a designer has written, compiled. Its operators, facts, seats and verbs are those of game/language/.

cdef enum:
    UNSCALED = 1000000  # scales multiply, and are kept in millionths
    DO_NOTHING = END_OF_VERBS  # of a card whose effects came to nothing; and the model of one that has none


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


cdef struct WrittenEffect:
    Formula points
    Formula count
    Formula only_if
    int verb
    int who
    int to
    int sort
    int picker


cdef struct WrittenEffects:
    int count
    int most_effects
    WrittenEffect effects[MAX_EFFECTS]


# A composed mode, or the additions to a printed one.
cdef struct Mode:
    WrittenEffects own
    WrittenEffects extra
    Formula only_if
    uint32_t traits  # of a composed play as a whole
    uint64_t verbs  # a bit for each of its own, from FIRST_VERB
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
    WrittenEffects effects
    Formula only_if
    int when


cdef inline bint has_verb(const Mode* mode, int verb) noexcept nogil:
    return mode.verbs >> (verb - FIRST_VERB) & 1
