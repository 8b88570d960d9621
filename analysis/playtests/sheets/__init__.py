"""Score sheets as people keep them: from a file's cells, through its headings and entries, to games."""

from faceeater.analysis.playtests.sheets.games import READINGS, ROUNDS, TOTALS, Game, Sheet, read_sheet
from faceeater.analysis.playtests.sheets.headings import read_roles

__all__ = ["READINGS", "ROUNDS", "TOTALS", "Game", "Sheet", "read_roles", "read_sheet"]
