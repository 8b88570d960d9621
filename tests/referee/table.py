"""Everything on the table in one round, as the referee reckons it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import inf

from referee.log import Objection, require

LARGEST_EFFECT = 10**9
MOST_LASTING_EFFECTS = 2200
BONUSES = {"went_out": "going_out_bonus", "terminator": "going_out_bonus", "shafting": "shafting_bonus"}


@dataclass(eq=False)
class Lasting:
    """Something that a card left on a seat."""

    kind: str  # tick, skip, gas, pug, lobotomy, chicken, frenzy or forbid
    rule: str
    cause: object  # the part of an exchange that left it
    amount: int = 0  # points a turn, turns to go, or cards a draw
    ticks: int | None = None  # the turns that an Affliction or a forbid has left, unless it lasts the round


@dataclass
class Seat:
    number: int
    total: int = 0
    future: list = field(default_factory=list)  # (card, the round that sent it)
    hand: Counter = field(default_factory=Counter)
    arrived: dict = field(default_factory=dict)  # each card that it has held -> when its latest copy came
    sources: Counter = field(default_factory=Counter)  # this round's score
    charged_by_rules: int = 0  # of what has the source `attacks`
    lasting: list = field(default_factory=list)
    down: bool = False
    immune: bool = False
    escaped: bool = False
    spared: bool = False  # by a Terminator
    turns: int = 0  # played and finished
    lost_turns: int = 0
    turns_waiting: int = 0  # extra ones, each of which is owed once a turn of its own has ended
    shield_until: int = 0  # it has finished this many turns
    shields: set = field(default_factory=set)  # those that last `until` a moment
    opened: int = 0  # exchanges, since its turn last began
    took_cards: bool = False  # has used the round's one Take Cards on itself
    pug_takes_next: bool = False
    recalled: list = field(default_factory=list)
    future_jokers: int = 0  # in the hand

    @property
    def hurt(self):
        """What attacks have cost it."""
        return self.sources["attacks"] - self.charged_by_rules

    def under(self, kind):
        return self.lasting and [lasting for lasting in self.lasting if lasting.kind == kind]

    def run_down(self, kind):
        """Count one turn off the oldest gas or skip."""
        for dose in self.under(kind)[:1]:
            dose.amount -= 1
            if not dose.amount:
                self.lasting.remove(dose)

    def wear_off(self, lasting):
        """Count one turn off an Affliction or a forbid."""
        if lasting.ticks:
            lasting.ticks -= 1
            if not lasting.ticks:
                self.lasting.remove(lasting)

    def get_down(self):
        self.down = True
        self.end_chicken()

    def end_chicken(self):
        self.lasting = [lasting for lasting in self.lasting if lasting.kind != "chicken"]

    def kept(self, card, before_round):
        return [entry for entry in self.future if entry[0] == card and entry[1] < before_round]


@dataclass(eq=False)
class Placed:
    """A card in play."""

    card: str
    holder: int
    owner: int
    named: dict = field(default_factory=dict)  # as for an `Occasion`
    exchange: int = 0  # that brought it into play
    vanishes: bool = False  # it was played from the future
    stays: bool = False  # from round to round
    turns: int = 0  # that its holders have finished


@dataclass
class Laid:
    """A meld on the table."""

    meld: object
    cards: list  # (its place in the order of laying, card), lowest first


@dataclass(eq=False)
class Occasion:
    """One card in one play, or one run of a rule: what all its effects have in common."""

    card: str | None = None
    named: dict = field(default_factory=dict)  # by `named_rank` and `named_card`, the cards that were meant
    placed: Placed | None = None  # the card, once it has come into play
    turns_in_play: int = 0  # as its rule started
    moved: int = 0
    dice: dict = field(default_factory=dict)  # of its named numbers
    turned: dict = field(default_factory=dict)  # the cards turned up: by seat, and under None the play's own
    agreed: frozenset = frozenset()  # the seats for which its latest optional effect was agreed to


@dataclass
class Turn:
    seat: int
    drawn: bool = False
    dealt: bool = False  # the draw came with the deal, so it passes without an event
    dry: bool = False  # there was nothing to draw, so the draw may have passed without an event
    barred: bool = False  # the draw was forbidden, and so may have passed without one too
    over: bool = False
    foiled: bool = False  # its declaration of going out has lapsed
    closed: bool = False  # the `turn_end` rules have run
    laid: int = 0  # cards, in melds new and old
    laid_off: int = 0
    mutations: int = 0
    zombie_melds: int = 0


def take_topmost(pile, card):
    require(card in pile, f"the pile holds no {card}")
    del pile[-1 - pile[::-1].index(card)]


class Table(dict):
    """`table[number]` is a seat."""

    def __init__(self, settings, log, number, call, seats):
        self.log, self.round, self.call = log, number, call
        self.deck, self.rules, self.rulings = settings.deck, settings.rules, settings.rulings
        self.players, self.house_rules = settings.players, settings.house_rules
        self.is_designed, self.moments = settings.is_designed, settings.moments
        self.seats = {seat.number: Seat(seat.number, seat.total, seat.future) for seat in seats}
        self.update(self.seats)
        self.stock = self.deck.copies.copy()  # the referee knows what is in it, but not the order
        self.top, self.bottom = [], []  # of the stock, as far as effects have ordered it; both top first
        self.discards = []
        self.power_pile = []  # with its top last, like the discards
        self.in_play = []  # in the order of their coming
        self.laid = {}  # the melds on the table, by number
        self.melds_laid = 0
        self.exhaustions = 0
        self.stock_ran_out = False
        self.moment = "between"  # which window is open
        self.turn = None
        self.clockwise = True
        self.up_last = None  # the seat whose turn came last, played or lost
        self.up_next = None
        self.extra_turn = False  # whether the seat up next seized its turn
        self.turns_owed = []  # a seat for each extra turn that was given while another was due
        self.first_down = None
        self.frenzy = None  # the part that began it
        self.terminator = None  # the part
        self.possessed = None  # the Possession whose card is yet to be picked
        self.borrowed = None  # (seat, card) that Possession must now play
        self.spent = []  # the occasions of the cards of the exchange in hand
        self.attackers = {}  # for each seat that it has hit, who did so last
        self.joker_stolen = False
        self.ending = self.ended_by = None
        self.exchanges = 0
        self.exchange_began = 0  # its place in the log
        self.landed = []  # the parts that last, or that a Time Warp might undo
        self.cards_acted = 0  # as they were drawn
        self.drawn, self.dug = [], []  # from the deck
        self.dry_turns = 0  # in a row, that had nothing to draw
        self.doubtful_turns = 0  # among them, cut short perhaps before the draw: the log cannot tell
        self.drawer, self.told_draws = (
            None,
            [],
        )  # cards that the log has drawn and the rules have yet to call for
        self.played = []
        self.judged = Counter()  # how much of the card language was judged
        self.due, self.told = defaultdict(int), defaultdict(int)  # by (seat, source of points or status)
        self.logged_totals = {seat.number: seat.total for seat in seats}

    def __missing__(self, number):
        raise Objection("there is no such seat")

    @property
    def last_round(self):
        return self.round == self.rules["rounds_per_game"]

    @property
    def is_crowded(self):
        return len(self.landed) + self.cards_acted > MOST_LASTING_EFFECTS

    @property
    def melds(self):
        return [laid.meld for laid in self.laid.values()]

    def lay(self, meld, cards):
        self.melds_laid += 1
        self.laid[self.melds_laid] = Laid(meld, list(enumerate(cards)))

    @property
    def in_turn_or_next(self):
        return self.turn.seat if self.turn and not self.turn.over else self.up_next

    def left_of(self, seat):
        return self.opponents(seat)[0]

    def opponents(self, seat):
        """The other seats, in the direction of play."""
        others = [*range(seat + 1, self.players + 1), *range(1, seat)]
        return others if self.clockwise else others[::-1]

    def placed_before(self, seat):
        """The newest first."""
        return [placed for placed in reversed(self.in_play) if placed.holder == seat]

    def in_turn(self, seat):
        return self.turn is not None and self.turn.seat == seat and not self.turn.over

    def has_drawn(self, seat):
        turn = self.turn
        return self.in_turn(seat) and (turn.drawn or turn.dealt or turn.dry or turn.barred)

    def junk(self, seat):
        junk = self.deck.junk
        return [card for card in self[seat].hand.elements() if card in junk]

    def count(self, seat, names):
        """How many cards of these names are in a hand."""
        return sum(count for card, count in self[seat].hand.items() if card in names)

    def is_guarded(self, seat):
        """By a shield or the truce."""
        player = self[seat]
        return bool(player.shields) or player.turns < max(player.shield_until, self.rules["truce_turns"])

    def is_too_early(self):
        """For going out."""
        turns = self.rules["turns_before_out"]
        return turns and not self.exhaustions and any(seat.turns < turns for seat in self.seats.values())

    def in_truce(self):
        return any(seat.turns < self.rules["truce_turns"] for seat in self.seats.values())

    def may_attack(self, seat, victim):
        return not self.is_guarded(victim) and (not self.is_bound(seat) or victim == self.frenzy.victim)

    def is_bound(self, seat):
        return self.frenzy is not None and seat not in (self.frenzy.sender, self.frenzy.victim)

    def stealable_jokers(self, seat):
        return self[seat].hand["Joker"] - self[seat].future_jokers

    def end_turn(self):
        if self.turn and not self.turn.over:
            self.turn.over = True
            self.skim().expect("turn_end", seat=self.turn.seat)
            player = self[self.turn.seat]
            player.turns += 1
            for forbid in player.under("forbid"):
                player.wear_off(forbid)
            if player.turns_waiting:
                player.turns_waiting -= 1
                self.turns_owed.append(player.number)
            for placed in self.placed_before(self.turn.seat):
                placed.turns += 1
            if self.turns_owed:
                order = [self.turn.seat, *self.opponents(self.turn.seat)]
                self.up_next = next(seat for seat in order if seat in self.turns_owed)

    def end_round(self, ending, seat=None):
        self.skim().expect("round_over", ending=ending, seat=seat)
        self.ending, self.ended_by = ending, seat
        if self.turn and not self.turn.over:
            self.turn.over = True
            player = self[self.turn.seat]
            player.shield_until = inf if self.is_guarded(player.number) else 0  # the round ends first
            player.turns += 1
        self.moment = "escape"
        if ending in BONUSES:
            self.bonus(seat, self.rules[BONUSES[ending]])

    def give(self, seat, card):
        player = self[seat]
        player.hand[card] = player.hand.get(card, 0) + 1
        player.arrived[card] = self.log.position

    def take(self, seat, card):
        player = self[seat]
        held = player.hand.pop(card, 0)
        require(held, "the seat does not hold that card")
        if held > 1:
            player.hand[card] = held - 1
        if card == "Joker" and player.future_jokers:
            player.future_jokers -= 1

    def shuffle(self):
        self.top, self.bottom = [], []

    def put(self, card, place):
        """On a pile, or into the deck."""
        if place in ("discards", "power_pile"):
            getattr(self, place).append(card)
            return
        self.stock[card] += 1
        if place == "deck_top":
            self.top.insert(0, card)
        elif place == "deck_bottom":
            self.bottom.append(card)
        else:
            self.shuffle()

    def score(self, seat, points, source):
        """Change a score, and await the event that says so. Returns the change."""
        self[seat].total += points
        self[seat].sources[source] += points
        self.due[seat, source] += points
        return points

    def card_points(self, seat, points, source):
        points = max(-LARGEST_EFFECT, min(points, LARGEST_EFFECT))
        barred = points < 0 and self[seat].under("lobotomy")
        return self.score(seat, 0 if barred else points, source)

    def bonus(self, seat, points):
        if self.rulings["lobotomized_bonuses"] or not self[seat].under("lobotomy"):
            self.score(seat, points, "bonuses")

    def status(self, seat, status):
        self.due[seat, status] += 1

    def skim(self):
        """Set aside the scores and statuses that come next, for `settle`. Returns the log."""
        log = self.log
        while (event := log.events[log.position])["event"] in ("score", "status"):
            log.position += 1
            seat = event["seat"]
            if event["event"] == "status":
                self.told[seat, event["status"]] += 1
            else:
                require(event["points"], "a change of 0 has no event")
                self.told[seat, event["source"]] += event["points"]
                self.logged_totals[seat] += event["points"]
                require(event["total"] == self.logged_totals[seat], "the total does not add up")
        return log

    def settle(self):
        """The log must show just the scores and statuses that the rules call for, in any order."""
        self.skim()
        if self.told_draws:
            raise Objection("too many cards are drawn")
        if self.due or self.told:
            # Plain equality is quick, and Counters overlook what comes to 0.
            if self.due != self.told and Counter(self.due) != Counter(self.told):
                raise Objection(f"the rules give {dict(self.due)}, the log {dict(self.told)}")
            self.due.clear()
            self.told.clear()
