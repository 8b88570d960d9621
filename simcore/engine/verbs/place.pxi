# place: the card comes into play, or moves on.

cdef bint finish_place(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil:
    """It has no sort or picker, so these tell bots what was named."""
    effect.sort, effect.picker = scope.rank, scope.named
    return True


cdef void place_card(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Scope* scope = game.acting
    cdef int index = find_placed(&game.table, scope.serial)
    cdef Placed placed = as_placed(effect)
    cdef Use* use
    if index != NOBODY:
        move_in_play(game, index, effect.seat, effect.card)
    elif not scope.serial and game.table.placed_count < MAX_IN_PLAY:
        use = &game.table.steps[scope.step].uses[effect.use]
        placed.from_future, placed.owner = use.source == FUTURE, scope.me
        scope.serial = put_in_play(game, placed)
        use.source = IN_PLAY
        game.moved += 1
        tell(game, PLACED, effect.seat, effect.card, NOBODY, effect.card, 0, 0)


cdef inline Placed as_placed(const SeatEffect* effect) noexcept nogil:
    cdef bint stays = effect.manner & ITS_FLAG != 0
    return Placed(0, 0, 0, effect.card, False, effect.sort, effect.picker, effect.seat, effect.sender, stays)


cdef Harms harms_of_placing(const View* view, const SeatEffect* effect, int laps) noexcept nogil:
    cdef Harms harms = no_harms()
    cdef Placed placed = as_placed(effect)
    add_outlook(view, &placed, laps, &harms)
    add_influence(view, &placed, &harms)
    return harms


cdef int64_t harm_of_placing(const View* view, const SeatEffect* effect) noexcept nogil:
    return harms_of_placing(view, effect, laps_left(view)).on[effect.seat]


cdef int64_t value_of_placing(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    return value_of_harms(view, harms_of_placing(view, effect, laps_left(view)), NOBODY, rival)


cdef int64_t patience_for_placing(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    """Placed at the last call, it stays where it is put. But not every round has a last call."""
    return max(1, value_of_harms(view, harms_of_placing(view, effect, 0), NOBODY, rival) * 3 // 4)


cdef int64_t price_of_placing(int64_t harm) noexcept nogil:
    return max(harm, POWER_CARD_PRICE)  # it may harm any seat


define_verb(DO_PLACE, place_card, harm_of_placing)
VERBS[DO_PLACE].finish, VERBS[DO_PLACE].value = finish_place, value_of_placing
VERBS[DO_PLACE].price, VERBS[DO_PLACE].patience = price_of_placing, patience_for_placing
