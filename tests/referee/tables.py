"""The engine's result tables for one game, against what the referee made of its log."""

from collections import Counter
from itertools import compress, repeat

from faceeater.simcore.measures.games import ENDINGS, OUTCOMES, SOURCES
from referee.cards.deck import FACEEATERS, RANKS
from referee.language.scope import hand_points
from referee.log import Objection, require
from referee.melding.melds import taken_ranks


def compare_tables(game, chunk, calls, card_names):
    """`chunk` holds this one game, with its hands."""
    agree("game", game_row(game), {key: column[0] for key, column in chunk.games.items()})
    require(chunk.totals[0].tolist() == game.totals, "the totals table differs")
    seats = range(1, len(game.totals) + 1)
    shares = [60 // len(game.winners) if seat in game.winners else 0 for seat in seats]
    require(chunk.win_sixtieths[0].tolist() == shares, "the win shares differ")

    rounds = {key: column.tolist() for key, column in chunk.rounds.items()}
    by_seat = {key: column.tolist() for key, column in chunk.seats.items()}
    for index, played in enumerate(game.rounds):
        agree("round", round_row(played, calls), {key: column[index] for key, column in rounds.items()})
        for seat in seats:
            theirs = {key: column[index][seat - 1] for key, column in by_seat.items()}
            agree(f"round {index + 1} seat {seat}", seat_row(played, seat), theirs)

    for column, counts in card_counts(game).items():
        agree_on_cards(column, counts, card_names, chunk.cards[column])
    for seat, hand in game.rounds[0].dealt.items():
        agree_on_cards("first hand", Counter(hand), card_names, chunk.dealt[0, seat - 1])
        held = set().union(*(played.table[seat].arrived for played in game.rounds))
        marks = (chunk.held[0] >> (seat - 1) & 1).tolist()  # it marks cards seen, too
        unmarked = held.intersection(card_names).difference(compress(card_names, marks))
        require(not unmarked, f"held table: seat {seat} held {unmarked}")


def agree(table, ours, theirs):
    if not ours.items() <= theirs.items():
        key = next(key for key in ours if ours[key] != theirs[key])
        raise Objection(f"{table} table: {key} is {theirs[key]}, by the log {ours[key]}")


def agree_on_cards(table, counts, card_names, column):
    ours, theirs = list(map(counts.get, card_names, repeat(0))), column.tolist()
    if ours != theirs:
        agree(table, dict(zip(card_names, ours, strict=True)), dict(zip(card_names, theirs, strict=True)))


def game_row(game):
    return {
        "outcome": OUTCOMES.index(game.outcome),
        "winner": game.winners[0] if game.outcome == "won" else 0,
        "rounds_played": len(game.rounds),
    }


def round_row(played, calls):
    table = played.table
    return {
        "round": table.round,
        "call": calls.index(played.call),
        "first_seat": played.first_seat,
        "turns": played.turns,
        "ending": ENDINGS.index(table.ending),
        "ended_by": table.ended_by or 0,
        "first_down": table.first_down or 0,
        "exchanges": table.exchanges,
    }


def seat_row(played, number):
    table, seat, dealt = played.table, played.table[number], played.dealt[number]
    free_ranks = len(RANKS) - len(taken_ranks(table.melds, number, table.rulings["distinct_sets"]))
    return {f"from_{source}": seat.sources.get(source, 0) for source in SOURCES} | {
        "score": seat.sources.total(),
        "total": seat.total,
        "hand_points": hand_points(table, number),
        "turns": seat.turns,
        "lost_turns": seat.lost_turns,
        "set_down": seat.down,
        "locked_out": not seat.down and free_ranks < sum(kind == "set" for kind, _ in table.call.needed),
        "dealt_power": sum(map(table.deck.is_power, dealt)),
        "dealt_jokers": dealt.count("Joker"),
        "dealt_faceeaters": sum(card in FACEEATERS for card in dealt),
    }


def card_counts(game):
    counts = {column: Counter() for column in ("dealt", "drawn", "played", "unused")}
    for played in game.rounds:
        counts["drawn"].update(played.table.drawn + played.table.dug)
        counts["played"].update(played.table.played)
        for number, seat in played.table.seats.items():
            counts["dealt"].update(played.dealt[number])
            counts["unused"].update(seat.hand.elements())
    return counts
