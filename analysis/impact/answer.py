"""What `impact` opens with: the verdicts, whether the games were enough, and what to do next."""

from collections.abc import Iterator, Sequence
from typing import Any

from faceeater.analysis.findings.edits import own_changes
from faceeater.analysis.findings.steps import MOST_TIMES, Doubt, again, command_for, unsettled
from faceeater.analysis.findings.words import listed, sentence
from faceeater.analysis.goals.cards import DEAD, ON_THE_LINE, SOUND, TOO_STRONG, VERDICTS, Verdict
from faceeater.analysis.impact import findings as found
from faceeater.analysis.impact.summary import PRICED_FILE, ImpactSummary, WeighedCard
from faceeater.analysis.results.reproduce import shell_command
from faceeater.reports.document import Block, Offer, Section, Step, Terms
from faceeater.reports.tables import Cell, Table, change_cell
from faceeater.simcore.game.call_words import spell
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.scenario.goals import UNDECIDED

WORTH = "A card's worth is what drawing one copy, in place of a regular card, adds to the chance of winning."
_NO_CHECKS: dict[str, Any] = dict.fromkeys(
    ["worth_games", "ban", "banned_games", "also_banned_games", "removed_games"]
)


def label(judged: Verdict | WeighedCard) -> str:
    """The verdict, with the faults that it leaves open."""
    faults = [fault for fault in (TOO_STRONG, DEAD) if fault in judged.open]
    if judged.verdict == ON_THE_LINE:
        return f"{ON_THE_LINE} for {' or '.join(faults)}"
    return f"{UNDECIDED}, may be {' or '.join(faults)}" if judged.verdict == UNDECIDED else judged.verdict


def own_cards(data: ImpactSummary) -> list[str]:
    """Those that were asked for by name, or else the new and edited ones; the strongest first."""
    return [name for name in data.verdicts if name in (data.only or data.designed)]


def answer_section(data: ImpactSummary) -> Section:
    """The designer's own cards lead. Then every card stands in the one list of its verdict."""
    own = own_cards(data)
    blocks: list[Block] = [WORTH, *([_own_table(data, own)] if own else [])]
    if not data.only:
        blocks += ["In the whole deck:", lists(data)] if own else [lists(data)]
    return Section("Answer", _title(data, own), blocks)


def _title(data: ImpactSummary, own: Sequence[str]) -> str:
    if len(own) == 1:
        verdict = data.verdicts[own[0]]
        if verdict.verdict == UNDECIDED:
            return f"Too few games to say whether {own[0]} is sound"
        return f"{own[0]} is {label(verdict)}"
    verdicts = [data.verdicts[name].verdict for name in own or data.verdicts]
    cards = f"{'your' if own and not data.only else 'the'} {_number(len(verdicts))} cards"
    if set(verdicts) in ({SOUND}, {TOO_STRONG}, {DEAD}):
        return f"Each of {cards} is {verdicts[0]}"
    if set(verdicts) == {UNDECIDED}:
        return f"Too few games to say whether {cards} are sound"
    told = [each for each in (TOO_STRONG, DEAD) if each in verdicts]
    told = told or [each for each in (SOUND, ON_THE_LINE, UNDECIDED) if each in verdicts]
    counts = [
        f"{_number(n)} {'is' if n == 1 else 'are'} {each}" for each in told for n in [verdicts.count(each)]
    ]
    return f"Of {cards}, {listed(counts)}"


def _number(count: int) -> str:
    return spell(count) if count <= 10 else str(count)


def _own_table(data: ImpactSummary, names: Sequence[str]) -> Table:
    rows: list[list[Cell | str]] = []
    for name in names:
        verdict, designed = data.verdicts[name], data.designed.get(name)
        why = find_card(name, data.scenario.cards).label.why
        nearest = designed.nearest if designed and designed.nearest else ""
        rows.append([name, label(verdict), change_cell(verdict.worth), verdict.table, nearest, why])
    headings = [
        "Card",
        "Verdict",
        "Worth, at its best",
        "Under",
        f"Printed card nearest to it, under {data.policy}",
        "Why it is there",
    ]
    shown = [place for place in range(len(headings)) if any(row[place] for row in rows)]
    rows = [[row[place] for place in shown] for row in rows]
    title = "The cards that you named" if data.only else "Your cards"
    note = "The ranges hold for all the cards at once."
    return Table("own-cards", title, [headings[place] for place in shown], rows, note, folded=False)


def lists(data: ImpactSummary) -> Terms:
    """The cards of each verdict, from the worst. One that is too strong only at some tables says at which."""

    def entry(name: str) -> str:
        verdict = data.verdicts[name]
        if verdict.too_strong_at and verdict.depends:
            return f"{name} ({found.where_too_strong(data, name)})"
        return name

    names: dict[str, list[str]] = {fault: [] for fault in (TOO_STRONG, DEAD) if fault in data.meanings}
    for verdict in VERDICTS:
        for name in data.with_verdict(verdict)[:: -1 if verdict == DEAD else 1]:
            names.setdefault(label(data.verdicts[name]), []).append(entry(name))
    return Terms(
        {sentence(key): f"{', '.join(cards) or 'No card is shown to be'}." for key, cards in names.items()}
    )


def still_open(data: ImpactSummary) -> Step | None:
    """A price that is not confirmed; or the undecided cards, of the designer's own if there are any."""
    if pricing := data.pricing:
        if not (pricing.aim and pricing.confirmed and pricing.status == UNDECIDED):
            return None
        doubt = Doubt.about("the price", pricing.confirmed.under[pricing.under], *pricing.aim)
        return unsettled(data, [doubt], data.games)
    names = [name for name in own_cards(data) or data.verdicts if data.verdicts[name].verdict == UNDECIDED]
    if not names:
        return None
    games, enough = data.verdicts[names[0]].worth.n, found.games_to_settle(data, names)
    doubts = [Doubt(name, enough / games if enough else MOST_TIMES) for name in names]
    return unsettled(data, doubts, games, quick=True, **_NO_CHECKS)


def steps(data: ImpactSummary) -> Iterator[Block]:
    """Mend what is faulty, the designer's own cards first; or else go on to the rest of the game."""
    if data.priced and data.pricing:
        weigh = Step(
            "To weigh the whole deck with it:", shell_command("impact", None, PRICED_FILE, quick=True)
        )
        what = f"This is the scenario with {data.pricing.card} at that price."
        if find_card(data.pricing.card, data.scenario.cards).label.text:
            what += " If the price is new, your own wording of the card is left out: write it again."
        yield Offer(what, PRICED_FILE, data.priced, [weigh])
        return
    if data.pricing and not data.pricing.aim:
        lines = data.lines[data.scenario.players]
        if lines.dead is not None and lines.strong is not None:
            aim = f"{100 * lines.dead:.3g}%..{100 * lines.strong:.3g}%"
            yield Step("To find a round value at which the card is sound:", again(data, aim=aim))
            return
    faulty = [*data.with_verdict(TOO_STRONG), *data.with_verdict(DEAD)]
    if own := [name for name in own_cards(data) if name in faulty or data.pricing]:
        keys = [f"cards.{find_card(name, data.scenario.cards).name}" for name in own]
        yield Step(f"To look for a small edit to {listed(own)}:", command_for(data, "rebalance", change=keys))
    elif faulty and not own_cards(data):
        yield Step("To look for small edits that mend them:", command_for(data, "rebalance", keep="all"))
    else:
        yield Step("To check the rest of the game:", command_for(data, "study", quick=True))
        if own_changes(data.scenario):
            yield Step(
                "To print your cards, and try them:", command_for(data, "kit", changed=True, out="kit")
            )
