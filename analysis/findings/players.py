"""The kinds of computer player, in plain words."""

import re
from collections.abc import Iterable

PLAYERS = {
    "learned": "taught itself by playing, and plays to win",
    "balanced": "follows sensible rules of thumb, and attacks the leader",
    "scatter": "follows sensible rules of thumb, and attacks at random",
    "casual": "slips often, and takes revenge",
    "aggressive": "attacks as soon as it can",
    "defensive": "answers nearly everything, and attacks only in return",
    "expert": "follows the best rules of thumb that a search has found",
    "hoarder": "keeps its Power Cards until someone is going out",
    "never": "plays no Power Cards",
    "random": "plays its Power Cards at random",
    "search": "looks ahead before it plays a Power Card",
}


def who_played(policies: Iterable[str]) -> str:
    """What the built-in policies among these do. Each text is a name, or lists several."""
    names = dict.fromkeys(name for text in policies for name in re.split(r", | and | \(changed\)", text))
    kinds = "; ".join(f"“{name}” {PLAYERS[name]}" for name in names if name in PLAYERS)
    opening = "The players are programs, and a policy is a style of play"
    return f"{opening}: {kinds}." if kinds else f"{opening}."
