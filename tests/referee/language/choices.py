"""Optional effects: who is asked, and who cannot agree."""

from referee.language import in_play
from referee.language.shares import MOST_CARDS


def agrees(table, share):
    """The log says, unless the seat cannot do what is asked."""
    if not is_able(table, share):
        table.judged["choices that were no choice"] += 1
        return False
    chooser = share.sender if share.deed["do"] in ("place", "swap", "peek") else share.each
    agreed = table.skim().expect("choice", seat=chooser, card=share.card)["agreed"]
    table.judged["choices agreed to" if agreed else "choices refused"] += 1
    return agreed


def is_able(table, share):
    verb = share.deed["do"]
    if (verb == "remove" and "who" in share.deed) or share.deed.get("kind") == "placed":
        found = len(in_play.within_reach(table, share))
    elif verb in ("discard", "take"):
        found = table.count(share.each, share.cards)
    else:
        return True
    return found >= (1 if share.deed.get("cards", MOST_CARDS) == MOST_CARDS else share.scaled(share.amount))
