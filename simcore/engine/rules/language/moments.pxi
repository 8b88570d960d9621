# What happens by itself at some moment: the rules of the cards in play, and then the house rules.

cdef enum:
    PAST_THE_CARDS = 1 << 20  # later than any serial


# A pass through the rules of one moment. Cards may be moved or removed on the way.
cdef struct Moment:
    int when
    int seat
    int attacker
    int64_t pending
    int clock  # the cards that this exchange brought into play do not answer its attacks; or NOBODY
    int serial  # of the card that it has come to
    int step  # through that card's rules, each for every seat; or through the house rules


cdef inline Moment moment_of(int when, int seat) noexcept nogil:
    return Moment(when, seat, seat, 0, NOBODY, 0, 0)


cdef inline Scope scope_of_rule(const View* view, const Hand* hands, const Moment* moment) noexcept nogil:
    cdef Scope scope = scope_of(view, hands, moment.seat, NOBODY)
    scope.step, scope.each, scope.attacker, scope.pending = NOBODY, moment.seat, moment.attacker, moment.pending
    return scope


cdef inline void enter_card(Scope* scope, const Placed* placed, int me) noexcept nogil:
    scope.me = scope.each = me
    scope.card, scope.serial, scope.holder, scope.owner = placed.card, placed.serial, placed.seat, placed.owner
    scope.rank, scope.named, scope.turns_in_play = placed.rank, placed.named, placed.turns


cdef const Rule* next_rule(const View* view, const Hand* hands, Moment* moment, Scope* scope) noexcept nogil:
    """The next that runs at this moment, with its scope; or NULL."""
    cdef const Setup* setup = view.setup
    cdef const Rule* rule
    cdef bint is_crowded = view.table.hit_count > CROWDED_HITS
    scope[0] = scope_of_rule(view, hands, moment)
    if moment.serial != PAST_THE_CARDS:
        rule = NULL if is_crowded else next_rule_in_play(view, moment, scope)
        if rule != NULL:
            return rule
        moment.serial, moment.step = PAST_THE_CARDS, 0
    while moment.step < setup.house_rule_count and not (is_crowded and moment.when == WHEN_ATTACKED):
        rule = &setup.house_rules[moment.step]
        moment.step += 1
        if rule.when == moment.when:
            return rule
    return NULL


cdef const Rule* next_rule_in_play(const View* view, Moment* moment, Scope* scope) noexcept nogil:
    cdef const Table* table = view.table
    cdef const Placed* placed
    cdef const Design* design
    cdef const Rule* rule
    cdef int index, me, _lap, players = view.setup.players
    for index in range(first_placed_from(table, moment.serial), table.placed_count):
        placed = &table.placed[index]
        design = view.setup.specs[placed.card].design
        if placed.serial != moment.serial:
            moment.serial, moment.step = placed.serial, 0
        while design != NULL and placed.clock != moment.clock and moment.step < design.rule_count * players:
            rule, me = &design.rules[moment.step // players], moment.seat
            if rule.when == WHEN_ROUND_END and rule.anyone:
                for _lap in range(moment.step % players):
                    me = table.next_seat[me]
                moment.step += 1
            else:
                me = placed.seat if rule.when == WHEN_ROUND_END else me
                moment.step += players
            if rule.when == moment.when and (rule.anyone or me == placed.seat):
                enter_card(scope, placed, me)
                return rule
    return NULL


cdef void run_rules(Game* game, Moment moment) noexcept nogil:
    cdef SeatEffect effects[MAX_EFFECTS * MAX_SEATS]
    cdef Scope scope
    cdef const Rule* rule = next_rule(&game.views[moment.seat], game.hands, &moment, &scope)
    cdef uint32_t moved = game.moved
    cdef int count
    while rule != NULL:
        roll_for(game, &rule.only_if, &scope)
        count = write_effects(&rule.effects, &scope, scope.card, effects) if holds(&rule.only_if, &scope) else 0
        if count and scope.card == NO_CARD:
            note(game, HOUSE_RULE, scope.me, NO_CARD, rule - game.setup.house_rules)
        elif count:
            tell(game, RULE_IN_PLAY, scope.me, scope.card, scope.holder, rule.when, 0, 0)
        land_in_order(game, effects, count, &scope)
        rule = next_rule(&game.views[moment.seat], game.hands, &moment, &scope)
    game.moved = moved  # none of it was moved by a card whose effect brought this moment on
    watch_lead(game, NOBODY)


cdef inline bint has_rules(const Table* table, int when) noexcept nogil:
    return rarely(table.moments >> when & 1)


cdef inline void keep_rules(Game* game, int when, int seat) noexcept nogil:
    if has_rules(&game.table, when):
        run_rules(game, moment_of(when, seat))
        if when != WHEN_GOING_OUT:  # which may come in the midst of an exchange
            keep_turn_end(game)


cdef inline void keep_turn_end(Game* game) noexcept nogil:
    """If a turn has ended since this was last asked."""
    cdef int seats = game.table.turn_ended
    if rarely(seats):
        game.table.turn_ended = 0
        if has_rules(&game.table, WHEN_TURN_END) and game.table.ending == UNFINISHED:
            run_rules(game, moment_of(WHEN_TURN_END, lowest_bit(seats)))


cdef void keep_attacked(Game* game, const int64_t* points_before) noexcept nogil:
    """For each seat on which the exchange that has just resolved landed an attack."""
    cdef Table* table = &game.table
    cdef Moment moments[MAX_SEATS]
    cdef const Seat* victim
    cdef int index, count = 0, seat = table.steps[0].seat
    if not has_rules(table, WHEN_ATTACKED) or table.ending == EXTINCTION:
        return
    for index in range(game.setup.players):
        seat = table.next_seat[seat]
        victim = &table.seats[seat]
        if victim.last_attack // MAX_USES == table.clock:
            moments[count] = moment_of(WHEN_ATTACKED, seat)
            moments[count].attacker, moments[count].clock = victim.grudge, table.clock
            moments[count].pending = max(0, victim.points[<int>FROM_ATTACKS] - points_before[seat])
            count += 1
    for index in range(count):
        run_rules(game, moments[index])
