# Writing games into the columns that chunk.py has allocated.

cdef enum:
    WON, DRAWN, VOIDED


# The rows of each block of columns. chunk.py takes its names from these.
cpdef enum GameColumn:
    GAME_OUTCOME, GAME_WINNER, GAME_ROUNDS_PLAYED, GAME_DECIDED_TURN, GAME_DECIDED_BY, GAME_DECIDER_BEHIND


cpdef enum RoundColumn:
    ROUND_ROUND, ROUND_CALL, ROUND_FIRST_SEAT, ROUND_TURNS, ROUND_ENDING, ROUND_ENDED_BY, ROUND_FIRST_DOWN
    ROUND_EXCHANGES, ROUND_CARDS_PLAYED


cpdef enum PointsColumn:  # each Source follows
    SEAT_SCORE, SEAT_TOTAL, SEAT_HAND_POINTS


cpdef enum FactColumn:
    SEAT_SET_DOWN, SEAT_LOCKED_OUT, SEAT_DEALT_POWER, SEAT_DEALT_JOKERS, SEAT_DEALT_FACEEATERS
    SEAT_TURNS, SEAT_LOST_TURNS, SEAT_ATTACKS_TAKEN


cpdef enum CardColumn:
    SUM_DEALT, SUM_DRAWN, SUM_PLAYED, SUM_STOPPED, SUM_UNUSED
    SUM_DEALT_SQUARES, SUM_DRAWN_SQUARES, SUM_PLAYED_SQUARES, SUM_STOPPED_SQUARES, SUM_UNUSED_SQUARES
    SUM_PLAYED_STOPPED, SUM_POINTS


# All that one round hands on to the next, and the kinds that came within each seat's reach in it.
cdef struct Checkpoint:
    Standing standings[MAX_SEATS]
    uint8_t held[CARDS - FIRST_KIND]


CHECKPOINT_SIZE = sizeof(Checkpoint)


cdef struct Columns:
    int64_t games  # how many there is room for
    int64_t rounds  # rows filled so far
    int64_t round_stride
    int64_t seat_stride
    int32_t* per_game  # [GameColumn][game]
    int64_t* totals  # [game][seat]
    uint8_t* win_sixtieths
    int32_t* per_round  # [RoundColumn][row]
    int64_t* seat_points  # [PointsColumn][row][seat]
    int32_t* seat_facts  # [FactColumn][row][seat]
    uint64_t* card_sums  # [CardColumn][kind]
    double* point_squares
    uint8_t* dealt  # [game][seat][kind]; or NULL
    uint8_t* held  # [game][kind]
    Checkpoint* checkpoints  # [row], where `dealt` is
    WorthSums worth  # while the game's lifts are counted


cdef inline void write_deal(const Game* game, Columns* columns, int64_t index) noexcept nogil:
    cdef int seat, jokers, faceeaters, players = game.setup.players, kinds = game.setup.kinds
    cdef int32_t* facts
    cdef const uint8_t* count
    for seat in range(players):
        facts, count = &columns.seat_facts[columns.rounds * players + seat], game.hands[seat].count
        jokers = count[JOKER]
        faceeaters = count[JOKER + 1] + count[JOKER + 2] + count[JOKER + 3] + count[JOKER + 4]
        facts[SEAT_DEALT_POWER * columns.seat_stride] = (
            game.table.seats[seat].size - sum_ranks(game.hands[seat].ranks) - jokers - faceeaters
        )
        facts[SEAT_DEALT_JOKERS * columns.seat_stride] = jokers
        facts[SEAT_DEALT_FACEEATERS * columns.seat_stride] = faceeaters
        if columns.dealt != NULL and game.table.round == 1:
            memcpy(&columns.dealt[(index * players + seat) * kinds], &count[FIRST_KIND], kinds)


cdef inline void write_round(Game* game, Columns* columns, int64_t index) noexcept nogil:
    cdef const Table* table = &game.table
    cdef int32_t* row = &columns.per_round[columns.rounds]
    cdef int64_t stride = columns.round_stride
    cdef int seat, kind
    row[ROUND_ROUND * stride] = table.round
    row[ROUND_CALL * stride] = <int32_t>(table.call - game.setup.calls)
    row[ROUND_FIRST_SEAT * stride] = table.first_seat + 1
    row[ROUND_TURNS * stride] = table.turns
    row[ROUND_ENDING * stride] = table.ending
    row[ROUND_ENDED_BY * stride] = table.ended_by + 1
    row[ROUND_FIRST_DOWN * stride] = table.first_down + 1
    row[ROUND_EXCHANGES * stride] = table.clock
    row[ROUND_CARDS_PLAYED * stride] = table.cards_played
    for seat in range(game.setup.players):
        write_seat(game, columns, seat)
    if columns.dealt != NULL:
        memcpy(columns.checkpoints[columns.rounds].standings, table.standings, sizeof(table.standings))
        memcpy(columns.checkpoints[columns.rounds].held, &game.tally.held[FIRST_KIND], game.setup.kinds)
        for kind in range(game.setup.kinds):
            columns.held[index * game.setup.kinds + kind] |= game.tally.held[FIRST_KIND + kind]
    columns.rounds += 1


cdef inline void write_seat(Game* game, Columns* columns, int seat) noexcept nogil:
    cdef int64_t place = columns.rounds * game.setup.players + seat, stride = columns.seat_stride, points = 0
    cdef const Seat* result = &game.table.seats[seat]
    cdef const View* view = &game.views[seat]
    cdef KindSet unused = game.hands[seat].kinds
    cdef int source, card
    for source in range(SOURCES):
        columns.seat_points[place + (SEAT_HAND_POINTS + 1 + source) * stride] = result.points[source]
        points += result.points[source]
    columns.seat_points[place + SEAT_SCORE * stride] = points
    columns.seat_points[place + SEAT_TOTAL * stride] = total_of(&game.table, seat)
    columns.seat_points[place + SEAT_HAND_POINTS * stride] = points_in_hand(view, view.hand, seat)
    columns.seat_facts[place + SEAT_SET_DOWN * stride] = result.down
    columns.seat_facts[place + SEAT_LOCKED_OUT * stride] = is_locked_out(view)
    columns.seat_facts[place + SEAT_TURNS * stride] = result.turns
    columns.seat_facts[place + SEAT_LOST_TURNS * stride] = result.lost_turns
    columns.seat_facts[place + SEAT_ATTACKS_TAKEN * stride] = result.attacks_taken
    while unused:
        card = pop_card(&unused)
        game.tally.unused[card] += game.hands[seat].count[card]


cdef inline void write_game(const Game* game, Columns* columns, int64_t index) noexcept nogil:
    cdef int seat, winner = 0, winners = 0, players = game.setup.players
    cdef int64_t lowest = INT64_MAX, total
    cdef LeadChange decisive = game.table.lead.changes[1]
    cdef bint is_void = game.table.ending == EXTINCTION
    for seat in range(players):
        lowest = min(lowest, total_of(&game.table, seat))
    for seat in range(players):
        winners += total_of(&game.table, seat) == lowest
    for seat in range(players):
        total = columns.totals[index * players + seat] = total_of(&game.table, seat)
        columns.win_sixtieths[index * players + seat] = 60 // winners * (total == lowest and not is_void)
        winner = seat + 1 if total == lowest else winner
    columns.per_game[GAME_OUTCOME * columns.games + index] = VOIDED if is_void else DRAWN if winners > 1 else WON
    columns.per_game[GAME_WINNER * columns.games + index] = 0 if is_void or winners > 1 else winner
    columns.per_game[GAME_ROUNDS_PLAYED * columns.games + index] = game.table.round
    columns.per_game[GAME_DECIDED_TURN * columns.games + index] = decisive.turn
    columns.per_game[GAME_DECIDED_BY * columns.games + index] = decisive.by + 1
    columns.per_game[GAME_DECIDER_BEHIND * columns.games + index] = capped(decisive.behind) * (decisive.by >= 0)


cdef inline void write_cards(Game* game, Columns* columns, int64_t index) noexcept nogil:
    """Adds the game's counts to the sums, with the squares that intervals need, and clears them."""
    cdef Tally* tally = game.tally
    cdef int kind, kinds = game.setup.kinds
    cdef uint64_t* sums = columns.card_sums
    for kind in range(kinds):
        sums[SUM_PLAYED_STOPPED * kinds + kind] += (
            <uint64_t>tally.played[FIRST_KIND + kind] * tally.stopped[FIRST_KIND + kind]
        )
    for kind in range(kinds):
        sums[SUM_POINTS * kinds + kind] += tally.points[FIRST_KIND + kind]
        columns.point_squares[kind] += <double>tally.points[FIRST_KIND + kind] * tally.points[FIRST_KIND + kind]
    memset(&tally.points[FIRST_KIND], 0, kinds * sizeof(int64_t))
    add_counts(&sums[SUM_DEALT * kinds], &tally.dealt[FIRST_KIND], kinds)
    add_counts(&sums[SUM_DRAWN * kinds], &tally.drawn[FIRST_KIND], kinds)
    add_counts(&sums[SUM_PLAYED * kinds], &tally.played[FIRST_KIND], kinds)
    add_counts(&sums[SUM_STOPPED * kinds], &tally.stopped[FIRST_KIND], kinds)
    add_counts(&sums[SUM_UNUSED * kinds], &tally.unused[FIRST_KIND], kinds)


cdef inline void add_counts(uint64_t* sums, uint32_t* counts, int kinds) noexcept nogil:
    cdef uint64_t* squares = sums + (SUM_DEALT_SQUARES - SUM_DEALT) * kinds
    cdef int kind
    for kind in range(kinds):
        sums[kind] += counts[kind]
        squares[kind] += <uint64_t>counts[kind] * counts[kind]
    memset(counts, 0, kinds * sizeof(uint32_t))


cdef void* start_of(array) except? NULL:
    cdef uint8_t[::1] memory
    if array is None or not array.size:
        return NULL
    memory = array.reshape(-1).view("uint8")
    return &memory[0]


cdef Columns columns_of(const Setup* setup, buffers) except *:
    cdef Columns columns
    columns.games, columns.rounds = len(buffers.totals), 0
    columns.round_stride = columns.games * setup.rounds
    columns.seat_stride = columns.round_stride * setup.players
    columns.per_game, columns.per_round = <int32_t*>start_of(buffers.per_game), <int32_t*>start_of(buffers.per_round)
    columns.totals = <int64_t*>start_of(buffers.totals)
    columns.win_sixtieths = <uint8_t*>start_of(buffers.win_sixtieths)
    columns.seat_points = <int64_t*>start_of(buffers.seat_points)
    columns.seat_facts = <int32_t*>start_of(buffers.seat_facts)
    columns.card_sums = <uint64_t*>start_of(buffers.card_sums)
    columns.point_squares = <double*>start_of(buffers.point_squares)
    columns.dealt, columns.held = <uint8_t*>start_of(buffers.dealt), <uint8_t*>start_of(buffers.held)
    columns.checkpoints = <Checkpoint*>start_of(buffers.checkpoints)
    if buffers.worth is not None:
        moments, pairs, swings = buffers.worth
        columns.worth = WorthSums(<double*>start_of(moments), <int64_t*>start_of(pairs), <int64_t*>start_of(swings))
    return columns
