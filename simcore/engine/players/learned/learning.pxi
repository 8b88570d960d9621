# Learning from one game: a tape of the critic's verdicts and the pupils' choices, and the slopes that it gives.
# A choice is credited with how the verdicts moved after it. Everything is in integers, so sums of slopes do not
# depend on the order in which games are played.

cdef enum:
    TAPE_BYTES = 1 << 22  # a game too long for this teaches by its first part alone
    TAPE_FRAMES = 1 << 13
    STUDIED = 2  # the critic learns from one position in this many: neighbours are much alike
    GLANCED = 16  # and looks at one position in this many where no pupil is in doubt
    DOUBT = 64  # a choice this near to SURE teaches nothing


cdef struct Method:  # each out of SURE; analysis/experiment/adapting/trainer.py says what they mean
    int credit
    int critic_credit
    int placing
    int curiosity


cdef struct Frame:
    const Sheet* sheet  # NULL for a verdict that is not studied
    int seat  # who chose; NOBODY for a verdict
    int chosen
    int64_t events  # told so far
    Verdict verdict


cdef struct Tape:
    const Game* game
    const int16_t* weights
    Method method
    int pupils  # a bit per seat
    Stream luck
    uint64_t position  # at the latest verdict
    int count
    size_t used
    Frame frames[TAPE_FRAMES]
    char room[TAPE_BYTES]


cdef inline void start_tape(Tape* tape, uint64_t key) noexcept nogil:
    tape.luck.state = key
    tape.position = tape.count = tape.used = 0


cdef inline Frame* add_frame(Tape* tape, const Sheet* sheet, int seat) noexcept nogil:
    """NULL once the tape is full."""
    cdef Frame* frame = &tape.frames[tape.count]
    cdef size_t size = <char*>&sheet.terms[sheet.term_count] - <char*>sheet if sheet != NULL else 0
    if tape.count == TAPE_FRAMES or tape.used + sizeof(Sheet) > TAPE_BYTES:
        return NULL
    frame.seat, frame.sheet = seat, NULL
    if sheet != NULL:
        frame.sheet = <const Sheet*>memcpy(&tape.room[tape.used], sheet, size)
    tape.count += 1
    tape.used += size
    return frame


cdef void watch(const Game* game) noexcept nogil:
    """Before any decision. A game that is being told is followed throughout."""
    if game.log != NULL or not below(&game.tape.luck, GLANCED):
        observe(game.tape)


cdef void observe(Tape* tape) noexcept nogil:
    """Notes the critic's verdict, if a card has been played or drawn since its last."""
    cdef const Game* game = tape.game
    cdef const Table* table = &game.table
    cdef uint64_t position = (<uint64_t>table.round << 48) + (<uint64_t>table.clock << 32) + (table.turns << 16)
    cdef Sheet sheet
    cdef Verdict verdict
    cdef Frame* frame
    position += table.step_count * 4 + is_closing(table) * 2 + <int>(table.phase >= PLAYING)
    if position == tape.position:
        return
    tape.position = position
    judge_position(game, tape.weights, &sheet, &verdict)
    frame = add_frame(tape, &sheet if tape.pupils and not below(&tape.luck, STUDIED) else NULL, NOBODY)
    if frame != NULL:
        frame.verdict = verdict
        frame.events = game.log.count if game.log != NULL and not table.step_count else -1


cdef inline void weigh_options(
    const int16_t* weights, const Sheet* sheet, int64_t* scores, int* chances
) noexcept nogil:
    """The chance of drawing each option, and last of passing."""
    score_sheet(weights, sheet, scores)
    scores[sheet.options] = 0
    share_out(scores, sheet.options + 1, chances)


cdef int explore(Tape* tape, const Sheet* sheet, int seat) noexcept nogil:
    """Draws an option, or NOBODY to pass."""
    cdef int64_t scores[MAX_OPTIONS + 1]
    cdef int chances[MAX_OPTIONS + 1]
    cdef int chosen = 0, left = below(&tape.luck, SURE)
    cdef Frame* frame
    weigh_options(tape.weights, sheet, scores, chances)
    while chosen < sheet.options and left >= chances[chosen]:
        left -= chances[chosen]
        chosen += 1
    if chances[chosen] < SURE - DOUBT:
        observe(tape)
        frame = add_frame(tape, sheet, seat)
        if frame != NULL:
            frame.chosen = chosen
    return chosen if chosen < sheet.options else NOBODY


cdef void learn_from_tape(const Game* game, int32_t* slopes) noexcept nogil:
    """Backward from the result. `later` is what came of the game after each point, fading into the verdicts."""
    cdef const Tape* tape = game.tape
    cdef const Frame* frame
    cdef Verdict later, critic_later
    cdef int index, end = tape.count, choice, players = game.setup.players
    final_verdict(game, &later)
    critic_later = later
    for index in range(tape.count - 1, -1, -1):
        frame = &tape.frames[index]
        if frame.seat != NOBODY:
            continue
        for choice in range(index + 1, end):
            learn_choice(tape, &tape.frames[choice], &frame.verdict, &later, slopes)
        if frame.sheet != NULL:
            learn_verdict(tape, frame, &critic_later, players, slopes)
        fade(&later, &frame.verdict, tape.method.credit, players)
        fade(&critic_later, &frame.verdict, tape.method.critic_credit, players)
        end = index


cdef inline void fade(Verdict* later, const Verdict* verdict, int kept, int players) noexcept nogil:
    cdef int which, seat
    for which in range(VERDICTS):
        for seat in range(players):
            later.chances[which][seat] = (
                later.chances[which][seat] * kept + verdict.chances[which][seat] * (SURE - kept) + SURE // 2
            ) // SURE


cdef void learn_choice(
    const Tape* tape, const Frame* frame, const Verdict* before, const Verdict* later, int32_t* slopes
) noexcept nogil:
    cdef int64_t scores[MAX_OPTIONS + 1]
    cdef int chances[MAX_OPTIONS + 1]
    cdef int errors[MAX_OPTIONS]
    cdef int index, seat = frame.seat
    cdef int64_t mean = 0, surprise, gain = later.chances[WINNING][seat] - before.chances[WINNING][seat]
    gain += (later.chances[PLACING][seat] - before.chances[PLACING][seat]) * tape.method.placing // SURE
    weigh_options(tape.weights, frame.sheet, scores, chances)
    for index in range(frame.sheet.options):
        mean += chances[index] * scores[index] // SURE
    for index in range(frame.sheet.options):
        surprise = within(mean - scores[index], -(16 << 16), 16 << 16)  # how it would widen the choice
        errors[index] = <int>((
            gain * (SURE * <int>(index == frame.chosen) - chances[index])
            + (chances[index] * surprise * tape.method.curiosity >> 16)
        ) * 2 // SURE)
    add_slopes(tape.weights, frame.sheet, errors, slopes)


cdef void learn_verdict(
    const Tape* tape, const Frame* frame, const Verdict* later, int players, int32_t* slopes
) noexcept nogil:
    """The chances of winning are those of a game that somebody wins, so a void game leaves them alone."""
    cdef int errors[VERDICTS * MAX_SEATS]
    cdef int seat, won = 0
    for seat in range(players):
        won += later.chances[WINNING][seat]
    for seat in range(players):
        errors[seat] = later.chances[WINNING][seat] - frame.verdict.chances[WINNING][seat] * won // SURE
        errors[players + seat] = (later.chances[PLACING][seat] - frame.verdict.chances[PLACING][seat]) // 4
    add_slopes(tape.weights, frame.sheet, errors, slopes)
