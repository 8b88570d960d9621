"""A grid's effects, changed editions, and seats that learn."""

import pytest

import faceeater as fe

TAX = {
    "numbers": {"rate": 25},
    "copies": 4,
    "effects": [{"do": "score", "who": "opponents", "points": "rate"}],
}
EDITION = {
    "name": "Second",
    "rulings": {"ace": "low", "extinction": "points_only"},
    "cards": {"Minus 50 Points": {"points": -900}, "Cancel": {"copies": 0}, "Tax": TAX},
    "house_rules": {"Toll": {"when": "round_start", "effects": [{"do": "score", "who": "me", "points": 35}]}},
}


@pytest.fixture(scope="module")
def grid():
    vary = ["rules.going_out_bonus=-200,-500,-800", "players=3,5"]
    return fe.compare(policy="never", vary=vary, games=300, seed=1)


def test_each_key_has_its_own_effect_with_the_others_held(grid):
    effects = grid.data["effects"]
    assert [(e["from"], e["to"], *e["held"].values()) for e in effects] == [
        *((-200, bonus, players) for bonus in (-500, -800) for players in (3, 5)),
        *((3, 5, bonus) for bonus in (-200, -500, -800)),
    ]
    # Without Power Cards scores steer no decision, so the bonus is just shared among the players.
    for effect in effects[:4]:
        players = effect["held"]["players"]
        went_out = next(v for v in grid.summary.variants if v.players == players).measures["went_out"].value
        expected = (effect["to"] - effect["from"]) * went_out / players
        assert effect["differences"]["round_score"]["value"] == pytest.approx(expected)
        assert effect["differences"]["turns_per_round"]["value"] == 0


def test_seats_are_compared_only_at_one_table_size(grid):
    rows = [*grid.summary.variants, *grid.summary.effects]
    assert ["win_share_seat_1" in row.differences for row in rows] == [False] * 6 + [True] * 4 + [False] * 3


def test_no_headline_credits_one_key_with_anothers_effect(grid):
    page = grid.document()
    lengths = [each.headline for each in page.findings if each.headline.startswith("Rounds are")]
    assert lengths == ["Rounds are longer with 5 players than with 3 players"]
    assert not any(
        "bonus" in figure.finding.headline for name, figure in page.figures().items() if "effect" not in name
    )
    assert not any("rules." in each.headline + each.detail for each in page.findings)
    assert type(next(iter(page.figures().values())).chart).__name__ == "Lines"


def test_effects_do_not_depend_on_how_a_large_grid_is_split():
    sizes, points = "rules.hand_size=10,11,12,13", "cards.Annihilator.points=300,600,900"
    large = fe.compare(vary=[sizes, points], games=30, seed=2).summary.effects
    (alone,) = fe.compare(
        set="rules.hand_size=13", vary=points.replace("600,", ""), games=30, seed=2
    ).summary.effects
    assert (large[-1].held, large[-1].to) == ({"rules.hand_size": 13}, 900)
    assert large[-1].differences["final_score"].value == alone.differences["final_score"].value


def test_a_designers_own_numbers_and_expressions_can_be_varied():
    vary = ["cards.Tax.rate=10,400", "cards.Terminator.penalty=min(pool, 300),pool"]
    result = fe.compare({"cards": {"Tax": TAX}}, vary=vary, games=200, seed=3)
    assert [effect.differences["final_score"].verdict for effect in result.summary.effects] == ["higher"] * 4


def test_the_page_of_an_edition_tells_each_edit_and_what_the_cards_are_worth():
    result = fe.compare(EDITION, games=600, card_games=1500, seed=4)
    cards = {card.card: card for card in result.summary.variants[0].cards}
    assert {name: card.change for name, card in cards.items() if card.change} == {
        "Minus 50 Points": "edited",
        "Cancel": "removed",
        "Tax": "new",
        "Extinction": "edited",
    }
    assert (cards["Cancel"].after, cards["Tax"].before) == (None, None)
    assert cards["Minus 50 Points"].after.value > cards["Minus 50 Points"].before.value
    text = " ".join(str(block) for block in result.document().blocks() if not hasattr(block, "chart"))
    for told in ("-50", "-900", "Toll", "+35", "Not in the deck", "Where does the ace stand", "Void games"):
        assert told in text
    assert "All are at their defaults." not in text


def test_an_edition_is_told_which_of_its_missed_goals_it_brought_on_itself():
    turns = fe.simulate(games=600, seed=8).summary.measures["turns_per_round"].high
    goals = {"no_turn": "<= 0.5%", "turns_per_round": f"<= {turns + 1}", "void": "any"}
    edition = {"calls": "four sets of three, no limit", "goals": goals}
    found = {row.goal: row for row in fe.compare(edition, games=600, seed=9).summary.goals}
    assert "void" not in found
    assert (found["no_turn"].status, found["no_turn"].origin) == ("missed", "inherited")
    assert (found["turns_per_round"].status, found["turns_per_round"].origin) == ("missed", "new")


def test_a_recounted_deck_keeps_much_of_the_saving_from_pairing():
    (variant,) = fe.compare(vary="cards.Cancel.copies=4", games=1000, seed=5).summary.variants
    assert variant.differences["turns_per_round"].pairing_saving > 1.5


def test_learned_seats_start_alike_so_a_twin_differs_by_nothing():
    twins = fe.compare(
        None, [{}, {"rules": {"hand_size": 12}}], policy="learned", adapt=180, games=60, card_games=0, seed=6
    )
    assert twins.summary.adaptation.games == 180
    assert not twins.summary.scenario.policies[0].is_preset
    assert twins.summary.variants[0].games_changed.value == 0
