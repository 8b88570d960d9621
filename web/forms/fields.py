"""What a form is made of, and what every editor does."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from faceeater.analysis.findings.words import sentence
from faceeater.simcore.errors import InputError
from faceeater.simcore.scenario.scenario import Scenario
from faceeater.web.forms.sheets import Sheet, list_at
from faceeater.web.wording import for_a_form
from faceeater.web.writing import Renamed

WITH_FACTS = ("amount", "condition")


@dataclass
class Field:
    """One with `choices` is a menu: each value with its label, under a heading or none."""

    path: str
    label: str
    value: str
    kind: str = "text"  # or prose, switch, or one of WITH_FACTS
    hint: str = ""
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    placeholder: str = ""
    suggestions: Sequence[str] = ()
    is_wide: bool = False
    error: str = ""


@dataclass
class Group:
    """An `item` of a list can be moved and removed. A `fold` is closed while nothing in it is set."""

    path: str
    title: str
    parts: Sequence["Field | Group"]
    kind: str = "section"  # or item, row or fold
    hint: str = ""
    adds: Mapping[str, str] = field(default_factory=dict)  # the path of a list, and its button's label
    error: str = ""

    def walk(self) -> Iterator["Field | Group"]:
        yield self
        for part in self.parts:
            yield from part.walk() if isinstance(part, Group) else [part]

    @property
    def is_used(self) -> bool:
        return any(p.error or (p.value if isinstance(p, Field) else p.kind == "item") for p in self.walk())

    def blame(self, path: str, error: InputError, subject: str) -> None:
        """Put an error beside the nearest field, or else the nearest group, to what it is about.

        One that is about something other than the form's `subject` keeps the words that say what.
        """
        near = [part for part in self.walk() if part.path and f"{path}.".startswith(f"{part.path}.")]
        part = max(near, key=lambda part: len(part.path), default=self)
        if isinstance(part, Group) and part.kind == "item":  # an error there may quote the faulty word
            fields = (each for each in part.parts if isinstance(each, Field))
            part = next((each for each in fields if error.problem.startswith(f'"{each.value}"')), part)
        is_foreign = part is self and error.key not in ("", subject)
        part.error = for_a_form(str(error) if is_foreign else sentence(error.problem))


class Editor(ABC):
    """Turns some part of a scenario into a sheet and a form, and a sheet back into a scenario."""

    key: str  # tells it from the others
    title: str

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario

    @abstractmethod
    def sheet(self) -> Sheet: ...

    @abstractmethod
    def form(self, sheet: Sheet) -> Group: ...

    @abstractmethod
    def applied(self, sheet: Sheet) -> Scenario:
        """The scenario with the sheet's edits; or an `InputError`."""

    def path_of(self, error: InputError, sheet: Sheet) -> str:
        """The field that an error is about."""
        return error.key

    def renamed(self, edited: Scenario) -> Renamed | None:
        return None

    def completed(self, sheet: Sheet) -> Sheet:
        """With a first value for whatever has just been added."""
        return sheet

    def add(self, sheet: Sheet, path: str) -> None:
        list_at(sheet, path).append({})
