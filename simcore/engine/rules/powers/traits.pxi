# The traits of each action and the defence table, from game/actions.py, laid out for the hot loop.

cdef uint32_t TRAITS[DO_NOTHING + 1]
cdef uint64_t ANSWERED_BY[DO_NOTHING + 1]  # a bit for each answer
cdef bint IS_SPECIAL_ANSWER[DO_NOTHING + 1]
for _action in Action:
    TRAITS[<int>_action] = _action.row
    IS_SPECIAL_ANSWER[<int>_action] = _action in SPECIAL and not _action.row & OPENS
for _answer, _reached in DEFENCES.items():
    for _action in _reached:
        ANSWERED_BY[<int>_action] |= bit(_answer)
for _mode in range(FIRST_COMPOSED, ACTIONS):  # the rest of a composed mode's traits are in its Mode
    TRAITS[<int>_mode] = OPENS if _mode < FIRST_COMPOSED_ANSWER else CHANGES


cdef inline bint reaches(int answer, int action) noexcept nogil:
    return ANSWERED_BY[action] >> answer & 1


cdef uint64_t actions_with(uint32_t traits) noexcept nogil:
    cdef uint64_t actions = 0
    cdef int action
    for action in range(ACTIONS):
        actions |= bits_if(bit(action), TRAITS[action] & traits)
    return actions


cdef uint64_t OPENING_ACTIONS = actions_with(OPENS)
cdef uint64_t ANSWERING_ACTIONS = actions_with(STOPS | CHANGES)
cdef uint64_t STOPPING_ACTIONS = actions_with(STOPS)
cdef uint64_t COMBINING_ACTIONS = actions_with(COMBINES)


# What Reverse Polarity makes of each flippable action. Of Abduction and Collect, only the points turn round.
cdef int FLIPPED_AS[ACTIONS]
memset(FLIPPED_AS, NOBODY, sizeof(FLIPPED_AS))
for _before, _after in (
    (TAKE_POINTS, MINUS), (ANNIHILATE, MINUS), (PROBE, MINUS), (GROUP_POINTS, MINUS), (MINUS, TAKE_POINTS),
    (ABDUCT, ABDUCT), (COLLECT, COLLECT), (TAKE_CARDS, DISCARD), (DISCARD, TAKE_CARDS), (PUG, CHICKEN),
    (CHICKEN, PUG), (TIME_WARP, FUTURE_SHAFT), (FUTURE_SHAFT, TIME_WARP),
):
    FLIPPED_AS[<int>_before] = _after


cdef inline int flipped(int action) noexcept nogil:
    """An action that cannot be flipped stays as it is, to be refused."""
    return FLIPPED_AS[action] if TRAITS[action] & FLIPPABLE else action


cdef inline bint acts_as(const Setup* setup, int card, int action) noexcept nogil:
    return setup.specs[card].actions >> action & 1
