# From the programs of simcore/game/language to Designs and HouseRules.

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
    cdef Design* design
    cdef HouseRule* rule
    cdef int card
    setup.enders, setup.swappers = setup.acting_as[<int>TERMINATE], setup.acting_as[<int>SWAP_SCORES]
    setup.hand_swappers = setup.acting_as[<int>SWAP_HANDS]
    for card, row in enumerate(plan["cards"], FIRST_KIND):
        if not row["formulas"] and not row["modes"]:
            continue
        setup.specs[card].design = design = <Design*>arena.zeros(sizeof(Design))
        setup.customized = True
        setup.hand_points_vary |= card < FIRST_POWER
        for number, (formula, sign) in row["formulas"].items():
            design.numbers[<int>number] = compile_formula(formula, arena)
            if number <= NUMBER_OTHER_POINTS:
                design.signs[<int>number] = sign
        for action, mode in row["modes"].items():
            design.modes[<int>action] = compile_mode(setup, card, action, mode, arena)
    for program in plan["house_rules"][:MAX_HOUSE_RULES]:
        rule = &setup.house_rules[setup.house_rule_count]
        rule.when, rule.only_if = program.when, compile_formula(program.only_if, arena)
        compile_effects(setup, &rule.effects, program.effects, arena)
        setup.house_rule_count += 1
        setup.house_rule_times |= 1 << rule.when
    setup.customized |= setup.house_rule_count or setup.truce_turns or setup.plays_per_turn or setup.turns_before_out


cdef Formula compile_formula(steps, Arena arena) except *:
    cdef Term* terms = <Term*>arena.zeros((len(steps) + 1) * sizeof(Term))
    if len(steps) > MAX_TERMS:
        raise ValueError("the formula is too long")
    for index, step in enumerate(steps):
        terms[<int>index] = Term(step.value, step.op, step.who)
    return Formula(terms, len(steps))


cdef void compile_effects(const Setup* setup, WrittenEffects* all_written, written, Arena arena) except *:
    if len(written) > MAX_EFFECTS:
        raise ValueError("too many effects")
    for each in written:
        all_written.effects[all_written.count] = WrittenEffect(
            compile_formula(each.points, arena), compile_formula(each.count, arena),
            compile_formula(each.only_if, arena), each.verb, each.who, each.to, each.sort, each.picker,
        )
        all_written.count += 1
        all_written.most_effects += setup.players if each.who >= WHO_OPPONENTS else 1


cdef const Mode* compile_mode(Setup* setup, int card, int action, written, Arena arena) except NULL:
    cdef Mode* mode = <Mode*>arena.zeros(sizeof(Mode))
    cdef KindSet kind = setup.specs[card].kind
    cdef int index
    compile_effects(setup, &mode.own, written.effects, arena)
    compile_effects(setup, &mode.extra, written.extra_effects, arena)
    mode.only_if = compile_formula(written.only_if, arena)
    mode.model = DO_NOTHING if written.answered_like is None else written.answered_like
    mode.moment = DO_NOTHING if written.replaces is None else written.replaces
    mode.own_turn = written.own_turn or TRAITS[mode.moment] & OWN_TURN_CARD
    mode.needs_target = TRAITS[mode.moment] & OF_THE_MOMENT or mentions_target(&mode.only_if)
    find_target(mode, &mode.own)
    find_target(mode, &mode.extra)
    for index in range(mode.own.count):
        mode.verbs |= bit(mode.own.effects[index].verb - FIRST_VERB)
    mode.traits = traits_of_mode(mode) if FIRST_COMPOSED <= action < FIRST_COMPOSED_ANSWER else TRAITS[action]
    setup.with_extras |= kinds_if(kind, mode.extra.count)
    if mode.traits & OPENS and action >= FIRST_COMPOSED:
        setup.composed |= kind
        setup.enders |= kinds_if(kind, has_verb(mode, DO_END_ROUND))
        setup.swappers |= kinds_if(kind, has_verb(mode, DO_SWAP_TOTALS) or has_verb(mode, DO_SWAP_ROUND_SCORES))
        setup.hand_swappers |= kinds_if(kind, has_verb(mode, DO_SWAP_HANDS))
    return mode


cdef bint mentions_target(const Formula* formula) noexcept:
    cdef int index
    for index in range(formula.length):
        if formula.terms[index].op == OP_SEAT_FACT and formula.terms[index].who == WHO_TARGET:
            return True
    return False


cdef bint may_attack_with(const WrittenEffect* written) noexcept:
    """An amount that is a formula may turn out either way."""
    cdef const Formula* points = &written.points
    if is_plain_number(points) and points.terms[0].value < 0:
        return False
    return (written.who != WHO_ME or VERBS[written.verb].two_seats) and TRAITS[written.verb] & TARGETED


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
            or written.to == WHO_TARGET and (VERBS[written.verb].answer != NULL or written.who == WHO_ME)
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
    for seat in range(setup.players):
        game.table.standings[seat].total = 600 * ((seat + 1) % 2 + seat // 2)
        game.table.seats[seat].points[<int>FROM_ATTACKS] = game.table.standings[seat].total // 2
        game.table.seats[seat].size, game.table.seats[seat].turns = setup.hand_size, 2
    game.hands[0].points = setup.hand_size * setup.mean_card_points
    game.views[0].policy = &setup.playout_policies[0]
    scope = scope_of(&game.views[0], NULL, 0, 1)
    scope.attacker = 1
    for card in range(FIRST_KIND, FIRST_KIND + setup.kinds):
        spec = &setup.specs[card]
        if spec.design != NULL:
            spec.points = <int>printed_number(&scope, card, NUMBER_POINTS, spec.points)
            spec.other_points = <int>printed_number(&scope, card, NUMBER_OTHER_POINTS, spec.other_points)
            spec.cards = <int>printed_number(&scope, card, NUMBER_CARDS, spec.cards)
            spec.points_in_hand = spec.points * spec.junk
    survey_deck(setup)
    for card in range(FIRST_POWER, FIRST_KIND + setup.kinds):
        if setup.specs[card].design != NULL:
            setup.specs[card].value = price_card(&scope, card)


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
    cdef int64_t harm, price = 0
    cdef int index, count
    scope.hands = guess.hands
    start_guessing(&guess, &scope, facts_asked_in(&mode.own) | facts_asked_in(&mode.extra))
    while next_guess(&guess, scope.view):
        count = write_effects(&mode.own, &scope, card, effects)
        count += write_effects(&mode.extra, &scope, card, &effects[count])
        for index in range(count):
            harm = harm_of_verb(scope.view, &effects[index]) * (1 if effects[index].seat else -1)
            if VERBS[effects[index].action].price != NULL:
                harm = VERBS[effects[index].action].price(harm)
            price += harm * guess.chance
    return price // SURE
