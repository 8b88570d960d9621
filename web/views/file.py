"""Saving, undoing, changes from outside, and card lists."""

from difflib import unified_diff
from io import BytesIO

from flask import Blueprint, Response, request, send_file
from werkzeug.wrappers import Response as Redirect

from faceeater.analysis.findings.edits import own_changes, subject
from faceeater.analysis.findings.words import counted, listed
from faceeater.simcore.errors import InputError
from faceeater.simcore.notes import notes_to
from faceeater.simcore.scenario.card_list.writing import csv_bytes, list_rows
from faceeater.web.guards import MAX_REQUEST_BYTES
from faceeater.web.starts import with_card_list
from faceeater.web.views.forms import forget_outdated
from faceeater.web.views.page import back, bench, render

views = Blueprint("file", __name__)


@views.get("/file")
def file() -> Response:
    workspace = bench().workspace
    lines = ((workspace.on_disk or "").splitlines(), workspace.text.splitlines())
    changes = [(subject(each, workspace.scenario), each) for each in own_changes(workspace.scenario)]
    return render("file.html", difference=list(unified_diff(*lines, lineterm=""))[2:], changes=changes)


@views.post("/file/<any(save, undo, redo, reread):action>")
def act(action: str) -> Redirect:
    workspace = bench().workspace
    workspace.expect(request.form.get("version"))
    if action == "save":
        workspace.save(request.form.get("over"))
    else:
        {"undo": workspace.undo, "redo": workspace.redo, "reread": workspace.take_file}[action]()
    forget_outdated()
    return back()


@views.get("/cards.<any(xlsx, csv):suffix>")
def download_list(suffix: str) -> Response:
    from faceeater.simcore.scenario.card_list.workbook import xlsx_bytes  # slow to import

    workspace = bench().workspace
    content = (xlsx_bytes if suffix == "xlsx" else csv_bytes)(*list_rows(workspace.scenario))
    return send_file(BytesIO(content), as_attachment=True, download_name=f"{workspace.path.stem}.{suffix}")


@views.post("/card-list")
def load_list() -> Redirect:
    request.max_content_length = MAX_REQUEST_BYTES
    workspace, upload = bench().workspace, request.files.get("list")
    if not upload or not upload.filename:
        raise InputError("Choose a spreadsheet first.")
    workspace.expect(request.form.get("version"))
    notes: list[str] = []
    with notes_to(notes.append):
        scenario, cards = with_card_list(workspace.scenario, upload.filename, upload.read(), workspace.folder)
    changed = [card.title for card in scenario.cards if card not in workspace.scenario.cards]
    outcome = f"it changed {listed(changed)}" if changed else "nothing differs"
    workspace.change(scenario, "loading a card list")
    told = (note.partition(": ")[2] or note for note in notes)
    workspace.tell(" ".join([f"The list has {counted(cards, 'card')}; {outcome}.", *told, workspace.news]))
    forget_outdated()
    return back()
