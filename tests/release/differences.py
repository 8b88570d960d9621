"""Where today's JSON departs from the release's. Additions are no departure."""

from itertools import takewhile
from math import isclose


def differences(then, now, path=""):
    """Yield `(path, what happened)`. A path is keys and indexes, as in `data/win_share/0/value`."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            if key in now:
                yield from differences(value, now[key], f"{path}{key}/")
            else:
                yield path + key, "is gone"
    elif isinstance(then, list) and isinstance(now, list):
        kept = _without_additions(then, now)
        if len(kept) != len(then):
            yield path[:-1], f"had {len(then)} items, and has {len(now)}"
        elif (in_order := _in_order_of(then, kept)) != kept:
            kept = in_order
            yield f"{path}order", "has changed"
        for index, pair in enumerate(zip(then, kept, strict=False)):
            yield from differences(*pair, f"{path}{index}/")
    elif type(then) is not type(now) or not _same(then, now):
        yield path[:-1], f"was {then!r:.200}, and is {now!r:.200}"


def _same(then, now):
    return isclose(then, now, rel_tol=1e-7, abs_tol=1e-10) if isinstance(then, float) else then == now


def _in_order_of(then, now):
    """Rows about cards, in the release's order of the cards."""
    if not all(isinstance(row, dict) and "card" in row for row in (*then, *now)):
        return now
    cards, cards_now = ([row["card"] for row in rows] for rows in (then, now))
    if cards == cards_now or set(cards) != set(cards_now):
        return now
    return sorted(now, key=lambda row: cards.index(row["card"]))


def _without_additions(then, now):
    """A longer list, less the items whose names the release's list lacks."""
    if len(now) <= len(then) or not then:
        return now if then else []
    if isinstance(then[0], dict):
        keys = list(takewhile(lambda key: isinstance(then[0][key], str), then[0]))
        names = {tuple(str(row.get(key)) for key in keys) for row in then}
        return [row for row in now if tuple(str(row.get(key)) for key in keys) in names]
    return [item for item in now if not isinstance(item, str) or item in then]
