# The rummy half of every policy: what to call, pick up, lay and discard.

cdef int choose_call(const View* view, int by_lot) noexcept nogil:
    cdef const Setup* setup = view.setup
    cdef int how = view.policy.settings.calls_choose, index, best = 0
    if how == CHOOSE_FIRST:
        return 0
    if how == CHOOSE_RANDOM:
        return by_lot
    if how == CHOOSE_BY_STANDING:
        how = CHOOSE_EASIEST if points_behind(view) < 0 else CHOOSE_HARDEST
    for index in range(1, setup.call_count):
        if (setup.calls[index].difficulty - setup.calls[best].difficulty) * (2 * (how == CHOOSE_HARDEST) - 1) > 0:
            best = index
    return best


cdef inline int size_sought(const View* view, int kind) noexcept nogil:
    """How long a meld of this kind the seat is collecting; 0 if none."""
    if view.table.seats[view.seat].down:
        return MELD_SIZE * under_limit(view.table.call, &view.table.melds, view.seat, kind)
    return view.table.call.longest[kind]


cdef inline bint wants_card(const View* view, int card) noexcept nogil:
    """A known card replaces a draw that might be a Power Card, so it must nearly make a meld."""
    cdef const Hand* hand = view.hand
    cdef uint64_t face = view.setup.specs[card].face
    cdef bint down = view.table.seats[view.seat].down
    cdef int size, held
    if not face:
        return card == JOKER and hand.allowed & 1
    if down and face & view.table.melds.plays:
        return True
    size, held = size_sought(view, SET), count_of(hand.ranks, card >> 2)
    if size and held and faces_of(open_ranks(view.setup, &view.table.melds, view.seat)) & face:
        if held < size and held + 1 + (usable_jokers(hand) > 0) + (size > MELD_SIZE) >= size:
            return True
    if not view.table.call.limit[STRAIGHT] and not view.table.call.limit[RUN]:
        return False
    return lengthens(view, face, STRAIGHT) or lengthens(view, face, RUN)


cdef bint lengthens(const View* view, uint64_t face, int kind) noexcept nogil:
    cdef int size = size_sought(view, kind), naturals
    if not size:
        return False
    naturals = max(2, size - (usable_jokers(view.hand) > 0) - (size > MELD_SIZE))
    if sequence_slots(view.setup, view.hand.faces, kind, size, size) and view.table.call.needed[kind] < 2:
        return False
    while naturals <= size:
        if (
            sequence_slots(view.setup, view.hand.faces | face, kind, size, naturals)
            != sequence_slots(view.setup, view.hand.faces, kind, size, naturals)
        ):
            return True
        naturals += 1
    return False


cdef inline bint choose_laying(const View* view, Decision* decision) noexcept nogil:
    cdef const Table* table = view.table
    if table.first_down == NOBODY and not table.zombifying and not table.mutations:
        if table.seats[view.seat].turns < view.policy.settings.melds_set_down_turn:
            return False
    if not find_laying(view, decision.laying):
        return False
    if has_rules(table, WHEN_ALWAYS) and not trim_laying(view, decision.laying):
        return False
    decision.detail = view.hand.junk - decision.laying.count <= 1 and puts_off_going_out(view)
    return not decision.detail


cdef inline bint puts_off_going_out(const View* view) noexcept nogil:
    cdef const Settings* settings = &view.policy.settings
    cdef const Seat* seat = &view.table.seats[view.seat]
    if not settings.melds_go_out or not seat.down or view.hand.junk <= 1 or must_stay_in(view):
        return False
    return seems_last_round(view) and seat.waited < settings.melds_patience and not wins_if_out(view, view.seat)


# The faces that are on their way to a meld.
cdef struct Keepers:
    uint64_t best
    uint64_t fair


cdef inline Keepers find_keepers(const View* view) noexcept nogil:
    cdef uint64_t free = open_ranks(view.setup, &view.table.melds, view.seat)
    cdef Keepers keepers = Keepers(0, 0)
    cdef int size = size_sought(view, SET)
    if size:
        keepers.fair = faces_of(at_least(view.hand.ranks, 2) & free)
        keepers.best = faces_of(at_least(view.hand.ranks, min(size, MELD_SIZE)) & free)
    if view.table.call.limit[STRAIGHT] or view.table.call.limit[RUN]:
        keep_sequences(view, STRAIGHT, &keepers)
        keep_sequences(view, RUN, &keepers)
    return keepers


cdef void keep_sequences(const View* view, int kind, Keepers* keepers) noexcept nogil:
    cdef int size = size_sought(view, kind), naturals = size, step, grade = 0
    cdef uint64_t slots, covered
    while naturals >= 2 and grade < 2:
        slots = sequence_slots(view.setup, view.hand.faces, kind, size, naturals)
        naturals -= 1
        if not slots:
            continue
        covered = 0
        for step in range(size):
            covered |= slots << (4 * step)
        if kind == STRAIGHT:
            covered = as_faces(faces_of(covered))
            if view.table.call.needed[STRAIGHT] < 2:  # one card of a rank is enough
                covered &= ~faces_of(at_least(view.hand.ranks, 2))
        else:
            covered = as_faces(covered)
        keepers.fair |= covered
        keepers.best |= bits_if(covered, grade == 0)
        grade += 1


cdef inline int least_useful(const View* view) noexcept nogil:
    """FaceEaters first once down; then the dearest card that is going nowhere."""
    cdef bint down = view.table.seats[view.seat].down
    if down and view.hand.kinds & view.setup.faceeaters:
        return worst_faceeater(view.setup, view.hand)
    if not view.hand.faces:
        return last_junk(view.setup, view.hand) if down else NO_CARD
    return spare_face(view)


cdef inline int spare_face(const View* view) noexcept nogil:
    cdef Keepers keepers = find_keepers(view)
    cdef uint64_t faces = view.hand.faces, spare = faces & ~keepers.best
    faces = spare if spare else faces
    spare = faces & ~keepers.fair
    faces = spare if spare else faces
    spare = faces & ~view.table.melds.plays
    return highest_bit(spare if spare else faces)
