# The planned player's reply to each question. Other deciders fall back on it.

cdef inline bint decide_as_planned(const View* view, Decision* decision, int question) noexcept nogil:
    if question == WHICH_PLAY:
        return choose_play(view, &decision.play)
    if question == WHICH_ANSWER:
        return choose_answer(view, &decision.play)
    if question == TAKE_THE_DISCARD or question == RECALL_THE_CARD:
        if question == TAKE_THE_DISCARD and rarely(view.setup.reacts):
            return prefers_discard(view, decision.about)
        return wants_card(view, decision.about)
    if question == WHICH_DISCARD or question == WHICH_SHED:
        if not chosen_card(decision, least_useful(view)):
            return False
        if question == WHICH_DISCARD and has_rules(view.table, WHEN_DISCARDED):
            decision.choice = best_discard(view, decision.choice)
        return True
    if question == WHICH_LAYING:
        return choose_laying(view, decision)
    return decide_seldom(view, decision)


cdef bint decide_seldom(const View* view, Decision* decision) noexcept nogil:
    cdef int question = decision.question
    if question == WHICH_OWED_PLAY:
        return choose_forced_play(view, decision.about, &decision.play)
    if question == WHICH_SEIZURE:
        return choose_from_possessed(view, decision)
    if question == WHICH_FUTURE_CARD:
        return chosen_card(decision, best_for_future(view, NO_CARD))
    if question == WHICH_TO_GIVE:
        return chosen_card(decision, card_to_give(view, decision.about))
    if question == WHICH_TO_TAKE:
        return chosen_card(decision, card_to_take(view, decision))
    if question == WHICH_ON_TOP:
        return chosen_card(decision, card_for_the_top(view, decision))
    if question == WHETHER_TO_AGREE:
        return decide_to_agree(view, decision)
    if is_naming(question):
        return decide_name(view, decision)
    if question == WHICH_CALL:
        decision.choice = choose_call(view, decision.about)
    elif question == WHICH_REPLY:
        decision.choice = choose_reply(view, &view.table.steps[decision.about], &decision.detail)
    elif question == WHICH_DEAD_CARD:
        decision.choice = choose_dead_card(view)
    return question != WHICH_BY_LUCK


cdef inline bint chosen_card(Decision* decision, int card) noexcept nogil:
    decision.choice = card
    return card != NO_CARD
