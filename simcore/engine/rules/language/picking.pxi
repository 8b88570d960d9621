# Cards that an effect moves: which leave a hand, and how they reach another.

cdef inline bint is_of_sort(const Setup* setup, int card, int sort) noexcept nogil:
    if sort == SORT_ANY or sort == SORT_REGULAR:
        return sort == SORT_ANY or card < FIRST_KIND
    if sort == SORT_JOKER:
        return card == JOKER and setup.specs[card].junk
    return (setup.specs[card].kind & (setup.faceeaters if sort == SORT_FACEEATER else setup.powers)) != 0


cdef int cards_of_sort(const Setup* setup, const Hand* hand, int sort) noexcept nogil:
    cdef KindSet kinds = hand.kinds
    cdef int card, count = sum_ranks(hand.ranks) if sort <= SORT_REGULAR else 0
    while kinds:
        card = pop_card(&kinds)
        count += hand.count[card] * is_of_sort(setup, card, sort)
    return count


cdef int card_at_random(Game* game, int seat, int sort, int held) noexcept nogil:
    cdef const Hand* hand = &game.hands[seat]
    cdef uint64_t faces = bits_if(hand.faces, sort <= SORT_REGULAR)
    cdef KindSet kinds = hand.kinds
    cdef int card = NO_CARD, left = below(&game.table_luck, held)
    while left >= 0:
        card = pop_bit(&faces) if faces else pop_card(&kinds)
        left -= hand.count[card] * is_of_sort(game.setup, card, sort)
    return card


cdef int pick_card(Game* game, const Share* share) noexcept nogil:
    """The next card to leave the hand that a share falls on, or NO_CARD."""
    cdef int held = cards_of_sort(game.setup, &game.hands[share.seat], share.sort)
    cdef int picker = share.seat, question = WHICH_TO_GIVE
    cdef Decision decision
    if not held:
        return NO_CARD
    if share.picker == PICK_TAKER:
        picker = share.sender if share.other == NOBODY else share.other
    if picker != share.seat:
        question = WHICH_TO_TAKE
        show_hand(game, share.seat, picker)
        count_as_held(game, picker, game.hands[share.seat].kinds)
    decision.shown, decision.detail = &game.hands[share.seat], share.other
    if share.picker == PICK_RANDOM:  # nobody's choice, but a situation may say how the luck falls
        question = WHICH_BY_LUCK
    if ask(game, &decision, question, picker, share.sort):
        return decision.choice
    return card_at_random(game, share.seat, share.sort, held)


cdef void hand_on_cards(Game* game, const Share* share, Hit* hit) noexcept nogil:
    """They go face down, and arrive once `land_in_order` has been through the rest of a pass."""
    cdef Transit* transit = &game.transit
    cdef int _index, card
    for _index in range(share.cards if share.other != share.seat else 0):
        card = pick_card(game, share)
        if card == NO_CARD:
            return
        take_unseen(game, share.seat, card, share.other)
        transit.cards[transit.count] = card
        transit.givers[transit.count], transit.takers[transit.count] = share.seat, share.other
        transit.count += 1
        tell(game, MOVED, share.seat, card, HAND, share.other, share.card, 0)


cdef void deliver(Game* game) noexcept nogil:
    cdef Transit* transit = &game.transit
    cdef int index
    for index in range(transit.count):
        give(game, transit.takers[index], transit.cards[index])
        if game.memory != NULL:
            game.memory.known[transit.givers[index]][transit.takers[index]][transit.cards[index]] += 1
    transit.count = 0


cdef void land_in_order(Game* game, const Share* shares, int count) noexcept nogil:
    cdef int index
    for index in range(count):
        if shares[index].live:
            land(game, &shares[index])
        if game.transit.count and not (index + 1 < count and passes_on(&shares[index + 1])):
            deliver(game)
