# The proof that nobody peeks: in an audited game, each decision is made again with the hidden cards,
# and everyone else's luck, moved about. It must come out the same.

cdef void check_for_peeking(Game* game, int seat) noexcept nogil:
    cdef Game* other = game.audit.rearranged
    cdef Stream luck = game.seat_luck[seat]
    cdef uint64_t mark = decisions_mark(game, seat)
    game.seat_luck[seat] = luck
    copy_game(other, game)
    other.memory = game.memory
    rearrange_hidden(other, seat, Stream(subkey(luck.state, game.audit.peek_checks)))
    insist_on(game, decisions_mark(other, seat) == mark, PEEKED)
    game.audit.peek_checks += 1


cdef uint64_t decisions_mark(Game* game, int seat) noexcept nogil:
    """A hash of what the seat would now play, pick up, lay and discard."""
    cdef const View* view = &game.views[seat]
    cdef Play play
    cdef Laying laying
    cdef uint64_t mark = decide(game, seat, &play)
    cdef int index
    if mark:
        mark = subkey(subkey(subkey(mark, play.on), play.pick), play.to * MAX_SHARES + play.part)
        for index in range(play.size):
            mark = subkey(mark, play.uses[index].card * ACTIONS + play.uses[index].action)
    for index in range(laying.count if plan_laying(view, &laying) else 0):
        mark = subkey(mark, laying.cards[index].card * MAX_MELDS + laying.cards[index].meld)
    return subkey(subkey(mark, wants_pickup(view)), choose_discard(view))


cdef void rearrange_hidden(Game* game, int seat, Stream luck) noexcept nogil:
    """Trades each card that the seat does not know of for one from the deck."""
    cdef int other, card, index, _copy
    cdef Memory* memory = game.memory
    cdef Hand before
    cdef bint going_out
    game.deck_luck.state = next_word(&luck)
    game.priority_luck.state = next_word(&luck)
    game.table.passed, game.table.answer_passed = below(&luck, 64), below(&luck, 64)
    for other in range(game.setup.players):
        if other == seat:
            continue
        game.seat_luck[other].state = next_word(&luck)
        before = game.hands[other]
        going_out = game.table.phase == GOING_OUT and other == game.table.turn
        for card in range(CARDS if game.table.deck_size else 0):
            for _copy in range(before.count[card] - known_copies(game, seat, other, card)):
                index = below(&luck, game.table.deck_size)
                if not going_out or game.setup.specs[game.deck[index]].junk == game.setup.specs[card].junk:
                    game.memory = NULL  # nobody sees these cards move
                    take(game, other, card)
                    give(game, other, game.deck[index])
                    game.deck[index] = card
                    game.memory = memory
