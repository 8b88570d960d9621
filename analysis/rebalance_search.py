"""A greedy search for a few small edits: screen the subjects, try the promising ones in full, take one."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from faceeater.analysis.experiment import Runner
from faceeater.analysis.impact_dealt import SurveyWork
from faceeater.analysis.rebalance_edits import Edit
from faceeater.analysis.rebalance_targets import Standing, Target
from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario import Scenario

# Fractions of the confirmation's games.
_TRIAL = 1 / 4
_SCREEN = 1 / 16
_WORST_CARDS = 2  # tried in full at each step, without screening
_SHORTLIST = 3  # subjects that pass the screening
_SECOND_THOUGHTS = 2  # extra steps, in which an edit may be revised


@dataclass
class Search:
    """The state of one search. Each comparison shares its deals, and no deals are used twice."""

    runner: Runner
    start: Scenario
    targets: Sequence[Target]
    allowed: Mapping[str, Sequence[Edit]]
    games: int
    chosen: dict[str, Edit] = field(default_factory=dict)
    tried: int = 0  # scenarios played
    games_played: int = 0
    _next_game: int = 0

    @property
    def scenario(self) -> Scenario:
        """The start, with the edits chosen so far."""
        return self._edited(self.chosen)

    def run(self, max_edits: int) -> None:
        """Choose edits until the targets seem met, nothing helps, or `max_edits` subjects are changed."""
        for _ in range(max_edits + _SECOND_THOUGHTS):
            (now,) = self._standings([self.scenario], 1, "Measuring")
            if not now.failing or (now.met and not self.chosen):
                return
            subjects = list(self.allowed if len(self.chosen) < max_edits else self.chosen)
            edit = self._next_edit(now, subjects)
            if edit is None:
                return
            self.chosen[edit.subject] = edit

    def _next_edit(self, now: Standing, subjects: Sequence[str]) -> Edit | None:
        culprits = [f"cards.{name}" for key, name in now.failing if key == "card"]
        culprits = [subject for subject in culprits if subject in subjects][:_WORST_CARDS]
        only_cards = all(key == "card" for key, _ in now.failing)
        if culprits and only_cards:
            if edit := self._best_edit(culprits):
                return edit
            subjects, culprits = [subject for subject in subjects if subject not in culprits], []
        return self._best_edit([*culprits, *self._shortlist(now, [s for s in subjects if s not in culprits])])

    def _shortlist(self, now: Standing, subjects: Sequence[str]) -> list[str]:
        """The subjects whose boldest edits do most for what fails."""
        if len(subjects) <= _SHORTLIST:
            return list(subjects)
        # On so few games, the noise of many cards would drown the other targets.
        parts = [part for part in now.failing if part[0] != "card"] or now.failing
        bold = [edit for subject in subjects for edit in _boldest(self.allowed[subject])]
        _, standings = self._try(bold, _SCREEN, "Screening edits")
        standings.sort(key=lambda tried: (tried[1].loss(parts), tried[0].size))
        return list(dict.fromkeys(edit.subject for edit, _ in standings))[:_SHORTLIST]

    def _best_edit(self, subjects: Sequence[str]) -> Edit | None:
        """The smallest edit that does what the most helpful one does; None if none clearly helps."""
        edits = [edit for subject in subjects for edit in self.allowed[subject]]
        if not edits:
            return None
        now, standings = self._try(edits, _TRIAL, "Trying edits")
        helpful = [(edit, new) for edit, new in standings if new.loss() < now.loss() and new.clear_gains(now)]
        if not helpful:
            return None
        best = min((new for _, new in helpful), key=Standing.loss)
        gains, no_worse_than = best.clear_gains(now), (best.loss() + now.loss()) / 2
        as_good = (
            edit
            for edit, new in helpful
            if new.loss(gains) <= best.loss(gains) and new.loss() <= no_worse_than
        )
        return min(as_good, key=lambda edit: edit.size)

    def _try(
        self, edits: Sequence[Edit], share: float, label: str
    ) -> tuple[Standing, list[tuple[Edit, Standing]]]:
        """The standing now, and with each edit that can be made."""
        candidates = []
        for edit in edits:
            try:
                candidates.append((edit, self._edited({**self.chosen, edit.subject: edit})))
            except InputError:
                continue  # possible alone, but not beside the edits already chosen
        now, *standings = self._standings([self.scenario, *(each for _, each in candidates)], share, label)
        self.tried += len(candidates)
        return now, [(edit, standing) for (edit, _), standing in zip(candidates, standings, strict=True)]

    def _standings(self, scenarios: Sequence[Scenario], share: float, label: str) -> list[Standing]:
        games = range(self._next_game, self._next_game + math.ceil(self.games * share))
        self._next_game = games.stop
        self.games_played += len(games) * len(scenarios)
        works = [SurveyWork.of(scenario, self.runner.seed) for scenario in scenarios]
        surveys = self.runner.play_each(works, games, label)
        return [Standing.of(survey, self.targets, self.games) for survey in surveys]

    def _edited(self, edits: Mapping[str, Edit]) -> Scenario:
        return self.start.changed(
            {key: value for edit in edits.values() for key, value in edit.settings.items()}
        )


def _boldest(edits: Sequence[Edit]) -> Sequence[Edit]:
    """For a card, blanking and another copy show which way it pulls. Other subjects have few edits."""
    return edits[-2:] if edits[0].subject.startswith("cards.") else edits
