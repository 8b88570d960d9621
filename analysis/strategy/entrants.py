"""The policies that a command is given to try: reading, adapting and storing them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from faceeater.analysis.experiment.adapting.seats import adapt_policies
from faceeater.analysis.experiment.job import Experiment
from faceeater.analysis.experiment.options import Options, read_scenario
from faceeater.analysis.results.result import Adaptation
from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.words import show
from faceeater.simcore.scenario.code import given
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy, load_policy
from faceeater.simcore.scenario.scenario import Policies, Scenario, ScenarioSource


def read_entrants(scenario: ScenarioSource, options: Options) -> tuple[Scenario, list[Policy]]:
    """The scenario with default seats, and the policies of `policy` or else of its own seats.

    Each goes through the scenario, so that `--set policy.KEY=VALUE` changes it.
    """
    sources = _sources(given(options.get("policy"))) or [None]
    loaded = [read_scenario(scenario, options | {"policy": source}) for source in sources]
    entrants = distinct(seated for each in loaded for seated in each.policies)
    return loaded[0].changed({"policies": DEFAULT_POLICY}), entrants


def read_policies(option: "Policies | None") -> list[Policy]:
    """The policies of an option that takes any number."""
    return list(map(load_policy, _sources(given(option))))


def read_fields(against: "Policies | None", scenario: Scenario) -> list[Policy]:
    """The policies of `against`, checked against the scenario's deck."""
    return distinct(policy.for_deck(scenario.cards) for policy in read_policies(against))


def distinct(policies: Iterable[Policy]) -> list[Policy]:
    """Each policy once. Results are keyed by name, so two that differ may not share one."""
    by_name: dict[str, Policy] = {}
    for policy in policies:
        if by_name.setdefault(policy.name, policy) != policy:
            raise InputError(
                f"Two different policies are called {show(policy.name)}. "
                'Give one of them another name = "..." in its file.'
            )
    return list(by_name.values())


def adapted(
    policies: Sequence[Policy], experiment: Experiment[Any]
) -> tuple[dict[Policy, Policy], Adaptation | None]:
    """Each policy as it will play, a learned one having trained on the scenario; and that training."""
    ready, adaptation = adapt_policies(
        policies, experiment.scenario, experiment.adapt_games, experiment.runner
    )
    return dict(zip(policies, ready, strict=True)), adaptation


def looks_ahead(policy: Policy) -> bool:
    """Whether it searches, which makes it far slower than the others."""
    return bool(policy.settings["search.rollouts"])


def policy_files(definitions: Sequence[Mapping[str, Any]]) -> dict[str, bytes]:
    """A file for each of a result's `definitions` that is not a preset."""
    policies = enumerate(map(load_policy, definitions), start=1)
    return {f"policy-{n}.toml": policy.to_toml().encode() for n, policy in policies if not policy.is_preset}


def _sources(policies: Any) -> list[Any]:
    if policies is None:
        return []
    if isinstance(policies, list | tuple):
        return [source for each in policies for source in _sources(each)]
    if isinstance(policies, str) and not os.path.isfile(policies):
        return [part.strip() for part in policies.split(",")]
    return [policies]
