"""`faceeater report`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("report")
@click.argument("results", metavar="DIR")
@click.option("--out", metavar="PAGE", help="The page to write.  [default: DIR/report.html]")
@click.option("--overwrite", is_flag=True, help="Replace a file that is not an earlier report.")
@options.as_json
def command(as_json: bool, **keywords: Any) -> None:
    """Draw stored results as one HTML page, and print its path.

    DIR is what --out stored, from any command that plays games, or a folder of several runs.
    """
    from faceeater.reports.report import report

    output.answer(lambda: report(**keywords), as_json)
