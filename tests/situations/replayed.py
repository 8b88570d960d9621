"""Writes the rounds of a told game as situations, the way a user would copy them from its story."""

from itertools import groupby

from faceeater.analysis.replay.hands import Hands

ENDS_A_TURN = ("skipped", "gassed", "lobotomized")


def situations(scenario, events, spelled):
    """For each round, a situation and the outcome that it should have; None for one that is cut short.

    A log cannot show the order of a reshuffled deck, or a meld that a stolen Joker broke up, and a
    situation cannot fix the cards that a house rule picks, so a round is followed until then.
    With `spelled`, the steps say what Jokers stand for and where cards are laid off.
    """
    table = {
        key: value
        for key, value in scenario.to_dict().items()
        if key in ("rules", "rulings", "cards", "house_rules")
    }
    scores, future = (
        list(scenario.rules.starting_scores) or [0] * scenario.players,
        [[] for _ in range(scenario.players)],
    )
    for number, told in groupby(events[:-1], key=lambda event: event["round"]):
        told = list(told)
        writer = _Writer(scenario, spelled)
        whole = all(writer.follow(event, told[index + 1 :]) for index, event in enumerate(told))
        position = {
            "round": number,
            "call": told[0]["call"],
            "turn": told[0]["seat"],
            "at_deal": True,
            "scores": scores,
            "future": [list(cards) for cards in future],
            "hands": [event["cards"] for event in told if event["event"] == "deal"],
            "deck": writer.deck,
        }
        scores = told[-1]["totals"]
        hands = [writer.hands.of(seat + 1) for seat in range(scenario.players)]
        yield table | position | {"steps": writer.steps}, (scores, hands) if whole else None
        _follow_future(future, told)


def _follow_future(future, events):
    for event in events:
        if event["event"] == "move" and event["to"] == "future":
            future[event["seat"] - 1].append(event["card"])
        for use in (event, *event.get("with", ())):
            if use.get("source") == "future" or use.get("event") == "recall":
                future[event["seat"] - 1].remove(use["card"])


class _Writer:
    def __init__(self, scenario, spelled):
        self.spelled, self.hands, self.steps, self.deck = spelled, Hands(), [], []
        self.cards = {card.name: card for card in scenario.cards}
        self.when, self.has_drawn, self.declared = "between_turns", None, False
        self.opened, self.exchange, self.numbers = {}, {}, {}  # step numbers, by exchange and by step
        self.previous = self.play = {"event": None, "as": None}

    def follow(self, event, later):
        """False once the round can be followed no further."""
        self.later = later
        by_a_rule = event["event"] == "move" and not event["cause"]
        if event["event"] == "exhausted" or by_a_rule or event.get("as") == "Steal the Joker":
            return False
        if write := getattr(self, event["event"], None) if event["event"] != "play" else self.opening:
            write(event, event["seat"])
        self.hands.follow(event)
        self.previous = event
        return True

    def add(self, seat, **step):
        self.steps.append({"seat": seat} | {key: value for key, value in step.items() if value})
        return len(self.steps)

    def round(self, event, seat):
        self.has_drawn = seat  # at the deal

    def shafting(self, event, seat):
        self.add(seat, shafting=True)

    def turn(self, event, seat):
        self.when = "after_draw" if seat == self.has_drawn else "before_draw"

    def draw(self, event, seat):
        self.when = "after_draw" if event["cause"] == "turn" else self.when
        if event["source"] == "deck":
            self.deck += event["cards"]
        else:
            self.add(seat, draw="discards")

    def recall(self, event, seat):
        self.add(seat, recall=event["card"])

    def announce(self, event, seat):
        self.declared = event["what"] == "out"
        if self.declared:
            junk = [card for card in self.hands.of(seat) if self.is_junk(card)]
            self.add(seat, discard=junk[0]) if junk else self.add(seat, end_turn=True)

    def is_junk(self, name):
        return name not in self.cards or not (self.cards[name].is_power or self.cards[name].blank)

    def meld(self, event, seat):
        text = " ".join(map(self.laid, event["cards"], event["faces"]))
        if event["zombie"] or self.spelled:
            face = event["faces"][0] if event["kind"] == "run" else event["faces"][0][:-1]
            text += f" as {event['kind']} {'of' if event['kind'] == 'set' else 'from'} {face}"
        if self.previous["event"] != "meld":
            self.add(seat, meld=True)
            self.steps[-1]["meld"] = []
        self.steps[-1]["meld"].append(text)

    def lay_off(self, event, seat):
        self.declared = False
        if self.spelled:
            self.add(seat, lay_off=self.laid(event["card"], event["face"]), onto=event["meld"])
        elif self.previous["event"] == "lay_off":  # written in another order than they were laid
            self.steps[-1]["lay_off"] = f"{event['card']} {self.steps[-1]['lay_off']}"
        else:
            self.add(seat, lay_off=event["card"])

    def laid(self, card, face):
        return f"{card} as {face[:-1]}" if self.spelled and card == "Joker" else card

    def discard(self, event, seat):
        if not self.declared or sum(map(self.is_junk, self.hands.of(seat))) > 1:
            self.add(seat, discard=event["card"])

    def turn_end(self, event, seat):
        following = next(e for e in self.later if e["event"] in ("play", "turn", "round_over", "announce"))
        seized = following.get("extra") or following["event"] == "round_over"
        kept_in = self.play["as"] == "Last Chance" and self.previous["event"] == "move"
        by_a_card = seized or kept_in or self.previous.get("status") in ENDS_A_TURN
        if self.previous["event"] != "discard" and not by_a_card:
            self.add(seat, end_turn=True)
        self.when, self.declared = "between_turns", False
        self.has_drawn = None if seat == self.has_drawn else self.has_drawn

    def round_over(self, event, seat):
        self.when = None

    def opening(self, event, seat):
        self.play = event
        together = [use["card"] for use in event["with"]] + [event["pick"]] * bool(event["pick"])
        to = event["undo"] and self.opened[event["undo"]["exchange"]]
        step = {"play": event["card"], "as": event["as"], "with": together, "on": event["on"], "to": to}
        self.opened[event["exchange"]] = self.add(seat, **step, when=self.when)
        self.numbers = {1: len(self.steps)}

    def answer(self, event, seat):
        step = {
            "answer": event["card"],
            "as": event["as"],
            "on": event["on"],
            "to": self.numbers[event["to"]],
        }
        parts = [use["card"] for use in (self.play, *self.play["with"]) if use["as"] != "Salt in Your Wounds"]
        if event["source"] == "revived":
            step |= {"answer": event["with"][0]["card"], "with": [event["card"]]}
        if len(parts) > 1 and self.play["as"] not in ("Alien Invasion", "Time Warp", "Future Shaft"):
            step["with"] = [*step.get("with", ()), parts[event["part"] - 1]]
        self.numbers[event["step"]] = self.add(seat, **step)

    def negotiate(self, event, seat):
        self.add(seat, negotiate=event["choice"], on=event["on"])

    def move(self, event, seat):
        if self.previous["event"] != "possess":
            if event["to"] != "power_pile" if self.play["as"] == "Last Chance" else seat:
                self.steps[self.numbers[1] - 1].setdefault("pick", []).append(event["card"])
        elif event["to"] != "hand":
            self.add(self.previous["seat"], discard=event["card"], **{"from": seat})
        elif self.is_junk(event["card"]):
            self.add(self.previous["seat"], take=event["card"])
