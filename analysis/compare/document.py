"""The document of `compare`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from faceeater.analysis.compare import choosing
from faceeater.analysis.compare import findings as found
from faceeater.analysis.compare.editions import MOST_DRAWN, side_effects_block, worth_blocks
from faceeater.analysis.compare.effects import Effect
from faceeater.analysis.compare.settings import key_in_words, setting_in_words, settings_in_words
from faceeater.analysis.compare.summary import CompareSummary, VariantRow
from faceeater.analysis.compare.verdict import Verdict
from faceeater.analysis.findings import layout
from faceeater.analysis.findings.calls import call_doubts, gaps_figure, gaps_table, positions_table
from faceeater.analysis.findings.edits import edits_table, in_brief, own_changes
from faceeater.analysis.findings.finding import MOST_HEADLINES
from faceeater.analysis.findings.players import who_played
from faceeater.analysis.findings.steps import next_steps, unsettled
from faceeater.analysis.findings.titles import titled, with_titled_measures
from faceeater.analysis.findings.words import counted, plain_points, sentence, word
from faceeater.analysis.impact.document import WORTH
from faceeater.analysis.results.reproduce import Line
from faceeater.analysis.tally.differences import EQUIVALENT, HIGHER, LOWER, UNDECIDED, Difference
from faceeater.analysis.tally.positions import CallerGap
from faceeater.reports import theme
from faceeater.reports.charts.curves import Lines
from faceeater.reports.charts.dots import Dots, Row
from faceeater.reports.document import Block, Document, Figure, Finding, Heading, Section, Terms
from faceeater.reports.tables import Cell, Table, count_cell, measure_cell, share_cell
from faceeater.reports.theme import Mark
from faceeater.simcore.game.calls import DEFAULT_CALL
from faceeater.simcore.game.table_sizes import sizes_text
from faceeater.simcore.measures.catalogue import HEADLINES, MEASURES
from faceeater.simcore.scenario.changes import changes_between
from faceeater.simcore.scenario.scenario import DEFAULT_NAME, Scenario, load_scenario
from faceeater.simcore.stats.estimates import Estimate

MOST_CURVES = 5
MOST_ROWS = 1000  # of a table of differences, which keeps the page under 3 MB
MOST_DETAILED = 4  # with more variants than this, each gets a line instead of a table
MOST_EFFECTS = 12
MOST_CALLS = 60  # versions whose positions are shown
LEADING_AFTER_A_VERDICT = 1
LEADING_AFTER_A_RANKING = 4
MARKS = {
    HIGHER: Mark(theme.RED, "^"),
    LOWER: Mark(theme.BLUE, "v"),
    EQUIVALENT: Mark(theme.GREEN, "o"),
    UNDECIDED: Mark(theme.GREY, "s"),
}
VERDICTS = {
    "Higher, lower": "The difference is beyond chance, and may be large enough to matter.",
    "Equivalent": "The difference is surely within the margin: the least change that is taken to matter.",
    "Undecided": "The range holds both no change and a change that matters.",
}
BAN = "What being allowed to play a card adds, in the games in which a player holds it."
_TOGETHER = "The ranges hold for all the variants and measures at once."


def compare_document(data: CompareSummary) -> Document:
    """Variants against a baseline. It opens with a verdict, and then the edits."""
    scenarios = {variant.name: load_scenario(variant.scenario) for variant in data.variants}
    data = titled(data, data.scenario, *(scenarios[variant.name] for variant in data.editions))
    opening, chosen, doubts = [], data.judged, list(choosing.doubts(data))
    if chosen:
        opening.append(Verdict(data, chosen, scenarios[chosen.name].sizes).section())
    if not data.rulings and (len(data.variants) > 1 or not chosen):
        ranking = choosing.Ranking(data, list(scenarios.values()))
        opening.append(ranking.section())
        chosen = chosen or ranking.best
        doubts += [] if chosen else ranking.doubts()
    sections = []
    for number, variant in enumerate(data.editions, 1):
        edits, effects = _edition(data, variant, scenarios[variant.name], number)
        opening.append(edits)
        sections.append(effects)
    if data.judged:
        goals = [layout.goals_before_and_after(data.goals_before, data.goals)]
        opening.append(Section("Goals", f"Does “{data.goals_of}” meet its goals?", goals))
    if data.rulings:
        sections.append(Section("Rulings", "Which rulings matter?", rulings(data)))
    if data.effects:
        sections.append(Section("Effects", "What does each setting do by itself?", _effects(data)))
    figures = [_change(data, key) for key in found.compared_measures(data)]
    if data.editions:
        figures.sort(key=lambda figure: -figure.finding.weight)
    changes = Section("Changes", "What changes, against the baseline?", figures, appendix=True)
    calls = _calls(data, list(scenarios.values()))
    # A combination's difference from the baseline mixes its keys, so it opens no document. And a
    # verdict has told the changes already.
    mixed = any(len(variant.changes) > 1 for variant in data.variants) and data.effects
    findings = layout.findings_in([*(each for each in calls if not each.appendix), *sections])
    findings += [] if mixed or data.judged else layout.findings_in([changes])
    if calls and all(set(variant.changes) == {"calls"} for variant in data.variants):
        (fairness,) = (block.finding for block in calls[0].blocks if isinstance(block, Figure))
        opening.insert(0, layout.answer(fairness))
        findings = [each for each in findings if each != fairness]
        doubts[:0] = (each for row in data.variants for each in call_doubts(row.caller_gaps, data.scenario))
    differences = Section(
        "Differences",
        "What are the differences?",
        _differences(data),
        appendix=bool(data.judged and not data.show),
    )
    sections = [*sections, *calls, differences, changes, _method(data, list(scenarios.values()))]
    weighs_cards = Line.read(data.command).options.get("card_games") != ["0"]
    document = replace(
        _heading(data),
        players=who_played(each.policy_names for each in (data.scenario, *scenarios.values())),
        unsettled=unsettled(data, doubts, data.games, card_games=None if weighs_cards else 0),
        opening=opening,
        findings=findings[:MOST_HEADLINES],
        leading=LEADING_AFTER_A_VERDICT if data.judged else LEADING_AFTER_A_RANKING,
        sections=[next_steps(*choosing.steps(data, chosen)), *sections],
    )
    return with_titled_measures(document, data.scenario if not chosen else scenarios[chosen.name])


def _heading(data: CompareSummary) -> Document:
    variants, changes = data.variants, own_changes(data.scenario)
    other = _label(variants[0]) if len(variants) == 1 else counted(len(variants), "variant")
    baseline = data.baseline.name if changes or data.baseline.name != DEFAULT_NAME else "the printed game"
    if [call.text for call in data.scenario.calls] != [DEFAULT_CALL]:
        baseline += " with your call"
    facts = {
        "Changes": "",
        "Baseline": baseline + (f", with changes to {in_brief(changes, data.scenario)}" if changes else ""),
        "Compared with": other,
    }
    if len(sizes := sorted({row.players for row in data.goals})) > 1:
        facts["Players"] = f"{data.scenario.players} (goals at {sizes_text(sizes)})"
    document = layout.document(
        data, "comparison", "What does the change do?", [], f"{data.games:,} a variant", **facts
    )
    if data.judged and not data.judged.changes:
        return replace(document, title=f"{data.judged.name}: is it better than {baseline}?")
    return document


def _edition(
    data: CompareSummary, variant: VariantRow, scenario: Scenario, number: int
) -> tuple[Section, Section]:
    """Its edits, and what they do."""
    suffix, edits = f"-{number}" if number > 1 else "", changes_between(data.scenario, scenario)
    table = edits_table(edits, f"edits{suffix}", scenario) if edits else "The game itself is the same."
    effects: list[Block] = [side_effects_block(data.side_effects(variant), f"side-effects{suffix}")]
    if variant.cards:
        effects += worth_blocks(variant.cards, WORTH if data.cards_by == "worth" else BAN, suffix)
    place, name = (f" {number}", f" in “{variant.name}”") if len(data.variants) > 1 else ("", "")
    return (
        Section(f"Edits{place}", f"What is edited{name}?", [table]),
        Section(f"Side effects{place}", f"What do the edits{name} do?", effects, variant == data.judged),
    )


def _calls(data: CompareSummary, scenarios: Sequence[Scenario]) -> list[Section]:
    """An appendix, unless the call or the table's size is varied."""
    names = ["The baseline", *map(_label, data.variants)]
    sides = {
        name: side
        for name, side, scenario in zip(
            names, [data.baseline, *data.variants], [data.scenario, *scenarios], strict=True
        )
        if side.positions and scenario.has("like seats")
    }
    if not sides or data.rulings:
        return []
    sides = dict(list(sides.items())[:MOST_CALLS])
    gaps: dict[str, list[CallerGap]] = {}
    for name, side in sides.items():
        has_menu = len({gap.call for gap in side.caller_gaps}) > 1
        for gap in side.caller_gaps:
            gaps.setdefault(f"{name}: {gap.call}" if has_menu else name, []).append(gap)
    blocks: list[Block] = [
        gaps_figure(gaps, "versions"),
        gaps_table(gaps, "Version", folded=True),
        positions_table({name: side.positions for name, side in sides.items()}, "Version"),
    ]
    if len(names) > MOST_CALLS:
        blocks.append(f"These are the first {MOST_CALLS} of {len(names):,} versions; --json has them all.")
    is_varied = any(
        (each.calls, each.players) != (data.scenario.calls, data.scenario.players) for each in scenarios
    )
    return [Section("The call", "Is the call fair?", blocks, appendix=not is_varied)]


def _method(data: CompareSummary, scenarios: Sequence[Scenario]) -> Section:
    paired = (
        "Every variant is played on the baseline's deals, so luck in the deal cancels out of a difference."
    )
    if any(variant.players != data.scenario.players for variant in data.variants):
        paired += " Seats' win shares are not compared across table sizes."
    baseline = layout.measures_table({"Baseline": data.baseline.measures})
    return layout.method(data, paired, Terms(VERDICTS), baseline, *_training_noise(data), variants=scenarios)


def _effects(data: CompareSummary) -> list[Block]:
    blocks: list[Block] = []
    for number, (key, effects) in enumerate(data.by_key.items(), 1):
        blocks.append(Heading(sentence(key_in_words(key))))
        for measure in found.moved_by(data, effects):
            finding = found.key_effect(effects, measure, f"effect-{number}-{measure.replace('_', '-')}")
            blocks.append(_effect(data, [e for e in effects if measure in e.differences], measure, finding))
        largest = [
            (
                [word(each.to), settings_in_words(each.held), MEASURES[measure].label],
                measure,
                each.differences[measure],
            )
            for measure in found.moved_by(data, effects)
            for each in effects[:MOST_EFFECTS]
            if measure in each.differences
        ]
        title = f"From {word(effects[0].start)}" + (
            f", the first {MOST_EFFECTS}" if len(effects) > MOST_EFFECTS else ""
        )
        blocks.append(
            _judged_table(data, f"effect-{number}", title, ["To", "With", "Measure"], largest, folded=False)
        )
    changes = [
        ([*lead, MEASURES[key].label], key, change)
        for each in data.effects
        for lead in [[key_in_words(each.key), word(each.start), word(each.to), settings_in_words(each.held)]]
        for key, change in each.differences.items()
    ]
    headings = ["Setting", "From", "To", "With", "Measure"]
    return [*blocks, _judged_table(data, "effects", "Each setting's own effect", headings, changes)]


def _effect(data: CompareSummary, effects: Sequence[Effect], key: str, finding: Finding) -> Figure:
    first, measure = effects[0], MEASURES[key]
    origin = setting_in_words(first.key, first.start)
    caption = f"{layout.defined(measure)} Each change is from {origin}. {_TOGETHER}"
    effects = sorted(effects, key=lambda each: -each.differences[key].size().rank)
    if not all(type(value) in (int, float) for each in effects for value in (each.start, each.to)):
        rows = [
            Row(settings_in_words({each.key: each.to} | each.held), change.simultaneous, change.verdict)
            for each in effects
            for change in [each.differences[key]]
        ]
        return Figure(finding, _changes_chart(data, key, rows), caption + _cut(len(rows), MOST_DRAWN))
    curves: dict[str, list[tuple[float, Estimate]]] = {}
    for each in effects:
        name = f"With {settings_in_words(each.held)}" if each.held else measure.label
        start = each.start, Estimate(0, 0, 0, data.games)
        curves.setdefault(name, [start]).append((each.to, each.differences[key].simultaneous))
    shown = {
        name: sorted(curves[name], key=lambda point: point[0]) for name in sorted([*curves][:MOST_CURVES])
    }
    across = sentence(key_in_words(first.key))
    chart = Lines(
        shown, across, "Change (pp)" if measure.percent else "Change", percent=measure.percent, signed=True
    )
    return Figure(finding, chart, f"{measure.label}. {caption}{_cut(len(curves), MOST_CURVES)}")


def _change(data: CompareSummary, key: str) -> Figure:
    rows = [
        Row(_label(variant), change.simultaneous, change.verdict)
        for variant in found.movers(data, key)
        for change in [variant.differences[key]]
    ]
    caption = f"{layout.defined(MEASURES[key])} {_TOGETHER}{_cut(len(rows), MOST_DRAWN)}"
    return Figure(found.measure_change(data, key), _changes_chart(data, key, rows), caption)


def _changes_chart(data: CompareSummary, key: str, rows: Sequence[Row]) -> Dots:
    percent, margin = MEASURES[key].percent, data.margins[key]
    band = (-margin, margin, f"within {plain_points(margin) if percent else f'{margin:g}'}")
    axis = f"Change in {MEASURES[key].phrase}" + (" (pp)" if percent else "")
    return Dots(rows[:MOST_DRAWN], axis, percent, signed=True, band=band, marks=MARKS)


def _label(variant: VariantRow) -> str:
    is_ruling = len(variant.changes) == 1 and variant.name.startswith("rulings.")
    if is_ruling:
        return variant.name.removeprefix("rulings.").replace("_", " ").replace("=", ": ")
    return sentence(settings_in_words(variant.changes)) or variant.name


def _cut(count: int, most: int) -> str:
    return f" The {most} largest changes among {count:,}." if count > most else ""


def _training_noise(data: CompareSummary) -> list[Block]:
    if not data.training_noise:
        return []
    rows: list[list[Cell | str]] = [
        [
            MEASURES[key].label,
            Cell(f"{100 * noise:.2g} pp" if MEASURES[key].percent else f"{noise:.2g}", noise),
        ]
        for key, noise in data.training_noise.items()
    ]
    note = (
        "How far a difference moves by the luck of training alone, as a standard deviation. It comes from "
        "4 trainings of one scenario, so it is rough; 0 is too little to see."
    )
    return [Table("training-noise", "The noise of training", ["Measure", "Noise"], rows, note)]


def _differences(data: CompareSummary) -> Iterator[Block]:
    """Of a few variants the main measures and any that moved; of many, each one's largest. Then them all."""

    def row(variant: VariantRow, key: str) -> tuple[list[Cell | str], str, Difference]:
        values = (measure_cell(key, side.measures[key]) for side in (data.baseline, variant))
        return [_label(variant), MEASURES[key].label, *values], key, variant.differences[key]

    headings, ranked = (
        ["Variant", "Measure", "Baseline", "Value"],
        {each.variant for each in data.rulings or ()},
    )
    variants = [variant for variant in data.variants if variant.name not in ranked]
    if len(variants) > MOST_DETAILED:
        title, main = (
            "Each variant's largest move",
            [row(variant, variant.shift.measure) for variant in variants],
        )
    else:
        title = "The main measures, and any that moved"
        main = [
            row(v, key) for v in variants for key, by in v.differences.items() if key in HEADLINES or by.moved
        ]
    yield _judged_table(data, "main-differences", title, headings, main, folded=False)
    if data.show:
        values = [
            [side.name, *(measure_cell(key, side.measures.get(key)) for key in data.show)]
            for side in (data.baseline, *data.variants)
        ]
        labels = (MEASURES[key].label for key in data.show)
        yield Table("values", "Each variant's own values", ["Variant", *labels], values, folded=False)
    every = [row(variant, key) for variant in data.variants for key in variant.differences]
    yield _judged_table(data, "differences", "Each variant against the baseline", headings, every)


def _judged_table(
    data: CompareSummary,
    name: str,
    title: str,
    headings: Sequence[str],
    changes: Sequence[tuple[Sequence[Cell | str], str, Difference]],
    folded: bool = True,
) -> Table:
    """Each change comes with the cells that lead its row, and its measure."""
    note = f"{_TOGETHER} More games: about how many would decide it."
    if len(changes) > MOST_ROWS:
        note += f" These are the {MOST_ROWS:,} largest of {len(changes):,}; faceeater export writes them all."
        changes = sorted(changes, key=lambda row: -row[2].size().rank / data.margins[row[1]])
    rows = [
        [
            *lead,
            measure_cell(key, change.simultaneous, difference=True),
            change.verdict,
            count_cell(change.more_games),
        ]
        for lead, key, change in changes[:MOST_ROWS]
    ]
    return Table(name, title, [*headings, "Change", "Verdict", "More games"], rows, note, folded)


def rulings(data: CompareSummary, *, folded: bool = False) -> list[Block]:
    """The doubtful rulings, by how much they move the balance."""
    ranked = [(_label(data.variant(row.variant)), row) for row in data.rulings or ()]
    chart = Dots(
        [Row(name, row.shift) for name, row in ranked[:10]],
        "Largest shift in the balance, in margins",
        bars=True,
        reference=(1, "The least that matters"),
    )
    caption = (
        f"The first ten of {len(ranked)} other readings of the rules. A margin is the least change that "
        "matters in a measure, such as 1 pp of win share or half a turn in a round."
    )
    rows: list[list[Cell | str]] = [
        [
            name,
            row.question,
            MEASURES[row.measure].label,
            measure_cell(
                row.measure,
                data.variant(row.variant).differences[row.measure].simultaneous,
                difference=True,
            ),
            share_cell(row.games_changed),
        ]
        for name, row in ranked
    ]
    headings = ["Reading", "Question", "Moves most", "By", "Games changed"]
    return [
        Figure(found.rulings(data), chart, caption),
        Table("rulings", "Every other reading", headings, rows, folded=folded),
    ]
