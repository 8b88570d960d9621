# Who needs to be asked. Each decider says beforehand which cards it might play where, so most seats are not.

cdef inline int seats_awake(const Game* game) noexcept nogil:
    """A bit per seat that holds a card which it might play in this window."""
    cdef const Table* table = &game.table
    cdef int seat = table.turn, awake
    cdef bint stirs = (game.hands[seat].ready & game.views[seat].policy.wakes[table.window][True]) != 0
    awake = stirs << seat
    if game.setup.bystanders_wake >> table.window & 1:
        for seat in range(game.setup.players):
            stirs = (game.hands[seat].ready & game.views[seat].policy.wakes[table.window][False]) != 0
            awake |= stirs << seat
    return awake & ~table.passed


cdef inline bint is_lone_card(const Table* table) noexcept nogil:
    """Whether the first effect speaks for the whole exchange."""
    cdef bint is_one_play = table.step_count + table.steps[0].size == 2
    return is_one_play & ((table.pending_count == 1) | (not is_composed(table.pending)))


cdef inline int answer_row(const SeatEffect* effect) noexcept nogil:
    """In `Policy.answers`. Composed effects have two rows between them, for attacks and for the rest."""
    return effect.action if not is_composed(effect) else PRINTED_ACTIONS + (not effect.traits & HOSTILE)


cdef inline int seats_hit(const SeatEffect* effect) noexcept nogil:
    return -1 if effect.traits & (GROUP | WHOLE_TABLE) else 1 << effect.seat


cdef inline KindSet answers_to_consider(const View* view) noexcept nogil:
    """Narrow while a lone card stands unanswered, which is most of the time."""
    cdef const SeatEffect* effect = &view.table.pending[0]
    if is_lone_card(view.table):
        return view.policy.answers[answer_row(effect)][seats_hit(effect) >> view.seat & 1]
    return view.policy.usable & view.setup.answerers


cdef inline int seats_with_answers(const Game* game) noexcept nogil:
    cdef const Table* table = &game.table
    cdef const Play* last = &table.steps[table.step_count - 1]
    cdef int seat, seats = 0, row = answer_row(table.pending), hit = seats_hit(&table.pending[0])
    cdef KindSet cards, stoppers
    if is_lone_card(table):
        for seat in range(game.setup.players):
            cards = game.views[seat].policy.answers[row][hit >> seat & 1]
            seats |= <int>((game.hands[seat].ready & cards) != 0) << seat
        return seats & ~table.answer_passed & ~(1 << last.seat)
    stoppers = game.setup.answerers
    if table.pending_count == 1 and table.step_count == 2 and not table.pending[0].live:  # only the stop is left
        stoppers = game.setup.stoppers[last.uses[0].action] | game.setup.acting_as[<int>REJUVENATE]
    for seat in range(game.setup.players):
        cards = game.views[seat].policy.usable & stoppers
        seats |= <int>((game.hands[seat].ready & cards) != 0) << seat
    return seats & ~table.answer_passed


cdef void list_options(const View* view, Options* options) noexcept nogil:
    cdef KindSet cards = not_held_back(view, view.hand.ready & view.policy.usable)
    if view.table.step_count:
        list_answers(view, cards & answers_to_consider(view), options)
    else:
        list_plays(view, cards & view.setup.playable[view.table.phase][view.seat == view.table.turn], options)


cdef inline bint nobody_sheds(const Game* game) noexcept nogil:
    """Planned seats act before the discard only to shed cards, which takes being down."""
    return game.setup.sheds_only_when_down and not game.table.seats[game.table.turn].down
