# The one door: every question of the rules comes through here, to the decider of the seat asked.
# A decider gets only the seat's `View`; the look-ahead alone takes the game, to rebuild it without the unseen.

cdef inline bint decide(Game* game, Decision* decision, int question) noexcept nogil:
    """`question` is given again, so that the compiler can fold it."""
    cdef const View* view = &game.views[decision.seat]
    if view.policy.decider == PLANNED and game.audit == NULL:
        return decide_as_planned(view, decision, question)
    if view.policy.decider == LEARNED and game.audit == NULL and game.trajectory == NULL:
        if not view.policy.settings.error_rate:
            note_reach(game, decision.seat, question)
            return decide_as_learned(view, NULL, decision, question)
    return decide_with_care(game, decision)


cdef inline void note_reach(Game* game, int seat, int question) noexcept nogil:
    if question <= WHICH_ANSWER and game.hands[seat].ready & game.setup.acting_as[<int>REJUVENATE]:
        count_as_held(game, seat, game.table.pile_kinds)


cdef bint decide_with_care(Game* game, Decision* decision) noexcept nogil:
    cdef const View* view = &game.views[decision.seat]
    cdef bint chosen
    if view.policy.decider != PLANNED:
        note_reach(game, decision.seat, decision.question)
    if rarely(game.trajectory != NULL) and decision.question != WHICH_CALL:
        watch(game)
    if game.audit == NULL:
        return consult(game, decision)
    if view.policy.decider == LEARNED and decision.question == WHICH_PLAY:
        insist_on(game, lone_harms_hold(view), STALE_HARM)
    chosen = consult_twice(game, decision) if game.audit.rearranged != NULL else consult(game, decision)
    if chosen:
        insist_on(game, not refuse_decision(view, decision), ILLEGAL_MOVE)
    return chosen


cdef bint consult(Game* game, Decision* decision) noexcept nogil:
    cdef const View* view = &game.views[decision.seat]
    cdef int decider = view.policy.decider
    if decider == SCRIPTED:
        return decide_by_script(view, game.script, decision)
    if decision.question == WHICH_BY_LUCK:
        return False
    if view.policy.settings.error_rate and slips(view, decision.question):
        return decide_by_slip(view, decision)
    if decider == IN_PYTHON:
        return decide_in_python(game, decision)
    if decider == LEARNED:
        return decide_as_learned(view, game.trajectory, decision, decision.question)
    if decider == AT_WHIM:
        return decide_at_random(view, decision)
    if decider == LOOKING_AHEAD and decision.question <= WHICH_ANSWER:
        return choose_by_search(game, decision.seat, &decision.play)
    return decide_as_planned(view, decision, decision.question)
