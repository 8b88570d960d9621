"""What `--record plays` costs beside a stored run without it, in CPU time: `python benchmarks/plays.py`."""

import tempfile
from pathlib import Path

from speed import job
from speed_timing import interleave

from faceeater.analysis.stats import format_estimate

LAPS, MOST_COST = 8, 1.5

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        stored = {"out": Path(folder, "run"), "overwrite": True}
        without, recorded = interleave(
            {"without": job(**stored), "with": job(record="plays", **stored)}, LAPS
        ).values()
    cost = without.times_as_fast(recorded, "turns")
    print(f"{format_estimate(cost)} times a stored run, from {LAPS} laps; the target is at most {MOST_COST}.")
    raise SystemExit(cost.value > MOST_COST)
