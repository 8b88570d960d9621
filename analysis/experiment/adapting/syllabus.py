"""What a changed game gives a learned policy to learn: some cards, and perhaps the whole of its play."""

from dataclasses import dataclass

from faceeater.analysis.experiment.adapting.lessons import Trial
from faceeater.analysis.experiment.adapting.trainer import game_mark
from faceeater.analysis.experiment.runner import Runner
from faceeater.simcore.game.actions import Action
from faceeater.simcore.game.cards import Card
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario

# The rulings that are each about one card. Any other bears on the whole game.
CARD_RULINGS = {
    "ymbj_scope": Action.JOKING,
    "ymbj_stops_ymbj": Action.JOKING,
    "cancel_on_salt": Action.CANCEL,
    "nerve_gas_turns": Action.GAS,
    "negotiator_refused": Action.NEGOTIATE,
    "soul_snatcher": Action.SWAP_SCORES,
    "terminator_timing": Action.TERMINATE,
    "terminator_ymbj": Action.TERMINATE,
    "rejuvenator": Action.REJUVENATE,
}
FEW_CARDS = 4
LARGE_SHIFT = 0.2  # in what the cards gain in a game; Soul-Snatcher gains about 0.5, and most cards under 0.1
SHIFT_GAMES = 384


@dataclass(frozen=True)
class Syllabus:
    """The kinds of card to practise, and whether all the weights must train first."""

    cards: tuple[int, ...]
    whole_game: bool

    @classmethod
    def of(cls, learner: Policy, scenario: Scenario, runner: Runner) -> "Syllabus":
        """Weights keep only a mark of their game, so with any but the printed one, all may have changed."""
        assert learner.weights
        printed = Scenario(players=scenario.players)
        rulings = [key for key, value in scenario.rulings.items() if value != printed.rulings[key]]
        ruled = {CARD_RULINGS[key] for key in rulings if key in CARD_RULINGS}
        changed = [
            kind
            for kind, card in enumerate(scenario.cards)
            if card not in printed.cards or ruled.intersection(card.actions)
        ]
        whole_game = (
            learner.weights.game != game_mark(printed)
            or (scenario.rules, scenario.house_rules) != (printed.rules, printed.house_rules)
            or not CARD_RULINGS.keys() >= set(rulings)
            or len(changed) > FEW_CARDS
            or not all(scenario.cards[kind].is_power for kind in changed)
            or _shift(learner, scenario, changed, runner) > LARGE_SHIFT
        )
        return cls(tuple(kind for kind in changed if _is_played(scenario.cards[kind])), whole_game)


def _is_played(card: Card) -> bool:
    return card.is_power and card.copies > 0 and not card.blank


def _shift(learner: Policy, scenario: Scenario, kinds: list[int], runner: Runner) -> float:
    """How far the edits move what these cards gain. The seed is fixed, so that a game has one syllabus."""
    edited = scenario.changed({"policies": learner})
    printed = Scenario(players=scenario.players, calls=scenario.calls)

    def gain(table: Scenario, kind: int) -> float:
        assert learner.weights
        if kind >= len(table.cards) or not _is_played(table.cards[kind]):
            return 0.0
        gains = Trial(table, learner.weights, (kind,)).play(SHIFT_GAMES, runner.with_seed(0))
        return table.cards[kind].copies * float(gains.mean())

    printed = printed.changed({"policies": Policy(weights=learner.weights)})
    return sum(abs(gain(edited, kind) - gain(printed, kind)) for kind in kinds)
