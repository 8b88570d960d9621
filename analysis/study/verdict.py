"""Is the game balanced? Or, of a changed one: do the changes do harm?"""

from collections.abc import Iterator, Sequence

from faceeater.analysis.findings.words import listed
from faceeater.analysis.goals.faults import CURED, NEW, Fault
from faceeater.analysis.study.headlines import CARD_GOALS, Topic, cards_are
from faceeater.analysis.study.parts import Parts
from faceeater.analysis.study.summary import Answer, RankedFault
from faceeater.simcore.game.call_words import spell
from faceeater.simcore.scenario.goals import MET, SUBJECTS, UNDECIDED
from faceeater.simcore.scenario.scenario import Scenario

TOO_FEW = "Too few games to say"


def overall_answer(found: Sequence[Topic], policies: Sequence[str]) -> Answer:
    """For a game that is judged by itself."""
    faults = [each.fault for each in found if each.fault]
    everywhere = [fault.problem for fault in faults if not fault.tables]
    somewhere = [fault.problem for fault in faults if fault.tables]
    tested = [each for each in found if each.status]
    undecided = [each for each in tested if each.status == UNDECIDED]
    sound = [each.finding.headline for each in tested if each.status == MET]
    whoever = ", whoever is playing" if len(policies) > 1 else f" among {policies[0]} players"
    if everywhere:
        title = f"Not yet: it has {_faults(faults)}"
    elif somewhere:
        lead = "That depends on the table" if all(fault.depends for fault in faults) else "Not for everyone"
        title = f"{lead}: it has {_faults(faults)}"
    elif not sound:
        title = TOO_FEW
    elif undecided:
        title = f"No fault is shown, but {len(undecided)} of {len(tested)} goals are undecided"
    else:
        title = f"Yes, by all {len(tested)} goals{whoever}"
    return Answer(title, everywhere, somewhere, sound)


def answer_for_changes(found: Sequence[Topic], parts: Parts) -> Answer:
    """For one that is set against the printed game."""
    undecided_cards = [name for name in parts.cards.with_verdict(UNDECIDED) if name in parts.cards.designed]
    answer, ranked = overall_answer(found, list(parts.runs)), [each.fault for each in found if each.fault]
    new, worse = [f for f in ranked if f.origin == NEW], [f for f in ranked if f.worse]
    harm = [f"bring in {_faults(new)}"] if new else []
    if worse:
        harm.append(f"make {_faults(worse)} worse")
    if harm:
        title = f"Not yet: your changes {listed(harm)}"
    elif undecided_cards:
        title = f"No harm is shown, but {cards_are(undecided_cards, UNDECIDED, parts.scenario)}"
        if (own := len(parts.cards.designed)) == len(undecided_cards):
            title = f"{TOO_FEW} whether your {'card is' if own == 1 else f'{own} cards are'} sound"
    elif ranked:
        title = f"Your changes do no harm. The game inherits {_faults(ranked)}"
    else:
        title = answer.title
    cured = list(_cured([fault for fault in parts.faults if fault.origin == CURED], parts.scenario))
    return Answer(title, answer.faults, answer.faults_at_some_tables, answer.sound, cured)


def _cured(faults: Sequence[Fault], scenario: Scenario) -> Iterator[str]:
    for verdict, goals in CARD_GOALS.items():
        of_cards = sorted(
            (f for f in faults if f.goal in goals), key=lambda f: -abs(f.missed[0].reading.value)
        )
        if names := list(dict.fromkeys(fault.card for fault in of_cards if fault.card)):
            yield cards_are(names, f"no longer {verdict}", scenario)
    for fault in (fault for fault in faults if not fault.card):
        yield f"The goal for “{SUBJECTS[fault.goal].label}”, {fault.missed[0].limit}, is now met"


def _faults(faults: Sequence[RankedFault]) -> str:
    return "one fault" if len(faults) == 1 else f"{spell(len(faults))} faults"
