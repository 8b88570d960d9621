# Cards entering and leaving hands. Branch-free, because the next card's sort cannot be predicted.

cdef inline void empty_hand(Hand* hand, KindSet allowed, KindSet future) noexcept nogil:
    cdef int line
    hand.kinds = 0
    hand.future = future
    hand.allowed = allowed
    hand.ready = future & allowed
    hand.faces = hand.ranks = 0
    hand.junk = hand.points = 0
    for line in range(CARDS // 64):  # in one piece, compilers pick a string instruction that is slow to start
        memset(&hand.count[64 * line], 0, 64)


cdef inline void add_card(const Setup* setup, Hand* hand, int card) noexcept nogil:
    cdef const CardSpec* spec = &setup.specs[card]
    hand.kinds |= spec.kind
    hand.ready |= spec.kind & hand.allowed
    hand.faces |= spec.face
    hand.ranks += spec.rank_unit
    hand.junk += spec.junk
    hand.points += spec.points_in_hand
    hand.count[card] += 1


cdef inline void refresh_ready(Hand* hand) noexcept nogil:
    hand.ready = (hand.kinds | hand.future) & hand.allowed


cdef inline void give(Game* game, int seat, int card) noexcept nogil:
    add_card(game.setup, &game.hands[seat], card)
    game.hands[seat].arrived[card] = game.table.clock
    game.table.seats[seat].size += 1
    game.tally.held[card] |= 1 << seat


cdef inline void give_openly(Game* game, int seat, int card) noexcept nogil:
    cdef int observer
    give(game, seat, card)
    if rarely(game.memory != NULL):
        for observer in range(game.setup.players):
            game.memory.known[observer][seat][card] += 1


cdef inline void take(Game* game, int seat, int card) noexcept nogil:
    """Face up."""
    cdef Hand* hand = &game.hands[seat]
    cdef const CardSpec* spec = &game.setup.specs[card]
    cdef bint was_last = hand.count[card] == 1
    if card < FIRST_KIND:
        hand.faces ^= bits_if(spec.face, was_last)
        hand.ranks -= spec.rank_unit
    else:
        hand.kinds ^= kinds_if(spec.kind, was_last)
        refresh_ready(hand)
    hand.junk -= spec.junk
    hand.points -= spec.points_in_hand
    game.table.seats[seat].size -= 1
    hand.count[card] -= 1
    if rarely(game.memory != NULL):
        forget(game, seat, card)


cdef void forget(Game* game, int seat, int card) noexcept nogil:
    cdef int observer
    for observer in range(game.setup.players):
        if game.memory.known[observer][seat][card]:
            game.memory.known[observer][seat][card] -= 1


cdef void take_unseen(Game* game, int seat, int card, int receiver) noexcept nogil:
    """Others no longer know which of the cards that they had seen are still there."""
    cdef int observer
    take(game, seat, card)
    for observer in range(game.setup.players if game.memory != NULL else 0):
        if observer != receiver:
            memset(game.memory.known[observer][seat], 0, CARDS)


cdef void show_hand(Game* game, int seat, int observer) noexcept nogil:
    if game.memory != NULL:
        memcpy(game.memory.known[observer][seat], game.hands[seat].count, CARDS)


cdef void move_card(Game* game, int card, int from_seat, int place, int to_seat, int cause) noexcept nogil:
    """A Power Card's doing. With no `from_seat`, the caller has already lifted the card."""
    if from_seat != NOBODY:
        take(game, from_seat, card)
    put_card(game, card, place, to_seat)
    game.moved += 1
    tell(game, MOVED, from_seat, card, place, to_seat, cause, 0)


cdef inline void put_card(Game* game, int card, int place, int to_seat) noexcept nogil:
    if place == HAND:
        give_openly(game, to_seat, card)
    elif place == DISCARDS:
        put_on_discards(&game.table, card)
    elif place == POWER_PILE:
        put_on_pile(game, card)
    elif place == FUTURE:
        keep_for_future(game, to_seat, card)
    else:
        put_in_deck(game, card, place)


cdef void swap_hands(Game* game, int seat, int other) noexcept nogil:
    cdef Hand mine = game.hands[seat], theirs = game.hands[other]
    cdef uint8_t known[CARDS]
    cdef int observer
    cdef Seat* seats = game.table.seats
    adopt_hand(game, seat, &theirs)
    adopt_hand(game, other, &mine)
    seats[seat].size, seats[other].size = seats[other].size, seats[seat].size
    game.moved += seats[seat].size + seats[other].size
    seats[seat].future_jokers = seats[other].future_jokers = 0
    for observer in range(game.setup.players):
        seats[observer].peeked &= ~(1 << seat | 1 << other)
    if game.memory != NULL:
        for observer in range(game.setup.players):
            memcpy(known, game.memory.known[observer][seat], CARDS)
            memcpy(game.memory.known[observer][seat], game.memory.known[observer][other], CARDS)
            memcpy(game.memory.known[observer][other], known, CARDS)
        show_hand(game, other, seat)
        show_hand(game, seat, other)
    note(game, HANDS_SWAPPED, seat, NO_CARD, other)


cdef void adopt_hand(Game* game, int seat, Hand* cards) noexcept nogil:
    cdef KindSet kinds = cards.kinds
    cards.future = game.hands[seat].future
    cards.allowed = game.hands[seat].allowed
    refresh_ready(cards)
    count_as_held(game, seat, kinds)
    while kinds:
        cards.arrived[pop_card(&kinds)] = game.table.clock
    game.hands[seat] = cards[0]


cdef inline int usable_jokers(const Hand* hand) noexcept nogil:
    return hand.count[JOKER] * <int>(hand.allowed & 1)


cdef inline bint is_faceeater(const Setup* setup, int card) noexcept nogil:
    return (setup.specs[card].kind & setup.faceeaters) != 0


cdef inline int worst_faceeater(const Setup* setup, const Hand* hand) noexcept nogil:
    cdef KindSet kinds = hand.kinds & setup.faceeaters
    cdef int card, worst = NO_CARD
    while kinds:
        card = pop_card(&kinds)
        if setup.specs[card].points_in_hand >= setup.specs[worst].points_in_hand:
            worst = card
    return worst


cdef inline View with_card(const View* view, Hand* hand, int card) noexcept nogil:
    """The view that the seat would have with one more card; `hand` is the room for it."""
    cdef View other = view[0]
    hand[0] = view.hand[0]
    add_card(view.setup, hand, card)
    hand.arrived[card] = view.table.clock
    other.hand = hand
    return other
