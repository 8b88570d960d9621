# What a learned seat notices about the table and about each seat. All of it comes from its `View`.

cdef enum:
    A_ROUND = 1000  # how far a total may well move in one


# Where the totals seem to be heading.
cdef struct Forecast:
    int64_t totals[MAX_SEATS]
    int64_t hands[MAX_SEATS]  # what each hand counts, or is thought to
    int64_t pool
    int escapes  # a bit per seat that can escape its hand
    int stage
    bint closing
    int64_t rivals[2]  # the two lowest of the opponents' totals; a lone opponent's twice


cdef inline int stage_of(const View* view) noexcept nogil:
    """How many rounds are to come, as far as it cares; a target score in reach makes them fewer."""
    cdef int seat, stage = min(view.setup.rounds - view.table.round, STAGES - 1)
    cdef int target = view.setup.target_score
    if not rarely(target):
        return stage
    for seat in range(view.setup.players):
        if reaches_target(view.setup, total_of(view.table, seat) + (A_ROUND if target > 0 else -A_ROUND)):
            stage = min(stage, 1)
    return 0 if seems_last_round(view) else stage


cdef inline bint scores_at_once(const SeatEffect* effect) noexcept nogil:
    cdef int action = effect.action
    cdef bint saltable = effect.traits & SALTABLE != 0
    cdef bint scores = (action >= MINUS) & (action <= CHICKEN) | (action == DO_SCORE)
    return (saltable | scores | (action == INVADE) & (effect.seat != effect.sender)) & (action != COLLECT)


cdef inline int64_t rough_penalty(const View* view, int terminator, int user, int seat, int64_t pool) noexcept nogil:
    """`likely_penalty` from one guess at the hands. A feature is only a grade, so that is near enough."""
    cdef Scope scope
    if not rarely(has_formula(view.setup, terminator, NUMBER_PENALTY)):
        return pool
    start_scope(&scope, view, NULL, user, seat)
    return printed_number(&scope, terminator, NUMBER_PENALTY, pool)


cdef inline bint is_afflicted(const Seat* seat) noexcept nogil:
    return (seat.gas | seat.lobotomized | (seat.ticking != NOBODY)) != 0


cdef void complete_forecast(const View* view, Forecast* forecast) noexcept nogil:
    """From the hands and the escapes: the totals once the pending effects land and the hands are scored."""
    cdef const Table* table = view.table
    cdef const SeatEffect* effect
    cdef int64_t* totals = forecast.totals
    cdef int seat, index, players = view.setup.players
    cdef int goer = table.turn if table.phase == GOING_OUT else table.ended_by
    cdef int terminator = table.terminator_card if table.ending == TERMINATOR else NO_CARD
    cdef int64_t moved
    forecast.stage, forecast.closing, forecast.pool = stage_of(view), is_closing(table), 0
    for seat in range(players):
        totals[seat] = total_of(table, seat)
        forecast.pool += forecast.hands[seat]
    for index in range(table.pending_count if table.step_count else 0):
        effect = &table.pending[index]
        if not effect.live:
            continue
        if scores_at_once(effect):
            totals[effect.seat] += salted_points(effect)
        elif slot_of(effect) == SWAP_SCORES:
            moved = points_swapped(table, effect)
            totals[effect.seat] += moved
            totals[effect.sender] -= moved
        elif effect.action == TERMINATE or effect.action == DO_END_ROUND:
            goer, forecast.closing = effect.seat, True
            terminator = effect.card if effect.action == TERMINATE else NO_CARD
    if rarely(table.placed_count):
        add_cards_in_play(view, forecast.closing, totals)
    for seat in range(0 if forecast.closing else players):
        totals[seat] += forecast.hands[seat] // 2
        if is_afflicted(&table.seats[seat]):
            totals[seat] += affliction_harm(table, seat) // 2
    for seat in range(players if forecast.closing and table.phase < AFTER_SCORING else 0):
        if seat == goer:
            totals[seat] += view.setup.going_out_bonus * (table.phase != ESCAPING)
        elif table.seats[seat].escaped:
            continue
        elif terminator != NO_CARD:
            totals[seat] += rough_penalty(view, terminator, goer, seat, forecast.pool)
        elif not forecast.escapes >> seat & 1:
            totals[seat] += forecast.hands[seat]


cdef inline void find_rivals(const View* view, Forecast* forecast) noexcept nogil:
    cdef int64_t total, first = INT64_MAX, second = INT64_MAX
    cdef int seat
    for seat in range(view.setup.players):
        total = forecast.totals[seat] + (<int64_t>(seat == view.seat) << 62)  # spares a branch
        first, second = min(first, total), min(second, max(first, total))
    forecast.rivals[0], forecast.rivals[1] = first, first if view.setup.players == 2 else second


cdef inline int readiness(const View* view) noexcept nogil:
    """0 if the hand is short of the call, 1 if it seems to meet it, and 2 once down."""
    return 2 if view.table.seats[view.seat].down else may_have_opening(view, 0)


cdef inline int race_of(const View* view, int ignored) noexcept nogil:
    """How many are down, and how few cards the nearest to going out holds."""
    cdef int seat, counted, down = 0, fewest = MAX_DECK
    for seat in range(view.setup.players if view.table.first_down != NOBODY else 0):
        counted = (view.table.seats[seat].down != 0) & (seat != ignored)
        down, fewest = down + counted, min(fewest, view.table.seats[seat].size + MAX_DECK * (1 - counted))
    return min(down, 2) * COUNTS + count_class(fewest)


cdef inline int pace_of(const View* view) noexcept nogil:
    """How hard the call is, and how many times the turn has gone round."""
    cdef int difficulty = view.table.call.difficulty, laps = view.table.turns // view.setup.players
    difficulty = <int>(difficulty > 20) + <int>(difficulty > 40) + <int>(difficulty > 70)
    return difficulty * 6 + (laps if laps < 4 else 4 + <int>(laps > 6))


cdef inline int status_of(const Table* table, int index) noexcept nogil:
    cdef const Seat* seat = &table.seats[index]
    return (
        <int>(seat.gas | seat.lobotomized != 0) | <int>(seat.ticking != NOBODY) << 1
        | <int>(seat.skips | seat.pug != 0) << 2 | <int>(table.frenzy_victim == index) << 3
        | <int>(table.standings[index].kept != 0) << 4
    )


cdef inline int spent_of(const View* view) noexcept nogil:
    """Which of the cards that decide games are on the Power pile."""
    cdef KindSet pile = view.table.pile_kinds
    cdef const KindSet* acting_as = view.setup.acting_as
    return (
        <int>(pile & view.setup.enders != 0) | <int>(pile & view.setup.swappers != 0) << 1
        | <int>(pile & acting_as[<int>TRUMP] != 0) << 2 | <int>(pile & acting_as[<int>REJUVENATE] != 0) << 3
    )


cdef void write_state(const View* view, Features* features) noexcept nogil:
    """Writes the table's rows, and those of each seat that the options concern."""
    cdef Forecast forecast
    cdef int seat, seats = features.seats & ~(1 << view.seat)
    for seat in range(view.setup.players):
        forecast.hands[seat] = unseen_points(view, seat)
    forecast.hands[view.seat] = own_points(view)
    forecast.escapes = <int>(view.hand.ready & view.setup.acting_as[<int>ESCAPE] != 0) << view.seat
    complete_forecast(view, &forecast)
    find_rivals(view, &forecast)
    write_table_rows(view, &forecast, &features.table)
    if features.seats >> view.seat & 1:
        write_seat_rows(view, view.seat, 0, &features.own[view.seat])
    while seats:
        seat = lowest_bit(seats)
        seats &= seats - 1
        write_opponent_rows(view, &forecast, seat, &features.own[seat])


cdef inline void write_table_rows(const View* view, const Forecast* forecast, RowList* rows) noexcept nogil:
    cdef const Table* table = view.table
    cdef const Hand* hand = view.hand
    cdef int me = view.seat, players = view.setup.players, time = forecast.stage * 2 + forecast.closing
    cdef int64_t behind = forecast.totals[me] - forecast.rivals[0]
    cdef KindSet terminators = hand.ready & view.setup.acting_as[<int>TERMINATE]
    start_rows(rows)
    add_row(rows, MOMENT_ROWS + (table.window * 2 + <int>(table.turn == me)) * 2 + <int>(table.step_count != 0))
    add_row(rows, TABLE_SIZE_ROWS + time * 5 + players - 2)
    add_row(rows, LEAD_ROWS + time * GRADES + grade_of(behind))
    add_row(rows, JUNK_ROWS + readiness(view) * COUNTS + count_class(hand.junk))
    add_row(rows, HAND_POINTS_ROWS + size_of(hand.points))
    add_row(rows, POWER_ROWS + count_class(table.seats[me].size - hand.junk))
    add_row(rows, RACE_ROWS + race_of(view, me))
    add_row(rows, PACE_ROWS + pace_of(view))
    add_row(rows, SPENT_ROWS + spent_of(view))
    if terminators:
        behind = points_behind(view) + view.setup.going_out_bonus
        behind -= rough_penalty(view, pop_card(&terminators), me, leading_opponent(view), forecast.pool)
        add_row(rows, TERMINATED_LEAD_ROWS + forecast.stage * GRADES + grade_of(behind))
    if table.step_count:
        add_row(rows, FACING_ROWS + slot_of(table.pending) * 2 + (seats_hit(&table.pending[0]) >> me & 1))
    if table.step_count > 1:
        add_row(rows, LAST_STEP_ROWS + slot_of_use(table.steps[table.step_count - 1].uses))
    add_card_rows(rows, hand.ready & view.setup.powers, IN_HAND)


cdef inline void write_seat_rows(const View* view, int index, int place, RowList* rows) noexcept nogil:
    """`place` is 0 for its own seat, 1 for the next, 3 for the one before, and 2 for any other."""
    cdef const Table* table = view.table
    cdef int part = 0
    if table.step_count:
        part = table.steps[table.step_count - 1].seat == index
        part += 2 * <int>((table.steps[0].seat == index) & (part == 0))
    start_rows(rows)
    add_row(rows, PLACE_ROWS + (place * 2 + <int>(table.turn == index)) * 3 + part)
    add_row(rows, STATUS_ROWS + status_of(table, index))


cdef inline void write_opponent_rows(
    const View* view, const Forecast* forecast, int index, RowList* rows
) noexcept nogil:
    cdef const Seat* seat = &view.table.seats[index]
    cdef const int64_t* totals = forecast.totals
    cdef const uint8_t* next_seat = view.table.next_seat
    cdef int64_t rival = forecast.rivals[<int>(totals[index] == forecast.rivals[0])]
    cdef int me = view.seat, early = forecast.stage > 0, size
    write_seat_rows(view, index, 1 + <int>(next_seat[me] != index) * (1 + <int>(next_seat[index] == me)), rows)
    add_row(rows, GAP_ROWS + early * GRADES + grade_of(totals[index] - totals[me]))
    add_row(rows, RANK_ROWS + early * GRADES + grade_of(totals[index] - rival))
    # Until it is down a hand grows by a card a turn, so what is missing from that has been played.
    size = seat.size - (1 - seat.down) * (seat.turns + view.setup.hand_size - 8)
    add_row(rows, HAND_SIZE_ROWS + seat.down * COUNTS + count_class(size))
