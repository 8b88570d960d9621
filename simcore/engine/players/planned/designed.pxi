# How a planned policy plays a card that a designer wrote or changed: by its appraisal.

cdef bint plan_composed(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    cdef Use use = play.uses[0]
    cdef const Mode* mode = mode_of(view.setup, use.card, use.action)
    cdef Options options
    cdef int64_t least = 0
    if has_verb(mode, DO_END_ROUND) and seems_last_round(view) and not is_closing(view.table):
        # It would seal a loss, unless what else it does makes up the gap.
        least = 200 * (behind_if_out(view, view.seat) + own_points(view) - view.setup.going_out_bonus) + 1
    if has_verb(mode, DO_SWAP_HANDS):
        if needs_its_hand(view, use.card, closing):
            return False
        if not hurry:
            least = max(least, view.policy.settings.body_snatcher_min_gain * (200 + view.policy.settings.defence_spite))
    elif has_verb(mode, DO_SWAP_TOTALS) and use.source == FUTURE and not seems_last_round(view):
        return False
    options.count = 0
    list_plays_as(view, use.card, use.action, &options)
    return choose_best(view, &options, max(0, least), play)


cdef bint plan_reward(const View* view, KindSet cards, Play* play) noexcept nogil:
    """A printed action whose extra effects outweigh keeping the card does not wait for a use of its own."""
    cdef Options options
    cdef uint64_t actions
    cdef int card, action
    options.count = 0
    while cards:
        card = pop_card(&cards)
        actions = view.setup.specs[card].actions & OPENING_ACTIONS & bit(PRINTED_ACTIONS) - 1
        while actions:
            action = pop_bit(&actions)
            if may_outweigh(view, card, action):
                list_plays_as(view, card, action, &options)
    return choose_best(view, &options, 0, play)


cdef inline bint may_outweigh(const View* view, int card, int action) noexcept nogil:
    """A quick no for the commonest extra effect: a plain score for its player, too small to spend the card on."""
    cdef const Mode* mode = mode_of(view.setup, card, action)
    cdef const WrittenEffect* written
    cdef Play alone
    if mode == NULL or mode.extra.count != 1:
        return True
    written = &mode.extra.effects[0]
    if written.verb != DO_SCORE or written.who != WHO_ME or not is_plain_number(&written.points):
        return True
    start_play(view, &alone, card, action, NOBODY)
    return -written.points.terms[0].value > cost_of_opening(view, &alone)


cdef bint choose_best(const View* view, const Options* options, int64_t least, Play* best) noexcept nogil:
    """The one that gains most over the cost of its cards, if by `least`. The policy's usual victim counts double."""
    cdef bint answers = view.table.step_count != 0
    cdef const Play* play
    cdef Appraisal appraisal
    cdef int64_t cost, rank, highest = -MAX_SEATS
    cdef int index, rival, victim
    if not options.count and view.policy.settings.attack_target != TARGET_RANDOM:  # which spends the seat's luck
        return False
    victim = choose_victim(view)
    for index in range(options.count):
        play = &options.plays[index]
        rival = leading_opponent(view) if answers and play.on == NOBODY else victim
        appraise(view, play, rival, &appraisal)
        cost = least + 200 * (cost_of_answer(view, play) if answers else cost_of_opening(view, play))
        if not answers and play.uses[0].action < FIRST_COMPOSED and min(appraisal.extra_gain, appraisal.gain) <= cost:
            continue
        rank = rank_of(view, play, appraisal.gain - cost, rival)
        if appraisal.gain >= max(1, appraisal.patience) and rank > highest:
            highest, best[0] = rank, play[0]
    return highest > -MAX_SEATS


cdef int64_t cost_of_opening(const View* view, const Play* play) noexcept nogil:
    """The later use of its printed cards. A Mutation seldom has one; nor has any card once the last call has come."""
    cdef const Use* use
    cdef int64_t cost = 0
    cdef int index
    for index in range(play.size):
        use = &play.uses[index]
        if index and not not_held_back(view, view.setup.specs[use.card].kind):
            return MAX_EFFECT
        if is_spare(view, use) and (index or view.table.window >= ESCAPING):
            continue
        if use.action < FIRST_COMPOSED and use.action != MUTATE:
            cost += cost_of_salt(view) if use.action == SALT else view.setup.specs[use.card].printed_value
    return cost


cdef inline bint is_sound(const View* view, const Play* play) noexcept nogil:
    """A planned play is legal, and pays for any price."""
    return not refuse_held_play(view, play) and (not has_extras(view, play) or pays_its_price(view, play))


cdef inline bint has_extras(const View* view, const Play* play) noexcept nogil:
    """Its own, or what its attack would set off."""
    return rarely(view.setup.customized) and (
        kinds_in(view, play) & view.setup.with_extras != 0 or sets_off_rules(view, play)
    )


cdef bint pays_its_price(const View* view, const Play* play) noexcept nogil:
    """A play that the plan wants gains at least half its card's value, unless its stake can be counted."""
    cdef int action = played_as(play)
    cdef Appraisal appraisal
    if action >= FIRST_COMPOSED:  # its plan has appraised it
        return True
    appraise(view, play, leading_opponent(view), &appraisal)
    if action == SWAP_SCORES or action == TERMINATE or action == ESCAPE:
        return appraisal.gain > 0
    return max(appraisal.own_gain, 100 * view.setup.specs[play.uses[0].card].printed_value) + appraisal.extra_gain >= 0


cdef bint aim_again(const View* view, Play* play) noexcept nogil:
    """A condition or a price may bar the plan's victim, and not the next."""
    cdef int _step, action = play.uses[0].action
    if action >= FIRST_COMPOSED or not TRAITS[action] & TARGETED or action == SWAP_HANDS:
        return False
    for _step in range(view.setup.players - 1 if play.on != NOBODY and play.on != view.seat else 0):
        play.on = view.table.next_seat[play.on]
        if play.on != view.seat and not refuse_held_play(view, play) and pays_its_price(view, play):
            return True
    return False


cdef inline bint enlarge(const View* view, Play* play, const Play* larger) noexcept nogil:
    """Takes the play with more cards, unless their price is more than they add."""
    if has_extras(view, larger) and gain_of(view, larger) < gain_of(view, play):
        return False
    play[0] = larger[0]
    return True
