# How a planned policy plays a card that a designer wrote or changed: by the price of what it would do.

cdef enum:
    WORTH_A_CARD = 200 * 25  # the least for which a printed card is played only for its extra effects


cdef bint plan_composed(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    """On the seat where it is worth most; the policy's usual victim counts double."""
    cdef const Mode* mode = mode_of(view.setup, play.uses[0].card, play.uses[0].action)
    cdef int rival = choose_victim(view), best = NOBODY, _step, on = rival
    cdef int64_t worth, most, least = 0
    cdef bint wanted = False
    if has_verb(mode, DO_END_ROUND) and seems_last_round(view) and not is_closing(view.table):
        if not wins_if_out(view, view.seat):
            return False
    if has_verb(mode, DO_SWAP_HANDS):
        if needs_its_hand(view, play.uses[0].card, closing):
            return False
        least = 0 if hurry else view.policy.settings.body_snatcher_min_gain
    elif has_verb(mode, DO_SWAP_TOTALS) and play.uses[0].source == FUTURE and not seems_last_round(view):
        return False
    most = least * (weight_of(view, rival, NOBODY) - weight_of(view, view.seat, NOBODY))
    for _step in range(view.setup.players if mode.needs_target else 1):
        play.on = on if mode.needs_target else NOBODY
        if not refuse_held_play(view, play):
            worth = worth_of_play(view, play, rival)
            if worth > most:
                most, best, wanted = worth, play.on, True
        on = view.setup.next_seat[on]
    play.on = best
    if wanted and mode.traits & SALTABLE and card_acting_as(view, SALT) != NO_CARD:
        add_salt(view, play, closing)
    return wanted


cdef int64_t worth_of_play(const View* view, const Play* play, int rival) noexcept nogil:
    cdef Share shares[MAX_SHARES]
    cdef Scope scope = scope_of_play(view, NULL, play)
    return value_of_all(view, shares, foresee(view, play, shares), rival) + worth_of_riders(&scope, play, rival)


cdef void add_salt(const View* view, Play* play, bint closing) noexcept nogil:
    cdef Share shares[MAX_SHARES]
    cdef Play salted = play[0]
    cdef int64_t most = 0 if closing else view.policy.settings.combinations_salt_points - 1
    cdef int index, salt = card_acting_as(view, SALT)
    if view.policy.overridden & view.setup.specs[salt].kind & ~due_cards(view, view.setup.specs[salt].kind):
        return
    add_use(view, &salted, salt, SALT)
    for index in range(foresee(view, play, shares)):
        salted.on = shares[index].seat
        if shares[index].traits & SALTABLE and shares[index].points > most:
            if (play.on == NOBODY or play.on == salted.on) and not refuse_play(view, &salted):
                play[0] = salted
                return


cdef bint plan_edited(const View* view, int card, int action, bint closing, Play* play) noexcept nogil:
    """A printed action with a condition or extra effects: the usual plan, weighed again and aimed anew."""
    cdef bint wanted = plan_action(view, card, action, closing, play)
    cdef int rival = leading_opponent(view), _step
    cdef Scope scope
    cdef int64_t extras
    if not wanted:
        if not (does_no_harm(action) and mode_of(view.setup, card, action).extra.count):
            return False
        if not closing and not TRAITS[action] & OWN_TURN_CARD and view.setup.specs[card].value > POWER_CARD_PRICE + 50:
            return False
        start_play(view, play, card, action, rival if TRAITS[action] & TARGETED else NOBODY)
    for _step in range(view.setup.players):
        if not refuse_held_play(view, play):
            scope = scope_of_play(view, NULL, play)
            extras = worth_of_riders(&scope, play, rival)
            if action == SWAP_SCORES or action == TERMINATE:
                return worth_of_play(view, play, rival) > 0
            return extras > -100 * view.setup.specs[card].value if wanted else extras >= WORTH_A_CARD
        if not TRAITS[action] & TARGETED or action == SWAP_HANDS or play.on == NOBODY:  # as an Invasion is
            break
        play.on = view.setup.next_seat[play.on]
    return False


cdef inline bint does_no_harm(int action) noexcept nogil:
    """To its player, when played for no reason of its own."""
    if action == SWAP_HANDS or action == SWAP_SCORES or action == TAKE_CARDS:
        return False
    return TRAITS[action] & TARGETED or action == MUTATE or action == IMMUNITY or action == DISCARD
