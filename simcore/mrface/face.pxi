# One face: the line-up, and the model of how people guess.

cdef enum:
    BELL_MEAN = 131070  # of the sum of four 16-bit numbers
    BELL_DEVIATION = 37837


cdef inline int bell(Stream* stream, int spread) noexcept nogil:
    """Close to a normal draw with this standard deviation, in integers."""
    if spread == 0:
        return 0
    cdef uint64_t bits = next_word(stream)
    cdef int64_t total = (bits & 0xFFFF) + (bits >> 16 & 0xFFFF) + (bits >> 32 & 0xFFFF) + (bits >> 48)
    return (total - BELL_MEAN) * spread // BELL_DEVIATION


cdef inline uint64_t right_chance(const Setup* setup, int shift) noexcept nogil:
    cdef int step = (shift + SHIFT_STEPS * SHIFT_STEP + SHIFT_STEP // 2) // SHIFT_STEP
    return setup.right_chance[min(max(step, 0), 2 * SHIFT_STEPS)]


cdef inline uint8_t choose_decoy(const Setup* setup, Pile* hand, int correct) noexcept nogil:
    """Give up the card most like the correct one."""
    cdef int index, best = 0
    for index in range(HAND_SIZE):
        # The index rides in the low bits, so that no branch depends on the cards.
        best = max(best, setup.likeness[abs(hand.cards[index] - correct)] << 3 | index)
    return take(hand, best & 7)


cdef inline void lay_out(const Setup* setup, GameState* state, Face* face) noexcept nogil:
    cdef int place
    cdef uint8_t correct = draw(state)
    for place in range(LINEUP):
        if place == face.maker:
            face.lineup[place] = correct
        elif place < setup.players:
            face.lineup[place] = choose_decoy(setup, &state.hands[place], correct)
        else:
            face.lineup[place] = draw(state)


cdef inline int clarity(const Setup* setup, GameState* state, int maker) noexcept nogil:
    """The shift that every guess at this face shares."""
    cdef int shift = state.maker_skills[maker] + bell(&state.guess_draws, setup.clarity_spread)
    if setup.cut_short_chance and next_word(&state.guess_draws) >> 32 < setup.cut_short_chance:
        shift -= setup.cut_short_cost
    return shift


cdef inline int wrong_place(const uint32_t* lure_up_to, int own, uint32_t bits) noexcept nogil:
    """A place picked in proportion to its lure, passing over the guesser's own."""
    cdef uint32_t own_lure = lure_up_to[own + 1] - lure_up_to[own]
    cdef uint32_t ticket = <uint64_t>bits * (lure_up_to[LINEUP] - own_lure) >> 32
    cdef int place, passed = 0
    ticket += own_lure * (ticket >= lure_up_to[own])
    for place in range(1, LINEUP):
        passed += ticket >= lure_up_to[place]
    return passed


cdef inline int seat_after(const Setup* setup, int seat, int steps) noexcept nogil:
    return seat + steps - (setup.players if seat + steps >= setup.players else 0)


cdef inline int follow_arrow(const Setup* setup, GameState* state, Face* face, int turn, int pick) noexcept nogil:
    """Perhaps drop `pick` for one of the earlier arrows, unless that lies on the guesser's own decoy."""
    cdef uint64_t bits = next_word(&state.guess_draws)
    cdef int earlier_turn = 1 + ((bits & 0xFFFFFFFFu) * (turn - 1) >> 32)
    cdef int arrow = face.arrows[seat_after(setup, face.maker, earlier_turn)]
    if bits >> 32 < setup.follow_chance and arrow != seat_after(setup, face.maker, turn):
        return arrow
    return pick


cdef inline void place_arrows(const Setup* setup, GameState* state, Face* face) noexcept nogil:
    cdef uint32_t lure_up_to[LINEUP + 1]
    cdef int confusion[LINEUP]
    cdef int place, gap, turn, seat, pick, right
    cdef int shift = clarity(setup, state, face.maker)
    cdef uint64_t bits

    lure_up_to[0] = 0
    for place in range(LINEUP):
        gap = abs(face.lineup[place] - face.lineup[face.maker])
        lure_up_to[place + 1] = lure_up_to[place] + setup.lure[gap]
        confusion[place] = setup.confusion[gap]
        shift -= confusion[place]

    for turn in range(1, setup.players):
        seat = seat_after(setup, face.maker, turn)
        bits = next_word(&state.guess_draws)
        right = bits >> 32 < right_chance(setup, shift + confusion[seat] + state.guesser_skills[seat])
        pick = wrong_place(lure_up_to, seat, <uint32_t>bits)
        pick += right * (face.maker - pick)
        if setup.follow_chance and turn > 1:
            pick = follow_arrow(setup, state, face, turn, pick)
            right = pick == face.maker
        face.arrows[seat] = pick
        face.right[seat] = right
        face.right[face.maker] += right
        face.picked[pick] += 1 - right


cdef inline void make_face(const Setup* setup, GameState* state, Face* face, int maker) noexcept nogil:
    memset(face, 0, sizeof(Face))
    face.maker = maker
    state.faces += 1
    fill_hands(setup, state)
    lay_out(setup, state, face)
    place_arrows(setup, state, face)


cdef inline int earned(const Setup* setup, const Face* face, int seat) noexcept nogil:
    return face.right[seat] + setup.decoy_points * face.picked[seat]


cdef inline void clear_face(GameState* state, const Face* face) noexcept nogil:
    memcpy(&state.discards.cards[state.discards.size], face.lineup, LINEUP)
    state.discards.size += LINEUP
