"""Small decks, and each Power Card play of their games with the state of the table at that moment."""

from collections import Counter
from dataclasses import dataclass

from faceeater.analysis.replay.hands import Hands
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.scenario.scenario import Scenario

SEED = 11


def table(cards=None, policy=None, **options):
    """A scenario whose seats all change `balanced` so. `cards` names its only Power Cards, with copies."""
    deck = {} if cards is None else {card.name: {"copies": 0} for card in PRINTED_CARDS if card.is_power}
    deck |= {
        name: edit if isinstance(edit, dict) else {"copies": edit} for name, edit in (cards or {}).items()
    }
    scenario = Scenario(cards=deck, **options)
    return scenario.changed({"policies": [scenario.policies[0].changed(policy or {})]})


def counts(scenario, games=1000, column="played"):
    """One column of the card table, by card name."""
    chunk = Engine(scenario).play(SEED, range(games))
    return dict(zip((card.name for card in scenario.cards), chunk.cards[column].tolist(), strict=True))


@dataclass(frozen=True)
class Moment:
    """An event, and the table just before it. Seats are keys."""

    event: dict
    seat: int
    round: int
    totals: dict
    hands: dict
    down: frozenset
    turn: int | None  # None before the first turn and between turns
    turns: Counter  # begun by each seat in this round
    closing: bool  # someone is going out, or the round is otherwise ending
    hit_by: dict  # who last played a card on each seat in this round

    def __getitem__(self, key):
        return self.event[key]

    @property
    def opponents(self):
        return [seat for seat in self.totals if seat != self.seat]

    @property
    def behind(self):
        """Points behind the best opponent; negative in the lead."""
        return self.totals[self.seat] - min(self.totals[seat] for seat in self.opponents)


def moments(scenario, kinds=("play",), games=30):
    """The events of these kinds. There must be some, or whatever is said of all of them would hold."""
    engine = Engine(scenario)
    found = [each for game in range(games) for each in _follow(scenario, engine.events(SEED, game), kinds)]
    assert len(found) >= 5
    return found


def _follow(scenario, events, kinds):
    seats = range(1, scenario.players + 1)
    totals, hands = dict.fromkeys(seats, 0), Hands([[] for _ in seats])
    down, turn, turns, closing, hit_by = frozenset(), None, Counter(), False, {}
    for event in events:
        kind, seat = event["event"], event["seat"]
        if kind in kinds:
            held = {each: hands.of(each) for each in seats}
            yield Moment(event, seat, event["round"], totals, held, down, turn, turns, closing, hit_by)
        hands.follow(event)
        if kind == "round":
            down, turn, turns, closing, hit_by = frozenset(), None, Counter(), False, {}
        elif kind == "turn":
            turn, turns, closing = seat, turns + Counter([seat]), False
        elif kind == "turn_end":
            turn, closing = None, False
        elif kind == "set_down":
            down |= {seat}
        elif kind == "score":
            totals = totals | {seat: event["total"]}
        elif kind == "round_over" or (kind == "announce" and event["what"] in ("out", "stall")):
            closing = True
        elif kind == "play" and event["on"] not in (None, seat):
            hit_by = hit_by | {event["on"]: seat}
