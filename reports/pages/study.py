"""The page for the whole study."""

from faceeater.analysis import findings_study as found
from faceeater.analysis.findings import Data, headlines, plain_share, read
from faceeater.analysis.findings_run import TROUBLE
from faceeater.analysis.measures_table import MEASURES
from faceeater.analysis.study import Study
from faceeater.analysis.study_calls import CALL_MEASURES, TABLE_SIZES
from faceeater.reports.charts import Dots, Grid, Row
from faceeater.reports.page import Block, Figure, Page, Section
from faceeater.reports.pages import cards, changes, common, mrface, policies, run
from faceeater.reports.tables import Cell, Table, count_cell, estimate_cell

_EXPERIMENTS = {
    "games": "The game as it is, and each card as dealt",
    "cards": "Each card, with one seat forbidden to play it",
    "calls": "Each call at each table size",
    "limit": "A call with and without its limit, at each table size",
    "policies": "Each pairing of policies",
    "rulings": "Each other ruling, on the same deals",
    "checks": "The findings again, under each other policy and ruling",
    "mrface": "Mr. Face at each table size and accuracy",
}


def page(study: Study) -> Page:
    """The report on a study."""
    data, parts = study.data, {name: member.data for name, member in study.members.items()}
    games, impact = parts["games"], parts["cards"]
    sizes = Table(
        "experiments",
        "The experiments",
        ["Experiment", "Games"],
        [[label, count_cell(data["sizes"][part])] for part, label in _EXPERIMENTS.items()],
        "Calls and limits are tried with the first seat's policy in every seat.",
    )
    sections = [
        Section("Calls", "Which calls work at which table sizes?", [*_calls(data), *_limit(data, parts)]),
        Section(
            "Rounds", "How long is a round of this game, and how does it end?", run.rounds(study["games"])
        ),
        run.seats(games),
        run.scores(study["games"]),
        Section(
            "Cards", "Which cards are too strong, and which dead?", [*cards.worth(impact), *cards.use(impact)]
        ),
        run.comebacks(games),
        Section("Skill", "Does skill pay?", policies.skill(parts["policies"])),
        Section(
            "What it rests on",
            "Which findings depend on the policy, or on a ruling?",
            [
                *_checks(data),
                *(cards.by_policy(impact) if impact["also_under"] else ()),
                *changes.rulings(parts["rulings"]),
            ],
        ),
        Section(
            "Mr. Face",
            "How often does Mr. Face need its tie-break?",
            [*mrface.endings(parts["mrface"]), *mrface.house_rules(parts["mrface"])],
        ),
        run.games_to_read(study["games"]),
        common.method(data, sizes, common.measures_table({"Value": games["measures"]}), *cards.steps(impact)),
    ]
    return Page(
        "FaceEater balance study",
        common.title(data, "Is the game balanced?"),
        common.facts(data, f"{data['games']:,}"),
        headlines(found.all_of(data, parts)),
        sections,
        data["notes"],
    )


def _calls(data: Data) -> list[Block]:
    rows: list[list[Cell | str]] = [
        [
            common.sentence(row["call"]),
            count_cell(row["players"]),
            row["verdict"],
            *(common.measure_cell(key, row[key]) for key in CALL_MEASURES),
        ]
        for row in data["calls"]
    ]
    return [
        Figure(
            found.call_lengths(data),
            _grid(data, "turns_per_round"),
            "Mean turns in a round, all players together. The table below has the ranges.",
        ),
        Figure(
            found.call_trouble(data, "lock_outs"),
            _grid(data, "lock_outs"),
            "Share of players who end a round unable to set down, because other sets have used up the ranks.",
        ),
        Figure(
            found.call_trouble(data, "stalled"), _grid(data, "stalled"), "Share of rounds that nobody ends."
        ),
        Table(
            "calls",
            "Every call at every table size",
            ["Call", "Players", "Verdict", *(MEASURES[key].label for key in CALL_MEASURES)],
            rows,
            f"A call works if stalls and lock-outs are both surely under {plain_share(TROUBLE)}.",
        ),
    ]


def _grid(data: Data, key: str) -> Grid:
    known = {(row["call"], row["players"]): read(row[key]) for row in data["calls"]}
    calls = list(dict.fromkeys(call for call, _ in known))
    percent = MEASURES[key].percent
    return Grid(
        [common.sentence(call) for call in calls],
        [str(size) for size in TABLE_SIZES],
        [[known.get((call, size)) for size in TABLE_SIZES] for call in calls],
        "Players",
        "Call",
        percent,
        darkest=4 * TROUBLE if percent else 0,
    )


def _limit(data: Data, parts: dict[str, Data]) -> list[Block]:
    rows = [
        Row(f"{table['scenario']['players']} players", read(side["measures"]["set_down"]), name)
        for table in found.limit_tables(parts)
        for name, side in (("With the limit", table["variants"][0]), ("No limit", table["baseline"]))
    ]
    if not rows:
        return ["This deck cannot be dealt to four players, and smaller tables play with no limit."]
    caption = "The rulebook means a limit to give the others time to set down. Both sides get the same deals."
    return [
        Figure(found.limit(data, parts), Dots(rows, "Share of players who set down", percent=True), caption)
    ]


def _checks(data: Data) -> list[Block]:
    rows = [
        Row(check["topic"], read(estimate), group)
        for check in data["checks"]
        for group, estimate in zip(
            ("As played", "Lowest", "Highest"), (check["as_played"], *found.extremes(check)), strict=True
        )
    ]
    table: list[list[Cell | str]] = [
        [
            check["claim"] or f"{check['topic']}: not yet known",
            ", ".join(found.overturned_by(check)) or "nothing",
            estimate_cell(check["as_played"], percent=True, signed=check["signed"]),
            *(
                cell
                for trial in found.extremes(check)
                for cell in (estimate_cell(trial, percent=True, signed=check["signed"]), trial["name"])
            ),
        ]
        for check in data["checks"]
    ]
    caption = (
        "Each measure as played, and its lowest and highest over every other policy and ruling. Luck alone "
        "spreads the extremes a little; “false” allows for that."
    )
    chart = Dots(rows, "Share, or change in win share", percent=True, reference=(0, ""))
    headings = ["Finding", "Overturned by", "As played", "Lowest", "Lowest with", "Highest", "Highest with"]
    return [
        Figure(found.sturdiness(data), chart, caption),
        Table("checks", "Each finding, tested again", headings, table),
    ]
