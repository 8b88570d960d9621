# An exchange from its opening play to its resolution. Nothing here decides anything.

cdef inline void spend(Game* game, const Play* play) noexcept nogil:
    cdef const Use* use
    cdef int index
    game.table.cards_played += play.size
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


cdef inline void open_exchange(Game* game, const Play* play) noexcept nogil:
    cdef Table* table = &game.table
    cdef int action = played_as(play)
    cdef bint is_designed = has_design(&game.views[play.seat], play)
    cdef Decision naming
    if is_designed:
        play = with_names(game, play, &naming)
    table.clock += 1
    copy_play(&table.steps[0], play)
    table.stands[0] = True
    table.step_count = 1
    table.answer_passed = 0
    table.pending_count = build_effects(&game.views[play.seat], game.hands, play, table.pending)
    table.seats[play.seat].opened += 1
    if is_designed:
        fix_play(game, &table.steps[0], 0)
    if rarely(game.ledger != NULL):
        enter_play(game.ledger, table, play, False)
    if action == TAKE_CARDS and play.on == play.seat:
        table.seats[play.seat].took_cards = True
    if rarely(game.log != NULL):
        tell(game, PLAYED, play.seat, play.pick, action, play.on, table.clock, 0)
        if action == TIME_WARP:
            tell_undoing(game, &table.hits[play.undo])
        tell_names(game, play)
    game.tally.held[play.pick] |= 1 << play.seat
    spend(game, play)


cdef void tell_undoing(Game* game, const Hit* hit) noexcept nogil:
    cdef const Hit* other
    cdef int index, part = 1
    for index in range(hit - game.table.hits):
        other = &game.table.hits[index]
        part += other.clock == hit.clock and is_undoable(&other.effect, hit.effect.seat)
    tell(game, UNDOING, hit.effect.seat, hit.effect.card, hit.clock, part, 0, 0)


cdef void add_answer(Game* game, const Play* chosen) noexcept nogil:
    cdef Table* table = &game.table
    cdef Play* answer = &table.steps[table.step_count]
    cdef Decision naming
    cdef int index
    if has_design(&game.views[chosen.seat], chosen):
        copy_play(answer, with_names(game, chosen, &naming))
        fix_play(game, answer, table.step_count)
    else:
        copy_play(answer, chosen)
    if rarely(game.ledger != NULL):
        enter_play(game.ledger, table, answer, True)
    if table.step_count == 1:
        copy_effects(table.opening_effects, table.pending, table.pending_count)
    if rarely(game.log != NULL):
        tell(
            game, ANSWERED, answer.seat, NO_CARD, answer.to, answer.on, answer.part,
            table.opening_effects[answer.part].seat if is_group_attack(table) else NOBODY,
        )
        tell_names(game, answer)
    settle(&game.views[answer.seat], answer, table.pending, table.stands)
    for index in range(answer.to + 1, table.step_count):
        if same_chain(table, &table.steps[index], answer):
            table.steps[index].closed = True
    table.step_count += 1
    table.answer_passed = 0
    spend(game, answer)


cdef inline bint is_group_attack(const Table* table) noexcept nogil:
    cdef int index
    for index in range(table.pending_count):
        if table.opening_effects[index].traits & GROUP:
            return True
    return False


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
    settle(&game.views[attacker], NULL, table.pending, table.stands)
    table.answer_passed = 0
    tell(game, REPLIED, attacker, NO_CARD, reply, victim, 0, 0)


cdef void resolve(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef int64_t attack_points[MAX_SEATS]  # before this exchange
    cdef int index
    note(game, RESOLVED, NOBODY, NO_CARD, 0)
    for index in range(game.setup.players if rarely(game.setup.reacts) else 0):
        attack_points[index] = table.seats[index].points[<int>FROM_ATTACKS]
    if table.step_count > 1:
        count_stops(game)
        for index in range(1, table.step_count):
            if table.stands[index]:
                land_answer(game, &table.steps[index])
    if rarely(game.setup.customized):
        keep_targeted(game, attack_points)
        land_play(game)
    else:
        for index in range(table.pending_count):
            if table.pending[index].live:
                land(game, &table.pending[index])
    watch_lead(game, table.steps[0].seat)
    # Only now, so that a reshuffle in mid-exchange leaves the cards in play alone.
    for index in range(table.step_count):
        clear_away(game, &table.steps[index], index == 0)
    table.step_count = 0
    table.passed = 0
    if rarely(game.setup.reacts):
        keep_exchange(game, attack_points)
    recheck_going_out(game)


cdef inline void resolve_lone_card(Game* game) noexcept nogil:
    """`resolve` for one printed card with one effect and no answer, which is over half of all exchanges."""
    cdef Table* table = &game.table
    cdef Use use = table.steps[0].uses[0]
    note(game, RESOLVED, NOBODY, NO_CARD, 0)
    land(game, table.pending)
    watch_lead(game, table.steps[0].seat)
    if use.source != FUTURE:
        put_on_pile(game, use.card)
    table.step_count = table.passed = 0
    recheck_going_out(game)


cdef inline void clear_away(Game* game, const Play* step, bint opening) noexcept nogil:
    cdef const Table* table = &game.table
    cdef int index, stolen = 0
    for index in range(table.pending_count if opening and table.step_count > 1 else 0):
        if table.pending[index].action == STEAL_DISCARD and table.pending[index].live:
            stolen = 1
    for index in range(stolen, step.size):
        if step.uses[index].source != FUTURE and step.uses[index].source != IN_PLAY:
            put_on_pile(game, step.uses[index].card)


cdef void land_answer(Game* game, const Play* answer) noexcept nogil:
    """Two answers do more than answer."""
    cdef int card = answer.uses[0].card, attacker = game.table.steps[0].seat
    cdef int64_t price
    if answer.uses[0].action == IMMUNITY:
        make_immune(game, answer.seat, card)
    elif answer.reply == INSIST:
        price = number_now(game, card, NUMBER_POINTS, game.setup.specs[card].points, answer.seat, attacker)
        score(game, attacker, price, FROM_ATTACKS, card)
