# shuffle: whatever anyone knew of the deck's order is lost.

cdef void shuffle(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    lose_order(game)
    reckon_deck(game)
    note(game, SHUFFLED, effect.seat, effect.card, 0)


cdef int64_t harm_of_shuffling(const View* view, const SeatEffect* effect) noexcept nogil:
    return value_of_order(view) if effect.seat == view.seat else 0


define_verb(DO_SHUFFLE, shuffle, harm_of_shuffling)
VERBS[DO_SHUFFLE].patience = some_gain
