# end_round: the seat goes out, whatever it holds.

cdef bint finish_ending(const WrittenEffect* written, const Scope* scope, Share* share) noexcept nogil:
    return share.card == NO_CARD or not scope.view.table.truce


cdef void call_the_round(Game* game, const Share* share, Hit* hit) noexcept nogil:
    if game.table.ending == UNFINISHED:
        end_round(game, WENT_OUT, share.seat)
        keep_house_rules(game, WHEN_GOING_OUT, share.seat)


cdef int64_t harm_of_ending(const View* view, const Share* share) noexcept nogil:
    return view.setup.going_out_bonus - likely_hand_points(view, share.seat)


define_verb(DO_END_ROUND, call_the_round, harm_of_ending)
VERBS[DO_END_ROUND].finish = finish_ending
