# The rules, one move at a time, for simcore/judge. Seats count from 0 and cards are numbers.
# A move gives LEGAL and is made, or gives the Refusal and changes nothing.

cdef class Arbiter(Workspace):
    cdef Script script
    cdef Policy scripted

    def __init__(self, Rules rules, bint checked=False, bint peeking=False, bint told=False):
        cdef int seat
        self.scripted = rules.setup.policies[0]
        self.scripted.decider = SCRIPTED
        self.game.script, self.script.agreeing = &self.script, NOBODY
        for seat in range(rules.setup.players):
            self.game.views[seat].policy = &self.scripted

    def start(self, uint64_t seed, int round_number, int turn, totals, kept, bint at_deal):
        """An empty table. `kept` lists each seat's cards from an earlier round's Future Shaft."""
        cdef Table* table = &self.game.table
        cdef int seat
        table.round = 0
        for seat, (total, cards) in enumerate(zip(totals, kept)):
            table.standings[self.seat(seat)].total = total
            for card in cards[:MAX_FUTURE]:
                keep_for_future(self.game, seat, self.card(card))
        table.round = round_number
        clear_table(self.game, game_key(seed, 0), self.seat(turn))
        table.call = &self.game.setup.calls[0]
        table.first_draw_dealt = at_deal
        table.drew = True
        table.seats[turn].turns = not at_deal
        open_window(table, DEALT if at_deal else PLAYING)
        refresh_guards(self.game)

    def set_progress(self, int seat, int turns, int64_t points):
        """The turns that a seat has finished in this round, and the part of its total that it scored in it."""
        self.game.table.seats[self.seat(seat)].turns = turns + in_turn(&self.game.table, seat)
        self.game.table.seats[seat].points[<int>FROM_ATTACKS] = points
        refresh_guards(self.game)

    def begin_round(self):
        """The house rules that follow the deal."""
        greet_round(self.game)

    def put(self, int card, int place, int seat=0):
        """Takes a card out of the deck and puts it in a hand or in play, or on top of a pile or the deck."""
        cdef Game* game = self.game
        cdef int index = 0, loose = game.table.deck_size - game.stacked
        while index < loose and game.deck[index] != card:
            index += 1
        if index == loose:
            raise ValueError("the deck has no such card left")
        game.table.deck_size -= 1
        memmove(&game.deck[index], &game.deck[index + 1], game.table.deck_size - index)
        if place == HAND:
            give(game, self.seat(seat), card)
        elif place == DISCARDS:
            put_on_discards(&game.table, card)
        elif place == POWER_PILE:
            put_on_pile(game, card)
        elif place == IN_PLAY:
            if game.table.placed_count == MAX_IN_PLAY:
                raise ValueError("too many cards in play")
            put_in_play(game, Placed(0, 0, 0, card, False, 0, 0, self.seat(seat), seat, False))
        else:
            game.deck[game.table.deck_size] = card
            game.table.deck_size += 1
            game.stacked += 1

    def cut_deck(self, int size):
        """Sets cards aside at random, never the stacked ones, until `size` are left."""
        cdef Game* game = self.game
        cdef int index
        while game.table.deck_size > max(size, game.stacked):
            index = below(&game.deck_luck, game.table.deck_size - game.stacked)
            game.table.deck_size -= 1
            memmove(&game.deck[index], &game.deck[index + 1], game.table.deck_size - index)

    def preset(self, int seat, placements):
        """Lays one meld from the seat's hand as of earlier: no call, limit, bonus or event."""
        cdef Game* game = self.game
        cdef Table* table = &game.table
        cdef Call anything
        cdef const Call* call = table.call
        cdef int turn = table.turn, phase = table.phase, index, refusal
        self.read_laying(placements)
        anything.melds, anything.limit = 1, [255, 255, 255]
        anything.kind[0], anything.size[0] = game.laying.cards[0].kind, min(call.size[call.melds - 1], MELD_SIZE)
        table.call, table.turn, table.phase = &anything, self.seat(seat), PLAYING
        was_down, table.seats[seat].down = table.seats[seat].down, False
        table.zombifying = game.laying.cards[0].zombie
        refusal = refuse_laying(&game.views[seat], &game.laying)
        table.call, table.turn, table.phase, table.zombifying = call, turn, phase, False
        table.seats[seat].down = was_down or not refusal
        if not refusal:
            table.first_down = seat if table.first_down == NOBODY else table.first_down
            for index in range(game.laying.count):
                take(game, seat, game.laying.cards[index].card)
                place(&table.melds, &game.laying.cards[index], seat)
            refresh_plays(game.setup, &table.melds)
            note_laying(table, seat, &game.laying)
            table.cards_laid = table.cards_laid_off = 0
        return refusal

    def wish(self, wished=(), spared=(), bint only=False):
        """Steers the next choices of cards: to shed, to hand over, to send ahead, or that an effect moves."""
        cdef Wishes* wishes = &self.script.cards
        memset(wishes, 0, sizeof(Wishes))
        wishes.only_wished = only
        for card in wished[:MAX_DECK]:
            wishes.wished[wishes.count] = self.card(card)
            wishes.count += 1
        for card in spared:
            wishes.spared[self.card(card)] += 1

    def foretell(self, int rank, int named, rolls, int agreeing, int step):
        """What is named next, who agrees, and how this step's dice fall. Any but an answer starts afresh."""
        cdef Script* script = &self.script
        if not 0 <= rank <= ACE or named and not self.game.setup.specs[self.card(named)].kind & self.game.setup.powers:
            raise ValueError("that cannot be named")
        script.rank, script.named, script.rolls = rank, named, script.rolls if step > 0 else 0
        script.agreeing = script.agreeing if step > 0 and agreeing == NOBODY else agreeing
        for roll in rolls[:MAX_ROLLS - script.rolls]:
            script.rolled[script.rolls], script.rolled_for[script.rolls] = roll, step
            script.rolls += 1

    def play(self, int seat, uses, int on=NOBODY, int pick=NO_CARD, int undo=NOBODY, bint dry=False):
        """Opens an exchange. `uses` is (card, action) pairs: the lead first, then any Reverse Polarity."""
        cdef Play play
        if self.game.table.step_count or self.game.table.phase in (TURN_DUE, SCORED_OUT):
            return ROUND_IS_OVER
        self.read_play(&play, seat, uses, on)
        play.pick, play.undo = self.card(pick), undo
        cdef int refusal = refuse_play(&self.game.views[seat], &play)
        if not refusal and not dry:
            open_exchange(self.game, &play)
        return refusal

    def answer(self, int seat, uses, int to, int part, int on=NOBODY, bint dry=False):
        """`uses` is the answer; or the card to revive, then the Rejuvenator."""
        cdef Play answer
        if not (0 <= to < self.game.table.step_count and 0 <= part < self.game.table.pending_count):
            return NOTHING_LEFT
        self.read_play(&answer, seat, uses, on)
        if answer.size == 2:
            answer.uses[0].source = POWER_PILE
        answer.to, answer.part = to, part
        if stops_an_answer(&self.game.table, &answer):
            answer.part = self.game.table.steps[to].part
        cdef int refusal = refuse_answer(&self.game.views[seat], &answer)
        if not refusal and not dry:
            add_answer(self.game, &answer)
        return refusal

    def reply(self, int reply, int victim=NOBODY):
        """The attacker's reply to the Negotiator that awaits one."""
        cdef Table* table = &self.game.table
        cdef int step = awaiting_reply(table), refusal = LEGAL if step else NOTHING_LEFT
        if step and reply == SWITCH:
            refusal = refuse_switch(&self.game.views[table.steps[0].seat], &table.steps[step], victim)
        if not refusal:
            reply_to_negotiator(self.game, step, reply, victim if reply == SWITCH else NOBODY)
        return refusal

    def resolve(self):
        if self.game.table.step_count:
            resolve(self.game)

    def seize(self, int card, int place, bint to_play=True):
        """The possessor's pick, to HAND or (any other place) discarded. `close_follow_up` comes next."""
        cdef const Table* table = &self.game.table
        if table.follower == NOBODY or table.possessed == NOBODY:
            return NOT_HELD
        if not self.game.hands[table.possessed].count[self.card(card)]:
            return NOT_HELD
        cdef int refusal = refuse_seizure(self.game.setup, card, place, to_play)
        if not refusal:
            seize_from_possessed(self.game, card, place)
        return refusal

    def close_follow_up(self, bint return_owed=False):
        """Ends a Possession, or the duty to play a rejuvenated card, which goes back if `return_owed`."""
        if return_owed and self.game.table.follower != NOBODY and self.game.table.possessed == NOBODY:
            return_owed_card(self.game)
        self.game.table.follower = NOBODY

    def announce_laying(self, int seat, placements, bint dry=False):
        """`placements` is (card, meld, position, opens, kind, colour, zombie), as in `Placement`."""
        self.read_laying(placements)
        cdef int refusal = refuse_laying(&self.game.views[self.seat(seat)], &self.game.laying)
        if not refusal and not dry:
            announce_laying(self.game)
        return refusal

    def finish_laying(self):
        """Closes the announcements, and lays the cards unless they have been broken up."""
        while self.game.table.phase in (JOKER_SHOWN, SETTING_DOWN):
            continue_laying(self.game)

    def lay_as_planned(self, bint down):
        """What the seat in turn would lay in a simulation; with `down`, as if it had set down."""
        self.game.table.seats[self.game.table.turn].down |= down
        if find_laying(&self.game.views[self.game.table.turn], &self.game.laying):
            announce_laying(self.game)
            self.finish_laying()

    def discard(self, int seat, int card):
        """Ends the turn; or with the last card, declares out and keeps the card until `go_out`."""
        cdef int refusal = refuse_discard(&self.game.views[self.seat(seat)], self.card(card))
        if not refusal and not self.declare_out():
            finish_turn(self.game, card)
        return refusal

    def declare_out(self):
        """Opens the last window if the seat in turn can go out, and says whether it can."""
        cdef int seat = self.game.table.turn
        if not has_drawn(&self.game.table, seat) or not can_go_out(&self.game.views[seat]):
            return False
        announce(self.game, seat, GOING_OUT)
        return True

    def end_turn(self):
        if in_turn(&self.game.table, self.game.table.turn):
            finish_turn(self.game, NO_CARD)

    def next_turn(self, bint takes_discard=False, bint draws=True):
        """Between turns: lost turns go by, and the next seat ticks and draws, unless the round stalls."""
        cdef int refusal = LEGAL
        if self.game.table.phase <= TURN_DUE:
            begin_turn(self.game)
        if draws and self.game.table.phase == TURN_START:
            refusal = refuse_pickup(&self.game.views[self.game.table.turn]) if takes_discard else LEGAL
            if not refusal:
                draw_for_turn(self.game, takes_discard)
        return refusal

    def close_window(self):
        """All pass in a window at the round's end: GOING_OUT, STALLING, ESCAPING or AFTER_SCORING."""
        if GOING_OUT <= self.game.table.phase < SCORED_OUT:
            self.game.table.window = LAST_CALL
            close_last_windows(self.game)

    def shaft(self, int seat):
        """Says whether the seat may, and does."""
        if not may_shaft(self.game, self.seat(seat)):
            return False
        shaft(self.game, seat)
        return True

    def recall(self, int seat, int card):
        cdef int refusal = refuse_recall(&self.game.views[self.seat(seat)], self.card(card))
        if not refusal:
            recall(self.game, seat, card)
        return refusal

    def bans(self, int seat):
        """Each move that is forbidden to the seat, with how many are still allowed, and by which card."""
        cdef Bans bans = bans_on(&self.game.views[self.seat(seat)])
        cdef int move
        return [(move, bans.allow[move], bans.cause[move]) for move in range(MOVES) if bans.allow[move] != UNLIMITED]

    def state(self):
        """The table as plain values."""
        cdef const Table* table = &self.game.table
        cdef int index
        seats = range(self.game.setup.players)
        return {
            "phase": table.phase, "turn": table.turn, "ending": table.ending, "clock": table.clock,
            "follower": table.follower, "possessed": table.possessed, "owed_card": table.owed_card,
            "mutations": table.mutations, "zombifying": table.zombifying,
            "steps": table.step_count, "awaiting_reply": awaiting_reply(table),
            "totals": [total_of(table, index) for index in seats],
            "down": [table.seats[index].down for index in seats],
            "junk": [self.game.hands[index].junk for index in seats],
            "hands": [cards_counted(self.game.hands[index].count) for index in seats],
            "placed": [(table.placed[index].seat, table.placed[index].card) for index in range(table.placed_count)],
            "too_high": self.script.too_high,
            "power_pile": cards_counted(table.pile),
            "melds": [table.melds.melds[index] for index in range(table.melds.count)],
            "pending": [table.pending[index] for index in range(table.pending_count if table.step_count else 0)],
            "step_parts": [table.steps[index].part for index in range(table.step_count)],
            "undoable": [
                (index, table.hits[index].effect.seat, table.hits[index].clock)
                for index in range(table.hit_count) if may_revisit(&table.hits[index], table.hits[index].effect.seat)
            ],
        }

    cdef int seat(self, int seat) except -1:
        if not 0 <= seat < self.game.setup.players:
            raise ValueError("no such seat")
        return seat

    cdef int card(self, int card) except -1:
        if not 0 <= card < FIRST_KIND + self.game.setup.kinds:
            raise ValueError("no such card")
        return card

    cdef void read_play(self, Play* play, int seat, uses, int on) except *:
        cdef const View* view = &self.game.views[self.seat(seat)]
        cdef int card, action
        if not 0 < len(uses) <= MAX_USES or not all([0 <= action < ACTIONS for _, action in uses]):
            raise ValueError("not a play")
        start_play(view, play, self.card(uses[0][0]), uses[0][1], on if on == NOBODY else self.seat(on))
        for card, action in uses[1:]:
            add_use(view, play, self.card(card), action)

    cdef void read_laying(self, placements) except *:
        cdef Laying* laying = &self.game.laying
        cdef Placement* card
        cdef int index, next_meld = self.game.table.melds.count
        if not 0 < len(placements) <= MAX_DECK:
            raise ValueError("not a laying")
        laying.count = len(placements)
        for index, fields in enumerate(placements):
            card = &laying.cards[index]
            card.card, card.meld, card.position, card.opens, card.kind, card.colour, card.zombie = fields
            self.card(card.card)
            if card.position > ACE or card.kind > RUN or card.colour > 3 or index + card.opens > laying.count:
                raise ValueError("not a placement")
            if card.opens and (card.meld != next_meld or next_meld == MAX_MELDS):
                raise ValueError("new melds are numbered in order")
            next_meld += card.opens > 0


cdef list cards_counted(const uint8_t* counts):
    cards = []
    for card in range(CARDS):
        if counts[card]:
            cards += [card] * counts[card]
    return cards
