# Melds on the table: what plays on them, and what may be laid.

cdef inline uint64_t in_sequence(const Setup* setup, uint64_t faces) noexcept nogil:
    """Faces at the positions that they may take in a sequence: aces at either end, as ruled."""
    return (faces | faces >> (4 * ACE)) & setup.positions


cdef inline uint64_t as_faces(uint64_t positions) noexcept nogil:
    """The reverse: a low ace is an ace."""
    return (positions | (positions & 15) << (4 * ACE)) & faces_of(real_ranks())


cdef inline uint64_t one_rank_away(const Setup* setup, uint64_t faces) noexcept nogil:
    faces = in_sequence(setup, faces)
    return as_faces((faces << 4 | faces >> 4) & setup.positions)


cdef inline uint64_t faces_at(const Meld* meld, int position) noexcept nogil:
    cdef uint64_t faces = faces_of_rank(rank_at(position))
    return faces & (EACH_RANK << meld.colour) if meld.kind == RUN else faces


cdef inline bint has_room(const Setup* setup, const Meld* meld, int position) noexcept nogil:
    """Whether a card could join the meld at this position."""
    if meld.kind == SET:
        return position == meld.low
    return (
        (position == meld.low - 1 or position == meld.high + 1)
        and setup.lowest_position <= position <= setup.highest_position
        and meld.high - meld.low + 1 < LONGEST_SEQUENCE
    )


cdef void refresh_plays(const Setup* setup, Melds* melds) noexcept nogil:
    cdef const Meld* meld
    cdef int index
    melds.plays = faces_of(melds.set_ranks)
    if not melds.sequences:
        return
    for index in range(melds.count):
        meld = &melds.melds[index]
        if has_room(setup, meld, meld.low - 1):
            melds.plays |= faces_at(meld, meld.low - 1)
        if has_room(setup, meld, meld.high + 1):
            melds.plays |= faces_at(meld, meld.high + 1)


cdef inline void place(Melds* melds, const Placement* card, int seat) noexcept nogil:
    """Leaves `plays` stale: call `refresh_plays` after the last card."""
    cdef Meld* meld = &melds.melds[card.meld]
    if not card.opens:
        meld.low = min(meld.low, card.position)
        meld.high = max(meld.high, card.position)
        return
    meld[0] = Meld(card.kind, card.colour, card.position, card.position)
    melds.count += 1
    melds.laid[seat][card.kind] += 1
    if card.kind == SET:
        melds.set_ranks |= bit(4 * card.position)
        melds.own_set_ranks[seat] |= bit(4 * card.position)
        melds.set_of_rank[card.position] = card.meld
    else:
        melds.sequences += 1


cdef inline void copy_melds(Melds* copy, const Melds* melds) noexcept nogil:
    cdef size_t usual = <char*>&melds.melds[16] - <char*>melds  # a fixed size copies fastest
    memcpy(copy, melds, usual)
    if melds.count > 16:
        memcpy(&copy.melds[16], &melds.melds[16], (melds.count - 16) * sizeof(Meld))


cdef inline uint64_t open_ranks(const Setup* setup, const Melds* melds, int seat) noexcept nogil:
    """The ranks of which this seat may still start a set."""
    if setup.rulings.distinct_sets_is_table:
        return real_ranks() & ~melds.set_ranks
    if setup.rulings.distinct_sets_is_player:
        return real_ranks() & ~melds.own_set_ranks[seat]
    return real_ranks()


cdef inline bint under_limit(const Call* call, const Melds* melds, int seat, int kind) noexcept nogil:
    return melds.laid[seat][kind] < call.limit[kind]


cdef inline bint card_plays(const Setup* setup, const Melds* melds, int card) noexcept nogil:
    return melds.plays != 0 if card == JOKER else (melds.plays & setup.specs[card].face) != 0


cdef inline bint is_locked_out(const View* view) noexcept nogil:
    return not view.table.seats[view.seat].down and (
        count_ranks(open_ranks(view.setup, &view.table.melds, view.seat)) < view.table.call.needed[SET]
    )


cdef int refuse_laying(const View* view, const Laying* laying) noexcept nogil:
    cdef const Setup* setup = view.setup
    cdef const Placement* card
    cdef Melds melds
    cdef uint8_t left[CARDS]
    cdef int index, refusal, meld_end = 0, mutations = view.table.mutations
    cdef bint zombie = False
    if not has_drawn(view.table, view.seat):
        return OWN_TURN_ONLY
    copy_melds(&melds, &view.table.melds)
    memcpy(left, view.hand.count, CARDS)
    left[JOKER] = usable_jokers(view.hand)
    for index in range(laying.count):
        card = &laying.cards[index]
        if not left[card.card]:
            return NOT_HELD
        left[card.card] -= 1
        if card.opens:
            refusal = refuse_new_meld(view, &melds, card)
            if refusal:
                return refusal
            meld_end, zombie = index + card.opens, card.zombie
        elif card.meld >= melds.count or not has_room(setup, &melds.melds[card.meld], card.position):
            return NOT_A_MELD if index < meld_end else DOES_NOT_PLAY
        place(&melds, card, view.seat)
        if zombie and index < meld_end:
            if not setup.specs[card.card].junk:
                return BAD_ZOMBIE_MELD
        elif not fits(setup, &melds.melds[card.meld], card, &mutations):
            return NOT_A_MELD if index < meld_end else DOES_NOT_PLAY
    return refuse_meld_sizes(view, laying) or refuse_banned_laying(view, laying)


cdef inline bint fits(
    const Setup* setup, const Meld* meld, const Placement* card, int* mutations
) noexcept nogil:
    """Uses up one of `mutations` if the card is a rank out."""
    cdef uint64_t wanted = faces_at(meld, card.position), face = setup.specs[card.card].face
    if card.card == JOKER or wanted & face:
        return True
    if mutations[0] and wanted & one_rank_away(setup, face):
        mutations[0] -= 1
        return True
    return False


cdef int refuse_new_meld(const View* view, const Melds* melds, const Placement* first) noexcept nogil:
    cdef int index, jokers = 0
    if first.kind == SET:
        if not open_ranks(view.setup, melds, view.seat) & bit(4 * first.position):
            return RANK_TAKEN
    elif not view.setup.lowest_position <= first.position <= view.setup.highest_position:
        return NOT_A_MELD
    if first.zombie:
        return LEGAL if view.table.zombifying and first.opens == MELD_SIZE else BAD_ZOMBIE_MELD
    for index in range(first.opens):
        jokers += first[index].card == JOKER
    if jokers == first.opens:
        return ONLY_JOKERS
    return LEGAL if under_limit(view.table.call, melds, view.seat, first.kind) else OVER_THE_LIMIT


cdef int refuse_meld_sizes(const View* view, const Laying* laying) noexcept nogil:
    """An opening must meet the call, and a meld beyond the call needs three cards."""
    cdef const Call* call = view.table.call
    cdef const Placement* card
    cdef int spare[MELD_KINDS][LONGEST_SEQUENCE + 1]
    cdef int index, kind, size, zombies = 0, opened = 0
    memset(spare, 0, sizeof(spare))
    for index in range(laying.count):
        card = &laying.cards[index]
        if card.opens:
            opened += 1
            zombies += card.zombie
            spare[card.kind][min(card.opens, LONGEST_SEQUENCE)] += 1
    if zombies > ZOMBIE_MELDS:
        return BAD_ZOMBIE_MELD
    if not view.table.seats[view.seat].down and not zombies:
        if not opened:
            return NOT_DOWN
        for index in range(call.melds):
            kind, size = call.kind[index], call.size[index]
            while size <= LONGEST_SEQUENCE and not spare[kind][size]:
                size += 1
            if size > LONGEST_SEQUENCE:
                return CALL_NOT_MET
            spare[kind][size] -= 1
    for kind in range(MELD_KINDS):
        if spare[kind][1] or spare[kind][2]:
            return MELD_TOO_SHORT
    return LEGAL


cdef void lay(Game* game, int seat, const Laying* laying) noexcept nogil:
    cdef Table* table = &game.table
    cdef const Placement* card
    cdef const Meld* meld
    cdef int index, zombie_end = 0
    if not table.seats[seat].down:
        set_down(game, seat)
    for index in range(laying.count):
        card = &laying.cards[index]
        take(game, seat, card.card)
        place(&table.melds, card, seat)
        meld = &table.melds.melds[card.meld]
        if rarely(table.mutations or table.zombifying):
            if card.zombie:
                zombie_end = index + card.opens
            if index >= zombie_end:
                fits(game.setup, meld, card, &table.mutations)
        game.tally.played[JOKER] += card.card == JOKER
        if rarely(game.audit != NULL):
            game.audit.melded[card.card] += 1
        if rarely(game.log != NULL):
            if card.opens:
                tell(game, MELD_OPENED, seat, card.meld, card.kind, card.colour, card.opens, card.zombie)
            tell(game, CARD_LAID, seat, card.card, card.meld, card.position, card.position == meld.low, 0)
    if zombie_end:
        table.zombifying = False
    refresh_plays(game.setup, &table.melds)


cdef void set_down(Game* game, int seat) noexcept nogil:
    game.table.seats[seat].down = True
    note(game, SET_DOWN, seat, NO_CARD, 0)
    if game.table.first_down == NOBODY:
        game.table.first_down = seat
        award_bonus(game, seat, game.setup.first_down_bonus)


cdef inline void award_bonus(Game* game, int seat, int points) noexcept nogil:
    if game.setup.rulings.lobotomized_bonuses or not game.table.seats[seat].lobotomized:
        score(game, seat, points, FROM_BONUSES, NO_CARD)
