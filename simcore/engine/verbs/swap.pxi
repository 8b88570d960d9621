# swap: it lands as Body Snatcher or Soul-Snatcher does.

cdef enum:
    HAND_SWAP_PRICE = 250


cdef inline int64_t points_swapped(const Table* table, const SeatEffect* effect) noexcept nogil:
    """What a swap would now move from its sender to the seat that it falls on."""
    cdef int64_t gap = total_of(table, effect.sender) - total_of(table, effect.seat)
    if effect.action == DO_SWAP_ROUND_SCORES:
        gap = round_score(table, effect.sender) - round_score(table, effect.seat)
    if is_composed(effect):
        gap = within(gap, -effect.points, effect.points)
    return gap if effect.scale == UNSCALED else scaled(gap, effect.scale)


cdef int64_t harm_of_swapping_points(const View* view, const SeatEffect* effect) noexcept nogil:
    return points_swapped(view.table, effect)


cdef int64_t harm_of_swapping_hands(const View* view, const SeatEffect* effect) noexcept nogil:
    if effect.sender == view.seat and not view.table.step_count:
        return gain_by_hand_of(view, effect.seat, is_closing(view.table))
    return burden_of_hand(view, effect.sender) - burden_of_hand(view, effect.seat)


cdef int64_t burden_of_hand(const View* view, int seat) noexcept nogil:
    cdef Scope scope
    cdef int64_t powers
    start_scope(&scope, view, NULL, view.seat, NOBODY)
    powers = 0 if is_closing(view.table) else seat_fact(&scope, seat, ITS_POWER_CARDS)
    return likely_hand_points(view, seat) - POWER_CARD_PRICE * powers


cdef int64_t price_of_swapping_points(int64_t harm) noexcept nogil:
    return harm + harm // 2  # it also lowers its player's total


cdef int64_t price_of_swapping_hands(int64_t harm) noexcept nogil:
    return max(harm, HAND_SWAP_PRICE)  # it is kept for a worse hand than this one


define_verb(DO_SWAP_HANDS, snatch_body, harm_of_swapping_hands)
VERBS[DO_SWAP_HANDS].price = price_of_swapping_hands
define_verb(DO_SWAP_TOTALS, snatch_soul, harm_of_swapping_points)
define_verb(DO_SWAP_ROUND_SCORES, snatch_soul, harm_of_swapping_points)
VERBS[DO_SWAP_TOTALS].price = VERBS[DO_SWAP_ROUND_SCORES].price = price_of_swapping_points
