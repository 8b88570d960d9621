"""What the cards are worth before and after a change of edition."""

from msgspec import Struct

from faceeater.analysis.impact.survey import Survey
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate


class CardChange(Struct, frozen=True):
    """A card's worth in two editions; None in one that lacks it."""

    card: str
    edited: bool
    before: Estimate | None
    after: Estimate | None

    @property
    def change(self) -> str:
        """What the edition does to it, in a word; or nothing."""
        return "new" if not self.before else "removed" if not self.after else "edited" if self.edited else ""


def card_changes(before: Survey, after: Survey) -> list[CardChange]:
    """Every card: those that the edition changes, then from the strongest."""
    old, new = ({name: card.worth for name, card in each.measured.cards.items()} for each in (before, after))
    edited = edited_cards(before.scenario, after.scenario) & old.keys() & new.keys()
    either = old | new
    rows = [CardChange(name, name in edited, old.get(name), new.get(name)) for name in either]
    return sorted(rows, key=lambda row: (not row.change, -either[row.card].rank))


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
