# The rank or the Power Card that a bot names: the one with which the play is appraised highest.

cdef void choose_names(const View* view, Play* play, int rival) noexcept nogil:
    """Fills in those that the play needs and lacks."""
    cdef int names = names_needed(view.setup, play)
    cdef bint lacks_card = names & NAMES_CARD and not play.named
    if lacks_card:  # any, while the rank is chosen
        play.named = FIRST_KIND + lowest_kind(view.setup.powers)
    if names & NAMES_RANK and not play.rank:
        choose_name(view, play, &play.rank, bit(ACE + 1) - bit(1), 0, rival)
    if lacks_card:
        choose_name(view, play, &play.named, cards_worth_naming(view), FIRST_KIND, rival)


cdef void choose_name(const View* view, Play* play, uint8_t* name, KindSet names, int first, int rival) noexcept nogil:
    """`name` is a field of the play, and `names` has a bit for each candidate, counted from `first`."""
    cdef Appraisal appraisal
    cdef int64_t most = 0
    cdef int best = 0
    while names:
        name[0] = first + lowest_kind(names)
        names &= names - 1
        appraise_as_named(view, play, rival, &appraisal)
        if not best or appraisal.gain > most:
            most, best = appraisal.gain, name[0]
    name[0] = best


cdef KindSet cards_worth_naming(const View* view) noexcept nogil:
    """Of the cards about which the seat knows the same, only the dearest; and all in its hand, in play or seen."""
    cdef const Setup* setup = view.setup
    cdef uint8_t dearest[MAX_COPIES + 1][2][2]  # [copies out of sight][on the Power pile?][spent readily?]
    cdef KindSet kinds = setup.powers, worth_it = view.hand.kinds | setup.counted
    cdef uint8_t* rival
    cdef int card, seat, index
    memset(dearest, NO_CARD, sizeof(dearest))
    for seat in range(setup.players):
        worth_it |= kinds_if(view.glimpses[seat].kinds, cards_glimpsed(view, seat))
    for index in range(view.table.placed_count):
        worth_it |= setup.specs[view.table.placed[index].card].kind
    kinds &= ~worth_it
    while kinds:
        card = pop_card(&kinds)
        rival = &dearest[copies_out_of_sight(view, card)][<int>(view.table.pile[card] != 0)][
            <int>(setup.specs[card].kind & setup.spent_readily != 0)
        ]
        if rival[0] == NO_CARD or setup.specs[card].value > setup.specs[rival[0]].value:
            worth_it ^= setup.specs[rival[0]].kind | setup.specs[card].kind
            rival[0] = card
    return worth_it & setup.powers


cdef bint decide_name(const View* view, Decision* decision) noexcept nogil:
    cdef Play play = decision.play
    choose_names(view, &play, leading_opponent(view))
    decision.choice = play.rank if decision.question == WHICH_RANK else play.named
    return True
