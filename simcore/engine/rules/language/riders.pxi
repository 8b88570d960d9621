# Landing a play in a game with designs: its own effects, and then the extra effects, which wait on their card.

cdef void fix_play(Game* game, Play* play, int step) noexcept nogil:
    """Works out an exchange's newest step, before its cards are spent."""
    cdef Table* table = &game.table
    cdef const View* view = &game.views[play.seat]
    cdef SeatEffect effects[2 * MAX_EFFECTS * MAX_SEATS]
    cdef Scope scope
    cdef Rider* rider
    cdef int use, index, answering = NOBODY
    if step:
        start_scope_of_answer(&scope, view, game.hands, play, table.pending, table.pending_count)
        answering = 0
    elif played_as(play) == TIME_WARP:
        start_scope_of_warp(&scope, view, game.hands, play)
        answering = play.size - 1
    else:
        start_scope_of_play(&scope, view, game.hands, play)
    scope.step = step
    if answering != NOBODY:
        fix_answer(game, &scope, play, &play.uses[answering])
    for use in range(play.size):
        for index in range(write_riders(&scope, &play.uses[use], effects)):
            rider = &table.riders[table.rider_count]
            rider.effect, rider.scope = effects[index], scope
            rider.effect.use, rider.scope.card, rider.scope.play = use, play.uses[use].card, NULL
            if use != answering:
                memset(rider.scope.dice, 0, sizeof(scope.dice))
            table.rider_count += 1


cdef void land_play(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef const Play* play = &table.steps[0]
    cdef Scope scopes[MAX_USES]
    cdef int use, first = 0, end
    for use in range(play.size):
        start_scope_once_played(&scopes[use], &game.views[play.seat], game.hands, play)
        scopes[use].card = play.uses[use].card
    for end in range(1, table.pending_count + 1):
        use = table.pending[first].use
        if end == table.pending_count or table.pending[end].use != use:
            land_in_order(game, &table.pending[first], end - first, &scopes[use])
            first = end
    if table.rider_count:
        land_riders(game, scopes)


cdef void land_riders(Game* game, const Scope* scopes) noexcept nogil:
    """Card by card. `scopes` are as the own effects of the opening play's cards have left them."""
    cdef Table* table = &game.table
    cdef SeatEffect effects[MAX_RIDERS]
    cdef const Rider* rider
    cdef Scope scope
    cdef int index, first = 0, count = table.rider_count
    for index in range(count):
        rider = &table.riders[index]
        effects[index] = rider.effect
        effects[index].live = (
            table.stands[rider.scope.step] if rider.scope.step else went_through(table, rider.effect.use)
        )
    table.rider_count = 0
    for index in range(1, count + 1):
        rider = &table.riders[first]
        if index < count and table.riders[index].scope.step == rider.scope.step:
            if effects[index].use == rider.effect.use:
                continue
        scope = rider.scope
        scope.view, scope.hands = &game.views[scope.me], game.hands  # this may be a copy of the game
        if not scope.step:
            carry_on(&scope, &scopes[rider.effect.use])
        land_in_order(game, &effects[first], index - first, &scope)
        first = index


cdef inline void carry_on(Scope* scope, const Scope* earlier) noexcept nogil:
    cdef int die
    scope.moved, scope.serial, scope.agreed = earlier.moved, earlier.serial, earlier.agreed
    memcpy(scope.turned, earlier.turned, MAX_SEATS)
    for die in range(MAX_DICE):
        scope.dice[die] |= earlier.dice[die]


cdef bint went_through(const Table* table, int use) noexcept nogil:
    """Whether a card of the opening play did anything. One with no effect of its own goes with the others."""
    cdef bint has_effects = False, own_landed = False, any_landed = False, landed
    cdef int index
    for index in range(table.pending_count):
        landed = table.pending[index].live and table.pending[index].action != STEAL_DISCARD
        has_effects |= table.pending[index].use == use
        own_landed |= landed and table.pending[index].use == use
        any_landed |= landed
    if table.steps[0].uses[use].action == SALT:
        return any_landed and not was_salt_stopped(table)
    return own_landed if has_effects else any_landed


cdef bint was_salt_stopped(const Table* table) noexcept nogil:
    """Whether each effect that was played with Salt has met a stopper."""
    cdef bint stopped = False
    cdef const SeatEffect* opening = &table.opening_effects[0] if table.step_count > 1 else &table.pending[0]
    cdef int index
    for index in range(table.pending_count):
        if opening[index].traits & SALTED:
            if table.pending[index].stopper == NO_CARD:
                return False
            stopped = True
    return stopped
