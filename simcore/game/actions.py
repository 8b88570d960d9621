"""What the printed cards do, what each action is like, and the defence table: which answers reach it."""

from enum import IntFlag, auto

from faceeater.simcore.game.numbered import Numbered


class Trait(IntFlag):
    """Of an action or a verb. A pending effect starts with those of its action."""

    HOSTILE = auto()  # an attack
    TARGETED = auto()  # played on a chosen seat
    GROUP = auto()  # falls on every opponent
    WHOLE_TABLE = auto()  # every opponent may answer it
    CANCELLABLE = auto()
    REVERSIBLE = auto()  # a regular penalty
    MOVABLE = auto()  # by Hand of Fate
    SALTABLE = auto()
    FLIPPABLE = auto()
    COMBINES = auto()
    AFFLICTION = auto()
    NEGOTIABLE = auto()
    NO_JOKE = auto()  # You Must Be Joking has no effect
    WARPABLE = auto()  # Time Warp can undo it
    LINGERS = auto()  # remembered even if Time Warp cannot undo it
    OF_THE_MOMENT = auto()  # its victim is whoever has the turn
    DELAYS = auto()  # keeps the player in turn from going out
    OWN_TURN_CARD = auto()
    OPENS = auto()  # may open an exchange
    STOPS = auto()  # an answer that stops a step
    CHANGES = auto()  # an answer that alters pending effects
    WHILE_GASSED = auto()
    WHILE_LOBOTOMIZED = auto()

    # Pending effects gain these as an exchange goes on.
    SALTED = auto()
    REDIRECTED = auto()
    FLIPPED = auto()
    SEALED = auto()  # by Hand of Fate
    COMBINED = auto()
    FROM_FUTURE = auto()
    TIED = auto()  # stopped along with any other effect of its card

    BY_RULE = auto()  # the effect of a house rule, or of a card in play


T = Trait
_ATTACK = T.OPENS | T.HOSTILE
_AIMED = _ATTACK | T.TARGETED | T.NEGOTIABLE
_POINTS = T.SALTABLE | T.FLIPPABLE | T.WARPABLE
_REGULAR = T.CANCELLABLE | T.REVERSIBLE | T.MOVABLE | T.COMBINES
_LASTING = _AIMED | T.AFFLICTION | T.WARPABLE


class Action(Numbered):
    """What playing a card does, with its traits. A card with several actions has that many modes.

    Stored weights know an action by its place here.
    """

    TAKE_POINTS = _AIMED | _POINTS | _REGULAR
    TAKE_CARDS = _AIMED | _REGULAR | T.FLIPPABLE | T.DELAYS
    ANNIHILATE = _AIMED | _POINTS | T.COMBINES | T.CANCELLABLE
    PROBE = _AIMED | _POINTS | T.COMBINES
    ABDUCT = _AIMED | _POINTS | T.COMBINES | T.MOVABLE | T.DELAYS
    COLLECT = _ATTACK | T.TARGETED | T.SALTABLE | T.FLIPPABLE | T.COMBINES | T.MOVABLE
    PUG = _ATTACK | T.TARGETED | _POINTS | T.NO_JOKE
    GROUP_POINTS = _ATTACK | T.GROUP | _POINTS | T.CANCELLABLE
    INVADE = _ATTACK | T.GROUP | T.NO_JOKE | T.WARPABLE
    AFFLICT = _LASTING
    ADDICT = _LASTING | T.DELAYS
    REAP = _LASTING
    LOBOTOMIZE = _LASTING | T.DELAYS
    GAS = _LASTING | T.DELAYS
    POSSESS = _AIMED | T.AFFLICTION
    SWAP_HANDS = _AIMED | T.DELAYS
    SWAP_SCORES = _AIMED | T.WARPABLE
    FRENZY = _AIMED | T.WARPABLE
    SKIP = _AIMED | T.WARPABLE | T.DELAYS | T.STOPS
    STEAL_TURN = _AIMED | T.OF_THE_MOMENT | T.DELAYS | T.STOPS
    STEAL_JOKER = _AIMED | T.OF_THE_MOMENT
    LAST_CHANCE = _AIMED | T.OF_THE_MOMENT | T.DELAYS
    TERMINATE = _ATTACK | T.WHOLE_TABLE
    VOID = _ATTACK | T.WHOLE_TABLE
    ZOMBIFY = _ATTACK | T.WHOLE_TABLE | T.AFFLICTION | T.OWN_TURN_CARD
    MINUS = T.OPENS | T.CANCELLABLE | T.FLIPPABLE | T.WHILE_GASSED
    TRUMP_MINUS = T.OPENS | T.NO_JOKE | T.WHILE_GASSED
    CHICKEN = T.OPENS | T.NO_JOKE | T.FLIPPABLE | T.WHILE_GASSED
    DISCARD = T.OPENS | T.CANCELLABLE | T.FLIPPABLE | T.OWN_TURN_CARD | T.WHILE_LOBOTOMIZED
    MUTATE = T.OPENS | T.OWN_TURN_CARD | T.WHILE_LOBOTOMIZED
    REJUVENATE = T.OPENS | T.WHILE_LOBOTOMIZED
    FUTURE_SHAFT = T.OPENS | T.FLIPPABLE | T.WHILE_LOBOTOMIZED
    TIME_WARP = T.OPENS | T.FLIPPABLE
    ESCAPE = T.OPENS | T.NO_JOKE
    IMMUNITY = T.OPENS | T.STOPS | T.WHILE_GASSED | T.WHILE_LOBOTOMIZED
    CURE_DEATH = T.OPENS | T.STOPS
    CANCEL = T.STOPS
    CANCEL_GAIN = T.STOPS
    JOKING = T.STOPS
    TRUMP = T.STOPS
    NEGOTIATE = T.CHANGES
    REVERSE = T.CHANGES
    REVERSE_DOUBLE = T.CHANGES | T.TARGETED
    FATE = T.CHANGES | T.TARGETED
    FLIP = T.CHANGES
    SALT = T.CHANGES | T.HOSTILE
    STEAL_MINUS = T.CHANGES | T.HOSTILE
    STEAL_DISCARD = T.CHANGES | T.HOSTILE


A = Action


def having(traits: Trait) -> frozenset[Action]:
    """The actions with any of these traits."""
    return frozenset(action for action in Action if action.row & traits)


ANSWERS = having(T.STOPS | T.CHANGES)
ONLY_ANSWERS = ANSWERS - having(T.OPENS)
TARGETED = having(T.TARGETED)
ON_OWN_TURN = having(T.OWN_TURN_CARD)
ON_ANOTHERS_TURN = having(T.OF_THE_MOMENT) | {A.ESCAPE}
WITH_A_MOMENT = ONLY_ANSWERS | ON_ANOTHERS_TURN | {A.DISCARD, A.SWAP_SCORES, A.TERMINATE}  # or a ruling on it
AGAINST_GAINS = {A.CANCEL_GAIN, A.STEAL_MINUS, A.STEAL_DISCARD}  # answers, but never to an attack
# All that You Must Be Joking stops under the ruling `special_attacks`.
SPECIAL = having(T.HOSTILE) - having(T.REVERSIBLE) | {A.FATE, A.NEGOTIATE, A.JOKING}

# What each answer reaches, the most particular first. Where a trait decides, the engine asks it of the
# pending effect, which may have lost or gained it.
_STEALS = {A.STEAL_MINUS, A.STEAL_DISCARD}
DEFENCES = {
    A.CANCEL: having(T.CANCELLABLE) | _STEALS | {A.REVERSE, A.REVERSE_DOUBLE, A.FLIP, A.SALT},
    A.CANCEL_GAIN: {A.MINUS, A.DISCARD} | _STEALS,
    A.REVERSE: having(T.REVERSIBLE),
    A.REVERSE_DOUBLE: having(T.REVERSIBLE),
    A.FATE: having(T.MOVABLE),
    A.FLIP: having(T.FLIPPABLE),
    A.SALT: having(T.SALTABLE),
    A.STEAL_MINUS: {A.MINUS},
    A.STEAL_DISCARD: {A.DISCARD},
    A.IMMUNITY: having(T.AFFLICTION),
    A.CURE_DEATH: {A.REAP},
    A.SKIP: {A.STEAL_TURN},
    A.STEAL_TURN: {A.SKIP, A.STEAL_TURN},
    A.NEGOTIATE: having(T.NEGOTIABLE),
    A.JOKING: set(Action) - having(T.NO_JOKE) - {A.TRUMP},
    A.TRUMP: set(Action),
}
