# How a planned policy answers: it prices each legal answer, and plays the best if that beats its cost.

# The best answer so far.
cdef struct Bid:
    Play* play
    KindSet cards  # on offer, those in the Power pile included
    int64_t before  # the outlook with no answer
    int64_t profit  # negative while there is none
    int rejuvenator
    int leader


cdef bint choose_answer(const View* view, Play* best) noexcept nogil:
    cdef const Table* table = view.table
    cdef Bid bid
    cdef uint64_t parts = 0
    cdef int index
    bid.play, bid.cards, bid.profit = best, cards_for_answers(view), -1
    bid.rejuvenator, bid.leader = NO_CARD, leading_opponent(view)
    if rarely(bid.cards & view.setup.acting_as[<int>REJUVENATE] != 0):
        bid.rejuvenator = card_acting_as(view, REJUVENATE)
        bid.cards |= revivable_answers(view)
    if rarely(view.setup.customized) and (has_more_to_it(view) or bid.cards & view.setup.designed):
        return choose_appraised_answer(view, best)
    if is_plain_case(table):
        bid_on_lone_card(view, &bid)
        return bid.profit >= 0
    for index in range(table.pending_count):
        parts |= <uint64_t>(table.pending[index].live & (answers_to(view, &table.pending[index], &bid) != 0)) << index
    if not parts and table.step_count == 1:
        return False
    bid.before = outlook(view, table.pending, bid.leader)
    while parts:
        bid_on_effect(view, pop_bit(&parts), &bid)
    for index in range(1, table.step_count):
        if table.stands[index] and not table.steps[index].closed and table.steps[index].seat != view.seat:
            bid_on_step(view, index, &bid)
    return bid.profit >= 0


cdef bint choose_appraised_answer(const View* view, Play* best) noexcept nogil:
    cdef Options options
    list_answers(view, cards_for_answers(view), &options)
    return choose_best(view, &options, 0, best)


cdef inline bint is_plain_case(const Table* table) noexcept nogil:
    """One printed card, unanswered, with one effect, and just as the defence table knows it."""
    cdef const SeatEffect* effect = table.pending
    return (
        (table.step_count + table.steps[0].size + table.pending_count == 3) & (effect.action < PRINTED_ACTIONS)
        & (effect.traits == TRAITS[effect.action])
        & ((effect.seat != effect.sender) == ((effect.traits & TARGETED) != 0))
        & (effect.action != TERMINATE)
    )


cdef inline void bid_on_lone_card(const View* view, Bid* bid) noexcept nogil:
    """`bid_on_effect` for the commonest case: what is legal can be looked up, and a stop gains just the effect."""
    cdef const Setup* setup = view.setup
    cdef const SeatEffect* effect = view.table.pending
    cdef bint mine = effect.seat == view.seat or effect.traits & WHOLE_TABLE
    cdef KindSet cards = bid.cards & view.policy.answers[effect.action][mine]
    cdef uint64_t actions, legal = setup.lone_answers[effect.action][mine]
    cdef Play answer
    cdef int card, action
    cdef bint stops
    bid.before = value_of(view, effect, bid.leader)
    while cards:
        card = pop_card(&cards)
        actions = setup.specs[card].actions & legal
        while actions:
            action = pop_bit(&actions)
            stops = STOPPING_ACTIONS >> action & 1
            if stops and bid.before >= 0:
                continue
            start_answer(view, bid, &answer, card, action)
            answer.on = view.seat if action == REVERSE_DOUBLE and not mine else answer.on
            raise_bid(view, bid, &answer, -bid.before if stops else gain_from(view, &answer, bid))


cdef inline KindSet answers_to(const View* view, const SeatEffect* effect, const Bid* bid) noexcept nogil:
    cdef bint mine = (effect.seat == view.seat) | ((effect.traits & WHOLE_TABLE) != 0)
    cdef KindSet salted = kinds_if(bid.cards, mine & ((effect.traits & SALTED) != 0))
    return bid.cards & view.policy.answers[answer_row(effect)][mine] | salted


cdef void bid_on_effect(const View* view, int part, Bid* bid) noexcept nogil:
    cdef const Table* table = view.table
    cdef const SeatEffect* effect = &table.pending[part]
    cdef bint mine = effect.seat == view.seat or effect.traits & WHOLE_TABLE
    cdef KindSet cards = answers_to(view, effect, bid)
    cdef uint64_t actions
    cdef Play answer
    cdef int card, action
    while cards:
        card = pop_card(&cards)
        actions = view.setup.specs[card].actions & ANSWERING_ACTIONS
        while actions:
            action = pop_bit(&actions)
            if refuse_on_effect(view.setup, effect, action, view.seat):
                continue
            start_answer(view, bid, &answer, card, action)
            answer.part = part
            answer.on = view.seat if action == REVERSE_DOUBLE and not mine else answer.on
            raise_bid(view, bid, &answer, gain_from(view, &answer, bid))


cdef int64_t gain_from(const View* view, const Play* answer, const Bid* bid) noexcept nogil:
    cdef const Table* table = view.table
    cdef SeatEffect effects[MAX_PENDING]
    if table.pending_count == 1:
        effects[0] = table.pending[0]
        change_effect(view, answer, effects, True)
        return (value_of(view, effects, bid.leader) if effects[0].live else 0) - bid.before
    copy_effects(effects, table.pending, table.pending_count)
    change_effects(view, answer, effects, table.pending_count)
    return outlook(view, effects, bid.leader) - bid.before


cdef void bid_on_step(const View* view, int step, Bid* bid) noexcept nogil:
    """Stopping an answer gains the same whichever card does it."""
    cdef const Play* other = &view.table.steps[step]
    cdef KindSet cards = bid.cards & view.setup.stoppers[other.uses[0].action]
    cdef SeatEffect effects[MAX_PENDING]
    cdef uint8_t stands[MAX_STEPS + 1]
    cdef uint64_t actions
    cdef Play answer
    cdef int64_t gain
    cdef int card
    if not cards:
        return
    start_play(view, &answer, NO_CARD, TRUMP, NOBODY)
    answer.to, answer.part = step, other.part
    if view.table.step_count > 2 or not stops_an_answer(view.table, &answer):
        settle(view, &answer, effects, stands)
        gain = outlook(view, effects, bid.leader) - bid.before
    else:
        gain = outlook(view, view.table.opening_effects, bid.leader) - bid.before
    while cards and gain > 0:
        card = pop_card(&cards)
        actions = view.setup.specs[card].actions & STOPPING_ACTIONS
        while actions:
            start_answer(view, bid, &answer, card, pop_bit(&actions))
            answer.to, answer.part = step, other.part
            if stops_an_answer(view.table, &answer):
                raise_bid(view, bid, &answer, gain)


cdef inline void start_answer(const View* view, const Bid* bid, Play* answer, int card, int action) noexcept nogil:
    cdef bint aimed = action == REVERSE_DOUBLE or action == FATE
    start_play(view, answer, card, action, choose_victim(view) if aimed else NOBODY)
    if rarely(bid.rejuvenator != NO_CARD) and not view.hand.ready & view.setup.specs[card].kind:
        revive_with(view, answer, bid.rejuvenator)


cdef inline void raise_bid(const View* view, Bid* bid, const Play* answer, int64_t gain) noexcept nogil:
    if gain > 0:
        gain -= 200 * cost_of_answer(view, answer)
        if gain > bid.profit and not refuse_held_answer(view, answer):
            bid.profit = gain
            copy_play(bid.play, answer)


cdef inline KindSet cards_for_answers(const View* view) noexcept nogil:
    cdef const Policy* policy = view.policy
    cdef KindSet cards = view.hand.ready & answers_to_consider(view)
    if rarely(cards & policy.overridden != 0):
        cards &= (
            ~policy.overridden | due_cards(view, cards) | policy.timed[TIMING_AT_ONCE] | policy.timed[TIMING_OWN_TURN]
        )
    return cards


cdef inline int cost_of_answer(const View* view, const Play* answer) noexcept nogil:
    cdef const Use* paid = &answer.uses[answer.size - 1]  # a revived defence costs the Rejuvenator
    cdef const Settings* settings = &view.policy.settings
    cdef bint is_trump = paid.action == TRUMP
    cdef int cost = cost_of_salt(view) if rarely(paid.action == SALT) else settings.defence_min_cost
    cost += (settings.defence_joking_cost - cost) * acts_as(view.setup, paid.card, JOKING)
    cost += (settings.defence_trump_cost - cost) * (is_trump | (paid.action == REJUVENATE) & (answer.size > 1))
    return cost * ((not is_eager(view, paid.card)) & (is_trump | (not is_spare(view, paid))))


cdef inline int cost_of_salt(const View* view) noexcept nogil:
    """The spite in salting the leader with just enough points."""
    return view.policy.settings.combinations_salt_points * view.policy.settings.defence_spite // 50


cdef inline bint is_spare(const View* view, const Use* use) noexcept nogil:
    """The round is ending, and the card would be left in the hand for nothing."""
    return is_closing(view.table) & (use.source == HAND) & (not acts_as(view.setup, use.card, ESCAPE))


cdef int choose_reply(const View* view, const Play* negotiator, int* victim) noexcept nogil:
    """The attacker's reply to a Negotiator: find another victim, or else weigh the price of insisting."""
    cdef const SeatEffect* effect = &view.table.opening_effects[negotiator.part]
    cdef int64_t reward = 0
    cdef int index, seat, options = 0
    for seat in range(view.setup.players):
        options |= <int>(not refuse_switch(view, negotiator, seat)) << seat
    victim[0] = lowest_total(view.table, options)
    if effect.action == SWAP_SCORES or effect.action == DO_SWAP_TOTALS:
        return reply_for_a_swap(view, negotiator, victim)
    if options or view.setup.rulings.negotiator_refused_is_attack_stops:
        return SWITCH if options else WITHDRAW
    for index in range(view.table.rider_count):  # a reward is lost with the attack
        if not view.table.riders[index].scope.step:
            reward += value_of(view, &view.table.riders[index].effect, negotiator.seat)
    return INSIST if reward > 200 * view.setup.specs[negotiator.uses[0].card].points else WITHDRAW


cdef int reply_for_a_swap(const View* view, const Play* negotiator, int* victim) noexcept nogil:
    """The Negotiator's penalty lands first, so it goes over to the victim with the rest of the total."""
    cdef int64_t mine = total_of(view.table, view.seat)
    if not view.setup.rulings.negotiator_refused_is_attack_stops and total_of(view.table, negotiator.seat) < mine:
        victim[0] = NOBODY
        return INSIST
    if victim[0] != NOBODY and total_of(view.table, victim[0]) < mine:
        return SWITCH
    victim[0] = NOBODY
    return WITHDRAW
