# Landing the effects of one card or rule in order. A late one, with `after` or a die, is worked out only then.

cdef inline bint is_late(const SeatEffect* effect) noexcept nogil:
    return is_composed(effect) and effect.late


cdef void land_in_order(Game* game, const SeatEffect* effects, int count, Scope* scope) noexcept nogil:
    cdef Scope* outer = game.acting  # a rule for going out runs in the midst of what ends the round
    cdef SeatEffect worked_out[MAX_SEATS]
    cdef const SeatEffect* next_effects
    cdef uint32_t moved
    cdef int index, seats, first = 0
    game.acting = scope
    while first < count:
        next_effects, seats, moved = &effects[first], seats_of_effect(&effects[first], count - first), game.moved
        if is_late(next_effects):
            copy_effects(worked_out, next_effects, seats)
            work_out_all(game, scope, worked_out, seats)
            next_effects = worked_out
        for index in range(seats):
            if next_effects[index].live:
                land(game, &next_effects[index])
            if game.transit.count and not (index + 1 < seats and next_effects[index + 1].action == DO_PASS):
                deliver(game)
        scope.moved += game.moved - moved
        first += seats
    game.acting = outer


cdef void work_out_all(Game* game, Scope* scope, SeatEffect* effects, int seats) noexcept nogil:
    """One late effect on each of its seats."""
    cdef const WrittenEffect* written = game.setup.late_effects[effects.late]
    cdef int index, agreed = 0
    cdef bint is_offered = False
    for index in range(seats):
        if written.optional and effects[index].live:
            is_offered = True
        effects[index].live = effects[index].live and work_out_late(game, scope, &effects[index])
        if written.optional and effects[index].live:
            effects[index].live = is_agreed_to(game, scope, written, &effects[index])
            agreed |= effects[index].live << scope.each
    if is_offered:
        scope.agreed = agreed


cdef inline int seats_of_effect(const SeatEffect* effects, int count) noexcept nogil:
    """How many of these, from the first, were made by one written effect."""
    cdef int seats = 1
    while is_composed(effects) and seats < count and is_composed(&effects[seats]):
        if not effects[seats].manner & CONTINUES or effects[seats].late != effects.late:
            break
        seats += 1
    return seats


cdef inline int seat_asked_about(const SeatEffect* effect) noexcept nogil:
    """As `each`."""
    return effect.other if effect.action == DO_GIVE else effect.seat


cdef bint work_out_late(Game* game, Scope* scope, SeatEffect* effect) noexcept nogil:
    """Gives it its amounts, as answers have scaled them. False if it comes to nothing."""
    cdef const WrittenEffect* written = scope.view.setup.late_effects[effect.late]
    scope.each = seat_asked_about(effect)
    effect.late = 0
    if not holds_by_the_dice(game, written, scope) or not set_amounts(written, scope, effect):
        return False
    if effect.points < 0:
        effect.salt = 1
        effect.traits &= ~(HOSTILE | WARPABLE)
    if has_points(effect):
        effect.points = scaled(effect.points, effect.scale)
    if VERBS[effect.action].has_limit:  # which is never salted, so `salt` has kept its doublings
        effect.points, effect.salt = salted_points(effect), 1
    if not VERBS[effect.action].ticks:
        effect.cards = <int>min(scaled(effect.cards, effect.scale), MAX_DECK)
    return True
