# shield: of two, each runs out by itself.

cdef enum:
    SHIELD_PRICE = 90  # for each turn


cdef void shield(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef Seat* seat = &game.table.seats[effect.seat]
    cdef int turns = MAX_EFFECT if effect.action == DO_SHIELD_ROUND_END else effect.cards
    if effect.action == DO_SHIELD_NEXT_TURN:
        seat.sheltered = True
    else:
        seat.safe_until = max(seat.safe_until, turns_finished(&game.table, effect.seat) + turns)
    game.table.guarded |= <int>(turns > 0 or seat.sheltered) << effect.seat
    note(game, STATUS, effect.seat, effect.card, IS_SHIELDED)


cdef int64_t harm_of_shield(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef const Table* table = view.table
    cdef int turns = max(1, turns_left(table)), wait = seats_between(view, table.turn, effect.seat)
    if table.guarded >> effect.seat & 1:
        return 0
    if effect.action == DO_SHIELD_NEXT_TURN and not is_closing(table):
        return -SHIELD_PRICE * (view.setup.players if in_turn(table, effect.seat) else wait) // view.setup.players
    return -SHIELD_PRICE * (min(effect.cards, turns) if effect.action == DO_SHIELD else turns)


cdef int64_t patience_for_a_whole_lap(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    return 200 * SHIELD_PRICE * 2 // 3 if effect.seat == view.seat else 1


define_verb(DO_SHIELD, shield, harm_of_shield)
define_verb(DO_SHIELD_NEXT_TURN, shield, harm_of_shield)
VERBS[DO_SHIELD_NEXT_TURN].patience = patience_for_a_whole_lap
define_verb(DO_SHIELD_ROUND_END, shield, harm_of_shield)
