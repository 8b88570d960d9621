# Cards that an effect moves: which leave a hand, and how they reach another.

cdef inline int sort_meant(const Scope* scope, int sort) noexcept nogil:
    """With what was named filled in. No card is of rank 0."""
    if sort == SORT_NAMED_RANK:
        return OF_RANK + scope.rank
    return (scope.named or OF_RANK) if sort == SORT_NAMED_CARD else sort


cdef inline uint64_t faces_of_sort(int sort) noexcept nogil:
    if OF_RANK <= sort < OF_COLOUR:
        return faces_of_rank(sort - OF_RANK)
    if OF_COLOUR <= sort < OF_FACES:
        return EACH_RANK << (sort - OF_COLOUR)
    if sort == OF_FACES:
        return faces_of_rank(ACE - 3) | faces_of_rank(ACE - 2) | faces_of_rank(ACE - 1)
    return bits_if(faces_of(EACH_RANK), sort <= SORT_REGULAR)


cdef inline bint is_a_colour(int sort) noexcept nogil:
    """Rank counts say nothing of one."""
    return OF_COLOUR <= sort < OF_FACES


cdef inline bint is_of_sort(const Setup* setup, int card, int sort) noexcept nogil:
    if sort >= OF_RANK:
        return card == sort if sort >= FIRST_KIND else setup.specs[card].face & faces_of_sort(sort) != 0
    if sort == SORT_ANY or sort == SORT_REGULAR:
        return sort == SORT_ANY or card < FIRST_KIND
    if sort == SORT_JOKER:
        return card == JOKER and setup.specs[card].junk
    return (setup.specs[card].kind & (setup.faceeaters if sort == SORT_FACEEATER else setup.powers)) != 0


cdef int cards_of_sort(const Setup* setup, const Hand* hand, int sort) noexcept nogil:
    cdef KindSet kinds = hand.kinds
    cdef uint64_t faces = faces_of_sort(sort), of_a_colour = bits_if(faces & hand.faces, is_a_colour(sort))
    cdef int card, count = 0 if is_a_colour(sort) else sum_ranks(hand.ranks & faces)
    while of_a_colour:
        count += hand.count[pop_bit(&of_a_colour)]
    while kinds:
        card = pop_card(&kinds)
        count += hand.count[card] * is_of_sort(setup, card, sort)
    return count


cdef int card_at_random(Game* game, const Hand* hand, int sort, int held) noexcept nogil:
    cdef uint64_t faces = hand.faces & faces_of_sort(sort)
    cdef KindSet kinds = hand.kinds
    cdef int card = NO_CARD, left = below(&game.table_luck, held)
    while left >= 0:
        card = pop_bit(&faces) if faces else pop_card(&kinds)
        left -= hand.count[card] * is_of_sort(game.setup, card, sort)
    return card


cdef inline int picker_of(const SeatEffect* effect) noexcept nogil:
    if effect.picker != PICK_TAKER:
        return effect.seat
    return effect.sender if effect.other == NOBODY else effect.other


cdef int place_for(const Setup* setup, int card, int spot) noexcept nogil:
    if spot == SPOT_PILE:
        return DISCARDS if setup.specs[card].junk else POWER_PILE
    if spot == SPOT_DECK_TOP or spot == SPOT_DECK_BOTTOM:
        return DECK_TOP if spot == SPOT_DECK_TOP else DECK_BOTTOM
    return DECK if spot == SPOT_DECK else HAND


cdef int pick_card(Game* game, const SeatEffect* effect) noexcept nogil:
    """The next card to leave the hand that an effect falls on, or NO_CARD."""
    cdef int held = cards_of_sort(game.setup, &game.hands[effect.seat], effect.sort)
    cdef int picker = picker_of(effect), question = WHICH_TO_GIVE
    cdef Decision decision
    if effect.sort >= OF_RANK:
        forget_glimpses(game, effect.seat, effect.sort)
    if not held:
        return NO_CARD
    if picker != effect.seat:
        question = WHICH_TO_TAKE
        show_hand(game, effect.seat, picker)
        count_as_held(game, picker, game.hands[effect.seat].kinds)
    decision.shown, decision.detail = &game.hands[effect.seat], effect.other
    if effect.picker == PICK_RANDOM:  # nobody's choice, but a situation may say how the luck falls
        question = WHICH_BY_LUCK
    if ask(game, &decision, question, picker, effect.sort):
        return decision.choice
    return card_at_random(game, decision.shown, effect.sort, held)


cdef void hand_on_cards(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    """They go face down, and arrive once `land_in_order` has been through the rest of a pass."""
    cdef Transit* transit = &game.transit
    cdef int _index, card
    for _index in range(effect.cards if effect.other != effect.seat else 0):
        card = pick_card(game, effect)
        if card == NO_CARD:
            return
        take_unseen(game, effect.seat, card, effect.other)
        transit.cards[transit.count] = card
        transit.givers[transit.count], transit.takers[transit.count] = effect.seat, effect.other
        transit.count += 1
        game.moved += 1
        tell(game, MOVED, effect.seat, card, HAND, effect.other, effect.card, 0)


cdef void deliver(Game* game) noexcept nogil:
    cdef Transit* transit = &game.transit
    cdef int index
    for index in range(transit.count):
        give(game, transit.takers[index], transit.cards[index])
        if game.memory != NULL:
            game.memory.known[transit.givers[index]][transit.takers[index]][transit.cards[index]] += 1
    transit.count = 0


cdef void forget_glimpses(Game* game, int seat, int sort) noexcept nogil:
    """Of a rank or a card that has been asked for aloud, and may now be gone."""
    cdef int observer
    for observer in range(game.setup.players):
        game.glimpses[observer][seat].ranks &= ~bits_if(faces_of_sort(sort), not is_a_colour(sort))
        game.glimpses[observer][seat].kinds &= ~game.setup.specs[sort].kind
