# Laying as much as possible: the opening, further melds, and chains of lay-offs.

cdef enum:
    # Further melds and lay-offs compete for cards. Other ways are tried only when the first comes this
    # close to going out, and only so many of them.
    NEARLY_OUT = 5
    WAYS_TO_TRY = 48


cdef struct Ways:
    int junk
    int mutations
    int tried
    Laying best


cdef bint find_laying(const View* view, Laying* laying) noexcept nogil:
    cdef const Table* table = view.table
    cdef Planner planner
    cdef Melds melds
    cdef Ways ways
    cdef bint down = table.seats[view.seat].down
    ways.junk, ways.mutations, ways.tried = view.hand.junk, table.mutations, 0
    laying.count = 0
    if not table.zombifying and not (may_lay_more(view) if down else may_have_opening(view, table.mutations)):
        return False
    start_planner(view, &planner, laying)
    if table.zombifying and view.hand.junk >= MELD_SIZE:
        plan_zombie_melds(view, &planner)
    if not down and not laying.count and not find_opening(&planner, 0, 62):
        if not ways.mutations or not find_mutated_opening(&planner):
            return False
        ways.mutations -= 1
    copy_melds(&melds, &table.melds)
    place_from(&planner, &melds, 0)
    if not meld_further(&planner, &melds, &ways, 0):
        copy_laying(laying, &ways.best)
    return laying.count > 0


cdef inline bint may_lay_more(const View* view) noexcept nogil:
    """A quick no, for a seat that is down."""
    cdef const Melds* melds = &view.table.melds
    cdef const Call* call = view.table.call
    if view.hand.faces & melds.plays or usable_jokers(view.hand) or view.table.mutations:
        return True
    if under_limit(call, melds, view.seat, SET):
        if at_least(view.hand.ranks, MELD_SIZE) & open_ranks(view.setup, melds, view.seat):
            return True
    if under_limit(call, melds, view.seat, STRAIGHT) or under_limit(call, melds, view.seat, RUN):
        return sequence_slots(view.setup, view.hand.faces, STRAIGHT, MELD_SIZE, MELD_SIZE) != 0
    return False


cdef inline void copy_laying(Laying* copy, const Laying* laying) noexcept nogil:
    copy.count = laying.count
    memcpy(copy.cards, laying.cards, laying.count * sizeof(Placement))


cdef inline void place_from(const Planner* planner, Melds* melds, int first) noexcept nogil:
    cdef int index
    for index in range(first, planner.laying.count):
        place(melds, &planner.laying.cards[index], planner.seat)


cdef bint meld_further(Planner* planner, Melds* melds, Ways* ways, int first_try) noexcept nogil:
    """True if the laying as it now stands is the one to use; otherwise the best so far is in `ways`.

    `first_try` keeps the same melds from being tried in another order. `melds` is used up.
    """
    cdef Melds further
    cdef uint64_t slots
    cdef uint64_t tried[MELD_KINDS]
    cdef int jokers, kind, slot, order, kept = planner.laying.count
    tried[SET] = tried[STRAIGHT] = tried[RUN] = 0
    for jokers in range(min(planner.jokers, MELD_SIZE - 1) + 1):
        for kind in range(RUN, SET - 1, -1):
            if not under_limit(planner.call, melds, planner.seat, kind):
                continue
            slots = slots_for(planner, kind, MELD_SIZE, MELD_SIZE - jokers) & ~tried[kind]
            tried[kind] |= slots
            while slots and ways.tried < WAYS_TO_TRY:
                slot = highest_bit(slots)
                slots ^= bit(slot)
                order = (jokers * MELD_KINDS + RUN - kind) * 64 + 63 - slot
                if order < first_try:
                    continue
                fill_slot(planner, kind, MELD_SIZE, slot)
                copy_melds(&further, melds)
                place_from(planner, &further, kept)
                if meld_further(planner, &further, ways, order):
                    return True
                take_back(planner, kept)
    lay_off_all(planner, melds, ways.mutations)
    if is_good_enough(planner, ways):
        return True
    take_back(planner, kept)
    return False


cdef inline bint is_good_enough(const Planner* planner, Ways* ways) noexcept nogil:
    cdef int left = ways.junk - planner.laying.count
    cdef bint only_sets = not planner.call.limit[STRAIGHT] and not planner.call.limit[RUN]
    if left <= 1 or not ways.tried and (only_sets or left > NEARLY_OUT):
        return True
    if not ways.tried or planner.laying.count > ways.best.count:
        copy_laying(&ways.best, planner.laying)
    ways.tried += 1
    return False


cdef inline void lay_off(Planner* planner, Melds* melds, int card, int meld, int position) noexcept nogil:
    place(melds, plan_card_at(planner, card, meld, position), planner.seat)


cdef inline void lay_off_all(Planner* planner, Melds* melds, int mutations) noexcept nogil:
    """Sequences first, since each card there may make room for the next."""
    cdef uint64_t faces
    cdef int card
    if melds.sequences:
        extend_sequences(planner, melds)
    faces = planner.faces & faces_of(melds.set_ranks)
    while faces:
        card = lowest_bit(faces)
        plan_card_at(planner, card, melds.set_of_rank[card >> 2], card >> 2)
        faces &= planner.faces
    if rarely(mutations):
        lay_off_mutant(planner, melds)
    if planner.jokers:
        lay_off_jokers(planner, melds)


cdef void extend_sequences(Planner* planner, Melds* melds) noexcept nogil:
    """Natural cards, then Jokers to bridge the gap to a card that would otherwise be dead."""
    cdef int gap = 0, kind, index, before
    while gap <= planner.jokers and planner.faces:
        before = planner.laying.count
        for kind in range(RUN, SET, -1):
            for index in range(melds.count):
                if melds.melds[index].kind == kind:
                    while extend(planner, melds, index, gap, 1) or extend(planner, melds, index, gap, -1):
                        if gap:
                            break
                if gap and planner.laying.count > before:
                    break
        gap = 0 if gap and planner.laying.count > before else gap + 1


cdef inline bint extend(Planner* planner, Melds* melds, int index, int gap, int way) noexcept nogil:
    cdef const Meld* meld = &melds.melds[index]
    cdef int end = meld.high if way > 0 else meld.low, step
    cdef int position = end + way * (gap + 1)
    cdef uint64_t naturals
    if not planner.setup.lowest_position <= position <= planner.setup.highest_position:
        return False
    naturals = planner.faces & faces_at(meld, position) & ~bits_if(faces_of(melds.set_ranks), gap)
    if not naturals or gap > planner.jokers or meld.high - meld.low + gap + 2 > LONGEST_SEQUENCE:
        return False
    for step in range(1, gap + 1):
        lay_off(planner, melds, JOKER, index, end + way * step)
    lay_off(planner, melds, lowest_bit(naturals), index, position)
    return True


cdef void lay_off_mutant(Planner* planner, Melds* melds) noexcept nogil:
    cdef const Meld* meld
    cdef uint64_t cards
    cdef int index, position
    for index in range(melds.count):
        meld = &melds.melds[index]
        for position in range(meld.low - 1, meld.high + 2):
            if has_room(planner.setup, meld, position):
                cards = planner.faces & one_rank_away(planner.setup, faces_at(meld, position))
                if cards:
                    lay_off(planner, melds, highest_bit(cards), index, position)
                    lay_off_all(planner, melds, 0)
                    return


cdef void lay_off_jokers(Planner* planner, Melds* melds) noexcept nogil:
    cdef const Meld* meld
    cdef int index, rank
    while planner.jokers and melds.set_ranks:
        rank = lowest_bit(melds.set_ranks) >> 2
        plan_card_at(planner, JOKER, melds.set_of_rank[rank], rank)
    for index in range(melds.count if planner.jokers else 0):
        meld = &melds.melds[index]
        while planner.jokers and has_room(planner.setup, meld, meld.high + 1):
            lay_off(planner, melds, JOKER, index, meld.high + 1)
        while planner.jokers and has_room(planner.setup, meld, meld.low - 1):
            lay_off(planner, melds, JOKER, index, meld.low - 1)


cdef void plan_zombie_melds(const View* view, Planner* planner) noexcept nogil:
    """Names sets after the ranks held most, which then lay off, and fills them with the worst cards."""
    cdef Hand hand = view.hand[0]
    cdef uint64_t named = 0, spare = planner.open_ranks & ~view.table.melds.set_ranks, best
    cdef int melds = min(ZOMBIE_MELDS, (view.hand.junk - view.hand.count[JOKER] + planner.jokers) // MELD_SIZE)
    cdef int _meld, index, held, kind, position
    cdef Placement* first
    for _meld in range(melds):
        held = 15
        while held and not at_least(planner.ranks, held) & spare:
            held -= 1
        best = at_least(planner.ranks, held) & spare
        named |= bit(highest_bit(best)) if best else 0
        spare &= ~named
    spare = named
    for _meld in range(melds):
        kind, position = (SET, lowest_bit(spare) >> 2) if spare else (STRAIGHT, 1)
        spare &= spare - 1
        first = &planner.laying.cards[planner.laying.count]
        for index in range(MELD_SIZE):
            plan_card_at(
                planner,
                worst_for_zombies(planner, &hand, faces_of(named) | view.table.melds.plays),
                planner.next_meld,
                position + (0 if kind == SET else index),
            )
        open_meld(planner, first, kind, 0, MELD_SIZE)
        first.zombie = True


cdef int worst_for_zombies(const Planner* planner, Hand* hand, uint64_t plays) noexcept nogil:
    """`hand` keeps count of the FaceEaters, which the planner does not."""
    cdef int card = worst_faceeater(planner.setup, hand)
    if card != NO_CARD:
        hand.count[card] -= 1
        hand.kinds ^= kinds_if(planner.setup.specs[card].kind, not hand.count[card])
        return card
    if planner.faces & ~plays:
        return highest_bit(planner.faces & ~plays)
    return highest_bit(planner.faces) if planner.faces else JOKER


cdef bint could_lay_at_once(const View* view, int card) noexcept nogil:
    cdef Hand hand
    cdef View richer = with_card(view, &hand, card)
    cdef Laying laying
    cdef int index
    if find_laying(&richer, &laying):
        for index in range(laying.count):
            if laying.cards[index].card == card:
                return True
    return False
