"""What a search is asked to do, read from the command's options."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from faceeater.analysis.experiment.axes import as_list, grid_words, read_grid
from faceeater.analysis.experiment.panel import other_policies
from faceeater.analysis.rebalance.edits.allowed import allowed_edits, read_kept
from faceeater.analysis.rebalance.edits.plan import Edit
from faceeater.analysis.rebalance.panel import MOST_PATIENCE
from faceeater.analysis.rebalance.targets import Target, guards_of, harmless, read_targets
from faceeater.analysis.results.reproduce import policy_word
from faceeater.simcore.game.cards import PRINTED_BY_NAME, PRINTED_CARDS
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.reading.words import refuse
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario

EDITS_FOR_AN_OPTION = 3  # by default, where an option sets a target
MAX_EDITS = 100


@dataclass(frozen=True)
class Request:
    """`words` are the options as a command line gives them.

    If only the designer's own cards and house rules may change, `without_own` is the game without them.
    """

    targets: Sequence[Target]
    allowed: Mapping[str, Sequence[Edit]]
    others: Mapping[str, Policy]
    max_edits: int | None
    without_own: Scenario | None
    patience: int
    words: dict[str, Any]

    @classmethod
    def read(
        cls,
        start: Scenario,
        *,
        target: Any,
        change: Any,
        keep: Any,
        also_under: Any,
        max_edits: Any,
        patience: Any,
        **limits: Any,
    ) -> "Request":
        """The keywords are those of `rebalance`."""
        bounds, keep = as_list(target), as_list(keep)
        targets = read_targets(limits, bounds, start)
        change = change if isinstance(change, Mapping) else as_list(change)
        allowed = allowed_edits(start, change, read_kept(start, keep))
        if not allowed:
            beside = " and leave the kept cards in play" if keep else ""
            refuse("--change", f"none of these would change the scenario{beside}. Name other keys or values.")
        most = None if max_edits is None else read_int(max_edits, "--max-edits", 1, MAX_EDITS)
        times = MOST_PATIENCE if patience is None else read_int(patience, "--patience", 1, MOST_PATIENCE)
        others = other_policies(start, also_under)
        words = limits | {
            "target": bounds,
            "change": grid_words(read_grid(change)) if isinstance(change, Mapping) else change,
            "keep": keep,
            "also_under": None if also_under is None else list(map(policy_word, others.values())) or "none",
            "max_edits": most,
            "patience": None if patience is None else times,
        }
        if bounds or any(limit is not None for limit in limits.values()):
            return cls(targets, allowed, others, most or EDITS_FOR_AN_OPTION, None, times, words)
        own_cards = {f"cards.{card.name}": card.name for card in start.cards if card not in PRINTED_CARDS}
        own = {*own_cards, *(f"house_rules.{rule.name}" for rule in start.house_rules)}
        without_own = None
        if change and own >= set(allowed):
            targets = harmless(targets, [name for subject, name in own_cards.items() if subject in allowed])
            without_own = _without(start, allowed)
        guarded = [*targets, *guards_of(start, targets)]
        return cls(guarded, allowed, others, most, without_own, times, words)


def _without(scenario: Scenario, subjects: Collection[str]) -> Scenario:
    """With these cards as they are printed, or else left out; and without these house rules."""
    cards = [
        PRINTED_BY_NAME.get(card.name, replace(card, copies=0, copies_by_size=""))
        if f"cards.{card.name}" in subjects
        else card
        for card in scenario.cards
    ]
    rules = [rule for rule in scenario.house_rules if f"house_rules.{rule.name}" not in subjects]
    fields: dict[str, Any] = {**vars(scenario), "cards": cards, "house_rules": rules}
    return Scenario(**fields)
