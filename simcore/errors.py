"""The errors that users see."""


class FaceEaterError(Exception):
    """A failure with a known cause. The command line prints it without a traceback and exits 1."""


class InputError(FaceEaterError, ValueError):
    """Bad input. The message names the cause and the fix; the command line exits 2."""
