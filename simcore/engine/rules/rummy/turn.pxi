# The moves of a turn. Nothing here decides anything.

cdef void begin_turn(Game* game) noexcept nogil:
    """Lost turns go by, then the next seat takes its ticks."""
    cdef Table* table = &game.table
    if rarely(is_stalled(game)):
        announce(game, NOBODY, STALLING)
        return
    if rarely(table.seats[table.turn].turns_owed) and not table.extra_turn:
        table.seats[table.turn].turns_owed -= 1
        table.turns_owed -= 1
        table.extra_turn = True
    while not table.extra_turn and loses_turn(game, table.turn):
        if rarely(table.seats[table.turn].lost_turns >= LOST_TURNS) and game.setup.customized:
            announce(game, NOBODY, STALLING)
            return
        table.turn = game.table.next_seat[table.turn]
    note(game, TURN_BEGAN, table.turn, NO_CARD, table.extra_turn)
    if rarely(table.seats[table.turn].sheltered):
        table.seats[table.turn].sheltered = False
        refresh_guards(game)
    table.extra_turn = table.drew = False
    table.turns += 1
    table.seats[table.turn].turns += 1
    table.seats[table.turn].opened = 0
    tick(game, table.turn)
    open_window(table, TURN_START)
    keep_rules(game, WHEN_TURN_START, table.turn)


cdef inline bint is_stalled(const Game* game) noexcept nogil:
    return (
        deck_has_ended_round(game)
        or game.table.dry_turns >= game.setup.players
        or game.table.turns >= TURNS_PER_PLAYER * game.setup.players
        or game.table.hit_count > CROWDED_HITS
    )


cdef inline bint loses_turn(Game* game, int index) noexcept nogil:
    cdef Seat* seat = &game.table.seats[index]
    cdef int cause
    if not seat.gas | seat.pug | seat.skips:
        return False
    cause = GAS if seat.gas else PUG if seat.pug == PUG_LOSES_NEXT else SKIP if seat.skips else NOBODY
    if seat.pug:
        seat.pug = PUG_PLAYS_NEXT if seat.pug == PUG_LOSES_NEXT else PUG_LOSES_NEXT
    if cause == NOBODY:
        return False
    seat.lost_turns += 1
    note(game, TURN_LOST, index, NO_CARD, cause)
    if cause == SKIP:
        serve_skip(&game.table, index)
    if game.setup.rulings.nerve_gas_turns_is_table:
        thin_gas(game)
    elif cause == GAS:
        seat.gas -= 1
    if game.setup.rulings.lost_turns_tick:
        tick(game, index)
    return True


cdef inline int cards_to_draw(const Table* table) noexcept nogil:
    cdef const Seat* seat = &table.seats[table.turn]
    if table.first_draw_dealt and table.turn == table.first_seat:
        return 0
    return 1 if seat.down else seat.chicken_draws if seat.chicken_draws else 2


cdef int refuse_pickup(const View* view) noexcept nogil:
    cdef const Setup* setup = view.setup
    cdef const Call* call = view.table.call
    cdef int card = top_discard(view.table)
    cdef uint64_t face = setup.specs[card].face, near
    if not cards_to_draw(view.table) or not face and card != JOKER:
        return DISCARD_OF_NO_HELP
    if is_forbidden(view, MOVE_DRAW, 0) or is_forbidden(view, MOVE_TAKE_DISCARD, 0):
        return FORBIDDEN
    if setup.rulings.discard_pickup_is_melds_at_once:
        return LEGAL if could_lay_at_once(view, card) else DISCARD_OF_NO_HELP
    if card == JOKER or view.table.seats[view.seat].down and face & view.table.melds.plays:
        return LEGAL
    if call.limit[SET] and count_of(view.hand.ranks, card >> 2):
        return LEGAL
    near = in_sequence(setup, face)
    near = as_faces((near << 4 | near >> 4 | near << 8 | near >> 8) & setup.positions)
    if call.limit[STRAIGHT]:
        near = faces_of(ranks_of(near))
    elif not call.limit[RUN]:
        near = 0
    return LEGAL if near & view.hand.faces else DISCARD_OF_NO_HELP


cdef inline void draw_for_turn(Game* game, bint takes_discard) noexcept nogil:
    cdef Table* table = &game.table
    cdef int card = NO_CARD, wanted = cards_to_draw(table)
    if rarely(not wanted):
        table.first_draw_dealt = False
        table.drew = True
    elif has_rules(table, WHEN_ALWAYS):
        wanted = min(wanted, bans_on(&game.views[table.turn]).allow[MOVE_DRAW])
        table.drew = not wanted
    if takes_discard:
        card = top_discard(table)
        table.discard_count -= 1
        give_openly(game, table.turn, card)
        tell(game, CARD_DRAWN, table.turn, card, DISCARDS, NO_CARD, 0, 0)
    table.drew |= draw_cards(game, table.turn, wanted - takes_discard, NO_CARD) + takes_discard > 0
    open_window(table, PLAYING)
    if rarely(game.setup.reacts):
        keep_draw(game, card)


cdef inline void announce(Game* game, int seat, int phase) noexcept nogil:
    open_window(&game.table, phase)
    note(game, ANNOUNCED, seat, NO_CARD, phase)


cdef void announce_laying(Game* game) noexcept nogil:
    """Starts `game.laying` on its way: past the Joker thieves, past those who would stop a set-down."""
    cdef Table* table = &game.table
    cdef int index, jokers = 0
    for index in range(game.laying.count):
        jokers += game.laying.cards[index].card == JOKER
    table.laying_clock = table.clock
    if jokers:
        table.stealable_joker = jokers > table.seats[table.turn].future_jokers
        announce(game, table.turn, JOKER_SHOWN)
    else:
        continue_laying(game)


cdef void continue_laying(Game* game) noexcept nogil:
    """After each announcement. Power Cards may have broken up the laying meanwhile."""
    cdef Table* table = &game.table
    cdef Seat* seat = &table.seats[table.turn]
    cdef bint was_down = seat.down
    if table.clock != table.laying_clock and refuse_laying(&game.views[table.turn], &game.laying):
        open_window(table, PLAYING)
    elif not seat.down and table.phase != SETTING_DOWN:
        announce(game, table.turn, SETTING_DOWN)
    else:
        lay(game, table.turn, &game.laying)
        seat.future_jokers = min(seat.future_jokers, game.hands[table.turn].count[JOKER])
        open_window(table, SHEDDING)
        if not was_down:
            watch_lead(game, NOBODY)
        if rarely(game.setup.customized):
            keep_laying(game, table.turn, was_down)


cdef int refuse_discard(const View* view, int card) noexcept nogil:
    if not has_drawn(view.table, view.seat):
        return OWN_TURN_ONLY
    if not view.hand.count[card]:
        return NOT_HELD
    if not view.setup.specs[card].junk:
        return NOT_JUNK
    if is_faceeater(view.setup, card) and not view.table.seats[view.seat].down:
        return FACEEATER_STAYS
    return LEGAL


cdef inline void discard(Game* game, int seat, int card) noexcept nogil:
    take(game, seat, card)
    put_on_discards(&game.table, card)
    note(game, DISCARDED, seat, card, 0)


cdef inline bint can_go_out(const View* view) noexcept nogil:
    return view.table.seats[view.seat].down and view.hand.junk <= 1 and not must_stay_in(view)


cdef inline bint must_stay_in(const View* view) noexcept nogil:
    return is_too_early(view) or is_forbidden(view, MOVE_GO_OUT, 0)


cdef inline void recheck_going_out(Game* game) noexcept nogil:
    if game.table.phase == GOING_OUT and not can_go_out(&game.views[game.table.turn]):
        open_window(&game.table, PLAYING)


cdef int last_junk(const Setup* setup, const Hand* hand) noexcept nogil:
    if hand.faces:
        return highest_bit(hand.faces)
    return JOKER if hand.count[JOKER] and setup.specs[JOKER].junk else worst_faceeater(setup, hand)


cdef void go_out(Game* game) noexcept nogil:
    cdef int seat = game.table.turn, last = last_junk(game.setup, &game.hands[seat])
    if last != NO_CARD:
        discard(game, seat, last)
    end_round(game, WENT_OUT, seat)
    keep_rules(game, WHEN_GOING_OUT, seat)


cdef inline void end_turn(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    note(game, TURN_ENDED, table.turn, NO_CARD, 0)
    table.dry_turns = 0 if table.drew else table.dry_turns + (table.phase != TURN_START)
    table.mutations = table.zombifying = 0
    if rarely(game.setup.customized):
        note_turn_end(game)
    if table.turn == table.first_seat:
        table.first_draw_dealt = False
    if rarely(game.setup.rulings.nerve_gas_turns_is_table):
        thin_gas(game)
    if rarely(table.turns_owed):
        while not table.seats[table.turn].turns_owed:
            table.turn = game.table.next_seat[table.turn]
    else:
        table.turn = game.table.next_seat[table.turn]
    open_window(table, TURN_OVER)
    if rarely(table.guarded):
        refresh_guards(game)


cdef inline void finish_turn(Game* game, int card) noexcept nogil:
    """With a discard, or NO_CARD. After a card or a rule has ended a turn, the rules for its end wait for the rest."""
    cdef int seat = game.table.turn
    if card != NO_CARD:
        discard(game, seat, card)
    end_turn(game)
    if rarely(game.setup.reacts):
        keep_rules_about(game, moment_of(WHEN_DISCARDED, seat), card)
        keep_turn_end(game)


cdef void seize_turn(Game* game, int seat) noexcept nogil:
    if in_turn(&game.table, game.table.turn):
        end_turn(game)
    game.table.turn = seat
    game.table.extra_turn = True
    game.table.phase = TURN_DUE
