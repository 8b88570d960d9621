# take: from hand to hand. A take from the card's own player is a gift, which falls on the seat that gets it.

cdef bint finish_take(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil:
    if effect.seat == scope.me and not is_rule(scope):
        effect[0] = turned_round(effect, DO_GIVE)
    return True


cdef inline SeatEffect turned_round(const SeatEffect* effect, int verb) noexcept nogil:
    cdef SeatEffect turned = effect[0]
    turned.action, turned.seat, turned.other = verb, effect.other, effect.seat
    return turned


cdef void take_from_seat(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef int _count, index
    if effect.sort != SORT_PLACED:
        hand_on_cards(game, effect, hit)
        return
    for _count in range(effect.cards if effect.other != effect.seat else 0):
        index = pick_placed(game, effect)
        if index == NOBODY:
            return
        move_in_play(game, index, effect.other, effect.card)


cdef void give_cards(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef SeatEffect take = turned_round(effect, DO_TAKE)
    take_from_seat(game, &take, hit)


cdef int64_t harm_of_gift(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef SeatEffect take = turned_round(effect, DO_TAKE)
    return -value_of_cards(view, &take, effect.seat)


cdef int64_t side_value_of_gift(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    cdef SeatEffect take = turned_round(effect, DO_TAKE)
    return value_of_cards(view, &take, effect.other) * weight_of(view, effect.other, rival)


cdef int64_t patience_for_taking(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    """There may be nothing in play that is worth it."""
    return effect.sort == SORT_PLACED


define_verb(DO_TAKE, take_from_seat, harm_of_losing_cards)
VERBS[DO_TAKE].finish, VERBS[DO_TAKE].side_value = finish_take, value_of_cards_received
define_verb(DO_GIVE, give_cards, harm_of_gift)
VERBS[DO_GIVE].side_value = side_value_of_gift
VERBS[DO_TAKE].patience = VERBS[DO_GIVE].patience = patience_for_taking
