"""From findings to a decision: the overall answer, and the best edit for each main fault."""

from collections.abc import Sequence
from itertools import chain, product

from faceeater.analysis.compare import SideEffect
from faceeater.analysis.findings.words import listed, opening
from faceeater.analysis.measures import MEASURES
from faceeater.analysis.study.headlines import Across, Fault
from faceeater.analysis.study.summary import Answer
from faceeater.analysis.study.topics import topics
from faceeater.simcore.scenario import Scenario

MOST_CARDS = 2  # of those that are too strong; taming them changes what the others are worth
MOST_FAULTS = 5


def main_faults(found: Sequence[Across]) -> list[Fault]:
    """The faults to look for an edit for, the gravest first."""
    return list(chain.from_iterable(each.faults[:MOST_CARDS] for each in found))[:MOST_FAULTS]


def new_faults(effects: Sequence[SideEffect], scenario: Scenario) -> list[str]:
    """The side effects of an edit that the study would itself call faults, in words."""
    return [
        f"{MEASURES[topic.key].label}: {MEASURES[topic.key].text(effect.after)}. {topic.rule()}"
        for effect, topic in product(effects, topics(scenario))
        if effect.measure == topic.key and topic.is_fault
        if topic.outside(effect.after) and not topic.outside(effect.before)
    ]


def overall_answer(found: Sequence[Across], tables: Sequence[str]) -> Answer:
    """Is the game balanced?"""
    faults = [fault for each in found for fault in each.faults]
    everywhere = [fault.problem for fault in faults if len(fault.tables) == len(tables)]
    partly = [fault for fault in faults if len(fault.tables) < len(tables)]
    somewhere = [
        f"{fault.problem}, among {listed(fault.tables)} players"
        + " (not yet known of the rest)" * (not fault.depends)
        for fault in partly
    ]
    tested = [each for each in found if each.sound is not None]
    undecided = [each for each in tested if not (each.sound or each.faults)]
    whoever = ", whoever is playing" if len(tables) > 1 else f" among {tables[0]} players"
    if everywhere:
        title = f"Not yet. {_faults(len(everywhere), 'holds', 'hold')}{whoever}"
    elif partly:
        lead = (
            "That depends on who is playing" if all(fault.depends for fault in partly) else "Not for everyone"
        )
        title = f"{lead}. {_faults(len(partly), 'shows', 'show')} at some tables"
    elif not any(each.sound for each in tested):
        title = "Too few games to say"
    elif undecided:
        title = f"No fault is shown, but {len(undecided)} of {len(tested)} tests are undecided"
    else:
        title = f"Yes, by all {len(tested)} tests made here{whoever}"
    return Answer(title, everywhere, somewhere, [each.finding.headline for each in tested if each.sound])


def _faults(count: int, one: str, many: str) -> str:
    return f"One fault {one}" if count == 1 else f"{opening(count)} faults {many}"
