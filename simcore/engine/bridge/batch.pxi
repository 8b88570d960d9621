# Whole games: played, told, or played again where a knocked-out card could change them.

cdef inline void start_game(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef int seat
    memset(table.standings, 0, sizeof(table.standings))
    table.lead.seat = table.lead.earlier_turns = 0
    table.lead.changes[1] = LeadChange(0, NOBODY, 0)
    for seat in range(game.setup.players):
        table.standings[seat].total = game.setup.starting_scores[seat]
        if total_of(table, seat) < total_of(table, table.lead.seat):
            table.lead.seat = seat
    table.round, table.first_seat, table.ended_by, table.ending = 0, 0, NOBODY, UNFINISHED


cdef inline void play_round(Game* game, uint64_t key, Columns* columns, int64_t index) noexcept nogil:
    cdef Table* table = &game.table
    table.round += 1
    deal_round(game, subkey(key, table.round), table.first_seat if table.ended_by == NOBODY else table.ended_by)
    if columns != NULL:
        write_deal(game, columns, index)
    if game.ledger != NULL:
        game.ledger.round_began = game.ledger.count
    start_round(game)
    finish_round(game)
    table.lead.earlier_turns += table.turns
    note(game, ROUND_ENDED, NOBODY, NO_CARD, 0)
    if columns != NULL:
        write_round(game, columns, index)
    if game.lifts != NULL:
        close_deck(game)
        add_swings(game, &columns.worth, index)


cdef void play_game(Game* game, uint64_t key, Columns* columns, int64_t index) noexcept nogil:
    start_game(game)
    while not game.table.round or not is_game_over(game.setup, &game.table):
        play_round(game, key, columns, index)
    if columns != NULL:
        write_game(game, columns, index)
        write_cards(game, columns, index)
    if game.lifts != NULL:
        add_worth(game, &columns.worth, &columns.win_sixtieths[index * game.setup.players])


def play_games(Rules rules, uint64_t seed, const int64_t[::1] games, buffers, bint checked, bint peeking):
    """Fills `buffers`. Gives the rounds played, any fault, the game it is in, and the checks made."""
    cdef Workspace workspace = Workspace(rules, checked, peeking)
    cdef Columns columns = columns_of(rules.setup, buffers)
    cdef int64_t index = 0
    workspace.tally.stopped_by = <int64_t*>start_of(buffers.stopped_by)
    workspace.tally.combined = <int64_t*>start_of(buffers.combined)
    workspace.game.ledger = &workspace.ledger if buffers.plays is not None else NULL
    if buffers.worth is not None:
        workspace.count_lifts()
    with nogil:
        while index < columns.games and not workspace.audit.fault and not workspace.memory.interrupted:
            workspace.ledger.game = games[index]
            play_game(workspace.game, game_key(seed, games[index]), &columns, index)
            index += 1
    workspace.raise_if_interrupted(seed, workspace.ledger.game)
    if workspace.ledger.out_of_memory:
        raise MemoryError
    if workspace.ledger.count:
        buffers.plays = (<char*>workspace.ledger.entries)[:workspace.ledger.count * sizeof(Entry)]
    return columns.rounds, workspace.audit.fault, index - 1, workspace.audit.counts, workspace.audit.peek_checks


def tell_game(Rules rules, uint64_t seed, uint64_t game):
    """One game's raw events."""
    cdef Workspace workspace = Workspace(rules, told=True)
    with nogil:
        play_game(workspace.game, game_key(seed, game), NULL, 0)
    workspace.raise_if_interrupted(seed, game)
    return workspace.events()


def play_games_again(
    Rules rules, uint64_t seed, const int64_t[::1] games, buffers, baseline, const int64_t[::1] first_rows,
    int kind, int seats,
):
    """As `play_games`, where these rules differ from the baseline's only once one of `seats` (bits) holds `kind`.

    `first_rows` has each game's first round in `baseline`. Gives the rounds written.
    """
    cdef Workspace workspace = Workspace(rules)
    cdef Columns columns = columns_of(rules.setup, buffers), before = columns_of(rules.setup, baseline)
    cdef Game* game = workspace.game
    cdef int64_t index, row
    cdef bint in_step
    with nogil:
        for index in range(columns.games):
            start_game(game)
            row, in_step = first_rows[index], True
            while not game.table.round or not is_game_over(game.setup, &game.table):
                if in_step and not before.checkpoints[row].held[kind] & seats:
                    copy_round(game, &columns, &before, row)
                else:
                    play_round(game, game_key(seed, games[index]), &columns, index)
                    in_step = in_step and ends_alike(game, &before, row)
                row += 1
            write_game(game, &columns, index)
            if workspace.memory.interrupted:
                workspace.ledger.game = games[index]
                break
    workspace.raise_if_interrupted(seed, workspace.ledger.game)
    return columns.rounds


cdef inline bint ends_alike(const Game* game, const Columns* before, int64_t row) noexcept nogil:
    """Whether the next round starts as the baseline's does."""
    cdef const Table* table = &game.table
    return (
        table.ending == before.per_round[ROUND_ENDING * before.round_stride + row]
        and table.ended_by + 1 == before.per_round[ROUND_ENDED_BY * before.round_stride + row]
        and memcmp(table.standings, before.checkpoints[row].standings, sizeof(table.standings)) == 0
    )


cdef void copy_round(Game* game, Columns* columns, const Columns* before, int64_t row) noexcept nogil:
    cdef Table* table = &game.table
    cdef int64_t column, players = game.setup.players, here = columns.rounds * players, there = row * players
    for column in range(ROUND_CARDS_PLAYED + 1):
        columns.per_round[column * columns.round_stride + columns.rounds] = before.per_round[
            column * before.round_stride + row
        ]
    for column in range(SEAT_HAND_POINTS + 1 + SOURCES):
        memcpy(
            &columns.seat_points[column * columns.seat_stride + here],
            &before.seat_points[column * before.seat_stride + there], players * sizeof(int64_t),
        )
    for column in range(SEAT_ATTACKS_TAKEN + 1):
        memcpy(
            &columns.seat_facts[column * columns.seat_stride + here],
            &before.seat_facts[column * before.seat_stride + there], players * sizeof(int32_t),
        )
    columns.rounds += 1
    memcpy(table.standings, before.checkpoints[row].standings, sizeof(table.standings))
    table.round += 1
    table.first_seat = before.per_round[ROUND_FIRST_SEAT * before.round_stride + row] - 1
    table.ending = before.per_round[ROUND_ENDING * before.round_stride + row]
    table.ended_by = before.per_round[ROUND_ENDED_BY * before.round_stride + row] - 1
