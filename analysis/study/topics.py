"""The measures that can open a study, and where each becomes a fault."""

import math
from dataclasses import dataclass

from faceeater.analysis.findings.feel import ANNOUNCED_MINUTES
from faceeater.analysis.findings.finding import NOTABLE, OFTEN, ROUTINE, TROUBLE, URGENT
from faceeater.analysis.findings.run import CLEAR_EDGE
from faceeater.analysis.findings.words import plain_points, plain_share
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.stats import Estimate
from faceeater.simcore.scenario import Scenario

NO_TURN = 0.10  # of rounds; more, and someone sits one out in every third game


@dataclass(frozen=True)
class Topic:
    """A measure that is sound between `least` and `most`. With neither, it only describes the game.

    `fact` states the measure, with {} for its span over the tables. `bad` and `good` lead the title when all
    tables agree, and `whether` when they do not.
    """

    key: str
    figure: str
    fact: str
    weight: float  # as a fault
    least: float = -math.inf
    most: float = math.inf
    bad: str = ""
    good: str = ""
    whether: str = ""
    about: str = ""
    is_fault: bool = True  # or else a matter of taste

    @property
    def bounded(self) -> bool:
        return math.isfinite(self.least) or math.isfinite(self.most)

    def outside(self, estimate: Estimate) -> bool | None:
        """Whether the whole interval is out of bounds, or None if it lies across one."""
        if estimate.low > self.most or estimate.high < self.least:
            return True
        return False if self.least <= estimate.low and estimate.high <= self.most else None

    def target(self, estimate: Estimate) -> str:
        """The bound that an estimate breaks, as `rebalance --target` reads it."""
        return f"{self.key}<={self.most:g}" if estimate.value > self.most else f"{self.key}>={self.least:g}"

    def rule(self) -> str:
        """Where the study draws the line, in a sentence."""
        write = {"share": plain_share, "excess": plain_points}.get(MEASURES[self.key].unit, "{:g}".format)
        bounds = {"under": self.least, "over": self.most}
        words = " or ".join(f"{side} {write(at)}" for side, at in bounds.items() if math.isfinite(at))
        return f"Here, {words} counts as a fault." if words and self.is_fault else ""


def topics(scenario: Scenario) -> list[Topic]:
    """Every topic, that the scenario raises."""
    seconds, even = scenario.seconds, 1 / scenario.players
    edge = MEASURES["first_seat_advantage"].margin
    every = [
        Topic("stalled", "stalls", "{} of rounds stall, with nobody going out", URGENT, most=TROUBLE),
        Topic("lock_outs", "lock-outs", "{} of players are locked out", NOTABLE + 0.9, most=TROUBLE),
        Topic(
            "no_turn", "no-turn", "in {} of rounds, someone never gets a turn", NOTABLE + 0.9, most=NO_TURN
        ),
        Topic(
            "power_card_points",
            "sources",
            "Power Cards move {} of the points",
            NOTABLE + 0.55,
            most=0.5,
            about="Hands, FaceEaters and bonuses, which are the rummy, move the rest.",
            is_fault=False,
        ),
        Topic(
            "terminator",
            "endings",
            "one card, Terminator, ends {} of all rounds",
            NOTABLE + 0.2,
            most=OFTEN,
            is_fault=False,
        ),
        Topic(
            "early_leader_wins",
            "comebacks",
            "the leader after round 1 wins {} of games",
            NOTABLE + 0.8,
            least=even + TROUBLE,
            bad="The first round hardly matters",
            good="An early lead counts",
            whether="Whether the first round matters",
            about=f"An even chance is {plain_share(even)}.",
        ),
        Topic("void", "void", "Extinction voids {} of games", NOTABLE + 0.65, most=TROUBLE),
        Topic(
            "first_seat_advantage",
            "seats",
            "seat 1's edge in win share is {}",
            NOTABLE + 0.4,
            least=-edge,
            most=edge,
            bad="The seats are unequal",
            good="The first seat is fair",
            whether="Whether the first seat is fair",
        ),
        Topic(
            "snowball",
            "snowball",
            "the starter's edge is {}",
            NOTABLE,
            most=CLEAR_EDGE,
            bad="Going out snowballs",
            good="Going out hardly snowballs",
            whether="Whether going out snowballs",
            about="Whoever ends a round starts the next; the edge is in the chance of ending that one too.",
        ),
        Topic(
            "minutes",
            "minutes",
            "a game lasts about {} minutes",
            NOTABLE + 0.5,
            *ANNOUNCED_MINUTES,
            about=f"That assumes {seconds.round} seconds to deal and score, {seconds.turn} for a turn, "
            f"{seconds.card} for a Power Card and {seconds.exchange} to settle it. "
            "A scenario can set its own.",
        ),
        Topic(
            "kingmaker",
            "kingmaker",
            "a beaten player picks the winner in {} of games",
            NOTABLE + 0.3,
            most=OFTEN,
        ),
        Topic(
            "decided_at", "decided", "the winner takes the lead for good {} of the way through", ROUTINE + 0.4
        ),
        Topic("lost_turns", "lost-turns", "cards take away about {} turns a game", ROUTINE + 0.3),
        Topic("pile_on", "pile-on", "one seat takes {} of a round's attacks", ROUTINE + 0.2),
    ]
    moot = {
        "first_seat_advantage": len(set(scenario.policies)) > 1,  # the seat is mixed up with its policy
        "early_leader_wins": scenario.rules.rounds_per_game == 1,
        "snowball": scenario.rules.rounds_per_game == 1,
        "pile_on": scenario.players == 2,
        "kingmaker": scenario.players == 2,
    }
    return [topic for topic in every if not moot.get(topic.key)]
