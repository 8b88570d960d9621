# What each action is like: the defence table, as flags. A share starts with its action's traits.

cdef enum:
    HOSTILE = 1 << 0  # an attack
    TARGETED = 1 << 1  # played on a chosen seat
    GROUP = 1 << 2  # one share per opponent
    WHOLE_TABLE = 1 << 3  # one share, which every opponent may answer
    CANCELLABLE = 1 << 4
    REVERSIBLE = 1 << 5  # a regular penalty
    MOVABLE = 1 << 6  # by Hand of Fate
    SALTABLE = 1 << 7
    FLIPPABLE = 1 << 8
    COMBINES = 1 << 9
    AFFLICTION = 1 << 10
    NEGOTIABLE = 1 << 11
    NO_JOKE = 1 << 12  # You Must Be Joking has no effect
    WARPABLE = 1 << 13  # Time Warp can undo it
    OF_THE_MOMENT = 1 << 14  # its victim is whoever has the turn
    DELAYS = 1 << 15  # keeps the player in turn from going out
    OWN_TURN_CARD = 1 << 16
    OPENS = 1 << 17  # may open an exchange
    STOPS = 1 << 18  # an answer that stops a step
    CHANGES = 1 << 19  # an answer that alters shares
    WHILE_GASSED = 1 << 20
    WHILE_LOBOTOMIZED = 1 << 21

    # Shares gain these as an exchange goes on.
    SALTED = 1 << 22
    REDIRECTED = 1 << 23
    FLIPPED = 1 << 24
    SEALED = 1 << 25  # by Hand of Fate
    COMBINED = 1 << 26
    FROM_FUTURE = 1 << 27

    # Of verbs and their shares.
    TIED = 1 << 28  # stopped along with any other share of its card
    LINGERS = 1 << 29  # remembered even if Time Warp cannot undo it
    TWO_SEATS = 1 << 30
    ALWAYS_SO = AFFLICTION | LINGERS | DELAYS  # whatever the card's model

    AIMED = OPENS | HOSTILE | TARGETED | NEGOTIABLE
    POINTS = SALTABLE | FLIPPABLE | WARPABLE
    REGULAR = CANCELLABLE | REVERSIBLE | MOVABLE | COMBINES
    LASTING = AIMED | AFFLICTION | WARPABLE


cdef uint32_t TRAITS[VERBS]
TRAITS[<int>TAKE_POINTS] = AIMED | POINTS | REGULAR
TRAITS[<int>TAKE_CARDS] = AIMED | REGULAR | FLIPPABLE | DELAYS
TRAITS[<int>ANNIHILATE] = AIMED | POINTS | COMBINES | CANCELLABLE
TRAITS[<int>PROBE] = AIMED | POINTS | COMBINES
TRAITS[<int>ABDUCT] = AIMED | POINTS | COMBINES | MOVABLE | DELAYS
TRAITS[<int>COLLECT] = OPENS | HOSTILE | TARGETED | SALTABLE | FLIPPABLE | COMBINES | MOVABLE
TRAITS[<int>PUG] = OPENS | HOSTILE | TARGETED | POINTS | NO_JOKE
TRAITS[<int>GROUP_POINTS] = OPENS | HOSTILE | GROUP | POINTS | CANCELLABLE
TRAITS[<int>INVADE] = OPENS | HOSTILE | GROUP | NO_JOKE | WARPABLE
TRAITS[<int>AFFLICT] = LASTING
TRAITS[<int>ADDICT] = LASTING | DELAYS
TRAITS[<int>REAP] = LASTING
TRAITS[<int>LOBOTOMIZE] = LASTING | DELAYS
TRAITS[<int>GAS] = LASTING | DELAYS
TRAITS[<int>POSSESS] = AIMED | AFFLICTION
TRAITS[<int>SWAP_HANDS] = AIMED | DELAYS
TRAITS[<int>SWAP_SCORES] = AIMED | WARPABLE
TRAITS[<int>FRENZY] = AIMED | WARPABLE
TRAITS[<int>SKIP] = AIMED | WARPABLE | DELAYS | STOPS
TRAITS[<int>STEAL_TURN] = AIMED | OF_THE_MOMENT | DELAYS | STOPS
TRAITS[<int>STEAL_JOKER] = AIMED | OF_THE_MOMENT
TRAITS[<int>LAST_CHANCE] = AIMED | OF_THE_MOMENT | DELAYS
TRAITS[<int>TERMINATE] = OPENS | HOSTILE | WHOLE_TABLE
TRAITS[<int>VOID] = OPENS | HOSTILE | WHOLE_TABLE
TRAITS[<int>ZOMBIFY] = OPENS | HOSTILE | WHOLE_TABLE | AFFLICTION | OWN_TURN_CARD
TRAITS[<int>MINUS] = OPENS | CANCELLABLE | FLIPPABLE | WHILE_GASSED
TRAITS[<int>TRUMP_MINUS] = OPENS | NO_JOKE | WHILE_GASSED
TRAITS[<int>CHICKEN] = OPENS | NO_JOKE | FLIPPABLE | WHILE_GASSED
TRAITS[<int>DISCARD] = OPENS | CANCELLABLE | FLIPPABLE | OWN_TURN_CARD | WHILE_LOBOTOMIZED
TRAITS[<int>MUTATE] = OPENS | OWN_TURN_CARD | WHILE_LOBOTOMIZED
TRAITS[<int>REJUVENATE] = OPENS | WHILE_LOBOTOMIZED
TRAITS[<int>FUTURE_SHAFT] = OPENS | FLIPPABLE | WHILE_LOBOTOMIZED
TRAITS[<int>TIME_WARP] = OPENS | FLIPPABLE
TRAITS[<int>ESCAPE] = OPENS | NO_JOKE
TRAITS[<int>IMMUNITY] = OPENS | STOPS | WHILE_GASSED | WHILE_LOBOTOMIZED
TRAITS[<int>CURE_DEATH] = OPENS | STOPS
TRAITS[<int>CANCEL] = STOPS
TRAITS[<int>CANCEL_GAIN] = STOPS
TRAITS[<int>JOKING] = STOPS
TRAITS[<int>TRUMP] = STOPS
TRAITS[<int>NEGOTIATE] = CHANGES
TRAITS[<int>REVERSE] = CHANGES
TRAITS[<int>REVERSE_DOUBLE] = CHANGES | TARGETED
TRAITS[<int>FATE] = CHANGES | TARGETED
TRAITS[<int>FLIP] = CHANGES
TRAITS[<int>SALT] = CHANGES | HOSTILE
TRAITS[<int>STEAL_MINUS] = CHANGES | HOSTILE
TRAITS[<int>STEAL_DISCARD] = CHANGES | HOSTILE
for _mode in range(FIRST_COMPOSED, ACTIONS):  # the rest of a composed mode's traits are in its Mode
    TRAITS[<int>_mode] = OPENS if _mode < FIRST_COMPOSED_ANSWER else CHANGES

# For a verb: TARGETED if it is an attack on another seat, and the most that a model can allow it.
TRAITS[<int>DO_SCORE] = TARGETED | POINTS
TRAITS[<int>DO_DRAW] = TARGETED | FLIPPABLE | DELAYS
TRAITS[<int>DO_DISCARD] = TARGETED | FLIPPABLE
TRAITS[<int>DO_TAKE] = TRAITS[<int>DO_GIVE] = TARGETED | TWO_SEATS
TRAITS[<int>DO_PASS] = WHOLE_TABLE
TRAITS[<int>DO_SWAP_HANDS] = TARGETED | TWO_SEATS | DELAYS
TRAITS[<int>DO_SWAP_TOTALS] = TARGETED | TWO_SEATS | WARPABLE
TRAITS[<int>DO_SWAP_ROUND_SCORES] = TARGETED | TWO_SEATS | WARPABLE
TRAITS[<int>DO_SKIP] = TARGETED | WARPABLE | LINGERS | DELAYS
TRAITS[<int>DO_PEEK] = TARGETED | TWO_SEATS
TRAITS[<int>DO_AFFLICT] = TARGETED | WARPABLE | LINGERS | AFFLICTION
TRAITS[<int>DO_END_ROUND] = WHOLE_TABLE
TRAITS[<int>DO_NOTHING] = WARPABLE


cdef uint64_t actions_with(uint32_t traits) noexcept nogil:
    cdef uint64_t actions = 0
    cdef int action
    for action in range(ACTIONS):
        actions |= bits_if(bit(action), TRAITS[action] & traits)
    return actions


cdef uint64_t OPENING_ACTIONS = actions_with(OPENS)
cdef uint64_t ANSWERING_ACTIONS = actions_with(STOPS | CHANGES)
cdef uint64_t STOPPING_ACTIONS = actions_with(STOPS)
cdef uint64_t COMBINING_ACTIONS = actions_with(COMBINES)
# Openers that neither `refuse_conditions` nor the time of the turn has a say in.
cdef uint64_t UNCONDITIONAL_ACTIONS = (
    actions_with(SALTABLE | AFFLICTION) & ~bit(ZOMBIFY)
    | bit(MINUS) | bit(TRUMP_MINUS) | bit(CHICKEN) | bit(FRENZY) | bit(SWAP_HANDS) | bit(SKIP) | bit(TAKE_CARDS)
)


# What Reverse Polarity makes of each flippable action. Of Abduction and Collect, only the points turn round.
cdef int FLIPPED_AS[ACTIONS]
memset(FLIPPED_AS, NOBODY, sizeof(FLIPPED_AS))
for _before, _after in (
    (TAKE_POINTS, MINUS), (ANNIHILATE, MINUS), (PROBE, MINUS), (GROUP_POINTS, MINUS), (MINUS, TAKE_POINTS),
    (ABDUCT, ABDUCT), (COLLECT, COLLECT), (TAKE_CARDS, DISCARD), (DISCARD, TAKE_CARDS), (PUG, CHICKEN),
    (CHICKEN, PUG), (TIME_WARP, FUTURE_SHAFT), (FUTURE_SHAFT, TIME_WARP),
):
    FLIPPED_AS[<int>_before] = _after


cdef inline int flipped(int action) noexcept nogil:
    """An action that cannot be flipped stays as it is, to be refused."""
    return FLIPPED_AS[action] if TRAITS[action] & FLIPPABLE else action


cdef inline bint acts_as(const Setup* setup, int card, int action) noexcept nogil:
    return setup.specs[card].actions >> action & 1
