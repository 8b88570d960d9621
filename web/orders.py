"""From a form to the keywords of a command. None that could name a file takes the form's text."""

from collections.abc import Mapping
from typing import Any

from faceeater.analysis.kit.command import PAPERS
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.game.cards import PRINTED_CARDS, Card
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.reading.words import match
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.web.jobs import Order
from faceeater.web.weigher import Weighing

GAMES = {"price": 20_000, "rebalance": 10_000}  # unless the scenario says
PATIENCE = 4  # a short confirmation, since the deck is weighed again afterwards
MORE = 4  # times as many, on request


def own_subjects(scenario: Scenario) -> list[str]:
    """The designer's cards and house rules, as `rebalance` names them."""
    cards = [f"cards.{card.name}" for card in scenario.cards if card not in PRINTED_CARDS and card.is_dealt]
    return cards + [f"house_rules.{rule.name}" for rule in scenario.house_rules if rule.enabled]


def games_for(job: str, form: Mapping[str, str], scenario: Scenario) -> int:
    return (scenario.games or GAMES[job]) * (MORE if form.get("more") else 1)


def read_order(form: Mapping[str, str], scenario: Scenario, weighing: Weighing) -> Order:
    sizes = {"players": scenario.sizes}  # its own too, where its goals name only others
    search = {"keep": "all", "patience": PATIENCE, "games": games_for("rebalance", form, scenario), **sizes}
    match form.get("job"):
        case "replay":
            return _replay(form, find_card(form.get("card"), scenario.cards), weighing)
        case "rebalance" if form.get("scope") == "own" and own_subjects(scenario):
            keywords = search | {"change": own_subjects(scenario)}
            return Order("rebalance", "Rebalancing your cards and rules", keywords)
        case "rebalance":
            return Order("rebalance", "Rebalancing the whole game", search)
        case "study":
            size = match(form.get("size"), ("quick", "default"), "size")
            return Order("study", "The balance study", sizes if scenario.games else {**sizes, "size": size})
        case "compare":
            return Order("compare", "The page for a publisher", sizes | _same_players(scenario))
        case "kit":
            paper = match(form.get("paper"), PAPERS, "paper")
            return Order("kit", "The playtest kit", {"paper": paper, "changed": form.get("scope") == "own"})
    raise InputError("There is no such job.")


def _same_players(scenario: Scenario) -> dict[str, Any]:
    """So that the printed game is played in the same way."""
    first, *others = dict.fromkeys(scenario.policies)
    return {"policy": first.name} if first.is_preset and not others else {}


def _replay(form: Mapping[str, str], card: Card, weighing: Weighing) -> Order:
    """One of the games that were weighed: that of a large swing, or else the first in which it is played."""
    keywords: dict[str, Any] = {"seed": weighing.seed}
    if weighing.look and weighing.look.unadapted:
        keywords["adapt"] = 0
    keywords |= (
        {"game": read_int(form["game"], "game", 0, 10**9)} if form.get("game") else {"find": card.name}
    )
    return Order("replay", f"A game with {card.title}", keywords, card.name)
