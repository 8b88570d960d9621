"""Whose turn it is, which turns are lost, and the course of one turn."""

from referee.cards.deck import FACEEATERS, is_regular
from referee.drawing import draw_for_turn, last_exhaustion
from referee.exchanges.exchange import window
from referee.language.forbidding import allowance, can_go_out, check_allowed
from referee.language.landing import follow_drawn, follow_moment, follow_turn_end
from referee.log import require
from referee.melding.laying import follow_laying
from referee.table import Turn

MOST_TURNS_EACH = 100
MOST_LOST_TURNS = 200


def follow_turns(table, first_seat):
    """Follow turns until the round is over. Returns how many were played."""
    dealt_a_draw, played = first_seat, 0
    while True:
        table.turn = None
        window(table, "between")
        if not table.ending and stalls(table, played):
            table.log.expect("announce", what="stall")
            window(table, "stall")
            if not table.ending:
                table.end_round("stalled")
        if table.ending:
            return played

        seat, extra = table.up_next, table.extra_turn
        if not extra and seat in table.turns_owed:
            table.turns_owed.remove(seat)
            extra = True
        table.up_last, table.up_next, table.extra_turn = seat, table.left_of(seat), False
        any_turn_thins_gas = table.rulings["nerve_gas_turns"] == "table"
        thinning = [each for each in table.seats.values() if each.under("gas")] if any_turn_thins_gas else ()
        if not extra and (cause := lose_turn(table, seat)):
            table.log.expect("turn_lost", seat=seat, cause=cause)
            table[seat].lost_turns += 1
            if table.rulings["lost_turns_tick"]:
                tick(table, seat)
        else:
            table.log.expect("turn", seat=seat, extra=extra)
            draw_is_dealt = seat == dealt_a_draw
            follow_turn(table, seat, draw_is_dealt)
            played += 1
            table.dry_turns += table.turn.dry
            dealt_a_draw = None if draw_is_dealt else dealt_a_draw
        for player in thinning:
            player.run_down("gas")


def stalls(table, played):
    if table.exhaustions >= last_exhaustion(table) or played >= MOST_TURNS_EACH * table.players:
        return True
    if table.is_crowded:
        return True
    if table.is_designed and any(seat.lost_turns >= MOST_LOST_TURNS for seat in table.seats.values()):
        return True
    doubtful = 0 if table.log.at("announce", what="stall") else table.doubtful_turns
    return table.dry_turns - doubtful >= table.players


def lose_turn(table, seat):
    """Why the seat loses the ordinary turn that has come, if it does."""
    player, cause = table[seat], None
    if not player.lasting:
        return None
    if player.under("pug"):
        cause = "pug" if player.pug_takes_next else None
        player.pug_takes_next = not player.pug_takes_next
    if player.under("gas"):
        cause = "gas"
        if table.rulings["nerve_gas_turns"] == "own":
            player.run_down("gas")
    if not cause and player.under("skip"):
        cause = "skip"
        player.run_down("skip")
    return cause


def tick(table, seat):
    for affliction in table[seat].under("tick"):
        if affliction.cause.by_rule:
            table.score(seat, affliction.amount, affliction.cause.source_of("afflictions"))
        else:
            affliction.cause.charged += table.card_points(seat, affliction.amount, "afflictions")
        table[seat].wear_off(affliction)
    table.settle()


def follow_turn(table, seat, draw_is_dealt):
    log, turn = table.log, Turn(seat, dealt=draw_is_dealt)
    table.turn = turn
    if draw_is_dealt:
        table.dry_turns = table.doubtful_turns = 0
    table[seat].opened = 0
    table[seat].shields.discard("next_turn")
    tick(table, seat)
    table.moment = "turn"
    follow_moment(table, "turn_start", seat)
    window(table, "turn")
    may_have_passed = (turn.dry or turn.barred) and not log.at("draw", "exhausted", "reshuffle")
    if turn.over or draw_is_dealt or may_have_passed:
        table.doubtful_turns += turn.dry and turn.over
        if turn.barred:  # which ends a run of dry turns, if it still held as the draw came
            table.doubtful_turns = table.dry_turns + turn.dry
    else:
        follow_draw(table, seat)
    turn.drawn = True
    announced = set()
    while not turn.over:
        if log.at("play"):
            window(table, "turn")
        elif event := log.accept("recall", seat=seat):
            recall(table, seat, event["card"])
        elif log.accept("announce", seat=seat, what="out"):
            go_out(table, seat)
        elif event := log.accept("announce", seat=seat):
            announced = announce(table, seat, event["what"], announced)
        elif log.at("set_down", "meld", "lay_off"):
            follow_laying(table, seat, announced)
            announced = set()
        else:
            require(not can_go_out(table, seat), f"seat {seat} has at most one card to shed, and is not out")
            card = discard(table, seat)
            table.end_turn()
            if table.is_too_early() and table[seat].down and not table.junk(seat):
                table.judged["turns ended too early to go out"] += 1
            if card:
                follow_moment(table, "discarded", seat, card=card)
    follow_turn_end(table)


def follow_draw(table, seat):
    most = allowance(table, seat, "draw")
    if not most:
        table.dry_turns = table.doubtful_turns = 0
    elif card := draw_for_turn(table, seat, most, allowance(table, seat, "take_discard")):
        follow_moment(table, "picked_up", seat, card=card)
    follow_drawn(table)


def recall(table, seat, card):
    player = table[seat]
    kept = player.kept(card, table.round)
    require(kept and (is_regular(card) or card == "Joker"), f"seat {seat} has no {card} to recall")
    require(card == "Joker" or card not in player.recalled, "a regular card is recalled once a round")
    player.future.remove(kept[0])
    player.recalled.append(card)
    player.future_jokers += card == "Joker"
    table.give(seat, card)


def announce(table, seat, what, announced):
    """Returns the announcements that stand afterwards."""
    if what == "joker":
        require(table[seat].hand["Joker"], "there is no Joker to announce")
    else:
        require(what == "set_down" and not table[seat].down, f"seat {seat} cannot announce {what}")
        check_allowed(table, seat, "set_down")
    table.joker_stolen = False
    window(table, what)
    if table.joker_stolen:
        require(not table.log.at("set_down"), "a stolen Joker spoils the laying")
        return set()
    return announced | {what}


def go_out(table, seat):
    require(
        can_go_out(table, seat), "going out takes being down, with at most one card to shed, after any wait"
    )
    table.turn.foiled = False
    window(table, "out")
    if not table.turn.over and not table.turn.foiled:
        discard(table, seat)
        table.end_round("went_out", seat)
        follow_moment(table, "going_out", seat)


def discard(table, seat):
    """Returns the card, if there is one."""
    down = table[seat].down
    event = table.log.accept("discard", seat=seat)
    if not event:
        junk = table.junk(seat)
        require(not (junk if down else any(map(is_regular, junk))), f"seat {seat} must discard")
        return None
    card = event["card"]
    require(table.deck.is_junk(card), "a Power Card is never the turn's discard")
    require(down or card not in FACEEATERS, "a FaceEater is discarded only once down")
    table.take(seat, card)
    table.discards.append(card)
    return card
