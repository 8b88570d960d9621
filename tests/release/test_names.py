"""Every function, argument, member, command and flag of each release is still there."""

import json

import pytest

import faceeater as fe
from release.pin import HERE, RELEASES, arguments, commands, members

NAMES = {release: json.loads((HERE / release / "names.json").read_bytes()) for release in RELEASES}


def each(group):
    return [
        pytest.param(name, then, id=f"{release}-{name}")
        for release, names in NAMES.items()
        for name, then in names.get(group, {}).items()
    ]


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


@pytest.mark.parametrize(("name", "then"), each("functions"))
def test_a_function_takes_the_same_arguments(name, then):
    assert name in fe.__all__
    assert not broken_arguments(then, arguments(getattr(fe, name)))


@pytest.mark.parametrize(("name", "then"), each("classes"))
def test_a_class_has_the_same_members(name, then):
    assert name in fe.__all__
    assert set(then) <= set(dir(getattr(fe, name)))


@pytest.mark.parametrize("release", RELEASES)
def test_a_scenario_has_the_same_members(release):
    assert not broken_members(NAMES[release]["scenario"], members(fe.Scenario()))


def test_bad_input_is_still_a_value_error():
    assert issubclass(fe.InputError, ValueError)


@pytest.mark.parametrize(("name", "then"), each("commands"))
def test_a_command_takes_the_same_flags(name, then):
    assert then.items() <= commands()[name].items()
