"""The whole balance study, from nothing to one HTML page."""

from itertools import count
from pathlib import Path

from faceeater.analysis.study.command import Study, run_study, study_games
from faceeater.reports.pages.choose import page_for
from faceeater.reports.report import PAGE_NAME, check_page, write_page
from faceeater.simcore.running.batches import Cluster
from faceeater.simcore.scenario.scenario import Calls, Policies, ScenarioSource, Settings, load_scenario
from faceeater.simcore.storage.folders import PathLike, as_folder, check_folder

PAGE_SUFFIXES = (".html", ".htm")


def study(
    scenario: ScenarioSource = None,
    *,
    players: int | None = None,
    call: Calls | None = None,
    policy: "Policies | None" = None,
    set: Settings | None = None,
    size: str | None = None,
    games: int | float | str | None = None,
    seed: int | None = None,
    workers: int | None = None,
    client: Cluster = None,
    out: PathLike | None = None,
    results: PathLike | None = None,
    overwrite: bool = False,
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
    table = load_scenario(
        scenario, players=players, call=call, policy=policy, games=games, seed=seed, set=set
    )
    page, folder = _places(out, results, overwrite)
    check_page(page, overwrite)
    check_folder(folder, overwrite)
    played = run_study(table, study_games(table, size, games is not None), workers, client)
    places = {"page": str(page.absolute()), "results": str(folder.absolute())}
    result = Study({**played.data, **places}, played.tables, played.members).save(folder, overwrite=overwrite)
    write_page(page, page_for(result).html())
    return result


def _places(out: PathLike | None, results: PathLike | None, overwrite: bool) -> tuple[Path, Path]:
    if out is None:
        pages = (Path("study.html" if number == 1 else f"study-{number}.html") for number in count(1))
        page = next(page for page in pages if overwrite or not (page.exists() or _beside(page).exists()))
        folder = _beside(page)
    elif (given := as_folder(out)).suffix.lower() in PAGE_SUFFIXES:
        page, folder = given, _beside(given)
    else:
        page, folder = given / PAGE_NAME, given
    return page, folder if results is None else as_folder(results)


def _beside(page: Path) -> Path:
    return page.with_name(f"{page.stem}-results")
