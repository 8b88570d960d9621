# A whole game: the laps, then the tie-breaks. A set of seats is a mask, bit i for seat i.

cdef inline bint is_one_seat(int seats) noexcept nogil:
    return seats & (seats - 1) == 0


cdef inline int highest(const Setup* setup, int seats, const int* values) noexcept nogil:
    """Those of `seats` with the highest value."""
    cdef int seat, best = INT_MIN, found = 0
    for seat in range(setup.players):
        best = max(best, values[seat] if seats >> seat & 1 else INT_MIN)
    for seat in range(setup.players):
        found |= (values[seat] == best) << seat
    return found & seats


cdef inline int everyone(const Setup* setup) noexcept nogil:
    return (1 << setup.players) - 1


cdef void set_up(const Setup* setup, GameState* state, uint64_t seed, uint64_t game) noexcept nogil:
    cdef Stream skill_draws
    cdef int card, seat
    memset(state, 0, sizeof(GameState))
    state.card_draws.state = subkey(game_key(seed, game), FOR_CARDS)
    state.guess_draws.state = subkey(game_key(seed, game), FOR_GUESSES)
    skill_draws.state = subkey(game_key(seed, game), FOR_SKILLS)
    for card in range(THEME_CARDS):
        state.deck.cards[card] = card
    state.deck.size = THEME_CARDS
    state.counters_left = COUNTERS
    for seat in range(setup.players):
        state.maker_skills[seat] = setup.maker_skills[seat] + bell(&skill_draws, setup.maker_spread)
        state.guesser_skills[seat] = setup.guesser_skills[seat] + bell(&skill_draws, setup.guesser_spread)


cdef inline void score_face(const Setup* setup, GameState* state, const Face* face) noexcept nogil:
    cdef int seat
    state.as_maker[face.maker] += face.right[face.maker]
    for seat in range(setup.players):
        if seat != face.maker:
            state.as_guesser[seat] += face.right[seat]
            state.decoys_picked[seat] += face.picked[seat]
        take_points(state, seat, earned(setup, face, seat))


cdef int seat_by_lot(const Setup* setup, GameState* state, int seats) noexcept nogil:
    cdef int seat = below(&state.guess_draws, setup.players)
    while not seats >> seat & 1:
        seat = below(&state.guess_draws, setup.players)
    return seat


cdef int sudden_death(const Setup* setup, GameState* state, int tied) noexcept nogil:
    """Extra faces, made by someone outside the tie if there is anyone. Who earns less drops out."""
    cdef Face face
    cdef int points[MAX_SEATS]
    cdef int seat, makers
    for _ in range(setup.sudden_death_faces):
        makers = everyone(setup) & ~tied
        make_face(setup, state, &face, seat_by_lot(setup, state, makers if makers else tied))
        for seat in range(setup.players):
            points[seat] = earned(setup, &face, seat)
        clear_face(state, &face)
        tied = highest(setup, tied, points)
        if is_one_seat(tied):
            break
    return tied


cdef int break_tie(const Setup* setup, GameState* state, int tied) noexcept nogil:
    cdef int step, rule
    for step in range(setup.tie_break_count):
        rule = setup.tie_breaks[step]
        if rule == BEST_MAKER:
            tied = highest(setup, tied, state.as_maker)
        elif rule == MOST_RIGHT_GUESSES:
            tied = highest(setup, tied, state.as_guesser)
        elif rule == MOST_DECOYS_PICKED:
            tied = highest(setup, tied, state.decoys_picked)
        else:
            tied = sudden_death(setup, state, tied)
        if is_one_seat(tied):
            break
    return tied


cdef void play_game(const Setup* setup, GameState* state, int32_t* row) noexcept nogil:
    cdef Face face
    cdef int skills[MAX_SEATS]
    cdef int maker, seat, winners
    for _ in range(setup.laps):
        for maker in range(setup.players):
            make_face(setup, state, &face, maker)
            score_face(setup, state, &face)
            clear_face(state, &face)

    winners = highest(setup, everyone(setup), state.points)
    row[<int>OUTCOME] = OUTRIGHT
    if not is_one_seat(winners):
        winners = break_tie(setup, state, winners)
        row[<int>OUTCOME] = BY_TIE_BREAK if is_one_seat(winners) else DRAWN

    row[<int>RIGHT_GUESSES] = 0
    for seat in range(setup.players):
        row[<int>RIGHT_GUESSES] += state.as_guesser[seat]
        skills[seat] = state.maker_skills[seat] + state.guesser_skills[seat]
    row[<int>WINNERS] = winners
    row[<int>MOST_SKILFUL] = highest(setup, everyone(setup), skills)
    row[<int>FACES] = state.faces
    row[<int>RESHUFFLES] = state.reshuffles
    row[<int>COUNTERS_SHORT] = state.counters_short
    row[<int>DECK_SHORT] = state.deck_short
