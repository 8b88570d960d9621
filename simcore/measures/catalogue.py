"""Every balance measure. `describe measures` lists this table."""

from collections.abc import Collection
from dataclasses import astuple
from typing import Any

import numpy as np

from faceeater.simcore.game.limits import MAX_PLAYERS
from faceeater.simcore.measures.games import BEATEN_POINTS, ENDINGS, POWER_SOURCES, WIN, Games
from faceeater.simcore.measures.measure import Measure
from faceeater.simcore.stats.estimates import Floats

BLOWOUT_POINTS = 1000
SEAT_KEYS = tuple(f"win_share_seat_{seat}" for seat in range(1, MAX_PLAYERS + 1))
# One measure for each side of the balance.
HEADLINES = (
    "turns_per_round", "first_seat_advantage", "snowball", "void", "stalled",
    "lock_outs", "score_spread", "blowouts", "comebacks", "power_card_points",
)  # fmt: skip
_POINTS_SWING = 0.2  # a game's points have many sources: no share of them is all or nothing


def _seat(seat: int) -> Measure:
    definition = "Games won by the seat, over all games. A tie splits the win; a void game gives none."
    return Measure(
        SEAT_KEYS[seat], f"Win share of seat {seat + 1}", definition, lambda g: (g.wins[seat], WIN)
    )


def _ending(key: str, label: str, definition: str, **words: Any) -> Measure:
    code = ENDINGS.index(key)
    return Measure(
        key, label, definition, lambda g: (g.by_game(g.columns.rounds["ending"] == code), g.rounds), **words
    )


def _points_from(source: str, what: str, needs: str = "") -> Measure:
    return Measure(
        f"points_from_{source}",
        f"Points from {what}",
        f"Share of all points moved by {what}.",
        lambda g: (g.moved[source], g.moved["all"]),
        swing=_POINTS_SWING,
        needs=needs,
    )


# fmt: off
MEASURES = {measure.key: measure for measure in (
    Measure("turns_per_round", "Turns per round",
            "Turns of all seats together in a round; lost turns are not counted.",
            lambda g: (g.by_game(g.columns.rounds["turns"]), g.rounds), "turns", 0.5,
            moves=("Rounds are longer", "Rounds are shorter")),
    Measure("first_seat_advantage", "First seat's advantage",
            "Seat 1's win share less the mean win share of all seats.",
            lambda g: (g.players * g.wins[0] - WIN * g.finished, WIN * g.players), "excess",
            needs="like seats", goal="-1 to 1 pp", fact="seat 1's edge in win share is {}",
            verdicts=("The first seat is not fair", "The first seat is fair",
                      "Whether the first seat is fair"),
            moves=("The first seat does better", "The first seat does worse")),
    *map(_seat, range(MAX_PLAYERS)),
    Measure("void", "Void games", "Games voided by Extinction.", lambda g: (~g.finished, 1),
            needs="Extinction", goal="<= 5%", fact="Extinction voids {} of games",
            moves=("More games are voided", "Fewer games are voided")),
    Measure("tied", "Tied games", "Games in which the lowest total is shared.",
            lambda g: (g.came_out("tied"), 1)),
    Measure("goes_out_again", "Starter goes out again",
            "Of the rounds started by whoever ended the last one, and ended by a player, those that the "
            "starter ends too.", lambda g: g.goes_out_again),
    Measure("snowball", "Edge in going out again", "`goes_out_again` less the fair one in N players.",
            lambda g: (g.players * g.goes_out_again[0] - g.goes_out_again[1],
                       g.players * g.goes_out_again[1]),
            "excess", needs="several rounds", goal="<= 3 pp",
            fact="whoever ends a round has an edge of {} in ending the next",
            verdicts=("Going out snowballs", "Going out hardly snowballs", "Whether going out snowballs"),
            moves=("Going out snowballs more", "Going out snowballs less")),
    Measure("set_down", "Players who set down", "Players who are down when a round ends.",
            lambda g: (g.count("set_down"), g.rounds * g.players)),
    Measure("lock_outs", "Players locked out",
            "Players who end a round not down, with too few ranks left for the sets that the call needs.",
            lambda g: (g.count("locked_out"), g.rounds * g.players),
            goal="<= 5%", fact="{} of players are locked out of setting down",
            moves=("More players are locked out", "Fewer players are locked out")),
    _ending("went_out", "Rounds ended by going out", "Rounds in which a player goes out.",
            fact="{} of rounds end with a player going out"),
    _ending("terminator", "Rounds ended by Terminator", "Rounds cut short by Terminator.",
            needs="Terminator", fact="Terminator ends {} of all rounds"),
    _ending("shafting", "Rounds ended by a shafting", "Rounds won at the deal."),
    _ending("stalled", "Stalled rounds", "Rounds that nobody ends, and that the stall rule stops.",
            goal="<= 5%", fact="{} of rounds stall, with nobody going out",
            moves=("More rounds stall", "Fewer rounds stall")),
    _ending("extinction", "Rounds ended by Extinction", "Rounds in which the game is voided.",
            needs="Extinction"),
    Measure("round_score", "Score in a round", "A player's mean score in one round.",
            lambda g: (g.totals.sum(axis=0) - g.starts.sum(), g.rounds * g.players), "score", 20),
    Measure("final_score", "Final score", "A player's mean total in a finished game.",
            lambda g: g.if_finished(g.totals.sum(axis=0), g.players), "score", 50,
            moves=("Final scores are higher", "Final scores are lower")),
    Measure("score_spread", "Gap from first to last",
            "The highest total less the lowest, in a finished game.",
            lambda g: g.if_finished(np.ptp(g.totals, axis=0)), "points", 50,
            moves=("Scores end further apart", "Scores end closer together")),
    Measure("winning_margin", "Winning margin",
            "The runner-up's total less the winner's, in a finished game.",
            lambda g: g.if_finished(g.margin), "points", 25),
    Measure("blowouts", "Blow-outs", f"Finished games won by {BLOWOUT_POINTS:,} points or more.",
            lambda g: g.if_finished(g.margin >= BLOWOUT_POINTS),
            moves=("Blow-outs are more common", "Blow-outs are rarer")),
    Measure("comebacks", "Comebacks",
            "Win share of the player alone in last place before the last round of a finished game.",
            lambda g: g.wins_from(g.before_last.max(axis=0)), needs="several rounds",
            moves=("Comebacks are more common", "Comebacks are rarer")),
    Measure("lead_changes", "Lead changes per game",
            "Rounds after which no previous leader still leads, in a finished game.",
            lambda g: g.if_finished(g.lead_changes()), "count", 0.03),
    Measure("early_leader_wins", "Wins by the leader after round 1",
            "Win share of the player alone in the lead after round 1 of a finished game.",
            lambda g: g.wins_of(g.leads.take(g.first, axis=1), g.finished),
            needs="several rounds", goal=">= even + 5 pp", fact="the leader after round 1 wins {} of games",
            verdicts=("An early lead gains too little", "An early lead counts",
                      "Whether an early lead counts"),
            moves=("The leader after round 1 wins more often", "The leader after round 1 wins less often")),
    Measure("late_leader_wins", "Wins by the leader before the last round",
            "Win share of the player alone in the lead before the last round of a finished game.",
            lambda g: g.wins_from(g.before_last.min(axis=0)), needs="several rounds"),
    Measure("power_card_points", "Points from Power Cards",
            "Share of all points moved by attacks, Afflictions, minus cards, swaps and Terminator. The rest "
            "is the rummy, and any house rules.",
            lambda g: (np.sum([g.moved[source] for source in POWER_SOURCES], axis=0), g.moved["all"]),
            swing=_POINTS_SWING, fact="Power Cards move {} of the points",
            moves=("Power Cards count for more", "Power Cards count for less")),
    _points_from("hand", "cards left in hand"),
    _points_from("faceeaters", "FaceEaters"),
    _points_from("bonuses", "bonuses"),
    _points_from("attacks", "attacks"),
    _points_from("afflictions", "Afflictions"),
    _points_from("minus_cards", "minus cards"),
    _points_from("swaps", "swaps of totals"),
    _points_from("terminator", "Terminator", needs="Terminator"),
    _points_from("house_rules", "house rules"),
    Measure("no_turn", "Rounds with no turn for someone", "Rounds in which some seat never gets a turn.",
            lambda g: (g.by_game(g.by_seat("turns").min(axis=0) == 0), g.rounds),
            goal="<= 10%", fact="in {} of rounds, someone never gets a turn",
            moves=("More rounds leave someone without a turn", "Fewer rounds leave someone without a turn")),
    Measure("lost_turns", "Lost turns per game", "Turns lost to cards in a game, by all seats together.",
            lambda g: (g.count("lost_turns"), 1), "turns", 0.2, fact="cards take away about {} turns a game"),
    Measure("minutes", "Minutes per game",
            "A finished game's length at the table, from the scenario's seconds per action.",
            lambda g: (np.array(astuple(g.seconds)) @ g.actions, 60 * g.finished), "minutes", 2,
            goal="15 to 60", fact="a game lasts about {} minutes",
            moves=("A game takes longer", "A game takes less time")),
    Measure("pile_on", "Attacks on the most attacked",
            "Of the attacks that land in a round, those on the seat that takes most.",
            lambda g: (g.by_game(g.by_seat("attacks_taken").max(axis=0)), g.count("attacks_taken")),
            needs="a third player", fact="one seat takes {} of a round's attacks"),
    Measure("decided_at", "Turns gone when decided",
            "Of the turns of games with one winner, those played before the winner leads for good.",
            lambda g: (g.columns.games["decided_turn"] * g.came_out("won"),
                       g.by_game(g.columns.rounds["turns"]) * g.came_out("won")),
            fact="the winner takes the lead for good {} of the way through"),
    Measure("kingmaker", "Games decided by a beaten player",
            "Of games with one winner, those decided in the last round by the play of another, whom it "
            f"leaves {BEATEN_POINTS} or more behind.",
            lambda g: (g.picked_by_the_beaten() & g.came_out("won"), g.came_out("won")),
            needs="a third player", goal="<= 15%", fact="a beaten player picks the winner in {} of games"),
)}
# fmt: on
SEAT_GAP = Measure(
    "seat_gap",
    "Gap between the best and worst seat",
    "The best seat's win share less the worst's. Noise alone opens a gap, so trust the range, not the value.",
    unit="excess",
    needs="like seats",
    goal="<= 12%",
    fact="the best seat's edge over the worst is {}",
    verdicts=("The seats are unequal", "The seats are level", "Whether the seats are level"),
)


def per_game(games: Games, keys: Collection[str] = MEASURES) -> dict[str, tuple[Floats, Floats]]:
    """Each measure's numerator and divisor in every game. Seats that the table lacks are left out."""
    wanted = [key for key in MEASURES if key in keys and key not in SEAT_KEYS[games.players :]]
    ratios = {key: ratio(games) for key in wanted if (ratio := MEASURES[key].ratio)}
    return {
        key: (values.astype(np.float64), np.full(len(values), divisors, dtype=np.float64))
        for key, (values, divisors) in ratios.items()
    }
