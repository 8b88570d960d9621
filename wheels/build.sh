#!/usr/bin/env bash
# build.sh [linux] [windows]: writes the sdist to dist/, and those wheels, built from it. `make wheels` runs this.
set -euo pipefail
source "$(dirname "$0")/tools.sh"
python=${PYTHON:-python3}
dist=${DIST:-$root/dist}

[[ $(uname) == Linux ]] || { echo "This needs Linux. On macOS, run cibuildwheel." >&2; exit 1; }
for platform; do
    case $platform in
    linux) need "${CC:=gcc}" "On Debian or Ubuntu: apt-get install gcc" ;;
    windows) need_mingw; headers=$(windows_python 3.11) ;;
    *) echo "There is no wheel for '$platform'. Name linux, windows or both." >&2; exit 1 ;;
    esac
done

linux() {
    # Python's own way to link can write the path of its libraries into the wheel.
    FACEEATER_ABI3=1 LDSHARED="$CC -shared -s" quietly "$python" -m build --wheel --outdir "$work/plain" "$source"
    # It gives the tag of the oldest glibc that has every symbol used. There is no library to patch in.
    quietly "$python" -m auditwheel repair --patcher none --wheel-dir "$work/dist" "$work"/plain/*.whl
}

windows() {
    FACEEATER_WINDOWS_PYTHON=$headers quietly "$python" -m build --wheel --outdir "$work/dist" "$source"
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
echo "Building the sdist"
quietly "$python" -m build --sdist --outdir "$work/dist" "$root"
source=$work/source
mkdir "$source"
tar --extract --file "$work"/dist/*.tar.gz --directory "$source" --strip-components 1
for platform; do
    echo "Compiling the wheel for $platform, which takes a minute or two"
    $platform
    rm -rf "$source"/build/{lib,temp}.*  # only the C that Cython wrote is shared
done
quietly "$python" -m abi3audit --strict "$work"/dist/*.whl

mkdir -p "$dist"
mv "$work"/dist/* "$dist"
ls -1 "$dist"/faceeater-*
