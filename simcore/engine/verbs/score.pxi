# score: it lands as a printed penalty or minus does.

cdef void flip_score(Share* share) noexcept nogil:
    share.model = MINUS if share.points < 0 else TAKE_POINTS


cdef int64_t harm_of_score(const View* view, const Share* share) noexcept nogil:
    return 0 if view.table.seats[share.seat].lobotomized and share.points < 0 else salted_points(share)


define_verb(DO_SCORE, land_penalty, harm_of_score)
VERBS[DO_SCORE].flip = flip_score
