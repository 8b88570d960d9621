"""The pages on rules and scenarios agree with the code."""

import re
from pathlib import Path

from faceeater.simcore.game.calls import parse_call
from faceeater.simcore.game.rules import DEFAULT_RULINGS
from faceeater.simcore.game.rulings import RULINGS

DOCS = Path(__file__).parents[3] / "docs"


def read(page):
    return (DOCS / page).read_text("utf-8")


def test_every_switch_is_documented_with_its_default_first():
    rows = re.findall(r"(?m)^\| `\w+` \|.*", read("rulings.md"))
    assert [re.findall(r"`(\w+)`", row) for row in rows] == [
        [ruling.key, *(str(value).lower() for value in ruling.values)] for ruling in RULINGS
    ]


def test_the_example_calls_have_the_limits_shown():
    rows = re.findall(r"(?m)^\| `(.+)` \| (\d|any) \| (\d|any) \| (\d|any) \|$", read("scenarios.md"))
    assert rows
    for call, *limits in rows:
        shown = tuple(None if limit == "any" else int(limit) for limit in limits)
        assert parse_call(call).limits(4, DEFAULT_RULINGS) == shown, call
