# The engine's words and capacities. game/limits.py keeps every scenario within the capacities.

cdef enum:
    # A card is a number: 4 .. 55 for a regular card (see bits.pxi), FIRST_KIND + its row otherwise.
    NO_CARD = 0
    HOUSE = 1  # as the cause of a draw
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
    MAX_SHARES = 48
    MAX_RIDERS = 256  # extra effects in one exchange
    MAX_STEPS = 360  # each step of an exchange spends a card
    CROWDED_HITS = 2200  # every printed Power Card on every seat. Past this, a round stalls
    MAX_HITS = 5000  # with room for the exchange and the house rules that are then under way
    MAX_FUTURE = 8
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
    HAND, FUTURE, POWER_PILE, DISCARDS, DECK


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


# Why a move is illegal. refusals.py has the words.
cpdef enum Refusal:
    LEGAL
    NOT_HELD, NO_SUCH_MODE, GASSED, LOBOTOMIZED, ROUND_IS_OVER, TERMINATED, ONLY_AN_ANSWER
    NOT_A_COMBINATION, NEEDS_TARGET, NOT_ON_ONESELF, FLIP_STAYS, BOUND_BY_FRENZY, IMMUNE
    OWN_TURN_ONLY, ONE_TAKE_A_ROUND, NOT_DOWN, NO_JOKER_SHOWN, NOBODY_GOING_OUT, NO_TURN_TO_STEAL
    NOTHING_TO_ESCAPE, NOT_IN_PILE, NO_REAPER, LAST_ROUND, NOT_LAST_ROUND, FUTURE_FULL, NO_SUCH_ATTACK
    DEFENCE_NOT_NEW, NOT_AN_ANSWER, STEP_CLOSED, NOTHING_LEFT, OWN_CARD, NOT_THE_VICTIM, OWN_SHARE_ONLY
    FATE_IS_FINAL, NO_JOKING, NOT_SPECIAL, NOT_CANCELLABLE, NOT_REVERSIBLE, SALTED_STAYS, NOT_FLIPPABLE
    NOT_SALTABLE, NOT_STEALABLE, NOT_NEGOTIABLE, WRONG_DEFENCE, CANNOT_SWITCH
    NOT_A_MELD, MELD_TOO_SHORT, ONLY_JOKERS, RANK_TAKEN, OVER_THE_LIMIT, CALL_NOT_MET, BAD_ZOMBIE_MELD
    DOES_NOT_PLAY, NOT_JUNK, FACEEATER_STAYS, DISCARD_OF_NO_HELP
    NOT_DEAD, NOT_KEEPABLE, WARP_CARRIES_NO_BARGAIN, CARRIED_DEFENCE_IS_SAFE
    SHIELDED, UNDER_TRUCE, NO_PLAYS_LEFT, CONDITION_NOT_MET, TOO_CROWDED, WRONG_SORT
