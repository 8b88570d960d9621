"""`faceeater simulate`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("simulate")
@click.argument("scenarios", type=options.SOURCE, nargs=-1, metavar="[SCENARIO.toml]...")
@options.table_options
@options.adapt
@options.games
@options.precision
@options.stack(options.seed, options.workers, options.scheduler, options.out)
@click.option("--resume", is_flag=True, help="Finish, repair or extend the run in --out.")
@options.overwrite
@click.option("--summary-only", is_flag=True, help="Keep no games, rounds and seats tables.")
@options.repeated("--record", metavar="plays", help="Add the table plays: a row per Power Card played.")
@click.option("--checked", is_flag=True, help="Count the cards after every turn (slower).")
@options.as_json
def command(scenarios: tuple[Any, ...], as_json: bool, **keywords: Any) -> None:
    """Play a batch of games (100,000 by default), store it and print a summary.

    Several scenario files are played in turn, each into its own subfolder of --out.
    """
    from faceeater.analysis.simulate import simulate

    scenario = scenarios if len(scenarios) > 1 else next(iter(scenarios), None)
    output.answer(lambda: simulate(scenario, **keywords), as_json, keywords["out"])
