"""A policy's settings, in plain words."""

from faceeater.analysis.strategy.tuning.space import Value
from faceeater.simcore.scenario.policy_settings import SETTINGS

# Each follows "It", with {} for the value.
# fmt: off
_DOES = {
    "style": "{}",
    "error_rate": "slips in {} of its decisions",
    "attack.target": "attacks {}",
    "attack.points": "plays its point attacks {}",
    "attack.afflictions": "plays Afflictions and the Pug of Doom {}",
    "attack.delays": "plays the cards that cost an opponent cards or turns {}",
    "attack.threat_cards": "fears an opponent who is down with a hand of {} or fewer",
    "attack.stop_out": "stops someone going out only to save itself {} points or more",
    "defence.min_cost": "spends an answer only to save {} points or more",
    "defence.joking_cost": "spends You Must Be Joking or Multi-Escape only to save {} points or more",
    "defence.trump_cost": "spends Not a Chance only to save {} points or more",
    "defence.spite": "would take {} points to put 100 on the leading opponent",
    "defence.card_price": "values one more card at {} points",
    "minus.when": "cashes its minus cards {}",
    "minus.trump": "cashes Not a Chance {}",
    "combinations.wait_turns": "keeps half an Alien Invasion for {} of its turns, in hope of the other",
    "combinations.salt_points": "adds Salt early only to a penalty of {} points or more",
    "melds.set_down_turn": "waits until its turn {} to be first down",
    "melds.go_out": "goes out {}",
    "melds.patience": "waits up to {} of its turns to go out, if it waits at all",
    "melds.take_cards": "plays a Take Cards of up to {} on itself",
    "melds.take_when": "takes cards itself {}",
    "calls.choose": "picks {} from a menu of calls",
    "soul_snatcher.when": "plays Soul-Snatcher {}",
    "soul_snatcher.min_gain": "swaps totals only to gain {} points or more",
    "terminator.when": "plays Terminator {}",
    "terminator.min_pool": "plays Terminator sooner once the hands seem worth {} points",
    "body_snatcher.min_gain": "swaps hands only to gain {} points or more",
    "extinction.void_behind": "voids the game when it is {} points behind at the end",
    "search.rollouts": "looks ahead with {} play-outs for each option",
}
_CHOICES = {
    "at_once": "as soon as it can", "own_turn": "on its own turn", "down": "once it is down",
    "threat": "when an opponent is near going out", "last_round": "only in the last round",
    "last_moment": "as the round ends", "never": "never",
    "leader": "the leader", "next": "the next player", "nearest_out": "whoever is nearest to going out",
    "revenge": "whoever last attacked it", "random": "at random",
    "likely_winner": "whoever is likeliest to win", "when_ahead": "later in the last round, if it is behind",
    "race": "to be first down", "stuck": "whenever it cannot meet the call", "until_down": "until it is down",
    "always": "unless it is nearly out",
    "first": "the first", "easiest": "the easiest", "hardest": "the hardest",
    "by_standing": "the easiest when it leads and otherwise the hardest",
}
_STYLES = {
    "planned": "follows its settings", "random": "plays Power Cards at random",
    "never": "plays no Power Card",
}
# fmt: on
_MEANINGS = {setting.key: setting.meaning for setting in SETTINGS}


def change_in_words(key: str, before: Value, after: Value, whose: str = "before") -> str:
    """Such as "It attacks at random (before: the leader)."."""
    old, new = (_value(key, value) for value in (before, after))
    if key not in _DOES:
        return f"{_MEANINGS[key]} Now {new} ({whose}: {old})."
    return f"It {_DOES[key].format(new)} ({whose}: {old})."


def _value(key: str, value: Value) -> str:
    if isinstance(value, str):
        return (_STYLES if key == "style" else _CHOICES).get(value, value)
    return f"{value:.0%}" if isinstance(value, float) else f"{value:,}"
