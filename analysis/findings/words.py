"""Numbers and lists as they read in a sentence."""

import json
import math
from collections.abc import Mapping, Sequence

from faceeater.simcore.game.call_words import spell
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.text import brief_parts, decimals, whole_parts


def share(estimate: Estimate) -> str:
    """Such as "25.3% (24.9 to 25.7%)"."""
    value, interval = brief_parts(estimate, percent=True)
    return f"{value.removesuffix(' seen')} ({interval})"


def change(estimate: Estimate) -> str:
    """Such as "+1.8 pp (+1.1 to +2.5 pp)"."""
    value, interval = brief_parts(estimate, percent=True, signed=True)
    return f"{value} ({interval})" if estimate.half_width else value


def amount(estimate: Estimate, *, signed: bool = False) -> str:
    """Such as "14.2 (14.1 to 14.3)"; an exact amount is shown alone."""
    value, interval = brief_parts(estimate, signed=signed)
    return f"{value} ({interval})" if estimate.half_width else value


def whole(estimate: Estimate) -> str:
    """Such as "10 (9 to 11)", or "10" if the bounds meet."""
    value, interval = whole_parts(estimate)
    return f"{value} ({interval})" if estimate.half_width else value


def rough(estimate: Estimate, *, percent: bool = True) -> str:
    """The value alone and in whole numbers where that says enough, for a headline."""
    shown = estimate.scaled(100 if percent else 1)
    if not math.isfinite(shown.value):
        return "unknown"
    places = min(decimals(shown), 0 if abs(shown.value) >= 3 else 1 if abs(shown.value) >= 0.1 else 3)
    places = max(places, 0) if percent else places
    while percent and shown.value not in (0, 100) and round(shown.value, places) in (0, 100):
        places += 1  # "100%" would say always, and "0%" never
    return f"{round(shown.value, places):,.{max(places, 0)}f}{'%' if percent else ''}"


def plain_share(fraction: float) -> str:
    """A share that is not an estimate, such as a margin: "25%", "33.3%"."""
    return f"{round(100 * fraction, 1):g}%"


def plain_points(fraction: float) -> str:
    """A margin between shares: "5 pp"."""
    return f"{100 * fraction:.3g} pp"


def listed(names: Sequence[str], most: int = 3) -> str:
    """Such as "A, B and C", or "A, B, C and 4 more"."""
    shown = [*names[:most], f"{len(names) - most} more"] if len(names) > most + 1 else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def opening(count: int) -> str:
    """A count at the start of a headline, where a digit would run into the list's own number."""
    return spell(count).capitalize()


def sentence(text: str) -> str:
    """`text` with a capital first letter."""
    return text[:1].upper() + text[1:]


def in_passing(label: str) -> str:
    """A label as it reads after other words."""
    return label[:1].lower() + label[1:]


def counted(count: int, noun: str) -> str:
    """Such as "1 card" or "12 cards"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def word(value: object) -> str:
    """A value as it is typed in an option."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_in_toml, value)) + "]"
    if isinstance(value, Mapping):
        keys = (key if key.isascii() and key.isidentifier() else _in_toml(key) for key in map(str, value))
        return "{ " + ", ".join(map("{} = {}".format, keys, map(_in_toml, value.values()))) + " }"
    return str(getattr(value, "text", None) or getattr(value, "name", getattr(value, "__name__", value)))


def _in_toml(value: object) -> str:
    bare = isinstance(value, int | float | list | tuple | Mapping)
    return word(value) if bare else json.dumps(word(value), ensure_ascii=False)
