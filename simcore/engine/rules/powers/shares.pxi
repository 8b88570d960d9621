# From a play to its shares, and what each answer does to them.

cdef inline void start_play(const View* view, Play* play, int card, int action, int on) noexcept nogil:
    play.seat, play.on = view.seat, on
    play.pick, play.undo = NO_CARD, NOBODY
    play.to = play.part = 0
    play.reply, play.closed = AWAITED, False
    play.size = 1
    play.uses[0] = Use(card, action, HAND if view.hand.count[card] else FUTURE)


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
    return table.frenzy_victim != NOBODY and seat != table.frenzy_victim and seat != table.frenzy_declarer


cdef inline bint may_attack(const Table* table, int seat, int victim) noexcept nogil:
    return victim == table.frenzy_victim or not is_bound(table, seat)


cdef inline int64_t capped(int64_t amount) noexcept nogil:
    return max(min(amount, MAX_EFFECT), -MAX_EFFECT)


cdef inline int64_t salted_points(const Share* share) noexcept nogil:
    return capped(share.points * share.salt)


cdef inline int64_t points_on(const View* view, int card, int action, int victim) noexcept nogil:
    cdef const CardSpec* spec = &view.setup.specs[card]
    if action == ANNIHILATE and view.table.seats[victim].down:
        return spec.other_points
    if action == PROBE:
        return spec.points * view.setup.players
    if action == COLLECT:  # a multiplier: the FaceEaters are counted when it lands
        return 1
    return spec.points


cdef inline void new_share(
    const View* view, Share* share, const Use* use, int action, int seat, int chain
) noexcept nogil:
    share.points = points_on(view, use.card, action, seat)
    share.traits = TRAITS[action] | (FROM_FUTURE if use.source == FUTURE else 0)
    share.salt = 1
    share.cards = view.setup.specs[use.card].cards
    share.action, share.card = action, use.card
    share.live, share.stopper = True, NO_CARD
    share.chain, share.shielded = chain, 0
    share.seat, share.sender = seat, view.seat


cdef inline void copy_shares(Share* copy, const Share* shares, int count) noexcept nogil:
    copy[0] = shares[0]
    if count > 1:
        memcpy(copy, shares, count * sizeof(Share))


cdef inline int build_shares(const View* view, const Play* play, Share* shares) noexcept nogil:
    cdef int action = played_as(play), count = 1, index, part
    cdef const Use* use = &play.uses[0]
    if TRAITS[action] & GROUP:
        count = build_group_shares(view, play, action, shares)
    else:
        new_share(view, shares, use, use.action, play.on if TRAITS[use.action] & TARGETED else view.seat, 0)
    if play.size == 1 or action == INVADE:
        return count
    if is_flipped(play):
        flip_share(shares, view.seat)
        return count
    if action == TIME_WARP:
        return count
    for index in range(1, play.size):
        use = &play.uses[index]
        if use.action != SALT:
            new_share(view, &shares[count], use, use.action, play.on, 0)
            shares[count].traits |= COMBINED
            shares[0].traits |= COMBINED
            count += 1
    for index in range(1, play.size):
        if play.uses[index].action == SALT:
            for part in range(count):
                if shares[part].seat == play.on:
                    rub_salt(view.setup, &shares[part], play.uses[index].card)
    return count


cdef int build_group_shares(const View* view, const Play* play, int action, Share* shares) noexcept nogil:
    cdef const Use* use = &play.uses[0]
    cdef int count = 0, seat = view.setup.next_seat[view.seat]
    while seat != view.seat:
        if may_attack(view.table, view.seat, seat):
            new_share(view, &shares[count], use, action, seat, count)
            if action == INVADE:
                shares[count].points = view.setup.invasion_points
            count += 1
        seat = view.setup.next_seat[seat]
    if action == INVADE:  # the invader's own share is the turn
        new_share(view, &shares[count], use, INVADE, view.seat, count)
        shares[count].traits = NO_JOKE
        count += 1
    elif view.setup.specs[use.card].other_points:
        new_share(view, &shares[count], use, MINUS, view.seat, count)
        shares[count].points = view.setup.specs[use.card].other_points
        shares[count].traits |= NO_JOKE
        count += 1
    return count


cdef void flip_share(Share* share, int flipper) noexcept nogil:
    share.points, share.salt = -salted_points(share), 1
    share.action = flipped(share.action)
    share.traits = TRAITS[share.action] | FLIPPED | share.traits & (FROM_FUTURE | COMBINED)
    share.sender = flipper
    if share.action == CHICKEN:
        share.cards = FLIPPED_CHICKEN_DRAWS
    if share.points < 0:
        share.traits &= ~SALTABLE


cdef void rub_salt(const Setup* setup, Share* share, int card) noexcept nogil:
    share.traits |= SALTED
    if share.traits & SALTABLE:
        share.salt = <int>capped(<int64_t>share.salt * setup.specs[card].factor)


cdef inline bint goes_with(const Share* share, const Share* part) noexcept nogil:
    """Whether an answer that takes a whole combination takes `share` along with `part`."""
    return share.live and share.chain == part.chain and share.seat == part.seat


cdef void change_shares(const View* view, const Play* answer, Share* shares, int count) noexcept nogil:
    """Applies a standing answer. `view` may be anyone's: only the table is read."""
    cdef Share part = shares[answer.part]
    cdef int action = answer.uses[0].action, index
    if action == TRUMP:
        for index in range(count):
            stop_share(&shares[index], answer)
    elif not part.live:
        return
    elif not takes_one_part(action, &part):
        for index in range(count):
            if goes_with(&shares[index], &part):
                change_share(view, answer, &shares[index], True)
    else:
        change_share(view, answer, &shares[answer.part], False)


cdef inline bint takes_one_part(int action, const Share* part) noexcept nogil:
    if action == CANCEL:  # Salt joins the points into one total, but not the cards
        return not (part.traits & SALTED and part.traits & SALTABLE)
    return action == REVERSE or action == CANCEL_GAIN or action == STEAL_MINUS


cdef inline void stop_share(Share* share, const Play* answer) noexcept nogil:
    if share.live:
        share.live, share.stopper = False, answer.uses[0].card


cdef void change_share(const View* view, const Play* answer, Share* share, bint on_total) noexcept nogil:
    """`on_total`: the answer takes the whole of a combination."""
    cdef const Rulings* rulings = &view.setup.rulings
    cdef int action = answer.uses[0].action, factor = view.setup.specs[answer.uses[0].card].factor
    if action == CANCEL and share.traits & SALTED and on_total:
        wash_salt(share, answer)
        if share.traits & CANCELLABLE and share.traits & SALTABLE and not rulings.cancel_salt_only:
            stop_share(share, answer)
    elif action == JOKING and share.traits & NO_JOKE:
        wash_salt(share, answer)
    elif action == JOKING and share.action == TERMINATE and rulings.joking_shields_self:
        share.shielded |= 1 << answer.seat
    elif action == REVERSE:
        redirect(share, answer.seat, share.sender if share.seat == answer.seat else answer.seat)
    elif action == REVERSE_DOUBLE:
        redirect(share, answer.seat, answer.on)
        share.points = capped(share.points * factor)
        share.cards = min(share.cards * factor, MAX_DECK)
    elif action == FATE:
        redirect(share, answer.seat, answer.on)
        share.traits |= SEALED
    elif action == FLIP:
        if share.traits & FLIPPABLE:
            flip_share(share, answer.seat)
    elif action == SALT:
        rub_salt(view.setup, share, answer.uses[0].card)
    elif action == STEAL_MINUS:
        redirect(share, answer.seat, answer.seat)
    elif action == STEAL_DISCARD:
        redirect(share, answer.seat, answer.seat)
        share.action, share.traits = STEAL_DISCARD, REDIRECTED
        share.stopper = answer.uses[0].card
    elif action == NEGOTIATE and answer.reply == SWITCH:
        share.seat = answer.on
        share.points = points_on(view, share.card, share.action, answer.on)
    elif action != NEGOTIATE or answer.reply != INSIST or rulings.defied_attack_stops:
        stop_share(share, answer)


cdef inline void wash_salt(Share* share, const Play* answer) noexcept nogil:
    share.salt, share.stopper = 1, answer.uses[0].card
    share.traits &= ~SALTED


cdef inline void redirect(Share* share, int sender, int seat) noexcept nogil:
    share.seat, share.sender = seat, sender
    share.traits |= REDIRECTED
