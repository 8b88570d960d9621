# From the plain numbers of compiling.py to a `Setup`, with the masks that the hot loop looks up.

cdef void compile_setup(Setup* setup, dict plan) except *:
    cdef int seat, index
    memset(setup, 0, sizeof(Setup))
    setup.players, setup.rounds, setup.hand_size = plan["players"], plan["rounds"], plan["hand_size"]
    setup.first_down_bonus, setup.going_out_bonus = plan["first_down_bonus"], plan["going_out_bonus"]
    setup.shafting_bonus, setup.invasion_points = plan["shafting_bonus"], plan["invasion_points"]
    setup.rulings = plan["rulings"]
    setup.kinds, setup.call_count = len(plan["cards"]), len(plan["calls"])
    compile_sequences(setup, plan["lowest_position"], plan["highest_position"])
    compile_deck(setup, plan["cards"])
    compile_windows(setup)
    compile_stoppers(setup)
    for index in range(setup.call_count):
        compile_call(&setup.calls[index], plan["calls"][index])
    for seat in range(setup.players):
        setup.next_seat[seat] = (seat + 1) % setup.players
        setup.allowed[seat] = kinds_of(plan["allowed"][seat])
        setup.banned[seat] = kinds_of(plan["banned"][seat])
        compile_policy(setup, &setup.policies[seat], plan["policies"][seat], True)
        compile_policy(setup, &setup.playout_policies[seat], plan["policies"][seat], False)
        setup.remembers |= setup.policies[seat].settings.search_rollouts > 0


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
    cdef int64_t worth = 0
    for card in range(4, 4 * (ACE + 1)):
        spec = &setup.specs[card]
        spec.face, spec.rank_unit, spec.junk = bit(card), bit(card & ~3), 1
        spec.worth = 20 if card >> 2 == ACE else 10 if card >> 2 >= 9 else 5  # position 9 is the ten
        setup.copies[card] = 2
    for card, row in enumerate(cards, FIRST_KIND):
        spec = &setup.specs[card]
        spec.kind, spec.actions = kind_bit(card - FIRST_KIND), row["actions"]
        spec.junk, spec.worth, spec.value = row["junk"], row["worth"], row["value"]
        spec.points, spec.other_points = row["points"], row["other_points"]
        spec.cards, spec.factor = row["cards"], row["factor"]
        setup.copies[card] = row["copies"]
        setup.faceeaters |= kinds_if(spec.kind, spec.junk and card != JOKER)
        setup.powers |= kinds_if(spec.kind, spec.actions != 0)
        for action in range(ACTIONS):
            setup.acting_as[action] |= kinds_if(spec.kind, acts_as(setup, card, action))
    for card in range(CARDS):
        for _copy in range(setup.copies[card]):
            setup.deck[setup.deck_size] = card
            setup.deck_size += 1
            worth += setup.specs[card].worth
    setup.mean_worth = worth // setup.deck_size


cdef KindSet kinds_acting(const Setup* setup, uint64_t actions) noexcept:
    cdef KindSet kinds = 0
    while actions:
        kinds |= setup.acting_as[pop_action(&actions)]
    return kinds


cdef void compile_windows(Setup* setup) noexcept:
    """Supersets: a card outside its window's mask could not be played there."""
    cdef uint64_t own = actions_with(OWN_TURN_CARD)
    cdef uint64_t anywhere = OPENING_ACTIONS & ~own & ~bit(ESCAPE) & ~bit(STEAL_JOKER) & ~bit(LAST_CHANCE)
    cdef uint64_t actions
    cdef int phase
    setup.openers = kinds_acting(setup, OPENING_ACTIONS)
    setup.answerers = kinds_acting(setup, ANSWERING_ACTIONS | bit(REJUVENATE))
    setup.spent_readily = kinds_acting(
        setup, actions_with(SALTABLE | AFFLICTION) & ~own & ~bit(ABDUCT) & ~bit(PROBE) | bit(MINUS) | bit(CHICKEN)
    )
    for phase in range(PHASES):
        actions = bit(ESCAPE) if phase == ESCAPING else bit(SWAP_SCORES) if phase == AFTER_SCORING else anywhere
        actions |= bits_if(bit(STEAL_JOKER), phase == JOKER_SHOWN) | bits_if(bit(LAST_CHANCE), phase == GOING_OUT)
        setup.playable[phase][False] = kinds_acting(setup, actions)
        setup.playable[phase][True] = kinds_acting(setup, actions | bits_if(own, PLAYING <= phase <= GOING_OUT))


cdef void compile_stoppers(Setup* setup) noexcept:
    """A stopper addressed to Salt works on the shares, so Salt has none here."""
    cdef Play step
    cdef int action, stopper
    step.uses[0].source = POWER_PILE  # the case that is easiest to stop
    for action in range(ACTIONS):
        step.uses[0].action = action
        for stopper in range(ACTIONS if action != SALT else 0):
            if not refuse_stopper(&setup.rulings, stopper, &step.uses[0], CANCELLABLE):
                setup.stoppers[action] |= setup.acting_as[stopper]


cdef void compile_call(Call* call, dict plan) except *:
    cdef int kind, size
    for kind, size in plan["melds"]:
        call.kind[call.melds], call.size[call.melds] = kind, size
        call.melds += 1
        call.needed[kind] += 1
        call.longest[kind] = max(call.longest[kind], size)
        call.cards += size
    call.limit = plan["limits"]
    call.difficulty = plan["difficulty"]


cdef void compile_policy(Setup* setup, Policy* policy, dict plan, bint for_real) except *:
    """Play-outs use the same settings, without slips or a look-ahead of their own."""
    cdef int timing, phase
    policy.settings = plan["settings"]
    if not for_real or policy.settings.style != PLANNED_STYLE:
        policy.settings.search_rollouts = 0
    policy.settings.error_rate *= for_real
    if policy.settings.style == RANDOM_STYLE:
        policy.decider = AT_WHIM
    elif policy.settings.search_rollouts:
        policy.decider = LOOKING_AHEAD
    else:
        policy.decider = SLIPPING if policy.settings.error_rate else PLANNED
    policy.overridden = kinds_of(plan["overridden"])
    for timing in range(NEVER):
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
            cards = planned_wakes(setup, policy, phase, own)
            if policy.settings.style == RANDOM_STYLE:
                cards = policy.usable
            elif policy.settings.search_rollouts:
                if phase == DEALT or phase >= GOING_OUT or phase == PLAYING and own:
                    cards = policy.usable
            policy.wakes[phase][own] = cards & policy.usable & setup.playable[phase][own]
        policy.wakes[LAST_CALL][own] = policy.usable & kinds_acting(setup, bit(SWAP_SCORES) | bit(VOID))


cdef KindSet planned_wakes(const Setup* setup, const Policy* policy, int phase, bint own) noexcept:
    cdef KindSet eager = policy.timed[AT_ONCE]
    cdef uint64_t for_a_moment = bit(DISCARD) | bit(STEAL_TURN) | bit(STEAL_JOKER) | bit(ESCAPE) | bit(LAST_CHANCE)
    cdef uint64_t too_late = bit(AFFLICT) | bit(REAP) | bit(FRENZY) | bit(IMMUNITY) | actions_with(OWN_TURN_CARD)
    if phase == DEALT:
        return eager
    if phase == TURN_OVER:
        return eager | kinds_acting(setup, bit(STEAL_TURN))
    if phase == PLAYING and own:
        return (
            kinds_acting(setup, OPENING_ACTIONS & ~for_a_moment) & ~policy.timed[LAST_MOMENT]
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
    """Asks the defence table about a specimen of each card, as its victim (seat 1) and a bystander."""
    cdef Share share
    cdef uint64_t actions
    cdef int action, answer, victim
    cdef bint thorough = policy.settings.style == RANDOM_STYLE or policy.settings.search_rollouts
    memset(&share, 0, sizeof(Share))
    for action in range(ACTIONS):
        share.action, share.traits, share.live = action, TRAITS[action], True
        for victim in range(2):
            actions = 0
            for answer in range(ACTIONS):
                if TRAITS[answer] & (STOPS | CHANGES) and could_answer(setup, &share, answer, victim):
                    actions |= bit(answer)
            if action == GROUP_POINTS:  # it may have a minus half
                actions |= bit(STEAL_MINUS) | bit(CANCEL_GAIN)
            if not victim and not thorough and TRAITS[action] & HOSTILE:  # planned seats let others fight
                actions &= bit(SALT) | bits_if(bit(REVERSE) | bit(REVERSE_DOUBLE), action == TAKE_CARDS)
            policy.answers[action][victim] = policy.usable & kinds_acting(
                setup, actions | bits_if(bit(REJUVENATE), victim or thorough)
            )


cdef bint could_answer(const Setup* setup, Share* share, int answer, bint as_victim) noexcept:
    share.seat, share.sender = (1 if share.traits & (TARGETED | GROUP) else 0), 0
    if not refuse_on_share(setup, share, answer, 1 if as_victim else 2):
        return True
    share.seat = 0  # or played on oneself
    return share.action == TAKE_CARDS and not refuse_on_share(setup, share, answer, 2)


def unfinished_actions():
    """(action, what it lacks), for each action that the engine could not carry through."""
    gaps = []
    for action in range(ACTIONS):
        if TRAITS[action] & OPENS and LANDINGS[action] == NULL:
            gaps.append((action, "landing"))
        if TRAITS[action] & OPENS and PLANS[action] == NULL:
            gaps.append((action, "plan"))
        if TRAITS[action] & FLIPPABLE and FLIPPED_AS[action] == NOBODY:
            gaps.append((action, "flip"))
        if not TRAITS[action]:
            gaps.append((action, "traits"))
    return gaps
