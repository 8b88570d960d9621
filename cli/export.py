"""`faceeater export`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("export")
@click.argument("source", metavar="DIR")
@options.repeated("--table", metavar="NAME", help="Only this table. May be repeated.  [default: all]")
@click.option("--out", metavar="DIR", help="The folder for the CSV files.  [default: DIR/csv]")
@click.option("--overwrite", is_flag=True, help="Replace CSV files that are already there.")
@options.as_json
def command(as_json: bool, **keywords: Any) -> None:
    """Write the tables in a results folder as CSV files, and print their paths."""
    from faceeater.analysis.results.export import export

    files = [str(path) for path in export(**keywords)]
    if as_json:
        output.print_json({"files": files})
    else:
        output.say("\n".join(files))
