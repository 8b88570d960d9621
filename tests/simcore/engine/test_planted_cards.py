"""Where the right use of a card is plain, `balanced` and `learned` make it; and dice and digs are fair."""

from collections import Counter

import pytest
from scipy.stats import chisquare
from watching import SEED, counts, moments

import faceeater as fe
from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.scenario.code import QUESTIONS

both = pytest.mark.parametrize("policy", ["balanced", "learned"])
PLACE = {"do": "place", "who": "me"}


def score(who, points, **keys):
    return {"do": "score", "who": who, "points": points, **keys}


def rule(when, *effects):
    return {"when": when, "effects": list(effects)}


def planted(policy, *effects, others=None, **keys):
    card = {"copies": 4, "effects": list(effects), **keys}
    return fe.Scenario(policies=policy, cards={"It": card, "Soul-Snatcher": {"copies": 0}} | (others or {}))


def plays(scenario, games=30):
    return [moment for moment in moments(scenario, games=games) if moment["card"] == "It"]


def share_played(scenario):
    played, unused = (counts(scenario, 100, column)["It"] for column in ("played", "unused"))
    return played / (played + unused)


def share(truths):
    truths = list(truths)
    assert len(truths) >= 20
    return sum(truths) / len(truths)


def following(scenario, first, games=30):
    """Each event that `first` picks, with those of the rest of its round."""
    for game in range(games):
        events = Engine(scenario).events(SEED, game)
        for place, event in enumerate(events):
            if first(event):
                yield event, [later for later in events[place + 1 :] if later["round"] == event["round"]]


@both
def test_a_die_is_valued_by_its_mean(policy):
    """The middle roll says the opposite of the mean in both."""
    assert share_played(planted(policy, score("me", "-3000 if roll(6) == 6 else 200"))) > 0.7
    assert share_played(planted(policy, score("me", "4500 if roll(6) == 6 else -200"))) == 0


@both
def test_an_answer_that_needs_a_roll_is_tried(policy):
    assert share_played(planted(policy, {"do": "stop", "only_if": "roll(6) > 4"}, timing="answer")) > 0.1


@both
def test_what_comes_after_is_foreseen(policy):
    shed = {"do": "discard", "who": "me", "cards": "all", "kind": "faceeater"}
    scenario = planted(policy, shed, score("me", "-600 if moved else 600", after=True))
    held = (moment.hands[moment.seat] for moment in plays(scenario))
    assert share(any("FaceEater" in card for card in hand) for hand in held) > 0.95


@both
def test_a_keeper_is_laid_down(policy):
    keeper = planted(policy, PLACE, in_play=[rule("round_end", score("me", "-200 * me.placed"))])
    assert share_played(keeper) > 0.9
    assert share_played(planted(policy, PLACE, in_play=[rule("turn_start", score("me", 100))])) == 0


@both
def test_a_slow_fuse_is_lit_early(policy):
    blast = rule("turn_end", score("me", 600), {"do": "remove"}) | {"only_if": "turns_in_play == 3"}
    scenario = planted(policy, PLACE | {"who": "target"}, in_play=[blast])
    assert share(moment.closing for moment in plays(scenario)) < 0.05
    assert share_played(scenario) > 0.7


@both
def test_a_hot_potato_waits_until_it_cannot_come_back(policy):
    rules = [rule("turn_end", PLACE | {"who": "left"}), rule("round_end", score("me", 300))]
    scenario = planted(policy, PLACE | {"who": "target"}, in_play=rules)
    assert share(moment.closing for moment in plays(scenario)) > 0.7
    assert share_played(scenario) > 0.5


@both
def test_a_trap_is_set_and_others_keep_clear_of_it(policy):
    scenario = planted(policy, PLACE, in_play=[rule("attacked", score("attacker", 900))])
    assert share_played(scenario) > 0.7
    aimed_at_it = [
        later["on"] == placed["seat"]
        for placed, rest in following(scenario, lambda event: event["event"] == "place")
        for later in rest
        if later["event"] == "play"
        and later["card"].endswith("0 Points")
        and later["on"] not in (None, later["seat"])
    ]
    assert share(aimed_at_it) < 0.05


@both
def test_a_remedy_is_kept_for_a_curse(policy):
    curse = {
        "copies": 4,
        "effects": [PLACE | {"who": "target"}],
        "in_play": [rule("turn_start", score("me", 200))],
    }
    scenario = planted(policy, {"do": "remove", "who": "me"}, others={"Curse": curse})
    found = following(scenario, lambda event: event["event"] == "play" and event["card"] == "It")
    unanswered = (rest for _, rest in found if rest[0]["event"] == "resolve")
    assert share(rest[1]["event"] == "remove" for rest in unanswered) > 0.95


@both
def test_a_dig_takes_the_best_card(policy):
    prize = {"copies": 20, "effects": [score("me", -2000)]}
    scenario = planted(policy, {"do": "dig", "from": "deck", "look": 5}, others={"Prize": prize})
    found = following(scenario, lambda event: event["event"] == "dig" and "Prize" in event["cards"])
    assert share(rest[0]["card"] == "Prize" for _, rest in found) == 1
    assert share_played(scenario) > 0.8


@both
def test_the_rank_named_is_the_one_held_most(policy):
    def is_commonest(moment):
        ranks = Counter(card[:-1] for card in moment.hands[moment.seat] if len(card) <= len("10r"))
        return ranks[moment["rank"]] == max(ranks.values(), default=0)

    assert share(map(is_commonest, plays(planted(policy, score("me", "-200 * me.named_rank"))))) > 0.95


@both
def test_the_card_named_is_one_that_is_likely_and_dear(policy):
    prize = {"copies": 30, "only_if": "me.turns > 90", "effects": [score("me", -2000)]}
    scenario = planted(
        policy, {"do": "take", "from": "target", "kind": "named_card"}, others={"Prize": prize}
    )
    assert share(moment["named"] == "Prize" for moment in plays(scenario)) > 0.95


@both
def test_a_change_of_direction_brings_the_turn_to_its_player(policy):
    scenario = planted(policy, {"do": "change_direction"}, copies=2)
    found = following(scenario, lambda event: event["event"] == "direction")
    turns = (
        (event, [later["seat"] for later in rest if later["event"] in ("turn", "turn_lost")])
        for event, rest in found
    )
    assert share(event["seat"] in seats[:2] for event, seats in turns if len(seats) > 1) > 0.7


@both
def test_a_shield_until_the_next_turn_is_not_raised_just_before_it(policy):
    scenario = planted(policy, {"do": "shield", "who": "me", "until": "next_turn"})
    assert share(moment.turn == moment.seat or moment.closing for moment in plays(scenario)) > 0.7


@both
def test_a_card_for_the_last_place_is_kept_until_then(policy):
    def is_last(moment):
        return moment.totals[moment.seat] > max(moment.totals[seat] for seat in moment.opponents)

    scenario = planted(policy, score("me", -400, only_if="me == trailer"))
    assert share(is_last(moment) for moment in plays(scenario) if not moment.closing) > 0.9


@both
def test_a_card_is_kept_or_shed_by_its_points_in_hand(policy):
    assert share_played(planted(policy, score("me", 100), points_in_hand=600)) > 0.7
    kept = planted(policy, score("me", -100), points_in_hand=-600)
    assert share(moment.closing for moment in plays(kept)) == 1  # by a seat whose hand will not be scored


@both
def test_the_card_given_away_is_the_one_that_would_count_most(policy):
    gift = {"do": "take", "from": "me", "to": "target", "pick": "owner"}
    scenario = planted(policy, gift, others={"Millstone": {"copies": 12, "points_in_hand": 900}})
    gifts = [moment for moment in moments(scenario, ["move"]) if moment["cause"] == "It"]
    assert share(m["card"] == "Millstone" for m in gifts if "Millstone" in m.hands[m.seat]) == 1


def test_dice_are_fair_and_change_no_other_luck():
    idle = {
        "when": "turn_start",
        "effects": [score("me", 1, only_if="roll(6) + roll(20) > 30 * me.turns + 30")],
    }
    with_dice = Engine(fe.Scenario(house_rules={"Idle": idle}))
    assert (
        with_dice.play(SEED, range(50)).totals == Engine(fe.Scenario()).play(SEED, range(50)).totals
    ).all()
    rolls = [
        event for game in range(40) for event in with_dice.events(SEED, game) if event["event"] == "roll"
    ]
    for sides in (6, 20):
        seen = Counter(roll["value"] for roll in rolls if roll["sides"] == sides)
        assert sorted(seen) == list(range(1, sides + 1))
        assert chisquare(list(seen.values())).pvalue > 0.001


def test_a_python_seat_sees_the_table_and_is_asked_for_names():
    views = []

    @fe.decides(*QUESTIONS)
    def sevens(view, options):
        views.append(view)
        return (
            next(option for option in options if option.rank == "7")
            if view.question == "name"
            else view.suggested
        )

    effects = [PLACE, {"do": "change_direction"}, score("me", "-100 - 100 * me.named_rank * roll(2)")]
    assert {moment["rank"] for moment in plays(planted(sevens, *effects), games=5)} == {"7"}
    assert {view.clockwise for view in views} == {True, False}
    assert any(seat.placed == ("It",) for view in views for seat in view.seats.values())
    late = [effect for view in views for effect in view.pending if effect.late]
    assert late and {effect.points for effect in late} == {0}
    assert all(
        view.exchange[0].option.rank == "7" for view in views if any(each.late for each in view.pending)
    )


def forbid(who, move, **keys):
    return {"do": "forbid", "who": who, "move": move, **keys}


def events(scenario, kind, games=30):
    return [event for event, _ in following(scenario, lambda event: event["event"] == kind, games)]


@both
def test_a_ban_falls_on_opponents_and_is_obeyed(policy):
    scenario = planted(policy, forbid("target", "meld", until="round_end"), copies=2)
    assert share_played(scenario) > 0.7
    for ban, rest in following(scenario, lambda event: event["event"] == "forbid"):
        assert not [
            later for later in rest if later["event"] in ("meld", "lay_off") and later["seat"] == ban["seat"]
        ]
    assert share_played(planted(policy, forbid("me", "meld"))) == 0


@both
def test_a_ban_on_going_out_waits_for_someone_who_is_nearly_out(policy):
    moments = plays(planted(policy, forbid("target", "go_out")))
    assert share(moment.closing or len(moment.hands[moment["on"]]) <= 4 for moment in moments) > 0.9


@both
def test_the_discard_that_lifts_a_curse_is_chosen(policy):
    rules = [
        rule("turn_start", score("me", 200)),
        rule("discarded", {"do": "remove", "only_if": "card.is(red)"}),
    ]
    scenario = planted(policy, PLACE | {"who": "target"}, in_play=rules)
    runs = following(scenario, lambda event: event["event"] == "in_play" and event["when"] == "turn_start")
    discards = (next((e for e in rest if e["event"] in ("discard", "turn_end")), {}) for _, rest in runs)
    assert (
        share(event["card"].endswith("r") for event in discards if "card" in event) > 0.6
    )  # a quarter are red


@both
def test_the_deck_is_reordered_for_ones_own_draw(policy):
    prize = {"copies": 20, "effects": [score("me", -2000)]}
    look = {"do": "dig", "from": "deck", "look": 4, "cards": 0, "rest": "reorder"}
    scenario = planted(policy, look, others={"Prize": prize})
    found = following(scenario, lambda event: event["event"] == "put_back" and "Prize" in event["cards"])
    draws = (
        (event, next((later for later in rest if later["event"] == "draw"), None)) for event, rest in found
    )
    assert (
        share(draw["seat"] == event["seat"] and "Prize" in draw["cards"] for event, draw in draws if draw)
        > 0.8
    )


@both
def test_a_bomb_that_has_been_seen_is_shuffled_away(policy):
    look = {"do": "dig", "from": "deck", "look": 2, "cards": 0, "rest": "top"}
    bomb = {"copies": 20, "in_play": [rule("drawn", score("me", 900))]}
    scenario = planted(
        policy, {"do": "shuffle"}, copies=40, others={"Bomb": bomb, "Look": {"copies": 8, "effects": [look]}}
    )
    found = following(scenario, lambda event: event["event"] == "put_back" and event["cards"][0] == "Bomb")
    ends = ([later["event"] for later in rest if later["event"] in ("shuffle", "draw")] for _, rest in found)
    assert share(end[0] == "shuffle" for end in ends if end) > 0.8


@both
def test_a_turned_card_is_valued_by_the_deck(policy):
    """An eighth of the deck is red."""
    assert share_played(planted(policy, score("me", "-4000 if turned.is(red) else 200"))) > 0.7
    assert share_played(planted(policy, score("me", "-400 if turned.is(red) else 200"))) == 0


@both
@pytest.mark.parametrize(("price", "pays"), [(50, True), (900, False)])
def test_the_victim_takes_the_lesser_evil(policy, price, pays):
    scenario = planted(
        policy, score("target", price, optional=True), score("target", 400, only_if="not agreed")
    )
    assert share(event["agreed"] == pays for event in events(scenario, "choice")) == 1


@both
def test_a_meld_is_stolen_by_one_who_needs_it(policy):
    scenario = planted(policy, {"do": "take_meld", "from": "target", "into": "table"})
    found = following(scenario, lambda event: event["event"] == "play" and event["card"] == "It")
    assert share(rest[1]["event"] == "take_meld" for _, rest in found if rest[0]["event"] == "resolve") == 1


@both
def test_the_card_in_play_that_is_stolen_is_the_better(policy):
    def keeper(points):
        return {"copies": 16, "effects": [PLACE], "in_play": [rule("round_end", score("me", points))]}

    theft = {"do": "take", "from": "target", "kind": "placed", "pick": "taker"}
    scenario = planted(policy, theft, others={"Gold": keeper(-600), "Tin": keeper(-100)})
    assert (
        share(event["card"] == "Gold" for event in events(scenario, "place") if event["cause"] == "It") > 0.8
    )


@both
def test_a_card_that_only_a_house_rule_counts_is_laid_down(policy):
    majority = score("everyone", -600, only_if="each.placed(It) == most.placed(It) and tied.placed(It) == 1")
    card = {"copies": 4, "effects": [PLACE]}
    assert (
        share_played(
            fe.Scenario(
                policies=policy, cards={"It": card}, house_rules={"Most": rule("round_end", majority)}
            )
        )
        > 0.6
    )


def test_a_card_that_stays_is_in_play_and_out_of_the_deck_in_the_next_round():
    scenario = planted(
        "balanced", PLACE | {"stays": True}, copies=1, in_play=[rule("round_end", score("me", -100))]
    )
    logs = [Engine(scenario, checked=True).events(SEED, game) for game in range(12)]
    placings = [[event for event in log if event["event"] == "place"] for log in logs]
    assert sum(len(placed) > 1 for placed in placings) >= 3
    for first, *later in filter(None, placings):
        last_round = scenario.rules.rounds_per_game
        expected = [(number, first["seat"], True) for number in range(first["round"] + 1, last_round + 1)]
        assert [(event["round"], event["seat"], event.get("stays")) for event in later] == expected


def test_a_peek_does_not_outweigh_a_small_loss():
    assert share_played(planted("balanced", {"do": "peek", "who": "target"}, score("me", 5))) < 0.3


def test_a_python_seat_sees_bans_offers_and_the_deck():
    views = []

    @fe.decides(*QUESTIONS)
    def contrary(view, options):
        views.append(view)
        return options[0] if view.question in ("agree", "reorder") else view.suggested

    look = {"do": "dig", "from": "deck", "look": 3, "cards": 0, "rest": "reorder"}
    scenario = planted(contrary, look, forbid("left", "draw", allow=1), score("left", 70, optional=True))
    assert all(event["agreed"] for event in events(scenario, "choice", games=3))
    assert {view.offer.points for view in views if view.question == "agree"} == {70}
    assert {tuple(view.forbidden.items()) for view in views} == {(), (("draw", 1),)}
    offered = [view for view in views if view.question == "agree"]
    assert all(view.deck_top[:3] == (None,) * 3 for view in offered)
    assert any(view.deck_top and view.deck_top[0] for view in views)


@both
def test_under_a_hand_limit_a_seat_that_is_not_down_sheds_power_cards_before_jokers(policy):
    limit = rule("turn_end", {"do": "discard", "who": "me", "cards": "me.cards - 7", "pick": "owner"})
    shed = [
        event["card"]
        for event in events(fe.Scenario(policies=policy, house_rules={"Limit": limit}), "move", 10)
    ]
    assert share(card == "Joker" for card in shed) < 0.02  # a deck has 4% of them


@both
def test_a_hand_with_a_prize_is_not_passed_on(policy):
    prize = {"copies": 10, "only_if": "me.turns > 90", "effects": [score("me", -2000)]}
    scenario = planted(policy, {"do": "pass", "to": "left", "cards": "all"}, others={"Prize": prize})
    assert share("Prize" in moment.hands[moment.seat] for moment in plays(scenario, 60)) < 0.05
