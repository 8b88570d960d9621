#!/usr/bin/env bash
# installs.sh [linux] [windows] [sdist] [git]: installs each from dist/, or the last commit by its git URL, into a
# clean environment outside the checkout, and runs installed.py there. `make check-installs` runs this.
set -euo pipefail
source "$(dirname "$0")/../wheels/tools.sh"
python=${PYTHON:-python3}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1
unset PYTHONPATH
install=(-m pip install --quiet --no-compile)

for kind; do
    echo "Installing: $kind"
    cd "$(mktemp -d "$work/a user.XXXX")"
    if [[ $kind == windows ]]; then
        source "$root/wheels/wine.sh"
        # The oldest Python that is allowed; `make test-windows` takes a newer one.
        wine_environment 3.11 "$work/windows"
        windows "$work/windows/Scripts/python.exe" "${install[@]}" --only-binary :all: "Z:$(built '*win_amd64.whl')"
        windows "$work/windows/Scripts/python.exe" "Z:$root/tests/installed.py"
        continue
    fi
    "$python" -m venv --clear "$work/env"
    case $kind in
    # With nothing else on the PATH, no compiler is in reach.
    linux) wheel=$(built '*manylinux*.whl') && PATH=$work/env/bin python "${install[@]}" --only-binary :all: "$wheel" ;;
    sdist) "$work/env/bin/python" "${install[@]}" "$(built '*.tar.gz')" ;;
    git) "$work/env/bin/python" "${install[@]}" "git+file://$root" ;;
    *) echo "'$kind' is none of linux, windows, sdist and git." >&2; exit 1 ;;
    esac
    PATH=$work/env/bin python "$root/tests/installed.py"
done
echo "These all work: $*"
