"""`faceeater study`."""

from typing import Any

import click

from faceeater.cli import options, output
from faceeater.simcore.notes import printable


@click.command("study")
@options.stack(options.scenario, options.table_options)
@click.option(
    "--size",
    metavar="SIZE",
    help="quick, default or thorough: 10,000, 100,000 or a million games for each main experiment.",
)
@click.option("--quick", is_flag=True, help="Short for --size quick.")
@click.option("--thorough", is_flag=True, help="Short for --size thorough.")
@click.option(
    "--best-call",
    metavar="CRITERION",
    help='What makes a call the best, such as "least no_turn" or "minutes=30".  [default: most set_down]',
)
@options.adapt
@options.run_options
@click.option("--out", metavar="PAGE", help="The page to write.  [default: study.html, study-2.html, ...]")
@click.option("--results", metavar="DIR", help="Where to store the results.  [default: PAGE-results]")
@click.option("--overwrite", is_flag=True, help="Replace an earlier study.")
@click.option(
    "--resume", is_flag=True, help="Finish an interrupted study: that of --out, or else the latest."
)
@options.as_json
def command(as_json: bool, size: str | None, quick: bool, thorough: bool, **keywords: Any) -> None:
    """Run the whole balance study and write it as one HTML page.

    The results are stored too, so that `faceeater report` can draw the page again without playing.
    """
    from faceeater.reports.study import study

    sizes = [name for name in (size, "quick" * quick, "thorough" * thorough) if name]
    if len(sizes) > 1:
        raise click.UsageError("Give only one of --size, --quick and --thorough.")
    result = output.answer(lambda: study(size=next(iter(sizes), None), **keywords), as_json)
    click.echo(printable(f"Stored in {result.summary.results}"), err=True)
