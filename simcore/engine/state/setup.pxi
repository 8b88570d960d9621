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
    DISTINCT_AT_TABLE, DISTINCT_PER_PLAYER, DISTINCT_OFF

cdef enum:
    RESHUFFLE, RESHUFFLE_WITH_POWER, END_ROUND

cdef enum:
    SNATCH_UNTIL_OUT, SNATCH_OWN_TURN, SNATCH_AFTER_SCORING


# The switches that are not already folded into calls, cards and sequence bounds.
cdef struct Rulings:
    int distinct_sets
    int empty_deck
    int soul_snatcher
    bint pickup_melds_at_once
    bint shafting_allows_jokers
    bint random_priority
    bint lost_turns_tick
    bint joking_special_only
    bint joking_stops_joking
    bint cancel_salt_only
    bint gas_by_table_turns
    bint defied_attack_stops
    bint terminator_own_turn
    bint joking_shields_self
    bint lobotomized_bonuses
    bint rejuvenate_plays_now


# The orders of these match scenario/policy_settings.py.
cdef enum:
    AT_ONCE, OWN_TURN, ONCE_DOWN, ON_THREAT, IN_LAST_ROUND, LAST_MOMENT, NEVER, TIMINGS

cdef enum:
    PLANNED_STYLE, RANDOM_STYLE, NEVER_STYLE

cdef enum:
    AT_LEADER, AT_NEXT, AT_NEAREST_OUT, IN_REVENGE, AT_RANDOM, AT_LIKELY_WINNER

cdef enum:
    TAKE_TO_RACE, TAKE_WHEN_STUCK, TAKE_UNTIL_DOWN, TAKE_ALWAYS

cdef enum:
    RANDOM_CALL, FIRST_CALL, EASIEST_CALL, HARDEST_CALL, CALL_BY_STANDING


# scenario/policy_settings.py says what each number means. The timings arrive as `Policy.timed` instead.
cdef struct Settings:
    int style
    int error_rate  # in millionths
    int attack_target
    int attack_threat_cards
    int attack_stop_out
    int defence_min_cost
    int defence_joking_cost
    int defence_trump_cost
    int defence_spite
    int defence_card_price
    int combinations_wait_turns
    int combinations_salt_points
    int melds_set_down_turn
    int melds_go_out
    int melds_patience
    int melds_take_cards
    int melds_take_when
    int calls_choose
    int soul_snatcher_min_gain
    int terminator_min_pool
    int body_snatcher_min_gain
    int extinction_void_behind
    int search_rollouts


cdef enum:
    PLANNED, SLIPPING, AT_WHIM, LOOKING_AHEAD, SCRIPTED, IN_PYTHON, LEARNED


cdef struct Policy:
    KindSet usable  # the Power Cards that it ever plays
    KindSet timed[TIMINGS]  # the same, by when
    KindSet overridden  # those whose timing the policy file names card by card
    KindSet wakes[PHASES + 1][2]  # cards to consider in a window: [phase or LAST_CALL][in turn?]
    KindSet answers[PRINTED_ACTIONS + 2][2]  # the same for an unsalted effect: [`answer_row`][its victim?]
    Settings settings
    int decider
    const int16_t* weights  # a learned one's
    int asked  # a bit per Question that is put to its Python function


cdef struct Setup:
    CardSpec specs[CARDS]
    KindSet acting_as[ACTIONS]
    KindSet openers  # kinds that can open an exchange
    KindSet answerers  # kinds that can answer
    KindSet stoppers[ACTIONS]  # kinds that may stop an answer, by its action
    uint64_t lone_answers[PRINTED_ACTIONS][2]  # actions legal against a card as played: [its action][its victim?]
    KindSet playable[PHASES][2]  # openers that a window may admit: [phase][in turn?]
    KindSet spent_readily  # attacks and minus cards that need no special moment
    KindSet plannable  # openers with a mode that does not wait for a window of its own
    KindSet enders  # kinds that may end the round
    KindSet swappers  # of totals or round scores
    KindSet hand_swappers
    KindSet composed  # kinds with a composed mode to open with
    KindSet with_extras
    KindSet designed  # kinds with a Design
    KindSet prying  # those of them whose amounts turn on hidden cards
    KindSet powers  # not blank
    KindSet faceeaters  # not blank
    KindSet allowed[MAX_SEATS]  # not blank
    KindSet banned[MAX_SEATS]
    Policy policies[MAX_SEATS]
    Policy playout_policies[MAX_SEATS]  # how a searching seat imagines everyone plays
    Call calls[MAX_CALLS]
    HouseRule house_rules[MAX_HOUSE_RULES]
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
    int target_score  # each of these three is 0 if not in force
    int plays_per_turn
    int truce_turns
    bint calls_in_order
    bint customized  # some card or rule needs more than the printed game's checks
    bint hand_points_vary  # a Joker's or FaceEater's points are a formula
    int house_rule_count
    int house_rule_times  # a bit per When
    int call_count
    int kinds
    int deck_size
    int mean_card_points  # of a card in this deck
    int mean_points[2]  # in sixteenths, of a card that is not a FaceEater and of one that is
    int anyone_wakes  # a bit per window in which some policy acts
    int bystanders_wake  # the same, out of turn
    bint sheds_only_when_down  # no seat need be asked before the discard of one that is not
    bint remembers  # some seat searches, so what each seat has seen is tracked
    uint8_t first_alike[MAX_SEATS]  # the first seat with the same policy: one copy stays in the cache
    uint8_t next_seat[MAX_SEATS]
    uint8_t copies[CARDS]
    uint8_t deck[MAX_DECK]
    int paired_size  # of another scenario's deck, whose deals this one's follow; or 0
    uint8_t paired_deck[MAX_DECK]
