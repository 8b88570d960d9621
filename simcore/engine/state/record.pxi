# What a game leaves behind: counts per card, and on request a log. events.py decodes the log.

# One game's counts, by card. Those of regular cards are never read.
cdef struct Tally:
    uint32_t dealt[CARDS]
    uint32_t drawn[CARDS]
    uint32_t played[CARDS]
    uint32_t stopped[CARDS]
    uint32_t unused[CARDS]
    int64_t points[CARDS]
    uint8_t held[CARDS]  # a bit per seat, for this round
    int64_t* stopped_by  # kinds x kinds, summed over games; NULL in a play-out
    int64_t* combined


cpdef enum Happening:
    ROUND_BEGAN, CARD_DEALT, SHAFTED, TURN_BEGAN, TURN_LOST, CARD_DRAWN, EXHAUSTED, RESHUFFLED, RECALLED
    ANNOUNCED, SET_DOWN, MELD_OPENED, CARD_LAID, DISCARDED, TURN_ENDED, ROUND_OVER, ROUND_ENDED
    PLAYED, ANSWERED, CARD_USED, UNDOING, REPLIED, RESOLVED, STEP_STOPPED
    SCORED, MOVED, HANDS_SWAPPED, HAND_SEEN, STATUS, HOUSE_RULE
    NAMED, ROLLED, DUG, CARD_SEEN, PLACED, REMOVED, RULE_IN_PLAY, DIRECTION_CHANGED
    TURNED_UP, PUT_BACK, CARD_CHOSEN, SHUFFLED, CHOSE, FORBADE, PARRIED, MELD_TAKEN


cpdef enum Status:
    IS_AFFLICTED, IS_SKIPPED, IS_GASSED, IS_LOBOTOMIZED, IS_PUGGED, IS_CHICKEN, IS_FRENZIED, IS_IMMUNE
    IS_CURED, IS_ESCAPED, IS_MUTATING, IS_ZOMBIFYING, IS_UNDONE, IS_SHIELDED


cdef struct Event:
    int what
    int seat
    int card
    int64_t details[4]


cdef struct Log:
    Event* events
    size_t count
    size_t capacity
    bint out_of_memory


cdef void append_event(
    Log* log, int what, int seat, int card, int64_t a, int64_t b, int64_t c, int64_t d
) noexcept nogil:
    cdef Event* event
    if log.count == log.capacity:
        event = <Event*>realloc(log.events, (2 * log.capacity + 1024) * sizeof(Event))
        if event == NULL:
            log.out_of_memory = True
            return
        log.events = event
        log.capacity = 2 * log.capacity + 1024
    event = &log.events[log.count]
    log.count += 1
    event.what, event.seat, event.card = what, seat, card
    event.details[0], event.details[1], event.details[2], event.details[3] = a, b, c, d


cdef inline void tell(
    Game* game, int what, int seat, int card, int64_t a, int64_t b, int64_t c, int64_t d
) noexcept nogil:
    if rarely(game.log != NULL):
        append_event(game.log, what, seat, card, a, b, c, d)


cdef inline void note(Game* game, int what, int seat, int card, int64_t detail) noexcept nogil:
    tell(game, what, seat, card, detail, 0, 0, 0)


cdef inline void count_pair(const Game* game, int64_t* pairs, int card, int other) noexcept nogil:
    if pairs != NULL:
        pairs[(card - FIRST_KIND) * game.setup.kinds + other - FIRST_KIND] += 1


cdef void count_as_held(Game* game, int seat, KindSet kinds) noexcept nogil:
    """Cards within a seat's reach sway it even when it leaves them, so a ban on them may matter."""
    while kinds:
        game.tally.held[pop_card(&kinds)] |= 1 << seat


cdef inline void score(Game* game, int seat, int64_t points, int source, int card) noexcept nogil:
    """The one place where a score changes."""
    game.table.seats[seat].points[source] += points
    game.table.standings[seat].total += points
    if card != NO_CARD:
        game.tally.points[card] += points if points > 0 else -points
        if rarely(game.ledger != NULL):
            credit_points(game.ledger, card, seat, points if points > 0 else -points)
    if rarely(game.log != NULL) and points:
        append_event(game.log, SCORED, seat, card, points, source, total_of(&game.table, seat), 0)


cdef inline void watch_lead(Game* game, int cause) noexcept nogil:
    """After whatever `cause`, a seat or NOBODY, has done. A tie leaves the lead where it was. Branch-free."""
    cdef Table* table = &game.table
    cdef int64_t lowest = total_of(table, table.lead.seat) * 16 + table.lead.seat
    cdef int seat
    cdef bint changed
    for seat in range(game.setup.players):
        lowest = min(lowest, total_of(table, seat) * 16 + 8 + seat)
    changed = lowest >> 3 & 1
    table.lead.seat = lowest & 7
    table.lead.changes[changed] = LeadChange(
        table.lead.earlier_turns + table.turns, cause, total_of(table, max(cause, 0)) - (lowest >> 4)
    )
