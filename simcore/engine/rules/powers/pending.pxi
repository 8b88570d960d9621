# From a play to its pending effects, one for each seat that it falls on.

cdef inline void start_play(const View* view, Play* play, int card, int action, int on) noexcept nogil:
    play.seat, play.on = view.seat, on
    play.pick, play.undo = NO_CARD, NOBODY
    play.to = play.part = 0
    play.reply, play.closed = AWAITED, False
    play.rank = play.named = 0
    play.size = 1
    play.moves_to, play.stops, play.amount = NOBODY, False, UNSCALED
    play.uses[0] = Use(card, action, HAND if view.hand.count[card] else FUTURE)


cdef inline void copy_play(Play* copy, const Play* play) noexcept nogil:
    memcpy(copy, play, <char*>&play.uses[2] - <char*>play)  # few plays have more cards
    if rarely(play.size > 2):
        copy[0] = play[0]


cdef inline int copies_used(const Play* play, int card, int source) noexcept nogil:
    cdef int index, copies = 0
    for index in range(play.size):
        copies += play.uses[index].card == card and play.uses[index].source == source
    return copies


cdef inline void add_use(const View* view, Play* play, int card, int action) noexcept nogil:
    cdef bint in_hand = view.hand.count[card] > copies_used(play, card, HAND)
    play.uses[play.size] = Use(card, action, HAND if in_hand else FUTURE)
    play.size += 1


cdef inline const Use* find_use(const Play* play, int action) noexcept nogil:
    cdef int index
    for index in range(play.size):
        if play.uses[index].action == action:
            return &play.uses[index]
    return NULL


cdef inline bint is_flipped(const Play* play) noexcept nogil:
    """One's own card with Reverse Polarity. Beside a Time Warp and its hit, that card is the defence."""
    if play.size < 2 or play.uses[1].action != FLIP:
        return False
    return play.uses[0].action != TIME_WARP or play.undo == NOBODY


cdef inline int played_as(const Play* play) noexcept nogil:
    """The action of an opening play as a whole."""
    if play.size == 1:
        return play.uses[0].action
    if is_flipped(play):
        return flipped(play.uses[0].action)
    if find_use(play, ABDUCT) != NULL and find_use(play, PROBE) != NULL:
        return INVADE
    return play.uses[0].action


cdef inline bint is_bound(const Table* table, int seat) noexcept nogil:
    return (table.frenzy_victim != NOBODY) & (seat != table.frenzy_victim) & (seat != table.frenzy_declarer)


cdef inline bint may_attack(const Table* table, int seat, int victim) noexcept nogil:
    return ((victim == table.frenzy_victim) | (not is_bound(table, seat))) & ~table.guarded >> victim & 1


cdef inline int64_t capped(int64_t amount) noexcept nogil:
    return max(min(amount, MAX_EFFECT), -MAX_EFFECT)


cdef inline int64_t salted_points(const SeatEffect* effect) noexcept nogil:
    return capped(effect.points * effect.salt)


cdef inline int64_t points_on(const View* view, int card, int action, int victim) noexcept nogil:
    cdef const CardSpec* spec = &view.setup.specs[card]
    if action == ANNIHILATE and view.table.seats[victim].down:
        return spec.other_points
    if action == PROBE:
        return spec.points * view.setup.players
    if action == COLLECT:  # a multiplier: the FaceEaters are counted when it lands
        return 1
    return spec.points


cdef inline void new_effect(
    const View* view, SeatEffect* effect, const Use* use, int action, int seat, int chain
) noexcept nogil:
    effect.points = points_on(view, use.card, action, seat)
    effect.traits = TRAITS[action] | (FROM_FUTURE if use.source == FUTURE else 0)
    effect.salt, effect.scale = 1, UNSCALED
    effect.cards = 1 if action == SKIP else view.setup.specs[use.card].cards
    effect.action = effect.model = action
    effect.card, effect.use, effect.other = use.card, 0, NOBODY
    effect.live, effect.stopper = True, NO_CARD
    effect.chain, effect.shielded = chain, 0
    effect.seat, effect.sender = seat, view.seat


cdef inline void copy_effects(SeatEffect* copy, const SeatEffect* effects, int count) noexcept nogil:
    copy[0] = effects[0]
    if count > 1:
        memcpy(copy, effects, count * sizeof(SeatEffect))


cdef inline int build_effects(
    const View* view, const Hand* hands, const Play* play, SeatEffect* effects
) noexcept nogil:
    """With `hands` NULL, amounts that turn on hidden cards are the seat's guesses."""
    cdef int action = played_as(play), count = effects_of_card(view, hands, play, 0, action, effects)
    if play.size == 1 or action == INVADE:
        return count
    if not is_flipped(play):
        return count if action == TIME_WARP else combine_effects(view, hands, play, effects, count)
    if not is_composed(effects):  # a composed card's were flipped as they were made
        flip_effect(effects, view.seat)
    return count


cdef inline int foresee(const View* view, const Play* play, SeatEffect* effects) noexcept nogil:
    """The effects that a legal play would make, as far as its player can tell."""
    return build_effects(view, NULL, play, effects)


cdef inline int effects_of_card(
    const View* view, const Hand* hands, const Play* play, int index, int action, SeatEffect* effects
) noexcept nogil:
    cdef const Use* use = &play.uses[index]
    cdef Scope scope
    cdef int count = 1
    if rarely(action >= FIRST_COMPOSED):
        start_scope_of_play(&scope, view, hands, play)
        return compose_effects(&scope, play, index, effects)
    if TRAITS[action] & GROUP:
        count = build_group_effects(view, play, action, effects)
    else:
        new_effect(view, effects, use, use.action, play.on if TRAITS[use.action] & TARGETED else view.seat, 0)
        effects.use = index
    if rarely(view.setup.specs[use.card].design != NULL):
        start_scope_of_play(&scope, view, hands, play)
        restate_numbers(&scope, effects, count)
    return count


cdef int combine_effects(
    const View* view, const Hand* hands, const Play* play, SeatEffect* effects, int count
) noexcept nogil:
    cdef Scope scope
    cdef const Use* use
    cdef int index, part, factor, alone = count
    for index in range(1, play.size):
        if play.uses[index].action != SALT:
            count += effects_of_card(view, hands, play, index, play.uses[index].action, &effects[count])
    for part in range(count if count > alone else 0):
        effects[part].traits |= COMBINED
    for index in range(1, play.size):
        use = &play.uses[index]
        if use.action == SALT:
            factor = view.setup.specs[use.card].factor
            if rarely(has_formula(view.setup, use.card, NUMBER_FACTOR)):
                start_scope_of_play(&scope, view, hands, play)
                factor = <int>printed_number(&scope, use.card, NUMBER_FACTOR, factor)
            for part in range(count):
                if effects[part].seat == play.on:
                    rub_salt(&effects[part], factor)
    return count


cdef int build_group_effects(const View* view, const Play* play, int action, SeatEffect* effects) noexcept nogil:
    cdef const Use* use = &play.uses[0]
    cdef int count = 0, seat = view.table.next_seat[view.seat]
    while seat != view.seat:
        if may_attack(view.table, view.seat, seat):
            new_effect(view, &effects[count], use, action, seat, count)
            if action == INVADE:
                effects[count].points = view.setup.invasion_points
            count += 1
        seat = view.table.next_seat[seat]
    if action == INVADE:  # the invader's own effect is the turn
        new_effect(view, &effects[count], use, INVADE, view.seat, count)
        effects[count].traits = NO_JOKE
        count += 1
    elif view.setup.specs[use.card].other_points or has_formula(view.setup, use.card, NUMBER_OTHER_POINTS):
        new_effect(view, &effects[count], use, MINUS, view.seat, count)
        effects[count].points = view.setup.specs[use.card].other_points
        effects[count].traits |= NO_JOKE
        count += 1
    return count
