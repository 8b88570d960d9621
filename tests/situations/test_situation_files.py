"""Every situation file here states its own outcome, worked out from the rules and not by the engine."""

from pathlib import Path

import pytest

import faceeater as fe
from faceeater.analysis.replay.story import as_text, tell
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.judge.driver import run_situation
from faceeater.simcore.judge.reader import load_cases
from faceeater.simcore.reading.toml_files import read_toml

FOLDER = Path(__file__).parent
FILES = {path.relative_to(FOLDER).as_posix(): load_cases(path) for path in sorted(FOLDER.rglob("*.toml"))}
CASES = {f"{name}:{case.number or 1}": case for name, cases in FILES.items() for case in cases}


@pytest.mark.parametrize("name", CASES)
def test_outcome(name):
    case = CASES[name]
    verdict = run_situation(case.situation)
    story = as_text(tell(verdict.events, case.situation.scenario.cards, start=case.situation.hands))
    assert case.expectation.misses(verdict) == [], f"{case.title}\n{story}\n{verdict.reason}"
    assert verdict.legal or verdict.reason


def test_every_power_card_is_played_legally_somewhere():
    legal = [case for case in CASES.values() if "illegal_step" not in case.expectation.values]
    played = {card for case in legal for step in case.situation.steps for card in (step.card, *step.together)}
    assert {card.name for card in PRINTED_CARDS if card.is_power} <= played


# A situation lists who acts, so the order of priority cannot show in one: see test_whole_games.py.
@pytest.mark.parametrize("ruling", [r for r in RULINGS if r.key != "priority"], ids=lambda r: r.key)
def test_each_value_of_a_ruling_decides_some_case(ruling):
    """For any two values, a case that passes under its own value fails under the other."""
    cases = read_toml(FOLDER / "switches.toml")["case"]
    told_apart = {
        frozenset((case["rulings"][ruling.key], value))
        for case in cases
        if ruling.key in case["rulings"]
        for value in ruling.values
        if fe.judge(case, set={f"rulings.{ruling.key}": value}).misses
    }
    assert all(len(pair) == 2 for pair in told_apart)
    assert len(told_apart) == len(ruling.values) * (len(ruling.values) - 1) // 2
