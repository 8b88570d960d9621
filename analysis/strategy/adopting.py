"""What `tune` and `train` both say of the policy that they found: how it differs, and whether to use it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.steps import Doubt, again, command_for, next_steps, unsettled
from faceeater.analysis.results.result import Played
from faceeater.analysis.strategy.training.habits import Habit
from faceeater.reports.document import Block, Document, Finding, Offer, Section, Step
from faceeater.reports.tables import Table
from faceeater.simcore.stats.estimates import Estimate

MOST_TOLD = 8


def habit_blocks(played: Played, habits: Sequence[Habit] | None, start: str) -> Iterator[Block]:
    """None is for a result that was stored without them."""
    if habits:
        rows = [[played.scenario.title_of(each.card), each.text] for each in habits]
        note = "From watching a table of each. Any new and edited cards come first."
        yield Table(
            "habits", "Card by card", ["Card", "What it does now"], rows[:MOST_TOLD], note, folded=False
        )
        yield Table("more-habits", "Smaller differences", ["Card", "What it does now"], rows[MOST_TOLD:])
    elif habits is not None:
        yield f"Card by card, no large difference from {start} shows."


class Outcome(NamedTuple):
    """What looking for a better policy than `start` came to. A gain under `margin` does not matter."""

    start: str
    finding: Finding
    gain: Estimate | None
    margin: float
    confirmed: int  # games
    games: int  # that it looked with
    usual_games: int


def with_advice(document: Document, played: Played, found: Offer, outcome: Outcome) -> Document:
    """Offer a policy whose gain is sure. Otherwise say to keep the old one, and how to look again."""
    start, finding, gain, margin, confirmed, games, usual = outcome
    play = Step("To see how the game plays with it:", command_for(played, "simulate", policy=found.name))
    offer = replace(found, steps=[play])
    document = replace(document, opening=[layout.answer(finding)], leading=0)
    if gain and gain.low > 0:
        return replace(document, sections=[next_steps(offer), *document.sections])
    steps = [
        Step(f"Keep {start}: nothing here is shown to beat it. To play it:", command_for(played, "simulate"))
    ]
    if games < usual:
        doubt: Step | None = Step(
            f"Not settled: a short run may miss a better player. Raise --games from {games:,} to {usual:,}:",
            again(played, games=usual, confirm=None, generations=None, population=None),
        )
    else:
        doubts = (
            [Doubt.of_change(f"whether it beats {start}", gain, margin)]
            if gain and gain.high >= margin
            else []
        )
        doubt = unsettled(played, doubts, confirmed, "confirm")
        steps.append(Step("To look four times as long:", again(played, games=4 * games, confirm=None)))
    file = Section(
        "Policy file", f"The new policy, which is not shown to beat {start}", [offer], appendix=True
    )
    first, *others, method = document.sections
    further = [replace(each, detail=True) for each in others]
    return replace(document, unsettled=doubt, sections=[next_steps(*steps), first, *further, file, method])
