# Sets each game's lifts against its result, and keeps only sums. docs/statistics.md has the method.

# For each kind, one game gives its GAIN: the surplus times the result; its CONTROL: the surplus times a forecast
# made before the deal, whose mean is zero; and its LIFTS. Their products are what an interval needs.
cpdef enum WorthMoment:
    OF_GAIN, OF_CONTROL, OF_LIFTS
    OF_GAIN_GAIN, OF_CONTROL_CONTROL, OF_LIFTS_LIFTS, OF_GAIN_CONTROL, OF_GAIN_LIFTS, OF_CONTROL_LIFTS


cpdef enum Payoff:  # the wins again follow, for each round's lifts
    PAYOFF_WINS, PAYOFF_POINTS


cpdef enum PairSum:
    PAIRS_HELD, PAIRS_WON


cdef enum:
    PAIR_SUMS = 2
    SWINGS = 3
    FORECAST_POINTS = 1000  # any forecast is unbiased; with about this scale, it explains most

SWINGS_KEPT = SWINGS


cdef struct WorthSums:
    double* moments  # [Payoff, then round][WorthMoment][kind]
    int64_t* pairs  # [kind][kind][PairSum], with a last kind that every hand holds once
    int64_t* swings  # [kind][largest first][points, the game's index, round]


cdef void add_swings(Game* game, WorthSums* sums, int64_t index) noexcept nogil:
    """After a round: is what a card moved in it among its most?"""
    cdef int kind, place
    cdef int64_t points
    cdef int64_t* largest
    for kind in range(game.setup.kinds):
        points = game.tally.points[FIRST_KIND + kind] - (game.lifts.moved[kind] if game.table.round > 1 else 0)
        game.lifts.moved[kind] = game.tally.points[FIRST_KIND + kind]
        largest, place = &sums.swings[kind * SWINGS * 3], SWINGS
        while place and points > largest[3 * (place - 1)]:
            place -= 1
        if place < SWINGS:
            memmove(&largest[3 * (place + 1)], &largest[3 * place], 3 * (SWINGS - 1 - place) * sizeof(int64_t))
            largest[3 * place], largest[3 * place + 1], largest[3 * place + 2] = points, index, game.table.round


cdef void add_worth(const Game* game, WorthSums* sums, const uint8_t* win_sixtieths) noexcept nogil:
    cdef const RoundLifts* lifts
    cdef int index, seat, kind, kinds = game.setup.kinds, players = game.setup.players
    cdef int64_t totals[MAX_SEATS]
    cdef double wins[MAX_SEATS]
    cdef double leads[MAX_SEATS]
    cdef double forecast[MAX_SEATS]
    cdef double of_round[2][MAX_KINDS]  # the gain and the control
    cdef double of_wins[3][MAX_KINDS]  # and the lifts
    cdef double of_points[2][MAX_KINDS]
    cdef double weight
    memset(of_wins, 0, sizeof(of_wins))
    memset(of_points, 0, sizeof(of_points))
    for seat in range(players):
        totals[seat], wins[seat] = total_of(&game.table, seat), win_sixtieths[seat] / 60.0 - 1.0 / players
    find_leads(totals, players, leads)
    for index in range(game.table.round):
        lifts = &game.lifts.rounds[index]
        weight = 1.0 / (game.setup.rounds - index)  # the more rounds remain, the less the totals say
        memset(of_round, 0, sizeof(of_round))
        add_payoffs(game.setup, lifts, wins, 1, of_round[0])
        forecast_wins(lifts.totals, players, forecast)
        add_payoffs(game.setup, lifts, forecast, weight, of_round[1])
        add_moments(sums, kinds, PAYOFF_POINTS + 1 + index, of_round[0], of_round[1], lifts.lifted)
        for kind in range(kinds):
            of_wins[0][kind] += of_round[0][kind]
            of_wins[1][kind] += of_round[1][kind]
            of_wins[2][kind] += lifts.lifted[kind]
        add_payoffs(game.setup, lifts, leads, 1, of_points[0])
        find_leads(lifts.totals, players, forecast)
        add_payoffs(game.setup, lifts, forecast, weight, of_points[1])
        for seat in range(players):
            add_pairs(sums.pairs, kinds, &lifts.hands[seat], win_sixtieths[seat])
    add_moments(sums, kinds, PAYOFF_WINS, of_wins[0], of_wins[1], of_wins[2])
    add_moments(sums, kinds, PAYOFF_POINTS, of_points[0], of_points[1], of_wins[2])


cdef void find_leads(const int64_t* totals, int players, double* leads) noexcept nogil:
    """The others' mean total, less the seat's own."""
    cdef int64_t everyone = 0
    cdef int seat
    for seat in range(players):
        everyone += totals[seat]
    for seat in range(players):
        leads[seat] = <double>(everyone - players * totals[seat]) / (players - 1)


cdef void forecast_wins(const int64_t* totals, int players, double* edges) noexcept nogil:
    """Roughly, each seat's chance beyond an even one. Without `exp`, which differs between machines."""
    cdef int64_t lowest = INT64_MAX
    cdef double behind, everyone = 0
    cdef int seat
    for seat in range(players):
        lowest = min(lowest, totals[seat])
    for seat in range(players):
        behind = <double>(totals[seat] - lowest) / <double>FORECAST_POINTS
        edges[seat] = 1 / (1 + behind + behind * behind)
        everyone += edges[seat]
    for seat in range(players):
        edges[seat] = edges[seat] / everyone - 1.0 / players


cdef inline void add_payoffs(
    const Setup* setup, const RoundLifts* lifts, const double* payoffs, double weight, double* by_kind
) noexcept nogil:
    cdef int seat, kind
    cdef double payoff
    for seat in range(setup.players):
        payoff = weight * payoffs[seat]
        for kind in range(setup.kinds):
            by_kind[kind] += payoff * lifts.surplus[seat][kind]


cdef void add_moments(
    WorthSums* sums, int kinds, int payoff, const double* gain, const double* control, const double* lifts
) noexcept nogil:
    cdef double* moments = &sums.moments[payoff * (OF_CONTROL_LIFTS + 1) * kinds]
    cdef int kind
    for kind in range(kinds):
        moments[OF_GAIN * kinds + kind] += gain[kind]
        moments[OF_CONTROL * kinds + kind] += control[kind]
        moments[OF_LIFTS * kinds + kind] += lifts[kind]
    add_products(&moments[OF_GAIN_GAIN * kinds], gain, gain, kinds)
    add_products(&moments[OF_CONTROL_CONTROL * kinds], control, control, kinds)
    add_products(&moments[OF_LIFTS_LIFTS * kinds], lifts, lifts, kinds)
    add_products(&moments[OF_GAIN_CONTROL * kinds], gain, control, kinds)
    add_products(&moments[OF_GAIN_LIFTS * kinds], gain, lifts, kinds)
    add_products(&moments[OF_CONTROL_LIFTS * kinds], control, lifts, kinds)


cdef inline void add_products(double* sums, const double* these, const double* those, int kinds) noexcept nogil:
    cdef int kind
    for kind in range(kinds):
        sums[kind] += these[kind] * those[kind]


cdef void add_pairs(int64_t* pairs, int kinds, const DealtHand* hand, int win) noexcept nogil:
    cdef int64_t* row
    cdef int first, second
    add_pair(&pairs[PAIR_SUMS * (kinds * (kinds + 1) + kinds)], 1, win)
    for first in range(hand.size):
        row = &pairs[PAIR_SUMS * hand.kinds[first] * (kinds + 1)]
        add_pair(&row[PAIR_SUMS * kinds], hand.copies[first], win)
        for second in range(first + 1, hand.size):
            add_pair(&row[PAIR_SUMS * hand.kinds[second]], hand.copies[first] * hand.copies[second], win)


cdef inline void add_pair(int64_t* sums, int64_t held, int win) noexcept nogil:
    sums[<int>PAIRS_HELD] += held
    sums[<int>PAIRS_WON] += held * win
