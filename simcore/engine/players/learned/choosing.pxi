# How a learned seat chooses: each option is scored by what it does and by its cards' names, and passing
# scores zero. In play the best is taken; in training, one is drawn by its odds.

cdef enum:
    HOLDS_SET_DOWN, HOLDS_GOING_OUT, PICKS_UP_WANTED, PICKS_UP_JOKER, PICKS_UP_PLAYABLE, RUMMY_QUESTIONS

cdef enum:
    IN_POINTS, BY_SWAP, IN_KIND  # how a share harms

cdef enum:
    LONGEST_WAIT = 6  # turns in a round for which it may hold back a laying

# Printed actions that, played alone, make one share and need no pick. An Abduction may have a Probe beside it.
cdef uint64_t LONE_ACTIONS = OPENING_ACTIONS & bit(PRINTED_ACTIONS) - 1 & ~actions_with(GROUP) & ~(
    bit(ABDUCT) | bit(MUTATE) | bit(REJUVENATE) | bit(FUTURE_SHAFT) | bit(TIME_WARP)
)


cdef bint decide_as_learned(const View* view, Tape* tape, Decision* decision) noexcept nogil:
    cdef int question = decision.question
    if question <= WHICH_ANSWER:
        return choose_as_learned(view, tape, &decision.play)
    if question == TAKE_THE_DISCARD:
        return learned_pickup(view, tape)
    if not decide_as_planned(view, decision, question):
        return False
    if question == WHICH_LAYING and holds_back(view, tape, decision.laying):
        decision.detail = 1
        return False
    return True


cdef bint choose_as_learned(const View* view, Tape* tape, Play* play) noexcept nogil:
    """An opening play or an answer; False to pass. The sheet's options are the first of `options`."""
    cdef KindSet cards = view.hand.ready & view.policy.usable
    cdef Options options
    cdef Sheet sheet
    cdef int chosen
    if rarely(cards & view.policy.overridden != 0):
        cards &= ~view.policy.overridden | due_cards(view, cards)
    start_sheet(&sheet)
    if view.table.step_count:
        list_answers(view, cards & answers_worth_a_thought(view), &options)
        while sheet.options < options.count and sheet_has_room(&sheet):
            write_answer(view, &options.plays[sheet.options], &sheet)
            sheet.options += 1
    else:
        write_openings(view, cards, &options, &sheet)
    chosen = choose_from_sheet(view, tape, &sheet) if sheet.options else NOBODY
    if chosen != NOBODY:
        play[0] = options.plays[chosen]
    return chosen != NOBODY


cdef inline bint sheet_has_room(const Sheet* sheet) noexcept nogil:
    return sheet.options < MAX_OPTIONS - MAX_SEATS and sheet.term_count + 2 * MAX_SHARES + MAX_USES <= SHEET_TERMS


cdef inline void write_openings(const View* view, KindSet usable, Options* options, Sheet* sheet) noexcept nogil:
    """What `list_plays` would list, with short cuts for the commonest kinds of option."""
    cdef const Table* table = view.table
    cdef const Setup* setup = view.setup
    cdef KindSet cards = usable & view.policy.wakes[table.window][view.seat == table.turn]
    cdef bint seasoned = view.hand.ready & (setup.acting_as[<int>SALT] | setup.acting_as[<int>FLIP]) != 0
    cdef uint64_t actions, lone = bits_if(LONE_ACTIONS, not seasoned and not setup.amended)
    cdef int card, action
    if cards & setup.enders:  # so this may be the last moment for all the rest
        cards = usable & setup.playable[table.phase][view.seat == table.turn]
    options.count = 0
    list_combinations(view, cards, options)
    write_listed(view, options, sheet)
    while cards and sheet_has_room(sheet):
        card = pop_card(&cards)
        actions = setup.specs[card].actions & OPENING_ACTIONS
        while actions and sheet_has_room(sheet):
            action = pop_bit(&actions)
            if lone >> action & 1:
                write_lone_card(view, card, action, options, sheet)
                continue
            if (action == REJUVENATE or action == FUTURE_SHAFT) and not setup.amended:
                list_worthy_picks(view, card, action, options)
            else:
                list_plays_as(view, card, action, options)
            write_listed(view, options, sheet)


cdef inline void write_lone_card(
    const View* view, int card, int action, Options* options, Sheet* sheet
) noexcept nogil:
    """A printed card that makes one share, on each seat where it may."""
    cdef bint aimed = TRAITS[action] & TARGETED != 0
    cdef int seat, seats = (1 << view.setup.players) - 1 if aimed else 1 << view.seat
    cdef const Play* play
    cdef SheetTerm* term
    cdef Share share
    seats &= ~bits_if(1 << view.seat, aimed and action != TAKE_CARDS and action != SKIP)
    while seats:
        seat = lowest_bit(seats)
        seats &= seats - 1
        play = candidate(view, options, card, action, seat if aimed else NOBODY)
        if not refuse_held_play(view, play):
            new_share(view, &share, play.uses, action, seat, 0)
            term = write_deed(view, &share, harm_row(view, &share, action), sheet)
            term.rows[2], term.rows[3] = card_row(card, AS_OPENING), SPENDING_ROWS
            options.count = sheet.options = sheet.options + 1


cdef void list_worthy_picks(const View* view, int card, int action, Options* options) noexcept nogil:
    cdef KindSet kinds = view.table.pile_kinds if action == REJUVENATE else view.hand.kinds
    cdef Play* play
    while kinds:
        play = candidate(view, options, card, action, NOBODY)
        play.pick = pop_card(&kinds)
        keep_if(options, is_pointless(view, play) or refuse_held_play(view, play))


cdef void write_listed(const View* view, Options* options, Sheet* sheet) noexcept nogil:
    """Writes the options that are not yet on the sheet, and drops those that are not worth it."""
    cdef int index
    for index in range(sheet.options, options.count):
        if sheet_has_room(sheet) and is_worth_a_score(view, &options.plays[index]):
            write_play(view, &options.plays[index], sheet)
            if index != sheet.options:
                options.plays[sheet.options] = options.plays[index]
            sheet.options += 1
    options.count = sheet.options


cdef inline bint is_worth_a_score(const View* view, const Play* play) noexcept nogil:
    if play.uses[0].action == MUTATE:
        return not view.table.mutations and mutation_helps(view)
    return not is_pointless(view, play)


cdef inline int harm_row(const View* view, const Share* share, int deed) noexcept nogil:
    cdef int sort = IN_POINTS if scores_at_once(share) else BY_SWAP if deed == SWAP_SCORES else IN_KIND
    return (sort * 2 + <int>(share.seat == view.seat)) * GRADES + grade_of(harm_of(view, share))


cdef inline SheetTerm* write_deed(const View* view, const Share* share, int harm, Sheet* sheet) noexcept nogil:
    return add_term(
        sheet, share.seat, UNIT, OPENING_ROWS + deed_of(share) * 2 + <int>(share.seat == view.seat),
        OPENING_HARM_ROWS + harm,
    )


cdef inline void write_play(const View* view, const Play* play, Sheet* sheet) noexcept nogil:
    cdef Share shares[MAX_SHARES]
    cdef SheetTerm* first = &sheet.terms[sheet.term_count]
    cdef int index, count = foresee(view, play, shares), action = shares[0].action
    cdef int64_t gain
    if rarely(REJUVENATE <= action <= TIME_WARP):  # `harm_of` prices these only once they are played
        gain = view.table.hits[play.undo].charged if play.undo != NOBODY else view.setup.specs[play.pick].value
        write_deed(view, shares, (IN_KIND * 2 + 1) * GRADES + grade_of(-gain), sheet)
        if play.pick != NO_CARD:
            add_term(sheet, view.seat, UNIT, card_row(play.pick, AS_PICK), NO_ROW)
    else:
        for index in range(count):
            write_deed(view, &shares[index], harm_row(view, &shares[index], deed_of(&shares[index])), sheet)
    first.rows[2], first.rows[3] = card_row(play.uses[0].card, AS_OPENING), SPENDING_ROWS
    write_companions(view, play, sheet)


cdef inline void write_companions(const View* view, const Play* play, Sheet* sheet) noexcept nogil:
    """The cards that are spent beside the first, and any card's extra effects."""
    cdef int index
    for index in range(1, play.size):
        add_term(sheet, view.seat, UNIT, USE_ROWS + deed_of_use(&play.uses[index]) * 2 + 1, NO_ROW)
    if rarely(view.hand.ready & view.setup.with_extras != 0):
        write_extras(view, play, sheet)


cdef void write_extras(const View* view, const Play* play, Sheet* sheet) noexcept nogil:
    cdef const Table* table = view.table
    cdef Share shares[2 * MAX_EFFECTS * MAX_SEATS]
    cdef Scope scope = scope_of_play(view, NULL, play)
    cdef int use, index
    if table.step_count:
        scope = scope_of_answer(view, NULL, play, table.shares, table.share_count)
    elif play.undo != NOBODY:
        scope = scope_of_warp(view, NULL, play)
    for use in range(play.size):
        for index in range(write_riders(&scope, &play.uses[use], shares)):
            write_deed(view, &shares[index], harm_row(view, &shares[index], deed_of(&shares[index])), sheet)


cdef inline void write_answer(const View* view, const Play* answer, Sheet* sheet) noexcept nogil:
    """What it costs, and each share that it changes: the new counted for, and the old against."""
    cdef const Table* table = view.table
    cdef const Share* before
    cdef Share after[MAX_SHARES]
    cdef uint8_t stands[MAX_STEPS + 1]
    cdef int index
    cdef SheetTerm* cost = add_term(
        sheet, view.seat, UNIT, USE_ROWS + deed_of_use(answer.uses) * 2, card_row(answer.uses[0].card, AS_ANSWER)
    )
    cost.rows[2] = SPENDING_ROWS + 1
    write_companions(view, answer, sheet)
    if answer.to:
        settle(view, answer, after, stands)
    else:
        copy_shares(after, table.shares, table.share_count)
        change_shares(view, answer, after, table.share_count)
    for index in range(table.share_count):
        before = &table.shares[index]
        if not lands_alike(before, &after[index]):
            write_pending(view, before, -UNIT, sheet)
            write_pending(view, &after[index], UNIT, sheet)


cdef inline bint lands_alike(const Share* share, const Share* other) noexcept nogil:
    return (
        share.live == other.live and share.seat == other.seat and share.action == other.action
        and share.points == other.points and share.salt == other.salt and share.cards == other.cards
        and share.shielded == other.shielded and share.scale == other.scale
    )


cdef inline void write_pending(const View* view, const Share* share, int scale, Sheet* sheet) noexcept nogil:
    cdef int deed = deed_of(share)
    if share.live and not share.shielded >> view.seat & 1:
        add_term(
            sheet, share.seat, scale, PENDING_ROWS + deed * 2 + <int>(share.seat == view.seat),
            PENDING_HARM_ROWS + harm_row(view, share, deed),
        )


cdef bint learned_pickup(const View* view, Tape* tape) noexcept nogil:
    """The top discard, or a card from the deck, which may be a Power Card?"""
    cdef int card = top_discard(view.table), sort = PICKS_UP_WANTED
    if not wants_card(view, card) or refuse_pickup(view):
        return False
    if card == JOKER:
        sort = PICKS_UP_JOKER
    elif view.table.seats[view.seat].down and view.setup.specs[card].face & view.table.melds.plays:
        sort = PICKS_UP_PLAYABLE
    return says_yes(view, tape, sort)


cdef bint holds_back(const View* view, Tape* tape, const Laying* laying) noexcept nogil:
    """Whether to put off a laying that would set down or go out."""
    cdef const Seat* seat = &view.table.seats[view.seat]
    if seat.waited >= LONGEST_WAIT or view.table.zombifying or view.table.mutations or view.hand.junk <= 1:
        return False
    if view.hand.junk - laying.count <= 1:
        return says_yes(view, tape, HOLDS_GOING_OUT)
    return not seat.down and says_yes(view, tape, HOLDS_SET_DOWN)


cdef bint says_yes(const View* view, Tape* tape, int question) noexcept nogil:
    cdef int family = RUMMY_QUESTIONS + <int>(question > HOLDS_GOING_OUT)
    cdef Sheet sheet
    start_sheet(&sheet)
    add_term(&sheet, view.seat, UNIT, RUMMY_ROWS + question, RUMMY_ROWS + family)
    sheet.options = 1
    return choose_from_sheet(view, tape, &sheet) == 0


cdef inline int choose_from_sheet(const View* view, Tape* tape, Sheet* sheet) noexcept nogil:
    """The place of an option, or NOBODY to pass."""
    cdef int64_t scores[MAX_OPTIONS + 1]
    cdef int64_t most = 0
    cdef int index, best = NOBODY
    see(view, sheet)
    if rarely(tape != NULL) and tape.pupils >> view.seat & 1:
        return explore(tape, sheet, view.seat)
    score_sheet(view.policy.weights, sheet, scores)
    for index in range(sheet.options):
        if scores[index] > most:
            most, best = scores[index], index
    return best


cdef KindSet learned_wakes(const Setup* setup, int window, bint own) noexcept:
    """The cards that it thinks about in a window. More of them cost time, and were not seen to win more."""
    cdef uint64_t lasting = actions_with(AFFLICTION) | bit(PUG) | bit(CHICKEN) | bit(FRENZY)
    cdef uint64_t idle = bit(AFFLICT) | bit(REAP) | bit(FRENZY) | bit(IMMUNITY) | bit(CURE_DEATH)
    cdef uint64_t for_a_moment = bit(DISCARD) | bit(ESCAPE) | bit(STEAL_JOKER) | bit(LAST_CHANCE)
    if window == DEALT:
        return kinds_acting(setup, lasting | bit(SWAP_HANDS)) | setup.enders | setup.composed
    if window == TURN_OVER and not own:
        return setup.acting_as[<int>STEAL_TURN]
    if window == PLAYING and own:
        return kinds_acting(setup, OPENING_ACTIONS & ~for_a_moment)
    if window == JOKER_SHOWN and not own:
        return setup.acting_as[<int>STEAL_JOKER]
    if window == SETTING_DOWN and not own:
        return setup.acting_as[<int>ANNIHILATE] | setup.enders | setup.composed
    if window == SHEDDING and own:
        return kinds_acting(setup, bit(DISCARD) | bit(TAKE_CARDS))
    return kinds_if(kinds_acting(setup, OPENING_ACTIONS & ~idle & ~actions_with(OWN_TURN_CARD)), window >= GOING_OUT)
