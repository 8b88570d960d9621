"""Opening an exchange: when a card may be played, on whom, and with what."""

from dataclasses import dataclass, replace

from referee.cards import kinds
from referee.cards.deck import RANKS, cards_of_ranks
from referee.cards.expressions import evaluate
from referee.cards.kinds import COMPOSED, NOTHING, POLARITY, SALT
from referee.cards.modes import Mode
from referee.exchanges.parts import EFFECT_OF, Part
from referee.language.forbidding import check_allowed
from referee.language.in_play import MOST_IN_PLAY
from referee.language.scope import Scope, printed_number
from referee.language.shares import allowed, falls_on, model_takes, shares_of, shares_of_card
from referee.log import require
from referee.table import Occasion, take_topmost

MOST_SHARES = 48
WHILE_GASSED = kinds.MINUS_SCORES | {"Cosmic Chicken"}
WHILE_LOBOTOMIZED = {
    kinds.DISCARD,
    kinds.TAKE_CARDS,
    "Mutation",
    "Skip the Turn",
    "Rejuvenator",
    "Future Shaft",
}


@dataclass
class Use:
    """One card of a step."""

    mode: Mode
    source: str
    occasion: Occasion
    fetcher: "Use | None" = None  # the Rejuvenator that revived it

    @property
    def rule(self):
        return self.mode.rule

    @property
    def is_final(self):
        return self.mode.model == NOTHING or bool(self.fetcher and self.fetcher.is_final)

    def scope(self, table, seat, on, **words):
        return Scope(table, seat, self.mode.numbers, on, occasion=self.occasion, **words)

    def check_and_fix_extras(self, table, scope, number=0):
        """Its timing and condition must hold. Returns the shares that nobody can answer."""
        mode = self.mode
        require(
            mode.timing != "own_turn" or table.has_drawn(scope.me), f"{mode.card} waits for its holder's turn"
        )
        if mode.timing == "before_draw":
            require(table.in_turn(scope.me) and not table.turn.drawn, f"{mode.card} comes before the draw")
            table.judged["plays before the draw"] += 1
        require(
            mode.only_if == 1 or evaluate(mode.only_if, scope), f"the condition of {mode.card} does not hold"
        )
        require("place" not in mode.words or len(table.in_play) < MOST_IN_PLAY, "too many cards lie in play")
        waits = mode.has("end_round") and not mode.is_answer and table.is_too_early()
        require(not waits, "it is too early to end the round")
        effects = [*mode.effects, *mode.extras] if mode.is_answer else mode.extras
        if mode.rule == COMPOSED:
            table.judged["composed answers" if mode.is_answer else "composed plays"] += 1
        extras = allowed(table, shares_of(effects, scope, mode, self.source, number)) if effects else []
        if self.fetcher:
            its_own = replace(scope, numbers=self.fetcher.mode.numbers, occasion=self.fetcher.occasion)
            extras += self.fetcher.check_and_fix_extras(table, its_own, number)
        return extras


def mode_of(table, used):
    name, label = used["card"], used["as"]
    require(name in table.deck.modes, f"{name} cannot be played")
    modes = table.deck.modes[name]
    if label == "Alien Invasion":
        label = next((mode.name for mode in modes.values() if mode.rule in kinds.ALIENS), None)
    require(label in modes, f"{name} has no mode {label}")
    if modes[label].rule == "Time Warp" and table.deck.follows(name, "Future Shaft"):
        require(table.last_round, "Future Shaft is a Time Warp only in the last round")
    return modes[label]


def check_not_forbidden(table, event):
    """Before the cards of a play leave the hand."""
    seat, mode = event["seat"], mode_of(table, event)
    check_allowed(table, seat, "play", table[seat].opened + 1)
    if mode.rule in ("Terminator", "void") or mode.has("end_round"):
        check_allowed(table, seat, "go_out")


def spend(table, seat, used):
    """Take a card that is played from where it was."""
    name, source, player = used["card"], used["source"], table[seat]
    mode, occasion = mode_of(table, used), Occasion(name)
    table.played.append(name)
    if source == "revived":
        require(not table.deck.follows(name, "Rejuvenator"), "Rejuvenator cannot fetch itself")
        take_topmost(table.power_pile, name)
        table.spent.append(occasion)
    elif source == "future":
        kept = player.kept(name, table.round)
        require(kept and not player.hand[name], f"seat {seat} cannot play {name} from the future")
        player.future.remove(kept[0])
    else:
        table.take(seat, name)
        table.spent.append(occasion)
    return Use(mode, source, occasion)


def check_naming(table, event, uses):
    """A step names just what its cards ask about, and the names hold for all of them."""
    asked = set().union(*(table.deck.named_by(use.mode) for use in uses if not use.mode.is_plain))
    require(("rank" in event) == ("named_rank" in asked), "a rank is named if a card asks about one")
    require(("named" in event) == ("named_card" in asked), "a Power Card is named if a card asks about one")
    named = {}
    if "rank" in event:
        require(event["rank"] in RANKS, "there is no such rank")
        named["named_rank"] = cards_of_ranks(event["rank"])
    if "named" in event:
        require(event["named"] in table.deck.modes, "what is named is a Power Card, and no blank")
        named["named_card"] = {event["named"]}
    table.judged.update(f"plays with a {kind}" for kind in named)
    for use in uses:
        use.occasion.named = named


def spend_all(table, event):
    """Spend a step's cards. Returns their uses, less the Rejuvenators that fetch one."""
    first, *others = uses = [spend(table, event["seat"], each) for each in [event, *event.get("with", ())]]
    check_naming(table, event, uses)
    fetchers = [use for use in others if use.rule == "Rejuvenator"]
    revived = [use for use in uses if use.source == "revived"]
    require(len(fetchers) == len(revived), "a Rejuvenator fetches one card")
    for use, fetcher in zip(revived, fetchers, strict=True):
        use.fetcher = fetcher
    return [first, *(use for use in others if use.rule != "Rejuvenator")]


def printed_part(table, use, number, seat, victim, rule=None):
    mode, rule = use.mode, rule or use.rule
    numbers = mode.numbers
    if mode.has_formula:
        numbers = {key: printed_number(table, mode, key, seat, victim) for key in mode.printed_keys}
    part = Part(
        rule, mode, use.source, EFFECT_OF.get(rule, rule), victim, seat, victim, seat, number, numbers
    )
    part.occasion = use.occasion
    if rule == "Annihilator" and mode.asks_about_the_table:
        part.sized_on = victim
    return part


def composed_parts(table, use, number, seat, on):
    mode = use.mode
    require(
        on in table.opponents(seat) or not mode.mentions_target,
        f"{mode.card} needs an opponent as its target",
    )
    scope = use.scope(table, seat, on)
    if mode.mentions_target:
        aimed = [deed for deed in mode.effects if falls_on(deed) == "target"]
        for share in shares_of(aimed, scope, mode):
            if share.victim == on and share.is_attack:
                require(table.may_attack(seat, on), f"seat {on} cannot be the target of an attack")
    if table.in_truce() and mode.has("end_round"):
        ends = any(share.effect == "end_round" for share in shares_of(mode.effects, scope, mode))
        require(not ends, "no card ends the round during the truce")
    return shares_of_card(table, mode, scope, use.source, number)


def combines(use):
    if use.rule != COMPOSED:
        return use.rule in kinds.COMBINABLE
    on_target = all(falls_on(deed) == "target" for deed in use.mode.effects)
    return on_target and use.mode.model in kinds.COMBINABLE


def make_parts(table, event, uses):
    """The pending parts of a play."""
    seat, on, first = event["seat"], event["on"], uses[0]
    rule = "Alien Invasion" if event["as"] == "Alien Invasion" else first.rule
    require(rule not in kinds.ONLY_ANSWERS and not first.mode.is_answer, f"{event['as']} only answers")
    partners = [use.rule for use in uses[1:]]
    penalties = [(number, use) for number, use in enumerate(uses) if use.rule not in (SALT, POLARITY)]

    if rule == "Time Warp" and event["undo"]:
        require(len(partners) == 1, "a Time Warp carries one defence")
        return [printed_part(table, first, 0, seat, seat)]
    if rule == "Alien Invasion":
        require({use.rule for use in uses} == kinds.ALIENS and len(uses) == 2, "two Aliens invade")
    elif len(penalties) > 1:
        together = all(combines(use) for _, use in penalties)
        require(together and not {rule, *partners} >= kinds.ALIENS, "these cards do not combine")
        require(on != seat, "a combination is aimed at an opponent")

    if POLARITY in partners:
        require(partners == [POLARITY], "Reverse Polarity flips one card of one's own")
        parts = flipped_parts(table, first, seat, on)
    elif rule in kinds.GROUP_ATTACKS or rule == "Alien Invasion":
        victims = [other for other in table.opponents(seat) if table.may_attack(seat, other)]
        require(victims, "a group attack needs a seat that it can hit")
        parts = [printed_part(table, first, 0, seat, victim, rule) for victim in victims]
        if rule == "Politician" and first.mode.numbers["own_points"]:
            own = printed_part(table, first, 0, seat, seat)
            own.effect, own.is_kickback = "minus", True
            parts.append(own)
    elif rule in kinds.ONE_TARGET or rule == COMPOSED:
        if rule != COMPOSED:
            require(on in table.seats, f"{rule} needs a target")
            require(on != seat or rule in ("Skip the Turn", kinds.TAKE_CARDS), "nobody attacks themselves")
        parts = []
        for number, use in penalties:
            if use.rule == COMPOSED:
                parts += composed_parts(table, use, number, seat, on)
            else:
                parts.append(printed_part(table, use, number, seat, on))
        for each in parts:
            each.combined = len(penalties) > 1
        if len(penalties) > 1 and any(part.is_composed for part in parts):
            table.judged["combinations with a composed card"] += 1
    else:
        parts = [printed_part(table, first, 0, seat, seat)]
    require(len(parts) <= MOST_SHARES, "the exchange holds too many shares")

    for use in uses[1:]:
        if use.rule == SALT:
            salted = [part for part in parts if part.victim == on != seat]
            scores = any(
                each.mode.has("score") and model_takes(each.mode, SALT)
                for _, each in penalties
                if each.rule == COMPOSED
            )
            require(
                scores or any(part.effect in ("points", "pug") for part in salted),
                "Salt needs a point penalty",
            )
            for each in salted:
                each.rub_in(
                    printed_number(table, use.mode, "factor", seat, on, attacker=seat, card=event["card"])
                )
    return parts


def flipped_parts(table, use, seat, on):
    """One's own card, played with Reverse Polarity."""
    mode = use.mode
    if use.rule == COMPOSED:
        require(model_takes(mode, POLARITY), f"the model of {mode.card} cannot be flipped")
        require(mode.has("score", "draw", "discard"), f"{mode.card} cannot be flipped")
        return shares_of_card(table, mode, use.scope(table, seat, on), use.source, 0, flipped=True)
    part = printed_part(table, use, 0, seat, on or seat)
    require(part.is_flippable, f"{mode.card} cannot be flipped")
    part.flip(seat)
    return [part]


def check_able(table, seat, mode, parts=()):
    """What the gassed and the lobotomized may still play."""
    player, composed = table[seat], mode.rule == COMPOSED
    rule = mode.model if composed and not any(part.is_attack for part in parts) else mode.rule
    if rule == "Immunity" or not player.lasting:
        return
    if player.under("gas"):
        minus = rule in WHILE_GASSED and not any(part.flipped for part in parts)
        require(minus, f"the gassed cannot play {mode.name}")
    if player.under("lobotomy"):
        harmless = parts and (composed or all(part.victim == seat for part in parts))
        require(rule in WHILE_LOBOTOMIZED and harmless, f"the lobotomized cannot play {mode.name}")


def check_target(table, seat, part, victim):
    """Whether a seat may aim this part at another."""
    require(victim == seat or table.may_attack(seat, victim), f"seat {victim} may not be attacked")
    require(not part.is_affliction or not table[victim].immune, f"seat {victim} is immune")


def check_play(table, seat, parts, event):
    part, player = parts[0], table[seat]
    mode = part.mode
    check_able(table, seat, mode, parts)
    require(not (table.is_designed and table.is_crowded), "nothing more is played in a crowded round")
    player.opened += 1
    require(
        player.opened <= (table.rules["power_cards_per_turn"] or player.opened), "too many plays in a turn"
    )
    moment = mode.timing if part.is_composed else part.rule
    require(table.moment != "scored" or moment == "Soul-Snatcher", "only Soul-Snatcher follows the scoring")
    require(table.moment != "escape" or moment == "Escape", "only Escape follows the round's end")
    if part.is_composed:
        if moment in MOMENTS:
            require(MOMENTS[moment](table, seat), f"it is not the moment of {moment}")
        return
    for each in parts:
        if each.is_attack:
            check_target(table, seat, each, each.victim)
    if part.effect == "draw" and part.victim == seat:
        require(table.has_drawn(seat), "cards are taken on one's own turn")
        require(not player.took_cards, "cards are taken once a round")
        player.took_cards = True
    if part.effect == "discard" and part.victim == seat:
        require(player.down, "cards are shed only once down")
        require(part.flipped or table.has_drawn(seat), "cards are shed on one's own turn")
    for conditions, *words in ((MOMENTS,), (CONDITIONS, part, event)):
        if part.effect in conditions:
            require(conditions[part.effect](table, seat, *words), f"seat {seat} cannot play {mode.name} now")


def own_turn(table, seat):
    return table.has_drawn(seat)


def soul_snatcher(table, seat):
    if table.moment == "scored" and table.ending == "terminator":
        return seat == table.ended_by
    return table.rulings["soul_snatcher"] != "own_turn" or table.in_turn(seat)


# When each printed card may be played. A composed card may keep one of these as its timing.
MOMENTS = {
    kinds.DISCARD: own_turn,
    "Mutation": own_turn,
    "Zombification": own_turn,
    "Escape": lambda table, seat: table.moment == "escape" and seat != table.ended_by,
    "Last Chance": lambda table, seat: table.moment == "out" and not table.in_turn(seat),
    "Steal the Joker": lambda table, seat: table.moment == "joker" and not table.in_turn(seat),
    "Soul-Snatcher": soul_snatcher,
    "Terminator": lambda table, seat: table.rulings["terminator_timing"] == "any" or table.in_turn(seat),
}


def zombification(table, seat, part, event):
    return not any(table[other].immune for other in table.opponents(seat))


def on_the_seat_in_turn(table, seat, part, event):
    return part.victim == table.in_turn_or_next


def may_end_the_round(table):
    return not table.in_truce() and not table.is_too_early()


def void(table, seat, part, event):
    return table.rulings["extinction"] == "voids" and may_end_the_round(table)


def rejuvenator(table, seat, part, event):
    return event["pick"] in table.power_pile and not table.deck.follows(event["pick"], "Rejuvenator")


def cure(table, seat, part, event):
    return any(lasting.rule == "Grim Reaper" for lasting in table[seat].lasting)


def future_shaft(table, seat, part, event):
    return not table.last_round and table[seat].hand[event["pick"]] > 0


CONDITIONS = dict.fromkeys(kinds.TIED_TO_A_MOMENT, on_the_seat_in_turn) | {
    "Zombification": zombification,
    "Terminator": lambda table, seat, part, event: may_end_the_round(table),
    "void": void,
    "Rejuvenator": rejuvenator,
    "cure": cure,
    "Future Shaft": future_shaft,
    "Time Warp": lambda table, seat, part, event: event["undo"],
}
