"""The errors that users see."""


class FaceEaterError(Exception):
    """A failure with a known cause. The command line prints it without a traceback and exits 1."""


class InputError(FaceEaterError, ValueError):
    """Bad input. The message names the cause and the fix; the command line exits 2."""

    key: str = ""  # of a scenario: what it is about, dotted as for `--set`
    places: tuple[str, ...] = ()  # those that the message opens with, such as a file and a key

    @property
    def problem(self) -> str:
        """The message without its places."""
        return str(self).removeprefix("".join(f"{place}: " for place in self.places))

    def within(self, place: str) -> "InputError":
        """The same error, with one more place before its message."""
        error = InputError(f"{place}: {self}")
        error.key, error.places = self.key, (place, *self.places)
        return error
