# Runs a Python for Windows under Wine, in build/windows/. Source it after tools.sh.
need wine "On Debian or Ubuntu: apt-get install wine wine64"
need_mingw

export WINEPREFIX=$root/build/windows/wine WINEARCH=win64 WINEDEBUG=-all LC_ALL=C.UTF-8
# numpy needs Microsoft's C library, which comes with that Python. No .NET, browser or desktop menu is wanted.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
system=$WINEPREFIX/drive_c/windows/system32

# wine_environment VERSION FOLDER: makes an empty virtual environment there.
wine_environment() {
    local home
    home=$(windows_python "$1")
    if [[ ! -e $WINEPREFIX/ready ]]; then
        quietly wine winecfg -v win10
        [[ -e $system/bcryptprimitives.dll ]] ||
            $mingw -shared -o "$system/bcryptprimitives.dll" "$root/wheels/process_prng.c" -ladvapi32
        touch "$WINEPREFIX/ready"
    fi
    rm -f "$home/DLLs/_wmi.pyd"  # which crashes Wine 8, and which Python can do without
    # Wine 8 lacks CopyFile2, which shutil calls from Python 3.12 on if it is there.
    echo 'import _winapi; vars(_winapi).pop("CopyFile2", None)' > "$home/Lib/sitecustomize.py"
    quietly wine "$home/python.exe" -m venv --clear "Z:$2"
}

# Wine 8 hands Python a pipe, but not a file, as a standard stream.
windows() {
    true | wine "$@" 2>&1 | cat
}
