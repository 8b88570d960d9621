# What each row of the weights stands for, and how features are written for network.h to score.

from bisect import bisect

cdef extern from "network.h" nogil:
    enum:
        WIDTH, UNIT, LIST_ROWS, SCORE_TERMS

    ctypedef struct RowList:
        uint16_t count
        uint16_t rows[35]

    ctypedef struct ScoreTerm:
        uint16_t rows[4]
        uint16_t option
        uint16_t seat
        int32_t scale

    ctypedef struct Features:
        int options
        int term_count
        int seats
        RowList table
        RowList own[6]
        ScoreTerm terms[1024]

    bint uses_wide_vectors
    bint has_wide_vectors() noexcept
    void score_options(const int16_t* weights, const Features* features, int64_t* scores) noexcept
    void add_gradient(const int16_t* weights, const Features* features, const int* errors, int32_t* gradient) noexcept

uses_wide_vectors = has_wide_vectors()


cdef enum:
    SIZES = 11  # of an amount of points
    GRADES = 2 * SIZES  # the same with a sign
    MOST_GRADED = 3200  # larger amounts are all alike
    COUNTS = 10  # of a number of cards
    STAGES = 3  # the last round, the one before, and any earlier
    SLOTS = 68  # for what an effect does: the printed actions, and then the verbs
    MOMENTS = 16  # the windows


# Where each block of rows starts. A change here needs a new LAYOUT in scenario/weights.py, and new weights.
cdef enum:
    NO_ROW = 0

    # What a seat sees of the table.
    MOMENT_ROWS = 1
    TABLE_SIZE_ROWS = MOMENT_ROWS + MOMENTS * 2 * 2
    LEAD_ROWS = TABLE_SIZE_ROWS + STAGES * 2 * 5
    TERMINATED_LEAD_ROWS = LEAD_ROWS + STAGES * 2 * GRADES
    JUNK_ROWS = TERMINATED_LEAD_ROWS + STAGES * GRADES
    HAND_POINTS_ROWS = JUNK_ROWS + 3 * COUNTS
    POWER_ROWS = HAND_POINTS_ROWS + SIZES
    RACE_ROWS = POWER_ROWS + COUNTS
    PACE_ROWS = RACE_ROWS + 3 * COUNTS
    SPENT_ROWS = PACE_ROWS + 4 * 6
    # What it sees of each seat.
    PLACE_ROWS = SPENT_ROWS + 16
    GAP_ROWS = PLACE_ROWS + 4 * 2 * 3
    RANK_ROWS = GAP_ROWS + 2 * GRADES
    HAND_SIZE_ROWS = RANK_ROWS + 2 * GRADES
    STATUS_ROWS = HAND_SIZE_ROWS + 2 * COUNTS
    # What the critic sees.
    CRITIC_MOMENT_ROWS = STATUS_ROWS + 32
    CRITIC_TABLE_ROWS = CRITIC_MOMENT_ROWS + MOMENTS * 2
    CRITIC_RACE_ROWS = CRITIC_TABLE_ROWS + STAGES * 2 * 5
    CRITIC_PACE_ROWS = CRITIC_RACE_ROWS + 3 * COUNTS
    CRITIC_THREAT_ROWS = CRITIC_PACE_ROWS + 4 * 6
    CRITIC_LEAD_ROWS = CRITIC_THREAT_ROWS + STAGES * 8
    CRITIC_JUNK_ROWS = CRITIC_LEAD_ROWS + STAGES * GRADES
    CRITIC_POINTS_ROWS = CRITIC_JUNK_ROWS + 3 * COUNTS
    CRITIC_POWER_ROWS = CRITIC_POINTS_ROWS + SIZES
    CRITIC_PLACE_ROWS = CRITIC_POWER_ROWS + SIZES
    CRITIC_STATUS_ROWS = CRITIC_PLACE_ROWS + 2 * 6
    CRITIC_SKILL_ROWS = CRITIC_STATUS_ROWS + 32

    # The rows above start at random, so that the hidden units differ. All the rest start at zero.
    RANDOM_ROWS = CRITIC_SKILL_ROWS + 3 * STAGES
    FACING_ROWS = RANDOM_ROWS
    LAST_STEP_ROWS = FACING_ROWS + 2 * SLOTS
    CRITIC_PENDING_ROWS = LAST_STEP_ROWS + SLOTS
    # What an option does.
    OPENING_ROWS = CRITIC_PENDING_ROWS + 2 * SLOTS
    PENDING_ROWS = OPENING_ROWS + 2 * SLOTS
    USE_ROWS = PENDING_ROWS + 2 * SLOTS
    OPENING_HARM_ROWS = USE_ROWS + 2 * SLOTS
    PENDING_HARM_ROWS = OPENING_HARM_ROWS + 3 * 2 * GRADES
    SPENDING_ROWS = PENDING_HARM_ROWS + 3 * 2 * GRADES
    RUMMY_ROWS = SPENDING_ROWS + 2
    PREDICTION_ROWS = RUMMY_ROWS + 7
    SHARED_ROWS = PREDICTION_ROWS + 5 * (1 + 2 * STAGES)


# Each kind of card has a block of its own after those, so that it is known by name as well.
cdef enum:
    IN_HAND, AS_OPENING, AS_ANSWER, AS_PICK, CRITIC_IN_HAND, CRITIC_IN_FUTURE, CARD_ROWS


cdef uint8_t GRADE_OF_POINTS[2 * MOST_GRADED + 1]
cdef uint8_t COUNT_OF_CARDS[25]
GRADE_OF_POINTS[:] = [
    bisect((50, 100, 200, 300, 450, 700, 1000, 1500, 2200, MOST_GRADED), abs(n)) + SIZES * (n < 0)
    for n in range(-MOST_GRADED, MOST_GRADED + 1)
]
COUNT_OF_CARDS[:] = [sum([n >= edge for edge in (1, 2, 3, 4, 6, 8, 10, 13, 18)]) for n in range(25)]


cdef inline int size_of(int64_t points) noexcept nogil:
    return grade_of(points if points > 0 else -points)


cdef inline int grade_of(int64_t points) noexcept nogil:
    return GRADE_OF_POINTS[within(points, -MOST_GRADED, MOST_GRADED) + MOST_GRADED]


cdef inline int count_class(int cards) noexcept nogil:
    return COUNT_OF_CARDS[min(max(cards, 0), 24)]


cdef uint8_t SLOT_OF_VERB[DO_NOTHING + 1]
SLOT_OF_VERB[DO_NOTHING] = 65


def assign_slots(dict forms):
    """From the verbs' rows. An answer's verb makes no effect of its own, and needs none."""
    for form, row in forms.items():
        if not row.traits & CHANGES and (row.slot is None or row.slot >= SLOTS):
            raise ValueError(f"The verb {form} needs a slot below {SLOTS} in its row, or a new LAYOUT of weights.")
        SLOT_OF_VERB[<int>VERB_CODES[form]] = row.slot or 0


assign_slots(FORMS)


cdef inline int slot_of(const SeatEffect* effect) noexcept nogil:
    if not rarely(is_composed(effect)):
        return effect.action
    if effect.action == DO_SCORE and (effect.points < 0 or effect.traits & GROUP):
        return MINUS if effect.points < 0 else GROUP_POINTS
    return AFFLICT if effect.action == DO_AFFLICT and effect.points > 0 else SLOT_OF_VERB[effect.action]


cdef inline int slot_of_use(const Use* use) noexcept nogil:
    return min(use.action, <int>PRINTED_ACTIONS)


cdef inline int card_row(int card, int role) noexcept nogil:
    return SHARED_ROWS + (card - FIRST_KIND) * CARD_ROWS + role


cdef inline void start_features(Features* features) noexcept nogil:
    features.options = features.term_count = features.seats = 0


cdef inline void start_rows(RowList* rows) noexcept nogil:
    memset(rows, 0, sizeof(RowList))


cdef inline void add_row(RowList* rows, int row) noexcept nogil:
    rows.rows[rows.count] = row
    rows.count += 1


cdef inline void add_card_rows(RowList* rows, KindSet cards, int role) noexcept nogil:
    cdef int count = rows.count
    while cards and count < LIST_ROWS:
        rows.rows[count] = card_row(pop_card(&cards), role)
        count += 1
    rows.count = count


cdef inline ScoreTerm* add_term(Features* features, int seat, int scale, int first, int second) noexcept nogil:
    """Adds to the option being written, which `features.options += 1` then closes. The last place is reused."""
    cdef ScoreTerm* term = &features.terms[features.term_count]
    term.option, term.seat, term.scale = features.options, seat, scale
    term.rows[0], term.rows[1], term.rows[2], term.rows[3] = first, second, NO_ROW, NO_ROW
    features.term_count += features.term_count < SCORE_TERMS - 1
    features.seats |= 1 << seat
    return term
