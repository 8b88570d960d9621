#!/usr/bin/env bash
# Runs the tests under Wine, on the Windows wheel in dist/. Its arguments go to pytest. `make test-windows` runs this.
set -euo pipefail
source "$(dirname "$0")/../wheels/tools.sh"
source "$root/wheels/wine.sh"
cd "$root"
environment=$root/build/windows/tests
python=$environment/Scripts/python.exe
wheel=Z:$(built '*win_amd64.whl')

# On an older Python, Dask waits for the clock to stand still, which Wine's never does.
[[ -e $python ]] || wine_environment 3.13 "$environment"
windows "$python" -m pip install --quiet --only-binary :all: "$wheel[test]"
windows "$python" -m pip install --quiet --force-reinstall --no-deps "$wheel"
# Wine has no browser of its own.
FACEEATER_BROWSER=none windows "$python" -m pytest -n auto --maxprocesses 8 --dist loadfile -rfEs "$@"
