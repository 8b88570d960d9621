# discard: junk goes to the discards, and the rest to the Power pile.

cdef void lose_cards(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef int _index, card, spot = effect.manner & ITS_WORD
    for _index in range(effect.cards):
        card = pick_card(game, effect)
        if card == NO_CARD:
            return
        move_card(game, card, effect.seat, place_for(game.setup, card, spot), NOBODY, effect.card)


cdef void flip_discard(SeatEffect* effect) noexcept nogil:
    effect.action, effect.model, effect.manner = DO_DRAW, TAKE_CARDS, effect.manner & CONTINUES


define_verb(DO_DISCARD, lose_cards, harm_of_losing_cards)
VERBS[DO_DISCARD].flip = flip_discard
