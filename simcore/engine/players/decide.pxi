# Where the rules ask a seat to decide. From here on a policy gets only the seat's `View`;
# `search` alone takes the game, to rebuild it without what the seat cannot see.

cdef inline bint decide_play(Game* game, int seat, Play* play) noexcept nogil:
    if game.views[seat].policy.plain and game.audit == NULL:
        return choose_play(&game.views[seat], play)
    return decide_checked(game, seat, play)


cdef inline bint decide_answer(Game* game, int seat, Play* play) noexcept nogil:
    if game.views[seat].policy.plain and game.audit == NULL:
        return choose_answer(&game.views[seat], play)
    return decide_checked(game, seat, play)


cdef bint decide_checked(Game* game, int seat, Play* play) noexcept nogil:
    cdef const View* view = &game.views[seat]
    cdef bint plays
    if game.audit != NULL and game.audit.rearranged != NULL:
        check_for_peeking(game, seat)
    if not view.policy.plain and view.hand.ready & game.setup.acting_as[<int>REJUVENATE]:
        count_as_held(game, seat, game.table.pile_kinds)
    plays = decide(game, seat, play)
    if plays and game.audit != NULL:
        insist_on(
            game, not (refuse_answer(view, play) if game.table.step_count else refuse_play(view, play)), ILLEGAL_MOVE
        )
    return plays


cdef bint decide(Game* game, int seat, Play* play) noexcept nogil:
    cdef const View* view = &game.views[seat]
    if view.policy.settings.style == RANDOM_STYLE:
        return choose_at_random(view, play)
    if view.policy.settings.error_rate and slips(view):
        return below(view.luck, 2) and choose_at_random(view, play)
    if view.policy.settings.search_rollouts:
        return choose_by_search(game, seat, play)
    return choose_as_planned(view, play)


cdef inline bint choose_as_planned(const View* view, Play* play) noexcept nogil:
    return choose_answer(view, play) if view.table.step_count else choose_play(view, play)


cdef inline bint slips(const View* view) noexcept nogil:
    return below(view.luck, 1000000) < view.policy.settings.error_rate


cdef void list_options(const View* view, Options* options) noexcept nogil:
    cdef KindSet cards = view.hand.ready & view.policy.usable
    if cards & view.policy.overridden:
        cards &= ~view.policy.overridden | due_cards(view, cards)
    if view.table.step_count:
        list_answers(view, cards & answers_worth_a_thought(view), options)
    else:
        list_plays(view, cards & view.setup.playable[view.table.phase][view.seat == view.table.turn], options)


cdef bint choose_at_random(const View* view, Play* play) noexcept nogil:
    cdef Options options
    cdef int chosen
    list_options(view, &options)
    chosen = below(view.luck, options.count + 1) if options.count else 0
    if chosen:
        play[0] = options.plays[chosen - 1]
    return chosen > 0


cdef int wished_card(Game* game, const uint8_t* counts) noexcept nogil:
    cdef int card
    for card in range(CARDS if game.script != NULL else 0):
        if game.script.wished[card] and counts[card]:
            game.script.wished[card] -= 1
            return card
    return NO_CARD


cdef int decide_shed(Game* game, int seat) noexcept nogil:
    cdef const Hand* hand = &game.hands[seat]
    cdef const CardSpec* specs = game.setup.specs
    cdef int card, worst
    if game.script == NULL:
        return least_useful(&game.views[seat])
    worst = wished_card(game, hand.count)
    if worst != NO_CARD or game.script.only_wished:
        return worst
    for card in range(FIRST_POWER):
        if specs[card].junk and hand.count[card] > game.script.spared[card]:
            worst = card if specs[card].worth >= specs[worst].worth else worst
    return worst


cdef int decide_dead_card(Game* game, int seat) noexcept nogil:
    cdef int index, card
    for index in range(game.table.discard_count if game.script != NULL else 0):
        card = game.table.discards[index]
        if game.script.wished[card] and is_dead(game, card):
            return index
    return choose_dead_card(&game.views[seat])


cdef int decide_future_card(Game* game, int seat) noexcept nogil:
    cdef int card = wished_card(game, game.hands[seat].count)
    return card if card != NO_CARD else best_for_future(&game.views[seat], NO_CARD)
