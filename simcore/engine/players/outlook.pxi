# What a bot expects of the rules that run by themselves. It follows a card in play through the turns that seem to
# be left, with the chance that it lies before each seat, and takes the rest of the table as it now is.

cdef enum:
    ATTACKED_IN_A_LAP = SURE * 2 // 3  # the chance, for one seat
    USUAL_ATTACK = 200  # points
    AGEING_LAPS = 2  # more, for a card that may only be waiting for its time
    LAST_LAPS = 2  # of those that seem to be left, the round may end in any turn of so many


# For each seat, in points.
cdef struct Harms:
    int64_t on[MAX_SEATS]


# What one run of a card's rule comes to.
cdef struct Outcome:
    int64_t harms[MAX_SEATS]  # times SURE
    int moves_to[MAX_SEATS]  # chances
    int leaves  # the chance that it is moved or removed


cdef struct Walk:
    const View* view
    const Design* design
    Placed placed
    int lies_now  # before this seat; or NOBODY, if it has yet to be played
    int lies[MAX_SEATS]  # the chance that it is before each seat, in a round that goes on
    int64_t harms[MAX_SEATS]  # times SURE
    uint8_t known[MAX_RULES_IN_PLAY][MAX_SEATS]  # a bit for each of the outcomes that has been worked out
    Outcome outcomes[MAX_RULES_IN_PLAY][MAX_SEATS][MAX_SEATS]  # [rule][holder][me]


cdef inline Harms no_harms() noexcept nogil:
    cdef Harms harms
    memset(&harms, 0, sizeof(Harms))
    return harms


cdef inline int laps_left(const View* view) noexcept nogil:
    return min(turns_left(view.table), LAST_LAPS if is_threatened(view) else TURNS_LEFT)


cdef int64_t value_of_harms(const View* view, Harms harms, int left_out, int rival) noexcept nogil:
    cdef int64_t value = 0
    cdef int seat
    for seat in range(view.setup.players):
        value += capped(harms.on[seat]) * weight_of(view, seat, rival) * (seat != left_out)
    return value


cdef void add_rule(Expected* expected, Scope scope, const Rule* rule, int chance) noexcept nogil:
    """What one run of a rule would do."""
    cdef SeatEffect effects[MAX_EFFECTS * MAX_SEATS]
    cdef Foresight ahead
    cdef Throws throws
    cdef int throw, part, count
    start_throws(&throws)
    add_dice(&throws, &rule.only_if, &scope)
    for throw in range(throws.count):
        part = suppose_throw(&throws, throw, chance, &scope)
        if part and holds(&rule.only_if, &scope):
            count = write_effects(&rule.effects, &scope, scope.card, effects)
            add_expected(expected, effects, count, part)
            if rule.effects.any_late:
                start_foresight(&ahead)
                ahead = ahead if scope.ahead == NULL else scope.ahead[0]
                add_late(expected, scope, effects, count, part, &ahead)


cdef inline bint moves_cards_in_play(const SeatEffect* effect) noexcept nogil:
    """Of a composed effect. Those of a rule are not valued in their turn, which would never end."""
    return DO_PLACE <= effect.action <= DO_REMOVE_ITSELF or effect.sort == SORT_PLACED


cdef void add_reactions(const View* view, const Expected* landing, Expected* expected) noexcept nogil:
    """What the attacks among `landing`, whose means are yet to be taken, would set off."""
    cdef Expected reactions
    cdef Moment moment
    cdef Scope scope
    cdef const Rule* rule
    cdef const SeatEffect* effect
    cdef int seat, index, chance
    reactions.count = 0
    for seat in range(view.setup.players):
        moment, chance = moment_of(WHEN_ATTACKED, seat), 0
        for index in range(landing.count):
            effect = &landing.effects[index]
            if effect.seat == seat and is_attack(effect):
                moment.attacker, chance = effect.sender, max(chance, min(landing.chances[index], SURE))
                moment.pending += max(0, effect.points) * scores_at_once(effect) // SURE
        rule = next_rule(view, NULL, &moment, &scope) if chance else NULL
        while rule != NULL:
            add_rule(&reactions, scope, rule, chance)
            rule = next_rule(view, NULL, &moment, &scope)
    for index in range(reactions.count):
        if not moves_cards_in_play(&reactions.effects[index]):
            divide_amounts(&reactions.effects[index], reactions.chances[index])
            add_expected(expected, &reactions.effects[index], 1, reactions.chances[index])


cdef void add_outlook(const View* view, const Placed* placed, int laps, Harms* harms) noexcept nogil:
    """Adds what a card has yet to cost each seat, if at most so many laps are left."""
    cdef const Table* table = view.table
    cdef const Design* design = view.setup.specs[placed.card].design
    cdef Walk walk
    cdef int seat = table.turn, index, left, players = view.setup.players
    if design == NULL or not design.rule_count or table.phase == SCORED_OUT:
        return
    memset(&walk, 0, <char*>&walk.outcomes - <char*>&walk)
    walk.view, walk.design, walk.placed, walk.lies[placed.seat] = view, design, placed[0], SURE
    index = find_placed(table, placed.serial)
    walk.lies_now = NOBODY if index == NOBODY else table.placed[index].seat
    laps += AGEING_LAPS if laps and design.ages else 0
    if not laps:
        walk_to_the_end(&walk, seat if table.phase == GOING_OUT else NOBODY, SURE)
    for left in range(laps * players, 0, -1):
        if left < laps * players or not in_turn(table, seat):
            walk_through(&walk, WHEN_TURN_START, seat, SURE)
        walk_through(&walk, WHEN_ATTACKED, seat, ATTACKED_IN_A_LAP)
        if not table.seats[seat].down:
            walk_through(&walk, WHEN_SET_DOWN, seat, SURE // (TURNS_LEFT + 1))
        if left <= LAST_LAPS * players:
            walk_to_the_end(&walk, seat, SURE // left)
        if design.ages and is_likeliest_holder(&walk, seat):
            walk.placed.turns += 1
            memset(walk.known, 0, sizeof(walk.known))
        walk_through(&walk, WHEN_TURN_END, seat, SURE)
        seat = table.next_seat[seat]
    for seat in range(players):
        harms.on[seat] += walk.harms[seat] // SURE


cdef bint is_likeliest_holder(const Walk* walk, int seat) noexcept nogil:
    cdef int other
    for other in range(walk.view.setup.players):
        if walk.lies[other] > walk.lies[seat]:
            return False
    return True


cdef void walk_to_the_end(Walk* walk, int goer, int chance) noexcept nogil:
    """With this chance the round ends here."""
    cdef int goes_on[MAX_SEATS]
    cdef int seat, players = walk.view.setup.players
    for seat in range(players):
        goes_on[seat] = walk.lies[seat] * (SURE - chance) // SURE
        walk.lies[seat] -= goes_on[seat]
    if goer != NOBODY:
        walk_through(walk, WHEN_GOING_OUT, goer, SURE)
    for seat in range(players):
        walk_through(walk, WHEN_ROUND_END, seat, SURE)
    memcpy(walk.lies, goes_on, players * sizeof(int))


cdef inline void walk_through(Walk* walk, int when, int seat, int chance) noexcept nogil:
    """A moment of this seat's, which comes with this chance."""
    cdef int index
    for index in range(walk.design.rule_count if walk.design.moments >> when & 1 else 0):
        if walk.design.rules[index].when == when and (walk.design.rules[index].anyone or walk.lies[seat] > 0):
            walk_rule(walk, index, seat, chance)


cdef void walk_rule(Walk* walk, int index, int me, int chance) noexcept nogil:
    cdef const Outcome* outcome
    cdef int lies[MAX_SEATS]
    cdef int holder, seat, runs, players = walk.view.setup.players
    memcpy(lies, walk.lies, sizeof(lies))
    for holder in range(players):
        runs = lies[holder] * chance // SURE if walk.design.rules[index].anyone or holder == me else 0
        if runs <= 0:
            continue
        outcome = outcome_of(walk, index, holder, me)
        walk.lies[holder] -= runs * outcome.leaves // SURE
        for seat in range(players):
            walk.harms[seat] += outcome.harms[seat] * runs // SURE
            walk.lies[seat] += runs * outcome.moves_to[seat] // SURE


cdef const Outcome* outcome_of(Walk* walk, int index, int holder, int me) noexcept nogil:
    cdef const View* view = walk.view
    cdef const Rule* rule = &walk.design.rules[index]
    cdef Outcome* outcome = &walk.outcomes[index][holder][me]
    cdef Moment moment = moment_of(rule.when, me)
    cdef Expected expected
    cdef Foresight ahead
    cdef Scope scope
    if walk.known[index][holder] >> me & 1:
        return outcome
    walk.known[index][holder] |= 1 << me
    moment.attacker = leading_opponent(view) if me == view.seat else view.table.next_seat[me]
    moment.pending, walk.placed.seat = USUAL_ATTACK, holder
    scope = scope_of_rule(view, NULL, &moment)
    enter_card(&scope, &walk.placed, me)
    start_foresight(&ahead)
    ahead.placed[holder] += 1
    if walk.lies_now != NOBODY:
        ahead.placed[walk.lies_now] -= 1
    scope.ahead, expected.count = &ahead, 0
    add_rule(&expected, scope, rule, SURE)
    sum_up(view, &expected, outcome)
    return outcome


cdef void sum_up(const View* view, Expected* expected, Outcome* outcome) noexcept nogil:
    cdef SeatEffect* effect
    cdef int64_t harm
    cdef int index, leaving
    memset(outcome, 0, sizeof(Outcome))
    for index in range(expected.count):
        effect = &expected.effects[index]
        if effect.action == DO_PLACE or effect.action == DO_REMOVE_ITSELF:
            leaving = min(expected.chances[index], SURE - outcome.leaves)
            outcome.leaves += leaving
            outcome.moves_to[effect.seat] += leaving * (effect.action == DO_PLACE)
        elif not moves_cards_in_play(effect):
            divide_amounts(effect, expected.chances[index])
            harm = effect.points if effect.action == DO_SCORE else capped(harm_of_verb(view, effect))
            outcome.harms[effect.seat] += harm * expected.chances[index]
            if effect.other != NOBODY:
                outcome.harms[effect.other] -= harm * expected.chances[index]


cdef Harms harms_of_cards_in_play(const View* view, const SeatEffect* effect, int holder) noexcept nogil:
    """Of those that a `remove` or a `take` reaches, if they lay before `holder`."""
    cdef int places[MAX_IN_PLAY]
    cdef Harms harms = no_harms()
    cdef Placed placed
    cdef int index
    for index in range(list_placed(view.setup, view.table, effect, places)):
        placed = view.table.placed[places[index]]
        placed.seat = holder
        add_outlook(view, &placed, laps_left(view), &harms)
    return harms


cdef void add_cards_in_play(const View* view, bint closing, int64_t* totals) noexcept nogil:
    """To a forecast of the totals. As with Afflictions, what is still to come counts half."""
    cdef Harms harms = no_harms()
    cdef int index, seat
    for index in range(view.table.placed_count):
        add_outlook(view, &view.table.placed[index], 0 if closing else TURNS_LEFT, &harms)
    for seat in range(view.setup.players):
        totals[seat] += harms.on[seat] // (1 if closing else 2)
