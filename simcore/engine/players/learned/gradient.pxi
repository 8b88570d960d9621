# One game's trajectory of the critic's predictions and the learners' choices, and the gradient that it gives.
# A choice's advantage is how the predictions moved after it. Everything is in integers, so sums of gradients do not
# depend on the order in which games are played.

cdef enum:
    FEATURE_BYTES = 1 << 22  # a game too long for this teaches by its first part alone
    MAX_FRAMES = 1 << 13
    CRITIC_STRIDE = 2  # the critic learns from one position in this many: neighbours are much alike
    WATCH_STRIDE = 16  # and looks at one position in this many where no learner is in doubt
    DOUBT = 64  # a choice this near to SURE teaches nothing


cdef struct Method:  # each out of SURE; analysis/experiment/adapting/trainer.py says what they mean
    int trace_decay
    int critic_trace_decay
    int placing
    int entropy_bonus
    int leaning


cdef struct Frame:
    const Features* features  # NULL for a prediction that the critic does not learn from
    int seat  # who chose; NOBODY for a prediction
    int chosen
    int64_t events  # told so far
    Prediction prediction
    int round  # this and the rest are for a choice in practice
    int leaning
    Prediction after  # the play, if the practised card was played


cdef struct Practice:
    int kinds  # of card that are practised; 0 outside practice
    int practised[CARDS]
    bint is_trial  # nothing is left to chance, and nothing is learned
    int cards[MAX_SEATS]  # the one that each seat practises in this game
    KindSet hidden[MAX_SEATS]  # from the critic
    int leanings[MAX_SEATS]  # added to the scores of the card's options, for a round
    Frame* plays[MAX_SEATS]  # whose gain is yet to be read, or NULL


cdef struct Trajectory:
    const Game* game
    const int16_t* weights
    Method method
    int learners  # a bit per seat
    Practice practice
    Stream luck
    uint64_t position  # at the latest prediction
    int count
    size_t used
    Frame frames[MAX_FRAMES]
    char buffer[FEATURE_BYTES]


cdef inline void start_trajectory(Trajectory* trajectory, uint64_t key) noexcept nogil:
    trajectory.luck.state = key
    trajectory.position = trajectory.count = trajectory.used = 0
    if is_practice(trajectory):
        start_practice(trajectory)


cdef inline Frame* add_frame(Trajectory* trajectory, const Features* features, int seat) noexcept nogil:
    """NULL once the trajectory is full."""
    cdef Frame* frame = &trajectory.frames[trajectory.count]
    cdef size_t size = <char*>&features.terms[features.term_count] - <char*>features if features != NULL else 0
    if trajectory.count == MAX_FRAMES or trajectory.used + sizeof(Features) > FEATURE_BYTES:
        return NULL
    frame.seat, frame.features = seat, NULL
    if features != NULL:
        frame.features = <const Features*>memcpy(&trajectory.buffer[trajectory.used], features, size)
    trajectory.count += 1
    trajectory.used += size
    return frame


cdef void watch(const Game* game) noexcept nogil:
    """Before any decision. A game that is being told is followed throughout."""
    if is_practice(game.trajectory):
        watch_practice(game.trajectory)
    elif game.log != NULL or not below(&game.trajectory.luck, WATCH_STRIDE):
        observe(game.trajectory)


cdef void observe(Trajectory* trajectory) noexcept nogil:
    """Notes the critic's prediction, if a card has been played or drawn since its last."""
    cdef const Game* game = trajectory.game
    cdef const Table* table = &game.table
    cdef uint64_t position = (<uint64_t>table.round << 48) + (<uint64_t>table.clock << 32) + (table.turns << 16)
    cdef Features features
    cdef Prediction prediction
    cdef Frame* frame
    cdef bint learns
    position += table.step_count * 4 + is_closing(table) * 2 + <int>(table.phase >= PLAYING)
    if position == trajectory.position:
        return
    trajectory.position = position
    predict(game, trajectory.weights, &features, &prediction)
    learns = trajectory.learners and not below(&trajectory.luck, CRITIC_STRIDE)
    frame = add_frame(trajectory, &features if learns else NULL, NOBODY)
    if frame != NULL:
        frame.prediction = prediction
        frame.events = game.log.count if game.log != NULL and not table.step_count else -1


cdef inline void score_with_passing(const int16_t* weights, const Features* features, int64_t* scores) noexcept nogil:
    """Passing comes last, and scores zero."""
    score_options(weights, features, scores)
    scores[features.options] = 0


cdef inline int draw_option(Trajectory* trajectory, const int* chances, int options) noexcept nogil:
    cdef int chosen = 0, left = below(&trajectory.luck, SURE)
    while chosen < options and left >= chances[chosen]:
        left -= chances[chosen]
        chosen += 1
    return chosen


cdef int sample_option(Trajectory* trajectory, const Features* features, int seat) noexcept nogil:
    """Draws an option, or NOBODY to pass."""
    cdef int64_t scores[MAX_OPTIONS + 1]
    cdef int chances[MAX_OPTIONS + 1]
    cdef int chosen
    cdef Frame* frame
    if is_practice(trajectory):
        return practise_option(trajectory, features, seat)
    score_with_passing(trajectory.weights, features, scores)
    softmax(scores, features.options + 1, chances)
    chosen = draw_option(trajectory, chances, features.options)
    if chances[chosen] < SURE - DOUBT:
        observe(trajectory)
        frame = add_frame(trajectory, features, seat)
        if frame != NULL:
            frame.chosen = chosen
    return chosen if chosen < features.options else NOBODY


cdef void learn_from_game(const Game* game, int32_t* gradient) noexcept nogil:
    """Backward from the result. `later` is the lambda-return: the outcome, blended with the later predictions."""
    cdef const Trajectory* trajectory = game.trajectory
    cdef const Frame* frame
    cdef Prediction later, critic_later
    cdef int64_t scores[MAX_OPTIONS + 1]
    cdef int index, end = trajectory.count, choice, players = game.setup.players
    final_outcome(game, &later)
    critic_later = later
    for index in range(trajectory.count - 1, -1, -1):
        frame = &trajectory.frames[index]
        if frame.seat != NOBODY:
            continue
        for choice in range(index + 1, end):
            score_with_passing(trajectory.weights, trajectory.frames[choice].features, scores)
            add_policy_gradient(trajectory, &trajectory.frames[choice], scores, &frame.prediction, &later, gradient)
        if frame.features != NULL:
            add_critic_gradient(trajectory, frame, &critic_later, players, gradient)
        blend(&later, &frame.prediction, trajectory.method.trace_decay, players)
        blend(&critic_later, &frame.prediction, trajectory.method.critic_trace_decay, players)
        end = index


cdef inline void blend(Prediction* later, const Prediction* prediction, int decay, int players) noexcept nogil:
    cdef int which, seat
    for which in range(OUTCOMES):
        for seat in range(players):
            later.chances[which][seat] = (
                later.chances[which][seat] * decay + prediction.chances[which][seat] * (SURE - decay) + SURE // 2
            ) // SURE


cdef inline int64_t gain_between(
    const Trajectory* trajectory, int seat, const Prediction* before, const Prediction* later
) noexcept nogil:
    cdef int64_t placing = later.chances[PLACING][seat] - before.chances[PLACING][seat]
    return later.chances[WINNING][seat] - before.chances[WINNING][seat] + placing * trajectory.method.placing // SURE


cdef void add_policy_gradient(
    const Trajectory* trajectory, const Frame* frame, const int64_t* scores, const Prediction* before,
    const Prediction* later, int32_t* sums,
) noexcept nogil:
    cdef int chances[MAX_OPTIONS + 1]
    cdef int errors[MAX_OPTIONS]
    cdef int index
    cdef int64_t mean = 0, surprise, advantage = gain_between(trajectory, frame.seat, before, later)
    softmax(scores, frame.features.options + 1, chances)
    for index in range(frame.features.options):
        mean += chances[index] * scores[index] // SURE
    for index in range(frame.features.options):
        surprise = within(mean - scores[index], -(16 << 16), 16 << 16)  # how it would widen the choice
        errors[index] = <int>((
            advantage * (SURE * <int>(index == frame.chosen) - chances[index])
            + (chances[index] * surprise * trajectory.method.entropy_bonus >> 16)
        ) * 2 // SURE)
    add_gradient(trajectory.weights, frame.features, errors, sums)


cdef void add_critic_gradient(
    const Trajectory* trajectory, const Frame* frame, const Prediction* later, int players, int32_t* sums
) noexcept nogil:
    """The chances of winning are those of a game that somebody wins, so a void game leaves them alone."""
    cdef int errors[OUTCOMES * MAX_SEATS]
    cdef int seat, won = 0
    for seat in range(players):
        won += later.chances[WINNING][seat]
    for seat in range(players):
        errors[seat] = later.chances[WINNING][seat] - frame.prediction.chances[WINNING][seat] * won // SURE
        errors[players + seat] = (later.chances[PLACING][seat] - frame.prediction.chances[PLACING][seat]) // 4
    add_gradient(trajectory.weights, frame.features, errors, sums)
