"""The pages of a card, a house rule, the rules and the goals; and where a new card starts."""

from typing import Any

from flask import Blueprint, Response, abort, redirect, request, url_for
from werkzeug.wrappers import Response as Redirect

from faceeater.analysis.findings.words import amount
from faceeater.analysis.goals.cards import Lines
from faceeater.simcore.game.cards import PRINTED_BY_NAME
from faceeater.simcore.game.deck import deck_edits
from faceeater.simcore.game.remarks import card_remarks, rule_remarks
from faceeater.web import starts
from faceeater.web.forms.designs import DesignEditor
from faceeater.web.pricing import prices_of
from faceeater.web.views.forms import editor_for, forget_outdated, handled
from faceeater.web.views.page import bench, is_found, render
from faceeater.web.views.weighed import weighed

views = Blueprint("editing", __name__)

_TABLE = "<any(cards, house_rules):table>"


@views.route(f"/{_TABLE}", methods=["GET", "POST"])
def design(table: str) -> Response | Redirect:
    if not (editor := editor_for(f"{table}.{request.args.get('name')}")):
        if request.method == "POST":
            abort(409, "This has been renamed or removed elsewhere, so your edit was not made.")
        return redirect(_list_of(table), 303)
    shown = handled(editor)
    assert isinstance(shown.editor, DesignEditor)
    scenario, entry = bench().workspace.scenario, shown.editor.entry
    values: dict[str, Any] = weighed() | {
        "shown": shown,
        "entry": entry,
        "table": table,
        "editing": shown.editor.key,
        "address": url_for(".design", table=table, name=entry.name),
        "is_new": "new" in request.args and request.method == "GET",
    }
    if table == "house_rules":
        return render("house_rule.html", shown.status, remarks=list(rule_remarks(entry, scenario)), **values)
    return render(
        "card.html",
        shown.status,
        remarks=list(card_remarks(entry, scenario)),
        is_printed=entry.name in PRINTED_BY_NAME,
        is_edited=entry.name in deck_edits(scenario.cards),
        prices=prices_of(entry),
        lines=Lines.of(scenario.goals, scenario.players),
        amount=amount,
        jobs=[job for job in bench().jobs.values() if job.order.card == entry.name][::-1],
        **values,
    )


@views.route("/<any(rules, goals):part>", methods=["GET", "POST"])
def settings(part: str) -> Response:
    editor = editor_for(part)
    assert editor
    shown = handled(editor)
    return render(f"{part}.html", shown.status, shown=shown, editing=part, **weighed())


@views.get(f"/{_TABLE}/new")
def choose_start(table: str) -> Response:
    search = request.args.get("q", "")
    groups: dict[str, list[starts.Recipe]] = {}
    for recipe in starts.recipes().values():
        if recipe.table == table and is_found(search, recipe.words):
            groups.setdefault(recipe.group if table == "cards" else "", []).append(recipe)
    printed = [name for name, card in PRINTED_BY_NAME.items() if card.is_power]
    return render("new.html", table=table, groups=groups, printed=printed, search=search)


@views.post(f"/{_TABLE}/new")
def create(table: str) -> Redirect:
    workspace, (name, keys) = bench().workspace, starts.BLANKS[table]
    if recipe := starts.recipes().get((table, request.form.get("recipe", ""))):
        name, keys = recipe.name, recipe.keys
    elif table == "cards" and (model := request.form.get("like")) in PRINTED_BY_NAME:
        name, keys = f"Copy of {model}", {"like": model}
    scenario, name = starts.with_entry(workspace.scenario, table, name, keys)
    workspace.change(scenario, f"adding {name}")
    return redirect(url_for(".design", table=table, name=name, new=1), 303)


@views.post(f"/{_TABLE}/remove")
def remove(table: str) -> Redirect:
    workspace, name = bench().workspace, request.form.get("name", "")
    workspace.expect(request.form.get("version"))
    is_printed = table == "cards" and name in PRINTED_BY_NAME
    what = f"{'restoring' if is_printed else 'removing'} {workspace.scenario.title_of(name)}"
    workspace.change(starts.without_entry(workspace.scenario, table, name), what)
    forget_outdated()
    return redirect(url_for(".design", table=table, name=name) if is_printed else _list_of(table), 303)


def _list_of(table: str) -> str:
    return url_for("deck.deck") if table == "cards" else url_for(".settings", part="rules")
