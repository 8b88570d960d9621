# What the effects of verbs cost, in points: the prices that the files in verbs/ share.

cdef inline int64_t harm_of_verb(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef int64_t harm = VERBS[effect.action].harm(view, effect)
    if TRAITS[effect.action] & DELAYS and view.table.phase == GOING_OUT and effect.seat == view.table.turn:
        harm += GOING_OUT_PRICE
    return harm


cdef inline int turns_left(const Table* table) noexcept nogil:
    return 0 if is_closing(table) else TURNS_LEFT


cdef int64_t gain_by_hand_of(const View* view, int seat, bint closing) noexcept nogil:
    """From swapping hands with that seat, by a card that is still in the hand."""
    cdef const Seat* seats = view.table.seats
    cdef int powers = seats[view.seat].size - view.hand.junk - 1
    cdef int64_t gain = view.hand.points - likely_hand_points(view, seat)
    if view.table.phase == GOING_OUT and seat == view.table.turn:
        return view.hand.points - POWER_CARD_PRICE * powers
    if closing:
        return gain - view.hand.points * (card_acting_as(view, ESCAPE) != NO_CARD)
    # About a quarter of a hand is Power Cards, once the attacks have left it.
    gain += POWER_CARD_PRICE * (seats[seat].size // 4 - powers)
    return gain + CARD_PRICE * (view.hand.junk - seats[seat].size * 3 // 4) * seats[view.seat].down


cdef int64_t value_of_cards(const View* view, const SeatEffect* effect, int holder) noexcept nogil:
    """The value of the cards that an effect moves, in the hand of `holder`."""
    cdef Scope scope = scope_of(view, NULL, view.seat, NOBODY)
    cdef bint spent = is_closing(view.table), down = view.table.seats[holder].down
    cdef int64_t each = -view.setup.mean_card_points if spent else -2 * CARD_PRICE if down else CARD_PRICE // 2
    cdef int64_t moved = 0
    cdef int at_least[MOST_HELD + 2]
    cdef int count, sort = effect.sort, fact = ITS_CARDS
    cdef int most = min(effect.cards, view.table.seats[effect.seat].size, MOST_HELD)
    if sort == SORT_ANY and effect.picker != PICK_RANDOM:  # the owner gives its worst, and the taker takes the best
        sort = SORT_POWER if effect.picker == PICK_TAKER else SORT_REGULAR
        if effect.picker == PICK_OWNER and not down:
            each = -view.setup.mean_card_points
    if sort == SORT_POWER:
        fact, each = ITS_POWER_CARDS, POWER_CARD_PRICE * (2 if effect.picker == PICK_TAKER else 1)
        each = POWER_CARD_PRICE // 2 if spent or effect.picker == PICK_OWNER else each
    elif sort == SORT_JOKER:
        fact, each = ITS_JOKERS, -view.setup.specs[JOKER].points_in_hand if spent else POWER_CARD_PRICE
    elif sort == SORT_FACEEATER:
        fact = ITS_FACEEATERS
        each = -(view.setup.specs[JOKER + 2].points_in_hand + view.setup.specs[JOKER + 3].points_in_hand) // 2
    elif sort == SORT_ANY:
        each = (3 * each + POWER_CARD_PRICE) // 4
    if effect.seat == view.seat or fact == ITS_CARDS:
        return each * min(effect.cards, seat_fact(&scope, effect.seat, fact))
    chances_of_holding(view, bit(effect.seat), fact, most, at_least)
    for count in range(1, most + 1):
        moved += at_least[count]
    return each * moved // FINELY_SURE


cdef int64_t harm_of_losing_cards(const View* view, const SeatEffect* effect) noexcept nogil:
    return value_of_cards(view, effect, effect.seat)


cdef int64_t value_of_cards_received(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    return -value_of_cards(view, effect, effect.other) * weight_of(view, effect.other, rival)


cdef inline int weight_of(const View* view, int seat, int rival) noexcept nogil:
    """How much this seat cares for a point on `seat`, in two-hundredths."""
    return -200 if seat == view.seat else max(1, view.policy.settings.defence_spite) << (seat == rival)


cdef int64_t value_of_verb(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    cdef int64_t harm = capped(harm_of_verb(view, effect)), value = harm * weight_of(view, effect.seat, rival)
    if VERBS[effect.action].side_value != NULL:
        return value + VERBS[effect.action].side_value(view, effect, rival)
    if effect.other != NOBODY:
        return value - harm * weight_of(view, effect.other, rival)
    return value


cdef int64_t points_from_house_rules(const View* view, int seat, int goer) noexcept nogil:
    """What the rules for a round's end would give a seat if `goer` (or NOBODY) ended it now."""
    cdef SeatEffect effects[MAX_EFFECTS * MAX_SEATS]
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
            for part in range(write_effects(&rule.effects, &scope, NO_CARD, effects)):
                points += effects[part].points * (effects[part].action == DO_SCORE and effects[part].seat == seat)
    return points
