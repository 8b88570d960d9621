"""What each verb does when its share lands."""

from referee.cards.expressions import held
from referee.drawing import draw
from referee.exchanges import effects
from referee.language import digging, in_play
from referee.language.forbidding import forbid
from referee.language.taking_melds import take_meld
from referee.log import require
from referee.table import Lasting


def score(table, share):
    if share.by_rule:
        source = share.source_of("minus_cards" if share.effect == "minus" else "attacks")
        points = table.score(share.victim, share.pending(table), source)
        if source == "attacks":
            table[share.victim].charged_by_rules += points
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
        place = "hand" if receiver else place_for(table, share, card)
        require(card in kind, "the card is not of the kind that the effect moves")
        require(event["to"] == place, "the card goes to another place")
        table.take(seat, card)
        cards.append(card)
    return cards


def place_for(table, share, card):
    return table.deck.pile_of(card) if share.into == "pile" else share.into


def discard(table, share):
    for card in give_up(table, share, share.victim):
        table.put(card, place_for(table, share, card))
        table.judged[f"cards discarded into the {share.into}"] += 1


def hand_over(table, share, giver, receiver):
    if giver == receiver:
        return
    if share.deed.get("kind") == "placed":
        in_play.hand_over(table, share, receiver)
        return
    for card in give_up(table, share, giver, receiver):
        table.give(receiver, card)


def pass_round(table, shares):
    passed = []
    for share in shares:
        passed += [(share.receiver, card) for card in give_up(table, share, share.victim, share.receiver)]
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
    effects.move_points(table, share, gap, share.source_of("swaps"))


def peek(table, share):
    by = share.deed.get("by", "me")
    for seat in table.opponents(share.victim):
        if by == "everyone" or seat == (share.receiver or share.sender):
            table.skim().expect("peek", seat=seat, on=share.victim, card=share.card)
    table.judged["hands shown to others"] += by != "me"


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
    if share.deed.get("starts") == "after_turn":
        table[share.victim].turns_waiting += 1
        table.judged["extra turns that waited"] += 1
    elif table.extra_turn:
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
    "dig": digging.dig,
    "shuffle": digging.shuffle,
    "forbid": forbid,
    "take_meld": take_meld,
    "change_direction": change_direction,
    "place": in_play.place,
    "remove": in_play.remove,
    "stolen": lambda table, share: share.occasion in table.spent and effects.keep_stolen_card(table, share),
    "nothing": lambda table, share: None,
}
