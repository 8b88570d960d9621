"""Everything on the table in one round, as the referee reckons it."""

from collections import Counter
from dataclasses import dataclass, field

from referee.log import Objection, require

LARGEST_EFFECT = 10**9


@dataclass(eq=False)
class Lasting:
    """Something that a card left on a seat."""

    kind: str  # tick, skip, gas, pug, lobotomy, chicken or frenzy
    rule: str
    cause: object  # the part of an exchange that left it
    amount: int = 0  # points a turn, turns to go, or cards a draw


@dataclass
class Seat:
    number: int
    total: int = 0
    future: list = field(default_factory=list)  # (card, the round that sent it)
    hand: Counter = field(default_factory=Counter)
    arrived: dict = field(default_factory=dict)  # card -> when its latest copy came
    ever_held: set = field(default_factory=set)
    sources: Counter = field(default_factory=Counter)  # this round's score
    lasting: list = field(default_factory=list)
    down: bool = False
    immune: bool = False
    escaped: bool = False
    shielded: bool = False  # from a Terminator
    took_cards: bool = False  # has used the round's one Take Cards on itself
    pug_takes_next: bool = False
    recalled: list = field(default_factory=list)
    future_jokers: int = 0  # in the hand

    def under(self, kind):
        return [lasting for lasting in self.lasting if lasting.kind == kind]

    def run_down_gas(self):
        for dose in self.under("gas")[:1]:
            dose.amount -= 1
            if not dose.amount:
                self.lasting.remove(dose)

    def kept(self, card, before_round):
        return [entry for entry in self.future if entry[0] == card and entry[1] < before_round]


@dataclass
class Turn:
    seat: int
    drawn: bool = False
    dry: bool = False  # there was nothing to draw, so the draw may have passed without an event
    over: bool = False
    beyond_stopping: bool = False  # a Last Chance has found no dead card
    mutations: int = 0
    zombie_melds: int = 0


class Table:
    def __init__(self, settings, log, number, call, seats):
        self.log, self.round, self.call = log, number, call
        self.deck, self.rules, self.rulings = settings.deck, settings.rules, settings.rulings
        self.players = settings.players
        self.seats = {seat.number: Seat(seat.number, seat.total, seat.future) for seat in seats}
        self.stock = self.deck.all_cards()  # the referee knows what is in it, but not the order
        self.discards = []
        self.power_pile = Counter()
        self.melds = []
        self.exhaustions = 0
        self.stock_ran_out = False
        self.moment = "between"  # which window is open
        self.turn = None
        self.up_next = None
        self.extra_turn = False  # whether the seat up next seized its turn
        self.first_down = None
        self.frenzy = None  # the part that began it
        self.terminator = None  # the card
        self.borrowed = None  # (seat, card) that Possession must now play
        self.spent = []  # the cards of the exchange in hand
        self.joker_stolen = False
        self.ending = self.ended_by = None
        self.exchanges = 0
        self.exchange_began = 0  # its place in the log
        self.landed = []  # the parts of attacks that a Time Warp might undo
        self.drawn = Counter()  # from the deck
        self.dry_turns = 0  # in a row, that had nothing to draw
        self.doubtful_turns = 0  # among them, cut short perhaps before the draw: the log cannot tell
        self.told_draws = []  # (seat, card) that the log has drawn and the rules have yet to call for
        self.played = Counter()
        self.scores_due, self.scores_seen = Counter(), Counter()
        self.statuses_due, self.statuses_seen = Counter(), Counter()
        self.logged_totals = {seat.number: seat.total for seat in seats}

    def __getitem__(self, number):
        require(number in self.seats, "there is no such seat")
        return self.seats[number]

    @property
    def last_round(self):
        return self.round == self.rules["rounds_per_game"]

    def left_of(self, seat):
        return seat % self.players + 1

    def opponents(self, seat):
        """The other seats, clockwise."""
        return [(seat + step - 1) % self.players + 1 for step in range(1, self.players)]

    def in_turn(self, seat):
        return self.turn is not None and self.turn.seat == seat and not self.turn.over

    def has_drawn(self, seat):
        return self.in_turn(seat) and (self.turn.drawn or self.turn.dry)

    def junk(self, seat):
        return [card for card in self[seat].hand.elements() if card in self.deck.junk]

    def is_bound(self, seat):
        return self.frenzy is not None and seat not in (self.frenzy.sender, self.frenzy.victim)

    def stealable_jokers(self, seat):
        return self[seat].hand["Joker"] - self[seat].future_jokers

    def can_go_out(self, seat):
        return self[seat].down and len(self.junk(seat)) <= 1

    def end_turn(self):
        if self.turn:
            self.turn.over = True

    def end_round(self, ending, seat):
        self.ending, self.ended_by = ending, seat
        self.end_turn()

    def give(self, seat, card):
        self[seat].hand[card] += 1
        self[seat].arrived[card] = self.log.position
        self[seat].ever_held.add(card)

    def take(self, seat, card):
        require(self[seat].hand[card] > 0, "the seat does not hold that card")
        self[seat].hand[card] -= 1
        if card == "Joker" and self[seat].future_jokers:
            self[seat].future_jokers -= 1
        if not self[seat].hand[card]:
            del self[seat].hand[card]

    def score(self, seat, points, source):
        """Change a score, and await the event that says so. Returns the change."""
        self[seat].total += points
        self[seat].sources[source] += points
        self.scores_due[seat, source] += points
        return points

    def card_points(self, seat, points, source):
        points = max(-LARGEST_EFFECT, min(points, LARGEST_EFFECT))
        barred = points < 0 and self[seat].under("lobotomy")
        return self.score(seat, 0 if barred else points, source)

    def bonus(self, seat, points):
        if self.rulings["lobotomized_bonuses"] or not self[seat].under("lobotomy"):
            self.score(seat, points, "bonuses")

    def status(self, seat, status):
        self.statuses_due[seat, status] += 1

    def skim(self):
        """Set aside the scores and statuses that come next, for `settle`. Returns the log."""
        for event in self.log.accept_all("score", "status"):
            seat = event["seat"]
            if event["event"] == "status":
                self.statuses_seen[seat, event["status"]] += 1
            else:
                require(event["points"], "a change of 0 has no event")
                self.scores_seen[seat, event["source"]] += event["points"]
                self.logged_totals[seat] += event["points"]
                require(event["total"] == self.logged_totals[seat], "the total does not add up")
        return self.log

    def settle(self):
        """The log must show just the scores and statuses that the rules call for, in any order."""
        self.skim()
        require(not self.told_draws, "too many cards are drawn")
        for due, seen in ((self.scores_due, self.scores_seen), (self.statuses_due, self.statuses_seen)):
            if (due or seen) and due != seen:
                raise Objection(f"the rules give {dict(due)}, the log {dict(seen)}")
            due.clear()
            seen.clear()
