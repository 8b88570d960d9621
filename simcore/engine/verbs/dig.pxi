# dig: a seat looks at the top of a pile, and picks from it. `points` is how far down it looks.

cdef enum:
    VALUE_STEP = 10  # in which a bot tells apart the cards that the deck may hold
    VALUE_STEPS = 160  # either side of zero


cdef void dig(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef uint8_t* pile = table.pile_order
    cdef int* size = &table.pile_size
    cdef int index, depth, size_before, seat = effect.seat, place = POWER_PILE
    cdef bint shared = effect.manner & ITS_FLAG != 0
    cdef int viewers = bit(game.setup.players) - 1 if shared else 1 << seat
    if effect.action == DO_DIG_DECK:
        pile, size, place = &game.deck[0], &table.deck_size, DECK
    elif effect.action == DO_DIG_DISCARDS:
        pile, size, place = &table.discards[0], &table.discard_count, DISCARDS
    size_before, depth = size[0], max(0, size[0] - effect.points)  # the cards that it does not see
    if place == DECK:
        settle_top(game, depth)
    tell(game, DUG, seat, effect.card, place, shared, 0, 0)
    for index in range(size[0] - 1, depth - 1, -1):
        note(game, CARD_SEEN, seat, pile[index], 0)
        game.tally.held[pile[index]] |= viewers
    for index in range(game.setup.players if shared else 1):
        take_finds(game, effect, seat, place, pile, size, depth)
        seat = table.next_seat[seat]
    if place == DECK:
        for index in range(depth, size[0]):  # those who saw them earlier cannot tell which have gone
            game.seen_by[index] = viewers | (game.seen_by[index] if size[0] == size_before else 0)
        put_back(game, effect, depth)
        reckon_deck(game)


cdef void take_finds(
    Game* game, const SeatEffect* effect, int seat, int place, uint8_t* pile, int* size, int depth
) noexcept nogil:
    cdef int _index, held, card
    cdef Decision decision
    cdef Hand found
    decision.shown, decision.detail = &found, seat
    for _index in range(effect.cards):
        gather_finds(game.setup, &pile[depth], size[0] - depth, place == POWER_PILE, &found)
        held = cards_of_sort(game.setup, &found, effect.sort)
        if not held:
            break
        if ask(game, &decision, WHICH_TO_TAKE, seat, effect.sort):
            card = decision.choice
        else:
            card = card_at_random(game, &found, effect.sort, held)
        if place == POWER_PILE:
            lift_from_pile(game, card)
        else:
            lift_topmost(pile, size, card)
        if place == DECK:
            keep_from_deck(game, seat, card, effect.card)
        else:
            move_card(game, card, NOBODY, HAND, seat, effect.card)


cdef void put_back(Game* game, const SeatEffect* effect, int depth) noexcept nogil:
    """The cards of the deck that were seen and not taken, which lie above this depth."""
    cdef uint8_t rest[MAX_DECK]
    cdef int index, place, spot = effect.manner & ITS_WORD, count = game.table.deck_size - depth
    if spot == SPOT_DECK:
        lose_order(game)
        return
    if spot == SPOT_REORDER:
        reorder_top(game, effect.seat, depth)
    if count and spot != SPOT_PILE:
        note(game, PUT_BACK, effect.seat, NO_CARD, DECK_BOTTOM if spot == SPOT_DECK_BOTTOM else DECK_TOP)
    for index in range(count):
        rest[index] = game.deck[depth + count - 1 - index]
        if spot != SPOT_PILE:
            note(game, CARD_CHOSEN, effect.seat, rest[index], 0)
    if spot == SPOT_PILE or spot == SPOT_DECK_BOTTOM:
        game.table.deck_size, game.stacked = depth, game.stacked - count
        for index in range(count):
            place = place_for(game.setup, rest[index], spot)
            put_card(game, rest[index], place, NOBODY)
            if spot == SPOT_PILE:
                tell(game, MOVED, NOBODY, rest[index], place, NOBODY, effect.card, 0)


cdef void reorder_top(Game* game, int seat, int depth) noexcept nogil:
    cdef int top, size
    cdef Decision decision
    cdef Hand left
    memset(&game.seen_by[depth], 1 << seat, game.table.deck_size - depth)
    for top in range(game.table.deck_size - 1, depth, -1):
        gather_finds(game.setup, &game.deck[depth], top + 1 - depth, False, &left)
        decision.shown, decision.detail, size = &left, game.table.deck_size - 1 - top, top + 1
        if ask(game, &decision, WHICH_ON_TOP, seat, SORT_ANY):
            lift_topmost(game.deck, &size, decision.choice)
            game.deck[top] = decision.choice


cdef void gather_finds(
    const Setup* setup, const uint8_t* cards, int count, bint is_power_pile, Hand* found
) noexcept nogil:
    """Those that may be taken. Cards that fetched one another from the Power pile would never be spent."""
    cdef int index
    empty_hand(found, 0, 0)
    for index in range(count):
        if not (is_power_pile and setup.specs[cards[index]].kind & setup.fetchers):
            add_card(setup, found, cards[index])


cdef void keep_from_deck(Game* game, int seat, int card, int cause) noexcept nogil:
    """Face down; and chosen, so no blind lift."""
    game.stacked -= 1
    give(game, seat, card)
    game.tally.drawn[card] += 1
    game.moved += 1
    tell(game, MOVED, NOBODY, card, HAND, seat, cause, 0)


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
    cdef int look = min(effect.points, view.table.deck_size), taken = min(effect.cards, look)
    cdef int64_t gain = taken * finely_best_of(view, effect.sort, look // taken) // FINELY_SURE if taken else 0
    return -gain - value_of_arranging(view, effect, look - taken)


cdef int64_t side_value_of_sharing(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    """The others get about the middle card."""
    cdef Harms harms = no_harms()
    cdef int seat
    for seat in range(view.setup.players if effect.manner & ITS_FLAG else 0):
        harms.on[seat] = -effect.cards * usual_best_of(view, 1)
    return value_of_harms(view, harms, effect.seat, rival)


cdef int64_t finely_best_of(const View* view, int sort, int look) noexcept nogil:
    """The value of the best of so many cards from the deck, times FINELY_SURE."""
    cdef int copies[2 * VALUE_STEPS + 1]
    cdef int card, step, unseen = cards_out_of_sight(view), better = 0
    cdef int64_t gain = 0, none_so_far = FINELY_SURE, none
    memset(copies, 0, sizeof(copies))
    for card in range(4, FIRST_KIND + view.setup.kinds):
        if view.setup.copies[card] and is_of_sort(view.setup, card, sort):
            step = within(value_of_card(view, card, 1) // VALUE_STEP, -VALUE_STEPS, VALUE_STEPS)
            copies[VALUE_STEPS + step] += copies_out_of_sight(view, card)
    for step in range(VALUE_STEPS, -VALUE_STEPS - 1, -1):
        if copies[VALUE_STEPS + step]:
            better += copies[VALUE_STEPS + step]
            none = chance_of_none(better, unseen, look)
            gain += step * VALUE_STEP * (none_so_far - none)
            none_so_far = none
    return gain


cdef int64_t patience_for_a_prize(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    """The Power pile only gets richer."""
    return 200 * PRIZE // 2 if effect.seat == view.seat and effect.sort < OF_RANK else 1


cdef int64_t price_of_digging(int64_t harm) noexcept nogil:
    return max(harm, POWER_CARD_PRICE)  # the piles will not stay empty


define_verb(DO_DIG_DECK, dig, harm_of_digging_in_deck)
define_verb(DO_DIG_DISCARDS, dig, harm_of_digging_in_pile)
define_verb(DO_DIG_POWER_PILE, dig, harm_of_digging_in_pile)
VERBS[DO_DIG_DISCARDS].price = VERBS[DO_DIG_POWER_PILE].price = price_of_digging
VERBS[DO_DIG_DECK].patience, VERBS[DO_DIG_DECK].side_value = patience_for_own_draw, side_value_of_sharing
VERBS[DO_DIG_DISCARDS].patience = some_gain
VERBS[DO_DIG_POWER_PILE].patience = patience_for_a_prize
