# What a play with a designed card is expected to do, and to gain. Its formulas are worked out for each guess at the
# hidden hands, and the effects that they make are averaged.

cdef enum:
    MAX_EXPECTED = 128  # effects that differ in what they do, or to whom. The last place is reused
    ON_A_PLAY = 1 << WHEN_TARGETED | 1 << WHEN_ATTACKED | 1 << WHEN_PLAYED
    RUINOUS = -200 * 500  # a gain that no error in the prices could excuse


cdef struct Expected:
    int count
    SeatEffect effects[MAX_EXPECTED]  # with their mean amounts
    int chances[MAX_EXPECTED]


cdef struct Appraisal:
    Expected before  # all that an answer finds pending
    Expected after  # the same as the answer leaves it; or an opening play's own effects
    Expected extras
    int64_t own_gain  # these are in two-hundredths of a point
    int64_t extra_gain
    int64_t gain
    int64_t patience  # the least gain for which to play it now; 0 if its verbs have no such thing


cdef inline bint needs_appraisal(const View* view, const Play* play) noexcept nogil:
    return rarely(view.setup.customized) and meets_a_design(view, play)


cdef bint meets_a_design(const View* view, const Play* play) noexcept nogil:
    return has_design(view, play) or has_more_to_it(view) or sets_off_rules(view, play)


cdef inline bint has_more_to_it(const View* view) noexcept nogil:
    """Whether an open exchange has extra effects pending, or late ones."""
    cdef const Table* table = view.table
    return table.rider_count or table.step_count and kinds_in(view, table.steps) & view.setup.late != 0


cdef inline bint sets_off_rules(const View* view, const Play* play) noexcept nogil:
    if not rarely(view.table.moments & ON_A_PLAY):
        return False
    return view.table.step_count or TRAITS[played_as(play)] & HOSTILE or has_rules(view.table, WHEN_PLAYED)


cdef void appraise(const View* view, const Play* play, int rival, Appraisal* appraisal) noexcept nogil:
    """With the names, if it needs any, that make the most of it."""
    cdef Play named
    if names_needed(view.setup, play):
        named = play[0]
        choose_names(view, &named, rival)
        play = &named
    appraise_as_named(view, play, rival, appraisal)
    appraisal.patience = patience_for(view, play, &appraisal.after, rival)


cdef int64_t patience_for(const View* view, const Play* play, const Expected* effects, int rival) noexcept nogil:
    cdef const Mode* mode = mode_of(view.setup, play.uses[0].card, play.uses[0].action)
    cdef const SeatEffect* effect
    cdef int64_t patience = kinds_in(view, play) & view.setup.counted != 0, wanted
    cdef int index
    if view.table.step_count or mode == NULL or is_eager(view, play.uses[0].card):
        return patience
    for index in range(effects.count):
        effect = &effects.effects[index]
        if is_composed(effect) and VERBS[effect.action].patience != NULL:
            wanted = VERBS[effect.action].patience(view, effect, rival)
            wanted = (wanted * effects.chances[index] + SURE - 1) // SURE
            patience = max(patience, min(wanted, 1) if is_last_chance(view, mode) else wanted)
    return patience


cdef inline bint is_last_chance(const View* view, const Mode* mode) noexcept nogil:
    """A card that is bound to some moment may not get another."""
    return is_closing(view.table) or mode.own_turn or mode.before_draw or mode.moment != DO_NOTHING


cdef int64_t some_gain(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    """The patience of a verb that often comes to nothing."""
    return 1


cdef void appraise_as_named(const View* view, const Play* play, int rival, Appraisal* appraisal) noexcept nogil:
    cdef int action = played_as(play)
    expect(view, play, appraisal)
    appraisal.extra_gain = value_of_expected(view, &appraisal.extras, rival)
    if action == ESCAPE:
        appraisal.own_gain = 200 * points_escaped(view)
    elif action == SWAP_HANDS:
        appraisal.own_gain = gain_by_hand_of(view, play.on, is_closing(view.table))
        appraisal.own_gain *= 200 + weight_of(view, play.on, rival)
    elif REJUVENATE <= action <= TIME_WARP:
        appraisal.own_gain = 200 * (gain_by_pick(view, play) + view.setup.specs[play.pick].points_in_hand)
    else:
        appraisal.own_gain = value_of_expected(view, &appraisal.after, rival)
        appraisal.own_gain -= value_of_expected(view, &appraisal.before, rival)
    if action == VOID:  # no reward outlasts the game
        appraisal.extra_gain = min(0, appraisal.extra_gain)
    appraisal.gain = appraisal.own_gain + appraisal.extra_gain


cdef int64_t gain_of(const View* view, const Play* play) noexcept nogil:
    cdef Appraisal appraisal
    appraise(view, play, leading_opponent(view), &appraisal)
    return appraisal.gain


cdef inline int64_t rank_of(const View* view, const Play* play, int64_t gain, int rival) noexcept nogil:
    """Of equal gains, the first clockwise from `rival` comes higher, so that no seat is picked on."""
    return gain * MAX_SEATS - (play.on - rival + view.setup.players) % view.setup.players


cdef int64_t value_of_expected(const View* view, const Expected* expected, int rival) noexcept nogil:
    cdef int64_t value = 0
    cdef int index
    for index in range(expected.count):
        value += value_of(view, &expected.effects[index], rival) * expected.chances[index] // SURE
    return value


cdef void expect(const View* view, const Play* play, Appraisal* appraisal) noexcept nogil:
    cdef const Table* table = view.table
    cdef SeatEffect effects[2 * MAX_EFFECTS * MAX_SEATS]
    cdef uint8_t stands[MAX_STEPS + 1]
    cdef Guess guess
    cdef Scope scope
    cdef Foresight ahead
    cdef KindSet kinds = kinds_in(view, play)
    cdef int count
    appraisal.before.count = appraisal.after.count = appraisal.extras.count = 0
    if table.step_count:
        start_scope_of_answer(&scope, view, guess.hands, play, table.pending, table.pending_count)
        memcpy(stands, table.stands, table.step_count)
        add_pending(&appraisal.before, view, table.pending, stands, SURE)
    elif played_as(play) == TIME_WARP:
        start_scope_of_warp(&scope, view, guess.hands, play)
    else:
        start_scope_of_play(&scope, view, guess.hands, play)
    start_guessing(&guess, &scope, facts_asked_by(view.setup, play) if kinds & view.setup.prying else 0)
    while next_guess(&guess, view):
        if table.step_count:
            expect_of_answer(&scope, play, stands, guess.chance, appraisal)
            continue
        count = build_effects(view, guess.hands, play, effects)
        add_expected(&appraisal.after, effects, count, guess.chance)
        if kinds & view.setup.late:
            start_foresight(&ahead)
            add_late(&appraisal.after, scope, effects, count, guess.chance, &ahead)
        if kinds & view.setup.with_extras or play.size > 1:  # a Time Warp may carry a composed answer
            add_extras(&appraisal.extras, &scope, play, guess.chance, &ahead)
    if table.moments & ON_A_PLAY:
        add_reactions(view, NULL, &appraisal.before, &appraisal.before)
        add_reactions(
            view, NULL if table.step_count else play, &appraisal.after,
            &appraisal.after if table.step_count else &appraisal.extras,
        )
    if kinds & view.setup.counted:
        add_change_in_hand(view, play, &appraisal.extras)
    take_means(&appraisal.before)
    take_means(&appraisal.after)
    take_means(&appraisal.extras)


cdef void expect_of_answer(
    Scope* scope, const Play* play, uint8_t* stands, int chance, Appraisal* appraisal
) noexcept nogil:
    """For each way that the dice of its `stop`, `scale` or `redirect` may fall."""
    cdef const View* view = scope.view
    cdef const Mode* mode = mode_of(view.setup, play.uses[0].card, play.uses[0].action)
    cdef SeatEffect effects[MAX_PENDING]
    cdef Play answer = play[0]
    cdef Foresight ahead
    cdef Throws throws
    cdef int index, throw, part
    memset(scope.dice, 0, sizeof(scope.dice))
    start_throws(&throws)
    for index in range(mode.own.count if mode != NULL else 0):
        if VERBS[mode.own.effects[index].verb].answer != NULL:
            add_dice_of(&throws, &mode.own.effects[index], scope)
    for throw in range(throws.count):
        part = suppose_throw(&throws, throw, chance, scope)
        if part:
            fix_answer(NULL, scope, &answer, answer.uses)
            foresee_answer(view, &answer, effects, stands)
            add_pending(&appraisal.after, view, effects, stands, part)
            if view.setup.late:
                start_foresight(&ahead)
            add_extras(&appraisal.extras, scope, play, part, &ahead)


cdef void add_extras(Expected* extras, Scope* scope, const Play* play, int chance, Foresight* ahead) noexcept nogil:
    """`ahead` is read only if some card of the play has a late effect."""
    cdef SeatEffect effects[2 * MAX_EFFECTS * MAX_SEATS]
    cdef int use, count
    for use in range(play.size):
        count = write_riders(scope, &play.uses[use], effects)
        add_expected(extras, effects, count, chance)
        if scope.view.setup.specs[play.uses[use].card].kind & scope.view.setup.late:
            add_late(extras, scope[0], effects, count, chance, ahead)


cdef void add_change_in_hand(const View* view, const Play* play, Expected* extras) noexcept nogil:
    """What the hand would count without these cards, as a score, by the chance that it is scored."""
    cdef const Table* table = view.table
    cdef SeatEffect effect
    cdef int goer = table.turn if table.phase == GOING_OUT else table.ended_by
    if goer == view.seat or table.seats[view.seat].escaped or table.phase > ESCAPING or played_as(play) == ESCAPE:
        return
    blank_effect(&effect, DO_SCORE, play.uses[0].card, view.seat, view.seat)
    effect.points = points_once_played(view, view.hand, view.seat, play) - own_points(view)
    add_expected(extras, &effect, 1, SURE if is_closing(table) else SURE - SURE // view.setup.players)


cdef Asked facts_asked_by(const Setup* setup, const Play* play) noexcept nogil:
    cdef Asked asked = 0
    cdef int index
    for index in range(play.size):
        asked |= facts_asked_as(setup, play.uses[index].card, play.uses[index].action)
    return asked


cdef Asked facts_asked_as(const Setup* setup, int card, int action) noexcept nogil:
    cdef const Design* design = setup.specs[card].design
    cdef const Mode* mode = mode_of(setup, card, action)
    cdef Asked asked = 0 if mode == NULL else facts_asked_in(&mode.own) | facts_asked_in(&mode.extra)
    cdef int number
    for number in range(NUMBER_PENALTY if design != NULL else 0):
        asked |= facts_asked(&design.numbers[number], WHO_EACH)
    return asked


cdef Asked facts_asked_in(const WrittenEffects* all_written) noexcept nogil:
    cdef const WrittenEffect* written
    cdef Asked asked = 0
    cdef int index
    for index in range(all_written.count):
        written = &all_written.effects[index]
        asked |= facts_asked(&written.points, written.who) | facts_asked(&written.count, written.who)
        asked |= facts_asked(&written.only_if, written.who)
    return asked


cdef inline void foresee_answer(
    const View* view, const Play* answer, SeatEffect* effects, uint8_t* stands
) noexcept nogil:
    """`stands` is written only for an answer to an answer."""
    if answer.to:
        settle(view, answer, effects, stands)
    else:
        copy_effects(effects, view.table.pending, view.table.pending_count)
        change_effects(view, answer, effects, view.table.pending_count)


cdef void add_pending(
    Expected* expected, const View* view, const SeatEffect* effects, const uint8_t* stands, int chance
) noexcept nogil:
    """The effects of an exchange, and the extra effects of its cards that have not been stopped."""
    cdef const Table* table = view.table
    cdef const Rider* rider
    cdef Foresight ahead
    cdef Scope scope
    cdef int index, made = 0, landing = 0  # a bit for each card of the opening play
    add_expected(expected, effects, table.pending_count, chance)
    if view.setup.late:
        start_foresight(&ahead)
        start_scope_once_played(&scope, view, NULL, table.steps)
        add_late(expected, scope, effects, table.pending_count, chance, &ahead)
    for index in range(table.pending_count):
        made |= 1 << effects[index].use
        landing |= <int>(effects[index].live and effects[index].action != STEAL_DISCARD) << effects[index].use
    landing |= ~made if landing else 0
    for index in range(table.rider_count):
        rider = &table.riders[index]
        if stands[rider.scope.step] if rider.scope.step else landing >> rider.effect.use & 1:
            add_expected(expected, &rider.effect, 1, chance)
            if view.setup.late:
                scope = rider.scope
                scope.view, scope.hands = view, NULL
                add_late(expected, scope, &rider.effect, 1, chance, &ahead)


cdef void add_expected(Expected* expected, const SeatEffect* effects, int count, int chance) noexcept nogil:
    """Until `take_means`, points and cards are sums, weighted by their chances. `add_late` has the late ones."""
    cdef const SeatEffect* effect
    cdef SeatEffect* mean
    cdef int index, place
    for index in range(count):
        effect, place = &effects[index], 0
        if not effect.live or is_late(effect):
            continue
        while place < expected.count and not is_same_effect(effect, &expected.effects[place]):
            place += 1
        place = min(place, MAX_EXPECTED - 1)
        mean = &expected.effects[place]
        if place == expected.count:
            mean[0] = effect[0]
            mean.points, mean.salt, mean.cards, expected.chances[place] = 0, 1, 0, 0
            expected.count += 1
        expected.chances[place] += chance
        mean.points += salted_points(effect) * chance
        mean.cards += effect.cards * chance
        if effect.scale != mean.scale:
            mean.scale += <int64_t>(effect.scale - mean.scale) * chance // expected.chances[place]


cdef inline bint is_same_effect(const SeatEffect* effect, const SeatEffect* other) noexcept nogil:
    if effect.action != other.action or effect.seat != other.seat or effect.use != other.use:
        return False
    return not is_composed(effect) or (
        effect.other == other.other and effect.sort == other.sort and not (effect.manner ^ other.manner) & ITS_WORD
    )


cdef inline void take_means(Expected* expected) noexcept nogil:
    """A score takes its chance into its points, so that 800 points one time in ten is seen as 80."""
    cdef SeatEffect* effect
    cdef int index
    for index in range(expected.count):
        effect = &expected.effects[index]
        if effect.action == DO_SCORE or expected.chances[index] == SURE:
            expected.chances[index] = SURE
            divide_amounts(effect, SURE)  # by a constant, which is far quicker
        else:
            divide_amounts(effect, expected.chances[index])


cdef inline void divide_amounts(SeatEffect* effect, int chance) noexcept nogil:
    effect.points //= chance
    effect.cards = (effect.cards + chance // 2) // chance
