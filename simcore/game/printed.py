"""The printed cards as printed.toml has them, and the names that players use for them."""

import tomllib
from importlib.resources import files
from typing import Any

from faceeater.simcore.reading.words import match, name_key

PRINTED: dict[str, dict[str, Any]] = tomllib.loads(
    files("faceeater.simcore.game").joinpath("printed.toml").read_text("utf-8")
)["cards"]

# Those that `describe keys` lists.
SHORT_NAMES = {
    "Chicken": "Cosmic Chicken",
    "d5": "Discard 5 Cards",
    "HoF": "Hand of Fate",
    "NaC": "Not a Chance",
    "Pug": "Pug of Doom",
    "R&D": "Reverse and Double Penalty",
    "Reaper": "Grim Reaper",
    "RP": "Reverse Polarity",
    "Salt": "Salt in Your Wounds",
    "t5": "Take 5 Cards",
    "t10": "Take 10 Cards",
    "YMBJ": "You Must Be Joking",
} | {name.removesuffix(" Points"): name for name in PRINTED if name.endswith(" Points")}
_ALSO_CALLED = {
    "Collect All FaceEaters": ("Collect", "Collect FaceEaters"),
    "Discard 5 Cards": ("Discard 5", "Discard Five", "Discard Five Cards"),
    "Feeding Frenzy": ("Frenzy",),
    "Grim Reaper": ("Death",),
    "Joker": ("Jokers",),
    "Reverse Penalty": ("Reverse",),
    "Reverse and Double Penalty": ("Reverse and Double", "Reverse & Double Penalty"),
    "Skip the Turn": ("Skip",),
    "Take 5 Cards": ("Take 5", "Take Five", "Take Five Cards"),
    "Take 10 Cards": ("Take 10", "Take Ten", "Take Ten Cards"),
}
ALIASES = SHORT_NAMES | {short: name for name, shorts in _ALSO_CALLED.items() for short in shorts}
ALIASES |= {name.replace(" the ", " "): name for name in PRINTED if " the " in name}

_BY_KEY = {name_key(short): name for short, name in ALIASES.items()}
_BY_KEY |= {name_key(name): name for name in PRINTED}


def printed_name(typed: str) -> str | None:
    """The printed card that `typed` names, if it names one."""
    return _BY_KEY.get(name_key(typed))


def read_printed_name(typed: object, where: str) -> str:
    return match(typed, PRINTED, "printed card", where, ALIASES)
