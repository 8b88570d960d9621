"""The whole balance study, from nothing to one HTML page."""

from itertools import count, takewhile
from pathlib import Path
from typing import Unpack

from faceeater.analysis.experiment.job import Job, handing_over
from faceeater.analysis.experiment.options import Options, read_adapt, read_scenario, spelled_out
from faceeater.analysis.results.placing import RESULTS_SUFFIX, as_stored
from faceeater.analysis.results.reproduce import path_word, shell_command
from faceeater.analysis.study.calls.criterion import Criterion
from faceeater.analysis.study.conclusions import conclude
from faceeater.analysis.study.experiments import Lab
from faceeater.analysis.study.result import Study
from faceeater.analysis.study.resuming import Progress
from faceeater.analysis.study.sizing import study_games
from faceeater.reports.html import as_page
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import note
from faceeater.simcore.scenario.scenario import ScenarioSource
from faceeater.simcore.shell import for_this_shell
from faceeater.simcore.storage.files import PathLike, as_folder
from faceeater.simcore.storage.folders import PAGE_NAME
from faceeater.simcore.storage.manifest import MANIFEST, read_manifest
from faceeater.simcore.storage.output import OutputFile

PAGE_SUFFIXES = (".html", ".htm")


@spelled_out
def study(
    scenario: ScenarioSource = None,
    *,
    size: str | None = None,
    best_call: str | None = None,
    results: PathLike | None = None,
    resume: bool = False,
    **options: Unpack[Options],
) -> Study:
    """Run every experiment on a scenario, store the results and write one page.

    `games` sizes the main experiments in place of `size`; one that is repeated for every card, call or
    ruling gets a fraction. The summary's `page` and `results` say where both went.
    """
    overwrite = options.get("overwrite", False)
    page, folder = _places(options.get("out"), results, overwrite, resume)
    kept = Progress(folder)
    begun, adapt = kept.plan(), read_adapt(options)
    to_draw = for_this_shell(shell_command("report", None, path_word(folder), out=path_word(page)))
    all_played = f"The games are all played, and stored in {folder}. To make the page: {to_draw}"
    if not (begun or overwrite) and _holds_a_study(folder) and (resume or not page.exists()):
        raise InputError(f"{all_played}\nFor a new study, add --overwrite or choose another --out.")
    if resume and begun:
        scenario = begun.scenario if scenario is None else scenario
        best_call, adapt = best_call or begun.best_call, begun.adapt if adapt is None else adapt
    asked = read_scenario(scenario, options, sizes=True)
    games = study_games(asked, size, options.get("games") is not None)
    best_call = None if best_call is None else Criterion.read(best_call).text
    output = OutputFile(page, overwrite, is_page=True)
    seed = (
        begun.scenario["seed"] if begun and asked.seed is None and (resume or not overwrite) else asked.seed
    )
    with Job(Study, options | {"out": folder, "overwrite": overwrite or bool(resume and begun)}, seed) as job:
        sized = asked.changed({"seed": job.seed, "games": games})
        kept.begin(sized, best_call, adapt, job.runner, overwrite)
        for text in asked.notes():
            note(text)
        lab = Lab(asked, games, Criterion.read(best_call), adapt, job.runner, kept)
        try:
            lab.play()
        except KeyboardInterrupt:
            again = shell_command("study", out=page, results=folder, resume=True)
            note(f"The experiments that had ended are kept. To finish the study: {for_this_shell(again)}")
            raise
        words = {"best_call": best_call, "adapt": adapt, "games": games, "seed": job.seed}
        result = conclude(
            lab, shell_command("study", sized, source=scenario, **words), scenario, page, folder
        )
        try:
            return job.finish(result)
        finally:
            try:
                with handing_over(result):
                    output.write(as_page(as_stored(result.document(), folder)).encode(errors="replace"))
            except KeyboardInterrupt:
                note(all_played)
                raise


def _holds_a_study(folder: Path) -> bool:
    return (folder / MANIFEST).exists() and read_manifest(folder)["kind"] == Study.kind


def _places(
    out: PathLike | None, results: PathLike | None, overwrite: bool, resume: bool
) -> tuple[Path, Path]:
    if out is None:
        taken = list(
            takewhile(lambda page: page.exists() or _beside(page).exists(), map(_numbered, count(1)))
        )
        begun = [page for page in taken if resume and (Progress(_beside(page)).plan() or not page.exists())]
        page = begun[-1] if begun else _numbered(1 if overwrite else len(taken) + 1)
        folder = _beside(page)
    elif (given := as_folder(out)).suffix.lower() in PAGE_SUFFIXES:
        page, folder = given, _beside(given)
    else:
        page, folder = given / PAGE_NAME, given
    return page, folder if results is None else as_folder(results)


def _numbered(number: int) -> Path:
    return Path("study.html" if number == 1 else f"study-{number}.html")


def _beside(page: Path) -> Path:
    return page.with_name(page.stem + RESULTS_SUFFIX)
