# peek: the sender keeps a Glimpse of the hand.

cdef enum:
    PEEK_PRICE = 15


cdef void peek(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Glimpse* glimpse = &game.glimpses[effect.sender][effect.seat]
    cdef const Hand* hand = &game.hands[effect.seat]
    cdef Scope scope = scope_of(&game.views[effect.seat], game.hands, effect.seat, NOBODY)
    cdef int fact
    glimpse.kinds, glimpse.ranks = hand.kinds, hand.ranks
    game.table.seats[effect.sender].peeked |= 1 << effect.seat
    glimpse.size, glimpse.down = game.table.seats[effect.seat].size, game.table.seats[effect.seat].down
    for fact in range(ITS_POWER_CARDS, ITS_HAND_POINTS + 1):
        glimpse.facts[fact] = <int>hand_fact(&scope, hand, effect.seat, fact, NULL)
    show_hand(game, effect.seat, effect.sender)
    tell(game, HAND_SEEN, effect.sender, effect.card, effect.seat, True, 0, 0)


cdef int64_t harm_of_peek(const View* view, const SeatEffect* effect) noexcept nogil:
    return 0 if is_closing(view.table) or view.table.seats[effect.sender].peeked >> effect.seat & 1 else PEEK_PRICE


define_verb(DO_PEEK, peek, harm_of_peek)
