"""What a page that shows figures is given."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from faceeater.analysis.findings.players import who_played
from faceeater.analysis.impact.answer import WORTH
from faceeater.analysis.impact.looks import as_printed
from faceeater.analysis.results.reproduce import shell_command, with_options
from faceeater.simcore.scenario.goals import SUBJECTS
from faceeater.simcore.scenario.policy import PANEL
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.web.figures import figures_of
from faceeater.web.views.page import bench, current_mark, weighing


def weighed() -> dict[str, Any]:
    """`figures` is None until the scenario, as it now is, has had its first look."""
    mark, workspace, now = current_mark(), bench().workspace, weighing()
    values = {"mark": mark, "weighing": now, "figures": None, "WORTH": WORTH, "SUBJECTS": SUBJECTS}
    if not (look := now.look):
        return values
    line = _impact_of(workspace.scenario, workspace.path, workspace.on_disk)
    if not look.can_judge:
        line = with_options(line, also_under="none")
    adapt = 0 if look.unadapted else None
    return values | {
        "figures": figures_of(look, workspace.scenario.goals),
        "again": with_options(line, games=look.games, seed=now.seed, adapt=adapt),
        "players": who_played([*(table.game.policy_names for table in look.tables), *PANEL]),
        "is_as_printed": as_printed(workspace.scenario).game == workspace.scenario.game,
    }


@lru_cache(maxsize=1)
def _impact_of(scenario: Scenario, path: Path, on_disk: str | None) -> str:
    """The line names the file as far as what is `on_disk` says the same."""
    line = shell_command("impact", scenario, source=None if on_disk is None else path, quick=True)
    return with_options(line, players=",".join(map(str, scenario.sizes))) if scenario.goals.players else line
