"""Cards that lie before a seat: how they come there, move and go."""

from referee.language.shares import MOST_CARDS
from referee.table import Placed

MOST_IN_PLAY = 32


def place(table, share):
    occasion = share.occasion
    if occasion.placed:
        move(table, occasion.placed, share.victim, share.card)
    elif len(table.in_play) < MOST_IN_PLAY:
        table.skim().expect("place", seat=share.victim, card=share.card, from_seat=None, cause=share.card)
        vanishes = share.source == "future"
        occasion.placed = Placed(
            share.card, share.victim, share.player, occasion.named, table.exchanges, vanishes
        )
        table.in_play.append(occasion.placed)
        table.judged["cards placed"] += 1
        if not vanishes:
            table.spent.remove(occasion)


def move(table, placed, seat, cause):
    if placed in table.in_play and placed.holder != seat:
        table.skim().expect("place", seat=seat, card=placed.card, from_seat=placed.holder, cause=cause)
        placed.holder = seat
        table.judged["cards in play moved"] += 1


def hand_over(table, share, giver, receiver):
    for placed in table.placed_before(giver)[: share.scaled(share.amount)]:
        move(table, placed, receiver, share.card)
        table.judged["cards in play taken"] += 1


def remove(table, share):
    if "who" in share.deed:
        most = share.scaled(MOST_CARDS if share.amount is None else share.amount)
        meant = [placed for placed in table.placed_before(share.victim) if placed.card in share.cards][:most]
    else:
        meant = [placed for placed in table.in_play if placed is share.occasion.placed]
    for placed in meant:
        table.skim().expect("remove", seat=placed.holder, card=placed.card, cause=share.card)
        table.in_play.remove(placed)
        table.judged["cards in play removed"] += 1
        if not placed.vanishes:
            table.power_pile.append(placed.card)
