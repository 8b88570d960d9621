# What the share of a printed card does when it lands. Those that last are in lasting.pxi.

cdef inline int source_of(const Share* share, int source) noexcept nogil:
    return FROM_HOUSE_RULES if share.card == NO_CARD else source


cdef inline bint is_lost_on(const Table* table, const Share* share, int64_t points) noexcept nogil:
    """No card's minus reaches the lobotomized."""
    return (points < 0) & (table.seats[share.seat].lobotomized != 0) & (share.card != NO_CARD)


cdef inline int64_t land_points(Game* game, const Share* share, int64_t points) noexcept nogil:
    if rarely(is_lost_on(&game.table, share, points)):
        return 0
    score(game, share.seat, points, source_of(share, FROM_MINUS_CARDS if points < 0 else FROM_ATTACKS), share.card)
    return points


cdef void hand_over_points(Game* game, const Share* share, int64_t points) noexcept nogil:
    score(game, share.sender, -points, source_of(share, FROM_SWAPS), share.card)
    score(game, share.seat, points, source_of(share, FROM_SWAPS), share.card)


cdef void shed(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef Decision decision
    cdef int _index
    if not game.table.seats[share.seat].down:
        return
    for _index in range(min(share.cards, game.hands[share.seat].junk)):
        if not ask(game, &decision, WHICH_SHED, share.seat, 0):
            break
        move_card(game, decision.choice, share.seat, DISCARDS, NOBODY, share.card)


cdef void collect_faceeaters(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef const CardSpec* spec = &game.setup.specs[share.card]
    cdef int64_t moved = 0, points
    cdef int seat
    for seat in range(game.setup.players):
        while seat != share.seat and game.hands[seat].kinds & game.setup.faceeaters:
            move_card(game, worst_faceeater(game.setup, &game.hands[seat]), seat, HAND, share.seat, share.card)
            moved += 1
    if moved:
        points = moved * number_now(game, share.card, NUMBER_POINTS, spec.points, share.sender, share.seat)
    else:
        points = number_now(game, share.card, NUMBER_OTHER_POINTS, spec.other_points, share.sender, share.seat)
    land_points(game, share, scaled(salted_points(share) * points, share.scale))


cdef void steal_joker(Game* game, const Share* share, Hit* hit) noexcept nogil:
    if game.hands[share.seat].count[JOKER]:  # unless another card took it first
        move_card(game, JOKER, share.seat, HAND, share.sender, share.card)
    open_window(&game.table, PLAYING)


cdef inline bint is_dead(const Game* game, int card) noexcept nogil:
    return card != NO_CARD and not card_plays(game.setup, &game.table.melds, card)


cdef void last_chance(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef Hand* hand = &game.hands[share.seat]
    cdef int last = last_junk(game.setup, hand), index
    cdef Decision decision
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
    ask(game, &decision, WHICH_DEAD_CARD, share.sender, 0)
    last = table.discards[decision.choice]
    lift_from_discards(table, decision.choice)
    move_card(game, last, NOBODY, HAND, share.seat, share.card)
    end_turn(game)


cdef void terminate(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef int seat
    for seat in range(game.setup.players):
        game.table.seats[seat].shielded = share.shielded >> seat & 1
    game.table.terminator_card = share.card
    end_round(game, TERMINATOR, share.seat)
    if game.table.first_down == NOBODY:
        score(game, share.seat, share.points, FROM_BONUSES, share.card)
    keep_house_rules(game, WHEN_GOING_OUT, share.seat)


cdef void escape(Game* game, int seat, int card) noexcept nogil:
    game.table.seats[seat].escaped = True
    note(game, STATUS, seat, card, IS_ESCAPED)


cdef void rejuvenate(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef int card = table.steps[0].pick
    if not table.pile[card]:  # an answer revived it first
        return
    lift_from_pile(game, card)
    move_card(game, card, NOBODY, HAND, share.seat, share.card)
    if game.setup.rulings.rejuvenate_plays_now:
        table.follower, table.possessed, table.owed_card = share.seat, NOBODY, card
        table.reviver = share.card


cdef void send_to_future(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef int card = game.table.steps[0].pick
    cdef Decision decision
    if card == NO_CARD or not game.hands[share.seat].count[card]:  # flipped, or spent in the exchange
        card = decision.choice if ask(game, &decision, WHICH_FUTURE_CARD, share.seat, 0) else NO_CARD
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
    if game.hands[game.table.follower].count[game.table.owed_card]:  # unless an extra effect has taken it
        move_card(game, game.table.owed_card, game.table.follower, POWER_PILE, NOBODY, game.table.reviver)


cdef void land_penalty(Game* game, const Share* share, Hit* hit) noexcept nogil:
    hit.charged = land_points(game, share, salted_points(share))


cdef void take_cards(Game* game, const Share* share, Hit* hit) noexcept nogil:
    draw_cards(game, share.seat, share.cards, share.card or HOUSE)


cdef void abduct(Game* game, const Share* share, Hit* hit) noexcept nogil:
    land_penalty(game, share, hit)
    skip_turns(game, share, hit, 1)


cdef void invade(Game* game, const Share* share, Hit* hit) noexcept nogil:
    if share.seat != share.sender:
        hit.charged = land_points(game, share, share.points)
    elif game.table.phase != STALLING:
        seize_turn(game, share.seat)


cdef void pug(Game* game, const Share* share, Hit* hit) noexcept nogil:
    land_penalty(game, share, hit)
    game.table.seats[share.seat].pug = PUG_LOSES_NEXT
    note(game, STATUS, share.seat, share.card, IS_PUGGED)


cdef void chicken(Game* game, const Share* share, Hit* hit) noexcept nogil:
    land_points(game, share, share.points)
    game.table.seats[share.seat].chicken_draws = share.cards
    note(game, STATUS, share.seat, share.card, IS_CHICKEN)


cdef void possess(Game* game, const Share* share, Hit* hit) noexcept nogil:
    game.table.follower, game.table.possessed, game.table.owed_card = share.sender, share.seat, share.card
    show_hand(game, share.seat, share.sender)
    count_as_held(game, share.sender, game.hands[share.seat].kinds)
    note(game, HAND_SEEN, share.sender, NO_CARD, share.seat)


cdef void snatch_body(Game* game, const Share* share, Hit* hit) noexcept nogil:
    if share.sender != share.seat:
        swap_hands(game, share.sender, share.seat)


cdef void snatch_soul(Game* game, const Share* share, Hit* hit) noexcept nogil:
    hit.charged = points_swapped(&game.table, share)
    hand_over_points(game, share, hit.charged)


cdef void declare_frenzy(Game* game, const Share* share, Hit* hit) noexcept nogil:
    game.table.frenzy_victim, game.table.frenzy_declarer = share.seat, share.sender
    note(game, STATUS, share.seat, share.card, IS_FRENZIED)


cdef void steal_turn(Game* game, const Share* share, Hit* hit) noexcept nogil:
    seize_turn(game, share.sender)


cdef void steal_discard(Game* game, const Share* share, Hit* hit) noexcept nogil:
    move_card(game, share.card, NOBODY, HAND, share.seat, share.stopper)


cdef void void_game(Game* game, const Share* share, Hit* hit) noexcept nogil:
    end_round(game, EXTINCTION, share.seat)


cdef void zombify(Game* game, const Share* share, Hit* hit) noexcept nogil:
    game.table.zombifying = True
    note(game, STATUS, share.seat, share.card, IS_ZOMBIFYING)


cdef void mutate(Game* game, const Share* share, Hit* hit) noexcept nogil:
    game.table.mutations += 1
    note(game, STATUS, share.seat, share.card, IS_MUTATING)


cdef void land_escape(Game* game, const Share* share, Hit* hit) noexcept nogil:
    escape(game, share.seat, share.card)


cdef void land_immunity(Game* game, const Share* share, Hit* hit) noexcept nogil:
    make_immune(game, share.seat, share.card)


cdef void cure_death(Game* game, const Share* share, Hit* hit) noexcept nogil:
    while find_reaper(&game.table, share.seat) != NOBODY:
        end_effect(game, &game.table.hits[find_reaper(&game.table, share.seat)])
    note(game, STATUS, share.seat, share.card, IS_CURED)
