#!/usr/bin/env bash
# Usage: check-windows.sh [CHECK...]          the checks of check.py; all, and a few tests, by default
#        check-windows.sh --test [OPTION...]  `cargo test --workspace`, with these options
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
# The tests have the judge build Rust programs, so Wine needs a Rust of its own.
[ -f "$tools/rust-for-wine/Library/bin/rustc.exe" ] ||
    CONDA_OVERRIDE_WIN=10 micromamba create -y -q -p "$tools/rust-for-wine" --platform win-64 \
        -c conda-forge rust=1.93.1
# A newer Go deletes files with a call that Wine 8 lacks.
[ -f "$tools/languages/node.exe" ] ||
    CONDA_OVERRIDE_WIN=10 micromamba create -y -q -p "$tools/languages" --platform win-64 \
        -c conda-forge go=1.22 nodejs=20 typescript=5.9 openjdk=17
# The package's own batch file looks for Node in the wrong folder. This one is like npm's.
printf '%s\r\n' '@node "%~dp0lib\node_modules\typescript\bin\tsc" %*' >"$tools/languages/tsc.cmd"

scratch=$(mktemp -d)
export WINEPREFIX=$tools/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# Without the last entry, a crash starts Wine's debugger.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# The judge must find its folders by Windows's own variables.
unset XDG_CACHE_HOME XDG_CONFIG_HOME DISPLAY
trap 'wineserver --kill; rm -rf "$scratch"' EXIT

# Tests unwind, and Cargo cannot build a standard library for both kinds of panic at once.
# Without CI, a test that needs another compiler or CPU time is skipped.
cargo_test() {
    env -u CI PATH="$tools/rust/bin:$PATH" RUSTC_BOOTSTRAP=1 cargo test --locked --workspace \
        -Zbuild-std=std,panic_unwind --config 'profile.dev.panic="unwind"' \
        --config "target.$target.runner='env -u RUSTC_BOOTSTRAP wine $scratch/console.exe --'" \
        --target "$target" --target-dir target/windows "$@" </dev/null
}
cargo_test -q --no-run

mkdir -p "$WINEPREFIX"
# This fails if an earlier run has left a server, which then serves as well.
wineserver --persistent || true
wine wineboot --init >/dev/null 2>&1
wine winecfg -v win10 >/dev/null 2>&1
"$compiler" -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" \
    scripts/windows/random.c -ladvapi32
"$compiler" -O1 -o "$scratch/faults.exe" scripts/windows/faults.c
"$compiler" -O1 -o "$scratch/console.exe" scripts/windows/console.c
scripts/windows/make-linker.sh "$tools/rust-for-wine/Library" "$scratch/linker"

export WINEPATH="Z:$tools/python"
[ "${1-}" = --test ] || python3 scripts/windows/check.py "$built" "$scratch" "$@"

WINEPATH+=";Z:$tools/rust-for-wine/Library/bin;Z:$scratch/linker"
WINEPATH+=";Z:$tools/languages;Z:$tools/languages/bin;Z:$tools/languages/Library/lib/jvm/bin"
export GOROOT=Z:$tools/languages/go
# With these, rustc takes the linker on PATH, and does not search for Visual Studio.
export VCINSTALLDIR=Z:$scratch/linker VSCMD_ARG_TGT_ARCH=x64 LIB=Z:$scratch/linker
export INSTA_WORKSPACE_ROOT=Z:$PWD
if [ "${1-}" = --test ]; then
    cargo_test --no-fail-fast "${@:2}"
elif [ $# = 0 ]; then
    # The wall clock stands in for CPU time, so tests with a short time limit need a quiet machine.
    cargo_test -q -- process:: files:: every_system:: portable_shell:: reports:: saving:: \
        watch:: web:: zips:: compiled::go jvm_and_node::
fi
