"""The page for the whole study."""

from functools import partial

from faceeater.analysis.findings.finding import headlines
from faceeater.analysis.findings.run import TROUBLE
from faceeater.analysis.findings.words import plain_share
from faceeater.analysis.measures.catalogue import MEASURES
from faceeater.analysis.study import CALL_MEASURES, TABLE_SIZES, Study, StudySummary
from faceeater.analysis.study import findings as found
from faceeater.reports.charts import Dots, Grid, Row
from faceeater.reports.page import Block, Figure, Page, Section
from faceeater.reports.pages import cards, changes, common, mrface, policies, run
from faceeater.reports.tables import Cell, Table, count_cell, estimate_cell, measure_cell

_METHOD = (
    "A program played every game in full, with all the cards and their answers. Wherever two versions are "
    "compared they get the same deals, so that luck in the deal cancels out."
)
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
    data, games, impact = study.summary, study.run.summary, study.impact.summary
    sizes = Table(
        "experiments",
        "The experiments",
        ["Experiment", "Games"],
        [[label, count_cell(data.sizes[part])] for part, label in _EXPERIMENTS.items()],
        "Calls and limits are tried with the first seat's policy in every seat.",
    )
    sections = [
        Section("Calls", "Which calls work at which table sizes?", [*_calls(data), *_limit(study)]),
        Section("Rounds", "How long is a round of this game, and how does it end?", run.rounds(study.run)),
        run.seats(games),
        run.scores(study.run),
        Section(
            "Cards", "Which cards are too strong, and which dead?", [*cards.worth(impact), *cards.use(impact)]
        ),
        run.comebacks(games),
        Section("Skill", "Does skill pay?", policies.skill(study.tournament.summary)),
        Section(
            "What it rests on",
            "Which findings depend on the policy, or on a ruling?",
            [
                *_checks(data),
                *changes.rulings(study.rulings.summary),
            ],
        ),
        Section(
            "Mr. Face",
            "How often does Mr. Face need its tie-break?",
            [*mrface.endings(study.mrface.summary), *mrface.house_rules(study.mrface.summary)],
        ),
        run.games_to_read(study.run),
        common.method(
            data, _METHOD, sizes, common.measures_table({"Value": games.measures}), *cards.steps(impact)
        ),
    ]
    return Page(
        "FaceEater balance study",
        common.title(data, "Is the game balanced?"),
        common.facts(data, f"{data.games:,}"),
        headlines(found.all_of(study)),
        sections,
        data.notes,
    )


def _calls(data: StudySummary) -> list[Block]:
    rows: list[list[Cell | str]] = [
        [
            common.sentence(row.call),
            count_cell(row.players),
            row.verdict,
            *(measure_cell(key, row.measure(key)) for key in CALL_MEASURES),
        ]
        for row in data.calls
    ]
    return [
        Figure(
            found.call_lengths(data),
            _grid(data, "turns_per_round"),
            "Mean turns in a round, all players together. The table below has the ranges.",
        ),
        Figure(
            found.call_openings(data),
            _grid(data, "set_down"),
            "Share of players who are down when a round ends.",
        ),
        Figure(
            found.call_trouble(data, "lock_outs"),
            _trouble(data, "lock_outs"),
            "Players who end a round unable to set down, because other sets have used up the ranks. "
            "Rounds often end sooner, so this can be low even where the ranks could never serve everyone.",
        ),
        Figure(found.call_trouble(data, "stalled"), _trouble(data, "stalled"), "Rounds that nobody ends."),
        Table(
            "calls",
            "Every call at every table size",
            ["Call", "Players", "Verdict", *(MEASURES[key].label for key in CALL_MEASURES)],
            rows,
            f"A call works if stalls and lock-outs are both surely under {plain_share(TROUBLE)}.",
        ),
    ]


def _trouble(data: StudySummary, key: str) -> Grid | Dots:
    """Every call if some are in trouble; otherwise only the worst, since the rest would be zeros."""
    if any(key in row.troubles for row in data.calls):
        return _grid(data, key)
    rows = [
        Row(f"{row.players} players: {row.call}", row.measure(key)) for row in found.worst_calls(data, key)
    ]
    return Dots(
        rows, f"{MEASURES[key].label}: the worst cases", True, bars=True, reference=(TROUBLE, "Too many")
    )


def _grid(data: StudySummary, key: str) -> Grid:
    known = {(row.call, row.players): row.measure(key) for row in data.calls}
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


def _limit(study: Study) -> list[Block]:
    rows = [
        Row(f"{table.scenario.players} players", side.measures["set_down"], name)
        for table in study.limits
        for name, side in (("With the limit", table.variants[0]), ("No limit", table.baseline))
    ]
    if not rows:
        return ["This deck cannot be dealt to four players, and smaller tables play with no limit."]
    caption = "The rulebook means a limit to give the others time to set down. Both sides get the same deals."
    return [
        Figure(
            found.limit(study.summary, study.limits),
            Dots(rows, "Share of players who set down", percent=True, bars=True),
            caption,
        )
    ]


def _checks(data: StudySummary) -> list[Block]:
    rows: list[Row] = []
    table: list[list[Cell | str]] = []
    for check in data.checks:
        cell = partial(estimate_cell, percent=True, signed=check.signed)
        claim = check.claim or f"{check.topic}: not yet known"
        table.append([claim, ", ".join(found.overturned_by(check)) or "nothing", cell(check.as_played)])
        for changed in ("policy", "ruling"):
            trial = found.furthest(check, changed)
            table[-1] += [trial.name if trial else "", cell(trial)]
            if trial:
                rows.append(Row(check.topic, trial.change, f"Another {changed}"))
    caption = (
        "The number behind each finding was measured again under every other policy and ruling. These are "
        "the changes that move it most; the table names them."
    )
    chart = Dots(rows, "Change from the game as played (pp)", percent=True, signed=True, reference=(0, ""))
    headings = [
        "Finding",
        "Overturned by",
        "As played",
        "Policy",
        "With that policy",
        "Ruling",
        "With that ruling",
    ]
    return [
        Figure(found.sturdiness(data), chart, caption),
        Table("checks", "Each finding, tested again", headings, table),
    ]
