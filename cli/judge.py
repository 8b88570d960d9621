"""`faceeater judge`."""

import click

from faceeater.cli import options, output


@click.command("judge")
@click.argument("file")
@click.option("--case", metavar="N", help="Judge only this case of a file that has several.")
@options.settings
@options.as_json
@click.pass_context
def command(ctx: click.Context, file: str, case: str | None, set: tuple[str, ...], as_json: bool) -> None:
    """What do the rules say happens here?

    Runs the steps of a situation FILE through the rules that simulations use. Only the listed steps
    happen. The exit status is 1 if a step is illegal, or the outcome is not what the file expects.

    \b
    A situation file:
      hands = [["Annihilator", "7r"], ["Cancel", "Kb"]]
      steps = [
        { seat = 1, play = "Annihilator", on = 2 },
        { seat = 2, answer = "Cancel" },
      ]
    """
    from faceeater.analysis.judge import judge

    judgement = output.answer(lambda: judge(file, case=case, set=set), as_json)
    if not judgement.legal or judgement.misses:
        ctx.exit(1)
