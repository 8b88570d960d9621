"""Drawing from the deck, running out of it, and taking the top discard."""

from collections import Counter

from referee.brute_force import Search
from referee.calls import KINDS
from referee.deck import FACEEATERS, colour_of, is_regular, rank_of
from referee.log import require
from referee.melds import plays, stretches


def last_exhaustion(table):
    return 1 if table.rulings["empty_deck"] == "end_round" else 3


def take_from_stock(table, seat, cards):
    for card in cards:
        require(table.stock[card] > 0, f"the deck holds no {card}")
        table.stock[card] -= 1
        table.give(seat, card)


def draw(table, seat, count, cause):
    """Draw as many of these cards as exist. One event may tell the draws of several penalties."""
    for _ in range(count):
        if not (table.stock.total() or restock(table)):
            return
        if not table.told_draws:
            event = table.skim().expect("draw", seat=seat, source="deck", cause=cause)
            table.told_draws = [(seat, card) for card in event["cards"]]
        drawer, card = table.told_draws.pop(0)
        require(drawer == seat, f"seat {drawer} draws too many cards")
        take_from_stock(table, seat, [card])
        table.drawn[card] += 1


def reshuffled(table):
    """The cards that would make a new deck."""
    if table.exhaustions >= last_exhaustion(table):
        return Counter()
    with_power = table.rulings["empty_deck"] == "reshuffle_with_power"
    return Counter(table.discards[:-1]) + (table.power_pile if with_power else Counter())


def nothing_to_draw(table):
    return table.stock_ran_out and not reshuffled(table)


def restock(table):
    """A card is needed from an empty deck. Returns whether there is one now."""
    if not table.stock_ran_out:
        table.skim().expect("exhausted")
        table.exhaustions += 1
        table.stock_ran_out = True
    if cards := reshuffled(table):
        table.skim().expect("reshuffle", size=cards.total())
        table.stock, table.stock_ran_out = cards, False
        table.power_pile -= cards
        del table.discards[:-1]
    return bool(cards)


def draw_for_turn(table, seat):
    held = table[seat].hand.total()
    chickens = [chicken.amount for chicken in table[seat].under("chicken")]
    count = 1 if table[seat].down else chickens[-1] if chickens else 2
    if pickup := table.log.accept("draw", seat=seat, source="discards", cause="turn"):
        pick_up(table, seat, pickup["cards"])
        count -= 1
    draw(table, seat, count, "turn")
    table.turn.dry = table[seat].hand.total() == held
    if not table.turn.dry:
        table.dry_turns = table.doubtful_turns = 0
    table.settle()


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
    for partner in filter(is_regular, table[seat].hand):
        ranks = {rank_of(card), rank_of(partner)}
        near = len(ranks) == 2 and any(ranks <= set(stretch) for stretch in stretches(3, ace))
        suits = {
            "set": len(ranks) == 1,
            "straight": near,
            "run": near and colour_of(card) == colour_of(partner),
        }
        if any(suits[kind] for kind in allowed):
            return True
    return False


def melds_at_once(table, seat, card):
    search = Search(seat, table.call, table.rulings, steps=200_000)  # a hand of 100 can take hours
    hand = table[seat].hand + Counter([card])
    hand -= Counter({name: count for name, count in hand.items() if table.deck.is_blank(name)})
    return search.can_lay(card, hand, table.melds, table[seat].down)
