# Deals that follow another deck's as closely as a fair shuffle can, so that a changed deck is still compared on
# much the same hands. The other deck is drawn from as it would be in its own game, and its card is taken with the
# highest chance that leaves every card of this deck equally likely: a maximal coupling.

cdef struct Pairing:
    Stream luck
    int size
    uint8_t deck[MAX_DECK]
    int theirs[CARDS]  # copies left in each deck; NO_CARD stands for those that only theirs has
    int ours[CARDS]


cdef void start_pairing(Pairing* pairing, const Setup* setup, uint64_t key) noexcept nogil:
    cdef int index
    pairing.luck.state, pairing.size = subkey(key, PAIRING_STREAM), setup.paired_size
    memcpy(pairing.deck, setup.paired_deck, pairing.size)
    for index in range(CARDS):
        pairing.theirs[index], pairing.ours[index] = 0, setup.copies[index]
    for index in range(pairing.size):
        pairing.theirs[pairing.deck[index]] += 1


cdef int place_of_paired_card(Game* game) noexcept nogil:
    cdef Pairing* pairing = game.pairing
    cdef int ours = game.table.deck_size, theirs = pairing.size
    cdef int index = below(&game.deck_luck, theirs), offered = pairing.deck[index], card = offered
    if below(&pairing.luck, pairing.theirs[card] * ours) >= pairing.ours[card] * theirs:
        card = card_in_excess(pairing, ours)
    pairing.size -= 1
    pairing.deck[index] = pairing.deck[pairing.size]
    pairing.theirs[offered] -= 1
    pairing.ours[card] -= 1
    return <uint8_t*>memchr(game.deck, card, ours) - game.deck


cdef int card_in_excess(Pairing* pairing, int ours) noexcept nogil:
    """Each card by how much likelier it is in this deck than in theirs."""
    cdef int card, excess, chosen = NO_CARD, seen = 0
    for card in range(CARDS):
        excess = pairing.ours[card] * pairing.size - pairing.theirs[card] * ours
        if excess > 0:
            seen += excess
            chosen = card if below(&pairing.luck, seen) < excess else chosen
    return chosen
