# Choosing one card among many: to revive, to send to the future, to give, or to take from another hand.

cdef enum:
    PRIZE = 450  # a card of this value is fetched without waiting for a better one


cdef bint choose_revival(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    cdef KindSet kinds = view.table.pile_kinds & view.policy.usable & view.hand.allowed
    cdef int card, most = 0 if hurry else PRIZE - 1
    cdef bint needs_a_use = closing or view.setup.rulings.rejuvenator_is_play_now
    cdef Hand hand
    cdef View richer
    cdef Play use
    if not closing and find_reaper(view.table, view.seat) != NOBODY:
        return False
    kinds &= ~kinds_if(view.setup.acting_as[<int>SWAP_SCORES], closing and points_behind(view) <= 0)
    while kinds:
        card = pop_card(&kinds)
        if view.setup.specs[card].value <= most or not may_revive(view.setup, card):
            continue
        if needs_a_use:
            richer = with_card(view, &hand, card)
            if not plan_card(&richer, card, closing, &use):
                continue
        most, play.pick = view.setup.specs[card].value, card
    return play.pick != NO_CARD


cdef bint choose_forced_play(const View* view, int card, Play* play) noexcept nogil:
    """A use for a card that must be played now or not at all."""
    cdef Options options
    cdef KindSet kind = view.setup.specs[card].kind & view.hand.ready & view.policy.usable
    if not kind:
        return False
    if view.policy.settings.style == STYLE_RANDOM:
        list_plays(view, kind, &options)
        if options.count:
            play[0] = options.plays[below(view.luck, options.count)]
        return options.count > 0
    if kind & view.setup.with_extras and plan_reward(view, kind, play):
        return True
    if acts_as(view.setup, card, DISCARD):
        return plan_shedding(view, kind, play)
    if plan_card(view, card, is_closing(view.table), play) or plan_card(view, card, True, play):
        return play.uses[0].card == card or copies_used(play, card, HAND) > 0
    return False


cdef int best_for_future(const View* view, int spent) noexcept nogil:
    """The card that gains most later, or costs most now. Cards that can be cashed now stay."""
    cdef const Setup* setup = view.setup
    cdef KindSet kinds = view.hand.kinds & view.policy.usable & view.hand.allowed
    cdef int card, value, best = worst_faceeater(setup, view.hand)
    cdef int most = setup.specs[best].points_in_hand
    cdef KindSet counted = view.hand.kinds & setup.counted & ~setup.specs[spent].kind
    cdef Use first
    while counted:
        card = pop_card(&counted)
        if points_of_one(view, card, -1) > most:
            most, best = points_of_one(view, card, -1), card
    while kinds:
        card = pop_card(&kinds)
        value = setup.specs[card].value
        first = Use(card, lowest_bit(setup.specs[card].actions), HAND)
        if card == spent or traits_of(setup, &first) & (SALTABLE | WHILE_GASSED):
            continue
        if value > most:
            most, best = value, card
    return best


cdef inline bint should_send_now(const View* view, int card) noexcept nogil:
    if is_faceeater(view.setup, card):
        return view.setup.specs[card].points_in_hand >= 3 * POWER_CARD_PRICE and is_threatened(view)
    return (view.setup.specs[card].kind & view.setup.swappers) != 0 and view.setup.specs[card].value >= PRIZE


cdef bint choose_from_possessed(const View* view, Decision* decision) noexcept nogil:
    """Uses their best card, or failing that robs them of it, or keeps a Joker or a card that it needs."""
    cdef const Hand* theirs = decision.shown
    cdef KindSet kinds = theirs.kinds & view.setup.powers
    cdef uint64_t faces = theirs.faces
    cdef Hand hand
    cdef View richer
    cdef Play use
    cdef int card, value, most = 0
    cdef bint usable, gambles = view.policy.settings.style == STYLE_RANDOM
    decision.choice, decision.detail, decision.play.size = NO_CARD, HAND, 0
    if gambles and below(view.luck, 2):
        return random_seizure(view, decision)
    while faces and not is_closing(view.table) and not view.table.seats[view.seat].down:
        card = pop_bit(&faces)
        if wants_card(view, card):
            most, decision.choice = CARD_PRICE, card
    if theirs.count[JOKER] and not is_closing(view.table) and wants_card(view, JOKER):
        most, decision.choice = POWER_CARD_PRICE, JOKER
    while kinds:
        card = pop_card(&kinds)
        value = 1 + below(view.luck, 4 * POWER_CARD_PRICE) if gambles else view.setup.specs[card].value
        if value <= most:
            continue
        richer = with_card(view, &hand, card)
        usable = choose_forced_play(&richer, card, &use)
        if usable:
            most, decision.choice, decision.detail, decision.play = value, card, HAND, use
        elif value // 2 > most:
            most, decision.choice, decision.detail, decision.play.size = value // 2, card, POWER_PILE, 0
    return decision.choice != NO_CARD


cdef bint random_seizure(const View* view, Decision* decision) noexcept nogil:
    cdef int card, seen = 0, chosen = NO_CARD
    for card in range(FIRST_POWER):
        if decision.shown.count[card] and view.setup.specs[card].junk:
            seen += 1
            chosen = chosen if below(view.luck, seen) else card
    decision.detail = HAND if chosen <= JOKER and below(view.luck, 2) else DISCARDS
    return chosen_card(decision, chosen)


cdef int choose_dead_card(const View* view) noexcept nogil:
    """For Last Chance: the place in the discard pile of the dearest dead card."""
    cdef const Table* table = view.table
    cdef int index, best = NOBODY
    for index in range(table.discard_count):
        if not card_plays(view.setup, &table.melds, table.discards[index]):
            if best == NOBODY or (
                view.setup.specs[table.discards[index]].points_in_hand
                >= view.setup.specs[table.discards[best]].points_in_hand
            ):
                best = index
    return best


cdef int card_to_give(const View* view, int sort) noexcept nogil:
    """The one that the seat would miss least."""
    cdef int card = NO_CARD
    if rarely(view.hand.kinds & view.setup.counted != 0):
        card = dearest_card(view, view.hand, sort, -1)
        if view.setup.specs[card].kind & view.setup.counted and value_of_card(view, card, -1) < 0:
            return card
        card = NO_CARD
    if sort == SORT_ANY or sort == SORT_FACEEATER:
        card = worst_faceeater(view.setup, view.hand)
    if card == NO_CARD and sort <= SORT_REGULAR and view.hand.faces:
        card = spare_face(view)
    if sort == SORT_ANY and not view.table.seats[view.seat].down and not is_faceeater(view.setup, card):
        card = power_card_to_spare(view, card) or card
    return card if card != NO_CARD else dearest_card(view, view.hand, sort, -1)


cdef int power_card_to_spare(const View* view, int face) noexcept nogil:
    """The cheapest, in place of a face that the seat needs in order to set down, or of a Joker. Or NO_CARD."""
    cdef int card = dearest_card(view, view.hand, SORT_POWER, -1)
    if card == NO_CARD or is_closing(view.table):
        return NO_CARD
    if face == NO_CARD or view.hand.junk <= view.table.call.cards:
        return card
    return card if find_keepers(view).best >> face & 1 and value_of_card(view, card, -1) < PRIZE else NO_CARD


cdef int dearest_card(const View* view, const Hand* hand, int sort, int way) noexcept nogil:
    """Of most use to this seat; or, with `way` -1, of least."""
    cdef int card, value, most = 0, best = NO_CARD
    for card in range(FIRST_KIND + view.setup.kinds):
        if hand.count[card] and is_of_sort(view.setup, card, sort):
            value = way * value_of_card(view, card, way)
            if best == NO_CARD or value > most:
                most, best = value, card
    return best


cdef int value_of_card(const View* view, int card, int way) noexcept nogil:
    """To this seat: of one copy more, or with `way` -1 of one that it holds."""
    cdef const CardSpec* spec = &view.setup.specs[card]
    if card <= JOKER and not is_closing(view.table) and wants_card(view, card):
        return POWER_CARD_PRICE if card == JOKER else CARD_PRICE
    return spec.value - (points_of_one(view, card, way) if spec.kind & view.setup.counted else spec.points_in_hand)


cdef int points_of_one(const View* view, int card, int way) noexcept nogil:
    """What one copy more would add to the hand; or, with `way` -1, what the last one adds."""
    cdef int fewer = max(0, view.hand.count[card] - (way < 0))
    cdef int without = points_of_copies(view, card, fewer, view.seat, NULL)
    return points_of_copies(view, card, fewer + 1, view.seat, NULL) - without


cdef int dearest_kind(const Setup* setup, KindSet cards) noexcept nogil:
    cdef int card, best = pop_card(&cards)
    while cards:
        card = pop_card(&cards)
        best = card if setup.specs[card].value > setup.specs[best].value else best
    return best
