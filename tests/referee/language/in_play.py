"""Cards that lie before a seat: how they come there, move, go, and stay for the next round."""

from referee.language.shares import MOST_CARDS
from referee.log import require
from referee.table import Placed

MOST_IN_PLAY = 32
MOST_STAYING_EACH = 8


def bring_in(table, placed, **marks):
    """`marks` are the keys that its event has only if they are true."""
    event = table.skim().expect(
        "place", seat=placed.holder, card=placed.card, from_seat=None, cause=placed.card
    )
    require({key: event[key] for key in ("drawn", "stays") if key in event} == marks, "it came another way")
    table.in_play.append(placed)


def place(table, share):
    occasion = share.occasion
    if occasion.placed:
        move(table, occasion.placed, share.victim, share.card)
    elif len(table.in_play) < MOST_IN_PLAY:
        vanishes, stays = share.source == "future", share.deed.get("stays", False)
        occasion.placed = Placed(
            share.card, share.victim, share.player, occasion.named, table.exchanges, vanishes, stays
        )
        bring_in(table, occasion.placed)
        table.judged["cards placed"] += 1
        if not vanishes:
            table.spent.remove(occasion)


def move(table, placed, seat, cause):
    if placed in table.in_play and placed.holder != seat:
        table.skim().expect("place", seat=seat, card=placed.card, from_seat=placed.holder, cause=cause)
        placed.holder = seat
        table.judged["cards in play moved"] += 1


def within_reach(table, share):
    """The cards in play that a take or a remove may have, the newest first."""
    if share.effect != "remove":
        return table.placed_before(share.each)
    if "who" not in share.deed:
        return [placed for placed in table.in_play if placed is share.occasion.placed]
    return [placed for placed in table.placed_before(share.victim) if placed.card in share.cards]


def chosen(table, share):
    """Each card in turn. If somebody picks, the next event gives its name."""
    left = within_reach(table, share)
    for _ in range(min(len(left), share.scaled(MOST_CARDS if share.amount is None else share.amount))):
        placed = left[0]
        if share.deed.get("pick", "random") != "random":
            name = table.skim().peek().get("card")
            placed = next((each for each in left if each.card == name), placed)
            table.judged["cards in play picked"] += 1
        left.remove(placed)
        yield placed


def hand_over(table, share, receiver):
    for placed in chosen(table, share):
        move(table, placed, receiver, share.card)
        table.judged["cards in play taken"] += 1


def remove(table, share):
    for placed in chosen(table, share):
        take_out(table, placed, share.card, share.into)


def take_out(table, placed, cause, into="pile"):
    into = "pile" if placed.vanishes else into
    event = table.skim().expect("remove", seat=placed.holder, card=placed.card, cause=cause)
    require(event.get("into", "pile") == into, "the card goes to another place")
    table.in_play.remove(placed)
    table.judged[f"cards in play removed into the {into}"] += 1
    if into == "hand":
        table.give(placed.holder, placed.card)
    elif not placed.vanishes:
        table.put(placed.card, "power_pile" if into == "pile" else into)


def staying(table):
    """What this round leaves in play, as it starts the next."""
    kept = []
    for seat in table.seats:
        own = [placed for placed in table.placed_before(seat)[::-1] if placed.stays and not placed.vanishes]
        kept += [Placed(placed.card, seat, seat, stays=True) for placed in own[:MOST_STAYING_EACH]]
    return kept
