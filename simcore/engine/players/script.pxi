# The judge's decider: a situation's say in the choices that come up while an exchange resolves.

cdef enum:
    MAX_ROLLS = 1024


cdef struct Wishes:
    int count
    uint8_t wished[MAX_DECK]  # to pick first, in this order; NO_CARD once picked
    uint8_t spared[CARDS]  # copies that later steps need
    bint only_wished


cdef struct Script:
    Wishes cards
    int rank  # to name; 0 leaves it to the plan
    int named
    int agreeing  # a bit per seat; NOBODY leaves it to the plan
    int rolls
    uint8_t rolled[MAX_ROLLS]  # 0 once used
    int16_t rolled_for[MAX_ROLLS]  # the step of the exchange, or NOBODY
    int too_high  # the sides of a die that could not show its roll, or 0


cdef int scripted_roll(Script* script, int step, int sides) noexcept nogil:
    """The next that was given for this step, or for a rule the next of any; or 0."""
    cdef int index, value
    for index in range(script.rolls):
        if script.rolled[index] and (step == NOBODY or script.rolled_for[index] == step):
            value, script.rolled[index] = script.rolled[index], 0
            script.too_high = sides if value > sides else script.too_high
            return min(value, sides)
    return 0


cdef bint decide_by_script(const View* view, Script* script, Decision* decision) noexcept nogil:
    cdef const CardSpec* specs = view.setup.specs
    cdef Wishes* wishes = &script.cards
    cdef int choices[MAX_DECK]
    cdef int wish, index, card, worst = NO_CARD, count = list_choices(view, decision, choices)
    if decision.question == WHETHER_TO_AGREE:
        return decide_to_agree(view, decision) if script.agreeing == NOBODY else script.agreeing >> view.seat & 1
    if is_naming(decision.question):
        decision.choice = script.rank if decision.question == WHICH_RANK else script.named
        return decision.choice or decide_name(view, decision)
    for wish in range(wishes.count):
        for index in range(count):
            card = view.table.discards[choices[index]] if decision.question == WHICH_DEAD_CARD else choices[index]
            if card == wishes.wished[wish]:
                wishes.wished[wish], decision.choice = NO_CARD, choices[index]
                return True
    if decision.question != WHICH_SHED:
        return decide_as_planned(view, decision, decision.question)
    for index in range(count):
        card = choices[index]
        if view.hand.count[card] > wishes.spared[card] and specs[card].points_in_hand >= specs[worst].points_in_hand:
            worst = card
    return not wishes.only_wished and chosen_card(decision, worst)
