# Practice with changed cards. Each seat practises one: it tries that card's options by chance, and otherwise plays its
# best. The critic is not shown the card, so how its prediction moves across a play is all that the card gained.
# A choice is credited with the gains from then to the round's end, and with none of the game's other luck.

cdef enum:
    OUT_OF_REACH = 64 << 16  # an option that scores this far below another is never drawn


cdef inline bint is_practice(const Trajectory* trajectory) noexcept nogil:
    return trajectory.practice.kinds != 0


cdef inline KindSet shown_to_critic(const Game* game, int seat) noexcept nogil:
    return game.hands[seat].ready & ~game.trajectory.practice.hidden[seat]


cdef void start_practice(Trajectory* trajectory) noexcept nogil:
    """Gives each seat a card to practise for a game."""
    cdef Practice* practice = &trajectory.practice
    cdef int seat
    for seat in range(trajectory.game.setup.players):
        practice.cards[seat] = practice.practised[below(&trajectory.luck, practice.kinds)]
        practice.hidden[seat] = trajectory.game.setup.specs[practice.cards[seat]].kind
        practice.plays[seat] = NULL


cdef void deal_for_practice(Game* game) noexcept nogil:
    """One copy of each card goes to a seat that practises it. The others stay to chance, as for any holder."""
    cdef Trajectory* trajectory = game.trajectory
    cdef Practice* practice = &trajectory.practice
    cdef int _index, seat, widest = trajectory.method.leaning * (65536 // SURE)
    cdef KindSet dealt = 0
    cdef uint8_t* place
    if not is_practice(trajectory):
        return
    seat = below(&trajectory.luck, game.setup.players)
    for _index in range(game.setup.players):
        seat = game.table.next_seat[seat]
        practice.leanings[seat] = below(&trajectory.luck, 2 * widest + 1) - widest
        place = <uint8_t*>memchr(game.deck, practice.cards[seat], game.table.deck_size)
        if place != NULL and not dealt & practice.hidden[seat]:
            dealt |= practice.hidden[seat]
            game.table.deck_size -= 1
            place[0] = game.deck[game.table.deck_size]
            give(game, seat, practice.cards[seat])


cdef int practise_option(Trajectory* trajectory, const Features* features, int seat) noexcept nogil:
    """Draws one of the card's options, or else the best of the others; NOBODY to pass."""
    cdef Practice* practice = &trajectory.practice
    cdef int64_t scores[MAX_OPTIONS + 1]
    cdef int chances[MAX_OPTIONS + 1]
    cdef uint8_t marks[MAX_OPTIONS + 1]
    cdef bint holds = mark_options(features, practice.cards[seat], marks)
    cdef int chosen = score_for_practice(trajectory.weights, features, marks, practice.leanings[seat], scores)
    cdef int index
    if holds and practice.is_trial:
        for index in range(features.options):
            if scores[index] > scores[chosen]:
                chosen = index
        if marks[chosen]:
            note_choice(trajectory, features, seat, chosen, True)
    elif holds:
        softmax(scores, features.options + 1, chances)
        chosen = draw_option(trajectory, chances, features.options)
        if marks[chosen] or chances[chosen] < SURE - DOUBT:
            note_choice(trajectory, features, seat, chosen, marks[chosen])
    return chosen if chosen < features.options else NOBODY


cdef void note_decisive_play(Trajectory* trajectory, const Features* features, int seat, int chosen) noexcept nogil:
    """The weights had no say in it, but its gain rewards the wait for it."""
    cdef uint8_t marks[MAX_OPTIONS + 1]
    if is_practice(trajectory) and mark_options(features, trajectory.practice.cards[seat], marks) and marks[chosen]:
        note_choice(trajectory, NULL, seat, chosen, True)


cdef inline bint mark_options(const Features* features, int card, uint8_t* marks) noexcept nogil:
    """Marks the options that play or pick a card. False if there are none."""
    cdef const ScoreTerm* term
    cdef int index, row
    cdef bint found = False
    memset(marks, 0, features.options + 1)
    for index in range(features.term_count):
        term = &features.terms[index]
        row = max(term.rows[0], term.rows[1], term.rows[2])  # the cards' rows come last, and a term has only one
        if card_row(card, 0) <= row < card_row(card, CARD_ROWS):
            marks[term.option] = found = True
    return found


cdef inline int score_for_practice(
    const int16_t* weights, const Features* features, const uint8_t* marks, int leaning, int64_t* scores
) noexcept nogil:
    """Leaves within reach only the marked options and the best of the others, whose place it gives."""
    cdef int index, best = features.options
    score_with_passing(weights, features, scores)
    for index in range(features.options):
        if not marks[index] and scores[index] > scores[best]:
            best = index
    for index in range(features.options + 1):
        if marks[index]:
            scores[index] += leaning
        elif index != best:
            scores[index] = scores[best] - OUT_OF_REACH
    return best


cdef void note_choice(
    Trajectory* trajectory, const Features* features, int seat, int chosen, bint plays
) noexcept nogil:
    """Adds two frames: the critic's prediction when it is shown the card, and the choice, with that when it is not."""
    cdef Practice* practice = &trajectory.practice
    cdef KindSet card = practice.hidden[seat]
    cdef Features position
    cdef Prediction prediction
    cdef Frame* shown
    cdef Frame* choice
    practice.hidden[seat] = 0
    predict(trajectory.game, trajectory.weights, &position, &prediction)
    practice.hidden[seat] = card
    shown = add_frame(trajectory, &position, NOBODY)
    choice = add_frame(trajectory, features, seat)
    if choice == NULL:
        return
    shown.prediction = prediction
    predict(trajectory.game, trajectory.weights, &position, &choice.prediction)
    choice.chosen, choice.leaning, choice.round = chosen, practice.leanings[seat], trajectory.game.table.round
    choice.after = choice.prediction
    if plays and practice.plays[seat] == NULL:
        practice.plays[seat] = choice


cdef inline void watch_practice(Trajectory* trajectory) noexcept nogil:
    """What a play gained is read once its exchange is over."""
    cdef const Table* table = &trajectory.game.table
    cdef Features position
    cdef int seat
    if table.step_count or table.follower != NOBODY:
        return
    for seat in range(trajectory.game.setup.players):
        if trajectory.practice.plays[seat] != NULL:
            predict(trajectory.game, trajectory.weights, &position, &trajectory.practice.plays[seat].after)
            trajectory.practice.plays[seat] = NULL


cdef void end_practice(const Game* game) noexcept nogil:
    cdef int seat
    for seat in range(game.setup.players):
        if game.trajectory.practice.plays[seat] != NULL:
            final_outcome(game, &game.trajectory.practice.plays[seat].after)


cdef void add_gains(const Game* game, int64_t* gains) noexcept nogil:
    """Adds, by kind, what the practised cards gained in a game."""
    cdef const Trajectory* trajectory = game.trajectory
    cdef const Frame* frame
    cdef int index
    end_practice(game)
    for index in range(trajectory.count):
        frame = &trajectory.frames[index]
        if frame.seat != NOBODY:
            gains[trajectory.practice.cards[frame.seat] - FIRST_KIND] += gain_between(
                trajectory, frame.seat, &frame.prediction, &frame.after
            )


cdef void learn_from_practice(const Game* game, int32_t* gradient) noexcept nogil:
    """Backward through each round, adding up each seat's gains. The baseline is what the critic expected."""
    cdef const Trajectory* trajectory = game.trajectory
    cdef const Frame* choice
    cdef const Frame* shown
    cdef Prediction later
    cdef Prediction gains[MAX_SEATS]
    cdef int index, which, seat, round = 0, players = game.setup.players
    end_practice(game)
    for index in range(trajectory.count - 1, -1, -1):
        choice = &trajectory.frames[index]
        if choice.seat == NOBODY:
            continue
        if choice.round != round:
            round = choice.round
            memset(gains, 0, sizeof(gains))
        for which in range(OUTCOMES):
            for seat in range(players):
                gains[choice.seat].chances[which][seat] += (
                    choice.after.chances[which][seat] - choice.prediction.chances[which][seat]
                )
                later.chances[which][seat] = (
                    choice.prediction.chances[which][seat] + gains[choice.seat].chances[which][seat]
                )
        shown = &trajectory.frames[index - 1]
        if choice.features != NULL:
            add_practice_gradient(trajectory, choice, &shown.prediction, &later, gradient)
        add_critic_gradient(trajectory, shown, &later, players, gradient)


cdef void add_practice_gradient(
    const Trajectory* trajectory, const Frame* frame, const Prediction* before, const Prediction* later, int32_t* sums
) noexcept nogil:
    cdef int64_t scores[MAX_OPTIONS + 1]
    cdef uint8_t marks[MAX_OPTIONS + 1]
    mark_options(frame.features, trajectory.practice.cards[frame.seat], marks)
    score_for_practice(trajectory.weights, frame.features, marks, frame.leaning, scores)
    add_policy_gradient(trajectory, frame, scores, before, later, sums)
