# The look-ahead player. It plays each option out to the end of the round on the same imagined deals,
# drops the worse half from time to time, and leaves its planned choice only on good evidence.

cdef extern from "Python.h":
    int check_signals "PyErr_CheckSignals"() noexcept


cdef enum:
    CERTAIN = 4096  # a sure win
    FIRST_STAGE = 8  # the first cut comes after this fraction of the play-outs


# An option's results, as gains over the planned choice on the same deal.
cdef struct Trial:
    int option  # NOBODY to pass
    int64_t gain
    int64_t squares


cdef bint choose_by_search(Game* game, int seat, Play* play) noexcept nogil:
    cdef const View* view = &game.views[seat]
    cdef View planner = view[0]
    cdef Options options
    cdef Trial trials[MAX_OPTIONS + 1]
    cdef int index, count = 0, best
    cdef bint plays
    planner.policy = &game.setup.playout_policies[seat]
    plays = choose_answer(&planner, play) if game.table.step_count else choose_play(&planner, play)
    if game.table.phase == ESCAPING or game.table.phase == TURN_OVER and not game.table.step_count:
        return plays
    list_options(view, &options)
    for index in range(-plays, options.count):
        if index == NOBODY or not (plays and same_play(&options.plays[index], play)):
            if index == NOBODY or not is_pointless(view, &options.plays[index]):
                trials[count] = Trial(index, 0, 0)
                count += 1
    if not count:
        return plays
    best = run_trials(game, seat, play if plays else NULL, &options, trials, count)
    if best == NOBODY:
        return plays
    if trials[best].option != NOBODY:
        play[0] = options.plays[trials[best].option]
    return trials[best].option != NOBODY


cdef bint same_play(const Play* play, const Play* other) noexcept nogil:
    return (
        play.on == other.on and play.pick == other.pick and play.part == other.part and play.to == other.to
        and play.undo == other.undo and play.size == other.size
        and memcmp(play.uses, other.uses, play.size * sizeof(Use)) == 0
    )


cdef inline bint is_pointless(const View* view, const Play* play) noexcept nogil:
    """Too slight to look into: sending a regular card ahead, or reviving a trifle."""
    if play.pick == NO_CARD:
        return False
    return play.pick < FIRST_KIND or view.table.pile[play.pick] and play.uses[0].action == REJUVENATE and (
        view.setup.specs[play.pick].value < 2 * POWER_CARD_PRICE
    )


cdef int run_trials(
    Game* game, int seat, const Play* planned, const Options* options, Trial* trials, int count
) noexcept nogil:
    """The place in `trials` of an option that beats the planned one, or NOBODY."""
    cdef Memory* memory = game.memory
    cdef int budget = game.views[seat].policy.settings.search_rollouts
    cdef int index, option, done, cut = max(1, budget // FIRST_STAGE)
    cdef int64_t base, gain
    blind_copy(memory.blind, game, seat)
    for done in range(1, budget + 1):
        if is_interrupted(memory, done):
            return NOBODY
        imagine(memory.imagined, memory.blind, &game.views[seat])
        base = play_out(memory, seat, planned)
        for index in range(count):
            option = trials[index].option
            gain = play_out(memory, seat, NULL if option == NOBODY else &options.plays[option]) - base
            trials[index].gain += gain
            trials[index].squares += gain * gain
        if done == cut or done == budget:
            count = drop_worst(trials, count, done)
            cut *= 2
        if not count:
            return NOBODY
    return 0 if is_clear(trials[0].gain, trials[0].squares, budget) else NOBODY


cdef bint is_interrupted(Memory* memory, int done) noexcept nogil:
    """A long search heeds Ctrl-C. The exception waits for `raise_if_interrupted`."""
    if done % 64 == 0 and not memory.interrupted:
        with gil:
            memory.interrupted = check_signals()
    return memory.interrupted


cdef inline bint is_clear(int64_t gain, int64_t squares, int done) noexcept nogil:
    """Whether the mean gain is more than 1.4 standard errors above zero."""
    return gain > 0 and gain * gain // 2 > squares - gain * gain // done


cdef int drop_worst(Trial* trials, int count, int done) noexcept nogil:
    """Sorts the best first, and keeps the better half, less those that are clearly losing."""
    cdef int index, place, kept = 0
    cdef Trial trial
    for index in range(1, count):
        trial, place = trials[index], index
        while place and trials[place - 1].gain < trial.gain:
            trials[place] = trials[place - 1]
            place -= 1
        trials[place] = trial
    for index in range((count + 1) // 2):
        if not is_clear(-trials[index].gain, trials[index].squares, done):
            trials[kept] = trials[index]
            kept += 1
    return kept


cdef int64_t play_out(Memory* memory, int seat, const Play* play) noexcept nogil:
    cdef Game* game = memory.playout
    copy_game(game, memory.imagined)
    if game.table.step_count:
        if play == NULL:
            game.table.answer_passed |= 1 << seat
        else:
            add_answer(game, play)
    elif play == NULL:
        game.table.passed |= 1 << seat
    else:
        open_exchange(game, play)
    if game.table.step_count:
        finish_exchange(game)
    finish_round(game)
    return prospects(game, seat)


cdef int64_t prospects(const Game* game, int seat) noexcept nogil:
    """The chance of winning from this round's totals, out of CERTAIN: a softmax, in integers."""
    cdef int rounds_left = 0 if is_game_over(game.setup, &game.table) else game.setup.rounds - game.table.round, other
    # The lead that doubles the odds. Softening the last round a little tames the noise.
    cdef int64_t doubling = 300 + 200 * min(rounds_left, 6) if rounds_left else 80
    cdef int64_t odds = 0, exponent, mine = net_total(game, seat)
    if game.table.ending == EXTINCTION:
        return 0
    for other in range(game.setup.players):
        exponent = within(capped(mine - net_total(game, other)) * 256 // doubling, -12 * 256, 12 * 256) + 12 * 256
        odds += (256 + (exponent & 255)) << (exponent >> 8)
    return (<int64_t>CERTAIN << 20) // odds


cdef inline int64_t net_total(const Game* game, int seat) noexcept nogil:
    cdef const Standing* standing = &game.table.standings[seat]
    cdef int64_t total = standing.total
    cdef int index
    for index in range(standing.kept if not is_game_over(game.setup, &game.table) else 0):
        total -= game.setup.specs[standing.kept_card[index]].value
    return total
