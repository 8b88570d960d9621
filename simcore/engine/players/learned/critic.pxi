# The critic: each seat's chance of winning, and of placing above an opponent. It sees every hand, which makes
# its predictions steadier, so no decision may ask it. Training and replays do.

cdef enum:
    WINNING, PLACING, OUTCOMES


cdef struct Prediction:
    int chances[OUTCOMES][MAX_SEATS]


cdef inline int64_t power_of_two(int64_t score) noexcept nogil:
    """2 ** score, for a score of at most zero, out of 2 ** 30. The fraction is a quadratic, good to 0.3%."""
    cdef int64_t part = score & 65535, whole = -(score >> 16)
    return (65536 + (part * (43024 + (part * 22512 >> 16)) >> 16)) << 14 >> min(whole, 31)


cdef inline void softmax(const int64_t* scores, int count, int* chances) noexcept nogil:
    cdef int64_t odds[MAX_OPTIONS + 1]
    cdef int64_t most = scores[0], total = 0
    cdef int index
    for index in range(1, count):
        most = max(most, scores[index])
    for index in range(count):
        odds[index] = power_of_two(scores[index] - most)
        total += odds[index]
    total = (<int64_t>SURE << 46) // total
    for index in range(count):
        chances[index] = <int>(odds[index] * total + (<int64_t>1 << 45) >> 46)


cdef void predict(const Game* game, const int16_t* weights, Features* features, Prediction* prediction) noexcept nogil:
    cdef int64_t scores[OUTCOMES * MAX_SEATS]
    cdef int64_t pair[2]
    cdef int chances[2]
    cdef int seat, players = game.setup.players
    write_position(game, features)
    score_options(weights, features, scores)
    softmax(scores, players, prediction.chances[WINNING])
    for seat in range(players):
        pair[0], pair[1] = scores[players + seat], 0
        softmax(pair, 2, chances)
        prediction.chances[PLACING][seat] = chances[0]


cdef void final_outcome(const Game* game, Prediction* prediction) noexcept nogil:
    """Ties are shared, and a void game gives nobody anything."""
    cdef int seat, other, beaten, level, players = game.setup.players
    memset(prediction, 0, sizeof(Prediction))
    for seat in range(players if game.table.ending != EXTINCTION else 0):
        beaten = level = 0
        for other in range(players):
            beaten += total_of(&game.table, other) > total_of(&game.table, seat)
            level += total_of(&game.table, other) == total_of(&game.table, seat)
        prediction.chances[WINNING][seat] = SURE // level if beaten + level == players else 0
        prediction.chances[PLACING][seat] = SURE * (2 * beaten + level - 1) // (2 * players - 2)


cdef void write_position(const Game* game, Features* features) noexcept nogil:
    """The options are each seat's winning, and then each seat's placing."""
    cdef const View* view = &game.views[0]
    cdef const Table* table = &game.table
    cdef const KindSet* acting_as = game.setup.acting_as
    cdef Forecast forecast
    cdef int64_t snatched[MAX_SEATS]  # the totals if a Soul-Snatcher that is held gets through
    cdef int64_t behind, everyone = 0
    cdef KindSet held = 0
    cdef int seat, time, players = game.setup.players
    forecast.escapes = 0
    for seat in range(players):
        forecast.hands[seat] = own_points(&game.views[seat])
        forecast.escapes |= <int>(shown_to_critic(game, seat) & acting_as[<int>ESCAPE] != 0) << seat
        held |= shown_to_critic(game, seat)
    complete_forecast(view, &forecast)
    foresee_snatching(game, &forecast, snatched)
    time = forecast.stage * 2 + forecast.closing
    start_features(features)
    start_rows(&features.table)
    add_row(&features.table, CRITIC_MOMENT_ROWS + table.window * 2 + <int>(table.step_count != 0))
    add_row(&features.table, CRITIC_TABLE_ROWS + time * 5 + players - 2)
    add_row(&features.table, CRITIC_RACE_ROWS + race_of(view, NOBODY))
    add_row(&features.table, CRITIC_PACE_ROWS + pace_of(view))
    add_row(&features.table, CRITIC_THREAT_ROWS + forecast.stage * 8 + (
        <int>(held & game.setup.swappers != 0) | <int>(held & game.setup.enders != 0) << 1
        | <int>(table.ending == TERMINATOR) << 2
    ))
    for seat in range(players):
        behind = forecast.totals[seat] - lowest_but(forecast.totals, players, seat)
        everyone += forecast.totals[seat]
        write_prospects(game, seat, forecast.stage, behind, &features.own[seat])
        add_prediction(features, seat, 0, time, UNIT)
        add_prediction(features, seat, 1, time, scale_of(behind))
        add_prediction(features, seat, 2, time, scale_of(snatched[seat] - lowest_but(snatched, players, seat)))
        features.options += 1
    for seat in range(players):
        add_prediction(features, seat, 3, time, UNIT)
        add_prediction(features, seat, 4, time, scale_of(forecast.totals[seat] - everyone // players))
        features.options += 1


cdef inline int64_t lowest_but(const int64_t* totals, int players, int seat) noexcept nogil:
    cdef int64_t lowest = INT64_MAX
    cdef int other
    for other in range(players):
        lowest = min(lowest, INT64_MAX if other == seat else totals[other])
    return lowest


cdef inline int scale_of(int64_t behind) noexcept nogil:
    return <int>within(-behind // 16, -4 * UNIT, 4 * UNIT)


cdef inline void add_prediction(Features* features, int seat, int part, int time, int scale) noexcept nogil:
    cdef int first = PREDICTION_ROWS + part * (1 + 2 * STAGES)
    add_term(features, seat, scale, first, first + 1 + time)


cdef inline void foresee_snatching(const Game* game, const Forecast* forecast, int64_t* totals) noexcept nogil:
    cdef int seat, leader
    cdef int64_t gain
    memcpy(totals, forecast.totals, sizeof(forecast.totals))
    for seat in range(game.setup.players if game.table.phase < ESCAPING else 0):
        if shown_to_critic(game, seat) & game.setup.acting_as[<int>SWAP_SCORES]:
            leader = lowest_total(&game.table, bit(game.setup.players) - 1)
            gain = total_of(&game.table, seat) - total_of(&game.table, leader)
            totals[seat] -= gain
            totals[leader] += gain


cdef inline void write_prospects(
    const Game* game, int seat, int stage, int64_t behind, RowList* rows
) noexcept nogil:
    cdef const Table* table = &game.table
    cdef const View* view = &game.views[seat]
    cdef const Standing* standing = &table.standings[seat]
    cdef KindSet cards = view.hand.kinds & shown_to_critic(game, seat) & game.setup.powers, rest = cards
    cdef int index, card, wait = seats_between(view, table.turn, seat)
    cdef int skill = 0 if view.policy.decider == LEARNED else 1 if view.policy.decider == PLANNED else 2
    cdef int64_t value = 0
    cdef bint is_due
    while rest:
        card = pop_card(&rest)
        value += game.setup.specs[card].value * view.hand.count[card]
    start_rows(rows)
    add_row(rows, CRITIC_LEAD_ROWS + stage * GRADES + grade_of(behind))
    add_row(rows, CRITIC_JUNK_ROWS + readiness(view) * COUNTS + count_class(view.hand.junk))
    add_row(rows, CRITIC_POINTS_ROWS + size_of(view.hand.points))
    add_row(rows, CRITIC_POWER_ROWS + size_of(value))
    add_row(rows, CRITIC_PLACE_ROWS + is_closing(table) * 6 + wait)
    add_row(rows, CRITIC_STATUS_ROWS + status_of(table, seat))
    add_row(rows, CRITIC_SKILL_ROWS + skill * STAGES + stage)
    for index in range(min(table.pending_count, MAX_SEATS) if table.step_count else 0):
        if table.pending[index].live and table.pending[index].seat == seat:
            add_row(rows, CRITIC_PENDING_ROWS + slot_of(&table.pending[index]) * 2)
        elif table.pending[index].live and table.pending[index].sender == seat and not index:
            add_row(rows, CRITIC_PENDING_ROWS + slot_of(&table.pending[index]) * 2 + 1)
    for index in range(standing.kept):
        card = standing.kept_card[index]
        is_due = standing.kept_round[index] < table.round
        if card >= FIRST_KIND and not (is_due and game.setup.specs[card].kind & game.trajectory.practice.hidden[seat]):
            add_row(rows, card_row(card, CRITIC_IN_FUTURE))
    add_card_rows(rows, cards, CRITIC_IN_HAND)
