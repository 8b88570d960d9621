# afflict: it ticks as a printed Affliction does, and with turns it counts them down.

cdef bint finish_affliction(const WrittenEffect* written, const Scope* scope, Share* share) noexcept nogil:
    return not is_immune(scope.view.table, share.seat)


cdef void curse(Game* game, const Share* share, Hit* hit) noexcept nogil:
    if is_immune(&game.table, share.seat):  # it was sent on to a seat that it cannot touch
        hit.running = False
    else:
        afflict(game, share, hit)
    hit.turns = share.cards


cdef int64_t harm_of_affliction(const View* view, const Share* share) noexcept nogil:
    cdef int turns = turns_left(view.table)
    return share.points * (min(share.cards, turns) if share.cards else turns)


define_verb(DO_AFFLICT, curse, harm_of_affliction)
VERBS[DO_AFFLICT].finish, VERBS[DO_AFFLICT].ticks = finish_affliction, True
