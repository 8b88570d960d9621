"""A score as people write it in a cell."""

import re
from contextlib import suppress
from functools import lru_cache

from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.values import read_int
from faceeater.simcore.reading.words import plain, refuse, show

MAX_SCORE = 10**9

_NOTHING = re.compile(r"-*|\?+|n/?a|nan|x|absent|away")
_MARK = re.compile(r"[(\[]?(?<![a-z])(?:went |set )?(out|down)\b[)\]!.]?")
_MARKS = {"out": "went_out", "down": "set_down"}
_OTHER_MINUS = re.compile(r"^\((\d[^-+]*)\)$|^- (.*)$|^(\d[^-+]*)-$")  # (200), - 200 and 200-
_TERM = r"(?:0|[1-9]\d{0,8})"
_SUM = re.compile(rf"(?!\d{{4}}-\d\d-\d\d$)=?([-+]?{_TERM}(?:[-+]{_TERM})*)(?:=(.+))?")  # and no date


@lru_cache(maxsize=4096)
def is_nothing(text: str) -> bool:
    """Whether a cell says that there is no number."""
    return bool(_NOTHING.fullmatch(plain(text)))


def is_dash(text: str) -> bool:
    return is_nothing(text) and plain(text).startswith("-")


@lru_cache(maxsize=4096)
def marks_in(text: str) -> tuple[str, ...]:
    """The fields that a cell such as "-200 out" says yes to."""
    return tuple(_MARKS[word] for word in _MARK.findall(plain(text)))


@lru_cache(maxsize=4096)
def score_in(text: str) -> int | None:
    """The cell's score, if it holds one."""
    with suppress(InputError):
        return read_score(text)
    return None


@lru_cache(maxsize=4096)
def read_score(text: str) -> int:
    """The cell's score, or an error that says why it holds none."""
    number = _MARK.sub("", plain(text)).strip(" ,")
    number = re.sub(r"[.,]0{1,2}$", "", re.sub(r" ?(points|pts?)\.?$", "", number))
    number = _OTHER_MINUS.sub(r"-\1\2\3", number)
    if found := _SUM.fullmatch(re.sub(r" ?([-+=]) ?", r"\1", number)):
        total = sum(map(int, re.findall(r"[-+]?\d+", found[1])))
        if found[2] and found[2] != str(total):
            refuse("", f"{show(text)} does not add up. Write the score alone.")
        number = str(total)
    return read_int(number or text, "", -MAX_SCORE, MAX_SCORE)
