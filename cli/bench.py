"""`faceeater bench`."""

from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.bench import Bench

GAMES = {"faceeater": "FaceEater", "mrface": "Mr. Face"}


@click.command("bench")
@options.stack(options.scenario, options.table_options, options.games, options.seed, options.workers)
@click.option("--laps", type=int, metavar="N", help="How many times to time each line.  [default: 5]")
@options.output_options
def command(as_json: bool, **keywords: Any) -> None:
    """Speed, and the engine's signature.

    Times FaceEater, with its tables filled, and Mr. Face at four players, on one thread and on
    --workers threads. --games is for each lap of FaceEater. A turn of Mr. Face is one face.

    A signature is a hash of the results of fixed scenarios, whatever the options here. Two
    installations with the same signature play those games alike.
    """
    from faceeater.analysis.bench import bench

    output.show(bench(**keywords), as_json, summarize, keywords["out"])


def summarize(result: "Bench") -> None:
    """Print the rates and the signatures."""
    from faceeater.analysis.stats.text import format_parts

    data = result.data
    output.say(f"faceeater {data['version']} on {data['machine']}", bold=True)
    output.say(f"Wall-clock rates, with 95% intervals from {data['speeds'][0]['laps']} laps.")
    rows = []
    for speed in data["speeds"]:
        units = [unit for unit in ("rounds", "turns", "games") if unit in speed]
        for unit in units:
            heading = [GAMES[speed["game"]], speed["threads"]] if unit == units[0] else ["", ""]
            value, interval = format_parts(speed[f"{unit}_per_second"])
            rows.append([*heading, f"{value} {unit}/s", interval, f"{speed[unit]:,}"])
    output.print_table(["Game", "Threads", "Speed", "Interval", "Timed"], rows, align="lrrrr")
    output.say()
    output.say(f"Signature: {data['signature']}")
    output.say(f"Signature of Mr. Face: {data['mrface_signature']}")
    output.say(f"Reproduce: {data['command']}")
