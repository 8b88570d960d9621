"""The pages on rules and scenarios agree with the code. Run this file to rewrite the card table."""

import re
from pathlib import Path

from faceeater.simcore.game.calls import parse_call
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.game.rules import DEFAULT_RULINGS
from faceeater.simcore.game.rulings import RULINGS

DOCS = Path(__file__).parents[3] / "docs"
HEADING = "| Card | Copies | Effect | Numbers |\n"


def read(page):
    return (DOCS / page).read_text("utf-8")


def rules_page():
    rows = (
        f"| {card.name} | {card.copies} | {card.text} | {', '.join(f'`{key}`' for key in card.numbers)} |\n"
        for card in PRINTED_CARDS
    )
    return read("rules.md").partition(HEADING)[0] + HEADING + "|---|---|---|---|\n" + "".join(rows)


def test_the_card_table_is_up_to_date():
    assert read("rules.md") == rules_page(), f"Run: python {__file__}"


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


if __name__ == "__main__":
    (DOCS / "rules.md").write_text(rules_page(), "utf-8")
