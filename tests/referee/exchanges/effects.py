"""What each part does when it lands."""

from collections import Counter

from referee.cards import kinds
from referee.cards.deck import FACEEATERS
from referee.drawing import draw
from referee.language.scope import printed_number
from referee.log import require
from referee.melding.melds import plays
from referee.table import Lasting, take_topmost

MOST_KEPT = 8
PRINTED_CHICKEN_DRAW = 3


def moves(table, most=None, **keys):
    """The cards of the next `move` events that have these values."""
    cards = []
    while len(cards) != most and (event := table.skim().accept("move", **keys)):
        cards.append(event["card"])
    return cards


def leave(table, part, kind, status, amount=0):
    table[part.victim].lasting.append(Lasting(kind, part.rule, part, amount))
    table.status(part.victim, status)


def size_of(table, part):
    """The part's points before any multiplier, without their sign."""
    if part.is_composed:
        return part.amount
    if part.rule == "Alien Invasion":
        return table.rules["invasion_points"]
    if part.rule == "Collect All FaceEaters":
        key = "points" if part.collected else "points_if_none"
        return printed_number(table, part.mode, key, part.sender, part.victim) * (part.collected or 1)
    if part.rule == "Alien Probe":
        return part.numbers["points"] * table.players
    if part.rule == "Annihilator" and table[part.sized_on or part.victim].down:
        return part.numbers["points_if_down"]
    return abs(part.numbers["own_points" if part.is_kickback else "points"])


def pending_points(table, part):
    """What `pending` counts of a part."""
    if part.is_composed:
        return part.pending(table)
    if part.rule in kinds.TICKING:
        return part.scaled(part.numbers["points"])
    if part.effect not in ("points", "minus", "pug") or part.rule == "Collect All FaceEaters":
        return 0
    size = part.salted(size_of(table, part) if part.size is None else part.size)
    return -size if part.effect == "minus" else size


def charge(table, part):
    part.size = size_of(table, part) if part.size is None else part.size
    points = part.salted(part.size)
    if part.effect in ("minus", "chicken"):
        part.charged += table.card_points(part.holder, -points, "minus_cards")
    else:
        part.charged += table.card_points(part.victim, points, "attacks")


def points(table, part):
    if part.rule == "Collect All FaceEaters":
        collect(table, part)
    charge(table, part)
    if part.rule == "Alien Abduction":
        skip(table, part)


def collect(table, part):
    due = Counter()
    for seat in table.opponents(part.victim):
        due.update((seat, card) for card in table.junk(seat) if card in FACEEATERS)
    part.collected = due.total()
    for _ in range(part.collected):
        event = table.skim().expect("move", to="hand", to_seat=part.victim)
        require(due[event["seat"], event["card"]] > 0, "only the others' FaceEaters are collected")
        table.take(event["seat"], event["card"])
        table.give(part.victim, event["card"])


def skip(table, part, turns=1):
    if table.ending or not turns:
        return
    if table.in_turn(part.victim):
        table.end_turn()
        turns -= 1
    if turns:
        table[part.victim].lasting.append(Lasting("skip", part.cured_as, part, turns))
    table.status(part.victim, "skipped")


def take_cards(table, part):
    draw(table, part.victim, part.scaled(part.numbers["cards"]), "card")


def keep_stolen_card(table, part):
    table.skim().expect("move", card=part.card, to="hand", to_seat=part.thief)
    table.give(part.thief, part.card)
    table.spent.remove(part.occasion)


def shed(table, part):
    if part.thief:
        keep_stolen_card(table, part)
        return
    most = part.scaled(part.numbers["cards"]) if table[part.victim].down else 0
    # A further move belongs to the next part of a flipped combination, or else is objected to as it comes.
    for card in moves(table, most, seat=part.victim, to="discards", cause=part.card):
        require(table.deck.is_junk(card), f"{card} cannot be shed")
        table.take(part.victim, card)
        table.discards.append(card)


def pug(table, part):
    charge(table, part)
    table[part.victim].pug_takes_next = True
    leave(table, part, "pug", "pugged")


def chicken(table, part):
    charge(table, part)
    leave(table, part, "chicken", "chicken", PRINTED_CHICKEN_DRAW if part.flipped else part.numbers["cards"])


def afflict(table, part):
    leave(table, part, "tick", "afflicted", part.scaled(part.numbers["points"]))
    if part.rule == "Addiction":
        skip(table, part)


def lobotomize(table, part):
    leave(table, part, "lobotomy", "lobotomized")
    if table.in_turn(part.victim):
        table.end_turn()


def gas(table, part):
    leave(table, part, "gas", "gassed", table.players)
    if table.in_turn(part.victim):
        table.end_turn()
        if table.rulings["nerve_gas_turns"] == "own":
            table[part.victim].run_down("gas")


def frenzy(table, part):
    table.frenzy = part
    table.status(part.victim, "frenzied")


def make_immune(table, seat):
    player = table[seat]
    player.immune = True
    if table.turn and table.turn.seat != seat:
        table.turn.zombie_melds = 0
    player.lasting = [lasting for lasting in player.lasting if lasting.rule not in kinds.AFFLICTIONS]
    table.status(seat, "immune")


def cure(table, part):
    player = table[part.victim]
    player.lasting = [lasting for lasting in player.lasting if lasting.rule != "Grim Reaper"]
    table.status(part.victim, "cured")


def swap_hands(table, part):
    table.skim().expect("swap_hands", seat=part.sender, on=part.victim)
    one, other = table[part.sender], table[part.victim]
    one.hand, other.hand = other.hand, one.hand
    part.occasion.moved += one.hand.total() + other.hand.total()
    for player in (one, other):
        player.future_jokers = 0
        player.arrived |= dict.fromkeys(player.hand, table.log.position)


def swap_totals(table, part):
    move_points(table, part, table[part.sender].total - table[part.victim].total, "swaps")


def move_points(table, part, gap, source):
    part.charged = table.score(part.victim, part.scaled(gap), source)
    table.score(part.sender, -part.charged, source)


def possess(table, part):
    table.skim().expect("possess", seat=part.sender, on=part.victim)
    table.possessed = part


def pick_possessed_card(table):
    """That waits until all else in the exchange has landed."""
    part, table.possessed = table.possessed, None
    event = table.skim().accept("move", seat=part.victim, cause=part.card)
    if not event:
        return
    card = event["card"]
    table.take(part.victim, card)
    require(not table.deck.is_blank(card), "a blank card stays where it is")
    if event["to"] == "hand":
        require(event["to_seat"] == part.sender and card not in FACEEATERS, f"{card} cannot be kept")
        table.give(part.sender, card)
        if table.deck.is_power(card):
            table.borrowed = (part.sender, card)
    elif table.deck.is_power(card):
        require(event["to"] == "power_pile", "Power Cards have their own pile")
        table.power_pile.append(card)
    else:
        require(event["to"] == "discards", f"{card} goes to the discards")
        table.discards.append(card)


def seize_turn(table, seat):
    table.end_turn()
    table.up_next, table.extra_turn = seat, True


def steal_joker(table, part):
    if not table.stealable_jokers(part.victim):
        return  # it has left the hand since it was announced
    table.skim().expect("move", seat=part.victim, card="Joker", to="hand", to_seat=part.sender)
    table.take(part.victim, "Joker")
    table.give(part.sender, "Joker")
    table.joker_stolen = True


def escape(table, seat):
    table[seat].escaped = True
    table.status(seat, "escaped")


def last_chance(table, part):
    victim, junk = part.victim, table.junk(part.victim)
    dead = [card for card in table.discards + junk if not plays(card, table.melds, table.rulings["ace"])]
    if not dead:
        escape(table, part.sender)
    for card in junk:
        table.skim().expect("discard", seat=victim, card=card)
        table.take(victim, card)
        table.discards.append(card)
    if not dead:
        table.end_round("went_out", victim)
        return
    forfeited = moves(table, seat=victim, to="power_pile")
    card = table.skim().expect("move", seat=None, to="hand", to_seat=victim)["card"]
    require(card in dead, "Last Chance returns a dead card from the discards")
    take_topmost(table.discards, card)
    power = [name for name in table[victim].hand.elements() if table.deck.is_power(name)]
    playable = Counter(name for name in power if not table.deck.is_blank(name))
    require(playable <= Counter(forfeited) <= Counter(power), "Last Chance costs all Power Cards")
    table[victim].hand -= Counter(forfeited)
    table.power_pile += forfeited
    table.give(victim, card)
    table.end_turn()


def rejuvenate(table, part):
    if part.pick not in table.power_pile:
        return  # another Rejuvenator fetched it in mid-exchange
    table.skim().expect("move", seat=None, card=part.pick, to="hand", to_seat=part.victim)
    take_topmost(table.power_pile, part.pick)
    table.give(part.victim, part.pick)
    if table.rulings["rejuvenator"] == "play_now":
        table.borrowed = (part.victim, part.pick)


def send_to_future(table, part):
    player = table[part.victim]
    event = table.skim().accept("move", seat=part.victim, to="future")
    if not event:
        require(
            not player.hand[part.pick] or len(player.future) >= MOST_KEPT,
            "Future Shaft sends the card picked",
        )
        return
    require(
        (part.pick == event["card"] or not player.hand[part.pick]) and len(player.future) < MOST_KEPT,
        "that card cannot be sent",
    )
    table.take(part.victim, event["card"])
    player.future.append((event["card"], table.round))


def mutate(table, part):
    table.turn.mutations += 1
    table.status(part.victim, "mutating")


def zombify(table, part):
    table.turn.zombie_melds += 3
    table.status(part.victim, "zombifying")


def terminate(table, part):
    table.terminator = part
    table.end_round("terminator", part.sender)
    if table.first_down is None:
        table.bonus(part.sender, part.numbers["points"])


EFFECTS = dict.fromkeys(kinds.TICKING, afflict) | {
    "points": points,
    "minus": points,
    "draw": take_cards,
    "discard": shed,
    "pug": pug,
    "chicken": chicken,
    "Body Snatcher": swap_hands,
    "cure": cure,
    "Escape": lambda table, part: escape(table, part.victim),
    "Feeding Frenzy": frenzy,
    "Future Shaft": send_to_future,
    "Immunity": lambda table, part: make_immune(table, part.victim),
    "Last Chance": last_chance,
    "Lobotomizer": lobotomize,
    "Mutation": mutate,
    "Nerve Gas": gas,
    "Possession": possess,
    "Rejuvenator": rejuvenate,
    "Skip the Turn": lambda table, part: skip(table, part, part.scaled(1)),
    "Soul-Snatcher": swap_totals,
    "Steal the Joker": steal_joker,
    "Steal the Turn": lambda table, part: seize_turn(table, part.sender),
    "Terminator": terminate,
    "void": lambda table, part: table.end_round("extinction", part.sender),
    "Zombification": zombify,
}
