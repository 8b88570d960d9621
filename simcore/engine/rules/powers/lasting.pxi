# Effects that last: Afflictions and lost turns, and their cures.

cdef inline Hit* remember_hit(Table* table, const SeatEffect* effect) noexcept nogil:
    """An effect that cannot be undone gets a slot too, which the next one reuses."""
    cdef Hit* hit = &table.hits[table.hit_count]
    cdef Seat* victim = &table.seats[effect.seat]
    cdef int attack = table.clock * MAX_USES + effect.use, hurts = is_attack(effect)
    hit.effect = effect[0]
    hit.charged, hit.clock = 0, table.clock
    hit.running, hit.skips_due, hit.undone = True, False, False
    table.hit_count += (effect.traits & (WARPABLE | LINGERS)) != 0
    victim.grudge += (effect.sender - victim.grudge) * hurts
    victim.attacks_taken += hurts & (victim.last_attack != attack)
    victim.last_attack += (attack - victim.last_attack) * hurts
    return hit


cdef void skip_turns(Game* game, const SeatEffect* effect, Hit* hit, int turns) noexcept nogil:
    note(game, STATUS, effect.seat, effect.card, IS_SKIPPED)
    if in_turn(&game.table, effect.seat):
        end_turn(game)
        turns -= 1
    game.table.seats[effect.seat].skips += turns
    hit.skips_due = turns


cdef void lose_turns(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    if effect.cards and game.table.ending == UNFINISHED:
        skip_turns(game, effect, hit, effect.cards)


cdef void serve_skip(Table* table, int seat) noexcept nogil:
    cdef int index
    table.seats[seat].skips -= 1
    for index in range(table.hit_count):
        if table.hits[index].skips_due and table.hits[index].effect.seat == seat:
            table.hits[index].skips_due -= 1
            return


cdef void afflict(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef int16_t* link = &game.table.seats[effect.seat].ticking
    while link[0] != NOBODY:
        link = &game.table.hits[link[0]].next_ticking
    link[0] = <int16_t>(hit - game.table.hits)
    hit.next_ticking = NOBODY
    note(game, STATUS, effect.seat, effect.card, IS_AFFLICTED)
    if effect.action == ADDICT:
        skip_turns(game, effect, hit, 1)


cdef inline bint ticks(int action) noexcept nogil:
    return action == AFFLICT or action == REAP or action == ADDICT or VERBS[action].ticks


cdef inline void tick(Game* game, int seat) noexcept nogil:
    cdef int index = game.table.seats[seat].ticking
    cdef Hit* hit
    if index == NOBODY:
        return
    while index != NOBODY:
        hit = &game.table.hits[index]
        if not rarely(is_lost_on(&game.table, &hit.effect, hit.effect.points)):
            hit.charged += hit.effect.points
            score(game, seat, hit.effect.points, source_of(&hit.effect, FROM_AFFLICTIONS), hit.effect.card)
        index = hit.next_ticking
        if rarely(is_composed(&hit.effect)) and hit.effect.cards:
            hit.effect.cards -= 1
            if not hit.effect.cards:
                end_effect(game, hit)
    watch_lead(game, NOBODY)


cdef int find_reaper(const Table* table, int seat) noexcept nogil:
    cdef int index = table.seats[seat].ticking
    while index != NOBODY and table.hits[index].effect.model != REAP:
        index = table.hits[index].next_ticking
    return index


cdef void lobotomize(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    game.table.seats[effect.seat].lobotomized += 1
    note(game, STATUS, effect.seat, effect.card, IS_LOBOTOMIZED)
    if in_turn(&game.table, effect.seat):
        end_turn(game)


cdef void gas(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef Seat* victim = &table.seats[effect.seat]
    if not victim.gas:
        victim.fresh_gas = in_turn(table, table.turn)
    victim.gas += game.setup.players
    note(game, STATUS, effect.seat, effect.card, IS_GASSED)
    if in_turn(table, effect.seat):
        victim.gas -= not game.setup.rulings.nerve_gas_turns_is_table
        end_turn(game)


cdef void thin_gas(Game* game) noexcept nogil:
    """After any seat's turn, when Nerve Gas is counted in the table's turns."""
    cdef Seat* seat
    cdef int index
    for index in range(game.setup.players):
        seat = &game.table.seats[index]
        seat.gas -= seat.gas > 0 and not seat.fresh_gas
        seat.fresh_gas = False


cdef void end_effect(Game* game, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef Seat* seat = &table.seats[hit.effect.seat]
    cdef int16_t* link = &seat.ticking
    cdef int action = hit.effect.action
    if not hit.running:
        return
    seat.skips -= hit.skips_due
    hit.running = hit.skips_due = False
    if ticks(action):
        while &table.hits[link[0]] != hit:
            link = &table.hits[link[0]].next_ticking
        link[0] = hit.next_ticking
    elif action == LOBOTOMIZE:
        seat.lobotomized -= 1
    elif action == GAS:
        seat.gas = max(0, seat.gas - game.setup.players)
    elif action == PUG:
        seat.pug = seat.pug if has_running_pug(table, hit.effect.seat) else NO_PUG
    elif action == FRENZY:
        if table.frenzy_victim == hit.effect.seat and table.frenzy_declarer == hit.effect.sender:
            table.frenzy_victim = NOBODY


cdef bint has_running_pug(const Table* table, int seat) noexcept nogil:
    cdef int index
    for index in range(table.hit_count):
        if table.hits[index].running and table.hits[index].effect.action == PUG:
            if table.hits[index].effect.seat == seat:
                return True
    return False


cdef void make_immune(Game* game, int seat, int card) noexcept nogil:
    cdef Hit* hit
    cdef int index
    game.table.immune |= 1 << seat
    if seat != game.table.turn:  # foils zombie melds that are not yet laid
        game.table.zombifying = False
    for index in range(game.table.hit_count):
        hit = &game.table.hits[index]
        if hit.effect.seat == seat and hit.effect.traits & AFFLICTION:
            end_effect(game, hit)
    note(game, STATUS, seat, card, IS_IMMUNE)
