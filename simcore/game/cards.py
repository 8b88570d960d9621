"""The printed deck, as data. The 104 regular cards are fixed and have no row."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, auto

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
COLOURS = ("r", "g", "b", "y")
REGULAR_CARDS = 2 * len(RANKS) * len(COLOURS)


class Action(IntEnum):
    """What playing a card does. A card with several actions has that many modes."""

    TAKE_POINTS = 0
    TAKE_CARDS = auto()
    ANNIHILATE = auto()
    PROBE = auto()
    ABDUCT = auto()
    COLLECT = auto()
    PUG = auto()
    GROUP_POINTS = auto()
    INVADE = auto()
    AFFLICT = auto()
    ADDICT = auto()
    REAP = auto()
    LOBOTOMIZE = auto()
    GAS = auto()
    POSSESS = auto()
    SWAP_HANDS = auto()
    SWAP_SCORES = auto()
    FRENZY = auto()
    SKIP = auto()
    STEAL_TURN = auto()
    STEAL_JOKER = auto()
    LAST_CHANCE = auto()
    TERMINATE = auto()
    VOID = auto()
    ZOMBIFY = auto()
    MINUS = auto()
    TRUMP_MINUS = auto()
    CHICKEN = auto()
    DISCARD = auto()
    MUTATE = auto()
    REJUVENATE = auto()
    FUTURE_SHAFT = auto()
    TIME_WARP = auto()
    ESCAPE = auto()
    IMMUNITY = auto()
    CURE_DEATH = auto()
    CANCEL = auto()
    CANCEL_GAIN = auto()
    JOKING = auto()
    TRUMP = auto()
    NEGOTIATE = auto()
    REVERSE = auto()
    REVERSE_DOUBLE = auto()
    FATE = auto()
    FLIP = auto()
    SALT = auto()
    STEAL_MINUS = auto()
    STEAL_DISCARD = auto()


@dataclass(frozen=True)
class Card:
    """One kind of card. `numbers` holds what a scenario may change besides `copies` and `blank`."""

    name: str
    copies: int
    actions: tuple[Action, ...] = ()  # empty for Jokers and FaceEaters
    numbers: Mapping[str, int] = field(default_factory=dict)
    summary: str = ""  # a format string over `numbers`
    blank: bool = False  # stays in the deck, does nothing and counts nothing
    like: str | None = None  # for a new card, the printed card that it copies

    @property
    def is_power(self) -> bool:
        return bool(self.actions)

    @property
    def text(self) -> str:
        return "Blank: does nothing." if self.blank else self.summary.format(**self.numbers)


def _card(name: str, copies: int, actions: str, summary: str, **numbers: int) -> Card:
    return Card(name, copies, tuple(Action[word] for word in actions.upper().split()), numbers, summary)


_FACEEATER = "Counts {points} in hand; only a player who is down may discard it."
_TAKE_POINTS = "One opponent scores {points:+}."
_TAKE_CARDS = "An opponent draws {cards}; or you do, on your turn, once a round."
_MINUS = "You score {points:+}."
_GROUP = "Every opponent scores {points:+}."
_GROUP_AND_MINUS = "Every opponent scores {points:+} and you score {own_points:+}."
_AFFLICTION = "Affliction: {points:+} at each of the victim's turns."

# A kind's number is its place here. The Joker and the FaceEaters come first; new cards go last.
# fmt: off
PRINTED_CARDS = (
    _card("Joker", 8, "", "Stands for any card in a meld; counts {points} in hand.", points=50),
    _card("Single FaceEater", 2, "", _FACEEATER, points=100),
    _card("Double FaceEater", 2, "", _FACEEATER, points=200),
    _card("Triple FaceEater", 2, "", _FACEEATER, points=300),
    _card("Quadruple FaceEater", 2, "", _FACEEATER, points=400),
    _card("Addiction", 1, "addict", _AFFLICTION + " One turn is lost.", points=50),
    _card("Alien Abduction", 1, "abduct",
          "One opponent scores {points:+} and loses a turn. With Alien Probe: an Alien Invasion.",
          points=200),
    _card("Alien Probe", 1, "probe",
          "One opponent scores {points:+} per player at the table.", points=100),
    _card("Annihilator", 1, "annihilate",
          "One opponent scores {points:+}, or {points_if_down:+} once down.", points=500, points_if_down=250),
    _card("Body Snatcher", 1, "swap_hands", "You and an opponent exchange whole hands."),
    _card("Cancel", 3, "cancel", "Stops a plain penalty, a minus score, a discard card or a reversal."),
    _card("Collect All FaceEaters", 1, "collect",
          "One opponent gets everyone else's FaceEaters and {points:+} for each, or {points_if_none:+} "
          "if none moves.", points=100, points_if_none=250),
    _card("Conformity", 1, "group_points", _GROUP, points=300),
    _card("Cosmic Chicken", 1, "chicken",
          "You score {points:+} and draw {cards} a turn until you are down.", points=-500, cards=3),
    _card("Discard 5 Cards", 3, "discard",
          "Once down, on your turn, shed up to {cards} extra cards.", cards=5),
    _card("Environmental Disaster", 1, "group_points", _GROUP, points=200),
    _card("Escape", 1, "escape discard",
          "Your hand counts nothing when someone else ends the round; or shed {cards} cards.", cards=5),
    _card("Extinction", 1, "minus void", "You score {points:+}; or the game is void.", points=-250),
    _card("Feeding Frenzy", 1, "frenzy",
          "The other opponents may attack only your victim. At two players: You Must Be Joking."),
    _card("Future Shaft", 1, "future_shaft",
          "Keeps a card from your hand for a later round. In the last round: Time Warp."),
    _card("Grim Reaper", 1, "reap", _AFFLICTION + " Rejuvenator cures it too.", points=150),
    _card("Hand of Fate", 1, "fate", "Moves a numeric attack on you to a player that you choose."),
    _card("Immunity", 1, "immunity", "Ends your Afflictions and blocks new ones for the round."),
    _card("Last Chance", 1, "last_chance escape discard",
          "A player going out gets a dead card and loses all Power Cards; or Escape; or shed {cards} cards.",
          cards=5),
    _card("Lobotomizer", 1, "lobotomize",
          "Affliction: no attack, defence or minus score for the round."),
    _card("Minus 50 Points", 1, "minus", _MINUS, points=-50),
    _card("Minus 100 Points", 2, "minus", _MINUS, points=-100),
    _card("Minus 200 Points", 2, "minus", _MINUS, points=-200),
    _card("Multi-Escape", 1, "joking immunity negotiate escape discard",
          "You Must Be Joking, Immunity, Negotiator ({points:+}) or Escape (which may shed {cards} cards).",
          points=500, cards=5),
    _card("Multi-Shaft", 1, "take_points take_cards cancel_gain",
          "An opponent scores {points:+}; or someone draws {cards}; or stops a minus score or a discard "
          "card.", points=200, cards=5),
    _card("Multi-Steal", 1, "steal_minus steal_discard steal_joker steal_turn",
          "Any one of the four Steal cards."),
    _card("Mutation", 1, "mutate", "On your turn, one card that you lay counts as a rank higher or lower."),
    _card("Negotiator", 1, "negotiate",
          "Your attacker backs off, picks someone else, or scores {points:+}. At two players: You Must Be "
          "Joking.", points=500),
    _card("Nerve Gas", 1, "gas", "Affliction: one lost, defenceless turn per player at the table."),
    _card("Not a Chance", 1, "trump trump_minus",
          "Stops any Power Card or combination; or you score an untouchable {points:+}.", points=-500),
    _card("Parasite", 1, "afflict", _AFFLICTION, points=50),
    _card("Plague", 1, "afflict", _AFFLICTION, points=100),
    _card("Politician", 1, "group_points", _GROUP_AND_MINUS, points=200, own_points=-200),
    _card("Possession", 1, "possess", "See an opponent's hand; play, keep or discard one card of it."),
    _card("Pug of Doom", 1, "pug", "One opponent scores {points:+} and loses every other turn.", points=500),
    _card("Rejuvenator", 1, "rejuvenate cure_death",
          "Takes a spent Power Card back; or cures the Grim Reaper."),
    _card("Reverse Penalty", 4, "reverse", "Sends a regular penalty back to its sender."),
    _card("Reverse and Double Penalty", 1, "reverse_double",
          "Sends a regular penalty, times {factor}, to a player that you choose.", factor=2),
    _card("Reverse Polarity", 1, "flip",
          "Turns plus into minus, draw into discard, Pug into Chicken, Time Warp into Future Shaft, "
          "and each back."),
    _card("Salt in Your Wounds", 1, "salt",
          "Multiplies an opponent's point penalty by {factor}.", factor=3),
    _card("Skip the Turn", 1, "skip", "Any player loses a turn; or stops Steal the Turn."),
    _card("Soul-Snatcher", 1, "swap_scores", "You and an opponent exchange totals."),
    _card("Steal the Discard", 1, "steal_discard", "Takes a discard card as it is played."),
    _card("Steal the Joker", 1, "steal_joker", "Takes a Joker as it is announced."),
    _card("Steal the Minus Score", 1, "steal_minus", "Takes a minus score as it is claimed."),
    _card("Steal the Turn", 1, "steal_turn", "The turn becomes yours; or stops Skip the Turn."),
    _card("Take 5 Cards", 4, "take_cards", _TAKE_CARDS, cards=5),
    _card("Take 10 Cards", 1, "take_cards", _TAKE_CARDS, cards=10),
    _card("Take 50 Points", 1, "take_points", _TAKE_POINTS, points=50),
    _card("Take 100 Points", 2, "take_points", _TAKE_POINTS, points=100),
    _card("Take 200 Points", 2, "take_points", _TAKE_POINTS, points=200),
    _card("Televangelist", 1, "group_points", _GROUP_AND_MINUS, points=100, own_points=-300),
    _card("Terminator", 1, "terminate",
          "You go out now, with {points:+} more if nobody is down; each opponent scores all hands together.",
          points=-200),
    _card("Time Warp", 1, "time_warp", "Answers an earlier attack on you with a defence gained since."),
    _card("You Must Be Joking", 3, "joking",
          "Stops almost any Power Card; of a group attack, only your share."),
    _card("Zombification", 1, "zombify",
          "On your turn, lay any cards as up to three named melds of three, whatever the call."),
)
# fmt: on
