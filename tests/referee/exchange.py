"""Windows, and each exchange from its play to its consequences."""

from referee import kinds
from referee.answers import check_answer
from referee.chain import Chain, Reply, Step
from referee.drawing import nothing_to_draw
from referee.effects import land, make_immune, seize_turn
from referee.kinds import JOKING, SALT, TRUMP
from referee.log import require
from referee.plays import check_able, check_play, check_target, make_parts, spend_all
from referee.time_warp import Warp

ONE_PART_ONLY = {"Cancel", "Reverse Penalty"} | kinds.STEALS


def window(table, moment):
    """Follow exchanges for as long as this window stays open."""
    table.moment = moment
    while is_open(table) and table.skim().at("play"):
        follow_exchange(table)
        while table.borrowed:
            seat, card = table.borrowed
            table.borrowed, play = None, table.log.peek()
            if table.log.accept("move", seat=seat, card=card, to="power_pile"):
                table.take(seat, card)
                table.power_pile[card] += 1
                break
            used = [each["card"] for each in [play, *play["with"]]] if table.log.at("play", seat=seat) else []
            require(card in used, "a borrowed Power Card is played at once")
            follow_exchange(table)


def is_open(table):
    if table.moment == "escape":
        return table.skim().peek().get("as") == "Escape"
    if table.moment == "scored":
        return True
    if table.ending or (table.turn and table.turn.over):
        return False
    return table.moment != "out" or (table.can_go_out(table.turn.seat) and not table.turn.beyond_stopping)


def follow_exchange(table):
    table.exchanges += 1
    table.exchange_began = table.log.position
    table.spent = []
    if table.turn and not table.turn.drawn and nothing_to_draw(table):
        table.turn.dry = True
    event = table.log.expect("play", step=1, exchange=table.exchanges)
    seat = event["seat"]
    parts, defence = make_parts(table, event)
    check_play(table, seat, parts, event)
    parts[0].pick = event["pick"]
    warp = Warp(table, event, defence, table[seat].arrived) if defence else None
    play = Step(1, seat, event["as"], parts[0].card, event["source"], list(range(len(parts))))
    chain = Chain(table, play, parts)
    while event := table.skim().accept("answer", "negotiate"):
        chain.add(
            follow_answer(table, chain, event) if "step" in event else follow_reply(table, chain, event)
        )
    require(not awaiting_reply(chain), "the attacker must reply to a Negotiator")
    stopped = table.log.expect("resolve")["stopped"]
    resolve(table, chain, warp, stopped)
    table.power_pile.update(table.spent)
    if table.moment != "escape":  # there the scoring of the hands follows without a break
        table.settle()


def follow_answer(table, chain, event):
    seat, rule = event["seat"], event["as"]
    require(event["step"] == len(chain.steps) + 1, "steps are numbered in order")
    require(1 <= event["to"] < event["step"], "an answer addresses an earlier step")
    target = chain.steps[event["to"] - 1]
    require(target in chain.standing() and chain.is_open(target), f"step {target.number} is past answering")
    check_able(table, seat, rule)
    require(table.ending != "terminator" or seat == table.ended_by, "Terminator silences its victims")
    (_, card, _), *others = spend_all(table, event)
    require(not others, "an answer is one card")
    step = Step(event["step"], seat, rule, card, event["source"], target.scope, target, event["on"])
    parts = chain.outcome()
    invaders_turn = chain.steps[0].rule == "Alien Invasion" and (rule == TRUMP or step.stops_an_answer)
    require(1 <= event["part"] <= len(parts) + invaders_turn, "the play has no such part")
    step.part = event["part"] - 1
    step.scope = scope_of(step, parts)
    step.shields = (rule, target.rule, table.rulings["terminator_ymbj"]) == (
        JOKING,
        "Terminator",
        "shields_self",
    )
    concerned = [parts[number] for number in step.scope]
    check_answer(table, step, concerned)

    if rule in kinds.REDIRECTIONS - {"Reverse Penalty"}:
        wanted = all(part.victim == part.sender for part in concerned)  # cards that a player gave themselves
        require(step.on in table.seats and (step.on != seat or wanted), "a redirection names another seat")
        check_target(table, seat, rule, step.on)
    if rule == SALT or rule in kinds.STEALS:
        for part in concerned:
            if not part.gone:
                check_target(table, seat, rule, part.holder)
    return step


def scope_of(step, parts):
    """The numbers of the parts that an answer concerns."""
    if (step.stops_an_answer and step.to.rule != SALT) or (step.rule == TRUMP and step.to.number == 1):
        return step.to.scope
    named = parts[step.part]
    if named.in_group or (step.rule in ONE_PART_ONLY and (not named.salt or named.effect == "draw")):
        return [step.part]
    # Once a combination has been split between seats, an answer takes what is on one of them.
    return [number for number, part in enumerate(parts) if part.holder == named.holder]


def awaiting_reply(chain):
    replied = [reply.negotiator for reply in chain.replies()]
    if all(part.gone for part in chain.outcome()):
        return []
    return [step for step in chain.standing() if step.rule == "Negotiator" and step not in replied]


def follow_reply(table, chain, event):
    play, choice = chain.steps[0], event["choice"]
    require(
        awaiting_reply(chain) and event["seat"] == play.seat, "only an attacker under a Negotiator replies"
    )
    negotiator = awaiting_reply(chain)[0]
    if choice == "switch":
        require(play.rule not in kinds.TIED_TO_A_MOMENT, f"{play.rule} cannot be switched")
        require(
            event["on"] in set(table.opponents(play.seat)) - {negotiator.seat}, "a switch is to a third seat"
        )
        check_target(table, play.seat, play.rule, event["on"])
    if choice == "insist":
        table.card_points(play.seat, negotiator.card.points, "attacks")
    return Reply(negotiator, choice, event["on"])


def resolve(table, chain, warp, stopped):
    play, standing = chain.steps[0], chain.standing()
    parts = [part for part in chain.outcome() if not part.gone]
    in_vain = all(part.thief and part.effect == "discard" for part in parts)
    futile = [step.number for step in chain.steps if step not in standing or (step is play and in_vain)]
    require(sorted(stopped) == futile, f"steps {futile} came to nothing")
    for step in standing[1:]:
        if step.rule == "Immunity":
            make_immune(table, step.seat)
        table[step.seat].shielded |= step.shields and bool(parts)
    for part in parts:
        if part.effect != "Time Warp":
            land(table, part)
        elif warp:
            warp.undo()
    if play.rule == "Alien Invasion" and parts:
        seize_turn(table, play.seat)
