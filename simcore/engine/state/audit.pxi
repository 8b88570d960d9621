# The checked mode: every card is accounted for after each turn, and every move is put to the rules.

cpdef enum Fault:
    NO_FAULT, CARD_MISCOUNTED, HAND_MISCOUNTED, ILLEGAL_MOVE, PEEKED, STALE_HARM


cdef struct Audit:
    int fault
    int64_t counts  # times that all cards were counted
    int64_t peek_checks
    Game* rearranged  # not NULL: repeat each decision with the hidden cards moved about
    uint8_t melded[CARDS]
    uint8_t sent[CARDS]  # to the future, this round
    uint8_t recalled[CARDS]  # copies from the future that joined this round


cdef void start_audit(Audit* audit) noexcept nogil:
    memset(audit.melded, 0, CARDS)
    memset(audit.sent, 0, CARDS)
    memset(audit.recalled, 0, CARDS)


cdef inline void insist_on(Game* game, bint truth, int fault) noexcept nogil:
    if not truth and not game.audit.fault:
        game.audit.fault = fault


cdef void count_cards(Game* game) noexcept nogil:
    cdef const Table* table = &game.table
    cdef int found[CARDS]
    cdef int card, seat, index
    for card in range(CARDS):
        found[card] = table.pile[card] + game.audit.melded[card] + game.audit.sent[card]
        for seat in range(game.setup.players):
            found[card] += game.hands[seat].count[card]
    for index in range(table.deck_size):
        found[game.deck[index]] += 1
    for index in range(table.placed_count):
        found[table.placed[index].card] += not table.placed[index].from_future
    for index in range(table.discard_count):
        found[table.discards[index]] += 1
    for card in range(CARDS):
        insist_on(game, found[card] == game.setup.copies[card] + game.audit.recalled[card], CARD_MISCOUNTED)
    insist_on(game, game.stacked + game.sunk <= table.deck_size, CARD_MISCOUNTED)
    if game.setup.reacts:
        recount_melds(game)
    if game.setup.orders_pile:
        recount_pile(game)
    for seat in range(game.setup.players):
        recount_hand(game, seat)
    game.audit.counts += 1


cdef void recount_melds(Game* game) noexcept nogil:
    cdef uint8_t counts[CARDS]
    cdef int index
    memset(counts, 0, CARDS)
    for index in range(game.table.melded_count):
        counts[game.table.melded[index].card] += 1
    insist_on(game, memcmp(counts, game.audit.melded, CARDS) == 0, CARD_MISCOUNTED)


cdef void recount_pile(Game* game) noexcept nogil:
    """The Power pile in its order must be the one that is counted."""
    cdef uint8_t counts[CARDS]
    cdef int index
    memset(counts, 0, CARDS)
    for index in range(game.table.pile_size):
        counts[game.table.pile_order[index]] += 1
    insist_on(game, memcmp(counts, game.table.pile, CARDS) == 0, CARD_MISCOUNTED)


cdef void recount_hand(Game* game, int seat) noexcept nogil:
    """The masks and sums that a hand keeps as it goes must match its cards."""
    cdef const Hand* hand = &game.hands[seat]
    cdef Hand rebuilt
    cdef int card, _copy, size = 0
    empty_hand(&rebuilt, hand.allowed, hand.future)
    for card in range(CARDS):
        for _copy in range(hand.count[card]):
            add_card(game.setup, &rebuilt, card)
            size += 1
    insist_on(
        game,
        size == game.table.seats[seat].size
        and rebuilt.kinds == hand.kinds and rebuilt.ready == hand.ready
        and rebuilt.faces == hand.faces and rebuilt.ranks == hand.ranks
        and rebuilt.junk == hand.junk and rebuilt.points == hand.points,
        HAND_MISCOUNTED,
    )
