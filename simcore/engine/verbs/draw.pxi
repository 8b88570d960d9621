# draw: it lands as Take Cards does.

cdef void flip_draw(Share* share) noexcept nogil:
    share.action, share.model, share.sort, share.picker = DO_DISCARD, DISCARD, SORT_ANY, PICK_OWNER


cdef int64_t harm_of_draw(const View* view, const Share* share) noexcept nogil:
    cdef const Seat* seat = &view.table.seats[share.seat]
    if is_closing(view.table) and (seat.lobotomized or seat.gas):
        return share.cards * view.setup.mean_worth
    return share.cards * (CARD_PRICE * seat.down - view.policy.settings.defence_card_price)


define_verb(DO_DRAW, take_cards, harm_of_draw)
VERBS[DO_DRAW].flip = flip_draw
