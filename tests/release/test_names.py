"""Every function, argument, member, command and flag of the release is still there."""

import json

import pytest

import faceeater as fe
from release.pin import HERE, arguments, commands, members

NAMES = json.loads((HERE / "names.json").read_text(encoding="utf-8"))


def broken_arguments(then, now):
    """The arguments that would make an old call fail."""
    gone = [n for n, it in then.items() if n not in now or it["position"] not in (None, now[n]["position"])]
    return gone + [n for n, it in now.items() if it["required"] and not then.get(n, {}).get("required")]


def broken_members(then, now):
    return [
        name
        for name, taken in then.items()
        if name not in now or (taken and broken_arguments(taken, now[name] or {}))
    ]


@pytest.mark.parametrize("name", NAMES["functions"])
def test_a_function_takes_the_same_arguments(name):
    assert name in fe.__all__
    assert not broken_arguments(NAMES["functions"][name], arguments(getattr(fe, name)))


def test_a_scenario_has_the_same_members():
    assert not broken_members(NAMES["scenario"], members(fe.Scenario()))


def test_bad_input_is_still_a_value_error():
    assert issubclass(fe.InputError, ValueError)


@pytest.mark.parametrize("name", NAMES["commands"])
def test_a_command_takes_the_same_flags(name):
    assert NAMES["commands"][name].items() <= commands()[name].items()
