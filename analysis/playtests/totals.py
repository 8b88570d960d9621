"""Are a sheet's numbers each round's own scores, or running totals?"""

import math

import numpy as np

from faceeater.analysis.playtests.records import PoolWork
from faceeater.analysis.playtests.sheets.games import READINGS, ROUNDS, TOTALS, Sheet
from faceeater.simcore.measures.games import Array
from faceeater.simcore.reading.words import match, refuse
from faceeater.simcore.scenario.scenario import Scenario

PILOT_GAMES = 1_000
ODDS = 100  # in favour of running totals, at which the user is asked

_CHOICE = "Say --scores totals if they are running totals, or --scores rounds if each is one round's own."


def with_round_scores(sheet: Sheet, said: str | None, scenario: Scenario, where: str) -> tuple[Sheet, str]:
    """The sheet with each round's own score, and a sentence on how its numbers were taken."""
    words = {ROUNDS: "each round's own scores", TOTALS: "running totals"}
    if said is not None:
        reading = match(said, READINGS, "value", "--scores", {"round": ROUNDS, "running": TOTALS})
        taken = f"read as {words[reading]}, as asked"
    elif sheet.reading:
        reading, taken = sheet.reading, f"read as {words[sheet.reading]}, as the sheet shows"
    elif _look_like_totals(sheet, scenario):
        refuse(where, f"its numbers look more like running totals than round scores. {_CHOICE}")
    else:
        reading, taken = ROUNDS, f"taken as {words[ROUNDS]}. For running totals: --scores totals"
    return sheet.read_as(reading), f"The numbers are {taken}."


def _look_like_totals(sheet: Sheet, scenario: Scenario) -> bool:
    """Either nobody's number ever falls, or the steps between them look far more like scores than they do."""
    written = np.concatenate([game.scores[1:].ravel() for game in sheet.games])
    steps = np.concatenate([game.from_totals().scores[1:].ravel() for game in sheet.games])
    if len(steps) >= math.log2(ODDS) and (steps >= 0).all():
        return True
    pool = PoolWork(scenario)(0, range(PILOT_GAMES))
    usual = pool.scores[pool.scored > 0, 0].ravel()
    return bool(
        len(steps) and len(usual) and _likelihood(steps, usual) - _likelihood(written, usual) > math.log(ODDS)
    )


def _likelihood(scores: Array, usual: Array) -> float:
    """In logs, under a Laplace distribution fitted to `usual`. Its heavy tails forgive a wild table."""
    centre = np.median(usual)
    return float(-np.abs(scores - centre).sum() / max(np.abs(usual - centre).mean(), 1))
