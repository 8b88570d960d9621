# Time Warp: answering an attack after it has landed, and undoing it.

# An earlier attack, brought back so that the ordinary rules for answers can work on it.
cdef struct Revisit:
    Play defence
    int count
    int hits[MAX_SHARES]
    Share shares[MAX_SHARES]


cdef inline bint is_undoable(const Share* share, int seat) noexcept nogil:
    return share.seat == seat and share.sender != seat and (share.traits & WARPABLE) != 0


cdef inline bint may_revisit(const Hit* hit, int seat) noexcept nogil:
    return is_undoable(&hit.share, seat) and not hit.undone


cdef void revisit(const Table* table, const Play* warp, Revisit* past) noexcept nogil:
    cdef int index = warp.undo, clock = table.hits[warp.undo].clock
    past.defence = warp[0]
    past.defence.uses[0], past.defence.uses[warp.size - 1] = warp.uses[warp.size - 1], warp.uses[0]
    past.count = 0
    while index and table.hits[index - 1].clock == clock:
        index -= 1
    while index < table.hit_count and table.hits[index].clock == clock and past.count < MAX_SHARES:
        if may_revisit(&table.hits[index], warp.seat):
            if index == warp.undo:
                past.defence.part = past.count
            past.hits[past.count] = index
            past.shares[past.count] = table.hits[index].share
            if VERBS[table.hits[index].share.action].ticks:  # its ticks are refunded, so it starts over
                past.shares[past.count].cards = table.hits[index].turns
            past.count += 1
        index += 1


cdef Scope scope_of_warp(const View* view, const Hand* hands, const Play* warp) noexcept nogil:
    cdef Revisit past
    revisit(view.table, warp, &past)
    return scope_of_answer(view, hands, &past.defence, past.shares, past.count)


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
    if defence.action == NEGOTIATE:
        return WARP_CARRIES_NO_BARGAIN
    if not TRAITS[defence.action] & (STOPS | CHANGES):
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


cdef void warp_time(Game* game, const Share* _warp, Hit* _hit) noexcept nogil:
    cdef const Play* play = &game.table.steps[0]
    cdef Revisit past
    cdef Hit* hit
    cdef Share* share
    cdef int index
    cdef bint changed, one_off
    if play.undo == NOBODY:  # Reverse Polarity made it in answer, so it carries no defence
        return
    revisit(&game.table, play, &past)
    change_shares(&game.views[play.seat], &past.defence, past.shares, past.count)
    for index in range(past.count):
        hit, share = &game.table.hits[past.hits[index]], &past.shares[index]
        one_off = share.traits & FLIPPABLE or share.action == INVADE or share.action == DO_SCORE
        if not one_off and not share.traits & SALTED:  # Salt did nothing to it, so it need not start over
            hit.share.traits &= ~SALTED
        changed = share.points != hit.share.points or share.traits != hit.share.traits
        changed |= share.scale != hit.share.scale
        if not share.live or share.seat != play.seat or share.action != hit.share.action or changed and not one_off:
            undo_hit(game, hit, play.uses[0].card)
            if share.live:
                land(game, share)
        elif changed:  # flipped, scaled, or its Salt gone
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
    cdef int source = FROM_AFFLICTIONS if ticks(hit.share.action) else FROM_ATTACKS
    if hit.share.action == SWAP_SCORES or VERBS[hit.share.action].two_seats:
        hand_over_points(game, &hit.share, -hit.charged)
    else:
        source = FROM_MINUS_CARDS if hit.charged < 0 else source
        score(game, hit.share.seat, -hit.charged, source, game.table.steps[0].uses[0].card)
