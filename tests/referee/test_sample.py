"""A seeded sample of the long sweep."""

import pytest

from referee.sweep import GAMES_PER_CASE, check_case

CASES_PER_TEST = 20


@pytest.mark.parametrize("first", range(0, 100, CASES_PER_TEST))
def test_the_referee_agrees_with_the_engine(first):
    for case in range(first, first + CASES_PER_TEST):
        objections, tally = check_case(case)
        assert objections == []
        assert tally["games agreed"] == GAMES_PER_CASE
