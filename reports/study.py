"""The whole balance study, from nothing to one HTML page."""

from itertools import count
from pathlib import Path
from typing import Unpack

from msgspec.structs import replace

from faceeater.analysis.experiment import Job, Options, read_scenario, spelled_out
from faceeater.analysis.study import Study, run_study, study_games
from faceeater.reports.pages.choose import page_for
from faceeater.reports.report import PAGE_NAME, check_page, write_page
from faceeater.simcore.running.progress import note
from faceeater.simcore.scenario.scenario import ScenarioSource
from faceeater.simcore.storage.folders import PathLike, as_folder

PAGE_SUFFIXES = (".html", ".htm")


@spelled_out
def study(
    scenario: ScenarioSource = None,
    *,
    size: str | None = None,
    results: PathLike | None = None,
    **options: Unpack[Options],
) -> Study:
    """Run every experiment on a scenario, store the results and write one page.

    Args:
        size: `quick`, `default` or `thorough`: 10,000, 100,000 or a million games.
        games: The games for each main experiment, in place of `size`. One that is repeated for every
            card, call or ruling gets a fraction of them.
        out: The page; by default the first of `study.html`, `study-2.html`, ... that is free. A name that
            does not end in `.html` is a folder for both the results and `report.html`.
        results: The folder for the results; by default the page's name with `-results`.
        overwrite: Replace an earlier study's results, or a file that is not a report.

    The other arguments are those of `simulate`. The result's `page` and `results` say where both went.
    """
    overwrite = options.get("overwrite", False)
    page, folder = _places(options.get("out"), results, overwrite)
    table = read_scenario(scenario, options)
    games = study_games(table, size, options.get("games") is not None)
    check_page(page, overwrite)
    with Job(Study, options | {"out": folder}, table.seed) as job:
        for text in table.notes():
            note(text)
        played = run_study(table, games, job.runner)
        summary = replace(played.summary, page=str(page.absolute()), results=str(folder.absolute()))
        result = job.finish(Study(summary, played.tables, played.members))
    write_page(page, page_for(result).html())
    return result


def _places(out: PathLike | None, results: PathLike | None, overwrite: bool) -> tuple[Path, Path]:
    if out is None:
        pages = map(_numbered, count(1))
        page = next(page for page in pages if overwrite or not (page.exists() or _beside(page).exists()))
        folder = _beside(page)
    elif (given := as_folder(out)).suffix.lower() in PAGE_SUFFIXES:
        page, folder = given, _beside(given)
    else:
        page, folder = given / PAGE_NAME, given
    return page, folder if results is None else as_folder(results)


def _numbered(number: int) -> Path:
    return Path("study.html" if number == 1 else f"study-{number}.html")


def _beside(page: Path) -> Path:
    return page.with_name(f"{page.stem}-results")
