# A round in motion: one function per phase, asking the players and applying the rules.
# All progress is in the `Table`, so a copy of a game can carry on from any decision.

cdef void start_round(Game* game, uint64_t key, int first_seat) noexcept nogil:
    cdef Stream luck = Stream(subkey(key, CALL_STREAM))
    cdef int call, _index, seat = first_seat
    clear_table(game, key, first_seat)
    call = choose_call(&game.views[first_seat], &luck)
    game.table.call = &game.setup.calls[call]
    note(game, ROUND_BEGAN, first_seat, NO_CARD, call)
    deal(game)
    for _index in range(game.setup.players):
        if rarely(may_shaft(game, seat)):
            shaft(game, seat)
            return
        seat = game.setup.next_seat[seat]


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
    if table.phase == SHEDDING and all_pass(game):
        discard_phase(game)


cdef inline void draw_phase(Game* game) noexcept nogil:
    cdef int seat = game.table.turn, index, card
    cdef const View* view = &game.views[seat]
    draw_for_turn(game, wants_pickup(view) and not refuse_pickup(view))
    for index in range(game.table.standings[seat].kept - 1, -1, -1):
        card = game.table.standings[seat].kept_card[index]
        if not refuse_recall(view, card) and wants_card(view, card):
            recall(game, seat, card)


cdef inline void meld_phase(Game* game) noexcept nogil:
    cdef const View* view = &game.views[game.table.turn]
    if not plan_laying(view, &game.laying):
        open_window(&game.table, SHEDDING)
    elif view.hand.junk - game.laying.count <= 1 and puts_off_going_out(view):
        game.table.seats[view.seat].waited += 1
        open_window(&game.table, SHEDDING)
    else:
        if rarely(game.audit != NULL):
            insist_on(game, not refuse_laying(view, &game.laying), ILLEGAL_MOVE)
        announce_laying(game)


cdef inline void discard_phase(Game* game) noexcept nogil:
    cdef const View* view = &game.views[game.table.turn]
    cdef int card
    if game.table.clock != game.table.window_clock:  # the hand may have changed: look at it again
        open_window(&game.table, PLAYING)
    elif can_go_out(view):
        announce(game, view.seat, GOING_OUT)
    else:
        card = choose_discard(view)
        if card != NO_CARD:
            if rarely(game.audit != NULL):
                insist_on(game, not refuse_discard(view, card), ILLEGAL_MOVE)
            discard(game, view.seat, card)
        end_turn(game)


cdef void close_last_windows(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    if table.phase == ESCAPING:
        score_hands(game)
    elif table.phase == AFTER_SCORING:
        table.phase = SCORED_OUT
    elif table.window != LAST_CALL:  # some cards are best played when all others have been
        table.window = LAST_CALL
        table.passed = 0
    elif table.phase == GOING_OUT:
        go_out(game)
    else:
        end_round(game, STALLED, NOBODY)


cdef inline int seats_awake(const Game* game) noexcept nogil:
    """A bit per seat that holds a card which it might play in this window."""
    cdef const Table* table = &game.table
    cdef int seat = table.turn, awake
    cdef bint stirs = (game.hands[seat].ready & game.views[seat].policy.wakes[table.window][True]) != 0
    awake = stirs << seat
    if game.setup.bystanders_wake >> table.window & 1:
        for seat in range(game.setup.players):
            stirs = (game.hands[seat].ready & game.views[seat].policy.wakes[table.window][False]) != 0
            awake |= stirs << seat
    return awake & ~table.passed


cdef inline bint all_pass(Game* game) noexcept nogil:
    """Runs the window. False if a card has ended it, and the game is in another phase."""
    cdef int awake = seats_awake(game) if game.setup.anyone_wakes >> game.table.window & 1 else 0
    return not awake or run_window(game, awake)


cdef bint run_window(Game* game, int awake) noexcept nogil:
    cdef Table* table = &game.table
    cdef int phase = table.phase, seat = table.turn
    cdef Play play
    while awake:
        seat = next_in_line(game, awake, seat)
        if decide_play(game, seat, &play):
            open_exchange(game, &play)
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
    if not rarely(game.setup.rulings.random_priority):
        return lowest_bit(onward if onward else seats)
    for seat in range(game.setup.players):
        count += seats >> seat & 1
    for _skipped in range(below(&game.priority_luck, count)):
        seats &= seats - 1
    return lowest_bit(seats)


cdef inline bint is_lone_card(const Table* table) noexcept nogil:
    return table.step_count + table.steps[0].size == 2


cdef inline int seats_hit(const Share* share) noexcept nogil:
    return -1 if share.traits & (GROUP | WHOLE_TABLE) else 1 << share.seat


cdef inline KindSet answers_worth_a_thought(const View* view) noexcept nogil:
    """Narrow while a lone card stands unanswered, which is most of the time."""
    cdef const Share* share = &view.table.shares[0]
    if is_lone_card(view.table):
        return view.policy.answers[share.action][seats_hit(share) >> view.seat & 1]
    return view.policy.usable & view.setup.answerers


cdef inline int seats_with_answers(const Game* game) noexcept nogil:
    cdef const Table* table = &game.table
    cdef const Play* last = &table.steps[table.step_count - 1]
    cdef int seat, seats = 0, action = table.shares[0].action, hit = seats_hit(&table.shares[0])
    cdef KindSet cards, stoppers
    if is_lone_card(table):
        for seat in range(game.setup.players):
            cards = game.views[seat].policy.answers[action][hit >> seat & 1]
            seats |= <int>((game.hands[seat].ready & cards) != 0) << seat
        return seats & ~table.answer_passed & ~(1 << last.seat)
    stoppers = game.setup.answerers
    if table.share_count == 1 and table.step_count == 2 and not table.shares[0].live:  # only the stop is left
        stoppers = game.setup.stoppers[last.uses[0].action] | game.setup.acting_as[<int>REJUVENATE]
    for seat in range(game.setup.players):
        cards = game.views[seat].policy.usable & stoppers
        seats |= <int>((game.hands[seat].ready & cards) != 0) << seat
    return seats & ~table.answer_passed


cdef void finish_exchange(Game* game) noexcept nogil:
    """Takes answers until all pass, resolves, and goes through any choice that this leaves."""
    cdef Table* table = &game.table
    cdef int seats, seat, step, reply, victim = NOBODY
    cdef Play play
    while True:
        seats = seats_with_answers(game)
        while seats:
            seat = next_in_line(game, seats, game.setup.next_seat[table.steps[table.step_count - 1].seat])
            if decide_answer(game, seat, &play):
                add_answer(game, &play)
                seats = seats_with_answers(game)
            else:
                table.answer_passed |= 1 << seat
                seats &= ~table.answer_passed
        step = awaiting_reply(table) if table.step_count > 1 else 0
        if step:
            reply = choose_reply(&game.views[table.steps[0].seat], &table.steps[step], &victim)
            reply_to_negotiator(game, step, reply, victim)
            continue
        resolve(game)
        if table.follower == NOBODY or not follow_up(game, &play):
            return
        open_exchange(game, &play)


cdef bint follow_up(Game* game, Play* play) noexcept nogil:
    """The choice after Possession, or after a Rejuvenator whose card must be played. True for a play."""
    cdef Table* table = &game.table
    cdef const View* view = &game.views[table.follower]
    cdef bint plays
    cdef Pick pick
    if table.possessed == NOBODY:
        plays = choose_forced_play(view, table.owed_card, play)
        if not plays:
            return_owed_card(game)
    else:
        pick = choose_from_possessed(view, &game.hands[table.possessed], play)
        plays = pick.plays
        if pick.card != NO_CARD:
            seize_from_possessed(game, pick.card, pick.place)
    table.follower = NOBODY
    if plays and game.audit != NULL:
        insist_on(game, not refuse_play(view, play), ILLEGAL_MOVE)
    return plays
