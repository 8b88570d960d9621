"""The limits on cards and scenarios, in words."""

from collections.abc import Iterator

from faceeater.analysis.describe.summary import WordRow
from faceeater.simcore.game import limits as most
from faceeater.simcore.game.calls import MAX_CALL_LENGTH, MAX_LIMIT
from faceeater.simcore.game.cards import PRINTED_CARDS
from faceeater.simcore.reading.toml_files import MAX_FILE_BYTES, MAX_NESTING
from faceeater.simcore.reading.values import MAX_GAMES, MAX_PROSE_LENGTH, MAX_SEED
from faceeater.simcore.reading.words import MAX_NAME_LENGTH
from faceeater.simcore.scenario.card_list.reading import MAX_ROWS
from faceeater.simcore.scenario.policy import MAX_EXTENDS

_OF_CARDS = {
    "Kinds of card": f"{most.MAX_KINDS}, of which {len(PRINTED_CARDS)} are printed",
    "Copies of a card": f"{most.MAX_COPIES}, or {most.MAX_JOKERS} Jokers",
    "Power Cards in the deck": most.MAX_POWER_CARDS,
    "House rules": most.MAX_HOUSE_RULES,
    "Modes of a card": most.MAX_MODES,
    "Effects of a mode or rule": f"{most.MAX_EFFECTS}, and as many extra effects",
    "Named numbers of a card or rule": most.MAX_NUMBERS,
    "Rules in a card's `in_play`": most.MAX_RULES_IN_PLAY,
    "Cards in play": f"{most.MAX_IN_PLAY}; then no card that has a `place` may be played",
    "Dice written in a mode or rule": f"{most.MAX_DICE}, of 2 to {most.MAX_SIDES} sides",
    "An expression": f"{most.MAX_EXPRESSION_LENGTH:,} characters; {most.MAX_TERMS} numbers, names and signs",
    "A number written in an expression": f"±{most.MAX_VALUE:,}; the steps of the working have no limit",
    "An effect's points, a named number, a `penalty` other than `pool`": f"±{most.MAX_EFFECT_POINTS:,}",
    "An effect's `cards`": f"0 to {most.MAX_CARDS_MOVED}",
    "An effect's `turns`": f"0 to {most.MAX_TURNS}",
    "An effect's `percent`": f"0 to {most.MAX_PERCENT:,}",
    "An effect's `look`": f"0 to {most.MAX_LOOK:,}",
    "Printed points, `points_in_hand`, bonuses and starting scores": f"±{most.MAX_POINTS:,}",
    "A printed card's `cards`": f"1 to {most.MAX_CARDS_MOVED}",
    "A printed card's `factor`": f"1 to {most.MAX_FACTOR}",
}
_OF_SCENARIOS = {
    "A file": f"{MAX_FILE_BYTES:,} bytes, nested {MAX_NESTING} deep",
    "Rows of a card list": MAX_ROWS,
    "A name or `title`": f"{MAX_NAME_LENGTH} characters",
    "A `text` or `why`": f"{MAX_PROSE_LENGTH:,} characters",
    "Games": MAX_GAMES,
    "The seed": f"0 to {MAX_SEED:,}",
    "Rounds in a game": most.MAX_ROUNDS,
    "Hand size": f"{most.MAX_HAND_SIZE}, and no more than the deck can deal",
    "Calls on a menu": f"{most.MAX_CALLS}, of up to {MAX_CALL_LENGTH:,} characters each",
    "Melds in a call": f"{most.MAX_CALLED_MELDS}, of which {most.MAX_CALLED_SEQUENCES} straights and runs",
    "Cards in a called meld": f"{most.MIN_MELD_SIZE} to {most.MAX_MELD_SIZE}",
    "A call's limit": f"{MAX_LIMIT}, or unlimited",
    "Policies in a chain of `extends`": MAX_EXTENDS,
}


def limit_rows() -> Iterator[WordRow]:
    for kind, limits in (("part of a deck", _OF_CARDS), ("part of a scenario", _OF_SCENARIOS)):
        for what, limit in limits.items():
            yield WordRow(
                kind, what, "", "", {"Limit": f"{limit:,}" if isinstance(limit, int) else str(limit)}
            )
