"""What every command does before it plays, and after."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from typing import Any, Generic, Self, TypedDict, TypeVar

from faceeater.analysis.experiment.adapting.seats import adapt, adapt_each, overall
from faceeater.analysis.experiment.options import Options, RunOptions, read_adapt, read_scenario
from faceeater.analysis.experiment.runner import Runner
from faceeater.analysis.results.destination import claimed
from faceeater.analysis.results.reproduce import scenario_words, shell_command
from faceeater.analysis.results.result import Adaptation, Result
from faceeater.simcore.engine import ENGINE_VERSION
from faceeater.simcore.engine.signing import identity, signature
from faceeater.simcore.errors import FaceEaterError
from faceeater.simcore.notes import note, notes_off
from faceeater.simcore.running.batches import refuse_if_forked, resolve_seed, resolve_workers
from faceeater.simcore.scenario.goals import read_sizes
from faceeater.simcore.scenario.scenario import Scenario, ScenarioSource
from faceeater.simcore.stats.precision import Budget
from faceeater.simcore.storage.files import as_folder
from faceeater.simcore.storage.output import OutputFile

R = TypeVar("R", bound=Result[Any])


class NotSavedError(FaceEaterError):
    """The games were played, but their `result` could not be stored."""

    result: Result[Any]


@contextmanager
def handing_over(result: Result[Any]) -> Iterator[None]:
    """Store `result` inside this, so that a failure still hands it over."""
    try:
        yield
    except (FaceEaterError, OSError) as cause:
        error = NotSavedError(
            f"The result was not stored as asked. {cause} In Python it is this error's `.result`."
        )
        error.result = result
        raise error from cause


class Job(Generic[R]):
    """A command's seed, runner and destination. Play inside `with`, which checks and locks the last."""

    def __init__(self, kind: type[R], options: RunOptions, seed: int | None) -> None:
        refuse_if_forked()
        self.kind, self.seed = kind, resolve_seed(seed)
        self.runner = Runner(self.seed, resolve_workers(options.get("workers")), options.get("client"))
        self.overwrite = options.get("overwrite", False)
        self.folder = None if (out := options.get("out")) is None else as_folder(out)
        self.file: OutputFile | None = None
        self._held = ExitStack()

    def __enter__(self) -> Self:
        out, kind = self.folder, self.kind
        if out and kind.single_file and out.suffix.lower() == ".toml" and not out.is_dir():
            self.file, self.folder = OutputFile(out, self.overwrite), None
        elif out:
            self._held.enter_context(claimed(out, kind.kind, kind.stored_names(), self.overwrite))
        return self

    def __exit__(self, *exception: Any) -> None:
        self._held.close()

    def finish(self, result: R) -> R:
        """Store the result, if a place was given for it."""
        with handing_over(result):
            if self.folder:
                result.store_in(self.folder)
            elif self.file and result.single_file:
                self.file.write(result.files()[result.single_file])
        return result


class Opening(TypedDict):
    """The fields of `Played`."""

    document: dict[str, Any]
    seed: int
    command: str
    adaptation: Adaptation | None


class Experiment(Job[R]):
    """A job that plays one FaceEater scenario, `games` times unless the user says otherwise.

    `table` is for a command that reads its scenario in a way of its own. Inside `with`, `scenario` is the
    one `asked` for with its learned seats adapted, unless the command sees to that itself: `adapts=False`.
    """

    def __init__(
        self,
        kind: type[R],
        source: ScenarioSource,
        options: Options,
        *,
        games: int,
        precision: float | str | None = None,
        table: Scenario | None = None,
        adapts: bool = True,
    ) -> None:
        self.source, self.asked = source, table or read_scenario(source, options)
        self.scenario, self.adapt_games, self._adapts = self.asked, read_adapt(options), adapts
        self.adaptation: Adaptation | None = None
        self._players = options.get("players")
        asked = self.asked.games
        self.budget = Budget.of(None if options.get("games") is None else asked, precision, asked or games)
        super().__init__(kind, options, self.scenario.seed)

    def __enter__(self) -> Self:
        for text in self.scenario.notes():
            note(text)
        with ExitStack() as on_failure:
            on_failure.push(super().__enter__())
            if self._adapts:
                self.scenario, self.adaptation = adapt(self.asked, self.adapt_games, self.runner)
            on_failure.pop_all()
        return self

    def adapted(self, table: Scenario, runner: Runner | None = None) -> Scenario:
        """Another table of this experiment, once its learned seats have adapted. The summary says so once."""
        return self.adapted_each([table], runner)[0]

    def adapted_each(
        self, tables: Sequence[Scenario], runner: Runner | None = None, *, near: Sequence[Scenario] = ()
    ) -> list[Scenario]:
        """As `adapted`, for several at once. `near` is as for `adapt_each`."""
        with notes_off() if self.adaptation else nullcontext():
            ready = adapt_each(tables, self.adapt_games, runner or self.runner, near=near)
        self.adaptation = overall([self.adaptation, *(each.adaptation for each in ready)])
        return [each.scenario for each in ready]

    def command(self, *arguments: str, **options: Any) -> str:
        """The line that plays this again, with the command's own arguments and options."""
        shared = {"games": self.budget.games, "precision": self.budget.precision, "seed": self.seed}
        options |= {
            key: value for key, value in (shared | {"adapt": self.adapt_games}).items() if key not in options
        }
        return shell_command(self.kind.kind, None, *self._scenario_words(), *arguments, **options)

    def _scenario_words(self) -> list[str]:
        """Several sizes are spelled as they were typed, and not as the goal that they set."""
        sizes, words = self.asked.sizes, scenario_words(self.asked, self.source)
        if len(sizes) == 1 or self._players is None or read_sizes(self._players, "--players") != sizes:
            return words
        if goal := next((n for n, word in enumerate(words) if word.startswith("goals.players=")), None):
            del words[goal - 1 : goal + 1]
        place = words.index("--players") if "--players" in words else len(words)
        words[place : place + 2] = ["--players", ",".join(map(str, sizes))]
        return words

    def heading(self, *arguments: str, **options: Any) -> Opening:
        """What a summary opens with. The arguments are those of `command`."""
        command = self.command(*arguments, **options)
        return {
            "document": self.scenario.to_dict(),
            "seed": self.seed,
            "command": command,
            "adaptation": self.adaptation,
        }


def this_engine() -> dict[str, Any]:
    """What tells this engine's play from another's."""
    return {"version": ENGINE_VERSION, "signature": signature(), "identity": identity()}
