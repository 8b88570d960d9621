"""Commands as the user's shell needs them.

A command is made and stored with POSIX quotes, so that any system can read it back. It is quoted anew only
where it is shown. On Windows that is with double quotes, the one form that cmd and every PowerShell share.
"""

import json
import os
import re
import shlex
from typing import Any

IS_WINDOWS = os.name == "nt"

_WORDS = re.compile(r"""(?: ?(?:[^\s'"\\#]|'[^']*'|"'")+)+""")
_PLAIN = re.compile(r"[\w./\\:=+-]+|\w[\w./\\:=+@-]+")
_LIVE = '"$`“”„'  # between double quotes, PowerShell still acts on these
_APOSTROPHES = "'\u2018\u2019\u201a\u201b"  # and any of these ends its single quotes
_JSON_PIECE = re.compile(rf"\\.|[{_LIVE}'%]")
_LIST_OF_TEXTS = re.compile(r"[^\"'\\]+=\[[^'\\]*\]")


def for_this_shell(command: str) -> str:
    """A stored command, ready to paste."""
    if not IS_WINDOWS:
        return command
    # All but a closing remark, which is left as it is.
    words = _WORDS.match(command)
    return " ".join(map(quoted, shlex.split(words[0]))) + command[words.end() :] if words else command


def quoted(word: str) -> str:
    """One argument, ready to paste."""
    if not IS_WINDOWS:
        return shlex.quote(word)
    if _PLAIN.fullmatch(word):
        return word
    word = _without_double_quotes(word)
    if not set(word) & set(_LIVE):
        return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", word) + '"'
    # No form suits every shell. This is for the PowerShell that comes with Windows, which drops a bare ".
    word = re.sub(r'(\\*)"', r'\1\1\\"', word)
    return "'" + re.sub(f"[{_APOSTROPHES}]", r"\g<0>\g<0>", word) + "'"


def read_json(word: str) -> Any:
    """JSON, which may have single quotes in place of all its double ones."""
    return json.loads(word if '"' in word else word.replace("'", '"'))


def _without_double_quotes(word: str) -> str:
    """The same JSON, or the same list for --set, in single quotes."""

    def spelled(piece: re.Match[str]) -> str:
        if piece[0] == '"':
            return "'"
        return f"\\u{ord(piece[0][-1]):04x}" if piece[0] == '\\"' or len(piece[0]) == 1 else piece[0]

    if word.startswith('{"'):
        return _JSON_PIECE.sub(spelled, word)
    return word.replace('"', "'") if _LIST_OF_TEXTS.fullmatch(word) else word
