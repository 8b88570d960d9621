"""Whether a game, played again, is the one that a run stored."""

from collections.abc import Sequence

from faceeater.analysis.simulate import Run
from faceeater.simcore.engine import signature
from faceeater.simcore.engine.events import Event

ROUND_COLUMNS = ("round", "first_seat", "call", "turns", "ending", "ended_by")


def difference(run: Run, game: int, events: Sequence[Event]) -> str | None:
    """How the events differ from the stored rows, in words. Without rows, only signatures can tell."""
    if not run.plan.rows:
        if not run.plan.played_by or (then := run.plan.played_by.get("signature")) == signature():
            return None
        return (
            f"This run kept no rows to check a game against, and was played by an engine with signature "
            f"{then}. This one's is {signature()}, so a replay may not be the stored game."
        )
    totals = run.seats.filter(game=game).sort("seat").group_by("round").agg(totals="total")
    rounds = run.rounds.filter(game=game).select(ROUND_COLUMNS).join(totals, on="round").sort("round")
    for stored in rounds.collect().to_dicts():
        told = _round(events, stored["round"])
        if key := next((key for key in stored if stored[key] != told.get(key)), None):
            return (
                f"This engine plays game {game} differently from the one that stored it: round "
                f"{stored['round']} has {key} = {told.get(key)}, and the stored rows have {stored[key]}."
            )
    return None


def _round(events: Sequence[Event], number: int) -> dict[str, object]:
    row: dict[str, object] = {"round": number}
    events = [event for event in events if event["round"] == number]
    for event in events:
        match event["event"]:
            case "round":
                row |= {"first_seat": event["seat"], "call": event["call"]}
            case "round_over":
                row |= {"ending": event["ending"], "ended_by": event["seat"]}
            case "round_end":
                row["totals"] = event["totals"]
    return row | {"turns": sum(event["event"] == "turn" for event in events)}
