# A round in motion: one function per phase, asking the players and applying the rules.
# All progress is in the `Table`, so a copy of a game can carry on from any decision.

cdef void deal_round(Game* game, uint64_t key, int first_seat) noexcept nogil:
    cdef const Setup* setup = game.setup
    cdef Stream luck = Stream(subkey(key, CALL_STREAM))
    cdef Decision decision
    clear_table(game, key, first_seat)
    game.table.call = &setup.calls[0]
    if setup.calls_in_order:
        game.table.call += (game.table.round - 1) % setup.call_count
    elif setup.call_count > 1:
        ask(game, &decision, WHICH_CALL, first_seat, below(&luck, setup.call_count))
        game.table.call += decision.choice
    note(game, ROUND_BEGAN, first_seat, NO_CARD, game.table.call - setup.calls)
    if rarely(setup.reacts):
        bring_back_cards(game)
    deal(game)


cdef inline void greet_round(Game* game) noexcept nogil:
    if rarely(game.setup.reacts):
        keep_drawn(game, WHEN_DEALT)
    if game.table.round == 1:
        keep_rules(game, WHEN_GAME_START, game.table.first_seat)
    keep_rules(game, WHEN_ROUND_START, game.table.first_seat)


cdef void start_round(Game* game) noexcept nogil:
    cdef int _index, seat = game.table.first_seat
    greet_round(game)
    for _index in range(game.setup.players):
        if rarely(may_shaft(game, seat)):
            shaft(game, seat)
            return
        seat = game.table.next_seat[seat]


cdef void finish_round(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    while table.phase != SCORED_OUT:
        if table.phase <= SHEDDING:
            play_turn(game)
        elif all_pass(game):
            close_last_windows(game)
        if rarely(game.audit != NULL):
            count_cards(game)


cdef inline void play_turn(Game* game) noexcept nogil:
    """From wherever the turn stands, until it ends or something breaks in."""
    cdef Table* table = &game.table
    if table.phase <= TURN_OVER and all_pass(game) or table.phase == TURN_DUE:
        begin_turn(game)
    if table.phase == TURN_START and all_pass(game):
        draw_phase(game)
    if table.phase == PLAYING and all_pass(game):
        meld_phase(game)
    while (table.phase == JOKER_SHOWN or table.phase == SETTING_DOWN) and all_pass(game):
        continue_laying(game)
    if table.phase == SHEDDING and (nobody_sheds(game) or all_pass(game)):
        discard_phase(game)


cdef inline void draw_phase(Game* game) noexcept nogil:
    cdef int seat = game.table.turn, index, card
    cdef const View* view = &game.views[seat]
    cdef Decision decision
    cdef bint wanted = ask(game, &decision, TAKE_THE_DISCARD, seat, top_discard(view.table))
    draw_for_turn(game, wanted and not refuse_pickup(view))
    for index in range(game.table.standings[seat].kept - 1, -1, -1):
        card = game.table.standings[seat].kept_card[index]
        if not refuse_recall(view, card) and ask(game, &decision, RECALL_THE_CARD, seat, card):
            recall(game, seat, card)


cdef inline void meld_phase(Game* game) noexcept nogil:
    cdef Decision decision
    decision.laying, decision.detail = &game.laying, 0
    if ask(game, &decision, WHICH_LAYING, game.table.turn, 0):
        announce_laying(game)
    else:
        game.table.seats[game.table.turn].waited += decision.detail
        open_window(&game.table, SHEDDING)


cdef inline void discard_phase(Game* game) noexcept nogil:
    cdef const View* view = &game.views[game.table.turn]
    cdef Decision decision
    if game.table.clock != game.table.window_clock:  # the hand may have changed: look at it again
        open_window(&game.table, PLAYING)
    elif can_go_out(view):
        announce(game, view.seat, GOING_OUT)
    else:
        finish_turn(game, decision.choice if ask(game, &decision, WHICH_DISCARD, view.seat, 0) else NO_CARD)


cdef void close_last_windows(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    if table.phase == ESCAPING:
        score_hands(game)
    elif table.phase == AFTER_SCORING:
        close_round(game)
    elif table.window != LAST_CALL:  # some cards are best played when all others have been
        table.window = LAST_CALL
        table.passed = 0
    elif table.phase == GOING_OUT:
        go_out(game)
    else:
        end_round(game, STALLED, NOBODY)


cdef inline bint all_pass(Game* game) noexcept nogil:
    """Runs the window. False if a card has ended it, and the game is in another phase."""
    cdef int awake = seats_awake(game) if game.setup.anyone_wakes >> game.table.window & 1 else 0
    return not awake or run_window(game, awake)


cdef bint run_window(Game* game, int awake) noexcept nogil:
    cdef Table* table = &game.table
    cdef int phase = table.phase, seat = table.turn
    cdef Decision decision
    while awake:
        seat = next_in_line(game, awake, seat)
        if ask(game, &decision, WHICH_PLAY, seat, 0):
            open_exchange(game, &decision.play)
            finish_exchange(game)
            if table.phase != phase:
                return False
            awake = seats_awake(game)
        else:
            table.passed |= 1 << seat
            awake &= ~table.passed
    return True


cdef inline int next_in_line(Game* game, int seats, int first) noexcept nogil:
    cdef int onward = seats >> first << first, _skipped, seat, count = 0
    if not rarely(game.setup.rulings.priority_is_random | game.table.anticlockwise):
        return lowest_bit(onward if onward else seats)
    if not game.setup.rulings.priority_is_random:
        onward = seats & (2 << first) - 1
        return highest_bit(onward if onward else seats)
    for seat in range(game.setup.players):
        count += seats >> seat & 1
    for _skipped in range(below(&game.table_luck, count)):
        seats &= seats - 1
    return lowest_bit(seats)


cdef void finish_exchange(Game* game) noexcept nogil:
    """Takes answers until all pass, resolves, and goes through any choice that this leaves."""
    cdef Table* table = &game.table
    cdef int seats, seat, step
    cdef Decision decision
    while True:
        seats = seats_with_answers(game)
        while seats:
            seat = next_in_line(game, seats, game.table.next_seat[table.steps[table.step_count - 1].seat])
            if ask(game, &decision, WHICH_ANSWER, seat, 0):
                add_answer(game, &decision.play)
                seats = seats_with_answers(game)
            else:
                table.answer_passed |= 1 << seat
                seats &= ~table.answer_passed
        step = awaiting_reply(table) if table.step_count > 1 else 0
        if step:
            ask(game, &decision, WHICH_REPLY, table.steps[0].seat, step)
            reply_to_negotiator(game, step, decision.choice, decision.detail)
            continue
        if is_lone_card(table) and table.pending_count + table.rider_count + game.setup.reacts == 1 and (
            not is_composed(table.pending)
        ):
            resolve_lone_card(game)
        else:
            resolve(game)
        if table.follower == NOBODY or not follow_up(game, &decision):
            return
        open_exchange(game, &decision.play)


cdef bint follow_up(Game* game, Decision* decision) noexcept nogil:
    """The choice after Possession, or after a Rejuvenator whose card must be played. True for a play."""
    cdef Table* table = &game.table
    cdef int seat = table.follower
    cdef bint plays
    if table.possessed == NOBODY:
        plays = ask(game, decision, WHICH_OWED_PLAY, seat, table.owed_card)
        if not plays:
            return_owed_card(game)
    else:
        decision.shown = &game.hands[table.possessed]
        plays = ask(game, decision, WHICH_SEIZURE, seat, table.possessed)
        if plays:
            seize_from_possessed(game, decision.choice, decision.detail)
            plays = decision.play.size
        if plays and game.setup.customized and refuse_play(&game.views[seat], &decision.play):
            plays = False  # its condition failed as it changed hands
            move_card(game, decision.choice, seat, POWER_PILE, NOBODY, table.owed_card)
        if plays and game.audit != NULL:
            insist_on(game, not refuse_play(&game.views[seat], &decision.play), ILLEGAL_MOVE)
    table.follower = NOBODY
    return plays
