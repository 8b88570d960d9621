# What a planned policy does with each card that is due. The rules have the last word on each plan.

# Fills in a play that has been started, and says whether to make it. `hurry`: now or never.
ctypedef bint (*Plan)(const View* view, Play* play, bint closing, bint hurry) noexcept nogil

cdef Plan PLANS[ACTIONS]


cdef void planned_by(Plan plan, tuple actions):
    for action in actions:
        PLANS[<int>action] = plan


planned_by(plan_penalty, (TAKE_POINTS, ANNIHILATE, PROBE, ABDUCT, COLLECT, PUG, GROUP_POINTS))
planned_by(plan_minus, (MINUS,))
planned_by(plan_gladly, (TRUMP_MINUS, CHICKEN, TERMINATE))
planned_by(aim_affliction, (AFFLICT, ADDICT, REAP, LOBOTOMIZE, GAS, POSSESS, FRENZY))
planned_by(aim_delay, (TAKE_CARDS, SKIP))
planned_by(plan_turn_theft, (STEAL_TURN,))
planned_by(aim_body_snatcher, (SWAP_HANDS,))
planned_by(aim_soul_snatcher, (SWAP_SCORES,))
planned_by(plan_void, (VOID,))
planned_by(plan_zombies, (ZOMBIFY,))
planned_by(plan_mutation, (MUTATE,))
planned_by(choose_revival, (REJUVENATE,))
planned_by(plan_future_shaft, (FUTURE_SHAFT,))
planned_by(choose_time_warp, (TIME_WARP,))
planned_by(plan_immunity, (IMMUNITY,))
planned_by(plan_cure, (CURE_DEATH,))
planned_by(plan_composed, tuple(range(FIRST_COMPOSED, FIRST_COMPOSED_ANSWER)))
planned_by(wait_for_its_moment, (INVADE, DISCARD, ESCAPE, STEAL_JOKER, LAST_CHANCE))


cdef inline bint has_plan(int action) noexcept nogil:
    return PLANS[action] != NULL and PLANS[action] != wait_for_its_moment


cdef inline bint plan_action(const View* view, int card, int action, bint closing, Play* play) noexcept nogil:
    cdef bint hurry = closing or rarely(view.policy.overridden != 0) and is_eager(view, card)
    start_play(view, play, card, action, NOBODY)
    return PLANS[action](view, play, closing, hurry)


cdef bint plan_gladly(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    return True


cdef bint wait_for_its_moment(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    """playing.pxi plays these, each in its own window; `plan_penalty` makes an Invasion."""
    return False


cdef bint plan_minus(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    if hurry or not acts_as(view.setup, play.uses[0].card, VOID):
        return True
    return not seems_last_round(view) or points_behind(view) < 0


cdef bint plan_turn_theft(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    play.on = view.table.turn
    return not closing and is_eager(view, play.uses[0].card)


cdef bint plan_zombies(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    return not closing and not view.table.zombifying and view.hand.junk >= MELD_SIZE


cdef bint plan_mutation(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    return not closing and not view.table.mutations and mutation_helps(view)


cdef bint plan_future_shaft(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    play.pick = best_for_future(view, play.uses[0].card)
    return hurry and play.pick != NO_CARD or should_send_now(view, play.pick)


cdef bint plan_immunity(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    return not closing and needs_cure(view, play.uses[0].card) or is_eager(view, play.uses[0].card)


cdef bint plan_cure(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    return not closing


cdef bint plan_penalty(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    cdef int card = play.uses[0].card, action = play.uses[0].action, partner
    cdef int victim = choose_victim(view)
    cdef Play invasion
    play.on = NOBODY if action == GROUP_POINTS else victim
    if action == ABDUCT or action == PROBE:
        action = ABDUCT + PROBE - action
        partner = card_acting_as(view, action)
        if partner != NO_CARD and view.setup.players > 2:
            start_play(view, &invasion, card, play.uses[0].action, NOBODY)
            add_use(view, &invasion, partner, action)
            if enlarge(view, play, &invasion):
                return True
        if not hurry and partner == NO_CARD and not view.table.pile_kinds & view.setup.acting_as[action]:
            if view.table.seats[view.seat].turns <= view.policy.settings.combinations_wait_turns:
                return False
    elif action == COLLECT and not hurry:  # early on, the victim has time to shed them
        if not view.hand.kinds & view.setup.faceeaters and view.table.first_down == NOBODY:
            return False
    if rarely(view.hand.ready & (view.setup.acting_as[<int>SALT] | view.setup.acting_as[<int>FLIP]) != 0):
        add_salt_or_flip(view, play, victim, closing)
    return True


cdef void add_salt_or_flip(const View* view, Play* play, int victim, bint closing) noexcept nogil:
    """Adds Salt to all the penalties that are due; or, with nothing left to defend, flips one for itself."""
    cdef KindSet due = view.hand.ready & view.policy.usable
    cdef int salt, flip = card_acting_as(view, FLIP), action = play.uses[0].action, index
    cdef int64_t points = 0
    cdef Play larger = play[0]
    due = due if closing else due_cards(view, due) | due & ~view.policy.overridden & view.setup.acting_as[<int>SALT]
    salt = card_acting_as(view, SALT) if due & view.setup.acting_as[<int>SALT] else NO_CARD
    if salt != NO_CARD:
        if TRAITS[action] & COMBINES and action != ABDUCT and play.uses[0].source == HAND:
            gather_penalties(view, due & ~view.setup.with_extras | kinds_in(view, play), False, &larger)
        for index in range(larger.size):
            points += points_on(view, larger.uses[index].card, larger.uses[index].action, victim)
        if closing or points >= view.policy.settings.combinations_salt_points:
            larger.on = victim
            add_use(view, &larger, salt, SALT)
            if not view.setup.customized or not refuse_held_play(view, &larger):
                enlarge(view, play, &larger)
    elif closing and flip != NO_CARD and view.setup.players > 2 and action != GROUP_POINTS:
        if action != ABDUCT and action != COLLECT:
            larger.on = view.seat
            add_use(view, &larger, flip, FLIP)
            enlarge(view, play, &larger)


cdef bint aim_affliction(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    cdef int _tries
    if closing and play.uses[0].action != POSSESS and play.uses[0].action != LOBOTOMIZE:
        return False
    play.on = choose_victim(view)
    for _tries in range(view.setup.players):
        if play.on != view.seat and not (is_immune(view.table, play.on) and play.uses[0].action != FRENZY):
            if not view.table.guarded >> play.on & 1:
                return True
        play.on = view.table.next_seat[play.on]
    return False


cdef bint aim_delay(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    """At whoever is about to go out. At the very end, cards are a gift unless the victim cannot use them."""
    play.on = nearest_out(view) if not closing and is_threatened(view) else choose_victim(view)
    if closing:
        if play.uses[0].action != TAKE_CARDS or in_turn(view.table, play.on):
            return False
        return view.table.seats[play.on].lobotomized or view.table.seats[play.on].gas
    return True


cdef bint needs_its_hand(const View* view, int card, bint closing) noexcept nogil:
    """So that it should not be swapped away with this card."""
    if in_turn(view.table, view.seat) and can_go_out(view):
        return True
    if not closing and not view.table.seats[view.seat].down and can_open(view, 0):
        return True
    return (view.hand.kinds & (view.setup.enders | view.setup.swappers) & ~view.setup.specs[card].kind) != 0


cdef bint aim_body_snatcher(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    cdef int seat
    cdef int64_t gain, most = 0 if closing else view.policy.settings.body_snatcher_min_gain
    if needs_its_hand(view, play.uses[0].card, closing):
        return False
    for seat in range(view.setup.players):
        if refuse_victim(view, seat):
            continue
        gain = gain_by_hand_of(view, seat, closing)
        if view.table.phase == GOING_OUT and seat == view.table.turn:
            if not wants_to_stop(view):
                continue
            gain += GOING_OUT_PRICE
        if gain > most or play.on == NOBODY and is_eager(view, play.uses[0].card):
            most, play.on = gain, seat
    return play.on != NOBODY


cdef bint aim_soul_snatcher(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    if play.uses[0].source == FUTURE and not seems_last_round(view):
        return False
    play.on = view.table.frenzy_victim if is_bound(view.table, view.seat) else leading_opponent(view)
    return (
        total_of(view.table, view.seat) - total_of(view.table, play.on)
        >= max(1, view.policy.settings.soul_snatcher_min_gain)
    )


cdef bint plan_void(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    if not closing or not is_closing(view.table):
        return False
    if not seems_last_round(view) or view.hand.ready & view.policy.usable & view.setup.swappers:
        return False
    return (
        behind_if_out(view, view.table.turn if view.table.phase == GOING_OUT else NOBODY)
        >= view.policy.settings.extinction_void_behind
    )


cdef bint mutation_helps(const View* view) noexcept nogil:
    cdef uint64_t plays = view.table.melds.plays
    if view.table.seats[view.seat].down:
        return (view.hand.faces & ~plays & one_rank_away(view.setup, plays)) != 0
    return not view.table.zombifying and may_have_opening(view, 1) and not can_open(view, 0) and can_open(view, 1)


cdef inline bint needs_cure(const View* view, int card) noexcept nogil:
    cdef int64_t harm = affliction_harm(view.table, view.seat)
    if acts_as(view.setup, card, JOKING):
        return harm > view.policy.settings.defence_joking_cost
    return harm > view.policy.settings.defence_min_cost


cdef bint choose_time_warp(const View* view, Play* play, bint closing, bint hurry) noexcept nogil:
    cdef Options options
    cdef const Play* warp
    cdef const Hit* hit
    cdef int64_t gain, most = 0
    cdef int index, action
    if view.table.seats[view.seat].grudge == NOBODY:
        return False
    options.count = 0
    list_time_warps(view, play.uses[0].card, choose_victim, &options)
    for index in range(options.count):
        warp = &options.plays[index]
        hit, action = &view.table.hits[warp.undo], warp.uses[1].action
        gain = hit.charged * (2 if TRAITS[action] & CHANGES and action < FIRST_COMPOSED else 1)
        if hit.running and not closing and not hit.effect.traits & SALTABLE and hit.effect.action != SWAP_SCORES:
            gain += harm_of(view, &hit.effect) if hit.effect.traits & AFFLICTION else TURN_PRICE
        if action == TRUMP or not closing:
            gain -= cost_of_answer(view, warp) - 1
        if gain > most and (not needs_appraisal(view, warp) or pays_its_price(view, warp)):
            most, play[0] = gain, warp[0]
    return most > 0
