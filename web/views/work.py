"""Long work: starting it, following it, and taking up the edits that it proposes."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import Blueprint, Response, abort, redirect, request, send_file, url_for
from markupsafe import Markup
from werkzeug.wrappers import Response as Redirect

from faceeater.analysis.findings.edits import own_changes, subject
from faceeater.analysis.findings.words import counted
from faceeater.analysis.kit.command import PAPERS
from faceeater.simcore.scenario.changes import Change, changes_between
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.web.guards import REPORT_PAGE
from faceeater.web.jobs import EXCERPT, Job
from faceeater.web.orders import own_subjects, read_order
from faceeater.web.pricing import read_price_order
from faceeater.web.views.forms import forget_outdated
from faceeater.web.views.page import bench, current_mark, render, weighing

views = Blueprint("work", __name__)


class Proposal(NamedTuple):
    """An edit that a job proposes. It is `open` while its subject is as the job found it."""

    title: str
    change: Change
    reason: str
    state: str  # open, accepted or outdated


@views.get("/work")
def work() -> Response:
    scenario = bench().workspace.scenario
    return render(
        "work.html",
        mark=current_mark(),
        jobs=sorted(bench().jobs.values(), key=lambda job: -job.number),
        has_own=bool(own_subjects(scenario)),
        has_changes=bool(own_changes(scenario)),
        papers=PAPERS,
    )


@views.post("/work")
def start() -> Redirect:
    workspace = bench().workspace
    workspace.expect(request.form.get("version"))
    if request.form.get("job") == "price":
        order, named = read_price_order(request.form, workspace.scenario)
        workspace.change(named, "naming a number")
        forget_outdated()
    else:
        order = read_order(request.form, workspace.scenario, weighing())
    job = bench().jobs.start(order, workspace.scenario)
    return redirect(url_for(".result", number=job.number), 303)


@views.get("/work/<int:number>")
def result(number: int) -> Response | Redirect:
    if not (job := bench().jobs.get(number)):
        return redirect(url_for(".work"), 303)
    mark, outcome, scenario = current_mark(), job.outcome, bench().workspace.scenario
    job.is_seen = outcome is not None
    is_done = outcome is not None and not outcome.error
    return render(
        "result.html",
        mark=mark,
        view=f"result-{number}-{is_done}",
        job=job,
        outcome=outcome,
        excerpt=Markup((job.folder / EXCERPT).read_text("utf-8")) if is_done else "",
        proposals=list(_proposals(job, scenario)) if is_done else [],
        is_outdated=job.scenario != scenario,
        card=job.order.card if any(card.name == job.order.card for card in scenario.cards) else "",
    )


@views.post("/work/<int:number>/accept")
def accept(number: int) -> Redirect:
    workspace, job = bench().workspace, _job(number)
    workspace.expect(request.form.get("version"))
    chosen = [
        proposal.change
        for place, proposal in enumerate(_proposals(job, workspace.scenario))
        if proposal.state == "open" and request.form.get(f"edit-{place}") == "accept"
    ]
    settings = {key: value for change in chosen for key, value in change.settings.items()}
    workspace.change(workspace.scenario.changed(settings), f"accepting {counted(len(chosen), 'edit')}")
    workspace.tell(f"You accepted {counted(len(chosen), 'edit')}. {workspace.news}")
    forget_outdated()
    if job.order.card:
        return redirect(url_for("editing.design", table="cards", name=job.order.card), 303)
    return redirect(url_for("deck.deck"), 303)


@views.post("/work/<int:number>/drop")
def drop(number: int) -> Redirect:
    job = _job(number)
    bench().workspace.tell(f"You {'deleted' if job.outcome else 'cancelled'} “{job.order.title}”.")
    bench().jobs.drop(job)
    if job.order.card:
        return redirect(url_for("editing.design", table="cards", name=job.order.card), 303)
    return redirect(url_for(".work"), 303)


@views.get("/work/<int:number>/files/<path:name>")
def made(number: int, name: str) -> Response:
    """Only what the job lists as its own."""
    job = _job(number)
    if not job.outcome or name not in job.outcome.files or not (job.folder / name).is_file():
        abort(404)
    is_page = name.endswith(".html")
    saved_as = f"{bench().workspace.path.stem}-{job.order.command}.html" if is_page else None
    path = (job.folder / name).absolute()
    response = send_file(path, as_attachment="save" in request.args or not is_page, download_name=saved_as)
    if is_page:
        response.headers["Content-Security-Policy"] = REPORT_PAGE
    return response


def _job(number: int) -> Job:
    return bench().jobs.get(number) or abort(404, "That result has been deleted.")


def _proposals(job: Job, scenario: Scenario) -> Iterator[Proposal]:
    if not job.outcome or not job.proposed:
        return
    since, left = (
        {(change.kind, change.name) for change in changes_between(other, scenario)}
        for other in (job.scenario, job.proposed)
    )
    for change in changes_between(job.scenario, job.proposed):
        about = change.kind, change.name
        state = "accepted" if about not in left else "outdated" if about in since else "open"
        keys = [f"{key}." for key in change.settings]
        reasons = (
            why for each, why in job.outcome.reasons.items() if any(k.startswith(f"{each}.") for k in keys)
        )
        yield Proposal(subject(change, scenario), change, " ".join(reasons), state)
