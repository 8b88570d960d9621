# A round's beginning and end.

cdef void clear_table(Game* game, uint64_t key, int first_seat) noexcept nogil:
    """Empty hands and a full deck, for the round that `table.round` names."""
    cdef Table* table = &game.table
    cdef const Setup* setup = game.setup
    cdef int seat, index
    memset(&game.tally.held[FIRST_KIND], 0, setup.kinds)
    memset(table.seats, 0, <char*>&table.melds.melds[0] - <char*>&table.seats[0])
    table.first_seat = table.turn = first_seat
    table.ending, table.moments = UNFINISHED, setup.house_moments
    memcpy(table.next_seat, setup.clockwise, MAX_SEATS)
    table.ended_by = table.first_down = table.frenzy_victim = table.follower = NOBODY
    table.deck_size = setup.deck_size
    memcpy(game.deck, setup.deck, setup.deck_size)
    game.laying.count = 0
    if rarely(game.stacked | game.sunk):
        lose_order(game)
    game.deck_luck.state = subkey(key, DECK_STREAM)
    game.table_luck.state = subkey(key, TABLE_STREAM)
    game.dice_luck.state = subkey(key, DICE_STREAM)
    for seat in range(setup.players):
        table.seats[seat].ticking = table.seats[seat].grudge = NOBODY
        game.seat_luck[seat].state = subkey(key, SEAT_STREAM + seat)
        empty_hand(&game.hands[seat], setup.allowed[seat] & ~setup.banned[seat], due_power_cards(game, seat))
        for index in range(table.standings[seat].kept):
            game.tally.held[table.standings[seat].kept_card[index]] |= 1 << seat
    if setup.truce_turns:
        refresh_guards(game)
    if game.pairing != NULL:
        start_pairing(game.pairing, setup, key)
    if game.lifts != NULL:
        start_lifts(game)
    if game.memory != NULL:
        memset(game.memory.known, 0, sizeof(game.memory.known))
    if game.audit != NULL:
        start_audit(game.audit)


cdef void deal(Game* game) noexcept nogil:
    """Seat by seat from seat 1, whoever goes first, so that variants of a game get the same hands."""
    cdef int seat
    if rarely(game.trajectory != NULL):
        deal_for_practice(game)
    for seat in range(game.setup.players):
        deal_to(game, seat, game.setup.hand_size - game.table.seats[seat].size)
    if game.lifts != NULL:
        note_hands(game)
    deal_to(game, game.table.first_seat, 2)
    game.table.first_draw_dealt = True
    open_window(&game.table, DEALT)


cdef inline void deal_to(Game* game, int seat, int cards) noexcept nogil:
    cdef int _index, card
    if game.pairing == NULL and game.log == NULL and game.lifts == NULL:
        deal_quickly(game, seat, cards)
        return
    for _index in range(cards):
        card = lift_from_deck(game, seat)
        give(game, seat, card)
        game.tally.dealt[card] += 1
        note(game, CARD_DEALT, seat, card, 0)


cdef inline void deal_quickly(Game* game, int seat, int cards) noexcept nogil:
    """`lift_from_deck` and `give` in one tight loop, for a deal that nothing watches: most cards arrive this way."""
    cdef const CardSpec* specs = game.setup.specs
    cdef Tally* tally = game.tally
    cdef Hand* hand = &game.hands[seat]
    cdef Stream luck = game.deck_luck
    cdef KindSet kinds = hand.kinds
    cdef uint64_t faces = hand.faces, ranks = hand.ranks
    cdef int size, index, card, junk = hand.junk, worth = hand.points, first = game.table.deck_size
    for size in range(first, first - cards, -1):
        index = below(&luck, size)
        card = game.deck[index]
        game.deck[index] = game.deck[size - 1]
        kinds |= specs[card].kind
        faces |= specs[card].face
        ranks += specs[card].rank_unit
        junk += specs[card].junk
        worth += specs[card].points_in_hand
        hand.count[card] += 1
        hand.arrived[card] = 0
        tally.dealt[card] += 1
        tally.held[card] |= 1 << seat
    hand.kinds, hand.faces, hand.ranks, hand.junk, hand.points = kinds, faces, ranks, junk, worth
    refresh_ready(hand)
    game.deck_luck = luck
    game.table.deck_size -= cards
    game.table.seats[seat].size += cards


cdef inline bint may_shaft(const Game* game, int seat) noexcept nogil:
    cdef const Hand* hand = &game.hands[seat]
    if hand.faces or hand.kinds & game.setup.faceeaters or game.table.phase != DEALT or game.table.clock:
        return False
    return (not hand.junk or game.setup.rulings.shafting_jokers_is_allowed) and not game.setup.turns_before_out


cdef void shaft(Game* game, int seat) noexcept nogil:
    note(game, SHAFTED, seat, NO_CARD, 0)
    end_round(game, SHAFTING, seat)


cdef void end_round(Game* game, int ending, int seat) noexcept nogil:
    if game.audit != NULL and ending != STALLED:
        insist_on(game, not is_too_early(&game.views[seat]), ILLEGAL_MOVE)
    game.table.ending, game.table.ended_by = ending, seat
    note(game, ROUND_OVER, seat, NO_CARD, ending)
    if ending == EXTINCTION:
        game.table.phase = SCORED_OUT
    elif ending == STALLED:
        score_hands(game)
    else:
        award_bonus(game, seat, game.setup.shafting_bonus if ending == SHAFTING else game.setup.going_out_bonus)
        open_window(&game.table, ESCAPING)
        watch_lead(game, seat)


cdef void score_hands(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef int64_t pool = 0
    cdef int64_t penalties[MAX_SEATS]
    cdef int seat
    for seat in range(game.setup.players):
        pool += points_in_hand(&game.views[seat], &game.hands[seat], seat)
    for seat in range(game.setup.players if table.ending == TERMINATOR else 0):
        penalties[seat] = number_now(game, table.terminator_card, NUMBER_PENALTY, pool, table.ended_by, seat)
    for seat in range(game.setup.players):
        if seat == table.ended_by or table.seats[seat].escaped and table.ending != STALLED:
            continue
        if table.ending == TERMINATOR and not table.seats[seat].shielded:
            score(game, seat, penalties[seat], FROM_TERMINATOR, table.terminator_card)
        else:
            score_hand(game, seat)
    watch_lead(game, table.ended_by)
    open_window(table, AFTER_SCORING)
    if not game.setup.rulings.soul_snatcher_is_after_scoring:
        close_round(game)


cdef void close_round(Game* game) noexcept nogil:
    game.table.phase = SCORED_OUT
    keep_rules(game, WHEN_ROUND_END, game.table.first_seat)
    if rarely(game.table.placed_count):
        set_cards_aside(&game.table)


cdef inline bint reaches_target(const Setup* setup, int64_t total) noexcept nogil:
    return 0 < setup.target_score <= total or total <= setup.target_score < 0


cdef inline bint is_game_over(const Setup* setup, const Table* table) noexcept nogil:
    cdef int seat
    for seat in range(setup.players if rarely(setup.target_score) else 0):
        if reaches_target(setup, total_of(table, seat)):
            return True
    return table.round == setup.rounds or table.ending == EXTINCTION


cdef inline void score_hand(Game* game, int seat) noexcept nogil:
    cdef const Hand* hand = &game.hands[seat]
    cdef KindSet counted = hand.kinds & game.setup.counted
    cdef int card, points, faceeaters = 0
    for card in range(JOKER, FIRST_POWER):
        points = points_of_copies(&game.views[seat], card, hand.count[card], seat, NULL)
        game.tally.points[card] += points
        faceeaters += 0 if card == JOKER else points
    while rarely(counted != 0):
        card = pop_card(&counted)
        game.tally.points[card] += abs(points_of_copies(&game.views[seat], card, hand.count[card], seat, NULL))
    score(game, seat, points_in_hand(&game.views[seat], hand, seat) - faceeaters, FROM_HAND, NO_CARD)
    score(game, seat, faceeaters, FROM_FACEEATERS, NO_CARD)
