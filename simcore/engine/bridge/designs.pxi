# From the programs of simcore/game/language to Designs and Rules.

cdef class Arena:
    """Owns the memory that a Setup points into."""

    cdef list blocks

    def __cinit__(self):
        self.blocks = []

    cdef void* zeros(self, size_t size) except NULL:
        block = bytearray(size)
        self.blocks.append(block)
        return <char*>block


cdef void compile_designs(Setup* setup, dict plan, Arena arena) except *:
    cdef Rule* rule
    cdef int card
    setup.enders, setup.swappers = setup.acting_as[<int>TERMINATE], setup.acting_as[<int>SWAP_SCORES]
    setup.hand_swappers, setup.fetchers = setup.acting_as[<int>SWAP_HANDS], setup.acting_as[<int>REJUVENATE]
    for card, row in enumerate(plan["cards"], FIRST_KIND):
        if row["formulas"] or row["modes"] or row["in_hand"] or row["in_play"]:
            compile_design(setup, card, row, plan, arena)
    for program in plan["house_rules"][:MAX_HOUSE_RULES]:
        rule = &setup.house_rules[setup.house_rule_count]
        compile_rule(setup, rule, 0, program, plan, arena)
        setup.house_rule_count += 1
        setup.house_moments |= 1 << rule.when
    setup.restricts |= setup.plays_per_turn
    setup.hand_points_vary = setup.varying != 0
    setup.customized |= setup.house_rule_count or setup.truce_turns or setup.plays_per_turn or setup.turns_before_out


cdef void compile_design(Setup* setup, int card, dict row, dict plan, Arena arena) except *:
    cdef Design* design = <Design*>arena.zeros(sizeof(Design))
    cdef Rule* rules = <Rule*>arena.zeros(len(row["in_play"]) * sizeof(Rule) + 1)
    cdef KindSet kind = setup.specs[card].kind
    setup.specs[card].design, setup.customized = design, True
    for number, (formula, sign) in row["formulas"].items():
        design.numbers[<int>number] = compile_formula(formula, plan, arena)
        if number <= NUMBER_OTHER_POINTS:
            design.signs[<int>number] = sign
    for action, mode in row["modes"].items():
        design.modes[<int>action] = compile_mode(setup, card, action, mode, plan, arena)
    design.rules, design.in_hand = rules, compile_formula(row["in_hand"], plan, arena)
    for program in row["in_play"]:
        compile_rule(setup, &rules[design.rule_count], kind, program, plan, arena)
        design.moments |= 1 << rules[design.rule_count].when
        design.ages |= asks_of_age(&rules[design.rule_count])
        for formula in [program.only_if] + [each.only_if for each in program.effects]:
            design.awaited = max([design.awaited] + [sort_of(term, plan) for term in formula if term.op == OP_CARD])
        design.rule_count += 1
    design.awaited *= design.awaited >= FIRST_KIND
    setup.sprung |= kinds_if(kind, design.moments & ON_ARRIVAL)
    setup.counted |= kinds_if(kind, design.in_hand.length)
    setup.varying |= kinds_if(kind, design.in_hand.length or card < FIRST_POWER)
    setup.with_extras |= kinds_if(kind, design.in_hand.length and setup.specs[card].actions)  # it leaves the hand


cdef bint asks_of_age(const Rule* rule) noexcept:
    cdef int index
    for index in range(rule.effects.count):
        if mentions(&rule.effects.effects[index], OP_TABLE_FACT, THE_TURNS_IN_PLAY):
            return True
    return has_term(&rule.only_if, OP_TABLE_FACT, THE_TURNS_IN_PLAY)


cdef void compile_rule(Setup* setup, Rule* rule, KindSet kind, program, dict plan, Arena arena) except *:
    rule.when, rule.anyone, rule.once = program.when, program.anyone, program.once
    rule.only_if = compile_formula(program.only_if, plan, arena)
    compile_effects(setup, &rule.effects, kind, program.effects, plan, arena)
    setup.reacts |= rule.when >= WHEN_TURN_END


cdef int sort_of(term, dict plan) except -1:
    return plan["mentioned"][term.of] if term.of else SORT_ANY


cdef Formula compile_formula(steps, dict plan, Arena arena) except *:
    cdef Term* terms = <Term*>arena.zeros((len(steps) + 1) * sizeof(Term))
    if len(steps) > MAX_TERMS:
        raise ValueError("the formula is too long")
    for index, step in enumerate(steps):
        terms[<int>index] = Term(step.value, step.op, step.who, sort_of(step, plan))
    return Formula(terms, len(steps))


cdef void compile_effects(
    Setup* setup, WrittenEffects* all_written, KindSet kind, written, dict plan, Arena arena
) except *:
    """`kind` is the card that they are on, if any."""
    cdef WrittenEffect* effect
    if len(written) > MAX_EFFECTS:
        raise ValueError("too many effects")
    for each in written:
        effect = &all_written.effects[all_written.count]
        effect[0] = WrittenEffect(
            compile_formula(each.points, plan, arena), compile_formula(each.count, plan, arena),
            compile_formula(each.only_if, plan, arena), each.verb, each.who, each.to,
            plan["mentioned"][each.card] if each.card else plan["sorts"][each.kind], each.picker, 0,
            each.word | ITS_FLAG * each.flag, each.optional, len(written) - 1 - all_written.count,
        )
        if each.is_late:
            list_as_late(setup, effect, arena)
        all_written.count += 1
        all_written.most_effects += setup.players if each.who >= WHO_OPPONENTS else 1
        all_written.verbs |= bit(effect.verb - FIRST_VERB)
        all_written.any_late |= effect.late != 0
        setup.restricts |= DO_FORBID <= effect.verb <= DO_FORBID_ROUND_END
        setup.reacts |= needs_watching(effect)
    setup.orders_pile |= uses_verb(all_written, DO_DIG_POWER_PILE)
    setup.fetchers |= kinds_if(kind, uses_verb(all_written, DO_DIG_POWER_PILE))


cdef bint needs_watching(const WrittenEffect* written) noexcept:
    """Whether it needs the melds' cards or a count of layings kept, or leaves cards in order or in play for long."""
    if DO_TAKE_MELD <= written.verb <= DO_TAKE_MELD_CARD or DO_FORBID <= written.verb <= DO_FORBID_ROUND_END:
        return True
    return written.manner not in (SPOT_PILE, SPOT_DECK)


cdef void list_as_late(Setup* setup, WrittenEffect* effect, Arena arena) except *:
    if setup.late_effects == NULL:
        setup.late_effects = <const WrittenEffect**>arena.zeros((MOST_LATE_EFFECTS + 1) * sizeof(void*))
    setup.late_count += 1
    setup.late_effects[setup.late_count], effect.late = effect, setup.late_count


cdef const Mode* compile_mode(Setup* setup, int card, int action, written, dict plan, Arena arena) except NULL:
    cdef Mode* mode = <Mode*>arena.zeros(sizeof(Mode))
    cdef KindSet kind = setup.specs[card].kind
    compile_effects(setup, &mode.own, kind, written.effects, plan, arena)
    compile_effects(setup, &mode.extra, kind, written.extra_effects, plan, arena)
    mode.names = NAMES_RANK * ("named_rank" in written.names) | NAMES_CARD * ("named_card" in written.names)
    mode.only_if = compile_formula(written.only_if, plan, arena)
    mode.model = DO_NOTHING if written.answered_like is None else written.answered_like
    mode.moment = DO_NOTHING if written.replaces is None else written.replaces
    mode.own_turn = written.own_turn or TRAITS[mode.moment] & OWN_TURN_CARD
    mode.before_draw, mode.is_final = written.before_draw, written.is_final
    setup.restricts |= mode.is_final
    setup.finals |= kinds_if(kind, mode.is_final)
    mode.needs_target = TRAITS[mode.moment] & OF_THE_MOMENT or mentions_target(&mode.only_if)
    find_target(mode, &mode.own)
    find_target(mode, &mode.extra)
    mode.traits = traits_of_mode(mode) if FIRST_COMPOSED <= action < FIRST_COMPOSED_ANSWER else TRAITS[action]
    setup.with_extras |= kinds_if(kind, mode.extra.count)
    setup.late |= kinds_if(kind, mode.own.any_late or mode.extra.any_late)
    if mode.traits & OPENS and action >= FIRST_COMPOSED:
        setup.composed |= kind
        setup.enders |= kinds_if(kind, has_verb(mode, DO_END_ROUND))
        setup.swappers |= kinds_if(kind, has_verb(mode, DO_SWAP_TOTALS) or has_verb(mode, DO_SWAP_ROUND_SCORES))
        setup.hand_swappers |= kinds_if(kind, has_verb(mode, DO_SWAP_HANDS))
        setup.chancy |= kinds_if(kind, mode.own.any_late or mode.names or asks_of_places(&mode.own))
        setup.timely |= kinds_if(kind, is_timely(mode))
        setup.early |= kinds_if(kind, is_early(mode))
    return mode


cdef bint asks_of_places(const WrittenEffects* all_written) noexcept:
    """Whether some effect compares seats, or counts the cards in play."""
    cdef const WrittenEffect* written
    cdef int index
    for index in range(all_written.count):
        written = &all_written.effects[index]
        if mentions(written, OP_SEAT, 0) or mentions(written, OP_SEAT_FACT, ITS_PLACED):
            return True
    return False


cdef bint is_timely(const Mode* mode) noexcept:
    """Whether its use turns on who plays next, or on a card in play that will act in the next turn."""
    cdef int index
    for index in range(mode.own.count):
        if mode.own.effects[index].sort == SORT_PLACED:
            return True
    return has_verb(mode, DO_CHANGE_DIRECTION) or has_verb(mode, DO_REMOVE)


cdef bint is_early(const Mode* mode) noexcept:
    """Whether it is played before its player's draw, or is best then."""
    cdef int index
    for index in range(mode.own.count):
        if mode.own.effects[index].verb == DO_DIG_DECK:
            if mode.own.effects[index].manner & ITS_WORD in (SPOT_DECK_TOP, SPOT_REORDER):
                return True
    return mode.before_draw or has_verb(mode, DO_SHUFFLE)


cdef bint mentions_target(const Formula* formula) noexcept:
    cdef int index
    for index in range(formula.length):
        if OP_SEAT <= formula.terms[index].op <= OP_SEAT_FACT and formula.terms[index].who == WHO_TARGET:
            return True
    return False


cdef bint may_attack_with(const WrittenEffect* written) noexcept:
    """An amount that is a formula may turn out either way."""
    if is_a_minus(written):
        return False
    return (written.who != WHO_ME or written.verb == DO_TAKE) and TRAITS[written.verb] & TARGETED


cdef void find_target(Mode* mode, const WrittenEffects* all_written) noexcept:
    cdef const WrittenEffect* written
    cdef int index
    for index in range(all_written.count):
        written = &all_written.effects[index]
        mode.needs_target |= (
            written.who == WHO_TARGET or written.to == WHO_TARGET
            or mentions_target(&written.points) or mentions_target(&written.count) or mentions_target(&written.only_if)
        )
        mode.attacks_target |= (
            written.who == WHO_TARGET and may_attack_with(written)
            or written.to == WHO_TARGET and VERBS[written.verb].answer != NULL
            or written.to == WHO_TARGET and written.who == WHO_ME and written.verb == DO_TAKE
        )


cdef uint32_t traits_of_mode(const Mode* mode) noexcept:
    cdef const WrittenEffect* written
    cdef uint32_t traits = OPENS, allowed = COMBINES | WHILE_GASSED | WHILE_LOBOTOMIZED
    cdef int index
    for index in range(mode.own.count):
        written = &mode.own.effects[index]
        traits |= TRAITS[written.verb] & WHOLE_TABLE | (GROUP if written.who >= WHO_OPPONENTS else 0)
        allowed |= TRAITS[written.verb] & FLIPPABLE
        if written.who != WHO_TARGET:
            allowed &= ~COMBINES
        if may_attack_with(written):
            traits |= HOSTILE
            allowed = allowed & ~WHILE_GASSED & ~WHILE_LOBOTOMIZED | TRAITS[written.verb] & SALTABLE
    return traits | TRAITS[mode.model] & allowed


cdef void price_designs(Setup* setup) except *:
    """Bots weigh cards that they cannot yet play. Those are priced at a specimen table, in the middle of a game."""
    cdef Arena arena = Arena()
    cdef Game* game = <Game*>(<size_t>arena.zeros(sizeof(Game) + 16) + 15 & ~<size_t>15)
    cdef Scope scope
    cdef CardSpec* spec
    cdef int seat, card
    seat_players(game, setup)
    game.table.round, game.table.phase = min(2, setup.rounds), PLAYING
    game.table.frenzy_victim, game.table.call = NOBODY, &setup.calls[0]
    game.table.deck_size = max(0, setup.deck_size - setup.players * setup.hand_size)
    memcpy(game.table.next_seat, setup.clockwise, MAX_SEATS)
    for seat in range(setup.players):
        game.table.standings[seat].total = 600 * ((seat + 1) % 2 + seat // 2)
        game.table.seats[seat].points[<int>FROM_ATTACKS] = game.table.standings[seat].total // 2
        game.table.seats[seat].size, game.table.seats[seat].turns = setup.hand_size, 2
    game.hands[0].points = setup.hand_size * setup.mean_card_points
    game.views[0].policy = &setup.playout_policies[0]
    start_scope(&scope, &game.views[0], NULL, 0, 1)
    scope.attacker, scope.held, scope.rank, scope.named = 1, 1, ACE, FIRST_POWER
    for card in range(FIRST_KIND, FIRST_KIND + setup.kinds):
        spec = &setup.specs[card]
        if spec.design != NULL:
            spec.points = <int>printed_number(&scope, card, NUMBER_POINTS, spec.points)
            spec.other_points = <int>printed_number(&scope, card, NUMBER_OTHER_POINTS, spec.other_points)
            spec.cards = <int>printed_number(&scope, card, NUMBER_CARDS, spec.cards)
            spec.points_in_hand = spec.points * spec.junk
        if spec.kind & setup.counted:
            spec.points_in_hand = points_of_each(scope.view, card, 1, 0, NULL)
    survey_deck(setup)
    price_draws(setup, scope.view)
    for card in range(FIRST_POWER, FIRST_KIND + setup.kinds):
        if setup.specs[card].design != NULL:
            setup.specs[card].value = price_card(&scope, card) - harm_when_drawn(scope.view, card)
    price_draws(setup, scope.view)  # again, now that the designed cards have their values


cdef void price_draws(Setup* setup, const View* view) noexcept:
    cdef int look
    for look in range(MAX_SIGHT):
        setup.best_draws[look] = finely_best_of(view, SORT_ANY, look) // FINELY_SURE


cdef int harm_when_drawn(const View* view, int card) noexcept:
    """By its `drawn` rules, and by those that it goes on to have in play."""
    cdef const Design* design = view.setup.specs[card].design
    cdef Placed placed = Placed(0, 0, 0, card, False, 0, 0, view.seat, view.seat, False)
    cdef Moment moment = moment_of(WHEN_DRAWN, view.seat)
    cdef Scope scope
    cdef Harms harms = no_harms()
    cdef Expected expected
    cdef Outcome outcome
    cdef int index
    start_scope_of_rule(&scope, view, NULL, &moment)
    if not design.moments & ON_ARRIVAL:
        return 0
    enter_card(&scope, &placed, view.seat)
    expected.count = 0
    for index in range(design.rule_count):
        if design.rules[index].when == WHEN_DRAWN:
            add_rule(&expected, scope, &design.rules[index], SURE)
    sum_up(view, &expected, &outcome)
    add_outlook(view, &placed, TURNS_LEFT, &harms)
    return within(outcome.harms[view.seat] // SURE + harms.on[view.seat], -MAX_EFFECT_POINTS, MAX_EFFECT_POINTS)


cdef int price_card(const Scope* scope, int card) noexcept:
    """By its best mode, with any price or reward."""
    cdef const CardSpec* spec = &scope.view.setup.specs[card]
    cdef uint64_t actions = spec.actions
    cdef const Mode* mode
    cdef int64_t most = 0
    cdef int64_t printed = max(spec.value, abs(spec.points) * has_formula(scope.view.setup, card, NUMBER_POINTS))
    while actions:
        mode = spec.design.modes[pop_bit(&actions)]
        most = max(most, printed + (price_effects(scope[0], card, mode) if mode != NULL else 0))
    return <int>min(most, MAX_EFFECT_POINTS)


cdef int64_t price_effects(Scope scope, int card, const Mode* mode) noexcept:
    cdef SeatEffect effects[2 * MAX_EFFECTS * MAX_SEATS]
    cdef Guess guess
    cdef Expected late
    cdef Foresight ahead
    cdef int64_t price = 0
    cdef int index, count
    scope.hands, late.count = guess.hands, 0
    start_guessing(&guess, &scope, facts_asked_in(&mode.own) | facts_asked_in(&mode.extra))
    while next_guess(&guess, scope.view):
        count = write_effects(&mode.own, &scope, card, effects)
        count += write_effects(&mode.extra, &scope, card, &effects[count])
        for index in range(count):
            price += price_effect(scope.view, &effects[index]) * guess.chance if not effects[index].late else 0
        if mode.own.any_late or mode.extra.any_late:
            start_foresight(&ahead)
            add_late(&late, scope, effects, count, guess.chance, &ahead)
    take_means(&late)
    for index in range(late.count):
        price += price_effect(scope.view, &late.effects[index]) * late.chances[index]
    return price // SURE


cdef int64_t price_effect(const View* view, const SeatEffect* effect) noexcept:
    cdef int64_t harm = harm_of_verb(view, effect) * (1 if effect.seat else -1)
    return harm if VERBS[effect.action].price == NULL else VERBS[effect.action].price(harm)
