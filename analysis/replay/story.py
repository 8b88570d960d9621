"""Tells an event log in words."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from faceeater.analysis.replay.hands import Hands, in_order
from faceeater.simcore.engine.events import Event
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.card_names import with_titles
from faceeater.simcore.game.cards import PRINTED_CARDS, Card
from faceeater.simcore.game.language.words import Move
from faceeater.simcore.game.printed import PRINTED
from faceeater.simcore.game.wording.phrases import counted

_LOST_TO = {"gas": "Nerve Gas", "pug": "Pug of Doom", "skip": "a skip"}
_ANNOUNCEMENTS = {
    "joker": "{who} announces a Joker.",
    "set_down": "{who} is about to set down.",
    "out": "{who} declares out.",
    "stall": "The round is about to stall.",
}
_ENDINGS = {
    "went_out": "{who} goes out.",
    "terminator": "{who} ends the round with Terminator.",
    "shafting": "The shafting ends the round.",
    "stalled": "The round stalls: nobody goes out.",
    "extinction": "{who} voids the game with Extinction.",
}
_STATUSES = {
    "afflicted": "is afflicted by {card}",
    "skipped": "is skipped by {card}",
    "gassed": "is gassed",
    "lobotomized": "is lobotomized",
    "pugged": "will lose every other turn",
    "chicken": "is under the Cosmic Chicken, and draws more until down",
    "frenzied": "is the victim of a Feeding Frenzy",
    "immune": "is immune for the round",
    "cured": "is cured",
    "escaped": "escapes: their hand counts nothing",
    "mutating": "may mutate one card this turn",
    "zombifying": "may lay zombie melds this turn",
    "shielded": "is shielded from attack",
    "undone": "is rid of that attack",
}
_MODES = {"points": " for points", "void": " to void the game", "cure": " as a cure"}
_SOURCES = {"future": " from the future", "revived": " (revived by Rejuvenator)"}
_REPLIES = {
    "withdraw": "{who} withdraws the attack.",
    "insist": "{who} insists on the attack.",
    "switch": "{who} turns the attack on seat {on}.",
}
_PLACES = {
    "discards": "the discards",
    "power_pile": "the Power pile",
    "future": "the future",
    "deck": "the deck",
    "deck_top": "the top of the deck",
    "deck_bottom": "the bottom of the deck",
    "hand": "their hand",
}
_REDIRECTIONS = ("Reverse Penalty", "Reverse and Double Penalty", "Hand of Fate")
_TAKE_ONE_CARD = ("Cancel", "Reverse Penalty", "Steal the Minus Score", "Steal the Discard")
_STOPPERS = ("Cancel", "You Must Be Joking", "Immunity", "Negotiator", "cure")
_INVASION = "Alien Invasion"
_MOST_LISTED = 20  # of the cards seen in a dig
_CONSEQUENCES = {"move", "status", "swap_hands", "possess", "peek", "exhausted", "reshuffle"}
_CONSEQUENCES |= {"roll", "dig", "place", "remove", "direction", "turn_up", "put_back", "shuffle"}
_CONSEQUENCES |= {"choice", "forbid", "parry", "take_meld"}
_BONUS_FOR = {
    "set_down": "setting down first",
    "went_out": "going out",
    "terminator": "going out",
    "shafting": "the shafting",
}


def tell(
    events: Sequence[Event],
    cards: Sequence[Card] = PRINTED_CARDS,
    *,
    start: Sequence[Sequence[str]] = (),
    hands: bool = False,
) -> list[str]:
    """One text for each event, indented; empty for an event that needs no words.

    `start` gives the hands of a log that has no deal. With `hands`, each turn shows its player's hand.
    """
    narrator = _Narrator(cards, start, hands)
    lines = (narrator.tell(event, following) for event, following in pairwise([*events, {}]))
    return [with_titles(line, cards, names_new_cards=True) for line in lines]


def as_text(lines: Iterable[str]) -> str:
    """The texts of `tell` as one story."""
    return "\n".join(line for line in lines if line).strip("\n")


def say_totals(totals: Sequence[int]) -> str:
    """Scores by seat."""
    return ", ".join(f"seat {seat}: {total:,}" for seat, total in enumerate(totals, start=1))


def say_cards(cards: Iterable[str]) -> str:
    """Cards in a list, regular ones set close: "2r 7g, Joker, Cancel"."""
    groups = groupby(cards, key=lambda card: len(card) <= len("10r"))
    return ", ".join((" " if short else ", ").join(group) for short, group in groups) or "nothing"


class _Narrator:
    """Remembers what later events refer to. Each kind of event has a method of its name."""

    def __init__(self, cards: Sequence[Card], start: Sequence[Sequence[str]], show_hands: bool) -> None:
        self.kinds = {card.name: card for card in cards}
        self.hands = Hands(start)
        self.show_hands = show_hands
        self.steps: dict[int, Event] = {}  # of the open exchange
        self.occasion = "set_down"  # of the next bonus
        self.declared: int | None = None  # the seat that is going out
        self.rule: str | None = None  # the house rule that is taking effect
        self.moving: list[str] = []  # cards that are told together
        self.following: Event = {}  # the event after the one in hand

    def tell(self, event: Event, following: Event) -> str:
        self.hands.follow(event)
        self.following = following
        self.rule = self.rule if _is_consequence(event) else event.get("rule")
        text: str = getattr(self, f"on_{event['event']}")(event, f"Seat {event['seat']}")
        if self.declared and self._foils(event, self.declared):
            text, self.declared = as_text([text, f"      Seat {self.declared}'s going out is foiled."]), None
        return text

    def _foils(self, event: Event, seat: int) -> bool:
        """Whether the seat has lost its turn, or is left with too much to discard."""
        junk = sum(self._counts_as(card) is not None for card in self.hands.of(seat))
        return event["event"] == "turn_end" or (junk > 1 and not _is_consequence(self.following))

    # Rounds and turns

    def on_round(self, event: Event, who: str) -> str:
        self.occasion = "set_down"
        return f'\nRound {event["round"]}: seat {event["seat"]} calls "{event["call"]}".'

    def on_deal(self, event: Event, who: str) -> str:
        return f"  {who} is dealt {say_cards(in_order(event['cards']))}."

    def on_shafting(self, event: Event, who: str) -> str:
        return f"  {who} declares a shafting."

    def on_turn(self, event: Event, who: str) -> str:
        holding = f" Hand: {say_cards(self.hands.of(event['seat']))}." if self.show_hands else ""
        return f"  {who}'s {'extra turn' if event['extra'] else 'turn'}.{holding}"

    def on_turn_lost(self, event: Event, who: str) -> str:
        return f"  {who} loses a turn to {_LOST_TO[event['cause']]}."

    def on_draw(self, event: Event, who: str) -> str:
        if event["source"] == "discards":
            return f"    {who} takes {say_cards(event['cards'])} from the discards."
        if event["cause"] != "turn":
            return f"      {who} draws {len(event['cards'])}: {say_cards(event['cards'])}."
        return f"    {who} draws {say_cards(event['cards'])}."

    def on_exhausted(self, event: Event, who: str) -> str:
        return "    The deck has run out."

    def on_reshuffle(self, event: Event, who: str) -> str:
        return f"    The discards are shuffled into a deck of {event['size']}."

    def on_recall(self, event: Event, who: str) -> str:
        return f"    {who} recalls {event['card']} from the future."

    def on_announce(self, event: Event, who: str) -> str:
        self.declared = event["seat"] if event["what"] == "out" else None
        return "    " + _ANNOUNCEMENTS[event["what"]].format(who=who)

    def on_set_down(self, event: Event, who: str) -> str:
        return f"    {who} sets down."

    def on_meld(self, event: Event, who: str) -> str:
        faces = [face if event["kind"] == "run" else _rank(face) for face in event["faces"]]
        span = f"of {faces[0]}s" if event["kind"] == "set" else f"from {faces[0]} to {faces[-1]}"
        kind = f"{'zombie ' if event['zombie'] else ''}{event['kind']}"
        laid = zip(event["cards"], event["faces"], strict=True)
        mutated = [
            f", with {card} as {_rank(face)}"
            for card, face in laid
            if not event["zombie"] and card not in self.kinds and _rank(card) != _rank(face)
        ]
        cards = say_cards(event["cards"]) + "".join(mutated)
        return f"    {who} lays meld {event['meld']}, a {kind} {span}: {cards}."

    def on_lay_off(self, event: Event, who: str) -> str:
        rank = _rank(event["face"])
        face = "" if rank == _rank(event["card"]) else f" as {rank}"
        return f"    {who} lays off {event['card']}{face} on meld {event['meld']}."

    def on_discard(self, event: Event, who: str) -> str:
        return f"    {who} discards {event['card']}."

    def on_turn_end(self, event: Event, who: str) -> str:
        return ""

    def on_round_over(self, event: Event, who: str) -> str:
        self.occasion, self.declared = event["ending"], None
        return "  " + _ENDINGS[event["ending"]].format(who=who)

    def on_round_end(self, event: Event, who: str) -> str:
        return f"  Totals after round {event['round']}: {say_totals(event['totals'])}."

    def on_game_end(self, event: Event, who: str) -> str:
        if event["outcome"] == "void":
            return "\nThe game is void: nobody wins."
        lowest = event["totals"][event["winners"][0] - 1]
        if event["outcome"] == "tied":
            return f"\nSeats {' and '.join(map(str, event['winners']))} share the win with {lowest:,}."
        return f"\nSeat {event['winners'][0]} wins with {lowest:,}."

    # Exchanges

    def on_play(self, event: Event, who: str) -> str:
        self.steps = {event["step"]: event}
        text = f"    {who} plays {self._card(event)}"
        if event.get("with"):
            text += " with " + " and ".join(map(self._card, event["with"]))
        if undo := event.get("undo"):
            text += f" against the earlier {undo['card']}"
        if event.get("on"):
            text += " on themselves" if event["on"] == event["seat"] else f" on seat {event['on']}"
        if event.get("pick"):
            text += f", choosing {event['pick']}"
        return f"{text}{_naming(event)}."

    def on_answer(self, event: Event, who: str) -> str:
        self.steps[event["step"]] = event
        answered = self.steps[event["to"]]
        whose = "" if answered["seat"] == event["seat"] else f"{self._whose(answered)} "
        text = f"      {who} answers {whose}with {self._card(event)}"
        if (
            event.get("part")
            and event["as"] in _TAKE_ONE_CARD
            and len(parts := _penalties(self.steps[1])) > 1
        ):
            text += f", aimed at {parts[event['part'] - 1]['card']}"
        if event.get("on") and event["as"] in _REDIRECTIONS:
            text += f", sending it to seat {event['on']}"
        elif event.get("on") not in (None, event["seat"]):
            if self._is_composed(event):
                text += f", naming seat {event['on']}"
            elif event["to"] == 1:
                text += f", for seat {event['on']}'s share"
        return f"{text}{_naming(event)}."

    def on_negotiate(self, event: Event, who: str) -> str:
        if event["choice"] != "withdraw":  # then the Negotiator has stopped nothing
            self.steps = {n: {**step, "replied": True} for n, step in self.steps.items()}
        return "      " + _REPLIES[event["choice"]].format(who=who, on=event.get("on"))

    def on_resolve(self, event: Event, who: str) -> str:
        opening, stopped = self.steps[1], event["stopped"]
        lines = [f"Stopped: {', '.join(self._whose(self.steps[n]) for n in stopped)}."] if stopped else []
        partly = [
            self._whose(step)
            for number, step in self.steps.items()
            if number > 1 and self._stops(step) and not {number, step["to"]} & {*stopped}
            if not (step["as"] == "Negotiator" and step.get("replied"))
        ]
        if 1 not in stopped and partly:
            lines.append(f"Stopped in part: {self._whose(opening)}, by {' and '.join(partly)}.")
        elif 1 not in stopped and not self._has_effect(opening):
            equal = Action.SWAP_SCORES in self.kinds[opening["card"]].actions
            lines.append(
                "The totals are equal, so the swap changes nothing." if equal else "Nothing comes of it."
            )
        return "\n".join(f"      {line}" for line in lines)

    def _has_effect(self, opening: Event) -> bool:
        following = self.following.get("event")
        if following == "round_over" and self.following["seat"] == self.declared:
            return opening["as"] == "Last Chance" or self.following["ending"] != "went_out"
        if (
            following == "turn_end"
            or opening["as"] == "Last Chance"
            or self.following.get("when") == "targeted"
        ):
            return True
        queues = any(
            e.form == "extra_turn_after_turn" for e in self.kinds[opening["card"]].definition.all_effects()
        )
        return queues or _is_consequence(self.following)

    def _is_composed(self, step: Event) -> bool:
        return not self.kinds[step["card"]].actions

    def _stops(self, answer: Event) -> bool:
        definition = self.kinds[answer["card"]].definition
        mode = next((mode for mode in definition.modes if mode.name == answer["as"]), definition)
        stops = any(deed.verb == "stop" and not deed.only_if for deed in mode.effects)
        return stops or (answer["as"] in _STOPPERS and not self._is_composed(answer))

    # Consequences

    def on_house_rule(self, event: Event, who: str) -> str:
        return f"    House rule: {event['rule']}."

    def on_in_play(self, event: Event, who: str) -> str:
        whom = "" if event["seat"] == event["holder"] else f", for seat {event['seat']}"
        return f"    In play before seat {event['holder']}: {event['card']}{whom}."

    def on_roll(self, event: Event, who: str) -> str:
        cause = event["card"] or "A house rule"
        return f"      {cause} rolls {event['value']} out of {event['sides']}, for seat {event['seat']}."

    def on_dig(self, event: Event, who: str) -> str:
        cards = event["cards"]
        seen = (", ".join(cards) or "nothing") if len(cards) <= _MOST_LISTED else f"{len(cards)} cards"
        verb = "shows" if "shared" in event else "sees"
        return f"      {who} digs in {_PLACES[event['source']]}, and {verb} {seen}."

    def on_put_back(self, event: Event, who: str) -> str:
        return f"      {who} leaves at {_PLACES[event['to']]}: {', '.join(event['cards'])}."

    def on_shuffle(self, event: Event, who: str) -> str:
        return "      The deck is shuffled."

    def on_turn_up(self, event: Event, who: str) -> str:
        return f"      {who} turns up {event['turned']}, for {event['card'] or 'a house rule'}."

    def on_choice(self, event: Event, who: str) -> str:
        reply = "agrees to" if event["agreed"] else "refuses"
        return f"      {who} {reply} what {event['card'] or 'the rule'} offers."

    def on_forbid(self, event: Event, who: str) -> str:
        beyond = f" beyond {event['allow']} a turn" if event["allow"] else ""
        lasts = "the round" if event["turns"] is None else counted(event["turns"], "turn")
        return f"      For {lasts}, seat {event['seat']} may not {Move[event['move'].upper()].row}{beyond}."

    def on_parry(self, event: Event, who: str) -> str:
        changed = f"goes to seat {event['on']}" if event["on"] else "changes size"
        return f"      The attack on seat {event['seat']} {'is stopped' if event['stops'] else changed}."

    def on_take_meld(self, event: Event, who: str) -> str:
        hand = f"seat {event['to_seat']}'s hand"
        place = {"table": f"seat {event['to_seat']}", "pile": "the discards"}.get(event["into"], hand)
        part = "" if event["whole"] else "a card of "
        return f"      {who} loses {part}meld {event['meld']} to {place}: {say_cards(event['cards'])}."

    def on_place(self, event: Event, who: str) -> str:
        if event["from_seat"]:
            return (
                f"      {event['card']} moves from before seat {event['from_seat']} to seat {event['seat']}."
            )
        if "stays" in event:
            return f"  {event['card']} still lies before seat {event['seat']}."
        if "drawn" in event:
            return f"    {who} shows {event['card']}."
        return f"      {event['card']} is placed before seat {event['seat']}."

    def on_remove(self, event: Event, who: str) -> str:
        goes = f", and goes to {_PLACES[event['into']]}" if "into" in event else ""
        return f"      {event['card']} no longer lies before seat {event['seat']}{goes}."

    def on_direction(self, event: Event, who: str) -> str:
        return f"      Play now goes {'clockwise' if event['clockwise'] else 'anticlockwise'}."

    def on_score(self, event: Event, who: str) -> str:
        return f"      {who} scores {event['points']:+,} for {self._cause(event)}; total {event['total']:,}."

    def on_move(self, event: Event, who: str) -> str:
        if (
            event["seat"]
            and event["to"] == "discards"
            and not (event["cause"] and self._is(event["cause"], "Possession"))
        ):
            return f"      {who} sheds {event['card']}."
        self.moving.append(event["card"])
        if event["cause"] not in PRINTED and all(
            self.following.get(key) == event[key] for key in ("event", "seat", "to", "to_seat", "cause")
        ):
            return ""  # a designed card may move whole hands, which take one line each
        cards, self.moving = ", ".join(self.moving), []
        origin = f" from seat {event['seat']}" if event["seat"] else ""
        place = f"seat {event['to_seat']}" if event["to"] == "hand" else _PLACES[event["to"]]
        return f"      {event['cause'] or 'The house rule'} moves {cards}{origin} to {place}."

    def on_swap_hands(self, event: Event, who: str) -> str:
        seats = event["seat"], event["on"]
        held = "".join(f"\n        Seat {s} now holds {say_cards(self.hands.of(s))}." for s in seats)
        return f"      Seats {seats[0]} and {seats[1]} trade hands.{held}"

    def on_possess(self, event: Event, who: str) -> str:
        return f"      {who} sees seat {event['on']}'s hand: {say_cards(self.hands.of(event['on']))}."

    on_peek = on_possess

    def on_status(self, event: Event, who: str) -> str:
        return f"      {who} {_STATUSES[event['status']].format(card=event['card'] or 'the house rule')}."

    def _cause(self, event: Event) -> str:
        match event["source"]:
            case "hand" | "faceeaters":
                held = self.hands.of(event["seat"])
                junk = [card for card in held if self._counts_as(card) == event["source"]]
                if event["source"] == "hand":
                    junk += filter(self._has_points_in_hand, held)
                return f"holding {say_cards(junk)}"
            case "bonuses":
                return str(event["card"] or _BONUS_FOR[self.occasion])
            case "terminator":
                pooled = "penalty" not in self.kinds[event["card"]].numbers
                return f"all hands together ({event['card']})" if pooled else str(event["card"])
            case "house_rules":
                return str(self.rule or "a house rule's Affliction")
            case "attacks" if (
                self.steps and self.steps[1]["as"] == _INVASION and not self._is_composed(event)
            ):
                return _INVASION
        return str(event["card"])

    def _counts_as(self, name: str) -> str | None:
        card = self.kinds.get(name)
        if card and (card.is_power or card.blank):
            return None
        return "faceeaters" if card and name != "Joker" else "hand"

    def _has_points_in_hand(self, name: str) -> bool:
        card = self.kinds.get(name)
        return bool(card and card.definition.points_in_hand and not card.blank)

    def _is(self, name: str, printed: str) -> bool:
        return printed in (name, self.kinds[name].like)

    def _card(self, used: Event) -> str:
        name, mode = used["card"], used["as"]
        acting = "" if self._is(name, mode) else _MODES.get(mode, f" as {mode}")
        return f"{name}{_SOURCES.get(used['source'], '')}{acting}"

    def _whose(self, step: Event) -> str:
        name = "combination" if len(_penalties(step)) > 1 else step["card"]
        return f"seat {step['seat']}'s {_INVASION if step['as'] == _INVASION else name}"


def _is_consequence(event: Event) -> bool:
    """Whether a card brought the event about, rather than the course of the round."""
    match event.get("event"):
        case "score":
            return event["source"] not in ("hand", "faceeaters", "terminator")
        case "draw":
            return bool(event["cause"] != "turn")
        case "round_over":
            return bool(event["ending"] != "stalled")
        case "turn":
            return bool(event["extra"])
        case other:
            return other in _CONSEQUENCES


def _naming(step: Event) -> str:
    names = [f"the rank {step['rank']}"] if "rank" in step else []
    names += [step["named"]] if "named" in step else []
    return f", naming {' and '.join(names)}" if names else ""


def _penalties(step: Event) -> list[Event]:
    """The cards of a combination, less those that only change them."""
    if step["as"] in (_INVASION, "Time Warp", "Future Shaft"):
        return [step]
    cards = [step, *(step.get("with") or ())]
    return [card for card in cards if card["as"] not in ("Salt in Your Wounds", "Reverse Polarity")]


def _rank(card: str) -> str:
    return card[:-1] if card[-1].islower() and len(card) <= len("10r") else card
