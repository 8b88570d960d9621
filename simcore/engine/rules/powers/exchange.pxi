# An exchange from its opening play to its resolution. Nothing here decides anything.

cdef inline void spend(Game* game, const Play* play) noexcept nogil:
    cdef const Use* use
    cdef int index
    for index in range(play.size):
        use = &play.uses[index]
        if use.source == HAND:
            take(game, play.seat, use.card)
        elif use.source == FUTURE:
            lift_from_future(game, play.seat, use.card)
        else:
            lift_from_pile(game, use.card)
        game.tally.played[use.card] += 1
        game.tally.held[use.card] |= 1 << play.seat  # a revived card never enters the hand
        if index:
            count_pair(game, game.tally.combined, play.uses[0].card, use.card)
            count_pair(game, game.tally.combined, use.card, play.uses[0].card)
        tell(game, CARD_USED, play.seat, use.card, use.action, use.source, 0, 0)


cdef void open_exchange(Game* game, const Play* play) noexcept nogil:
    cdef Table* table = &game.table
    cdef int action = played_as(play)
    table.clock += 1
    table.steps[0] = play[0]
    table.stands[0] = True
    table.step_count = 1
    table.answer_passed = 0
    table.share_count = build_shares(&game.views[play.seat], play, table.shares)
    if action == TAKE_CARDS and play.on == play.seat:
        table.seats[play.seat].took_cards = True
    if rarely(game.log != NULL):
        tell(game, PLAYED, play.seat, play.pick, action, play.on, table.clock, 0)
        if action == TIME_WARP:
            tell_undoing(game, &table.hits[play.undo])
    game.tally.held[play.pick] |= 1 << play.seat
    spend(game, play)


cdef void tell_undoing(Game* game, const Hit* hit) noexcept nogil:
    cdef int index, part = 1
    for index in range(hit - game.table.hits):
        part += game.table.hits[index].clock == hit.clock and game.table.hits[index].share.seat == hit.share.seat
    tell(game, UNDOING, hit.share.seat, hit.share.card, hit.clock, part, 0, 0)


cdef void add_answer(Game* game, const Play* answer) noexcept nogil:
    cdef Table* table = &game.table
    cdef int index
    if table.step_count == 1:
        copy_shares(table.opening_shares, table.shares, table.share_count)
    tell(
        game, ANSWERED, answer.seat, NO_CARD, answer.to, answer.on, answer.part,
        table.opening_shares[answer.part].seat if table.opening_shares[0].traits & GROUP else NOBODY,
    )
    settle(&game.views[answer.seat], answer, table.shares, table.stands)
    for index in range(answer.to + 1, table.step_count):
        if same_chain(table, &table.steps[index], answer):
            table.steps[index].closed = True
    table.steps[table.step_count] = answer[0]
    table.step_count += 1
    table.answer_passed = 0
    spend(game, answer)


cdef int awaiting_reply(const Table* table) noexcept nogil:
    """The step of a standing Negotiator to which the attacker has not replied, or 0."""
    cdef int index
    for index in range(1, table.step_count):
        if table.steps[index].uses[0].action == NEGOTIATE and table.stands[index]:
            if table.steps[index].reply == AWAITED:
                return index
    return 0


cdef void reply_to_negotiator(Game* game, int step, int reply, int victim) noexcept nogil:
    cdef Table* table = &game.table
    cdef int index, attacker = table.steps[0].seat
    table.steps[step].reply, table.steps[step].on = reply, victim
    for index in range(1, table.step_count):
        table.steps[index].closed = True
    settle(&game.views[attacker], NULL, table.shares, table.stands)
    table.answer_passed = 0
    tell(game, REPLIED, attacker, NO_CARD, reply, victim, 0, 0)


cdef void resolve(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef int index
    note(game, RESOLVED, NOBODY, NO_CARD, 0)
    if table.step_count > 1:
        count_stops(game)
        for index in range(1, table.step_count):
            if table.stands[index]:
                land_answer(game, &table.steps[index])
    for index in range(table.share_count):
        if table.shares[index].live:
            land(game, &table.shares[index])
    # Only now, so that a reshuffle in mid-exchange leaves the cards in play alone.
    for index in range(table.step_count):
        clear_away(game, &table.steps[index], index == 0)
    table.step_count = 0
    table.passed = 0
    recheck_going_out(game)


cdef inline void clear_away(Game* game, const Play* step, bint opening) noexcept nogil:
    cdef const Share* first = &game.table.shares[0]
    cdef int index, stolen = opening and first.action == STEAL_DISCARD and first.live
    for index in range(stolen, step.size):
        if step.uses[index].source != FUTURE:
            put_on_pile(game, step.uses[index].card)


cdef void land_answer(Game* game, const Play* answer) noexcept nogil:
    """Two answers do more than answer."""
    cdef int card = answer.uses[0].card, attacker = game.table.steps[0].seat
    if answer.uses[0].action == IMMUNITY:
        make_immune(game, answer.seat, card)
    elif answer.reply == INSIST:
        score(game, attacker, game.setup.specs[card].points, FROM_ATTACKS, card)


cdef void count_stops(Game* game) noexcept nogil:
    """Tallies the cards that came to nothing, and what stopped each."""
    cdef const Table* table = &game.table
    cdef const Play* step = &table.steps[0]
    cdef int index, later, stopper = stopper_of_shares(table, 0, table.share_count)
    if stopper != NO_CARD:
        note(game, STEP_STOPPED, NOBODY, NO_CARD, 0)
    for index in range(step.size):
        if stopper != NO_CARD:
            count_stop(game, step.uses[index].card, stopper)
        elif step.uses[index].action == SALT:
            count_stop(game, step.uses[index].card, stopper_of_salt(table))
        elif table.opening_shares[0].traits & COMBINED and index < table.share_count:
            count_stop(game, step.uses[index].card, stopper_of_shares(table, index, index + 1))
    for index in range(1, table.step_count):
        step = &table.steps[index]
        if table.stands[index]:
            if step.uses[0].action == SALT:
                count_stop(game, step.uses[0].card, stopper_of_salt(table))
            continue
        note(game, STEP_STOPPED, NOBODY, NO_CARD, index)
        for later in range(index + 1, table.step_count):
            if table.steps[later].to == index and table.stands[later]:
                count_stop(game, step.uses[0].card, table.steps[later].uses[0].card)
                break


cdef inline void count_stop(Game* game, int card, int stopper) noexcept nogil:
    if stopper != NO_CARD:
        game.tally.stopped[card] += 1
        count_pair(game, game.tally.stopped_by, card, stopper)


cdef int stopper_of_shares(const Table* table, int first, int end) noexcept nogil:
    """The card that stopped the last of these shares, if all were stopped."""
    cdef int index
    for index in range(first, end):
        if table.shares[index].live and table.shares[index].action != STEAL_DISCARD:
            return NO_CARD
    return table.shares[end - 1].stopper


cdef int stopper_of_salt(const Table* table) noexcept nogil:
    cdef int index, stopper = NO_CARD
    for index in range(table.share_count):
        if table.shares[index].live and table.shares[index].traits & (SALTED | FLIPPED):
            return NO_CARD
        stopper = max(stopper, table.shares[index].stopper)
    return stopper
