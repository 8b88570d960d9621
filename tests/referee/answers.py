"""The defence rules: which card may answer what, and who may play it."""

from referee import kinds
from referee.chain import can_stop
from referee.kinds import JOKING, POLARITY, SALT, TRUMP
from referee.log import require

# These act on the penalty or minus as it is now, whichever step they address.
CHANGE_THE_PENALTY = {SALT, POLARITY} | kinds.REDIRECTIONS | kinds.STEALS
ANSWERED_ONLY_BY = {
    "Alien Invasion": {TRUMP},
    "Escape": {TRUMP},
    "Terminator": {TRUMP, JOKING},
    "Hand of Fate": {TRUMP, JOKING},
}


def check_answer(table, step, parts):
    """`parts` are the ones that the step concerns, as they are now."""
    require(step.rule in DEFENCES, f"{step.rule} is no answer")
    taken_over = not step.stops_an_answer and any(part.is_changed for part in parts)
    own = step.seat == step.to.seat and not taken_over
    require(not own or step.rule in CHANGE_THE_PENALTY, "nobody answers their own step")
    only = ANSWERED_ONLY_BY.get(step.to.rule, DEFENCES)
    require(step.rule in only, f"{step.to.rule} is answered only by {only}")
    pending = [part for part in parts if not part.gone]
    if any(part.fated for part in pending):
        require(step.rule in (TRUMP, JOKING), "after Hand of Fate only the two top cards may follow")
    require(pending or step.stops_an_answer, "nothing is left to answer")
    require(
        DEFENCES[step.rule](table, step, pending),
        f"seat {step.seat} cannot answer step {step.to.number} with {step.rule}",
    )


def at_the_play(step):
    return step.to.number == 1


def not_a_chance(table, step, parts):
    return True


def you_must_be_joking(table, step, parts):
    target, narrow = step.to, table.rulings["ymbj_scope"] == "special_attacks"
    if target.card.printed == TRUMP and (target.source != "revived" or at_the_play(step)):
        return False
    if target.rule == JOKING:
        return table.rulings["ymbj_stops_ymbj"]
    if not at_the_play(step):
        return not narrow or target.rule in {
            "Hand of Fate",
            "Negotiator",
            SALT,
            *kinds.STEALS,
            "Steal the Turn",
            "Skip the Turn",
        }
    if target.rule in kinds.AGAINST_EVERYONE:
        return True
    if any(part.is_kickback and not part.flipped for part in parts):
        return False
    if not any(part.salt or can_stop(step, part) for part in parts):
        return False
    attacks = [part for part in parts if part.is_attack]
    if attacks and not any(part.victim == step.seat for part in parts):
        return False
    return (
        not narrow or any(part.combined or part.has_rider for part in parts) or any(map(is_special, attacks))
    )


def is_special(attack):
    return attack.salt or attack.fated or not attack.is_regular_penalty


def cancel(table, step, parts):
    target = step.to
    if target.rule in kinds.STEALS:
        return True
    if target.rule == POLARITY:
        plain = ("minus", "discard") if step.is_multi_shaft else ("minus", "discard", "points", "draw")
        return not parts or any(part.effect in plain for part in parts)
    if not at_the_play(step):
        return not step.is_multi_shaft and target.rule in {SALT, *kinds.REVERSES}
    return any((part.salt and not step.is_multi_shaft) or can_stop(step, part) for part in parts)


def is_victim(step, part):
    """Also true of any opponent of a player who gives cards to themselves."""
    if part.effect == "draw" and part.victim == part.sender:
        return step.rule in kinds.REVERSES and step.seat != part.victim
    return part.victim == step.seat


def reverse(table, step, parts):
    if step.rule == "Reverse Penalty" and len(parts) != 1:
        return False
    return all(part.is_regular_penalty and not part.salt and is_victim(step, part) for part in parts)


def hand_of_fate(table, step, parts):
    def movable(part):
        return (part.has_rider or part.is_regular_penalty) and not part.salt

    return all(movable(part) and is_victim(step, part) for part in parts)


def reverse_polarity(table, step, parts):
    if any(part.effect == "Time Warp" and table.last_round for part in parts):
        return False
    if any(
        part.in_group and part.share != step.seat and not (part.is_kickback or part.flipped) for part in parts
    ):
        return False
    return any(part.is_flippable for part in parts)


def salt(table, step, parts):
    def wounds(part):
        unsigned = part.has_rider and part.card.points == 0  # flipping no points makes no minus
        return (unsigned or part.effect in ("points", "pug")) and part.rule != "Alien Invasion"

    return any(wounds(part) and part.victim != step.seat for part in parts)


def steal(table, step, parts):
    def stealable(part):
        if part.source == "future" or part.holder == step.seat:
            return False
        if step.rule == "Steal the Discard":
            return part.effect == "discard" and not part.flipped
        return part.effect == "minus" and not part.is_trump

    return any(map(stealable, parts))


def negotiator(table, step, parts):
    def negotiable(part):
        barred = part.in_group or part.rule in {"Collect All FaceEaters", *kinds.AGAINST_EVERYONE}
        untouched = not part.redirected and (not part.flipped or part.sender == step.to.seat)
        return (
            part.is_attack and part.victim == step.seat and part.effect != "pug" and untouched and not barred
        )

    return all(map(negotiable, parts))


def immunity(table, step, parts):
    [part, *_] = parts or [None]
    if not at_the_play(step):
        return False
    return part.rule == "Zombification" or (part.rule in kinds.AFFLICTIONS and part.victim == step.seat)


def cure(table, step, parts):
    return at_the_play(step) and parts[0].rule == "Grim Reaper" and parts[0].victim == step.seat


def skip_the_turn(table, step, parts):
    return step.to.rule == "Steal the Turn"


def steal_the_turn(table, step, parts):
    return step.to.rule in ("Skip the Turn", "Steal the Turn")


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
    "Skip the Turn": skip_the_turn,
    "Steal the Turn": steal_the_turn,
}
