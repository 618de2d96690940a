#!/usr/bin/env bash
# Run the tests on a Windows Python, under Wine: scripts/on_windows.sh NEW_FOLDER [pytest arguments]
# It needs Debian or its like, micromamba and binutils, and about 2 GB.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")
mkdir -p "$1"
work=$(realpath "$1")
shift

skip() {
    printf '\n!!! WINDOWS WAS NOT TESTED: %s !!!\n\n' "$1" >&2
    exit 0
}

if ! command -v wine >/dev/null; then
    { apt-get update -qq && apt-get install -y -qq --no-install-recommends wine wine64; } ||
        skip "Wine cannot be installed"
fi
for tool in micromamba ld; do
    command -v "$tool" >/dev/null || skip "$tool is missing"
done

export WINEPREFIX="$work/wine" WINEDEBUG=-all LANG=C.UTF-8 MAMBA_ROOT_PREFIX="$work/mamba"
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe="  # none may open a window
drive="$WINEPREFIX/drive_c"
mkdir -p "$WINEPREFIX"
trap 'wineserver -k || true' EXIT
# Its server lives on, and must hold none of this script's pipes open.
{ wineserver -p && wineboot -i && wine winecfg -v win10; } </dev/null &>/dev/null ||
    skip "Wine does not start"

# Windows programs take a pipe as their output, but not a Unix file.
windows() { wine "$@" </dev/null 2>&1 | cat; }

# Wheels written in Rust need a function that Wine 8 has only under another name.
printf '%s\n' "LIBRARY bcryptprimitives.dll" EXPORTS "ProcessPrng = advapi32.SystemFunction036" \
    >"$work/random.def"
ld -m i386pep --shared -e 0 -o "$drive/windows/system32/bcryptprimitives.dll" "$work/random.def"

# Later Pythons call functions that Wine 8 lacks.
micromamba create -y -q -c conda-forge --platform win-64 -p "$drive/python" python=3.11 ||
    skip "there is no Python for Windows"
rm -rf "$drive/python/lib"  # which Windows would take for `Lib`

# The pip that Wine runs has no network, so the wheels are fetched from here.
tools=(pytest pytest-xdist hypothesis babel grimp "icepool<3")
python3 -m pip wheel -q --no-deps -w "$drive/wheels" "$checkout"
python3 -m pip download -q --only-binary=:all: --platform win_amd64 --python-version 3.11 \
    -d "$drive/wheels" "$drive"/wheels/fursa-*.whl "${tools[@]}" colorama tzdata

mkdir "$drive/fursa"
git -C "$checkout" ls-files -z | tar -C "$checkout" --null -T - -c | tar -C "$drive/fursa" -x
cd "$drive/fursa"
windows 'C:\python\python.exe' -m venv .venv
windows .venv/Scripts/python.exe -m pip install -q --no-index -f 'C:\wheels' fursa "${tools[@]}"
windows .venv/Scripts/fursa.exe roll 2d6
windows .venv/Scripts/python.exe -m pytest "$@"
