"""The best single edit for one fault."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from faceeater.analysis.compare import BeforeAfter, SideEffect
from faceeater.analysis.experiment import Runner
from faceeater.analysis.rebalance.confirming import Confirmation, TargetRow
from faceeater.analysis.rebalance.edits import DEFAULT_CHANGES, allowed_edits, changed_keys, concerns
from faceeater.analysis.rebalance.panel import Panel
from faceeater.analysis.rebalance.search import Search
from faceeater.analysis.rebalance.targets import WEAKEST, Target, read_bound
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario import Change, changes_between, toml_for
from faceeater.simcore.scenario.policy import PANEL, PolicySource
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
    target: str,
    runner: Runner,
    *,
    games: int,
    card: str = "",
    also_under: "Sequence[PolicySource]" = PANEL,
    adapt: int | None = None,
) -> Advice | None:
    """The best edit tried for a `target` such as "void<=1%", or "card<=5%" for one `card`.

    No card is taken out or blanked. None if the target is met already, or nothing tried surely helps.
    """
    card = card and find_card(card, scenario.cards, "card").name
    goal = replace(read_bound(target, scenario.players), card=card)
    rulings = [key for ruling in RULINGS if concerns(key := f"rulings.{ruling.key}", card)]
    change = [f"cards.{card}", *rulings] if card else DEFAULT_CHANGES
    allowed = allowed_edits(scenario, change, {each.name for each in scenario.cards})
    search = Search(Panel.of(runner, scenario, [goal], also_under, games, adapt), scenario, allowed, 1)
    with notes_off():
        search.run(passes=1)
        if not search.plan:
            return None
        confirmed = Confirmation.play(search.panel, scenario, search.scenario)
    (row,) = confirmed.targets()
    edits = {key: new for key, (_, new) in changed_keys(scenario, search.scenario).items()}
    return Advice(
        before=row.before,
        after=row.after,
        problem=_problem(goal, row),
        edits=edits,
        target=row,
        changes=changes_between(scenario, search.scenario),
        side_effects=confirmed.side_effects,
        toml=toml_for(edits),
        tried=len(search.tried),
    )


def _problem(goal: Target, row: TargetRow) -> str:
    if goal.card:
        return f"{goal.card} does too {'little' if goal.key == WEAKEST else 'much'} for its holder"
    return f"{goal.label} should be {row.limit}"
