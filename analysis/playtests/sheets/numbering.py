"""Rounds that a sheet does not number from 1 in each game."""

from collections import Counter, defaultdict
from itertools import pairwise

from faceeater.analysis.playtests.sheets.entries import Entries, Sum, Walk
from faceeater.analysis.playtests.sheets.scores import score_in
from faceeater.simcore.game.rules import Rules
from faceeater.simcore.reading.words import plain, refuse

_ADD_ROUNDS = "Add a column that numbers the rounds."


def number_from_one(walk: Walk, notes: list[str]) -> None:
    """Deals may be numbered through the games, if every game takes up where the one before it stopped."""
    if all(max(numbers) <= Rules().rounds_per_game for numbers in walk.round_numbers.values()):
        return  # more likely one game, whose number was mistyped
    pairs = list(pairwise(walk.round_numbers.items()))
    for (before, earlier), (label, numbers) in pairs:
        starts_afresh = min(numbers) == 1 and (label.tab, label.date) != (before.tab, before.date)
        is_same_game = (label.tab, label.game) == (before.tab, before.game)  # played past midnight
        if not starts_afresh and (is_same_game or min(numbers) != max(earlier) + 1):
            return
    for _, (label, numbers) in pairs:
        if (skipped := min(numbers) - 1) and (game := walk.games.get(label)):
            game.rounds = {number - skipped: entries for number, entries in game.rounds.items()}
            game.sums = [each._replace(after_round=each.after_round - skipped) for each in game.sums]
            notes.append("The rounds are numbered through the games. Each game's are counted from its first.")


def check_counted(games: list[Entries], notes: list[str]) -> None:
    """Where rounds have no numbers, rows were taken in order. That must leave no doubt."""
    notes.append("No column numbers the rounds, so each game's rows are taken as its rounds, in order.")
    longest: dict[str, int] = defaultdict(int)  # in each tab
    for game in games:
        if len(game.rounds) > 2 and _ends_in_totals(game):
            last = game.rounds.pop(len(game.rounds))
            if len(game.rounds) == 2:
                refuse(last[0].place, f"this may be a third round, or the totals of two. {_ADD_ROUNDS}")
            game.sums += [Sum(entry, len(game.rounds), True) for entry in last]
        longest[game.label.tab] = max(longest[game.label.tab], len(game.rounds))
    for game, following in pairwise(games):
        if not game.label.game and len(game.rounds) < len(following.rounds) and game.label == following.label:
            refuse("", f"{game.name} ends early, or has an empty row or a title in it. {_ADD_ROUNDS}")
    if 1 in longest.values():
        refuse("", "each game has one row, which may hold its final scores. It needs a round in each row.")


def _ends_in_totals(game: Entries) -> bool:
    """Whether each number in the last row is the sum of that player's above it."""
    *earlier, last = (
        {plain(e.player): n for e in entries if e.field == "score" and (n := score_in(e.text)) is not None}
        for entries in game.rounds.values()
    )
    sums: Counter[str] = Counter()
    for scores in earlier:
        sums.update(scores)
    return len(last) > 1 and all(score == sums[player] for player, score in last.items())
