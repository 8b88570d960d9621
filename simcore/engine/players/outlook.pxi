# What a bot expects of the rules that run by themselves. It follows a card in play through the turns that seem to
# be left, with the chance that it lies before each seat, and takes the rest of the table as it now is.

cdef enum:
    ATTACKED_IN_A_LAP = SURE * 2 // 3  # the chance, for one seat
    USUAL_ATTACK = 200  # points
    LAST_LAPS = 2  # of those that seem to be left, the round may end in any turn of so many


# For each seat, in points.
cdef struct Harms:
    int64_t on[MAX_SEATS]


cdef struct Walk:
    const View* view
    Placed placed
    int lies_now  # before this seat; or NOBODY, if it has yet to be played
    int lies[MAX_SEATS]  # the chance that it is before each seat, in a round that goes on
    int64_t harms[MAX_SEATS]  # times SURE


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
    memset(&walk, 0, sizeof(Walk))
    walk.view, walk.placed, walk.lies[placed.seat] = view, placed[0], SURE
    index = find_placed(table, placed.serial)
    walk.lies_now = NOBODY if index == NOBODY else table.placed[index].seat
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
        walk_through(&walk, WHEN_TURN_END, seat, SURE)
        seat = table.next_seat[seat]
    for seat in range(players):
        harms.on[seat] += walk.harms[seat] // SURE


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


cdef void walk_through(Walk* walk, int when, int seat, int chance) noexcept nogil:
    """A moment of this seat's, which comes with this chance."""
    cdef const View* view = walk.view
    cdef const Design* design = view.setup.specs[walk.placed.card].design
    cdef int lies[MAX_SEATS]
    cdef Moment moment
    cdef Scope scope
    cdef int index, holder
    if not design.moments >> when & 1:
        return
    moment = moment_of(when, seat)
    moment.attacker = leading_opponent(view) if seat == view.seat else view.table.next_seat[seat]
    moment.pending = USUAL_ATTACK
    scope = scope_of_rule(view, NULL, &moment)
    for index in range(design.rule_count):
        memcpy(lies, walk.lies, sizeof(lies))
        for holder in range(view.setup.players if design.rules[index].when == when else 0):
            if lies[holder] > 0 and (design.rules[index].anyone or holder == seat):
                walk.placed.seat = holder
                enter_card(&scope, &walk.placed, seat)
                walk_rule(walk, scope, &design.rules[index], lies[holder] * chance // SURE)


cdef void walk_rule(Walk* walk, Scope scope, const Rule* rule, int chance) noexcept nogil:
    cdef Expected expected
    cdef SeatEffect* effect
    cdef int64_t harm
    cdef Foresight ahead
    cdef int index, leaving
    start_foresight(&ahead)
    ahead.placed[scope.holder] += 1
    if walk.lies_now != NOBODY:
        ahead.placed[walk.lies_now] -= 1
    scope.ahead, expected.count = &ahead, 0
    add_rule(&expected, scope, rule, chance)
    for index in range(expected.count):
        effect = &expected.effects[index]
        if effect.action == DO_PLACE or effect.action == DO_REMOVE_ITSELF:
            leaving = min(expected.chances[index], chance)
            chance -= leaving
            walk.lies[scope.holder] -= leaving
            walk.lies[effect.seat] += leaving * (effect.action == DO_PLACE)
        elif not moves_cards_in_play(effect):
            divide_amounts(effect, expected.chances[index])
            harm = effect.points if effect.action == DO_SCORE else capped(harm_of_verb(walk.view, effect))
            walk.harms[effect.seat] += harm * expected.chances[index]
            if effect.other != NOBODY:
                walk.harms[effect.other] -= harm * expected.chances[index]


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


cdef Harms harms_of_all_in_play(const View* view, int laps) noexcept nogil:
    cdef Harms harms = no_harms()
    cdef int index
    for index in range(view.table.placed_count):
        add_outlook(view, &view.table.placed[index], laps, &harms)
    return harms
