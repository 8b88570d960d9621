"""What each verb does when its share lands."""

from collections import Counter

from referee.cards.expressions import held
from referee.drawing import draw, take_from_stock
from referee.exchanges import effects
from referee.language import in_play
from referee.log import require
from referee.table import Lasting, take_topmost


def score(table, share):
    if share.by_rule:
        source = share.source_of("minus_cards" if share.effect == "minus" else "attacks")
        table.score(share.victim, share.pending(table), source)
    else:
        effects.charge(table, share)


def draw_cards(table, share):
    draw(table, share.victim, share.scaled(share.amount), "card" if share.card else "house_rule")


def give_up(table, share, seat, receiver=None):
    """The cards that leave a hand for this share: as many of the kind as it has."""
    cause, cards = share.card, []
    kind = table.deck.kinds["any"] if share.flipped else share.cards
    for _ in range(min(share.scaled(share.amount), table.count(seat, kind))):
        event = table.skim().expect("move", seat=seat, to_seat=receiver, cause=cause)
        card = event["card"]
        place = "hand" if receiver else "discards" if table.deck.is_junk(card) else "power_pile"
        require(card in kind, "the card is not of the kind that the effect moves")
        require(event["to"] == place, "the card goes to another place")
        table.take(seat, card)
        cards.append(card)
    return cards


def discard(table, share):
    for card in give_up(table, share, share.victim):
        if table.deck.is_junk(card):
            table.discards.append(card)
        else:
            table.power_pile.append(card)


def hand_over(table, share, giver, receiver):
    if giver == receiver:
        return
    if share.deed.get("kind") == "placed":
        in_play.hand_over(table, share, giver, receiver)
        return
    for card in give_up(table, share, giver, receiver):
        table.give(receiver, card)


def pass_round(table, shares):
    passed = []
    for share in shares:
        passed += [(share.receiver, card) for card in give_up(table, share, share.victim, share.receiver)]
    for receiver, card in passed:
        table.give(receiver, card)


def dig(table, share):
    seat, source = share.victim, share.deed["from"]
    seen = table.skim().expect("dig", seat=seat, source=source, card=share.card)["cards"]
    if source == "deck":  # whose order the referee does not know
        size = table.stock.total()
        require(len(seen) == min(share.look or size, size), "a dig sees as many cards as it says")
        require(Counter(seen) <= table.stock, "a dig sees what is in the deck")
    else:
        pile = table.discards if source == "discards" else table.power_pile
        require(seen == pile[::-1][: share.look], "a dig sees the top of the pile")
    found = [card for card in seen if card in share.cards]
    if source == "power_pile":
        found = [card for card in found if not table.deck.fetches(card)]
    for _ in range(min(share.amount, len(found))):
        card = table.skim().expect("move", seat=None, to="hand", to_seat=seat, cause=share.card)["card"]
        require(card in found, f"this dig may not take {card}")
        found.remove(card)
        table.judged[f"cards dug from the {source}"] += 1
        if source == "deck":
            take_from_stock(table, seat, [card])
            table.dug.append(card)
        else:
            take_topmost(pile, card)
            table.give(seat, card)


def swap(table, share):
    one, other = table[share.sender], table[share.victim]
    gap = (
        one.total - other.total
        if share.deed["what"] == "totals"
        else one.sources.total() - other.sources.total()
    )
    if share.amount is not None:
        gap = held(gap, -share.amount, share.amount)
    effects.move_points(table, share, gap, share.source_of("swaps"))


def peek(table, share):
    table.skim().expect("peek", seat=share.sender, on=share.victim, card=share.card)


def afflict(table, share):
    if not table[share.victim].immune:
        table[share.victim].lasting.append(
            Lasting("tick", share.cured_as, share, share.pending(table), share.ticks)
        )
        table.status(share.victim, "afflicted")


def shield(table, share):
    seat = table[share.victim]
    if until := share.deed.get("until"):
        seat.shields.add(until)
        table.judged[f"shields until {until}"] += 1
    else:
        seat.shield_until = max(seat.shield_until, seat.turns + share.scaled(share.amount))
    table.status(share.victim, "shielded")


def extra_turn(table, share):
    if table.ending or table.moment == "stall":
        return
    if table.extra_turn:
        table.turns_owed.append(share.victim)
    else:
        effects.seize_turn(table, share.victim)


def change_direction(table, share):
    table.clockwise = not table.clockwise
    table.skim().expect("direction", seat=share.victim, clockwise=table.clockwise, card=share.card)
    table.judged["changes of direction"] += 1
    if table.up_last and not (table.extra_turn or table.turns_owed):
        table.up_next = table.left_of(table.up_last)


def end_round(table, share):
    if not table.ending:
        table.end_round("went_out", share.victim)


VERBS = {
    "points": score,
    "minus": score,
    "draw": draw_cards,
    "discard": discard,
    "take": lambda table, share: hand_over(table, share, share.victim, share.receiver or share.sender),
    "give": lambda table, share: hand_over(table, share, share.sender, share.victim),
    "swap": swap,
    "swap hands": effects.swap_hands,
    "skip": lambda table, share: effects.skip(table, share, share.scaled(share.amount)),
    "extra_turn": extra_turn,
    "peek": peek,
    "afflict": afflict,
    "shield": shield,
    "end_round": end_round,
    "dig": dig,
    "change_direction": change_direction,
    "place": in_play.place,
    "remove": in_play.remove,
    "stolen": lambda table, share: share.occasion in table.spent and effects.keep_stolen_card(table, share),
    "nothing": lambda table, share: None,
}
