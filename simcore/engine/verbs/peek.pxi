# peek: the sender keeps a Glimpse of the hand.

cdef enum:
    PEEK_PRICE = 15


cdef void peek(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef Glimpse* glimpse = &game.glimpses[share.sender][share.seat]
    cdef int fact
    game.table.seats[share.sender].peeked |= 1 << share.seat
    glimpse.size, glimpse.down = game.table.seats[share.seat].size, game.table.seats[share.seat].down
    for fact in range(ITS_POWER_CARDS, ITS_HAND_POINTS + 1):
        glimpse.facts[fact] = <int>hand_fact(&game.views[share.seat], &game.hands[share.seat], share.seat, fact, 0)
    show_hand(game, share.seat, share.sender)
    tell(game, HAND_SEEN, share.sender, share.card, share.seat, True, 0, 0)


cdef int64_t harm_of_peek(const View* view, const Share* share) noexcept nogil:
    return 0 if is_closing(view.table) or view.table.seats[share.sender].peeked >> share.seat & 1 else PEEK_PRICE


define_verb(DO_PEEK, peek, harm_of_peek)
