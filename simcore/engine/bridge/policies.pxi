# A policy's settings, and the masks that say which cards it might play where.

cdef void compile_policy(Setup* setup, Policy* policy, dict plan, bint for_real) except *:
    """Play-outs use the same settings, without slips or a look-ahead of their own."""
    cdef int timing, phase
    policy.settings = plan["settings"]
    if not for_real or policy.settings.style != STYLE_PLANNED:
        policy.settings.search_rollouts = 0
    policy.settings.error_rate *= for_real
    if policy.settings.style == STYLE_RANDOM:
        policy.decider = AT_WHIM
    elif policy.settings.search_rollouts:
        policy.decider = LOOKING_AHEAD
    elif for_real and plan["weights"] is not None:
        policy.decider, policy.weights = LEARNED, <const int16_t*>start_of(plan["weights"])
    else:
        policy.decider = SLIPPING if policy.settings.error_rate else PLANNED
    policy.overridden = kinds_of(plan["overridden"])
    for timing in range(TIMING_NEVER):
        policy.timed[timing] = kinds_of(plan["timed"][timing]) & setup.powers
        policy.usable |= policy.timed[timing]
    compile_wakes(setup, policy)
    compile_answers(setup, policy)
    for phase in range(PHASES + 1):
        setup.anyone_wakes |= <int>(policy.wakes[phase][True] != 0) << phase
        setup.bystanders_wake |= <int>(policy.wakes[phase][False] != 0) << phase


cdef void compile_wakes(const Setup* setup, Policy* policy) noexcept:
    """Skipping the windows in which a policy would only pass is most of the engine's speed."""
    cdef KindSet cards
    cdef int phase, own
    for own in range(2):
        for phase in range(PHASES):
            cards = planned_wakes(setup, policy, phase, own) | designed_wakes(setup, policy, phase, own)
            if policy.settings.style == STYLE_RANDOM:
                cards = policy.usable
            elif policy.decider == LEARNED:
                cards = learned_wakes(setup, phase, own) | designed_wakes(setup, policy, phase, own)
            elif policy.settings.search_rollouts:
                if phase == DEALT or phase >= GOING_OUT or phase == PLAYING and own:
                    cards = policy.usable
            policy.wakes[phase][own] = cards & policy.usable & setup.playable[phase][own]
        policy.wakes[LAST_CALL][own] = policy.usable & (setup.swappers | setup.acting_as[<int>VOID] | setup.with_extras)


cdef KindSet designed_wakes(const Setup* setup, const Policy* policy, int phase, bint own) noexcept:
    """Where a designer's cards call for a thought, beyond the windows of any card that is due."""
    cdef KindSet kinds = kinds_if(setup.with_extras, phase >= GOING_OUT or phase == PLAYING and own)
    cdef const Mode* mode
    cdef int card, action
    kinds |= kinds_if(setup.timely, phase == TURN_OVER) | kinds_if(setup.early, phase == TURN_START and own)
    kinds |= kinds_if(setup.enders, phase == SETTING_DOWN or phase == PLAYING and own)
    for card in range(FIRST_POWER, FIRST_KIND + setup.kinds):
        for action in range(ACTIONS if setup.specs[card].design != NULL else 0):
            mode = mode_of(setup, card, action)
            if mode != NULL and (
                phase == JOKER_SHOWN and mode.moment == STEAL_JOKER
                or phase == SHEDDING and own and has_verb(mode, DO_DISCARD)
                or phase == PLAYING and own and mode.own_turn
            ):
                kinds |= setup.specs[card].kind
    return kinds


cdef KindSet planned_wakes(const Setup* setup, const Policy* policy, int phase, bint own) noexcept:
    cdef KindSet eager = policy.timed[TIMING_AT_ONCE]
    cdef uint64_t for_a_moment = bit(DISCARD) | bit(STEAL_TURN) | bit(STEAL_JOKER) | bit(ESCAPE) | bit(LAST_CHANCE)
    cdef uint64_t too_late = bit(AFFLICT) | bit(REAP) | bit(FRENZY) | bit(IMMUNITY) | actions_with(OWN_TURN_CARD)
    if phase == DEALT:
        return eager
    if phase == TURN_OVER:
        return eager | kinds_acting(setup, bit(STEAL_TURN))
    if phase == PLAYING and own:
        return (
            kinds_acting(setup, OPENING_ACTIONS & ~for_a_moment) & ~policy.timed[TIMING_LAST_MOMENT]
            | kinds_acting(setup, bit(TAKE_CARDS) | bit(TERMINATE))
        )
    if phase == JOKER_SHOWN:
        return kinds_acting(setup, bit(STEAL_JOKER))
    if phase == SETTING_DOWN:
        return kinds_acting(setup, bit(STEAL_TURN) | bit(TERMINATE) | bit(ANNIHILATE))
    if phase == SHEDDING and own:
        return kinds_acting(setup, bit(DISCARD) | bit(TAKE_CARDS))
    return kinds_if(kinds_acting(setup, OPENING_ACTIONS & ~too_late), phase >= GOING_OUT)


cdef void compile_answers(const Setup* setup, Policy* policy) noexcept:
    """The cards to consider against each action, as its victim and as a bystander."""
    cdef uint64_t actions
    cdef KindSet rewarding
    cdef int action, victim
    cdef bint thorough = policy.settings.style == STYLE_RANDOM or policy.settings.search_rollouts
    for action in range(PRINTED_ACTIONS):
        for victim in range(2):
            actions = setup.lone_answers[action][victim]
            if action == TAKE_CARDS:  # it may be played on oneself
                actions |= answers_to_specimen(setup, action, 0, 2)
            if action == GROUP_POINTS:  # it may have a minus half
                actions |= bit(STEAL_MINUS) | bit(CANCEL_GAIN)
            rewarding = setup.with_extras & kinds_acting(setup, actions)
            if not victim and not thorough and TRAITS[action] & HOSTILE:  # planned seats let others fight
                actions &= bit(SALT) | bits_if(bit(REVERSE) | bit(REVERSE_DOUBLE), action == TAKE_CARDS)
            actions |= bits_if(bit(REJUVENATE), victim or thorough)
            policy.answers[action][victim] = policy.usable & (kinds_acting(setup, actions) | rewarding)
    for victim in range(2):
        policy.answers[PRINTED_ACTIONS][victim] = policy.usable & (
            setup.answerers if victim or thorough else setup.acting_as[<int>SALT] | setup.answerers & setup.with_extras
        )
        policy.answers[PRINTED_ACTIONS + 1][victim] = policy.usable & setup.answerers


cdef void survey_deck(Setup* setup) noexcept:
    """What appraising and guessing look up."""
    cdef int card, action
    cdef list points = [0, 0], cards = [0, 0]
    for card in range(CARDS):
        setup.designed |= kinds_if(setup.specs[card].kind, setup.specs[card].design != NULL)
        for action in range(ACTIONS if setup.specs[card].design != NULL else 0):
            setup.prying |= kinds_if(setup.specs[card].kind, facts_asked_as(setup, card, action) != 0)
        setup.power_cards += setup.copies[card] * is_of_sort(setup, card, SORT_POWER)
        points[is_faceeater(setup, card)] += setup.copies[card] * setup.specs[card].points_in_hand
        cards[is_faceeater(setup, card)] += setup.copies[card]
    setup.mean_points = [16 * total // max(1, count) for total, count in zip(points, cards)]
