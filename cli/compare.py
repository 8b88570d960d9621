"""`faceeater compare`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("compare")
@options.play_options
@click.argument("files", nargs=-1, type=options.SOURCE, metavar="[VARIANT.toml]...")
@options.repeated(
    "--variant",
    type=options.SOURCE,
    metavar="FILE",
    help="A variant, when no baseline file comes before it. May be repeated.",
)
@options.repeated(
    "--vary",
    metavar="KEY=A,B,C",
    help="Try each value of a dotted key: players=3,5 or cards.Annihilator.points=300,400. Repeat it for a "
    "grid. Separate the values with semicolons if they hold commas. "
    "calls=printed tries the seven printed calls.",
)
@click.option("--rulings", is_flag=True, help="Try every ruling's other values, and rank them.")
@options.repeated(
    "--margin",
    metavar="[MEASURE=]VALUE",
    help="The least difference that matters, for one measure or for all the shares. May be repeated.  "
    "[default: 0.01 for shares, 0.5 for turns]",
)
@click.option(
    "--card-games",
    metavar="N",
    help="Games for weighing the cards in a variant's file and in the baseline; 0 skips it.  "
    "[default: half of --games]",
)
@options.precision
@options.repeated(
    "--show",
    metavar="MEASURE",
    help="Also print each variant's own value of this measure, such as set_down or void. May be repeated.",
)
def command(as_json: bool, files: tuple[Any, ...], variant: tuple[Any, ...] | None, **arguments: Any) -> None:
    """What does a change do?

    Plays each variant on the baseline's deals (50,000 games by default). The first file is the baseline;
    a file given alone is compared with the printed game.
    """
    from faceeater.analysis.compare import compare

    output.answer(
        lambda: compare(variants=[*files, *(variant or ())], **arguments), as_json, arguments["out"]
    )
