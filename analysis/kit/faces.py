"""What each card of a scenario says, and how its deck differs from the printed one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from faceeater.simcore.game import actions
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import COLOURS, RANKS, REGULAR_COPIES, Card
from faceeater.simcore.game.language.expression import resolve
from faceeater.simcore.game.language.lowering import Mode
from faceeater.simcore.game.wording.answers import answers_text
from faceeater.simcore.reading.words import listed
from faceeater.simcore.scenario.scenario import Scenario

COLOUR_NAMES = {"r": "red", "g": "green", "b": "blue", "y": "yellow"}
RANK_POINTS = dict.fromkeys(RANKS, 5) | dict.fromkeys(("10", "J", "Q", "K"), 10) | {"A": 20}


class Kind(StrEnum):
    REGULAR = "regular"
    JOKER = "joker"
    FACEEATER = "faceeater"
    POWER = "power"


class Timing(StrEnum):
    """When a card is played, in the order in which a card lists them."""

    ANSWER = "in answer"
    OTHERS_TURN = "on another's turn"
    ENDING = "as a round ends"
    OWN_TURN = "on your turn"
    ANY_TIME = "at any time"
    MELD = "in a meld"
    NEVER = "never played"


_TIMINGS: dict[Action | None, Timing] = {
    Action.STEAL_TURN: Timing.OTHERS_TURN,
    Action.STEAL_JOKER: Timing.OTHERS_TURN,
    Action.LAST_CHANCE: Timing.ENDING,
    Action.ESCAPE: Timing.ENDING,
}
_TIMING_RULINGS = {Action.SWAP_SCORES: "soul_snatcher", Action.TERMINATE: "terminator_timing"}


@dataclass(frozen=True)
class Face:
    """One kind of card, as it is printed."""

    name: str  # its key in a scenario
    title: str
    kind: Kind
    copies: int
    timings: tuple[Timing, ...]
    in_hand: int | None  # None if it varies, as its text says
    text: str = ""
    answers: str = ""
    rank: str = ""
    colour: str = ""
    change: str = ""  # "new" or "changed", against the printed game

    @property
    def when(self) -> str:
        return listed(self.timings, "or").capitalize()


def fullest(scenario: Scenario) -> Scenario:
    """With as many copies of each card as any size of table needs."""
    most = {
        card.name: {"copies": max(card.sizes_by_copies)} for card in scenario.cards if card.copies_by_size
    }
    return scenario.changed({"cards": most}) if most else scenario


def faces_of(scenario: Scenario) -> list[Face]:
    """The whole deck: Power Cards, then Jokers and FaceEaters, then the regular cards."""
    scenario = fullest(scenario)
    printed = Scenario(players=scenario.players)
    originals = {card.name: card for card in printed.cards}
    faces = []
    for card in sorted((card for card in scenario.cards if card.copies), key=lambda card: not card.is_power):
        face = _face(card, scenario)
        if (original := originals.get(card.name)) is None:
            face = replace(face, change="new")
        elif _differs(face, _face(original, printed), card.definition != original.definition):
            face = replace(face, change="changed")
        faces.append(face)
    return [*faces, *_regular_faces()]


def exchange_for(faces: Sequence[Face], printed: Sequence[Face]) -> tuple[list[Face], list[Face]]:
    """The copies to add to the printed deck, and those to take out of it, to make this deck."""
    unchanged = {face.name: face.copies for face in faces if not face.change}
    kept = {face.name: min(face.copies, unchanged.get(face.name, 0)) for face in printed}

    def rest(deck: Sequence[Face]) -> list[Face]:
        left = (replace(face, copies=face.copies - kept.get(face.name, 0)) for face in deck)
        return [face for face in left if face.copies]

    return rest(faces), rest(printed)


def _face(card: Card, scenario: Scenario) -> Face:
    """The one place that asks a card for its words."""
    if card.is_power:
        kind = Kind.POWER
        modes = card.modes_at(scenario.players, scenario.rulings)
        found = {timing for mode in modes for timing in _timings(mode, scenario)}
    else:
        kind = Kind.JOKER if card.name == "Joker" else Kind.FACEEATER
        found = {Timing.MELD} if kind is Kind.JOKER and not card.blank else set()
    in_hand = _in_hand(card)
    timings = tuple(timing for timing in Timing if timing in found) or (Timing.NEVER,)
    text, answers = card.text, answers_text(card, scenario)
    return Face(card.name, card.title, kind, card.copies, timings, in_hand, text, answers)


def _in_hand(card: Card) -> int | None:
    if card.blank:
        return 0
    written = (card.definition.points_in_hand or 0) if card.is_power else "points"
    points = resolve(written, card.numbers)
    return points if isinstance(points, int) else None


def _timings(mode: Mode, scenario: Scenario) -> Iterator[Timing]:
    action = mode.moment if mode.native is None else mode.native
    ruling = scenario.rulings[_TIMING_RULINGS[action]] if action in _TIMING_RULINGS else None
    if mode.is_answer:
        yield Timing.ANSWER
        return
    if mode.native in actions.ANSWERS:  # it may open an exchange as well
        yield Timing.ANSWER
    if mode.own_turn or mode.before_draw or action in actions.ON_OWN_TURN or ruling == "own_turn":
        yield Timing.OWN_TURN
    else:
        yield _TIMINGS.get(action, Timing.ANY_TIME)


def _differs(face: Face, original: Face, is_redefined: bool) -> bool:
    """A card does not change because cards that answer it have joined or left the deck."""
    answers = face.answers if is_redefined else original.answers
    return replace(face, copies=original.copies, answers=answers) != original


def _regular_faces() -> Iterator[Face]:
    for colour in COLOURS:
        for rank in RANKS:
            title, points = f"{COLOUR_NAMES[colour].capitalize()} {rank}", RANK_POINTS[rank]
            yield Face(
                rank + colour,
                title,
                Kind.REGULAR,
                REGULAR_COPIES,
                (Timing.MELD,),
                points,
                rank=rank,
                colour=colour,
            )
