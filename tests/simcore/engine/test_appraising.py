"""Bots notice a price or a reward on any card, and value what they cannot see by its chances."""

from functools import cache
from math import comb

import pytest
from watching import SEED, counts, moments, table

from faceeater.simcore.engine.playing import Engine
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.deck import card_table
from faceeater.simcore.scenario.policy import load_policy, preset_names
from faceeater.simcore.scenario.scenario import Scenario

POWER_CARDS = [card.name for card in PRINTED_CARDS if card.is_power]
REASONING = [name for name in preset_names() if name not in ("random", "never")]
RUINOUS, LARGE = 50_000, -9000
SNATCHER = "Soul-Snatcher"


def scores(points, **keys):
    return {"do": "score", "who": "me", "points": points, **keys}


def extra(points):
    return {"extra_effects": [scores(points)]}


def tally(preset, cards, games=100):
    """The copies of these cards that were played, and that were left in a hand.

    Soul-Snatcher is out unless it is one of them: with it, taking points in order to hand them on is sound.
    """
    scenario = Scenario(policies=preset, cards={SNATCHER: {"copies": 0}} | cards)
    if preset == "search":
        brief = load_policy(preset).changed({"search.rollouts": 4})
        scenario, games = scenario.changed({"players": 2, "policies": [brief]}), games // 5
    found = Engine(scenario).play(SEED, range(games)).cards
    rows = zip(scenario.cards, found["played"].tolist(), found["unused"].tolist(), strict=True)
    return {card.name: (played, unused) for card, played, unused in rows if card.name in cards}


@cache
def tally_each(preset, points):
    """Only some cards are edited at a time, so that the rest still make attacks to answer."""
    others, step = [name for name in POWER_CARDS if name != SNATCHER], 3 if preset == "search" else 6
    found = {}
    for group in [[SNATCHER], *(others[first::step] for first in range(step))]:
        found |= tally(preset, dict.fromkeys(group, extra(points)), 150 if points == LARGE else 50)
    assert len(found) == len(POWER_CARDS)
    return found


def rate(*tallies):
    return sum(played for played, _ in tallies) / sum(map(sum, tallies))


@pytest.mark.parametrize("preset", REASONING)
def test_no_printed_card_is_played_at_a_ruinous_price(preset):
    found = tally_each(preset, RUINOUS)
    most = 0.1 if preset == "search" else 0  # it may count on being stopped, and so on paying nothing
    assert [name for name in found if rate(found[name]) > most] == []


@pytest.mark.parametrize("preset", REASONING)
def test_every_printed_card_is_played_for_a_large_reward(preset):
    """Many cards wait for a chance, so `random`, which takes at least every other one, sets the mark."""
    found, by_chance = tally_each(preset, LARGE), tally_each("random", LARGE)
    assert rate(*found.values()) > rate(*by_chance.values())
    for name in found:  # `search` plays few games, and patient tables seldom give these two a chance
        least = 0.4 if preset == "search" or name in ("Hand of Fate", "Time Warp") else 0.8
        assert rate(found[name]) > least * rate(by_chance[name]), name


@pytest.mark.parametrize("preset", ["balanced", "learned"])
@pytest.mark.parametrize("card", ["Multi-Shaft", "Last Chance"])
def test_a_price_on_one_mode_bars_that_mode_alone(preset, card):
    modes = set(card_table(find_card(card))["modes"])
    for mode in modes:
        edit = {"copies": 6, "modes": {mode: extra(RUINOUS)}}
        plays = moments(Scenario(policies=preset, cards={card: edit}), ("play", "answer"), 10)
        assert {play["as"] for play in plays if play["card"] == card} == modes - {mode}


@pytest.mark.parametrize("preset", ["balanced", "hoarder", "casual", "learned"])
def test_a_price_or_a_reward_among_a_cards_own_effects_is_noticed(preset):
    cards = [card for card in PRINTED_CARDS if card.definition.effects and not card.definition.native]
    own = {card.name: card_table(card)["effects"] for card in cards if card.name != SNATCHER}
    own |= {"Take 5 Cards": [{"do": "draw", "who": "target", "cards": 5}], "Cancel": [{"do": "stop"}]}
    for names in (list(own)[first::3] for first in range(3)):
        priced, rewarded = (
            {name: {"effects": [*own[name], scores(points)]} for name in names} for points in (RUINOUS, LARGE)
        )
        priced["Reverse Polarity"] = {"copies": 0}  # it would turn the price into a reward
        assert rate(*tally(preset, priced).values()) == 0
        assert min(map(rate, tally(preset, rewarded).values())) > 0.4


@pytest.mark.parametrize(("price", "played"), [(150, True), (250, False)])
def test_a_price_is_weighed_against_the_card(price, played):
    assert bool(counts(table({"Minus 200 Points": extra(price)}), 50)["Minus 200 Points"]) == played


def test_escape_is_bought_only_for_a_hand_that_counts_more():
    cards = {"Escape": {"copies": 8, "modes": {"Escape": extra(300)}}}
    hands = [play.hands[play.seat] for play in moments(table(cards)) if play["as"] == "Escape"]
    assert hands
    assert all(any("FaceEater" in card or card == "Joker" for card in hand) for hand in hands)


def test_a_price_on_one_victim_turns_the_attack_on_another():
    cards = {"Take 200 Points": {"copies": 8} | extra("9000 if target.total == leader.total else 0")}
    assert all(play.totals[play["on"]] > min(play.totals.values()) for play in moments(table(cards)))


@pytest.mark.parametrize("preset", ["balanced", "learned"])
def test_a_small_attack_is_cancelled_for_the_reward_that_it_would_bring(preset):
    cards = {"Take 50 Points": {"copies": 4} | extra(LARGE), "Cancel": 16}
    played = counts(table(cards).changed({"policies": preset}), 50)
    assert played["Cancel"] > 0.6 * played["Take 50 Points"] > 0


def test_a_card_with_a_ruinous_price_is_not_sent_to_the_future():
    cards = {"Future Shaft": 6, "Cancel": 6, "Zombification": {"copies": 6} | extra(RUINOUS)}
    assert "Zombification" not in {play["pick"] for play in moments(table(cards))}


def chance_of(least, copies, deck, cards):
    """Hypergeometric: of at least so many of these copies among the cards dealt."""
    ways = sum(comb(copies, held) * comb(deck - copies, cards - held) for held in range(least, copies + 1))
    return ways / comb(deck, cards)


def bets_at_the_deal(effect):
    """The seat that is dealt the one Bet, all the hands, and whether it bets before the first turn."""
    scenario = table({"Bet": {"effects": [effect]}}, {"cards.Bet": "at_once"}, rules={"rounds_per_game": 1})
    engine = Engine(scenario)
    for game in range(200):
        events = engine.events(SEED, game)
        early = events[: [event["event"] for event in events].index("turn")]
        hands = {event["seat"]: event["cards"] for event in early if event["event"] == "deal"}
        for seat in (seat for seat, hand in hands.items() if "Bet" in hand):
            yield seat, hands, any(event["event"] == "play" for event in early)


@pytest.mark.parametrize(("least", "stake"), [(1, 100_000), (2, 16_000), (3, 2500), (4, 200)])
def test_a_bet_on_a_hidden_fact_is_made_just_when_the_odds_favour_it(least, stake):
    """The deck has 121 cards, 8 of them FaceEaters."""
    effect = scores(f"-80000 if left.faceeaters >= {least} else {stake}")
    verdicts = set()
    for seat, hands, played in bets_at_the_deal(effect):
        copies = 8 - sum("FaceEater" in card for card in hands[seat])
        chance = chance_of(least, copies, 121 - len(hands[seat]), len(hands[seat % 4 + 1]))
        gain = 80000 * chance - stake * (1 - chance)
        if abs(gain) > 10:
            assert played == (gain > 0)
            verdicts.add(played)
    assert verdicts == {True, False}


@pytest.mark.parametrize("preset", REASONING)
@pytest.mark.parametrize(
    "effect",
    [
        scores("-800 if right.faceeaters >= 2 else 0"),
        scores(-3000, only_if="right.jokers + right.faceeaters >= 2"),
        scores("-900 * max(right.faceeaters - 1, 0)"),
        scores("-3000 if right.hand_points > 500 else 0"),
        scores("-9000 if pool > 300 * players + 400 else 0"),
        {"do": "score", "who": "opponents", "points": 2000, "only_if": "each.faceeaters >= 2"},
    ],
)
def test_a_card_that_costs_nothing_is_played_on_the_chance_of_an_unlikely_fact(preset, effect):
    assert rate(tally(preset, {"Bet": {"copies": 3, "effects": [effect]}}, 40)["Bet"]) > 0.4


@pytest.mark.parametrize("preset", ["balanced", "learned"])
@pytest.mark.parametrize("card", ["Take 200 Points", "Cancel"])
def test_an_unlikely_ruin_counts_as_a_price(preset, card):
    edit = extra("900000 if left.faceeaters + right.faceeaters >= 1 or left.down else 0")
    assert rate(tally(preset, {card: edit})[card]) < 0.02


@pytest.mark.parametrize(("cost", "played"), [(5, True), (150, False)])
def test_an_answer_that_may_fail_is_valued_by_its_chance(cost, played):
    """It stops 200 points if the attacker has two FaceEaters, which is never likely."""
    gamble = {
        "timing": "answer",
        "copies": 8,
        "effects": [{"do": "stop", "only_if": "attacker.faceeaters >= 2"}],
    }
    scenario = table({"Take 200 Points": 8, "Gamble": gamble}, {"defence.min_cost": cost})
    early = [each for each in moments(scenario, ("play", "answer"), 10) if not each.closing]
    assert any(each["card"] == "Gamble" for each in early) == played


def test_terminators_penalty_is_the_mean_of_its_formula():
    """It is 0 at the mean hand, so only the chance of the rest can pay for this price."""
    edit = {"copies": 4, "penalty": "50000 if each.faceeaters >= 2 else 0"} | extra(1000)
    assert counts(table({"Terminator": edit}), 20)["Terminator"]


@pytest.mark.parametrize("preset", ["balanced", "learned", "casual"])
@pytest.mark.parametrize("players", [2, 6])
def test_guessing_does_not_peek(preset, players):
    cards = {
        "Spy": {"copies": 4, "effects": [{"do": "peek", "who": "target"}, scores("-pool / 9")]},
        "Tax": {"copies": 4, "effects": [{"do": "score", "who": "opponents", "points": "each.hand_points"}]},
        "Cancel": extra("99 * (attacker.power_cards - left.jokers - 3)"),
        "Conformity": {"points": "300 * target.faceeaters"},
        "Terminator": {"penalty": "min(pool / 3, 600)"},
    }
    scenario = Scenario(players=players, policies=preset, cards=cards)
    chunk = Engine(scenario, checked=True, peeking=True).play(SEED, range(8))
    assert chunk.peek_checks > 200
    assert chunk.cards["played"][-2:].all()
