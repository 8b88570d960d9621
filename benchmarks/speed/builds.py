"""One build of faceeater in a process of its own, so that two can be timed in turn.

Run as a script, it is that process: a request and its reply are a line of JSON each.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any


class Build:
    """The package under `folder`; or with None, the one that this process imports."""

    def __init__(self, folder: Path | None = None) -> None:
        environment = {**os.environ, **({"PYTHONPATH": str(folder)} if folder else {})}
        self._process = subprocess.Popen(
            [sys.executable, __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            text=True,
        )

    def run(self, command: str, **options: Any) -> dict[str, Any]:
        """The command's JSON as `data`, and its seconds as `cpu` and `wall`."""
        assert self._process.stdin and self._process.stdout
        print(json.dumps([command, options]), file=self._process.stdin, flush=True)
        reply = self._process.stdout.readline()
        if not reply:
            sys.exit(f"{command} failed with {options}.")
        return dict(json.loads(reply))


if __name__ == "__main__":
    import faceeater

    for line in sys.stdin:
        name, keywords = json.loads(line)
        function = getattr(faceeater, name)
        cpu, wall = time.process_time(), time.perf_counter()
        result = function(**keywords)
        seconds = {"cpu": time.process_time() - cpu, "wall": time.perf_counter() - wall}
        print(json.dumps({"data": result.to_dict(), **seconds}), flush=True)
