"""Policy settings as points of the unit cube, in which the optimiser searches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low, mode

import numpy as np
from numpy.typing import NDArray

from faceeater.simcore.reading.words import match
from faceeater.simcore.scenario.policy_settings import SETTINGS, TIMINGS, Setting

Value = str | int | float

# Where the coordinates of an unordered choice start: apart by about one first step of the search.
_CHOSEN, _PASSED_OVER = 0.65, 0.35
# The other styles ignore every setting, so the search keeps to this one.
FIXED = {"style": "planned"}


@dataclass(frozen=True)
class Space:
    """A number is one coordinate over its `tune` range, and a timing is one, from eager to patient.

    Any other choice has a coordinate per word, of which the highest wins.
    """

    settings: tuple[Setting, ...]

    @classmethod
    def of(cls, vary: Sequence[str] = ()) -> "Space":
        """Every setting with words or a range to search, or those that `vary` names by key or by table."""
        tunable = [each for each in SETTINGS if (each.choices or each.tune) and each.key not in FIXED]
        names = dict.fromkeys(name for each in tunable for name in _names(each))
        wanted = {match(name, names, "tunable setting", "vary") for name in vary}
        return cls(tuple(each for each in tunable if not wanted or wanted.intersection(_names(each))))

    def point(self, values: Mapping[str, Value]) -> NDArray[np.float64]:
        """The point for a policy's settings. A number outside its range goes to the nearer end."""
        return np.array([x for setting in self.settings for x in _encode(setting, values[setting.key])])

    def values(self, point: NDArray[np.float64]) -> dict[str, Value]:
        """The settings at a point."""
        ends = np.cumsum([len(_encode(setting, setting.default)) for setting in self.settings])
        parts = np.split(np.clip(point, 0, 1), ends[:-1])
        return {
            setting.key: _decode(setting, part) for setting, part in zip(self.settings, parts, strict=True)
        }

    def consensus(self, candidates: Sequence[Mapping[str, Value]]) -> dict[str, Value]:
        """For each setting, the candidates' median number or commonest word."""
        return {
            setting.key: (median_low if setting.tune else mode)(
                [values[setting.key] for values in candidates]
            )
            for setting in self.settings
        }


def _names(setting: Setting) -> tuple[str, str]:
    return setting.key.partition(".")[0], setting.key


def _encode(setting: Setting, value: Value) -> list[float]:
    if setting.tune:
        return [float(np.interp(float(value), setting.tune, (0, 1)))]
    if setting.choices == TIMINGS:
        return [(TIMINGS.index(str(value)) + 0.5) / len(TIMINGS)]
    return [_CHOSEN if word == value else _PASSED_OVER for word in setting.choices]


def _decode(setting: Setting, part: NDArray[np.float64]) -> Value:
    if setting.tune:
        number = float(np.interp(part[0], (0, 1), setting.tune))
        return round(number, 3) if isinstance(setting.default, float) else round(number)
    if setting.choices == TIMINGS:
        return TIMINGS[min(int(part[0] * len(TIMINGS)), len(TIMINGS) - 1)]
    return setting.choices[int(part.argmax())]
