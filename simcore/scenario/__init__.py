"""Scenarios and policies: everything about a game but the luck."""

from faceeater.simcore.scenario.changes import Change, changes_between
from faceeater.simcore.scenario.excerpts import definition_of, toml_for
from faceeater.simcore.scenario.overrides import read_assignments, split_values, top_key
from faceeater.simcore.scenario.policy import (
    DEFAULT_POLICY,
    LADDER,
    PANEL,
    Policy,
    PolicySource,
    load_policy,
    preset_names,
)
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS
from faceeater.simcore.scenario.scenario import (
    Calls,
    Policies,
    Scenario,
    ScenarioSource,
    Settings,
    load_scenario,
)

__all__ = [
    "DEFAULT_POLICY", "LADDER", "PANEL", "SETTINGS", "TIMINGS", "Calls", "Change", "Policies", "Policy",
    "PolicySource", "Scenario", "ScenarioSource", "Settings", "changes_between", "definition_of",
    "load_policy", "load_scenario", "preset_names", "read_assignments", "split_values", "toml_for", "top_key",
]  # fmt: skip
