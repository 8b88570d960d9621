"""The best single edit for one fault."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from faceeater.analysis.compare.summary import BeforeAfter, SideEffect
from faceeater.analysis.experiment.panel import other_policies
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.rebalance.confirming import Confirmation, TargetRow
from faceeater.analysis.rebalance.edits import DEFAULT_CHANGES, allowed_edits, changed_keys, concerns
from faceeater.analysis.rebalance.panel import Panel
from faceeater.analysis.rebalance.search import Search
from faceeater.analysis.rebalance.targets import targets_of
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario.changes import Change, changes_between
from faceeater.simcore.scenario.excerpts import toml_for
from faceeater.simcore.scenario.goals import MISSED, STRONGEST, WEAKEST
from faceeater.simcore.scenario.policy import PolicySource
from faceeater.simcore.scenario.scenario import Scenario


class Advice(BeforeAfter, frozen=True):
    """An edit, and the fault before and after it at the worst table, on deals that did not pick it.

    `edits` holds the dotted keys, `changes` says them in words, and `toml` is for pasting into a scenario.
    """

    problem: str
    edits: dict[str, Any]
    target: TargetRow
    changes: list[Change]
    side_effects: list[SideEffect]
    toml: str
    tried: int


def advise(
    scenario: Scenario,
    goal: str,
    runner: Runner,
    *,
    games: int,
    problem: str = "",
    card: str = "",
    also_under: "Sequence[PolicySource] | None" = None,
    adapt: int | None = None,
) -> Advice | None:
    """The best edit tried for one of the scenario's goals; if that is about cards, for one `card`.

    No card is taken out or blanked. None if the goal is met already, or nothing tried surely helps.
    """
    card = card and find_card(card, scenario.cards, "card").name
    keys = [goal, STRONGEST] if goal == WEAKEST else [goal]  # a dead card is not to come back too strong
    goals = [scenario.goals.in_force[key] for key in keys if key in scenario.goals.in_force]
    targets = [replace(each, card=card) for each in targets_of(goals, scenario)]
    rulings = [key for ruling in RULINGS if concerns(key := f"rulings.{ruling.key}", card)]
    change = [f"cards.{card}", *rulings] if card else DEFAULT_CHANGES
    allowed = allowed_edits(scenario, change, {each.name for each in scenario.cards})
    panel = Panel.of(runner, scenario, targets, other_policies(scenario, also_under), games, adapt)
    search = Search(panel, scenario, allowed, 1, scenario.goals)
    with notes_off():
        search.run(passes=1)
        if not search.plan:
            return None
        confirmed = Confirmation.play(search.panel, scenario, search.scenario)
    row, *ceiling = confirmed.targets()
    if any(each.verdict == MISSED for each in ceiling):
        return None
    edits = {key: new for key, (_, new) in changed_keys(scenario, search.scenario).items()}
    return Advice(
        before=row.before,
        after=row.after,
        problem=problem,
        edits=edits,
        target=row,
        changes=changes_between(scenario, search.scenario),
        side_effects=confirmed.side_effects,
        toml=toml_for(edits),
        tried=len(search.tried),
    )
