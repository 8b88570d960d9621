# forbid: a ban that has landed is a Hit, which counts as charged the turns that it has yet to last. Those of
# the rules that always hold are worked out at each move. `picker` is what it still allows.

cdef enum:
    MOVES = MOVE_NEW_MELD + 1
    UNLIMITED = 255


cdef struct Bans:
    uint8_t allow[MOVES]  # to the seat whose view it is
    uint8_t cause[MOVES]  # the card that is strictest, where any is; NO_CARD for a house rule
    int open_hands  # a bit per seat


cdef bint finish_ban(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil:
    effect.picker = work_out(&written.points, scope)
    return True


cdef void forbid(Game* game, const SeatEffect* effect, Hit* hit) noexcept nogil:
    cdef int turns = effect.cards if effect.action == DO_FORBID else NOBODY
    if not turns:
        return
    hit.charged = MAX_EFFECT if turns == NOBODY else turns
    game.table.has_bans = True
    refresh_moments(game)
    tell(game, FORBADE, effect.seat, effect.card, effect.manner & ITS_WORD, effect.picker, turns, 0)


cdef inline bint is_ban(const SeatEffect* effect) noexcept nogil:
    return DO_FORBID <= effect.action <= DO_FORBID_ROUND_END


cdef inline void add_ban(const View* view, const SeatEffect* effect, Bans* bans) noexcept nogil:
    cdef int move = effect.manner & ITS_WORD
    if not is_ban(effect):
        bans.open_hands |= 1 << effect.seat
    elif effect.seat == view.seat and effect.picker < bans.allow[move]:
        bans.allow[move], bans.cause[move] = effect.picker, effect.card


cdef Bans bans_on(const View* view) noexcept nogil:
    cdef const Table* table = view.table
    cdef SeatEffect effects[MAX_EFFECTS * MAX_SEATS]
    cdef const Rule* rule
    cdef const Hit* hit
    cdef Moment moment
    cdef Scope scope
    cdef Bans bans
    cdef int seat, index
    memset(bans.allow, UNLIMITED, MOVES)
    bans.open_hands = 0
    for index in range(table.hit_count if table.has_bans else 0):
        hit = &table.hits[index]
        if is_ban(&hit.effect) and hit.running and hit.charged > 0:
            add_ban(view, &hit.effect, &bans)
    for seat in range(view.setup.players):
        moment = moment_of(WHEN_ALWAYS, seat)
        rule = next_rule(view, NULL, &moment, &scope)
        while rule != NULL:
            if holds(&rule.only_if, &scope):
                for index in range(write_effects(&rule.effects, &scope, scope.card, effects)):
                    add_ban(view, &effects[index], &bans)
            rule = next_rule(view, NULL, &moment, &scope)
    return bans


cdef inline bint is_forbidden(const View* view, int move, int made) noexcept nogil:
    """One more, after so many."""
    return has_rules(view.table, WHEN_ALWAYS) and exceeds(bans_on(view).allow[move], made + 1)


cdef inline bint exceeds(int allow, int count) noexcept nogil:
    return allow != UNLIMITED and count > allow


cdef int cards_laid_off(const Laying* laying) noexcept nogil:
    cdef int index, count = laying.count
    for index in range(laying.count):
        count -= laying.cards[index].opens
    return count


cdef int refuse_banned_laying(const View* view, const Laying* laying) noexcept nogil:
    cdef const Table* table = view.table
    if not has_rules(table, WHEN_ALWAYS):
        return LEGAL
    cdef Bans bans = bans_on(view)
    cdef int laid_off = cards_laid_off(laying)
    if exceeds(bans.allow[MOVE_MELD], table.cards_laid + laying.count):
        return FORBIDDEN
    if exceeds(bans.allow[MOVE_NEW_MELD], laying.count - laid_off):
        return FORBIDDEN
    if laid_off and exceeds(bans.allow[MOVE_LAY_OFF], table.cards_laid_off + laid_off):
        return FORBIDDEN
    return FORBIDDEN if exceeds(bans.allow[MOVE_SET_DOWN], not table.seats[view.seat].down) else LEGAL


cdef void plan_only_lay_offs(const View* view, Laying* laying) noexcept nogil:
    cdef Planner planner
    cdef Melds melds
    laying.count = 0
    start_planner(view, &planner, laying)
    copy_melds(&melds, &view.table.melds)
    lay_off_all(&planner, &melds, view.table.mutations)


cdef bint trim_laying(const View* view, Laying* laying) noexcept nogil:
    """A bot's, to the longest beginning that is allowed. False if there is none."""
    if view.table.seats[view.seat].down and is_forbidden(view, MOVE_NEW_MELD, 0):
        plan_only_lay_offs(view, laying)
    cdef int longest = 0, count = laying.count
    laying.count = 0
    while laying.count < count:
        laying.count += max(1, laying.cards[laying.count].opens)
        longest = longest if refuse_laying(view, laying) else laying.count
    laying.count = longest
    return longest > 0


cdef int64_t harm_of_ban(const View* view, const SeatEffect* effect) noexcept nogil:
    cdef const Table* table = view.table
    cdef int move = effect.manner & ITS_WORD, turns = turns_left(table)
    if move == MOVE_GO_OUT and table.phase == GOING_OUT and effect.seat == table.turn:
        return GOING_OUT_PRICE
    return harm_in_a_turn(view, effect.seat, move, effect.picker) * (
        min(effect.cards, turns) if effect.action == DO_FORBID else turns
    )


cdef int harm_in_a_turn(const View* view, int seat, int move, int allow) noexcept nogil:
    cdef bint down = view.table.seats[seat].down
    if move == MOVE_DRAW:
        return 0 if down else TURN_PRICE * max(0, 2 - allow) // 2
    if move == MOVE_TAKE_DISCARD:
        return CARD_PRICE // 2
    if move == MOVE_SET_DOWN or move == MOVE_NEW_MELD:
        return CARD_PRICE * (move == MOVE_NEW_MELD) if down else TURN_PRICE
    if move == MOVE_MELD and not down:
        return TURN_PRICE if allow < view.table.call.cards else CARD_PRICE // 2
    if move == MOVE_MELD or move == MOVE_LAY_OFF:
        return (TURN_PRICE if down else CARD_PRICE) * 2 // (2 + allow)
    if move == MOVE_GO_OUT:
        return GOING_OUT_PRICE // 2 if is_nearly_out(view, seat) else CARD_PRICE if down else CARD_PRICE // 2
    return POWER_CARD_PRICE // (1 + 2 * allow)


cdef int64_t price_of_ban(int64_t harm) noexcept nogil:
    return max(harm, POWER_CARD_PRICE)  # it is kept for a seat that it hurts


cdef int64_t patience_for_a_ban(const View* view, const SeatEffect* effect, int rival) noexcept nogil:
    """One of a few turns waits until its seat is near enough to going out."""
    cdef bint waits = effect.action == DO_FORBID and effect.manner & ITS_WORD == MOVE_GO_OUT
    return GOING_OUT_PRICE // 2 * weight_of(view, effect.seat, rival) if waits and effect.seat != view.seat else 1


for _ban in (DO_FORBID, DO_FORBID_ROUND_END):
    define_verb(_ban, forbid, harm_of_ban)
    VERBS[<int>_ban].finish, VERBS[<int>_ban].price = finish_ban, price_of_ban
    VERBS[<int>_ban].patience = patience_for_a_ban
