"""Mr. Face: its rules, the model of its players, its scenario files and its engine."""

from faceeater.simcore.mrface.engine import Engine, Games, signature
from faceeater.simcore.mrface.game import MAX_PLAYERS, OUTCOMES, PEOPLE_PRESETS, Game, People, Rules
from faceeater.simcore.mrface.scenario import BASELINE, MrFaceScenario, ScenarioSource, load_scenario

__all__ = [
    "BASELINE", "MAX_PLAYERS", "OUTCOMES", "PEOPLE_PRESETS", "Engine", "Game", "Games", "MrFaceScenario",
    "People", "Rules", "ScenarioSource", "load_scenario", "signature",
]  # fmt: skip
