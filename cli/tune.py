"""`faceeater tune`."""

from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.strategy.tuning.command import Tune


@click.command("tune")
@options.stack(options.scenario, options.players, options.call)
@options.repeated("--policy", metavar="NAME_OR_FILE", help="The policy to start from.  [default: balanced]")
@options.repeated(
    "--against",
    metavar="NAME_OR_FILE",
    help="The policy in the other seats. Repeat it to do well against several.  [default: the start]",
)
@options.repeated(
    "--vary",
    metavar="KEY",
    help="Search only this setting or table of settings: defence, attack.target. May be repeated.",
)
@click.option(
    "--generations", type=int, default=30, show_default=True, metavar="N", help="Steps of the search."
)
@click.option("--population", type=int, default=24, show_default=True, metavar="N", help="Candidates a step.")
@click.option(
    "--confirm", type=options.Count(), metavar="N", help="Games to confirm on.  [default: 25 times --games]"
)
@click.option("--name", default="tuned", show_default=True, help="The tuned policy's name.")
@options.stack(options.settings, options.run_options)
@click.option(
    "--out",
    metavar="PATH",
    help="A policy file, FILE.toml; or a results folder, which holds it as tuned.toml.",
)
@options.stack(options.overwrite, options.as_json)
def command(as_json: bool, **keywords: Any) -> None:
    """What is the strongest policy here? Searches the settings and writes a policy file.

    CMA-ES varies the numbers and the word choices. Each candidate plays --games games (default
    4,000) as one rotating seat against each table; a generation shares its deals. Changes that do
    not help on new deals are then undone, and the result is measured against the starting policy
    on a seed that the search never saw. Without --out, the policy file is printed.
    """
    from faceeater.analysis.strategy.tuning.command import tune

    result = tune(**keywords)
    output.show(result, as_json, summarize, keywords["out"])
    if keywords["out"] is None and not as_json:
        output.say()
        output.say(result.data["policy"].rstrip())


def summarize(result: "Tune") -> None:
    """Print the changed settings and the confirmation."""
    from faceeater.analysis.stats.text import format_estimate

    data, confirmation = result.data, result.data["confirmation"]
    output.say(
        f"Tuned {data['start']} against {', '.join(data['fields'])}: {len(data['history']):,} generations of "
        f"{data['population']:,}, {data['games']:,} games a candidate and table, "
        f"seed {data['seed']}; 95% intervals",
        bold=True,
    )
    if data["changes"]:
        changes = [list(change.values()) for change in data["changes"]]
        output.print_table(["Setting", "Start", "Tuned"], changes, align="lrr")
    else:
        output.say("No change helped.")
    output.print_table(
        ["", ""],
        [
            ["Win share, tuned", format_estimate(confirmation["tuned"], percent=True)],
            ["Win share, start", format_estimate(confirmation["start"], percent=True)],
            ["Gain", format_estimate(confirmation["gain"], percent=True, signed=True)],
            ["Verdict", confirmation["verdict"]],
        ],
        title=f"Confirmed on {confirmation['games']:,} games a table, seed {confirmation['seed']}",
    )
    output.say()
    output.say(f"Reproduce: {data['command']}")
