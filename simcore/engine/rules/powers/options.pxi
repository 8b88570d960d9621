# Lists of legal plays and answers: candidates go in, and the rules sift them.

cdef enum:
    # Only a hand of dozens of Power Cards has more; the rest come up once some are spent.
    MAX_OPTIONS = 256


cdef struct Options:
    int count
    Play plays[MAX_OPTIONS + 1]


cdef inline Play* candidate(const View* view, Options* options, int card, int action, int on) noexcept nogil:
    start_play(view, &options.plays[options.count], card, action, on)
    return &options.plays[options.count]


cdef inline void keep_if(Options* options, int refusal) noexcept nogil:
    options.count += not refusal and options.count < MAX_OPTIONS


cdef inline void keep_copy_if(Options* options, const Play* play, int refusal) noexcept nogil:
    copy_play(&options.plays[options.count], play)
    keep_if(options, refusal)


cdef inline int card_acting_as(const View* view, int action) noexcept nogil:
    cdef KindSet cards = view.hand.ready & view.policy.usable & view.setup.acting_as[action]
    return FIRST_KIND + lowest_kind(cards) if cards else NO_CARD


cdef inline KindSet revivable_answers(const View* view) noexcept nogil:
    return (
        view.table.pile_kinds & view.hand.allowed & answers_to_consider(view)
        & ~view.setup.acting_as[<int>REJUVENATE]
    )


cdef inline void revive_with(const View* view, Play* answer, int rejuvenator) noexcept nogil:
    answer.uses[0].source = POWER_PILE
    add_use(view, answer, rejuvenator, REJUVENATE)


cdef void list_answers(const View* view, KindSet cards, Options* options) noexcept nogil:
    cdef KindSet rejuvenators = cards & view.setup.acting_as[<int>REJUVENATE]
    options.count = 0
    while cards:
        list_answers_with(view, pop_card(&cards), NO_CARD, options)
    cards = revivable_answers(view) if rejuvenators else cards
    while cards:
        list_answers_with(view, pop_card(&cards), FIRST_KIND + lowest_kind(rejuvenators), options)


cdef void list_answers_with(const View* view, int card, int rejuvenator, Options* options) noexcept nogil:
    cdef const Table* table = view.table
    cdef uint64_t actions = view.setup.specs[card].actions & ANSWERING_ACTIONS
    cdef Play answer
    cdef int action, step, part
    while actions:
        action = pop_bit(&actions)
        start_play(view, &answer, card, action, NOBODY)
        if rejuvenator != NO_CARD:
            revive_with(view, &answer, rejuvenator)
        for part in range(table.pending_count):
            if refuse_on_effect(view.setup, &table.pending[part], action, view.seat):
                continue
            if not repeats_a_part(view, part, action):
                offer_answer(view, &answer, 0, part, options)
        for step in range(1, table.step_count):
            if view.setup.specs[card].kind & view.setup.stoppers[table.steps[step].uses[0].action]:
                if TRAITS[action] & STOPS:
                    offer_answer(view, &answer, step, table.steps[step].part, options)


cdef inline bint redirects_or_aims(const Setup* setup, int card, int action) noexcept nogil:
    """`names_a_seat` for an answer: Skip and Steal the Turn name one only when they open."""
    cdef const Mode* mode = mode_of(setup, card, action)
    return action == REVERSE_DOUBLE or action == FATE or mode != NULL and mode.needs_target


cdef inline bint repeats_a_part(const View* view, int part, int action) noexcept nogil:
    """An answer takes a composed card's effects on one seat together, so it is listed for the first only."""
    cdef const SeatEffect* effects = view.table.pending
    cdef int index
    for index in range(part if rarely(is_composed(&effects[part])) else 0):
        if goes_with(&effects[index], &effects[part]) and card_bit(&effects[index]) == card_bit(&effects[part]):
            if not refuse_on_effect(view.setup, &effects[index], action, view.seat):
                return True
    return False


cdef inline void offer_answer(const View* view, Play* answer, int to, int part, Options* options) noexcept nogil:
    cdef bint aimed = redirects_or_aims(view.setup, answer.uses[0].card, answer.uses[0].action)
    cdef int on
    answer.to, answer.part = to, part
    for on in range(view.setup.players if aimed else 1):
        answer.on = on if aimed else NOBODY
        foresee_amounts(view, answer)
        keep_copy_if(options, answer, refuse_held_answer(view, answer))


cdef inline void foresee_amounts(const View* view, Play* answer) noexcept nogil:
    """Lets `change_effects` and `settle` show what an answer would do, as far as its player can tell."""
    cdef Scope scope
    if rarely(view.setup.specs[answer.uses[0].card].design != NULL):
        start_scope_of_answer(&scope, view, NULL, answer, view.table.pending, view.table.pending_count)
        fix_answer(NULL, &scope, answer, &answer.uses[0])


cdef void list_plays(const View* view, KindSet cards, Options* options) noexcept nogil:
    """Each card in each mode on each seat, alone, salted or flipped; and all penalties together."""
    cdef uint64_t actions
    cdef int card
    options.count = 0
    list_combinations(view, cards, options)
    while cards:
        card = pop_card(&cards)
        actions = view.setup.specs[card].actions & OPENING_ACTIONS
        while actions:
            list_plays_as(view, card, pop_bit(&actions), options)


cdef void list_plays_as(const View* view, int card, int action, Options* options) noexcept nogil:
    cdef int salt = card_acting_as(view, SALT), flip = card_acting_as(view, FLIP), on
    cdef Use use = Use(card, action, HAND)
    cdef uint32_t traits = traits_of(view.setup, &use) | (TARGETED if names_a_seat(view.setup, card, action) else 0)
    cdef Play* play
    if action == REJUVENATE or action == FUTURE_SHAFT:
        list_picks(view, card, action, NO_CARD, options)
    elif action == TIME_WARP:
        list_time_warps(view, card, NULL, options)
        if flip != NO_CARD and not acts_as(view.setup, card, FUTURE_SHAFT):
            list_picks(view, card, action, flip, options)
    else:
        for on in range(view.setup.players):
            if traits & TARGETED or on == view.seat:
                play = candidate(view, options, card, action, on if traits & TARGETED else NOBODY)
                keep_if(options, refuse_held_play(view, play))
            if salt != NO_CARD and traits & SALTABLE:
                offer_pair(view, card, action, salt, SALT, on, options)
        if flip != NO_CARD and traits & FLIPPABLE:
            offer_pair(view, card, action, flip, FLIP, view.seat, options)
        if action == ABDUCT and card_acting_as(view, PROBE) != NO_CARD:
            offer_pair(view, card, action, card_acting_as(view, PROBE), PROBE, NOBODY, options)


cdef void offer_pair(
    const View* view, int card, int action, int other, int other_action, int on, Options* options
) noexcept nogil:
    cdef Play* play = candidate(view, options, card, action, on)
    add_use(view, play, other, other_action)
    keep_if(options, refuse_play(view, play))


cdef void list_picks(const View* view, int card, int action, int flip, Options* options) noexcept nogil:
    cdef KindSet kinds = view.table.pile_kinds if action == REJUVENATE else view.hand.kinds
    cdef uint64_t faces = 0 if action == REJUVENATE else view.hand.faces
    cdef Play* play
    cdef bint aimed = flip == NO_CARD and names_a_seat(view.setup, card, action)
    cdef int pick, on, first = 0 if aimed else NOBODY if flip == NO_CARD else view.seat
    while kinds or faces:
        pick = pop_card(&kinds) if kinds else pop_bit(&faces)
        for on in range(first, view.setup.players if aimed else first + 1):
            play = candidate(view, options, card, action, on)
            play.pick = pick
            if flip != NO_CARD:
                add_use(view, play, flip, FLIP)
            keep_if(options, refuse_play(view, play))


ctypedef int (*Aim)(const View* view) noexcept nogil


cdef void list_time_warps(const View* view, int card, Aim aim, Options* options) noexcept nogil:
    """On every seat; or, given `aim`, on the one that it names."""
    cdef KindSet defences = view.hand.kinds & view.hand.ready & view.policy.usable & view.setup.answerers
    cdef uint64_t actions
    cdef const Hit* hit
    cdef Play* play
    cdef int defence, action, index, on, first, last
    while defences:
        defence = pop_card(&defences)
        for index in range(view.table.hit_count if view.hand.arrived[defence] else 0):
            hit = &view.table.hits[index]
            if hit.clock > view.hand.arrived[defence]:
                break
            actions = bits_if(view.setup.specs[defence].actions & ANSWERING_ACTIONS, may_revisit(hit, view.seat))
            while actions:
                action = pop_bit(&actions)
                first = last = NOBODY
                if redirects_or_aims(view.setup, defence, action) or names_a_seat(view.setup, card, TIME_WARP):
                    first = 0 if aim == NULL else aim(view)
                    last = view.setup.players - 1 if aim == NULL else first
                for on in range(first, last + 1):
                    play = candidate(view, options, card, TIME_WARP, on)
                    play.undo = index
                    add_use(view, play, defence, action)
                    keep_if(options, refuse_play(view, play))


cdef void list_combinations(const View* view, KindSet cards, Options* options) noexcept nogil:
    cdef int salted, salt = card_acting_as(view, SALT)
    cdef uint64_t seats
    cdef Play play
    if not gather_penalties(view, cards, True, &play) or play.size < 2:
        return
    for salted in range(1 + (salt != NO_CARD)):
        if salted:
            add_use(view, &play, salt, SALT)
        seats = bits_if(bit(view.setup.players) - 1 - bit(view.seat), not (salted and refuse_cards(view, &play)))
        while seats:
            play.on = pop_bit(&seats)
            keep_copy_if(options, &play, refuse_held_play(view, &play))


cdef bint gather_penalties(const View* view, KindSet cards, bint with_draws, Play* play) noexcept nogil:
    """One play, with no target yet, of all the cards that combine; the Abduction stays out of it."""
    cdef uint64_t actions, combining = COMBINING_ACTIONS & ~bit(ABDUCT) & ~bits_if(bit(TAKE_CARDS), not with_draws)
    cdef int card, _copy
    cdef bint started = False
    cards &= view.setup.combiners
    while cards:
        card = pop_card(&cards)
        actions = view.setup.specs[card].actions & combining
        if rarely(view.setup.specs[card].kind & view.setup.composed != 0) and with_draws:
            actions |= combining_modes(view.setup, card)
        for _copy in range(view.hand.count[card] if actions else 0):
            if not started:
                start_play(view, play, card, lowest_bit(actions), NOBODY)
            elif play.size < MAX_USES - 1:
                add_use(view, play, card, lowest_bit(actions))
            started = True
    return started


cdef uint64_t combining_modes(const Setup* setup, int card) noexcept nogil:
    cdef uint64_t actions = 0
    cdef int action
    for action in range(FIRST_COMPOSED, FIRST_COMPOSED_ANSWER):
        if acts_as(setup, card, action) and mode_of(setup, card, action).traits & COMBINES:
            actions |= bit(action)
    return actions
