"""The `mrface` function and its result."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, Unpack

from faceeater.analysis.experiment.job import Job
from faceeater.analysis.experiment.options import RunOptions, spelled_out
from faceeater.analysis.mrface.cells import score_shares, summarize_cell
from faceeater.analysis.mrface.document import mrface_document
from faceeater.analysis.mrface.house_rules import compare_rules, recommend
from faceeater.analysis.mrface.summary import Cell, MrFaceSummary, RuleTried
from faceeater.analysis.mrface.tally import TableTally, TableWork
from faceeater.analysis.results.columns import ESTIMATE_COLUMNS, table_of
from faceeater.analysis.results.reproduce import shell_command
from faceeater.analysis.results.result import Result
from faceeater.reports.document import Document
from faceeater.simcore.mrface.engine import signature
from faceeater.simcore.mrface.game import PEOPLE_PRESETS, Game, People, Rules
from faceeater.simcore.mrface.scenario import BASELINE, MrFaceScenario, ScenarioSource, load_scenario
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.storage.manifest import SCENARIO_FILE

GAMES_FOR_ONE_CELL = 200_000
GAMES_FOR_A_GRID = 20_000

_CELL = {"players": int, "accuracy": float}
_COLUMNS = {
    "outcomes": _CELL | {"outcome": str} | ESTIMATE_COLUMNS | {"exact": float},
    "scores": _CELL | {"points": int} | ESTIMATE_COLUMNS,
    "seats": _CELL | {"seat": int} | ESTIMATE_COLUMNS,
    "house_rules": _CELL | {"rule": str, "measure": str} | ESTIMATE_COLUMNS,
}


class MrFace(Result[MrFaceSummary]):
    """How games of Mr. Face end. Its tables are `outcomes`, `scores`, `seats` and `house_rules`."""

    kind = "mrface"
    stores = tuple(f"{name}.parquet" for name in _COLUMNS)

    def document(self) -> Document:
        return mrface_document(self.summary, self.table("scores"))

    def _extra_files(self) -> dict[str, bytes]:
        return {SCENARIO_FILE: load_scenario(self.summary.document).to_toml().encode()}


@spelled_out
def mrface(
    scenario: ScenarioSource = None,
    *,
    players: int | str | Sequence[int] | None = None,
    accuracy: float | str | Sequence[float] | None = None,
    people: str | Mapping[str, Any] | None = None,
    house_rules: bool | Mapping[str, Mapping[str, Any]] | None = None,
    set: Mapping[str, object] | Iterable[str] | None = None,
    **options: Unpack[RunOptions],
) -> MrFace:
    """Play Mr. Face at each table size and accuracy, and again under each house rule.

    `people` may also be a dict of the model's numbers, and `house_rules` a dict of named changes to the
    rules, in place of the built-in ones. The result's `cells` hold every table size and accuracy. Its
    `simulated` and `exact` repeat the cell that is nearest to four players at 0.5.
    """
    plan = load_scenario(
        scenario,
        players=players,
        accuracy=accuracy,
        people=people,
        house_rules=house_rules,
        games=options.get("games"),
        seed=options.get("seed"),
        set=set,
    )
    one_cell = len(plan.players) == len(plan.accuracy) == 1
    games = plan.games or (GAMES_FOR_ONE_CELL if one_cell else GAMES_FOR_A_GRID)
    house = tuple(plan.house_rules.values())
    works = [TableWork(size, plan.accuracy, plan.people, plan.rules, house) for size in plan.players]
    with Job(MrFace, options, plan.seed) as job:
        tallies = list(job.runner.play_each(works, range(games), "Mr. Face"))
        return job.finish(_result(replace(plan, games=games, seed=job.seed), games, job.seed, tallies))


def _result(plan: MrFaceScenario, games: int, seed: int, tallies: Sequence[TableTally]) -> MrFace:
    rules = {BASELINE: plan.rules, **plan.house_rules}
    cells, advice = [], []
    rows = defaultdict(list)
    for players, tally in zip(plan.players, tallies, strict=True):
        for index, accuracy in enumerate(plan.accuracy):
            game = Game(players, accuracy, plan.people, plan.rules)
            cells.append(summarize_cell(game, tally.cells[index]))
            compared = compare_rules(rules, tally.rules[index]) if tally.rules else []
            for table, row, estimate in _rows(cells[-1], score_shares(game, tally.cells[index]), compared):
                rows[table].append({"players": players, "accuracy": accuracy, **row, **estimate.to_dict()})
        if tally.rules:
            advice.append(recommend(players, rules, tally.rules[-1]))
    usual = min(cells, key=lambda cell: (abs(cell.players - 4), abs(cell.accuracy - 0.5)))
    summary = MrFaceSummary(
        seed=seed,
        games=games,
        players=usual.players,
        accuracy=usual.accuracy,
        simulated=usual.simulated,
        exact=usual.exact,
        people=_describe_people(plan.people),
        rules=plan.rules.describe(),
        cells=cells,
        house_rules=advice,
        document=plan.to_dict(),
        signature=signature(),
        command=_command(plan),
    )
    return MrFace(summary, {name: table_of(rows[name], columns) for name, columns in _COLUMNS.items()})


def _rows(
    cell: Cell, scores: Sequence[Estimate], compared: Sequence[RuleTried]
) -> Iterator[tuple[str, dict[str, Any], Estimate]]:
    for outcome, share in cell.simulated.items():
        yield "outcomes", {"outcome": outcome, "exact": cell.exact and cell.exact[outcome]}, share
    for points, share in enumerate(scores):
        yield "scores", {"points": points}, share
    for seat, share in enumerate(cell.win_share, start=1):
        yield "seats", {"seat": seat}, share
    for rule in compared:
        measures = {"draw": rule.draw, "draw_change": rule.draw_change, "added_faces": rule.added_faces}
        for measure, estimate in measures.items():
            yield "house_rules", {"rule": rule.name, "measure": measure}, estimate


def _preset_of(people: People) -> str | None:
    return next((name for name, preset in PEOPLE_PRESETS.items() if preset == people), None)


def _describe_people(people: People) -> str:
    if people.independent:
        return "The players are a model: each guess is right with the stated accuracy, independently."
    numbers = ", ".join(f"{key} {value}" for key, value in _changes(people, People()).items())
    preset = _preset_of(people)
    return (
        f"The players are a model{f' ({preset})' if preset else ''} whose numbers are assumed, not measured: "
        f"{numbers}. The accuracy is that of an average guesser at an average face, before any of these."
    )


def _changes(table: People | Rules, default: People | Rules) -> dict[str, str]:
    """The keys that differ from the default, with their values as `--set` reads them."""
    return {
        key: (",".join(map(str, value)) or "none") if isinstance(value, tuple) else str(value)
        for key, value in asdict(table).items()
        if value != getattr(default, key)
    }


def _command(plan: MrFaceScenario) -> str:
    usual = load_scenario({"rules": asdict(plan.rules)})
    if plan.house_rules and plan.house_rules != usual.house_rules:
        return shell_command("mrface", None, json.dumps(plan.to_dict(), separators=(",", ":")))
    preset = _preset_of(plan.people)
    changes = {"people": {} if preset else _changes(plan.people, People())}
    changes["rules"] = _changes(plan.rules, Rules())
    return shell_command(
        "mrface",
        players=None if plan.players == usual.players else ",".join(map(str, plan.players)),
        accuracy=None if plan.accuracy == usual.accuracy else ",".join(map(str, plan.accuracy)),
        people=None if plan.people == usual.people else preset,
        set=[f"{table}.{key}={value}" for table in changes for key, value in changes[table].items()],
        no_house_rules=not plan.house_rules,
        games=plan.games,
        seed=plan.seed,
    )
