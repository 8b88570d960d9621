"""`faceeater describe`."""

from typing import Any

import click

from faceeater.cli import options, output


@click.command("describe")
@click.argument("topic", required=False)
@options.scenario
@click.option(
    "--card", multiple=True, metavar="NAME", help="Print this card's or house rule's definition. Repeatable."
)
@options.table_options
@options.adapt
@options.as_json
def command(topic: str | None, scenario: str | None, as_json: bool, **arguments: Any) -> None:
    """List the cards, calls, rules, rulings and policies, or print lines to start from.

    TOPIC is cards, calls, rules, rulings or policies; without one, all are listed. The topic language lists
    the words of the card language; habits, or a preset's name, says how a policy uses each card. The topics
    scenario, policy and definitions, and the name of a card, print TOML:

    \b
      faceeater describe scenario > house.toml
      faceeater describe policy --policy aggressive > bot.toml
      faceeater describe cards house.toml
      faceeater describe Terminator >> house.toml
    """
    from faceeater.analysis.describe import describe
    from faceeater.simcore.notes import note

    # A lone argument is a topic or a file, which `describe` tells apart.
    result = (
        describe(topic, **arguments) if scenario is None else describe(scenario, topic=topic, **arguments)
    )
    if result.tables or as_json:
        output.answer(lambda: result, as_json)
    else:
        click.echo((result.file or "").encode(), nl=False)  # bytes: UTF-8 whatever the terminal's encoding
    for text in () if as_json or result.summary.calls else result.summary.notes:
        note(text)
