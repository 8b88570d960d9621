"""The `[rules]` in words."""

from dataclasses import replace
from functools import partial

from faceeater.simcore.game.rules import OPTIONAL_RULES, Rules
from faceeater.simcore.game.table_sizes import by_size_text, sizes_by_value, sizes_text
from faceeater.simcore.game.wording.phrases import counted, signed
from faceeater.simcore.reading.words import listed


def rule_sentences(rules: Rules) -> dict[str, str]:
    """A sentence for each key, the optional rules that are not in force included."""
    return _sentences(rules) | {
        key: _size_by_size(rules, key) for key in OPTIONAL_RULES if key in rules.by_size
    }


def rule_number(rules: Rules, key: str, noun: str = "") -> str:
    """A rule's points, or its count of `noun`: "3 rounds with 2 to 4 players, 2 with 5 or 6"."""
    sizes = sizes_by_value(partial(rules.value_at, key))
    if not noun:
        return by_size_text((signed(points), at) for points, at in sizes.items())
    first, *others = sizes
    return by_size_text(zip([_some(first, noun), *map(str, others)], sizes.values(), strict=True))


def _size_by_size(rules: Rules, key: str) -> str:
    """An optional rule may be off at some sizes, so each of its values has a sentence."""
    sizes = sizes_by_value(partial(rules.value_at, key))
    texts = [_sentences(replace(rules, **{key: value}))[key] for value in sizes]
    if len(texts) == 1:
        return texts[0]
    return " ".join(
        f"With {sizes_text(at)} players, {text[0].lower()}{text[1:]}"
        for text, at in zip(texts, sizes.values(), strict=True)
    )


def _sentences(rules: Rules) -> dict[str, str]:
    number = partial(rule_number, rules)
    target, most = rules.target_score, rules.power_cards_per_turn
    at_most = "at most " if target or "target_score" in rules.by_size else ""
    starts = [f"{total:,}" for total in rules.starting_scores]
    sentences = {
        "rounds_per_game": f"A game has {at_most}{number('rounds_per_game', 'round')}.",
        "hand_size": f"Everyone is dealt {number('hand_size', 'card')}, and the first player two more.",
        "first_down_bonus": f"The first to set down in a round scores {number('first_down_bonus')}.",
        "going_out_bonus": f"A player who goes out scores {number('going_out_bonus')}.",
        "shafting_bonus": f"A player who is dealt only Power Cards scores {number('shafting_bonus')}.",
        "invasion_points": f"In an Alien Invasion every opponent scores {number('invasion_points')}.",
        "call_order": "Each round's first player chooses the call.",
        "target_score": "No score ends the game early.",
        "power_cards_per_turn": "A player may play any number of Power Cards.",
        "truce_turns": "Attacks may begin at the deal.",
        "turns_before_out": "A round may end before everyone has had a turn.",
        "starting_scores": f"The seats start at {listed(starts)}." if starts else "Everyone starts at 0.",
    }
    if rules.call_order == "in_order":
        sentences["call_order"] = "The calls come in their order, one for each round."
    if target:
        beyond = f"{target:,} or {'more' if target > 0 else 'less'}"
        sentences["target_score"] = f"The game ends after a round that leaves some total at {beyond}."
    if most:
        sentences["power_cards_per_turn"] = (
            f"A player may open {_some(most, 'exchange')} from turn to turn. Answers are free."
        )
    if rules.truce_turns:
        sentences["truce_turns"] = (
            f"Nobody is attacked until they have finished {_some(rules.truce_turns, 'turn')} of the round, "
            "and no card ends the round until everyone has."
        )
    if rules.turns_before_out:
        sentences["turns_before_out"] = (
            "Nobody goes out, or ends the round with a card, until everyone has finished "
            f"{_some(rules.turns_before_out, 'turn')} of it or the deck has run out. "
            "A lost turn does not count. Until then, play on even with an empty hand. There are no shaftings."
        )
        sentences["shafting_bonus"] = "There are no shaftings."
    return sentences


def _some(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else counted(count, noun)
