"""Why each edit was made: the goal that it serves, without the edit and with it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from faceeater.analysis.findings.words import in_passing
from faceeater.analysis.goals.cards import DEAD
from faceeater.analysis.rebalance.edits.plan import without
from faceeater.analysis.rebalance.panel import Panel
from faceeater.analysis.rebalance.search.state import Made
from faceeater.analysis.rebalance.search.trying import Trying
from faceeater.analysis.rebalance.standing import OF_THE_GAME, Standing
from faceeater.analysis.rebalance.targets import Target
from faceeater.simcore.scenario.goals import MET, MISSED
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.text import format_estimate

_GAMES = 1 / 2  # of the run's, without each edit


class Reason(Struct, frozen=True):
    """`before` is the edition but for the edits to this `subject`, and `after` the edition; both at `table`.

    They are in the target's own unit. None stands for a card that is not in the deck there.
    """

    subject: str
    target: str
    card: str | None
    table: str
    why: str
    goal: str  # the target in words
    percent: bool
    signed: bool
    before: Estimate | None
    after: Estimate | None

    @property
    def figures(self) -> str:
        """Both readings, in a sentence."""
        before, after = (
            format_estimate(each, percent=self.percent, signed=self.signed) if each else "not dealt"
            for each in (self.before, self.after)
        )
        return f"{self.goal}, under {self.table}: {before} without the edit, and {after} with it."


def reasons_for(
    made: Sequence[Made], trying: Trying, at_first: Standing, confirmed: Standing
) -> list[Reason]:
    """One for each subject, on fresh deals. Learned seats play as they have learned the whole edition."""
    panel, plan = trying.panel, tuple(each.edit for each in made)
    (games,) = panel.fresh_games([_GAMES])
    reasons = []
    for subject, first in {each.edit.subject: each for each in reversed(made)}.items():
        fault, target = first.faults[0], _target(panel, first.target)
        card = "" if fault.kind == OF_THE_GAME else fault.name
        table = _best_table(confirmed, first) if fault.kind == DEAD else first.table
        undone = trying.new(without(plan, [edit for edit in plan if edit.subject == subject]))
        before, after = None, target.plain_reading(confirmed.surveys[table], card)
        if undone:
            trying.look([undone], {table: [card]}, games, "Measuring each edit")
            before = target.plain_reading(undone.standing.surveys[table], card)
        own = target.at(panel.players(table))
        verdicts = {at_first.verdict(part) for part in at_first.parts(fault)}
        is_sure = MISSED in verdicts or (before is not None and own.status(before) == MISSED)
        about = f"Worth of {trying.start.title_of(card)}" if card else target.subject.label
        limit = own.text(target.subject.unit, in_words=True)
        reasons.append(
            Reason(
                subject=subject,
                target=target.shown_key,
                card=card or None,
                table=table,
                why=_why(
                    first, target, trying.start, panel.players(table), is_sure, was_sound=verdicts == {MET}
                ),
                goal=f"{about}, {limit}",
                percent=target.percent,
                signed=bool(card) or target.subject.unit == "excess",
                before=before,
                after=after,
            )
        )
    return reasons[::-1]


def _target(panel: Panel, key: str) -> Target:
    return next(target for target in panel.targets if target.key == key)


def _best_table(confirmed: Standing, made: Made) -> str:
    return next(map(confirmed.table_of, confirmed.parts(made.faults[0])), made.table)


def _why(made: Made, target: Target, start: Scenario, players: int, is_sure: bool, *, was_sound: bool) -> str:
    """With no figure, so that it stays true as the designer edits on."""
    fault = made.faults[0]
    if fault.kind == OF_THE_GAME:
        return f"For the goal on {in_passing(target.subject.label)}."
    who = "It" if made.edit.subject == f"cards.{fault.name}" else start.title_of(fault.name)
    flaw = "too weak" if fault.kind == DEAD else "too strong"
    doubt = "" if is_sure else ", or close to it"
    where = f", most of all with {players} players" if len(start.sizes) > 1 and fault.kind != DEAD else ""
    if was_sound:
        return f"{who} was sound, but the other edits would leave it {flaw}{doubt}{where}."
    return f"{who} was {flaw}{doubt}{where}."


def with_reasons(scenario: Scenario, reasons: Sequence[Reason]) -> Scenario:
    """Each edited card and house rule says why, after any reason of the designer's own."""

    def whys() -> Iterator[tuple[str, str]]:
        written = {f"cards.{card.name}": card.label.why for card in scenario.cards}
        written |= {f"house_rules.{rule.name}": rule.label.why for rule in scenario.house_rules}
        for reason in reasons:
            if (own := written.get(reason.subject)) is not None and reason.why not in own:
                yield f"{reason.subject}.why", f"{own} {reason.why}".strip()

    return scenario.changed(dict(whys()))
