# The engine's words and capacities. game/limits.py keeps every scenario within the capacities.

cdef enum:
    # A card is a number: 4 .. 55 for a regular card (see bits.pxi), FIRST_KIND + its row otherwise.
    NO_CARD = 0
    HOUSE = 1  # as the cause of a draw
    UNKNOWN = 2  # in the deck, and seen only by others; or turned up from an empty deck
    FIRST_KIND = 64
    JOKER = 64
    FIRST_POWER = 69
    CARDS = 192
    ACE = 13
    NOBODY = -1

    MAX_SEATS = MAX_PLAYERS
    MAX_DECK = 768
    MAX_MELDS = 160
    MAX_USES = 18  # cards in one play
    MAX_PENDING = 48
    MAX_RIDERS = 256  # extra effects in one exchange
    MAX_STEPS = 360  # each step of an exchange spends a card
    CROWDED_HITS = 2200  # every printed Power Card on every seat. Past this, a round stalls
    MAX_HITS = 5000  # with room for the exchange and the house rules that are then under way
    MAX_SIGHT = 16  # cards of the deck's top that a seat remembers
    MAX_EFFECT = 1000000000  # multipliers compound; this keeps sums far inside 64 bits

    MELD_SIZE = 3  # beyond the call, and under Zombification
    ZOMBIE_MELDS = 3
    LONGEST_SEQUENCE = 13
    FLIPPED_CHICKEN_DRAWS = 3

    # No call is sure to end: players may hold dead cards for ever. These cut such a round off.
    EXHAUSTIONS = 3
    TURNS_PER_PLAYER = 100
    LOST_TURNS = 200  # by one seat, where designed cards or rules could make them endless


# Every phase but TURN_DUE and SCORED_OUT is a window for Power Cards.
cpdef enum Phase:
    DEALT
    TURN_OVER
    TURN_DUE
    TURN_START  # from here to GOING_OUT, a seat is in turn
    PLAYING  # from here to GOING_OUT, it has drawn
    JOKER_SHOWN
    SETTING_DOWN
    SHEDDING
    GOING_OUT
    STALLING
    ESCAPING
    AFTER_SCORING
    SCORED_OUT


cpdef enum Ending:
    WENT_OUT, TERMINATOR, SHAFTING, STALLED, EXTINCTION, UNFINISHED


cpdef enum Source:
    FROM_HAND, FROM_FACEEATERS, FROM_BONUSES, FROM_ATTACKS, FROM_AFFLICTIONS, FROM_MINUS_CARDS
    FROM_SWAPS, FROM_TERMINATOR, FROM_HOUSE_RULES


cpdef enum Place:
    HAND, FUTURE, POWER_PILE, DISCARDS, DECK, IN_PLAY, DECK_TOP, DECK_BOTTOM


cpdef enum Reply:
    AWAITED, WITHDRAW, INSIST, SWITCH


cdef enum:
    PRINTED_ACTIONS = 48
    FIRST_COMPOSED = 48  # a card's composed modes follow the printed actions: eight to open with,
    FIRST_COMPOSED_ANSWER = 56  # and eight answers
    ACTIONS = 64
    PHASES = 13
    LAST_CALL = PHASES  # the second lap of a round's last window
    SOURCES = 9

cdef enum:
    SET, STRAIGHT, RUN, MELD_KINDS

cdef enum:
    NO_PUG, PUG_LOSES_NEXT, PUG_PLAYS_NEXT

# The purposes of a round's random streams. Each seat's follows SEAT_STREAM.
cdef enum:
    DECK_STREAM, CALL_STREAM, TABLE_STREAM, SEAT_STREAM
    PAIRING_STREAM = SEAT_STREAM + MAX_SEATS
    DICE_STREAM
