# A round's beginning and end.

cdef void clear_table(Game* game, uint64_t key, int first_seat) noexcept nogil:
    """Empty hands and a full deck, for the round that `table.round` names."""
    cdef Table* table = &game.table
    cdef const Setup* setup = game.setup
    cdef int seat
    memset(table.seats, 0, <char*>&table.melds.melds[0] - <char*>&table.seats[0])
    table.first_seat = table.turn = first_seat
    table.ending = UNFINISHED
    table.ended_by = table.first_down = table.frenzy_victim = table.follower = NOBODY
    table.deck_size = setup.deck_size
    memcpy(game.deck, setup.deck, setup.deck_size)
    game.stacked = game.laying.count = 0
    game.deck_luck.state = subkey(key, DECK_STREAM)
    game.priority_luck.state = subkey(key, PRIORITY_STREAM)
    for seat in range(setup.players):
        table.seats[seat].ticking = table.seats[seat].grudge = NOBODY
        game.seat_luck[seat].state = subkey(key, SEAT_STREAM + seat)
        empty_hand(&game.hands[seat], setup.allowed[seat] & ~setup.banned[seat], due_power_cards(game, seat))
    if game.memory != NULL:
        memset(game.memory.known, 0, sizeof(game.memory.known))
    if game.audit != NULL:
        start_audit(game.audit)


cdef void deal(Game* game) noexcept nogil:
    """Seat by seat from seat 1, whoever goes first, so that variants of a game get the same hands."""
    cdef int seat
    for seat in range(game.setup.players):
        deal_to(game, seat, game.setup.hand_size)
    deal_to(game, game.table.first_seat, 2)
    game.table.first_draw_dealt = True
    open_window(&game.table, DEALT)


cdef inline void deal_to(Game* game, int seat, int cards) noexcept nogil:
    """`lift_from_deck` and `give` in one tight loop: most of a round's cards arrive this way."""
    cdef const CardSpec* specs = game.setup.specs
    cdef Tally* tally = game.tally
    cdef Hand* hand = &game.hands[seat]
    cdef Stream luck = game.deck_luck
    cdef KindSet kinds = hand.kinds
    cdef uint64_t faces = hand.faces, ranks = hand.ranks
    cdef int size, index, card, junk = hand.junk, worth = hand.worth, first = game.table.deck_size
    for size in range(first, first - cards, -1):
        index = below(&luck, size)
        card = game.deck[index]
        game.deck[index], game.deck[size - 1] = game.deck[size - 1], card
        kinds |= specs[card].kind
        faces |= specs[card].face
        ranks += specs[card].rank_unit
        junk += specs[card].junk
        worth += specs[card].worth
        hand.count[card] += 1
        hand.arrived[card] = 0
        tally.dealt[card] += 1
        tally.held[card] |= 1 << seat
    hand.kinds, hand.faces, hand.ranks, hand.junk, hand.worth = kinds, faces, ranks, junk, worth
    refresh_ready(hand)
    game.deck_luck = luck
    game.table.deck_size -= cards
    game.table.seats[seat].size += cards
    for size in range(first, first - cards if rarely(game.log != NULL) else first, -1):
        note(game, CARD_DEALT, seat, game.deck[size - 1], 0)


cdef inline bint may_shaft(const Game* game, int seat) noexcept nogil:
    cdef const Hand* hand = &game.hands[seat]
    if hand.faces or hand.kinds & game.setup.faceeaters or game.table.phase != DEALT or game.table.clock:
        return False
    return not hand.junk or game.setup.rulings.shafting_allows_jokers


cdef void shaft(Game* game, int seat) noexcept nogil:
    note(game, SHAFTED, seat, NO_CARD, 0)
    end_round(game, SHAFTING, seat)


cdef void end_round(Game* game, int ending, int seat) noexcept nogil:
    game.table.ending, game.table.ended_by = ending, seat
    note(game, ROUND_OVER, seat, NO_CARD, ending)
    if ending == EXTINCTION:
        game.table.phase = SCORED_OUT
    elif ending == STALLED:
        score_hands(game)
    else:
        award_bonus(game, seat, game.setup.shafting_bonus if ending == SHAFTING else game.setup.going_out_bonus)
        open_window(&game.table, ESCAPING)


cdef void score_hands(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef int64_t pool = 0
    cdef int seat
    for seat in range(game.setup.players):
        pool += game.hands[seat].worth
    for seat in range(game.setup.players):
        if seat == table.ended_by or table.seats[seat].escaped and table.ending != STALLED:
            continue
        if table.ending == TERMINATOR and not table.seats[seat].shielded:
            score(game, seat, pool, FROM_TERMINATOR, table.terminator_card)
        else:
            score_hand(game, seat)
    open_window(table, AFTER_SCORING if game.setup.rulings.soul_snatcher == SNATCH_AFTER_SCORING else SCORED_OUT)


cdef inline void score_hand(Game* game, int seat) noexcept nogil:
    cdef const Hand* hand = &game.hands[seat]
    cdef int card, points, faceeaters = 0
    for card in range(JOKER, FIRST_POWER):
        points = hand.count[card] * game.setup.specs[card].worth
        game.tally.points[card] += points
        faceeaters += 0 if card == JOKER else points
    score(game, seat, hand.worth - faceeaters, FROM_HAND, NO_CARD)
    score(game, seat, faceeaters, FROM_FACEEATERS, NO_CARD)
