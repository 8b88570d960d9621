# remove: cards in play are spent.

cdef void remove_cards(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef int _count, index
    for _count in range(effect.cards):
        index = pick_placed(game, effect)
        if index == NOBODY:
            return
        take_out_of_play(game, index, effect.manner & ITS_WORD, effect.card)


cdef void remove_itself(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef int index = find_placed(&game.table, game.acting.serial)
    if index != NOBODY:
        take_out_of_play(game, index, effect.manner & ITS_WORD, effect.card)


cdef int64_t harm_of_removing(const View* view, const SeatEffect* effect) noexcept nogil:
    return -harms_of_cards_in_play(view, effect, effect.seat).on[effect.seat]


cdef int64_t side_value_of_removing(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    return -value_of_harms(view, harms_of_cards_in_play(view, effect, effect.seat), effect.seat, rival)


cdef int64_t price_of_removing(int64_t harm) noexcept nogil:
    return POWER_CARD_PRICE  # for when there is something to remove


define_verb(DO_REMOVE, remove_cards, harm_of_removing)
VERBS[DO_REMOVE].side_value, VERBS[DO_REMOVE].price = side_value_of_removing, price_of_removing
VERBS[DO_REMOVE].patience = some_gain
define_verb(DO_REMOVE_ITSELF, remove_itself, harm_of_nothing)
