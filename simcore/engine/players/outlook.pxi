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
    bint is_last_round  # whichever it is now
    uint8_t known[MOST_RULES][MAX_SEATS]  # a bit for each of the outcomes that has been worked out
    Outcome outcomes[MOST_RULES][MAX_SEATS][MAX_SEATS]  # [rule][holder][me]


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
            if rule.when == WHEN_TARGETED:
                add_parry(expected, scope, &rule.effects, part)
            count = write_effects(&rule.effects, &scope, scope.card, effects)
            add_expected(expected, effects, count, part)
            if rule.effects.any_late:
                start_foresight(&ahead)
                ahead = ahead if scope.ahead == NULL else scope.ahead[0]
                add_late(expected, scope, effects, count, part, &ahead)


cdef void add_parry(Expected* expected, Scope scope, const WrittenEffects* all_written, int chance) noexcept nogil:
    """What a rule would spare its seat of an attack, as a minus."""
    cdef SeatEffect spared
    cdef Throws throws
    cdef Play parry
    cdef int index, throw, part
    start_throws(&throws)
    for index in range(all_written.count):
        if VERBS[all_written.effects[index].verb].answer != NULL:
            add_dice_of(&throws, &all_written.effects[index], &scope)
    for throw in range(throws.count):
        part = suppose_throw(&throws, throw, chance, &scope)
        if part and fix_verbs(NULL, &scope, &parry, all_written):
            blank_effect(&spared, DO_SCORE, scope.card, scope.me, scope.me)
            spared.points = -scope.pending
            if not parry.stops and parry.moves_to == NOBODY:
                spared.points += scaled(scope.pending, parry.amount) + parry.more * (parry.adds == DO_ADD_POINTS)
            add_expected(expected, &spared, 1, part)


cdef void add_moment(Expected* expected, const View* view, Moment moment, int chance) noexcept nogil:
    cdef Scope scope
    cdef const Rule* rule = next_rule(view, NULL, &moment, &scope) if chance else NULL
    while rule != NULL:
        add_rule(expected, scope, rule, chance)
        rule = next_rule(view, NULL, &moment, &scope)


cdef inline bint moves_cards_in_play(const SeatEffect* effect) noexcept nogil:
    """Of a composed effect. Those of a rule are not valued in their turn, which would never end."""
    return DO_PLACE <= effect.action <= DO_REMOVE_ITSELF or effect.sort == SORT_PLACED


cdef void add_reactions(const View* view, const Play* play, const Expected* landing, Expected* expected) noexcept nogil:
    """What an opening play, if not NULL, would set off, and the attacks among `landing`, whose means are not taken."""
    cdef Expected reactions
    cdef Moment moment
    cdef const SeatEffect* effect
    cdef uint64_t victims = 0
    cdef int seat, index, chance
    reactions.count = 0
    for index in range(landing.count):
        victims |= bits_if(bit(landing.effects[index].seat), is_attack(&landing.effects[index]))
    while victims:
        seat = pop_bit(&victims)
        moment, chance = moment_of(WHEN_ATTACKED, seat), 0
        for index in range(landing.count):
            effect = &landing.effects[index]
            if effect.seat == seat and is_attack(effect):
                moment.attacker, chance = effect.sender, max(chance, min(landing.chances[index], SURE))
                moment.pending += max(0, effect.points) * scores_at_once(effect) // SURE
                moment.subject = effect.card
        add_moment(&reactions, view, moment, chance)
        moment.when, moment.pending = WHEN_TARGETED, moment.pending or USUAL_ATTACK
        add_moment(&reactions, view, moment, chance)
    if play != NULL:
        moment = moment_of(WHEN_PLAYED, play.seat)
        moment.subject = play.uses[0].card
        add_moment(&reactions, view, moment, SURE)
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
    wipe(&walk, <char*>&walk.outcomes - <char*>&walk)
    walk.view, walk.design, walk.placed, walk.lies[placed.seat] = view, design, placed[0], SURE
    index = find_placed(table, placed.serial)
    walk.lies_now = NOBODY if index == NOBODY else table.placed[index].seat
    laps += AGEING_LAPS if laps and design.ages else 0
    if not laps:
        walk_through(&walk, WHEN_ALWAYS, seat, SURE)
        walk_to_the_end(&walk, seat if table.phase == GOING_OUT else NOBODY, SURE)
    for left in range(laps * players, 0, -1):
        if left < laps * players or not in_turn(table, seat):
            walk_through(&walk, WHEN_TURN_START, seat, SURE)
        walk_through_turn(&walk, seat)
        if not table.seats[seat].down:
            walk_through(&walk, WHEN_SET_DOWN, seat, SURE // (TURNS_LEFT + 1))
        if left <= LAST_LAPS * players:
            walk_to_the_end(&walk, seat, SURE // left)
        if design.ages and is_likeliest_holder(&walk, seat):
            walk.placed.turns += 1
            memset(walk.known, 0, sizeof(walk.known))
        walk_through(&walk, WHEN_DISCARDED, seat, SURE)
        walk_through(&walk, WHEN_TURN_END, seat, SURE)
        seat = table.next_seat[seat]
    if placed.stays and not is_last_round(view):
        memset(walk.known, 0, sizeof(walk.known))
        memset(walk.lies, 0, sizeof(walk.lies))
        walk.is_last_round, walk.lies[placed.seat] = True, SURE
        for seat in range(players):
            walk_through(&walk, WHEN_ROUND_START, seat, SURE)
        walk_to_the_end(&walk, NOBODY, SURE)
    for seat in range(players):
        harms.on[seat] += walk.harms[seat] // SURE


cdef void walk_through_turn(Walk* walk, int seat) noexcept nogil:
    """With the rough chance of each thing that may happen in one."""
    walk_through(walk, WHEN_ALWAYS, seat, SURE)
    walk_through(walk, WHEN_TARGETED, seat, ATTACKED_IN_A_LAP)
    walk_through(walk, WHEN_ATTACKED, seat, ATTACKED_IN_A_LAP)
    walk_through(walk, WHEN_PLAYED, seat, SURE)
    walk_through(walk, WHEN_PICKED_UP, seat, SURE // 4)
    walk_through(walk, WHEN_MELDED, seat, SURE // 3)
    walk_through(walk, WHEN_LAID_OFF, seat, SURE if walk.view.table.seats[seat].down else SURE // 3)


cdef void add_influence(const View* view, const Placed* placed, Harms* harms) noexcept nogil:
    """Adds what a card changes in the other rules of the round's end, by being counted where it lies.

    One that has yet to be played shares the credit with the copies in the hand, which would follow it.
    """
    cdef Moment moment
    cdef Expected expected
    cdef Foresight ahead
    cdef Outcome outcome
    cdef Scope scope
    cdef const Rule* rule
    cdef int seat, way, index = find_placed(view.table, placed.serial)
    cdef int copies = 1 if index != NOBODY else max(1, view.hand.count[placed.card])
    for way in range(2 if has_rules(view.table, WHEN_ROUND_END) else 0):
        start_walking(&ahead, placed.card, NOBODY if index == NOBODY else view.table.placed[index].seat)
        ahead.placed[placed.seat] += way * copies
        moment, expected.count, ahead.is_last_round = moment_of(WHEN_ROUND_END, view.table.first_seat), 0, placed.stays
        rule = next_rule(view, NULL, &moment, &scope)
        while rule != NULL:
            scope.ahead = &ahead
            if scope.card == NO_CARD or scope.serial != placed.serial:
                add_rule(&expected, scope, rule, SURE)
            rule = next_rule(view, NULL, &moment, &scope)
        sum_up(view, &expected, &outcome)
        for seat in range(view.setup.players):
            harms.on[seat] += (2 * way - 1) * outcome.harms[seat] // (SURE * copies)


cdef inline void start_walking(Foresight* ahead, int card, int lies_now) noexcept nogil:
    """With the card lifted from where it lies now, if anywhere."""
    start_foresight(ahead)
    ahead.is_walking, ahead.card = True, card
    if lies_now != NOBODY:
        ahead.placed[lies_now] -= 1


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
        outcome = &walk.outcomes[index][holder][me]
        if not walk.known[index][holder] >> me & 1:
            find_outcome(walk, index, holder, me)
        walk.lies[holder] -= runs * outcome.leaves // SURE
        for seat in range(players):
            walk.harms[seat] += outcome.harms[seat] * runs // SURE
            walk.lies[seat] += runs * outcome.moves_to[seat] // SURE


cdef void find_outcome(Walk* walk, int index, int holder, int me) noexcept nogil:
    cdef const View* view = walk.view
    cdef const Rule* rule = &walk.design.rules[index]
    cdef Moment moment = moment_of(rule.when, me)
    cdef Expected expected
    cdef Foresight ahead
    cdef Scope scope
    cdef int side, sides = ACE if rule.when >= WHEN_PICKED_UP and rule.when <= WHEN_DISCARDED else 1
    walk.known[index][holder] |= 1 << me
    moment.attacker = leading_opponent(view) if me == view.seat else view.table.next_seat[me]
    moment.pending, walk.placed.seat = USUAL_ATTACK, holder
    moment.subject, moment.laid, moment.laid_points = walk.design.awaited or FIRST_POWER, MELD_SIZE, 10 * MELD_SIZE
    start_scope_of_rule(&scope, view, NULL, &moment)
    enter_card(&scope, &walk.placed, me)
    start_walking(&ahead, walk.placed.card, walk.lies_now)
    ahead.placed[holder] += 1
    scope.ahead, expected.count, ahead.is_last_round = &ahead, 0, walk.is_last_round
    for side in range(0 if rule.once and has_older_copy(view.table, &walk.placed, rule.anyone) else sides):
        scope.subject = supposed_face(side) if sides > 1 else scope.subject
        add_rule(&expected, scope, rule, SURE // sides)
    sum_up(view, &expected, &walk.outcomes[index][holder][me])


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
    for index in range(list_likely_placed(view, effect, places)):
        placed = view.table.placed[places[index]]
        placed.seat = holder
        add_outlook(view, &placed, laps_left(view), &harms)
        add_influence(view, &placed, &harms)
    return harms


cdef void add_cards_in_play(const View* view, bint closing, int64_t* totals) noexcept nogil:
    """To a forecast of the totals. As with Afflictions, what is still to come counts half."""
    cdef Harms harms = no_harms()
    cdef int index, seat
    for index in range(view.table.placed_count):
        add_outlook(view, &view.table.placed[index], 0 if closing else TURNS_LEFT, &harms)
    for seat in range(view.setup.players):
        totals[seat] += harms.on[seat] // (1 if closing else 2)
