# Working out a formula: truly, for the rules; or as a seat would guess it, for its decider.

from faceeater.simcore.game.language.expression import calculated, held as held_in_the_end


# Exact, and not reduced. The divisor is positive, or 0 once the value has outgrown 64 bits.
cdef struct Ratio:
    int64_t number
    int64_t divisor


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


cdef inline bint is_plain_number(const Formula* formula) noexcept nogil:
    return formula.length == 1 and formula.terms[0].op == OP_CONSTANT


cdef inline int64_t work_out(const Formula* formula, const Scope* scope) noexcept nogil:
    """Exactly, and then rounded toward zero. Most formulas are absent, or a plain number."""
    if not formula.length:
        return 0
    if is_plain_number(formula):
        return within(formula.terms[0].value, -MAX_VALUE, MAX_VALUE)
    return work_out_terms(formula, scope)


cdef int64_t work_out_terms(const Formula* formula, const Scope* scope) noexcept nogil:
    cdef Ratio stack[MAX_TERMS + 1]
    cdef Ratio* top = stack
    cdef const Term* term
    cdef int index
    for index in range(formula.length):
        term = &formula.terms[index]
        top -= operands_of(term.op)
        if term.op <= OP_SEAT_FACT:
            top[0] = Ratio(value_of_term(term, scope), 1)
        elif term.op == OP_CHOOSE:
            top[0] = top[1] if is_true(top[0]) else top[2]
        elif term.op == OP_NEGATIVE:
            top.number = -top.number
        elif term.op == OP_NOT:
            top[0] = Ratio(not is_true(top[0]), 1)
        else:
            top[0] = combine(term.op, top[0], top[1])
            if rarely(not top.divisor):
                return work_out_at_any_size(formula, scope)
            if term.value:
                top[0] = Ratio(rounded(top[0]), 1)
        top += 1
    return within(rounded(stack[0]), -MAX_VALUE, MAX_VALUE)


cdef int64_t work_out_at_any_size(const Formula* formula, const Scope* scope) noexcept with gil:
    """In Python's numbers, for the rare formula that passes 10**18 on its way."""
    cdef const Term* term
    cdef int index, first
    stack = []
    for index in range(formula.length):
        term = &formula.terms[index]
        first = len(stack) - operands_of(term.op)
        if term.op <= OP_SEAT_FACT:
            stack.append(value_of_term(term, scope))
        else:
            stack[first:] = [calculated(term.op, stack[first:], term.value)]
    return held_in_the_end(stack[0])


cdef inline int operands_of(int op) noexcept nogil:
    if op <= OP_SEAT_FACT:
        return 0
    return 1 if op <= OP_NOT else 3 if op == OP_CHOOSE else 2


cdef inline int64_t value_of_term(const Term* term, const Scope* scope) noexcept nogil:
    if term.op == OP_CONSTANT:
        return term.value
    if term.op == OP_TABLE_FACT:
        return table_fact(scope, term.value)
    return seat_fact(scope, seat_meant(scope, term.who), term.value)


cdef inline int64_t rounded(Ratio value) noexcept nogil:
    """C's division rounds toward zero."""
    return value.number if value.divisor == 1 else value.number // value.divisor


cdef inline bint is_true(Ratio value) noexcept nogil:
    return value.number >= value.divisor or value.number <= -value.divisor


cdef inline bint can_multiply(int64_t one, int64_t other) noexcept nogil:
    """Leaving room to add two such products. Near the line, either answer leads to the same result."""
    return -4e18 < <double>one * <double>other < 4e18


cdef inline Ratio combine(int op, Ratio one, Ratio other) noexcept nogil:
    cdef int64_t left = one.number, right = other.number, divisor
    if op == OP_AND:
        return Ratio(is_true(one) and is_true(other), 1)
    elif op == OP_OR:
        return Ratio(is_true(one) or is_true(other), 1)
    elif op == OP_MULTIPLY:
        if not (can_multiply(left, right) and can_multiply(one.divisor, other.divisor)):
            return Ratio(0, 0)
        return Ratio(left * right, one.divisor * other.divisor)
    if not (
        can_multiply(left, other.divisor) and can_multiply(right, one.divisor)
        and can_multiply(one.divisor, other.divisor)
    ):
        return Ratio(0, 0)
    left, right, divisor = left * other.divisor, right * one.divisor, one.divisor * other.divisor
    if op == OP_ADD:
        return Ratio(left + right, divisor)
    elif op == OP_SUBTRACT:
        return Ratio(left - right, divisor)
    elif op == OP_DIVIDE:
        if right == 0:
            return Ratio(0, 1)
        return Ratio(left, right) if right > 0 else Ratio(-left, -right)
    elif op == OP_MIN:
        return one if left < right else other
    elif op == OP_MAX:
        return one if left > right else other
    elif op == OP_LESS or op == OP_AT_LEAST:
        return Ratio((left < right) == (op == OP_LESS), 1)
    elif op == OP_MORE or op == OP_AT_MOST:
        return Ratio((left > right) == (op == OP_MORE), 1)
    return Ratio((left == right) == (op == OP_EQUAL), 1)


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
        return <int64_t>other.size * view.setup.mean_card_points // halved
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
        return within(value, 0, MAX_EFFECT_POINTS)
    if number == NUMBER_CARDS:
        return within(value, 1, MAX_CARDS_MOVED)
    if number == NUMBER_FACTOR:
        return within(value, 1, MAX_FACTOR)
    return design.signs[number] * within(design.signs[number] * value, 0, MAX_POINTS)


cdef inline int64_t number_now(const Game* game, int card, int number, int64_t fixed, int me, int on) noexcept nogil:
    """For the numbers that are not worked out until they land."""
    cdef Scope scope
    if not rarely(game.setup.specs[card].design != NULL):
        return fixed
    scope = scope_of(&game.views[me], game.hands, me, on)
    scope.attacker = on  # only Negotiator's number may name one, and it falls on them
    return printed_number(&scope, card, number, fixed)


cdef inline int points_of_card(const View* view, int card, int seat, int leaving) noexcept nogil:
    cdef Scope scope
    if not rarely(view.setup.hand_points_vary):
        return view.setup.specs[card].points_in_hand
    scope = scope_of(view, NULL, seat, seat)
    scope.leaving = leaving
    return <int>printed_number(&scope, card, NUMBER_POINTS, view.setup.specs[card].points_in_hand)


cdef inline int64_t points_in_hand(const View* view, const Hand* hand, int seat) noexcept nogil:
    return points_once_played(view, hand, seat, 0)


cdef inline int64_t points_once_played(const View* view, const Hand* hand, int seat, int leaving) noexcept nogil:
    cdef int64_t points = hand.points
    cdef int card
    for card in range(JOKER, FIRST_POWER if rarely(view.setup.hand_points_vary) else 0):
        points += hand.count[card] * (points_of_card(view, card, seat, leaving) - view.setup.specs[card].points_in_hand)
    return points
