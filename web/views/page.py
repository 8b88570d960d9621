"""What every page shares: its frame, its style and script, and the pulse that keeps it up to date."""

import re
from typing import Any

from flask import Blueprint, Response, g, jsonify, redirect, request, url_for
from werkzeug.wrappers import Response as Redirect

from faceeater.simcore.reading.words import fold
from faceeater.web.bench import Bench
from faceeater.web.rendering import environment
from faceeater.web.weigher import Weighing
from faceeater.web.workspace import mark_of

views = Blueprint("page", __name__)


def bench() -> Bench:
    held: Bench = g.bench
    return held


def weighing() -> Weighing:
    return bench().weigher.weighing(bench().workspace.scenario)


def render(template: str, status: int = 200, *, mark: str = "", **values: Any) -> Response:
    """A `mark` is to be taken before any figure is read, or the page might never ask for a later one."""
    workspace = bench().workspace
    frame = {
        "news": _news(),
        "url_for": url_for,
        "mark": mark or current_mark(),
        "view": template,
        "address": request.full_path.removesuffix("?"),
        "workspace": workspace,
        "outside": mark_of(workspace.on_disk),
        "scenario": workspace.scenario,
        "awaited": bench().jobs.awaited,
        "unfinished": [key for key, typed in workspace.kept.typed.items() if not typed.is_valid],
        "editing": "",
    }
    return Response(environment().get_template(template).render(frame | values), status)


def _news() -> str:
    """It stays on the first page that shows it, until the user acts or moves on."""
    workspace = bench().workspace
    if (
        workspace.news
        and workspace.news_shown_on not in ("", request.path)
        and "X-Refresh" not in request.headers
    ):
        workspace.tell("")
    workspace.news_shown_on = workspace.news_shown_on or request.path
    return workspace.news


def is_found(search: str, text: str) -> bool:
    """Whether each word of the search starts one of the text, in any case and with any accents."""
    wanted, words = ([fold(word) for word in re.findall(r"\w+", each)] for each in (search, text))
    return all(any(word.startswith(start) for word in words) for start in wanted)


def back() -> Redirect:
    """To the page that sent the form, if that is one of ours."""
    home, wanted = url_for("deck.deck"), request.form.get("back", "")
    return redirect(wanted if wanted.startswith(home) and wanted.isprintable() else home, 303)


def current_mark() -> str:
    """What changes whenever some page would."""
    workspace, now = bench().workspace, weighing()
    jobs = [(job.number, job.label, job.minutes, job.outcome) for job in bench().jobs.values()]
    file = [workspace.version, workspace.kept.saved, workspace.on_disk, workspace.trouble, workspace.news]
    return mark_of(
        [file, workspace.kept.typed, now.look.number if now.look else None, now.label, now.error, jobs]
    )


@views.get("/pulse")
def pulse() -> Response:
    bars = {f"bar-{job.number}": job.fraction for job in bench().jobs.running}
    return jsonify(mark=current_mark(), bars=bars | {"bar-weighing": weighing().fraction})


@views.get("/<any(page.css, workbench.css, page.js, workbench.js):name>")
def asset(name: str) -> Response:
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    return Response(environment().get_template(name).render(), mimetype=kind)
