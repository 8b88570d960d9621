"""The `[seconds]` table of a scenario: how long people take. It changes no game, only its `minutes`."""

from dataclasses import asdict, dataclass, fields

from faceeater.simcore.reading import read_int, read_table

MAX_SECONDS = 3600


@dataclass(frozen=True)
class Seconds:
    """The defaults are guesses at a table that knows the game; nobody has timed one."""

    round: int = 150  # shuffling, dealing, sorting, calling and scoring
    turn: int = 20  # drawing, melding and discarding
    exchange: int = 10  # a pause for answers, and writing down what came of it
    card: int = 10  # choosing a Power Card and reading it out

    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):
            object.__setattr__(self, name, read_int(getattr(self, name), f"seconds.{name}", 0, MAX_SECONDS))


def edit_seconds(seconds: Seconds, edits: object) -> Seconds:
    """The seconds after a `[seconds]` table."""
    if isinstance(edits, Seconds):
        return edits
    current = asdict(seconds)
    return Seconds(**(current | read_table(edits, current, "seconds", "action")))
