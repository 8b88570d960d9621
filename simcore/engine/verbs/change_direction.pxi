# change_direction: whatever went clockwise goes the other way, or back.

cdef enum:
    URGENCY = 4  # a turn of a seat that is nearly out counts as so many of another's


cdef inline bint has_just_passed(const Table* table) noexcept nogil:
    """Whether the seat that is up next is so only for being next to the last."""
    return table.phase == TURN_OVER and not table.turns_owed


cdef void change_direction(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef int seat
    for seat in range(game.setup.players):
        table.next_seat[seat] = previous_seat(&game.views[seat], seat)
    table.anticlockwise = not table.anticlockwise
    if has_just_passed(table):
        table.turn = table.next_seat[table.next_seat[table.turn]]
    note(game, DIRECTION_CHANGED, effect.seat, effect.card, table.anticlockwise)


cdef int64_t harm_of_waiting(const View* view, int seat) noexcept nogil:
    """By how much longer the seat would wait for its next turn."""
    cdef const Table* table = view.table
    cdef int last = previous_seat(view, table.turn) if has_just_passed(table) else table.turn
    cdef int wait = seats_between(view, last, seat), players = view.setup.players
    if not wait or is_closing(table):
        return 0
    return TURN_PRICE * (URGENCY if is_nearly_out(view, seat) else 1) * (players - 2 * wait) // players


cdef inline bint is_nearly_out(const View* view, int seat) noexcept nogil:
    return view.table.seats[seat].down and view.table.seats[seat].size <= view.policy.settings.attack_threat_cards


cdef int64_t harm_of_changing_direction(const View* view, const SeatEffect* effect) noexcept nogil:
    return harm_of_waiting(view, effect.seat)


cdef int64_t side_value_of_direction(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    """The others' waits add up to the opposite of this seat's, so only those who are nearly out matter."""
    cdef int64_t value = 0
    cdef int seat
    for seat in range(view.setup.players):
        if seat != effect.seat and (seat == view.seat or is_nearly_out(view, seat)):
            value += harm_of_waiting(view, seat) * weight_of(view, seat, rival)
    return value


cdef int64_t price_of_changing_direction(int64_t harm) noexcept nogil:
    return TURN_PRICE // 2


define_verb(DO_CHANGE_DIRECTION, change_direction, harm_of_changing_direction)
VERBS[DO_CHANGE_DIRECTION].side_value = side_value_of_direction
VERBS[DO_CHANGE_DIRECTION].price = price_of_changing_direction
VERBS[DO_CHANGE_DIRECTION].patience = some_gain
