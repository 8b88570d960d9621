"""Who sits where while a policy trains. The chunks of a batch go round the lineups in order."""

import random
from collections.abc import Sequence
from typing import Any

from faceeater.analysis.experiment.adapting.trainer import Lineup
from faceeater.simcore.game.calls import DEFAULT_CALL, PRINTED_CALLS
from faceeater.simcore.scenario.policy import Policy
from faceeater.simcore.scenario.scenario import Scenario

VARIED_LINEUPS = 120
TABLE_SIZES = (2, 3, 4, 4, 4, 4, 5, 6)
RIVALS = ("expert", "balanced", "expert", "balanced", "aggressive", "casual")
MADE_UP_CARDS = 8  # in a deck that has any


def self_play(scenario: Scenario, learner: Policy) -> list[Lineup]:
    """Mostly against itself; and against its earlier self and a preset, lest it learn to beat only itself."""
    itself = _lineup(scenario, learner, learner, range(scenario.players))
    earlier = _lineup(scenario, learner, learner, range(0, scenario.players, 2))
    preset = _lineup(scenario, learner, "balanced", range(1, scenario.players, 2))
    return [itself, itself, itself, earlier, itself, itself, itself, preset]


def practice(scenario: Scenario, learner: Policy) -> list[Lineup]:
    """Every seat learns."""
    return [_lineup(scenario, learner, learner, range(scenario.players))]


def best_reply(scenario: Scenario, learner: Policy, fields: Sequence[Policy]) -> list[Lineup]:
    """One seat, each in turn, against a table of each field."""
    return [_lineup(scenario, learner, field, [seat]) for seat in range(scenario.players) for field in fields]


def varied(scenario: Scenario, learner: Policy, seed: int) -> list[Lineup]:
    """Every table size and printed call; some lineups with presets, and some with made-up cards."""
    luck = random.Random(seed)
    lineups = []
    for number in range(VARIED_LINEUPS):
        players = TABLE_SIZES[(number + number // len(TABLE_SIZES)) % len(TABLE_SIZES)]
        call = DEFAULT_CALL if luck.random() < 0.6 else one_of(luck, PRINTED_CALLS)
        changes: dict[str, Any] = {"players": players, "calls": call, "rules.starting_scores": []}
        if number % 4 == 3:
            changes["cards"] = {f"Made up {card}": made_up(luck) for card in range(MADE_UP_CARDS)}
        first = one_of(luck, range(players))
        seats = range(players) if luck.random() < 0.6 else [first, *range(first + 2, players, 2)]
        lineups.append(_lineup(scenario.changed(changes), learner, one_of(luck, RIVALS), seats))
    return lineups


def _lineup(scenario: Scenario, learner: Policy, others: Policy | str, seats: Sequence[int]) -> Lineup:
    policies = [learner if seat in seats else others for seat in range(scenario.players)]
    return Lineup(scenario.changed({"policies": policies}), sum(1 << seat for seat in seats))


def one_of(luck: random.Random, choices: Sequence[Any]) -> Any:
    """Python promises that only `random()` gives the same numbers in every version."""
    return choices[int(luck.random() * len(choices))]


def made_up(luck: random.Random) -> dict[str, Any]:
    """A card of one or two effects, which may help or harm anyone."""

    def either(*choices: Any) -> Any:
        return one_of(luck, choices)

    def effect() -> dict[str, Any]:
        who = either("target", "target", "target", "me", "me", "leader", "left", "opponents", "everyone")
        other, cards = either("target", "target", "leader"), either(1, 1, 2, 3)
        points = either(25, 50, 100, 200, 300, 500, 800) * either(1, 1, -1) * (-1 if who == "me" else 1)
        kind = either("any", "regular", "power", "power", "joker")
        timed = either("each.down", "not each.down", "round == rounds", "me.turns >= 2", "each.cards < 6")
        verbs: list[dict[str, Any]] = [
            *[{"do": "score", "who": who, "points": points}] * 3,
            *[{"do": "score", "who": who, "points": f"{points} if {timed} else {points // 10}"}] * 2,
            {"do": "draw", "who": who, "cards": cards},
            {"do": "discard", "who": who, "cards": cards, "kind": kind, "pick": either("random", "owner")},
            {"do": "take", "from": other, "cards": cards, "kind": kind, "pick": either("random", "taker")},
            {"do": "swap", "who": other, "what": either("round_scores", "totals"), "limit": abs(points)},
            {"do": "skip", "who": who, "turns": either(1, 2)},
            {"do": "afflict", "who": who, "points": either(25, 50, 100), "turns": either(2, 3, 5)},
            {"do": "shield", "who": "me", "turns": either(1, 2, 3)},
            either({"do": "extra_turn"}, {"do": "end_round"}),
            either({"do": "peek", "who": other}, {"do": "pass", "to": "left", "cards": cards, "kind": kind}),
        ]
        return dict(one_of(luck, verbs))

    if luck.random() < 0.15:
        answer = either({"do": "stop"}, {"do": "scale", "percent": 50}, {"do": "redirect", "to": "attacker"})
        return {"timing": "answer", "effects": [answer]}
    return {"timing": either("any_time", "own_turn"), "effects": [effect() for _ in range(either(1, 1, 2))]}
