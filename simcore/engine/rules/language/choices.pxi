# Optional effects: who is asked, and what later effects learn of the reply.

cdef inline int chooser_of(const SeatEffect* effect) noexcept nogil:
    cdef int action = effect.action
    if action == DO_PLACE or DO_SWAP_HANDS <= action <= DO_SWAP_ROUND_SCORES or DO_PEEK <= action <= DO_PEEK_EVERYONE:
        return effect.sender
    return seat_asked_about(effect)


cdef inline int cards_required(const WrittenEffect* written, const SeatEffect* effect) noexcept nogil:
    """Of one who agrees to it."""
    if not (effect.action == DO_DISCARD or effect.action == DO_REMOVE or DO_TAKE <= effect.action <= DO_GIVE):
        return 0
    cdef bint is_all = is_plain_number(&written.count) and written.count.terms[0].value == MAX_CARDS_MOVED
    return 1 if is_all else effect.cards


cdef bint is_agreed_to(
    Game* game, const Scope* scope, const WrittenEffect* written, const SeatEffect* effect
) noexcept nogil:
    cdef int places[MAX_IN_PLAY]
    cdef SeatEffect losing = turned_round(effect, DO_TAKE) if effect.action == DO_GIVE else effect[0]
    cdef Decision decision
    cdef int held = cards_of_sort(game.setup, &game.hands[losing.seat], effect.sort)
    if moves_cards_in_play(effect):
        losing.cards = MAX_IN_PLAY
        held = list_placed(game.setup, &game.table, &losing, places)
    if held < cards_required(written, effect):
        return False
    decision.effect, decision.written, decision.scope = effect, written, scope
    cdef bint agrees = ask(game, &decision, WHETHER_TO_AGREE, chooser_of(effect), effect.card)
    note(game, CHOSE, decision.seat, effect.card, agrees)
    return agrees


cdef int seats_agreed(const Scope* scope, int who) noexcept nogil:
    """With WHO_EACH, of that seat alone."""
    cdef int seat, count = 0
    for seat in range(scope.view.setup.players):
        count += scope.agreed >> seat & (who != WHO_EACH or seat == scope.each)
    return count
