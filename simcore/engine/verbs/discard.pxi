# discard: junk goes to the discards, and the rest to the Power pile.

cdef void lose_cards(Game* game, const Share* share, Hit* hit) noexcept nogil:
    cdef int _index, card
    for _index in range(share.cards):
        card = pick_card(game, share)
        if card == NO_CARD:
            return
        move_card(game, card, share.seat, DISCARDS if game.setup.specs[card].junk else POWER_PILE, NOBODY, share.card)


cdef void flip_discard(Share* share) noexcept nogil:
    share.action, share.model = DO_DRAW, TAKE_CARDS


define_verb(DO_DISCARD, lose_cards, harm_of_losing_cards)
VERBS[DO_DISCARD].flip = flip_discard
