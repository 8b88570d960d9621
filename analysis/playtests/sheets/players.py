"""Whose numbers are scores? A heading says one thing, and the numbers must agree, or the user is asked."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from statistics import fmean, median

from faceeater.analysis.playtests.sheets.headings import option_for
from faceeater.simcore.game import limits
from faceeater.simcore.reading.words import refuse, show

SMALL = 100  # about one simulated score in fifteen is from 0 to this
_CROWD = 3 * limits.MAX_PLAYERS  # so many scores in one round are refused anyway, and are slow to compare

Numbers = dict[tuple[int, int], int]  # by game and round


@dataclass(eq=False)
class Series:
    """The numbers under one heading or name, through the whole file."""

    name: str
    place: str
    field: str  # what the heading says: "score" for a player's own
    is_settled: bool  # by the user, or by a column of names
    numbers: Numbers


def are_in_fives(numbers: Collection[int]) -> bool:
    """Under the printed rules, every score is a multiple of five."""
    return sum(number % 5 == 0 for number in numbers) >= 0.9 * len(numbers)


def check_players(sheet: Collection[Series], notes: list[str]) -> None:
    """Refuse a player whose numbers are unlike scores, and anything else whose numbers are like them."""
    seated = defaultdict(list)
    for player in (series for series in sheet if series.field == "score"):
        for at in player.numbers:
            seated[at].append(player)
    if any(len(players) > _CROWD for players in seated.values()):
        return
    rounds_in = Counter(game for game, _ in seated)
    doubts = []
    for series in (series for series in sheet if not series.is_settled):
        beside: dict[Series, Numbers] = defaultdict(dict)
        for at in series.numbers:
            for other in (other for other in seated.get(at, ()) if other is not series):
                beside[other][at] = other.numbers[at]
        own, others = series.numbers, list(beside.values())
        fills_its_games = len(own) > sum(rounds_in[game] for game in {game for game, _ in own}) / 2
        if series.field == "score":
            if why := _unlike_scores(own, others):
                doubts.append((series, f"may not be a player: {why}"))
        elif fills_its_games and not _fits_heading(own, series.field) and not _summarises(own, others):
            doubts.append((series, "may be a player: its numbers look like scores"))
        elif series.field in ("remark", "figure"):
            notes.append(f"The numbers of {show(series.name)} are not used.")
    if doubts:
        refuse(doubts[0][0].place, " ".join(_question(*doubt) for doubt in doubts[:_CROWD]))


def _question(series: Series, doubt: str) -> str:
    roles = ["player", series.field if series.field in ("game", "date", "round", "minutes") else "ignore"]
    if series.field == "score" and next(iter(series.numbers.values())) == 1:
        roles += ["game", "round"]
    return f"{show(series.name)} {doubt}. Say {' or '.join(option_for(series.name, r) for r in roles)}."


def _unlike_scores(own: Numbers, others: list[Numbers]) -> str | None:
    """Why these do not behave as the other players' numbers do in the same rounds.

    Real scores can be small or alike for a few rounds, so multiples of five are given longer.
    """
    numbers = own.values()
    uneven = [number for number in numbers if number % 5]
    if not others or (len(others) == 1 and len(own) < 5):
        return None
    usual = max(median(map(abs, other.values())) for other in others)
    if len(own) >= (2 if uneven else 5):
        if 0 <= min(numbers) <= max(numbers) < SMALL and usual >= 5 * max(numbers) + SMALL / 2:
            return "its numbers are far smaller than the others'"
        if usual >= 10 and _is_counter(own) and sum(map(_is_counter, others)) < len(others) / 2:
            return "its numbers stand still or count up through each game"
    scored = sum(number != 0 for number in numbers)
    is_uneven = len(uneven) > scored / 2 and (len(uneven) > 2 or 0 < max(uneven) < 10)
    if is_uneven and sum(are_in_fives(other.values()) for other in others) >= max(2, len(others) / 2):
        return "the others' numbers are multiples of five, and its own are not"
    if scored >= (3 if len(others) > 2 else 5) and own not in others and _follows(own, others):
        return "its numbers are worked out from the others'"
    return None


def _fits_heading(own: Numbers, field: str) -> bool:
    """Whether these could be what a heading such as "Dealer" or "Time" promises."""
    numbers = own.values()
    if min(numbers) < 0:
        return False
    if field in ("", "remark", "call", "set_down", "went_out"):
        return max(numbers) <= limits.MAX_PLAYERS  # a seat, a place or a count of players
    is_clock = all(0 <= step < SMALL for step in _steps(own).values())
    return median(numbers) < SMALL or is_clock or not are_in_fives(numbers)


def _summarises(own: Numbers, others: list[Numbers]) -> bool:
    """Whether these are totals, averages or the like, allowing for slips of arithmetic."""
    fits = sum(
        number in (*row, sum(row), max(row) - min(row), median(row)) or abs(number - fmean(row)) < 1
        for number, row in _rows(own, others)
        if row
    )
    return fits > 0.7 * len(own) or _follows(own, others)


def _follows(own: Numbers, others: list[Numbers]) -> bool:
    """Whether these are always the sum of the others, or one of them, or one player's running total."""
    rows = _rows(own, others)
    is_sum = all(number == sum(row) for number, row in rows)
    is_copy = all(number in row for number, row in rows)
    return is_sum or is_copy or own | _steps(own) in others


def _is_counter(own: Numbers) -> bool:
    steps = _steps(own).values()
    return len(steps) > 1 and set(steps) <= {0, 1} and min(own.values()) > 0


def _rows(own: Numbers, others: list[Numbers]) -> list[tuple[int, list[int]]]:
    return [(number, [other[at] for other in others if at in other]) for at, number in own.items()]


def _steps(own: Numbers) -> Numbers:
    """The change in each round from the one before it."""
    return {(game, at): n - own[game, at - 1] for (game, at), n in own.items() if (game, at - 1) in own}
