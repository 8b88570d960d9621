# Which moments the course of a round brings on, and in what order. moments.pxi runs the rules of one.

cdef enum:
    ON_ARRIVAL = 1 << WHEN_DRAWN | 1 << WHEN_DEALT


cdef inline void keep_rules(Game* game, int when, int seat) noexcept nogil:
    if has_rules(&game.table, when):
        keep_moment(game, moment_of(when, seat))
        if when != WHEN_GOING_OUT:  # which may come in the midst of an exchange
            keep_turn_end(game)


cdef void keep_moment(Game* game, Moment moment) noexcept nogil:
    run_rules(game, moment)
    keep_drawn(game, WHEN_DRAWN)


cdef void keep_rules_about(Game* game, Moment moment, int card) noexcept nogil:
    if card != NO_CARD and has_rules(&game.table, moment.when) and game.table.ending == UNFINISHED:
        moment.subject = card
        keep_moment(game, moment)


cdef void note_turn_end(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef Seat* seat = &table.seats[table.turn]
    cdef int index
    for index in range(table.placed_count):
        table.placed[index].turns += table.placed[index].seat == table.turn
    for index in range(table.hit_count if table.has_bans else 0):
        table.hits[index].charged -= is_ban(&table.hits[index].effect) and table.hits[index].effect.seat == table.turn
    table.turn_ended, table.cards_laid, table.cards_laid_off = game.setup.reacts << table.turn, 0, 0
    if seat.turns_queued:
        seat.turns_queued -= 1
        seat.turns_owed += 1
        table.turns_owed += 1


cdef inline void keep_turn_end(Game* game) noexcept nogil:
    """If a turn has ended since this was last asked."""
    cdef int seats = game.table.turn_ended
    if rarely(seats):
        game.table.turn_ended = 0
        if has_rules(&game.table, WHEN_TURN_END) and game.table.ending == UNFINISHED:
            keep_moment(game, moment_of(WHEN_TURN_END, lowest_bit(seats)))


cdef void keep_draw(Game* game, int picked_up) noexcept nogil:
    keep_rules_about(game, moment_of(WHEN_PICKED_UP, game.table.turn), picked_up)
    keep_drawn(game, WHEN_DRAWN)
    keep_turn_end(game)


cdef void keep_drawn(Game* game, int when) noexcept nogil:
    """The cards that act as they come to hand; and the hands that lie face up, which may have changed."""
    cdef Table* table = &game.table
    cdef KindSet kinds
    cdef int seat = table.turn, without = 0 if game.setup.sprung else MAX_SEATS
    while without < game.setup.players and table.ending == UNFINISHED:
        kinds = game.hands[seat].kinds & game.setup.sprung
        if kinds and table.placed_count < MAX_IN_PLAY and table.hit_count <= CROWDED_HITS:
            spring_card(game, when, seat, pop_card(&kinds))
            seat, without = table.turn, 0
        else:
            seat, without = table.next_seat[seat], without + 1
    if has_rules(table, WHEN_ALWAYS):
        show_open_hands(game)


cdef void spring_card(Game* game, int when, int seat, int card) noexcept nogil:
    cdef Moment moment = moment_of(when, seat)
    cdef SeatEffect arrival
    cdef int index
    take(game, seat, card)
    moment.serial = put_in_play(game, Placed(0, 0, 0, card, False, 0, 0, seat, seat, False))
    tell(game, PLACED, seat, card, NOBODY, card, True, False)
    blank_effect(&arrival, DO_NOTHING, card, seat, seat)
    arrival.traits = LINGERS  # so that cards which draw one another cannot go on for ever
    remember_hit(&game.table, &arrival)
    run_rules(game, moment)
    index = find_placed(&game.table, moment.serial)
    if index != NOBODY and not game.setup.specs[card].design.moments & ~ON_ARRIVAL:
        take_out_of_play(game, index, SPOT_PILE, card)


cdef void keep_laying(Game* game, int seat, bint was_down) noexcept nogil:
    cdef const Laying* laying = &game.laying
    cdef Moment moment
    cdef int index, card, size, first = 0
    if game.setup.reacts:
        note_laying(&game.table, seat, laying)
        keep_drawn(game, WHEN_DRAWN)
    if not was_down and has_rules(&game.table, WHEN_SET_DOWN):
        keep_moment(game, moment_of(WHEN_SET_DOWN, seat))
    while first < laying.count and game.setup.reacts:
        size, card = laying.cards[first].opens, JOKER
        moment = moment_of(WHEN_MELDED if size else WHEN_LAID_OFF, seat)
        for index in range(first, first + max(1, size)):
            card = laying.cards[index].card if card == JOKER else card
            moment.laid_points += points_of_copies(&game.views[seat], laying.cards[index].card, 1, seat, NULL)
        moment.laid, first = size, first + max(1, size)
        keep_rules_about(game, moment, card)
    keep_turn_end(game)


cdef void keep_targeted(Game* game, int64_t* points_before) noexcept nogil:
    """What these rules score is no attack, so it joins what each seat had scored before the exchange."""
    cdef Moment moment
    cdef int index, seat = game.table.steps[0].seat, seats = game.setup.players * has_rules(&game.table, WHEN_TARGETED)
    for index in range(seats):
        points_before[index] -= game.table.seats[index].points[<int>FROM_ATTACKS]
    for index in range(seats):
        seat = game.table.next_seat[seat]
        moment = moment_of(WHEN_TARGETED, seat)
        moment.subject = game.table.steps[0].uses[0].card
        run_rules(game, moment)
    for index in range(seats):
        points_before[index] += game.table.seats[index].points[<int>FROM_ATTACKS]


cdef void keep_exchange(Game* game, const int64_t* points_before) noexcept nogil:
    """Once it has resolved. `points_before` are what each seat had then scored from attacks."""
    cdef Table* table = &game.table
    cdef Moment moments[MAX_SEATS]
    cdef Moment played = moment_of(WHEN_PLAYED, table.steps[0].seat)
    cdef const Seat* victim
    cdef int index, count = 0, seat = played.seat, card = table.steps[0].uses[0].card
    for index in range(game.setup.players if table.ending != EXTINCTION else 0):
        seat = table.next_seat[seat]
        victim = &table.seats[seat]
        if victim.last_attack // MAX_USES == table.clock:
            moments[count] = moment_of(WHEN_ATTACKED, seat)
            moments[count].attacker, moments[count].clock, moments[count].subject = victim.grudge, table.clock, card
            moments[count].pending = max(0, victim.points[<int>FROM_ATTACKS] - points_before[seat])
            count += 1
    keep_drawn(game, WHEN_DRAWN)
    for index in range(count if has_rules(table, WHEN_ATTACKED) else 0):
        keep_moment(game, moments[index])
    played.clock = table.clock
    keep_rules_about(game, played, card)
    keep_turn_end(game)
