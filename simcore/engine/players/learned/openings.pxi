# A learned seat's opening plays: what `list_plays` would list, in its order, with short cuts for the commonest.

# Printed actions that, played alone, make one effect and need no pick.
cdef uint64_t LONE_ACTIONS = OPENING_ACTIONS & bit(PRINTED_ACTIONS) - 1 & ~actions_with(GROUP) & ~(
    bit(MUTATE) | bit(REJUVENATE) | bit(FUTURE_SHAFT) | bit(TIME_WARP)
)
cdef uint64_t SALTABLE_ACTIONS = actions_with(SALTABLE)
cdef uint64_t FLIPPABLE_ACTIONS = actions_with(FLIPPABLE)


cdef inline void write_openings(const View* view, KindSet usable, MoveList* moves) noexcept nogil:
    cdef const Table* table = view.table
    cdef const Setup* setup = view.setup
    cdef Options* options = &moves.options
    cdef KindSet cards = usable & view.policy.wakes[table.window][view.seat == table.turn]
    cdef int card, action, flip = card_acting_as(view, FLIP)
    cdef uint64_t victims = free_victims(view), lone = lone_actions(view)
    cdef uint64_t actions, worth_listing = actions_worth_listing(view, flip != NO_CARD)
    cdef bint is_printed
    if cards & setup.enders:  # so this may be the last moment for all the rest
        cards = usable & setup.playable[table.phase][view.seat == table.turn]
    if rarely(setup.counted != 0) and table.phase == ESCAPING and points_escaped(view) <= 0:
        cards &= ~setup.acting_as[<int>ESCAPE]
    options.count = 0
    if cards & setup.combiners:
        list_combinations(view, cards, options)
        write_listed(view, moves)
    while cards and can_add_option(&moves.features):
        card = pop_card(&cards)
        actions, is_printed = setup.specs[card].actions & worth_listing, setup.specs[card].design == NULL
        while actions and can_add_option(&moves.features):
            action = pop_bit(&actions)
            if is_printed and lone >> action & 1:
                write_lone_card(view, card, action, seats_open_to(view, card, action, victims), moves)
                if flip != NO_CARD and TRAITS[action] & FLIPPABLE:
                    offer_pair(view, card, action, flip, FLIP, view.seat, options)
            elif is_printed and (action == REJUVENATE or action == FUTURE_SHAFT):
                write_useful_picks(view, card, action, options, &moves.features)
            else:
                list_plays_as(view, card, action, options)
            if options.count > moves.features.options:
                write_listed(view, moves)


cdef inline uint64_t lone_actions(const View* view) noexcept nogil:
    """Those that no Salt or Probe could join, and that set off no rule."""
    cdef uint64_t joined = bits_if(SALTABLE_ACTIONS, card_acting_as(view, SALT) != NO_CARD)
    joined |= bits_if(bit(ABDUCT), card_acting_as(view, PROBE) != NO_CARD)
    return bits_if(LONE_ACTIONS & ~joined, not view.table.moments & ON_A_PLAY)


cdef inline uint64_t actions_worth_listing(const View* view, bint may_flip) noexcept nogil:
    """The rules would refuse the others. Many cards have a second mode that is seldom legal."""
    cdef const Seat* seat = &view.table.seats[view.seat]
    cdef bint has_turn = view.seat == view.table.turn
    cdef uint64_t actions = view.setup.openings[view.table.phase][has_turn]
    actions &= ~bits_if(bit(DISCARD), not seat.down) & ~bits_if(bit(STEAL_TURN), has_turn)
    actions &= ~bits_if(bit(CURE_DEATH), seat.ticking == NOBODY) & ~bits_if(bit(FUTURE_SHAFT), is_last_round(view))
    return OPENING_ACTIONS & (actions | bits_if(FLIPPABLE_ACTIONS, may_flip) | ~(bit(PRINTED_ACTIONS) - 1))


cdef inline uint64_t seats_open_to(const View* view, int card, int action, uint64_t victims) noexcept nogil:
    """Those on whom a lone card's effect may fall, given the `free_victims`."""
    cdef uint64_t free = free_aims(view, victims, action), seats = free >> 1, doubtful
    cdef bint may_be_own = (action == SKIP) | (action == TAKE_CARDS) & (not view.table.seats[view.seat].took_cards)
    cdef Play play
    if not TRAITS[action] & TARGETED:
        if not free:
            start_play(view, &play, card, action, NOBODY)
            if refuse_by_every_rule(view, &play):
                return 0
        return bit(view.seat)
    doubtful = bit(view.table.turn) if TRAITS[action] & OF_THE_MOMENT else bit(view.setup.players) - 1
    doubtful &= ~seats & ~bits_if(bit(view.seat), not may_be_own)
    while doubtful:
        start_play(view, &play, card, action, pop_bit(&doubtful))
        seats |= bits_if(bit(play.on), not refuse_by_every_rule(view, &play))
    return seats


cdef inline void write_lone_card(
    const View* view, int card, int action, uint64_t seats, MoveList* moves
) noexcept nogil:
    """On each of these seats. Most are never chosen, so their Plays are left unfinished, with a size of 0."""
    cdef Features* features = &moves.features
    cdef bint is_settled = has_settled_harm(view.table, action)
    cdef Use use = Use(card, action, HAND)
    cdef ScoreTerm* term
    cdef Play* play
    cdef int seat, harm
    while seats and can_add_option(features):
        seat = pop_bit(&seats)
        harm = settled_harm(view, card, action, seat) if is_settled else lone_harm(view, card, action, seat)
        term = add_term(features, seat, UNIT, OPENING_ROWS + action * 2 + (seat == view.seat), OPENING_HARM_ROWS + harm)
        term.rows[2], term.rows[3] = card_row(card, AS_OPENING), SPENDING_ROWS
        play = &moves.options.plays[features.options]
        play.size, play.on, play.uses[0] = 0, seat, use
        features.options += 1
    moves.options.count = features.options


cdef int lone_harm(const View* view, int card, int action, int seat) noexcept nogil:
    cdef Use use = Use(card, action, HAND)
    cdef SeatEffect effect
    new_effect(view, &effect, &use, action, seat, 0)
    return harm_class(view, &effect)


cdef inline bint has_settled_harm(const Table* table, int action) noexcept nogil:
    """Whether a lone card's harm turns on no more than whose seat it falls on, and whether that seat is down."""
    return (action != SWAP_SCORES) & (table.phase != GOING_OUT)


cdef inline int settled_harm(const View* view, int card, int action, int seat) noexcept nogil:
    return view.policy.lone_harms[card - FIRST_KIND][action][seat == view.seat][view.table.seats[seat].down]


cdef void compile_lone_harms(const Setup* setup, Policy* policy) except *:
    """At a blank table, as seat 1 sees it."""
    cdef bytearray room = bytearray(sizeof(Table))
    cdef Table* table = <Table*><char*>room
    cdef View view = View(setup, table, NULL, policy, NULL, NULL, 1)
    cdef uint64_t actions
    cdef int kind, action, seat, down
    for kind in range(setup.kinds):
        actions = setup.specs[FIRST_KIND + kind].actions & LONE_ACTIONS
        while actions:
            action = pop_bit(&actions)
            for seat in range(2):
                for down in range(2):
                    table.seats[seat].down = down
                    policy.lone_harms[kind][action][seat][down] = lone_harm(&view, FIRST_KIND + kind, action, seat)


cdef bint lone_harms_hold(const View* view) noexcept nogil:
    """For the checked mode: those of this hand's cards, as they were compiled, are what they would be now."""
    cdef KindSet cards = view.hand.ready
    cdef uint64_t actions
    cdef int card, action, seat
    while cards:
        card = pop_card(&cards)
        actions = view.setup.specs[card].actions & LONE_ACTIONS
        while actions:
            action = pop_bit(&actions)
            for seat in range(view.setup.players if has_settled_harm(view.table, action) else 0):
                if settled_harm(view, card, action, seat) != lone_harm(view, card, action, seat):
                    return False
    return True


cdef void write_useful_picks(
    const View* view, int card, int action, Options* options, Features* features
) noexcept nogil:
    """A printed Rejuvenator or Future Shaft. Once one pick is legal, only its own conditions can bar another."""
    cdef KindSet kinds = view.table.pile_kinds if action == REJUVENATE else view.hand.kinds
    cdef int first = features.options
    cdef ScoreTerm* term
    cdef Play play
    start_play(view, &play, card, action, NOBODY)
    while kinds and can_add_option(features):
        play.pick = pop_card(&kinds)
        if is_pointless(view, &play) or refuse_conditions(view, &play, action):
            continue
        if features.options == first and refuse_held_play(view, &play):
            return
        term = write_pick(view, &play, features)
        term.rows[2], term.rows[3] = card_row(card, AS_OPENING), SPENDING_ROWS
        candidate(view, options, card, action, NOBODY).pick = play.pick
        options.count = features.options = features.options + 1
