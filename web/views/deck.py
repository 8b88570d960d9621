"""The home screen: every card with its worth, and the goals."""

from collections import Counter
from typing import Any

from flask import Blueprint, Response, request

from faceeater.analysis.goals.cards import VERDICTS
from faceeater.simcore.game.cards import Card
from faceeater.simcore.game.deck import deck_edits
from faceeater.simcore.reading.words import fold
from faceeater.web.figures import CardFigures
from faceeater.web.forms.settings import TableEditor
from faceeater.web.views.forms import handled
from faceeater.web.views.page import bench, is_found, render
from faceeater.web.views.weighed import weighed

views = Blueprint("deck", __name__)

SORTS = {"strongest": "Strongest first", "weakest": "Weakest first", "name": "By name"}
ALL, YOURS = "all", "yours"


@views.route("/", methods=["GET", "POST"])
def deck() -> Response:
    shown = handled(TableEditor(bench().workspace.scenario))
    scenario, values = bench().workspace.scenario, weighed()
    if not shown.is_valid:
        values["figures"] = None  # they are not of the table that the form shows
    figures: dict[str, CardFigures] = values["figures"].cards if values["figures"] else {}
    own = deck_edits(scenario.cards)
    search, show, sort = (
        request.args.get(key, usual) for key, usual in (("q", ""), ("show", ALL), ("sort", ""))
    )

    def tags(card: Card) -> list[str]:
        verdict = [figures[card.name].verdict.verdict] if card.name in figures else []
        return [ALL, *([YOURS] if card.name in own else []), *verdict]

    def order(card: Card) -> Any:
        if sort == "name":
            return fold(card.title)
        strength = figures[card.name].verdict.strength if card.name in figures else 0
        return card.name not in figures, strength if sort == "weakest" else -strength

    cards = [
        card
        for card in sorted(scenario.cards, key=order)
        if show in tags(card) and (not search or is_found(search, f"{card.title} {card.text}"))
    ]
    counts = Counter(tag for card in scenario.cards for tag in tags(card))
    return render(
        "deck.html",
        shown.status,
        shown=shown,
        editing=shown.editor.key,
        groups={
            "Your cards": [card for card in cards if card.name in own],
            "The printed cards": [card for card in cards if card.name not in own],
        },
        filters={tag: counts[tag] for tag in (ALL, YOURS, *VERDICTS) if counts[tag] or tag == show},
        own=own,
        search=search,
        show=show,
        sort=sort,
        sorts=SORTS,
        **values,
    )
