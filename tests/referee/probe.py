"""The engine's meld planner on its own."""

from collections.abc import Sequence

from faceeater.simcore.engine._engine import Arbiter, Place, Rules
from faceeater.simcore.engine.compiling import compile_scenario
from faceeater.simcore.engine.events import Decoder, Event
from faceeater.simcore.engine.names import card_names
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.scenario.scenario import Scenario


def plan_melds(
    scenario: Scenario,
    hand: Sequence[str],
    table: Sequence[tuple[int, Sequence[str]]] = (),
    down: bool = False,
) -> list[Event]:
    """The `meld` and `lay_off` events that seat 1 would make with this hand.

    `table` lists melds of natural cards, lowest first, with their owners' seats. Seat 1 is down if it
    owns one, or if `down`.
    """
    codes = {name: code for code, name in card_names(scenario).items()}
    arbiter = Arbiter(Rules(compile_scenario(scenario)), told=True)
    arbiter.start(0, 1, 0, [0] * scenario.players, [[]] * scenario.players, False)
    decoder = Decoder(scenario, 1)
    for number, (owner, names) in enumerate(table):
        cards = [codes[name] for name in names]
        ranks, colours = zip(*(divmod(card, 4) for card in cards), strict=True)
        kind = (
            MeldKind.SET
            if len(set(ranks)) == 1
            else MeldKind.RUN
            if len(set(colours)) == 1
            else MeldKind.STRAIGHT
        )
        step = int(kind != MeldKind.SET)
        lowest = ranks[-1] - step * (len(cards) - 1)
        for card in cards:
            arbiter.put(card, Place.HAND, owner - 1)
        placements = [
            (card, number, lowest + step * index, 0 if index else len(cards), kind, colours[0], False)
            for index, card in enumerate(cards)
        ]
        if lowest < 0 or arbiter.preset(owner - 1, placements):
            raise InputError(f"{' '.join(names)} is not a legal meld here.")
        decoder.melds[number] = (kind.word, colours[0])
    for name in hand:
        arbiter.put(codes[name], Place.HAND, 0)
    arbiter.lay_as_planned(down)
    return [event for event in decoder.read(arbiter.events()) if event["event"] in ("meld", "lay_off")]
