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


cdef inline bint has_parted(const Share* share) noexcept nogil:
    """An attack of a composed card that an answer has flipped: it goes on as a card of its own."""
    return is_composed(share) and share.traits & (FLIPPED | TIED) == FLIPPED and share.chain != OWN_CHAIN


cdef inline uint64_t card_bit(const Share* share) noexcept nogil:
    """The same for the shares that count as one card of a combination."""
    return bit(2 * share.use + has_parted(share))


cdef uint64_t salted_cards(const Share* part, const Share* shares, int count, uint32_t traits) noexcept nogil:
    """The cards that go with `part` and have a share with these traits that Salt multiplies."""
    cdef uint64_t cards = 0
    cdef int index
    traits |= SALTED | SALTABLE
    for index in range(count):
        if goes_with(&shares[index], part) and shares[index].traits & traits == traits:
            cards |= card_bit(&shares[index])
    return cards


cdef inline bint is_in_total(const Share* share) noexcept nogil:
    """Whether a Cancel of the salted total reaches it: one that came after the Salt, only if it can stop it."""
    if share.traits & SALTED:
        return True
    return share.traits & CANCELLABLE and (share.traits & HOSTILE or not is_composed(share))


cdef void change_shares(const View* view, const Play* answer, Share* shares, int count) noexcept nogil:
    """Applies a standing answer. `view` may be anyone's: only the table is read."""
    cdef Share part = shares[answer.part]
    cdef Share* share
    cdef int action = answer.uses[0].action, index
    cdef int fallen = 0  # a bit for each composed card that the answer stops or steals
    cdef bint whole = not takes_one_part(action, &part, shares, count)
    cdef uint64_t cancelled = 0
    if action == TRUMP:
        for index in range(count):
            stop_share(&shares[index], answer)
    elif not part.live:
        return
    elif action == STEAL_DISCARD or not whole and not is_composed(&part):
        change_share(view, answer, &shares[answer.part], False)
        fallen = is_composed(&part) << part.use
    else:
        if action == CANCEL and whole and not view.setup.rulings.cancel_salt_only:
            cancelled = salted_cards(&part, shares, count, CANCELLABLE)
        for index in range(count):
            share = &shares[index]
            if not goes_with(share, &part) or not whole and card_bit(share) != card_bit(&part):
                continue
            if is_composed(share) and cancelled & card_bit(share):
                stop_share(share, answer)
            elif action != CANCEL or not whole or is_in_total(share):
                change_share(view, answer, share, whole)
            if is_composed(share) and not share.live and not has_parted(share):
                fallen |= 1 << share.use
    for index in range(count if rarely(fallen) else 0):
        if fallen >> shares[index].use & 1:
            if shares[index].traits & TIED or action == STEAL_DISCARD and index != answer.part:
                stop_share(&shares[index], answer)


cdef inline bint is_minus(const Share* share) noexcept nogil:
    return share.model == MINUS and (share.action == MINUS or share.action == DO_SCORE and share.points < 0)


cdef inline bint takes_one_part(int action, const Share* part, const Share* shares, int count) noexcept nogil:
    if action == CANCEL:  # Salt joins the points into one total, but not the cards
        return not salted_cards(part, shares, count, 0) & card_bit(part)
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
    if rarely(is_composed(share)) and not share.traits & HOSTILE:
        if action == REVERSE or action == REVERSE_DOUBLE or action == FATE:  # what is no attack stays
            return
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
        share.cards = min(share.cards * (1 if VERBS[share.action].ticks else factor), MAX_DECK)
    elif action == FATE:
        redirect(share, answer.seat, answer.on)
        share.traits |= SEALED
    elif action == FLIP:
        if share.traits & FLIPPABLE:
            flip_share(share, answer.seat)
        elif is_composed(share):
            share.traits &= ~SALTED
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
    if share.traits & SALTED:
        share.salt, share.stopper = 1, answer.uses[0].card
        share.traits &= ~SALTED


cdef inline void redirect(Share* share, int sender, int seat) noexcept nogil:
    if share.other == share.sender:
        share.other = sender
    share.seat, share.sender = seat, sender
    share.traits |= REDIRECTED
