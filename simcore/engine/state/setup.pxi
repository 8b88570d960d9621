# A scenario, compiled. Nothing here changes while games are played, so threads share it.

cdef struct CardSpec:
    KindSet kind  # its bit; none for a regular card
    uint64_t face  # a regular card's bit
    uint64_t rank_unit  # one in a regular card's nibble
    int junk  # 1 if it must leave the hand before going out
    int points_in_hand
    uint64_t actions  # a bit per mode; none if blank
    const Design* design  # NULL unless it has a formula, a condition or effects
    int points
    int other_points  # the user's minus, Annihilator's once down, or Collect's when nothing moves
    int cards
    int factor
    int value  # a rough price in points, for policies
    int printed_value  # the same, without what a designer has added


cdef struct Call:
    int melds  # how many are needed, runs first and sets last, longest first
    int kind[MAX_CALLED_MELDS]
    int size[MAX_CALLED_MELDS]
    int needed[MELD_KINDS]
    int longest[MELD_KINDS]
    int sets_with[LONGEST_SEQUENCE + 1]  # at least so many cards
    int limit[MELD_KINDS]  # per player
    int cards  # in all the melds needed
    int difficulty


cdef enum:
    PLANNED, SLIPPING, AT_WHIM, LOOKING_AHEAD, SCRIPTED, IN_PYTHON, LEARNED


cdef struct Policy:
    KindSet usable  # the Power Cards that it ever plays
    KindSet timed[TIMING_NEVER + 1]  # the same, by when
    KindSet overridden  # those whose timing the policy file names card by card
    KindSet wakes[PHASES + 1][2]  # cards to consider in a window: [phase or LAST_CALL][in turn?]
    KindSet answers[PRINTED_ACTIONS + 2][2]  # the same for an unsalted effect: [`answer_row`][its victim?]
    Settings settings
    int decider
    const int16_t* weights  # a learned one's
    int asked  # a bit per Question that is put to its Python function
    uint8_t lone_harms[MAX_KINDS][PRINTED_ACTIONS][2][2]  # a learned one's: [kind][action][own seat?][down?]


cdef struct Setup:
    CardSpec specs[CARDS]
    KindSet acting_as[ACTIONS]
    KindSet openers  # kinds that can open an exchange
    KindSet answerers  # kinds that can answer
    KindSet combiners  # kinds that may join a combination
    KindSet stoppers[ACTIONS]  # kinds that may stop an answer, by its action
    uint64_t lone_answers[PRINTED_ACTIONS][2]  # actions legal against a card as played: [its action][its victim?]
    uint64_t unconditional  # openers that neither `refuse_conditions` nor the time of the turn has a say in
    uint64_t openings[PHASES][2]  # printed actions that a window may admit: [phase][in turn?]
    KindSet playable[PHASES][2]  # the same for cards
    KindSet spent_readily  # attacks and minus cards that need no special moment
    KindSet plannable  # openers with a mode that does not wait for a window of its own
    KindSet enders  # kinds that may end the round
    KindSet swappers  # of totals or round scores
    KindSet hand_swappers
    KindSet composed  # kinds with a composed mode to open with
    KindSet with_extras
    KindSet designed  # kinds with a Design
    KindSet prying  # those of them whose amounts turn on hidden cards
    KindSet late  # those with an effect that is worked out as it lands
    KindSet chancy  # those that `learned` opens with only for a gain: it never met their like in training
    KindSet timely  # those with a mode that bots weigh between any two turns
    KindSet early  # those with a mode that they weigh before their draw
    KindSet finals  # kinds with a mode that nothing answers
    KindSet sprung  # kinds that act when drawn
    KindSet fetchers  # kinds that take cards from the Power pile
    KindSet counted  # Power Cards with points in hand
    KindSet varying  # kinds whose points in hand are a formula
    KindSet powers  # not blank
    KindSet faceeaters  # not blank
    KindSet allowed[MAX_SEATS]  # not blank
    KindSet banned[MAX_SEATS]
    Policy policies[MAX_SEATS]
    Policy playout_policies[MAX_SEATS]  # how a searching seat imagines everyone plays
    Call calls[MAX_CALLS]
    Rule house_rules[MAX_HOUSE_RULES]
    const WrittenEffect** late_effects
    int late_count
    Rulings rulings
    uint64_t positions  # faces that a sequence may cover
    uint64_t starts[LONGEST_SEQUENCE + 1]  # rank mask of where a sequence of each length may start
    int lowest_position
    int highest_position
    int players
    int rounds
    int hand_size
    int first_down_bonus
    int going_out_bonus
    int shafting_bonus
    int invasion_points
    int64_t starting_scores[MAX_SEATS]
    int target_score  # each of these four is 0 if not in force
    int plays_per_turn
    int truce_turns
    int turns_before_out
    bint calls_in_order
    bint customized  # some card or rule needs more than the printed game's checks
    bint hand_points_vary  # some kind is `varying`
    bint reacts  # some design needs to hear of each attack, draw, laying or turn's end
    int restricts  # something may bar any play or answer
    bint orders_pile  # something digs in the Power pile, so its order is kept
    int house_rule_count
    int house_moments  # a bit per When
    int call_count
    int kinds
    int deck_size
    int best_draws[MAX_SIGHT]  # the usual value to a bot of the best of so many cards from the deck
    int power_cards  # in the deck, not blank
    int mean_card_points  # of a card in this deck
    int mean_points[2]  # in sixteenths, of a card that is not a FaceEater and of one that is
    int anyone_wakes  # a bit per window in which some policy acts
    int bystanders_wake  # the same, out of turn
    bint sheds_only_when_down  # no seat need be asked before the discard of one that is not
    bint remembers  # some seat searches, so what each seat has seen is tracked
    uint8_t first_alike[MAX_SEATS]  # the first seat with the same policy: one copy stays in the cache
    uint8_t clockwise[MAX_SEATS]  # the next seat
    uint8_t copies[CARDS]
    uint8_t deck[MAX_DECK]
    int paired_size  # of another scenario's deck, whose deals this one's follow; or 0
    uint8_t paired_deck[MAX_DECK]
