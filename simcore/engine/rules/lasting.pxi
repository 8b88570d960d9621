# Effects that last: Afflictions and lost turns, their cures, and Time Warp.

cdef inline Hit* remember_hit(Table* table, const Share* share) noexcept nogil:
    """A share that cannot be undone gets a slot too, which the next one reuses."""
    cdef Hit* hit = &table.hits[table.hit_count]
    hit.share = share[0]
    hit.charged, hit.clock = 0, table.clock
    hit.running, hit.skip_due, hit.undone = True, False, False
    table.hit_count += (share.traits & WARPABLE) != 0
    if share.traits & HOSTILE and share.seat != share.sender:
        table.seats[share.seat].grudge = share.sender
    return hit


cdef void skip(Game* game, Hit* hit) noexcept nogil:
    note(game, STATUS, hit.share.seat, hit.share.card, IS_SKIPPED)
    if in_turn(&game.table, hit.share.seat):
        end_turn(game)
    else:
        game.table.seats[hit.share.seat].skips += 1
        hit.skip_due = True


cdef void serve_skip(Table* table, int seat) noexcept nogil:
    cdef int index
    table.seats[seat].skips -= 1
    for index in range(table.hit_count):
        if table.hits[index].skip_due and table.hits[index].share.seat == seat:
            table.hits[index].skip_due = False
            return


cdef void afflict(Game* game, Hit* hit) noexcept nogil:
    cdef int16_t* link = &game.table.seats[hit.share.seat].ticking
    while link[0] != NOBODY:
        link = &game.table.hits[link[0]].next_ticking
    link[0] = <int16_t>(hit - game.table.hits)
    hit.next_ticking = NOBODY
    note(game, STATUS, hit.share.seat, hit.share.card, IS_AFFLICTED)
    if hit.share.action == ADDICT:
        skip(game, hit)


cdef inline void tick(Game* game, int seat) noexcept nogil:
    cdef int index = game.table.seats[seat].ticking
    cdef Hit* hit
    while index != NOBODY:
        hit = &game.table.hits[index]
        hit.charged += hit.share.points
        score(game, seat, hit.share.points, FROM_AFFLICTIONS, hit.share.card)
        index = hit.next_ticking


cdef int find_reaper(const Table* table, int seat) noexcept nogil:
    cdef int index = table.seats[seat].ticking
    while index != NOBODY and table.hits[index].share.action != REAP:
        index = table.hits[index].next_ticking
    return index


cdef void lobotomize(Game* game, const Hit* hit) noexcept nogil:
    game.table.seats[hit.share.seat].lobotomized += 1
    note(game, STATUS, hit.share.seat, hit.share.card, IS_LOBOTOMIZED)
    if in_turn(&game.table, hit.share.seat):
        end_turn(game)


cdef void gas(Game* game, const Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef Seat* victim = &table.seats[hit.share.seat]
    if not victim.gas:
        victim.fresh_gas = in_turn(table, table.turn)
    victim.gas += game.setup.players
    note(game, STATUS, hit.share.seat, hit.share.card, IS_GASSED)
    if in_turn(table, hit.share.seat):
        victim.gas -= not game.setup.rulings.gas_by_table_turns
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
    cdef Seat* seat = &table.seats[hit.share.seat]
    cdef int16_t* link = &seat.ticking
    cdef int action = hit.share.action
    if not hit.running:
        return
    seat.skips -= hit.skip_due
    hit.running = hit.skip_due = False
    if action == AFFLICT or action == REAP or action == ADDICT:
        while &table.hits[link[0]] != hit:
            link = &table.hits[link[0]].next_ticking
        link[0] = hit.next_ticking
    elif action == LOBOTOMIZE:
        seat.lobotomized -= 1
    elif action == GAS:
        seat.gas = max(0, seat.gas - game.setup.players)
    elif action == PUG:
        seat.pug = seat.pug if has_running_pug(table, hit.share.seat) else NO_PUG
    elif action == FRENZY:
        if table.frenzy_victim == hit.share.seat and table.frenzy_declarer == hit.share.sender:
            table.frenzy_victim = NOBODY


cdef bint has_running_pug(const Table* table, int seat) noexcept nogil:
    cdef int index
    for index in range(table.hit_count):
        if table.hits[index].running and table.hits[index].share.action == PUG:
            if table.hits[index].share.seat == seat:
                return True
    return False


cdef void make_immune(Game* game, int seat, int card) noexcept nogil:
    cdef Hit* hit
    cdef int index
    game.table.seats[seat].immune = True
    if seat != game.table.turn:  # foils zombie melds that are not yet laid
        game.table.zombifying = False
    for index in range(game.table.hit_count):
        hit = &game.table.hits[index]
        if hit.share.seat == seat and hit.share.traits & AFFLICTION:
            end_effect(game, hit)
    note(game, STATUS, seat, card, IS_IMMUNE)


# An earlier attack, brought back so that the ordinary rules for answers can work on it.
cdef struct Revisit:
    Play defence
    int count
    int hits[MAX_SHARES]
    Share shares[MAX_SHARES]


cdef inline bint may_revisit(const Hit* hit, int seat) noexcept nogil:
    return hit.share.seat == seat and hit.share.sender != seat and not hit.undone


cdef void revisit(const Table* table, const Play* warp, Revisit* past) noexcept nogil:
    cdef int index = warp.undo, clock = table.hits[warp.undo].clock
    past.defence = warp[0]
    past.defence.uses[0] = warp.uses[warp.size - 1]
    past.count = 0
    while index and table.hits[index - 1].clock == clock:
        index -= 1
    while index < table.hit_count and table.hits[index].clock == clock and past.count < MAX_SHARES:
        if may_revisit(&table.hits[index], warp.seat) and (index >= warp.undo or past.count + 1 < MAX_SHARES):
            if index == warp.undo:
                past.defence.part = past.count
            past.hits[past.count] = index
            past.shares[past.count] = table.hits[index].share
            past.count += 1
        index += 1


cdef int refuse_time_warp(const View* view, const Play* play) noexcept nogil:
    cdef const Table* table = view.table
    cdef const Use* defence = &play.uses[play.size - 1]
    cdef Revisit past
    if play.uses[0].action == TIME_WARP and acts_as(view.setup, play.uses[0].card, FUTURE_SHAFT):
        if not is_last_round(view):
            return NOT_LAST_ROUND
    if play.size == 1 or not 0 <= play.undo < table.hit_count:
        return NO_SUCH_ATTACK
    if not may_revisit(&table.hits[play.undo], view.seat):
        return NO_SUCH_ATTACK
    if not TRAITS[defence.action] & (STOPS | CHANGES) or defence.action == NEGOTIATE:
        return WRONG_DEFENCE
    if TRAITS[defence.action] & CHANGES and TRAITS[defence.action] & HOSTILE:
        return WRONG_DEFENCE
    revisit(table, play, &past)
    cdef int refusal = refuse_on_shares(view, &past.defence, past.shares, past.count)
    if refusal:
        return refusal
    if defence.source != HAND or view.hand.arrived[defence.card] < table.hits[play.undo].clock:
        return DEFENCE_NOT_NEW
    return LEGAL


cdef void warp_time(Game* game, const Play* play) noexcept nogil:
    cdef Revisit past
    cdef Hit* hit
    cdef Share* share
    cdef int index
    revisit(&game.table, play, &past)
    change_shares(&game.views[play.seat], &past.defence, past.shares, past.count)
    for index in range(past.count):
        hit, share = &game.table.hits[past.hits[index]], &past.shares[index]
        if not share.live or share.seat != play.seat or share.action != hit.share.action:
            undo_hit(game, hit, play.uses[0].card)
            if share.live:
                land(game, share)
        elif share.points != hit.share.points or share.traits != hit.share.traits:  # flipped, or its Salt gone
            refund(game, hit)
            hit.share = share[0]
            hit.charged = land_points(game, share, salted_points(share))
    if past.defence.uses[0].action == IMMUNITY:
        make_immune(game, play.seat, past.defence.uses[0].card)


cdef void undo_hit(Game* game, Hit* hit, int card) noexcept nogil:
    note(game, STATUS, hit.share.seat, card, IS_UNDONE)
    end_effect(game, hit)
    refund(game, hit)
    hit.undone = True


cdef void refund(Game* game, const Hit* hit) noexcept nogil:
    cdef int source = FROM_AFFLICTIONS if hit.share.traits & AFFLICTION else FROM_ATTACKS
    if hit.share.action == SWAP_SCORES:
        hand_over_points(game, &hit.share, -hit.charged)
    else:
        source = FROM_MINUS_CARDS if hit.charged < 0 else source
        score(game, hit.share.seat, -hit.charged, source, game.table.steps[0].uses[0].card)
