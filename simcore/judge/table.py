"""A situation's table inside the engine: what the parts of the judge share."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn

from faceeater.simcore.engine._engine import Arbiter, Phase, Rules
from faceeater.simcore.engine.compiling import compile_scenario, modes_of
from faceeater.simcore.engine.events import Decoder
from faceeater.simcore.engine.names import card_names
from faceeater.simcore.engine.programs import CompiledMode
from faceeater.simcore.engine.refusals import Refusal, rule_for
from faceeater.simcore.game.actions import Action
from faceeater.simcore.judge.forks import Forks
from faceeater.simcore.judge.situation import Situation, Step
from faceeater.simcore.reading.words import name_key
from faceeater.simcore.scenario.scenario import Scenario

# card, meld, position, the meld's size on its first card, kind, colour, zombie
Placement = tuple[int, int, int, int, int, int, bool]


class IllegalStepError(Exception):
    """A step that the rules forbid. The message is the rule.

    `shortfall` is how far it is from legal, if another placing of the earlier cards might help; else 0.
    """

    def __init__(self, step: Step, rule: str, shortfall: int = 0) -> None:
        super().__init__(rule)
        self.step, self.shortfall = step, shortfall


class Span(NamedTuple):
    """Where a meld lies."""

    kind: int
    colour: int
    low: int
    high: int


def forbid(step: Step, refusal: int, card: str | None = None) -> NoReturn:
    """End the judging with the rule behind a refusal."""
    raise IllegalStepError(step, rule_for(refusal, step.seat, card or step.card))


def require(step: Step, refusal: int) -> None:
    """Go on only if the engine allowed the move."""
    if refusal != Refusal.LEGAL:
        forbid(step, refusal)


def index_of(seat: int | None) -> int:
    """A seat as the engine counts it: from 0, with -1 for nobody."""
    return (seat or 0) - 1


@lru_cache(maxsize=16)
def _compiled(scenario: Scenario) -> Rules:
    """Compiling takes longer than judging, and the cases of a file mostly share a scenario."""
    return Rules(compile_scenario(scenario))


class JudgedTable:
    """The engine's arbiter, with the means to talk to it in names."""

    def __init__(self, situation: Situation, forks: Forks) -> None:
        self.situation, self.forks = situation, forks
        self.scenario = scenario = situation.scenario
        self.arbiter = Arbiter(_compiled(scenario), told=True)
        self.decoder = Decoder(scenario, situation.round, situation.scores)
        self.names = card_names(scenario)
        self.codes = {name: code for code, name in self.names.items()}
        self.kinds = {card.name: card for card in scenario.cards}
        self.first_victims: list[int] = []  # of the open exchange's effects, before any answer
        self._modes: dict[str, dict[int, CompiledMode]] = {}
        # What is known of the ways in which the cards on the table could also have lain:
        self.spans: dict[int, set[Span]] = {}  # of each meld as it was laid
        self.laid_off: list[tuple[int, str]] = []  # each card, and what it was said to be
        self.has_mutated = False

    def __getitem__(self, key: str) -> Any:
        state = self.arbiter.state()
        self.forks.effort += 10 + len(state["melds"]) + len(state["undoable"]) // 8
        return state[key]

    def refusal_of_laying(self, step: Step, placements: Sequence[Placement]) -> int:
        self.forks.effort += 10 + len(placements)
        return self.arbiter.announce_laying(index_of(step.seat), placements, dry=True)

    @property
    def phase(self) -> Phase:
        return Phase(self["phase"])

    def encode(self, names: Iterable[str]) -> list[int]:
        return [self.codes[name] for name in names]

    def holds(self, seat: int, name: str | None) -> bool:
        return name is not None and self.codes[name] in self["hands"][seat]

    def is_power(self, name: str) -> bool:
        return name in self.kinds and self.kinds[name].is_power

    def modes(self, name: str | None) -> dict[int, CompiledMode]:
        """What a card can do at this table, by the engine's number for each action."""
        if name in self.kinds and name not in self._modes:
            self._modes[name] = modes_of(self.kinds[name], self.scenario)
        return self._modes.get(str(name), {})

    def actions(self, name: str | None, mode: str | None = None) -> list[int]:
        """The numbers alone; with `mode`, only under that name."""
        modes = self.modes(name)
        if mode is None or mode == "Alien Invasion":
            return list(modes)
        named = [action for action, each in modes.items() if name_key(each.name) == name_key(mode)]
        if not named and mode == "Negotiator" and modes and Action.NEGOTIATE in self.kinds[str(name)].actions:
            return [action for action in modes if action == Action.JOKING]  # as it acts at two players
        return named or (list(modes) if mode == name else [])

    def moment(self, name: str | None, action: int) -> int:
        """The printed action whose timing a mode has: its own, or the one that its effects replace."""
        replaced = self.modes(name)[action].replaces
        return action if replaced is None else replaced

    def later_steps(self, step: Step) -> list[Step]:
        """The steps after this one. A step that the judge made up has none."""
        steps = self.situation.steps
        return next((list(steps[index + 1 :]) for index, other in enumerate(steps) if other is step), [])
