# How a planned policy picks a card to play in a window: which cards are due, and in what order.

cdef inline bint is_closing(const Table* table) noexcept nogil:
    return table.phase >= GOING_OUT


cdef inline bint is_eager(const View* view, int card) noexcept nogil:
    """The policy file wants this very card played at once."""
    return (view.setup.specs[card].kind & view.policy.overridden & view.policy.timed[TIMING_AT_ONCE]) != 0


cdef inline KindSet due_cards(const View* view, KindSet cards) noexcept nogil:
    cdef const Table* table = view.table
    cdef const KindSet* timed = view.policy.timed
    cdef bint has_say = (view.seat == table.turn) & (table.phase >= PLAYING) | (table.step_count != 0)
    cdef KindSet due = timed[TIMING_OWN_TURN]
    if rarely(cards & (timed[TIMING_DOWN] | timed[TIMING_LAST_ROUND] | timed[TIMING_THREAT]) != 0) and has_say:
        due |= due_now_and_then(view)
    return cards & (timed[TIMING_AT_ONCE] | kinds_if(due, has_say) | kinds_if(cards, is_closing(table)))


cdef inline KindSet not_held_back(const View* view, KindSet cards) noexcept nogil:
    """Without those that the policy file times by name, and that are not due."""
    if rarely(cards & view.policy.overridden != 0):
        return cards & ~view.policy.overridden | due_cards(view, cards)
    return cards


cdef KindSet due_now_and_then(const View* view) noexcept nogil:
    cdef const KindSet* timed = view.policy.timed
    return (
        kinds_if(timed[TIMING_DOWN], view.table.seats[view.seat].down)
        | kinds_if(timed[TIMING_THREAT], is_threatened(view))
        | kinds_if(timed[TIMING_LAST_ROUND], seems_last_round(view))
    )


cdef bint choose_play(const View* view, Play* play) noexcept nogil:
    cdef const Table* table = view.table
    cdef KindSet cards = view.hand.ready & view.policy.wakes[table.window][view.seat == table.turn]
    cdef KindSet enders = cards & view.setup.enders
    cdef KindSet composed = view.setup.composed
    if rarely(view.setup.customized):
        if cards & view.setup.with_extras:
            if plan_reward(view, not_held_back(view, cards & view.setup.with_extras), play):
                return True
        if table.phase == TURN_OVER and plan_any(view, not_held_back(view, cards & view.setup.timely), False, play):
            return True
        if table.phase == TURN_START and plan_any(view, not_held_back(view, cards & view.setup.early), False, play):
            return True
    if table.phase == SHEDDING:
        return plan_shedding(view, cards, play) or composed != 0 and plan_any(
            view, due_cards(view, cards & composed), False, play
        )
    if table.phase == ESCAPING:
        return plan_escape(view, cards, play) or plan_any(view, cards & composed, True, play)
    if table.window == LAST_CALL:
        return plan_any(view, cards, True, play)
    if rarely(enders != 0) and wants_terminator(view, enders):  # so this is the last moment
        cards = view.hand.ready & view.policy.usable & view.setup.openers
        cards &= ~view.setup.enders & ~view.setup.hand_swappers
        return (
            plan_take(view, cards, True, play)
            or plan_in_order(view, cards, True, play)
            or plan_any(view, enders, True, play)
        )
    cards &= ~enders
    if table.phase == GOING_OUT and view.seat != table.turn and wants_to_stop(view):
        if plan_stopping(view, cards, play):
            return True
    if is_closing(table):
        if table.phase != AFTER_SCORING:
            cards &= ~view.setup.swappers  # until the last call
        return plan_in_order(view, cards, True, play)
    if table.phase == PLAYING:
        return plan_in_order(view, due_cards(view, cards), False, play) or plan_take(view, cards, False, play)
    return plan_interruption(view, cards, play) or plan_in_order(view, due_cards(view, cards), False, play)


cdef inline bint plan_in_order(const View* view, KindSet cards, bint closing, Play* play) noexcept nogil:
    """Swaps come last, when the hand has been spent and the totals have moved."""
    cdef KindSet swaps = view.setup.hand_swappers | view.setup.swappers
    cards &= view.setup.plannable
    if cards & ~swaps and plan_any(view, cards & ~swaps, closing, play):
        return True
    return cards & swaps != 0 and plan_any(view, cards & swaps, closing, play)


cdef bint plan_any(const View* view, KindSet cards, bint closing, Play* play) noexcept nogil:
    """When plays are rationed, the best cards go first."""
    cdef int card
    while cards:
        card = dearest_kind(view.setup, cards) if rarely(view.setup.plays_per_turn) else FIRST_KIND + lowest_kind(cards)
        if plan_card(view, card, closing, play):
            return True
        cards ^= view.setup.specs[card].kind
    return False


cdef inline bint plan_card(const View* view, int card, bint closing, Play* play) noexcept nogil:
    cdef uint64_t actions = view.setup.specs[card].actions & OPENING_ACTIONS
    cdef int action
    while actions:
        action = pop_bit(&actions)
        if plan_action(view, card, action, closing, play):
            if is_sound(view, play):
                return True
            if (mode_of(view.setup, card, action) != NULL or sets_off_rules(view, play)) and aim_again(view, play):
                return True
    return False


cdef inline bint try_play(const View* view, KindSet cards, int action, int on, Play* play) noexcept nogil:
    cards &= view.setup.acting_as[action]
    while cards:
        start_play(view, play, pop_card(&cards), action, on)
        if is_sound(view, play):
            return True
    return False


cdef bint wants_terminator(const View* view, KindSet cards) noexcept nogil:
    """Its pool is fullest, and its bonus largest, just before the first player sets down."""
    cdef const Table* table = view.table
    cdef const Policy* policy = view.policy
    cdef Play play
    cdef int64_t penalty
    if not try_play(view, cards, TERMINATE, NOBODY, &play):
        if not plan_any(view, cards & view.setup.composed, False, &play):
            return False
    elif seems_last_round(view) and not is_closing(table) and not is_eager(view, play.uses[0].card):
        penalty = likely_penalty(view, play.uses[0].card, view.seat, leading_opponent(view), likely_pool(view))
        if points_behind(view) + view.setup.going_out_bonus > penalty:  # it would seal a loss
            return False
    if due_cards(view, cards):
        return True
    if cards & policy.timed[TIMING_THREAT] and table.phase == SETTING_DOWN and table.first_down == NOBODY:
        return True
    return not cards & policy.overridden and likely_pool(view) >= policy.settings.terminator_min_pool


cdef bint wants_to_stop(const View* view) noexcept nogil:
    cdef int64_t stake = own_points(view) - view.setup.going_out_bonus
    if seems_last_round(view) and wins_if_out(view, view.table.turn):
        return False
    return seems_last_round(view) or stake >= view.policy.settings.attack_stop_out


cdef bint plan_stopping(const View* view, KindSet cards, Play* play) noexcept nogil:
    """Keeps the declarer from going out, by the surest card at hand."""
    cdef int goer = view.table.turn
    return (
        try_play(view, cards, LAST_CHANCE, goer, play)
        or try_play(view, cards, TAKE_CARDS, goer, play)
        or try_play(view, cards, GAS, goer, play)
        or try_play(view, cards, ABDUCT, goer, play)
        or try_play(view, cards, ADDICT, goer, play)
        or try_play(view, cards, LOBOTOMIZE, goer, play)
        or try_play(view, cards, STEAL_TURN, goer, play)
        or try_play(view, cards, SKIP, goer, play)
    )


cdef bint plan_interruption(const View* view, KindSet cards, Play* play) noexcept nogil:
    """Cards for one moment of another's turn."""
    cdef const Table* table = view.table
    cdef int other = table.turn
    cdef bint down = table.seats[view.seat].down
    if other == view.seat:
        return False
    cards = not_held_back(view, cards)
    if table.phase == JOKER_SHOWN:
        return try_play(view, cards, STEAL_JOKER, other, play) or plan_any(
            view, cards & view.setup.composed, False, play
        )
    if table.phase == SETTING_DOWN:
        if cards & view.policy.timed[TIMING_THREAT] and try_play(view, cards, ANNIHILATE, other, play):
            return True
        if table.first_down == NOBODY and cards & view.setup.acting_as[<int>STEAL_TURN] and can_open(view, 0):
            return try_play(view, cards, STEAL_TURN, other, play)
    elif table.phase == TURN_OVER and down and view.hand.junk <= 2 and not is_too_early(view):
        if cards & view.setup.acting_as[<int>STEAL_TURN] and wants_card(view, top_discard(table)):
            return try_play(view, cards, STEAL_TURN, other, play)
    return False


cdef inline bint plan_take(const View* view, KindSet cards, bint terminating, Play* play) noexcept nogil:
    """Take Cards on oneself: over a third of them are Power Cards, and the rest help to set down."""
    cdef int card
    cards &= view.setup.acting_as[<int>TAKE_CARDS] & ~view.policy.overridden
    if not cards or view.table.seats[view.seat].took_cards or not (terminating or wants_more_cards(view)):
        return False
    while cards:
        card = pop_card(&cards)
        if view.setup.specs[card].cards <= view.policy.settings.melds_take_cards:
            start_play(view, play, card, TAKE_CARDS, view.seat)
            if is_sound(view, play):
                return True
    return False


cdef bint wants_more_cards(const View* view) noexcept nogil:
    cdef const Table* table = view.table
    cdef int when = view.policy.settings.melds_take_when
    if table.zombifying or table.mutations:
        return False
    if when == TAKE_WHEN_ALWAYS:
        return view.hand.junk > NEARLY_OUT or not table.seats[view.seat].down
    if table.seats[view.seat].down or when == TAKE_WHEN_RACE and table.first_down != NOBODY:
        return False
    return when == TAKE_WHEN_UNTIL_DOWN or not can_open(view, 0)


cdef bint plan_shedding(const View* view, KindSet cards, Play* play) noexcept nogil:
    """A plain Discard 5 at once; cards with better uses only to go out."""
    cdef KindSet allowed = not_held_back(view, cards), shedders = allowed & view.setup.acting_as[<int>DISCARD]
    cdef int card, flip = card_acting_as(view, FLIP)
    if not view.table.seats[view.seat].down or view.hand.junk <= 1 or puts_off_going_out(view):
        return False
    while shedders:
        card = pop_card(&shedders)
        if view.setup.specs[card].actions == bit(DISCARD) or sheds_out(view, card):
            start_play(view, play, card, DISCARD, NOBODY)
            if is_sound(view, play):
                return True
    shedders = kinds_if(allowed & view.setup.acting_as[<int>TAKE_CARDS], flip != NO_CARD)
    while shedders:
        card = pop_card(&shedders)
        if sheds_out(view, card):
            start_play(view, play, card, TAKE_CARDS, view.seat)
            add_use(view, play, flip, FLIP)
            if is_sound(view, play):
                return True
    return False


cdef inline bint sheds_out(const View* view, int card) noexcept nogil:
    return view.hand.junk <= view.setup.specs[card].cards + 1 and not must_stay_in(view)


cdef bint plan_escape(const View* view, KindSet cards, Play* play) noexcept nogil:
    if own_points(view) <= 0 and view.table.ending != TERMINATOR:
        return False
    return try_play(view, cards, ESCAPE, NOBODY, play)
