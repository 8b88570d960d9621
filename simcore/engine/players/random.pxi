# The random player, and the slips of any player. Both leave the rest of the rummy to the plan.

cdef bint decide_at_random(const View* view, Decision* decision) noexcept nogil:
    cdef int names[MAX_DECK]
    cdef int seat
    if is_naming(decision.question):
        decision.choice = names[below(view.luck, list_choices(view, decision, names))]
        return True
    if decision.question <= WHICH_ANSWER:
        return choose_at_random(view, &decision.play)
    if decision.question >= WHICH_TO_GIVE:
        return False
    if decision.question == WHETHER_TO_AGREE:
        return below(view.luck, 2)
    if decision.question != WHICH_REPLY:
        return decide_as_planned(view, decision, decision.question)
    seat = below(view.luck, view.setup.players + 1)
    decision.choice, decision.detail = INSIST if seat == view.seat else WITHDRAW, NOBODY
    if seat < view.setup.players and not refuse_switch(view, &view.table.steps[decision.about], seat):
        decision.choice, decision.detail = SWITCH, seat
    return True


cdef bint choose_at_random(const View* view, Play* play) noexcept nogil:
    cdef Options options
    cdef int chosen
    list_options(view, &options)
    chosen = below(view.luck, options.count + 1) if options.count else 0
    if chosen:
        play[0] = options.plays[chosen - 1]
    return chosen > 0


cdef inline bint slips(const View* view, int question) noexcept nogil:
    if question == WHICH_DISCARD or question <= WHICH_ANSWER and view.policy.decider != AT_WHIM:
        return below(view.luck, 1000000) < view.policy.settings.error_rate
    return False


cdef bint decide_by_slip(const View* view, Decision* decision) noexcept nogil:
    """Nobody slips so far as to pay a ruinous price."""
    if decision.question == WHICH_DISCARD:
        return chosen_card(decision, random_discard(view))
    if not below(view.luck, 2) or not choose_at_random(view, &decision.play):
        return False
    return not needs_appraisal(view, &decision.play) or gain_of(view, &decision.play) >= RUINOUS


cdef int random_discard(const View* view) noexcept nogil:
    cdef int card, seen = 0, chosen = NO_CARD
    for card in range(FIRST_POWER):
        if not refuse_discard(view, card):
            seen += view.hand.count[card]
            chosen = card if below(view.luck, seen) < view.hand.count[card] else chosen
    return chosen
