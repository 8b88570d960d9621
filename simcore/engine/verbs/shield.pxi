# shield: the longer of two holds.

cdef enum:
    SHIELD_PRICE = 90  # for each turn


cdef void shield(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef Seat* seat = &game.table.seats[share.seat]
    seat.safe_until = max(seat.safe_until, turns_finished(&game.table, share.seat) + share.cards)
    refresh_guards(game)
    note(game, STATUS, share.seat, share.card, IS_SHIELDED)


cdef int64_t harm_of_shield(const View* view, const Share* share) noexcept nogil:
    if view.table.guarded >> share.seat & 1:
        return 0
    return -SHIELD_PRICE * min(share.cards, max(1, turns_left(view.table)))


define_verb(DO_SHIELD, shield, harm_of_shield)
