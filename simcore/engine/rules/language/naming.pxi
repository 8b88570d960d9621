# The rank or the Power Card that a player names, aloud, as a card is played.

cdef inline int names_needed(const Setup* setup, const Play* play) noexcept nogil:
    cdef const Mode* mode
    cdef int index, names = 0
    for index in range(play.size):
        mode = mode_of(setup, play.uses[index].card, play.uses[index].action)
        names |= mode.names if mode != NULL else 0
    return names


cdef const Play* with_names(Game* game, const Play* play, Decision* naming) noexcept nogil:
    """Asks for those that the play needs. `naming` is the room for it."""
    cdef int names = names_needed(game.setup, play)
    if not names:
        return play
    naming.play = play[0]
    if names & NAMES_RANK:
        ask(game, naming, WHICH_RANK, play.seat, 0)
        naming.play.rank = naming.choice
    if names & NAMES_CARD:
        ask(game, naming, WHICH_NAME, play.seat, 0)
        naming.play.named = naming.choice
    return &naming.play


cdef inline void tell_names(Game* game, const Play* play) noexcept nogil:
    if play.rank or play.named:
        note(game, NAMED, play.seat, play.named, play.rank)
