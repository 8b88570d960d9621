# draw: it lands as Take Cards does.

cdef void flip_draw(SeatEffect* effect) noexcept nogil:
    effect.action, effect.model, effect.sort, effect.picker = DO_DISCARD, DISCARD, SORT_ANY, PICK_OWNER


cdef int64_t harm_of_draw(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef const Seat* seat = &view.table.seats[effect.seat]
    if is_closing(view.table) and (seat.lobotomized or seat.gas):
        return effect.cards * view.setup.mean_card_points
    return effect.cards * (CARD_PRICE * seat.down - view.policy.settings.defence_card_price)


define_verb(DO_DRAW, take_cards, harm_of_draw)
VERBS[DO_DRAW].flip = flip_draw
