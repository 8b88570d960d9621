"""Shows an editor's form, and takes it back: every valid edit goes straight into the scenario."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field

from flask import request

from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.web.forms.designs import CardEditor, DesignEditor, HouseRuleEditor
from faceeater.web.forms.facts import facts_for, with_fact
from faceeater.web.forms.fields import WITH_FACTS, Editor, Field, Group
from faceeater.web.forms.settings import GoalsEditor, RulesEditor, TableEditor
from faceeater.web.forms.sheets import Sheet, holder_of, list_at, put, read_sheet
from faceeater.web.views.page import bench
from faceeater.web.workspace import Typed, mark_of

_DESIGNS: dict[str, type[DesignEditor]] = {"cards": CardEditor, "house_rules": HouseRuleEditor}
_SETTINGS: dict[str, Callable[[Scenario], Editor]] = {
    "table": TableEditor,
    "rules": RulesEditor,
    "goals": GoalsEditor,
}
_last_facts: dict[str, dict[str, dict[str, str]]] = {}


@dataclass
class Shown:
    """A form as it is to be drawn."""

    editor: Editor
    form: Group
    base: str  # the mark of what it was filled from
    is_valid: bool = True
    in_conflict: bool = False
    focus: str = ""  # the path that is to get it
    facts_at: str = ""
    facts: dict[str, dict[str, str]] = field(default_factory=dict)

    @property
    def status(self) -> int:
        return 409 if self.in_conflict else 200


def editor_for(key: str) -> Editor | None:
    """None if the scenario has no such card or house rule."""
    scenario, (table, _, name) = bench().workspace.scenario, key.partition(".")
    if table not in _DESIGNS:
        return _SETTINGS[key](scenario)
    return _DESIGNS[table](scenario, name) if name in (e.name for e in getattr(scenario, table)) else None


def forget_outdated() -> None:
    """What was typed into a form no longer holds once its subject has changed in some other way."""
    typed = bench().workspace.kept.typed
    for key in list(typed):
        if not (editor := editor_for(key)) or typed[key].of != mark_of(editor.sheet()):
            del typed[key]


def handled(editor: Editor) -> Shown:
    """The form, after whatever this request does to it."""
    forget_outdated()
    workspace, (action, _, path) = bench().workspace, request.form.get("_action", "").partition(":")
    if action == "discard":
        workspace.kept.typed.pop(editor.key, None)
        workspace.keep()
    typed = workspace.kept.typed.get(editor.key)
    sheet = typed.sheet if typed else editor.sheet()
    if request.method != "POST" or action == "discard":
        return _shown(editor, sheet, _fault(editor, sheet) if typed and not typed.is_valid else None)
    sent = editor.completed(read_sheet({k: v for k, v in request.form.items() if not k.startswith("_")}))
    if request.form.get("_base") != mark_of(sheet) and action != "insist":
        return Shown(editor, editor.form(sent), request.form.get("_base", ""), False, True)
    focus = _act(editor, sent, action, path)
    editor, error = _commit(editor, editor.completed(sent), "" if action else request.form.get("_typing", ""))
    shown = _shown(editor, sent, error)
    shown.focus = focus
    return shown


def _act(editor: Editor, sheet: Sheet, action: str, path: str) -> str:
    """Does what a button asks. Gives the path of what should then have the focus."""
    if action == "add":
        editor.add(sheet, path)
        return f"{path}.{len(list_at(sheet, path))}"
    if action in ("remove", "raise"):
        owner, _, place = path.rpartition(".")
        items = list_at(sheet, owner)
        if place not in map(str, range(1, len(items) + 1)):
            raise InputError("That part of the form is gone. Reload the page.")
        item, earlier = items.pop(int(place) - 1), max(int(place) - 1, 1)
        if action == "raise":
            items.insert(earlier - 1, item)
        return f"{owner}.{earlier}" if items else owner
    if action == "facts":
        sheet["facts"] = "" if sheet.get("facts") == path else path
        return "_fact" if sheet["facts"] else path
    if action == "insert" and (target := _with_facts(editor.form(sheet), sheet.pop("facts", ""))):
        holder, key = holder_of(sheet, target.path)
        put(sheet, target.path, with_fact(holder.get(key, ""), request.form.get("_fact", ""), target.kind))
        return target.path
    return ""


def _commit(editor: Editor, sheet: Sheet, typing: str) -> tuple[Editor, InputError | None]:
    """The editor of the same subject afterwards, and what is wrong with the sheet if it was not applied."""
    workspace, error, key = bench().workspace, None, editor.key
    try:
        edited = editor.applied(sheet)
        renamed = editor.renamed(edited)
        subject = f"{editor.table}.{editor.place}" if isinstance(editor, DesignEditor) else key
        workspace.change(edited, f"the edit to {editor.title}", typing and f"{subject}.{typing}", renamed)
        key = f"{renamed.table}.{renamed.new}" if renamed else key
    except InputError as fault:
        error = fault
    workspace.kept.typed.pop(editor.key, None)
    after = editor_for(key)
    assert after
    workspace.kept.typed = {other: each for other, each in workspace.kept.typed.items() if not each.is_valid}
    workspace.kept.typed[key] = Typed(sheet, mark_of(after.sheet()), error is None)
    workspace.keep()
    return after, error


def _fault(editor: Editor, sheet: Sheet) -> InputError:
    try:
        editor.applied(sheet)
    except InputError as error:
        return error
    return InputError("This form is not in your game yet. Press Enter in any field to apply it.")


def _shown(editor: Editor, sheet: Sheet, error: InputError | None) -> Shown:
    shown = Shown(editor, editor.form(sheet), mark_of(sheet), error is None)
    if error:
        shown.form.blame(editor.path_of(error, sheet), error, editor.key)
    if target := _with_facts(shown.form, sheet.get("facts", "")):
        shown.facts_at, shown.facts = target.path, _facts(editor, sheet, target.path)
    return shown


def _facts(editor: Editor, sheet: Sheet, path: str) -> dict[str, dict[str, str]]:
    """Trying them all is slow, so the last menu is kept while only its own field changes."""
    put(rest := deepcopy(sheet), path, "")
    if (key := mark_of([editor.key, rest])) not in _last_facts:
        _last_facts.clear()
        _last_facts[key] = facts_for(editor, sheet, path)
    return _last_facts[key]


def _with_facts(form: Group, path: str) -> Field | None:
    fields = (part for part in form.walk() if isinstance(part, Field) and part.kind in WITH_FACTS)
    return next((each for each in fields if each.path == path), None)
