# Which answers are legal, and where the standing ones leave an exchange.

cdef int refuse_answer(const View* view, const Play* answer) noexcept nogil:
    cdef int refusal = refuse_cards(view, answer)
    if answer.size > 2 or answer.size == 2 and answer.uses[1].action != REJUVENATE:
        return NOT_A_COMBINATION
    if not refusal and answer.size == 2 and not may_revive(view.setup, answer.uses[0].card):
        return NOT_IN_PILE
    return refusal if refusal else refuse_held_answer(view, answer)


cdef inline int refuse_held_answer(const View* view, const Play* answer) noexcept nogil:
    cdef int refusal = refuse_printed_answer(view, answer)
    return refuse_designed_answer(view, answer) if not refusal and has_design(view, answer) else refusal


cdef int refuse_printed_answer(const View* view, const Play* answer) noexcept nogil:
    cdef const Table* table = view.table
    cdef int action = answer.uses[0].action
    cdef int refusal = refuse_player(view, answer)
    cdef const Play* step = &table.steps[answer.to]
    if refusal:
        return refusal
    if not TRAITS[action] & (STOPS | CHANGES):
        return NOT_AN_ANSWER
    if rarely(view.setup.restricts):
        if is_final(view.setup, step):
            return UNANSWERABLE
        if is_forbidden(view, MOVE_ANSWER, 0):
            return FORBIDDEN
    if table.ending == TERMINATOR and view.seat != table.ended_by:
        return TERMINATED
    if answer.to and (step.closed or not table.stands[answer.to]):
        return STEP_CLOSED
    if stops_an_answer(table, answer):
        return refuse_stopping(view, answer, step)
    if answer.to and not TRAITS[step.uses[0].action] & CHANGES:
        return WRONG_DEFENCE
    if view.seat == table.steps[0].seat and action != SALT and action != FLIP:
        if not table.pending[answer.part].traits & (REDIRECTED | FLIPPED) or table.step_count == 1:
            return OWN_CARD
    refusal = refuse_on_effects(view, answer, table.pending, table.pending_count)
    if refusal and table.pending[0].action == TIME_WARP and not answer.to:
        return refusal if action == JOKING or action == TRUMP or action == FLIP else CARRIED_DEFENCE_IS_SAFE
    return refusal


cdef inline bint stops_an_answer(const Table* table, const Play* answer) noexcept nogil:
    """Otherwise the answer works on the pending effects."""
    cdef int action = answer.uses[0].action, other = table.steps[answer.to].uses[0].action
    if not answer.to or not TRAITS[action] & STOPS or other == SALT:
        return False
    return action != CANCEL_GAIN or other != FLIP


cdef int refuse_stopping(const View* view, const Play* answer, const Play* step) noexcept nogil:
    cdef const Table* table = view.table
    cdef Use other = step.uses[0]
    cdef int later
    if step.seat == view.seat:
        return OWN_CARD
    for later in range(answer.to + 1, table.step_count):
        if table.stands[later] and same_chain(table, &table.steps[later], step):
            if not stops_an_answer(table, &table.steps[later]):
                return STEP_CLOSED
    if other.action >= FIRST_COMPOSED:
        other.action = mode_of(view.setup, other.card, other.action).model
    return refuse_stopper(&view.setup.rulings, answer.uses[0].action, &other, table.pending[step.part].traits)


cdef int refuse_stopper(const Rulings* rulings, int action, const Use* answer, uint32_t traits) noexcept nogil:
    """Whether this action may stop an answer. `traits` are those of the effect as that answer left it."""
    cdef int other = answer.action
    if action == TRUMP:
        return LEGAL
    if action == JOKING:
        if other == TRUMP and answer.source != POWER_PILE:
            return NO_JOKING
        if other == JOKING:
            return LEGAL if rulings.ymbj_stops_ymbj else NO_JOKING
        if rulings.ymbj_scope_is_special_attacks and not IS_SPECIAL_ANSWER[other]:
            return NOT_SPECIAL
        return LEGAL
    if other == FATE:
        return FATE_IS_FINAL
    if action == CANCEL and other == FLIP:
        return LEGAL if traits & CANCELLABLE else NOT_CANCELLABLE
    if TRAITS[action] & STOPS and reaches(action, other):
        return LEGAL
    return NOT_CANCELLABLE if action == CANCEL or action == CANCEL_GAIN else WRONG_DEFENCE


cdef inline bint same_chain(const Table* table, const Play* answer, const Play* other) noexcept nogil:
    return table.pending[answer.part].chain == table.pending[other.part].chain


cdef int refuse_on_effects(
    const View* view, const Play* answer, const SeatEffect* effects, int count
) noexcept nogil:
    cdef const SeatEffect* part = &effects[answer.part]
    cdef int action = answer.uses[0].action, moment
    cdef int refusal = refuse_on_parts(view, action, part, effects, count)
    if refusal:
        return refusal
    if rarely(action >= FIRST_COMPOSED):  # one that has a printed answer's timing is played where that could be
        moment = mode_of(view.setup, answer.uses[0].card, action).moment
        return LEGAL if moment == DO_NOTHING else refuse_on_parts(view, moment, part, effects, count)
    if TRAITS[action] & CHANGES and TRAITS[action] & TARGETED:
        if answer.on == view.seat and part.seat != view.seat:  # doubling another's Take Cards for oneself
            return LEGAL
        return refuse_victim(view, answer.on)
    if TRAITS[action] & CHANGES and TRAITS[action] & HOSTILE:
        return refuse_victim(view, part.seat)
    if action == FLIP and part.action == TIME_WARP and is_last_round(view):
        return LAST_ROUND
    return LEGAL


cdef inline int refuse_on_parts(
    const View* view, int action, const SeatEffect* part, const SeatEffect* effects, int count
) noexcept nogil:
    """The effect named, and those that the answer would take along with it."""
    cdef int index, refusal = refuse_on_effect(view.setup, part, action, view.seat)
    if refusal or count == 1:
        return refusal
    if action != REVERSE_DOUBLE and action != FATE and action != NEGOTIATE:
        if takes_one_part(action, part, effects, count):
            return refuse_on_card(action, part, effects, count) if is_composed(part) else LEGAL
        return refuse_on_companions(view, action, part, effects, count)
    for index in range(count):
        if not refusal and effects[index].live and effects[index].chain == part.chain:
            if effects[index].seat == part.seat or action == NEGOTIATE:
                refusal = refuse_on_effect(view.setup, &effects[index], action, view.seat)
    return refusal


cdef int refuse_on_card(int action, const SeatEffect* part, const SeatEffect* effects, int count) noexcept nogil:
    """Hand of Fate or Salt on any effect that counts as one card with `part` holds for them all."""
    cdef uint32_t traits = 0
    cdef int index
    for index in range(count):
        if goes_with(&effects[index], part) and card_bit(&effects[index]) == card_bit(part):
            traits |= effects[index].traits
    return FATE_IS_FINAL if traits & SEALED else SALTED_STAYS if traits & SALTED and action == REVERSE else LEGAL


cdef int refuse_on_companions(
    const View* view, int action, const SeatEffect* part, const SeatEffect* effects, int count
) noexcept nogil:
    """An answer to a whole combination may pass over some parts, but may not reach one that is barred to it."""
    cdef int index, refusal
    for index in range(count):
        if goes_with(&effects[index], part):
            refusal = refuse_on_effect(view.setup, &effects[index], action, view.seat)
            if refusal == FATE_IS_FINAL or refusal == NOT_THE_VICTIM or refusal == OWN_SHARE_ONLY:
                return refusal
    return LEGAL


cdef int refuse_on_effect(const Setup* setup, const SeatEffect* effect, int action, int seat) noexcept nogil:
    """Whether `seat` may answer this effect with this action."""
    cdef uint32_t traits = effect.traits
    cdef bint mine = effect.seat == seat
    cdef bint self_inflicted = effect.seat == effect.sender
    if not effect.live:
        return NOTHING_LEFT
    if action == TRUMP:
        return LEGAL
    if action == JOKING:
        return refuse_joking(setup, effect, seat)
    if traits & SEALED:
        return FATE_IS_FINAL
    if action == SALT:
        return LEGAL if traits & SALTABLE else NOT_SALTABLE
    if traits & GROUP and not mine:
        return OWN_SHARE_ONLY
    if action == CANCEL:
        if traits & SALTED and (traits & SALTABLE or not is_composed(effect)):
            return LEGAL
        return LEGAL if traits & CANCELLABLE else NOT_CANCELLABLE
    if action == CANCEL_GAIN:
        return LEGAL if reaches(action, effect.model) and effect.model != STEAL_DISCARD else NOT_CANCELLABLE
    if action == FLIP:
        return LEGAL if traits & FLIPPABLE else NOT_FLIPPABLE
    if action == STEAL_MINUS:
        return LEGAL if is_minus(effect) and not traits & FROM_FUTURE else NOT_STEALABLE
    if action == STEAL_DISCARD:
        return LEGAL if reaches(action, effect.model) and not traits & (FROM_FUTURE | FLIPPED) else NOT_STEALABLE
    if action == REVERSE or action == REVERSE_DOUBLE or action == FATE:
        if not traits & (MOVABLE if action == FATE else REVERSIBLE):
            return NOT_REVERSIBLE
        if traits & SALTED:
            return SALTED_STAYS
        if self_inflicted:
            return LEGAL if not mine and action != FATE and effect.model == TAKE_CARDS else NOT_THE_VICTIM
    elif action == NEGOTIATE:
        if not traits & NEGOTIABLE or traits & (REDIRECTED | FLIPPED) or self_inflicted:
            return NOT_NEGOTIABLE
    elif action == IMMUNITY:
        if not traits & AFFLICTION:
            return WRONG_DEFENCE
        mine = mine or effect.action == ZOMBIFY
    elif action == CURE_DEATH:
        if not reaches(action, effect.model):
            return WRONG_DEFENCE
    elif action >= FIRST_COMPOSED:
        if not is_attack(effect):
            return WRONG_DEFENCE
    else:
        return LEGAL if reaches(action, effect.model) else WRONG_DEFENCE
    return LEGAL if mine else NOT_THE_VICTIM


cdef inline int refuse_joking(const Setup* setup, const SeatEffect* effect, int seat) noexcept nogil:
    cdef uint32_t traits = effect.traits
    cdef bint attacks = traits & WHOLE_TABLE or traits & HOSTILE and effect.seat != effect.sender
    if traits & NO_JOKE and not traits & SALTED:
        return NO_JOKING
    if attacks and not traits & WHOLE_TABLE and effect.seat != seat:
        return OWN_SHARE_ONLY if traits & GROUP else NOT_THE_VICTIM
    if effect.shielded >> seat & 1:
        return NOTHING_LEFT
    if setup.rulings.ymbj_scope_is_special_attacks:
        if not attacks or traits & REVERSIBLE and not traits & (SALTED | COMBINED | SEALED):
            return NOT_SPECIAL
    return LEGAL


cdef void settle(const View* view, const Play* newest, SeatEffect* effects, uint8_t* stands) noexcept nogil:
    """The effects, and which answers stand, once `newest` (if not NULL) joins the exchange."""
    cdef const Table* table = view.table
    cdef int index
    memset(stands, True, table.step_count + 1)
    if newest != NULL and stops_an_answer(table, newest):
        stands[newest.to] = False
    for index in range(table.step_count - 1, 0, -1):
        if stands[index] and stops_an_answer(table, &table.steps[index]):
            stands[table.steps[index].to] = False
    copy_effects(effects, table.opening_effects, table.pending_count)
    for index in range(1, table.step_count):
        if stands[index] and not stops_an_answer(table, &table.steps[index]):
            change_effects(view, &table.steps[index], effects, table.pending_count)
    if newest != NULL and not stops_an_answer(table, newest):
        change_effects(view, newest, effects, table.pending_count)


cdef int refuse_switch(const View* view, const Play* negotiator, int victim) noexcept nogil:
    """Whether the attacker, whose view this is, may turn the attack on another."""
    cdef uint32_t traits = view.table.pending[negotiator.part].traits
    cdef int refusal = refuse_victim(view, victim)
    if traits & OF_THE_MOMENT or victim == negotiator.seat:
        return CANNOT_SWITCH
    if not refusal and traits & AFFLICTION and is_immune(view.table, victim):
        return IMMUNE
    return refusal
