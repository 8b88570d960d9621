"""The one table of commands agrees with the functions, the package and the manual."""

import ast
import inspect
from pathlib import Path

import pytest

import faceeater as fe
from faceeater.analysis.commands.table import COMMANDS

ROOT = Path(__file__).parents[3]
# Keywords that a function shares with the others, and has no use for.
UNUSED = {"train": {"adapt"}, "bench": {"adapt", "client"}}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_options_are_its_functions_keywords(name):
    command, function = COMMANDS[name], getattr(fe, name)
    keywords = [word.strip("[].").lower() for word in command.arguments]
    keywords += [option.keyword for option in command.options]
    assert sorted([*keywords, *UNUSED.get(name, ())]) == sorted(inspect.signature(function).parameters)
    for option in command.options:
        assert getattr(fe, name).__doc__.count(f"\n    {option.keyword}: ") == 1


def test_type_checkers_are_shown_every_public_name_where_it_is():
    tree = ast.parse((ROOT / "api" / "__init__.py").read_text(encoding="utf-8"))
    (typed,) = (node for node in tree.body if isinstance(node, ast.If))
    homes = {node.names[0].name: node.module for node in typed.body}
    assert homes == {name: getattr(fe, name).__module__ for name in fe.__all__}


def test_every_public_name_can_be_imported():
    names = {}
    exec("from faceeater import *", names)
    assert callable(names["simulate"]) and names.keys() >= {*COMMANDS, "load", "Scenario"}
