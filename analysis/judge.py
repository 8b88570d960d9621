"""What do the rules say happens here?"""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from faceeater.analysis.replay.hands import in_order
from faceeater.analysis.replay.story import as_text, say_totals, tell
from faceeater.analysis.replay.table import events_table
from faceeater.analysis.results.result import Result
from faceeater.simcore.judge.driver import run_situation
from faceeater.simcore.judge.reader import Case, SituationSource, load_cases
from faceeater.simcore.judge.situation import Verdict
from faceeater.simcore.reading.values import located, read_int
from faceeater.simcore.scenario.scenario import Settings

_ENDINGS = {
    "went_out": "The round is over: a player went out.",
    "terminator": "The round is over: Terminator ended it.",
    "shafting": "The round is over: a shafting ended it.",
    "stalled": "The round is over: it stalled.",
    "extinction": "The game is void: nobody wins.",
}


class Judgement(Result):
    """The verdict on a situation, or under `cases` one for each case of a file. Table: `events`."""

    kind = "judge"

    def __str__(self) -> str:
        return "\n\n".join(verdict["story"] for verdict in self.verdicts)

    @property
    def verdicts(self) -> Sequence[Mapping[str, Any]]:
        """One verdict for each case judged."""
        verdicts: Sequence[Mapping[str, Any]] = self.data.get("cases", [self.data])
        return verdicts

    @property
    def legal(self) -> bool:
        """Whether every step was legal."""
        return bool(self.data["legal"])

    @property
    def misses(self) -> list[str]:
        """How the outcome differs from what the file expects."""
        return [miss for verdict in self.verdicts for miss in verdict.get("misses", ())]


def judge(situation: SituationSource, *, case: int | None = None, set: Settings | None = None) -> Judgement:
    """Run the steps of a situation, a file's path or a dict, through the rules that simulations use.

    `case` picks one `[[case]]` of a file, and `set` changes rules, rulings or cards as `--set` does.
    An illegal step is a verdict, not an error.
    """
    cases = load_cases(situation, set)
    if case is not None:
        cases = (cases[read_int(case, "case", 1, len(cases)) - 1],)
    verdicts, tables = zip(*map(_judge_case, cases), strict=True)
    if case is not None or cases[0].number is None:
        return Judgement(verdicts[0], {"events": tables[0]})
    legal = all(verdict["legal"] for verdict in verdicts)
    return Judgement({"legal": legal, "cases": verdicts}, {"events": pl.concat(tables)})


def _judge_case(case: Case) -> tuple[dict[str, Any], pl.DataFrame]:
    situation = case.situation
    with located(f"case {case.number}" if case.number else ""):
        verdict = run_situation(situation)
    lines = tell(verdict.events, situation.scenario.cards, start=situation.hands)
    data: dict[str, Any] = {"legal": verdict.legal}
    if verdict.legal:
        data |= {
            "scores": verdict.scores,
            "hand_sizes": verdict.hand_sizes,
            "turn": verdict.turn,
            "ending": verdict.ending,
            "down": verdict.down,
            "hands": [in_order(hand) for hand in verdict.hands],
        }
    else:
        data |= {"step": verdict.step, "reason": verdict.reason}
    heading = ": ".join(filter(None, [f"Case {case.number}" if case.number else None, case.title]))
    story = [heading, as_text(lines), *_outcome(verdict)]
    if case.expectation:
        data["misses"] = case.expectation.misses(verdict)
        story += data["misses"] or ["This is as the file expects."]
    data |= {"case": case.number, "title": case.title, "story": as_text(story), "events": verdict.events}
    table = events_table(verdict.events, lines)
    return data, table.select(pl.lit(case.number or 1, pl.Int64).alias("case"), pl.all())


def _outcome(verdict: Verdict) -> list[str]:
    if not verdict.legal:
        return [f"Step {verdict.step} is illegal. {verdict.reason}"]
    state = (
        _ENDINGS[verdict.ending]
        if verdict.ending
        else f"The round goes on, with seat {verdict.turn} to play."
    )
    return [
        f"Every step is legal. {state}",
        f"Scores: {say_totals(verdict.scores)}.",
        f"Cards in hand: {say_totals(verdict.hand_sizes)}.",
    ]
