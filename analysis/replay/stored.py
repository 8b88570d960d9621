"""Whether a game, played again, is the one that a run stored."""

from collections.abc import Sequence

from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.simulate.checking import change_in_play, likely_cause
from faceeater.analysis.simulate.run import Run
from faceeater.simcore.engine.events import Event
from faceeater.simcore.scenario.scenario import Scenario

ROUND_COLUMNS = ("round", "first_seat", "call", "turns", "ending", "ended_by")


def difference(run: Run, table: Scenario, game: int, events: Sequence[Event], runner: Runner) -> str | None:
    """How the events at `table` differ from the stored rows, and why. Without rows, sums must tell."""
    if not run.plan.rows:
        change = change_in_play(run.plan, run.store, table.policies, runner)
        return change and f"This run kept no rows to check a game against, and {change}"
    totals = run.seats.filter(game=game).sort("seat").group_by("round").agg(totals="total")
    rounds = run.rounds.filter(game=game).select(ROUND_COLUMNS).join(totals, on="round").sort("round")
    for stored in rounds.collect().to_dicts():
        told = _round(events, stored["round"])
        if key := next((key for key in stored if stored[key] != told.get(key)), None):
            return (
                f"Game {game} is not the one that was stored: round {stored['round']} has {key} = "
                f"{told.get(key)}, and the stored rows have {stored[key]}. {likely_cause(table)}"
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
