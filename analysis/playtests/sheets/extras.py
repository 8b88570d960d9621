"""A sheet's optional columns: who set down, who went out, and how long it took."""

import re
from collections.abc import Sequence

from faceeater.analysis.playtests.sheets.lines import Entry
from faceeater.analysis.playtests.sheets.scores import is_nothing
from faceeater.simcore.reading.values import read_float
from faceeater.simcore.reading.words import plain, refuse, show

MAX_MINUTES = 10_000

_YES = {"yes", "y", "true", "1", "1.0", "x", "\u2713", "\u2714", "\u2714\ufe0f", "down", "out"}
_NO = {"no", "n", "false", "0", "0.0", "-", "nobody", "no one", "no-one", "none"}
_ALL = {"all", "everyone", "everybody"}

Rounds = Sequence[Sequence[Entry]]


def set_down_in(rounds: Rounds, players: list[str]) -> list[int] | None:
    """How many set down in each round. A blank is a no, unless the whole game is blank."""
    cells = _cells(rounds, "set_down")
    return [_count(said, players) for said in cells] if any(cells) else None


def went_out_in(rounds: Rounds, players: list[str]) -> list[int] | None:
    """Who went out in each round, from 1; 0 for nobody."""
    cells, seats = _cells(rounds, "went_out"), []
    for said in cells:
        if len(names := _named(said, players)) > 1:
            refuse(
                said[0].place, "more than one player went out in this round. Mark only the one who ended it."
            )
        seats.append(players.index(names.pop()) + 1 if names else 0)
    return seats if any(cells) else None


def minutes_of(rounds: Rounds, sums: Sequence[Entry], notes: list[str]) -> float | None:
    """The game's length: given once for the game, or for each of its rounds."""
    given = [list(filter(_is_time, said)) for said in rounds]
    timed = [said for said in given if said]
    if not timed:
        totals = list(filter(_is_time, sums))
        return _minutes(totals[0]) if totals else None
    for said in timed:
        if len(set(map(_minutes, said))) > 1:
            refuse(said[0].place, "its round has different minutes in different rows. Give them once.")
    kind, minutes = timed[0][0].field, [_minutes(said[0]) for said in timed]
    if kind != "round_minutes" and len(set(minutes)) == 1 and len(timed) in (1, len(rounds)):
        if kind == "minutes" and len(rounds) > 1:
            notes.append(
                "Minutes given once in a game, or alike in all its rounds, are taken as the whole game's. "
                'If they are a round\'s, head the column "round minutes".'
            )
        return minutes[0]
    if kind == "game_minutes":
        refuse(timed[0][0].place, "its game has different minutes in different rows. Give them once.")
    if len(timed) < len(rounds):
        notes.append("A game in which only some rounds were timed is left out of the minutes.")
        return None
    return sum(minutes)


def _cells(rounds: Rounds, field: str) -> list[list[Entry]]:
    return [[entry for entry in said if entry.field == field] for said in rounds]


def _count(said: list[Entry], players: list[str]) -> int:
    if len(said) == 1 and not said[0].player and (text := said[0].text).isdecimal() and text not in players:
        return int(read_float(text, f"{said[0].place}, set down", 0, len(players)))
    return len(_named(said, players))


def _named(said: list[Entry], players: list[str]) -> set[str]:
    """The players that some cells mark with a yes, or name."""
    names = set()
    for entry in said:
        text, own = plain(entry.text), plain(entry.player)
        listed = re.split(r" ?[,;/&+|] ?(?:and )?| and ", text)
        if own in players and text in _YES:
            names.add(own)
        elif text in _NO:
            continue
        elif text in _ALL:
            names.update(players)
        elif found := next((some for some in ([text], listed, text.split()) if {*some} <= {*players}), None):
            names.update(found)
        else:
            wanted = "yes or no" if own else f'"nobody" or names from {", ".join(map(show, players))}'
            refuse(
                f"{entry.place}, {entry.field.replace('_', ' ')}",
                f"expected {wanted}, got {show(entry.text)}.",
            )
    return names


def _is_time(entry: Entry) -> bool:
    return entry.field.endswith("minutes") and not is_nothing(entry.text)


def _minutes(entry: Entry) -> float:
    text = re.sub(r" ?(minutes|mins?|m|')\.?$", "", plain(entry.text))
    if ":" in text:
        refuse(entry.place, f"{show(entry.text)} could be hours or minutes. Write the minutes as a number.")
    return read_float(re.sub(r",(?=\d\d?$)", ".", text), f"{entry.place}, minutes", 0, MAX_MINUTES)
