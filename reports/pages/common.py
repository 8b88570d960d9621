"""What every page shares: the facts at its head, and the method at its foot."""

from collections.abc import Iterable, Mapping, Sequence

from faceeater.analysis.compare import word
from faceeater.analysis.findings.finding import Finding, headlines
from faceeater.analysis.findings.words import listed
from faceeater.analysis.measures.catalogue import MEASURES
from faceeater.analysis.results import Played
from faceeater.analysis.stats import Estimate
from faceeater.reports.page import Block, Figure, Heading, Listing, Page, Section, Terms
from faceeater.reports.tables import Cell, Table, measure_cell
from faceeater.simcore.game.rulings import RULINGS
from faceeater.simcore.scenario.policy import DEFAULT_POLICY
from faceeater.simcore.scenario.scenario import DEFAULT_NAME, Scenario

READING = {
    "Ranges": "Each number comes from a sample of games, so it has a range: in brackets, beneath it, or as "
    "a line through a dot. These are 95% intervals: 19 in 20 hold the true value. Four times the games make "
    "a range half as wide.",
    "pp": "Percentage points. From 25% to 30% is +5 pp.",
    "Win share": "Games won, over all games. A tie splits the win, and a void game gives nobody a share.",
    "Many questions at once": "Among dozens of cards or variants, some would stand out by luck alone. "
    "Verdicts therefore use wider ranges, which all hold together 19 times in 20.",
}


def axis_label(key: str) -> str:
    """A measure's name, with its unit where the numbers on an axis do not show it."""
    unit = {"excess": " (pp)", "points": " (points)", "score": " (points)"}.get(MEASURES[key].unit, "")
    return MEASURES[key].label + unit


def sentence(text: str) -> str:
    """`text` with a capital first letter."""
    return text[:1].upper() + text[1:]


def facts(played: Played, games: str, policy: str | None = None) -> dict[str, str]:
    """Who played what, and how often."""
    scenario = played.scenario
    seated = [each.name for each in scenario.policies]
    return {
        "Players": str(scenario.players),
        "Call" if len(scenario.calls) == 1 else "Calls": "; ".join(sentence(c.text) for c in scenario.calls),
        "Policy": policy or ", ".join(seated[:1] if len(set(seated)) == 1 else seated),
        "Games": games,
        "Seed": str(played.seed),
    }


def title(played: Played, question: str) -> str:
    """The page's heading, led by the scenario's name if it has one of its own."""
    name = played.scenario.name
    return question if name == DEFAULT_NAME else f"{name}: {question[0].lower()}{question[1:]}"


def method(played: Played, *steps: Block, variants: Sequence[Scenario] = ()) -> Section:
    """How the result was made, what it assumes, and how to make it again.

    `variants` were played beside its own scenario.
    """
    scenario = played.scenario
    changed = [r.question for r in RULINGS if scenario.rulings[r.key] != r.default]
    others = {r.key: [each.rulings[r.key] for each in variants] for r in RULINGS}
    varied = [r.question for r in RULINGS if any(value != scenario.rulings[r.key] for value in others[r.key])]
    where = " in the baseline" * bool(varied)
    settled = (
        f"Not at the default{where}: {_quoted(changed)}" if changed else f"All are at their defaults{where}."
    )
    settled += f" Changed from there: {_quoted(varied)}" * bool(varied)
    rulings = [
        [r.key, r.question, ", ".join(dict.fromkeys(map(word, used))), ", ".join(map(word, r.values))]
        for r in RULINGS
        for used in [(scenario.rulings[r.key], *others[r.key])]
    ]
    blocks: list[Block] = [
        *steps,
        Heading("How to read the numbers"),
        Terms(READING),
        Heading("What it assumes"),
        "The players are programs, each following a policy and seeing only what its seat may see. People "
        "bluff, bargain and bear grudges, and these do not. Treat a finding as a thing to watch for in a "
        "playtest.",
        f"The rulebook leaves some points open, and each is settled by a ruling. {settled}",
        Table("rulings-used", "The rulings used", ["Ruling", "Question", "Used", "Choices"], rulings),
        *reproduce(played.command, _as_file(scenario)),
    ]
    return Section("Method", "How this was measured", blocks)


def _as_file(scenario: Scenario) -> str:
    """Without seats that carry weights of their own, which would fill pages. The command names them."""
    bulky = any(policy.learns and not policy.is_preset for policy in scenario.policies)
    text = scenario.changed(
        {"games": None, "seed": None} | ({"policies": DEFAULT_POLICY} if bulky else {})
    ).to_toml()
    return "# The policies are left out here.\n" * bool(bulky and text) + text


def _quoted(questions: Sequence[str]) -> str:
    return listed([f"“{question}”" for question in questions], 4) + "." * (len(questions) > 5)


def reproduce(command: str, scenario_text: str = "") -> list[Block]:
    """The command, and the scenario if it is not the printed game."""
    blocks: list[Block] = [Heading("Reproduce it"), Listing("This plays the same games again:", command)]
    if scenario_text.strip():
        blocks.append(Listing("The scenario, as a file:", scenario_text.strip()))
    return blocks


def measures_table(columns: Mapping[str, Mapping[str, Estimate]], *, folded: bool = True) -> Table:
    """Every balance measure with its definition, and one column of values for each name in `columns`."""
    rows: list[list[Cell | str]] = [
        [measure.label, *(measure_cell(key, values.get(key)) for values in columns.values()), defined(key)]
        for key, measure in MEASURES.items()
        if any(key in values for values in columns.values())
    ]
    return Table("measures", "Every balance measure", ["Measure", *columns, "Meaning"], rows, folded=folded)


def defined(key: str) -> str:
    """A measure's definition, naming other measures by their labels."""
    text = MEASURES[key].definition
    for other, measure in MEASURES.items():
        text = text.replace(f"`{other}`", f"“{measure.label}”")
    return text


def findings_in(sections: Iterable[Section]) -> list[Finding]:
    """The findings that open a page, picked from the titles of its figures."""
    return headlines(b.finding for section in sections for b in section.blocks if isinstance(b, Figure))


def assemble(
    kind: str, heading: str, head: Mapping[str, str], sections: Sequence[Section], played: Played
) -> Page:
    """A page about one FaceEater scenario."""
    return Page(kind, heading, head, findings_in(sections), sections, played.notices())
