# What a share does when it lands.

cdef void land(Game* game, const Share* share) noexcept nogil:
    cdef Table* table = &game.table
    cdef int action = share.action, seat = share.seat, card = share.card
    cdef Hit* hit = remember_hit(table, share)
    if action == TAKE_POINTS or action == ANNIHILATE or action == PROBE or action == GROUP_POINTS:
        hit.charged = land_points(game, share, salted_points(share))
    elif action == MINUS or action == TRUMP_MINUS:
        land_points(game, share, share.points)
    elif action == TAKE_CARDS:
        draw_cards(game, seat, share.cards, card)
    elif action == DISCARD:
        shed(game, share)
    elif action == ABDUCT:
        hit.charged = land_points(game, share, salted_points(share))
        skip(game, hit)
    elif action == COLLECT:
        collect_faceeaters(game, share)
    elif action == INVADE:
        if seat != share.sender:
            hit.charged = land_points(game, share, share.points)
        elif table.phase != STALLING:
            seize_turn(game, seat)
    elif action == PUG:
        hit.charged = land_points(game, share, salted_points(share))
        table.seats[seat].pug = PUG_LOSES_NEXT
        note(game, STATUS, seat, card, IS_PUGGED)
    elif action == CHICKEN:
        land_points(game, share, share.points)
        table.seats[seat].chicken_draws = share.cards
        note(game, STATUS, seat, card, IS_CHICKEN)
    elif action == AFFLICT or action == REAP or action == ADDICT:
        afflict(game, hit)
    elif action == LOBOTOMIZE:
        lobotomize(game, hit)
    elif action == GAS:
        gas(game, hit)
    elif action == SKIP:
        skip(game, hit)
    elif action == POSSESS:
        table.follower, table.possessed, table.owed_card = share.sender, seat, card
        show_hand(game, seat, share.sender)
        count_as_held(game, share.sender, game.hands[seat].kinds)
        note(game, HAND_SEEN, share.sender, NO_CARD, seat)
    elif action == SWAP_HANDS:
        swap_hands(game, share.sender, seat)
    elif action == SWAP_SCORES:
        hit.charged = total_of(table, share.sender) - total_of(table, seat)
        hand_over_points(game, share, hit.charged)
    elif action == FRENZY:
        table.frenzy_victim, table.frenzy_declarer = seat, share.sender
        note(game, STATUS, seat, card, IS_FRENZIED)
    elif action == STEAL_TURN:
        seize_turn(game, share.sender)
    elif action == STEAL_JOKER:
        steal_joker(game, share)
    elif action == STEAL_DISCARD:
        move_card(game, card, NOBODY, HAND, seat, share.stopper)
    elif action == LAST_CHANCE:
        last_chance(game, share)
    elif action == TERMINATE:
        terminate(game, share)
    elif action == VOID:
        end_round(game, EXTINCTION, seat)
    elif action == ZOMBIFY:
        table.zombifying = True
        note(game, STATUS, seat, card, IS_ZOMBIFYING)
    elif action == MUTATE:
        table.mutations += 1
        note(game, STATUS, seat, card, IS_MUTATING)
    elif action == REJUVENATE:
        rejuvenate(game, share)
    elif action == FUTURE_SHAFT:
        send_to_future(game, share)
    elif action == TIME_WARP:
        if table.steps[0].undo != NOBODY:  # not so when Reverse Polarity made it in answer
            warp_time(game, &table.steps[0])
    elif action == ESCAPE:
        escape(game, seat, card)
    elif action == IMMUNITY:
        make_immune(game, seat, card)
    elif action == CURE_DEATH:
        while find_reaper(table, seat) != NOBODY:
            end_effect(game, &table.hits[find_reaper(table, seat)])
        note(game, STATUS, seat, card, IS_CURED)


cdef inline int64_t land_points(Game* game, const Share* share, int64_t points) noexcept nogil:
    if points < 0 and game.table.seats[share.seat].lobotomized:
        return 0
    score(game, share.seat, points, FROM_MINUS_CARDS if points < 0 else FROM_ATTACKS, share.card)
    return points


cdef void hand_over_points(Game* game, const Share* share, int64_t points) noexcept nogil:
    score(game, share.sender, -points, FROM_SWAPS, share.card)
    score(game, share.seat, points, FROM_SWAPS, share.card)


cdef void shed(Game* game, const Share* share) noexcept nogil:
    cdef int _index, card
    if not game.table.seats[share.seat].down:
        return
    for _index in range(min(share.cards, game.hands[share.seat].junk)):
        card = decide_shed(game, share.seat)
        if card == NO_CARD:
            break
        move_card(game, card, share.seat, DISCARDS, NOBODY, share.card)


cdef void collect_faceeaters(Game* game, const Share* share) noexcept nogil:
    cdef const CardSpec* spec = &game.setup.specs[share.card]
    cdef int64_t moved = 0
    cdef int seat
    for seat in range(game.setup.players):
        while seat != share.seat and game.hands[seat].kinds & game.setup.faceeaters:
            move_card(game, worst_faceeater(game.setup, &game.hands[seat]), seat, HAND, share.seat, share.card)
            moved += 1
    land_points(game, share, capped(salted_points(share) * (moved * spec.points if moved else spec.other_points)))


cdef void steal_joker(Game* game, const Share* share) noexcept nogil:
    if game.hands[share.seat].count[JOKER]:  # unless another card took it first
        move_card(game, JOKER, share.seat, HAND, share.sender, share.card)
    open_window(&game.table, PLAYING)


cdef inline bint is_dead(const Game* game, int card) noexcept nogil:
    return card != NO_CARD and not card_plays(game.setup, &game.table.melds, card)


cdef void last_chance(Game* game, const Share* share) noexcept nogil:
    cdef Table* table = &game.table
    cdef Hand* hand = &game.hands[share.seat]
    cdef int last = last_junk(game.setup, hand), index
    cdef bint any_dead = is_dead(game, last)
    for index in range(table.discard_count):
        any_dead = any_dead or is_dead(game, table.discards[index])
    if not any_dead:
        escape(game, share.sender, share.card)
        go_out(game)
        return
    if last != NO_CARD:
        discard(game, share.seat, last)
    for index in range(FIRST_POWER, CARDS):
        while hand.count[index]:
            move_card(game, index, share.seat, POWER_PILE, NOBODY, share.card)
    index = decide_dead_card(game, share.sender)
    last = table.discards[index]
    lift_from_discards(table, index)
    move_card(game, last, NOBODY, HAND, share.seat, share.card)
    end_turn(game)


cdef void terminate(Game* game, const Share* share) noexcept nogil:
    cdef int seat
    for seat in range(game.setup.players):
        game.table.seats[seat].shielded = share.shielded >> seat & 1
    game.table.terminator_card = share.card
    end_round(game, TERMINATOR, share.seat)
    if game.table.first_down == NOBODY:
        score(game, share.seat, share.points, FROM_BONUSES, share.card)


cdef void escape(Game* game, int seat, int card) noexcept nogil:
    game.table.seats[seat].escaped = True
    note(game, STATUS, seat, card, IS_ESCAPED)


cdef void rejuvenate(Game* game, const Share* share) noexcept nogil:
    cdef Table* table = &game.table
    cdef int card = table.steps[0].pick
    if not table.pile[card]:  # an answer revived it first
        return
    lift_from_pile(game, card)
    move_card(game, card, NOBODY, HAND, share.seat, share.card)
    if game.setup.rulings.rejuvenate_plays_now:
        table.follower, table.possessed, table.owed_card = share.seat, NOBODY, card
        table.reviver = share.card


cdef void send_to_future(Game* game, const Share* share) noexcept nogil:
    cdef int card = game.table.steps[0].pick
    if card == NO_CARD or not game.hands[share.seat].count[card]:  # flipped, or spent in the exchange
        card = decide_future_card(game, share.seat)
    if card != NO_CARD and game.table.standings[share.seat].kept < MAX_FUTURE:
        move_card(game, card, share.seat, FUTURE, share.seat, share.card)


cdef void seize_from_possessed(Game* game, int card, int place) noexcept nogil:
    """The possessor's one pick: to their own hand, or to the pile where the card belongs."""
    cdef Table* table = &game.table
    if place == HAND:
        move_card(game, card, table.possessed, HAND, table.follower, table.owed_card)
        recheck_going_out(game)
    else:
        place = DISCARDS if game.setup.specs[card].junk else POWER_PILE
        move_card(game, card, table.possessed, place, NOBODY, table.owed_card)


cdef void return_owed_card(Game* game) noexcept nogil:
    """A rejuvenated card that has to be played at once, and is not, goes back."""
    move_card(game, game.table.owed_card, game.table.follower, POWER_PILE, NOBODY, game.table.reviver)
