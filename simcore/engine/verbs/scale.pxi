# scale: the percentages of one answer multiply.

cdef void answer_by_scaling(const WrittenEffect* written, const Scope* scope, Play* answer) noexcept nogil:
    cdef int64_t percent = within(work_out(&written.points, scope), 0, MAX_PERCENT)
    answer.amount = <int>capped(answer.amount * percent // 100)


VERBS[DO_SCALE].answer = answer_by_scaling
