from collections import Counter
from itertools import permutations, product
from math import comb

import pytest

from faceeater.analysis.mrface.exact import count_tables, exact_counters_short, exact_outcomes


def by_brute_force(players, accuracy, tie_break):
    guesses = list(permutations(range(players), 2))
    chances = Counter()
    for rights in product((0, 1), repeat=len(guesses)):
        counts = {"maker": [0] * players, "right_guesses": [0] * players, None: [0] * players}
        for (maker, guesser), right in zip(guesses, rights, strict=True):
            counts["maker"][maker] += right
            counts["right_guesses"][guesser] += right
        points = map(sum, zip(counts["maker"], counts["right_guesses"], strict=True))
        *_, second, first = sorted(zip(points, counts[tie_break], strict=True))
        outcome = "outright" if first[0] > second[0] else "tie_break" if first > second else "draw"
        chances[outcome] += accuracy ** sum(rights) * (1 - accuracy) ** rights.count(0)
    return {outcome: chances[outcome] for outcome in ("outright", "tie_break", "draw")}


def test_three_players_at_even_odds():
    assert exact_outcomes(3, 0.5) == {"outright": 33 / 64, "tie_break": 18 / 64, "draw": 13 / 64}


@pytest.mark.parametrize("tie_break", ["maker", "right_guesses", None])
@pytest.mark.parametrize(("players", "accuracy"), [(3, 0.2), (4, 0.65)])
def test_agrees_with_trying_every_game(players, accuracy, tie_break):
    expected = by_brute_force(players, accuracy, tie_break)
    assert exact_outcomes(players, accuracy, tie_break) == pytest.approx(expected)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_table_is_counted_once(players):
    guesses = players * (players - 1)
    assert count_tables(players)["all"].tolist() == [comb(guesses, right) for right in range(guesses + 1)]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_makers_and_guessers_mirror_each_other(players):
    counts = count_tables(players)
    assert counts["maker"].tolist() == counts["right_guesses"].tolist()


@pytest.mark.parametrize(("players", "accuracy"), list(product([3, 4, 5, 6], [0, 1])))
def test_certainty_is_a_draw(players, accuracy):
    assert exact_outcomes(players, accuracy) == {"outright": 0, "tie_break": 0, "draw": 1}


def test_only_six_players_can_use_up_the_counters():
    # Five players score at most 8 each, which is one counter; six can score 10, which is two.
    assert exact_counters_short(5, 0.99) == 0
    assert exact_counters_short(6, 1) == 1
