"""What the cards are worth before and after a change of edition."""

from collections.abc import Sequence

from msgspec import Struct

from faceeater.analysis.experiment import Runner, SumsByKey
from faceeater.analysis.impact import BanWork, bannable
from faceeater.analysis.stats import Estimate
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.scenario import Scenario

_FIRST_LOOK = 10  # every card gets one in so many of the games
_STRONGEST = 3  # of each edition, weighed in full beside the edited cards


class CardChange(Struct, frozen=True):
    """What playing a card adds to its holder's win share; None in an edition that lacks it."""

    card: str
    edited: bool
    before: Estimate | None
    after: Estimate | None


def card_changes(
    runner: Runner, baseline: Scenario, editions: Sequence[Scenario], games: int
) -> list[list[CardChange]]:
    """For each edition, every card that can be played: the edited ones, then from the strongest.

    A first look picks the cards to weigh in full. That is done on other deals, so the picking flatters none.
    """
    tables, first = [baseline, *editions], range(max(games // _FIRST_LOOK, 1))
    worth = [_weigh(runner, table, {card.name for card in table.cards}, first) for table in tables]
    edited = [edited_cards(baseline, edition) for edition in editions]
    picked = set().union(*edited, *(_strongest_first(each)[:_STRONGEST] for each in worth))
    for table, each in zip(tables, worth, strict=True):
        each |= _weigh(runner, table, picked, range(first.stop, first.stop + games))
    before, *afters = worth
    return [
        [
            CardChange(name, name in names, before.get(name), after.get(name))
            for name in sorted(_strongest_first(before | after), key=lambda name: name not in names)
        ]
        for after, names in zip(afters, edited, strict=True)
    ]


def edited_cards(before: Scenario, after: Scenario) -> set[str]:
    """The cards that differ, and those that a changed ruling is about."""
    rulings = [ruling for ruling in RULINGS if before.rulings[ruling.key] != after.rulings[ruling.key]]
    return {
        card.name
        for card in (*before.cards, *after.cards)
        if card not in before.cards
        or card not in after.cards
        or any(card.name in r.question for r in rulings)
    }


def _weigh(runner: Runner, table: Scenario, names: set[str], games: range) -> dict[str, Estimate]:
    kinds = tuple(kind for kind in bannable(table) if table.cards[kind].name in names)
    if not kinds:
        return {}
    bans = sum(runner.play_each(BanWork.all_of(table, kinds), games, "Weighing the cards"), SumsByKey[int]())
    return {table.cards[kind].name: bans[kind].when_held(table.cards[kind], "win_share") for kind in kinds}


def _strongest_first(worth: dict[str, Estimate]) -> list[str]:
    return sorted(worth, key=lambda name: -worth[name].low)
