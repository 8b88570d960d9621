# peek: whoever sees the hand keeps a Glimpse of it.

cdef enum:
    PEEK_PRICE = 15  # to a seat with a card whose use turns on what the others hold
    IDLE_PEEK_PRICE = 2


cdef void glimpse_hand(Game* game, int seat, int observer) noexcept nogil:
    cdef Glimpse* glimpse = &game.glimpses[observer][seat]
    cdef const Hand* hand = &game.hands[seat]
    cdef Scope scope
    cdef int fact
    start_scope(&scope, &game.views[seat], game.hands, seat, NOBODY)
    glimpse.kinds, glimpse.ranks = hand.kinds, hand.ranks
    game.table.seats[observer].peeked |= 1 << seat
    glimpse.size, glimpse.down = game.table.seats[seat].size, game.table.seats[seat].down
    for fact in range(ITS_POWER_CARDS, ITS_HAND_POINTS + 1):
        glimpse.facts[fact] = <int>hand_fact(&scope, hand, seat, fact, NULL)
    show_hand(game, seat, observer)


cdef void peek(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef int observer = game.table.next_seat[effect.seat]
    while observer != effect.seat:
        if effect.other in (NOBODY, observer):
            glimpse_hand(game, effect.seat, observer)
            tell(game, HAND_SEEN, observer, effect.card, effect.seat, True, 0, 0)
        observer = game.table.next_seat[observer]


cdef void show_open_hands(Game* game) noexcept nogil:
    cdef uint64_t seats = bans_on(&game.views[0]).open_hands
    cdef int seat, observer
    while seats:
        seat = pop_bit(&seats)
        for observer in range(game.setup.players):
            if observer != seat:
                glimpse_hand(game, seat, observer)


cdef int64_t harm_of_peek(const View* view, const SeatEffect* effect) noexcept nogil:
    """Its price falls with the part of the hand that is already known."""
    cdef const Setup* setup = view.setup
    cdef int size = view.table.seats[effect.seat].size
    cdef KindSet uses = view.hand.kinds & (setup.prying | setup.hand_swappers) & ~setup.specs[effect.card].kind
    if is_closing(view.table) or not size:
        return 0
    if effect.seat == view.seat or effect.other not in (NOBODY, view.seat):
        return IDLE_PEEK_PRICE
    return (PEEK_PRICE if uses else IDLE_PEEK_PRICE) * (size - cards_glimpsed(view, effect.seat)) // size


define_verb(DO_PEEK, peek, harm_of_peek)
define_verb(DO_PEEK_EVERYONE, peek, harm_of_peek)
