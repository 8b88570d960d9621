# Which cards of an exchange came to nothing, and what stopped each.

cdef void count_stops(Game* game) noexcept nogil:
    cdef const Table* table = &game.table
    cdef const Play* step = &table.steps[0]
    cdef int index, later, stopper = stopper_of_effects(table, 0, table.pending_count)
    if stopper != NO_CARD:
        note(game, STEP_STOPPED, NOBODY, NO_CARD, 0)
    for index in range(step.size):
        if stopper != NO_CARD:
            count_stop(game, 0, index, stopper)
        elif step.uses[index].action == SALT:
            count_stop(game, 0, index, stopper_of_salt(table))
        elif table.opening_effects[0].traits & COMBINED:
            count_stop(game, 0, index, stopper_of_card(table, index))
    for index in range(1, table.step_count):
        step = &table.steps[index]
        if table.stands[index]:
            if step.uses[0].action == SALT:
                count_stop(game, index, 0, stopper_of_salt(table))
            continue
        note(game, STEP_STOPPED, NOBODY, NO_CARD, index)
        for later in range(index + 1, table.step_count):
            if table.steps[later].to == index and table.stands[later]:
                count_stop(game, index, 0, table.steps[later].uses[0].card)
                break


cdef inline void count_stop(Game* game, int step, int use, int stopper) noexcept nogil:
    cdef int card = game.table.steps[step].uses[use].card
    if stopper != NO_CARD:
        game.tally.stopped[card] += 1
        count_pair(game, game.tally.stopped_by, card, stopper)
        if rarely(game.ledger != NULL):
            enter_stop(game.ledger, &game.table, step, use)


cdef int stopper_of_effects(const Table* table, int first, int end) noexcept nogil:
    """The card that stopped the last of these effects, if all were stopped."""
    cdef int index, stopper = NO_CARD
    for index in range(first, end):
        if table.pending[index].live and table.pending[index].action != STEAL_DISCARD:
            return NO_CARD
        if table.pending[index].stopper != NO_CARD:  # or else it was barred from the start
            stopper = table.pending[index].stopper
    return stopper


cdef int stopper_of_card(const Table* table, int use) noexcept nogil:
    cdef int first = 0, end
    while table.pending[first].use != use:
        first += 1
    end = first + 1
    while end < table.pending_count and table.pending[end].use == use:
        end += 1
    return stopper_of_effects(table, first, end)


cdef int stopper_of_salt(const Table* table) noexcept nogil:
    cdef int index, stopper = NO_CARD
    for index in range(table.pending_count):
        if table.pending[index].live and table.pending[index].traits & (SALTED | FLIPPED):
            return NO_CARD
        stopper = max(stopper, table.pending[index].stopper)
    return stopper
