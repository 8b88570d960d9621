"""What a designer writes on a card or a house rule for people to read. It changes no game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from faceeater.simcore.reading.values import FrozenDict, read_prose, read_text


@dataclass(frozen=True)
class Label:
    """Each part is empty unless the designer wrote it."""

    title: str = ""  # shown in place of the card's name
    text: str = ""  # shown in place of the generated text
    why: str = ""
    # The designer's own in a card list, such as art. They pass from list to list, and into no scenario file.
    columns: Mapping[str, str] = field(default=FrozenDict(), compare=False)

    def written(self, before: "Label | None" = None) -> dict[str, str]:
        """The keys that make this label of an earlier one, or of none."""
        now, earlier = vars(self), vars(before or NO_LABEL)
        return {key: now[key] for key in LABEL_KEYS if now[key] != earlier[key]}


NO_LABEL = Label()
_READERS = {"title": read_text, "text": read_prose, "why": read_prose}
LABEL_KEYS = tuple(_READERS)


def edit_label(label: Label, table: Mapping[str, Any], where: str) -> Label:
    """The label after a card's or a house rule's table. An empty text takes a part away."""
    changes: dict[str, Any] = {
        key: "" if table[key] == "" else read(table[key], f"{where}.{key}")
        for key, read in _READERS.items()
        if key in table
    }
    return replace(label, **changes) if changes else label
