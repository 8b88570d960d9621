"""The edits that `rebalance` may try. All the changes to one card count as one edit."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from faceeater.analysis.compare import Grid, check_count, read_grid
from faceeater.analysis.compare.variants import listed
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.calls import PRINTED_CALLS
from faceeater.simcore.game.card_names import find_card, known_card
from faceeater.simcore.game.cards import PRINTED_CARDS, Card
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.reading import match, refuse, show
from faceeater.simcore.scenario.overrides import top_key
from faceeater.simcore.scenario.scenario import Scenario

DEFAULT_CHANGES = ("cards", "rules", "rulings")

_FACTORS = (1.5, 0.8, 0.6, 0.4, 0.2, 0.1, 0.05, 0.02)
_POINT_STEP = 25  # edited points stay round enough to print on a card
_PRINTED = {card.name: card for card in PRINTED_CARDS}

# An edit's size is its relative change. These say how the other kinds of change weigh against that.
_SIZES = {"blank": 1.5, "calls": 1.0, "players": 2.0, "policies": 2.0}
_SWITCH_SIZE = 0.5
_WEIGHTS = {"hand_size": 4, "rounds_per_game": 4}


@dataclass(frozen=True)
class Edit:
    """One way to change one `subject`: a card, a rule, a ruling or the call."""

    subject: str
    settings: Mapping[str, Any]  # as given to `Scenario.changed`
    size: float


def concerns(subject: str, card: str) -> bool:
    """Whether a subject is the card itself, or a ruling about it."""
    return subject == f"cards.{card}" or any(
        subject == f"rulings.{r.key}" and card in r.question for r in RULINGS
    )


def changes_between(before: Scenario, after: Scenario) -> dict[str, tuple[Any, Any]]:
    """The old and the new value of each dotted key that differs."""
    old, new = _values(before), _values(after)
    return {key: (old.get(key), value) for key, value in new.items() if value != old.get(key)}


def _values(scenario: Scenario) -> dict[str, Any]:
    values: dict[str, Any] = {
        "players": scenario.players,
        "calls": [call.text for call in scenario.calls],
        "policies": [policy.name for policy in dict.fromkeys(scenario.policies)],
    }
    values |= {f"rules.{key}": value for key, value in asdict(scenario.rules).items()}
    values |= {f"rulings.{key}": value for key, value in scenario.rulings.items()}
    for card in scenario.cards:
        keys = {"copies": card.copies, "blank": card.blank, **card.numbers}
        values |= {f"cards.{card.name}.{key}": value for key, value in keys.items()}
    return values


def allowed_edits(scenario: Scenario, change: Grid | None) -> dict[str, list[Edit]]:
    """By subject, the edits that `change` allows, the smallest first.

    An entry names what may change ("cards", "Annihilator", "rules.hand_size"), or gives the values to try.
    """
    if isinstance(change, Mapping):
        names, axes = [], read_grid(change, "--change")
    else:
        entries = listed(change) or list(DEFAULT_CHANGES)
        names = [str(entry) for entry in entries if "=" not in str(entry)]
        axes = read_grid([entry for entry in entries if "=" in str(entry)], "--change")
    check_count(sum(map(len, axes.values())))
    edits = [_edit(scenario, {key: value}) for key, values in axes.items() for value in values]
    for name in names:
        for settings in _suggestions(scenario, name):
            try:
                edits.append(_edit(scenario, settings))
            except InputError:
                continue  # a step off the end of a range, or a deck too small to deal
    by_subject: dict[str, list[Edit]] = {}
    for edit in sorted(filter(None, edits), key=lambda edit: edit.size):
        if edit not in by_subject.setdefault(edit.subject, []):
            by_subject[edit.subject].append(edit)
    if not by_subject:
        refuse("--change", "none of these would change the scenario. Name other keys or values.")
    return by_subject


def _edit(scenario: Scenario, settings: Mapping[str, Any]) -> Edit | None:
    changes = changes_between(scenario, scenario.changed(settings))
    if not changes:
        return None
    key = next(iter(changes))
    subject = key.rpartition(".")[0] if key.startswith("cards.") else key
    return Edit(subject, settings, max(_size(key, *values) for key, values in changes.items()))


def _size(key: str, old: Any, new: Any) -> float:
    leaf = key.rpartition(".")[2]
    if leaf in _SIZES or type(old) is not int:
        return _SIZES.get(leaf, _SWITCH_SIZE)
    return float(abs(new - old) / max(abs(old), 1) * _WEIGHTS.get(leaf, 1))


def _suggestions(scenario: Scenario, name: str) -> Iterable[dict[str, Any]]:
    """Settings to try for everything under a dotted name."""
    if known_card(name, scenario.cards):
        name = f"cards.{name}"
    head, _, rest = name.partition(".")
    match top_key(head):
        case "cards":
            return _card_suggestions(scenario, rest)
        case "rules":
            rules = asdict(scenario.rules)
            keys = [match(rest, rules, "rule", "--change")] if rest else rules
            return ({f"rules.{key}": value} for key in keys for value in _steps(key, rules[key]))
        case "rulings":
            values = {ruling.key: ruling.values for ruling in RULINGS}
            chosen = [match(rest, values, "ruling", "--change")] if rest else values
            return ({f"rulings.{key}": value} for key in chosen for value in values[key])
        case "calls":
            return ({"calls": call} for call in PRINTED_CALLS)
    refuse("--change", f"give the values to try for {show(name)}, as in players=3,5.")


def _card_suggestions(scenario: Scenario, rest: str) -> Iterable[dict[str, Any]]:
    if not rest:
        return (settings for card in scenario.cards if card.copies for settings in _card_settings(card))
    if "." not in rest or known_card(rest, scenario.cards):
        return _card_settings(find_card(rest, scenario.cards, "--change"))
    name, _, key = rest.rpartition(".")
    card = find_card(name, scenario.cards, "--change")
    dotted = f"cards.{card.name}." + match(key, (*card.numbers, "copies", "blank"), "key", "--change")
    return ({dotted: settings[dotted]} for settings in _card_settings(card) if dotted in settings)


def _card_settings(card: Card) -> Iterator[dict[str, Any]]:
    points = {key: value for key, value in card.numbers.items() if "points" in key}
    counts = {key: value for key, value in card.numbers.items() if key not in points} | {
        "copies": card.copies
    }
    options: list[Mapping[str, Any]] = [_PRINTED[card.like or card.name].numbers, {"blank": not card.blank}]
    options += [{key: _scaled(value, factor) for key, value in points.items()} for factor in _FACTORS]
    options += [{key: step} for key, value in counts.items() for step in _steps(key, value) if step > 0]
    for option in options:
        yield {f"cards.{card.name}.{key}": value for key, value in option.items()}


def _steps(key: str, value: int) -> list[int]:
    if key.endswith(("points", "bonus")):
        return [_scaled(value, factor) for factor in (1.5, 0.75, 0.5, 0.25)]
    if key == "copies":
        return [value + 1, value - 1, value // 2]
    return [value + 2, value + 1, value - 1, value - 2]


def _scaled(points: int, factor: float) -> int:
    """Rounded, and never to nothing: a card that scores nothing is a blank."""
    steps = max(round(abs(points) * factor / _POINT_STEP), 1)
    return (steps * _POINT_STEP if points > 0 else -steps * _POINT_STEP) if points else 0
