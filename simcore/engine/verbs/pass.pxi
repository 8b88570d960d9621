# pass: all choose, then all receive.

cdef bint finish_pass(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil:
    cdef const Setup* setup = scope.view.setup
    effect.other = setup.next_seat[effect.seat] if written.to == WHO_LEFT else (effect.seat or setup.players) - 1
    return True


cdef inline bint passes_on(const SeatEffect* effect) noexcept nogil:
    return effect.action == DO_PASS and effect.continues


define_verb(DO_PASS, hand_on_cards, harm_of_losing_cards)
VERBS[DO_PASS].finish, VERBS[DO_PASS].side_value = finish_pass, value_of_cards_received
