# The judge's decider: a situation's say in the choices that come up while an exchange resolves.

cdef struct Script:
    uint8_t wished[CARDS]  # copies to pick first
    uint8_t spared[CARDS]  # copies that later steps need
    bint only_wished


cdef bint decide_by_script(const View* view, Script* script, Decision* decision) noexcept nogil:
    cdef const CardSpec* specs = view.setup.specs
    cdef int choices[MAX_DECK]
    cdef int index, card, worst = NO_CARD
    for index in range(list_choices(view, decision, choices)):
        card = view.table.discards[choices[index]] if decision.question == WHICH_DEAD_CARD else choices[index]
        if script.wished[card]:
            script.wished[card] -= 1
            decision.choice = choices[index]
            return True
        if view.hand.count[card] > script.spared[card] and specs[card].worth >= specs[worst].worth:
            worst = card
    if decision.question == WHICH_SHED:
        return not script.only_wished and chosen_card(decision, worst)
    return decide_as_planned(view, decision, decision.question)
