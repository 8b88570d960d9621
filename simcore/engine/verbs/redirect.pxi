# redirect: the last one to a seat that may be attacked holds.

cdef void answer_by_redirecting(const WrittenEffect* written, const Scope* scope, Play* answer) noexcept nogil:
    cdef int seat = seat_meant(scope, written.to)
    if seat != NOBODY and not refuse_victim(scope.view, seat):
        answer.moves_to = seat


VERBS[DO_REDIRECT].answer = answer_by_redirecting
