# end_round: the seat goes out, whatever it holds.

cdef bint finish_ending(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil:
    return (is_rule(scope) or not scope.view.table.truce) and not is_too_early(scope.view)


cdef void call_the_round(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    if game.table.ending == UNFINISHED:
        end_round(game, WENT_OUT, effect.seat)
        keep_rules(game, WHEN_GOING_OUT, effect.seat)


cdef int64_t harm_of_ending(const View* view, const SeatEffect* effect) noexcept nogil:
    return view.setup.going_out_bonus - likely_hand_points(view, effect.seat)


define_verb(DO_END_ROUND, call_the_round, harm_of_ending)
VERBS[DO_END_ROUND].finish = finish_ending
