# Working out a formula: truly, for the rules; or as a seat would guess it, for its decider.

cdef struct Scope:
    const View* view
    const Hand* hands  # all of them; NULL to guess at those that the view cannot see
    int me
    int leaving  # of its Power Cards, those that are being played
    int target
    int attacker
    int each
    int64_t pending


cdef inline Scope scope_of(const View* view, const Hand* hands, int me, int target) noexcept nogil:
    return Scope(view, hands, me, 0, target, me, target, 0)


cdef inline Scope scope_of_play(const View* view, const Hand* hands, const Play* play) noexcept nogil:
    """For a play whose cards have yet to be spent."""
    cdef Scope scope = scope_of(view, hands, play.seat, play.on)
    cdef int index
    for index in range(play.size):
        scope.leaving += play.uses[index].source == HAND
    return scope


cdef inline int64_t within(int64_t value, int64_t lowest, int64_t highest) noexcept nogil:
    return max(lowest, min(value, highest))


cdef inline bint holds(const Formula* condition, const Scope* scope) noexcept nogil:
    return not condition.length or work_out(condition, scope) != 0


cdef int64_t work_out(const Formula* formula, const Scope* scope) noexcept nogil:
    cdef int64_t stack[MAX_TERMS + 1]
    cdef int64_t* top = stack
    cdef int64_t value
    cdef const Term* term
    cdef int index
    for index in range(formula.length):
        term = &formula.terms[index]
        if term.op == OP_CONSTANT:
            value = term.value
        elif term.op == OP_TABLE_FACT:
            value = table_fact(scope, term.value)
        elif term.op == OP_SEAT_FACT:
            value = seat_fact(scope, seat_meant(scope, term.who), term.value)
        elif term.op == OP_CHOOSE:
            top -= 3
            value = top[1] if top[0] else top[2]
        elif term.op <= OP_NOT:
            top -= 1
            value = -top[0] if term.op == OP_NEGATIVE else top[0] == 0
        else:
            top -= 2
            value = combine(term.op, top[0], top[1])
        top[0] = within(value, -MAX_VALUE, MAX_VALUE)
        top += 1
    return stack[0] if formula.length else 0


cdef inline int64_t combine(int op, int64_t left, int64_t right) noexcept nogil:
    if op == OP_ADD:
        return left + right
    elif op == OP_SUBTRACT:
        return left - right
    elif op == OP_MULTIPLY:
        return left * right
    elif op == OP_DIVIDE:
        return left // right if right else 0  # C's division, which rounds toward zero
    elif op == OP_MIN:
        return min(left, right)
    elif op == OP_MAX:
        return max(left, right)
    elif op == OP_LESS or op == OP_AT_LEAST:
        return (left < right) == (op == OP_LESS)
    elif op == OP_MORE or op == OP_AT_MOST:
        return (left > right) == (op == OP_MORE)
    elif op == OP_EQUAL or op == OP_UNEQUAL:
        return (left == right) == (op == OP_EQUAL)
    elif op == OP_AND:
        return left != 0 and right != 0
    return left != 0 or right != 0


cdef int seat_meant(const Scope* scope, int who) noexcept nogil:
    """One seat, or NOBODY."""
    cdef const Setup* setup = scope.view.setup
    cdef int _index, seat = setup.next_seat[scope.me], best = seat, way = 1 if who == WHO_LEADER else -1
    if who == WHO_ME:
        return scope.me
    elif who == WHO_TARGET:
        return scope.target
    elif who == WHO_EACH:
        return scope.each
    elif who == WHO_ATTACKER:
        return scope.attacker
    elif who == WHO_LEFT:
        return seat
    elif who == WHO_RIGHT:
        return (scope.me + setup.players - 1) % setup.players
    for _index in range(1, setup.players):
        seat = setup.next_seat[seat]
        if way * total_of(scope.view.table, seat) < way * total_of(scope.view.table, best):
            best = seat
    return best


cdef int64_t table_fact(const Scope* scope, int fact) noexcept nogil:
    cdef const Setup* setup = scope.view.setup
    cdef int64_t pool = 0
    cdef int seat
    if fact != THE_POOL:
        if fact == THE_ROUND:
            return scope.view.table.round
        return setup.rounds if fact == THE_ROUNDS else setup.players if fact == THE_PLAYERS else scope.pending
    for seat in range(setup.players):
        pool += seat_fact(scope, seat, ITS_HAND_POINTS)
    return pool


cdef int64_t seat_fact(const Scope* scope, int seat, int fact) noexcept nogil:
    cdef const View* view = scope.view
    cdef const Table* table = view.table
    cdef int leaving = scope.leaving if seat == scope.me else 0
    if seat == NOBODY:
        return 0
    if fact == ITS_TOTAL:
        return total_of(table, seat)
    elif fact == ITS_ROUND_SCORE:
        return round_score(table, seat)
    elif fact == ITS_CARDS:
        return table.seats[seat].size - leaving
    elif fact == ITS_MELDS:
        return table.melds.laid[seat][SET] + table.melds.laid[seat][STRAIGHT] + table.melds.laid[seat][RUN]
    elif fact == ITS_DOWN:
        return table.seats[seat].down
    elif fact == ITS_TURNS:
        return turns_finished(table, seat)
    if scope.hands == NULL and seat != view.seat:
        return guessed_fact(view, seat, fact)
    return hand_fact(view, view.hand if seat == view.seat else &scope.hands[seat], seat, fact, leaving)


cdef int64_t hand_fact(const View* view, const Hand* hand, int seat, int fact, int leaving) noexcept nogil:
    if fact == ITS_HAND_POINTS:
        return points_once_played(view, hand, seat, leaving)
    if fact == ITS_POWER_CARDS:
        return cards_of_sort(view.setup, hand, SORT_POWER) - leaving
    return cards_of_sort(view.setup, hand, SORT_JOKER if fact == ITS_JOKERS else SORT_FACEEATER)


cdef int64_t guessed_fact(const View* view, int seat, int fact) noexcept nogil:
    """From the hand's size, and from a Glimpse of it. Those who are down have had the chance to shed."""
    cdef const Seat* other = &view.table.seats[seat]
    cdef const Glimpse* glimpse = &view.glimpses[seat]
    cdef int halved = 2 if other.down else 1, copies, card
    if view.table.seats[view.seat].peeked >> seat & 1 and glimpse.down == other.down and glimpse.size:
        return <int64_t>glimpse.facts[fact] * other.size // glimpse.size
    if fact == ITS_HAND_POINTS:
        return <int64_t>other.size * view.setup.mean_worth // halved
    if fact == ITS_POWER_CARDS:  # about a quarter of a hand, once the attacks have left it
        return (other.size + 2) // 4
    copies = view.setup.copies[JOKER] if fact == ITS_JOKERS else 0
    for card in range(JOKER + 1, FIRST_POWER if fact == ITS_FACEEATERS else 0):
        copies += view.setup.copies[card]
    return (other.size * copies // halved + view.setup.deck_size // 2) // view.setup.deck_size


cdef inline bint has_formula(const Setup* setup, int card, int number) noexcept nogil:
    return setup.specs[card].design != NULL and setup.specs[card].design.numbers[number].length


cdef int64_t printed_number(const Scope* scope, int card, int number, int64_t fixed) noexcept nogil:
    """`fixed`, unless the card has a formula for this number."""
    cdef const Design* design = scope.view.setup.specs[card].design
    cdef int64_t value
    if not has_formula(scope.view.setup, card, number):
        return fixed
    value = work_out(&design.numbers[number], scope)
    if number == NUMBER_PENALTY:
        return within(value, 0, MAX_SCORED)
    if number == NUMBER_CARDS:
        return within(value, 1, MAX_COUNT)
    if number == NUMBER_FACTOR:
        return within(value, 1, MAX_FACTOR)
    return design.signs[number] * within(design.signs[number] * value, 0, MAX_PRINTED_POINTS)


cdef inline int64_t number_now(const Game* game, int card, int number, int64_t fixed, int me, int on) noexcept nogil:
    """For the numbers that are not worked out until they land."""
    cdef Scope scope
    if not rarely(game.setup.specs[card].design != NULL):
        return fixed
    scope = scope_of(&game.views[me], game.hands, me, on)
    scope.attacker = on  # only Negotiator's number may name one, and it falls on them
    return printed_number(&scope, card, number, fixed)


cdef inline int worth_in_hand(const View* view, int card, int seat, int leaving) noexcept nogil:
    cdef Scope scope
    if not rarely(view.setup.worth_varies):
        return view.setup.specs[card].worth
    scope = scope_of(view, NULL, seat, seat)
    scope.leaving = leaving
    return <int>printed_number(&scope, card, NUMBER_POINTS, view.setup.specs[card].worth)


cdef inline int64_t points_in_hand(const View* view, const Hand* hand, int seat) noexcept nogil:
    return points_once_played(view, hand, seat, 0)


cdef inline int64_t points_once_played(const View* view, const Hand* hand, int seat, int leaving) noexcept nogil:
    cdef int64_t points = hand.worth
    cdef int card
    for card in range(JOKER, FIRST_POWER if rarely(view.setup.worth_varies) else 0):
        points += hand.count[card] * (worth_in_hand(view, card, seat, leaving) - view.setup.specs[card].worth)
    return points
