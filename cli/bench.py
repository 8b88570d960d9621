"""`faceeater bench`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("bench")
@options.stack(options.scenario, options.table_options, options.games, options.seed, options.workers)
@click.option("--laps", metavar="N", help="How many times to time each line.  [default: 5]")
@options.output_options
def command(as_json: bool, **keywords: Any) -> None:
    """Speed, and the engine's signature.

    Times FaceEater, with its tables filled, and Mr. Face at four players, on one thread and on
    --workers threads. --games is for each lap of FaceEater. A turn of Mr. Face is one face.

    A signature is a hash of the results of fixed scenarios, whatever the options here. Two
    installations with the same signature play those games alike. The identity is a hash of the
    engines' sources: a run resumes, and a cluster plays, only under the same one.
    """
    from faceeater.analysis.bench import bench

    output.answer(lambda: bench(**keywords), as_json, keywords["out"])
