"""Enumerations that the engine shares. Its build declares their members from here."""

from enum import IntEnum
from typing import Any, Self


class Numbered(IntEnum):
    """Its members count from 0 in the order written. Each keeps what it is set to as its `row`."""

    row: Any

    def __new__(cls, row: Any) -> Self:
        member = int.__new__(cls, len(cls.__members__))
        member._value_, member.row = int(member), row
        return member

    @property
    def word(self) -> str:
        """As a scenario writes it."""
        return self.name.lower()
