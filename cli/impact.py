"""`faceeater impact`."""

from typing import TYPE_CHECKING, Any

import click

from faceeater.cli import options, output

if TYPE_CHECKING:
    from faceeater.analysis.impact.command import Impact

_SHOWN_COMBINATIONS = 8


@click.command("impact")
@options.play_options
@options.precision
@options.repeated(
    "--card",
    metavar="NAME",
    help="Weigh only this card, which is far quicker. May be repeated.  [default: all]",
)
@click.option("--banned-games", metavar="N", help="Games for each ban; 0 skips them.  [default: games / 5]")
@click.option(
    "--removed-games", metavar="N", help="Games for each blanking; 0 skips them.  [default: games / 20]"
)
@options.repeated(
    "--also-under",
    metavar="POLICY",
    help="Judge the cards again under this policy, and flag verdicts that flip. May be repeated; "
    "`none` skips it.  [default: aggressive and defensive]",
)
@click.option(
    "--margin",
    metavar="SHARE",
    help="A card is too strong if being dealt it, or playing it, adds more win share.  [default: 0.05]",
)
@click.option(
    "--points-margin",
    metavar="N",
    help="Or if it moves the final score, or the lead, by more points.  [default: 300]",
)
@click.option(
    "--dead-margin",
    metavar="SHARE",
    help="A card is dead weight if playing it moves win share by less.  [default: 0.01]",
)
def command(as_json: bool, **arguments: Any) -> None:
    """What is each card worth?

    Three experiments: being dealt the card, one seat being banned from playing it, and blanking it for
    the whole table. --games (100,000 by default) sizes the first, and the others follow from it.
    """
    from faceeater.analysis.impact.command import impact

    output.show(impact(**arguments), as_json, _summarize, arguments["out"])


def _summarize(result: "Impact") -> None:
    from faceeater.analysis.impact.verdicts import HARMFUL, TOO_STRONG

    data = result.data
    output.say(f"{data['scenario']['name']}: what each card is worth", bold=True)
    output.say(
        f"{data['games']:,} games, {data['banned_games']:,} for each ban and {data['removed_games']:,} for "
        f"each blanking; {data['scenario']['players']} players ({data['policy']}); seed {data['seed']}."
    )
    _print_cards(data["cards"])
    output.say()
    output.say(
        "Intervals are 95%, card by card; verdicts use wider ones that hold for all these cards at once."
    )
    for verdict, meaning in data["meanings"].items():
        output.say(f"{verdict.capitalize()}: {meaning}")
    output.say()
    for card in data["cards"]:
        if card["verdict"] in (TOO_STRONG, HARMFUL):
            output.say(f"On the wider interval: {card['reason']}")
    if data["not_in_deck"]:
        output.say(f"Not in the deck: {', '.join(data['not_in_deck'])}.")
    _print_flips(data["cards"], data["policy"], data["also_under"])
    _print_removed(data["cards"])
    _print_combinations(data["combinations"][:_SHOWN_COMBINATIONS])
    output.say()
    output.say(f"Reproduce: {data['command']}")


def _points(estimate: Any) -> str:
    from faceeater.analysis.stats.text import format_estimate

    return format_estimate(estimate, percent=True, signed=True) if estimate else ""


def _print_cards(cards: list[dict[str, Any]]) -> None:
    output.print_table(
        ["", "Card", "Win share if dealt", "Win share from playing it", "Verdict"],
        [
            [
                card["rank"],
                card["card"],
                _points(card["dealt"]["win_share"]),
                _points(card["banned"] and card["banned"]["when_held"]),
                card["verdict"] + (" (flips)" if card["flips"] else ""),
            ]
            for card in cards
        ],
        align="rlrrl",
    )


def _print_flips(cards: list[dict[str, Any]], policy: str, others: list[str]) -> None:
    rows = [
        [card["card"], card["verdict"], *(card["under"][name]["verdict"] for name in others)]
        for card in cards
        if card["flips"]
    ]
    if rows:
        output.print_table(["Card", policy, *others], rows, title="Verdicts that flip with the policy")
    elif others:
        output.say(f"No verdict is shown to flip under {' or '.join(others)}.")


def _print_removed(cards: list[dict[str, Any]]) -> None:
    from faceeater.analysis.measures.catalogue import MEASURES
    from faceeater.analysis.stats.differences import HIGHER, LOWER
    from faceeater.analysis.stats.text import format_estimate

    rows = [
        [
            card["card"],
            MEASURES[key].label,
            format_estimate(change, percent=MEASURES[key].percent, signed=True),
        ]
        for card in cards
        for key, change in (card["removed"] or {}).items()
        if change["verdict"] in (HIGHER, LOWER)
    ]
    if rows:
        title = "What blanking a card clearly does to the table"
        output.print_table(["Card", "Measure", "Change per copy"], rows, title=title, align="llr")


def _print_combinations(pairs: list[dict[str, Any]]) -> None:
    if pairs:
        output.print_table(
            ["Cards", "Played together", "Extra win share if dealt both", ""],
            [
                [
                    " + ".join(pair["cards"]),
                    f"{pair['played_together']:,}",
                    _points(pair["synergy"]),
                    "clear" * pair["clear"],
                ]
                for pair in pairs
            ],
            title="Combinations (intervals hold for all pairs at once)",
            align="lrrl",
        )
