"""Turns nearly-TOML into TOML where the meaning is plain. Line numbers stay as they were.

It mends a word processor's quotes, spaces and dashes, `True`, a Markdown fence, and the missing quotes in
`hand size = 13`, `[cards.Soul Snatcher]`, `ace = low` and `games = 1,000,000`.
"""

import json
import re
import tomllib

from faceeater.simcore.reading.words import DASHES

_DOUBLE = "\u201c\u201d\u201e\u00ab\u00bb"
_SINGLE = "\u2018\u2019"
_TYPOGRAPHY = (
    dict.fromkeys(map(ord, "\u00a0\u2007\u2009\u202f\u3000"), " ")
    | DASHES
    | dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
)
_BARE = rf"""[^=\[\]{{}}#"'{_DOUBLE}\n"""  # an open character class: anything but TOML's punctuation

# Every character belongs to one token, and strings and comments come first, so that they stay untouched.
_TOKENS = re.compile(
    rf"""
      (?P<kept>  "{{3}}(?:\\.|.)*?(?:"{{3,5}}|\Z) | '{{3}}.*?(?:'{{3,5}}|\Z)
               | "(?:\\[^\n]|[^"\\\n])*+" | '[^'\n]*+' | \#[^\n]* )
    | (?P<curly> ["{_DOUBLE}][^"{_DOUBLE}\n]*+[{_DOUBLE}] | [{_DOUBLE}][^"{_DOUBLE}\n]*+"
               | [{_SINGLE}][^{_SINGLE}\n]*+[{_SINGLE}] )
    | (?P<unclosed> ["'][^\n]* )
    | (?P<bare>  {_BARE},{_SINGLE}]++ )
    | (?P<mark>  . )
    """,
    re.VERBOSE | re.DOTALL,
)
_REST_OF_LINE = re.compile(rf"{_BARE}{_SINGLE}]++(?=[#\n]|\Z)")


def repair(text: str) -> str:
    """The text with everyday slips mended. It may still be invalid."""
    text = re.sub(r"(?m)^```\w* *$", "", text)
    pieces: list[str] = []
    brackets: list[str] = []  # those open in the current value
    in_value = False
    position = 0
    while token := _TOKENS.match(text, position):
        piece, position = token[0], token.end()
        if token["curly"]:
            piece = _quoted(piece[1:-1])
        elif token["bare"]:
            if pieces[-1:] == ["="] and not brackets and (rest := _REST_OF_LINE.match(text, token.start())):
                piece, position = rest[0], rest.end()  # commas and all
            piece = piece.translate(_TYPOGRAPHY)
            piece = _value(piece) if in_value else _key(piece)
        elif piece == "=":
            in_value = True
        elif piece in ("[", "{") and in_value:
            brackets.append(piece)
            in_value = piece == "["
        elif piece in ("]", "}") and brackets:
            brackets.pop()
            in_value = True
        elif piece == "," and brackets:
            in_value = brackets[-1] == "["
        elif piece == "\n" and not brackets:
            in_value = False
        pieces.append(piece)
    return "".join(pieces)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _key(text: str) -> str:
    return ".".join(_quoted(part.strip()) if part.strip() else "" for part in text.split("."))


def _value(text: str) -> str:
    text = text.strip()
    if text.lower() in ("", "true", "false"):
        return text.lower()
    try:
        tomllib.loads(f"value = {text}")
    except tomllib.TOMLDecodeError:
        return _quoted(text)
    return text
