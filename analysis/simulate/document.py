"""The document of a run. The study lays out the same sections, for the whole panel."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from faceeater.analysis.findings import layout
from faceeater.analysis.findings.calls import call_blocks, call_doubts, fairness
from faceeater.analysis.findings.edits import changes_section, own_changes, subject
from faceeater.analysis.findings.finding import NOTABLE
from faceeater.analysis.findings.measures import Claim, claims
from faceeater.analysis.findings.steps import command_for, goal_doubts, next_steps, unsettled
from faceeater.analysis.findings.titles import titled, with_titled_measures
from faceeater.analysis.findings.words import amount, counted, in_passing, plain_share, sentence, share, whole
from faceeater.analysis.simulate import findings as found
from faceeater.analysis.simulate.bins import binned
from faceeater.analysis.simulate.notable import Notable
from faceeater.analysis.simulate.summary import RunSummary
from faceeater.analysis.tally.cards import CardRow
from faceeater.analysis.tally.spread import Distribution
from faceeater.reports.charts.curves import Histogram
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Figure, Finding, Section, Step, Terms
from faceeater.reports.tables import Table, count_cell, estimate_cell, measure_cell, quantile_cell, share_cell
from faceeater.simcore.game.calls import DEFAULT_CALL
from faceeater.simcore.measures.catalogue import MEASURES
from faceeater.simcore.measures.games import ENDINGS
from faceeater.simcore.scenario.goals import MISSED, SUBJECTS

CARDS_DRAWN = 12
LEAST_LEADING = 3  # findings in a terminal, where the tables that follow give the rest
_AT_A_GLANCE = ("turns_per_round", "set_down", "comebacks", *ENDINGS)
_DESCRIBES = "This describes play. What a card does to the chance of winning is measured by faceeater impact."
_SPREADS = {"round_score": "Score in a round", "final_score": "Final score", "turns": "Turns in a round"}


def run_document(
    run: RunSummary, spreads: Mapping[str, Distribution], notable: Iterable[Notable]
) -> Document:
    """How the game plays."""
    run = titled(run, run.scenario)
    sections = [
        *_own_cards(run),
        *call_section(run),
        *PlaySections(run, spreads, claims(run.scenario, [run.measured], run.goals)).all(),
        Section("Cards", "What do the cards do?", _card_use(run), detail=True),
    ]
    played = f"{counted(run.games, 'game')} were played, {counted(run.rounds, 'round')} in all."
    document = layout.document(run, "balance report", "How does the game play?", sections, f"{run.games:,}")
    goals = Section("Goals", "The goals, and the main measures", at_a_glance(run), detail=True)
    opening = [Section("Answer", found.verdict(run), _answer(run)), *changes_section(run.scenario)]
    findings, calls = list(document.findings or ()), run.scenario.calls
    if (
        run.caller_gaps
        and len(calls) == 1
        and calls[0].text != DEFAULT_CALL
        and run.scenario.has("like seats")
    ):
        typical = (
            f"For scale, a player's usual score in a round is {whole(run.quantiles['round_score']['p50'])}."
        )
        opening.insert(0, replace(layout.answer(fairness(run.caller_gaps), typical), label="Your call"))
        findings = [each for each in findings if each.headline != opening[0].title]
    document = replace(
        document,
        unsettled=still_open(run),
        opening=opening,
        sections=[next_steps(*_steps(run)), goals, *sections],
        findings=findings,
        leading=max(sum(finding.weight >= NOTABLE for finding in findings), LEAST_LEADING),
    )
    method = layout.method(run, played, layout.measures_table({"Value": run.measures}))
    return with_titled_measures(layout.followed_by(document, games_to_read(notable), method), run.scenario)


def still_open(run: RunSummary) -> Step | None:
    """A partial run is told to finish instead."""
    doubts = [*call_doubts(run.caller_gaps, run.scenario), *goal_doubts(run.goals)]
    return unsettled(run, doubts, run.games) if run.complete else None


def _answer(run: RunSummary) -> Iterator[Block]:
    def usual(key: str) -> str:
        low, median, high = (whole(run.quantiles[key][cut]) for cut in ("p5", "p50", "p95"))
        return f"Median {median}; nine times in ten, from {low} to {high}."

    seats = [f"seat {seat}" for seat in range(1, len(run.win_share) + 1)]
    if len(set(run.scenario.policies)) > 1:
        seats = [
            f"{seat}, which plays {policy.name}"
            for seat, policy in zip(seats, run.scenario.policies, strict=True)
        ]
    wins = "; ".join(f"{share(each)} for {seat}" for seat, each in zip(seats, run.win_share, strict=True))
    missed = "; ".join(in_passing(SUBJECTS[row.goal].label) for row in run.goals if row.status == MISSED)
    terms = {"Missed": f"{sentence(missed)}."} if missed else {}
    terms[_SPREADS["round_score"]] = usual("round_score")
    if run.quantiles["final_score"]["p50"].n:
        terms[_SPREADS["final_score"]] = usual("final_score")
    yield Terms(terms | {"Turns per round": f"{amount(run.turns_per_round)}.", "Win share": f"{wins}."})
    yield from worth_table(run)


def _steps(run: RunSummary) -> Iterator[Step]:
    own = ", which faults your changes brought in" if own_changes(run.scenario) else ""
    yield Step(
        f"To see what holds whoever is playing{own}, and what to change:",
        command_for(run, "study", quick=True),
    )
    yield Step("To see which cards are too strong, and which dead:", command_for(run, "impact", quick=True))
    yield Step("To see whether a printed call is fairer:", command_for(run, "compare", vary="calls=printed"))


def call_section(run: RunSummary) -> list[Section]:
    """None for a run that was stored without its positions."""
    if not run.positions:
        return []
    blocks = call_blocks(run.positions, run.caller_gaps, run.scenario)
    return [Section("The call", "Is this call fair?", blocks, detail=True)]


def _own_cards(run: RunSummary) -> list[Section]:
    names = {subject(each, run.scenario) for each in own_changes(run.scenario) if each.kind == "card"}
    if not (cards := [card for card in found.movers(run) if card.card in names]):
        return []
    rows = [Row(card.card, card.per_game["played"]) for card in cards]
    figure = Figure(found.own_cards(cards), Dots(rows, "Times played per game", bars=True), _DESCRIBES)
    table = replace(use_table(cards), name="own-card-use", title="How each of yours is used")
    return [Section("Your cards", "How are your cards used?", [figure, table], detail=True)]


def at_a_glance(run: RunSummary, suffix: str = "") -> Iterator[Block]:
    """The goals, who wins, and the main measures. `suffix` tells these tables' names from another run's."""
    yield from layout.goal_tables(run.goals, f"goals{suffix}")
    seats = enumerate(zip(run.scenario.policies, run.win_share, strict=True), 1)
    wins = [[count_cell(seat), policy.name, share_cell(share)] for seat, (policy, share) in seats]
    yield Table(
        f"seats{suffix}", "Who wins", ["Seat", "Policy", "Win share (95% interval)"], wins, folded=False
    )
    shown = {row.goal for row in run.goals}
    keys = [key for key in run.measures if key not in shown and (key in _AT_A_GLANCE or MEASURES[key].fact)]
    rows = [[MEASURES[key].label, measure_cell(key, run.measures[key])] for key in keys]
    yield Table(
        f"main-measures{suffix}", "Other measures", ["Measure", "Value (95% interval)"], rows, folded=False
    )


def worth_table(run: RunSummary, suffix: str = "") -> Iterator[Table]:
    """If the cards' worth was recorded."""
    if run.worth:
        cards = [
            [
                name,
                estimate_cell(each.worth, percent=True, signed=True),
                estimate_cell(each.worth_points, signed=True),
            ]
            for name, each in sorted(run.worth.items(), key=lambda pair: -pair[1].worth.rank)
        ]
        yield Table(
            f"worth{suffix}",
            "What each card is worth",
            ["Card", "In win share", "In points"],
            cards,
            folded=False,
        )


@dataclass(frozen=True)
class PlaySections:
    """The claims, in their sections, beside the figures of the one table that `run` had."""

    run: RunSummary
    spreads: Mapping[str, Distribution]
    claims: Mapping[str, Claim]
    own_policy: str = ""  # at that table, if the claims cover others too

    def all(self) -> list[Section]:
        """A claim that has no place of its own goes in the last."""
        left = dict(self.claims)

        def figures(*keys: str) -> list[Block]:
            return [left.pop(key).figure() for key in keys if key in left]

        run = self.run
        parts = {
            ("Seats", "Are the seats level? Does going out snowball?"): [
                self._seats(),
                *figures("seat_gap", "first_seat_advantage", "snowball"),
            ],
            ("Rounds", "How long is a round, and how does it end?"): [
                self._histogram(found.round_length(run), "turns", "Turns in a round, all players together"),
                *figures("went_out", "terminator", "stalled", "lock_outs"),
            ],
            ("Scores", "What do scores look like? Is this rummy, or a Power Card lottery?"): [
                *figures("power_card_points"),
                self._histogram(found.round_scores(run), "round_score", "A player's score in one round"),
                self._histogram(
                    found.final_scores(run), "final_score", "A player's final score (lowest wins)"
                ),
                self._histogram(found.winning_margin(run), "winning_margin", "The winner's margin"),
                self._tails(),
            ],
            ("Comebacks", "Do the early rounds matter? Can a trailing player come back?"): [
                *figures("early_leader_wins", "void")
            ],
            ("Feel", "What is it like to sit through?"): figures(*left),
        }
        return [Section(*heading, blocks, detail=True) for heading, blocks in parts.items() if blocks]

    def _here(self, figure: Figure) -> Figure:
        return layout.at_one_table(figure, self.own_policy) if self.own_policy else figure

    def _seats(self) -> Figure:
        names = [policy.name for policy in self.run.scenario.policies]
        rows = [
            Row(f"Seat {seat} ({name})" if len(set(names)) > 1 else f"Seat {seat}", share)
            for seat, (name, share) in enumerate(zip(names, self.run.win_share, strict=True), 1)
        ]
        even = (found.even_share(self.run), "An even share")
        chart = Dots(rows, "Share of games won", percent=True, bars=True, reference=even)
        return self._here(Figure(found.best_seat(self.run), chart, "Seat 1 starts the first round."))

    def _histogram(self, finding: Finding, key: str, x_label: str) -> Figure:
        if key not in self.spreads:
            mean = Dots([Row("Mean", self.run.measures[key])], x_label, bars=True)
            return self._here(Figure(finding, mean, ""))
        bins, things = binned(self.spreads[key]), "rounds" if key == "turns" else "cases"
        low, median, high = (self.run.quantiles[key][cut].value for cut in ("p5", "p50", "p95"))
        caption = f"Each bar spans {counted(bins.width, 'turn' if key == 'turns' else 'point')}."
        if bins.outside >= 0.0005:
            caption += f" The most extreme {plain_share(bins.outside)} of {things} lie off the chart."
        chart = Histogram(bins.edges, bins.shares, (low, median, high), x_label, f"Share of {things}")
        return self._here(Figure(finding, chart, caption))

    def _tails(self) -> Table:
        cuts = list(self.run.quantiles["turns"])
        return Table(
            "quantiles",
            f"The tails, among {self.own_policy} players" if self.own_policy else "The tails in numbers",
            ["What", *("Median" if cut == "p50" else f"{cut[1:]}%" for cut in cuts)],
            [
                [label, *map(quantile_cell, self.run.quantiles[key].values())]
                for key, label in _SPREADS.items()
            ],
            "Each column gives the value that this share of cases does not exceed.",
        )


def _card_use(summary: RunSummary) -> list[Block]:
    """The cards that move most points, and how every card is used."""
    rows = [Row(card.card, card.per_game["points"]) for card in found.movers(summary)[:CARDS_DRAWN]]
    return [
        Figure(
            found.card_use(summary),
            Dots(rows, "Points moved per game", bars=True),
            _DESCRIBES,
        ),
        use_table(summary.cards),
    ]


def use_table(cards: list[CardRow]) -> Table:
    """How often each card is dealt, played, stopped and left unused."""
    counts = ("dealt", "drawn", "played", "unused", "points")
    return Table(
        "card-use",
        "How each card is used",
        ["Card", "Dealt", "Drawn", "Played", "Unused", "Points moved", "Plays stopped", "Most often by"],
        [
            [
                card.card,
                *(estimate_cell(card.per_game[count]) for count in counts),
                share_cell(card.stopped_share if card.played else None),
                next(iter(card.stopped_by), ""),
            ]
            for card in sorted(cards, key=lambda card: -card.points)
        ],
        "Per game, for all copies of a card together. Unused means still in a hand when a round ends.",
    )


def games_to_read(notable: Iterable[Notable]) -> Section:
    """The extreme games, each with the command that tells it move by move."""
    steps = (Step(f"{sentence(game.label)}:", game.command) for game in notable)
    return Section("Extreme games", "Games worth reading", steps, appendix=True)
