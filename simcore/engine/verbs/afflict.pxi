# afflict: it ticks as a printed Affliction does, and with turns it counts them down.

cdef bint finish_affliction(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil:
    return not is_immune(scope.view.table, effect.seat)


cdef void curse(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    if is_immune(&game.table, effect.seat):  # it was sent on to a seat that it cannot touch
        hit.running = False
    else:
        afflict(game, effect, hit)
    hit.turns = effect.cards


cdef int64_t harm_of_affliction(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef int turns = turns_left(view.table)
    return effect.points * (min(effect.cards, turns) if effect.cards else turns)


define_verb(DO_AFFLICT, curse, harm_of_affliction)
VERBS[DO_AFFLICT].finish, VERBS[DO_AFFLICT].ticks = finish_affliction, True
