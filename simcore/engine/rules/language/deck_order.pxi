# The cards that effects have put in order at the deck's top and bottom, and what each seat knows of them.

cdef int lift_known_card(Game* game) noexcept nogil:
    """It was settled before now, so this is no blind lift."""
    game.table.deck_size -= 1
    if game.stacked:
        game.stacked -= 1
    else:
        game.sunk -= 1
    show_deck(game)
    return game.deck[game.table.deck_size]


cdef void settle_top(Game* game, int depth) noexcept nogil:
    """Puts in order the cards that lie above so many."""
    cdef int top, index, size = game.table.deck_size
    for top in range(size - 1 - game.stacked, depth - 1, -1):
        if top >= game.sunk:
            index = game.sunk + below(&game.table_luck, top + 1 - game.sunk)
            game.deck[top], game.deck[index] = game.deck[index], game.deck[top]
        game.seen_by[top] = 0
    game.stacked, game.sunk = max(game.stacked, size - depth), min(game.sunk, depth)


cdef void put_in_deck(Game* game, int card, int place) noexcept nogil:
    """Face up, so that everyone knows it."""
    cdef int index = 0 if place == DECK_BOTTOM else game.table.deck_size, above = game.table.deck_size - index
    memmove(&game.deck[index + 1], &game.deck[index], above)
    memmove(&game.seen_by[index + 1], &game.seen_by[index], above)
    game.deck[index], game.seen_by[index] = card, 255
    game.table.deck_size += 1
    game.stacked += place == DECK_TOP
    game.sunk += place == DECK_BOTTOM
    if place == DECK:
        lose_order(game)
    reckon_deck(game)


cdef void lose_order(Game* game) noexcept nogil:
    """Each later draw is at random again, which is the shuffle."""
    game.stacked = game.sunk = 0
    show_deck(game)


cdef void show_deck(Game* game) noexcept nogil:
    cdef uint8_t* top
    cdef int seat, index, place
    for seat in range(game.setup.players):
        top = game.glimpses[seat][seat].top
        memset(top, NO_CARD, MAX_SIGHT)
        for index in range(min(game.stacked, MAX_SIGHT - 1)):
            place = game.table.deck_size - 1 - index
            top[index] = game.deck[place] if game.seen_by[place] >> seat & 1 else UNKNOWN


cdef void reckon_deck(Game* game) noexcept nogil:
    """After any change but a draw. Worth and paired deals go on with the cards that are in no order."""
    cdef int index
    show_deck(game)
    if game.lifts != NULL:
        close_deck(game)
        count_deck(game)
    if game.pairing != NULL:
        game.pairing.size *= not game.sunk
        memset(game.pairing.ours, 0, sizeof(game.pairing.ours))
        for index in range(game.table.deck_size - game.stacked):
            game.pairing.ours[game.deck[index]] += 1


cdef int turn_up_card(Game* game, const Scope* scope) noexcept nogil:
    if not game.table.deck_size and not refill_deck(game):
        return UNKNOWN
    settle_top(game, game.table.deck_size - 1)
    cdef int card = lift_known_card(game)
    put_card(game, card, place_for(game.setup, card, SPOT_PILE), NOBODY)
    reckon_deck(game)
    tell(game, TURNED_UP, scope.each, scope.card, card, scope.play != NULL, 0, 0)
    return card
