# The `plays` table: a row for each Power Card played.

cpdef enum PlayColumn:
    PLAY_GAME, PLAY_ROUND, PLAY_TURN, PLAY_SEAT, PLAY_CARD, PLAY_ON, PLAY_IS_ANSWER, PLAY_STOPPED, PLAY_POINTS


cdef struct Entry:
    int64_t cells[PLAY_POINTS + 1]


cdef struct Ledger:
    Entry* entries
    int64_t count
    int64_t capacity
    int64_t game
    int64_t exchange_began  # the open exchange's first entry
    int64_t round_began
    bint out_of_memory


cdef void enter_play(Ledger* ledger, const Table* table, const Play* play, bint is_answer) noexcept nogil:
    cdef Entry* entries
    cdef int index, on = play.on if is_answer else sole_victim(table, play)
    if ledger.count + MAX_USES > ledger.capacity:
        entries = <Entry*>realloc(ledger.entries, (2 * ledger.capacity + 4096) * sizeof(Entry))
        if entries == NULL:
            ledger.out_of_memory = True
            return
        ledger.entries, ledger.capacity = entries, 2 * ledger.capacity + 4096
    if not is_answer:
        ledger.exchange_began = ledger.count
    for index in range(play.size):
        ledger.entries[ledger.count].cells = [
            ledger.game, table.round, table.turns, play.seat + 1, play.uses[index].card - FIRST_KIND, on + 1,
            is_answer, False, 0,
        ]
        ledger.count += 1


cdef int sole_victim(const Table* table, const Play* play) noexcept nogil:
    """The seat named; or else the one seat that the card's own words make it fall on."""
    cdef int index
    for index in range(table.pending_count if play.on == NOBODY else 0):
        if is_attack(&table.pending[index]) and not table.pending[index].traits & GROUP:
            return table.pending[index].seat
    return play.on


cdef void enter_stop(Ledger* ledger, const Table* table, int step, int use) noexcept nogil:
    cdef int64_t place = ledger.exchange_began + use
    cdef int earlier
    for earlier in range(step):
        place += table.steps[earlier].size
    if not ledger.out_of_memory:
        ledger.entries[place].cells[<int>PLAY_STOPPED] = True


cdef void credit_points(Ledger* ledger, int card, int seat, int64_t points) noexcept nogil:
    """To the card's play in the open exchange; a tick, to its latest play on that seat, or else its latest."""
    cdef int64_t* best = NULL
    cdef int64_t* cells
    cdef int64_t place
    for place in range(ledger.count - 1, ledger.round_began - 1, -1):
        cells = ledger.entries[place].cells
        if cells[<int>PLAY_CARD] != card - FIRST_KIND:
            continue
        if best == NULL or best[<int>PLAY_STOPPED] or cells[<int>PLAY_ON] == seat + 1 and not cells[<int>PLAY_STOPPED]:
            best = cells
        if not best[<int>PLAY_STOPPED] and (place >= ledger.exchange_began or best[<int>PLAY_ON] == seat + 1):
            break
    if best != NULL:
        best[<int>PLAY_POINTS] += points
