# Working out a formula: truly, for the rules; or as a seat would guess it, for its decider.

from faceeater.simcore.game.language.expression import calculated, held as held_in_the_end


# Exact, and not reduced. The divisor is positive, or 0 once the value has outgrown 64 bits.
cdef struct Ratio:
    int64_t number
    int64_t divisor


cdef Scope BLANK_SCOPE


cdef inline void start_scope(Scope* scope, const View* view, const Hand* hands, int me, int target) noexcept nogil:
    """In place: to copy a struct whose bytes have just been written stalls the processor."""
    scope[0] = BLANK_SCOPE
    scope.view, scope.hands = view, hands
    scope.me = scope.attacker = me
    scope.target = scope.each = target


cdef inline void start_scope_once_played(
    Scope* scope, const View* view, const Hand* hands, const Play* play
) noexcept nogil:
    start_scope(scope, view, hands, play.seat, play.on)
    scope.rank, scope.named = play.rank, play.named


cdef inline void start_scope_of_play(
    Scope* scope, const View* view, const Hand* hands, const Play* play
) noexcept nogil:
    """For a play whose cards have yet to be spent."""
    start_scope_once_played(scope, view, hands, play)
    scope.play = play


cdef inline int cards_leaving(const Setup* setup, const Play* play, int sort) noexcept nogil:
    """Those of this sort that a play, if there is one, takes from the hand."""
    cdef int index, count = 0
    for index in range(play.size if play != NULL else 0):
        count += play.uses[index].source == HAND and is_of_sort(setup, play.uses[index].card, sort)
    return count


cdef inline int64_t within(int64_t value, int64_t lowest, int64_t highest) noexcept nogil:
    return max(lowest, min(value, highest))


cdef inline bint holds(const Formula* condition, const Scope* scope) noexcept nogil:
    return not condition.length or work_out(condition, scope) != 0


cdef inline bint is_plain_number(const Formula* formula) noexcept nogil:
    return formula.length == 1 and formula.terms[0].op == OP_CONSTANT


cdef bint has_term(const Formula* formula, int op, int value) noexcept nogil:
    cdef int index
    for index in range(formula.length):
        if formula.terms[index].op == op and formula.terms[index].value == value:
            return True
    return False


cdef inline bint mentions(const WrittenEffect* written, int op, int value) noexcept nogil:
    return (
        has_term(&written.only_if, op, value) or has_term(&written.points, op, value)
        or has_term(&written.count, op, value)
    )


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
        return seats_agreed(scope, term.who) if term.value == THE_AGREED else table_fact(scope, term.value)
    if term.op == OP_ROLL:  # until it is rolled or supposed, a middling one
        return scope.dice[term.who] or (term.value + 1) // 2
    if term.op == OP_SEAT:
        return seat_meant(scope, term.who)
    if term.op == OP_TURNED or term.op == OP_CARD:
        return card_fact(scope, scope.subject if term.op == OP_CARD else scope.dice[term.who], term)
    if term.op == OP_SEAT_FACT:
        return fact_of_term(scope, seat_meant(scope, term.who), term)
    return compared_fact(scope[0], term)


cdef inline const Hand* true_hands(const Scope* scope) noexcept nogil:
    """NULL for a bot's guesses, which are true only to the facts that `facts_asked` lists."""
    return scope.hands if scope.hands != NULL and &scope.hands[scope.view.seat] == scope.view.hand else NULL


cdef int64_t fact_of_term(const Scope* scope, int seat, const Term* term) noexcept nogil:
    cdef const View* view = scope.view
    cdef int sort = sort_meant(scope, term.sort)
    if seat == NOBODY or term.value != ITS_PLACED and term.value != ITS_HOLDS:
        return seat_fact(scope, seat, term.value)
    if term.value == ITS_PLACED:
        return cards_placed(scope, seat, sort)
    if seat != view.seat and true_hands(scope) == NULL:
        return guessed_holding(view, seat, sort)
    return cards_of_sort(view.setup, view.hand if seat == view.seat else &scope.hands[seat], sort) - cards_leaving(
        view.setup, scope.play if seat == scope.me else NULL, sort
    )


cdef int64_t compared_fact(Scope scope, const Term* term) noexcept nogil:
    """The most or the least; or how many seats are above, below or level with `each`."""
    cdef int64_t value, own, most = -INT64_MAX, least = INT64_MAX
    cdef int seat, seats = 0
    scope.hands = true_hands(&scope)
    own = fact_of_term(&scope, scope.me if scope.each == NOBODY else scope.each, term)
    for seat in range(scope.view.setup.players):
        value = fact_of_term(&scope, seat, term)
        most, least = max(most, value), min(least, value)
        seats += value > own if term.op == OP_ABOVE else value < own if term.op == OP_BELOW else value == own
    return most if term.op == OP_MOST else least if term.op == OP_LEAST else seats


cdef int card_fact(const Scope* scope, int card, const Term* term) noexcept nogil:
    if card <= UNKNOWN:
        return 0
    if term.value == CARDS_IS:
        return is_of_sort(scope.view.setup, card, sort_meant(scope, term.sort))
    if term.value == CARDS_RANK:
        return (card >> 2) + 1 if card < FIRST_KIND else 0
    if card >= FIRST_POWER and not scope.view.setup.specs[card].kind & scope.view.setup.counted:
        return 0  # its `points` are what it deals
    return points_of_copies(scope.view, card, 1, scope.me, scope.play)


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
    cdef int _index, seat = scope.view.table.next_seat[scope.me], best = seat, way = 1 if who == WHO_LEADER else -1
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
        return previous_seat(scope.view, scope.me)
    elif who == WHO_HOLDER:
        return scope.holder
    elif who == WHO_OWNER:
        return scope.owner
    for _index in range(1, setup.players):
        seat = scope.view.table.next_seat[seat]
        if way * total_of(scope.view.table, seat) < way * total_of(scope.view.table, best):
            best = seat
    return best


cdef int64_t table_fact(const Scope* scope, int fact) noexcept nogil:
    cdef const Setup* setup = scope.view.setup
    cdef int64_t pool = 0
    cdef int seat
    if fact == THE_ROUND:
        return setup.rounds if scope.ahead != NULL and scope.ahead.is_last_round else scope.view.table.round
    elif fact == THE_ROUNDS:
        return setup.rounds
    elif fact == THE_PLAYERS:
        return setup.players
    elif fact == THE_PENDING:
        return scope.pending
    elif fact == THE_MOVED:
        return scope.moved
    elif fact == THE_HELD:
        return cards_placed(scope, scope.holder, scope.card) if is_rule(scope) else scope.held
    elif fact == THE_LAID or fact == THE_LAID_POINTS:
        return scope.laid if fact == THE_LAID else scope.laid_points
    elif fact == THE_TURNS_IN_PLAY:
        return scope.turns_in_play
    for seat in range(setup.players):
        pool += seat_fact(scope, seat, ITS_HAND_POINTS)
    return pool


cdef int64_t seat_fact(const Scope* scope, int seat, int fact) noexcept nogil:
    cdef const View* view = scope.view
    cdef const Table* table = view.table
    cdef const Play* play = scope.play if seat == scope.me else NULL
    if seat == NOBODY:
        return 0
    if fact == ITS_TOTAL or fact == ITS_ROUND_SCORE:
        return (total_of(table, seat) if fact == ITS_TOTAL else round_score(table, seat)) + points_ahead(scope, seat)
    elif fact == ITS_CARDS:
        return table.seats[seat].size - cards_leaving(view.setup, play, SORT_ANY) + cards_ahead(scope, seat)
    elif fact == ITS_MELDS:
        return melds_of(table, seat)
    elif fact == ITS_DOWN:
        return table.seats[seat].down
    elif fact == ITS_TURNS:
        return turns_finished(table, seat)
    if scope.hands == NULL and seat != view.seat:
        if fact > ITS_HAND_POINTS:
            return guessed_copies(view, seat, sort_counted(scope, fact))
        return guessed_fact(view, seat, fact)
    return hand_fact(scope, view.hand if seat == view.seat else &scope.hands[seat], seat, fact, play)


cdef int64_t hand_fact(const Scope* scope, const Hand* hand, int seat, int fact, const Play* play) noexcept nogil:
    cdef const Setup* setup = scope.view.setup
    cdef int sort = sort_counted(scope, fact)
    if fact == ITS_HAND_POINTS:
        return points_once_played(scope.view, hand, seat, play)
    return cards_of_sort(setup, hand, sort) - cards_leaving(setup, play, sort)


cdef inline int sort_counted(const Scope* scope, int fact) noexcept nogil:
    """By a hidden fact."""
    if fact > ITS_HAND_POINTS:
        return sort_meant(scope, SORT_NAMED_RANK if fact == ITS_NAMED_RANK else SORT_NAMED_CARD)
    return SORT_POWER if fact == ITS_POWER_CARDS else SORT_JOKER if fact == ITS_JOKERS else SORT_FACEEATER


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


cdef int64_t guessed_holding(const View* view, int seat, int sort) noexcept nogil:
    if sort >= OF_RANK:
        return guessed_copies(view, seat, sort)
    if sort <= SORT_REGULAR:
        return view.table.seats[seat].size - (0 if sort == SORT_ANY else guessed_fact(view, seat, ITS_POWER_CARDS))
    return guessed_fact(
        view, seat, ITS_POWER_CARDS if sort == SORT_POWER else ITS_JOKERS if sort == SORT_JOKER else ITS_FACEEATERS
    )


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
    start_scope(&scope, &game.views[me], game.hands, me, on)
    scope.attacker = on  # only Negotiator's number may name one, and it falls on them
    return printed_number(&scope, card, number, fixed)


cdef inline int points_of_copies(const View* view, int card, int held, int seat, const Play* play) noexcept nogil:
    """What so many copies count in a seat's hand, once the cards of `play`, if not NULL, have left it."""
    if not rarely(view.setup.hand_points_vary):
        return held * view.setup.specs[card].points_in_hand
    return held * points_of_each(view, card, held, seat, play)


cdef int points_of_each(const View* view, int card, int held, int seat, const Play* play) noexcept nogil:
    cdef const CardSpec* spec = &view.setup.specs[card]
    cdef Scope scope
    start_scope(&scope, view, NULL, seat, seat)
    scope.play, scope.held = play, held
    if spec.kind & view.setup.counted:
        return <int>within(work_out(&spec.design.in_hand, &scope), -MAX_POINTS, MAX_POINTS)
    return <int>printed_number(&scope, card, NUMBER_POINTS, spec.points_in_hand)


cdef inline int64_t points_in_hand(const View* view, const Hand* hand, int seat) noexcept nogil:
    return points_once_played(view, hand, seat, NULL) if rarely(view.setup.hand_points_vary) else hand.points


cdef int64_t points_once_played(const View* view, const Hand* hand, int seat, const Play* play) noexcept nogil:
    """`hand.points` has only a typical value for a card whose points vary."""
    cdef KindSet kinds = hand.kinds & view.setup.varying
    cdef int64_t points = hand.points
    cdef int card
    while kinds:
        card = pop_card(&kinds)
        points -= hand.count[card] * view.setup.specs[card].points_in_hand
        points += points_of_copies(view, card, hand.count[card] - cards_leaving(view.setup, play, card), seat, play)
    return points
