"""Turns the engine's raw log into the events that analysis/describe/glossaries/events.toml lists."""

from collections.abc import Iterable, Sequence
from typing import Any

from faceeater.simcore.engine._engine import Happening, Phase, Place, Reply, Status
from faceeater.simcore.engine.names import FIRST_KIND, NO_CARD, card_names, face_name, mode_name
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.cards import RANKS
from faceeater.simcore.game.language.words import Move, Spot, When
from faceeater.simcore.measures.games import ENDINGS, SOURCES
from faceeater.simcore.scenario.game import Game

Event = dict[str, Any]
RawEvent = tuple[int, int, int, int, int, int, int]

_ANNOUNCED: dict[int, str] = {
    Phase.JOKER_SHOWN: "joker",
    Phase.SETTING_DOWN: "set_down",
    Phase.GOING_OUT: "out",
    Phase.STALLING: "stall",
}
_CARD_SOURCES: dict[int, str] = {Place.HAND: "hand", Place.FUTURE: "future", Place.POWER_PILE: "revived"}
_DRAW_CAUSES = {NO_CARD: "turn", 1: "house_rule"}  # otherwise the card
# Making an enum of each number would take most of the time.
_PLACES = {place.value: place.name.lower() for place in Place}
_STATUSES = {status.value: status.name.removeprefix("IS_").lower() for status in Status}


def decode_game(scenario: Game, raw: Iterable[RawEvent]) -> list[Event]:
    decoder = Decoder(scenario)
    events = decoder.read(raw)
    totals = decoder.totals
    winners = [seat for seat, total in enumerate(totals, 1) if total == min(totals) and not decoder.void]
    outcome = "void" if decoder.void else "won" if len(winners) == 1 else "tied"
    decoder.add("game_end", -1, outcome=outcome, winners=winners, totals=totals)
    return events


def _seat(index: int) -> int | None:
    return index + 1 if index >= 0 else None


class Decoder:
    """Has one method per raw event, named after it. Several raw events may make one event."""

    def __init__(self, scenario: Game, round_number: int = 0, totals: Sequence[int] = ()) -> None:
        self.scenario = scenario
        self.names: dict[int, str] = card_names(scenario)
        self.round = round_number
        self.totals = list(totals or scenario.rules.starting_scores or [0] * scenario.players)
        self.void = False
        self.events: list[Event] = []
        self.melds: dict[int, tuple[str, int]] = {}  # kind and colour, by number
        self.cards_to_come = 0  # of the meld being told
        self.steps = 0
        self.step: Event = {}  # the latest play or answer
        self.early_rolls: list[Event] = []  # of an answer that has yet to be told
        self.invading = False
        self.last_draw: tuple[int, int, str] | None = None  # its seat, source and cause
        self.mode_names: dict[tuple[int, int], str] = {}  # by card and action

    def read(self, raw: Iterable[RawEvent]) -> list[Event]:
        for what, seat, card, first, second, third, fourth in raw:
            _READERS[what](self, seat, card, first, second, third, fourth)
        return self.events

    def add(self, event: str, seat: int, **details: Any) -> None:
        self.events.append({"round": self.round, "event": event, "seat": _seat(seat), **details})

    def round_began(self, seat: int, _card: int, call: int, *_: int) -> None:
        self.round += 1
        self.melds = {}
        self.add("round", seat, call=self.scenario.calls[call].text)
        self.hands: list[list[str]] = [[] for _ in self.totals]
        for index, hand in enumerate(self.hands):
            self.add("deal", index, cards=hand)

    def card_dealt(self, seat: int, card: int, *_: int) -> None:
        self.hands[seat].append(self.names[card])

    def turn_began(self, seat: int, _card: int, extra: int, *_: int) -> None:
        self.add("turn", seat, extra=bool(extra))

    def turn_lost(self, seat: int, _card: int, cause: int, *_: int) -> None:
        self.add("turn_lost", seat, cause=Action(cause).name.lower())

    def shafted(self, seat: int, *_: int) -> None:
        self.add("shafting", seat)

    def card_drawn(self, seat: int, card: int, place: int, cause: int, *_: int) -> None:
        draw = (seat, place, _DRAW_CAUSES.get(cause, "card"))
        if draw != self.last_draw or self.events[-1]["event"] != "draw":
            self.last_draw = draw
            self.add("draw", seat, cards=[], source=_PLACES[place], cause=draw[-1])
        self.events[-1]["cards"].append(self.names[card])

    def exhausted(self, seat: int, *_: int) -> None:
        self.add("exhausted", seat)

    def reshuffled(self, seat: int, _card: int, size: int, *_: int) -> None:
        self.add("reshuffle", seat, size=size)

    def recalled(self, seat: int, card: int, *_: int) -> None:
        self.add("recall", seat, card=self.names[card])

    def announced(self, seat: int, _card: int, phase: int, *_: int) -> None:
        self.add("announce", seat, what=_ANNOUNCED[phase])

    def set_down(self, seat: int, *_: int) -> None:
        self.add("set_down", seat)

    def meld_opened(self, seat: int, meld: int, kind: int, colour: int, size: int, zombie: int) -> None:
        word = MeldKind(kind).word
        self.melds[meld] = (word, colour)
        self.cards_to_come = size
        self.add("meld", seat, meld=meld + 1, kind=word, cards=[], faces=[], zombie=bool(zombie))

    def card_laid(self, seat: int, card: int, meld: int, position: int, is_low: int, *_: int) -> None:
        kind, colour = self.melds[meld]
        face = face_name(position, card % 4 if kind != "run" and card < FIRST_KIND else colour)
        if self.cards_to_come:
            self.cards_to_come -= 1
            self.events[-1]["cards"].append(self.names[card])
            self.events[-1]["faces"].append(face)
        else:
            end = None if kind == "set" else "low" if is_low else "high"
            self.add("lay_off", seat, meld=meld + 1, card=self.names[card], face=face, end=end)

    def discarded(self, seat: int, card: int, *_: int) -> None:
        self.add("discard", seat, card=self.names[card])

    def turn_ended(self, seat: int, *_: int) -> None:
        self.add("turn_end", seat)

    def round_over(self, seat: int, _card: int, ending: int, *_: int) -> None:
        self.void = ENDINGS[ending] == "extinction"
        self.add("round_over", seat, ending=ENDINGS[ending])

    def round_ended(self, seat: int, *_: int) -> None:
        self.add("round_end", seat, totals=list(self.totals))

    def played(self, seat: int, pick: int, action: int, on: int, exchange: int, *_: int) -> None:
        self.steps, self.invading = 1, action == Action.INVADE
        self.add("play", seat, exchange=exchange, step=1, on=_seat(on), pick=self.names.get(pick), undo=None)
        self.step = self.events[-1]
        self.step["with"] = []

    def undoing(self, _seat: int, card: int, exchange: int, part: int, *_: int) -> None:
        self.step["undo"] = {"exchange": exchange, "card": self.names[card], "part": part}

    def answered(self, seat: int, _card: int, to: int, on: int, part: int, victim: int) -> None:
        self.steps += 1
        on = victim if on < 0 else on
        self.add("answer", seat, step=self.steps, to=to + 1, on=_seat(on), part=part + 1)
        self.step = self.events[-1]

    def named(self, _seat: int, card: int, rank: int, *_: int) -> None:
        if rank:
            self.step["rank"] = RANKS[rank - 1]
        if card:
            self.step["named"] = self.names[card]

    def card_used(self, _seat: int, card: int, action: int, place: int, *_: int) -> None:
        self.events += self.early_rolls
        self.early_rolls = []
        event, row = self.step, self.scenario.cards[card - FIRST_KIND]
        if (card, action) not in self.mode_names:
            self.mode_names[card, action] = mode_name(row, action)
        use = {"card": row.name, "as": self.mode_names[card, action], "source": _CARD_SOURCES[place]}
        if "card" not in event:
            event.update(use)
            if event["event"] == "play" and self.invading:
                event["as"] = mode_name(row, Action.INVADE)
        else:
            event.setdefault("with", []).append(use)

    def replied(self, seat: int, _card: int, reply: int, on: int, *_: int) -> None:
        self.add("negotiate", seat, choice=Reply(reply).name.lower(), on=_seat(on))

    def resolved(self, seat: int, *_: int) -> None:
        self.add("resolve", seat, stopped=[])

    def step_stopped(self, _seat: int, _card: int, step: int, *_: int) -> None:
        self.events[-1]["stopped"].append(step + 1)

    def scored(self, seat: int, card: int, points: int, source: int, total: int, *_: int) -> None:
        self.totals[seat] = total
        self.add("score", seat, points=points, source=SOURCES[source], card=self.names.get(card), total=total)

    def moved(self, seat: int, card: int, place: int, to_seat: int, cause: int, *_: int) -> None:
        to = _PLACES[place]
        self.add(
            "move", seat, card=self.names[card], to=to, to_seat=_seat(to_seat), cause=self.names.get(cause)
        )

    def hands_swapped(self, seat: int, _card: int, other: int, *_: int) -> None:
        self.add("swap_hands", seat, on=_seat(other))

    def hand_seen(self, seat: int, card: int, other: int, is_peek: int, *_: int) -> None:
        if is_peek:
            self.add("peek", seat, on=_seat(other), card=self.names.get(card))
        else:
            self.add("possess", seat, on=_seat(other))

    def status(self, seat: int, card: int, status: int, *_: int) -> None:
        self.add("status", seat, status=_STATUSES[status], card=self.names.get(card))

    def house_rule(self, seat: int, _card: int, index: int, *_: int) -> None:
        self.add("house_rule", seat, rule=self.scenario.house_rules[index].name)

    def rule_in_play(self, seat: int, card: int, holder: int, when: int, *_: int) -> None:
        self.add("in_play", seat, card=self.names[card], holder=_seat(holder), when=When(when).word)

    def rolled(self, seat: int, card: int, sides: int, value: int, is_early: int, *_: int) -> None:
        self.add("roll", seat, sides=sides, value=value, card=self.names.get(card))
        if is_early:
            self.early_rolls.append(self.events.pop())

    def turned_up(self, seat: int, card: int, turned: int, is_early: int, *_: int) -> None:
        self.add("turn_up", seat, turned=self.names[turned], card=self.names.get(card))
        if is_early:
            self.early_rolls.append(self.events.pop())

    def dug(self, seat: int, card: int, place: int, shared: int, *_: int) -> None:
        self.add("dig", seat, source=_PLACES[place], cards=[], card=self.names.get(card))
        if shared:
            self.events[-1]["shared"] = True

    def put_back(self, seat: int, _card: int, place: int, *_: int) -> None:
        self.add("put_back", seat, cards=[], to=_PLACES[place])

    def shuffled(self, seat: int, card: int, *_: int) -> None:
        self.add("shuffle", seat, card=self.names.get(card))

    def chose(self, seat: int, card: int, agreed: int, *_: int) -> None:
        self.add("choice", seat, agreed=bool(agreed), card=self.names.get(card))

    def forbade(self, seat: int, card: int, move: int, allow: int, turns: int, *_: int) -> None:
        lasts = None if turns < 0 else turns
        self.add("forbid", seat, move=Move(move).word, allow=allow, turns=lasts, card=self.names.get(card))

    def parried(self, seat: int, card: int, stops: int, millionths: int, on: int, add: int) -> None:
        changes = {"stops": bool(stops), "percent": millionths // 10_000, "add": add, "on": _seat(on)}
        self.add("parry", seat, **changes, card=self.names.get(card))

    def meld_taken(self, seat: int, card: int, meld: int, whole: int, into: int, to_seat: int) -> None:
        where = {"into": Spot(into).word, "to_seat": _seat(to_seat)}
        self.add(
            "take_meld", seat, meld=meld + 1, cards=[], whole=bool(whole), **where, card=self.names.get(card)
        )

    def card_seen(self, _seat: int, card: int, *_: int) -> None:
        self.events[-1]["cards"].append(self.names[card])

    card_chosen = card_seen

    def placed(self, seat: int, card: int, from_seat: int, cause: int, drawn: int, stays: int) -> None:
        self.add(
            "place", seat, card=self.names[card], from_seat=_seat(from_seat), cause=self.names.get(cause)
        )
        if drawn or stays:
            self.events[-1]["drawn" if drawn else "stays"] = True

    def removed(self, seat: int, card: int, cause: int, place: int, *_: int) -> None:
        self.add("remove", seat, card=self.names[card], cause=self.names.get(cause))
        if place != Place.POWER_PILE:
            self.events[-1]["into"] = _PLACES[place]

    def direction_changed(self, seat: int, card: int, anticlockwise: int, *_: int) -> None:
        self.add("direction", seat, clockwise=not anticlockwise, card=self.names.get(card))


_READERS = {happening.value: getattr(Decoder, happening.name.lower()) for happening in Happening}
