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
    bint anticlockwise  # as the present rule began its lap of the seats, since it may change that
    int subject  # the card concerned
    int laid
    int laid_points
    int older  # a bit for each seat before which an older copy of the present card has come up
    uint8_t met[MAX_KINDS]  # the same, for each kind so far


cdef inline Moment moment_of(int when, int seat) noexcept nogil:
    cdef Moment moment
    wipe(&moment, sizeof(Moment))
    moment.when, moment.seat, moment.attacker, moment.clock = when, seat, seat, NOBODY
    return moment


cdef inline void start_scope_of_rule(
    Scope* scope, const View* view, const Hand* hands, const Moment* moment
) noexcept nogil:
    start_scope(scope, view, hands, moment.seat, NOBODY)
    scope.step, scope.each, scope.attacker, scope.pending = NOBODY, moment.seat, moment.attacker, moment.pending
    scope.subject, scope.laid, scope.laid_points = moment.subject, moment.laid, moment.laid_points


cdef inline void enter_card(Scope* scope, const Placed* placed, int me) noexcept nogil:
    scope.me = scope.each = me
    scope.card, scope.serial, scope.holder, scope.owner = placed.card, placed.serial, placed.seat, placed.owner
    scope.rank, scope.named, scope.turns_in_play = placed.rank, placed.named, placed.turns


cdef const Rule* next_rule(const View* view, const Hand* hands, Moment* moment, Scope* scope) noexcept nogil:
    """The next that runs at this moment, with its scope; or NULL."""
    cdef const Setup* setup = view.setup
    cdef const Rule* rule
    cdef bint is_crowded = view.table.hit_count > CROWDED_HITS
    start_scope_of_rule(scope, view, hands, moment)
    if moment.serial != PAST_THE_CARDS:
        rule = NULL if is_crowded else next_rule_in_play(view, moment, scope)
        if rule != NULL:
            return rule
        moment.serial, moment.step = PAST_THE_CARDS, 0
    while moment.step < setup.house_rule_count and not (is_crowded and moment.when >= WHEN_ATTACKED):
        rule = &setup.house_rules[moment.step]
        moment.step += 1
        if rule.when == moment.when:
            return rule
    return NULL


cdef inline bint is_of_the_table(const Rule* rule) noexcept nogil:
    """Its moment is no one seat's."""
    return rule.when == WHEN_ROUND_START or rule.when == WHEN_ROUND_END


cdef const Rule* next_rule_in_play(const View* view, Moment* moment, Scope* scope) noexcept nogil:
    cdef const Table* table = view.table
    cdef const Placed* placed
    cdef const Design* design
    cdef const Rule* rule
    cdef int index, me, along, players = view.setup.players
    for index in range(first_placed_from(table, moment.serial), table.placed_count):
        placed = &table.placed[index]
        design = view.setup.specs[placed.card].design
        if design == NULL or not design.moments >> moment.when & 1 or placed.clock == moment.clock:
            continue
        if placed.serial != moment.serial:
            moment.serial, moment.step, moment.older = placed.serial, 0, moment.met[placed.card - FIRST_KIND]
            moment.met[placed.card - FIRST_KIND] |= 1 << placed.seat
        while moment.step < design.rule_count * players:
            rule, me = &design.rules[moment.step // players], moment.seat
            if is_of_the_table(rule) and rule.anyone:
                along = moment.step % players
                if along == 0:
                    moment.anticlockwise = table.anticlockwise
                me = (me + (players - along if moment.anticlockwise else along)) % players
                moment.step += 1
            else:
                me = placed.seat if is_of_the_table(rule) else me
                moment.step += players
            if rule.when == moment.when and (rule.anyone or me == placed.seat):
                if not (rule.once and moment.older & (-1 if rule.anyone else 1 << placed.seat)):
                    enter_card(scope, placed, me)
                    return rule
    return NULL


cdef void run_rules(Game* game, Moment moment) noexcept nogil:
    cdef Scope scope
    cdef Play parry
    cdef const Rule* rule = next_rule(&game.views[moment.seat], game.hands, &moment, &scope)
    cdef uint32_t moved = game.moved
    while rule != NULL and (moment.when != WHEN_TARGETED or face_attack(game, &scope, &parry)):
        roll_for(game, &rule.only_if, &scope)
        if holds(&rule.only_if, &scope):
            run_rule(game, rule, &scope, &parry)
        rule = next_rule(&game.views[moment.seat], game.hands, &moment, &scope)
    game.moved = moved  # none of it was moved by a card whose effect brought this moment on
    watch_lead(game, NOBODY)


cdef void run_rule(Game* game, const Rule* rule, Scope* scope, Play* parry) noexcept nogil:
    cdef SeatEffect effects[MAX_EFFECTS * MAX_SEATS]
    cdef bint parries = rule.when == WHEN_TARGETED and fix_verbs(game, scope, parry, &rule.effects)
    cdef int count = write_effects(&rule.effects, scope, scope.card, effects)
    if (count or parries) and scope.card == NO_CARD:
        note(game, HOUSE_RULE, scope.me, NO_CARD, rule - game.setup.house_rules)
    elif count or parries:
        tell(game, RULE_IN_PLAY, scope.me, scope.card, scope.holder, rule.when, 0, 0)
    if parries:
        tell(game, PARRIED, scope.me, scope.card, parry.stops, parry.amount, parry.moves_to, parry.more)
        change_effects(scope.view, parry, game.table.pending, game.table.pending_count)
    land_in_order(game, effects, count, scope)


cdef bint face_attack(Game* game, Scope* scope, Play* parry) noexcept nogil:
    """Starts the answer that a rule would give to the first attack on its seat. False if none is pending."""
    cdef const Table* table = &game.table
    cdef Scope answering
    cdef int part
    # What is stopped keeps a card as its stopper. For a house rule any will do, since these are not counted.
    start_play(scope.view, parry, JOKER if scope.card == NO_CARD else scope.card, FIRST_COMPOSED_ANSWER, NOBODY)
    for part in range(table.pending_count):
        if table.pending[part].live and table.pending[part].seat == scope.me and is_attack(&table.pending[part]):
            parry.part = part
            start_scope_of_answer(&answering, scope.view, NULL, parry, table.pending, table.pending_count)
            scope.attacker, scope.pending = answering.attacker, answering.pending
            return True
    return False


cdef inline bint has_rules(const Table* table, int when) noexcept nogil:
    return rarely(table.moments >> when & 1)
