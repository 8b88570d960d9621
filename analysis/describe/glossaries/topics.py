"""The glossary of each topic of `describe`, from the records that the program runs on."""

from collections.abc import Callable, Iterator
from dataclasses import asdict

from faceeater.analysis.describe.glossaries.chapters import Glossary, read_glossary
from faceeater.analysis.describe.glossaries.limits import limit_rows
from faceeater.analysis.describe.summary import WordRow, as_text
from faceeater.simcore.game.call_words import MeldKind
from faceeater.simcore.game.calls import parse_call
from faceeater.simcore.game.language.words import COUNTED_MOVES, Move, Picker
from faceeater.simcore.game.printed import SHORT_NAMES
from faceeater.simcore.game.rules import DEFAULT_RULINGS, SECONDS_FOR, Rules, Seconds
from faceeater.simcore.game.wording.glossary import glossary
from faceeater.simcore.game.wording.rules import rule_sentences
from faceeater.simcore.measures.catalogue import HEADLINES, MEASURES, SEAT_GAP
from faceeater.simcore.scenario.card_list.columns import FOR_PRINT, PRINT_PREFIX, PRINTED_NUMBERS
from faceeater.simcore.scenario.goals import MAIN_GOALS, SUBJECTS, Goals
from faceeater.simcore.scenario.templates import ABOUT_KEYS, ABOUT_OPTIONAL_RULES

_EXAMPLE_CALLS = (
    "two sets of three, limit three sets",
    "one straight of four, unlimited runs and sets",
    "one run and one straight of three, limit three sets",
    "one set of three",
    "one set of three, no limit",
    "one four-card run, no limit, no sets",
)


def _language() -> Iterator[WordRow]:
    yield from (WordRow(*word) for word in glossary())
    yield from (WordRow("pick", each.word, "", each.row) for each in Picker)
    for move in Move:
        allowed = "may {} N {}s {}".format(*COUNTED_MOVES[move.word]) if move.word in COUNTED_MOVES else ""
        yield WordRow("move", move.word, "", f"The seat may not {move.row}.", {"With allow = N, it": allowed})


def _scenario_keys() -> Iterator[WordRow]:
    yield from (WordRow("key", key, "", meaning) for key, meaning in ABOUT_KEYS.items())
    for key, as_printed in rule_sentences(Rules()).items():
        example, meaning = ABOUT_OPTIONAL_RULES.get(key, ("", ""))
        if example:
            yield WordRow("optional rule", key, "", meaning, {"Example": f"`{example}`"})
        else:
            yield WordRow("rule", key, "", as_printed, {"Default": as_text(getattr(Rules, key))})
    for text in _EXAMPLE_CALLS:
        most = parse_call(text).limits(4, DEFAULT_RULINGS)
        cells = {f"Most {k.word}s": "any" if most[k] is None else str(most[k]) for k in MeldKind}
        yield WordRow("call", text, "", "", cells)
    for key in Goals().in_force:
        kind = "main goal" if key in MAIN_GOALS else "other goal"
        meaning = MEASURES[key].definition if key in MEASURES else f"{SUBJECTS[key].label}."
        yield WordRow(kind, key, "", meaning, {"Default": f'`"{SUBJECTS[key].default}"`'})
    for key, seconds in asdict(Seconds()).items():
        yield WordRow("action", key, "", SECONDS_FOR[key], {"Seconds": str(seconds)})
    printed = ", ".join(f"`{number}`" for number in PRINTED_NUMBERS)
    yield WordRow("column", "Printed numbers", "", f"{printed}.")
    for_print = ", ".join(f"`{PRINT_PREFIX}{key}`" for key in FOR_PRINT)
    yield WordRow(
        "column", "For layout tools", "", f"{for_print}. A kit writes them, and they are never read."
    )
    yield from (WordRow("short name", short, "", name) for short, name in SHORT_NAMES.items())


def _measures() -> Iterator[WordRow]:
    for each in (*MEASURES.values(), SEAT_GAP):
        margin = f"{100 * each.margin:g} pp" if each.percent else f"{each.margin:g} {each.noun}"
        label = f"{each.label} (headline)" if each.key in HEADLINES else each.label
        yield WordRow("measure", each.key, "", each.definition, {"On a page": label, "Margin": margin})


GLOSSARIES: dict[str, Callable[[], Glossary]] = {
    "language": lambda: read_glossary("language", _language()),
    "keys": lambda: read_glossary("keys", _scenario_keys()),
    "limits": lambda: read_glossary("limits", limit_rows()),
    "measures": lambda: read_glossary("measures", _measures()),
    "events": lambda: read_glossary("events"),
    "situations": lambda: read_glossary("situations"),
}
