"""Everything that a policy file may set. The defaults are the `balanced` preset."""

from dataclasses import dataclass

# When a card leaves the hand, from eager to patient. Whatever is still held and of any use is
# played when the round is about to end, unless its timing is "never".
TIMINGS = ("at_once", "own_turn", "down", "threat", "last_round", "last_moment", "never")


@dataclass(frozen=True)
class Setting:
    """One dotted key of a policy file: a choice among words, or a number within bounds."""

    key: str
    default: str | int | float
    meaning: str
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] = (0, 1_000_000)
    tune: tuple[float, float] | None = None  # the range worth searching, for a number


# fmt: off
SETTINGS = (
    Setting("style", "planned", "Follow the settings below, pick any legal play, or play no Power Card.",
            ("planned", "random", "never")),
    Setting("error_rate", 0.0, "Share of decisions that are slips: a missed or random play, a random "
            "discard.", bounds=(0, 1)),
    Setting("attack.target", "leader", "Whom to attack; `likely_winner` also weighs hands and Afflictions.",
            ("leader", "next", "nearest_out", "revenge", "random", "likely_winner")),
    Setting("attack.points", "own_turn", "When to play point attacks.", TIMINGS),
    Setting("attack.afflictions", "at_once", "When to play Afflictions and the Pug of Doom.", TIMINGS),
    Setting("attack.delays", "last_moment", "When to play cards that cost an opponent cards or turns.",
            TIMINGS),
    Setting("attack.threat_cards", 4, "An opponent who is down with this many cards or fewer is a threat.",
            bounds=(0, 100), tune=(0, 12)),
    Setting("attack.stop_out", 0, "Stop someone going out only if it would cost you this many points "
            "on them.", tune=(0, 1200)),
    Setting("defence.min_cost", 100, "What an answer must be worth, in points, to spend a card on it.",
            tune=(0, 500)),
    Setting("defence.joking_cost", 200, "The same for You Must Be Joking and Multi-Escape.",
            tune=(0, 1200)),
    Setting("defence.trump_cost", 500, "The same for Not a Chance.", tune=(0, 2000)),
    Setting("defence.spite", 50, "A point on the leading opponent is worth this percentage of one of "
            "your own; on another opponent, half that.", bounds=(0, 1000), tune=(0, 150)),
    Setting("defence.card_price", 30, "What one more card is worth, when a Take Cards is fought over.",
            bounds=(0, 10_000), tune=(0, 120)),
    Setting("minus.when", "own_turn", "When to cash minus cards.", TIMINGS),
    Setting("minus.trump", "last_moment", "When to cash Not a Chance.", TIMINGS),
    Setting("combinations.wait_turns", 2, "Own turns for which half an Alien Invasion waits for the other.",
            bounds=(0, 100), tune=(0, 12)),
    Setting("combinations.salt_points", 200, "The least penalty worth Salt before the round's last moment.",
            tune=(0, 700)),
    Setting("melds.set_down_turn", 1, "The first own turn on which to set down, if nobody else has.",
            bounds=(1, 100), tune=(1, 5)),
    Setting("melds.go_out", "at_once", "Go out when able, or in the last round wait some turns while "
            "behind.", ("at_once", "when_ahead")),
    Setting("melds.patience", 5, "How many turns to wait under `when_ahead`.", bounds=(0, 100), tune=(0, 20)),
    Setting("melds.take_cards", 10, "Play a Take Cards of up to this size on oneself.",
            bounds=(0, 100), tune=(0, 14)),
    Setting("melds.take_when", "stuck", "When: to be first down, whenever the call is not met, until down, "
            "or unless nearly out.", ("race", "stuck", "until_down", "always")),
    Setting("calls.choose", "random", "Which call to pick from the menu; `by_standing` picks the easiest "
            "when leading and the hardest otherwise.",
            ("random", "first", "easiest", "hardest", "by_standing")),
    Setting("soul_snatcher.when", "last_moment", "When to swap totals.", TIMINGS),
    Setting("soul_snatcher.min_gain", 1, "The least gap to the leader worth a swap.", tune=(0, 1000)),
    Setting("terminator.when", "threat", "When to end the round with Terminator.", TIMINGS),
    Setting("terminator.min_pool", 1500, "Play it sooner once the hands seem worth this much.",
            tune=(0, 3000)),
    Setting("body_snatcher.min_gain", 200, "The least expected gain worth a swap of hands.",
            tune=(0, 1200)),
    Setting("extinction.void_behind", 1000, "Void the game when this far behind as the last round ends.",
            tune=(0, 4000)),
    Setting("search.rollouts", 0, "Play-outs per option at each Power Card decision; 0 for no look-ahead.",
            bounds=(0, 10_000)),
)
# fmt: on
