"""The printed cards as printed.toml has them, and the names that players use for them."""

import tomllib
from importlib.resources import files
from typing import Any

from faceeater.simcore.reading import fold, match

PRINTED: dict[str, dict[str, Any]] = tomllib.loads(
    files("faceeater.simcore.game").joinpath("printed.toml").read_text("utf-8")
)["cards"]

_SHORT_NAMES = {
    "Collect All FaceEaters": ("Collect", "Collect FaceEaters"),
    "Cosmic Chicken": ("Chicken",),
    "Discard 5 Cards": ("d5", "Discard 5", "Discard Five", "Discard Five Cards"),
    "Feeding Frenzy": ("Frenzy",),
    "Grim Reaper": ("Reaper", "Death"),
    "Hand of Fate": ("HoF",),
    "Joker": ("Jokers",),
    "Not a Chance": ("NaC",),
    "Pug of Doom": ("Pug",),
    "Reverse Penalty": ("Reverse",),
    "Reverse Polarity": ("RP",),
    "Reverse and Double Penalty": ("R&D", "Reverse and Double", "Reverse & Double Penalty"),
    "Salt in Your Wounds": ("Salt",),
    "Skip the Turn": ("Skip",),
    "Take 5 Cards": ("t5", "Take 5", "Take Five", "Take Five Cards"),
    "Take 10 Cards": ("t10", "Take 10", "Take Ten", "Take Ten Cards"),
    "You Must Be Joking": ("YMBJ",),
}
ALIASES = {short: name for name, shorts in _SHORT_NAMES.items() for short in shorts}
ALIASES |= {name.removesuffix(" Points"): name for name in PRINTED if name.endswith(" Points")}
ALIASES |= {name.replace(" the ", " "): name for name in PRINTED if " the " in name}

_BY_FOLDED = {fold(short): name for short, name in ALIASES.items()} | {fold(name): name for name in PRINTED}


def printed_name(typed: str) -> str | None:
    """The printed card that `typed` names, if it names one."""
    return _BY_FOLDED.get(fold(typed))


def read_printed_name(typed: object, where: str) -> str:
    return match(typed, PRINTED, "printed card", where, ALIASES)
