"""The language of calls: from words to melds and limits, and back.

Each word stands for one letter, so that a clause is a short regular expression:
N a number, K a kind of meld, O "of", C "cards", L "limit", U "unlimited", Z "no", R "or".
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import IntEnum
from typing import NoReturn

from faceeater.simcore.errors import InputError
from faceeater.simcore.reading.words import listed, plain, show

USUAL_SIZE = 3

# fmt: off
_NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)
# fmt: on


def spell(number: int) -> str:
    """A small number in words."""
    return _NUMBER_WORDS[number] if number < len(_NUMBER_WORDS) else str(number)


class MeldKind(IntEnum):
    """Same rank; consecutive ranks; consecutive ranks of one colour."""

    SET = 0
    STRAIGHT = 1
    RUN = 2

    @property
    def word(self) -> str:
        return self.name.lower()

    def counted(self, count: int) -> str:
        """Such as "two sets"."""
        return f"{spell(count) if count else 'no'} {self.word}{'s' * (count != 1)}"


Melds = tuple[tuple[MeldKind, int], ...]
Limits = tuple[tuple[MeldKind, int | None], ...]
Need = tuple[int, MeldKind, int | None]  # count, kind, size if given
Reading = tuple[Counter[tuple[MeldKind, int]], dict[MeldKind, int | None], list[str]]

_SPOKEN_ORDER = (MeldKind.RUN, MeldKind.SET, MeldKind.STRAIGHT)  # as in the printed calls
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS)} | {"a": 1, "an": 1}
_KINDS = {kind.word + ending: kind for kind in MeldKind for ending in ("", "s")}
_KINDS |= dict.fromkeys(("group", "groups", "book", "books"), MeldKind.SET)
_KINDS |= dict.fromkeys(("sequence", "sequences"), MeldKind.RUN)
_LETTERS = {"of": "O", "card": "C", "cards": "C", "limit": "L", "unlimited": "U", "no": "Z", "or": "R"}
_LETTERS |= dict.fromkeys(_NUMBERS, "N") | dict.fromkeys(_KINDS, "K")
_FILLERS = {"and", "plus", "with", "but", "then", "on", "for", "to", "is", "the", "each", "allowed"}
_NUMBER = rf"(?:\d+|{'|'.join(_NUMBER_WORDS)})"
_LABEL = re.compile(rf"^\W*(round|hand|deal|contract|phase)\W*{_NUMBER}(\W+|(?=\D))")
_TOTAL = re.compile(
    rf"[(\[=] ?(?:total:? )?({_NUMBER}) cards(?: in all| in total| total)? ?(?:[)\]]|(?=[,;.]|$))"
)
_IDIOMS = (
    (rf"({_NUMBER}) x", r"\2"),
    (rf"({_NUMBER} cards) each", r"of \2"),
    (r"of of", "of"),
    (rf"(?<!of )(?<!least )(?<!sets )({_NUMBER}) of a kinds?", r"set of \2"),
    (r"pair(s?)", r"set\2 of two"),
    (r"(?:triplet|triple|trio)(s?)", r"set\2 of three"),
    (r"straight flush(e(s))?", r"run\3"),
)
_PHRASES = (
    (r"(no|without( a| any)?) (limits?|max|maximum)|(any|unlimited) number of", "unlimited"),
    (r"limit (none|unlimited)", "unlimited"),
    (r"(a )?(limits?|limited|max|maximum|at most|up to|no more than)( of)?", "limit"),
    (r"per (player|person)|at least|or more|of a kind|to set down|in total", ""),
)


@dataclass
class _Heard:
    """What the clauses so far have said."""

    needs: list[Need] = field(default_factory=list)
    limits: list[tuple[MeldKind | None, int | None]] = field(default_factory=list)  # None: kind not said
    in_limits: bool = False  # after "limit three sets", a bare "two runs" is a limit too
    limits_ran_on: bool = False

    def need(self, numbers: list[int], kinds: list[MeldKind], clause: str) -> None:
        sized = "O" in clause or "C" in clause
        size = numbers.pop() if sized else None
        if self.in_limits and not sized:
            self.limits_ran_on = True
            self.limit(numbers, kinds, clause)
        elif self.limits_ran_on:
            _unreadable("it is unclear where the limits end. Name the melds needed first.")
        else:
            self.in_limits = False
            self.needs.append((numbers[0] if numbers else 1, kinds[0], size))

    def limit(self, numbers: list[int], kinds: list[MeldKind], clause: str) -> None:
        if not numbers:
            _unreadable(f"it does not say how many {kinds[0].word}s.")
        if numbers[1:] not in ([], [USUAL_SIZE]):
            _unreadable("a limit counts melds of any size, so give it no size.")
        self.limits += [(kind, numbers[0]) for kind in kinds] or [(None, numbers[0])]
        self.in_limits = True

    def unlimited(self, numbers: list[int], kinds: list[MeldKind], clause: str) -> None:
        self.limits += [(kind, None) for kind in kinds] or [(None, None)]

    def barred(self, numbers: list[int], kinds: list[MeldKind], clause: str) -> None:
        self.limits += [(kind, 0) for kind in kinds]


_CLAUSES = (
    (re.compile("LN(K(ONC?)?|(?!C))"), _Heard.limit),  # limit three [sets]
    (re.compile("NKL(?!N)|KLN(?!K)"), _Heard.limit),  # three sets at most; sets limited to three
    (re.compile("K+U(?!K(?!U|L))|U(R?K(?!ON|LN(?!K)))*"), _Heard.unlimited),  # unlimited [runs and sets]
    (re.compile("ZK(R?K(?!ON|U))*"), _Heard.barred),  # no straights or runs
    (re.compile("N?(KONC?|NCK)|NK"), _Heard.need),  # two sets of three; a four-card run; two sets
)


def read_words(text: str) -> Reading:
    """How many melds of each (kind, size) a call needs, the limits that it states, and what was assumed.

    The message of an `InputError` continues "The call ...".
    """
    text = _LABEL.sub("", plain(text))
    with suppress(InputError):  # first as it stands, so that "a run of (4 cards)" gives a size and no total
        return _read(_words(text, _PHRASES), None)
    totals = [int(_NUMBERS.get(number, number)) for number in _TOTAL.findall(text)]
    if len(totals) > 1:
        _unreadable('it counts the cards more than once. Give sizes with "of", as in "one run of four".')
    return _read(_words(_TOTAL.sub("", text), _IDIOMS + _PHRASES), totals[0] if totals else None)


def _read(words: list[str], total: int | None) -> Reading:
    letters = "".join("N" if word.isdecimal() else _LETTERS.get(word, word) for word in words)
    heard = _Heard()
    start = 0
    while start < len(words):
        start += words[start] == ","
        for pattern, hear in _CLAUSES:
            if found := pattern.match(letters, start):
                clause = words[start : found.end()]
                if found[0] == "KON" and clause[0].endswith("s"):
                    _unreadable(f"it does not say how many {clause[0]}.")
                numbers = [int(_NUMBERS.get(w, w)) for w in clause if w in _NUMBERS or w.isdecimal()]
                hear(heard, numbers, [_KINDS[w] for w in clause if w in _KINDS], found[0])
                start = found.end()
                break
        else:
            if words[start] == "or":
                _unreadable('a call has no "or". To offer a choice, give several calls.')
            _unreadable(f"it stops making sense at {show(' '.join(words[start:]))}.")
    needs, assumed = _sized(heard.needs, total)
    if any(word.startswith("sequence") for word in words):
        assumed.append('A sequence is taken as a run, all of one colour; for any colours, say "straight".')
    return needs, _by_kind(heard.limits, {kind for kind, _ in needs}), assumed


def say(melds: Melds, limits: Limits) -> str:
    """The one wording of a call that results show."""
    counts = Counter(sorted(melds, key=lambda meld: _SPOKEN_ORDER.index(meld[0])))
    one_size = len({size for _, size in melds}) == 1
    parts = [kind.counted(n) + f" of {spell(size)}" * (not one_size) for (kind, size), n in counts.items()]
    clauses = [listed(parts) + f" of {spell(melds[0][1])}" * one_size]
    ordered = sorted(limits, key=lambda limit: _SPOKEN_ORDER.index(limit[0]))
    if limited := [kind.counted(most) for kind, most in ordered if most]:
        clauses.append(f"limit {listed(limited)}")
    if unlimited := [f"{kind.word}s" for kind, most in ordered if most is None]:
        clauses.append("no limit" if len(unlimited) == len(MeldKind) else f"unlimited {listed(unlimited)}")
    return ", ".join(clauses + [kind.counted(0) for kind, most in ordered if most == 0])


def _unreadable(reason: str) -> NoReturn:
    raise InputError(f"cannot be read: {reason}")


def _words(text: str, phrases: tuple[tuple[str, str], ...]) -> list[str]:
    if odd := re.search(r"\d\.\d+|(?<![\w-])-\d+", text):
        _unreadable(f"{show(odd[0])} is not a count of melds or cards.")
    if re.search(rf"twenty\W?({'|'.join(_NUMBER_WORDS)})", text):
        _unreadable("write a number above twenty in digits.")
    text = " ".join(re.findall(r"\d+|[^\W\d_]+|[,;]", text))
    # Commas mean nothing, except that "limit three, runs unlimited" is not "limit three runs".
    text = re.sub(rf"\b(\d+|{'|'.join(_NUMBERS)}) [,;](?= ({'|'.join(_KINDS)})\b)| ?[,;]", _pause, text)
    for phrase, meaning in phrases:
        text = re.sub(rf"\b({phrase})\b", meaning, text)
    words = [word for word in text.split() if word not in _FILLERS]
    for word in words:
        if word not in _LETTERS and word != "," and not word.isdecimal():
            _unreadable(f"{show(word)} is not a word of calls. {_hint(word)}")
    return words


def _hint(word: str) -> str:
    """Only a slip of the keys gets a guess: "flush" resembles "plus", but means something else."""
    for guess in get_close_matches(word, _LETTERS, n=1, cutoff=0.74):
        return f'Did you mean "{guess}"?'
    return "The melds are sets (one rank), straights (ranks in a row) and runs (straights of one colour)."


def _pause(found: re.Match[str]) -> str:
    return f"{found[1]} ," if found[1] else ""


def _sized(needs: list[Need], total: int | None) -> tuple[Counter[tuple[MeldKind, int]], list[str]]:
    """A meld with no size takes the next one given: "one run and one straight of three"."""
    counts: Counter[tuple[MeldKind, int]] = Counter()
    size, assumed = USUAL_SIZE, []
    for count, kind, own_size in reversed(needs):
        size = size if own_size is None else own_size
        if count:
            counts[kind, size] += count
        if count and own_size is None and size != USUAL_SIZE:
            assumed = [
                f"A meld with no size takes the next one given. For {kind.word}s of three cards, "
                f'say "{kind.counted(count)} of three".'
            ]
    if not counts:
        _unreadable("it names no set, straight or run to set down with.")
    if total is None:
        return counts, assumed
    if total == sum(size * count for (_, size), count in counts.items()):
        return counts, []
    return _sharing(needs, total), [f"The sizes that it does not give follow from its {total} cards."]


def _sharing(needs: list[Need], total: int) -> Counter[tuple[MeldKind, int]]:
    """As on a contract rummy's card, "a set and a run (7 cards)": sets have three, and runs the rest."""
    if any(size is None and kind != MeldKind.SET for _, kind, size in needs):
        needs = [
            (n, kind, USUAL_SIZE if size is None and kind == MeldKind.SET else size)
            for n, kind, size in needs
        ]
    left = total - sum(count * size for count, _, size in needs if size is not None)
    unsized = sum(count for count, _, size in needs if size is None)
    if not unsized or left <= 0 or left % unsized:
        _unreadable(f"its melds do not come to {show(total)} cards. Give each its size, and no total.")
    return _sized([(n, kind, left // unsized if size is None else size) for n, kind, size in needs], None)[0]


def _by_kind(
    limits: list[tuple[MeldKind | None, int | None]], needed: set[MeldKind]
) -> dict[MeldKind, int | None]:
    stated: dict[MeldKind, int | None] = {}
    for kind, most in limits:
        if kind is None and most is None:
            continue
        if kind is None and len(needed) > 1:
            _unreadable(f'"limit {spell(most or 0)}" does not say of which kind of meld.')
        kind = min(needed) if kind is None else kind
        if stated.setdefault(kind, most) != most:
            raise InputError(f"gives two different limits for {kind.word}s.")
    if (None, None) in limits:
        if needed <= stated.keys() and any(stated[kind] is not None for kind in needed):
            raise InputError('has both a limit and "no limit". Say which kinds of meld are unlimited.')
        return dict.fromkeys(MeldKind) | stated
    return stated
