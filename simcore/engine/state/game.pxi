# A game in play: plain structs, with no allocation and no Python object.
# `Table` is what everyone sees, a `Hand` is one seat's secret, and the rest of `Game` is nobody's.

cdef struct Hand:
    KindSet kinds  # held in hand
    KindSet future  # kept by Future Shaft, and due
    KindSet allowed  # what this seat may play at all
    KindSet ready  # what it could play now, from either place
    uint64_t faces  # regular cards
    uint64_t ranks  # rank counts
    int junk  # regular cards, Jokers and FaceEaters
    int points  # what they count
    uint8_t count[CARDS]
    uint16_t arrived[CARDS]  # `Table.clock` when the latest copy came, for Time Warp


cdef struct Seat:
    int64_t points[SOURCES]  # this round's
    int size  # of the hand
    int turns  # played this round
    int skips  # queued
    int turns_owed  # extra turns, queued
    int gas  # turns still to lose
    int chicken_draws
    int waited  # turns for which it has put off going out
    int future_jokers  # recalled, and so safe from theft
    int lost_turns
    int attacks_taken
    int last_attack  # which card of which exchange, so that each counts once
    int opened  # exchanges, since its turn began
    int safe_until  # it has finished this many turns
    int16_t turns_queued  # extra turns that wait for the end of one of its own
    int16_t ticking  # the first of its running Afflictions in `Table.hits`, or NOBODY
    int16_t lobotomized  # times over, so that undoing one leaves the others
    int8_t grudge  # who hit it last
    uint8_t pug
    uint8_t down
    uint8_t fresh_gas  # gassed during the present turn
    uint8_t took_cards  # has had its one Take Cards on itself
    uint8_t escaped
    uint8_t shielded  # from Terminator
    uint8_t sheltered  # from attack, until its next turn starts
    uint8_t peeked  # a bit per seat of whose hand it has a Glimpse


# What a seat carries from round to round.
cdef struct Standing:
    int64_t total
    int kept  # cards in the future
    uint8_t kept_card[MAX_FUTURE]
    uint8_t kept_round[MAX_FUTURE]
    uint8_t staying[MAX_FUTURE]  # in play, between rounds; then NO_CARD


cdef struct Meld:
    uint8_t kind
    uint8_t colour  # a run's
    uint8_t low  # positions; a set has its rank in both
    uint8_t high


cdef struct Melds:
    uint64_t plays  # faces that can be laid off
    uint64_t set_ranks  # rank mask
    uint64_t own_set_ranks[MAX_SEATS]
    uint8_t laid[MAX_SEATS][MELD_KINDS]
    uint8_t set_of_rank[ACE + 1]  # a meld's number, where `set_ranks` has the rank
    int sequences
    int count
    Meld melds[MAX_MELDS]


# A card that lies in a meld.
cdef struct Melded:
    uint8_t card
    uint8_t meld
    uint8_t position
    int8_t owner  # of the meld


# One card on its way to the table. A new meld's cards follow each other, lowest first.
cdef struct Placement:
    uint8_t card
    uint8_t meld
    uint8_t position
    uint8_t opens  # on a new meld's first card: its size
    uint8_t kind
    uint8_t colour
    uint8_t zombie


cdef struct Laying:
    int count
    Placement cards[MAX_DECK]


cdef struct Use:
    uint8_t card
    uint8_t action
    uint16_t source  # a Place; wide, so that a Use is one word


# One step of an exchange: the opening play, or an answer.
cdef struct Play:
    int8_t seat
    int8_t on
    uint8_t pick  # the card that Rejuvenator fetches or Future Shaft sends
    uint8_t part  # answers: the effect concerned
    int16_t to  # answers: the step addressed
    int16_t undo  # Time Warp: the hit
    uint8_t reply  # Negotiator: what the attacker said, with `on`
    uint8_t rank  # what its player has named, or 0
    uint8_t named
    uint8_t closed  # no longer answerable
    uint8_t size
    int8_t moves_to  # an answer's amounts, fixed as it is played: the new victim, or NOBODY;
    uint8_t stops
    uint8_t adds  # its `add`, if any,
    int more  # and how much;
    int amount  # and its scale or factor
    Use uses[MAX_USES]


# One pending effect on one seat. A group attack has one per victim, a combination one per card.
cdef struct SeatEffect:
    int64_t points
    uint32_t traits
    int salt  # multiplies `points`
    int cards  # or turns
    int scale  # of what is not known until it lands
    uint16_t late  # of a composed one: as in its WrittenEffect, until it has been worked out
    uint8_t action
    uint8_t model  # the action that it is answered like
    uint8_t use  # which card of the play made it
    uint8_t manner  # of a composed one
    uint8_t sort
    uint8_t picker
    int8_t other  # the seat that gets the cards
    uint8_t card  # NO_CARD for a house rule
    uint8_t live
    uint8_t stopper  # the card that stopped it, or its Salt
    uint8_t chain  # effects of a chain are answered together
    uint8_t shielded  # Terminator: a bit per seat
    int8_t seat
    int8_t sender


# An effect that has landed, kept for ticks, cures and Time Warp.
cdef struct Hit:
    SeatEffect effect
    int64_t charged
    uint16_t clock
    int16_t next_ticking
    int16_t skips_due
    uint8_t running
    uint8_t undone
    uint8_t turns  # that a composed Affliction began with; its effect counts them down


# Cards between hands.
cdef struct Transit:
    int count
    uint8_t cards[MAX_DECK]
    uint8_t givers[MAX_DECK]
    uint8_t takers[MAX_DECK]


# An extra effect, waiting for its card to go unstopped.
cdef struct Rider:
    SeatEffect effect
    Scope scope  # as its card was played


# A card in play.
cdef struct Placed:
    int16_t serial  # they count up from 1 in each round
    uint16_t clock  # the exchange that brought it
    int16_t turns  # that its holders have finished since
    uint8_t card
    uint8_t from_future
    uint8_t rank  # what its player named
    uint8_t named
    int8_t seat
    int8_t owner
    uint8_t stays


cdef struct LeadChange:
    int turn  # counted through the game
    int by  # whose card or going-out did it, or NOBODY
    int64_t behind  # how far behind that seat then was


cdef struct Lead:
    int seat
    int earlier_turns  # in the rounds before this one
    LeadChange changes[2]  # [1] is how the seat came to be in front; [0] takes what is no change


cdef struct Table:
    Standing standings[MAX_SEATS]
    Lead lead
    int round

    # Cleared for each round, from here to `melds`.
    Seat seats[MAX_SEATS]
    KindSet pile_kinds
    uint64_t recalled_faces
    const Call* call
    int first_seat
    int phase
    int window  # the phase, or LAST_CALL
    int turn  # the seat in turn; between turns, the one up next
    int turns
    int turns_owed  # to all seats
    int passed  # a bit per seat that has let this window go by
    int answer_passed  # the same for the exchange
    int clock  # exchanges so far
    int window_clock  # the clock when this window opened
    int laying_clock  # and when the laying was announced
    int ending
    int ended_by
    int first_down
    int frenzy_victim
    int frenzy_declarer
    int exhaustions
    int dry_turns  # played in a row with nothing drawn
    int mutations  # allowed this turn
    int terminator_card
    int follower  # a seat that owes a choice after an exchange, or NOBODY
    int possessed  # whose hand it is looking at, or NOBODY
    int owed_card  # that Possession, or else the rejuvenated card that it must play
    int reviver  # the Rejuvenator that fetched it
    int deck_size
    int discard_count
    int hit_count
    int step_count  # 0 outside an exchange
    int pending_count
    int rider_count
    int cards_played
    int placed_count
    int serials  # given out
    int melded_count  # while the cards of melds are kept
    int cards_laid  # in this turn, likewise
    int cards_laid_off
    int pile_size  # while its order is kept
    int moments  # a bit per When at which a house rule or a card in play has a rule
    int turn_ended  # a bit for the seat whose `turn_end` has yet to run
    int immune  # a bit per seat
    int guarded  # a bit per seat that a shield or the truce keeps from attack
    uint8_t has_bans  # a `forbid` has landed
    uint8_t truce  # some seat has yet to finish its turns of truce
    uint8_t next_seat[MAX_SEATS]
    uint8_t anticlockwise
    uint8_t extra_turn
    uint8_t drew  # in this turn
    uint8_t first_draw_dealt  # the first player has yet to use the two extra cards
    uint8_t deck_spent  # the present deck's exhaustion has been counted
    uint8_t zombifying
    uint8_t stealable_joker
    uint8_t pile[CARDS]
    Melds melds

    uint8_t discards[MAX_DECK]
    SeatEffect opening_effects[MAX_PENDING]  # before any answer; set by the first
    SeatEffect pending[MAX_PENDING]  # as the standing answers leave them
    uint8_t stands[MAX_STEPS]
    # Last, so that a copy can stop at what is in use.
    Play steps[MAX_STEPS]
    Hit hits[MAX_HITS]
    Rider riders[MAX_RIDERS]
    Placed placed[MAX_IN_PLAY]  # the oldest first
    uint8_t pile_order[MAX_DECK]  # the Power pile, from the bottom up
    Melded melded[MAX_DECK]  # in the order laid


# What a seat remembers of a hand that it has peeked at; and in its own place, of the deck.
cdef struct Glimpse:
    KindSet kinds
    uint64_t ranks
    int size
    int down
    int facts[ITS_HAND_POINTS + 1]
    uint8_t top[MAX_SIGHT]  # down to NO_CARD, where the deck is in no order


# All that a seat may know. Rules check moves against it, and policies get nothing else.
cdef struct View:
    const Setup* setup
    const Table* table
    const Hand* hand
    const Policy* policy
    const Glimpse* glimpses  # by seat
    Stream* luck
    int seat


cdef struct Game:
    const Setup* setup
    Tally* tally
    Log* log  # NULL unless the game is being told
    Memory* memory  # NULL unless a seat searches
    Audit* audit  # NULL unless the game is being checked
    Script* script  # NULL unless a situation is being judged
    Ledger* ledger  # NULL unless the plays are being recorded
    Pairing* pairing  # NULL unless the deals follow another deck's
    Trajectory* trajectory  # NULL unless the critic is watching
    Lifts* lifts  # NULL unless the cards are being weighed
    Scope* acting  # of the designed effect that is landing
    uint32_t moved  # counts on as effects move cards; only its differences mean anything
    View views[MAX_SEATS]
    Stream deck_luck
    Stream table_luck  # for turns to speak, and cards picked at random
    Stream dice_luck
    Stream seat_luck[MAX_SEATS]
    Hand hands[MAX_SEATS]
    int stacked  # cards at the deck's top that are in order
    int sunk  # and at its bottom
    uint8_t deck[MAX_DECK]  # the rest are unshuffled: each draw picks at random
    uint8_t seen_by[MAX_DECK]  # a bit per seat, for each of the stacked cards
    Glimpse glimpses[MAX_SEATS][MAX_SEATS]
    Transit transit
    Laying laying  # announced, not yet laid
    Table table


# known[observer][owner][card]: copies that the observer knows to be in the owner's hand.
cdef struct Memory:
    uint8_t known[MAX_SEATS][MAX_SEATS][CARDS]
    Game* blind  # room for the play-outs
    Game* imagined
    Game* playout
    bint interrupted
    void* workspace  # the Workspace, for a seat that decides in Python


cdef inline bint in_turn(const Table* table, int seat) noexcept nogil:
    return table.turn == seat and TURN_START <= table.phase <= GOING_OUT


cdef inline bint has_drawn(const Table* table, int seat) noexcept nogil:
    return table.turn == seat and PLAYING <= table.phase <= GOING_OUT


cdef inline int previous_seat(const View* view, int seat) noexcept nogil:
    return (seat + (1 if view.table.anticlockwise else view.setup.players - 1)) % view.setup.players


cdef inline int seats_between(const View* view, int first, int seat) noexcept nogil:
    """How many times the turn must pass to get from `first` to `seat`."""
    cdef int steps = first - seat if view.table.anticlockwise else seat - first
    return steps + view.setup.players if steps < 0 else steps


cdef inline bint is_immune(const Table* table, int seat) noexcept nogil:
    return table.immune >> seat & 1


cdef inline bint is_last_round(const View* view) noexcept nogil:
    return view.table.round == view.setup.rounds


cdef inline int64_t total_of(const Table* table, int seat) noexcept nogil:
    return table.standings[seat].total


cdef inline int64_t round_score(const Table* table, int seat) noexcept nogil:
    cdef int64_t points = 0
    cdef int source
    for source in range(SOURCES):
        points += table.seats[seat].points[source]
    return points


cdef inline int turns_finished(const Table* table, int seat) noexcept nogil:
    return table.seats[seat].turns - in_turn(table, seat)


cdef inline bint is_too_early(const View* view) noexcept nogil:
    """For the round to end. The deck's running out ends the wait, so that a seat kept from its turns stalls nothing."""
    cdef int seat
    for seat in range(view.setup.players if rarely(view.setup.turns_before_out) else 0):
        if turns_finished(view.table, seat) < view.setup.turns_before_out:
            return not view.table.exhaustions
    return False


cdef inline void open_window(Table* table, int phase) noexcept nogil:
    table.phase = table.window = phase
    table.passed = 0
    table.window_clock = table.clock


cdef void seat_players(Game* game, const Setup* setup) noexcept nogil:
    cdef int seat
    game.setup = setup
    for seat in range(setup.players):
        game.views[seat] = View(
            setup, &game.table, &game.hands[seat], &setup.policies[setup.first_alike[seat]], &game.glimpses[seat][0],
            &game.seat_luck[seat], seat,
        )


cdef void copy_game(Game* copy, const Game* game) noexcept nogil:
    """A copy that is not told, remembered, checked or counted with the original."""
    cdef const Table* table = &game.table
    cdef Tally* tally = copy.tally
    cdef int seat
    memcpy(copy, game, <char*>&game.deck[0] - <char*>game)
    memcpy(copy.deck, game.deck, table.deck_size)
    copy.transit.count = 0
    copy_laying(&copy.laying, &game.laying)
    memcpy(&copy.table, table, <char*>&table.steps[table.step_count] - <char*>table)
    memcpy(copy.table.hits, table.hits, table.hit_count * sizeof(Hit))
    if game.setup.customized:
        memcpy(copy.table.riders, table.riders, table.rider_count * sizeof(Rider))
        memcpy(copy.table.placed, table.placed, table.placed_count * sizeof(Placed))
        memcpy(copy.table.pile_order, table.pile_order, table.pile_size)
        memcpy(copy.table.melded, table.melded, table.melded_count * sizeof(Melded))
        memcpy(copy.seen_by, game.seen_by, table.deck_size)
        memcpy(copy.glimpses, game.glimpses, sizeof(game.glimpses))
    copy.tally = tally
    copy.ledger = NULL
    copy.pairing = NULL
    copy.lifts = NULL
    copy.log = NULL
    copy.memory = NULL
    copy.audit = NULL
    copy.trajectory = NULL
    seat_players(copy, game.setup)
    for seat in range(game.setup.players):
        copy.views[seat].policy = game.views[seat].policy
