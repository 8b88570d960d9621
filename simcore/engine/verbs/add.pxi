# add: an answer makes the attack larger by a fixed amount.

cdef void answer_by_adding(const WrittenEffect* written, const Scope* scope, Play* answer) noexcept nogil:
    answer.adds, answer.more = written.verb, within(work_out(&written.points, scope), 0, MAX_EFFECT_POINTS)


cdef inline bint adds_to_attack(const Mode* mode) noexcept nogil:
    return has_verb(mode, DO_ADD_POINTS) or has_verb(mode, DO_ADD_CARDS) or has_verb(mode, DO_ADD_TURNS)


cdef inline bint has_minus_points(const SeatEffect* effect) noexcept nogil:
    """A flipped Alien Abduction is still an attack, for its lost turn; its points are a minus even at 0."""
    if effect.points or is_composed(effect):
        return effect.points < 0
    return effect.traits & FLIPPED and flipped(effect.action) == effect.action


cdef void add_to_attack(const Play* answer, SeatEffect* effect) noexcept nogil:
    cdef int action = effect.action
    cdef bint has_cards = action == TAKE_CARDS or DO_DRAW <= action <= DO_GIVE
    if answer.adds == DO_ADD_POINTS:
        effect.points = capped(effect.points + answer.more * (has_points(effect) and not has_minus_points(effect)))
    elif has_cards if answer.adds == DO_ADD_CARDS else action == SKIP or action == DO_SKIP:
        effect.cards = min(effect.cards + answer.more, MAX_DECK)


VERBS[DO_ADD_POINTS].answer = VERBS[DO_ADD_CARDS].answer = VERBS[DO_ADD_TURNS].answer = answer_by_adding
