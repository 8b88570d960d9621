"""`faceeater tune`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("tune")
@options.stack(options.scenario, options.players, options.call)
@options.policies("--policy", help="The policy to start from.  [default: balanced]")
@options.policies(
    "--against",
    help="The policy in the other seats. Repeat it to do well against several.  [default: the start]",
)
@options.repeated(
    "--vary",
    metavar="KEY",
    help="Search only this setting or table of settings: defence, attack.target. May be repeated.",
)
@click.option("--generations", default="30", show_default=True, metavar="N", help="Steps of the search.")
@click.option("--population", default="24", show_default=True, metavar="N", help="Candidates a step.")
@click.option("--confirm", metavar="N", help="Games to confirm on.  [default: 25 times --games]")
@click.option("--name", default="tuned", show_default=True, help="The tuned policy's name.")
@options.stack(options.settings, options.adapt, options.run_options)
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
    from faceeater.analysis.strategy.tuning import tune
    from faceeater.reports.summaries.policies import policy_text

    result = output.answer(lambda: tune(**keywords), as_json, keywords["out"])
    if keywords["out"] is None and not as_json:
        output.say(f"\n{policy_text(result.summary)}")
