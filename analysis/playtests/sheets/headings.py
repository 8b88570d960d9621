"""What a row of headings says about the columns below it."""

import re
from typing import NamedTuple

from faceeater.simcore.reading import fold, plain

EXAMPLE = 'such as "game, round, player, score" or "game, round, Ann, Bo, Cy"'

_SPELLINGS = {
    "game": "game gameno gamenumber gameid match",
    "date": "date day session evening",
    "round": "round roundno roundnumber hand handno deal rd rnd",
    "player": "player playername name who",
    "seat": "seat",
    "score": "score scores points pts roundscore roundpoints",
    "total": "total totals sum runningtotal runningscore totalscore cumulative cumulativescore",
    "set_down": "setdown down whosetdown wentdown laiddown",
    "went_out": "wentout out whowentout wentoutby",
    "minutes": "minutes mins duration length timemin timeminutes durationmin durationminutes",
    "round_minutes": "roundminutes minutesperround",
    "game_minutes": "gameminutes minutespergame totalminutes",
    "call": "call contract",
    "remark": "note notes comment comments remarks dealer caller winner place rank players table location "
    "time start end policy id no",
}
_FIELDS = {word: field for field, words in _SPELLINGS.items() for word in words.split()}
_ROUND = re.compile(
    r"(?:round|hand|deal|rnd|rd|r)?[ .#_]*(\d{1,3})(?:st|nd|rd|th|[.,]0*)?(?: round| hand)?:?"
)
_GAME = re.compile(r"(?:game)?[ .#_]*0*(\d+)(?:[.,]0*)?:?")
_UNIT = re.compile(r"\(.*\)$")


class Column(NamedTuple):
    """What a column holds, and for which player or round if the heading says."""

    heading: str
    field: str  # a key of _SPELLINGS, or "" if unknown
    player: str = ""
    round: int | None = None


def round_number(text: str) -> int | None:
    """2 for "2", "R2", "Round 2" or "2nd"."""
    return int(found[1]) if (found := _ROUND.fullmatch(plain(text))) else None


def game_label(text: str) -> str:
    """One spelling for "3", "03", "3.0" and "Game 3"."""
    return found[1] if (found := _GAME.fullmatch(plain(text))) else plain(text)


def layout_of(cells: list[str], below: list[str]) -> list[Column]:
    """The columns if `cells` are headings, or else none. `below` is the next row."""
    fields = [_field(cell) for cell in cells]
    if "seat" in fields and "player" not in fields:
        fields[fields.index("seat")] = "player"
    pairs = list(zip(cells, fields, strict=True))
    if "player" in fields and "round" in fields:  # a row for each player and round
        return [Column(*pair) for pair in pairs] if {"score", "total"} & set(fields) else []
    if "player" in fields:  # a column for each round
        columns = [_rounds_column(*pair) for pair in pairs]
        return columns if any(column.round for column in columns) else []
    if "round" not in fields and _names_above_rounds(cells, below):
        fields[0] = "round"
    if "round" not in fields:
        return []
    columns = list(map(_players_column, cells, fields))
    return columns if sum(column.field in ("score", "total") for column in columns) > 1 else []


def _rounds_column(heading: str, field: str) -> Column:
    if number := round_number(heading):
        return Column(heading, "score", round=number)
    if field in ("set_down", "went_out"):  # which of the rounds would it speak of?
        return Column(heading, "")
    return Column(heading, "remark" if field in ("score", "total") else field)


def _field(heading: str) -> str:
    return _FIELDS.get(fold(heading)) or _FIELDS.get(fold(_UNIT.sub("", heading)), "")


def _names_above_rounds(cells: list[str], below: list[str]) -> bool:
    """Headings whose first cell is empty, or names the game."""
    opens = not cells[0] or (plain(cells[0]).startswith("game") and not _field(cells[0]))
    are_names = all(re.search(r"[^\W\d]", cell) for cell in cells[1:] if cell)
    return opens and are_names and round_number(below[0] if below else "") == 1


def _players_column(heading: str, field: str) -> Column:
    """Any unknown heading is a player. "Ann total" and "Ann down" are more about Ann."""
    if field or not heading:
        return Column(heading, "remark" if field in ("score", "total") else field)
    words = [word.strip("():") for word in heading.replace("_", " ").split()]
    for start in range(1, len(words)):
        if (field := _field("".join(words[start:]))) in ("score", "total", "set_down", "went_out"):
            return Column(heading, field, re.sub("['\u2019]s$", "", " ".join(words[:start])))
    return Column(heading, "score", " ".join(words))
