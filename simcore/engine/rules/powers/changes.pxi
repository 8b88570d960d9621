# What each answer does to the pending effects.

cdef void flip_effect(SeatEffect* effect, int flipper) noexcept nogil:
    if is_composed(effect):
        flip_composed(effect, flipper)
        return
    effect.points, effect.salt = -salted_points(effect), 1
    effect.action = effect.model = flipped(effect.action)
    effect.traits = TRAITS[effect.action] | FLIPPED | effect.traits & (FROM_FUTURE | COMBINED)
    effect.sender = flipper
    if effect.action == CHICKEN:
        effect.cards = FLIPPED_CHICKEN_DRAWS
    if effect.points < 0:
        effect.traits &= ~SALTABLE


cdef void rub_salt(SeatEffect* effect, int factor) noexcept nogil:
    if is_composed(effect) and not effect.traits & HOSTILE:  # such as the pass of a card that also attacks
        return
    effect.traits |= SALTED
    if effect.traits & SALTABLE:
        effect.salt = <int>capped(<int64_t>effect.salt * factor)


cdef inline bint goes_with(const SeatEffect* effect, const SeatEffect* part) noexcept nogil:
    """Whether an answer that takes a whole combination takes `effect` along with `part`."""
    return effect.live and effect.chain == part.chain and effect.seat == part.seat


cdef inline bint has_parted(const SeatEffect* effect) noexcept nogil:
    """An attack of a composed card that an answer has flipped: it goes on as a card of its own."""
    return is_composed(effect) and effect.traits & (FLIPPED | TIED) == FLIPPED and effect.chain != OWN_CHAIN


cdef inline uint64_t card_bit(const SeatEffect* effect) noexcept nogil:
    """The same for the effects that count as one card of a combination."""
    return bit(2 * effect.use + has_parted(effect))


cdef uint64_t salted_cards(
    const SeatEffect* part, const SeatEffect* effects, int count, uint32_t traits
) noexcept nogil:
    """The cards that go with `part` and have an effect with these traits that Salt multiplies."""
    cdef uint64_t cards = 0
    cdef int index
    traits |= SALTED | SALTABLE
    for index in range(count):
        if goes_with(&effects[index], part) and effects[index].traits & traits == traits:
            cards |= card_bit(&effects[index])
    return cards


cdef inline bint is_in_total(const SeatEffect* effect) noexcept nogil:
    """Whether a Cancel of the salted total reaches it: one that came after the Salt, only if it can stop it."""
    if effect.traits & SALTED:
        return True
    return effect.traits & CANCELLABLE and (effect.traits & HOSTILE or not is_composed(effect))


cdef void change_effects(const View* view, const Play* answer, SeatEffect* effects, int count) noexcept nogil:
    """Applies a standing answer. `view` may be anyone's: only the table is read."""
    cdef SeatEffect part = effects[answer.part]
    cdef SeatEffect* effect
    cdef int action = answer.uses[0].action, index
    cdef int fallen = 0  # a bit for each composed card that the answer stops or steals
    cdef bint whole = not takes_one_part(action, &part, effects, count)
    cdef uint64_t cancelled = 0
    if action == TRUMP:
        for index in range(count):
            stop_effect(&effects[index], answer)
    elif not part.live:
        return
    elif action == STEAL_DISCARD or not whole and not is_composed(&part):
        change_effect(view, answer, &effects[answer.part], False)
        fallen = is_composed(&part) << part.use
    else:
        if action == CANCEL and whole and not view.setup.rulings.cancel_on_salt_is_salt_only:
            cancelled = salted_cards(&part, effects, count, CANCELLABLE)
        for index in range(count):
            effect = &effects[index]
            if not goes_with(effect, &part) or not whole and card_bit(effect) != card_bit(&part):
                continue
            if is_composed(effect) and cancelled & card_bit(effect):
                stop_effect(effect, answer)
            elif action != CANCEL or not whole or is_in_total(effect):
                change_effect(view, answer, effect, whole)
            if is_composed(effect) and not effect.live and not has_parted(effect):
                fallen |= 1 << effect.use
    for index in range(count if rarely(fallen) else 0):
        if fallen >> effects[index].use & 1:
            if effects[index].traits & TIED or action == STEAL_DISCARD and index != answer.part:
                stop_effect(&effects[index], answer)


cdef inline bint is_minus(const SeatEffect* effect) noexcept nogil:
    return effect.model == MINUS and (effect.action == MINUS or effect.action == DO_SCORE and effect.points < 0)


cdef inline bint takes_one_part(
    int action, const SeatEffect* part, const SeatEffect* effects, int count
) noexcept nogil:
    if action == CANCEL:  # Salt joins the points into one total, but not the cards
        return not salted_cards(part, effects, count, 0) & card_bit(part)
    if action == IMMUNITY or action == CURE_DEATH:  # a composed Affliction may be in a combination
        return True
    return action == REVERSE or action == CANCEL_GAIN or action == STEAL_MINUS


cdef inline void stop_effect(SeatEffect* effect, const Play* answer) noexcept nogil:
    if effect.live:
        effect.live, effect.stopper = False, answer.uses[0].card


cdef void change_effect(const View* view, const Play* answer, SeatEffect* effect, bint on_total) noexcept nogil:
    """`on_total`: the answer takes the whole of a combination."""
    cdef const Rulings* rulings = &view.setup.rulings
    cdef const CardSpec* spec = &view.setup.specs[answer.uses[0].card]
    cdef int action = answer.uses[0].action, factor = spec.factor if spec.design == NULL else answer.amount
    if rarely(is_composed(effect)) and not effect.traits & HOSTILE:
        if action == REVERSE or action == REVERSE_DOUBLE or action == FATE:  # what is no attack stays
            return
    if action == CANCEL and effect.traits & SALTED and on_total:
        wash_salt(effect, answer)
        if effect.traits & CANCELLABLE and effect.traits & SALTABLE and not rulings.cancel_on_salt_is_salt_only:
            stop_effect(effect, answer)
    elif action == JOKING and effect.traits & NO_JOKE:
        wash_salt(effect, answer)
    elif action == JOKING and effect.action == TERMINATE and rulings.terminator_ymbj_is_shields_self:
        effect.shielded |= 1 << answer.seat
    elif action == REVERSE:
        redirect(effect, answer.seat, effect.sender if effect.seat == answer.seat else answer.seat)
    elif action == REVERSE_DOUBLE:
        redirect(effect, answer.seat, answer.on)
        if is_late(effect) and VERBS[effect.action].has_limit:
            effect.salt = <int>capped(<int64_t>effect.salt * factor)
        elif is_late(effect):
            effect.scale = <int>capped(<int64_t>effect.scale * factor)
        effect.points = capped(effect.points * factor)
        effect.cards = min(effect.cards * (1 if VERBS[effect.action].ticks else factor), MAX_DECK)
    elif action == FATE:
        redirect(effect, answer.seat, answer.on)
        effect.traits |= SEALED
    elif action == FLIP:
        if effect.traits & FLIPPABLE:
            flip_effect(effect, answer.seat)
        elif is_composed(effect) and not (is_late(effect) and effect.traits & SALTABLE):
            effect.traits &= ~SALTED
    elif action == SALT:
        rub_salt(effect, factor)
    elif action == STEAL_MINUS:
        if is_minus(effect):
            redirect(effect, answer.seat, answer.seat)
    elif action == STEAL_DISCARD:
        redirect(effect, answer.seat, answer.seat)
        effect.action, effect.model, effect.traits = STEAL_DISCARD, STEAL_DISCARD, REDIRECTED
        effect.stopper = answer.uses[0].card
    elif action == NEGOTIATE and answer.reply == SWITCH:
        effect.seat = answer.on
        resize_annihilator(view, effect)
    elif action >= FIRST_COMPOSED_ANSWER:
        apply_answer(view, answer, effect)
    elif action != NEGOTIATE or answer.reply != INSIST or rulings.negotiator_refused_is_attack_stops:
        stop_effect(effect, answer)


cdef inline void resize_annihilator(const View* view, SeatEffect* effect) noexcept nogil:
    """For a new victim, who may be down. The amount of a formula stays as it was fixed."""
    if effect.action != ANNIHILATE or has_formula(view.setup, effect.card, NUMBER_POINTS):
        return
    if not has_formula(view.setup, effect.card, NUMBER_OTHER_POINTS):
        effect.points = scaled(points_on(view, effect.card, ANNIHILATE, effect.seat), effect.scale)


cdef inline void wash_salt(SeatEffect* effect, const Play* answer) noexcept nogil:
    if effect.traits & SALTED:
        effect.salt, effect.stopper = 1, answer.uses[0].card
        effect.traits &= ~SALTED


cdef inline void redirect(SeatEffect* effect, int sender, int seat) noexcept nogil:
    if effect.other == effect.sender:
        effect.other = sender
    effect.seat, effect.sender = seat, sender
    effect.traits |= REDIRECTED
