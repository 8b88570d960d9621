# take_meld: a meld changes owner or leaves the table, or gives up a card.

cdef enum:
    MOST_MELDS_TO_TAKE = 100  # the cards that are left could still make the rest of MAX_MELDS
    DOWN_PRICE = 200


cdef void note_laying(Table* table, int seat, const Laying* laying) noexcept nogil:
    cdef const Placement* card
    cdef int index, other, owner
    for index in range(laying.count):
        card, owner = &laying.cards[index], seat
        for other in range(table.melded_count):
            owner = table.melded[other].owner if table.melded[other].meld == card.meld else owner
        table.melded[table.melded_count] = Melded(card.card, card.meld, card.position, owner)
        table.melded_count += 1
    table.cards_laid += laying.count
    table.cards_laid_off += cards_laid_off(laying)


cdef inline bint is_gone(const Meld* meld) noexcept nogil:
    """It keeps its number, as a straight that is too long to take a card."""
    return meld.high - meld.low == LONGEST_SEQUENCE


cdef inline bint leaves_the_table(const SeatEffect* effect) noexcept nogil:
    return DO_TAKE_MELD <= effect.action <= DO_TAKE_MELD_CARD and effect.manner & ITS_WORD != SPOT_TABLE


cdef inline bint goes_along(const SeatEffect* effect, const Melded* card, const Melded* named) noexcept nogil:
    return card.meld == named.meld if effect.action == DO_TAKE_MELD else card == named


cdef bint may_be_taken(const Table* table, const SeatEffect* effect, const Melded* card) noexcept nogil:
    cdef const Meld* meld = &table.melds.melds[card.meld]
    cdef int index, size = 0
    if card.owner != effect.seat or table.melds.count >= MOST_MELDS_TO_TAKE:
        return False
    if effect.other == effect.seat and not leaves_the_table(effect):
        return False
    for index in range(table.melded_count):
        size += table.melded[index].meld == card.meld
    return effect.action == DO_TAKE_MELD or size > MELD_SIZE and card.position in (meld.low, meld.high)


cdef const Melded* find_melded(const Table* table, const SeatEffect* effect, int card) noexcept nogil:
    """In the newest meld that the effect reaches; with NO_CARD, any. Or NULL."""
    cdef const Melded* found = NULL
    cdef const Melded* other
    cdef int index
    for index in range(table.melded_count):
        other = &table.melded[index]
        if card in (NO_CARD, other.card) and (
            found == NULL or other.meld > found.meld or other.meld == found.meld and other.position >= found.position
        ):
            found = other if may_be_taken(table, effect, other) else found
    return found


cdef void take_meld(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Table* table = &game.table
    cdef Decision decision
    cdef Hand shown
    cdef int index
    if find_melded(table, effect, NO_CARD) == NULL:
        return
    empty_hand(&shown, 0, 0)
    for index in range(table.melded_count):
        if may_be_taken(table, effect, &table.melded[index]):
            add_card(game.setup, &shown, table.melded[index].card)
    decision.shown, decision.effect = &shown, effect
    if not ask(game, &decision, WHICH_TO_TAKE, picker_of(effect), OF_MELDS):
        decision.choice = NO_CARD
    move_melded(game, effect, find_melded(table, effect, decision.choice))
    rebuild_melds(game)
    table.seats[effect.seat].down = melds_of(table, effect.seat) > 0
    table.seats[effect.other].down |= melds_of(table, effect.other) > 0
    table.seats[effect.seat].chicken_draws = 0  # it ended on setting down


cdef void move_melded(Game* game, const SeatEffect* effect, const Melded* named) noexcept nogil:
    cdef Table* table = &game.table
    cdef Melded card, first = named[0]
    cdef bint whole = effect.action == DO_TAKE_MELD
    cdef int index, kept = 0, place = named - table.melded, spot = effect.manner & ITS_WORD
    cdef int receiver = NOBODY if spot == SPOT_PILE else effect.seat if spot == SPOT_BACK else effect.other
    tell(game, MELD_TAKEN, effect.seat, effect.card, first.meld, whole, spot, receiver)
    for index in range(table.melded_count):
        card = table.melded[index]
        if card.meld == first.meld if whole else index == place:
            note(game, CARD_CHOSEN, effect.seat, card.card, 0)
            game.moved += 1
            card.owner = receiver
            if spot != SPOT_TABLE:
                put_card(game, card.card, place_for(game.setup, card.card, spot), receiver)
                if game.audit != NULL:
                    game.audit.melded[card.card] -= 1
                continue
        table.melded[kept] = card
        kept += 1
    table.melded_count = kept


cdef void rebuild_melds(Game* game) noexcept nogil:
    """From the cards that lie in them."""
    cdef Melds* melds = &game.table.melds
    cdef const Melded* card
    cdef Placement placement
    cdef Meld meld
    cdef int number, index, count = melds.count
    memset(melds, 0, <char*>&melds.melds[0] - <char*>melds)
    for number in range(count):
        meld, melds.melds[number] = melds.melds[number], Meld(STRAIGHT, 0, 0, LONGEST_SEQUENCE)
        placement = Placement(NO_CARD, number, 0, True, meld.kind, meld.colour, False)
        for index in range(game.table.melded_count):
            card = &game.table.melded[index]
            if card.meld == number:
                placement.position = card.position
                place(melds, &placement, card.owner)
                placement.opens = False
    melds.count = count
    refresh_plays(game.setup, melds)


cdef inline int melds_of(const Table* table, int seat) noexcept nogil:
    return table.melds.laid[seat][SET] + table.melds.laid[seat][STRAIGHT] + table.melds.laid[seat][RUN]


cdef Harms harms_of_taking(const View* view, const SeatEffect* effect, const Melded* named) noexcept nogil:
    cdef const Table* table = view.table
    cdef Harms harms = no_harms()
    cdef int index, points = 0, spot = effect.manner & ITS_WORD
    cdef bint whole = effect.action == DO_TAKE_MELD, closing = is_closing(table), down = table.seats[effect.other].down
    cdef bint is_last = whole and melds_of(table, effect.seat) == 1
    for index in range(table.melded_count):
        if goes_along(effect, &table.melded[index], named):
            points += view.setup.specs[table.melded[index].card].points_in_hand
    if spot == SPOT_BACK:  # they can be laid again, given a turn
        harms.on[effect.seat] = points + CARD_PRICE * (not closing)
    elif is_last:
        harms.on[effect.seat] = GOING_OUT_PRICE if table.phase == GOING_OUT and effect.seat == table.turn else 0
        harms.on[effect.seat] += DOWN_PRICE * (not closing)
    if spot == SPOT_HAND and closing:
        harms.on[effect.other] += points
    elif whole and not (closing or down) and (spot == SPOT_HAND or spot == SPOT_TABLE):
        harms.on[effect.other] = -DOWN_PRICE if spot == SPOT_TABLE else -DOWN_PRICE // 2
    elif spot == SPOT_HAND and not whole and effect.other == view.seat and not down:
        harms.on[effect.other] = -value_of_card(view, named.card, 1)
    return harms


cdef int meld_to_take(const View* view, const SeatEffect* effect, Harms* harms) noexcept nogil:
    """The card that its picker would name, or NO_CARD; and what that would do."""
    cdef const Melded* card
    cdef Harms other
    cdef int index, best = NO_CARD, picker = picker_of(effect)
    harms[0] = no_harms()
    for index in range(view.table.melded_count):
        card = &view.table.melded[index]
        if card.owner == effect.seat and card == find_melded(view.table, effect, card.card):
            other = harms_of_taking(view, effect, card)
            if best == NO_CARD or gain_to(view, picker, other) > gain_to(view, picker, harms[0]):
                best, harms[0] = card.card, other
    return best


cdef int64_t harm_of_losing_meld(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef Harms harms
    meld_to_take(view, effect, &harms)
    return harms.on[effect.seat]


cdef int64_t side_value_of_meld(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    cdef Harms harms
    meld_to_take(view, effect, &harms)
    return value_of_harms(view, harms, effect.seat, rival)


cdef int64_t price_of_meld(int64_t harm) noexcept nogil:
    return DOWN_PRICE  # for when there is one


for _taking in (DO_TAKE_MELD, DO_TAKE_MELD_CARD):
    define_verb(_taking, take_meld, harm_of_losing_meld)
    VERBS[<int>_taking].side_value, VERBS[<int>_taking].price = side_value_of_meld, price_of_meld
    VERBS[<int>_taking].patience = some_gain
