"""What a designer has changed, in words."""

from collections.abc import Sequence
from functools import lru_cache

from faceeater.analysis.findings.words import listed
from faceeater.reports.document import Section
from faceeater.reports.tables import Table
from faceeater.simcore.scenario.changes import Change, changes_between
from faceeater.simcore.scenario.printed import printed_game
from faceeater.simcore.scenario.scenario import Scenario

FEW_EDITS = 4  # which a terminal shows unasked
_ABSENT = {"card": "Not in the deck.", "house_rule": "No such rule."}


@lru_cache(maxsize=4)  # a document asks several times, and wording cards is slow
def own_changes(scenario: Scenario) -> Sequence[Change]:
    """Against the printed game at the same table and with the same calls. What is new comes first."""
    changes = changes_between(printed_game(scenario), scenario)
    return sorted(changes, key=lambda change: (bool(change.old), not change.new))


def subject(change: Change, scenario: Scenario | None = None) -> str:
    """What a change is about. A card goes by its title in `scenario`."""
    return scenario.title_of(change.name) if scenario and change.kind == "card" else change.name


def in_brief(changes: Sequence[Change], scenario: Scenario) -> str:
    """Such as "Audit (new), Plague (out), the rule on hand size and 3 more"."""

    def name(change: Change) -> str:
        if change.kind in ("rule", "ruling"):
            words = next(iter(change.settings)).partition(".")[2].split("_")
            return "a ruling on You Must Be Joking" if "ymbj" in words else f"the rule on {' '.join(words)}"
        return subject(change, scenario) + (" (new)" if not change.old else "" if change.new else " (out)")

    return listed(list(map(name, changes)), 5)


def edits_table(changes: Sequence[Change], name: str = "edits", scenario: Scenario | None = None) -> Table:
    """Each card or rule that differs: its old text, its new, and the designer's reason."""
    rows = [
        [
            subject(each, scenario),
            *(text or _ABSENT.get(each.kind, "") for text in (each.old, each.new)),
            each.why,
        ]
        for each in changes
    ]
    columns = 4 if any(each.why for each in changes) else 3
    headings = ["What changes", "Was", "Now", "Why"][:columns]
    return Table(name, "The edits", headings, [row[:columns] for row in rows], folded=False)


def changes_section(scenario: Scenario) -> list[Section]:
    """The scenario's edits; no section for the printed game."""
    if not (changes := own_changes(scenario)):
        return []
    table = edits_table(changes, "own-edits", scenario)
    return [Section("Your changes", "What differs from the printed game", [table], len(changes) > FEW_EDITS)]
