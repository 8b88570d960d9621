# From written effects to their effects on seats, and from a composed answer to what it does to them.

cdef enum:
    ALWAYS_SO = AFFLICTION | LINGERS | DELAYS  # a verb keeps these, whatever the card's model
    FROM_THE_MODEL = CANCELLABLE | REVERSIBLE | MOVABLE | NEGOTIABLE | NO_JOKE | OF_THE_MOMENT | AFFLICTION
    OWN_CHAIN = MAX_SEATS  # of the effects that attack nobody


cdef inline const Mode* mode_of(const Setup* setup, int card, int action) noexcept nogil:
    """NULL for a mode that is as printed."""
    cdef const Design* design = setup.specs[card].design
    return design.modes[action] if rarely(design != NULL) else NULL


cdef inline uint32_t traits_of(const Setup* setup, const Use* use) noexcept nogil:
    return TRAITS[use.action] if use.action < FIRST_COMPOSED else mode_of(setup, use.card, use.action).traits


cdef inline bint is_composed(const SeatEffect* effect) noexcept nogil:
    return effect.action >= FIRST_VERB


cdef inline bint is_attack(const SeatEffect* effect) noexcept nogil:
    return ((effect.traits & HOSTILE) != 0) & (effect.seat != effect.sender)


cdef int write_effects(const WrittenEffects* all_written, Scope* scope, int card, SeatEffect* effects) noexcept nogil:
    """One for each written effect and seat, as yet unanswered. `card` is NO_CARD for a house rule."""
    cdef const Setup* setup = scope.view.setup
    cdef const uint8_t* next_seat = scope.view.table.next_seat
    cdef const WrittenEffect* written
    cdef int index, _step, seats, first, count = 0
    for index in range(all_written.count):
        written = &all_written.effects[index]
        if VERBS[written.verb].answer != NULL:
            continue
        first = count
        seats = 1 if written.who < WHO_OPPONENTS else setup.players - (written.who == WHO_OPPONENTS)
        scope.each = seat_meant(scope, written.who) if written.who < WHO_OPPONENTS else next_seat[scope.me]
        for _step in range(seats if scope.each != NOBODY else 0):
            if written.late or holds(&written.only_if, scope):
                if write_effect(written, scope, card, &effects[count]):
                    effects[count].manner |= CONTINUES if count > first else 0
                    count += 1
            scope.each = next_seat[scope.each]
    scope.each = scope.target
    return count


cdef bint write_effect(const WrittenEffect* written, const Scope* scope, int card, SeatEffect* effect) noexcept nogil:
    """False if it comes to nothing."""
    cdef const Verb* verb = &VERBS[written.verb]
    blank_effect(effect, written.verb, card, scope.each, scope.me)
    effect.sort, effect.picker, effect.late = sort_meant(scope, written.sort), written.picker, written.late
    effect.manner = written.manner
    if not written.late and not set_amounts(written, scope, effect):
        return False
    if verb.two_seats:
        effect.other = seat_meant(scope, written.to)
        if effect.other == effect.seat and not leaves_the_table(effect) or effect.other == NOBODY:
            return False
    if verb.finish != NULL and not verb.finish(written, scope, effect):
        return False
    if written.manner & ITS_WORD:  # so that cards which are sent back cannot come round for ever
        effect.traits |= LINGERS if written.verb == DO_DISCARD or DO_REMOVE <= written.verb <= DO_REMOVE_ITSELF else 0
    if is_rule(scope):
        effect.traits |= BY_RULE
    elif effect.seat != scope.me and TRAITS[written.verb] & TARGETED and effect.points >= 0 and not is_a_minus(written):
        effect.traits |= HOSTILE
        return may_attack(scope.view.table, scope.me, effect.seat)
    return True


cdef inline bint set_amounts(const WrittenEffect* written, const Scope* scope, SeatEffect* effect) noexcept nogil:
    """False if one of them is 0."""
    effect.points = within(work_out(&written.points, scope), -MAX_EFFECT_POINTS, MAX_EFFECT_POINTS)
    effect.cards = <int>within(work_out(&written.count, scope), 0, max(MAX_CARDS_MOVED, MAX_TURNS))
    if VERBS[written.verb].has_limit:
        effect.points = max(0, effect.points) if written.points.length else MAX_EFFECT
    return not (written.points.length and not effect.points or written.count.length and not effect.cards)


cdef inline bint is_a_minus(const WrittenEffect* written) noexcept nogil:
    """Whatever the table is like."""
    return is_plain_number(&written.points) and written.points.terms[0].value < 0


cdef inline void blank_effect(SeatEffect* effect, int verb, int card, int seat, int sender) noexcept nogil:
    memset(effect, 0, sizeof(SeatEffect))
    effect.action, effect.model, effect.card, effect.traits = verb, DO_NOTHING, card, TRAITS[verb] & ALWAYS_SO
    effect.salt, effect.scale, effect.live = 1, UNSCALED, True
    effect.seat, effect.sender, effect.other = seat, sender, NOBODY


cdef int compose_effects(Scope* scope, const Play* play, int index, SeatEffect* effects) noexcept nogil:
    """The effects of one composed card of a play, each open to the answers that its model allows."""
    cdef const Use* use = &play.uses[index]
    cdef const Mode* mode = mode_of(scope.view.setup, use.card, use.action)
    cdef int part, victims = 0, count = write_effects(&mode.own, scope, use.card, effects)
    if is_flipped(play):
        count = flip_own_effects(scope.view, effects, count)
    if not count:  # it comes to nothing, but is still there to be stopped
        blank_effect(effects, DO_NOTHING, use.card, scope.me, scope.me)
        count = 1
    for part in range(count):
        victims |= <int>is_attack(&effects[part]) << effects[part].seat
    for part in range(count):
        open_to_answers(&effects[part], mode, victims)
        effects[part].use = index
        effects[part].traits |= (FROM_FUTURE if use.source == FUTURE else 0) | (TIED if is_flipped(play) else 0)
    return count


cdef void open_to_answers(SeatEffect* effect, const Mode* mode, int victims) noexcept nogil:
    """`victims` has a bit for each seat that the card attacks."""
    cdef uint32_t model = TRAITS[mode.model], by_verb = TRAITS[effect.action] & (SALTABLE | FLIPPABLE | WARPABLE)
    cdef bint group = victims and (mode.traits & GROUP or victims & (victims - 1))
    if effect.late:
        by_verb &= ~FLIPPABLE
    if is_attack(effect):
        effect.chain = effect.seat if group else 0
        if not effect.traits & FLIPPED:
            effect.model = mode.model
            effect.traits |= model & (FROM_THE_MODEL | by_verb)
        if group:
            effect.traits = effect.traits & ~NEGOTIABLE | GROUP
    elif effect.traits & FLIPPED:
        effect.chain = OWN_CHAIN if victims else 0
    elif not victims:
        effect.traits |= TIED | model & NO_JOKE
        if not model & HOSTILE:
            effect.model = mode.model
            effect.traits |= model & (CANCELLABLE | by_verb & FLIPPABLE)
    else:
        effect.chain = OWN_CHAIN
        effect.traits |= (0 if mode.traits & WHOLE_TABLE else NO_JOKE) | (0 if group else TIED)
        if model & GROUP and effect.action == DO_SCORE and effect.points < 0 and effect.seat == effect.sender:
            effect.model = MINUS
            effect.traits |= CANCELLABLE | FLIPPABLE
    if mode.traits & WHOLE_TABLE:
        effect.traits |= WHOLE_TABLE | TIED


cdef void flip_composed(SeatEffect* effect, int flipper) noexcept nogil:
    """As with a printed card, what Reverse Polarity makes is a regular penalty, minus or discard."""
    effect.points, effect.salt, effect.sender = -salted_points(effect), 1, flipper
    VERBS[effect.action].flip(effect)
    effect.traits = TRAITS[effect.model] | FLIPPED | effect.traits & (FROM_FUTURE | COMBINED | TIED)


cdef int flip_own_effects(const View* view, SeatEffect* effects, int count) noexcept nogil:
    """Gives how many are left: what has become an attack needs a seat that may be attacked."""
    cdef int index, kept = 0
    for index in range(count):
        if TRAITS[effects[index].action] & FLIPPABLE and not effects[index].late:
            flip_composed(&effects[index], view.seat)
        if not is_attack(&effects[index]) or may_attack(view.table, view.seat, effects[index].seat):
            effects[kept] = effects[index]
            kept += 1
    return kept


cdef void restate_numbers(Scope* scope, SeatEffect* effects, int count) noexcept nogil:
    """Gives a printed card's effects the amounts that its formulas come to."""
    cdef const Setup* setup = scope.view.setup
    cdef SeatEffect* effect
    cdef int index, number, times
    for index in range(count):
        effect = &effects[index]
        scope.each = scope.target = effect.seat
        number, times = NUMBER_POINTS, setup.players if effect.action == PROBE else 1
        if effect.action == ANNIHILATE and scope.view.table.seats[effect.seat].down or index and effect.action == MINUS:
            number = NUMBER_OTHER_POINTS
        if effect.action != COLLECT and effect.action != INVADE:
            effect.points = times * printed_number(scope, effect.card, number, effect.points // times)
        if effect.action != SKIP:
            effect.cards = <int>printed_number(scope, effect.card, NUMBER_CARDS, effect.cards)


cdef void start_scope_of_answer(
    Scope* scope, const View* view, const Hand* hands, const Play* answer, const SeatEffect* effects, int count
) noexcept nogil:
    cdef const SeatEffect* part = &effects[answer.part]
    cdef const SeatEffect* effect
    cdef bint on_answer = stops_an_answer(view.table, answer)
    cdef bint one_card = not on_answer and takes_one_part(answer.uses[0].action, part, effects, count)
    cdef int index
    start_scope_of_play(scope, view, hands, answer)
    scope.attacker = view.table.steps[answer.to].seat if on_answer else part.sender
    scope.subject = view.table.steps[answer.to].uses[0].card if on_answer else part.card
    if answer.on == NOBODY:
        scope.target = scope.each = part.seat
    for index in range(count):
        effect = &effects[index]
        if goes_with(effect, part) and is_attack(effect) and has_points(effect):
            if not one_card or card_bit(effect) == card_bit(part):
                scope.pending += salted_points(effect)


cdef inline bint has_points(const SeatEffect* effect) noexcept nogil:
    """Whether `points` is what the seat scores, once or at each tick."""
    if is_composed(effect):
        return VERBS[effect.action].has_points
    if effect.action == INVADE or ticks(effect.action):
        return True
    return TRAITS[effect.action] & SALTABLE and effect.action != COLLECT


cdef void fix_answer(Game* game, Scope* scope, Play* answer, const Use* use) noexcept nogil:
    """Works out the amounts of an answer whose card has a Design. A bot, which rolls no dice, has no `game`."""
    cdef const Setup* setup = scope.view.setup
    if use.action < FIRST_COMPOSED:
        answer.amount = printed_number(scope, use.card, NUMBER_FACTOR, setup.specs[use.card].factor)
        return
    scope.card = use.card
    fix_verbs(game, scope, answer, &mode_of(setup, use.card, use.action).own)


cdef bint fix_verbs(Game* game, Scope* scope, Play* answer, const WrittenEffects* all_written) noexcept nogil:
    """Those that change an attack. False if none holds."""
    cdef const WrittenEffect* written
    cdef int index
    cdef bint acts = False
    answer.stops, answer.amount, answer.moves_to, answer.adds, answer.more = False, UNSCALED, NOBODY, 0, 0
    scope.each = scope.me
    for index in range(all_written.count):
        written = &all_written.effects[index]
        if VERBS[written.verb].answer != NULL and holds_by_the_dice(game, written, scope):
            VERBS[written.verb].answer(written, scope, answer)
            acts = True
    return acts


cdef inline int64_t scaled(int64_t amount, int scale) noexcept nogil:
    return capped(capped(amount) * scale // UNSCALED)


cdef void apply_answer(const View* view, const Play* answer, SeatEffect* effect) noexcept nogil:
    """What a composed answer does to one of its holder's effects."""
    if not is_attack(effect):
        return
    if answer.stops:
        stop_effect(effect, answer)
        return
    if has_points(effect):
        effect.points = scaled(effect.points, answer.amount)
    if not VERBS[effect.action].ticks:
        effect.cards = <int>min(scaled(effect.cards, answer.amount), MAX_DECK)
    effect.scale = <int>scaled(effect.scale, answer.amount)
    if answer.moves_to != NOBODY and not effect.traits & OF_THE_MOMENT:
        redirect(effect, answer.seat, answer.moves_to)
        resize_annihilator(view, effect)
    if answer.adds and not is_late(effect):
        add_to_attack(answer, effect)


cdef int write_riders(Scope* scope, const Use* use, SeatEffect* effects) noexcept nogil:
    """A card's extra effects; before them, a composed answer's effects on anything but the attack."""
    cdef const Mode* mode = mode_of(scope.view.setup, use.card, use.action)
    cdef int count = 0
    if mode == NULL:
        return 0
    if use.action >= FIRST_COMPOSED_ANSWER:
        count = write_effects(&mode.own, scope, use.card, effects)
    return count + write_effects(&mode.extra, scope, use.card, &effects[count])
