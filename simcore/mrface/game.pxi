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


cdef void set_up(const Setup* setup, Table* table, uint64_t seed, uint64_t game) noexcept nogil:
    cdef Stream skill_draws
    cdef int card, seat
    memset(table, 0, sizeof(Table))
    table.card_draws.state = subkey(game_key(seed, game), FOR_CARDS)
    table.guess_draws.state = subkey(game_key(seed, game), FOR_GUESSES)
    skill_draws.state = subkey(game_key(seed, game), FOR_SKILLS)
    for card in range(THEME_CARDS):
        table.deck.cards[card] = card
    table.deck.size = THEME_CARDS
    table.counters_left = COUNTERS
    for seat in range(setup.players):
        table.maker_skills[seat] = setup.maker_skills[seat] + bell(&skill_draws, setup.maker_spread)
        table.guesser_skills[seat] = setup.guesser_skills[seat] + bell(&skill_draws, setup.guesser_spread)


cdef inline void score_face(const Setup* setup, Table* table, const Face* face) noexcept nogil:
    cdef int seat
    table.as_maker[face.maker] += face.right[face.maker]
    for seat in range(setup.players):
        if seat != face.maker:
            table.as_guesser[seat] += face.right[seat]
            table.decoys_picked[seat] += face.picked[seat]
        take_points(table, seat, earned(setup, face, seat))


cdef int seat_by_lot(const Setup* setup, Table* table, int seats) noexcept nogil:
    cdef int seat = below(&table.guess_draws, setup.players)
    while not seats >> seat & 1:
        seat = below(&table.guess_draws, setup.players)
    return seat


cdef int sudden_death(const Setup* setup, Table* table, int tied) noexcept nogil:
    """Extra faces, made by someone outside the tie if there is anyone. Who earns less drops out."""
    cdef Face face
    cdef int points[MAX_SEATS]
    cdef int seat, makers
    for _ in range(setup.sudden_death_faces):
        makers = everyone(setup) & ~tied
        make_face(setup, table, &face, seat_by_lot(setup, table, makers if makers else tied))
        for seat in range(setup.players):
            points[seat] = earned(setup, &face, seat)
        clear_face(table, &face)
        tied = highest(setup, tied, points)
        if is_one_seat(tied):
            break
    return tied


cdef int break_tie(const Setup* setup, Table* table, int tied) noexcept nogil:
    cdef int step, rule
    for step in range(setup.tie_break_count):
        rule = setup.tie_breaks[step]
        if rule == BEST_MAKER:
            tied = highest(setup, tied, table.as_maker)
        elif rule == MOST_RIGHT_GUESSES:
            tied = highest(setup, tied, table.as_guesser)
        elif rule == MOST_DECOYS_PICKED:
            tied = highest(setup, tied, table.decoys_picked)
        else:
            tied = sudden_death(setup, table, tied)
        if is_one_seat(tied):
            break
    return tied


cdef void play_game(const Setup* setup, Table* table, int32_t* row) noexcept nogil:
    cdef Face face
    cdef int skills[MAX_SEATS]
    cdef int maker, seat, winners
    for _ in range(setup.laps):
        for maker in range(setup.players):
            make_face(setup, table, &face, maker)
            score_face(setup, table, &face)
            clear_face(table, &face)

    winners = highest(setup, everyone(setup), table.points)
    row[<int>OUTCOME] = OUTRIGHT
    if not is_one_seat(winners):
        winners = break_tie(setup, table, winners)
        row[<int>OUTCOME] = BY_TIE_BREAK if is_one_seat(winners) else DRAWN

    row[<int>RIGHT_GUESSES] = 0
    for seat in range(setup.players):
        row[<int>RIGHT_GUESSES] += table.as_guesser[seat]
        skills[seat] = table.maker_skills[seat] + table.guesser_skills[seat]
    row[<int>WINNERS] = winners
    row[<int>MOST_SKILFUL] = highest(setup, everyone(setup), skills)
    row[<int>FACES] = table.faces
    row[<int>RESHUFFLES] = table.reshuffles
    row[<int>COUNTERS_SHORT] = table.counters_short
    row[<int>DECK_SHORT] = table.deck_short
