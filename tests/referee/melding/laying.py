"""Setting down, further melds and lay-offs."""

from referee.cards.deck import colour_of, rank_of
from referee.language.landing import follow_moment
from referee.log import require
from referee.melding.melds import (
    SMALLEST_EXTRA_MELD,
    beyond_the_call,
    meld_named,
    mutations_needed,
    taken_ranks,
)

ZOMBIE_MELD_SIZE = 3


def follow_laying(table, seat, announced):
    """One unbroken laying of cards, after these announcements."""
    log, player = table.log, table[seat]
    opening = log.accept("set_down", seat=seat)
    require(bool(opening) != player.down, "a player sets down once, and lays nothing before")
    if opening:
        require("set_down" in announced, "setting down is announced first")
        player.down = True
        if table.first_down is None:
            table.first_down = seat
            table.bonus(seat, table.rules["first_down_bonus"])

    melds, zombies, cards = [], 0, []
    while event := table.skim().accept("meld", seat=seat):
        meld = lay_meld(table, seat, event)
        melds += [] if event["zombie"] else [meld]
        zombies += event["zombie"]
        cards += event["cards"]
    if opening and not zombies:
        melds = beyond_the_call(melds, table.call.needed)
        require(melds is not None, "the melds do not meet the call")
    require(all(len(meld.ranks) >= SMALLEST_EXTRA_MELD for meld in melds), "a further meld has three cards")
    while event := table.skim().accept("lay_off", seat=seat):
        lay_off(table, seat, event)
        cards.append(event["card"])

    require(cards, f"seat {seat} is in turn, and lays nothing")
    require(
        "joker" in announced or cards.count("Joker") <= player.recalled.count("Joker"), "Jokers are announced"
    )
    table.played += ["Joker"] * cards.count("Joker")
    table.settle()
    if opening:
        follow_moment(table, "set_down", seat)


def lay_meld(table, seat, event):
    cards, kind = event["cards"], event["kind"]
    require(event["meld"] == len(table.melds) + 1, "melds are numbered in order")
    require(len(cards) == len(event["faces"]), "each card stands for one face")
    meld = meld_named(seat, kind, event["faces"], table.rulings["ace"])
    taken = taken_ranks(table.melds, seat, table.rulings["distinct_sets"])
    require(kind != "set" or meld.ranks[0] not in taken, f"there is a set of {meld.ranks[0]}s already")
    if event["zombie"]:
        require(table.turn.zombie_melds > 0, "only Zombification melds random cards, three times at most")
        require(len(cards) == ZOMBIE_MELD_SIZE, "a zombie meld has three cards")
        require(all(map(table.deck.is_junk, cards)), "a zombie meld holds no Power Card")
        table.turn.zombie_melds -= 1
    else:
        own = [other for other in table.melds if other.owner == seat and other.kind == kind]
        require(len(own) < table.call.limits[kind], f"seat {seat} is at the limit of {kind}s")
        require(set(cards) != {"Joker"}, "a meld needs a natural card")
        for card, rank in zip(cards, meld.ranks, strict=True):
            stand_for(table, card, rank, meld.colour)
    for card in cards:
        table.take(seat, card)
    table.melds.append(meld)
    return meld


def lay_off(table, seat, event):
    ace, index, end = table.rulings["ace"], event["meld"] - 1, event["end"]
    require(0 <= index < len(table.melds), "there is no such meld")
    meld = table.melds[index]
    require(meld.openings(ace).get(end) == rank_of(event["face"]), f"{event['face']} does not fit there")
    require(meld.colour in (None, colour_of(event["face"])), "a run is of one colour")
    stand_for(table, event["card"], rank_of(event["face"]), meld.colour)
    table.take(seat, event["card"])
    table.melds[index] = meld.extended(end, ace)


def stand_for(table, card, rank, colour):
    require(table.deck.is_junk(card), f"{card} cannot be melded")
    table.turn.mutations -= mutations_needed(card, rank, colour, table.rulings["ace"])
    require(table.turn.mutations >= 0, f"{card} is no {rank} without Mutation")
