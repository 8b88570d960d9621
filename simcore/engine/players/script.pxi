# The judge's decider: a situation's say in the choices that come up while an exchange resolves.

cdef struct Script:
    int wishes
    uint8_t wished[MAX_DECK]  # to pick first, in this order; NO_CARD once picked
    uint8_t spared[CARDS]  # copies that later steps need
    bint only_wished


cdef bint decide_by_script(const View* view, Script* script, Decision* decision) noexcept nogil:
    cdef const CardSpec* specs = view.setup.specs
    cdef int choices[MAX_DECK]
    cdef int wish, index, card, worst = NO_CARD, count = list_choices(view, decision, choices)
    for wish in range(script.wishes):
        for index in range(count):
            card = view.table.discards[choices[index]] if decision.question == WHICH_DEAD_CARD else choices[index]
            if card == script.wished[wish]:
                script.wished[wish], decision.choice = NO_CARD, choices[index]
                return True
    if decision.question != WHICH_SHED:
        return decide_as_planned(view, decision, decision.question)
    for index in range(count):
        card = choices[index]
        if view.hand.count[card] > script.spared[card] and specs[card].points_in_hand >= specs[worst].points_in_hand:
            worst = card
    return not script.only_wished and chosen_card(decision, worst)
