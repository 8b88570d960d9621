"""What `tune` and `train` both say of the policy that they found: how it differs, and whether to use it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from faceeater.analysis.findings.steps import Doubt, command_for, next_steps, unsettled
from faceeater.analysis.results.result import Played
from faceeater.analysis.strategy.training.habits import Habit
from faceeater.reports.document import Block, Document, Offer, Section, Step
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


def with_advice(
    document: Document,
    played: Played,
    found: Offer,
    start: str,
    gain: Estimate | None,
    margin: float,
    games: int,
) -> Document:
    """Offer a policy whose `gain`, from so many `games`, is sure. Otherwise say to keep the old one."""
    play = Step("To see how the game plays with it:", command_for(played, "simulate", policy=found.name))
    offer = replace(found, steps=[play])
    if gain and gain.low > 0:
        return replace(document, sections=[next_steps(offer), *document.sections])
    keep = Step(
        f"Keep {start}: nothing here is shown to beat it. To play it:", command_for(played, "simulate")
    )
    file = Section("Policy file", "The policy that was found, all the same", [offer], appendix=True)
    is_open = gain and gain.high >= 0 and gain.size().high >= margin
    doubts = [Doubt.of_change(f"whether it beats {start}", gain, margin)] if gain and is_open else []
    *others, method = document.sections
    return replace(
        document,
        unsettled=unsettled(played, doubts, games, "confirm"),
        sections=[
            next_steps(keep),
            others[0],
            *(replace(each, detail=True) for each in others[1:]),
            file,
            method,
        ],
    )
