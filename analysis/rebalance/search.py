"""A greedy search for a few small edits: screen the subjects, try the promising ones in full, take one."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from faceeater.analysis.experiment import Runner
from faceeater.analysis.impact import SurveyWork
from faceeater.analysis.rebalance.edits import Edit, concerns
from faceeater.analysis.rebalance.targets import CARD_EFFECTS, Part, Standing, Target, bans_needed
from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.scenario import Scenario

# Fractions of the confirmation's games.
_TRIAL = 1 / 2
_SCREEN = 1 / 8
# Bans are costly, so after a first look only the strongest cards are watched, and fewer in each trial.
_CARDS_WATCHED = 8
_CARDS_IN_TRIALS = 3
_SHORTLIST = 3  # subjects that pass the screening
_SECOND_THOUGHTS = 2  # extra steps, in which an edit may be revised

Kinds = tuple[int, ...]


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
    _next_game: int = 0

    @property
    def scenario(self) -> Scenario:
        """The start, with the edits chosen so far."""
        return self._edited(self.chosen)

    def run(self, max_edits: int) -> None:
        """Choose edits until the targets seem met, nothing helps, or `max_edits` subjects are changed."""
        watched = bans_needed(self.start, self.targets)
        if watched:
            (first_look,) = self._standings([self.start], watched, _TRIAL, "Weighing the cards")
            watched = self._kinds(first_look.cards()[: max(_CARDS_WATCHED, 2 * max_edits)])
        (now,) = self._standings([self.start], watched, 1, "Measuring")
        for _ in range(max_edits + _SECOND_THOUGHTS):
            if not now.failing or (now.met and not self.chosen):
                return
            edit = self._next_edit(now, list(self.allowed if len(self.chosen) < max_edits else self.chosen))
            if edit is None:
                return
            # The best of many edits looks good by luck alone, so it must help again on unused deals.
            chosen = self.chosen | {edit.subject: edit}
            (then,) = self._standings([self._edited(chosen)], watched, 1, "Measuring")
            if not then.surely_better_than(now):
                return
            self.chosen, now = chosen, then

    def _next_edit(self, now: Standing, subjects: Sequence[str]) -> Edit | None:
        """Start from the worst failure: a card's own edits if it is a card, or else whatever screens well."""
        culprits = now.cards(failing=True)[:_CARDS_IN_TRIALS]
        banned = self._kinds(culprits)
        own = [[subject for subject in subjects if concerns(subject, card)] for card in culprits]
        table = [part for part in now.failing if part[0] not in CARD_EFFECTS]

        def screened() -> list[str]:
            # On so few games, the noise of many cards would drown the other targets.
            if table:
                return self._shortlist(subjects, table, ())
            # Weakening one card to curb another is a last resort, and a dear one to screen.
            others = [s for s in subjects if not any(s in tried for tried in own)]
            return self._shortlist(
                [s for s in others if not s.startswith("cards.")] or others, now.failing, banned
            )

        attempts: list[Callable[[], list[str]]] = [partial(list, each) for each in own]
        attempts.insert(0 if now.failing[0] in table else len(attempts), screened)
        return next(filter(None, (self._best_edit(attempt(), banned) for attempt in attempts)), None)

    def _shortlist(self, subjects: Sequence[str], parts: Sequence[Part], banned: Kinds) -> list[str]:
        """The subjects whose boldest edits do most for the failing `parts`."""
        if len(subjects) <= _SHORTLIST:
            return list(subjects)
        bold = [edit for subject in subjects for edit in _boldest(self.allowed[subject])]
        _, standings = self._try(bold, banned, _SCREEN, "Screening edits")
        standings.sort(key=lambda tried: (tried[1].loss(parts), tried[0].size))
        return list(dict.fromkeys(edit.subject for edit, _ in standings))[:_SHORTLIST]

    def _best_edit(self, subjects: Sequence[str], banned: Kinds) -> Edit | None:
        """The smallest edit that does what the most helpful one does; None if none clearly helps."""
        edits = [edit for subject in subjects for edit in self.allowed[subject]]
        if not edits:
            return None
        now, standings = self._try(edits, banned, _TRIAL, "Trying edits")
        helpful = [(edit, new) for edit, new in standings if new.loss() < now.loss() and new.clear_gains(now)]
        if not helpful:
            return None
        best = min((new for _, new in helpful), key=Standing.loss)
        gains, halfway = best.clear_gains(now), (best.loss() + now.loss()) / 2
        # What the best edit only eases is noisy, so ask of the others just what it cures, if anything.
        goal = [part for part in gains if not best.loss([part])] or gains
        as_good = (
            edit for edit, new in helpful if new.loss(goal) <= best.loss(goal) and new.loss() <= halfway
        )
        return min(as_good, key=lambda edit: edit.size)

    def _try(
        self, edits: Sequence[Edit], banned: Kinds, share: float, label: str
    ) -> tuple[Standing, list[tuple[Edit, Standing]]]:
        """The standing now, and with each edit that can be made."""
        candidates = []
        for edit in edits:
            try:
                candidates.append((edit, self._edited({**self.chosen, edit.subject: edit})))
            except InputError:
                continue  # possible alone, but not beside the edits already chosen
        scenarios = [self.scenario, *(scenario for _, scenario in candidates)]
        now, *standings = self._standings(scenarios, banned, share, label)
        self.tried += len(candidates)
        return now, [(edit, standing) for (edit, _), standing in zip(candidates, standings, strict=True)]

    def _standings(
        self, scenarios: Sequence[Scenario], banned: Kinds, share: float, label: str
    ) -> list[Standing]:
        games = range(self._next_game, self._next_game + math.ceil(self.games * share))
        self._next_game = games.stop
        works = [SurveyWork.of(scenario, self.runner.seed, banned) for scenario in scenarios]
        surveys = self.runner.play_each(works, games, label)
        return [Standing.of(survey, self.targets, self.games) for survey in surveys]

    def _kinds(self, names: Sequence[str]) -> Kinds:
        return tuple(kind for kind, card in enumerate(self.start.cards) if card.name in names)

    def _edited(self, edits: Mapping[str, Edit]) -> Scenario:
        return self.start.changed(
            {key: value for edit in edits.values() for key, value in edit.settings.items()}
        )


def _boldest(edits: Sequence[Edit]) -> Sequence[Edit]:
    """A card's two largest edits show which way it pulls. Other subjects have few edits."""
    return edits[-2:] if edits[0].subject.startswith("cards.") else edits
