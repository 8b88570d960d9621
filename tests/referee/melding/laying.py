"""Setting down, further melds and lay-offs."""

from referee.cards.deck import colour_of, rank_of
from referee.language.forbidding import allowance, check_allowed
from referee.language.landing import follow_moment
from referee.language.scope import worth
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
    log, player, turn = table.log, table[seat], table.turn
    most_laid, most_laid_off = allowance(table, seat, "meld"), allowance(table, seat, "lay_off")
    may_start_melds = allowance(table, seat, "new_meld")
    opening = log.accept("set_down", seat=seat)
    require(bool(opening) != player.down, "a player sets down once, and lays nothing before")
    if opening:
        require("set_down" in announced, "setting down is announced first")
        check_allowed(table, seat, "set_down")
        player.get_down()
        if table.first_down is None:
            table.first_down = seat
            table.bonus(seat, table.rules["first_down_bonus"])

    melds, zombies, melded, laid_off = [], 0, [], []
    while event := table.skim().accept("meld", seat=seat):
        meld = lay_meld(table, seat, event)
        melds += [] if event["zombie"] else [meld]
        zombies += event["zombie"]
        melded.append(event["cards"])
    if opening and not zombies:
        melds = beyond_the_call(melds, table.call.needed)
        require(melds is not None, "the melds do not meet the call")
    require(all(len(meld.ranks) >= SMALLEST_EXTRA_MELD for meld in melds), "a further meld has three cards")
    while event := table.skim().accept("lay_off", seat=seat):
        lay_off(table, seat, event)
        laid_off.append(event["card"])

    cards = [card for meld in (*melded, laid_off) for card in meld]
    turn.laid, turn.laid_off = turn.laid + len(cards), turn.laid_off + len(laid_off)
    require(may_start_melds or not melded, f"seat {seat} is forbidden to lay a new meld")
    require(turn.laid <= most_laid, f"seat {seat} is forbidden to lay so many cards")
    require(not laid_off or turn.laid_off <= most_laid_off, f"seat {seat} is forbidden to lay off so many")
    require(cards, f"seat {seat} is in turn, and lays nothing")
    require(
        "joker" in announced or cards.count("Joker") <= player.recalled.count("Joker"), "Jokers are announced"
    )
    table.played += ["Joker"] * cards.count("Joker")
    table.settle()
    if opening:
        follow_moment(table, "set_down", seat)
    for meld in melded:
        natural = next((card for card in meld if card != "Joker"), "Joker")
        points = sum(worth(table, seat, card, copies=1) for card in meld)
        follow_moment(table, "melded", seat, card=natural, laid=len(meld), laid_points=points)
    for card in laid_off:
        follow_moment(table, "laid_off", seat, card=card)


def lay_meld(table, seat, event):
    cards, kind = event["cards"], event["kind"]
    require(event["meld"] == table.melds_laid + 1, "melds are numbered in order")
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
    table.lay(meld, cards)
    return meld


def lay_off(table, seat, event):
    ace, laid, end = table.rulings["ace"], table.laid.get(event["meld"]), event["end"]
    require(laid, "there is no such meld")
    meld = laid.meld
    require(meld.openings(ace).get(end) == rank_of(event["face"]), f"{event['face']} does not fit there")
    require(meld.colour in (None, colour_of(event["face"])), "a run is of one colour")
    stand_for(table, event["card"], rank_of(event["face"]), meld.colour)
    table.take(seat, event["card"])
    laid.meld = meld.extended(end, ace)
    laid.cards.insert(0 if end == "low" else len(laid.cards), (max(laid.cards)[0] + 1, event["card"]))


def stand_for(table, card, rank, colour):
    require(table.deck.is_junk(card), f"{card} cannot be melded")
    table.turn.mutations -= mutations_needed(card, rank, colour, table.rulings["ace"])
    require(table.turn.mutations >= 0, f"{card} is no {rank} without Mutation")
