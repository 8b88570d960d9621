"""`faceeater report`."""

from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.results.result import Result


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

    output.show(report(**keywords), as_json, summarize)


def summarize(result: "Result") -> None:
    """The page's path alone, so that a script can open it."""
    output.say(result.data["page"])
