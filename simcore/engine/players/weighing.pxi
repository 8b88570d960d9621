# What a bot gains by the choices that designs leave to it: to agree, which card in play to move, what to discard.

cdef inline int64_t gain_to(const View* view, int seat, Harms harms) noexcept nogil:
    """A seat is taken to care for all its opponents together as for itself."""
    cdef int64_t gain = 0
    cdef int other
    for other in range(view.setup.players):
        gain += -harms.on[other] if other == seat else harms.on[other] // view.setup.players
    return gain


cdef Harms harms_of_moving(const View* view, int index, int seat) noexcept nogil:
    """A card in play, to this seat or to NOBODY."""
    cdef Harms now = no_harms(), harms = no_harms()
    cdef Placed placed = view.table.placed[index]
    add_outlook(view, &placed, laps_left(view), &now)
    add_influence(view, &placed, &now)
    if seat != NOBODY:
        placed.seat = seat
        add_outlook(view, &placed, laps_left(view), &harms)
        add_influence(view, &placed, &harms)
    for seat in range(view.setup.players):
        harms.on[seat] -= now.on[seat]
    return harms


cdef int list_likely_placed(const View* view, const SeatEffect* effect, int* places) noexcept nogil:
    """As `list_placed`, but those that its picker would choose, the best first."""
    cdef int64_t gains[MAX_IN_PLAY]
    cdef SeatEffect every = effect[0]
    every.cards = effect.cards if effect.picker == PICK_RANDOM else MAX_IN_PLAY
    cdef int index, place, count = list_placed(view.setup, view.table, &every, places)
    for index in range(count if count > effect.cards else 0):
        gains[index] = gain_to(view, picker_of(effect), harms_of_moving(view, places[index], effect.other))
        place = index
        while place and gains[place] > gains[place - 1]:
            gains[place], gains[place - 1] = gains[place - 1], gains[place]
            places[place], places[place - 1] = places[place - 1], places[place]
            place -= 1
    return min(count, effect.cards)


cdef int card_to_take(const View* view, const Decision* decision) noexcept nogil:
    cdef int places[MAX_IN_PLAY]
    cdef SeatEffect one
    cdef Harms harms
    if decision.about == OF_MELDS:
        return meld_to_take(view, decision.effect, &harms)
    if decision.about != SORT_PLACED:
        return dearest_card(view, decision.shown, decision.about, 1)
    one = decision.effect[0]
    one.cards = 1
    list_likely_placed(view, &one, places)
    return view.table.placed[places[0]].card


cdef int64_t gain_by_effect(const Scope* scope, int seat, const SeatEffect* effect) noexcept nogil:
    """To any seat, as far as the scope's view can tell."""
    cdef const View* view = scope.view
    cdef Harms harms = no_harms()
    cdef int index = find_placed(view.table, scope.serial)
    if moves_cards_in_play(effect) and scope.ahead != NULL and scope.ahead.is_walking:
        return 0
    if index != NOBODY and (effect.action == DO_PLACE or effect.action == DO_REMOVE_ITSELF):
        return gain_to(view, seat, harms_of_moving(view, index, effect.seat if effect.action == DO_PLACE else NOBODY))
    if effect.action == DO_DIG_DECK:  # this is asked for every throw and guess, too often to go through the deck
        harms.on[effect.seat] = -effect.cards * usual_best_of(view, effect.points // max(1, effect.cards))
        harms.on[effect.seat] -= value_of_arranging(view, effect, max(0, effect.points - effect.cards))
    else:
        harms.on[effect.seat] = capped(harm_of_verb(view, effect))
    if effect.other != NOBODY:
        harms.on[effect.other] -= harms.on[effect.seat]
    return gain_to(view, seat, harms)


cdef bint would_agree(Scope scope, const WrittenEffect* written, const SeatEffect* offer) noexcept nogil:
    """Whether its chooser is better off with it, and with what the effects after it then come to."""
    cdef SeatEffect effects[MAX_SEATS]
    cdef WrittenEffects later
    cdef int agreed, step, index, each = scope.each, seat = chooser_of(offer)
    cdef int64_t gain = gain_by_effect(&scope, seat, offer)
    later.count = 1
    for agreed in range(2):
        scope.agreed, scope.moved = agreed << each, scope.moved + agreed * cards_required(written, offer)
        for step in range(1, written.following + 1):
            if written[step].late and not written[step].optional:
                later.effects[0] = written[step]
                later.effects[0].late = 0
                for index in range(write_effects(&later, &scope, offer.card, effects)):
                    gain += gain_by_effect(&scope, seat, &effects[index]) * (1 if agreed else -1)
    return gain > 0


cdef bint decide_to_agree(const View* view, const Decision* decision) noexcept nogil:
    cdef Scope scope = decision.scope[0]
    scope.view, scope.hands = view, NULL
    return would_agree(scope, decision.written, decision.effect)


cdef int chance_of_agreeing(const Scope* scope, const WrittenEffect* written, const SeatEffect* offer) noexcept nogil:
    """That its chooser both can and would, out of SURE."""
    cdef int at_least[MOST_HELD + 2]
    cdef SeatEffect losing = turned_round(offer, DO_TAKE) if offer.action == DO_GIVE else offer[0]
    cdef int required = cards_required(written, offer)
    if required > chances_of_moving(scope.view, &losing, at_least) or not would_agree(scope[0], written, offer):
        return 0
    return at_least[required] // (FINELY_SURE // SURE) if required else SURE


cdef int64_t gain_by_discarding(const View* view, int card) noexcept nogil:
    """From the rules that it sets off."""
    cdef Moment moment = moment_of(WHEN_DISCARDED, view.seat)
    cdef Expected expected
    cdef Scope scope
    cdef int64_t gain = 0
    cdef int index
    moment.subject = card
    cdef const Rule* rule = next_rule(view, NULL, &moment, &scope)
    while rule != NULL:
        expected.count = 0
        add_rule(&expected, scope, rule, SURE)
        take_means(&expected)
        for index in range(expected.count):
            gain += gain_by_effect(&scope, view.seat, &expected.effects[index]) * expected.chances[index] // SURE
        rule = next_rule(view, NULL, &moment, &scope)
    return gain


cdef int best_discard(const View* view, int usual) noexcept nogil:
    """Another than the usual one, where rules make that worth its place in a meld."""
    cdef Keepers keepers = find_keepers(view)
    cdef uint64_t faces = view.hand.faces
    cdef int card, best = usual
    cdef int64_t gain, most = gain_by_discarding(view, usual) + view.setup.specs[usual].points_in_hand // 2
    while faces:
        card = pop_bit(&faces)
        gain = gain_by_discarding(view, card)
        gain -= CARD_PRICE * <int>((keepers.best >> card & 1) + (keepers.fair >> card & 1))
        if gain > most:
            most, best = gain, card
    return best
