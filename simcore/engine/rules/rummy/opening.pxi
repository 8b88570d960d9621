# Finding melds that meet the call. The search is exact: it backtracks over where each meld goes.
# A "slot" is where a meld starts: bit 4 * position + colour, with colour 0 unless it is a run.

cdef enum:
    # Only a call of many long sequences, with dozens of Jokers in hand, could use this up.
    OPENING_BUDGET = 20000


cdef struct Planner:
    const Setup* setup
    const Call* call
    Laying* laying
    uint64_t faces  # what is not yet in the laying
    uint64_t ranks
    uint64_t open_ranks
    int jokers
    int seat
    int next_meld
    int budget
    uint8_t count[FIRST_KIND]


cdef inline void start_planner(const View* view, Planner* planner, Laying* laying) noexcept nogil:
    planner.setup, planner.call, planner.laying = view.setup, view.table.call, laying
    planner.faces, planner.ranks = view.hand.faces, view.hand.ranks
    planner.open_ranks = open_ranks(view.setup, &view.table.melds, view.seat)
    planner.jokers = usable_jokers(view.hand)
    planner.seat = view.seat
    planner.next_meld = view.table.melds.count
    planner.budget = OPENING_BUDGET
    memcpy(planner.count, view.hand.count, FIRST_KIND)
    laying.count = 0


cdef inline void hold(Planner* planner, int card, int copies) noexcept nogil:
    """Adds copies of a card to those at hand, or with a negative number removes them."""
    if card == JOKER:
        planner.jokers += copies
    elif card < FIRST_KIND:
        planner.count[card] += copies
        planner.ranks += bit(card & ~3) * copies
        planner.faces = planner.faces & ~bit(card) | bits_if(bit(card), planner.count[card])


cdef inline Placement* plan_card_at(Planner* planner, int card, int meld, int position) noexcept nogil:
    cdef Placement* placement = &planner.laying.cards[planner.laying.count]
    placement[0] = Placement(card, meld, position, 0, 0, 0, False)
    planner.laying.count += 1
    hold(planner, card, -1)
    return placement


cdef inline void open_meld(Planner* planner, Placement* first, int kind, int colour, int size) noexcept nogil:
    first.opens, first.kind, first.colour = size, kind, colour
    planner.next_meld += 1
    if kind == SET and not planner.setup.rulings.distinct_sets_is_off:
        planner.open_ranks &= ~bit(4 * first.position)


cdef void fill_slot(Planner* planner, int kind, int size, int slot) noexcept nogil:
    """A new meld, of natural cards where there are any and Jokers where not."""
    cdef Meld meld = Meld(kind, slot & 3, 0, 0)
    cdef Placement* first = &planner.laying.cards[planner.laying.count]
    cdef uint64_t naturals
    cdef int index, position
    for index in range(size):
        position = (slot >> 2) + (0 if kind == SET else index)
        naturals = planner.faces & faces_at(&meld, position)
        plan_card_at(planner, lowest_bit(naturals) if naturals else JOKER, planner.next_meld, position)
    open_meld(planner, first, kind, meld.colour, size)


cdef void take_back(Planner* planner, int kept) noexcept nogil:
    """Cuts the laying down to its first `kept` cards."""
    cdef const Placement* last
    while planner.laying.count > kept:
        planner.laying.count -= 1
        last = &planner.laying.cards[planner.laying.count]
        hold(planner, last.card, 1)
        if last.opens:
            planner.next_meld -= 1
            planner.open_ranks |= bits_if(bit(4 * last.position), last.kind == SET)


cdef inline uint64_t sequence_slots(
    const Setup* setup, uint64_t faces, int kind, int size, int naturals
) noexcept nogil:
    """Where a straight or run of `size` would find at least `naturals` of its cards among `faces`."""
    cdef uint64_t slots = 0
    cdef int colour
    faces = in_sequence(setup, faces)
    if kind == STRAIGHT:
        return at_least(window_counts(ranks_of(faces), size), naturals) & setup.starts[size]
    for colour in range(4):
        slots |= at_least(window_counts(faces >> colour & EACH_RANK, size), naturals) << colour
    return slots & faces_of(setup.starts[size])


cdef inline uint64_t slots_for(const Planner* planner, int kind, int size, int naturals) noexcept nogil:
    if kind == SET:
        return at_least(planner.ranks, naturals) & planner.open_ranks
    return sequence_slots(planner.setup, planner.faces, kind, size, naturals)


cdef inline bint sets_within_reach(const Call* call, uint64_t ranks, uint64_t free, int jokers) noexcept nogil:
    """With one set to a rank: each set that finds no rank with its nth card needs a Joker for it."""
    cdef int nth
    for nth in range(1, call.longest[SET] + 1):
        jokers -= max(0, call.sets_with[nth] - count_ranks(at_least(ranks, nth) & free))
    return (jokers >= 0) & (count_ranks(free) >= call.needed[SET])


cdef bint find_opening(Planner* planner, int index, int highest_slot) noexcept nogil:
    """Adds the call's melds from `index` on to the laying, sparing Jokers and shedding high cards."""
    cdef const Call* call = planner.call
    cdef uint64_t slots, tried = 0
    cdef int kind, size, jokers, slot, kept = planner.laying.count
    cdef bint next_alike
    if index == call.melds:
        return anchor_melds(planner.laying)
    kind, size = call.kind[index], call.size[index]
    if index == call.melds - call.needed[SET] and not planner.setup.rulings.distinct_sets_is_off:
        if not sets_within_reach(call, planner.ranks, planner.open_ranks, planner.jokers):
            return False
    next_alike = index + 1 < call.melds and call.kind[index + 1] == kind and call.size[index + 1] == size
    for jokers in range(min(planner.jokers, size if index else size - 1) + 1):
        slots = slots_for(planner, kind, size, size - jokers) & ~tried & (bit(highest_slot + 1) - 1)
        tried |= slots
        while slots and planner.budget:
            planner.budget -= 1
            slot = highest_bit(slots)
            slots ^= bit(slot)
            fill_slot(planner, kind, size, slot)
            if find_opening(planner, index + 1, slot if next_alike else 62):
                return True
            take_back(planner, kept)
    return False


cdef bint anchor_melds(Laying* laying) noexcept nogil:
    """Each meld needs a natural card. One left with only Jokers trades for a card that another took."""
    cdef uint8_t before[MAX_DECK]
    cdef int index, first = 0
    cdef bint traded = False
    while first < laying.count:
        if not has_natural(&laying.cards[first]):
            if not traded:
                traded = True
                for index in range(laying.count):
                    before[index] = laying.cards[index].card
            if not borrow_natural(laying, first, 0):
                for index in range(laying.count):
                    laying.cards[index].card = before[index]
                return False
        first += laying.cards[first].opens
    return True


cdef inline bint has_natural(const Placement* first) noexcept nogil:
    cdef int index
    for index in range(first.opens):
        if first[index].card != JOKER:
            return True
    return False


cdef bint borrow_natural(Laying* laying, int first, uint64_t asked) noexcept nogil:
    cdef Placement* needy = &laying.cards[first]
    cdef Meld meld = Meld(needy.kind, needy.colour, 0, 0)
    cdef int index, spot, card, lender = 0
    asked |= bit(needy.meld - laying.cards[0].meld)
    for index in range(laying.count):
        lender = index if laying.cards[index].opens else lender
        card = laying.cards[index].card
        if card == JOKER or asked & bit(laying.cards[index].meld - laying.cards[0].meld):
            continue
        for spot in range(needy.opens):
            if faces_at(&meld, needy[spot].position) & bit(card):
                needy[spot].card, laying.cards[index].card = card, JOKER
                if has_natural(&laying.cards[lender]) or borrow_natural(laying, lender, asked):
                    return True
                needy[spot].card, laying.cards[index].card = JOKER, card
                break
    return False


cdef bint find_mutated_opening(Planner* planner) noexcept nogil:
    """For a hand with no opening as it is: one in which a card counts a rank higher or lower."""
    cdef uint64_t cards = planner.faces, mutants
    cdef int card, mutant, index
    cdef bint a_joker_would_do
    planner.jokers += 1
    a_joker_would_do = find_opening(planner, 0, 62)
    take_back(planner, 0)
    planner.jokers -= 1
    while cards and a_joker_would_do:
        card = highest_bit(cards)
        cards ^= bit(card)
        mutants = one_rank_away(planner.setup, bit(card))
        while mutants:
            mutant = highest_bit(mutants)
            mutants ^= bit(mutant)
            hold(planner, card, -1)
            hold(planner, mutant, 1)
            if find_opening(planner, 0, 62):
                for index in range(planner.laying.count):
                    if planner.laying.cards[index].card == mutant:
                        planner.laying.cards[index].card = card
                        return True
                take_back(planner, 0)
            hold(planner, mutant, -1)
            hold(planner, card, 1)
    return False


cdef inline bint may_have_opening(const View* view, int mutations) noexcept nogil:
    """A quick no, for the many turns on which a hand is not there yet."""
    if view.hand.junk < view.table.call.cards:
        return False
    return view.setup.rulings.distinct_sets_is_off or sets_within_reach(
        view.table.call,
        view.hand.ranks,
        open_ranks(view.setup, &view.table.melds, view.seat),
        usable_jokers(view.hand) + mutations,
    )


cdef bint can_open(const View* view, int mutations) noexcept nogil:
    cdef Planner planner
    cdef Laying laying
    if not may_have_opening(view, mutations):
        return False
    start_planner(view, &planner, &laying)
    return find_opening(&planner, 0, 62) or mutations and find_mutated_opening(&planner)
