"""Score sheets as people keep them."""

import csv
import io
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from faceeater import InputError
from faceeater.analysis.playtests.sheets import entries
from faceeater.analysis.playtests.sheets.games import read_sheet

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=50)

SCORES = [[[-400, 215, 1630], [350, -200, 85]], [[0, 55, -350]]]
WIDE = "Game,Round,Ann,Zoë,Cy\n1,1,-400,215,1630\n1,2,350,-200,85\n2,1,0,55,-350\n"
ENTRIES = [
    (game, number, name, score)
    for game, rounds in enumerate(SCORES, 1)
    for number, scores in enumerate(rounds, 1)
    for name, score in zip(["Ann", "Zoë", "Cy"], scores, strict=True)
]
LONG = "game,round,player,score\n" + "".join(",".join(map(str, entry)) + "\n" for entry in ENTRIES)


@pytest.fixture
def read(tmp_path):
    def from_text(text, encoding="utf-8"):
        (tmp_path / "sheet.csv").write_bytes(text.encode(encoding))
        sheet = read_sheet(tmp_path / "sheet.csv")
        return sheet.read_as(sheet.reading or "rounds")

    return from_text


def scores_of(sheet):
    return [game.scores.tolist() for game in sheet.games]


FORMS = {
    "a column a player": WIDE,
    "a row a player and round": LONG,
    "a column a round": "Game,Player,R1,R2,Total\n1,Ann,-400,350,-50\n,Zoë,215,-200,15\n,Cy,1630,85,1715\n"
    "2,Ann,0\n,Zoë,55\n,Cy,-350\n",
    "the same, with no game": "Name,1,2\nAnn,-400,350\nZoë,215,-200\nCy,1630,85\nAnn,0\nZoë,55\nCy,-350\n",
    "semicolons under a title with commas": "Friday, at Zoë's, late\n\n" + WIDE.replace(",", ";"),
    "tabs and capitals": LONG.replace(",", "\t").upper(),
    "empty rows": WIDE.replace("\n", "\n,,,,\n\n"),
    "totals": WIDE.replace("2,1,0", ",Total,-50,15,1715\n2,1,0") + "TOTAL,,-50,70,1365\nAverage,,1,2,3.5\n",
    "totals without a label": WIDE.replace("2,1,0", ",,-50,15,1715\n2,1,0"),
    "a total under the rows": LONG + "Total,,,1385\n",
    "no game": "".join(line.partition(",")[2] for line in WIDE.splitlines(True)),
    "no game, in rows": "".join(line.partition(",")[2] for line in LONG.splitlines(True)),
    "by player": "game,round,player,score\n"
    + "".join(",".join(map(str, e)) + "\n" for n in ("Ann", "Zoë", "Cy") for e in ENTRIES if e[2] == n),
    "a block a game": "Game 1,Ann,Zoë,Cy\nRound 1,-400,215,1630\nRound 2,350,-200,85\nWinner,Ann\n\n"
    "Game 2,Ann,Zoë,Cy\nRound 1,0,55,-350\nRound 2,,,\n",
    "merged cells": "Game,Round,Player,Points\n1,1,Ann,-400\n,,Zoë,215\n,,Cy,1630\n,2,ann ,350\n,,ZOË,-200\n"
    ",,Cy,85\n2,1,Ann,0\n,,Zoë,55\n,,Cy,-350\n",
    "numbers as typed": 'Game,Round,Ann,Zoë,Cy\n1,1st,(400),+215,"1,630"\n01,2.0,350 pts,\u2212200,"85,00"\n'
    "Game 2,1,0.0,55,- 350\n",
    "games numbered by the day": "Date,Game,Round,Ann,Zoë,Cy\n1 May,1,1,-400,215,1630\n,,2,350,-200,85\n"
    "8 May,1,1,0,55,-350\n",
    "running totals, by their heading": "game,round,player,running total\n1,1,Ann,-400\n1,1,Zoë,215\n"
    "1,1,Cy,1630\n1,2,Ann,-50\n1,2,Zoë,15\n1,2,Cy,1715\n2,1,Ann,0\n2,1,Zoë,55\n2,1,Cy,-350\n",
    "running totals, by their last row": WIDE.replace("350,-200,85", "-50,15,1715\n,Final,-50,15,1715"),
    "totals beside the scores": "Round,Ann,Ann total,Zoë,Zoë's total,Cy,Cy (total)\n"
    "1,-400,-400,215,215,1630,1630\n2,350,-50,-200,15,85,1715\n1,0,0,55,55,-350,-350\n",
    "remarks first": "Notes,Round,Ann,Zoë,Cy\n,1,-400,215,1630\ntotal chaos,2,350,-200,85\nSum,,-50,15,1715\n"
    ",1,0,55,-350\n",
    "an unused column": "Game,Round,Ann,Zoë,Di,Cy\n1,1,-400,215,,1630\n1,2,350,-200,,85\n2,1,0,55,,-350\n",
    "an absent player": "Game,Round,Ann,Zoë,Di,Cy\n1,1,-400,215,-,1630\n1,2,350,-200,-,85\n2,1,0,55,,-350\n",
    "headings with id": LONG.replace("game,round,player,score", "game_id,round_id,player_id,points"),
    "headings in German": WIDE.replace("Game,Round", "Partie,Runde"),
    "a session beside the date": "Date,Session,Game,Round,Ann,Zoë,Cy\n1 May,1,1,1,-400,215,1630\n"
    ",,,2,350,-200,85\n,2,1,1,0,55,-350\n",
    "ditto marks for the game and round": 'Game,Round,Player,Points\n1,1,Ann,-400\n",",Zoë,215\n",",Cy,1630\n'
    '",2,Ann,350\n",",Zoë,-200\n",",Cy,85\n2,1,Ann,0\n",",Zoë,55\n",",Cy,-350\n',
    "sums in cells": WIDE.replace("85", "60+25").replace("-200", "50 - 250").replace("55", "50+5=55"),
    "a note that is a heading": WIDE.replace("Cy\n", "Cy,Notes\n").replace("85\n", "85,deal\n"),
    "commas in the last note": WIDE.replace("Cy\n", "Cy,Notes\n").replace("85\n", '85,"slow, but fun\n'),
    "errors in totals only": WIDE + "Total,,#REF!,#REF!,#REF!\n",
    "a column of words": WIDE.replace("Cy\n", "Cy,Mood\n").replace("85\n", "85,grim\n"),
}
NOTES = {
    "a column of words": ['The column "Mood" is not used.'],
    "commas in the last note": ["What has no heading is not used, as in row 3, column G."],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_games(read, form):
    sheet = read(FORMS[form])
    assert scores_of(sheet) == SCORES
    assert [name.title() for name in sheet.games[0].players] == ["Ann", "Zoë", "Cy"]
    assert sheet.notes == NOTES.get(form, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(read, encoding):
    assert read(WIDE.replace("\n", "\r\n"), encoding).games[0].players == ("Ann", "Zoë", "Cy")


def test_a_workbook_may_have_a_tab_for_each_game(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "sheet.xlsx") as book:
        book.add_worksheet("About").write(0, 0, "Our Friday games")
        for rounds in [*SCORES, [[1, 2, 3]]]:
            tab = book.add_worksheet()
            tab.merge_range(1, 1, 1, 4, "FaceEater")
            tab.write_row(3, 1, ["Round", "Ann", "Zoë", "Cy"])
            for number, scores in enumerate(rounds, 1):
                tab.write_row(3 + number, 1, [number, *scores])
        tab.hide()
    sheet = read_sheet(tmp_path / "sheet.xlsx")
    assert scores_of(sheet) == SCORES
    assert sheet.notes == ['The tab "About" has no headings, and is not used.']


@pytest.mark.parametrize(
    "text",
    [
        'Round,Ann,Bo,Cy,Set down,Went out,Minutes\n1,1,2,3,"Ann, Cy",cy,"10,5"\n2,4,5,6,nobody,,12 min\n',
        "Round,Ann,Bo,Cy,Who set down?,Out,Minutes\n1,1,2,3,2,Cy,\n2,4,5,6,0,-,\nTotal,5,7,9,,,22.5\n",
        "Round,Ann,Bo,Cy,Ann down,Cy down,Cy out,Game minutes\n1,1,2,3,x,x,x,22.5\n2,4,5,6,,,,22.5\n",
        "round,player,score,set_down,went_out,minutes\n1,Ann,1,yes,no,10.5\n1,Bo,2,no,no,10.5\n1,Cy,3,TRUE,1,\n"
        "2,Ann,4,0,,12\n2,Bo,5,,,12\n2,Cy,6,N,,12\n",
    ],
)
def test_the_optional_columns(read, text):
    [game] = read(text).games
    assert (game.set_down, game.went_out, game.minutes) == ([2, 0], [3, 0], 22.5)


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        (WIDE + "2,2,10,,30\n", 'round 2 of game 2 has no score for "Zoë"'),
        (
            WIDE.replace("Cy\n", "Cy,Went out\n").replace("85\n", "85,Zoë\n"),
            "Only 1 of the 2 games record who",
        ),
        (WIDE.replace("Cy\n", "Cy,Minutes\n").replace("85\n", "85,30\n"), "taken as the whole game's"),
        (
            WIDE.replace("Cy\n", "Cy,Round minutes\n").replace("85\n", "85,30\n"),
            "only some rounds were timed",
        ),
    ],
)
def test_what_is_left_out_or_assumed_is_noted(read, text, noted):
    sheet = read(text)
    assert scores_of(sheet) == SCORES
    assert noted in sheet.notes[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row of headings"),
        ("Game,Ann,Bo\n1,100,200\n", "needs a round"),
        ("Game,Round,Ann,Bo\n1,1,,\n", "no round with every player's score"),
        ("PK\x03\x04", "damaged"),
        (WIDE.replace("215", ""), 'round 1 of game 1 has no score for "Zoë". Write 0'),
        (WIDE.replace("1,2,350", "1,3,350"), "round 2 of game 1 has no score"),
        (WIDE.replace("1630", "1.630"), 'row 2, score of "Cy".*thousands mark'),
        (WIDE.replace("1630", "lots"), 'row 2, score of "Cy".*"lots"'),
        (WIDE.replace("1630", "1630,5"), "row 2: it has more cells"),
        (WIDE.replace("1,2,350", "1,,350"), "row 3: these are not the totals"),
        (WIDE.replace("1,2,350", "1,Final,350"), "row 3: these are not the totals"),
        (WIDE.replace("1,2,350", "1,two,350"), "row 3: expected a round"),
        (WIDE.replace("2,1,0", "1,1,0"), 'row 4: "Ann" already has a score for round 1 of game 1, in row 2'),
        (WIDE.replace("Cy", "ann"), "two columns mean"),
        (LONG.replace("2,Cy", "2,Cyy"), 'check the spelling of "Ann", "Zoë", "Cy", "Cyy"'),
        (LONG.replace("2,Cy", "2,"), "row 7: it names no player"),
        ("Round,A,B,C,D,E,F,G\n1,1,2,3,4,5,6,7\n", "2 to 6 players"),
        ("Round,Ann,Bo,Went out\n1,1,2,Cy\n", 'row 2, went out: expected "nobody" or names'),
        ("Round,Ann,Bo,Went out\n1,1,2,Ann and Bo\n", "more than one player went out"),
        ("Round,Ann,Bo,Minutes\n1,1,2,1:05\n", "hours or minutes"),
        (
            "Round,Ann,Bo\n1,1,2\n2,3,4\nTotal,4,6\n1,1,2\n2,3,4\nTotal,3,4\n",
            "row 2 has each.*row 5 has running",
        ),
    ],
    ids=lambda value: value[-25:],
)
def test_what_cannot_be_read_is_refused_with_its_place(read, text, cause):
    with pytest.raises(InputError, match=f"sheet.csv: .*{cause}"):
        read(text)


def test_too_many_games_are_refused(read, monkeypatch):
    monkeypatch.setattr(entries, "MAX_SHEET_GAMES", 1)
    with pytest.raises(InputError, match="limit of 1 games"):
        read(WIDE)


def test_the_blank_sheet_can_be_filled_in(read):
    blank = (Path(__file__).parents[3] / "examples" / "score_sheet.csv").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="no round with every player's score yet"):
        read(blank)
    assert scores_of(read(blank.replace("1,1,,,", "1,1,10,20,30", 1))) == [[[10, 20, 30]]]


def written(tmp_path_factory, rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    path = tmp_path_factory.getbasetemp() / "any-sheet.csv"
    path.write_text(text.getvalue(), encoding="utf-8", newline="")
    return path


def any_game(players):
    one_round = st.lists(st.integers(-3000, 9000), min_size=players, max_size=players)
    return st.lists(one_round, min_size=1, max_size=4)


@seeded
@given(
    st.lists(st.integers(2, 6).flatmap(any_game), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.booleans(),
    st.booleans(),
)
def test_any_games_are_read_back(tmp_path_factory, played, separator, wide, numbered):
    rows = [["game", "round", *"ABCDEF"] if wide else ["game", "round", "player", "score"]]
    for game, rounds in enumerate(played):
        for number, scores in enumerate(rounds, 1):
            by_player = [[game, number, *pair] for pair in zip("ABCDEF", scores, strict=False)]
            rows += [[game, number, *scores]] if wide else by_player
    path = written(tmp_path_factory, [row[not numbered :] for row in rows], separator)
    assert scores_of(read_sheet(path)) == played


PIECES = "|||1|1|2|0|-5|1.5|Total|Final|Game 2|Ann|Bo|x|-|all|round|player|R1|1:05|\u0663"
HEADINGS = [
    "Round,Ann,Bo,Down,Out,Minutes",
    "Game,Round,Player,Score,Total,Out",
    "Player,1,2,Minutes",
    ",Ann,Bo",
]


@settings(seeded, max_examples=150)
@given(
    st.sampled_from(HEADINGS), st.lists(st.lists(st.sampled_from(PIECES.split("|")), max_size=6), max_size=5)
)
def test_any_cells_give_games_or_a_clean_refusal(tmp_path_factory, headings, rows):
    try:
        sheet = read_sheet(written(tmp_path_factory, [headings.split(","), *rows]))
    except InputError as refusal:
        assert str(refusal).isprintable()
    else:
        assert all(game.scores.shape[1] == len(game.players) > 1 for game in sheet.games)
