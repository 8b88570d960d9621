# pass: all choose, then all receive.

cdef bint finish_pass(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil:
    cdef const View* view = scope.view
    effect.other = view.table.next_seat[effect.seat] if written.to == WHO_LEFT else previous_seat(view, effect.seat)
    return True


define_verb(DO_PASS, hand_on_cards, harm_of_losing_cards)
VERBS[DO_PASS].finish, VERBS[DO_PASS].side_value = finish_pass, value_of_cards_received
