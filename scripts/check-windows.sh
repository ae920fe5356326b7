#!/usr/bin/env bash
# Builds the judge for Windows on Debian, and runs it under Wine. It installs what it needs, with
# apt and micromamba. Wine counts no CPU time, so this cannot check that part of a job object.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
tools=${XDG_CACHE_HOME:-$HOME/.cache}/judge-ci/windows
target=x86_64-pc-windows-gnu
compiler=x86_64-w64-mingw32-gcc
built=$PWD/target/windows/$target/debug

if ! command -v "$compiler" >/dev/null || ! command -v wine >/dev/null; then
    as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        --no-install-recommends gcc-mingw-w64-x86-64-posix wine wine64
fi
# conda-forge has no standard library for this target, so Cargo builds it from its source.
[ -x "$tools/rust/bin/cargo" ] ||
    micromamba create -y -q -p "$tools/rust" -c conda-forge rust=1.95 rust-src=1.95
[ -f "$tools/python/python.exe" ] ||
    CONDA_OVERRIDE_WIN=10 micromamba create -y -q -p "$tools/python" --platform win-64 \
        -c conda-forge python=3.11

PATH=$tools/rust/bin:$PATH RUSTC_BOOTSTRAP=1 cargo build -q --locked --workspace \
    -Zbuild-std=std,panic_abort --target "$target" --target-dir target/windows

scratch=$(mktemp -d)
export WINEPREFIX=$tools/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# Without the last entry, a crash starts Wine's debugger.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# The judge must find its folders by Windows's own variables.
unset XDG_CACHE_HOME XDG_CONFIG_HOME DISPLAY
trap 'wineserver --kill; rm -rf "$scratch"' EXIT
mkdir -p "$WINEPREFIX"
# This fails if an earlier run has left a server, which then serves as well.
wineserver --persistent || true
wine wineboot --init >/dev/null 2>&1
"$compiler" -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" \
    scripts/windows/random.c -ladvapi32
"$compiler" -O1 -o "$scratch/faults.exe" scripts/windows/faults.c

WINEPATH="Z:$tools/python" python3 scripts/windows/check.py "$built" "$scratch" "$@"
