# Dealing out the cards that a seat cannot see, in keeping with what it has seen.

cdef enum:
    REDEALS = 24  # tries at a hand that could make the laying just announced
    REDRAWS = 6  # tries at a card that its holder would not have got rid of


cdef inline int known_copies(const Game* game, int observer, int owner, int card) noexcept nogil:
    return game.memory.known[observer][owner][card] if game.memory != NULL else 0


cdef int gather_unseen(const Game* game, int seat, uint8_t* unseen) noexcept nogil:
    """In card order, so that where each one really is leaves no trace. The seat could count the same
    cards by taking all that it has seen from the full deck."""
    cdef int copies[CARDS]
    cdef int card, other, index, count = 0
    memset(copies, 0, sizeof(copies))
    for index in range(game.table.deck_size):
        copies[game.deck[index]] += 1
    for card in range(FIRST_KIND + game.setup.kinds):
        for other in range(game.setup.players):
            if other != seat:
                copies[card] += game.hands[other].count[card] - known_copies(game, seat, other, card)
        for index in range(copies[card]):
            unseen[count] = card
            count += 1
    return count


cdef void blind_copy(Game* blind, const Game* game, int seat) noexcept nogil:
    """The game with all that the seat cannot see taken out of the hands and put in the deck."""
    cdef Hand* hand
    cdef int other, card, _copy
    copy_game(blind, game)
    lose_order(blind)
    blind.table.deck_size = gather_unseen(game, seat, blind.deck)
    for other in range(game.setup.players):
        blind.views[other].policy = &game.setup.playout_policies[seat]
        hand = &blind.hands[other]
        if other != seat or not knows_of_ban(game, seat):
            hand.allowed = game.setup.allowed[other]
        if other == seat:
            continue
        blind.table.seats[other].peeked = 0
        empty_hand(hand, hand.allowed, hand.future)
        memset(hand.arrived, 0, sizeof(hand.arrived))
        blind.table.seats[other].size = 0
        for card in range(FIRST_KIND + game.setup.kinds):
            for _copy in range(known_copies(game, seat, other, card)):
                give(blind, other, card)
    blind.table.passed = seats_ahead(game, game.table.turn, seat)
    if game.table.step_count:
        other = game.table.next_seat[game.table.steps[game.table.step_count - 1].seat]
        blind.table.answer_passed = seats_ahead(game, other, seat)
    if game.table.turn != seat:
        blind.laying.count = 0


cdef inline bint knows_of_ban(const Game* game, int seat) noexcept nogil:
    """Only once it has held the card in this round, so that up to then the game is the one without the ban."""
    cdef KindSet banned = game.setup.banned[seat]
    return banned != 0 and game.tally.held[pop_card(&banned)] >> seat & 1


cdef int seats_ahead(const Game* game, int first, int seat) noexcept nogil:
    """Those asked before `seat`. The table's own marks would show who had a card to think about."""
    cdef int seats = 0
    while first != seat and not game.setup.rulings.priority_is_random:
        seats |= 1 << first
        first = game.table.next_seat[first]
    return seats


cdef void imagine(Game* world, const Game* blind, const View* view) noexcept nogil:
    """One way that the hidden cards could lie. The seat in turn goes first: most is known of its hand."""
    cdef const Table* table = view.table
    cdef int other, turn = table.turn, _try
    cdef bint is_laying = turn != view.seat and (table.phase == JOKER_SHOWN or table.phase == SETTING_DOWN)
    for _try in range(REDEALS):
        copy_game(world, blind)
        world.deck_luck.state = next_word(view.luck)
        if table.phase == JOKER_SHOWN and is_laying and not world.hands[turn].count[JOKER]:
            deal_a_joker(world, turn, table.seats[turn].size)
        fill_hand(world, view, turn)
        if not is_laying or find_laying(&world.views[turn], &world.laying):
            break
        world.laying.count = 0
    world.table_luck.state = next_word(view.luck)
    world.dice_luck.state = subkey(world.table_luck.state, DICE_STREAM)
    for other in range(view.setup.players):
        fill_hand(world, view, other)
        world.seat_luck[other].state = next_word(view.luck)


cdef void deal_a_joker(Game* world, int seat, int size) noexcept nogil:
    cdef int index
    for index in range(world.table.deck_size if world.table.seats[seat].size < size else 0):
        if world.deck[index] == JOKER:
            deal_from(world, seat, index)
            return


cdef inline void deal_from(Game* world, int seat, int index) noexcept nogil:
    give(world, seat, world.deck[index])
    world.table.deck_size -= 1
    world.deck[index] = world.deck[world.table.deck_size]


cdef void fill_hand(Game* world, const View* view, int seat) noexcept nogil:
    cdef const Table* table = view.table
    cdef bint going_out = table.phase == GOING_OUT and seat == table.turn
    cdef int index = 0, _try
    while world.table.seats[seat].size < table.seats[seat].size:
        for _try in range(REDRAWS):
            index = below(&world.deck_luck, world.table.deck_size)
            if not would_be_gone(view, seat, world.deck[index]):
                break
        while going_out and world.hands[seat].junk and view.setup.specs[world.deck[index]].junk:
            index = below(&world.deck_luck, world.table.deck_size)
        deal_from(world, seat, index)


cdef inline bint would_be_gone(const View* view, int seat, int card) noexcept nogil:
    """Whether a player like this one would have played or shed the card by now."""
    cdef const Seat* other = &view.table.seats[seat]
    cdef const KindSet* timed = view.policy.timed
    cdef KindSet kind = view.setup.specs[card].kind
    if other.down and view.table.phase != JOKER_SHOWN and view.setup.specs[card].junk:
        return card_plays(view.setup, &view.table.melds, card) or is_faceeater(view.setup, card)
    if other.lobotomized or other.gas or view.table.phase == DEALT:
        return False
    cdef KindSet due = timed[TIMING_AT_ONCE] | kinds_if(timed[TIMING_OWN_TURN], other.turns)
    return (kind & view.setup.spent_readily & due) != 0
