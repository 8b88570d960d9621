"""The referee follows the long exchanges of the situations, as the judge tells them, to the same scores."""

from pathlib import Path

import pytest

from faceeater.simcore.judge.driver import run_situation
from faceeater.simcore.judge.reader import load_cases
from referee.drawing import take_from_stock
from referee.exchanges.exchange import window
from referee.log import Log
from referee.melding.calls import read_call
from referee.settings import Settings
from referee.table import Seat, Table, Turn

CASES = load_cases(Path(__file__).parents[1] / "situations" / "language" / "long_exchanges.toml")
LEGAL = [case for case in CASES if "illegal_step" not in case.expectation.values]


@pytest.mark.parametrize("case", LEGAL, ids=lambda case: case.title)
def test_a_long_exchange(case):
    situation = case.situation
    settings, log = Settings(situation.scenario.to_dict()), Log(run_situation(situation).events)
    seats = [
        Seat(number, future=[(card, 1) for card in kept]) for number, kept in enumerate(situation.future, 1)
    ]
    call = read_call(settings.calls[0], settings.players, settings.rulings)
    table = Table(settings, log, situation.round, call, seats)
    table.turn = Turn(1, drawn=True)
    for seat, hand in enumerate(situation.hands, 1):
        take_from_stock(table, seat, hand)
    window(table, "turn")
    assert log.at("nothing", "turn")
    assert [seat.total for seat in table.seats.values()] == case.expectation.values["scores"]
