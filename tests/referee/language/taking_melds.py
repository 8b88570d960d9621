"""Taking a meld, or one card of it, from the table."""

from dataclasses import replace

from referee.log import require

MOST_MELDS = 100
SMALLEST_THAT_SPARES = 4


def take_meld(table, share):
    loser, taker, into = share.victim, share.receiver or share.sender, share.deed["into"]
    whole = share.deed.get("what", "meld") == "meld"
    offers = offers_of(table, loser, whole)
    if not offers or table.melds_laid >= MOST_MELDS or (into == "table" and taker == loser):
        return
    to_seat = {"back": loser, "pile": None}.get(into, taker)
    event = table.skim().expect(
        "take_meld", seat=loser, whole=whole, into=into, to_seat=to_seat, card=share.card
    )
    number, cards = event["meld"], event["cards"]
    require(any(offers.get(card) == number for card in cards), "it is the seat's newest meld with that card")
    table[loser].end_chicken()
    if whole:
        laid = table.laid[number]
        require(cards == [card for _, card in sorted(laid.cards)], "a meld's cards go in the order laid")
        if into == "table":
            laid.meld = replace(laid.meld, owner=taker)
            table[taker].get_down()
        else:
            del table.laid[number]
        table[loser].down = any(meld.owner == loser for meld in table.melds)
        table.judged["seats that are down no longer"] += not table[loser].down
    else:
        require(len(cards) == 1, "one card is taken")
        take_card(table.laid[number], *cards)
    for card in cards if into != "table" else ():
        if to_seat:
            table.give(to_seat, card)
        else:
            table.discards.append(card)
    share.occasion.moved += len(cards)
    table.judged[f"{'melds' if whole else 'cards of melds'} taken into the {into}"] += 1


def spare_places(laid):
    """Those that a meld can do without, the high end first."""
    size = len(laid.cards)
    if size < SMALLEST_THAT_SPARES:
        return []
    return range(size)[::-1] if laid.meld.kind == "set" else [size - 1, 0]


def offers_of(table, seat, whole):
    """For each card that the chooser may name, the newest meld that it means."""
    return {
        laid.cards[place][1]: number
        for number, laid in table.laid.items()
        if laid.meld.owner == seat
        for place in (range(len(laid.cards)) if whole else spare_places(laid))
    }


def take_card(laid, card):
    place = next(place for place in spare_places(laid) if laid.cards[place][1] == card)
    ranks = laid.meld.ranks
    laid.meld = replace(laid.meld, ranks=ranks[:place] + ranks[place + 1 :])
    del laid.cards[place]
