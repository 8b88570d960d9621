# extra_turn: as by Steal the Turn, but several are taken one after another.

cdef void take_extra_turn(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    if game.table.phase == TURN_DUE:  # a seized turn has yet to begin, and this one comes after it
        game.table.seats[effect.seat].turns_owed += 1
        game.table.turns_owed += 1
    elif game.table.phase < STALLING:
        seize_turn(game, effect.seat)


cdef void queue_extra_turn(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Seat* seat = &game.table.seats[effect.seat]
    seat.turns_queued = min(seat.turns_queued + 1, TURNS_PER_PLAYER * MAX_SEATS)  # more than a round lasts


cdef int64_t harm_of_later_turn(const View* view, const SeatEffect* effect) noexcept nogil:
    return 0 if is_closing(view.table) else -TURN_PRICE


cdef int64_t harm_of_extra_turn(const View* view, const SeatEffect* effect) noexcept nogil:
    return -TURN_PRICE if view.table.phase < STALLING else 0


cdef int64_t side_value_of_extra_turn(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    if view.table.phase == GOING_OUT and effect.seat != view.table.turn:
        return GOING_OUT_PRICE * weight_of(view, view.table.turn, rival)
    return 0


define_verb(DO_EXTRA_TURN, take_extra_turn, harm_of_extra_turn)
VERBS[DO_EXTRA_TURN].side_value = side_value_of_extra_turn
define_verb(DO_EXTRA_TURN_AFTER_TURN, queue_extra_turn, harm_of_later_turn)
VERBS[DO_EXTRA_TURN_AFTER_TURN].patience = some_gain
