"""The defence rules: which card may answer what, and who may play it."""

from dataclasses import replace

from referee.cards import kinds
from referee.cards.kinds import COMPOSED, JOKING, POLARITY, SALT, TRUMP
from referee.exchanges.chain import can_stop, numbers_with
from referee.exchanges.changes import changes_of
from referee.exchanges.effects import pending_points
from referee.language.scope import printed_number
from referee.log import require

# These act on the penalty or minus as it is now, whichever step they address.
CHANGE_THE_PENALTY = {SALT, POLARITY} | kinds.REDIRECTIONS | kinds.STEALS
ANSWERED_ONLY_BY = {
    "Alien Invasion": {TRUMP},
    "Escape": {TRUMP},
    "Terminator": {TRUMP, JOKING},
    "Hand of Fate": {TRUMP, JOKING},
}


def fix_answer(table, step, use, all_parts):
    """Check an answer to an exchange's parts, as they are now, and work out its amounts."""
    parts, named = [all_parts[number] for number in step.scope], all_parts[min(step.part, len(all_parts) - 1)]
    require(not step.to.is_final, f"step {step.to.number} takes no answer")
    if step.rule == COMPOSED:
        check_composed_answer(table, step, parts, named)
    else:
        check_answer(table, step, parts)
    seat, rule, mode = step.seat, step.rule, step.mode
    pending = [part for part in parts if not part.gone]
    if rule in kinds.REDIRECTIONS - {"Reverse Penalty"}:
        wanted = all(part.victim == part.sender for part in pending)  # cards that a player gave themselves
        require(step.on in table.seats and (step.on != seat or wanted), "a redirection names another seat")
        require(step.on == seat or table.may_attack(seat, step.on), f"seat {step.on} may not be attacked")
    if rule == SALT or rule in kinds.STEALS:
        for part in pending:
            require(
                part.holder == seat or not table.is_bound(seat) or part.holder == table.frenzy.victim,
                "a Frenzy leaves one target",
            )
    attacker = step.to.seat if step.stops_an_answer else named.thief or named.sender
    card = step.to.mode.card if step.stops_an_answer else named.card
    if step.stops_an_answer or rule == TRUMP:
        pending = [all_parts[at] for at in numbers_with(named, all_parts) if not all_parts[at].gone]
    points = sum(pending_points(table, part) for part in pending if part.is_aimed_at_holder)
    words = {"attacker": attacker, "pending": points, "card": card}
    if rule in (SALT, "Reverse and Double Penalty"):
        on = named.victim if rule == SALT else step.on
        step.factor = printed_number(table, mode, "factor", seat, on, **words)
    only_opponent = table.players == 2 and rule == JOKING  # the victim of a Frenzy that acts as one
    target = table.left_of(seat) if only_opponent else step.on or attacker
    scope = use.scope(table, seat, target, **words)
    if rule == COMPOSED:
        require(step.on in table.opponents(seat) or not mode.mentions_target, f"{mode.card} needs a target")
    step.extras = use.check_and_fix_extras(table, scope)
    if rule == COMPOSED:
        step.changes = changes_of(mode.effects, scope)


def check_answer(table, step, parts):
    """`parts` are the ones that the step concerns, as they are now."""
    require(step.rule in DEFENCES, f"{step.rule} is no answer")
    taken_over = not step.stops_an_answer and any(part.is_changed for part in parts)
    own = step.seat == step.to.seat and not taken_over
    require(not own or step.rule in CHANGE_THE_PENALTY, "nobody answers their own step")
    only = ANSWERED_ONLY_BY.get(step.to.answered_as, DEFENCES)
    require(step.rule in only, f"{step.to.rule} is answered only by {only}")
    pending = [part for part in parts if not part.gone]
    if any(part.fated for part in pending):
        require(step.rule in (TRUMP, JOKING), "after Hand of Fate only the two top cards may follow")
    require(pending or step.stops_an_answer, "nothing is left to answer")
    require(
        DEFENCES[step.rule](table, step, pending),
        f"seat {step.seat} cannot answer step {step.to.number} with {step.rule}",
    )


def check_composed_answer(table, step, parts, named):
    require(step.mode.is_answer, f"{step.mode.name} is no answer")
    pending = [part for part in parts if not part.gone]
    require(not any(part.fated for part in pending), "after Hand of Fate only the two top cards may follow")
    require(
        any(
            part.is_aimed_at_holder and part.victim == step.seat and part.rule not in kinds.AGAINST_EVERYONE
            for part in pending
        ),
        f"seat {step.seat} has no attack to answer",
    )
    if step.mode.timing == SALT:  # which is otherwise never played on one's own penalty
        require(any(part.effect in ("points", "pug") for part in pending), "Salt needs a point penalty")
    elif step.mode.timing != "answer":
        printed = replace(step, rule=step.mode.timing)
        one_card = printed.takes_one_card(named, parts)
        check_answer(table, printed, [part for part in parts if not one_card or part.bundle == named.bundle])


def takes(part, rule, if_printed):
    """Whether a part takes an answer. A composed share does so by its model."""
    return part.takes(rule) if part.is_composed else if_printed


def at_the_play(step):
    return step.to.number == 1


def not_a_chance(table, step, parts):
    return True


def you_must_be_joking(table, step, parts):
    target, narrow = step.to, table.rulings["ymbj_scope"] == "special_attacks"
    if target.rule == "untouchable minus" or (target.answered_as == TRUMP and target.source != "revived"):
        return False
    if target.answered_as == JOKING:
        return table.rulings["ymbj_stops_ymbj"]
    if not at_the_play(step):
        return not narrow or target.answered_as in {
            COMPOSED,
            "Hand of Fate",
            "Negotiator",
            SALT,
            *kinds.STEALS,
            "Steal the Turn",
            "Skip the Turn",
        }
    if target.rule in kinds.AGAINST_EVERYONE or any(part.is_composed and part.ends_it_all for part in parts):
        return True
    if any(part.is_kickback and not part.flipped for part in parts):
        return False
    if not any(part.salt or can_stop(step, part) for part in parts):
        return False
    attacks = [part for part in parts if part.is_attack and (part.salt or can_stop(step, part))]
    if attacks and not any(part.victim == step.seat for part in parts):
        return False
    return (
        not narrow or any(part.combined or part.has_rider for part in parts) or any(map(is_special, attacks))
    )


def is_special(attack):
    return attack.salt or attack.fated or not attack.is_regular_penalty


def cancel(table, step, parts):
    target = step.to
    if target.answered_as in kinds.STEALS:
        return True
    if target.answered_as == POLARITY:
        if target.rule == COMPOSED and not step.is_multi_shaft:  # it has flipped nothing that Cancel must fit
            return True
        plain = ("minus", "discard") if step.is_multi_shaft else ("minus", "discard", "points", "draw")
        return not parts or any(part.effect in plain or takes(part, step.defence, False) for part in parts)
    if not at_the_play(step):
        return not step.is_multi_shaft and target.answered_as in {SALT, *kinds.REVERSES}
    salted = any(part.has_salted_points or (part.salt and not part.is_composed) for part in parts)
    return (salted and not step.is_multi_shaft) or any(can_stop(step, part) for part in parts)


def is_victim(step, part):
    """Also true of any opponent of a player who gives cards to themselves."""
    if part.effect == "draw" and part.victim == part.sender:
        return step.rule in kinds.REVERSES and step.seat != part.victim
    return part.victim == step.seat


def reverse(table, step, parts):
    enough = any if step.rule == "Reverse Penalty" else all
    return unsalted(parts) and enough(part.is_regular_penalty and is_victim(step, part) for part in parts)


def hand_of_fate(table, step, parts):
    def movable(part):
        return takes(part, step.rule, part.has_rider or part.is_regular_penalty) and is_victim(step, part)

    return unsalted(parts) and all(map(movable, parts))


def unsalted(parts):
    return not any(part.salt for part in parts)


def reverse_polarity(table, step, parts):
    if any(part.effect == "Time Warp" and table.last_round for part in parts):
        return False
    if any(
        part.in_group
        and part.is_attack
        and part.is_flippable
        and part.victim != step.seat
        and not part.flipped
        for part in parts
    ):
        return False
    return any(part.is_flippable for part in parts)


def salt(table, step, parts):
    return any(part.takes_salt and part.victim != step.seat for part in parts)


def steal(table, step, parts):
    def stealable(part):
        if part.source == "future" or part.holder == step.seat:
            return False
        if not takes(part, step.rule, True):
            return False
        if step.rule == "Steal the Discard":
            return (part.is_composed or part.effect == "discard") and not part.flipped
        return part.effect == "minus" and not (part.is_trump or part.is_late)

    return any(map(stealable, parts))


def negotiator(table, step, parts):
    def negotiable(part):
        barred = part.in_group or part.rule in {"Collect All FaceEaters", *kinds.AGAINST_EVERYONE}
        barred |= not takes(part, step.rule, True)
        untouched = not part.redirected and (not part.flipped or part.sender == step.to.seat)
        return (
            part.is_attack and part.victim == step.seat and part.effect != "pug" and untouched and not barred
        )

    return all(map(negotiable, parts))


def immunity(table, step, parts):
    def afflicts(part):
        return takes(part, step.rule, part.is_affliction) and part.victim == step.seat

    return at_the_play(step) and (step.to.rule == "Zombification" or any(map(afflicts, parts)))


def cure(table, step, parts):
    return at_the_play(step) and any(
        takes(part, step.rule, part.rule == "Grim Reaper") and part.victim == step.seat for part in parts
    )


def skip_or_steal(table, step, parts):
    if at_the_play(step) and step.to.rule == COMPOSED:
        return any(part.takes(step.rule) for part in parts)
    return step.to.answered_as in (
        "Steal the Turn",
        "Skip the Turn" if step.rule == "Steal the Turn" else None,
    )


DEFENCES = {
    TRUMP: not_a_chance,
    JOKING: you_must_be_joking,
    "Cancel": cancel,
    "Reverse Penalty": reverse,
    "Reverse and Double Penalty": reverse,
    "Hand of Fate": hand_of_fate,
    POLARITY: reverse_polarity,
    SALT: salt,
    "Steal the Discard": steal,
    "Steal the Minus Score": steal,
    "Negotiator": negotiator,
    "Immunity": immunity,
    "cure": cure,
    "Skip the Turn": skip_or_steal,
    "Steal the Turn": skip_or_steal,
}
