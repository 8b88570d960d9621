# From written effects to shares, and from a composed answer to what it does to them.

cdef enum:
    ALWAYS_SO = AFFLICTION | LINGERS | DELAYS  # a verb keeps these, whatever the card's model
    FROM_THE_MODEL = CANCELLABLE | REVERSIBLE | MOVABLE | NEGOTIABLE | NO_JOKE | OF_THE_MOMENT | AFFLICTION
    OWN_CHAIN = MAX_SEATS  # of the shares that attack nobody


cdef inline const Mode* mode_of(const Setup* setup, int card, int action) noexcept nogil:
    """NULL for a mode that is as printed."""
    cdef const Design* design = setup.specs[card].design
    return design.modes[action] if rarely(design != NULL) else NULL


cdef inline uint32_t traits_of(const Setup* setup, const Use* use) noexcept nogil:
    return TRAITS[use.action] if use.action < FIRST_COMPOSED else mode_of(setup, use.card, use.action).traits


cdef inline bint is_composed(const Share* share) noexcept nogil:
    return share.action >= FIRST_VERB


cdef inline bint is_attack(const Share* share) noexcept nogil:
    return ((share.traits & HOSTILE) != 0) & (share.seat != share.sender)


cdef int write_shares(const WrittenEffects* effects, Scope* scope, int card, Share* shares) noexcept nogil:
    """A share for each effect on each seat, as yet with no answer to it. `card` is NO_CARD for a house rule."""
    cdef const Setup* setup = scope.view.setup
    cdef const WrittenEffect* effect
    cdef int index, _step, seats, first, count = 0
    for index in range(effects.count):
        effect = &effects.effects[index]
        if VERBS[effect.verb].answer != NULL:
            continue
        first = count
        seats = 1 if effect.who < WHO_OPPONENTS else setup.players - (effect.who == WHO_OPPONENTS)
        scope.each = seat_meant(scope, effect.who) if effect.who < WHO_OPPONENTS else setup.next_seat[scope.me]
        for _step in range(seats if scope.each != NOBODY else 0):
            if holds(&effect.only_if, scope):
                if write_share(effect, scope, card, &shares[count]):
                    shares[count].continues = count > first
                    count += 1
            scope.each = setup.next_seat[scope.each]
    scope.each = scope.target
    return count


cdef bint write_share(const WrittenEffect* effect, const Scope* scope, int card, Share* share) noexcept nogil:
    """False if it comes to nothing."""
    cdef const Verb* verb = &VERBS[effect.verb]
    blank_share(share, effect.verb, card, scope.each, scope.me)
    share.points = within(work_out(&effect.points, scope), -MAX_EFFECT_POINTS, MAX_EFFECT_POINTS)
    share.cards = <int>within(work_out(&effect.count, scope), 0, max(MAX_CARDS_MOVED, MAX_TURNS))
    share.sort, share.picker = effect.sort, effect.picker
    if verb.two_seats:
        share.other = seat_meant(scope, effect.to)
        if share.other == share.seat or share.other == NOBODY:
            return False
    if verb.finish != NULL and not verb.finish(effect, scope, share):
        return False
    if effect.points.length and not share.points or effect.count.length and not share.cards:
        return False
    if card != NO_CARD and share.seat != scope.me and TRAITS[effect.verb] & TARGETED and share.points >= 0:
        share.traits |= HOSTILE
        return may_attack(scope.view.table, scope.me, share.seat)
    return True


cdef inline void blank_share(Share* share, int verb, int card, int seat, int sender) noexcept nogil:
    memset(share, 0, sizeof(Share))
    share.action, share.model, share.card, share.traits = verb, DO_NOTHING, card, TRAITS[verb] & ALWAYS_SO
    share.salt, share.scale, share.live = 1, UNSCALED, True
    share.seat, share.sender, share.other = seat, sender, NOBODY


cdef int compose_shares(Scope* scope, const Play* play, int index, Share* shares) noexcept nogil:
    """The shares of one composed card of a play, each open to the answers that its model allows."""
    cdef const Use* use = &play.uses[index]
    cdef const Mode* mode = mode_of(scope.view.setup, use.card, use.action)
    cdef int part, victims = 0, count = write_shares(&mode.own, scope, use.card, shares)
    if is_flipped(play):
        count = flip_own_shares(scope.view, shares, count)
    if not count:  # it comes to nothing, but is still there to be stopped
        blank_share(shares, DO_NOTHING, use.card, scope.me, scope.me)
        count = 1
    for part in range(count):
        victims |= <int>is_attack(&shares[part]) << shares[part].seat
    for part in range(count):
        open_to_answers(&shares[part], mode, victims)
        shares[part].use = index
        shares[part].traits |= (FROM_FUTURE if use.source == FUTURE else 0) | (TIED if is_flipped(play) else 0)
    return count


cdef void open_to_answers(Share* share, const Mode* mode, int victims) noexcept nogil:
    """`victims` has a bit for each seat that the card attacks."""
    cdef uint32_t model = TRAITS[mode.model], by_verb = TRAITS[share.action] & (SALTABLE | FLIPPABLE | WARPABLE)
    cdef bint group = victims and (mode.traits & GROUP or victims & (victims - 1))
    if is_attack(share):
        share.chain = share.seat if group else 0
        if not share.traits & FLIPPED:
            share.model = mode.model
            share.traits |= model & (FROM_THE_MODEL | by_verb)
        if group:
            share.traits = share.traits & ~NEGOTIABLE | GROUP
    elif share.traits & FLIPPED:
        share.chain = OWN_CHAIN if victims else 0
    elif not victims:
        share.traits |= TIED | model & NO_JOKE
        if not model & HOSTILE:
            share.model = mode.model
            share.traits |= model & (CANCELLABLE | by_verb & FLIPPABLE)
    else:
        share.chain = OWN_CHAIN
        share.traits |= (0 if mode.traits & WHOLE_TABLE else NO_JOKE) | (0 if group else TIED)
        if model & GROUP and share.action == DO_SCORE and share.points < 0 and share.seat == share.sender:
            share.model = MINUS
            share.traits |= CANCELLABLE | FLIPPABLE
    if mode.traits & WHOLE_TABLE:
        share.traits |= WHOLE_TABLE | TIED


cdef void flip_composed(Share* share, int flipper) noexcept nogil:
    """As with a printed card, what Reverse Polarity makes is a regular penalty, minus or discard."""
    share.points, share.salt, share.sender = -salted_points(share), 1, flipper
    VERBS[share.action].flip(share)
    share.traits = TRAITS[share.model] | FLIPPED | share.traits & (FROM_FUTURE | COMBINED | TIED)


cdef int flip_own_shares(const View* view, Share* shares, int count) noexcept nogil:
    """Gives how many are left: what has become an attack needs a seat that may be attacked."""
    cdef int index, kept = 0
    for index in range(count):
        if TRAITS[shares[index].action] & FLIPPABLE:
            flip_composed(&shares[index], view.seat)
        if not is_attack(&shares[index]) or may_attack(view.table, view.seat, shares[index].seat):
            shares[kept] = shares[index]
            kept += 1
    return kept


cdef void restate_numbers(Scope* scope, Share* shares, int count) noexcept nogil:
    """Gives a printed card's shares the amounts that its formulas come to."""
    cdef const Setup* setup = scope.view.setup
    cdef Share* share
    cdef int index, number, times
    for index in range(count):
        share = &shares[index]
        scope.each = scope.target = share.seat
        number, times = NUMBER_POINTS, setup.players if share.action == PROBE else 1
        if share.action == ANNIHILATE and scope.view.table.seats[share.seat].down or index and share.action == MINUS:
            number = NUMBER_OTHER_POINTS
        if share.action != COLLECT and share.action != INVADE:
            share.points = times * printed_number(scope, share.card, number, share.points // times)
        if share.action != SKIP:
            share.cards = <int>printed_number(scope, share.card, NUMBER_CARDS, share.cards)


cdef Scope scope_of_answer(
    const View* view, const Hand* hands, const Play* answer, const Share* shares, int count
) noexcept nogil:
    cdef Scope scope = scope_of_play(view, hands, answer)
    cdef const Share* part = &shares[answer.part]
    cdef const Share* share
    cdef bint on_answer = stops_an_answer(view.table, answer)
    cdef bint one_card = not on_answer and takes_one_part(answer.uses[0].action, part, shares, count)
    cdef int index
    scope.attacker = view.table.steps[answer.to].seat if on_answer else part.sender
    if answer.on == NOBODY:
        scope.target = scope.each = part.seat
    for index in range(count):
        share = &shares[index]
        if goes_with(share, part) and is_attack(share) and has_points(share):
            if not one_card or card_bit(share) == card_bit(part):
                scope.pending += salted_points(share)
    return scope


cdef inline bint has_points(const Share* share) noexcept nogil:
    """Whether `points` is what the seat scores, once or at each tick."""
    if is_composed(share):
        return VERBS[share.action].has_points
    if share.action == INVADE or ticks(share.action):
        return True
    return TRAITS[share.action] & SALTABLE and share.action != COLLECT


cdef void fix_answer(Scope* scope, Play* answer, const Use* use) noexcept nogil:
    """Works out the amounts of an answer whose card has a Design."""
    cdef const Setup* setup = scope.view.setup
    cdef const WrittenEffects* effects
    cdef const WrittenEffect* effect
    cdef int index
    if use.action < FIRST_COMPOSED:
        answer.amount = printed_number(scope, use.card, NUMBER_FACTOR, setup.specs[use.card].factor)
        return
    effects = &mode_of(setup, use.card, use.action).own
    answer.stops, answer.amount, answer.moves_to = False, UNSCALED, NOBODY
    scope.each = scope.me
    for index in range(effects.count):
        effect = &effects.effects[index]
        if VERBS[effect.verb].answer != NULL and holds(&effect.only_if, scope):
            VERBS[effect.verb].answer(effect, scope, answer)


cdef inline int64_t scaled(int64_t amount, int scale) noexcept nogil:
    return capped(capped(amount) * scale // UNSCALED)


cdef void apply_answer(const View* view, const Play* answer, Share* share) noexcept nogil:
    """What a composed answer does to one of its holder's shares."""
    if not is_attack(share):
        return
    if answer.stops:
        stop_share(share, answer)
        return
    if has_points(share):
        share.points = scaled(share.points, answer.amount)
    if not VERBS[share.action].ticks:
        share.cards = <int>min(scaled(share.cards, answer.amount), MAX_DECK)
    share.scale = <int>scaled(share.scale, answer.amount)
    if answer.moves_to != NOBODY and not share.traits & OF_THE_MOMENT:
        redirect(share, answer.seat, answer.moves_to)
        resize_annihilator(view, share)


cdef int write_riders(Scope* scope, const Use* use, Share* shares) noexcept nogil:
    """A card's extra effects; before them, a composed answer's effects on anything but the attack."""
    cdef const Mode* mode = mode_of(scope.view.setup, use.card, use.action)
    cdef int count = 0
    if mode == NULL:
        return 0
    if use.action >= FIRST_COMPOSED_ANSWER:
        count = write_shares(&mode.own, scope, use.card, shares)
    return count + write_shares(&mode.extra, scope, use.card, &shares[count])
