"""Calls in the table's own words."""

import re
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.calls import DEFAULT_CALL, PRINTED_CALLS, parse_call
from faceeater.simcore.game.rules import DEFAULT_RULINGS
from faceeater.simcore.scenario.scenario import Scenario

SET, STRAIGHT, RUN = MeldKind
ANY = None
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)


@pytest.mark.parametrize(
    ("text", "melds", "limits"),
    [
        ("One set of three, limit two sets.", [(SET, 3)], (2, 0, 0)),
        ("One set of three, unlimited sets.", [(SET, 3)], (ANY, 0, 0)),
        ("Two sets of three, limit four sets.", [(SET, 3)] * 2, (4, 0, 0)),
        ("Three sets of three, limit three sets.", [(SET, 3)] * 3, (3, 0, 0)),
        ("One straight of four, unlimited runs and sets.", [(STRAIGHT, 4)], (ANY, 1, ANY)),
        ("One run and one straight of three, limit three sets.", [(STRAIGHT, 3), (RUN, 3)], (3, 1, 1)),
        ("One run of four, unlimited sets and straights.", [(RUN, 4)], (ANY, ANY, 1)),
        ("Two sets of three, limit three sets.", [(SET, 3)] * 2, (3, 0, 0)),
    ],
)
def test_the_printed_calls(text, melds, limits):
    call = parse_call(text)
    assert (list(call.melds), call.limits(4, DEFAULT_RULINGS)) == (melds, limits)
    assert call.text == text.lower().rstrip(".")
    assert call.text in (*PRINTED_CALLS, DEFAULT_CALL)


@pytest.mark.parametrize(
    "text",
    [
        "2 SETS OF 3 LIMIT 3 SETS",
        '"Two sets of three, limit three sets,"',
        "\u201cTwo\u00a0sets of three \u2013 limit three sets.\u201d",
        "\ufeff\u2022\tTwo sets of three;\r\nlim\u00adit: three sets\u200b",
        "two three-card sets (max 3 sets per player)",
        "two sets of three cards each, with a limit of three",
        "two sets, at most three sets",
        "limit three sets, two sets of three",
        "2 sets of 3, 3 set limit",
        "two sets of at least three, sets limited to three",
        "a set of three and a set of three, no more than three sets of three",
        "\uff12 sets of three, up to three sets",
    ],
)
def test_ways_to_say_the_default_call(text):
    assert parse_call(text) == parse_call(DEFAULT_CALL)


@pytest.mark.parametrize(
    ("text", "melds", "limits"),
    [
        ("one set of three", [(SET, 3)], (ANY, 0, 0)),
        ("one set of three, limit none", [(SET, 3)], (ANY, ANY, ANY)),
        ("run of 5", [(RUN, 5)], (0, 0, ANY)),
        ("one set of three, no limit", [(SET, 3)], (ANY, ANY, ANY)),
        ("one set of 3 & one set of 4 + a run of 5", [(SET, 4), (SET, 3), (RUN, 5)], (ANY, 0, ANY)),
        ("a set and a run of four, limit two sets and three runs", [(SET, 4), (RUN, 4)], (2, 0, 3)),
        ("a run of four and a set", [(SET, 3), (RUN, 4)], (ANY, 0, ANY)),
        ("one set of three, limit three, runs unlimited", [(SET, 3)], (3, 0, ANY)),
        ("one run of four, no limit on runs, no sets or straights", [(RUN, 4)], (0, 0, ANY)),
        ("one run of four, no limit, no sets", [(RUN, 4)], (0, ANY, ANY)),
        ("one run of four, unlimited runs, sets, and straights", [(RUN, 4)], (ANY, ANY, ANY)),
        ("two sets unlimited runs", [(SET, 3)] * 2, (2, 0, ANY)),
    ],
)
def test_other_mixes(text, melds, limits):
    call = parse_call(text)
    assert (list(call.melds), call.limits(4, DEFAULT_RULINGS)) == (melds, limits)


@pytest.mark.parametrize(
    ("text", "meant", "noted"),
    [
        ("two groups of three", "two sets of three", ""),
        ("a book", "one set of three", ""),
        ("2 books of 4, max 3 books", "two sets of four, limit three sets", ""),
        ("three of a kind", "one set of three", ""),
        ("a four-of-a-kind and a run of 5", "one run of five and one set of four", ""),
        ("two three of a kinds", "two sets of three", ""),
        ("2 x 3 of a kind, limit 3 sets", DEFAULT_CALL, ""),
        ("two sets of three of a kind", "two sets of three", ""),
        ("two sets of at least four of a kind", "two sets of four", ""),
        ("two pairs and a triplet", "one set of three and two sets of two", ""),
        ("a straight flush of five", "one run of five", ""),
        ("two sets (4 cards each)", "two sets of four", ""),
        ("Round 1: two sets (6 cards)", "two sets of three", ""),
        ("Round #2 - 2 sets of 3 = 6 cards", "two sets of three", ""),
        ("Hand three. Two sets (six cards), limit three sets", DEFAULT_CALL, ""),
        ("Round 2: 1 set and 1 run (7 cards)", "one run of four and one set of three", "its 7 cards"),
        ("two runs (8 cards)", "two runs of four", "its 8 cards"),
        ("2 sets and 1 run of 5 (11 cards)", "one run of five and two sets of three", "its 11 cards"),
        ("2 sets and 1 run of 5 (15 cards)", "one run and two sets of five", ""),
        ("2 sets and 1 run of 5", "one run and two sets of five", 'say "two sets of three"'),
        ("2 sets of 5 and 1 run of 5", "one run and two sets of five", ""),
        ("one run and one straight of three", "one run and one straight of three", ""),
        ("one sequence of 4", "one run of four", "A sequence is taken as a run"),
    ],
)
def test_calls_as_other_rummy_players_say_them(text, meant, noted):
    scenario = Scenario(calls=text).changed({"rules.rounds": 2})
    assert scenario.calls[0].text == meant
    assert [noted in note and meant in note for note in scenario.notes()] == [True] * bool(noted)


def test_limits_follow_the_table_and_the_rulings():
    call = parse_call("one straight of four, limit two sets")
    assert call.limits(3, DEFAULT_RULINGS) == (ANY, ANY, ANY)
    assert call.limits(3, {**DEFAULT_RULINGS, "small_table_limits": "kept"}) == (2, 1, 0)
    assert call.limits(4, {**DEFAULT_RULINGS, "unnamed_melds": "unlimited"}) == (2, ANY, ANY)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "names no set"),
        ("limit three sets", "names no set"),
        ("zero sets of three", "names no set"),
        ("two stes of three", 'Did you mean "sets"'),
        ("a flush", "not a word of calls. The melds are"),
        ("a full house", "not a word of calls. The melds are"),
        ("two melds", "not a word of calls. The melds are"),
        ("two sets of three (7 cards)", "do not come to 7 cards"),
        ("a set and two runs (10 cards)", "do not come to 10 cards"),
        ("a set (3 cards) and a run (4 cards)", "more than once"),
        ("two sets of", 'stops making sense at "of"'),
        ("sets of three", "how many sets"),
        ("one set of three, limit twenty-one runs", "in digits"),
        ("2.5 sets of three", "not a count"),
        ("-1 sets of three", "not a count"),
        ("two sets of three or one run of four", "several calls"),
        ("three sets of three, limit two sets", "needs three sets but allows two sets"),
        ("one run of four, no runs", "allows no runs"),
        ("a set of three, limit two sets, unlimited sets", "two different limits"),
        ("a set of three, no limit, limit two sets", "both a limit"),
        ("a set and a run of three, limit two", "which kind"),
        ("a set of three, limit two sets of four", "no size"),
        ("limit three sets, one run and one straight of three", "where the limits end"),
        ("one run of fourteen", "only 13 ranks"),
        ("fourteen sets of three", "only 13 ranks"),
        ("one set of one", "from 2 to 13"),
        ("seven runs of three", "more than 6"),
        ("ten sets and four runs", "more than 13"),
        ("one set, limit 100 sets", "unlimited sets"),
        ("9" * 900 + " sets", "only 13 ranks"),
        ("one set " * 200, "longer than"),
    ],
    ids=lambda value: value[:40],
)
def test_refusals_give_the_reason_and_an_example(text, reason):
    with pytest.raises(InputError, match=re.escape(reason)) as refusal:
        parse_call(text)
    assert DEFAULT_CALL in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "jokers"),
    [
        ("one set of eight", 0),
        ("one set of nine", 1),
        ("two sets of thirteen", 10),
        ("one set of eight and one straight of twelve", 0),  # the straight avoids the set's rank
        ("one set of eight and one straight of thirteen", 1),
        ("thirteen sets of nine", 13),
    ],
)
def test_a_call_needs_the_jokers_for_it(text, jokers):
    Scenario(calls=text, cards={"Joker": {"copies": jokers}})
    if jokers:
        for too_few in ({"copies": jokers - 1}, {"copies": 32, "blank": True}):
            with pytest.raises(InputError, match=f"never be met.*at least {jokers} Jokers"):
                Scenario(calls=text, cards={"Joker": too_few})


def test_of_the_printed_calls_only_three_sets_locks_players_out_for_certain():
    for text, players in product(PRINTED_CALLS, (4, 5, 6)):
        notes = Scenario(players=players, calls=text).notes()
        if text.startswith("three sets") and players > 4:
            assert f"at most 4 of the {players} players" in notes[0]
        else:
            assert notes == []


def test_lock_outs_follow_the_rulings_and_the_deck():
    assert not Scenario(players=6, calls="three sets of three", rulings={"distinct_sets": "player"}).notes()
    # Each set of twelve takes four of the eight Jokers.
    assert "at most 2 of the 4" in Scenario(calls="one set of twelve").notes()[0]


def test_lifted_limits_are_noted():
    assert "lifted" in Scenario(players=3).notes()[0]
    assert not Scenario(players=3, rulings={"small_table_limits": "kept"}).notes()
    assert not Scenario(players=3, calls="one set of three, no limit").notes()


WORDS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905


@seeded
@given(
    st.lists(
        st.tuples(st.integers(1, 2), st.sampled_from(MeldKind), st.integers(2, 9)), min_size=1, max_size=3
    ),
    st.dictionaries(st.sampled_from(MeldKind), st.none() | st.integers(6, 9)),
    st.sampled_from([" ", ", ", " and ", "; ", " \u2014 "]),
    st.sampled_from([str, WORDS.__getitem__]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_any_mix_is_read_as_it_was_meant(needs, limits, joint, number, case):
    clauses = [f"{number(count)} {kind.name}s of {number(size)}" for count, kind, size in needs]
    clauses += [
        f"limit {number(n)} {kind.name}s" if n else f"unlimited {kind.name}s" for kind, n in limits.items()
    ]
    call = parse_call(case(joint.join(clauses)))
    assert Counter(call.melds) == Counter((kind, size) for count, kind, size in needs for _ in range(count))
    assert dict(call.stated_limits) == limits
    assert parse_call(call.text) == call


PIECES = (
    "one set of three|2 runs|a|0|3|four|13|set|sets|runs|straight|of|limit|no|unlimited|and|or|,|;|card|max"
    "|book|groups|sequence|of a kind|pair|trios|x|round 1:|(6 cards)|(0 cards)|= 7 cards|cards each|\u0663"
)


@settings(seeded, max_examples=600)
@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES.split("|")), max_size=8).map(" ".join))
def test_any_text_gives_a_call_or_a_clean_refusal(text):
    try:
        call = parse_call(text)
    except InputError as refusal:
        assert str(refusal).isprintable()
    else:
        assert call.melds
        assert parse_call(call.text) == call
