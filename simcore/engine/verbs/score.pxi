# score: it lands as a printed penalty or minus does.

cdef void flip_score(SeatEffect* effect) noexcept nogil:
    effect.model = MINUS if effect.points < 0 else TAKE_POINTS


cdef int64_t harm_of_score(const View* view, const SeatEffect* effect) noexcept nogil:
    return 0 if view.table.seats[effect.seat].lobotomized and effect.points < 0 else salted_points(effect)


define_verb(DO_SCORE, land_penalty, harm_of_score)
VERBS[DO_SCORE].flip = flip_score
