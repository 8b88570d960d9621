# take: from hand to hand. A take from the card's own player is a gift, which falls on the seat that gets it.

cdef bint finish_take(const WrittenEffect* written, const Scope* scope, Share* share) noexcept nogil:
    if share.seat == scope.me and share.card != NO_CARD:
        share[0] = turned_round(share, DO_GIVE)
    return True


cdef inline Share turned_round(const Share* share, int verb) noexcept nogil:
    cdef Share turned = share[0]
    turned.action, turned.seat, turned.other = verb, share.other, share.seat
    return turned


cdef void give_cards(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef Share take = turned_round(share, DO_TAKE)
    hand_on_cards(game, &take, hit)


cdef int64_t harm_of_gift(const View* view, const Share* share) noexcept nogil:
    cdef Share take = turned_round(share, DO_TAKE)
    return -value_of_cards(view, &take, share.seat)


cdef int64_t side_value_of_gift(const View* view, const Share* share, int rival) noexcept nogil:
    cdef Share take = turned_round(share, DO_TAKE)
    return value_of_cards(view, &take, share.other) * weight_of(view, share.other, rival)


define_verb(DO_TAKE, hand_on_cards, harm_of_losing_cards)
VERBS[DO_TAKE].finish, VERBS[DO_TAKE].side_value = finish_take, value_of_cards_received
define_verb(DO_GIVE, give_cards, harm_of_gift)
VERBS[DO_GIVE].side_value = side_value_of_gift
