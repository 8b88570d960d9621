"""Sheets that could be misread: each is read rightly, or the doubt is named and the user can settle it."""

from itertools import accumulate

import pytest
import xlsxwriter
from score_sheets import simulated_sheet

from faceeater import InputError
from faceeater.analysis.playtests.sheets.games import read_sheet
from faceeater.analysis.playtests.sheets.headings import read_roles

MARA, NED, OZ = (
    [-400, 350, 120, 0, 410, 75],
    [215, -200, 1530, 55, -200, 640],
    [630, 85, -50, -350, 905, 1220],
)
ROUNDS = [list(scores) for scores in zip(MARA, NED, OZ, strict=True)]
GAMES = [ROUNDS[:3], ROUNDS[3:]]
KEYS = {"Game": [1, 1, 1, 2, 2, 2], "Round": [1, 2, 3, 1, 2, 3]}
PLAYERS = {"Mara": MARA, "Ned": NED, "Oz": OZ}


def wide(columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def long(keys, players):
    columns = {heading: [key for key in cells for _ in players] for heading, cells in keys.items()}
    scores = [score for in_round in zip(*players.values(), strict=True) for score in in_round]
    return wide(columns | {"Player": list(players) * 6, "Score": scores})


def by_round(players):
    rows = [[game + 1, name, *own[3 * game :][:3]] for game in (0, 1) for name, own in players.items()]
    return "Game,Player,1,2,3\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.fixture
def read(tmp_path):
    def from_text(text, *roles):
        (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
        return read_sheet(tmp_path / "sheet.csv", read_roles(roles))

    return from_text


def scores_of(sheet):
    return [game.scores.tolist() for game in sheet.games]


NO_SCORES = {
    "a count": [0, 2, 1, 0, 0, 1],
    "a few tens": [10, 15, 20, 10, 25, 15],
    "the game again": KEYS["Game"],
    "a serial number": range(1001, 1007),
    "one figure a game": [500, 500, 500, 250, 250, 250],
    "seconds": [312, 455, 601, 298, 733, 540],
    "the sum": list(map(sum, ROUNDS)),
    "the best": list(map(min, ROUNDS)),
    "a running total": [*accumulate(NED[:3]), *accumulate(NED[3:])],
}


@pytest.mark.parametrize("numbers", NO_SCORES.values(), ids=NO_SCORES)
def test_an_unknown_heading_over_other_numbers_is_asked_about(read, numbers):
    text = wide(KEYS | PLAYERS | {"Quux": numbers})
    with pytest.raises(InputError, match=r'row 2: "Quux" may not be a player.*--column "Quux=ignore"'):
        read(text)
    assert scores_of(read(text, "quux=ignore")) == GAMES
    assert read(text, "Quux=player").games[0].players == ("Mara", "Ned", "Oz", "Quux")


def test_one_round_is_enough_to_doubt_a_count(read):
    with pytest.raises(InputError, match='"Quux" may not be a player'):
        read("Round,Mara,Ned,Quux\n1,-200,450,2\n")


def test_the_user_may_say_what_any_heading_means(read):
    text = long(KEYS, PLAYERS).replace("Game,Round,Player,Score", "Peli,Jako,Nimi,Pisteet")
    with pytest.raises(InputError, match=r'--column "Peli=game".*--column "Jako=round"'):
        read(text)
    assert scores_of(read(text, "Peli=game", "Jako=round", "Nimi=names", "Pisteet=score")) == GAMES


@pytest.mark.parametrize(
    ("heading", "numbers"),
    [
        ("Reshuffles", [0, 0, 0, 0, 0, 0]),
        ("Cards left", [40, 55, 10, 35, 60, 20]),
        ("Dealer", [1, 2, 3, 1, 2, 3]),
        ("Time", [1930, 1945, 2010, 1900, 1915, 1940]),
        ("Table", [101] * 6),
        ("Winner", list(map(min, ROUNDS))),
        ("Total", list(map(sum, ROUNDS))),
        ("Deal", range(1, 7)),
        ("", [*accumulate(OZ[:3]), *accumulate(OZ[3:])]),
    ],
)
def test_a_known_heading_over_numbers_that_fit_it_is_only_noted(read, heading, numbers):
    sheet = read(wide(KEYS | PLAYERS | {heading: numbers}))
    assert scores_of(sheet) == GAMES
    assert f'The numbers of "{heading or "column F"}" are not used.' in sheet.notes


@pytest.mark.parametrize(
    "name", ["Dealer", "Place", "Winner", "End", "Day", "Call", "Length", "Bonus", "Sum"]
)
@pytest.mark.parametrize("scores", [OZ, [630, 85, 50, 350, 905, 120]])
def test_a_player_named_like_a_heading_is_asked_about(read, name, scores):
    text = wide({"Round": KEYS["Round"], "Mara": MARA, "Ned": NED, name: scores})
    with pytest.raises(InputError, match=f'"{name}" may be a player.*--column "{name}=player"'):
        read(text)
    assert [game.scores[:, 2].tolist() for game in read(text, f"{name}=player").games] == [
        scores[:3],
        scores[3:],
    ]


@pytest.mark.parametrize("layout", [by_round, lambda players: long(KEYS, players)])
@pytest.mark.parametrize("names", ["Place Ned Oz", "Mara Count Oz", "Mara Ned Final"])
def test_a_player_named_like_a_row_of_totals_is_asked_about(read, layout, names):
    text = layout(dict(zip(names.split(), PLAYERS.values(), strict=True)))
    [name] = set(names.split()) - PLAYERS.keys()
    with pytest.raises(InputError, match=f'"{name}" may be a player'):
        read(text)
    assert scores_of(read(text, f"{name}=player")) == GAMES
    assert scores_of(read(layout(PLAYERS | {"Total": NO_SCORES["the sum"]}))) == GAMES


def test_simulated_players_are_never_doubted(read):
    rows = simulated_sheet(games=60, players=3, seed=5, workers=1).select("game", "round", "player", "score")
    for game in rows.partition_by("game"):
        text = game.pivot("player", values="score").with_columns(Notes=None).write_csv()
        assert read(text).games[0].scores.ravel().tolist() == game["score"].to_list()


@pytest.mark.parametrize(
    ("roles", "cause"),
    [
        ("Ozz=player", 'unknown heading "ozz". Did you mean "Oz"'),
        ("Oz=plyer", '"player"'),
        ("Oz", "its role"),
    ],
)
def test_a_mistyped_role_is_refused(read, roles, cause):
    with pytest.raises(InputError, match=f"--column: .*{cause}"):
        read(wide(KEYS | PLAYERS), roles)


@pytest.mark.parametrize(
    "text",
    [
        wide(KEYS | PLAYERS | {"Notes": [""] * 6}).replace("1530,-50,", "1,530,-50"),
        wide(KEYS | PLAYERS | {"Notes": [""] * 6}).replace("1220,", "1,220 down"),
        wide(KEYS | PLAYERS | {"Minutes": [9, 12, "", 8, 7, 11]}).replace("1530,-50,", "1,530,-50"),
        wide(KEYS | PLAYERS | {"Pat": [""] * 6}).replace("1220,", "1,220"),
        long(KEYS, PLAYERS).replace("Score", "Score,Notes").replace("1530", "10,530"),
    ],
)
def test_an_unquoted_thousand_is_refused(read, text):
    with pytest.raises(InputError, match=r'row \d+, column [DE]: "10?,\d{3}.*" may be one score'):
        read(text)


def test_a_small_score_before_a_large_one_is_two_scores(read):
    text = wide(KEYS | PLAYERS | {"Notes": ["", "", "", "", "close", ""]}).replace("410,-200", "1,530")
    assert scores_of(read(text))[1][1] == [1, 530, 905]


@pytest.mark.parametrize(
    "text",
    [
        wide({"Game": KEYS["Game"]} | PLAYERS),
        wide({"Date": ["1 May", "", "", "8 May", "", ""]} | PLAYERS),
        wide(PLAYERS).replace("-50\n", "-50\n\n"),
        wide(PLAYERS).replace("-50\n", "-50\n70,1545,665\nGame 2\n"),
        long({"Game": KEYS["Game"]}, PLAYERS),
        wide(KEYS | {"Round": range(1, 7)} | PLAYERS),
        long({"Match": KEYS["Game"], "Deal": range(1, 7)}, PLAYERS),
    ],
)
def test_rounds_without_numbers_or_numbered_through_are_counted(read, text):
    sheet = read(text)
    assert scores_of(sheet) == GAMES and "rounds" in sheet.notes[0]


def test_deals_that_were_not_played_keep_their_numbers(read):
    text = wide(KEYS | {"Round": range(1, 7)} | PLAYERS).replace("120,1530,-50", ",,")
    assert scores_of(read(text)) == [ROUNDS[:2], ROUNDS[3:]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (wide(KEYS | {"Round": [1, 2, 3, 5, 6, 7]} | PLAYERS), "round 1 of game 2 has no score"),
        (wide({"Day": "aabbbb"} | KEYS | {"Round": range(1, 7)} | PLAYERS), "round 1 of game 1 of b has no"),
        ("Game,Round,Mara,Ned\n1,1,-200,450\n2,2,35,900\n", "row 3: round 1 of game 2 has no scores"),
        (wide(PLAYERS).replace("630\n", "630\n\n"), "from row 2 ends early"),
        ("Mara,Ned\n10,200\n-50,35\n-40,235\n", "row 4: this may be a third round, or the totals"),
        (wide(KEYS | PLAYERS).replace("85", "60+25=95"), "does not add up"),
        (wide(KEYS | PLAYERS).replace("85", "2024-10-15"), 'score of "Oz"'),
        (wide(KEYS | PLAYERS).replace("85", "out"), 'score of "Oz"'),
        (wide(KEYS | PLAYERS).replace("85", "?"), 'round 2 of game 1 has no score for "Oz"'),
    ],
)
def test_rounds_and_cells_are_not_guessed(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_marks_beside_scores_say_who_was_down_and_out(read):
    [game] = read("Round,Mara,Ned,Oz\n1,-200 out,60 (down),450\n2,35 down,900,Out -150\n").games
    assert game.scores.tolist() == [[-200, 60, 450], [35, 900, -150]]
    assert (game.went_out, game.set_down) == ([1, 3], [1, 1])


def test_a_dash_is_nothing_scored(read):
    sheet = read("Round,Mara,Ned,Oz\n1,\u2014,60,450\n2,35,-,500\n3,-,-,-\n")
    assert scores_of(sheet) == [[[0, 60, 450], [35, 0, 500]]]
    assert scores_of(sheet.read_as("totals")) == [[[0, 60, 450], [35, 0, 50]]]


@pytest.mark.parametrize(
    ("cells", "stored", "cause"),
    [
        ("E2:E7", "#REF!", 'row 2, column E: it holds the error "#REF!"'),
        ("E2:E7", "", "row 2, column E: its formula has no stored value"),
        ("C7:E7", "#N/A", 'row 7, column C: it holds the error "#N/A"'),
        ("C8:E8", "#N/A", "row 8, column C"),
        ("A7:A7", "#N/A", "row 7, column A"),
        ("E1:E1", "#REF!", "row 1, column E"),
    ],
)
def test_a_cell_without_its_value_is_no_empty_cell(tmp_path, cells, stored, cause):
    top, left, bottom, right = (
        at for corner in cells.split(":") for at in xlsxwriter.utility.xl_cell_to_rowcol(corner)
    )
    with xlsxwriter.Workbook(tmp_path / "sheet.xlsx") as book:
        tab = book.add_worksheet("Club")
        for column, (heading, numbers) in enumerate((KEYS | PLAYERS).items()):
            tab.write_column(0, column, [heading, *numbers])
        for row in range(top, bottom + 1):
            for column in range(left, right + 1):
                tab.write_formula(row, column, "=Z1", None, stored)
    with pytest.raises(InputError, match=f'tab "Club", {cause}'):
        read_sheet(tmp_path / "sheet.xlsx")
