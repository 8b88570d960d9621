# What the effect of a printed card does when it lands. Those that last are in lasting.pxi.

cdef inline int source_of(const SeatEffect* effect, int source) noexcept nogil:
    return FROM_HOUSE_RULES if effect.card == NO_CARD else source


cdef inline bint is_lost_on(const Table* table, const SeatEffect* effect, int64_t points) noexcept nogil:
    """No card's minus reaches the lobotomized."""
    return (points < 0) & (table.seats[effect.seat].lobotomized != 0) & (not effect.traits & BY_RULE)


cdef inline int64_t land_points(Game* game, const SeatEffect* effect, int64_t points) noexcept nogil:
    if rarely(is_lost_on(&game.table, effect, points)):
        return 0
    score(game, effect.seat, points, source_of(effect, FROM_MINUS_CARDS if points < 0 else FROM_ATTACKS), effect.card)
    return points


cdef void hand_over_points(Game* game, const SeatEffect* effect, int64_t points) noexcept nogil:
    score(game, effect.sender, -points, source_of(effect, FROM_SWAPS), effect.card)
    score(game, effect.seat, points, source_of(effect, FROM_SWAPS), effect.card)


cdef void shed(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Decision decision
    cdef int _index
    if not game.table.seats[effect.seat].down:
        return
    for _index in range(min(effect.cards, game.hands[effect.seat].junk)):
        if not ask(game, &decision, WHICH_SHED, effect.seat, 0):
            break
        move_card(game, decision.choice, effect.seat, DISCARDS, NOBODY, effect.card)


cdef void collect_faceeaters(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef const CardSpec* spec = &game.setup.specs[effect.card]
    cdef int64_t moved = 0, points
    cdef int seat
    for seat in range(game.setup.players):
        while seat != effect.seat and game.hands[seat].kinds & game.setup.faceeaters:
            move_card(game, worst_faceeater(game.setup, &game.hands[seat]), seat, HAND, effect.seat, effect.card)
            moved += 1
    if moved:
        points = moved * number_now(game, effect.card, NUMBER_POINTS, spec.points, effect.sender, effect.seat)
    else:
        points = number_now(game, effect.card, NUMBER_OTHER_POINTS, spec.other_points, effect.sender, effect.seat)
    land_points(game, effect, scaled(salted_points(effect) * points, effect.scale))


cdef void steal_joker(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    if game.hands[effect.seat].count[JOKER]:  # unless another card took it first
        move_card(game, JOKER, effect.seat, HAND, effect.sender, effect.card)
    open_window(&game.table, PLAYING)


cdef inline bint is_dead(const Game* game, int card) noexcept nogil:
    return card != NO_CARD and not card_plays(game.setup, &game.table.melds, card)


cdef void last_chance(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef Hand* hand = &game.hands[effect.seat]
    cdef int last = last_junk(game.setup, hand), index
    cdef Decision decision
    cdef bint any_dead = is_dead(game, last)
    for index in range(table.discard_count):
        any_dead = any_dead or is_dead(game, table.discards[index])
    game.moved += last != NO_CARD
    if not any_dead:
        escape(game, effect.sender, effect.card)
        go_out(game)
        return
    if last != NO_CARD:
        discard(game, effect.seat, last)
    for index in range(FIRST_POWER, CARDS):
        while hand.count[index]:
            move_card(game, index, effect.seat, POWER_PILE, NOBODY, effect.card)
    ask(game, &decision, WHICH_DEAD_CARD, effect.sender, 0)
    last = table.discards[decision.choice]
    lift_from_discards(table, decision.choice)
    move_card(game, last, NOBODY, HAND, effect.seat, effect.card)
    end_turn(game)


cdef void terminate(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef int seat
    for seat in range(game.setup.players):
        game.table.seats[seat].shielded = effect.shielded >> seat & 1
    game.table.terminator_card = effect.card
    end_round(game, TERMINATOR, effect.seat)
    if game.table.first_down == NOBODY:
        score(game, effect.seat, effect.points, FROM_BONUSES, effect.card)
    keep_rules(game, WHEN_GOING_OUT, effect.seat)


cdef void escape(Game* game, int seat, int card) noexcept nogil:
    game.table.seats[seat].escaped = True
    note(game, STATUS, seat, card, IS_ESCAPED)


cdef void rejuvenate(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef int card = table.steps[0].pick
    if not table.pile[card]:  # an answer revived it first
        return
    lift_from_pile(game, card)
    move_card(game, card, NOBODY, HAND, effect.seat, effect.card)
    if game.setup.rulings.rejuvenator_is_play_now:
        table.follower, table.possessed, table.owed_card = effect.seat, NOBODY, card
        table.reviver = effect.card


cdef void send_to_future(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef int card = game.table.steps[0].pick
    cdef Decision decision
    if card == NO_CARD or not game.hands[effect.seat].count[card]:  # flipped, or spent in the exchange
        card = decision.choice if ask(game, &decision, WHICH_FUTURE_CARD, effect.seat, 0) else NO_CARD
    if card != NO_CARD and game.table.standings[effect.seat].kept < MAX_FUTURE:
        move_card(game, card, effect.seat, FUTURE, effect.seat, effect.card)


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


cdef void land_penalty(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    hit.charged = land_points(game, effect, salted_points(effect))


cdef void take_cards(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    game.moved += draw_cards(game, effect.seat, effect.cards, effect.card or HOUSE)


cdef void abduct(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    land_penalty(game, effect, hit)
    skip_turns(game, effect, hit, 1)


cdef void invade(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    if effect.seat != effect.sender:
        hit.charged = land_points(game, effect, effect.points)
    elif game.table.phase != STALLING:
        seize_turn(game, effect.seat)


cdef void pug(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    land_penalty(game, effect, hit)
    game.table.seats[effect.seat].pug = PUG_LOSES_NEXT
    note(game, STATUS, effect.seat, effect.card, IS_PUGGED)


cdef void chicken(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    land_points(game, effect, effect.points)
    game.table.seats[effect.seat].chicken_draws = effect.cards
    note(game, STATUS, effect.seat, effect.card, IS_CHICKEN)


cdef void possess(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    game.table.follower, game.table.possessed, game.table.owed_card = effect.sender, effect.seat, effect.card
    show_hand(game, effect.seat, effect.sender)
    count_as_held(game, effect.sender, game.hands[effect.seat].kinds)
    note(game, HAND_SEEN, effect.sender, NO_CARD, effect.seat)


cdef void snatch_body(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    if effect.sender != effect.seat:
        swap_hands(game, effect.sender, effect.seat)


cdef void snatch_soul(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    hit.charged = points_swapped(&game.table, effect)
    hand_over_points(game, effect, hit.charged)


cdef void declare_frenzy(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    game.table.frenzy_victim, game.table.frenzy_declarer = effect.seat, effect.sender
    note(game, STATUS, effect.seat, effect.card, IS_FRENZIED)


cdef void steal_turn(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    seize_turn(game, effect.sender)


cdef void steal_discard(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    move_card(game, effect.card, NOBODY, HAND, effect.seat, effect.stopper)


cdef void void_game(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    end_round(game, EXTINCTION, effect.seat)


cdef void zombify(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    game.table.zombifying = True
    note(game, STATUS, effect.seat, effect.card, IS_ZOMBIFYING)


cdef void mutate(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    game.table.mutations += 1
    note(game, STATUS, effect.seat, effect.card, IS_MUTATING)


cdef void land_escape(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    escape(game, effect.seat, effect.card)


cdef void land_immunity(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    make_immune(game, effect.seat, effect.card)


cdef void cure_death(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    while find_reaper(&game.table, effect.seat) != NOBODY:
        end_effect(game, &game.table.hits[find_reaper(&game.table, effect.seat)])
    note(game, STATUS, effect.seat, effect.card, IS_CURED)
