"""The balance measures: their names, units and definitions. docs/statistics.md lists this table."""

import math
from dataclasses import dataclass

from faceeater.analysis.stats import LEVEL, Estimate, PairedSums, Sums, brief_parts, format_parts
from faceeater.simcore.game.limits import MAX_PLAYERS

BLOWOUT_POINTS = 1000
BEATEN_POINTS = 500  # behind the lead, in the last round
_POINTS_SWING = 0.2  # a game's points have many sources: no share of them is all or nothing
SEAT_KEYS = tuple(f"win_share_seat_{seat}" for seat in range(1, MAX_PLAYERS + 1))
FEEL = ("no_turn", "lost_turns", "minutes", "pile_on", "decided_at", "kingmaker")
LATER = (*FEEL, "points_from_house_rules")  # what results stored by the first release lack


@dataclass(frozen=True)
class Measure:
    """One number about a whole table."""

    key: str
    label: str
    definition: str
    unit: str = "share"  # or excess (a share less the fair one), score, points, turns, minutes or count
    margin: float = 0.01  # the least change that matters, unless the user says otherwise
    swing: float = 1.0  # for a share, how far an unseen kind of game might be from the rest

    @property
    def percent(self) -> bool:
        return self.unit in ("share", "excess")

    @property
    def noun(self) -> str:
        """What follows a number of it in a sentence; nothing for a share."""
        return "" if self.percent else {"score": "points", "count": "a game"}.get(self.unit, self.unit)

    def parts(self, estimate: Estimate, *, change: bool = False, brief: bool = False) -> tuple[str, str]:
        """A value of the measure, or a `change` in it, and its interval. `brief` is for a sentence."""
        write = brief_parts if brief else format_parts
        return write(estimate, percent=self.percent, signed=change or self.unit == "excess")

    def text(self, estimate: Estimate, *, change: bool = False, brief: bool = False) -> str:
        """The `parts` as one text, such as "25.3% (24.9 to 25.7%)"."""
        return "{} ({})".format(*self.parts(estimate, change=change, brief=brief))

    def estimate(self, sums: Sums, level: float = LEVEL) -> Estimate:
        """The measure, with the interval that suits its unit."""
        if self.unit == "share":
            return sums.share(level) if self.swing == 1 else sums.mean(level, unit=self.swing).clipped(0, 1)
        bounds = {"excess": (-1, 1), "score": (-math.inf, math.inf)}.get(self.unit, (0, math.inf))
        return sums.mean(level).clipped(*bounds)

    def difference(self, sums: PairedSums, level: float = LEVEL, *, same: bool = False) -> Estimate:
        """The change in the measure between two conditions on the same deals."""
        change = sums.difference(level, unit=self.swing if self.percent else None, same=same)
        most = {"share": 1, "excess": 2}.get(self.unit, math.inf)
        return change.clipped(-most, most)


def _points_from(source: str, what: str) -> Measure:
    definition = f"Share of all points moved by {what}."
    return Measure(f"points_from_{source}", f"Points from {what}", definition, swing=_POINTS_SWING)


# fmt: off
MEASURES = {measure.key: measure for measure in (
    Measure("turns_per_round", "Turns per round",
            "Turns of all seats together in a round; lost turns are not counted.", "turns", 0.5),
    Measure("first_seat_advantage", "First seat's advantage",
            "Seat 1's win share less the mean win share of all seats.", "excess"),
    *(Measure(key, f"Win share of seat {seat}",
              "Games won by the seat, over all games. A tie splits the win; a void game gives none.")
      for seat, key in enumerate(SEAT_KEYS, 1)),
    Measure("void", "Void games", "Games voided by Extinction."),
    Measure("tied", "Tied games", "Games in which the lowest total is shared."),
    Measure("goes_out_again", "Starter goes out again",
            "Of the rounds started by whoever ended the last one, and ended by a player, those that the "
            "starter ends too."),
    Measure("snowball", "Snowball", "`goes_out_again` less the fair one in N players.", "excess"),
    Measure("set_down", "Players who set down", "Players who are down when a round ends."),
    Measure("lock_outs", "Players locked out",
            "Players who end a round not down, with too few ranks left for the sets that the call needs."),
    Measure("went_out", "Rounds ended by going out", "Rounds in which a player goes out."),
    Measure("terminator", "Rounds ended by Terminator", "Rounds cut short by Terminator."),
    Measure("shafting", "Rounds ended by a shafting", "Rounds won at the deal."),
    Measure("stalled", "Stalled rounds", "Rounds that nobody ends, and that the stall rule stops."),
    Measure("extinction", "Rounds ended by Extinction", "Rounds in which the game is voided."),
    Measure("round_score", "Score in a round", "A player's mean score in one round.", "score", 20),
    Measure("final_score", "Final score", "A player's mean total in a finished game.", "score", 50),
    Measure("score_spread", "Gap from first to last",
            "The highest total less the lowest, in a finished game.", "points", 50),
    Measure("winning_margin", "Winning margin",
            "The runner-up's total less the winner's, in a finished game.", "points", 25),
    Measure("blowouts", "Blow-outs", f"Finished games won by {BLOWOUT_POINTS:,} points or more."),
    Measure("comebacks", "Comebacks",
            "Win share of the player alone in last place before the last round of a finished game."),
    Measure("lead_changes", "Lead changes per game",
            "Rounds after which no previous leader still leads, in a finished game.", "count", 0.03),
    Measure("early_leader_wins", "Wins by the leader after round 1",
            "Win share of the player alone in the lead after round 1 of a finished game."),
    Measure("late_leader_wins", "Wins by the leader before the last round",
            "Win share of the player alone in the lead before the last round of a finished game."),
    Measure("power_card_points", "Points from Power Cards",
            "Share of all points moved by attacks, Afflictions, minus cards, swaps and Terminator. The rest "
            "is the rummy, and any house rules.", swing=_POINTS_SWING),
    _points_from("hand", "cards left in hand"),
    _points_from("faceeaters", "FaceEaters"),
    _points_from("bonuses", "bonuses"),
    _points_from("attacks", "attacks"),
    _points_from("afflictions", "Afflictions"),
    _points_from("minus_cards", "minus cards"),
    _points_from("swaps", "swaps of totals"),
    _points_from("terminator", "Terminator"),
    _points_from("house_rules", "house rules"),
    Measure("no_turn", "Rounds with no turn for someone", "Rounds in which some seat never gets a turn."),
    Measure("lost_turns", "Lost turns per game", "Turns lost to cards in a game, by all seats together.",
            "turns", 0.2),
    Measure("minutes", "Minutes per game",
            "A finished game's length at the table, from the scenario's seconds per action.", "minutes", 2),
    Measure("pile_on", "Attacks on the most attacked",
            "Of the attacks that land in a round, those on the seat that takes most."),
    Measure("decided_at", "Turns gone when decided",
            "Of the turns of games with one winner, those played before the winner leads for good."),
    Measure("kingmaker", "Winners picked by the beaten",
            "Of games with one winner, those decided in the last round by the play of another, whom it "
            f"leaves {BEATEN_POINTS} or more behind."),
)}
# fmt: on
