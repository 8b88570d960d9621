# What designed cards, shields and the added rules forbid, beyond the printed game.

cdef inline KindSet kinds_in(const View* view, const Play* play) noexcept nogil:
    cdef KindSet kinds = view.setup.specs[play.uses[0].card].kind
    cdef int index
    for index in range(1, play.size):
        kinds |= view.setup.specs[play.uses[index].card].kind
    return kinds


cdef inline bint has_design(const View* view, const Play* play) noexcept nogil:
    """Whether any of its cards is designed. The others keep the printed game's quicker paths."""
    return rarely(view.setup.designed != 0) and kinds_in(view, play) & view.setup.designed != 0


cdef inline bint is_restricted(const View* view) noexcept nogil:
    """Whether something binds even the printed cards now. A truce guards some seat."""
    return view.table.guarded or view.setup.restricts or view.table.hit_count > CROWDED_HITS or is_too_early(view)


cdef int refuse_customized_play(const View* view, const Play* play) noexcept nogil:
    cdef const Setup* setup = view.setup
    cdef const Table* table = view.table
    cdef const Use* lead = &play.uses[0]
    cdef int action = played_as(play)
    cdef int refusal = refuse_printed_play(view, play) if action < FIRST_COMPOSED else refuse_composed_play(view, play)
    cdef Scope scope
    if refusal:
        return refusal
    if setup.plays_per_turn and table.seats[view.seat].opened >= setup.plays_per_turn:
        return NO_PLAYS_LEFT
    if is_forbidden(view, MOVE_PLAY, table.seats[view.seat].opened):
        return FORBIDDEN
    if ends_round(setup, lead) and is_forbidden(view, MOVE_GO_OUT, 0):
        return FORBIDDEN
    if table.hit_count > CROWDED_HITS:
        return TOO_CROWDED
    if table.truce and ends_round(setup, lead):
        return UNDER_TRUCE
    if is_too_early(view) and ends_round(setup, lead):
        return TOO_EARLY
    if table.guarded and TRAITS[action] & GROUP and not open_seats(view):
        return UNDER_TRUCE if table.truce else SHIELDED
    if action == TIME_WARP:
        start_scope_of_warp(&scope, view, NULL, play)
    else:
        start_scope_of_play(&scope, view, NULL, play)
    return refuse_designs(&scope, play)


cdef inline bint ends_round(const Setup* setup, const Use* use) noexcept nogil:
    cdef const Mode* mode = mode_of(setup, use.card, use.action)
    return use.action == TERMINATE or use.action == VOID or mode != NULL and has_verb(mode, DO_END_ROUND)


cdef bint is_final(const Setup* setup, const Play* play) noexcept nogil:
    cdef const Mode* mode
    cdef int index
    for index in range(play.size):
        mode = mode_of(setup, play.uses[index].card, play.uses[index].action)
        if mode != NULL and mode.is_final:
            return True
    return False


cdef inline int open_seats(const View* view) noexcept nogil:
    """A bit for each opponent that may be attacked."""
    cdef int seat, seats = 0
    for seat in range(view.setup.players):
        seats |= <int>(seat != view.seat and may_attack(view.table, view.seat, seat)) << seat
    return seats


cdef int refuse_composed_play(const View* view, const Play* play) noexcept nogil:
    cdef const Mode* mode = mode_of(view.setup, play.uses[0].card, play.uses[0].action)
    cdef int moment = mode.moment, refusal = refuse_player(view, play)
    if refusal or not mode.traits & OPENS:
        return refusal or ONLY_AN_ANSWER
    if TRAITS[moment] & OF_THE_MOMENT and play.on == view.seat:
        return NOT_ON_ONESELF
    if view.table.phase >= ESCAPING or moment == ESCAPE:
        refusal = refuse_after_round(view, moment)
    if not refusal and play.size > 1:
        refusal = refuse_combination(view, play, play.uses[0].action)
    if not refusal and play.size > 1 and play.on != view.seat:
        refusal = refuse_victim(view, play.on)
    if refusal or moment == REJUVENATE or moment == FUTURE_SHAFT or moment == TIME_WARP or moment == CURE_DEATH:
        return refusal
    return refuse_conditions(view, play, moment)


cdef int refuse_designs(const Scope* scope, const Play* play) noexcept nogil:
    """Each card's own timing, target and condition. `scope` is the player's own, so nothing hidden counts."""
    cdef const View* view = scope.view
    cdef const Mode* mode
    cdef int index, refusal, effects = 0, riders = view.table.rider_count
    for index in range(play.size):
        mode = mode_of(view.setup, play.uses[index].card, play.uses[index].action)
        effects += 1 if mode == NULL else max(1, mode.own.most_effects)
        if mode == NULL:
            continue
        riders += mode.extra.most_effects + mode.own.most_effects * (play.uses[index].action >= FIRST_COMPOSED_ANSWER)
        if mode.own_turn and not has_drawn(view.table, view.seat):
            return OWN_TURN_ONLY
        if mode.before_draw and not (view.table.turn == view.seat and view.table.phase == TURN_START):
            return BEFORE_DRAW_ONLY
        if mode.needs_target and not (play.on == view.seat and may_be_on_oneself(view.table, play)):
            refusal = refuse_victim(view, play.on)
            if refusal == NEEDS_TARGET or refusal == NOT_ON_ONESELF or refusal and mode.attacks_target:
                return refusal
        if not holds(&mode.only_if, scope):
            return CONDITION_NOT_MET
        if view.table.placed_count == MAX_IN_PLAY and (has_verb(mode, DO_PLACE) or uses_verb(&mode.extra, DO_PLACE)):
            return TOO_MANY_IN_PLAY
    return TOO_CROWDED if effects > MAX_PENDING or riders > MAX_RIDERS else LEGAL


cdef inline bint may_be_on_oneself(const Table* table, const Play* play) noexcept nogil:
    """Where the printed rules let a player name themselves, they have already had their say."""
    if table.step_count:
        return play.uses[0].action == REVERSE_DOUBLE
    return TRAITS[play.uses[0].action] & TARGETED or is_flipped(play)


cdef int refuse_designed_answer(const View* view, const Play* answer) noexcept nogil:
    cdef const Table* table = view.table
    cdef Scope scope
    start_scope_of_answer(&scope, view, NULL, answer, table.pending, table.pending_count)
    return refuse_designs(&scope, answer)


cdef inline bint names_a_seat(const Setup* setup, int card, int action) noexcept nogil:
    cdef const Mode* mode = mode_of(setup, card, action)
    return TRAITS[action] & TARGETED or mode != NULL and mode.needs_target


cdef void refresh_guards(Game* game) noexcept nogil:
    cdef Table* table = &game.table
    cdef int seat, finished
    table.guarded, table.truce = 0, False
    for seat in range(game.setup.players):
        finished = turns_finished(table, seat)
        table.truce |= finished < game.setup.truce_turns
        table.guarded |= <int>(finished < max(game.setup.truce_turns, table.seats[seat].safe_until)) << seat
        table.guarded |= table.seats[seat].sheltered << seat
