# The deck, the two piles, and the cards that Future Shaft keeps.

cdef inline int lift_from_deck(Game* game, int seat) noexcept nogil:
    """One step of a Fisher-Yates shuffle, so that cards never drawn cost nothing. Every blind lift is made here."""
    cdef int last = game.table.deck_size - 1
    cdef int index, card
    if rarely(game.stacked | game.sunk):
        if game.stacked or game.sunk > last:
            return lift_known_card(game)
        index = game.sunk + below(&game.deck_luck, last + 1 - game.sunk)
    elif rarely(game.pairing != NULL) and game.pairing.size:
        index = place_of_paired_card(game)
    else:
        index = below(&game.deck_luck, last + 1)
    card = game.deck[index]
    game.deck[index] = game.deck[last]
    game.table.deck_size = last
    if rarely(game.lifts != NULL):
        count_lift(game, seat, card)
    return card


cdef inline int draw_cards(Game* game, int seat, int wanted, int cause) noexcept nogil:
    """Draws what exists, and says how many. `cause` is NO_CARD for the turn's own draw."""
    cdef int drawn, card
    for drawn in range(wanted):
        if rarely(game.table.deck_size == 0) and not refill_deck(game):
            return drawn
        card = lift_from_deck(game, seat)
        give(game, seat, card)
        game.tally.drawn[card] += 1
        tell(game, CARD_DRAWN, seat, card, DECK, cause, 0, 0)
    return wanted


cdef inline bint deck_has_ended_round(const Game* game) noexcept nogil:
    return game.table.exhaustions >= (1 if game.setup.rulings.empty_deck_is_end_round else EXHAUSTIONS)


cdef bint refill_deck(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef int card
    if game.pairing != NULL:
        game.pairing.size = 0
    if not table.deck_spent:
        table.deck_spent = True
        table.exhaustions += 1
        note(game, EXHAUSTED, NOBODY, NO_CARD, 0)
    if deck_has_ended_round(game):
        return False
    if table.discard_count > 1:
        table.deck_size = table.discard_count - 1
        memcpy(game.deck, table.discards, table.deck_size)
        table.discards[0] = table.discards[table.deck_size]
        table.discard_count = 1
    if game.setup.rulings.empty_deck_is_reshuffle_with_power:
        while table.pile_kinds:
            card = FIRST_KIND + lowest_kind(table.pile_kinds)
            lift_from_pile(game, card)
            game.deck[table.deck_size] = card
            table.deck_size += 1
    if table.deck_size:
        table.deck_spent = False
        if game.lifts != NULL:
            count_deck(game)
        note(game, RESHUFFLED, NOBODY, NO_CARD, table.deck_size)
    return table.deck_size > 0


cdef inline void put_on_discards(Table* table, int card) noexcept nogil:
    table.discards[table.discard_count] = card
    table.discard_count += 1


cdef inline int top_discard(const Table* table) noexcept nogil:
    return table.discards[table.discard_count - 1] if table.discard_count else NO_CARD


cdef void lift_from_discards(Table* table, int index) noexcept nogil:
    table.discard_count -= 1
    memmove(&table.discards[index], &table.discards[index + 1], table.discard_count - index)


cdef inline void put_on_pile(Game* game, int card) noexcept nogil:
    game.table.pile[card] += 1
    game.table.pile_kinds |= game.setup.specs[card].kind
    if rarely(game.setup.orders_pile):
        game.table.pile_order[game.table.pile_size] = card
        game.table.pile_size += 1


cdef void lift_from_pile(Game* game, int card) noexcept nogil:
    game.table.pile[card] -= 1
    if not game.table.pile[card]:
        game.table.pile_kinds ^= game.setup.specs[card].kind
    if game.setup.orders_pile:
        lift_topmost(game.table.pile_order, &game.table.pile_size, card)


cdef void lift_topmost(uint8_t* pile, int* size, int card) noexcept nogil:
    """The pile must hold a copy. The rest stay in order."""
    cdef int index = size[0] - 1
    while pile[index] != card:
        index -= 1
    size[0] -= 1
    memmove(&pile[index], &pile[index + 1], size[0] - index)


cdef void keep_for_future(Game* game, int seat, int card) noexcept nogil:
    cdef Standing* standing = &game.table.standings[seat]
    standing.kept_card[standing.kept] = card
    standing.kept_round[standing.kept] = game.table.round
    standing.kept += 1
    if game.audit != NULL:
        game.audit.sent[card] += 1


cdef int due_copies(const Table* table, int seat, int card) noexcept nogil:
    """How many copies of a card the seat sent here from earlier rounds."""
    cdef const Standing* standing = &table.standings[seat]
    cdef int index, copies = 0
    for index in range(standing.kept):
        copies += standing.kept_card[index] == card and standing.kept_round[index] < table.round
    return copies


cdef inline KindSet due_power_cards(const Game* game, int seat) noexcept nogil:
    cdef const Standing* standing = &game.table.standings[seat]
    cdef KindSet kinds = 0
    cdef int index
    for index in range(standing.kept):
        if standing.kept_card[index] >= FIRST_POWER and standing.kept_round[index] < game.table.round:
            kinds |= game.setup.specs[standing.kept_card[index]].kind
    return kinds


cdef void lift_from_future(Game* game, int seat, int card) noexcept nogil:
    cdef Standing* standing = &game.table.standings[seat]
    cdef int index = 0
    while standing.kept_card[index] != card:  # the oldest copy comes first, and is due
        index += 1
    standing.kept -= 1
    memmove(&standing.kept_card[index], &standing.kept_card[index + 1], standing.kept - index)
    memmove(&standing.kept_round[index], &standing.kept_round[index + 1], standing.kept - index)
    game.hands[seat].future = due_power_cards(game, seat)
    refresh_ready(&game.hands[seat])


cdef int refuse_recall(const View* view, int card) noexcept nogil:
    if not has_drawn(view.table, view.seat):
        return OWN_TURN_ONLY
    if card > JOKER or not view.setup.specs[card].junk or not due_copies(view.table, view.seat, card):
        return NOT_HELD
    if view.table.recalled_faces & view.setup.specs[card].face:  # keeps each rank count in its nibble
        return NOT_HELD
    return LEGAL


cdef void recall(Game* game, int seat, int card) noexcept nogil:
    lift_from_future(game, seat, card)
    give_openly(game, seat, card)
    game.table.recalled_faces |= game.setup.specs[card].face
    game.table.seats[seat].future_jokers += card == JOKER
    if game.audit != NULL:
        game.audit.recalled[card] += 1
    note(game, RECALLED, seat, card, 0)
