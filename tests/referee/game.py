"""A whole game: the deals, the endings, the scoring and the winners."""

from collections import Counter
from dataclasses import dataclass

from referee.calls import read_call
from referee.deck import FACEEATERS
from referee.drawing import take_from_stock
from referee.exchange import window
from referee.log import Log, Objection, require
from referee.settings import Settings
from referee.table import Seat, Table
from referee.turns import follow_turns

FIRST_DRAW = 2


@dataclass
class Round:
    """A round as the referee saw it."""

    table: Table
    call: str
    first_seat: int
    dealt: dict
    turns: int
    held: dict  # the hands when it ended


@dataclass
class Game:
    rounds: list
    outcome: str
    winners: list
    totals: list


def follow_game(plain_settings, events):
    """Check a game's events against the rules, and return its result. Raises `Objection`."""
    log = Log(events)
    try:
        return follow(Settings(plain_settings), log)
    except Objection as objection:
        objection.position = log.position
        raise


def follow(settings, log):
    seats = [Seat(number) for number in range(1, settings.players + 1)]
    rounds, caller = [], 1
    for number in range(1, settings.rules["rounds_per_game"] + 1):
        start = log.position
        rounds.append(follow_round(settings, log, number, caller, seats))
        require(all(event["round"] == number for event in log.events[start : log.position]), "wrong round")
        table = rounds[-1].table
        seats, caller = list(table.seats.values()), table.ended_by or caller
        if table.ending == "extinction":
            break
    totals = [seat.total for seat in seats]
    winners = [seat.number for seat in seats if seat.total == min(totals) and table.ending != "extinction"]
    outcome = "void" if not winners else "won" if len(winners) == 1 else "tied"
    log.expect("game_end", outcome=outcome, winners=winners, totals=totals)
    require(log.at("nothing"), "nothing follows the game's end")
    return Game(rounds, outcome, winners, totals)


def follow_round(settings, log, number, caller, seats):
    call = log.expect("round", seat=caller)["call"]
    require(call in settings.calls, "the call is not on the menu")
    table = Table(settings, log, number, read_call(call, settings.players, settings.rulings), seats)
    table.up_next = caller
    dealt = deal(table, caller)
    follow_shafting(table, caller)
    turns = 0 if table.ending else follow_turns(table)
    table.turn = None
    log.expect("round_over", ending=table.ending, seat=table.ended_by)
    held = score_round(table)
    log.expect("round_end", totals=[seat.total for seat in table.seats.values()])
    return Round(table, call, caller, dealt, turns, held)


def deal(table, caller):
    events = table.log.accept_all("deal")
    require(sorted(event["seat"] for event in events) == list(table.seats), "each seat is dealt one hand")
    for event in events:
        size = table.rules["hand_size"] + FIRST_DRAW * (event["seat"] == caller)
        require(len(event["cards"]) == size, f"seat {event['seat']} is dealt {size} cards")
        take_from_stock(table, event["seat"], event["cards"])
    return {event["seat"]: Counter(event["cards"]) for event in events}


def follow_shafting(table, caller):
    harmless = {"Joker"} if table.rulings["shafting_jokers"] == "allowed" else set()
    if event := table.log.accept("shafting"):
        require(set(table.junk(event["seat"])) <= harmless, "a shafting takes a hand of Power Cards")
        table.end_round("shafting", event["seat"])


def score_round(table):
    """Returns the hands as they were scored."""
    ender, ending = table.ended_by, table.ending
    if ending == "went_out":
        table.bonus(ender, table.rules["going_out_bonus"])
    if ending == "shafting":
        table.bonus(ender, table.rules["shafting_bonus"])
    if ending == "terminator":
        table.bonus(ender, table.rules["going_out_bonus"])
        if table.first_down is None:
            table.bonus(ender, table.terminator.points)
    if ending in ("went_out", "shafting", "terminator"):
        window(table, "escape")
    held = {seat.number: seat.hand.copy() for seat in table.seats.values()}
    if ending != "extinction":
        score_hands(table)
        table.settle()
        if table.rulings["soul_snatcher"] == "after_scoring":
            window(table, "scored")
    return held


def score_hands(table):
    worth = table.deck.worth
    pool = sum(worth(card) for seat in table.seats for card in table.junk(seat))
    for number, seat in table.seats.items():
        junk = table.junk(number)
        if number == table.ended_by or (seat.escaped and table.ending != "stalled"):
            continue
        if table.ending == "terminator" and not seat.shielded:
            table.score(number, pool, "terminator")
        else:
            table.score(number, sum(worth(card) for card in junk if card not in FACEEATERS), "hand")
            table.score(number, sum(worth(card) for card in junk if card in FACEEATERS), "faceeaters")
