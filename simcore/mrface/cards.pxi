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


cdef void renew_deck(Table* table) noexcept nogil:
    cdef int seat
    table.reshuffles += 1
    move_all(&table.discards, &table.deck)
    if table.deck.size == 0:
        # The scores go on paper, which frees at least the 44 cards outside the hands and the line-up.
        table.deck_short = True
        table.counters_left = COUNTERS
        for seat in range(MAX_SEATS):
            move_all(&table.point_cards[seat], &table.deck)


cdef inline uint8_t draw(Table* table) noexcept nogil:
    if table.deck.size == 0:
        renew_deck(table)
    return take(&table.deck, below(&table.card_draws, table.deck.size))


cdef inline void fill_hands(const Setup* setup, Table* table) noexcept nogil:
    cdef int seat
    for seat in range(setup.players):
        while table.hands[seat].size < HAND_SIZE:
            put(&table.hands[seat], draw(table))


cdef inline void take_points(Table* table, int seat, int points) noexcept nogil:
    cdef Pile* pile = &table.point_cards[seat]
    cdef uint8_t card
    table.points[seat] += points
    for _ in range(points):
        card = draw(table)
        put(pile, card)
        if pile.size < COUNTER_POINTS:
            continue
        if table.counters_left:
            table.counters_left -= 1
            move_all(pile, &table.discards)
        else:
            table.counters_short = True
