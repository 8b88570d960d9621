# Which plays may open an exchange. Each check gives LEGAL or the rule that forbids the play.

cdef int refuse_play(const View* view, const Play* play) noexcept nogil:
    cdef int refusal = refuse_cards(view, play)
    return refusal if refusal else refuse_held_play(view, play)


cdef inline int refuse_held_play(const View* view, const Play* play) noexcept nogil:
    """All but the check that the seat has these cards and they have these modes, which a policy knows."""
    cdef const Use* use = &play.uses[0]
    cdef bint is_printed = view.setup.specs[use.card].design == NULL
    if play.size == 1 and is_printed & free_aims(view, free_victims(view), use.action) >> (play.on + 1):
        return LEGAL
    return refuse_by_every_rule(view, play)


cdef inline int refuse_by_every_rule(const View* view, const Play* play) noexcept nogil:
    if rarely(view.setup.customized) and (has_design(view, play) or is_restricted(view)):
        return refuse_customized_play(view, play)
    return refuse_printed_play(view, play)


cdef inline uint64_t free_victims(const View* view) noexcept nogil:
    """A bit for NOBODY, and then one for each seat that may be attacked; or none, if anything binds the player."""
    cdef const Table* table = view.table
    cdef const Seat* seat = &table.seats[view.seat]
    cdef uint64_t victims = bit(view.setup.players) - 1 - bit(view.seat)
    cdef int bound = seat.gas | seat.lobotomized | table.guarded | view.setup.restricts
    bound |= (table.phase >= ESCAPING) | (table.hit_count > CROWDED_HITS)
    if rarely(table.frenzy_victim != NOBODY) and table.frenzy_declarer != view.seat:
        victims &= bit(table.frenzy_victim)
    return bits_if(victims << 1 | 1, not bound)


cdef inline uint64_t free_aims(const View* view, uint64_t victims, int action) noexcept nogil:
    """A quick yes for a lone printed card that asks for no more than a victim: the `free_victims` it may name."""
    cdef uint32_t traits = TRAITS[action]
    victims &= ~bits_if(view.table.immune << 1, traits & AFFLICTION) & ~bits_if(1, traits & TARGETED)
    return bits_if(victims, view.setup.unconditional >> action & 1)


cdef int refuse_printed_play(const View* view, const Play* play) noexcept nogil:
    cdef int action = played_as(play)
    cdef uint32_t traits = TRAITS[action]
    cdef int refusal = refuse_player(view, play)
    if refusal:
        return refusal
    if not TRAITS[play.uses[0].action] & OPENS:
        return ONLY_AN_ANSWER
    if rarely(view.table.phase >= ESCAPING) or action == ESCAPE:
        refusal = refuse_after_round(view, action)
    if not refusal and play.size > 1:
        refusal = refuse_combination(view, play, action)
    if not refusal and (traits | TRAITS[play.uses[0].action]) & TARGETED:
        refusal = refuse_target(view, play, action)
    if not refusal and traits & OWN_TURN_CARD and play.size == 1 and not has_drawn(view.table, view.seat):
        return OWN_TURN_ONLY
    return refusal if refusal else refuse_conditions(view, play, action)


cdef int refuse_cards(const View* view, const Play* play) noexcept nogil:
    cdef int index
    for index in range(play.size):
        if not holds_use(view, play, &play.uses[index]):
            return NOT_HELD
        if not acts_as(view.setup, play.uses[index].card, play.uses[index].action):
            return NO_SUCH_MODE
    return LEGAL


cdef inline int refuse_player(const View* view, const Play* play) noexcept nogil:
    cdef const Seat* seat = &view.table.seats[view.seat]
    cdef uint32_t traits
    cdef int index, action
    if not rarely(seat.gas | seat.lobotomized):
        return LEGAL
    for index in range(play.size):
        action, traits = play.uses[index].action, traits_of(view.setup, &play.uses[index])
        if seat.gas and not traits & WHILE_GASSED:
            return GASSED
        if seat.lobotomized and not traits & WHILE_LOBOTOMIZED:
            if view.table.step_count or play.on != view.seat or action != TAKE_CARDS and action != SKIP:
                return LOBOTOMIZED
    return LEGAL


cdef inline bint holds_use(const View* view, const Play* play, const Use* use) noexcept nogil:
    cdef int copies = copies_used(play, use.card, use.source)
    if not view.hand.allowed & view.setup.specs[use.card].kind and view.setup.specs[use.card].actions:
        return False
    if use.source == HAND:
        return view.hand.count[use.card] >= copies
    if use.source == FUTURE:
        return due_copies(view.table, view.seat, use.card) >= copies
    return view.table.pile[use.card] >= copies


cdef int refuse_after_round(const View* view, int action) noexcept nogil:
    cdef const Table* table = view.table
    if action == ESCAPE:
        if table.phase != ESCAPING or view.seat == table.ended_by or table.seats[view.seat].escaped:
            return NOTHING_TO_ESCAPE
        return LEGAL
    if table.ending == TERMINATOR and view.seat != table.ended_by:
        return TERMINATED
    return LEGAL if table.phase == AFTER_SCORING and action == SWAP_SCORES else ROUND_IS_OVER


cdef int refuse_combination(const View* view, const Play* play, int action) noexcept nogil:
    cdef uint32_t lead = traits_of(view.setup, &play.uses[0]), traits
    cdef int index, penalties = 0
    cdef bint all_combine = True, any_points = False
    if is_flipped(play):
        if play.size != (3 if action == TIME_WARP else 2):
            return NOT_A_COMBINATION
        if not lead & FLIPPABLE or lead & GROUP:
            return NOT_FLIPPABLE
        if action >= FIRST_COMPOSED and names_a_seat(view.setup, play.uses[0].card, action):
            return LEGAL
        return LEGAL if lead & TARGETED or action == TIME_WARP or play.on == view.seat else FLIP_STAYS
    if action == INVADE or action == TIME_WARP:
        return LEGAL if play.size == 2 else NOT_A_COMBINATION
    for index in range(play.size):
        traits = traits_of(view.setup, &play.uses[index])
        if play.uses[index].action != SALT:
            penalties += 1
            all_combine = all_combine and traits & COMBINES
            any_points = any_points or traits & SALTABLE
    if penalties > 1 and not all_combine:
        return NOT_A_COMBINATION
    if penalties < play.size and not any_points:
        return NOT_SALTABLE
    return refuse_victim(view, play.on)


cdef inline int refuse_victim(const View* view, int victim) noexcept nogil:
    if not 0 <= victim < view.setup.players:
        return NEEDS_TARGET
    if victim == view.seat:
        return NOT_ON_ONESELF
    if rarely(view.table.guarded >> victim & 1):
        return UNDER_TRUCE if turns_finished(view.table, victim) < view.setup.truce_turns else SHIELDED
    return LEGAL if may_attack(view.table, view.seat, victim) else BOUND_BY_FRENZY


cdef inline int refuse_target(const View* view, const Play* play, int action) noexcept nogil:
    cdef int refusal
    if action == INVADE:
        return LEGAL
    if play.on == view.seat and action == TAKE_CARDS:
        if not has_drawn(view.table, view.seat):
            return OWN_TURN_ONLY
        return ONE_TAKE_A_ROUND if view.table.seats[view.seat].took_cards else LEGAL
    if play.on == view.seat and (action == SKIP or is_flipped(play)):
        return LEGAL
    if play.on == view.seat and action == STEAL_TURN:
        return NO_TURN_TO_STEAL
    refusal = refuse_victim(view, play.on)
    if not refusal and TRAITS[action] & AFFLICTION and is_immune(view.table, play.on):
        return IMMUNE
    return refusal


cdef inline int refuse_conditions(const View* view, const Play* play, int action) noexcept nogil:
    """What single cards ask for besides."""
    cdef const Table* table = view.table
    cdef const Rulings* rulings = &view.setup.rulings
    cdef int seat
    if action == DISCARD:
        return LEGAL if table.seats[play.on if is_flipped(play) else view.seat].down else NOT_DOWN
    elif action == STEAL_TURN:
        return LEGAL if play.on == table.turn and table.phase != STALLING else NO_TURN_TO_STEAL
    elif action == STEAL_JOKER:
        if table.phase != JOKER_SHOWN or play.on != table.turn or not table.stealable_joker:
            return NO_JOKER_SHOWN
    elif action == LAST_CHANCE:
        return LEGAL if table.phase == GOING_OUT and play.on == table.turn else NOBODY_GOING_OUT
    elif action == SWAP_SCORES:
        if rulings.soul_snatcher_is_own_turn and not in_turn(table, view.seat):
            return OWN_TURN_ONLY
    elif action == TERMINATE:
        if rulings.terminator_timing_is_own_turn and not in_turn(table, view.seat):
            return OWN_TURN_ONLY
    elif action == ZOMBIFY:
        for seat in range(view.setup.players):
            if seat != view.seat and is_immune(table, seat):
                return IMMUNE
    elif action == REJUVENATE:
        return LEGAL if table.pile[play.pick] and may_revive(view.setup, play.pick) else NOT_IN_PILE
    elif action == CURE_DEATH:
        return LEGAL if find_reaper(table, view.seat) != NOBODY else NO_REAPER
    elif action == FUTURE_SHAFT:
        return refuse_future_shaft(view, play)
    elif action == TIME_WARP:
        return refuse_time_warp(view, play)
    return LEGAL


cdef inline bint may_revive(const Setup* setup, int card) noexcept nogil:
    return setup.specs[card].kind & setup.powers != 0 and not acts_as(setup, card, REJUVENATE)


cdef int refuse_future_shaft(const View* view, const Play* play) noexcept nogil:
    if is_last_round(view):
        return LAST_ROUND
    if view.table.standings[view.seat].kept == MAX_FUTURE:
        return FUTURE_FULL
    return LEGAL if view.hand.count[play.pick] > copies_used(play, play.pick, HAND) else NOT_HELD
