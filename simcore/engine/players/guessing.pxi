# The ways that the hands which a seat cannot see might be, each with its chance. All of it comes from its `View`.

cdef enum:
    SURE = 1 << 14  # a chance of one
    FINELY_SURE = 1 << 30
    NEGLIGIBLE = FINELY_SURE // SURE // 4  # a chance that no guess could have
    MOST_HELD = 254  # of one sort of card
    ASKED_BITS = 16  # for each hidden fact, a bit per Who. WHO_OPPONENTS stands for all hands, as `pool` asks


ctypedef KindSet Asked  # ASKED_BITS for each hidden fact


# One hidden fact of one seat. For `pool`, one seat stands for several.
cdef struct Unknown:
    int seat
    int fact
    int sort  # of the cards that it counts
    bint follows  # it rises with the unknown before it: no formula sees two seats as `each`
    int at_least[MOST_HELD + 2]  # the chance of each value or more, out of FINELY_SURE


# The unknowns split a line by their chances, each within the parts of those before. A guess is one smallest part.
cdef struct Guess:
    Hand hands[MAX_SEATS]  # true only to the facts that were asked
    int chance  # out of SURE
    int marks  # spread evenly on the line; a part's chance is its share of them
    int passed
    int count
    Unknown unknowns[MAX_SEATS * (ITS_NAMED_CARD + 1 - ITS_POWER_CARDS)]


# Given its FaceEaters, a hand counts from half the mean to one and a half times it, as four coins fall.
cdef int SPREAD_OF_POINTS[6]
SPREAD_OF_POINTS[:] = [FINELY_SURE // 16 * ways for ways in (16, 15, 11, 5, 1, 0)]


cdef inline Asked asking(int fact, int who) noexcept nogil:
    return kind_bit((fact - ITS_POWER_CARDS) * ASKED_BITS + who)


cdef Asked facts_asked(const Formula* formula, int each) noexcept nogil:
    """Its hidden facts, where `each` is this Who; with WHO_EACH, as for a printed number, `target` is each victim."""
    cdef const Term* term
    cdef Asked asked = 0
    cdef int index, who
    for index in range(formula.length):
        term = &formula.terms[index]
        if term.op == OP_TABLE_FACT and term.value == THE_POOL:
            asked |= asking(ITS_FACEEATERS, WHO_OPPONENTS) | asking(ITS_HAND_POINTS, WHO_EACH)
        elif term.op == OP_SEAT_FACT and ITS_POWER_CARDS <= term.value <= ITS_NAMED_CARD:
            who = term.who
            if who == WHO_EACH or who == WHO_TARGET and each == WHO_EACH:
                who = min(each, WHO_EACH)
            asked |= asking(term.value, who) | kinds_if(asking(ITS_FACEEATERS, who), term.value == ITS_HAND_POINTS)
    return asked


cdef void start_guessing(Guess* guess, const Scope* scope, Asked asked) noexcept nogil:
    cdef const View* view = scope.view
    cdef Unknown* unknown
    cdef uint64_t seats, holders, listed = 0  # a bit for each fact of each seat
    cdef int place, fact, who, splits = 0
    cdef bint follows
    guess.count = guess.passed = 0
    if asked:
        wipe(guess.hands, view.setup.players * sizeof(Hand))
    while asked:
        place = lowest_kind(asked)
        asked &= asked - 1
        fact, who, follows = ITS_POWER_CARDS + place // ASKED_BITS, place % ASKED_BITS, False
        seats = bit(view.setup.players) - 1 if who >= WHO_EACH else bit(seat_meant(scope, who) + 1) >> 1
        seats &= ~bit(view.seat) & ~(listed >> place // ASKED_BITS * MAX_SEATS)
        listed |= seats << place // ASKED_BITS * MAX_SEATS
        while seats:
            unknown = &guess.unknowns[guess.count]
            unknown.seat, unknown.fact, unknown.follows = lowest_bit(seats), fact, follows
            unknown.sort = sort_counted(scope, fact)
            holders = seats if who == WHO_OPPONENTS else bit(unknown.seat)
            if fact == ITS_HAND_POINTS:
                memcpy(unknown.at_least, SPREAD_OF_POINTS, sizeof(SPREAD_OF_POINTS))
            else:
                chances_of_holding(view, holders, unknown.sort, MOST_HELD, unknown.at_least)
            guess.count += 1
            splits += not follows
            seats, follows = seats ^ holders, True
    guess.marks = SURE if splits < 2 else 1024 if splits == 2 else 256  # which bounds the number of guesses
    if splits > 1 and scope.play != NULL and names_needed(view.setup, scope.play):
        guess.marks = 64  # since each name is tried


cdef bint next_guess(Guess* guess, const View* view) noexcept nogil:
    """Moves on to the part that holds the next mark. With nothing asked, there is one guess, and it is sure."""
    cdef int bits = lowest_bit(guess.marks)
    cdef uint64_t low = 0, high = bit(62), step = high >> bits, start = 0, length = 0
    cdef uint64_t mark = guess.passed * step + step // 2
    cdef const Unknown* unknown
    cdef int index, value, passed = guess.passed
    if passed == guess.marks:
        return False
    for index in range(guess.count):
        unknown, value = &guess.unknowns[index], 0
        if not unknown.follows:
            start, length = low, high - low
        while start + part_of(length, unknown.at_least[value + 1]) > mark:
            value += 1
        low = max(low, start + part_of(length, unknown.at_least[value + 1]))
        high = min(high, start + part_of(length, unknown.at_least[value]))
        suppose(view, &guess.hands[unknown.seat], unknown, value)
    guess.passed = (high + step // 2 - 1) >> (62 - bits)
    guess.chance = (guess.passed - passed) * (SURE >> bits)
    return True


cdef inline uint64_t part_of(uint64_t length, uint64_t chance) noexcept nogil:
    return high_product(length << 1, chance << 33)


cdef inline KindSet kinds_of_sort(const Setup* setup, int sort) noexcept nogil:
    if sort >= OF_RANK:
        return setup.specs[sort].kind  # none for a rank
    if sort == SORT_JOKER:
        return kinds_if(setup.specs[JOKER].kind, setup.specs[JOKER].junk)
    return setup.powers if sort == SORT_POWER else setup.faceeaters


cdef inline int cards_out_of_sight(const View* view) noexcept nogil:
    """In the deck and the other hands."""
    cdef int seat, cards = view.table.deck_size
    for seat in range(view.setup.players):
        cards += view.table.seats[seat].size * (seat != view.seat)
    return cards


cdef int copies_out_of_sight(const View* view, int card) noexcept nogil:
    """Those in melds are not counted off: the table does not say which they are."""
    cdef const Table* table = view.table
    cdef int index, copies = view.setup.copies[card] - view.hand.count[card] - table.pile[card]
    for index in range(table.discard_count if card < FIRST_POWER else 0):
        copies -= table.discards[index] == card
    for index in range(table.placed_count):
        copies -= table.placed[index].card == card
    return max(0, copies)


cdef int named_out_of_sight(const View* view, int sort) noexcept nogil:
    """The copies of one card, or the cards of one rank. A set is taken to hold three."""
    cdef const Melds* melds = &view.table.melds
    cdef uint64_t faces = faces_of_sort(sort)
    cdef int index, copies = 0, rank = sort - OF_RANK
    if sort >= FIRST_KIND:
        return copies_out_of_sight(view, sort)
    while faces:
        copies += copies_out_of_sight(view, pop_bit(&faces))
    for index in range(melds.count):
        if melds.melds[index].low <= rank <= melds.melds[index].high and not is_gone(&melds.melds[index]):
            copies -= MELD_SIZE if melds.melds[index].kind == SET else 1
    return max(0, copies)


cdef int64_t chance_of_none(int copies, int cards, int drawn) noexcept nogil:
    """That so many cards, drawn from these, miss every copy; out of FINELY_SURE."""
    cdef int64_t chance = FINELY_SURE
    cdef int index
    for index in range(min(drawn, cards)):
        chance = chance * max(0, cards - copies - index) // (cards - index)
    return chance


cdef inline int cards_glimpsed(const View* view, int seat) noexcept nogil:
    """How many of a seat's cards it still takes to be those that it peeked at."""
    if view.table.seats[view.seat].peeked >> seat & 1 and view.glimpses[seat].down == view.table.seats[seat].down:
        return min(view.glimpses[seat].size, view.table.seats[seat].size)
    return 0


cdef inline int fact_glimpsed(const View* view, int seat, int fact) noexcept nogil:
    cdef int64_t cards = cards_glimpsed(view, seat)
    return view.glimpses[seat].facts[fact] * cards // view.glimpses[seat].size if cards else 0


cdef inline int sort_glimpsed(const View* view, int seat, int sort) noexcept nogil:
    cdef const Glimpse* glimpse = &view.glimpses[seat]
    cdef int seen
    if sort < OF_RANK:
        return fact_glimpsed(
            view, seat, ITS_POWER_CARDS if sort == SORT_POWER else ITS_JOKERS if sort == SORT_JOKER else ITS_FACEEATERS
        )
    if not cards_glimpsed(view, seat):
        return 0
    if is_a_colour(sort):
        return sum_ranks(glimpse.ranks) // 4
    seen = sum_ranks(glimpse.ranks & faces_of_sort(sort)) + (glimpse.kinds & view.setup.specs[sort].kind != 0)
    return min(seen, named_out_of_sight(view, sort))


cdef int guessed_copies(const View* view, int seat, int sort) noexcept nogil:
    """Of a rank or a single card in that hand: the mean, rounded."""
    cdef int sixteenths = cards_unseen(view, seat, sort) * sixteenths_kept(view, &view.table.seats[seat], sort)
    cdef int cards = max(1, cards_out_of_sight(view))
    return sort_glimpsed(view, seat, sort) + (sixteenths * named_out_of_sight(view, sort) // cards + 8) // 16


cdef void chances_of_holding(const View* view, uint64_t seats, int sort, int most, int* at_least) noexcept nogil:
    """Of each count up to `most` in these hands, which are dealt from the cards that this seat does not hold.

    The sort is neither SORT_ANY nor SORT_REGULAR. Of a rank or a single card, those in sight are counted off too.
    """
    cdef KindSet kinds = kinds_of_sort(view.setup, sort)
    cdef int seat, card, count, _card, highest, known = 0, size = 0, copies = 0
    cdef int deck = view.setup.deck_size - view.table.seats[view.seat].size
    cdef int64_t kept, per_copy, odds
    if sort == SORT_POWER:  # too many kinds to go through
        copies, kinds = view.setup.power_cards - cards_of_sort(view.setup, view.hand, sort), 0
    while kinds:
        card = pop_card(&kinds)
        copies += view.setup.copies[card] - view.hand.count[card]
    if sort >= OF_RANK:
        copies, deck = named_out_of_sight(view, sort), cards_out_of_sight(view)
    for seat in range(view.setup.players):
        known += sort_glimpsed(view, seat, sort) if seats >> seat & 1 else 0
        size += view.table.seats[seat].size * (seats >> seat & 1)
    known = min(known, most)
    for count in range(min(most, size) + 2):
        at_least[count] = FINELY_SURE if count <= known else 0
    most = min(most, size, copies)
    highest = min(known + 1, most)  # that the next card could make
    while seats:
        seat = pop_bit(&seats)
        kept = sixteenths_kept(view, &view.table.seats[seat], sort)
        for _card in range(min(cards_unseen(view, seat, sort), deck)):
            per_copy = <uint32_t>(kept << 26) // <uint32_t>deck  # the chance of drawing one, out of FINELY_SURE
            for count in range(highest, known, -1):
                odds = min(copies - count + 1, deck) * per_copy
                at_least[count] += (at_least[count - 1] - at_least[count]) * odds >> 30
            highest += highest < most and at_least[highest] > NEGLIGIBLE
            deck -= 1


cdef inline int cards_unseen(const View* view, int index, int sort) noexcept nogil:
    """Until a seat is down, it keeps the FaceEaters of all the cards that it has drawn."""
    cdef const Seat* seat = &view.table.seats[index]
    if sort == SORT_FACEEATER and not seat.down and not cards_glimpsed(view, index):
        return max(seat.size, view.setup.hand_size + 2 * seat.turns)
    return seat.size - cards_glimpsed(view, index)


cdef inline int sixteenths_kept(const View* view, const Seat* seat, int sort) noexcept nogil:
    """Of those that a fresh hand of its size would hold, as seen at tables of `balanced` and of `learned`."""
    if sort >= FIRST_KIND:  # attacks and minus cards go first
        return 6 if seat.turns and view.setup.specs[sort].kind & view.setup.spent_readily else 16
    if sort >= OF_RANK:
        return 1 if sort < OF_COLOUR and seat.down and view.table.melds.set_ranks & faces_of_sort(sort) else 16
    if seat.down:
        return 1 if sort == SORT_JOKER else 12 if sort == SORT_FACEEATER else 16
    return 10 if sort == SORT_POWER and seat.turns else 16


cdef inline void suppose(const View* view, Hand* hand, const Unknown* unknown, int value) noexcept nogil:
    """One kind stands for all of its sort."""
    cdef const Setup* setup = view.setup
    cdef KindSet kinds = kinds_of_sort(setup, unknown.sort)
    cdef int seat = unknown.seat, fact = unknown.fact
    cdef int64_t faceeaters, points
    if fact == ITS_HAND_POINTS:
        faceeaters = cards_of_sort(setup, hand, SORT_FACEEATER) - fact_glimpsed(view, seat, ITS_FACEEATERS)
        points = (view.table.seats[seat].size - cards_glimpsed(view, seat) - faceeaters) * setup.mean_points[False]
        points += faceeaters * setup.mean_points[True]
        hand.points = fact_glimpsed(view, seat, fact) + points * (value + 2) // (4 * 16)
    elif fact == ITS_NAMED_RANK:
        hand.ranks = faces_of_sort(unknown.sort) & EACH_RANK * min(value, 15)
    elif kinds:
        hand.count[FIRST_KIND + lowest_kind(kinds)] = value
        hand.kinds |= kind_bit(lowest_kind(kinds))
