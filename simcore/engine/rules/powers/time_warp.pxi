# Time Warp: answering an attack after it has landed, and undoing it.

# An earlier attack, brought back so that the ordinary rules for answers can work on it.
cdef struct Revisit:
    Play defence
    int count
    int hits[MAX_PENDING]
    SeatEffect effects[MAX_PENDING]


cdef inline bint is_undoable(const SeatEffect* effect, int seat) noexcept nogil:
    return effect.seat == seat and effect.sender != seat and (effect.traits & WARPABLE) != 0


cdef inline bint may_revisit(const Hit* hit, int seat) noexcept nogil:
    return is_undoable(&hit.effect, seat) and not hit.undone


cdef void revisit(const Table* table, const Play* warp, Revisit* past) noexcept nogil:
    cdef int index = warp.undo, clock = table.hits[warp.undo].clock
    past.defence = warp[0]
    past.defence.uses[0], past.defence.uses[warp.size - 1] = warp.uses[warp.size - 1], warp.uses[0]
    past.count = 0
    while index and table.hits[index - 1].clock == clock:
        index -= 1
    while index < table.hit_count and table.hits[index].clock == clock and past.count < MAX_PENDING:
        if may_revisit(&table.hits[index], warp.seat):
            if index == warp.undo:
                past.defence.part = past.count
            past.hits[past.count] = index
            past.effects[past.count] = table.hits[index].effect
            if VERBS[table.hits[index].effect.action].ticks:  # its ticks are refunded, so it starts over
                past.effects[past.count].cards = table.hits[index].turns
            past.count += 1
        index += 1


cdef void start_scope_of_warp(Scope* scope, const View* view, const Hand* hands, const Play* warp) noexcept nogil:
    cdef Revisit past
    revisit(view.table, warp, &past)
    start_scope_of_answer(scope, view, hands, &past.defence, past.effects, past.count)
    scope.play = warp  # which has the same cards, and outlives this call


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
    if view.setup.specs[table.hits[play.undo].effect.card].kind & view.setup.finals:
        return UNANSWERABLE
    if defence.action == NEGOTIATE:
        return WARP_CARRIES_NO_BARGAIN
    if not TRAITS[defence.action] & (STOPS | CHANGES):
        return WRONG_DEFENCE
    if TRAITS[defence.action] & CHANGES and TRAITS[defence.action] & HOSTILE:
        return WRONG_DEFENCE
    if defence.action >= FIRST_COMPOSED and adds_to_attack(mode_of(view.setup, defence.card, defence.action)):
        return WRONG_DEFENCE
    revisit(table, play, &past)
    cdef int refusal = refuse_on_effects(view, &past.defence, past.effects, past.count)
    if refusal:
        return refusal
    if defence.source != HAND or view.hand.arrived[defence.card] < table.hits[play.undo].clock:
        return DEFENCE_NOT_NEW
    return LEGAL


cdef void warp_time(Game* game, const SeatEffect* _warp, Hit* _hit) noexcept nogil:
    cdef const Play* play = &game.table.steps[0]
    cdef Revisit past
    cdef Hit* hit
    cdef SeatEffect* effect
    cdef int index
    cdef bint changed, one_off
    if play.undo == NOBODY:  # Reverse Polarity made it in answer, so it carries no defence
        return
    revisit(&game.table, play, &past)
    change_effects(&game.views[play.seat], &past.defence, past.effects, past.count)
    for index in range(past.count):
        hit, effect = &game.table.hits[past.hits[index]], &past.effects[index]
        one_off = effect.traits & FLIPPABLE or effect.action == INVADE or effect.action == DO_SCORE
        if not one_off and not effect.traits & SALTED:  # Salt did nothing to it, so it need not start over
            hit.effect.traits &= ~SALTED
        changed = effect.points != hit.effect.points or effect.traits != hit.effect.traits
        changed |= effect.scale != hit.effect.scale
        if not effect.live or effect.seat != play.seat or effect.action != hit.effect.action or changed and not one_off:
            undo_hit(game, hit, play.uses[0].card)
            if effect.live:
                land(game, effect)
        elif changed:  # flipped, scaled, or its Salt gone
            refund(game, hit)
            hit.effect = effect[0]
            hit.charged = land_points(game, effect, salted_points(effect))
    if past.defence.uses[0].action == IMMUNITY:
        make_immune(game, play.seat, past.defence.uses[0].card)


cdef void undo_hit(Game* game, Hit* hit, int card) noexcept nogil:
    note(game, STATUS, hit.effect.seat, card, IS_UNDONE)
    end_effect(game, hit)
    refund(game, hit)
    hit.undone = True


cdef void refund(Game* game, const Hit* hit) noexcept nogil:
    cdef int source = FROM_AFFLICTIONS if ticks(hit.effect.action) else FROM_ATTACKS
    if hit.effect.action == SWAP_SCORES or VERBS[hit.effect.action].two_seats:
        hand_over_points(game, &hit.effect, -hit.charged)
    else:
        source = FROM_MINUS_CARDS if hit.charged < 0 else source
        score(game, hit.effect.seat, -hit.charged, source, game.table.steps[0].uses[0].card)
