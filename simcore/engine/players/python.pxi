# A seat whose policy is a Python function. python_player.py and view.py are its Python side.

cdef struct Choice:
    int choice
    int detail
    Play play  # of size 0 if there is none


cdef struct Choices:
    int count
    Choice items[MAX_DECK]


cdef void compile_python_seat(Setup* setup, Policy* policy, dict plan) except *:
    """It is woken wherever it has a legal move, as a random player is."""
    cdef int style = policy.settings.style
    compile_policy(setup, policy, plan | {"settings": plan["settings"] | {"style": STYLE_RANDOM}}, True)
    policy.settings.style, policy.decider, policy.asked = style, IN_PYTHON, plan["python"].asked
    setup.remembers = True


cdef bint decide_in_python(Game* game, Decision* decision) noexcept nogil:
    cdef const View* view = &game.views[decision.seat]
    cdef bint suggests = suggest(view, decision)
    cdef Choices choices
    if not view.policy.asked >> decision.question & 1 or game.memory.interrupted:
        return suggests
    list_all_choices(view, decision, suggests, &choices)
    if not choices.count and (not suggests or decision.question == TAKE_THE_DISCARD):
        return False
    with gil:
        return ask_python(game, decision, suggests, &choices)


cdef bint suggest(const View* view, Decision* decision) noexcept nogil:
    """What the same settings would do unaided, which is to pass where they would not have been woken."""
    cdef View planned = view[0]
    cdef KindSet wakes
    planned.policy = &view.setup.playout_policies[view.seat]
    if decision.question == WHICH_PLAY:
        wakes = planned.policy.wakes[view.table.window][view.seat == view.table.turn]
        if not view.hand.ready & (wakes | planned.policy.wakes[view.table.window][False]):
            return False
    elif decision.question == WHICH_ANSWER and not view.hand.ready & answers_to_consider(&planned):
        return False
    return decide_as_planned(&planned, decision, decision.question)


cdef inline void offer(Choices* choices, int choice, int detail, const Play* play) noexcept nogil:
    cdef Choice* item = &choices.items[choices.count]
    item.choice, item.detail, item.play.size = choice, detail, 0
    if play != NULL:
        item.play = play[0]
    choices.count += choices.count < MAX_DECK - 1


cdef void offer_plays(Choices* choices, int choice, int detail, const Options* options) noexcept nogil:
    cdef int index
    for index in range(options.count):
        offer(choices, choice, detail, &options.plays[index])


cdef void list_all_choices(const View* view, const Decision* decision, bint suggests, Choices* choices) noexcept nogil:
    cdef int question = decision.question, index
    cdef int numbers[MAX_DECK]
    cdef Options options
    choices.count = 0
    if question <= WHICH_ANSWER:
        list_options(view, &options)
        offer_plays(choices, 0, 0, &options)
    elif question == WHICH_OWED_PLAY:
        list_plays(view, view.setup.specs[decision.about].kind & view.hand.ready, &options)
        offer_plays(choices, 0, 0, &options)
    elif question == WHICH_SEIZURE:
        list_seizures(view, decision.shown, choices)
    elif question == WHICH_REPLY:
        offer(choices, WITHDRAW, NOBODY, NULL)
        offer(choices, INSIST, NOBODY, NULL)
        for index in range(view.setup.players):
            if not refuse_switch(view, &view.table.steps[decision.about], index):
                offer(choices, SWITCH, index, NULL)
    elif is_yes_or_no(question):
        if question != TAKE_THE_DISCARD or not refuse_pickup(view):
            offer(choices, decision.about, 0, NULL)
    elif question != WHICH_LAYING:  # the one laying on offer is the one suggested
        for index in range(list_choices(view, decision, numbers)):
            offer(choices, numbers[index], 0, &decision.play if is_naming(question) else NULL)


cdef void list_seizures(const View* view, const Hand* shown, Choices* choices) noexcept nogil:
    cdef int card
    cdef Hand hand
    cdef View richer
    cdef Options options
    for card in range(CARDS):
        if shown.count[card]:
            offer(choices, card, DISCARDS, NULL)
            if not refuse_seizure(view.setup, card, HAND, False):
                offer(choices, card, HAND, NULL)
            richer = with_card(view, &hand, card)
            list_plays(&richer, view.setup.specs[card].kind & hand.ready, &options)
            offer_plays(choices, card, HAND, &options)


cdef bint ask_python(Game* game, Decision* decision, bint suggests, const Choices* choices) noexcept:
    """If the function fails, the plan finishes the game, and `raise_if_interrupted` raises the failure."""
    cdef Workspace workspace = <Workspace>game.memory.workspace
    cdef int question = decision.question, index
    cdef const Choice* item
    try:
        player = workspace.rules.python_players[decision.seat]
        moves = [packed_choice(game, question, &choices.items[index]) for index in range(choices.count)]
        suggestion = packed_suggestion(game, decision) if suggests else None
        index = player.choose(snapshot_of(game, decision), moves, suggestion)
    except BaseException as failure:
        workspace.failure, game.memory.interrupted = failure, True
        return suggests
    if index == NOBODY and question == WHICH_LAYING:
        decision.detail = 0
    elif 0 <= index < choices.count:  # and otherwise the suggestion
        item = &choices.items[index]
        decision.choice, decision.play = item.choice, item.play
        if question == WHICH_REPLY or question == WHICH_SEIZURE:
            decision.detail = item.detail
    return index != NOBODY


cdef bytes packed_suggestion(const Game* game, const Decision* decision):
    cdef int question = decision.question, index
    cdef Choice item
    cdef int numbers[1 + MAX_DECK]
    if question == WHICH_LAYING:
        numbers[0] = question
        for index in range(decision.laying.count):
            numbers[1 + index] = decision.laying.cards[index].card
        return as_bytes(numbers, 1 + decision.laying.count)
    item.choice = item.detail = item.play.size = 0
    if question <= WHICH_OWED_PLAY or question == WHICH_SEIZURE or is_naming(question):
        item.play = decision.play
    if question > WHICH_OWED_PLAY:
        item.choice = decision.about if is_yes_or_no(question) else decision.choice
    if question == WHICH_SEIZURE:
        item.detail = HAND if decision.detail == HAND else DISCARDS
    elif question == WHICH_REPLY:
        item.detail = decision.detail if decision.choice == SWITCH else NOBODY
    return packed_choice(game, question, &item)


cdef bytes packed_choice(const Game* game, int question, const Choice* item):
    """The question, the choice, its detail and its play: all that python_player.py needs to word an option.

    Bytes are quicker to make and to look up than tuples, above all under the stable ABI.
    """
    cdef const Play* play = &item.play
    cdef int numbers[10 + 2 * MAX_USES]
    cdef int index
    numbers[0], numbers[2] = question, item.detail
    numbers[1] = game.table.discards[item.choice] if question == WHICH_DEAD_CARD else item.choice
    if not play.size:
        return as_bytes(numbers, 3)
    numbers[3], numbers[4], numbers[5], numbers[6] = play.on, play.pick, play.to, play.part
    numbers[7], numbers[8], numbers[9] = play.undo, play.rank, play.named
    for index in range(play.size):
        numbers[10 + 2 * index], numbers[11 + 2 * index] = play.uses[index].card, play.uses[index].action
    return as_bytes(numbers, 10 + 2 * play.size)


cdef inline bytes as_bytes(const int* numbers, int count):
    return (<const char*>numbers)[:count * sizeof(int)]


cdef tuple play_tuple(const Play* play):
    cdef int index
    uses = [(play.uses[index].card, play.uses[index].action) for index in range(play.size)]
    return play.on, play.pick, play.to, play.part, play.undo, play.rank, play.named, tuple(uses)


cdef Snapshot snapshot_of(const Game* game, const Decision* decision):
    cdef Snapshot snapshot = Snapshot.__new__(Snapshot)
    cdef const Table* table = &game.table
    cdef int move, seat = decision.seat
    cdef Bans bans
    snapshot.forbidden = []
    snapshot.seat, snapshot.question, snapshot.players = seat, decision.question, game.setup.players
    snapshot.call, snapshot.too_early = table.call - game.setup.calls, is_too_early(&game.views[seat])
    snapshot.table = (<const char*>table)[:<const char*>&table.steps[table.step_count] - <const char*>table]
    snapshot.hits = (<const char*>table.hits)[:table.hit_count * sizeof(Hit)]
    snapshot.placed = (<const char*>table.placed)[:table.placed_count * sizeof(Placed)]
    if has_rules(table, WHEN_ALWAYS):
        bans = bans_on(&game.views[seat])
        snapshot.forbidden = [(move, bans.allow[move]) for move in range(MOVES) if bans.allow[move] != UNLIMITED]
    snapshot.top = <bytes>known_top(&game.views[seat])
    snapshot.offer = effect_tuple(decision.effect) if decision.question == WHETHER_TO_AGREE else None
    snapshot.luck = subkey(game.seat_luck[seat].state, 0)
    memcpy(snapshot.known, game.memory.known[seat], sizeof(snapshot.known))
    memcpy(snapshot.known[seat], game.hands[seat].count, CARDS)
    return snapshot


cdef class Snapshot:
    """A copy of what one seat knows, which stays true after the game has moved on."""

    cdef readonly int seat, question, players, call
    cdef readonly bint too_early
    cdef readonly uint64_t luck  # the seat's own
    cdef readonly object forbidden, offer
    cdef bytes table, hits, placed, top
    cdef uint8_t known[MAX_SEATS][CARDS]

    cdef inline const Table* at(self) noexcept:
        return <const Table*><const char*>self.table

    def moment(self):
        """The round, the seat in turn, the phase, the turns and exchanges so far, and the deck's size."""
        cdef const Table* table = self.at()
        return table.round, table.turn, table.phase, table.turns, table.clock, table.deck_size

    @property
    def deck_top(self):
        return self.top.replace(bytes([UNKNOWN]), bytes([NO_CARD]))

    def totals(self):
        cdef int seat
        return {seat + 1: total_of(self.at(), seat) for seat in range(self.players)}

    def held(self, int seat):
        """The cards known to be in that hand."""
        return cards_counted(self.known[seat % self.players])

    def kept(self):
        cdef const Standing* standing = &self.at().standings[self.seat]
        cdef int index
        return [standing.kept_card[index] for index in range(standing.kept)]

    def is_clockwise(self):
        return not self.at().anticlockwise

    def in_play(self, int seat):
        """The cards before that seat, the oldest first."""
        cdef const Placed* placed = <const Placed*><const char*>self.placed
        cdef int n
        return [placed[n].card for n in range(self.at().placed_count) if placed[n].seat == seat]

    def status(self, int index):
        cdef const Table* table = self.at()
        cdef const Seat* seat = &table.seats[index % self.players]
        cdef const Hit* hits = <const Hit*><const char*>self.hits
        cdef int hit = seat.ticking
        cdef int64_t ticks = 0
        while hit != NOBODY:
            ticks, hit = ticks + hits[hit].effect.points, hits[hit].next_ticking
        return {
            "total": total_of(table, index % self.players),
            "round_score": round_score(table, index % self.players),
            "cards": seat.size, "down": seat.down != 0, "turns": turns_finished(table, index % self.players),
            "ticks": ticks, "shielded": table.guarded >> index & 1 != 0,
            "turns_to_lose": seat.skips + seat.gas, "pugged": seat.pug != NO_PUG,
            "immune": is_immune(table, index % self.players) != 0,
            "lobotomized": seat.lobotomized != 0, "frenzied": table.frenzy_victim == index,
        }

    def piles(self):
        """The discards from the bottom up, and the Power pile."""
        cdef const Table* table = self.at()
        return list(table.discards[:table.discard_count]), cards_counted(table.pile)

    def melds(self):
        cdef const Meld* melds = self.at().melds.melds
        cdef int n
        return [
            (melds[n].kind, melds[n].low, melds[n].high, melds[n].colour)
            for n in range(self.at().melds.count) if not is_gone(&melds[n])
        ]

    def steps(self):
        cdef const Table* table = self.at()
        cdef int n
        return [(table.steps[n].seat, table.stands[n], play_tuple(&table.steps[n])) for n in range(table.step_count)]

    def pending(self):
        cdef const Table* table = self.at()
        cdef int n
        return [effect_tuple(&table.pending[n]) for n in range(table.pending_count if table.step_count else 0)]

    def landed(self):
        cdef const Hit* hits = <const Hit*><const char*>self.hits
        cdef int n
        landed = []
        for n in range(self.at().hit_count):
            *written, _live, late = effect_tuple(&hits[n].effect)
            landed.append((*written, not hits[n].undone, late))
        return landed


cdef tuple effect_tuple(const SeatEffect* effect):
    points = 0 if DO_DIG_DECK <= effect.action <= DO_DIG_POWER_PILE or is_ban(effect) else salted_points(effect)
    return effect.card, effect.sender, effect.seat, points, effect.cards, effect.live != 0, is_late(effect)
