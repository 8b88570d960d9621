# shield: the longer of two holds.

cdef enum:
    SHIELD_PRICE = 90  # for each turn


cdef void shield(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Seat* seat = &game.table.seats[effect.seat]
    seat.safe_until = max(seat.safe_until, turns_finished(&game.table, effect.seat) + effect.cards)
    refresh_guards(game)
    note(game, STATUS, effect.seat, effect.card, IS_SHIELDED)


cdef int64_t harm_of_shield(const View* view, const SeatEffect* effect) noexcept nogil:
    if view.table.guarded >> effect.seat & 1:
        return 0
    return -SHIELD_PRICE * min(effect.cards, max(1, turns_left(view.table)))


define_verb(DO_SHIELD, shield, harm_of_shield)
