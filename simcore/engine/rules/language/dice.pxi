# Rolling dice. They have a stream of their own, which no View reaches, and are not rolled before they are needed.

cdef bint holds_by_the_dice(Game* game, const WrittenEffect* written, Scope* scope) noexcept nogil:
    """Rolls for an effect on one seat: for its condition, and if that holds for its amounts.

    A bot has no `game`, and has supposed the dice itself.
    """
    if game != NULL:
        memset(&scope.dice[MAX_DICE], 0, MAX_DICE)
        roll_for(game, &written.only_if, scope)
    if not holds(&written.only_if, scope):
        return False
    if game != NULL:
        roll_for(game, &written.points, scope)
        roll_for(game, &written.count, scope)
    return True


cdef void roll_for(Game* game, const Formula* formula, Scope* scope) noexcept nogil:
    cdef const Term* term
    cdef uint8_t* turned
    cdef int index, value
    for index in range(formula.length):
        term = &formula.terms[index]
        if term.op == OP_ROLL and not scope.dice[term.who]:
            value = scripted_roll(game.script, scope.step, term.value) if game.script != NULL else 0
            scope.dice[term.who] = value or 1 + below(&game.dice_luck, term.value)
            tell(game, ROLLED, scope.each, scope.card, term.value, scope.dice[term.who], scope.play != NULL, 0)
        elif term.op == OP_TURNED:
            turned = &scope.dice[term.who] if term.who < MAX_DICE else &scope.turned[scope.each]
            turned[0] = turned[0] or turn_up_card(game, scope)
            scope.dice[term.who] = turned[0]
