"""Opening an exchange: when a card may be played, on whom, and with what."""

from referee import kinds
from referee.kinds import JOKING, POLARITY, SALT, TRUMP
from referee.log import require
from referee.parts import Part, effect_of

ONLY_ANSWERS = {TRUMP, JOKING, SALT, POLARITY, "Cancel", "Negotiator"} | kinds.STEALS | kinds.REDIRECTIONS


def spend(table, seat, used):
    """Take a card that is played from where it was."""
    name, source, player = used["card"], used["source"], table[seat]
    require(table.deck.is_power(name) and not table.deck.is_blank(name), f"{name} cannot be played")
    card = table.deck[name]
    table.played[name] += 1
    require(
        used["as"] in kinds.modes(card, table.players, table.last_round), f"{name} has no mode {used['as']}"
    )
    if source == "revived":
        require(table.power_pile[name] > 0, f"the Power pile holds no {name}")
        require(card.printed != "Rejuvenator", "Rejuvenator cannot fetch itself")
        table.power_pile[name] -= 1
        table.spent.append(name)
    elif source == "future":
        kept = player.kept(name, table.round)
        require(kept and not player.hand[name], f"seat {seat} cannot play {name} from the future")
        player.future.remove(kept[0])
    else:
        table.take(seat, name)
        table.spent.append(name)
    return card


def spend_all(table, event):
    """Spend a step's cards. Returns each as (rule, card, source), less the Rejuvenators that fetch one."""
    used = [event, *event.get("with", [])]
    cards = [(each["as"], spend(table, event["seat"], each), each["source"]) for each in used]
    fetchers = [each for each in cards[1:] if each[0] == "Rejuvenator"]
    require(
        len(fetchers) == sum(source == "revived" for _, _, source in cards), "a Rejuvenator fetches one card"
    )
    return cards[:1] + [each for each in cards[1:] if each[0] != "Rejuvenator"]


def make_parts(table, event):
    """Spend the cards of a play. Returns its pending parts, and the defence if it carries one."""
    seat, on, rule = event["seat"], event["on"], event["as"]
    cards = spend_all(table, event)
    require(rule not in ONLY_ANSWERS, f"{rule} only answers")
    partners = [other for other, _, _ in cards[1:]]

    def part(rule, card, source, victim):
        return Part(rule, card, source, effect_of(rule), victim, sender=seat, share=victim)

    if rule == "Time Warp" and event["undo"]:
        require(len(partners) == 1, "a Time Warp carries one defence")
        return [part(*cards[0], seat)], cards[1]
    if rule == "Alien Invasion":
        require(
            {card.printed for _, card, _ in cards} == kinds.ALIENS and len(cards) == 2, "two Aliens invade"
        )
    elif set(partners) - {SALT, POLARITY}:
        together = {rule, *partners} - {SALT}
        require(together <= kinds.COMBINABLE and not together >= kinds.ALIENS, "these cards do not combine")
        require(on != seat, "a combination is aimed at an opponent")

    if POLARITY in partners:
        require(partners == [POLARITY], "Reverse Polarity flips one card of one's own")
        parts = [part(*cards[0], on or seat)]
        require(parts[0].is_flippable, f"{rule} cannot be flipped")
        parts[0].flip(seat)
    elif rule in kinds.GROUP_ATTACKS or rule == "Alien Invasion":
        victims = [table.frenzy.victim] if table.is_bound(seat) else table.opponents(seat)
        parts = [part(*cards[0], victim) for victim in victims]
        if rule in kinds.KICKBACKS and cards[0][1].own_points:
            parts.append(part(*cards[0], seat))
            parts[-1].effect, parts[-1].is_kickback = "minus", True
    elif rule in kinds.ONE_TARGET:
        require(on in table.seats, f"{rule} needs a target")
        require(on != seat or rule in {"Skip the Turn", *kinds.TAKE_CARDS}, "nobody attacks themselves")
        parts = [part(*used, on) for used in cards if used[0] != SALT]
        for each in parts:
            each.combined = len(parts) > 1
    else:
        parts = [part(*cards[0], seat)]

    for other, card, _ in cards[1:]:
        if other == SALT:
            salted = [part for part in parts if part.victim == on != seat]
            require(any(part.effect in ("points", "pug") for part in salted), "Salt needs a point penalty")
            for each in salted:
                each.salt = (each.salt or 1) * card.factor
    return parts, None


def check_able(table, seat, rule, parts=()):
    """What the gassed and the lobotomized may still play."""
    player = table[seat]
    if rule == "Immunity":
        return
    if player.under("gas"):
        minus = rule in {"points", "Cosmic Chicken", *kinds.MINUS_CARDS}
        require(minus and not any(part.flipped for part in parts), f"the gassed cannot play {rule}")
    if player.under("lobotomy"):
        neutral = {
            kinds.DISCARD,
            "Mutation",
            "Skip the Turn",
            "Rejuvenator",
            "Future Shaft",
            *kinds.TAKE_CARDS,
        }
        harmless = parts and all(part.victim == seat for part in parts)
        require(rule in neutral and harmless, f"the lobotomized cannot play {rule}")


def check_target(table, seat, rule, victim):
    if victim != seat:
        require(not table.is_bound(seat) or victim == table.frenzy.victim, "a Frenzy leaves one target")
    require(rule not in kinds.AFFLICTIONS or not table[victim].immune, f"seat {victim} is immune")


def check_moment(table, seat, rule):
    """Which cards the windows after a round's end are for."""
    if table.moment == "scored":
        require(rule == "Soul-Snatcher", "only Soul-Snatcher follows the scoring")


def check_play(table, seat, parts, event):
    rule, part, player = event["as"], parts[0], table[seat]
    check_able(table, seat, rule, parts)
    check_moment(table, seat, rule)
    for each in parts:
        if each.is_attack:
            check_target(table, seat, each.rule, each.victim)
    if part.effect == "draw" and part.victim == seat:
        require(table.has_drawn(seat), "cards are taken on one's own turn")
        require(not player.took_cards, "cards are taken once a round")
        player.took_cards = True
    if part.effect == "discard" and part.victim == seat:
        require(player.down, "cards are shed only once down")
        require(part.flipped or table.has_drawn(seat), "cards are shed on one's own turn")
    if part.effect in CONDITIONS:
        require(CONDITIONS[part.effect](table, seat, part, event), f"seat {seat} cannot play {rule} now")


def own_turn(table, seat, part, event):
    return table.has_drawn(seat)


def zombification(table, seat, part, event):
    return table.has_drawn(seat) and not any(table[other].immune for other in table.opponents(seat))


def escape(table, seat, part, event):
    return table.moment == "escape" and seat != table.ended_by


def last_chance(table, seat, part, event):
    return table.moment == "out" and table.in_turn(part.victim)


def steal_the_joker(table, seat, part, event):
    return table.moment == "joker" and table.in_turn(part.victim)


def steal_the_turn(table, seat, part, event):
    return part.victim == (table.turn.seat if table.turn else table.up_next)


def soul_snatcher(table, seat, part, event):
    if table.moment == "scored" and table.ending == "terminator":
        return seat == table.ended_by
    return table.rulings["soul_snatcher"] != "own_turn" or table.in_turn(seat)


def terminator(table, seat, part, event):
    return table.rulings["terminator_timing"] == "any" or table.in_turn(seat)


def void(table, seat, part, event):
    return table.rulings["extinction"] == "voids"


def rejuvenator(table, seat, part, event):
    pick = event["pick"]
    return table.power_pile[pick] > 0 and table.deck[pick].printed != "Rejuvenator"


def cure(table, seat, part, event):
    return any(lasting.rule == "Grim Reaper" for lasting in table[seat].lasting)


def future_shaft(table, seat, part, event):
    return not table.last_round and table[seat].hand[event["pick"]] > 0


CONDITIONS = {
    "Mutation": own_turn,
    "Zombification": zombification,
    "Escape": escape,
    "Last Chance": last_chance,
    "Steal the Joker": steal_the_joker,
    "Steal the Turn": steal_the_turn,
    "Soul-Snatcher": soul_snatcher,
    "Terminator": terminator,
    "void": void,
    "Rejuvenator": rejuvenator,
    "cure": cure,
    "Future Shaft": future_shaft,
}
