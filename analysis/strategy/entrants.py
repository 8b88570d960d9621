"""The policies given to `tournament` and `tune`: reading them, storing them, naming them in a command."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.values import show
from faceeater.simcore.scenario.policy import DEFAULT_POLICY, Policy, load_policy
from faceeater.simcore.scenario.scenario import Policies, Scenario, ScenarioSource, load_scenario


def read_entrants(
    scenario: ScenarioSource, policy: "Policies | None", **options: Any
) -> tuple[Scenario, list[Policy]]:
    """The scenario with default seats, and the policies of `policy` or else of its own seats.

    Each goes through the scenario, so that `--set policy.KEY=VALUE` changes it.
    """
    loaded = [load_scenario(scenario, policy=source, **options) for source in _sources(policy) or [None]]
    entrants = distinct(seated for each in loaded for seated in each.policies)
    return loaded[0].changed({"policies": DEFAULT_POLICY}), entrants


def read_fields(against: "Policies | None", scenario: Scenario) -> list[Policy]:
    """The policies of `against`, checked against the scenario's deck."""
    return distinct(load_policy(source).for_deck(scenario.cards) for source in _sources(against))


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


def looks_ahead(policy: Policy) -> bool:
    """Whether it searches, which makes it far slower than the others."""
    return bool(policy.settings["search.rollouts"])


def policy_words(policies: Sequence[Policy], everyone: Sequence[Policy]) -> list[str]:
    """How a command names each: as a preset, by its own file, or by the copy that is stored with a result."""
    return [
        policy.name if policy.is_preset else _own_file(policy) or _stored_name(everyone.index(policy))
        for policy in policies
    ]


def policy_files(definitions: Sequence[Mapping[str, Any]]) -> dict[str, bytes]:
    """A file for each of a result's `definitions` that is not a preset."""
    policies = enumerate(map(load_policy, definitions))
    return {_stored_name(i): policy.to_toml().encode() for i, policy in policies if not policy.is_preset}


def _stored_name(index: int) -> str:
    return f"policy-{index + 1}.toml"


def _own_file(policy: Policy) -> str | None:
    try:
        return policy.source if policy.source and load_policy(policy.source) == policy else None
    except InputError:  # the file was moved or edited during the run
        return None


def _sources(policies: Any) -> list[Any]:
    if policies is None:
        return []
    if isinstance(policies, list | tuple):
        return [source for each in policies for source in _sources(each)]
    if isinstance(policies, str) and not os.path.isfile(policies):
        return [part.strip() for part in policies.split(",")]
    return [policies]
