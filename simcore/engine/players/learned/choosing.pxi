# How a learned seat chooses: each option is scored by what it does and by its cards' names, and passing
# scores zero. In play the best is taken; in training, one is drawn by its odds.

cdef enum:
    HOLDS_SET_DOWN, HOLDS_GOING_OUT, PICKS_UP_WANTED, PICKS_UP_JOKER, PICKS_UP_PLAYABLE, RUMMY_QUESTIONS

cdef enum:
    IN_POINTS, BY_SWAP, IN_KIND  # how an effect harms

cdef enum:
    MOST_TERMS = 2 * MAX_PENDING + MAX_USES  # of one option
    LONGEST_WAIT = 6  # turns in a round for which it may hold back a laying
    MOST_MET = 999  # points by one verb in its training; it has no weights for more
    CLEAR_GAIN = TURN_PRICE // 4  # by a verb that has its own patience, which it never met in training


cdef struct MoveList:
    Options options
    Features features  # of the first `features.options` of them
    int decisive  # the option with the best reward that is beyond doubt, or NOBODY
    int64_t decisive_rank


cdef inline bint decide_as_learned(
    const View* view, Trajectory* trajectory, Decision* decision, int question
) noexcept nogil:
    if question <= WHICH_ANSWER:
        return choose_as_learned(view, trajectory, &decision.play)
    if question == TAKE_THE_DISCARD:
        return learned_pickup(view, trajectory)
    if not decide_as_planned(view, decision, question):
        return False
    if question == WHICH_LAYING and holds_back(view, trajectory, decision.laying):
        decision.detail = 1
        return False
    return True


cdef bint choose_as_learned(const View* view, Trajectory* trajectory, Play* play) noexcept nogil:
    """An opening play or an answer; False to pass."""
    cdef KindSet cards = not_held_back(view, view.hand.ready & view.policy.usable)
    cdef MoveList moves
    cdef const Play* best
    cdef int chosen, action
    start_features(&moves.features)
    moves.decisive, moves.decisive_rank = NOBODY, 0
    if view.table.step_count:
        list_answers(view, cards & answers_to_consider(view), &moves.options)
        write_listed(view, &moves)
    else:
        write_openings(view, cards, &moves)
    chosen = moves.decisive
    if chosen == NOBODY and moves.features.options:
        chosen = choose_by_scores(view, trajectory, &moves.features)
    elif chosen != NOBODY and trajectory != NULL:
        note_decisive_play(trajectory, &moves.features, view.seat, chosen)
    if chosen == NOBODY:
        return False
    best = &moves.options.plays[chosen]
    if best.size:
        copy_play(play, best)
    else:  # `write_lone_card` noted only its card and its seat
        action = best.uses[0].action
        start_play(view, play, best.uses[0].card, action, best.on if TRAITS[action] & TARGETED else NOBODY)
    return True


cdef inline bint can_add_option(const Features* features) noexcept nogil:
    return features.options < MAX_OPTIONS - MAX_SEATS and features.term_count <= SCORE_TERMS - MOST_TERMS


cdef inline void write_listed(const View* view, MoveList* moves) noexcept nogil:
    """Writes the options that have no features yet, and drops those that are of no use."""
    cdef Features* features = &moves.features
    cdef const Play* play
    cdef int index
    for index in range(features.options, moves.options.count):
        play = &moves.options.plays[index]
        if not can_add_option(features):
            break
        if needs_appraisal(view, play):
            if not write_appraised(view, play, moves):
                continue
        elif view.table.step_count:
            write_answer(view, play, features)
        elif is_useful(view, play):
            write_play(view, play, features)
        else:
            continue
        if index != features.options:
            moves.options.plays[features.options] = play[0]
        features.options += 1
    moves.options.count = features.options


cdef inline bint is_useful(const View* view, const Play* play) noexcept nogil:
    if play.uses[0].action == MUTATE:
        return not view.table.mutations and mutation_helps(view)
    return not is_pointless(view, play)


cdef inline int harm_class(const View* view, const SeatEffect* effect) noexcept nogil:
    """Its place among the rows for harms."""
    cdef int sort = IN_POINTS if scores_at_once(effect) else BY_SWAP if slot_of(effect) == SWAP_SCORES else IN_KIND
    return (sort * 2 + <int>(effect.seat == view.seat)) * GRADES + grade_of(harm_of(view, effect))


cdef inline ScoreTerm* write_effect_term(
    const View* view, const SeatEffect* effect, bint pending, int scale, Features* features
) noexcept nogil:
    cdef int row = slot_of(effect) * 2 + <int>(effect.seat == view.seat), harm = harm_class(view, effect)
    if pending:
        return add_term(features, effect.seat, scale, PENDING_ROWS + row, PENDING_HARM_ROWS + harm)
    return add_term(features, effect.seat, scale, OPENING_ROWS + row, OPENING_HARM_ROWS + harm)


cdef inline void write_play(const View* view, const Play* play, Features* features) noexcept nogil:
    cdef SeatEffect effects[MAX_PENDING]
    cdef ScoreTerm* first = &features.terms[features.term_count]
    cdef int index
    if rarely(REJUVENATE <= played_as(play) <= TIME_WARP):
        write_pick(view, play, features)
    else:
        for index in range(foresee(view, play, effects)):
            write_effect_term(view, &effects[index], False, UNIT, features)
    first.rows[2], first.rows[3] = card_row(play.uses[0].card, AS_OPENING), SPENDING_ROWS
    write_companions(view, play, features)


cdef inline ScoreTerm* write_pick(const View* view, const Play* play, Features* features) noexcept nogil:
    """Gives its first term."""
    cdef int row = OPENING_ROWS + played_as(play) * 2 + 1
    cdef int harm = (IN_KIND * 2 + 1) * GRADES + grade_of(-gain_by_pick(view, play))
    cdef ScoreTerm* first = add_term(features, view.seat, UNIT, row, OPENING_HARM_ROWS + harm)
    if play.pick != NO_CARD:
        add_term(features, view.seat, UNIT, card_row(play.pick, AS_PICK), NO_ROW)
    return first


cdef inline void write_companions(const View* view, const Play* play, Features* features) noexcept nogil:
    """The cards that are spent beside the first."""
    cdef int index
    for index in range(1, play.size):
        add_term(features, view.seat, UNIT, USE_ROWS + slot_of_use(&play.uses[index]) * 2 + 1, NO_ROW)


cdef bint write_appraised(const View* view, const Play* play, MoveList* moves) noexcept nogil:
    """False for a ruinous play, or one made too soon. Neither that nor a gain beyond doubt is left to the weights."""
    cdef Features* features = &moves.features
    cdef Appraisal appraisal
    cdef int seat, doubt, card = play.uses[0].card, leader = leading_opponent(view)
    cdef int64_t reward, rank
    appraise(view, play, leader, &appraisal)
    if appraisal.gain < RUINOUS or appraisal.extra_gain <= 0 and not is_useful(view, play):
        return False
    if appraisal.patience and appraisal.gain < appraisal.patience:
        return False
    if appraisal.gain <= 0 and view.setup.specs[card].kind & view.setup.chancy and not view.table.step_count:
        return False
    reward, rank = min(appraisal.extra_gain, appraisal.gain), rank_of(view, play, appraisal.gain, leader)
    if view.table.step_count or view.setup.specs[card].kind & view.setup.composed & ~view.setup.swappers:
        reward = appraisal.gain  # that of a swap or a printed action is left to wait for its moment
    doubt = CLEAR_GAIN if appraisal.patience and not view.table.step_count else MOST_MET
    if reward > 200 * doubt and rank > moves.decisive_rank:
        moves.decisive, moves.decisive_rank = features.options, rank
    if view.table.step_count:
        write_cost(view, play, features)
        write_expected(view, &appraisal.before, -UNIT, view.table.step_count, features)
    else:
        seat = appraisal.after.effects[0].seat if appraisal.after.count else view.seat
        add_term(features, seat, UNIT, card_row(card, AS_OPENING), SPENDING_ROWS)
        write_companions(view, play, features)
    if REJUVENATE <= played_as(play) <= TIME_WARP:
        write_pick(view, play, features)
    else:
        write_expected(view, &appraisal.after, UNIT, view.table.step_count, features)
    write_expected(view, &appraisal.extras, UNIT, False, features)
    return True


cdef void write_expected(
    const View* view, const Expected* expected, int scale, bint pending, Features* features
) noexcept nogil:
    cdef SeatEffect effect
    cdef int index
    for index in range(expected.count):
        effect = expected.effects[index]
        if effect.action == DO_SCORE:
            effect.points = within(effect.points, -MOST_MET, MOST_MET)
        if (effect.action != DO_NOTHING or expected.count == 1) and not effect.shielded >> view.seat & 1:
            write_effect_term(view, &effect, pending, scale * expected.chances[index] // SURE, features)


cdef inline void write_answer(const View* view, const Play* answer, Features* features) noexcept nogil:
    """What it costs, and each effect that it changes: the new counted for, and the old against."""
    cdef const SeatEffect* before = view.table.pending
    cdef SeatEffect after[MAX_PENDING]
    cdef uint8_t stands[MAX_STEPS + 1]
    cdef int index
    write_cost(view, answer, features)
    foresee_answer(view, answer, after, stands)
    for index in range(view.table.pending_count):
        if not lands_alike(&before[index], &after[index]):
            write_pending(view, &before[index], -UNIT, features)
            write_pending(view, &after[index], UNIT, features)


cdef inline void write_cost(const View* view, const Play* answer, Features* features) noexcept nogil:
    cdef ScoreTerm* cost = add_term(
        features, view.seat, UNIT, USE_ROWS + slot_of_use(answer.uses) * 2, card_row(answer.uses[0].card, AS_ANSWER)
    )
    cost.rows[2] = SPENDING_ROWS + 1
    write_companions(view, answer, features)


cdef inline bint lands_alike(const SeatEffect* effect, const SeatEffect* other) noexcept nogil:
    return (
        effect.live == other.live and effect.seat == other.seat and effect.action == other.action
        and effect.points == other.points and effect.salt == other.salt and effect.cards == other.cards
        and effect.shielded == other.shielded and effect.scale == other.scale
    )


cdef inline void write_pending(
    const View* view, const SeatEffect* effect, int scale, Features* features
) noexcept nogil:
    if effect.live and not effect.shielded >> view.seat & 1:
        write_effect_term(view, effect, True, scale, features)


cdef bint learned_pickup(const View* view, Trajectory* trajectory) noexcept nogil:
    """The top discard, or a card from the deck, which may be a Power Card?"""
    cdef int card = top_discard(view.table), sort = PICKS_UP_WANTED
    if rarely(known_top(view)[0] > UNKNOWN):
        return prefers_discard(view, card)
    if not wants_card(view, card) or refuse_pickup(view):
        return False
    if card == JOKER:
        sort = PICKS_UP_JOKER
    elif view.table.seats[view.seat].down and view.setup.specs[card].face & view.table.melds.plays:
        sort = PICKS_UP_PLAYABLE
    return says_yes(view, trajectory, sort)


cdef bint holds_back(const View* view, Trajectory* trajectory, const Laying* laying) noexcept nogil:
    """Whether to put off a laying that would set down or go out."""
    cdef const Seat* seat = &view.table.seats[view.seat]
    if seat.waited >= LONGEST_WAIT or view.table.zombifying or view.table.mutations or view.hand.junk <= 1:
        return False
    if view.hand.junk - laying.count <= 1 and not is_too_early(view):
        return says_yes(view, trajectory, HOLDS_GOING_OUT)
    return not seat.down and says_yes(view, trajectory, HOLDS_SET_DOWN)


cdef bint says_yes(const View* view, Trajectory* trajectory, int question) noexcept nogil:
    cdef int family = RUMMY_QUESTIONS + <int>(question > HOLDS_GOING_OUT)
    cdef Features features
    start_features(&features)
    add_term(&features, view.seat, UNIT, RUMMY_ROWS + question, RUMMY_ROWS + family)
    features.options = 1
    return choose_by_scores(view, trajectory, &features) == 0


cdef inline int choose_by_scores(const View* view, Trajectory* trajectory, Features* features) noexcept nogil:
    """The place of an option, or NOBODY to pass."""
    cdef int64_t scores[MAX_OPTIONS + 1]
    cdef int64_t most = 0
    cdef int index, best = NOBODY
    write_state(view, features)
    if rarely(trajectory != NULL) and trajectory.learners >> view.seat & 1:
        return sample_option(trajectory, features, view.seat)
    score_options(view.policy.weights, features, scores)
    for index in range(features.options):
        if scores[index] > most:
            most, best = scores[index], index
    return best


cdef KindSet learned_wakes(const Setup* setup, int window, bint own) noexcept:
    """The cards that it thinks about in a window. More of them cost time, and were not seen to win more."""
    cdef uint64_t lasting = actions_with(AFFLICTION) | bit(PUG) | bit(CHICKEN) | bit(FRENZY)
    cdef uint64_t idle = bit(AFFLICT) | bit(REAP) | bit(FRENZY) | bit(IMMUNITY) | bit(CURE_DEATH)
    cdef uint64_t for_a_moment = bit(DISCARD) | bit(ESCAPE) | bit(STEAL_JOKER) | bit(LAST_CHANCE)
    if window == DEALT:
        return kinds_acting(setup, lasting | bit(SWAP_HANDS)) | setup.enders | setup.composed
    if window == TURN_OVER and not own:
        return setup.acting_as[<int>STEAL_TURN]
    if window == PLAYING and own:
        return kinds_acting(setup, OPENING_ACTIONS & ~for_a_moment)
    if window == JOKER_SHOWN and not own:
        return setup.acting_as[<int>STEAL_JOKER]
    if window == SETTING_DOWN and not own:
        return setup.acting_as[<int>ANNIHILATE] | setup.enders | setup.composed
    if window == SHEDDING and own:
        return kinds_acting(setup, bit(DISCARD) | bit(TAKE_CARDS))
    return kinds_if(kinds_acting(setup, OPENING_ACTIONS & ~idle & ~actions_with(OWN_TURN_CARD)), window >= GOING_OUT)
