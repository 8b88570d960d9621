"""How often each part of the card language was played, and in what circumstances."""

from collections import Counter

from referee.cards.kinds import SALT

PARTS = (
    "place",
    "remove",
    "dig",
    "change_direction",
    "until",
    "after",
    "moved",
    "roll",
    "named_rank",
    "named_card",
    "forbid",
    "take_meld",
    "optional",
    "turned",
    "stays",
)
CIRCUMSTANCES = (
    "played",
    "answered",
    "salted",
    "warped",
    "possessed",
    "future",
    "reversed",
    "reshuffled",
    "for two",
)


def crossings(settings, events, players):
    """Count exchanges by (part, circumstance), and by (part, kind of player). `players` has each seat's."""
    counts, state = Counter(), {"played": True, "for two": settings.players == 2}
    for event in events:
        match event["event"]:
            case "round":
                state |= {"reversed": False, "reshuffled": False}
            case "direction":
                state["reversed"] = not event["clockwise"]
            case "reshuffle":
                state["reshuffled"] = True
            case "possess":
                state["possessed"] = True
            case "turn":
                state["possessed"] = False
            case "play":
                steps = [event]
            case "answer":
                steps.append(event)
            case "resolve":
                count_exchange(counts, settings.deck, steps, state, players)
                state["possessed"] = False
    return counts


def count_exchange(counts, deck, steps, state, players):
    used = [(step["seat"], each) for step in steps for each in [step, *step.get("with", ())]]
    undo = steps[0]["undo"]
    state = state | {
        "answered": len(steps) > 1,
        "salted": any(each["as"] == SALT for _, each in used),
        "warped": undo,
        "future": any(each["source"] == "future" for _, each in used),
    }
    for seat, each in used:
        if mode := deck.modes[each["card"]].get(each["as"]):
            met = [players[seat - 1], *(circumstance for circumstance, so in state.items() if so)]
            counts.update((part, one) for part in mode.words.intersection(PARTS) for one in met)
    for mode in deck.modes[undo["card"]].values() if undo else ():
        counts.update((part, "warped") for part in mode.words.intersection(PARTS))


def crossing_table(counts):
    """Lines of text, with a column for each part."""
    players = sorted({one for _, one in counts} - set(CIRCUMSTANCES))
    yield " " * 12 + "".join(f"{part[-10:]:>11}" for part in PARTS)
    for one in (*CIRCUMSTANCES, *players):
        yield f"{one:12}" + "".join(f"{counts[part, one]:11,}" for part in PARTS)
