# The 80 theme cards and the six counters.

cdef inline void put(Pile* pile, uint8_t card) noexcept nogil:
    pile.cards[pile.size] = card
    pile.size += 1


cdef inline uint8_t take(Pile* pile, int index) noexcept nogil:
    cdef uint8_t card = pile.cards[index]
    pile.size -= 1
    pile.cards[index] = pile.cards[pile.size]
    return card


cdef inline void move_all(Pile* source, Pile* target) noexcept nogil:
    memcpy(&target.cards[target.size], source.cards, source.size)
    target.size += source.size
    source.size = 0


cdef void renew_deck(GameState* state) noexcept nogil:
    cdef int seat
    state.reshuffles += 1
    move_all(&state.discards, &state.deck)
    if state.deck.size == 0:
        # The scores go on paper, which frees at least the 44 cards outside the hands and the line-up.
        state.deck_short = True
        state.counters_left = COUNTERS
        for seat in range(MAX_SEATS):
            move_all(&state.point_cards[seat], &state.deck)


cdef inline uint8_t draw(GameState* state) noexcept nogil:
    if state.deck.size == 0:
        renew_deck(state)
    return take(&state.deck, below(&state.card_draws, state.deck.size))


cdef inline void fill_hands(const Setup* setup, GameState* state) noexcept nogil:
    cdef int seat
    for seat in range(setup.players):
        while state.hands[seat].size < HAND_SIZE:
            put(&state.hands[seat], draw(state))


cdef inline void take_points(GameState* state, int seat, int points) noexcept nogil:
    cdef Pile* pile = &state.point_cards[seat]
    cdef uint8_t card
    state.points[seat] += points
    for _ in range(points):
        card = draw(state)
        put(pile, card)
        if pile.size < COUNTER_POINTS:
            continue
        if state.counters_left:
            state.counters_left -= 1
            move_all(pile, &state.discards)
        else:
            state.counters_short = True
