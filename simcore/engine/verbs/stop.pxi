# stop: an answer stops the attack on its holder.

cdef void answer_by_stopping(const WrittenEffect* written, const Scope* scope, Play* answer) noexcept nogil:
    answer.stops = True


VERBS[DO_STOP].answer = answer_by_stopping
