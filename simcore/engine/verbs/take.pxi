# take: from hand to hand. A take from the card's own player is a gift, which falls on the seat that gets it.

cdef bint finish_take(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil:
    if effect.seat == scope.me and effect.card != NO_CARD:
        effect[0] = turned_round(effect, DO_GIVE)
    return True


cdef inline SeatEffect turned_round(const SeatEffect* effect, int verb) noexcept nogil:
    cdef SeatEffect turned = effect[0]
    turned.action, turned.seat, turned.other = verb, effect.other, effect.seat
    return turned


cdef void give_cards(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef SeatEffect take = turned_round(effect, DO_TAKE)
    hand_on_cards(game, &take, hit)


cdef int64_t harm_of_gift(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef SeatEffect take = turned_round(effect, DO_TAKE)
    return -value_of_cards(view, &take, effect.seat)


cdef int64_t side_value_of_gift(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    cdef SeatEffect take = turned_round(effect, DO_TAKE)
    return value_of_cards(view, &take, effect.other) * weight_of(view, effect.other, rival)


define_verb(DO_TAKE, hand_on_cards, harm_of_losing_cards)
VERBS[DO_TAKE].finish, VERBS[DO_TAKE].side_value = finish_take, value_of_cards_received
define_verb(DO_GIVE, give_cards, harm_of_gift)
VERBS[DO_GIVE].side_value = side_value_of_gift
