# From the plain numbers of compiling.py to a `Setup`, with the masks that the hot loop looks up.

cdef void compile_setup(Setup* setup, dict plan, Arena arena) except *:
    cdef int seat, index
    memset(setup, 0, sizeof(Setup))
    rules = plan["rules"]
    setup.players, setup.rounds, setup.hand_size = plan["players"], rules.rounds_per_game, rules.hand_size
    setup.first_down_bonus, setup.going_out_bonus = rules.first_down_bonus, rules.going_out_bonus
    setup.shafting_bonus, setup.invasion_points = rules.shafting_bonus, rules.invasion_points
    setup.target_score, setup.plays_per_turn = rules.target_score or 0, rules.power_cards_per_turn or 0
    setup.truce_turns, setup.calls_in_order = rules.truce_turns, rules.call_order == "in_order"
    setup.turns_before_out = rules.turns_before_out
    for seat in range(setup.players):
        setup.clockwise[seat] = (seat + 1) % setup.players
        setup.starting_scores[seat] = rules.starting_scores[seat] if rules.starting_scores else 0
    setup.rulings = plan["rulings"]
    setup.kinds, setup.call_count = len(plan["cards"]), len(plan["calls"])
    compile_sequences(setup, plan["positions"][0], plan["positions"][1])
    compile_deck(setup, plan["cards"])
    compile_designs(setup, plan, arena)
    compile_windows(setup)
    compile_stoppers(setup)
    compile_lone_answers(setup)
    for index in range(setup.call_count):
        compile_call(&setup.calls[index], plan["calls"][index])
    for seat in range(setup.players):
        setup.allowed[seat] = kinds_of(plan["allowed"][seat])
        setup.banned[seat] = kinds_of(plan["banned"][seat])
        compile_policy(setup, &setup.policies[seat], plan["policies"][seat], True)
        compile_policy(setup, &setup.playout_policies[seat], plan["policies"][seat], False)
        setup.remembers |= setup.policies[seat].settings.search_rollouts > 0
        if plan["policies"][seat]["python"]:
            compile_python_seat(setup, &setup.policies[seat], plan["policies"][seat])
        while memcmp(&setup.policies[setup.first_alike[seat]], &setup.policies[seat], sizeof(Policy)):
            setup.first_alike[seat] += 1
    setup.sheds_only_when_down = not (setup.composed or setup.rulings.priority_is_random) and all(
        [setup.policies[seat].decider == PLANNED for seat in range(setup.players)]
    )
    if setup.customized:
        price_designs(setup)
    for seat in range(setup.players):
        if setup.policies[seat].decider == LEARNED:
            compile_lone_harms(setup, &setup.policies[seat])
    if plan["paired_copies"] is not None:
        for card, copies in [*[(face, 2) for face in range(4, 4 * (ACE + 1))], *plan["paired_copies"]]:
            for index in range(copies):
                setup.paired_deck[setup.paired_size] = card
                setup.paired_size += 1


cdef KindSet kinds_of(rows) except? 0:
    cdef KindSet kinds = 0
    for row in rows:
        kinds |= kind_bit(row)
    return kinds


cdef void compile_sequences(Setup* setup, int lowest, int highest) noexcept:
    cdef int size, position
    setup.lowest_position, setup.highest_position = lowest, highest
    for position in range(lowest, highest + 1):
        setup.positions |= faces_of_rank(position)
        for size in range(1, min(LONGEST_SEQUENCE, highest - position + 1) + 1):
            setup.starts[size] |= bit(4 * position)


cdef void compile_deck(Setup* setup, list cards) except *:
    cdef CardSpec* spec
    cdef int card, action, _copy
    cdef int64_t points = 0
    for card in range(4, 4 * (ACE + 1)):
        spec = &setup.specs[card]
        spec.face, spec.rank_unit, spec.junk = bit(card), bit(card & ~3), 1
        spec.points_in_hand = 20 if card >> 2 == ACE else 10 if card >> 2 >= 9 else 5  # position 9 is the ten
        setup.copies[card] = 2
    for card, row in enumerate(cards, FIRST_KIND):
        spec = &setup.specs[card]
        spec.kind, spec.actions = kind_bit(card - FIRST_KIND), row["actions"]
        spec.junk, spec.points_in_hand, spec.value = row["junk"], row["points_in_hand"], row["value"]
        spec.printed_value = row["value"]
        spec.points, spec.other_points = row["points"], row["other_points"]
        spec.cards, spec.factor = row["cards"], row["factor"]
        setup.copies[card] = row["copies"]
        setup.faceeaters |= kinds_if(spec.kind, spec.junk and card != JOKER)
        setup.powers |= kinds_if(spec.kind, spec.actions != 0 or len(row["in_hand"]) + len(row["in_play"]) > 0)
        for action in range(ACTIONS):
            setup.acting_as[action] |= kinds_if(spec.kind, acts_as(setup, card, action))
    for card in range(CARDS):
        for _copy in range(setup.copies[card]):
            setup.deck[setup.deck_size] = card
            setup.deck_size += 1
            points += setup.specs[card].points_in_hand
    setup.mean_card_points = points // setup.deck_size


cdef KindSet kinds_acting(const Setup* setup, uint64_t actions) noexcept:
    cdef KindSet kinds = 0
    while actions:
        kinds |= setup.acting_as[pop_bit(&actions)]
    return kinds


cdef void compile_windows(Setup* setup) noexcept:
    """Supersets: a card outside its window's mask could not be played there."""
    cdef uint64_t own = actions_with(OWN_TURN_CARD)
    cdef uint64_t anywhere = OPENING_ACTIONS & ~own & ~bit(ESCAPE) & ~bit(STEAL_JOKER) & ~bit(LAST_CHANCE)
    cdef uint64_t actions
    cdef int phase, action, has_turn
    setup.openers = kinds_acting(setup, OPENING_ACTIONS)
    setup.unconditional = unconditional_actions(setup)
    setup.plannable = setup.with_extras
    for action in range(ACTIONS):
        setup.plannable |= kinds_if(setup.acting_as[action], has_plan(action))
    setup.answerers = kinds_acting(setup, ANSWERING_ACTIONS | bit(REJUVENATE))
    setup.combiners = kinds_acting(setup, COMBINING_ACTIONS) | setup.composed
    setup.spent_readily = kinds_acting(
        setup, actions_with(SALTABLE | AFFLICTION) & ~own & ~bit(ABDUCT) & ~bit(PROBE) | bit(MINUS) | bit(CHICKEN)
    )
    for phase in range(PHASES):
        actions = bit(ESCAPE) if phase == ESCAPING else bit(SWAP_SCORES) if phase == AFTER_SCORING else anywhere
        actions |= bits_if(bit(STEAL_JOKER), phase == JOKER_SHOWN) | bits_if(bit(LAST_CHANCE), phase == GOING_OUT)
        actions |= bits_if(bit(FIRST_COMPOSED), phase >= ESCAPING)  # it may have kept a printed card's moment
        for has_turn in range(2):
            setup.openings[phase][has_turn] = actions | bits_if(own, has_turn and PLAYING <= phase <= GOING_OUT)
            setup.playable[phase][has_turn] = kinds_acting(setup, setup.openings[phase][has_turn])


cdef uint64_t unconditional_actions(const Setup* setup) noexcept:
    cdef uint64_t enders = bit(VOID) | bits_if(bit(TERMINATE), not setup.rulings.terminator_timing_is_own_turn)
    return (
        actions_with(SALTABLE | AFFLICTION) & ~bit(ZOMBIFY) | bit(MINUS) | bit(TRUMP_MINUS) | bit(CHICKEN)
        | bit(FRENZY) | bit(SWAP_HANDS) | bit(SKIP) | bit(TAKE_CARDS) | bit(IMMUNITY)
        | bits_if(bit(SWAP_SCORES), not setup.rulings.soul_snatcher_is_own_turn)
        | bits_if(enders, not setup.turns_before_out)
    )


cdef void compile_stoppers(Setup* setup) noexcept:
    """A stopper addressed to Salt works on the pending effects, so Salt has none here."""
    cdef Use use
    cdef int action, stopper
    use.source = POWER_PILE  # the case that is easiest to stop
    for action in range(ACTIONS):
        use.action = action
        for stopper in range(PRINTED_ACTIONS if action != SALT else 0):
            if action >= FIRST_COMPOSED and TRAITS[stopper] & STOPS or not refuse_stopper(
                &setup.rulings, stopper, &use, CANCELLABLE
            ):
                setup.stoppers[action] |= setup.acting_as[stopper]


cdef void compile_lone_answers(Setup* setup) noexcept:
    """For a specimen of each card, as its victim (seat 1) and a bystander (2)."""
    cdef int action, on
    for action in range(PRINTED_ACTIONS):
        on = 1 if TRAITS[action] & (TARGETED | GROUP) else 0
        setup.lone_answers[action][True] = answers_to_specimen(setup, action, on, 1)
        setup.lone_answers[action][False] = answers_to_specimen(setup, action, on, 2)


cdef uint64_t answers_to_specimen(const Setup* setup, int action, int on, int seat) noexcept:
    """Asks the defence table what `seat` may do about this action, played by seat 0 on the seat `on`."""
    cdef SeatEffect effect
    cdef uint64_t actions = 0
    cdef int answer
    memset(&effect, 0, sizeof(SeatEffect))
    effect.action, effect.model, effect.traits, effect.live, effect.seat = action, action, TRAITS[action], True, on
    for answer in range(ACTIONS):
        actions |= bits_if(bit(answer), not refuse_on_effect(setup, &effect, answer, seat))
    return actions & ANSWERING_ACTIONS


cdef void compile_call(Call* call, dict plan) except *:
    cdef int kind, size, nth
    for kind, size in plan["melds"]:
        call.kind[call.melds], call.size[call.melds] = kind, size
        call.melds += 1
        call.needed[kind] += 1
        call.longest[kind] = max(call.longest[kind], size)
        call.cards += size
        for nth in range(size + 1 if kind == SET else 0):
            call.sets_with[nth] += 1
    call.limit = plan["limits"]
    call.difficulty = plan["difficulty"]


def unfinished_actions():
    """(action, what it lacks), for each action or verb that the engine could not carry through."""
    cdef int action
    gaps = []
    for action in range(FIRST_VERB, END_OF_VERBS):
        if VERBS[action].answer == NULL if TRAITS[action] & CHANGES else LANDINGS[action] == NULL:
            gaps.append((action, "landing"))
        if TRAITS[action] & FLIPPABLE and VERBS[action].flip == NULL:
            gaps.append((action, "flip"))
    for action in range(ACTIONS):
        if TRAITS[action] & OPENS and action < FIRST_COMPOSED and LANDINGS[action] == NULL:
            gaps.append((action, "landing"))
        if TRAITS[action] & OPENS and PLANS[action] == NULL:
            gaps.append((action, "plan"))
        if TRAITS[action] & FLIPPABLE and FLIPPED_AS[action] == NOBODY:
            gaps.append((action, "flip"))
        if not TRAITS[action]:
            gaps.append((action, "traits"))
    return gaps
