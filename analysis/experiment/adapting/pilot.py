"""A pilot training finds out what is worth training, and for how long. The real trainings then do just that.

Its seed is fixed. A choice that they shared, and that went by the run's seed, would be luck that the spread
between them could not show.
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from faceeater.analysis.experiment.adapting.lessons import Course, Practice, WholeGame
from faceeater.analysis.experiment.adapting.syllabus import FEW_CARDS, Syllabus
from faceeater.analysis.experiment.trainings import TRAININGS, one_training
from faceeater.simcore.engine.learning import Gains
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.scenario.weights import Weights

PILOT_SEED = 0
BEYOND_LUCK = 2  # standard errors
PLATEAU = 1 / 3  # a lesson that brings less than this share of all the gain so far is the last
# The least share that practice must add to what a card gains. Less would only stir a near-tie, as in whether
# to play Terminator at the deal, which moves the whole table's measures and wins nothing.
WORTH_PRACTISING = 0.15
SEATS_A_CARD = 360  # that practise it in the first lesson, at least


class Schedule(NamedTuple):
    """The games of one training: for every weight, and then of practice with some kinds of card."""

    whole_game: int
    practice: int
    cards: tuple[int, ...]
    step: float = 1  # of practice, as a share of the usual

    @property
    def games(self) -> int:
        return self.whole_game + self.practice


class Pilot(NamedTuple):
    """What the pilot found, the weights that it ended with, and the games that it trained on."""

    schedule: Schedule
    settled: bool
    weights: Weights
    games: int


@dataclass(frozen=True)
class Assignment:
    """A learner, the game that it must learn, and the one that it knows, if anyone can say which that is."""

    learner: Policy
    scenario: Scenario
    known: Scenario | None
    games: int  # at most, for the pilot and the trainings together
    longer: float = 1  # lessons and trials are so many times the usual

    def pilot(self) -> Pilot:
        """Practice comes last, since it leans on the critic."""
        learner, share = self._learner(0), self.games // (1 + TRAININGS)
        syllabus = Syllabus.of(learner, self.scenario, self.known)
        assert learner.weights
        weights, schedule, settled, games = learner.weights, Schedule(0, 0, ()), True, 0
        if syllabus.whole_game:
            for_practice = min(share // 2, 2 * round(Practice.LESSON * self.longer)) if syllabus.cards else 0
            play = WholeGame(learner, self.scenario, PILOT_SEED)
            done = until_settled(play, share - for_practice, self.longer)
            settled, games = done.settled, done.games
            if done.helped(0):
                weights, schedule = done.weights, schedule._replace(whole_game=done.games)
        if syllabus.cards:
            # Many cards share a step's games, so each one's step holds more luck, and must be shorter.
            step = min(1, math.sqrt(FEW_CARDS / len(syllabus.cards)))
            learner = replace(learner, weights=weights)
            practice = Practice(learner, self.scenario, syllabus.cards, PILOT_SEED, step)
            left = (self.games - games - TRAININGS * schedule.games) // (1 + TRAININGS)
            done = until_settled(practice, left, self._longer_for(syllabus.cards, left))
            settled, games = settled and done.settled, games + done.games
            least = WORTH_PRACTISING * np.abs(practice.usual_gains)
            if cards := tuple(kind for at, kind in enumerate(syllabus.cards) if done.helped(at, least[at])):
                weights = practice.with_play_of(done.weights, cards)
                schedule = schedule._replace(practice=done.games, cards=cards, step=step)
        return Pilot(schedule, settled, weights, games)

    def train(self, schedule: Schedule, training: int, seed: int) -> Weights:
        """One of the independent trainings. It goes on from the learner's own of that number."""
        learner = self._learner(training)
        assert learner.weights
        weights = learner.weights
        if schedule.whole_game:
            weights = WholeGame(learner, self.scenario, seed).teach(schedule.whole_game)
        if schedule.practice:
            learner = replace(learner, weights=weights)
            practice = Practice(learner, self.scenario, schedule.cards, seed, schedule.step)
            weights = practice.teach(schedule.practice)
        return weights

    def _longer_for(self, kinds: tuple[int, ...], most: int) -> float:
        """A seat practises one card in a game, so many cards need longer lessons, if there are the games."""
        needed = SEATS_A_CARD * len(kinds) / self.scenario.players * self.longer
        return max(self.longer, min(needed, most // 2) / Practice.LESSON)

    def _learner(self, training: int) -> Policy:
        assert self.learner.weights
        return replace(self.learner, weights=one_training(self.learner.weights, training))


class Lessons(NamedTuple):
    """How a course went. It has no `gains` if it was too short for trials."""

    weights: Weights
    games: int
    settled: bool
    gains: Gains | None

    def helped(self, column: int, least: float = 0) -> bool:
        """What gains nothing is left as it was, since all that it has learned is luck."""
        if self.gains is None:
            return True
        return beyond_luck(self.gains[:, column]) and bool(self.gains[:, column].mean() >= least)


def until_settled(course: Course, most: int, longer: float = 1) -> Lessons:
    """Lessons that each double the games so far, until one gains little. That takes at least two."""
    games, deals = round(course.LESSON * longer), round(course.TRIAL * longer)
    if most < 2 * games:
        return Lessons(course.teach(most), most, False, None)
    gains = course.trial(course.teach(games), deals)
    while True:
        weights, games = course.teach(games), 2 * games
        earlier, gains = gains.sum(axis=1), course.trial(weights, deals)
        total = gains.sum(axis=1)
        is_rising = beyond_luck(total - earlier) and (total - earlier).sum() >= PLATEAU * total.sum()
        may_yet_rise = course.IS_SLOW and not beyond_luck(total)
        if 2 * games > most or not (is_rising or may_yet_rise):
            return Lessons(weights, games, not is_rising, gains)


def beyond_luck(gains: NDArray[np.float64]) -> bool:
    """Whether the mean of these gains, one for each deal, is clearly above zero."""
    return bool(gains.mean() > BEYOND_LUCK * gains.std() / math.sqrt(len(gains)))
