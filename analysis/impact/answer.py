"""What `impact` opens with: the verdicts, whether the games were enough, and what to do next."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from faceeater.analysis.experiment.axes import grid_words
from faceeater.analysis.findings.edits import own_changes
from faceeater.analysis.findings.steps import MOST_TIMES, Doubt, again, command_for, unsettled
from faceeater.analysis.findings.words import listed, sentence
from faceeater.analysis.goals.cards import DEAD, ON_THE_LINE, SOUND, TOO_STRONG, VERDICTS, Verdict
from faceeater.analysis.goals.readings import judged
from faceeater.analysis.impact import findings as found
from faceeater.analysis.impact.price import Pricing, further_values
from faceeater.analysis.impact.summary import PRICED_FILE, ImpactSummary, WeighedCard
from faceeater.analysis.results.reproduce import shell_command
from faceeater.reports.document import Block, Offer, Section, Step, Terms
from faceeater.reports.tables import Cell, Table, change_cell, estimate_cell
from faceeater.simcore.errors import InputError
from faceeater.simcore.game.call_words import spell
from faceeater.simcore.game.card_names import find_card
from faceeater.simcore.scenario.goals import UNDECIDED
from faceeater.simcore.scenario.scenario import Scenario

WORTH = "A card's worth is what drawing one copy, in place of a regular card, adds to the chance of winning."
MOST_UNDECIDED_NAMED = 12
_NO_CHECKS: dict[str, Any] = dict.fromkeys(
    ["worth_games", "ban", "banned_games", "also_banned_games", "removed_games"]
)


def label(card: Verdict | WeighedCard) -> str:
    """The verdict, with the faults that it leaves open."""
    faults = [fault for fault in (TOO_STRONG, DEAD) if fault in card.open]
    if card.verdict == ON_THE_LINE:
        return f"{ON_THE_LINE} for {' or '.join(faults)}"
    is_leaning = card.verdict == UNDECIDED and len(faults) == 1
    return f"{UNDECIDED}, may be {faults[0]}" if is_leaning else card.verdict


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
    still_open = {each for name in own or data.verdicts for each in data.verdicts[name].open}
    counts = []
    for each, count in zip(told, map(verdicts.count, told), strict=True):
        least = "at least " if each in (TOO_STRONG, DEAD) and each in still_open else ""
        counts.append(f"{least}{_number(count)} {'is' if count == 1 else 'are'} {each}")
    return f"Of {cards}, {listed(counts)}"


def _number(count: int) -> str:
    return spell(count) if count <= 10 else str(count)


def _own_table(data: ImpactSummary, names: Sequence[str]) -> Table:
    rows: list[list[Cell | str]] = []
    plays = {card.card: card.use.per_game["played"] for card in data.cards if card.type == "power"}
    for name in names:
        verdict, why = data.verdicts[name], find_card(name, data.scenario.cards).label.why
        played = estimate_cell(plays[name]) if name in plays else ""
        rows.append([name, label(verdict), change_cell(verdict.worth), verdict.table, played, why])
    headings = [
        "Card",
        "Verdict",
        "Worth, at its best",
        "Under",
        f"Plays a game, {data.policy}",
        "Reason for the edit",
    ]
    shown = [place for place in range(len(headings)) if any(row[place] for row in rows)]
    rows = [[row[place] for place in shown] for row in rows]
    title = "The cards that you named" if data.only else "Your cards"
    note = "The ranges hold for all the cards at once."
    if len(data.scenario.sizes) > 1:
        note += (
            " A card's best is where it adds most to a fair chance: 1 pp counts for more at a larger table."
        )
    return Table("own-cards", title, [headings[place] for place in shown], rows, note, folded=False)


def lists(data: ImpactSummary) -> Terms:
    """The cards of each verdict, from the worst. One that is too strong only at some tables says at which."""

    def entry(name: str) -> str:
        verdict = data.verdicts[name]
        if verdict.too_strong_at and verdict.depends:
            return f"{name} ({found.where_too_strong(data, name)})"
        return name

    names: dict[str, list[str]] = {fault: [] for fault in (TOO_STRONG, DEAD) if fault in data.meanings}
    undecided = data.with_verdict(UNDECIDED)
    is_many = len(undecided) > MOST_UNDECIDED_NAMED
    for verdict in (each for each in VERDICTS if not (each == UNDECIDED and is_many)):
        for name in data.with_verdict(verdict)[:: -1 if verdict == DEAD else 1]:
            names.setdefault(label(data.verdicts[name]), []).append(entry(name))
    none = "No card, as far as these games show"
    terms = {sentence(key): f"{', '.join(cards) or none}." for key, cards in names.items()}
    if is_many:
        terms[sentence(UNDECIDED)] = f"{len(undecided)} cards."
    return Terms(terms)


def still_open(data: ImpactSummary) -> Step | None:
    """A price that is not confirmed; or the undecided cards, of the designer's own if there are any."""
    if pricing := data.pricing:
        if not pricing.aim:
            return unsettled(data, _value_doubts(data, pricing), data.games)
        if not (pricing.confirmed and pricing.status == UNDECIDED):
            return None
        doubt = Doubt.about("the price", pricing.confirmed.under[pricing.under], *pricing.aim)
        return unsettled(data, [doubt], data.games)
    names = [name for name in own_cards(data) or data.verdicts if data.verdicts[name].verdict == UNDECIDED]
    games = max((each.worth.n for each in data.verdicts.values()), default=data.games)
    return unsettled(data, card_doubts(data, names), games, quick=True, **_NO_CHECKS)


def _value_doubts(data: ImpactSummary, pricing: Pricing) -> Iterator[Doubt]:
    lines = data.lines[data.scenario.players]
    for point in (each for each in data.curve if found.verdict_at(data, pricing, each) == UNDECIDED):
        best = max(point.under.values(), key=lambda each: each.rank)
        best = judged(best, len(data.curve), len(point.under))
        topic = f"{found.priced_number(data, pricing)} at {point.value}"
        yield Doubt.about(topic, best, *(line for line in (lines.dead, lines.strong) if line is not None))


def card_doubts(data: ImpactSummary, names: Sequence[str]) -> list[Doubt]:
    """For some undecided cards."""
    enough = found.games_to_settle(data, names) if names else None
    return [Doubt(name, enough / data.verdicts[name].worth.n if enough else MOST_TIMES) for name in names]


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
    if data.pricing and data.pricing.aim and (others := list(_other_prices(data, data.pricing))):
        yield from others
        return
    faulty = [*data.with_verdict(TOO_STRONG), *data.with_verdict(DEAD)]
    if own := [name for name in own_cards(data) if name in faulty or data.pricing]:
        keys = [f"cards.{find_card(name, data.scenario.cards).name}" for name in own]
        label = f"To look for a small edit that makes {listed(own)} sound, by the scenario's goals:"
        yield Step(label, command_for(data, "rebalance", change=keys))
    elif faulty and not own_cards(data):
        yield Step("To look for small edits that mend them:", command_for(data, "rebalance", keep="all"))
    else:
        yield Step("To check the rest of the game:", command_for(data, "study", quick=True))
        if own_changes(data.scenario):
            yield Step(
                "To print your cards, and try them:", command_for(data, "kit", changed=True, out="kit")
            )


def _other_prices(data: ImpactSummary, pricing: Pricing) -> Iterator[Step]:
    """With the same aim: values beyond those that were tried, and the card's other numbers."""
    card = find_card(pricing.card, data.scenario.cards)
    tries = {pricing.key: further_values(pricing, data.curve)}
    for key, number in card.whole_numbers.items():
        tries.setdefault(f"cards.{card.name}.{key}", [number // 4, number // 2, number, 2 * number])
    for key, values in tries.items():
        if len(allowed := [each for each in dict.fromkeys(values) if _takes(data.scenario, key, each)]) > 1:
            what = f"{key.rpartition('.')[2]} at {listed(list(map(str, allowed)))}"
            yield Step(f"To try {what}, with the same aim:", again(data, vary=grid_words({key: allowed})))


def _takes(scenario: Scenario, key: str, value: int) -> bool:
    with suppress(InputError):
        return bool(scenario.changed({key: value})) and not (key.endswith(".copies") and value < 1)
    return False
