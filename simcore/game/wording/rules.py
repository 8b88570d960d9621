"""The `[rules]` in words."""

from faceeater.simcore.game.rules import Rules
from faceeater.simcore.game.wording.phrases import counted, signed
from faceeater.simcore.reading.words import listed


def rule_sentences(rules: Rules) -> dict[str, str]:
    """A sentence for each key, the optional rules that are not in force included."""
    rounds, target, most = rules.rounds_per_game, rules.target_score, rules.power_cards_per_turn
    starts = [f"{total:,}" for total in rules.starting_scores]
    sentences = {
        "rounds_per_game": f"A game has {'at most ' * bool(target)}{_some(rounds, 'round')}.",
        "hand_size": f"Everyone is dealt {_some(rules.hand_size, 'card')}, and the first player two more.",
        "first_down_bonus": f"The first to set down in a round scores {signed(rules.first_down_bonus)}.",
        "going_out_bonus": f"A player who goes out scores {signed(rules.going_out_bonus)}.",
        "shafting_bonus": f"A player who is dealt only Power Cards scores {signed(rules.shafting_bonus)}.",
        "invasion_points": f"In an Alien Invasion every opponent scores {signed(rules.invasion_points)}.",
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
