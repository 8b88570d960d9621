"""Between the engine's numbers and the table's words."""

from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import COLOURS, RANKS, Card
from faceeater.simcore.game.limits import MAX_PLAYERS
from faceeater.simcore.game.rules import DEFAULT_RULINGS
from faceeater.simcore.scenario.game import Game

FIRST_KIND = 64
NO_CARD = 0
NOBODY = -1
FIRST_COMPOSED = 48  # the action of a card's first opening mode that is not native
FIRST_COMPOSED_ANSWER = 56


def mode_name(card: Card, action: int) -> str:
    """What `as` says in a log or a situation when the card is played for this action."""
    modes = card.modes_at(MAX_PLAYERS, DEFAULT_RULINGS)  # where it has all its own
    if action >= FIRST_COMPOSED:
        is_answer, place = divmod(action - FIRST_COMPOSED, FIRST_COMPOSED_ANSWER - FIRST_COMPOSED)
        name = [mode for mode in modes if mode.native is None and mode.is_answer == is_answer][
            place
        ].definition.name
    else:
        name = next(
            (mode.definition.name for mode in modes if mode.native == action), _STAND_INS.get(action, "")
        )
    return name or card.like or card.name


_STAND_INS: dict[int, str] = {Action.JOKING: "You Must Be Joking", Action.INVADE: "Alien Invasion"}


def face_name(position: int, colour: int) -> str:
    return RANKS[position - 1] + COLOURS[colour]  # position 0, the low ace, wraps round to the ace


def card_names(scenario: Game) -> dict[int, str]:
    """Each card's name by its number in the engine."""
    regular = {code: face_name(*divmod(code, 4)) for code in range(4, 4 * (len(RANKS) + 1))}
    return regular | {code: card.name for code, card in enumerate(scenario.cards, FIRST_KIND)}
