# What the effects of verbs cost, in points: the prices that the files in verbs/ share.

cdef inline int64_t harm_of_verb(const View* view, const Share* share) noexcept nogil:
    cdef int64_t harm = VERBS[share.action].harm(view, share)
    if TRAITS[share.action] & DELAYS and view.table.phase == GOING_OUT and share.seat == view.table.turn:
        harm += GOING_OUT_PRICE
    return harm


cdef inline int turns_left(const Table* table) noexcept nogil:
    return 0 if is_closing(table) else TURNS_LEFT


cdef int64_t gain_by_hand_of(const View* view, int seat, bint closing) noexcept nogil:
    """From swapping hands with that seat, by a card that is still in the hand."""
    cdef const Seat* seats = view.table.seats
    cdef int powers = seats[view.seat].size - view.hand.junk - 1
    cdef int64_t gain = view.hand.worth - likely_hand_points(view, seat)
    if view.table.phase == GOING_OUT and seat == view.table.turn:
        return view.hand.worth - POWER_CARD_PRICE * powers
    if closing:
        return gain - view.hand.worth * (card_acting_as(view, ESCAPE) != NO_CARD)
    # About a quarter of a hand is Power Cards, once the attacks have left it.
    gain += POWER_CARD_PRICE * (seats[seat].size // 4 - powers)
    return gain + CARD_PRICE * (view.hand.junk - seats[seat].size * 3 // 4) * seats[view.seat].down


cdef int64_t value_of_cards(const View* view, const Share* share, int holder) noexcept nogil:
    """The value of the cards that a share moves, in the hand of `holder`."""
    cdef Scope scope = scope_of(view, NULL, view.seat, NOBODY)
    cdef bint spent = is_closing(view.table), down = view.table.seats[holder].down
    cdef int64_t each = -view.setup.mean_worth if spent else -2 * CARD_PRICE if down else CARD_PRICE // 2
    cdef int64_t moved = 0
    cdef int at_least[MOST_HELD + 2]
    cdef int count, sort = share.sort, fact = ITS_CARDS
    cdef int most = min(share.cards, view.table.seats[share.seat].size, MOST_HELD)
    if sort == SORT_ANY and share.picker != PICK_RANDOM:  # the owner gives its worst, and the taker takes the best
        sort = SORT_POWER if share.picker == PICK_TAKER else SORT_REGULAR
        if share.picker == PICK_OWNER and not down:
            each = -view.setup.mean_worth
    if sort == SORT_POWER:
        fact, each = ITS_POWER_CARDS, POWER_CARD_PRICE * (2 if share.picker == PICK_TAKER else 1)
        each = POWER_CARD_PRICE // 2 if spent or share.picker == PICK_OWNER else each
    elif sort == SORT_JOKER:
        fact, each = ITS_JOKERS, -view.setup.specs[JOKER].worth if spent else POWER_CARD_PRICE
    elif sort == SORT_FACEEATER:
        fact, each = ITS_FACEEATERS, -(view.setup.specs[JOKER + 2].worth + view.setup.specs[JOKER + 3].worth) // 2
    elif sort == SORT_ANY:
        each = (3 * each + POWER_CARD_PRICE) // 4
    if share.seat == view.seat or fact == ITS_CARDS:
        return each * min(share.cards, seat_fact(&scope, share.seat, fact))
    chances_of_holding(view, bit(share.seat), fact, most, at_least)
    for count in range(1, most + 1):
        moved += at_least[count]
    return each * moved // FINELY_SURE


cdef int64_t harm_of_losing_cards(const View* view, const Share* share) noexcept nogil:
    return value_of_cards(view, share, share.seat)


cdef int64_t value_of_cards_received(const View* view, const Share* share, int rival) noexcept nogil:
    return -value_of_cards(view, share, share.other) * weight_of(view, share.other, rival)


cdef inline int weight_of(const View* view, int seat, int rival) noexcept nogil:
    """How much this seat cares for a point on `seat`, in two-hundredths."""
    return -200 if seat == view.seat else max(1, view.policy.settings.defence_spite) << (seat == rival)


cdef int64_t value_of_verb(const View* view, const Share* share, int rival) noexcept nogil:
    cdef int64_t harm = capped(harm_of_verb(view, share)), value = harm * weight_of(view, share.seat, rival)
    if VERBS[share.action].side_value != NULL:
        return value + VERBS[share.action].side_value(view, share, rival)
    if share.other != NOBODY:
        return value - harm * weight_of(view, share.other, rival)
    return value


cdef int64_t points_from_house_rules(const View* view, int seat, int goer) noexcept nogil:
    """What the rules for a round's end would give a seat if `goer` (or NOBODY) ended it now."""
    cdef Share shares[MAX_EFFECTS * MAX_SEATS]
    cdef const HouseRule* rule
    cdef Scope scope
    cdef int64_t points = 0
    cdef int index, part
    for index in range(view.setup.house_rule_count):
        rule = &view.setup.house_rules[index]
        if rule.when == WHEN_ROUND_END or rule.when == WHEN_GOING_OUT and goer != NOBODY:
            scope = scope_of(view, NULL, goer if rule.when == WHEN_GOING_OUT else view.table.first_seat, NOBODY)
            if not holds(&rule.only_if, &scope):
                continue
            for part in range(write_shares(&rule.effects, &scope, NO_CARD, shares)):
                points += shares[part].points * (shares[part].action == DO_SCORE and shares[part].seat == seat)
    return points
