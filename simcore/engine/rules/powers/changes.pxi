# What each answer does to the shares.

cdef void flip_share(Share* share, int flipper) noexcept nogil:
    if is_composed(share):
        flip_composed(share, flipper)
        return
    share.points, share.salt = -salted_points(share), 1
    share.action = share.model = flipped(share.action)
    share.traits = TRAITS[share.action] | FLIPPED | share.traits & (FROM_FUTURE | COMBINED)
    share.sender = flipper
    if share.action == CHICKEN:
        share.cards = FLIPPED_CHICKEN_DRAWS
    if share.points < 0:
        share.traits &= ~SALTABLE


cdef void rub_salt(Share* share, int factor) noexcept nogil:
    if is_composed(share) and not share.traits & HOSTILE:  # such as the pass of a card that also attacks
        return
    share.traits |= SALTED
    if share.traits & SALTABLE:
        share.salt = <int>capped(<int64_t>share.salt * factor)


cdef inline bint goes_with(const Share* share, const Share* part) noexcept nogil:
    """Whether an answer that takes a whole combination takes `share` along with `part`."""
    return share.live and share.chain == part.chain and share.seat == part.seat


cdef void change_shares(const View* view, const Play* answer, Share* shares, int count) noexcept nogil:
    """Applies a standing answer. `view` may be anyone's: only the table is read."""
    cdef Share part = shares[answer.part]
    cdef int action = answer.uses[0].action, index
    cdef int fallen = 0  # a bit for each composed card that the answer stops or steals
    cdef bint whole = not takes_one_part(action, &part)
    if action == TRUMP:
        for index in range(count):
            stop_share(&shares[index], answer)
    elif not part.live:
        return
    elif action == STEAL_DISCARD or not whole and not is_composed(&part):
        change_share(view, answer, &shares[answer.part], False)
        fallen = is_composed(&part) << part.use
    else:
        for index in range(count):
            if goes_with(&shares[index], &part) and (whole or shares[index].use == part.use):
                change_share(view, answer, &shares[index], whole)
                fallen |= (is_composed(&shares[index]) & (not shares[index].live)) << shares[index].use
    if rarely(fallen):
        for index in range(count):
            if index != answer.part and fallen >> shares[index].use & 1:
                if shares[index].traits & TIED or action == STEAL_DISCARD:
                    stop_share(&shares[index], answer)


cdef inline bint is_minus(const Share* share) noexcept nogil:
    return share.model == MINUS and (share.action == MINUS or share.action == DO_SCORE and share.points < 0)


cdef inline bint takes_one_part(int action, const Share* part) noexcept nogil:
    if action == CANCEL:  # Salt joins the points into one total, but not the cards
        return not (part.traits & SALTED and (part.traits & SALTABLE or is_composed(part)))
    if action == IMMUNITY or action == CURE_DEATH:  # a composed Affliction may be in a combination
        return True
    return action == REVERSE or action == CANCEL_GAIN or action == STEAL_MINUS


cdef inline void stop_share(Share* share, const Play* answer) noexcept nogil:
    if share.live:
        share.live, share.stopper = False, answer.uses[0].card


cdef void change_share(const View* view, const Play* answer, Share* share, bint on_total) noexcept nogil:
    """`on_total`: the answer takes the whole of a combination."""
    cdef const Rulings* rulings = &view.setup.rulings
    cdef const CardSpec* spec = &view.setup.specs[answer.uses[0].card]
    cdef int action = answer.uses[0].action, factor = spec.factor if spec.design == NULL else answer.amount
    if rarely(is_composed(share)) and not share.traits & (HOSTILE | FLIPPED):
        if action == REVERSE or action == REVERSE_DOUBLE or action == FATE:  # what is no attack stays
            return
    if action == CANCEL and share.traits & SALTED and on_total:
        wash_salt(share, answer)
        if share.traits & CANCELLABLE and not rulings.cancel_salt_only:
            if share.traits & SALTABLE or is_composed(share):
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
        share.cards = min(share.cards * (1 if share.action == DO_AFFLICT else factor), MAX_DECK)
    elif action == FATE:
        redirect(share, answer.seat, answer.on)
        share.traits |= SEALED
    elif action == FLIP:
        if share.traits & FLIPPABLE:
            flip_share(share, answer.seat)
    elif action == SALT:
        rub_salt(share, factor)
    elif action == STEAL_MINUS:
        if is_minus(share):
            redirect(share, answer.seat, answer.seat)
    elif action == STEAL_DISCARD:
        redirect(share, answer.seat, answer.seat)
        share.action, share.model, share.traits = STEAL_DISCARD, STEAL_DISCARD, REDIRECTED
        share.stopper = answer.uses[0].card
    elif action == NEGOTIATE and answer.reply == SWITCH:
        share.seat = answer.on
        resize_annihilator(view, share)
    elif action >= FIRST_COMPOSED_ANSWER:
        apply_answer(view, answer, share)
    elif action != NEGOTIATE or answer.reply != INSIST or rulings.defied_attack_stops:
        stop_share(share, answer)


cdef inline void resize_annihilator(const View* view, Share* share) noexcept nogil:
    """For a new victim, who may be down. The amount of a formula stays as it was fixed."""
    if share.action != ANNIHILATE or has_formula(view.setup, share.card, NUMBER_POINTS):
        return
    if not has_formula(view.setup, share.card, NUMBER_OTHER_POINTS):
        share.points = scaled(points_on(view, share.card, ANNIHILATE, share.seat), share.scale)


cdef inline void wash_salt(Share* share, const Play* answer) noexcept nogil:
    share.salt, share.stopper = 1, answer.uses[0].card
    share.traits &= ~SALTED


cdef inline void redirect(Share* share, int sender, int seat) noexcept nogil:
    if share.other == share.sender:
        share.other = sender
    share.seat, share.sender = seat, sender
    share.traits |= REDIRECTED
