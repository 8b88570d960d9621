"""Windows, and each exchange from its play to its consequences."""

from dataclasses import replace

from referee.cards import kinds
from referee.cards.kinds import JOKING, SALT, TRUMP
from referee.drawing import nothing_to_draw, restock
from referee.exchanges.answers import fix_answer
from referee.exchanges.chain import Chain, Reply, Step
from referee.exchanges.effects import make_immune, pick_possessed_card, seize_turn
from referee.exchanges.parrying import follow_targeted
from referee.exchanges.plays import (
    check_able,
    check_not_forbidden,
    check_play,
    check_target,
    make_parts,
    mode_of,
    spend_all,
)
from referee.exchanges.time_warp import Warp
from referee.language.forbidding import allowance, can_go_out, check_allowed
from referee.language.landing import follow_drawn, follow_moment, follow_turn_end, land_all
from referee.language.scope import printed_number
from referee.log import require


def window(table, moment):
    """Follow exchanges for as long as this window stays open."""
    table.moment = moment
    while table.skim().at("play") and is_open(table):
        follow_exchange(table)
        while table.borrowed:
            seat, card = table.borrowed
            table.borrowed, play = None, table.skim().peek()
            if not table[seat].hand[card]:  # an extra effect has taken it away
                break
            if table.log.accept("move", seat=seat, card=card, to="power_pile"):
                table.take(seat, card)
                table.power_pile.append(card)
                break
            used = [each["card"] for each in [play, *play["with"]]] if table.log.at("play", seat=seat) else []
            require(card in used, "a borrowed Power Card is played at once")
            follow_exchange(table)


def is_open(table):
    if table.moment == "escape":
        mode = mode_of(table, table.log.peek())
        return "Escape" in (mode.rule, mode.timing)
    if table.moment == "scored":
        return True
    if table.ending or (table.turn and table.turn.over):
        return False
    return table.moment != "out" or not table.turn.foiled


def note_foiling(table):
    """A declaration lapses at once, even if a borrowed card then mends the hand."""
    if table.moment == "out" and not can_go_out(table, table.turn.seat):
        table.turn.foiled = True


def note_silent_draw(table):
    """A draw that is forbidden, or finds nothing, has no event: this exchange may come before it or after."""
    turn = table.turn
    if not turn or turn.drawn or turn.dealt:
        return
    if not allowance(table, turn.seat, "draw"):
        turn.barred = True
    elif nothing_to_draw(table):
        turn.dry = True


def follow_exchange(table):
    table.exchanges += 1
    table.exchange_began = table.log.position
    table.spent, table.attackers = [], {}
    hurt = {seat.number: seat.hurt for seat in table.seats.values()}
    note_silent_draw(table)
    event = table.log.expect("play", step=1, exchange=table.exchanges)
    seat = event["seat"]
    check_not_forbidden(table, event)
    uses = spend_all(table, event)
    parts = make_parts(table, event, uses)
    check_play(table, seat, parts, event)
    parts[0].pick = event["pick"]
    is_final = any(use.is_final for use in uses)
    warp = Warp(table, event, uses.pop()) if event["undo"] else None
    play = Step(1, seat, parts[0].rule, parts[0].mode, event["source"], list(range(len(parts))))
    if is_final:
        table.judged["plays that take no answer"] += 1
        play.is_final = True
    for number, use in enumerate(uses):
        if not use.mode.is_plain or use.fetcher:
            scope = use.scope(table, seat, event["on"] or seat, attacker=seat, card=event["card"])
            play.extras += use.check_and_fix_extras(table, scope, number)
    chain = Chain(table, play, parts)
    follow_answers(table, chain)
    stopped = table.log.expect("resolve")["stopped"]
    resolve(table, chain, warp, stopped)
    table.power_pile += [occasion.card for occasion in table.spent]
    follow_aftermath(table, play, hurt)
    follow_turn_end(table)
    note_foiling(table)
    if table.possessed:
        pick_possessed_card(table)
        note_foiling(table)
    if not table.ending:  # or else the scoring of the hands follows without a break
        table.settle()


def follow_aftermath(table, play, hurt):
    """The moments `drawn`, `attacked` and `played`. `hurt` is what attacks had cost each seat before."""
    if not table.moments or table.ending == "extinction":
        return
    victims = [seat for seat in [*table.opponents(play.seat), play.seat] if seat in table.attackers]
    points = {seat: max(table[seat].hurt - hurt[seat], 0) for seat in victims}
    follow_drawn(table)
    for seat in victims:
        follow_moment(
            table, "attacked", seat, attacker=table.attackers[seat], pending=points[seat], card=play.mode.card
        )
    follow_moment(table, "played", play.seat, card=play.mode.card)


def follow_answers(table, chain):
    log = table.log
    while table.skim().at("answer", "negotiate", "exhausted", "reshuffle"):
        if log.at("exhausted", "reshuffle"):  # for the card that the next answer turns up
            require(not table.stock, "the deck is not empty")
            restock(table)
        event = log.expect("answer", "negotiate")
        chain.add(
            follow_answer(table, chain, event) if "step" in event else follow_reply(table, chain, event)
        )
    require(not awaiting_reply(chain), "the attacker must reply to a Negotiator")


def follow_answer(table, chain, event):
    seat = event["seat"]
    require(event["step"] == len(chain.steps) + 1, "steps are numbered in order")
    require(1 <= event["to"] < event["step"], "an answer addresses an earlier step")
    target = chain.steps[event["to"] - 1]
    require(target in chain.standing() and chain.is_open(target), f"step {target.number} is past answering")
    require(table.ending != "terminator" or seat == table.ended_by, "Terminator silences its victims")
    check_allowed(table, seat, "answer")
    use, *others = spend_all(table, event)
    rule = use.rule
    check_able(table, seat, use.mode)
    require(not others, "an answer is one card")
    step = Step(event["step"], seat, rule, use.mode, event["source"], target.scope, target, event["on"])
    if use.is_final:
        step.is_final = True
        table.judged["answers that take no answer"] += 1
    parts = chain.outcome()
    if awaiting_reply(chain):  # the attack is held up, and only the answers to it can be answered
        parts = [replace(part, gone=True) for part in parts]
    invaders_turn = chain.steps[0].rule == "Alien Invasion" and (rule == TRUMP or step.stops_an_answer)
    require(1 <= event["part"] <= len(parts) + invaders_turn, "the play has no such part")
    step.part = event["part"] - 1
    step.scope = step.scope_among(parts)
    step.shields = (rule, target.rule, table.rulings["terminator_ymbj"]) == (
        JOKING,
        "Terminator",
        "shields_self",
    )
    fix_answer(table, step, use, parts)
    return step


def awaiting_reply(chain):
    if len(chain.steps) == 1 or all(step.rule != "Negotiator" for step in chain.steps):
        return []
    replied = [reply.negotiator for reply in chain.replies()]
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
        check_target(table, play.seat, chain.parts[negotiator.part], event["on"])
    return Reply(negotiator, choice, event["on"])


def is_in_vain(chain, outcome):
    play = chain.steps[0]
    if play.rule == "Alien Invasion":  # the invader's turn is left when every victim has stopped their share
        return any(step.rule == TRUMP and step.to is play for step in chain.standing())
    return all(part.gone or (part.thief and part.effect in ("discard", "stolen")) for part in outcome)


def resolve(table, chain, warp, stopped):
    play, standing = chain.steps[0], chain.standing()
    may_be_parried = "targeted" in table.moments
    if not (
        chain.answers or warp or play.extras or stopped or may_be_parried or play.rule == "Alien Invasion"
    ):
        land_all(table, chain.parts)  # most plays are this simple
        return
    outcome = chain.outcome()
    in_vain = is_in_vain(chain, outcome)
    futile = [step.number for step in chain.steps if step not in standing or (step is play and in_vain)]
    require(sorted(stopped) == futile, f"steps {futile} came to nothing")
    for reply in chain.replies():
        if reply.choice == "insist":
            price = printed_number(
                table, reply.negotiator.mode, "points", reply.negotiator.seat, play.seat, attacker=play.seat
            )
            table.card_points(play.seat, price, "attacks")
    for step in standing[1:]:
        if step.rule == "Immunity":
            make_immune(table, step.seat)
        table[step.seat].spared |= step.shields and not in_vain
    if may_be_parried:
        follow_targeted(table, play, outcome)
        in_vain = is_in_vain(chain, outcome)
    parts = [part for part in outcome if not part.gone]
    land_all(table, [part for part in parts if part.effect != "Time Warp"])
    if warp and any(part.effect == "Time Warp" for part in parts):
        warp.undo()
    if play.rule == "Alien Invasion" and not in_vain:
        seize_turn(table, play.seat)
    extras = [] if in_vain else extras_of_the_play(chain, outcome)
    extras += warp.defence.extras if warp and parts else []
    extras += [share for step in standing[1:] for share in step.extras]
    table.judged["extra effects"] += len(extras)
    land_all(table, extras)


def extras_of_the_play(chain, outcome):
    """Those of its cards that were not stopped."""
    if not chain.steps[0].extras:
        return []
    stopped = {part.use for part in chain.parts if part.combined} - {
        part.use for part in outcome if not part.gone
    }
    salted = [after for before, after in zip(chain.parts, outcome, strict=True) if before.salt]
    salt_stands = not salted or not all(part.gone or part.washed for part in salted)
    return [
        share
        for share in chain.steps[0].extras
        if share.use not in stopped and (salt_stands or share.mode.rule != SALT)
    ]
