"""`faceeater train`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("train")
@options.stack(options.scenario, options.players, options.call)
@options.policies(
    "--policy", help="The policy to start from. One without weights starts from nothing.  [default: learned]"
)
@options.policies(
    "--against", help="Learn a best reply to a table of this policy. May be repeated.  [default: self-play]"
)
@click.option("--varied", is_flag=True, help="Mix table sizes, calls, presets and made-up cards.")
@click.option("--confirm", metavar="N", help="Games to confirm on.  [default: a fifth of --games, up to 40k]")
@click.option("--name", default="trained", show_default=True, help="The trained policy's name.")
@options.stack(options.settings, options.run_options)
@click.option(
    "--out",
    metavar="PATH",
    help="A policy file, FILE.toml; or a results folder, which holds it as trained.toml.",
)
@options.stack(options.overwrite, options.as_json)
def command(as_json: bool, **keywords: Any) -> None:
    """What can a player learn here? Trains the learned player and writes a policy file.

    It learns from --games games (default 200,000), and is then measured beside the starting policy on
    a seed that training never saw. Ctrl-C stops early and keeps what was learned. --policy FILE plays
    the result in any command.
    """
    from faceeater.analysis.strategy.training import train
    from faceeater.simcore.notes import note

    if keywords["out"] is None and not as_json:
        note("What is learned will not be kept. Add --out FILE.toml to keep it.")
    if output.answer(lambda: train(**keywords), as_json, keywords["out"]).summary.interrupted:
        raise KeyboardInterrupt
