# extra_turn: as by Steal the Turn, but several are taken one after another.

cdef void take_extra_turn(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    if game.table.phase == TURN_DUE:  # a seized turn has yet to begin, and this one comes after it
        game.table.seats[effect.seat].turns_owed += 1
        game.table.turns_owed += 1
    elif game.table.phase < STALLING:
        seize_turn(game, effect.seat)


cdef int64_t harm_of_extra_turn(const View* view, const SeatEffect* effect) noexcept nogil:
    return -TURN_PRICE if view.table.phase < STALLING else 0


cdef int64_t side_value_of_extra_turn(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    if view.table.phase == GOING_OUT and effect.seat != view.table.turn:
        return GOING_OUT_PRICE * weight_of(view, view.table.turn, rival)
    return 0


define_verb(DO_EXTRA_TURN, take_extra_turn, harm_of_extra_turn)
VERBS[DO_EXTRA_TURN].side_value = side_value_of_extra_turn
