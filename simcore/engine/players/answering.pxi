# How a planned policy answers: it prices each legal answer, and plays the best if that beats its cost.

cdef bint choose_answer(const View* view, Play* best) noexcept nogil:
    cdef const Table* table = view.table
    cdef Options options
    cdef Share shares[MAX_SHARES]
    cdef uint8_t stands[MAX_STEPS + 1]
    cdef const Play* answer
    cdef int64_t before, gain, most = -1
    cdef int index, leader
    list_answers(view, cards_for_answers(view), False, &options)
    if not options.count:
        return False
    leader = leading_opponent(view)
    before = outlook(view, table.shares, leader)
    for index in range(options.count):
        answer = &options.plays[index]
        if stops_an_answer(table, answer):
            settle(view, answer, shares, stands)
        else:
            copy_shares(shares, table.shares, table.share_count)
            change_shares(view, answer, shares, table.share_count)
        gain = outlook(view, shares, leader) - before
        gain = gain - 200 * cost_of_answer(view, answer) if gain > 0 else -1
        if gain > most:
            most, best[0] = gain, answer[0]
    return most >= 0


cdef inline KindSet cards_for_answers(const View* view) noexcept nogil:
    cdef const Policy* policy = view.policy
    cdef KindSet cards = view.hand.ready & answers_worth_a_thought(view)
    if rarely(cards & policy.overridden != 0):
        cards &= ~policy.overridden | due_cards(view, cards) | policy.timed[AT_ONCE] | policy.timed[OWN_TURN]
    return cards


cdef inline int cost_of_answer(const View* view, const Play* answer) noexcept nogil:
    cdef const Settings* settings = &view.policy.settings
    cdef const Use* paid = &answer.uses[answer.size - 1]  # a revived defence costs the Rejuvenator
    if is_eager(view, paid.card):
        return 0
    if paid.action == TRUMP:
        return settings.defence_trump_cost
    if is_closing(view.table) and paid.source == HAND and not acts_as(view.setup, paid.card, ESCAPE):
        return 0  # it is about to be worthless
    if paid.action == REJUVENATE and answer.size > 1:
        return settings.defence_trump_cost
    if acts_as(view.setup, paid.card, JOKING):
        return settings.defence_joking_cost
    if paid.action == SALT:  # the spite in salting the leader with just enough points
        return settings.combinations_salt_points * settings.defence_spite // 50
    return settings.defence_min_cost


cdef int choose_reply(const View* view, const Play* negotiator, int* victim) noexcept nogil:
    """The attacker's reply to a Negotiator: find another victim, or else weigh the price of insisting."""
    cdef const Share* share = &view.table.opening_shares[negotiator.part]
    cdef int seat, options = 0
    victim[0] = NOBODY
    if view.policy.settings.style == RANDOM_STYLE:
        seat = below(view.luck, view.setup.players + 1)
        if seat < view.setup.players and not refuse_switch(view, negotiator, seat):
            victim[0] = seat
            return SWITCH
        return INSIST if seat == view.seat else WITHDRAW
    for seat in range(view.setup.players):
        if not refuse_switch(view, negotiator, seat):
            if not options or total_of(view.table, seat) < total_of(view.table, victim[0]):
                victim[0] = seat
            options += 1
    if share.action == SWAP_SCORES:
        return reply_for_a_swap(view, negotiator, victim)
    return SWITCH if options else WITHDRAW


cdef int reply_for_a_swap(const View* view, const Play* negotiator, int* victim) noexcept nogil:
    """The Negotiator's penalty lands first, so it goes over to the victim with the rest of the total."""
    cdef int64_t mine = total_of(view.table, view.seat)
    if not view.setup.rulings.defied_attack_stops and total_of(view.table, negotiator.seat) < mine:
        victim[0] = NOBODY
        return INSIST
    if victim[0] != NOBODY and total_of(view.table, victim[0]) < mine:
        return SWITCH
    victim[0] = NOBODY
    return WITHDRAW
