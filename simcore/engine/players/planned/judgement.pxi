# How a planned policy reads the table: who leads, who threatens, and the value of an effect in points.
# The prices are rough by design; `tune` and `search` measure what they leave on the table.

cdef enum:
    TURN_PRICE = 70
    CARD_PRICE = 30  # of one more card in a hand that should be shrinking
    GOING_OUT_PRICE = 350
    POWER_CARD_PRICE = 100
    TURNS_LEFT = 3  # that an Affliction can expect to tick


cdef inline int leading_opponent(const View* view) noexcept nogil:
    """Of equals, the next clockwise. Totals and distances are packed together to spare a branch."""
    cdef int64_t best = INT64_MAX
    cdef int distance, seat = view.seat
    for distance in range(1, view.setup.players):
        seat = view.table.next_seat[seat]
        best = min(best, total_of(view.table, seat) * 64 + distance * 8 + seat)
    return best & 7


cdef inline int64_t points_behind(const View* view) noexcept nogil:
    """Negative when in the lead."""
    return total_of(view.table, view.seat) - total_of(view.table, leading_opponent(view))


cdef inline int64_t own_points(const View* view) noexcept nogil:
    """What its hand counts. A Joker or a FaceEater whose points vary is taken at a typical value, if that is all."""
    if rarely(view.setup.hand_points_vary) and view.setup.counted:
        return points_once_played(view, view.hand, view.seat, NULL)
    return view.hand.points


cdef inline int64_t likely_hand_points(const View* view, int seat) noexcept nogil:
    return own_points(view) if seat == view.seat else unseen_points(view, seat)


cdef inline int64_t unseen_points(const View* view, int seat) noexcept nogil:
    """Those who are down have had the chance to shed their FaceEaters."""
    cdef const Seat* other = &view.table.seats[seat]
    if rarely(view.table.seats[view.seat].peeked):
        return guessed_fact(view, seat, ITS_HAND_POINTS)
    return <int64_t>other.size * view.setup.mean_card_points * (2 - other.down) // 2


cdef inline bint seems_last_round(const View* view) noexcept nogil:
    """It is; or the hands, if they were scored now, would end the game."""
    cdef int seat
    for seat in range(view.setup.players if rarely(view.setup.target_score) else 0):
        if reaches_target(view.setup, total_of(view.table, seat) + likely_hand_points(view, seat)):
            return True
    return is_last_round(view)


cdef int64_t behind_if_out(const View* view, int goer) noexcept nogil:
    """How far behind the best opponent this seat would be if `goer` (or NOBODY) went out now."""
    cdef int64_t total, mine = 0, best = INT64_MAX
    cdef int seat
    for seat in range(view.setup.players):
        total = total_of(view.table, seat)
        if seat == goer:
            total += view.setup.going_out_bonus
        elif seat != view.seat or not view.hand.ready & view.setup.acting_as[<int>ESCAPE]:
            total += likely_hand_points(view, seat)
        if has_rules(view.table, WHEN_GOING_OUT) and goer != NOBODY:
            total += points_from_rules(view, moment_of(WHEN_GOING_OUT, goer), seat)
        if has_rules(view.table, WHEN_ROUND_END):
            total += points_from_rules(view, moment_of(WHEN_ROUND_END, view.table.first_seat), seat)
        if seat == view.seat:
            mine = total
        else:
            best = min(best, total)
    return mine - best


cdef inline bint wins_if_out(const View* view, int goer) noexcept nogil:
    return behind_if_out(view, goer) < 0


cdef inline int nearest_out(const View* view) noexcept nogil:
    cdef int seat = view.table.next_seat[view.seat], nearest = seat, distance, least = 2 * MAX_DECK
    while seat != view.seat:
        distance = view.table.seats[seat].size + (0 if view.table.seats[seat].down else MAX_DECK)
        nearest, least = (seat, distance) if distance < least else (nearest, least)
        seat = view.table.next_seat[seat]
    return nearest


cdef inline bint is_threatened(const View* view) noexcept nogil:
    cdef const Seat* seat
    if view.table.first_down == NOBODY:
        return False
    seat = &view.table.seats[nearest_out(view)]
    return seat.down and seat.size <= view.policy.settings.attack_threat_cards


cdef inline int choose_victim(const View* view) noexcept nogil:
    cdef int victim = usual_victim(view)
    if rarely(view.table.guarded >> victim & 1) and open_seats(view):
        return lowest_total(view.table, open_seats(view))
    return victim


cdef int lowest_total(const Table* table, uint64_t seats) noexcept nogil:
    """Of these seats, a bit for each; or NOBODY."""
    cdef int seat, best = NOBODY
    while seats:
        seat = pop_bit(&seats)
        if best == NOBODY or total_of(table, seat) < total_of(table, best):
            best = seat
    return best


cdef inline int usual_victim(const View* view) noexcept nogil:
    cdef int how = view.policy.settings.attack_target, grudge = view.table.seats[view.seat].grudge
    if is_bound(view.table, view.seat):
        return view.table.frenzy_victim
    if how == TARGET_NEXT:
        return view.table.next_seat[view.seat]
    if how == TARGET_NEAREST_OUT:
        return nearest_out(view)
    if how == TARGET_REVENGE and grudge != NOBODY:
        return grudge
    if how == TARGET_RANDOM:
        return (view.seat + 1 + below(view.luck, view.setup.players - 1)) % view.setup.players
    return likely_winner(view) if how == TARGET_LIKELY_WINNER else leading_opponent(view)


cdef int likely_winner(const View* view) noexcept nogil:
    cdef int seat = view.table.next_seat[view.seat], winner = seat
    cdef int64_t total, lowest = INT64_MAX
    cdef const Seat* other
    while seat != view.seat:
        other = &view.table.seats[seat]
        total = total_of(view.table, seat) + likely_hand_points(view, seat) - POWER_CARD_PRICE * other.size // 4
        total += affliction_harm(view.table, seat) * (not is_closing(view.table))
        winner, lowest = (seat, total) if total < lowest else (winner, lowest)
        seat = view.table.next_seat[seat]
    return winner


cdef inline int64_t affliction_harm(const Table* table, int index) noexcept nogil:
    """What a seat's Afflictions have yet to cost it."""
    cdef const Seat* seat = &table.seats[index]
    cdef int64_t harm = 3 * POWER_CARD_PRICE * (seat.lobotomized + (seat.gas > 0))
    index = seat.ticking
    while index != NOBODY:
        harm += TURNS_LEFT * table.hits[index].effect.points
        index = table.hits[index].next_ticking
    return harm


cdef inline int64_t harm_of(const View* view, const SeatEffect* effect) noexcept nogil:
    """What an effect costs the seat that it lands on; negative for a gain."""
    cdef const Table* table = view.table
    cdef int action = effect.action
    cdef int64_t harm = salted_points(effect)
    if rarely(is_composed(effect)):
        return harm_of_verb(view, effect)
    if (effect.traits & (SALTABLE | CANCELLABLE) == SALTABLE | CANCELLABLE) | (action == MINUS):
        return harm
    if action == TAKE_CARDS:
        harm = -view.policy.settings.defence_card_price * effect.cards
        harm += CARD_PRICE * effect.cards * table.seats[effect.seat].down
    elif action == DISCARD:
        harm = -2 * CARD_PRICE * effect.cards * table.seats[effect.seat].down
    elif action == COLLECT:
        harm *= scaled(4 * view.setup.specs[effect.card].points, effect.scale)
    elif action == AFFLICT or action == REAP or action == ADDICT:
        harm *= TURNS_LEFT * (table.phase != GOING_OUT)
    elif action == SWAP_SCORES:
        harm = points_swapped(table, effect)
    elif action == REJUVENATE or action == FUTURE_SHAFT:
        harm = -view.setup.specs[table.steps[0].pick].value
    elif action == TIME_WARP and table.steps[0].undo != NOBODY:
        harm = -table.hits[table.steps[0].undo].charged
    elif action == INVADE and effect.seat == effect.sender:
        harm = -TURN_PRICE
    elif not effect.traits & (SALTABLE | NO_JOKE | FLIPPED) or action == ESCAPE:
        harm = view.setup.specs[effect.card].printed_value
        harm = (harm if effect.cards or action != SKIP else 0) if effect.traits & TARGETED else -harm
    if effect.traits & DELAYS and table.phase == GOING_OUT and effect.seat == table.turn:
        harm += GOING_OUT_PRICE
    return harm


cdef inline int64_t likely_pool(const View* view) noexcept nogil:
    cdef int64_t pool = 0
    cdef int seat
    for seat in range(view.setup.players):
        pool += likely_hand_points(view, seat)
    return pool


cdef inline int64_t likely_penalty(const View* view, int terminator, int user, int seat, int64_t pool) noexcept nogil:
    if rarely(has_formula(view.setup, terminator, NUMBER_PENALTY)):
        return expected_penalty(view, terminator, user, seat)
    return pool


cdef int64_t expected_penalty(const View* view, int terminator, int user, int seat) noexcept nogil:
    cdef const Formula* penalty = &view.setup.specs[terminator].design.numbers[<int>NUMBER_PENALTY]
    cdef Guess guess
    cdef Scope scope
    cdef int64_t total = 0
    start_scope(&scope, view, guess.hands, user, seat)
    start_guessing(&guess, &scope, facts_asked(penalty, WHO_TARGET))
    while next_guess(&guess, view):
        total += guess.chance * printed_number(&scope, terminator, NUMBER_PENALTY, 0)
    return total // SURE


cdef int64_t points_escaped(const View* view) noexcept nogil:
    cdef const Table* table = view.table
    if table.ending == TERMINATOR and not table.seats[view.seat].shielded:
        return likely_penalty(view, table.terminator_card, table.ended_by, view.seat, likely_pool(view))
    return points_in_hand(view, view.hand, view.seat)


cdef inline int64_t gain_by_pick(const View* view, const Play* play) noexcept nogil:
    """Of a Rejuvenator, Future Shaft or Time Warp, which `harm_of` prices only once it is played."""
    return view.table.hits[play.undo].charged if play.undo != NOBODY else view.setup.specs[play.pick].value


cdef inline int64_t value_of(const View* view, const SeatEffect* effect, int leader) noexcept nogil:
    """The value of a live effect to this seat, in two-hundredths of a point."""
    cdef int64_t stake
    cdef int weight = view.policy.settings.defence_spite << (effect.seat == leader)
    if rarely(is_composed(effect)):
        return value_of_verb(view, effect, leader)
    if rarely(effect.action == TERMINATE or effect.action == VOID):
        if effect.action == VOID:
            stake = max(0, view.policy.settings.extinction_void_behind - points_behind(view))
        elif effect.shielded >> view.seat & 1:
            stake = 0
        else:
            stake = likely_penalty(
                view, effect.card, effect.seat, leader if effect.seat == view.seat else view.seat, likely_pool(view)
            )
        return 200 * (stake + GOING_OUT_PRICE if effect.seat == view.seat else -stake)
    weight += 200 * <int>((effect.action == SWAP_SCORES) & (effect.sender == view.seat))
    weight -= (weight + 200) * <int>(effect.seat == view.seat)
    return harm_of(view, effect) * weight


cdef inline int64_t outlook(const View* view, const SeatEffect* effects, int leader) noexcept nogil:
    cdef int64_t value = 0
    cdef int index
    for index in range(view.table.pending_count):
        value += value_of(view, &effects[index], leader) if effects[index].live else 0
    return value
