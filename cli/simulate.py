"""`faceeater simulate`."""

from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.results.result import Result

HEADLINE_MEASURES = ("turns_per_round", "set_down", "lock_outs", "comebacks", "power_card_points", "void")


@click.command("simulate")
@click.argument("scenarios", nargs=-1, metavar="[SCENARIO.toml]...")
@options.table_options
@options.games
@options.precision
@options.stack(options.seed, options.workers, options.scheduler, options.out)
@click.option("--resume", is_flag=True, help="Finish, repair or extend the run in --out.")
@options.overwrite
@click.option("--summary-only", is_flag=True, help="Keep no games, rounds and seats tables.")
@click.option("--checked", is_flag=True, help="Count the cards after every turn (slower).")
@options.as_json
def command(scenarios: tuple[str, ...], as_json: bool, **keywords: Any) -> None:
    """Play a batch of games (100,000 by default), store it and print a summary.

    Several scenario files are played in turn, each into its own subfolder of --out.
    """
    from faceeater.analysis.simulate.command import simulate

    result = simulate(scenarios if len(scenarios) > 1 else next(iter(scenarios), None), **keywords)
    output.show(result, as_json, summarize, keywords["out"])


def summarize(result: "Result") -> None:
    """The summary of a run, or of each run in a batch."""
    for index, run in enumerate(result.members.values() or [result]):
        if index:
            output.say()
        _summarize_run(run.to_dict())


def _summarize_run(data: dict[str, Any]) -> None:
    from faceeater.analysis.measures.catalogue import MEASURES
    from faceeater.analysis.stats.text import format_parts

    def measure_row(key: str) -> list[str]:
        return [MEASURES[key].label, *format_parts(data["measures"][key], percent=MEASURES[key].percent)]

    scenario = data["scenario"]
    games, rounds = (f"{data[key]:,} {key[:-1] if data[key] == 1 else key}" for key in ("games", "rounds"))
    output.say(f"{data['name']}: {games}, {rounds}, seed {data['seed']}", bold=True)
    output.say(f"{scenario['players']} players calling " + " or ".join(f'"{c}"' for c in scenario["calls"]))
    seats = zip(scenario["policies"], data["win_share"], strict=True)
    output.print_table(
        ["Seat", "Policy", "Win share", "95% interval"],
        [
            [seat, policy["name"], *format_parts(share, percent=True)]
            for seat, (policy, share) in enumerate(seats, 1)
        ],
        align="rlrl",
    )
    output.print_table(
        ["Measure", "Value", "95% interval"],
        map(measure_row, (*HEADLINE_MEASURES, *data["endings"])),
        align="lrl",
    )
