# The proof that nobody peeks: in an audited game, each decision is made again with the hidden cards,
# and everyone else's luck, moved about. It must come out the same.

cdef bint consult_twice(Game* game, Decision* decision) noexcept nogil:
    cdef Game* other = game.audit.rearranged
    cdef Decision again = decision[0]
    cdef int index, seat = decision.seat, shown = seat
    cdef bint chosen
    for index in range(game.setup.players if shows_a_hand(decision.question) else 0):
        shown = index if decision.shown == &game.hands[index] else shown
    copy_game(other, game)
    other.memory = game.memory
    rearrange_hidden(other, seat, shown, Stream(subkey(game.seat_luck[seat].state, game.audit.peek_checks)))
    again.laying = &other.laying
    chosen = consult(game, decision)
    memcpy(other.tally.held, game.tally.held, CARDS)  # only now: play-outs share that tally
    insist_on(game, consult(other, &again) == chosen and (not chosen or same_choice(decision, &again)), PEEKED)
    game.audit.peek_checks += 1
    return chosen


cdef bint same_choice(const Decision* one, const Decision* other) noexcept nogil:
    cdef int question = one.question
    if question <= WHICH_OWED_PLAY:
        return same_play(&one.play, &other.play)
    if question == WHICH_LAYING:
        return memcmp(one.laying, other.laying, sizeof(int) + one.laying.count * sizeof(Placement)) == 0
    if question == WHICH_REPLY or question == WHICH_SEIZURE:
        if one.detail != other.detail:
            return False
        if question == WHICH_SEIZURE and one.play.size and not same_play(&one.play, &other.play):
            return False
    return is_yes_or_no(question) or one.choice == other.choice


cdef void rearrange_hidden(Game* game, int seat, int shown, Stream luck) noexcept nogil:
    """Trades each card that the seat does not know of for one from the deck."""
    cdef int other, card, index, _copy
    cdef Memory* memory = game.memory
    cdef Hand before
    cdef bint going_out
    game.deck_luck.state = next_word(&luck)
    game.table_luck.state = next_word(&luck)
    game.dice_luck.state = next_word(&luck)
    game.table.passed, game.table.answer_passed = below(&luck, 64), below(&luck, 64)
    for other in range(game.setup.players):
        if other == seat or other == shown:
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
