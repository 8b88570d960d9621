# Shared by the scripts that build and try the wheels.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
mingw=x86_64-w64-mingw32-gcc

# need PROGRAM ADVICE
need() {
    command -v "$1" >/dev/null || { echo "This needs $1, which is not on the PATH. $2" >&2; exit 1; }
}

need_mingw() {
    need $mingw "On Debian or Ubuntu: apt-get install gcc-mingw-w64-x86-64-win32"
}

# Shows what a command printed only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1) || { echo "$log" >&2; return 1; }
}

# windows_python VERSION: prints the folder of a Python for Windows, which is fetched the first time.
windows_python() {
    local folder=$root/build/windows/python$1
    if [[ ! -e $folder/fetched ]]; then
        need micromamba "It fetches a Python for Windows. See https://mamba.readthedocs.io to install it."
        rm -rf "$folder"
        CONDA_OVERRIDE_WIN=10 quietly micromamba create --yes --always-copy --prefix "$folder" \
            --platform win-64 --override-channels --channel conda-forge "python=$1" || exit 1
        touch "$folder/fetched"
    fi
    echo "$folder"
}

# built PATTERN: prints the newest such file in dist/.
built() {
    ls -t "$root"/dist/faceeater-$1 | head -n 1
}
