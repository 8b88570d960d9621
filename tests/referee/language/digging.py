"""Looking at the top of a pile, taking from what is seen, and putting back the rest."""

from collections import Counter

from referee.drawing import lift
from referee.log import require
from referee.table import take_topmost


def dig(table, share):
    seat, source, is_shared = share.victim, share.deed["from"], share.deed.get("share", False)
    event = table.skim().expect("dig", seat=seat, source=source, card=share.card)
    require(event.get("shared", False) == is_shared, "a dig is shared if it says so")
    seen = event["cards"][::-1]  # with its top last, like a pile
    if source == "deck":
        size = table.stock.total()
        require(len(seen) == min(share.look or size, size), "a dig sees as many cards as it says")
        lift(table, event["cards"])
        pile = seen
    else:
        pile = getattr(table, source)
        require(event["cards"] == pile[::-1][: share.look], "a dig sees the top of the pile")
    found = [card for card in seen if card in share.cards]
    if source == "power_pile":
        found = [card for card in found if not table.deck.fetches(card)]
    for taker in [seat, *table.opponents(seat)] if is_shared else [seat]:
        take_found(table, share, taker, found, pile)
    table.judged["digs shared"] += is_shared
    if source == "deck":
        put_back(table, share, pile[::-1])


def take_found(table, share, taker, found, pile):
    source = share.deed["from"]
    for _ in range(min(share.amount, len(found))):
        card = table.skim().expect("move", seat=None, to="hand", to_seat=taker, cause=share.card)["card"]
        require(card in found, f"this dig may not take {card}")
        found.remove(card)
        take_topmost(pile, card)
        table.give(taker, card)
        table.judged[f"cards dug from the {source}"] += 1
        if source == "deck":
            table.dug.append(card)


def put_back(table, share, cards):
    """The cards that were seen in the deck and not taken, top first."""
    rest = share.deed.get("rest", "deck")
    table.judged[f"digs with rest = {rest}"] += 1
    if rest == "deck":
        table.stock.update(cards)
        table.shuffle()
    elif rest == "pile":
        for card in cards:
            table.skim().expect("move", seat=None, card=card, to=table.deck.pile_of(card), cause=share.card)
            table.put(card, table.deck.pile_of(card))
        share.occasion.moved -= len(cards)  # their events are counted, and they are not meant to be
    elif cards:
        place = "deck_bottom" if rest == "deck_bottom" else "deck_top"
        told = table.skim().expect("put_back", seat=share.victim, to=place)["cards"]
        require(Counter(told) == Counter(cards), "the cards that were not taken go back")
        require(told == cards or rest == "reorder", "they go back as they lay")
        for card in told if place == "deck_bottom" else reversed(told):
            table.put(card, place)


def shuffle(table, share):
    table.skim().expect("shuffle", seat=share.victim, card=share.card)
    table.shuffle()
    table.judged["shuffles"] += 1
