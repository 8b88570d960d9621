#!/usr/bin/env bash
# Installs the last commit from a wheel, an sdist and a git URL, each into a clean environment, and uses it
# from a folder that holds a user's own analysis.py and cli.py. `make check-installs` runs this.
set -euo pipefail
python=${PYTHON:-python3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONPATH

git clone --quiet "$(dirname "$0")/.." "$work/clone"
"$python" -m venv "$work/builder"
"$work/builder/bin/pip" install --quiet build
"$work/builder/bin/python" -m build --outdir "$work/dist" "$work/clone" >"$work/build.log" 2>&1 ||
    { cat "$work/build.log"; exit 1; }

for source in "$work"/dist/*.whl "$work"/dist/*.tar.gz "git+file://$work/clone"; do
    echo "Installing $source"
    "$python" -m venv --clear "$work/env"
    "$work/env/bin/pip" install --quiet --no-compile "$source"
    cd "$(mktemp -d "$work/user.XXXX")"
    for name in analysis cli reports simcore; do
        echo "raise SystemExit('The user\'s own $name.py was imported.')" >"$name.py"
    done
    "$work/env/bin/faceeater" simulate --games 500 --players 2 --policy hoarder --policy random --out run >/dev/null
    "$work/env/bin/python" -m faceeater report run >/dev/null
    grep --quiet '</html>' run/report.html
    "$work/env/bin/python" - <<'PYTHON'
import faceeater as fe

assert fe.load("run").to_dict()["games"] == 500
assert fe.mrface(players=3, accuracy=0.5, games=100, house_rules=False).to_dict()["games"] == 100
assert all(getattr(fe, name) for name in fe.__all__)
PYTHON
done
echo "The wheel, the sdist and the git URL all work."
