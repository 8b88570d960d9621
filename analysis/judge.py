"""What do the rules say happens here?"""

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl
from msgspec import UNSET, Struct, UnsetType, structs

from faceeater.analysis.replay.hands import in_order
from faceeater.analysis.replay.story import as_text, say_totals, tell
from faceeater.analysis.replay.table import events_table
from faceeater.analysis.results.result import Result
from faceeater.reports.document import Document, Listing
from faceeater.simcore.judge.driver import run_situation
from faceeater.simcore.judge.reader import Case, SituationSource, load_cases
from faceeater.simcore.judge.situation import Verdict
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.reading.words import located
from faceeater.simcore.scenario.scenario import Settings

_ENDINGS = {
    "went_out": "The round is over: a player went out.",
    "terminator": "The round is over: Terminator ended it.",
    "shafting": "The round is over: a shafting ended it.",
    "stalled": "The round is over: it stalled.",
    "extinction": "The game is void: nobody wins.",
}


class Ruled(Struct, frozen=True, kw_only=True):
    """One case: the table that legal steps leave, or the first illegal step."""

    legal: bool
    scores: list[int] | UnsetType = UNSET
    hand_sizes: list[int] | UnsetType = UNSET
    turn: int | UnsetType = UNSET
    ending: str | UnsetType | None = UNSET
    down: list[bool] | UnsetType = UNSET
    hands: list[list[str]] | UnsetType = UNSET
    placed: list[list[str]] | UnsetType = UNSET
    step: int | UnsetType | None = UNSET
    reason: str | UnsetType | None = UNSET
    misses: list[str] | UnsetType = UNSET  # if the file expects an outcome
    case: int | UnsetType | None = UNSET
    title: str | UnsetType | None = UNSET
    story: str | UnsetType = UNSET
    events: list[dict[str, Any]] | UnsetType = UNSET
    cases: "list[Ruled] | UnsetType" = UNSET  # of a file that has several, with `legal` alone


class Judgement(Result[Ruled]):
    """The verdict on a situation, or under `cases` one for each case of a file. Table: `events`."""

    kind = "judge"

    @property
    def verdicts(self) -> Sequence[Mapping[str, Any]]:
        """One verdict for each case judged, as JSON."""
        verdicts: Sequence[Mapping[str, Any]] = self.data.get("cases", [self.data])
        return verdicts

    @property
    def cases(self) -> list[Ruled]:
        """The same, typed."""
        return self.summary.cases or [self.summary]

    @property
    def legal(self) -> bool:
        """Whether every step was legal."""
        return self.summary.legal

    @property
    def misses(self) -> list[str]:
        """How the outcome differs from what the file expects."""
        return [miss for case in self.cases for miss in case.misses or ()]

    def document(self) -> Document:
        return Document.of(Listing("", "\n\n".join(str(case.story) for case in self.cases)))


def judge(
    situation: SituationSource, *, case: int | str | None = None, set: Settings | None = None
) -> Judgement:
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
    legal = all(verdict.legal for verdict in verdicts)
    return Judgement(Ruled(legal=legal, cases=list(verdicts)), {"events": pl.concat(tables)})


def _judge_case(case: Case) -> tuple[Ruled, pl.DataFrame]:
    situation = case.situation
    with located(f"case {case.number}" if case.number else ""):
        verdict = run_situation(situation)
    lines = tell(verdict.events, situation.scenario.cards, start=situation.hands)
    heading = ": ".join(filter(None, [f"Case {case.number}" if case.number else None, case.title]))
    misses = case.expectation.misses(verdict) if case.expectation else UNSET
    expected = [] if misses is UNSET else misses or ["This is as the file expects."]
    story = as_text([heading, as_text(lines), *_outcome(verdict), *expected])
    ruled = Ruled(
        legal=verdict.legal,
        misses=misses,
        case=case.number,
        title=case.title,
        story=story,
        events=verdict.events,
    )
    if verdict.legal:
        ruled = structs.replace(
            ruled,
            scores=verdict.scores,
            hand_sizes=verdict.hand_sizes,
            turn=verdict.turn,
            ending=verdict.ending,
            down=verdict.down,
            hands=[in_order(hand) for hand in verdict.hands],
            placed=verdict.placed,
        )
    else:
        ruled = structs.replace(ruled, step=verdict.step, reason=verdict.reason)
    table = events_table(verdict.events, lines)
    return ruled, table.select(pl.lit(case.number or 1, pl.Int64).alias("case"), pl.all())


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
