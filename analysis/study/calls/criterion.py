"""What makes one call better than another."""

import math
import re
from dataclasses import dataclass

from faceeater.simcore.measures.catalogue import MEASURES, SEAT_KEYS
from faceeater.simcore.reading.values import read_float
from faceeater.simcore.reading.words import match, refuse, show
from faceeater.simcore.stats.estimates import Estimate

DEFAULT = "most set_down"
OPTION = "--best-call"
_AIMS = dict.fromkeys(("most", "highest", "max"), math.inf) | dict.fromkeys(
    ("least", "fewest", "lowest", "min"), -math.inf
)


@dataclass(frozen=True)
class Criterion:
    """The best call brings a measure nearest to `aim`, which is infinite for "most" and "least"."""

    measure: str
    aim: float

    @classmethod
    def read(cls, text: str | None) -> "Criterion":
        """From "most set_down", "least no_turn" or "minutes=30"."""
        written = str(DEFAULT if text is None else text).strip()
        keys = [key for key in MEASURES if key not in SEAT_KEYS]
        if words := re.fullmatch(rf"({'|'.join(_AIMS)})[\s:=]+(.+)", written, re.IGNORECASE):
            return cls(match(words[2], keys, "measure", OPTION), _AIMS[words[1].lower()])
        name, equals, aim = (part.strip() for part in written.partition("="))
        if not equals:
            refuse(
                OPTION,
                f'{show(text)} is no criterion. Write "most set_down", "least no_turn" or "minutes=30".',
            )
        key = match(name, keys, "measure", OPTION)
        most = 1 if MEASURES[key].percent else 10**9
        if aim.endswith("%"):
            return cls(key, read_float(aim[:-1], OPTION, -100, 100) / 100)
        return cls(key, read_float(aim, OPTION, -most, most))

    @property
    def text(self) -> str:
        """As `read` takes it."""
        if math.isfinite(self.aim):
            return f"{self.measure}={self.aim:g}"
        return f"{'most' if self.aim > 0 else 'least'} {self.measure}"

    @property
    def words(self) -> str:
        """Such as "“Players who set down” is highest"."""
        measure = MEASURES[self.measure]
        aim = f"{100 * self.aim:g}%" if measure.percent else f"{self.aim:g}"
        where = f"nearest to {aim}" if math.isfinite(self.aim) else "highest" if self.aim > 0 else "lowest"
        return f"“{measure.label}” is {where}"

    def cost(self, found: Estimate) -> Estimate:
        """Lower is better. A measure that no game gave is the worst."""
        if math.isnan(found.value):
            return Estimate(math.inf, math.inf, math.inf, found.n)
        if math.isinf(self.aim):
            return found.scaled(-1 if self.aim > 0 else 1)
        return Estimate(found.value - self.aim, found.low - self.aim, found.high - self.aim, found.n).size()
