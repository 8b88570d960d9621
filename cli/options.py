"""Options that commands share. Each reaches the command under its Python keyword, or as None."""

import json
import os
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])


class Source(click.ParamType):
    """A scenario or a policy: a name, a file, or its keys as JSON, as a Reproduce line may give them."""

    name = "source"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not (isinstance(value, str) and value.startswith("{")) or os.path.exists(value):
            return value
        try:
            document = json.loads(value)
        except (ValueError, RecursionError) as error:
            self.fail(f"it is no file, and not valid JSON: {error}.", param, ctx)
        if "policies" in document:  # typed by the user, so a Python policy in it may run
            from faceeater.simcore.scenario.code import given

            document["policies"] = given(document["policies"])
        return document


SOURCE = Source()


def stack(*decorators: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator, listed by --help in this order."""

    def decorate(function: F) -> F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def repeated(*names: str, metavar: str, help: str, type: click.ParamType = click.STRING) -> Callable[[F], F]:
    """An option that may be given several times: a tuple, or None when absent."""
    return click.option(
        *names,
        type=type,
        multiple=True,
        metavar=metavar,
        help=help,
        callback=lambda ctx, param, values: values or None,
    )


def policies(name: str, help: str) -> Callable[[F], F]:
    """An option that takes a policy, and may be repeated."""
    return repeated(name, type=SOURCE, metavar="NAME_OR_FILE", help=help)


scenario = click.argument("scenario", type=SOURCE, required=False, metavar="[SCENARIO.toml]")
players = click.option("--players", metavar="N", help="2 to 6.  [default: 4]")
call = repeated(
    "--call",
    metavar="TEXT",
    help="The call, as spoken at the table. Repeat it for a menu that callers choose from.  "
    "[default: two sets of three, limit three sets]",
)
policy = policies("--policy", help="Once for all seats, or once per seat.  [default: balanced]")
settings = repeated(
    "--set",
    metavar="KEY=VALUE",
    help="Any scenario key, dotted: rulings.ace=low, cards.Annihilator.points=300. May be repeated.",
)
games = click.option("--games", metavar="N", help="How many games: 5000, 250k, 1M or 1e6.")
precision = click.option(
    "--precision",
    metavar="SHARE",
    help="Play until the main intervals are this narrow: 0.01 or 1% is ±1 point of win share. "
    "--games is then the cap.",
)
adapt = click.option(
    "--adapt",
    metavar="N",
    help="Training games that learned seats get on a changed scenario before it is measured; 0 is none.",
)
seed = click.option("--seed", metavar="N", help="When absent, a fresh one is drawn and shown.")
workers = click.option(
    "--workers", metavar="N", help="Threads. Never changes a result.  [default: all usable cores]"
)
scheduler = click.option(
    "--scheduler", "client", metavar="ADDRESS", help="Play on the Dask cluster at this address."
)
out = click.option("--out", metavar="DIR", help="Store the results in this folder.")
overwrite = click.option("--overwrite", is_flag=True, help="Replace results that --out already holds.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")

table_options = stack(players, call, policy, settings)
run_options = stack(games, seed, workers, scheduler)
output_options = stack(out, overwrite, as_json)
play_options = stack(scenario, table_options, adapt, run_options, output_options)
