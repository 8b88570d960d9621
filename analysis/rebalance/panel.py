"""Weighs a scenario against the targets at every table, playing on only where the answer is still open."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from faceeater.analysis.experiment.adapting.seats import (
    ADAPT_GAMES,
    adapt,
    as_adapting_starts,
    needs_adapting,
)
from faceeater.analysis.experiment.panel import panel_tables
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.goals.readings import table_name
from faceeater.analysis.impact.survey import Survey, SurveyWork
from faceeater.analysis.rebalance.targets import BY_BAN, Target
from faceeater.simcore.notes import notes_off
from faceeater.simcore.scenario.goals import MET, MISSED, UNDECIDED, WEAKEST
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate, simultaneous_level

DEFAULT_GAMES = 20_000

# The games so far at each look, in units of the run's games. The last is for close calls. The intervals
# hold at all the looks at once, so stopping at any of them is sound.
LOOKS = (1 / 8, 1 / 3, 1, 5)
PATIENT_LOOKS = (*LOOKS, 20)  # for the end of a long search, which "undecided" would waste
BEST = "its best table"  # where the weakest card is judged


class Part(NamedTuple):
    """One number that must keep within its target."""

    target: Target
    card: str  # empty unless the target is on the cards
    table: str


@dataclass
class Standing:
    """How one scenario stands. `surveys` holds each table's games."""

    confirming_games: int
    readings: dict[Part, Estimate] = field(default_factory=dict)
    surveys: dict[str, Survey] = field(default_factory=dict)
    _at_tables: dict[Part, dict[str, Estimate]] = field(default_factory=dict)

    def record(self, part: Part, reading: Estimate) -> None:
        """A card need reach the floor on its worth at one table only."""
        if part.target.key != WEAKEST:
            self.readings[part] = reading
            return
        at_tables = self._at_tables.setdefault(best := part._replace(table=BEST), {})
        at_tables[part.table] = reading
        self.readings[best] = Estimate.largest(at_tables.values())

    def verdict(self, part: Part) -> str:
        """What the part's interval shows."""
        return part.target.status(self.readings[part])

    def tells(self, part: Part) -> bool:
        """Whether its reading says enough to act on. One that could be almost anything does not."""
        reading = self.readings[part]
        narrow = reading.half_width < max(part.target.scale, abs(reading.value) / 2)
        return narrow or self.verdict(part) == MISSED

    def is_out(self, part: Part) -> bool:
        """Whether it seems to be outside the limits, if not surely."""
        return self.tells(part) and part.target.beyond(self.readings[part].value) > 0

    def excess(self, part: Part) -> float:
        """See `Target.excess`."""
        return part.target.excess(self.readings[part], self.confirming_games)

    def parts(self, goal: Part | None = None) -> list[Part]:
        """All the parts; or at every table, those about the card or the measure of `goal`."""
        return [p for p in self.readings if not goal or (p.card or p.target) == (goal.card or goal.target)]

    def verdicts(self, goal: Part | None = None) -> set[str]:
        """The verdicts that occur among `parts`."""
        return set(map(self.verdict, self.parts(goal)))

    def met(self, goal: Part | None = None) -> bool:
        """Whether all those `parts` surely meet their targets."""
        return self.verdicts(goal) <= {MET}

    def any_out(self, goal: Part | None = None) -> bool:
        """Whether any of those `parts` seems to be outside its limits."""
        return any(map(self.is_out, self.parts(goal)))

    def loss(self, goal: Part | None = None) -> float:
        """The excess of those `parts`, each at its worst table, summed."""
        worst: dict[tuple[Target, str], float] = {}
        for part in self.parts(goal):
            worst[part[:2]] = max(worst.get(part[:2], 0.0), self.excess(part))
        return sum(worst.values())

    def faults(self) -> list[Part]:
        """For each card or measure that is out of bounds, its worst part. The worst come first."""
        faults: dict[object, Part] = {}
        for part in sorted(filter(self.excess, self.readings), key=self.excess, reverse=True):
            faults.setdefault(part.card or part.target, part)
        return list(faults.values())


@dataclass
class Panel:
    """The tables that an edit must hold at. No deals are played twice, but by scenarios being compared.

    `seatings` gives each table its size, and the policy in every seat; None for the scenario's own seats.
    """

    runner: Runner
    targets: Sequence[Target]
    seatings: Mapping[str, tuple[int, Policy | None]]
    games: int
    training_games: int
    next_game: int = 0
    shares: Sequence[float] = LOOKS

    @classmethod
    def of(
        cls,
        runner: Runner,
        scenario: Scenario,
        targets: Sequence[Target],
        others: Mapping[str, Policy],
        games: int,
        training_games: int | None,
    ) -> "Panel":
        """A small run trains less by default, or training would be nearly all its cost."""
        seatings = {
            table_name(table.policy_names, players, scenario.sizes): (
                players,
                table.policies[0] if place else None,
            )
            for players, tables in panel_tables(scenario, others).items()
            for place, table in enumerate(tables)
        }
        if training_games is None:
            training_games = min(ADAPT_GAMES, round(ADAPT_GAMES * games / DEFAULT_GAMES))
        return cls(runner, targets, seatings, games, training_games)

    @property
    def tables(self) -> list[str]:
        return list(self.seatings)

    @property
    def own(self) -> str:
        return self.tables[0]

    @property
    def looks(self) -> list[int]:
        return sorted({math.ceil(self.games * share) for share in self.shares})

    def seated(self, scenario: Scenario, table: str) -> Scenario:
        """The scenario at one table, its learned seats as yet unadapted."""
        (size, _), (players, policy) = self.seatings[self.own], self.seatings[table]
        sized = (
            scenario if players == size else scenario.at_size(players)
        )  # an edit may have changed its own size
        return sized.changed({"policies": policy}) if policy else sized

    def adapted(self, scenario: Scenario, table: str) -> Scenario:
        """The scenario at one table, once its learned seats have adapted to it."""
        seated = self.seated(scenario, table)
        if self.training_games and not needs_adapting(seated):
            return as_adapting_starts(seated)  # or an edit would be credited with that head start
        with notes_off():  # the summary says it once
            return adapt(seated, self.training_games, self.runner).scenario

    def fresh_games(self) -> list[range]:
        """For each look, deals that nothing has been played on."""
        ends = [self.next_game + games for games in (0, *self.looks)]
        self.next_game = ends[-1]
        return list(map(range, ends, ends[1:]))

    def blank_standing(self) -> Standing:
        """One with nothing read yet."""
        return Standing(self.looks[-1])

    def look(
        self,
        tried: Sequence[tuple[Standing, Scenario]],
        table: str,
        cards: Collection[str],
        games: range,
        label: str,
    ) -> None:
        """Add these games to each standing, and read the measures and these cards again."""
        works, by_ban = [], any(target.key in BY_BAN for target in self.targets)
        for _, scenario in tried:
            kinds = tuple(kind for kind, card in enumerate(scenario.cards) if card.name in cards)
            works.append(SurveyWork.with_hands(scenario, self.runner.seed, kinds if by_ban else ()))
        level = simultaneous_level(len(self.targets) * len(self.shares))
        for (standing, scenario), survey in zip(
            tried, self.runner.play_each(works, games, label), strict=True
        ):
            earlier = standing.surveys.get(table)
            survey = standing.surveys[table] = earlier + survey if earlier else survey
            for target in self.targets:
                # By ban, a card is read when dealt and when played, and in points both as score and as lead.
                picks = (4 if target.key in BY_BAN else 1) * (1 if target.card else len(scenario.cards))
                among = len(self.tables) * (picks if target.on_cards else 1)
                for card, reading in target.readings(survey, cards, level, among).items():
                    standing.record(Part(target, card, table), reading)

    def weigh(
        self,
        scenario: Scenario,
        cards: Iterable[str] | None,
        label: str,
        *,
        confirming: bool = False,
    ) -> Standing:
        """The measures and `cards` (by default all that the targets are about) at each table.

        A card or a table is let off as soon as it surely meets its targets; when `confirming`, not before
        the run's games at the scenario's own table. Close calls are left open once something is surely
        missed, or in a search, once something seems to be.
        """
        standing, stretches = self.blank_standing(), self.fresh_games()
        everything = set(self.cards_of(scenario) if cards is None else cards)
        playing = {table: (self.adapted(scenario, table), everything) for table in self.tables}
        for so_far, games in zip(self.looks, stretches, strict=True):
            failed = MISSED in standing.verdicts() if confirming else standing.any_out()
            if failed and so_far > self.games:
                break
            for table, (seated, watched) in list(playing.items()):
                self.look([(standing, seated)], table, watched, games, f"{label} ({table})")
                if confirming and table == self.own and so_far < self.games:
                    continue
                going_on = (UNDECIDED,) if so_far >= self.games else (UNDECIDED, MISSED)
                left = {
                    p.card
                    for p in standing.readings
                    if p.table in (table, BEST) and standing.verdict(p) in going_on
                }
                playing[table] = seated, left & watched
                if not left:
                    del playing[table]
        return standing

    def cards_of(self, scenario: Scenario) -> set[str]:
        """The cards that the targets are about."""
        on_cards = [target for target in self.targets if target.on_cards]
        return {card.name for card in scenario.cards if any(t.card in ("", card.name) for t in on_cards)}
