"""A whole game: the deals, the endings, the scoring and the winners."""

from dataclasses import dataclass

from referee.cards.deck import FACEEATERS
from referee.drawing import lift, take_from_stock
from referee.exchanges.exchange import window
from referee.language.in_play import bring_in, staying
from referee.language.landing import follow_drawn, follow_moment
from referee.language.scope import printed_number, worth
from referee.log import Log, Objection, require
from referee.melding.calls import read_call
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


@dataclass
class Game:
    rounds: list
    outcome: str
    winners: list
    totals: list


def follow_game(settings, events):
    """Check a game's events against the rules, and return its result. Raises `Objection`."""
    log = Log(events)
    try:
        return follow(settings, log)
    except Objection as objection:
        objection.position = log.position
        raise


def follow(settings, log):
    starts, target = (
        settings.rules["starting_scores"] or [0] * settings.players,
        settings.rules["target_score"],
    )
    seats = [Seat(number, total) for number, total in enumerate(starts, 1)]
    rounds, caller, kept = [], 1, []
    for number in range(1, settings.rules["rounds_per_game"] + 1):
        start = log.position
        rounds.append(follow_round(settings, log, number, caller, seats, kept))
        require({event["round"] for event in log.events[start : log.position]} == {number}, "wrong round")
        table = rounds[-1].table
        seats, caller, kept = list(table.seats.values()), table.ended_by or caller, staying(table)
        reached = target and any(
            seat.total <= target if target < 0 else seat.total >= target for seat in seats
        )
        if table.ending == "extinction" or reached:
            break
    totals = [seat.total for seat in seats]
    winners = [seat.number for seat in seats if seat.total == min(totals) and table.ending != "extinction"]
    outcome = "void" if not winners else "won" if len(winners) == 1 else "tied"
    log.expect("game_end", outcome=outcome, winners=winners, totals=totals)
    require(log.at("nothing"), "nothing follows the game's end")
    return Game(rounds, outcome, winners, totals)


def follow_round(settings, log, number, caller, seats, kept):
    call = log.expect("round", seat=caller)["call"]
    require(call in settings.calls, "the call is not on the menu")
    if settings.rules["call_order"] == "in_order":
        require(call == settings.calls[(number - 1) % len(settings.calls)], "the calls come in order")
    table = Table(settings, log, number, read_call(call, settings.players, settings.rulings), seats)
    table.up_next = caller
    dealt = deal(table, caller, kept)
    follow_drawn(table, "dealt")
    if number == 1:
        follow_moment(table, "game_start", caller)
    follow_moment(table, "round_start", caller)
    if not table.ending:
        follow_shafting(table, caller)
    turns = 0 if table.ending else follow_turns(table, caller)
    table.turn = None
    score_round(table)
    if table.ending != "extinction":
        follow_moment(table, "round_end", caller)
    table.settle()
    log.expect("round_end", totals=[seat.total for seat in table.seats.values()])
    return Round(table, call, caller, dealt, turns)


def deal(table, caller, kept):
    """`kept` are the cards that stay in play, as far as the deck can spare them."""
    kept = kept[: table.stock.total() - table.rules["hand_size"] * table.players - FIRST_DRAW]
    lift(table, [placed.card for placed in kept])
    events = table.log.accept_all("deal")
    require(sorted(event["seat"] for event in events) == list(table.seats), "each seat is dealt one hand")
    for event in events:
        size = table.rules["hand_size"] + FIRST_DRAW * (event["seat"] == caller)
        require(len(event["cards"]) == size, f"seat {event['seat']} is dealt {size} cards")
        take_from_stock(table, event["seat"], event["cards"])
    for placed in kept:
        bring_in(table, placed, stays=True)
        table.judged["cards that stayed for another round"] += 1
    return {event["seat"]: event["cards"] for event in events}


def follow_shafting(table, caller):
    harmless = {"Joker"} if table.rulings["shafting_jokers"] == "allowed" else set()
    if event := table.log.accept("shafting"):
        require(set(table.junk(event["seat"])) <= harmless, "a shafting takes a hand of Power Cards")
        require(not table.is_too_early(), "there is no shafting while it is too early to go out")
        table.end_round("shafting", event["seat"])


def score_round(table):
    ending = table.ending
    if ending in ("went_out", "shafting", "terminator"):
        window(table, "escape")
    if ending != "extinction":
        score_hands(table)
        table.settle()
        if table.rulings["soul_snatcher"] == "after_scoring":
            window(table, "scored")


def score_hands(table):
    """All are counted before any is scored."""
    scores = []
    for number, seat in table.seats.items():
        if number == table.ended_by or (seat.escaped and table.ending != "stalled"):
            continue
        if table.ending == "terminator" and not seat.spared:
            penalty = printed_number(table, table.terminator.mode, "penalty", table.ended_by, number)
            scores.append((number, penalty, "terminator"))
        else:
            scores += [
                (number, worth(table, number, card), "faceeaters" if card in FACEEATERS else "hand")
                for card in seat.hand.elements()
            ]
    for score in scores:
        table.score(*score)
