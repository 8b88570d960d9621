# What a bot makes of the cards that it has seen on top of the deck.

cdef enum:
    LOOK_PRICE = 20  # of knowing its next draw, which it may then set against the top discard


cdef inline const uint8_t* known_top(const View* view) noexcept nogil:
    return view.glimpses[view.seat].top


cdef int drawer_at(const View* view, int depth) noexcept nogil:
    """Who gets the card that lies under so many, if everyone draws from the deck as usual."""
    cdef const Table* table = view.table
    cdef int seat = table.turn
    if table.phase < PLAYING:
        depth -= cards_to_draw(table)
    while depth >= 0:
        seat = table.next_seat[seat]
        depth -= 0 if table.seats[seat].skips and seat != table.turn else 1 if table.seats[seat].down else 2
    return seat


cdef int own_draws(const View* view, int seat, int look) noexcept nogil:
    cdef int depth, count = 0
    for depth in range(min(look, MAX_SIGHT)):
        count += drawer_at(view, depth) == seat
    return count


cdef inline int64_t edge_of(const View* view, int card) noexcept nogil:
    """Over a card that nobody has seen."""
    if card <= UNKNOWN:
        return 0
    return value_of_card(view, card, 1) - usual_best_of(view, 1)


cdef int64_t value_of_next_draw(const View* view) noexcept nogil:
    """Beyond the usual, as far as it is known."""
    cdef int64_t value = 0
    cdef int depth = 0
    while known_top(view)[depth] != NO_CARD:
        value += edge_of(view, known_top(view)[depth]) if drawer_at(view, depth) == view.seat else 0
        depth += 1
    return value


cdef int64_t value_of_order(const View* view) noexcept nogil:
    """To this seat, against a shuffled deck. Whoever has seen a card alone may have put it there for a reason."""
    cdef int64_t edge, value = 0
    cdef int depth = 0
    while known_top(view)[depth] != NO_CARD and not is_closing(view.table):
        edge = edge_of(view, known_top(view)[depth])
        value += edge if drawer_at(view, depth) == view.seat else -edge // (view.setup.players - 1)
        value -= LOOK_PRICE * (known_top(view)[depth] == UNKNOWN)
        depth += 1
    return value


cdef inline int usual_best_of(const View* view, int64_t look) noexcept nogil:
    return view.setup.best_draws[min(look, MAX_SIGHT - 1)]


cdef int64_t value_of_arranging(const View* view, const SeatEffect* effect, int left) noexcept nogil:
    """To a seat that digs, of what it does with the cards that it leaves."""
    cdef int own, spot = effect.manner & ITS_WORD
    if spot != SPOT_DECK_TOP and spot != SPOT_REORDER or is_closing(view.table) or not left:
        return 0
    if effect.seat == view.seat and known_top(view)[min(left, MAX_SIGHT - 1) - 1] > UNKNOWN:
        return 0
    own = own_draws(view, effect.seat, left)
    if spot == SPOT_DECK_TOP:
        return LOOK_PRICE if own else 1
    cdef int64_t edge = usual_best_of(view, left) - usual_best_of(view, 1)
    return LOOK_PRICE * (own > 0) + edge * (1 + 3 * min(own, left - own)) // 4


cdef int64_t patience_for_own_draw(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    """A mere look waits until the next cards are its player's."""
    if effect.cards or effect.seat != view.seat or drawer_at(view, 0) == view.seat:
        return 1
    return MAX_EFFECT


cdef int card_for_the_top(const View* view, const Decision* decision) noexcept nogil:
    """The best for itself, and the worst for the others."""
    cdef int card, best = NO_CARD, way = 1 if drawer_at(view, decision.detail) == view.seat else -1
    for card in range(CARDS):
        if decision.shown.count[card]:
            if best == NO_CARD or way * value_of_card(view, card, 1) > way * value_of_card(view, best, 1):
                best = card
    return best


cdef bint prefers_discard(const View* view, int card) noexcept nogil:
    """To the card that it would replace, if that is known."""
    cdef int known = known_top(view)[max(1, cards_to_draw(view.table)) - 1]
    if known <= UNKNOWN:
        return wants_card(view, card)
    return value_of_card(view, card, 1) > value_of_card(view, known, 1)
