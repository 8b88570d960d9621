"""Drawing from the deck, running out of it, and taking the top discard."""

from collections import Counter
from functools import cache

from referee.cards.deck import COLOURS, FACEEATERS, REGULAR_CARDS, colour_of, rank_of
from referee.log import Objection, require
from referee.melding.at_once import Ways
from referee.melding.calls import KINDS
from referee.melding.melds import plays, stretches


def last_exhaustion(table):
    return 1 if table.rulings["empty_deck"] == "end_round" else 3


def lift(table, cards):
    """These leave the top of the deck, the first one first."""
    stock = table.stock
    for card in cards:
        copies = stock.get(card)
        if not copies:
            raise Objection(f"the deck holds no {card}")
        if table.top or table.bottom:
            check_order(table, card)
        if copies > 1:
            stock[card] = copies - 1
        else:
            stock.pop(card)


def check_order(table, card):
    if not table.top and table.stock.total() > len(table.bottom):
        require(table.stock[card] > table.bottom.count(card), f"{card} lies at the bottom of the deck")
    else:
        due = (table.top or table.bottom).pop(0)
        require(card == due, f"the deck's top card is {due}")
        table.judged["cards that came in the order given"] += 1


def take_from_stock(table, seat, cards):
    lift(table, cards)
    for card in cards:
        table.give(seat, card)


def draw(table, seat, count, cause):
    """Draw as many of these cards as exist. One event may tell the draws of several penalties."""
    while count and (table.stock or restock(table)):
        if not table.told_draws:
            event = table.skim().expect("draw", seat=seat, source="deck", cause=cause)
            require(event["cards"], "a draw has cards")
            table.drawer, table.told_draws = seat, event["cards"]
        require(table.drawer == seat, "too many cards are drawn")
        cards, table.told_draws = table.told_draws[:count], table.told_draws[count:]
        take_from_stock(table, seat, cards)
        table.drawn += cards
        count -= len(cards)


def reshuffled(table):
    """The cards that would make a new deck."""
    if table.exhaustions >= last_exhaustion(table):
        return Counter()
    with_power = table.rulings["empty_deck"] == "reshuffle_with_power"
    return Counter(table.discards[:-1] + (table.power_pile if with_power else []))


def nothing_to_draw(table):
    return table.stock_ran_out and not table.stock and not reshuffled(table)


def restock(table):
    """A card is needed from an empty deck. Returns whether there is one now."""
    if not table.stock_ran_out:
        table.skim().expect("exhausted")
        table.exhaustions += 1
        table.stock_ran_out = True
    if cards := reshuffled(table):
        table.skim().expect("reshuffle", size=cards.total())
        table.stock, table.stock_ran_out = cards, False
        table.power_pile = [card for card in table.power_pile if card not in cards]
        del table.discards[:-1]
    return bool(cards)


def turn_up(table, seat, cause):
    """The card that goes from the deck to its pile, if there is one."""
    if not (table.stock or restock(table)):
        return None
    card = table.skim().expect("turn_up", seat=seat, card=cause)["turned"]
    lift(table, [card])
    table.put(card, table.deck.pile_of(card))
    table.judged["cards turned up"] += 1
    return card


def draw_for_turn(table, seat, most, may_pick_up):
    """Returns the discard, if that was taken."""
    drawn, chickens = len(table.drawn), table[seat].under("chicken")
    count = min(most, 1 if table[seat].down else chickens[-1].amount if chickens else 2)
    if pickup := table.log.accept("draw", seat=seat, source="discards", cause="turn"):
        require(may_pick_up, f"seat {seat} is forbidden to take the discard")
        pick_up(table, seat, pickup["cards"])
        count -= 1
    draw(table, seat, count, "turn")
    table.turn.dry = not pickup and len(table.drawn) == drawn
    if not table.turn.dry:
        table.dry_turns = table.doubtful_turns = 0
    table.settle()
    return pickup and pickup["cards"][0]


def pick_up(table, seat, cards):
    require(table.discards and cards == table.discards[-1:], "only the top discard may be taken")
    card = table.discards.pop()
    require(card not in FACEEATERS, "a FaceEater is never picked up")
    allowed = helps if table.rulings["discard_pickup"] == "helps" else melds_at_once
    require(allowed(table, seat, card), f"{card} is of no use to seat {seat}")
    table.give(seat, card)


def helps(table, seat, card):
    ace = table.rulings["ace"]
    if card == "Joker" or (table[seat].down and plays(card, table.melds, ace)):
        return True
    allowed = [kind for kind in KINDS if table.call.limits[kind]]
    return any(not partners(card, kind, ace).isdisjoint(table[seat].hand) for kind in allowed)


@cache
def partners(card, kind, ace):
    """The cards with which this one makes a start on a meld."""
    if kind == "set":
        return {other for other in REGULAR_CARDS if rank_of(other) == rank_of(card)}
    near = {rank for stretch in stretches(3, ace) if rank_of(card) in stretch for rank in stretch} - {
        rank_of(card)
    }
    return {rank + colour for rank in near for colour in (colour_of(card) if kind == "run" else COLOURS)}


def melds_at_once(table, seat, card):
    hand = table[seat].hand + Counter([card])
    if table.deck.is_blank("Joker"):
        del hand["Joker"]
    return card in hand and Ways(seat, hand, table.call, table.rulings).lay(
        card, table.melds, table[seat].down
    )
