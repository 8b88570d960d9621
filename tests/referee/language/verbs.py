"""What each verb does when its share lands."""

from referee.cards.expressions import held
from referee.drawing import draw
from referee.exchanges import effects
from referee.log import require
from referee.table import Lasting


def score(table, share):
    if share.by_house:
        table.score(share.victim, share.pending(table), "house_rules")
    else:
        effects.charge(table, share)


def draw_cards(table, share):
    draw(table, share.victim, share.scaled(share.amount), "house_rule" if share.by_house else "card")


def give_up(table, share, seat, receiver=None):
    """The cards that leave a hand for this share: as many of the kind as it has."""
    deed, cause, cards = share.deed, share.card, []
    kind = "any" if share.flipped else deed.get("kind", "any")
    for _ in range(min(share.scaled(share.amount), table.count(seat, kind))):
        event = table.skim().expect("move", seat=seat, to_seat=receiver, cause=cause)
        card = event["card"]
        place = "hand" if receiver else "discards" if table.deck.is_junk(card) else "power_pile"
        require(card in table.deck.kinds[kind], "the card is not of the kind that the effect moves")
        require(event["to"] == place, "the card goes to another place")
        table.take(seat, card)
        cards.append(card)
    return cards


def discard(table, share):
    for card in give_up(table, share, share.victim):
        if table.deck.is_junk(card):
            table.discards.append(card)
        else:
            table.power_pile[card] += 1


def hand_over(table, share, giver, receiver):
    for card in give_up(table, share, giver, receiver) if giver != receiver else ():
        table.give(receiver, card)


def pass_round(table, shares):
    passed = []
    for share in shares:
        receiver = table.opponents(share.victim)[0 if share.deed["to"] == "left" else -1]
        passed += [(receiver, card) for card in give_up(table, share, share.victim, receiver)]
    for receiver, card in passed:
        table.give(receiver, card)


def swap(table, share):
    one, other = table[share.sender], table[share.victim]
    gap = (
        one.total - other.total
        if share.deed["what"] == "totals"
        else one.sources.total() - other.sources.total()
    )
    if share.amount is not None:
        gap = held(gap, -share.amount, share.amount)
    effects.move_points(table, share, gap, "house_rules" if share.by_house else "swaps")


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
    seat.shield_until = max(seat.shield_until, seat.turns + share.scaled(share.amount))
    table.status(share.victim, "shielded")


def extra_turn(table, share):
    if table.ending or table.moment == "stall":
        return
    if table.extra_turn:
        table.turns_owed.append(share.victim)
    else:
        effects.seize_turn(table, share.victim)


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
    "stolen": lambda table, share: share.card in table.spent and effects.keep_stolen_card(table, share),
    "nothing": lambda table, share: None,
}
