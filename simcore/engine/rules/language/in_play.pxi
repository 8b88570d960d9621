# The cards that lie in play, face up before a seat.

cdef int cards_placed(const Table* table, int seat) noexcept nogil:
    cdef int index, count = 0
    for index in range(table.placed_count):
        count += table.placed[index].seat == seat
    return count


cdef int copies_placed(const Table* table, int seat, int card) noexcept nogil:
    cdef int index, count = 0
    for index in range(table.placed_count):
        count += table.placed[index].seat == seat and table.placed[index].card == card
    return count


cdef void age_cards_in_play(Table* table) noexcept nogil:
    """As the turn ends."""
    cdef int index
    for index in range(table.placed_count):
        table.placed[index].turns += table.placed[index].seat == table.turn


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


cdef void take_out_of_play(Game* game, int index, int cause) noexcept nogil:
    cdef Table* table = &game.table
    cdef Placed* placed = &table.placed[index]
    note(game, REMOVED, placed.seat, placed.card, cause)
    if not placed.from_future:
        put_on_pile(game, placed.card)
    table.placed_count -= 1
    memmove(placed, placed + 1, (table.placed_count - index) * sizeof(Placed))
    game.moved += 1
    refresh_moments(game)


cdef void refresh_moments(Game* game) noexcept nogil:
    cdef const Design* design
    cdef int index
    game.table.moments = game.setup.house_moments
    for index in range(game.table.placed_count):
        design = game.setup.specs[game.table.placed[index].card].design
        game.table.moments |= design.moments if design != NULL else 0
