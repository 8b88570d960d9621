"""The search. Each pass weighs the whole deck and every goal, and mends all that is clearly out.

Once nothing is, each edit is undone in turn, to see that it is needed. Then the result is confirmed on a
fresh seed, and what fails there is mended in its turn.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from faceeater.analysis.findings.words import in_passing, listed
from faceeater.analysis.rebalance.edits.plan import edited
from faceeater.analysis.rebalance.panel import MOST_PATIENCE, Panel
from faceeater.analysis.rebalance.search.cures import Allowed
from faceeater.analysis.rebalance.search.pruning import pruned
from faceeater.analysis.rebalance.search.repairs import Repairs
from faceeater.analysis.rebalance.search.state import State
from faceeater.analysis.rebalance.search.trying import Trying
from faceeater.analysis.rebalance.standing import Part, Standing
from faceeater.simcore.notes import note
from faceeater.simcore.running.progress import share_of_the_rest
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.scenario import Scenario, load_scenario

MOST_PASSES = 10
MOST_CONFIRMATIONS = 3
_MOST_FAILURES = 2  # to mend one fault
_FAULTS_NAMED = 6
_PASS_SHARE, _PRUNING_SHARE, _CONFIRMING_SHARE = 0.2, 0.2, 0.75  # of what is left of the progress bar


@dataclass
class Search:
    """One search from `start`. `keep` is handed the state after each step.

    Given the game `without_own` cards, the edits are only to keep those from doing it harm. A confirmation
    plays at most `patience` times the panel's games.
    """

    panel: Panel
    start: Scenario
    allowed: Allowed
    max_edits: int | None
    without_own: Scenario | None = None
    patience: int = MOST_PATIENCE
    state: State = field(default_factory=State)
    keep: Callable[[State], None] = lambda state: None

    @property
    def scenario(self) -> Scenario:
        """The start, with the edits chosen so far."""
        return edited(self.start, self.state.plan)

    @property
    def at_limit(self) -> bool:
        return len({edit.subject for edit in self.state.plan}) == self.max_edits

    def run(self) -> tuple[Panel, Standing]:
        """Choose the edits. Gives the panel that confirmed them, and how they stood there."""
        state, panel = self.state, self.panel
        panel.next_game, panel.allowances = state.next_game, state.allowances or []
        panel.near = [load_scenario(each) for each in state.near]
        while not state.is_mended:
            with share_of_the_rest(f"Weighing and mending, pass {state.passes + 1}", _PASS_SHARE):
                self._pass()
            self._keep()
        if not state.is_pruned:
            trying = self._trying(panel)
            with share_of_the_rest("Undoing each edit, to see that it is needed", _PRUNING_SHARE):
                state.made, state.is_pruned = pruned(trying, state), True
            self._report(trying)
            self._keep()
        while True:
            confirming = panel.for_confirmation(state.confirmations + 1)
            with share_of_the_rest("Confirming on fresh deals", _CONFIRMING_SHARE):
                standing = confirming.confirm(self.scenario, "Confirming", self.patience)
                # A short one leaves close calls open as a matter of course, which is no reason to edit on.
                is_telling = self.patience == MOST_PATIENCE or standing.is_outside
                may_mend = is_telling and state.confirmations + 1 < MOST_CONFIRMATIONS
                if not (may_mend and self._mend(standing, confirming)):
                    return confirming, standing
            state.confirmations += 1
            self._keep()

    def _keep(self) -> None:
        self.state.next_game, self.state.near = self.panel.next_game, [s.to_dict() for s in self.panel.near]
        self.keep(self.state)

    def _pass(self) -> None:
        state, panel = self.state, self.panel
        state.passes += 1
        if state.allowances is None and self.without_own:
            standing = panel.confirm(self.without_own, "Weighing without your cards", 1)
            state.allowances = panel.allow_for(standing, only_as_bad=True)
        standing = panel.weigh(self.scenario, f"Weighing, pass {state.passes}")
        if state.allowances is None:
            state.allowances = panel.allow_for(standing, only_as_bad=False)
        state.note_loss(standing.loss(filter(standing.needs_mending, standing.readings)))
        is_missed = standing.has_a_miss
        has_moved = state.passes < MOST_PASSES and self._mend(standing, panel)
        if is_missed and not has_moved:
            state.made = state.nearest
        # After close calls alone, the confirmation will do for another pass.
        state.is_mended = not (is_missed and has_moved)

    def _mend(self, standing: Standing, panel: Panel) -> bool:
        """Try to mend every fault that this weighing shows. True if another may show something new."""
        state, was = self.state, self.state.plan
        faults = {
            fault: parts
            for fault, parts in standing.faults().items()
            if state.history(fault).failures < _MOST_FAILURES
        }
        if not faults:
            return False
        worst = [parts[0] for parts in faults.values()]
        first = [part for part in worst if not part.target.is_guard] or worst
        note(f"To mend: {listed(list(map(self._in_words, first)), _FAULTS_NAMED)}.")
        trying = self._trying(panel)
        left_over = Repairs(trying, state, self.allowed, self.max_edits, standing).mend(faults)
        self._report(trying)
        return state.plan != was or left_over

    def _trying(self, panel: Panel) -> Trying:
        return Trying(panel, self.start, self.scenario)

    def _report(self, trying: Trying) -> None:
        """Say what a step has changed."""
        self.state.tried += len(trying.tried - {()})
        now = self.scenario
        if changes := changes_between(trying.weighed, now):
            names = [now.title_of(change.name).rstrip("?") for change in changes]
            note(f"Changed, for now: {listed(names, len(names))}.")

    def _in_words(self, part: Part) -> str:
        if part.card:
            return f"{self.start.title_of(part.card)} ({part.fault.kind})"
        return in_passing(part.target.label)
