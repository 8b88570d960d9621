"""What `impact` opens with, and what it offers."""

import re
import tomllib

import faceeater as fe
from faceeater.analysis.results.reproduce import Line
from faceeater.reports.document import Offer, Table, Terms

MINE = """# Ours
[cards.void]  # a key that is also a measure's
title = "Doomsday"
why = "For drama."
text = "All score 9000."
numbers = { cost = 9000 }
effects = [{ do = "score", who = "opponents", points = "cost" }]
"""
SMALL = {"also_under": "none", "seed": 1, "workers": 1}


def test_own_cards_lead_by_their_titles_and_every_card_stands_in_one_list_or_is_counted():
    weighed = fe.impact(tomllib.loads(MINE), quick=True, games=1500, **SMALL)
    answer = weighed.document().opening[0]
    own, lists = (next(b for b in answer.blocks if isinstance(b, kind)) for kind in (Table, Terms))
    assert answer.title == "Doomsday is too strong" and own.rows[0][-1] == "For drama."
    undecided = lists.meanings["Undecided"].removesuffix(" cards.")
    named = [text for key, text in lists.meanings.items() if key not in ("Dead", "Undecided")]
    listed = [name for text in named for name in text[:-1].split(", ")]
    assert len(set(listed)) + int(undecided) == len(weighed.summary.scenario.cards)
    assert "Plays a game, balanced" in own.headings
    assert "rebalance" in weighed.text() and "--change cards.void" in weighed.text()
    prose = [line for line in weighed.text().splitlines() if "faceeater " not in line]
    assert not [line for line in prose if re.search(r"\bvoid\b", line)]


def test_a_terminal_keeps_the_whole_decks_table_from_burying_own_cards():
    title, options = "Each card and its verdict", SMALL | {"quick": True, "games": 50}
    weighed = fe.impact(tomllib.loads(MINE), **options)
    assert title not in weighed.text() and title in weighed.text(detail=True)
    assert title in fe.impact(**options).text()


def test_a_price_is_offered_in_the_users_own_file(tmp_path):
    (path := tmp_path / "mine.toml").write_text(MINE)
    priced = fe.impact(path, card="Doomsday", vary="cost=0,100", aim="-20%..20%", games=400, **SMALL)
    (offer,) = (block for block in priced.document().blocks() if isinstance(block, Offer))
    wanted = MINE.replace('text = "All score 9000."\n', "").replace("9000", str(priced.data["price"]))
    assert offer.text.replace('name = "mine"\n\n', "").replace('name = "mine"\n', "") == wanted


def test_a_price_that_is_out_of_reach_is_tried_further_out_with_the_same_aim(tmp_path):
    (path := tmp_path / "mine.toml").write_text(MINE)
    options = SMALL | {"also_under": "scatter"}
    document = fe.impact(
        path, card="Doomsday", vary="cost=0,900", aim="50%..60%", games=400, **options
    ).document()
    assert document.opening[0].title.startswith("No value of cost")
    (step,) = document.sections[0].blocks
    asked = Line.read(step.command)
    assert asked.arguments == [path.as_posix()] and asked.options["aim"] == ["50%..60%"]
    assert min(map(int, asked.options["vary"][0].partition("=")[2].split(","))) > 900
    assert "Worth, scatter" in next(b for b in document.blocks() if isinstance(b, Table)).headings
