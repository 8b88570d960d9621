# The cards that lie in play, face up before a seat.

cdef int cards_placed(const Scope* scope, int seat, int sort) noexcept nogil:
    cdef const Table* table = scope.view.table
    cdef int index, count = placed_ahead(scope, seat, sort)
    for index in range(table.placed_count):
        count += table.placed[index].seat == seat and is_of_sort(scope.view.setup, table.placed[index].card, sort)
    return count


cdef bint has_older_copy(const Table* table, const Placed* placed, bint anywhere) noexcept nogil:
    """Before its own holder, or anywhere. A card that has yet to be played is the newest."""
    cdef const Placed* other
    cdef int index
    for index in range(first_placed_from(table, placed.serial or PAST_THE_CARDS)):
        other = &table.placed[index]
        if other.card == placed.card and (anywhere or other.seat == placed.seat):
            return True
    return False


cdef inline int first_placed_from(const Table* table, int serial) noexcept nogil:
    """The place of the oldest card with this serial or a later one; past the end if there is none."""
    cdef int index = 0
    while index < table.placed_count and table.placed[index].serial < serial:
        index += 1
    return index


cdef int find_placed(const Table* table, int serial) noexcept nogil:
    cdef int index = first_placed_from(table, serial)
    return index if index < table.placed_count and table.placed[index].serial == serial else NOBODY


cdef int list_placed(const Setup* setup, const Table* table, const SeatEffect* effect, int* places) noexcept nogil:
    """Those that a `remove` or a `take` reaches, the newest first."""
    cdef const Placed* placed
    cdef int index, count = 0
    for index in range(table.placed_count - 1, -1, -1):
        placed = &table.placed[index]
        if placed.seat == effect.seat and count < effect.cards:
            if effect.sort == SORT_PLACED or is_of_sort(setup, placed.card, effect.sort):
                places[count] = index
                count += 1
    return count


cdef int pick_placed(Game* game, const SeatEffect* effect) noexcept nogil:
    """The place of the next card that a `remove` or a `take` moves, or NOBODY."""
    cdef int places[MAX_IN_PLAY]
    cdef SeatEffect every = effect[0]
    cdef Decision decision
    cdef Hand shown
    every.cards = MAX_IN_PLAY
    cdef int index, count = list_placed(game.setup, &game.table, &every, places)
    if not count or effect.picker == PICK_RANDOM:
        return places[0] if count else NOBODY
    empty_hand(&shown, 0, 0)
    for index in range(count):
        add_card(game.setup, &shown, game.table.placed[places[index]].card)
    decision.shown, decision.effect, index = &shown, effect, 0
    if ask(game, &decision, WHICH_TO_TAKE, picker_of(effect), SORT_PLACED):
        while game.table.placed[places[index]].card != decision.choice:
            index += 1
    return places[index]


cdef int put_in_play(Game* game, Placed placed) noexcept nogil:
    """Gives its serial."""
    cdef Table* table = &game.table
    table.serials += 1
    placed.serial, placed.clock = table.serials, table.clock
    table.placed[table.placed_count] = placed
    table.placed_count += 1
    refresh_moments(game)
    return table.serials


cdef void move_in_play(Game* game, int index, int seat, int cause) noexcept nogil:
    cdef Placed* placed = &game.table.placed[index]
    if placed.seat != seat:
        tell(game, PLACED, seat, placed.card, placed.seat, cause, 0, 0)
        placed.seat = seat
        if placed.serial == game.acting.serial:
            game.acting.holder = seat
        game.moved += 1


cdef void take_out_of_play(Game* game, int index, int spot, int cause) noexcept nogil:
    cdef Table* table = &game.table
    cdef Placed* placed = &table.placed[index]
    cdef int place = place_for(game.setup, placed.card, SPOT_PILE if placed.from_future else spot)
    tell(game, REMOVED, placed.seat, placed.card, cause, place, 0, 0)
    if not placed.from_future:
        put_card(game, placed.card, place, placed.seat)
    table.placed_count -= 1
    memmove(placed, placed + 1, (table.placed_count - index) * sizeof(Placed))
    game.moved += 1
    refresh_moments(game)


cdef void refresh_moments(Game* game) noexcept nogil:
    cdef const Design* design
    cdef int index
    game.table.moments = game.setup.house_moments | game.table.has_bans << WHEN_ALWAYS
    for index in range(game.table.placed_count):
        design = game.setup.specs[game.table.placed[index].card].design
        game.table.moments |= design.moments if design != NULL else 0


cdef void set_cards_aside(Table* table) noexcept nogil:
    """Those that stay, as the round closes."""
    cdef const Placed* placed
    cdef uint8_t* room
    cdef int index
    for index in range(table.placed_count):
        placed = &table.placed[index]
        room = <uint8_t*>memchr(table.standings[placed.seat].staying, NO_CARD, MAX_FUTURE)
        if placed.stays and not placed.from_future and room != NULL:
            room[0] = placed.card


cdef void bring_back_cards(Game* game) noexcept nogil:
    """Out of the new deck, before the deal."""
    cdef Table* table = &game.table
    cdef int seat, index, card, dealt = game.setup.players * game.setup.hand_size + 2
    for seat in range(game.setup.players):
        for index in range(MAX_FUTURE):
            card, table.standings[seat].staying[index] = table.standings[seat].staying[index], NO_CARD
            if card != NO_CARD and table.deck_size > dealt:
                lift_topmost(game.deck, &table.deck_size, card)
                put_in_play(game, Placed(0, 0, 0, card, False, 0, 0, seat, seat, True))
                count_as_held(game, seat, game.setup.specs[card].kind)
                tell(game, PLACED, seat, card, NOBODY, card, False, True)
    if table.placed_count:
        reckon_deck(game)
