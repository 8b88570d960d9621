"""Between the engine's numbers and the table's words."""

from faceeater.simcore.game.cards import COLOURS, PRINTED_CARDS, RANKS, Action, Card
from faceeater.simcore.scenario.scenario import Scenario

FIRST_KIND = 64
NO_CARD = 0
NOBODY = -1

# The card that a mode is named after, where that is not the card played.
MODE_NAMES = {
    Action.JOKING: "You Must Be Joking",
    Action.IMMUNITY: "Immunity",
    Action.NEGOTIATE: "Negotiator",
    Action.ESCAPE: "Escape",
    Action.DISCARD: "Discard 5 Cards",
    Action.CANCEL_GAIN: "Cancel",
    Action.STEAL_MINUS: "Steal the Minus Score",
    Action.STEAL_DISCARD: "Steal the Discard",
    Action.STEAL_JOKER: "Steal the Joker",
    Action.STEAL_TURN: "Steal the Turn",
    Action.TIME_WARP: "Time Warp",
    Action.INVADE: "Alien Invasion",
    Action.TRUMP_MINUS: "points",
    Action.VOID: "void",
    Action.CURE_DEATH: "cure",
}
_OWN_MODE_NAMES = {
    ("Extinction", Action.MINUS): "points",
    ("Multi-Shaft", Action.TAKE_POINTS): "Take 200 Points",
    ("Multi-Shaft", Action.TAKE_CARDS): "Take 5 Cards",
}
_PRINTED = {card.name for card in PRINTED_CARDS}


def mode_name(card: Card, action: Action) -> str:
    """What `as` says in a log or a situation when the card is played for this action."""
    printed = card.name if card.name in _PRINTED else str(card.like)
    return _OWN_MODE_NAMES.get((printed, action)) or MODE_NAMES.get(action, printed)


def face_name(position: int, colour: int) -> str:
    return RANKS[position - 1] + COLOURS[colour]  # position 0, the low ace, wraps round to the ace


def card_names(scenario: Scenario) -> dict[int, str]:
    """Each card's name by its number in the engine."""
    regular = {code: face_name(*divmod(code, 4)) for code in range(4, 4 * (len(RANKS) + 1))}
    return regular | {code: card.name for code, card in enumerate(scenario.cards, FIRST_KIND)}
