# skip: it lands as Skip the Turn does.

cdef int64_t harm_of_skip(const View* view, const SeatEffect* effect) noexcept nogil:
    return TURN_PRICE * min(effect.cards, turns_left(view.table))


define_verb(DO_SKIP, lose_turns, harm_of_skip)
