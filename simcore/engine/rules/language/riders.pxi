# Effects that nobody can answer: a card's extra effects, which wait on the card, and house rules.

cdef void fix_play(Game* game, Play* play, int step) noexcept nogil:
    """Works out an exchange's newest step, before its cards are spent."""
    cdef Table* table = &game.table
    cdef const View* view = &game.views[play.seat]
    cdef SeatEffect effects[2 * MAX_EFFECTS * MAX_SEATS]
    cdef Scope scope
    cdef int use, index
    if step:
        scope = scope_of_answer(view, game.hands, play, table.pending, table.pending_count)
        fix_answer(&scope, play, &play.uses[0])
    elif played_as(play) == TIME_WARP:
        scope = scope_of_warp(view, game.hands, play)
        fix_answer(&scope, play, &play.uses[play.size - 1])
    else:
        scope = scope_of_play(view, game.hands, play)
    for use in range(play.size):
        for index in range(write_riders(&scope, &play.uses[use], effects)):
            effects[index].use = use
            table.riders[table.rider_count] = Rider(effects[index], step)
            table.rider_count += 1


cdef void land_riders(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef SeatEffect effects[MAX_RIDERS]
    cdef const Rider* rider
    cdef int index, count = table.rider_count
    for index in range(count):
        rider = &table.riders[index]
        effects[index] = rider.effect
        effects[index].live = table.stands[rider.step] if rider.step else went_through(table, rider.effect.use)
    table.rider_count = 0
    land_in_order(game, effects, count)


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
    cdef int index
    for index in range(table.pending_count if table.step_count > 1 else 0):
        if table.opening_effects[index].traits & SALTED:
            if table.pending[index].stopper == NO_CARD:
                return False
            stopped = True
    return stopped


cdef inline void keep_house_rules(Game* game, int when, int seat) noexcept nogil:
    if rarely(game.setup.house_rule_times >> when & 1):
        run_house_rules(game, when, seat)


cdef void run_house_rules(Game* game, int when, int seat) noexcept nogil:
    cdef Scope scope = scope_of(&game.views[seat], game.hands, seat, NOBODY)
    cdef SeatEffect effects[MAX_EFFECTS * MAX_SEATS]
    cdef const HouseRule* rule
    cdef int index, count
    for index in range(game.setup.house_rule_count):
        rule = &game.setup.house_rules[index]
        count = 0
        if rule.when == when and holds(&rule.only_if, &scope):
            count = write_effects(&rule.effects, &scope, NO_CARD, effects)
        if count:
            note(game, HOUSE_RULE, seat, NO_CARD, index)
            land_in_order(game, effects, count)
    watch_lead(game, NOBODY)
