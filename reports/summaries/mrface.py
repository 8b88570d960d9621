"""`mrface` in the terminal."""

from collections.abc import Iterator

from faceeater.analysis.findings.mrface import for_the_box
from faceeater.analysis.mrface import MrFace, MrFaceSummary
from faceeater.reports.page import Heading
from faceeater.reports.pages.mrface import details, endings_table
from faceeater.reports.summaries import Line
from faceeater.reports.tables import Cell, Table, change_cell, estimate_cell, share_cell


def mrface(result: MrFace) -> Iterator[Line]:
    """The outcomes, the details of the usual accuracy, and the house rules."""
    data = result.summary
    yield Heading(f"{data.document['name']}: {data.games:,} games a row, seed {data.seed}; 95% intervals")
    yield f"Rules: {data.rules}."
    yield data.people
    yield endings_table(data)
    if data.exact:
        yield "By chance, about one interval in twenty misses its exact value."
    yield _details(data)
    if data.house_rules:
        yield from _house_rules(data)
        yield from ("", for_the_box(data))
    yield ""
    yield f"Reproduce: {data.command}"


def _details(data: MrFaceSummary) -> Table:
    cells = [cell for cell in data.cells if cell.accuracy == data.accuracy]
    rows: list[list[Cell | str]] = [
        [label, *(share_cell(details(cell)[label]) for cell in cells)]
        for label in details(data.usual)
        if any(details(cell)[label] for cell in cells)
    ]
    rows.append(["Mean score", *(estimate_cell(cell.mean_score) for cell in cells)])
    for seat in range(max(data.sizes)):
        shares = [cell.win_share[seat] if seat < cell.players else None for cell in cells]
        rows.append([f"Seat {seat + 1} wins", *map(share_cell, shares)])
    headings = ["", *(f"{cell.players} players" for cell in cells)]
    return Table("details", f"At accuracy {data.accuracy:g}", headings, rows)


def _house_rules(data: MrFaceSummary) -> Iterator[Line]:
    accuracies = len(data.cells) // len(data.sizes)
    averaged = f", averaged over the {accuracies} accuracies" * (accuracies > 1)
    for table in data.house_rules:
        rows: list[list[Cell | str]] = [
            [
                rule.name,
                share_cell(rule.draw),
                change_cell(rule.draw_change),
                estimate_cell(rule.added_faces, signed=True),
            ]
            for rule in table.rules
        ]
        title = f"House rules at {table.players} players{averaged} (intervals hold for all rules at once)"
        yield Table("house-rules", title, ["Rule", "Drawn", "Change", "Added faces a game"], rows)
        yield f"Recommended: {table.advice}"
    yield Table(
        "meanings", "", ["Rule", "Meaning"], [[r.name, r.description] for r in data.usual_rules.rules]
    )
