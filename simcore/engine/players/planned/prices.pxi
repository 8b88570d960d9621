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
    cdef int64_t gain = own_points(view) - likely_hand_points(view, seat)
    if view.table.phase == GOING_OUT and seat == view.table.turn:
        return own_points(view) - POWER_CARD_PRICE * powers
    if closing:
        return gain - own_points(view) * (card_acting_as(view, ESCAPE) != NO_CARD)
    # About a quarter of a hand is Power Cards, once the attacks have left it.
    gain += POWER_CARD_PRICE * (seats[seat].size // 4 - powers)
    return gain + CARD_PRICE * (view.hand.junk - seats[seat].size * 3 // 4) * seats[view.seat].down


cdef int64_t value_of_cards(const View* view, const SeatEffect* effect, int holder) noexcept nogil:
    """The value of the cards that an effect moves, in the hand of `holder`."""
    cdef bint spent = is_closing(view.table), down = view.table.seats[holder].down
    cdef int64_t each = -view.setup.mean_card_points if spent else -2 * CARD_PRICE if down else CARD_PRICE // 2
    cdef int64_t moved = 0
    cdef int at_least[MOST_HELD + 2]
    cdef int card, count, sort = effect.sort
    cdef int size = view.table.seats[effect.seat].size, most = min(effect.cards, size, MOST_HELD)
    if sort == SORT_PLACED:
        return -harms_of_cards_in_play(view, effect, holder).on[holder]
    if rarely(view.setup.counted != 0) and effect.seat == view.seat and effect.picker == PICK_OWNER:
        card = card_to_give(view, sort)
        if view.setup.specs[card].kind & view.setup.counted:
            return value_of_card(view, card, -1) * min(effect.cards, view.hand.count[card])
    if sort == SORT_ANY and effect.seat == view.seat and (effect.picker == PICK_RANDOM or most == size):
        return (each * view.hand.junk + value_of_power_cards(view, effect.card) // (1 + spent)) * most // max(1, size)
    if sort >= OF_RANK:
        each = value_of_named(view, sort, holder, each)
    elif sort == SORT_ANY and effect.picker != PICK_RANDOM:  # the owner gives its worst, and the taker takes the best
        sort = SORT_POWER if effect.picker == PICK_TAKER else SORT_REGULAR
        if effect.picker == PICK_OWNER and not down:
            each = -view.setup.mean_card_points
    if sort == SORT_POWER:
        each = POWER_CARD_PRICE * (2 if effect.picker == PICK_TAKER else 1)
        each = POWER_CARD_PRICE // 2 if spent or effect.picker == PICK_OWNER else each
    elif sort == SORT_JOKER:
        each = -view.setup.specs[JOKER].points_in_hand if spent else POWER_CARD_PRICE
    elif sort == SORT_FACEEATER:
        each = -(view.setup.specs[JOKER + 2].points_in_hand + view.setup.specs[JOKER + 3].points_in_hand) // 2
    elif sort == SORT_ANY:
        each = (3 * each + POWER_CARD_PRICE) // 4
    if sort <= SORT_REGULAR:
        return each * min(effect.cards, size)
    if effect.seat == view.seat:
        return each * min(effect.cards, cards_of_sort(view.setup, view.hand, sort))
    chances_of_holding(view, bit(effect.seat), sort, most, at_least)
    for count in range(1, most + 1):
        moved += at_least[count]
    return each * moved // FINELY_SURE


cdef int64_t value_of_power_cards(const View* view, int played) noexcept nogil:
    """In the seat's own hand, but for the kind that it is playing."""
    cdef KindSet kinds = view.hand.kinds & view.setup.powers & ~view.setup.specs[played].kind
    cdef int64_t value = 0
    cdef int card
    while kinds:
        card = pop_card(&kinds)
        value += view.hand.count[card] * value_of_card(view, card, -1)
    return value


cdef int64_t value_of_named(const View* view, int sort, int holder, int64_t of_any_face) noexcept nogil:
    """One copy of a Power Card, or one card of a rank. Only of its own hand does a seat know what it needs."""
    cdef uint64_t faces = faces_of_sort(sort)
    cdef int face = lowest_bit(faces & faces_of(real_ranks()) or faces) if faces else NO_CARD
    if not faces:
        return value_of_card(view, sort, 1) // (2 if is_closing(view.table) else 1)
    if is_closing(view.table):
        return -view.setup.specs[face].points_in_hand
    if holder != view.seat or sort >= OF_COLOUR:
        return of_any_face
    while faces:
        if wants_card(view, pop_bit(&faces)):
            return 0 if view.table.seats[holder].down else TURN_PRICE
    return of_any_face * (2 if count_of(view.hand.ranks, face >> 2) and not view.table.seats[holder].down else 1)


cdef int64_t harm_of_losing_cards(const View* view, const SeatEffect* effect) noexcept nogil:
    return value_of_cards(view, effect, effect.seat)


cdef int64_t value_of_cards_received(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    return -value_of_cards(view, effect, effect.other) * weight_of(view, effect.other, rival)


cdef inline int weight_of(const View* view, int seat, int rival) noexcept nogil:
    """How much this seat cares for a point on `seat`, in two-hundredths."""
    return -200 if seat == view.seat else max(1, view.policy.settings.defence_spite) << (seat == rival)


cdef int64_t value_of_verb(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    cdef int64_t harm, value
    if VERBS[effect.action].value != NULL:
        return VERBS[effect.action].value(view, effect, rival)
    harm = capped(harm_of_verb(view, effect))
    value = harm * weight_of(view, effect.seat, rival)
    if VERBS[effect.action].side_value != NULL:
        return value + VERBS[effect.action].side_value(view, effect, rival)
    if effect.other != NOBODY:
        return value - harm * weight_of(view, effect.other, rival)
    return value


cdef int64_t points_from_rules(const View* view, Moment moment, int seat) noexcept nogil:
    """What the rules of a moment would give a seat, if it came now."""
    cdef Expected expected
    cdef int64_t points = 0
    cdef int index
    expected.count = 0
    add_moment(&expected, view, moment, SURE)
    for index in range(expected.count):
        if expected.effects[index].action == DO_SCORE and expected.effects[index].seat == seat:
            points += expected.effects[index].points
    return points // SURE
