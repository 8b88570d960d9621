# What the rules ask of a seat, and which replies are legal. players/door.pxi finds who answers.

cpdef enum Question:
    WHICH_PLAY  # a Play, or none
    WHICH_ANSWER  # a Play, or none
    WHICH_OWED_PLAY  # a Play of the card `about`, or none
    WHICH_CALL  # its place in the menu; `about` is one drawn by lot
    WHICH_REPLY  # to the Negotiator at step `about`: a Reply, and in `detail` the new victim
    WHICH_SEIZURE  # a card of the hand `shown`, and in `detail` its Place; with a Play if it is used; or none
    TAKE_THE_DISCARD  # yes or no
    RECALL_THE_CARD  # `about`, from the future: yes or no
    WHICH_LAYING  # `laying`, or none; `detail` is 1 if the seat is putting off going out
    WHICH_DISCARD  # a card; or none, if it has none that it must discard
    WHICH_SHED  # a card, or none
    WHICH_DEAD_CARD  # for Last Chance: a place in the discard pile
    WHICH_FUTURE_CARD  # a card, or none
    WHETHER_TO_AGREE  # to the optional `effect` of the card `about`: yes or no
    WHICH_RANK  # to name with `play`: a position
    WHICH_NAME  # the same: a Power Card
    # A card of the sort `about` from the hand `shown`, bound for the seat `detail`, or with NOBODY for its pile.
    # None leaves it to luck.
    WHICH_TO_GIVE  # the seat's own hand
    WHICH_TO_TAKE  # another's; the cards that it has dug up; or those in play or in melds that `effect` reaches
    WHICH_ON_TOP  # of the deck, under the `detail` cards that it has put there
    WHICH_BY_LUCK  # only a situation has a say in this


# A decider fills in its choice and gives True, or gives False for "no" and "none".
cdef struct Decision:
    int question
    int seat
    int about
    const Hand* shown
    Laying* laying
    const SeatEffect* effect
    const WrittenEffect* written  # what is optional, and its scope: both are public
    const Scope* scope
    int choice
    int detail
    Play play


cdef inline bint ask(Game* game, Decision* decision, int question, int seat, int about) noexcept nogil:
    decision.question, decision.seat, decision.about = question, seat, about
    return decide(game, decision, question)


cdef inline bint is_naming(int question) noexcept nogil:
    return question == WHICH_RANK or question == WHICH_NAME


cdef inline bint is_yes_or_no(int question) noexcept nogil:
    return question == TAKE_THE_DISCARD or question == RECALL_THE_CARD or question == WHETHER_TO_AGREE


cdef inline bint shows_a_hand(int question) noexcept nogil:
    return question == WHICH_SEIZURE or question >= WHICH_TO_GIVE


cdef int refuse_choice(const View* view, const Decision* decision, int choice) noexcept nogil:
    """For the questions whose choice is one number."""
    cdef const Table* table = view.table
    cdef int question = decision.question
    if question == WHICH_CALL:
        return LEGAL if choice < view.setup.call_count else NOT_HELD
    if question == WHICH_DEAD_CARD:
        if choice >= table.discard_count:
            return NOT_HELD
        return NOT_DEAD if card_plays(view.setup, &table.melds, table.discards[choice]) else LEGAL
    if question == WHICH_RANK:
        return LEGAL if 1 <= choice <= ACE else CANNOT_BE_NAMED
    if question == WHICH_NAME:
        return LEGAL if choice < CARDS and view.setup.specs[choice].kind & view.setup.powers else CANNOT_BE_NAMED
    if choice >= CARDS or not (decision.shown if shows_a_hand(question) else view.hand).count[choice]:
        return NOT_HELD
    if question >= WHICH_TO_GIVE:
        return LEGAL if decision.about == OF_MELDS or is_of_sort(view.setup, choice, decision.about) else WRONG_SORT
    if question == WHICH_DISCARD:
        return refuse_discard(view, choice)
    return NOT_JUNK if question == WHICH_SHED and not view.setup.specs[choice].junk else LEGAL


cdef int list_choices(const View* view, const Decision* decision, int* choices) noexcept nogil:
    """The legal numbers, into room for MAX_DECK of them. `list_options` lists Plays."""
    cdef int choice, count = 0
    for choice in range(max(CARDS, view.table.discard_count)):
        if not refuse_choice(view, decision, choice):
            choices[count] = choice
            count += 1
    return count


cdef int refuse_seizure(const Setup* setup, int card, int place, bint plays) noexcept nogil:
    """A Power Card goes to the possessor's hand only to be played."""
    if place != HAND or plays and card >= FIRST_POWER:
        return LEGAL
    return LEGAL if card <= JOKER else NOT_KEEPABLE


cdef int refuse_decision(const View* view, const Decision* decision) noexcept nogil:
    """Puts a decider's "yes" to the rules."""
    cdef int question = decision.question
    if question == WHICH_PLAY or question == WHICH_OWED_PLAY:
        return refuse_play(view, &decision.play)
    if question == WHICH_ANSWER:
        return refuse_answer(view, &decision.play)
    if question == WHICH_REPLY:
        if decision.choice != SWITCH:
            return LEGAL
        return refuse_switch(view, &view.table.steps[decision.about], decision.detail)
    if question == WHICH_LAYING:
        return refuse_laying(view, decision.laying)
    if question == WHICH_SEIZURE and decision.shown.count[decision.choice]:
        return refuse_seizure(view.setup, decision.choice, decision.detail, decision.play.size)
    if is_yes_or_no(question):  # a wish: the rules grant it if they can
        return LEGAL
    return refuse_choice(view, decision, decision.choice)
