"""The tables at which a scenario is judged: its own, and each policy of the panel in every seat."""

import os
from collections.abc import Mapping, Sequence

from faceeater.simcore.reading.words import fold, refuse
from faceeater.simcore.scenario import code
from faceeater.simcore.scenario.policy import PANEL, Policy, PolicySource, load_policy
from faceeater.simcore.scenario.scenario import Scenario

MAX_OTHER_POLICIES = 16


def panel_tables(scenario: Scenario, others: Mapping[str, Policy]) -> dict[int, list[Scenario]]:
    """By size, the scenario's own size first: its own table, then the others. None has adapted yet."""
    sizes = [scenario.at_size(players) for players in scenario.sizes]
    return {
        own.players: [
            own,
            *(own.changed({"policies": each}) for each in others.values() if {each} != set(own.policies)),
        ]
        for own in sizes
    }


def other_policies(
    table: Scenario, given: "PolicySource | Sequence[PolicySource] | None"
) -> dict[str, Policy]:
    """The policies to try besides the table's own, each under its name or its file."""
    if given is None:
        given = [
            name for name in PANEL if name not in {each.name for each in table.policies if not each.is_preset}
        ]
    sources = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    if len(sources) > MAX_OTHER_POLICIES:
        refuse("--also-under", f"{len(sources):,} policies are more than the limit of {MAX_OTHER_POLICIES}.")
    others: dict[str, Policy] = {}
    for source in sources:
        if isinstance(source, str) and fold(source) == "none":
            continue
        policy = load_policy(code.given(source)).for_deck(table.cards)
        if policy in others.values() or all(policy == seated for seated in table.policies):
            continue
        if any(
            policy.name == known.name and policy != known for known in (*others.values(), *table.policies)
        ):
            refuse("--also-under", f'two different policies are called "{policy.name}". Rename one.')
        if isinstance(source, str | os.PathLike):
            others[os.fspath(source)] = policy
        else:
            others[policy.name if policy.is_preset else policy_file(len(others))] = policy
    return others


def policy_file(place: int) -> str:
    """The name under which a policy that was given as an object is stored."""
    return f"policy-{place + 1}.toml"
