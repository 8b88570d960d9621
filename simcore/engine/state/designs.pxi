# What a designer has written, compiled. Its operators, facts, seats and verbs are those of game/language/.

cdef enum:
    UNSCALED = 1000000  # scales multiply, and are kept in millionths
    DO_NOTHING = END_OF_VERBS  # of a card whose effects came to nothing; and the model of one that has none
    MOST_RULES = MAX_RULES_IN_PLAY + 1  # with the one that a card may have for being dealt
    MOST_LATE_EFFECTS = (MAX_KINDS * (2 * MAX_MODES + MOST_RULES) + MAX_HOUSE_RULES) * MAX_EFFECTS

# A sort of card is a Sort, one of these, or one kind of card.
cdef enum:
    OF_MELDS = 15
    OF_RANK = 16  # plus the rank
    OF_COLOUR = 32  # plus the colour
    OF_FACES = 36  # jacks, queens and kings

FIRST_RANK, FIRST_FACE_KIND = OF_RANK + 1, OF_COLOUR

# The parts of an effect's `manner`.
cdef enum:
    ITS_WORD = 15  # a Move or a Spot
    ITS_FLAG = 16  # `share` or `stays`
    CONTINUES = 32  # it is of the same written effect as the one before

cdef enum:
    NAMES_RANK = 1
    NAMES_CARD = 2


# The printed numbers that may be formulas.
cpdef enum Number:
    NUMBER_POINTS, NUMBER_OTHER_POINTS, NUMBER_CARDS, NUMBER_FACTOR, NUMBER_PENALTY


cdef struct Term:
    int value
    uint8_t op
    uint8_t who  # or a die's place in `Scope.dice`
    uint8_t sort  # of the cards that a fact is about


cdef struct Formula:
    const Term* terms  # in postfix order
    int length  # 0 where none was written


cdef struct WrittenEffect:
    Formula points
    Formula count
    Formula only_if
    int verb
    int who
    int to
    int sort
    int picker
    int late  # its place in `Setup.late_effects`, if it is worked out only as it lands; or 0
    int manner
    bint optional
    int following  # effects written after it


cdef struct WrittenEffects:
    int count
    int most_effects
    uint64_t verbs  # a bit for each, from FIRST_VERB
    bint any_late
    WrittenEffect effects[MAX_EFFECTS]


# A composed mode, or the additions to a printed one.
cdef struct Mode:
    WrittenEffects own
    WrittenEffects extra
    Formula only_if
    uint32_t traits  # of a composed play as a whole
    int names  # NAMES_RANK and NAMES_CARD
    int model  # the action that it is answered like
    int moment  # the action whose timing it has kept
    bint own_turn
    bint before_draw
    bint is_final  # nothing answers it
    bint needs_target
    bint attacks_target


# A house rule, or a rule of a card in play.
cdef struct Rule:
    WrittenEffects effects
    Formula only_if
    int when
    bint anyone
    bint once


cdef struct Design:
    Formula numbers[NUMBER_PENALTY + 1]
    Formula in_hand
    int signs[NUMBER_OTHER_POINTS + 1]  # printed points keep theirs
    const Mode* modes[ACTIONS]  # NULL for an action that is as printed
    const Rule* rules
    int rule_count
    int moments  # of its rules, a bit per When
    bint ages  # they ask about `turns_in_play`
    int awaited  # a Power Card that they ask about as `card`, if any


# What the words of a formula mean, for one card that is played or one run of a rule.
cdef struct Scope:
    const View* view
    const Hand* hands  # all of them; NULL to guess at those that the view cannot see
    const Play* play  # while its cards have yet to leave the hand; else NULL
    const Foresight* ahead  # a bot's idea of what lands first; NULL for the rules
    int64_t pending
    int moved
    int laid_points
    int16_t held  # in a hand
    int16_t turns_in_play  # as the rule started
    int16_t step  # of the exchange; NOBODY for a rule
    int16_t serial  # the card's, once it has come into play; else 0
    int8_t me
    int8_t target
    int8_t attacker
    int8_t each
    int8_t holder
    int8_t owner
    uint8_t card  # NO_CARD for a house rule
    uint8_t rank  # those named, or 0
    uint8_t named
    uint8_t subject  # what `card` asks about
    uint8_t laid
    uint8_t agreed  # a bit per seat
    uint8_t turned[MAX_SEATS]  # the card that was turned up for each
    uint8_t dice[2 * MAX_DICE]  # first those that are rolled only once; 0 until rolled. A turned card is one


cdef inline bint is_rule(const Scope* scope) noexcept nogil:
    return scope.step == NOBODY


cdef inline bint uses_verb(const WrittenEffects* effects, int verb) noexcept nogil:
    return effects.verbs >> (verb - FIRST_VERB) & 1


cdef inline bint has_verb(const Mode* mode, int verb) noexcept nogil:
    """Among its own effects."""
    return uses_verb(&mode.own, verb)
