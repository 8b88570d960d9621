# dig: a seat looks at the top of a pile, and picks from it. `points` is how far down it looks.

cdef enum:
    VALUE_STEP = 10  # in which a bot tells apart the cards that the deck may hold
    VALUE_STEPS = 160  # either side of zero


cdef void dig(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef uint8_t* pile = table.pile_order
    cdef int* size = &table.pile_size
    cdef int index, held, card, depth, place = POWER_PILE
    cdef Decision decision
    cdef Hand found
    if effect.action == DO_DIG_DECK:
        pile, size, place = &game.deck[0], &table.deck_size, DECK
    elif effect.action == DO_DIG_DISCARDS:
        pile, size, place = &table.discards[0], &table.discard_count, DISCARDS
    depth = max(0, size[0] - effect.points)  # the cards that it does not see
    if place == DECK:
        turn_up_deck(game, depth)
    note(game, DUG, effect.seat, effect.card, place)
    for index in range(size[0] - 1, depth - 1, -1):
        note(game, CARD_SEEN, effect.seat, pile[index], 0)
        game.tally.held[pile[index]] |= 1 << effect.seat
    decision.shown, decision.detail = &found, effect.seat
    for index in range(effect.cards):
        gather_finds(game.setup, &pile[depth], size[0] - depth, place == POWER_PILE, &found)
        held = cards_of_sort(game.setup, &found, effect.sort)
        if not held:
            break
        if ask(game, &decision, WHICH_TO_TAKE, effect.seat, effect.sort):
            card = decision.choice
        else:
            card = card_at_random(game, &found, effect.sort, held)
        if place == POWER_PILE:
            lift_from_pile(game, card)
        else:
            lift_topmost(pile, size, card)
        if place == DECK:
            keep_from_deck(game, effect, card)
        else:
            move_card(game, card, NOBODY, HAND, effect.seat, effect.card)


cdef void turn_up_deck(Game* game, int depth) noexcept nogil:
    """Settles which cards lie above this depth. Each later draw is at random again, which is the shuffle."""
    cdef int top, index
    for top in range(game.table.deck_size - 1 - game.stacked, depth - 1, -1):
        index = below(&game.table_luck, top + 1)
        game.deck[top], game.deck[index] = game.deck[index], game.deck[top]
    game.stacked = 0


cdef void gather_finds(
    const Setup* setup, const uint8_t* cards, int count, bint is_power_pile, Hand* found
) noexcept nogil:
    """Those that may be taken. Cards that fetched one another from the Power pile would never be spent."""
    cdef int index
    empty_hand(found, 0, 0)
    for index in range(count):
        if not (is_power_pile and setup.specs[cards[index]].kind & setup.fetchers):
            add_card(setup, found, cards[index])


cdef void keep_from_deck(Game* game, const SeatEffect* effect, int card) noexcept nogil:
    """Face down; and chosen, so no blind lift."""
    if game.pairing != NULL:
        game.pairing.ours[card] -= 1
    if game.lifts != NULL:
        count_leaving(game, card)
    give(game, effect.seat, card)
    game.tally.drawn[card] += 1
    game.moved += 1
    tell(game, MOVED, NOBODY, card, HAND, effect.seat, effect.card, 0)


cdef void look_at_pile(const View* view, const SeatEffect* effect, Hand* found) noexcept nogil:
    """What a dig in one of the face-up piles would find."""
    cdef const Table* table = view.table
    cdef bint is_power_pile = effect.action == DO_DIG_POWER_PILE
    cdef const uint8_t* pile = &table.pile_order[0] if is_power_pile else &table.discards[0]
    cdef int size = table.pile_size if is_power_pile else table.discard_count, depth = max(0, size - effect.points)
    gather_finds(view.setup, &pile[depth], size - depth, is_power_pile, found)


cdef int64_t harm_of_digging_in_pile(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef Hand found
    cdef int64_t gain = 0
    cdef int _index, card
    look_at_pile(view, effect, &found)
    for _index in range(effect.cards):
        card = dearest_card(view, &found, effect.sort, 1)
        if card == NO_CARD:
            break
        gain += value_of_card(view, card, 1)
        found.count[card] -= 1
    return -gain


cdef int64_t harm_of_digging_in_deck(const View* view, const SeatEffect* effect) noexcept nogil:
    """Each card taken is reckoned as the best of an equal part of those looked at."""
    cdef int copies[2 * VALUE_STEPS + 1]
    cdef int look = min(effect.points, view.table.deck_size), taken = min(effect.cards, look)
    cdef int card, step, unseen = cards_out_of_sight(view), better = 0
    cdef int64_t gain = 0, none_so_far = FINELY_SURE, none
    if not taken:
        return 0
    memset(copies, 0, sizeof(copies))
    for card in range(4, FIRST_KIND + view.setup.kinds):
        if view.setup.copies[card] and is_of_sort(view.setup, card, effect.sort):
            step = within(value_of_card(view, card, 1) // VALUE_STEP, -VALUE_STEPS, VALUE_STEPS)
            copies[VALUE_STEPS + step] += copies_out_of_sight(view, card)
    for step in range(VALUE_STEPS, -VALUE_STEPS - 1, -1):
        if copies[VALUE_STEPS + step]:
            better += copies[VALUE_STEPS + step]
            none = chance_of_none(better, unseen, look // taken)
            gain += step * VALUE_STEP * (none_so_far - none)
            none_so_far = none
    return -gain * taken // FINELY_SURE


cdef int64_t patience_for_a_prize(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    """The Power pile only gets richer."""
    return 200 * PRIZE // 2 if effect.seat == view.seat and effect.sort < OF_RANK else 1


cdef int64_t price_of_digging(int64_t harm) noexcept nogil:
    return max(harm, POWER_CARD_PRICE)  # the piles will not stay empty


define_verb(DO_DIG_DECK, dig, harm_of_digging_in_deck)
define_verb(DO_DIG_DISCARDS, dig, harm_of_digging_in_pile)
define_verb(DO_DIG_POWER_PILE, dig, harm_of_digging_in_pile)
VERBS[DO_DIG_DISCARDS].price = VERBS[DO_DIG_POWER_PILE].price = price_of_digging
VERBS[DO_DIG_DECK].patience = VERBS[DO_DIG_DISCARDS].patience = some_gain
VERBS[DO_DIG_POWER_PILE].patience = patience_for_a_prize
