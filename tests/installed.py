"""Uses an installed faceeater as a user would, from an empty folder. tests/installs.sh runs this."""

import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import faceeater as fe

ROOT, PACKAGE = Path(__file__).parents[1], Path(fe.__file__).parent
SCRIPT = shutil.which("faceeater", path=Path(sys.executable).parent)


def run(line: str, program: tuple = (SCRIPT,)) -> bytes:
    return subprocess.run([*program, *line.split()], check=True, stdout=subprocess.PIPE).stdout


for folder in ("analysis", "cli", "reports", "simcore", "web"):
    Path(f"{folder}.py").write_text(f'raise SystemExit("A {folder}.py of the user was imported.")')
    for path in (ROOT / folder).rglob("[!.]*.*"):
        if path.suffix not in (".pyx", ".pxi", ".h", ".c", ".so", ".pyc"):
            assert (PACKAGE / path.relative_to(ROOT)).exists(), f"{path} is not installed."

pinned = runpy.run_path(str(ROOT / "tests/simcore/engine/test_signature.py"))
bench = json.loads(run("bench --games 20 --laps 2 --workers 1 --json"))
assert (bench["signature"], bench["mrface_signature"]) == (pinned["SIGNATURE"], pinned["MRFACE_SIGNATURE"])

run("simulate --games 500 --players 2 --policy hoarder --policy learned --out run")
run("report run", (sys.executable, "-m", "faceeater"))
assert b"</html>" in Path("run/report.html").read_bytes()
run("kit --out kit")
assert Path("kit/cards.pdf").read_bytes().startswith(b"%PDF")

assert fe.load("run").to_dict()["games"] == 500
assert fe.mrface(players=3, accuracy=0.5, games=100, house_rules=False).to_dict()["games"] == 100
assert all(getattr(fe, name) for name in fe.__all__)
print(
    f"Python {sys.version.split()[0]} on {sys.platform}: signatures {bench['signature']} and "
    f"{bench['mrface_signature']}, identity {bench['identity']}"
)
