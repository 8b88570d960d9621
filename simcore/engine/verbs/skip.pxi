# skip: it lands as Skip the Turn does.

cdef int64_t harm_of_skip(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef int64_t harm = TURN_PRICE * min(effect.cards, turns_left(view.table))
    return harm + value_of_next_draw(view) if effect.seat == view.seat and effect.cards else harm


define_verb(DO_SKIP, lose_turns, harm_of_skip)
