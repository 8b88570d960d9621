# What the loop reads (Setup), changes (GameState) and leaves behind (Column). Seats count from 0 here.

cdef enum:
    MAX_SEATS = 6
    THEME_CARDS = 80
    HAND_SIZE = 5
    LINEUP = 6  # cards laid around a face
    RIVALS = 4  # of those, the ones neither correct nor the guesser's own
    COUNTERS = 6
    COUNTER_POINTS = 5
    MAX_TIE_BREAKS = 4

    # Skill, clarity and the like are shifts in the log-odds of a right guess, in 1/SHIFT_UNIT.
    SHIFT_UNIT = 1024
    SHIFT_STEP = 16  # between two entries of Setup.right_chance
    SHIFT_STEPS = 1024  # entries on either side of no shift

cdef enum Purpose:
    FOR_CARDS
    FOR_SKILLS
    FOR_GUESSES

cdef enum TieBreak:  # in the order of TIE_BREAKS
    BEST_MAKER
    MOST_RIGHT_GUESSES
    MOST_DECOYS_PICKED
    SUDDEN_DEATH

cdef enum Outcome:  # in the order of OUTCOMES
    OUTRIGHT
    BY_TIE_BREAK
    DRAWN

cdef enum Column:  # in the order of Games
    OUTCOME
    WINNERS
    FACES
    RIGHT_GUESSES
    MOST_SKILFUL
    RESHUFFLES
    COUNTERS_SHORT
    DECK_SHORT


cdef struct Setup:  # a chance is out of 2**32
    int players
    int laps
    int decoy_points
    int tie_break_count
    int tie_breaks[MAX_TIE_BREAKS]
    int sudden_death_faces
    int maker_skills[MAX_SEATS]
    int guesser_skills[MAX_SEATS]
    int maker_spread
    int guesser_spread
    int clarity_spread
    int cut_short_cost
    uint64_t cut_short_chance
    uint64_t follow_chance
    uint64_t right_chance[2 * SHIFT_STEPS + 1]  # by shift
    # These three are by the gap between a card's number and the correct card's.
    int likeness[THEME_CARDS]
    int confusion[THEME_CARDS]  # the shift that a rival card takes from a guess
    uint32_t lure[THEME_CARDS]  # its weight when a guess goes wrong


cdef struct Pile:
    int size
    uint8_t cards[THEME_CARDS]


cdef struct GameState:
    Stream card_draws  # apart from the guesses, so that a rule which moves cards changes no guess
    Stream guess_draws
    Pile deck  # in no order: a draw picks at random
    Pile discards
    Pile hands[MAX_SEATS]
    Pile point_cards[MAX_SEATS]
    int counters_left
    int maker_skills[MAX_SEATS]
    int guesser_skills[MAX_SEATS]
    int points[MAX_SEATS]
    int as_maker[MAX_SEATS]  # right guesses at this seat's faces
    int as_guesser[MAX_SEATS]
    int decoys_picked[MAX_SEATS]
    int faces
    int reshuffles
    bint counters_short
    bint deck_short


cdef struct Face:
    int maker
    # Place i holds seat i's card, so the maker's is the correct one; places past the last seat are
    # padding. No guess depends on a card's place, which stands in for the shuffle.
    uint8_t lineup[LINEUP]
    int arrows[MAX_SEATS]  # the place that each guesser picked
    int right[MAX_SEATS]  # a guesser's 0 or 1; for the maker, their sum
    int picked[LINEUP]  # wrong arrows on each place
