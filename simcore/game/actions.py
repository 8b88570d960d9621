"""What the printed cards do, by the engine's names, and how each is played."""

from enum import IntEnum, auto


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


def _actions(names: str) -> frozenset[Action]:
    return frozenset(Action[name] for name in names.upper().split())


ONLY_ANSWERS = frozenset(action for action in Action if action >= Action.CANCEL)
ANSWERS = ONLY_ANSWERS | _actions("skip steal_turn immunity cure_death")
ON_OWN_TURN = _actions("discard mutate zombify")
ON_ANOTHERS_TURN = _actions("steal_turn steal_joker last_chance escape")
WITH_A_MOMENT = (
    ONLY_ANSWERS | ON_ANOTHERS_TURN | _actions("discard swap_scores terminate")
)  # or a ruling on it
AGAINST_GAINS = _actions("cancel_gain steal_minus steal_discard")  # answers, but never to an attack
TARGETED = _actions(
    "take_points take_cards annihilate probe abduct collect pug afflict addict reap lobotomize gas possess "
    "swap_hands swap_scores frenzy skip steal_turn steal_joker last_chance reverse_double fate"
)
