"""Calls a command and prints its result; and the little that some commands do in the shell alone."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from faceeater.analysis.commands.table import Command, Option
from faceeater.simcore.notes import note, printable
from faceeater.simcore.shell import for_this_shell

if TYPE_CHECKING:
    from faceeater.reports.document import Document


@dataclass(frozen=True)
class Call:
    """A command, with the keywords that were given."""

    command: Command
    keywords: dict[str, Any]
    as_json: bool
    detail: bool

    def result(self) -> Any:
        return self.command.function()(**self.keywords)

    def print(self, result: Any, document: "Document | None" = None, place: str | None = None) -> None:
        """`place` is where the result is stored."""
        from faceeater.analysis.results.placing import as_stored
        from faceeater.reports.text import as_text

        if self.as_json:
            click.echo(json.dumps(result.data, indent=2, allow_nan=False))
        else:
            shown = document or result.document()
            click.echo(as_text(as_stored(shown, place) if place else shown, detail=self.detail, bold=True))


def run(call: Call, lay_out: "Callable[[Any], Document] | None" = None) -> Any:
    """Print the result, even if it could not be stored, and say on stderr where it is stored."""
    from faceeater.analysis.experiment.job import NotSavedError
    from faceeater.analysis.results.reproduce import path_word, shell_command

    try:
        result = call.result()
    except NotSavedError as error:
        call.print(error.result)
        raise
    place = result.summary.results if result.kind == "study" else call.keywords.get("out")
    call.print(result, lay_out(result) if lay_out else None, place)
    if place and result.kind != "report":
        page = f". For a page: {for_this_shell(shell_command('report', None, path_word(place)))}"
        click.echo(printable(f"Stored in {place}{'' if result.kind in ('study', 'kit') else page}"), err=True)
    return result


def _simulate(call: Call) -> None:
    if len(call.keywords.get("scenario", ())) == 1:
        (call.keywords["scenario"],) = call.keywords["scenario"]
    run(call)


def _study(call: Call) -> None:
    sizes = [name for name in ("quick", "thorough") if call.keywords.pop(name)]
    if len(sizes) + ("size" in call.keywords) > 1:
        raise click.UsageError("Give only one of --size, --quick and --thorough.")
    call.keywords.update(("size", size) for size in sizes)
    run(call)


def _compare(call: Call) -> None:
    call.keywords["variants"] = [*call.keywords.get("variants", ()), *call.keywords.pop("variant", ())]
    run(call)


def _offering_a_file(what: str, call: Call) -> None:
    run(call)
    if "out" not in call.keywords and not call.as_json:
        note(f"Add --out FILE.toml to write {what}.")


def _train(call: Call) -> None:
    if "out" not in call.keywords and not call.as_json:
        note("What is learned will not be kept. Add --out FILE.toml to keep it.")
    if run(call).summary.interrupted:
        raise KeyboardInterrupt


def _mrface(call: Call) -> None:
    call.keywords.update(
        {key: ",".join(call.keywords[key]) for key in ("players", "accuracy") if key in call.keywords}
    )
    run(call)


def _replay(call: Call) -> None:
    as_table = call.keywords.pop("table")
    if as_table and call.as_json:
        raise click.UsageError("--table and --json are two forms of the same events. Give one of the two.")
    run(call, (lambda result: result.events_document()) if as_table else None)


def _judge(call: Call) -> None:
    judgement = run(call)
    if not judgement.legal or judgement.misses:
        raise click.exceptions.Exit(1)


def _describe(call: Call) -> None:
    if "scenario" not in call.keywords:  # a lone argument is a topic or a file, which `describe` tells apart
        call.keywords["scenario"] = call.keywords.pop("topic", None)
    result = call.result()
    if "out" in call.keywords and not call.as_json:
        from faceeater.analysis.results.reproduce import path_word, shell_command

        weighing = for_this_shell(shell_command("impact", None, path_word(call.keywords["out"]), quick=True))
        click.echo(printable(f"Stored in {call.keywords['out']}. Edit it, and then weigh it: {weighing}"))
    elif result.tables or call.as_json:
        call.print(result)
    else:
        click.echo((result.file or "").encode(), nl=False)  # bytes: UTF-8 whatever the terminal's encoding
    for text in () if call.as_json or result.summary.calls else result.summary.notes:
        note(text)


def _export(call: Call) -> None:
    files = [str(path) for path in call.result()]
    click.echo(json.dumps({"files": files}, indent=2) if call.as_json else printable("\n".join(files)))


SHELL_ONLY: dict[str, tuple[Sequence[Option], Callable[[Call], Any]]] = {
    "workbench": ((), Call.result),
    "simulate": ((), _simulate),
    "study": (
        [Option.of(f"--{size}", f"Short for --size {size}.") for size in ("quick", "thorough")],
        _study,
    ),
    "compare": (
        [Option.of("--variant SCENARIO...", "A variant, when no baseline file comes before it.")],
        _compare,
    ),
    "rebalance": ((), partial(_offering_a_file, "the edited scenario")),
    "tune": ((), partial(_offering_a_file, "the tuned policy")),
    "train": ((), _train),
    "mrface": ((), _mrface),
    "replay": ([Option.of("--table", "Print the events as a table.")], _replay),
    "judge": ((), _judge),
    "describe": ((), _describe),
    "export": ((), _export),
}
