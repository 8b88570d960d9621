"""What a row of headings says about the columns below it."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from faceeater.analysis.playtests.sheets.scores import is_nothing, score_in
from faceeater.simcore.reading.tables.cells import Row
from faceeater.simcore.reading.values import read_text
from faceeater.simcore.reading.words import fold, match, plain, refuse, show

SCORES = ("score", "total")
KEYS = ("game", "date", "round", "player")
UNUSED = ("", "remark", "figure", "seat", "ignore")

# What the user may say that a column holds, and the field that this makes it.
ROLES = {"player": "own_scores", "ignore": "ignore", "names": "player"} | {
    field: field for field in ("game", "date", "round", "score", "total", "set_down", "went_out", "minutes")
}
Roles = Mapping[str, str]  # by the heading in `plain` form

_SPELLINGS = {
    "game": "game match partie partida partita spiel",
    "date": "date day session evening datum fecha",
    "round": "round hand deal rd rnd runde manche ronde",
    "player": "player playername name who spieler joueur jugador",
    "seat": "seat playerid playerno playernumber",
    "score": "score scores points pts roundscore roundpoints punkte puntos",
    "total": "total totals sum runningtotal runningscore totalscore cumulative cumulativescore",
    "set_down": "setdown down whosetdown wentdown laiddown",
    "went_out": "wentout out whowentout wentoutby",
    "minutes": "minutes mins duration length timemin timeminutes durationmin durationminutes",
    "round_minutes": "roundminutes minutesperround",
    "game_minutes": "gameminutes minutespergame totalminutes",
    "call": "call contract",
    "remark": "note notes comment comments remarks dealer caller winner place rank players policy",
    "figure": "table location time start end id no",  # unlike a remark, it may well be a large number
}
_FIELDS = {word: field for field, words in _SPELLINGS.items() for word in words.split()}
_FIELDS |= {
    word + suffix: field
    for word, field in _FIELDS.items()
    for suffix in ("id", "no", "nr", "num", "number")
    if field in ("game", "date", "round")
}
# A heading with one of these among its words is a figure too, such as "Cards left" or "Ann's bonus".
_TALLY = re.compile(
    r"\b(time|seconds|turns|laps|(re)?shuffles?|cards|jokers|faceeaters|melds|bonus(es)?|penalt(y|ies)|stakes?"
    r"|pot|average|avg|spread|margin|difference|diff|highest|lowest)\b"
)
_ROUND = re.compile(
    r"(?:round|hand|deal|rnd|rd|r)?[ .#_]*(\d{1,5})(?:st|nd|rd|th|[.,]0*)?(?: round| hand)?:?"
)
_GAME = re.compile(r"(?:game)?[ .#_]*0*(\d+)(?:[.,]0*)?:?")
_UNIT = re.compile(r"\(.*\)$")
_EXPONENT = re.compile(r"\d(\.\d+)?e\+?\d+")


class Column(NamedTuple):
    """What a column holds, and for which player or round if the heading says."""

    heading: str
    field: str  # a key of _SPELLINGS, "ignore", or "" if unknown
    player: str = ""
    round: int | None = None


Layout = dict[int, Column]


def read_roles(given: Mapping[str, str] | Iterable[str] | str | None) -> dict[str, str]:
    """The roles that the user gives to headings, as a mapping or as texts such as "Dealer=player"."""
    if isinstance(given, Mapping):
        given = [f"{heading}={role}" for heading, role in given.items()]
    roles = {}
    for text in given if isinstance(given, list | tuple) else filter(None, [given]):
        heading, _, role = read_text(text, "--column").rpartition("=")
        if not plain(heading):
            refuse("--column", f'expected a heading and its role, such as "Dealer=player", got {show(text)}.')
        roles[plain(heading)] = match(role, ROLES, "role", "--column")
    return roles


def option_for(heading: str, role: str) -> str:
    """The option that gives a column this role, for a message."""
    return f"--column {show(f'{heading}={role}')}"


def round_number(text: str) -> int | None:
    """2 for "2", "R2", "Round 2" or "2nd"."""
    return int(found[1]) if (found := _ROUND.fullmatch(_without_exponent(text))) else None


def game_label(text: str) -> str:
    """One spelling for "3", "03", "3.0" and "Game 3"."""
    return found[1] if (found := _GAME.fullmatch(_without_exponent(text))) else plain(text)


def layout_of(row: Row, below: Row, roles: Roles, *, needs_rounds: bool) -> Layout:
    """The columns if `row` holds headings, or else none."""
    fields = _fields_of(row, roles)
    found = set(fields.values())
    if "player" in found and "round" not in found:  # a column for each round
        layout = {at: _rounds_column(row.text(at), field) for at, field in fields.items()}
        if any(column.round for column in layout.values()):
            return layout
    if "player" in found:  # a row for each player and round
        is_whole = found & set(SCORES) and ("round" in found or not needs_rounds)
        return {at: Column(row.text(at), _of_no_player(f)) for at, f in fields.items()} if is_whole else {}
    if "round" not in found and (corner := _corner_above_rounds(row, below, fields)):
        fields[corner] = "round"
    if "round" not in fields.values() and (needs_rounds or not _names_above_scores(row, below)):
        return {}
    layout = {at: _players_column(row.text(at), field) for at, field in sorted(fields.items())}
    return layout if sum(column.field in SCORES for column in layout.values()) > 1 else {}


def added_column(heading: str, roles: Roles) -> Column:
    """A column that has no heading is a remark, unless the user says what it holds."""
    return _players_column(heading, _field(heading, roles) or "remark")


def _fields_of(row: Row, roles: Roles) -> dict[int, str]:
    """Seats stand in for missing names. Beside a game and its "Round", a deal's number is only a figure."""
    fields = {at: _field(row.text(at), roles) for at in row.cells}
    if "player" not in fields.values() and (seats := [at for at in fields if fields[at] == "seat"]):
        fields[seats[0]] = "player"
    deals = [at for at in fields if fields[at] == "round" and fold(row.text(at)) != "round"]
    if "game" in fields.values() and list(fields.values()).count("round") > len(deals):
        fields |= dict.fromkeys(deals, "figure")
    return fields


def _field(heading: str, roles: Roles) -> str:
    if roles and (role := roles.get(plain(heading))):
        return ROLES[role]
    return _FIELDS.get(fold(heading)) or _FIELDS.get(fold(_UNIT.sub("", heading)), "")


def _without_exponent(text: str) -> str:
    text = plain(text)
    return str(score_in(text)) if _EXPONENT.fullmatch(text) else text


def _of_no_player(field: str) -> str:
    return "" if field == "own_scores" else field


def _rounds_column(heading: str, field: str) -> Column:
    if not field and (number := round_number(heading)) and number < 1000:  # not a year
        return Column(heading, "score", round=number)
    if field in ("set_down", "went_out"):  # which of the rounds would it speak of?
        return Column(heading, "")
    return Column(heading, "figure" if field in SCORES else _of_no_player(field))


def _corner_above_rounds(row: Row, below: Row, fields: dict[int, str]) -> int | None:
    """The column of rounds, under headings whose first cell is empty or names the game."""
    corner = min([*row.cells, *below.cells])
    opens = corner not in fields or (plain(row.text(corner)).startswith("game") and not fields[corner])
    are_names = all(re.search(r"[^\W\d]", row.text(at)) for at in row.cells if at != corner)
    return corner if opens and are_names and round_number(below.text(corner)) == 1 else None


def _names_above_scores(row: Row, below: Row) -> bool:
    are_names = not any(
        score_in(cell.text) is not None or is_nothing(cell.text) or cell.fault for cell in row.cells.values()
    )
    return are_names and sum(score_in(below.text(at)) is not None for at in row.cells) > 1


def _players_column(heading: str, field: str) -> Column:
    """Any unknown heading may be a player. "Ann total" and "Ann down" are more about Ann."""
    if field == "own_scores":
        return Column(heading, "score", heading)
    if field:
        return Column(heading, "figure" if field in SCORES else field)
    words = [word.strip("():") for word in heading.replace("_", " ").split()]
    if _TALLY.search(plain(" ".join(words))):
        return Column(heading, "figure")
    for start in range(max(1, len(words) - 4), len(words)):
        if (field := _field("".join(words[start:]), {})) in (*SCORES, "set_down", "went_out"):
            return Column(heading, field, re.sub("['\u2019]s$", "", " ".join(words[:start])))
    return Column(heading, "score", " ".join(words))
