"""Times several jobs in turn, and states ratios between them against targets."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from faceeater.analysis.bench import ratio_of_totals
from faceeater.simcore.stats.estimates import Estimate
from faceeater.simcore.stats.text import format_parts

Counts = Mapping[str, float]
# Takes a seed, does the work, and counts it, with its seconds as `cpu` and `wall`.
Job = Callable[[int], Counts]


@dataclass(frozen=True)
class Laps:
    """One job's laps. Each has its counts, and its seconds as `cpu` and `wall`."""

    laps: list[Counts]

    def __getitem__(self, key: str) -> list[float]:
        return [lap[key] for lap in self.laps]

    def rate(self, unit: str, clock: str = "cpu") -> Estimate:
        return ratio_of_totals(self[unit], self[clock])

    def seconds_per(self, unit: str, clock: str = "cpu") -> Estimate:
        return ratio_of_totals(self[clock], self[unit])

    def times_as_fast(self, other: "Laps", unit: str, clock: str = "cpu") -> Estimate:
        """Paired by lap, so that a slow spell of the machine falls on both sides."""
        mine, theirs = ([lap[unit] / lap[clock] for lap in side.laps] for side in (self, other))
        return ratio_of_totals(mine, theirs)


def interleave(jobs: Mapping[str, Job], laps: int) -> dict[str, Laps]:
    """Every job once a lap, forwards and backwards by turns."""
    timed = {name: Laps([]) for name in jobs}
    for lap in range(laps):
        for name in reversed(list(jobs)) if lap % 2 else jobs:
            timed[name].laps.append(jobs[name](lap))
    return timed


class Sheet:
    """Prints the figures as they come, and remembers the targets missed."""

    def __init__(self) -> None:
        self.missed: list[str] = []

    def heading(self, text: str) -> None:
        print(f"\n{text}", flush=True)

    def figure(self, name: str, figure: Estimate, remark: str = "") -> None:
        value, interval = format_parts(figure)
        print(f"  {name:58} {value:>10}  {interval and f'({interval})':26} {remark}".rstrip(), flush=True)

    def at_least(self, name: str, figure: Estimate, target: float) -> None:
        self._judge(name, figure, f"at least {target:.3g}", figure.value >= target)

    def at_most(self, name: str, figure: Estimate, target: float) -> None:
        self._judge(name, figure, f"at most {target:.3g}", figure.value <= target)

    def _judge(self, name: str, figure: Estimate, target: str, met: bool) -> None:
        self.figure(name, figure, f"target {target}: {'met' if met else 'MISSED'}")
        if not met:
            self.missed.append(name)
