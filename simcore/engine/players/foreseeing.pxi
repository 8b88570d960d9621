# What a bot expects of late effects. It tries each way that the dice may fall, and never sees a roll.

cdef enum:
    MOST_THROWS = 216  # three dice are tried in every way; more, in this many that are spread evenly
    MOST_MOVED = 40
    CARD_SIDES = 54  # a card that is turned up is tried as so many, spread evenly over the deck


cdef int PACES[2 * MAX_DICE]
PACES[:] = [1, 25, 67, 92, 40, 113, 58, 163, 134, 81, 19, 150, 47, 104, 178, 73]


# The ways that some dice may fall.
cdef struct Throws:
    int count
    uint8_t sides[2 * MAX_DICE]  # 0 for a die that is not among them
    int cards  # a bit for each that is a card to turn up


# What the effects that land first are expected to have done.
cdef struct Foresight:
    int64_t points[MAX_SEATS]
    int cards[MAX_SEATS]  # out of SURE
    int placed[MAX_SEATS]  # copies of `card`
    int card
    int agreed[MAX_SEATS]  # chances
    bint is_last_round  # whichever it is now
    bint is_walking  # after a card in play, so that moving one has no value of its own
    int moved[MOST_MOVED + 1]  # the chance of each count; the last is for any more as well


cdef inline int64_t points_ahead(const Scope* scope, int seat) noexcept nogil:
    return scope.ahead.points[seat] if scope.ahead != NULL else 0


cdef inline int cards_ahead(const Scope* scope, int seat) noexcept nogil:
    return scope.ahead.cards[seat] // SURE if scope.ahead != NULL else 0


cdef inline int placed_ahead(const Scope* scope, int seat, int sort) noexcept nogil:
    return scope.ahead.placed[seat] * is_of_sort(scope.view.setup, scope.ahead.card, sort) if scope.ahead != NULL else 0


cdef inline void start_throws(Throws* throws) noexcept nogil:
    memset(throws, 0, sizeof(Throws))
    throws.count = 1


cdef void add_dice(Throws* throws, const Formula* formula, const Scope* scope) noexcept nogil:
    """Those of its dice that the scope has no value for."""
    cdef const Term* term
    cdef int index
    for index in range(formula.length):
        term = &formula.terms[index]
        if OP_ROLL <= term.op <= OP_TURNED and not scope.dice[term.who] and not throws.sides[term.who]:
            throws.sides[term.who] = term.value if term.op == OP_ROLL else CARD_SIDES
            throws.cards |= <int>(term.op == OP_TURNED) << term.who
            throws.count = min(throws.count * throws.sides[term.who], MOST_THROWS + 1)


cdef inline void add_dice_of(Throws* throws, const WrittenEffect* written, const Scope* scope) noexcept nogil:
    add_dice(throws, &written.only_if, scope)
    add_dice(throws, &written.points, scope)
    add_dice(throws, &written.count, scope)


cdef int suppose_throw(const Throws* throws, int throw, int chance, Scope* scope) noexcept nogil:
    """Puts one of the ways in the scope, and gives its part of `chance`."""
    cdef int die, sides, rest = throw, count = throws.count
    for die in range(2 * MAX_DICE if count > 1 else 0):
        sides = throws.sides[die]
        if sides and count <= MOST_THROWS:
            scope.dice[die], rest = 1 + rest % sides, rest // sides
        elif sides:  # each die steps through its faces at a pace of its own, prime to the count of 7 * 31
            scope.dice[die] = 1 + (2 * (throw * PACES[die] % count) + 1) * sides // (2 * count)
        if throws.cards >> die & 1:
            scope.dice[die] = supposed_card(scope.view, scope.dice[die] - 1)
    return (throw + 1) * chance // count - throw * chance // count


cdef int supposed_card(const View* view, int side) noexcept nogil:
    cdef const Setup* setup = view.setup
    cdef int regular = 8 * ACE, faces = CARD_SIDES * regular // setup.deck_size
    if known_top(view)[0] > UNKNOWN:
        return known_top(view)[0]
    if side < faces:
        return supposed_face(side)
    return setup.deck[regular + (2 * (side - faces) + 1) * (setup.deck_size - regular) // (2 * (CARD_SIDES - faces))]


cdef inline int supposed_face(int side) noexcept nogil:
    """Any few in a row differ in colour, and are far apart in rank."""
    return 4 * (1 + 5 * side % ACE) + side % 4


cdef inline void start_foresight(Foresight* ahead) noexcept nogil:
    wipe(ahead, sizeof(Foresight))
    ahead.moved[0] = SURE


cdef void add_late(
    Expected* expected, Scope scope, const SeatEffect* effects, int count, int chance, Foresight* ahead
) noexcept nogil:
    """Adds the late ones of these effects. Each of them, late or not, moves `ahead` on."""
    cdef Expected outcomes
    cdef Foresight before
    cdef int index, part
    scope.ahead = &before
    for index in range(count):
        if not index or not (is_composed(&effects[index]) and effects[index].manner & CONTINUES):
            before = ahead[0]
            if is_late(&effects[index]) and scope.view.setup.late_effects[effects[index].late].optional:
                memset(ahead.agreed, 0, sizeof(ahead.agreed))
        if not effects[index].live:
            continue
        if not is_late(&effects[index]):
            look_past(scope.view, &effects[index], SURE, ahead)
            continue
        outcomes.count = 0
        add_by_reply(&outcomes, expected, scope, &effects[index], chance)
        if outcomes.count and scope.view.setup.late_effects[effects[index].late].optional:
            ahead.agreed[seat_asked_about(&effects[index])] = outcomes.chances[0] * SURE // chance
        for part in range(outcomes.count):
            divide_amounts(&outcomes.effects[part], outcomes.chances[part])
            look_past(scope.view, &outcomes.effects[part], outcomes.chances[part] * SURE // chance, ahead)


cdef void add_by_reply(
    Expected* outcomes, Expected* expected, Scope scope, const SeatEffect* late, int chance
) noexcept nogil:
    """Of several seats that were asked, only the likeliest to agree is reckoned with."""
    cdef const WrittenEffect* written = scope.view.setup.late_effects[late.late]
    cdef int seat, agreed = 0, each = seat_asked_about(late)
    for seat in range(scope.view.setup.players if mentions(written, OP_TABLE_FACT, THE_AGREED) else 0):
        if seat == each or written.who < WHO_OPPONENTS:
            agreed = max(agreed, scope.ahead.agreed[seat] * chance // SURE)
    if agreed:
        scope.agreed = 1 << each
        add_outcomes(outcomes, expected, scope, late, agreed)
    scope.agreed = 0
    add_outcomes(outcomes, expected, scope, late, chance - agreed)


cdef void add_outcomes(
    Expected* outcomes, Expected* expected, Scope scope, const SeatEffect* late, int chance
) noexcept nogil:
    """To both, for each count of cards moved and each throw."""
    cdef const WrittenEffect* written = scope.view.setup.late_effects[late.late]
    cdef bint asks = mentions(written, OP_TABLE_FACT, THE_MOVED)
    cdef SeatEffect effect
    cdef Throws throws
    cdef int moved, throw, part, of_count
    start_throws(&throws)
    add_dice_of(&throws, written, &scope)
    for moved in range(MOST_MOVED + 1 if asks else 1):
        scope.moved, of_count = moved, chance * scope.ahead.moved[moved] // SURE if asks else chance
        for throw in range(throws.count if of_count else 0):
            part, effect = suppose_throw(&throws, throw, of_count, &scope), late[0]
            if not part or not work_out_late(NULL, &scope, &effect):
                continue
            part = part * chance_of_agreeing(&scope, written, &effect) // SURE if written.optional else part
            if part:
                add_expected(outcomes, &effect, 1, part)
                add_expected(expected, &effect, 1, part)


cdef void look_past(const View* view, const SeatEffect* effect, int chance, Foresight* ahead) noexcept nogil:
    """Takes in an effect that lands with this chance."""
    cdef int at_least[MOST_HELD + 2]
    cdef int moved[MOST_MOVED + 1]
    cdef SeatEffect moving = turned_round(effect, DO_TAKE) if effect.action == DO_GIVE else effect[0]
    cdef int count, earlier, exactly, mean = 0, most = chances_of_moving(view, &moving, at_least)
    if scores_at_once(effect):
        ahead.points[effect.seat] += salted_points(effect) * chance // SURE
    if effect.action == DO_PLACE:
        ahead.placed[effect.seat] += 2 * chance > SURE
        ahead.card = effect.card
    if not most:
        return
    for count in range(most + 2):
        at_least[count] = (<int64_t>at_least[count] * chance // FINELY_SURE) * (count <= most) if count else SURE
        mean += at_least[count] * (count > 0)
    wipe(moved, sizeof(moved))
    for earlier in range(MOST_MOVED + 1):
        for count in range(most + 1 if ahead.moved[earlier] else 0):
            exactly = at_least[count] - at_least[count + 1]
            moved[min(earlier + count, MOST_MOVED)] += ahead.moved[earlier] * exactly // SURE
    memcpy(ahead.moved, moved, sizeof(moved))
    if not (is_composed(&moving) and moves_cards_in_play(&moving)):
        ahead.cards[moving.seat] += mean if adds_to_hand(moving.action) else -mean
        if moving.other != NOBODY:
            ahead.cards[moving.other] += mean


cdef inline bint adds_to_hand(int action) noexcept nogil:
    return action == TAKE_CARDS or action == DO_DRAW or DO_DIG_DECK <= action <= DO_DIG_POWER_PILE


cdef int chances_of_moving(const View* view, const SeatEffect* effect, int* at_least) noexcept nogil:
    """That an effect moves at least so many cards, out of FINELY_SURE. Gives the most that it may."""
    cdef int places[MAX_IN_PLAY]
    cdef Hand found
    cdef int count, action = effect.action, most = min(effect.cards, MOST_MOVED)
    cdef int size = view.table.seats[effect.seat].size
    if action == DO_PLACE:
        most = 1
    elif action == DO_REMOVE or action == DO_TAKE and effect.sort == SORT_PLACED:
        most = list_placed(view.setup, view.table, effect, places)
    elif action == DO_DIG_DISCARDS or action == DO_DIG_POWER_PILE:
        look_at_pile(view, effect, &found)
        most = min(most, cards_of_sort(view.setup, &found, effect.sort))
    elif action == DO_DIG_DECK:
        return chances_of_finding(view, effect, min(most, effect.points), at_least)
    elif action == DO_DISCARD or action == DO_TAKE or action == DO_PASS:
        most = min(most, cards_of_sort(view.setup, view.hand, effect.sort) if effect.seat == view.seat else size)
        if effect.seat != view.seat and effect.sort > SORT_REGULAR:
            chances_of_holding(view, bit(effect.seat), effect.sort, most, at_least)
            return most
    elif not (action == TAKE_CARDS or action == DO_DRAW or action == DISCARD):
        return 0
    for count in range(most + 2):
        at_least[count] = FINELY_SURE
    return most


cdef int chances_of_finding(const View* view, const SeatEffect* effect, int most, int* at_least) noexcept nogil:
    """In the deck. Each card after the first is taken to be as hard to find."""
    cdef int card, count, copies = 0, look = min(effect.points, view.table.deck_size)
    cdef int64_t some
    for card in range(4, FIRST_KIND + view.setup.kinds):
        copies += copies_out_of_sight(view, card) if is_of_sort(view.setup, card, effect.sort) else 0
    some, at_least[0] = FINELY_SURE - chance_of_none(copies, cards_out_of_sight(view), look), FINELY_SURE
    for count in range(1, most + 2):
        at_least[count] = at_least[count - 1] * some // FINELY_SURE
    return most
