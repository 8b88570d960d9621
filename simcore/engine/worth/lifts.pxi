# Every blind lift from the deck is a randomised experiment: this card came, and a regular one might have.
#
# A seat's surplus of a kind is the copies that it lifted, less the copies that its regular lifts stand for: each
# stands for (copies in the deck) / (regular cards in the deck). The mean is zero whatever the players do. Only
# 1 / (regular cards) is summed at a lift; a copy is charged what those sums grew by while it lay in the deck.

cdef struct DealtHand:
    int size
    uint8_t kinds[MAX_KINDS]  # ascending
    uint8_t copies[MAX_KINDS]


cdef struct RoundLifts:
    int64_t totals[MAX_SEATS]  # before the deal
    DealtHand hands[MAX_SEATS]
    double lifted[MAX_KINDS]
    double surplus[MAX_SEATS][MAX_KINDS]


cdef struct Lifts:
    RoundLifts* rounds
    RoundLifts* now
    int regular_cards  # in the deck
    double copies[MAX_KINDS]  # in the deck
    double regular_lifts[MAX_SEATS]  # each counting 1 / `regular_cards`
    int64_t moved[MAX_KINDS]  # points, by the end of the last round


cdef void start_lifts(Game* game) noexcept nogil:
    """Once the round's deck is in place."""
    cdef Lifts* lifts = game.lifts
    cdef int seat, kinds = game.setup.kinds
    lifts.now = &lifts.rounds[game.table.round - 1]
    memset(lifts.now.lifted, 0, kinds * sizeof(double))
    for seat in range(game.setup.players):
        lifts.now.totals[seat] = total_of(&game.table, seat)
        memset(lifts.now.surplus[seat], 0, kinds * sizeof(double))
    count_deck(game)


cdef void count_deck(Game* game) noexcept nogil:
    """The part of a new deck that is in no order. The old one must be empty, or closed."""
    cdef Lifts* lifts = game.lifts
    cdef int index
    memset(lifts.regular_lifts, 0, sizeof(lifts.regular_lifts))
    memset(lifts.copies, 0, game.setup.kinds * sizeof(double))
    lifts.regular_cards = 0
    for index in range(game.sunk, game.table.deck_size - game.stacked):
        if game.deck[index] < FIRST_KIND:
            lifts.regular_cards += 1
        else:
            lifts.copies[game.deck[index] - FIRST_KIND] += 1


cdef void count_lift(Game* game, int seat, int card) noexcept nogil:
    cdef Lifts* lifts = game.lifts
    cdef int other, kind = card - FIRST_KIND
    if kind < 0:
        lifts.regular_lifts[seat] += 1.0 / lifts.regular_cards
        lifts.regular_cards -= 1
        return
    lifts.copies[kind] -= 1
    for other in range(game.setup.players):
        lifts.now.surplus[other][kind] -= lifts.regular_lifts[other]
    if lifts.regular_cards:  # or there is nothing to set it against
        lifts.now.surplus[seat][kind] += 1
        lifts.now.lifted[kind] += 1


cdef void close_deck(Game* game) noexcept nogil:
    """Charges the copies that nobody lifted."""
    cdef Lifts* lifts = game.lifts
    cdef int seat, kind
    for seat in range(game.setup.players):
        for kind in range(game.setup.kinds):
            lifts.now.surplus[seat][kind] -= lifts.copies[kind] * lifts.regular_lifts[seat]


cdef void note_hands(Game* game) noexcept nogil:
    """While all are of one size, so that no seat's advantage is taken for its cards'."""
    cdef DealtHand* hand
    cdef KindSet kinds
    cdef int seat, card
    for seat in range(game.setup.players):
        hand, kinds = &game.lifts.now.hands[seat], game.hands[seat].kinds
        hand.size = 0
        while kinds:
            card = pop_card(&kinds)
            hand.kinds[hand.size], hand.copies[hand.size] = card - FIRST_KIND, game.hands[seat].count[card]
            hand.size += 1
