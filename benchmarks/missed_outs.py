"""How often a bot could have gone out, and its planner did not see the way.

    python benchmarks/missed_outs.py [--games 500] [--players 4] [--call "one set of three"]

Each turn of `balanced` in which cards are laid is tried again by the referee's exhaustive search.
Without `--call`, this plays the default call and every printed one.

A bot keeps the first opening that it finds, and tries further melds in at most 48 ways. The cap is the lesser
cause: without it, 0.19% (0.12 to 0.30) of 10,000 games ended otherwise under one run of four, and none under
the default call. A better planner would change the games that stored runs replay.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from referee.cards.deck import FACEEATERS, NOT_POWER
from referee.melding.at_once import Ways
from referee.melding.calls import read_call
from referee.melding.melds import Meld, meld_named
from referee.settings import Settings

import faceeater as fe
from faceeater.analysis.replay.hands import Hands
from faceeater.simcore.engine.events import Event
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.calls import DEFAULT_CALL, PRINTED_CALLS
from faceeater.simcore.stats.estimates import wilson

SEED = 1


def could_go_out(settings: Settings, seat: int, hand: Counter[str], melds: list[Meld]) -> bool:
    call = read_call(settings.calls[0], settings.players, settings.rulings)
    down = any(meld.owner == seat for meld in melds)
    spare = 1 - sum(hand[card] for card in FACEEATERS)
    hand = Counter({card: count for card, count in hand.items() if card in NOT_POWER - FACEEATERS})
    return Ways(seat, hand, call, settings.rulings).lay_all(melds, down, spare)


def chances(settings: Settings, events: list[Event]) -> Iterator[bool]:
    """For each laying that could have left at most one card, whether it did not."""
    hands, ace = Hands(), settings.rulings["ace"]
    melds: list[Meld] = []
    before, announced, disturbed = None, False, False
    for event in events:
        kind, seat = event["event"], event["seat"]
        if kind in ("meld", "lay_off"):
            before = before or (seat, Counter(hands.of(seat)), list(melds))
        elif before and kind != "score":
            if not disturbed and sum(card in NOT_POWER for card in hands.of(before[0])) <= 1:
                yield False
            elif not disturbed and could_go_out(settings, *before):
                yield True
            before, announced, disturbed = None, False, False
        hands.follow(event)
        if kind == "round":
            melds = []
        elif kind == "turn":
            announced = disturbed = False
        elif kind == "announce":
            announced = True
        elif kind == "play":  # the laying that was announced may no longer be the bot's plan
            disturbed |= announced
        elif kind == "meld":
            melds.append(meld_named(seat, event["kind"], event["faces"], ace))
        elif kind == "lay_off":
            melds[event["meld"] - 1] = melds[event["meld"] - 1].extended(event["end"], ace)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--call", action="append")
    options = parser.parse_args()
    print("| Call | Chances to go out | Missed | Games with a miss (95% interval) |\n|---|--:|--:|--:|")
    for call in options.call or (DEFAULT_CALL, *PRINTED_CALLS):
        scenario = fe.Scenario(players=options.players, calls=call)
        engine, settings = Engine(scenario), Settings(scenario.to_dict())
        games = [list(chances(settings, engine.events(SEED, game))) for game in range(options.games)]
        share = wilson(sum(map(any, games)), len(games))
        counts = f"{sum(map(len, games)):,} | {sum(map(sum, games)):,}"
        print(f"| {call} | {counts} | {share.value:.2%} ({share.low:.2%} to {share.high:.2%}) |", flush=True)


if __name__ == "__main__":
    main()
